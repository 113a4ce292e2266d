// The parts of a TrueType or OpenType program that say what its glyphs mean and how wide they are.
// Reading past its end throws a RangeError.
import { latin1 } from '../syntax/strings.ts';
import { decodeGlyphName } from './glyph-names.ts';
import { getStandardGlyphText } from './glyph-order.ts';

const UNICODE_PLATFORM = 0;
const MAC_PLATFORM = 1;
const WINDOWS_PLATFORM = 3;
const SYMBOL_PAGE = 0xf000;
/** A character map that lists more than this has ranges that overlap. */
const MAX_CHARACTERS = 2 ** 17;
const UNITS_PER_EM_AT = 18;
const METRIC_COUNT_AT = 34;
const HEADER_BYTES = 36;
const POST_WITH_NAMES = 0x20000;
const STANDARD_GLYPHS = 258;

export class TrueTypeProgram {
  private readonly bytes: Uint8Array;
  private readonly view: DataView;
  private readonly tables = new Map<string, number>();
  /** The glyph of each one-byte code, by the font's symbol or Macintosh map. */
  private readonly glyphs = new Map<number, number>();
  private readonly texts = new Map<number, string>();

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let i = 0, at = 12; i < this.view.getUint16(4); i++, at += 16)
      this.tables.set(latin1(bytes.subarray(at, at + 4)), this.view.getUint32(at + 8));
    this.readCharacterMaps();
    if (this.texts.size === 0) this.readGlyphNames();
  }

  /** The program from the start of one of its tables. */
  table(tag: string): Uint8Array | null {
    const at = this.tables.get(tag);
    return at === undefined ? null : this.bytes.subarray(at);
  }

  getGlyphText(glyph: number): string {
    return this.texts.get(glyph) ?? '';
  }

  getCodeText(code: number): string {
    return this.getGlyphText(this.glyphs.get(code) ?? -1);
  }

  /** In ems, of the glyph that a simple font shows for a code; null if the program does not say. */
  getAdvance(code: number, text: string): number | null {
    const { view, tables } = this;
    const glyph = this.findGlyph(text) ?? this.glyphs.get(code);
    const [head, header, metrics] = [tables.get('head'), tables.get('hhea'), tables.get('hmtx')];
    if (!glyph || !head || !header || !metrics || Math.max(head, header) + HEADER_BYTES > view.byteLength) return null;
    // Glyphs past the last metric repeat it.
    const at = metrics + 4 * Math.min(glyph, view.getUint16(header + METRIC_COUNT_AT) - 1);
    const unitsPerEm = view.getUint16(head + UNITS_PER_EM_AT);
    return unitsPerEm > 0 && at >= metrics && at + 2 <= view.byteLength ? view.getUint16(at) / unitsPerEm : null;
  }

  private findGlyph(text: string): number | null {
    for (const [glyph, meaning] of this.texts) if (meaning === text) return glyph;
    return null;
  }

  private readCharacterMaps(): void {
    const { view, texts, glyphs } = this;
    const start = this.tables.get('cmap');
    if (start === undefined) return;
    for (let i = 0, at = start + 4; i < Math.min(view.getUint16(start + 2), 16); i++, at += 8) {
      const platform = view.getUint16(at);
      const encoding = view.getUint16(at + 2);
      const isSymbol = platform === WINDOWS_PLATFORM && encoding === 0;
      const isUnicode =
        platform === UNICODE_PLATFORM || (platform === WINDOWS_PLATFORM && (encoding === 1 || encoding === 10));
      forEachCharacter(view, start + view.getUint32(at + 4), (character, glyph) => {
        if (glyph === 0 || character > 0x10ffff) return;
        if (isSymbol || platform === MAC_PLATFORM) glyphs.set(character & ~SYMBOL_PAGE, glyph);
        if ((isUnicode || (isSymbol && character >= SYMBOL_PAGE)) && character >= 0x20 && !texts.has(glyph))
          texts.set(glyph, String.fromCodePoint(character));
      });
    }
  }

  private readGlyphNames(): void {
    const { view, bytes } = this;
    const start = this.tables.get('post');
    if (start === undefined || view.getUint32(start) !== POST_WITH_NAMES) return;
    const count = view.getUint16(start + 32);
    const names: string[] = [];
    let at = start + 34 + 2 * count;
    for (let glyph = 1; glyph < count; glyph++) {
      const index = view.getUint16(start + 34 + 2 * glyph);
      for (; names.length <= index - STANDARD_GLYPHS && at < bytes.length; at += bytes[at] + 1)
        names.push(latin1(bytes.subarray(at + 1, at + 1 + bytes[at])));
      this.texts.set(
        glyph,
        index < STANDARD_GLYPHS ? getStandardGlyphText(index) : decodeGlyphName(names[index - STANDARD_GLYPHS] ?? ''),
      );
    }
  }
}

function forEachCharacter(view: DataView, at: number, visit: (character: number, glyph: number) => void): void {
  const format = view.getUint16(at);
  let left = MAX_CHARACTERS;
  const range = (first: number, last: number, glyphAt: (step: number) => number): void => {
    for (let i = 0; first + i <= last && left-- > 0; i++) visit(first + i, glyphAt(i));
  };
  if (format === 0) range(0, 255, (i) => view.getUint8(at + 6 + i));
  else if (format === 6) {
    const first = view.getUint16(at + 6);
    range(first, first + view.getUint16(at + 8) - 1, (i) => view.getUint16(at + 10 + 2 * i));
  } else if (format === 4) {
    const stride = view.getUint16(at + 6);
    for (let ends = at + 14; ends < at + 14 + stride; ends += 2) {
      const first = view.getUint16(ends + stride + 2);
      const delta = view.getUint16(ends + 2 * stride + 2);
      const pointer = ends + 3 * stride + 2;
      const offset = view.getUint16(pointer);
      range(first, Math.min(view.getUint16(ends), 0xfffe), (i) => {
        const listed = offset === 0 ? first + i : view.getUint16(pointer + offset + 2 * i);
        return offset !== 0 && listed === 0 ? 0 : (listed + delta) & 0xffff;
      });
    }
  } else if (format === 12)
    for (let group = at + 16, end = group + 12 * view.getUint32(at + 12); group < end; group += 12)
      range(view.getUint32(group), view.getUint32(group + 4), (i) => view.getUint32(group + 8) + i);
}
