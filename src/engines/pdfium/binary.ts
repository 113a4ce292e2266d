import { getErrorMessage, PdfError } from '../../model/errors.ts';

export type PdfiumWasm = BufferSource | WebAssembly.Module;

let supplied: PdfiumWasm | (() => PdfiumWasm | Promise<PdfiumWasm>) | undefined;
let compiled: Promise<WebAssembly.Module> | undefined;

/**
 * Supplies `pdfium.wasm` where it cannot be found or compiled at run time, as in a single-file bundle or on
 * Cloudflare Workers. A function is called only when PDFium is first needed.
 */
export function setPdfiumWasm(wasm: typeof supplied): void {
  supplied = wasm;
  compiled = undefined;
}

export function loadPdfiumModule(): Promise<WebAssembly.Module> {
  compiled ??= compile().catch((cause) => {
    compiled = undefined;
    const message = `cannot load pdfium.wasm (${getErrorMessage(cause).split('\n')[0]}); supply it with setPdfiumWasm()`;
    throw new PdfError('IO_ERROR', message, { cause });
  });
  return compiled;
}

async function compile(): Promise<WebAssembly.Module> {
  if (supplied === undefined) return (await import('#platform/pdfium-wasm')).compilePdfium();
  const wasm = typeof supplied === 'function' ? await supplied() : supplied;
  return wasm instanceof WebAssembly.Module ? wasm : WebAssembly.compile(wasm as BufferSource);
}
