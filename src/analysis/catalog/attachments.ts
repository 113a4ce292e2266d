import type { PdfFile } from '../../engines/reader/syntax/file.ts';
import { PdfDict, type PdfStream, PdfString, type PdfValue } from '../../engines/reader/syntax/objects.ts';
import type { Attachment } from '../../model/annotation.ts';
import { getAnnotationDicts } from './annotations.ts';
import { toIsoDate } from './dates.ts';
import { KeyTree } from './key-tree.ts';
import { FILE_KEYS, getFileName } from './targets.ts';

/** Embedded files, associated files and those in annotations. `read` gives the bytes of a stream. */
export function readAttachments(file: PdfFile, read: (stream: PdfStream) => Uint8Array): Attachment[] {
  const found = new Map<PdfDict, Attachment>();
  const add = (specification: PdfValue, key: PdfValue, page: number | null, note: string | null = null): void => {
    if (!(specification instanceof PdfDict)) return;
    const stream = FILE_KEYS.map((name) => specification.dict('EF')?.stream(name)).find(Boolean);
    if (!stream) return;
    const known = found.get(specification);
    if (known) {
      known.page ??= page;
      return;
    }
    const params = stream.dict.dict('Params');
    found.set(specification, {
      name: getFileName(specification) ?? (key instanceof PdfString ? key.text : 'attachment'),
      description: specification.text('Desc') || note,
      mimeType: stream.dict.name('Subtype'),
      created: toIsoDate(params?.text('CreationDate') ?? null),
      modified: toIsoDate(params?.text('ModDate') ?? null),
      size: params?.number('Size') ?? stream.dict.number('DL'),
      page,
      bytes: async () => new Uint8Array(read(stream)),
    });
  };
  const tree = new KeyTree(file.catalog.dict('Names')?.dict('EmbeddedFiles'), 'Names', file.budget);
  for (const [key, specification] of tree.entries()) add(file.resolve(specification), key, null);
  for (const specification of file.catalog.list('AF')) add(specification, null, null);
  for (let page = 1; page <= file.pageCount; page++) {
    file.budget.check();
    for (const note of getAnnotationDicts(file, page, 'FileAttachment'))
      add(note.get('FS'), null, page, note.text('Contents'));
  }
  return [...found.values()];
}
