import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';

export async function compilePdfium(): Promise<WebAssembly.Module> {
  // The web build's copy, in a form that bundlers and file tracers follow. A source checkout has none.
  const packaged = new URL('./web/pdfium.wasm', import.meta.url);
  const path = existsSync(packaged)
    ? packaged
    : createRequire(import.meta.url).resolve(
        /* turbopackIgnore: true */ /* webpackIgnore: true */ '@embedpdf/pdfium/pdfium.wasm',
      );
  return WebAssembly.compile(await readFile(path));
}
