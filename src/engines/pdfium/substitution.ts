import type { Wasm } from './wasm.ts';

/** PDFium's search for a font that the file does not embed. */
export interface FontRequest {
  family: string;
  bold: boolean;
  italic: boolean;
  serif: boolean;
  monospace: boolean;
}

export interface FontProgram {
  /** Unique to the program, since PDFium caches by it. */
  id: string;
  bytes(): Uint8Array;
}

/** Null leaves the font to PDFium's own, which have only Latin letters. */
export type Substitute = (request: FontRequest) => FontProgram | null;

const MIN_BOLD_WEIGHT = 600;
const FIXED_PITCH = 1;
const ROMAN = 16;
const HANDLE = 1;

/** An FPDF_SYSFONTINFO. */
export class Substitution {
  readonly #wasm: Wasm;
  #substitute: Substitute | undefined;
  /** PDFium reads one font at a time, straight after asking for it. */
  #program: { id: string; bytes: Uint8Array } | null = null;
  #installed = false;

  constructor(wasm: Wasm) {
    this.#wasm = wasm;
  }

  use(substitute: Substitute | undefined): void {
    if (substitute && !this.#installed) this.#install();
    this.#substitute = substitute;
    this.#program = null;
  }

  #install(): void {
    const wasm = this.#wasm;
    const mapFont = wasm.callback((_info, weight, italic, _charset, pitch, name, _exact) => {
      const family = new TextDecoder().decode(wasm.u8.subarray(name, wasm.u8.indexOf(0, name)));
      const style = { bold: weight >= MIN_BOLD_WEIGHT, italic: italic !== 0 };
      const kind = { serif: (pitch & ROMAN) !== 0, monospace: (pitch & FIXED_PITCH) !== 0 };
      const program = this.#substitute?.({ family, ...style, ...kind });
      this.#program = program ? { id: program.id, bytes: program.bytes() } : null;
      return this.#program ? HANDLE : 0;
    });
    const copy = (bytes: Uint8Array | undefined, buffer: number, capacity: number): number => {
      if (bytes && bytes.length <= capacity) wasm.u8.set(bytes, buffer);
      return bytes?.length ?? 0;
    };
    const getFontData = wasm.callback((_info, _font, table, buffer, capacity) =>
      table === 0 ? copy(this.#program?.bytes, buffer, capacity) : 0,
    );
    const getFaceName = wasm.callback((_info, _font, buffer, capacity) =>
      copy(new TextEncoder().encode(this.#program?.id), buffer, capacity),
    );
    wasm.api.FPDF_SetSystemFontInfo(wasm.struct([1, 0, 0, mapFont, 0, getFontData, getFaceName, 0, 0]));
    this.#installed = true;
  }
}

/** The characters that a page draws in fonts that the file does not embed, by font name. */
export function collectUnembeddedText(wasm: Wasm, page: number): Map<string, Set<number>> {
  const { api } = wasm;
  const textPage = api.FPDFText_LoadPage(page);
  const byName = new Map<string, Set<number>>();
  const byFont = new Map<number, Set<number> | null>();
  const getCharacterSet = (font: number): Set<number> => {
    const name = wasm.text((...buffer) => api.FPDFFont_GetBaseFontName(font, ...buffer));
    return byName.getOrInsertComputed(name, () => new Set());
  };
  for (let i = api.FPDFText_CountChars(textPage) - 1; i >= 0; i--) {
    const font = api.FPDFTextObj_GetFont(api.FPDFText_GetTextObject(textPage, i));
    if (!font || api.FPDFText_HasUnicodeMapError(textPage, i)) continue;
    if (!byFont.has(font)) byFont.set(font, api.FPDFFont_GetIsEmbedded(font) ? null : getCharacterSet(font));
    byFont.get(font)?.add(api.FPDFText_GetUnicode(textPage, i));
  }
  api.FPDFText_ClosePage(textPage);
  return byName;
}
