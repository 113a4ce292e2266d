// The only door to PDFium. Reach it by `await import()`, so that a plain document never pays for it.
import type { ByteSource } from '../../model/byte-source.ts';
import { PdfError } from '../../model/errors.ts';
import type { Budget } from '../../model/limits.ts';
import type { PageGeometry, PageModel } from '../../model/page.ts';
import type { PageBuilder } from '../../model/page-builder.ts';
import { loadPdfiumModule } from './binary.ts';
import { type DrawRequest, drawPage, HEAP_PER_PIXEL } from './draw.ts';
import { type FillOptions, PageFiller } from './fill.ts';
import { Fonts } from './fonts.ts';
import { PageImages } from './images.ts';
import { listPasswordCandidates } from './passwords.ts';
import { Session } from './session.ts';
import { collectUnembeddedText, type Substitute } from './substitution.ts';

/** PDFium keeps every stream that it has read, so the file is opened afresh once the heap has grown by this. */
const REOPEN_GROWTH_BYTES = 64 * 2 ** 20;
const FPDF_NO_INCREMENTAL = 2;
const FPDF_REMOVE_SECURITY = 3;
/** A copy is written to a buffer that doubles, beside the objects that it is made from. */
const HEAP_PER_COPIED_BYTE = 8;

/** A file in PDFium. After a crash or a refused allocation, the next call opens it again in a new instance. */
export class PdfiumDocument {
  readonly pageCount: number;
  readonly fonts = new Fonts();
  readonly #source: ByteSource;
  readonly #password: Uint8Array;
  #session: Session;
  #closed = false;
  #drawing: Promise<unknown> = Promise.resolve();
  #images: PageImages | null = null;

  /** The caller keeps `source` open until `close`. */
  static async open(source: ByteSource, password: string | undefined, budget: Budget): Promise<PdfiumDocument> {
    if (source.length >= 2 ** 32) throw new PdfError('LIMIT_EXCEEDED', 'PDFium cannot read a file of 4 GiB or more');
    const session = new Session(await loadPdfiumModule(), budget);
    try {
      const fitting = listPasswordCandidates(password).find((candidate) => session.load(source, candidate));
      if (fitting) return new PdfiumDocument(session, source, fitting);
      if (password) throw new PdfError('PASSWORD_WRONG', 'the password is wrong');
      throw new PdfError('PASSWORD_REQUIRED', 'the file is encrypted and needs a password');
    } catch (error) {
      session.close();
      throw error;
    }
  }

  private constructor(session: Session, source: ByteSource, password: Uint8Array) {
    const { api } = session.wasm;
    this.#session = session;
    this.#source = source;
    this.#password = password;
    this.pageCount = api.FPDF_GetPageCount(session.document);
  }

  /** The file written anew: with a sound cross-reference table. `edit` changes this document first. */
  cleanCopy(edit?: (session: Session) => void, keepEncryption = false): Uint8Array {
    const session = this.#healthySession();
    const { wasm, document } = session;
    const { api } = wasm;
    return session.run('a copy of the file', this.#source.length * HEAP_PER_COPIED_BYTE, () => {
      edit?.(session);
      const writer = api.PDFiumExt_OpenFileWriter();
      if (!api.FPDF_SaveAsCopy(document, writer, keepEncryption ? FPDF_NO_INCREMENTAL : FPDF_REMOVE_SECURITY)) {
        throw new PdfError('DAMAGED', 'the file is damaged beyond repair');
      }
      const length = api.PDFiumExt_GetFileWriterSize(writer);
      const copy = wasm.bytes((buffer, capacity) => {
        if (capacity >= length) api.PDFiumExt_GetFileWriterData(writer, buffer, length);
        return length;
      });
      api.PDFiumExt_CloseFileWriter(writer);
      return copy;
    });
  }

  /** Adds a page's content, without annotations, to a builder that has begun. Returns the glyphs' tight boxes. */
  fillPage(
    number: number,
    builder: PageBuilder,
    geometry: PageGeometry,
    options: FillOptions = {},
  ): Float32Array | null {
    return this.#withPage(number, (session, page) =>
      new PageFiller(session, page, builder, this).fill(geometry, options),
    );
  }

  collectUnembeddedText(number: number): Map<string, Set<number>> {
    return this.#withPage(number, ({ wasm }, page) => collectUnembeddedText(wasm, page));
  }

  /** Pages are drawn one at a time, which bounds the memory. */
  draw(number: number, request: DrawRequest): Promise<Uint8Array> {
    const drawn = this.#drawing.then(async () => {
      let pixels: Uint8Array | null = null;
      while (!pixels) pixels = await this.#drawOnce(number, request);
      return pixels;
    });
    this.#drawing = drawn.then(
      () => {},
      () => {},
    );
    return drawn;
  }

  /** Works on the images of a page that either engine has read. */
  withImages<T>(model: PageModel, work: (images: PageImages) => T): T {
    const session = this.#healthySession();
    return session.run(`an image on page ${model.number}`, session.budget.limits.pixels * HEAP_PER_PIXEL, () => {
      if (this.#images?.number !== model.number) {
        this.#images?.close();
        this.#images = new PageImages(session, model);
      }
      return work(this.#images);
    });
  }

  close(): void {
    if (this.#closed) return;
    this.#images?.close();
    this.#images = null;
    this.#session.close();
    this.#closed = true;
  }

  /** A document keeps the fonts that it has loaded, so stand-ins get a session of their own, and never affect text. */
  async #drawOnce(number: number, request: DrawRequest): Promise<Uint8Array | null> {
    const shared = this.#healthySession();
    const session = request.substitute ? this.#reopen(request.substitute) : shared;
    try {
      return await drawPage(session, number, request, () => session.ended || this.#closed);
    } finally {
      if (session !== shared) session.close();
    }
  }

  #reopen(substitute?: Substitute): Session {
    const session = new Session(this.#session.host.module, this.#session.budget, substitute);
    session.load(this.#source, this.#password);
    return session;
  }

  #withPage<T>(number: number, work: (session: Session, page: number) => T): T {
    const session = this.#healthySession();
    return session.run(`page ${number}`, 0, () => {
      const page = session.loadPage(number);
      const result = work(session, page);
      session.wasm.api.FPDF_ClosePage(page);
      return result;
    });
  }

  #healthySession(): Session {
    if (this.#closed) throw new PdfError('CLOSED', 'the document is closed');
    const { ended, wasm, openedHeapBytes } = this.#session;
    if (ended || wasm.u8.length > openedHeapBytes + REOPEN_GROWTH_BYTES) {
      this.#session = this.#reopen();
      this.#images = null;
    }
    return this.#session;
  }
}
