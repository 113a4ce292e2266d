import { readText } from '../../engines/reader/annotations/field-entries.ts';
import type { PdfFile } from '../../engines/reader/syntax/file.ts';
import type { PdfDict } from '../../engines/reader/syntax/objects.ts';
import type { Metadata, Permissions } from '../../model/metadata.ts';
import { toIsoDate } from './dates.ts';
import { readXmpProperties } from './xmp.ts';

const STANDARD_KEYS = [
  'Title',
  'Author',
  'Subject',
  'Keywords',
  'Creator',
  'Producer',
  'CreationDate',
  'ModDate',
  'Trapped',
];

export function readMetadata({ info, catalog }: PdfFile): Metadata {
  const stated = (key: string): string | null => (info && readText(info.get(key))?.trim()) || null;
  // PDF 2.0 keeps only the dates in Info. Older files repeat it in XMP, which is then not worth inflating.
  const xmp =
    stated('Producer') === null && stated('Title') === null
      ? readXmpProperties(catalog.stream('Metadata'))
      : () => null;
  const trapped = String(info?.boolean('Trapped') ?? stated('Trapped')).toLowerCase();
  const custom = (info?.keys() ?? []).filter((key) => !STANDARD_KEYS.includes(key)).map((key) => [key, stated(key)]);
  return {
    title: stated('Title') ?? xmp('dc:title'),
    author: stated('Author') ?? xmp('dc:creator'),
    subject: stated('Subject') ?? xmp('dc:description'),
    keywords: stated('Keywords') ?? xmp('pdf:Keywords'),
    creator: stated('Creator') ?? xmp('xmp:CreatorTool'),
    producer: stated('Producer') ?? xmp('pdf:Producer'),
    created: toIsoDate(stated('CreationDate') ?? xmp('xmp:CreateDate')),
    modified: toIsoDate(stated('ModDate') ?? xmp('xmp:ModifyDate')),
    trapped: trapped === 'true' || trapped === 'false' ? trapped === 'true' : null,
    language: catalog.text('Lang') || null,
    custom: Object.fromEntries(custom.filter(([, value]) => value !== null)),
  };
}

/** An update may raise the version without rewriting the header. */
export function readVersion({ headerVersion, catalog }: PdfFile): string {
  const stated = catalog.name('Version') ?? '';
  return /^\d\.\d$/.test(stated) && stated > headerVersion ? stated : headerVersion;
}

export function readPermissions(encryption: PdfDict | null): Permissions {
  const bits = encryption?.number('P') ?? -1;
  const allows = (position: number): boolean => (bits & (1 << (position - 1))) !== 0;
  // Revision 2 has only the first four permissions, each of which covers a later one.
  const isFine = (encryption?.number('R') ?? 3) >= 3;
  return {
    print: allows(3),
    printHighQuality: allows(3) && (!isFine || allows(12)),
    modify: allows(4),
    copy: allows(5),
    annotate: allows(6),
    fillForms: allows(6) || (isFine && allows(9)),
    accessibility: allows(5) || (isFine && allows(10)),
    assemble: allows(4) || (isFine && allows(11)),
  };
}
