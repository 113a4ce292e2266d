import type { ByteSource } from '../../model/byte-source.ts';
import { PdfError } from '../../model/errors.ts';
import type { Budget } from '../../model/limits.ts';
import { type Substitute, Substitution } from './substitution.ts';
import { MAX_HEAP_BYTES, Wasm } from './wasm.ts';

/** Heap for fonts, objects and one page, on top of one decoded stream. */
const BASE_HEAP_BYTES = 128 * 2 ** 20;
/** An instance that has stayed this small serves the next document too. */
const REUSABLE_HEAP_BYTES = 64 * 2 ** 20;
const FPDF_ERR_PASSWORD = 4;
const FPDF_ERR_SECURITY = 5;

/** An instance with the callbacks that outlive its documents. */
class Host {
  readonly module: WebAssembly.Module;
  readonly wasm: Wasm;
  readonly readBlock: number;
  /** An IFSDK_PAUSE that asks for a pause once `pauseAt` has passed. */
  readonly pause: number;
  readonly substitution: Substitution;
  pauseAt = 0;
  source: ByteSource | null = null;

  constructor(module: WebAssembly.Module) {
    const wasm = new Wasm(module);
    this.module = module;
    this.wasm = wasm;
    this.substitution = new Substitution(wasm);
    this.readBlock = wasm.callback((_file, offset, buffer, length) => {
      const bytes = this.source?.read(offset >>> 0, length);
      if (bytes) wasm.u8.set(bytes, buffer);
      return bytes?.length === length;
    });
    this.pause = wasm.struct([1, wasm.callback((_pause) => Date.now() > this.pauseAt), 0]);
  }
}

export const createMemoryError = (what: string): PdfError =>
  new PdfError('LIMIT_EXCEEDED', `${what} needs more than PDFium's 2 GiB of memory`);

let spare: Host | null = null;

/** A file open in an instance of its own, so that a crash harms no other document. */
export class Session {
  readonly host: Host;
  readonly wasm: Wasm;
  readonly budget: Budget;
  document = 0;
  /** It is closed, or an exception has passed through PDFium, which leaves its state unknown. */
  ended = false;
  /** A page is half drawn, so the instance cannot serve another document. */
  paused = false;
  /** The heap's size when the document had been opened. */
  openedHeapBytes = 0;
  #file = 0;
  #form: { info: number; handle: number } | null = null;

  constructor(module: WebAssembly.Module, budget: Budget, substitute?: Substitute) {
    this.host = spare?.module === module ? spare : new Host(module);
    this.wasm = this.host.wasm;
    this.budget = budget;
    spare = null;
    this.host.substitution.use(substitute);
  }

  /** Opens the file, and says whether the password fits. */
  load(source: ByteSource, password: Uint8Array): boolean {
    const { wasm, host } = this;
    const { api } = wasm;
    host.source = source;
    const error = this.run('the file', host.readBlock ? 0 : source.length, () => {
      const secret = wasm.store(password);
      if (host.readBlock) {
        this.#file ||= wasm.struct([source.length, host.readBlock, 0]);
        this.document = api.FPDF_LoadCustomDocument(this.#file, secret);
      } else {
        this.#file ||= wasm.store(source.read(0, source.length));
        this.document = api.FPDF_LoadMemDocument(this.#file, source.length, secret);
      }
      api.free(secret);
      return this.document ? 0 : api.FPDF_GetLastError();
    });
    this.openedHeapBytes = wasm.u8.length;
    if (this.document || error === FPDF_ERR_PASSWORD) return this.document !== 0;
    const cause = error === FPDF_ERR_SECURITY ? 'uses an unsupported kind of encryption' : 'is damaged beyond repair';
    throw new PdfError('DAMAGED', `the file ${cause}`);
  }

  /** The form environment, which draws field values; 0 when the document has no form. */
  get form(): number {
    const { api } = this.wasm;
    if (!this.#form && api.FPDF_GetFormType(this.document)) {
      const info = api.PDFiumExt_OpenFormFillInfo();
      this.#form = { info, handle: api.PDFiumExt_InitFormFillEnvironment(this.document, info) };
    }
    return this.#form?.handle ?? 0;
  }

  /** Runs calls into PDFium under the heap cap, raised by `extraBytes`. `what` reads like "page 3". */
  run<T>(what: string, extraBytes: number, work: () => T): T {
    const { budget, wasm } = this;
    const cap = Math.min(
      this.openedHeapBytes + BASE_HEAP_BYTES + budget.limits.streamBytes + extraBytes,
      MAX_HEAP_BYTES,
    );
    budget.check();
    wasm.check = (bytes) => {
      budget.check();
      if (bytes > MAX_HEAP_BYTES) throw createMemoryError(what);
      if (bytes > cap) throw budget.exceeded('streamBytes', `the memory that ${what} needs`);
    };
    try {
      return work();
    } catch (cause) {
      this.ended = true;
      if (!(cause instanceof WebAssembly.RuntimeError || cause instanceof RangeError)) throw cause;
      throw new PdfError('DAMAGED', `PDFium failed on ${what} (${cause.message})`, { cause });
    } finally {
      wasm.check = null;
    }
  }

  /** The caller closes the page. */
  loadPage(number: number): number {
    const page = this.wasm.api.FPDF_LoadPage(this.document, number - 1);
    if (!page) throw new PdfError('DAMAGED', `page ${number} cannot be read`);
    return page;
  }

  close(): void {
    const { api, u8 } = this.wasm;
    this.host.source = null;
    this.host.substitution.use(undefined);
    const reusable = !this.ended && !this.paused && u8.length <= REUSABLE_HEAP_BYTES;
    this.ended = true;
    if (!reusable) return;
    if (this.#form) {
      api.PDFiumExt_ExitFormFillEnvironment(this.#form.handle);
      api.PDFiumExt_CloseFormFillInfo(this.#form.info);
    }
    api.FPDF_CloseDocument(this.document);
    api.free(this.#file);
    spare = this.host;
  }
}
