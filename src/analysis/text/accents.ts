import { type Glyphs, getHiddenFlag, isShown } from '../../model/page.ts';

const SPACING_ACCENTS = '`^~¨¯´¸ˆˇˉ˘˙˚˛˜˝';
const COMBINING_FORMS =
  '\u0300\u0302\u0303\u0308\u0304\u0301\u0327\u0302\u030c\u0304\u0306\u0307\u030a\u0328\u0303\u030b';
const LAST_ACCENT = 0x2dd;
const DOTLESS_I = 0x131;
const LETTER_I = 0x69;
const MIN_RULE_GLYPHS = 3;
const MARK = /\p{M}/u;

/** TeX also draws © and ® as a circle around a letter. */
export const CIRCLE = 0x25ef;
const CIRCLED: Record<string, string> = { c: '©', C: '©', R: '®' };

const isSpacingAccent = (code: number): boolean =>
  code === CIRCLE || (code <= LAST_ACCENT && SPACING_ACCENTS.includes(String.fromCharCode(code)));

/** True if `glyph` is one of at least MIN_RULE_GLYPHS identical glyphs that were drawn side by side. */
export function isInTextRule({ code, start, stop }: Glyphs, glyph: number): boolean {
  const repeats = (index: number): boolean =>
    code[index] === code[index - 1] && Math.abs(start[index] - stop[index - 1]) < (stop[index] - start[index]) / 2;
  let length = 1;
  for (let index = glyph; length < MIN_RULE_GLYPHS && repeats(index); index--) length++;
  for (let index = glyph + 1; length < MIN_RULE_GLYPHS && repeats(index); index++) length++;
  return length === MIN_RULE_GLYPHS;
}

/** True if `glyph` is a spacing accent that may belong to a letter. */
export const isAccentGlyph = (glyphs: Glyphs, glyph: number): boolean =>
  isSpacingAccent(glyphs.code[glyph]) && !isInTextRule(glyphs, glyph);

export const isCombiningMark = (code: number): boolean => code > LAST_ACCENT && MARK.test(String.fromCodePoint(code));

/** TeX draws é as ´ over e. If the accent lies on that letter and they have one code point, this makes them one. */
export function composeAccent({ code, start, stop, flags, count }: Glyphs, accent: number, letter: number): boolean {
  if (letter < 0 || letter >= count || !isShown(flags[letter])) return false;
  const centre = (start[accent] + stop[accent]) / 2;
  if (centre <= start[letter] || centre >= stop[letter]) return false;
  const base = String.fromCodePoint(code[letter] === DOTLESS_I ? LETTER_I : code[letter]);
  const mark = COMBINING_FORMS[SPACING_ACCENTS.indexOf(String.fromCharCode(code[accent]))];
  const composed = code[accent] === CIRCLE ? CIRCLED[base] : (base + mark).normalize();
  if (composed?.length !== 1) return false;
  code[letter] = composed.charCodeAt(0);
  flags[accent] |= getHiddenFlag('overprint');
  return true;
}
