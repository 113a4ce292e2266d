import { type ByteSource, createMemorySource } from '../../model/byte-source.ts';
import type { Budget } from '../../model/limits.ts';
import { createDamageError, isDamage } from '../reader/syntax/bytes.ts';
import { PdfFile } from '../reader/syntax/file.ts';
import type { PdfDict } from '../reader/syntax/objects.ts';
import { withOneCryptFilter } from './clear-strings.ts';
import { LazyPdfium } from './lazy-pdfium.ts';

export interface OpenedFile {
  file: PdfFile;
  pdfium: LazyPdfium;
  encryption: PdfDict | null;
  /** What was wrong with the original, when `file` is a copy. */
  repair: string | null;
}

/** The file itself if the reader can find its pages; otherwise a copy that PDFium has decrypted or repaired. */
export async function openFile(source: ByteSource, password: string | undefined, budget: Budget): Promise<OpenedFile> {
  const original = new PdfFile(source, budget);
  const { encryption } = original;
  const disguised = withOneCryptFilter(source, original);
  const pdfium = new LazyPdfium(disguised ?? source, password, budget);
  if (encryption === null && hasPages(original)) return { file: original, pdfium, encryption, repair: null };
  try {
    const file = new PdfFile(createMemorySource((await pdfium.get()).cleanCopy()), budget);
    if (disguised) file.objects.preferObjectsFromStream(original.objects);
    if (!hasPages(file)) throw createDamageError('the file has no page that can be read');
    return { file, pdfium, encryption, repair: original.objects.repair };
  } catch (error) {
    await pdfium.close();
    throw error;
  }
}

function hasPages(file: PdfFile): boolean {
  try {
    return file.pageCount > 0;
  } catch (error) {
    if (isDamage(error)) return false;
    throw error;
  }
}
