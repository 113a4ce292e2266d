import { SPACE } from '../../model/characters.ts';
import type { Wasm } from './wasm.ts';

/** What PDFium reports in place of a hyphen that ends a line. */
const LINE_END_HYPHEN = 2;
const TILDE = 0x7e;

/** One character of a text page. Lengths are in the page's default user space. */
export interface PageChar {
  /** 0 when the font does not say what the glyph means. */
  unicode: number;
  x: number;
  y: number;
  /** Bounds of the outline. */
  left: number;
  right: number;
  bottom: number;
  top: number;
  index: number;
}

/** PDFium's characters by the text object that drew them, without the spaces and line breaks that it adds. */
export class TextPage {
  readonly handle: number;
  readonly #wasm: Wasm;
  readonly #indexes = new Map<number, number[]>();

  constructor(wasm: Wasm, page: number) {
    const { api } = wasm;
    this.#wasm = wasm;
    this.handle = api.FPDFText_LoadPage(page);
    const count = api.FPDFText_CountChars(this.handle);
    let current = 0;
    let indexes: number[] = [];
    for (let i = 0; i < count; i++) {
      if (api.FPDFText_IsGenerated(this.handle, i)) continue;
      const object = api.FPDFText_GetTextObject(this.handle, i);
      if (object !== current) {
        current = object;
        indexes = this.#indexes.getOrInsert(object, []);
      }
      indexes.push(i);
    }
  }

  /** In the text page's order, which reverses right-to-left text. */
  readChars(object: number): PageChar[] {
    return this.#indexes.get(object)?.map((index) => this.#charAt(index, object)) ?? [];
  }

  close(): void {
    this.#wasm.api.FPDFText_ClosePage(this.handle);
  }

  /** PDFium passes on the code of an unmapped glyph. In TeX's bitmap fonts, which have no font program, it is right. */
  #isAsciiInType3(code: number, object: number): boolean {
    const { api, out } = this.#wasm;
    if (code < SPACE || code > TILDE) return false;
    return !api.FPDFFont_GetFontData(api.FPDFTextObj_GetFont(object), 0, 0, out) || this.#wasm.u32[out >> 2] === 0;
  }

  #charAt(index: number, object: number): PageChar {
    const { handle } = this;
    const { api, out } = this.#wasm;
    let unicode = api.FPDFText_GetUnicode(handle, index);
    if (api.FPDFText_HasUnicodeMapError(handle, index) && !this.#isAsciiInType3(unicode, object)) unicode = 0;
    if (unicode === LINE_END_HYPHEN && api.FPDFText_IsHyphen(handle, index)) unicode = 0x2d;
    api.FPDFText_GetCharOrigin(handle, index, out, out + 8);
    api.FPDFText_GetCharBox(handle, index, out + 16, out + 24, out + 32, out + 40);
    const { f64 } = this.#wasm;
    const at = out >> 3;
    const [x, y, left, right, bottom, top] = [f64[at], f64[at + 1], f64[at + 2], f64[at + 3], f64[at + 4], f64[at + 5]];
    return { unicode, x, y, left, right, bottom, top, index };
  }
}
