import type { Font } from '../../model/page.ts';
import { describeFont } from '../reader/fonts/describe.ts';
import { findStandardFont } from '../reader/fonts/standard.ts';
import type { Wasm } from './wasm.ts';

/** The fonts of one document. PDFium frees a font with its last page, so a handle names one only on that page. */
export class Fonts {
  readonly #known = new Map<string, Font>();

  of(wasm: Wasm, handle: number): Font {
    const { api } = wasm;
    const name = wasm.text((...buffer) => api.FPDFFont_GetBaseFontName(handle, ...buffer));
    const flags = api.FPDFFont_GetFlags(handle);
    const ascent = wasm.float((out) => api.FPDFFont_GetAscent(handle, 1, out));
    const descent = wasm.float((out) => api.FPDFFont_GetDescent(handle, 1, out));
    const key = `${name} ${flags} ${ascent} ${descent}`;
    // PDFium derives a weight from the stems, five to one.
    const stemV = api.FPDFFont_GetWeight(handle) / 5;
    // The measures of a standard font that is not embedded are those of PDFium's stand-in.
    const measures = findStandardFont(name) && !api.FPDFFont_GetIsEmbedded(handle) ? {} : { stemV, ascent, descent };
    return this.#known.getOrInsertComputed(key, () => describeFont({ name, flags, ...measures }));
  }
}
