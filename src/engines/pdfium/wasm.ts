// Hosts pdfium.wasm without its Emscripten glue, which is 300 KB, cannot cap the heap, and trips bundlers.
import type { Methods } from '@embedpdf/pdfium';

type Call = (...values: number[]) => number;
type RuntimeCall =
  | 'malloc'
  | 'free'
  | 'setThrew'
  | 'emscripten_stack_init'
  | 'emscripten_stack_get_current'
  | '_emscripten_stack_restore'
  | '__wasm_call_ctors';

/** PDFium's C functions. Pointers and booleans are numbers. */
export type Api = Record<keyof Methods | RuntimeCall, Call> & {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
};

const WASM_PAGE_BYTES = 65536;
export const MAX_HEAP_BYTES = 2 ** 31 - WASM_PAGE_BYTES;
const HEAP_STEP_BYTES = 8 * 2 ** 20;
const SCRATCH_BYTES = 64;
const COPIES_PER_CHECK = 256;
const ENOSYS = 52;
const LONGJMP = Symbol('longjmp');

/** One instance of PDFium. It must not be used again after an exception has passed through it. */
export class Wasm {
  readonly api: Api;
  /** Views of the heap. Any call may replace them, so read them after it. */
  u8!: Uint8Array;
  u32!: Uint32Array;
  f32!: Float32Array;
  f64!: Float64Array;
  /** Where calls write their small results. */
  readonly out: number;
  /** Called before the heap grows to `bytes`, and with 0 now and then during long calls. It stops them by throwing. */
  check: ((bytes: number) => void) | null = null;
  #copies = 0;

  constructor(module: WebAssembly.Module) {
    this.api = new WebAssembly.Instance(module, this.#imports(module)).exports as Api;
    this.#view();
    this.api.emscripten_stack_init();
    this.api.__wasm_call_ctors();
    this.api.PDFiumExt_Init();
    this.out = this.api.malloc(SCRATCH_BYTES);
  }

  /** Copies bytes into the heap, with a zero after them. The caller frees the pointer. */
  store(bytes: Uint8Array): number {
    const pointer = this.api.malloc(bytes.length + 1);
    this.u8.set(bytes, pointer);
    this.u8[pointer + bytes.length] = 0;
    return pointer;
  }

  /** Allocates a C struct of 32-bit fields. The caller frees the pointer. */
  struct(fields: number[]): number {
    return this.store(new Uint8Array(Uint32Array.from(fields).buffer));
  }

  /** The result of a call that returns the length it needs, and fills a buffer of that length. */
  bytes(fill: (buffer: number, capacity: number) => number): Uint8Array {
    const length = fill(0, 0);
    const buffer = this.api.malloc(length);
    fill(buffer, length);
    const bytes = this.u8.slice(buffer, buffer + length);
    this.api.free(buffer);
    return bytes;
  }

  /** As `bytes`, for a zero-terminated string. */
  text(fill: (buffer: number, capacity: number) => number, encoding = 'utf-8'): string {
    return new TextDecoder(encoding).decode(this.bytes(fill)).replace(/\0$/, '');
  }

  /** The number that a call writes through its last argument, or 0 when it fails. */
  float(write: (out: number) => number): number {
    return write(this.out) ? this.f32[this.out >> 2] : 0;
  }

  /**
   * A C function pointer to `target`, which takes `target.length` integers and returns one.
   * It is 0 where compiling at run time is forbidden, as on Cloudflare Workers.
   */
  callback(target: (...values: number[]) => unknown): number {
    const module = trampoline(target.length);
    if (!module) return 0;
    const table = this.api.__indirect_function_table;
    return table.grow(1, new WebAssembly.Instance(module, { e: { f: target } }).exports.f);
  }

  #view(): void {
    const { buffer } = this.api.memory;
    this.u8 = new Uint8Array(buffer);
    this.u32 = new Uint32Array(buffer);
    this.f32 = new Float32Array(buffer);
    this.f64 = new Float64Array(buffer);
  }

  #imports(module: WebAssembly.Module): WebAssembly.Imports {
    const abort = () => {
      throw new WebAssembly.RuntimeError('PDFium aborted');
    };
    const host: Record<string, (...values: number[]) => unknown> = {
      emscripten_resize_heap: (bytes) => this.#grow(bytes >>> 0),
      _emscripten_memcpy_js: (to, from, length) => {
        if (++this.#copies % COPIES_PER_CHECK === 0) this.check?.(0);
        this.u8.copyWithin(to, from, from + length);
      },
      emscripten_date_now: Date.now,
      _emscripten_throw_longjmp: () => {
        throw LONGJMP;
      },
      _abort_js: abort,
      __assert_fail: abort,
      environ_sizes_get: (count, size) => {
        this.u32[count >> 2] = this.u32[size >> 2] = 0;
        return 0;
      },
    };
    // PDFium gets no files, terminal or time zone: every other system call fails.
    for (const { name } of WebAssembly.Module.imports(module)) {
      host[name] ??= name.startsWith('invoke_') ? this.#invoke : () => (name.startsWith('__sys') ? -ENOSYS : ENOSYS);
    }
    return { env: host, wasi_snapshot_preview1: host };
  }

  /** Calls a function that may `longjmp`, as the image and font decoders do on bad data. */
  readonly #invoke = (index: number, ...values: number[]): number => {
    const { api } = this;
    const stack = api.emscripten_stack_get_current();
    try {
      return api.__indirect_function_table.get(index)(...values);
    } catch (error) {
      if (error !== LONGJMP) throw error;
      api._emscripten_stack_restore(stack);
      return api.setThrew(1, 0);
    }
  };

  #grow(bytes: number): number {
    this.check?.(bytes);
    const target = Math.min(bytes + HEAP_STEP_BYTES, MAX_HEAP_BYTES);
    this.api.memory.grow(Math.ceil((target - this.u8.length) / WASM_PAGE_BYTES));
    this.#view();
    return 1;
  }
}

/** A module that exports the function it imports, since a function table takes only WebAssembly functions. */
function trampoline(parameters: number): WebAssembly.Module | null {
  const I32 = 0x7f;
  const header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const type = [1, 0x60, parameters, ...Array(parameters).fill(I32), 1, I32];
  const importOfEF = [2, 7, 1, 1, 0x65, 1, 0x66, 0, 0];
  const exportOfF = [7, 5, 1, 1, 0x66, 0, 0];
  try {
    return new WebAssembly.Module(Uint8Array.from([...header, 1, type.length, ...type, ...importOfEF, ...exportOfF]));
  } catch {
    return null;
  }
}
