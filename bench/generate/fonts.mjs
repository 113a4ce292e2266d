// Metrics of the standard 14 fonts. `direct` typesets with them; the other producers use them for estimates.
import { Encodings, Font } from '@pdf-lib/standard-fonts';
import { NBSP, parseSpans } from './content/markup.mjs';

const FONT_NAMES = {
  serif: ['Times-Roman', 'Times-Bold', 'Times-Italic', 'Times-BoldItalic'],
  sans: ['Helvetica', 'Helvetica-Bold', 'Helvetica-Oblique', 'Helvetica-BoldOblique'],
  mono: ['Courier', 'Courier-Bold', 'Courier-Oblique', 'Courier-BoldOblique'],
};
const FIRST_CJK_CODE_POINT = 0x2e80;
/** CJK text can break anywhere, but a table's column holds at least this many characters. */
const MIN_CJK_WORD_LENGTH = 4;
const SCRIPT_SCALE = 0.7;
const RISES_EM = { superscript: 0.35, subscript: -0.17 };
const glyphCache = new Map();

/** The glyph of `character` in `fontName`, or else in a symbol font. A character with no glyph gets only a width. */
export function getGlyph(fontName, character) {
  return glyphCache
    .getOrInsertComputed(fontName, () => new Map())
    .getOrInsertComputed(character, () => {
      const codePoint = (character === NBSP ? ' ' : character).codePointAt(0);
      const name = [fontName, 'Symbol', 'ZapfDingbats'].find((candidate) =>
        (Encodings[candidate] ?? Encodings.WinAnsi).canEncodeUnicodeCodePoint(codePoint),
      );
      if (!name) return { width: codePoint >= FIRST_CJK_CODE_POINT ? 1 : 0.5 };
      const glyph = (Encodings[name] ?? Encodings.WinAnsi).encodeUnicodeCodePoint(codePoint);
      return { fontName: name, code: glyph.code, width: Font.load(name).getWidthOfGlyph(glyph.name) / 1000 };
    });
}

/**
 * Splits marked-up `text` into `{ text, width, runs, endsLine }` words. A run has one font, size and rise.
 * `font` is `{ family, size, stretch, isBold, isItalic }`.
 */
export function shapeWords(text, font) {
  const words = [{ text: '', width: 0, runs: [] }];
  for (const span of parseSpans(text)) {
    const isBold = font.isBold || span.style === 'bold';
    const isItalic = font.isItalic || span.style === 'italic';
    const baseName = FONT_NAMES[font.family][(isBold ? 1 : 0) + (isItalic ? 2 : 0)];
    const rise = (RISES_EM[span.style] ?? 0) * font.size;
    const size = font.size * (rise ? SCRIPT_SCALE : 1);
    for (const character of span.text) {
      const word = words.at(-1);
      if (character === ' ' || character === '\n') {
        word.endsLine ||= character === '\n';
        if (word.text) words.push({ text: '', width: 0, runs: [] });
        continue;
      }
      const { fontName, width } = getGlyph(baseName, character);
      const last = word.runs.at(-1);
      if (!last || last.fontName !== fontName || last.rise !== rise)
        word.runs.push({ text: '', width: 0, fontName, size, rise });
      for (const target of [word, word.runs.at(-1)]) {
        target.text += character;
        target.width += width * size * font.stretch;
      }
    }
  }
  return words.filter((word) => word.text);
}

export const getSpaceWidth = (font) => getGlyph(FONT_NAMES[font.family][0], ' ').width * font.size * font.stretch;

/** The width of the longest word (`min`) and of the longest unwrapped line (`max`) of `text`. */
export function measureText(text, font) {
  let [min, max, lineWidth] = [0, 0, 0];
  for (const { text: word, width, endsLine } of shapeWords(text, font)) {
    min = Math.max(
      min,
      word.codePointAt(0) >= FIRST_CJK_CODE_POINT ? Math.min(width, MIN_CJK_WORD_LENGTH * font.size) : width,
    );
    max = Math.max(max, lineWidth + width);
    lineWidth = endsLine ? 0 : lineWidth + width + getSpaceWidth(font);
  }
  return { min, max };
}

/** The font of an element or cell that inherits from `font`. */
export const deriveFont = (font, { family = font.family, scale = 1, isBold, isItalic }) => ({
  family,
  size: font.size * scale,
  stretch: font.stretch,
  isBold,
  isItalic,
});
