import type { ByteSource } from '../../model/byte-source.ts';
import { PdfError } from '../../model/errors.ts';
import type { Budget } from '../../model/limits.ts';
import type { PdfiumDocument } from '../pdfium/index.ts';

/** Opens a file in PDFium once, and only if asked, so that a plain document never loads the WebAssembly. */
export class LazyPdfium {
  readonly #open: () => Promise<PdfiumDocument>;
  #opening: Promise<PdfiumDocument> | undefined;
  #closed = false;

  constructor(source: ByteSource, password: string | undefined, budget: Budget) {
    this.#open = async () => (await import('../pdfium/index.ts')).PdfiumDocument.open(source, password, budget);
  }

  async get(): Promise<PdfiumDocument> {
    if (this.#closed) throw new PdfError('CLOSED', 'the document is closed');
    this.#opening ??= this.#open();
    return this.#opening;
  }

  async close(): Promise<void> {
    this.#closed = true;
    // A failure to open has gone to whoever asked.
    const document = await this.#opening?.catch(() => undefined);
    document?.close();
  }
}
