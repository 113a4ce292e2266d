import { getGlyphCodes, REPLACEMENT } from '../../../model/characters.ts';
import { enlargeArray } from '../../../model/growable.ts';
import type { Font, GlyphReference } from '../../../model/page.ts';
import type { CodeLengths } from './code-lengths.ts';
import { ASK_PDFIUM } from './glyph-names.ts';

/** What one kind of font knows about its codes. */
export interface FontSource {
  face: Font;
  /** Bytes in a code, if that is constant. */
  codeLength: number | CodeLengths;
  vertical: boolean;
  /** The size of the em at font size 1. Only Type 3 fonts differ from 1. */
  em: number;
  /** Empty if the file does not say, or ASK_PDFIUM. */
  getText(code: number): string;
  /** At font size 1, along the direction of writing. Null if PDFium may know. */
  getAdvance(code: number, text: string): number | null;
  /** The horizontal advance at font size 1, for a font that may be vertical. */
  getWidth?(code: number): number;
  /** Asked only of a mathematical font. */
  getReference?(code: number): GlyphReference;
}

export interface Glyph {
  codes: readonly number[];
  advance: number;
  /** The reader cannot be sure of it, so the page should go to PDFium. */
  needsPdfium: boolean;
  reference: GlyphReference | null;
}

const MAX_FLAT_CODE_BYTES = 2;
/** The common fonts whose delimiters have one size only. */
const TEXT_SIZE_FONT = /^(?:CM|LM|r?[tp]x)/;
const AMBIGUOUS_IN_TEXT_SIZE = /^(?:[√φϕ]|\u20d7)$/;
const DOUBLED_MATH_LETTER = /^([\u{1d400}-\u{1d7ff}])\1$/u;
/** Delimiters, their pieces, large operators, radicals and accents have several sizes, and phi has two forms. */
const AMBIGUOUS_IN_MATH = /^(?:[()[\]{}|‖∣∥√∏-∑∫-∰⋀-⋃⌈-⌋⌠⌡\u2329\u232a⎛-⎷⟦-⟩⨀-⨆φϕ\ufffd]|[\u0300-\u030c\u20d7]|)$/;

/** A font ready for showing text. A code is looked up when it is first shown, so most of a font is never read. */
export class LoadedFont {
  readonly face: Font;
  readonly vertical: boolean;
  readonly em: number;
  /** Bytes in every code, or 0 if `codeLengths` determines it. */
  readonly codeLength: number;
  readonly codeLengths: CodeLengths | null;
  /** By code, for glyphs seen before that stand for one code point; otherwise 0, and `glyph` must be asked. */
  codePoints = new Int32Array(256);
  advances = new Float32Array(256);
  private readonly source: FontSource;
  private readonly others = new Map<number, Glyph>();

  constructor(source: FontSource) {
    const { codeLength } = source;
    this.source = source;
    this.face = source.face;
    this.vertical = source.vertical;
    this.em = source.em;
    this.codeLength = typeof codeLength === 'number' ? codeLength : 0;
    this.codeLengths = typeof codeLength === 'number' ? null : codeLength;
  }

  /** `length` is the number of bytes that encoded `code`. */
  glyph(code: number, length: number): Glyph {
    return this.others.get(code) ?? this.lookUp(code, length);
  }

  /** The horizontal advance in ems of a glyph of a vertical font. */
  getWidth(code: number): number {
    return this.source.getWidth?.(code) ?? 1;
  }

  private findReference(code: number, text: string): GlyphReference | null {
    const { math, name } = this.face;
    const pattern = math === 'tex' && TEXT_SIZE_FONT.test(name) ? AMBIGUOUS_IN_TEXT_SIZE : AMBIGUOUS_IN_MATH;
    const isAmbiguous = math === 'extension' || pattern.test(text);
    return (isAmbiguous && this.source.getReference?.(code)) || null;
  }

  private lookUp(code: number, length: number): Glyph {
    const declared = this.source.getText(code);
    // Word maps a glyph of Cambria Math to two copies of its character.
    const text = this.face.math === 'unicode' ? declared.replace(DOUBLED_MATH_LETTER, '$1') : declared;
    const advance = this.source.getAdvance(code, text);
    const glyph = {
      codes: toCodePoints(text),
      advance: advance ?? 0,
      needsPdfium: text.includes(ASK_PDFIUM) || advance === null,
      reference: this.face.math ? this.findReference(code, text) : null,
    };
    if (glyph.codes.length !== 1 || glyph.needsPdfium || glyph.reference || length > MAX_FLAT_CODE_BYTES) {
      this.others.set(code, glyph);
      return glyph;
    }
    if (code >= this.codePoints.length) {
      this.codePoints = enlargeArray(this.codePoints, code + 1);
      this.advances = enlargeArray(this.advances, code + 1);
    }
    this.codePoints[code] = glyph.codes[0];
    this.advances[code] = glyph.advance;
    return glyph;
  }
}

function toCodePoints(text: string): number[] {
  if (text === '') return [REPLACEMENT];
  const first = text.charCodeAt(0);
  const isPlain = (first >= 0x20 && first < 0x7f) || (first > 0x3000 && first < 0xd800);
  return isPlain && text.length === 1 ? [first] : getGlyphCodes(text);
}
