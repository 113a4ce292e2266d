export const SPACE = 0x20;
export const REPLACEMENT = 0xfffd;
export const SOFT_HYPHEN = 0xad;

export const isRightToLeft = (code: number): boolean =>
  (code >= 0x590 && code <= 0x8ff) || (code >= 0xfb1d && code <= 0xfdff) || (code >= 0xfe70 && code <= 0xfefc);

/** Scripts written without spaces: Han, kana, and their punctuation and full-width forms. */
export const isUnspaced = (code: number): boolean =>
  (code >= 0x2e80 && code <= 0x312f) ||
  (code >= 0x3190 && code <= 0x9fff) ||
  (code >= 0xf900 && code <= 0xfaff) ||
  (code >= 0xfe30 && code <= 0xfe4f) ||
  (code >= 0xff00 && code <= 0xff9f) ||
  (code >= 0x20000 && code <= 0x3ffff);

export const isDigit = (code: number): boolean => code >= 0x30 && code <= 0x39;

// Shapes that stand for ordinary characters: radicals, ligatures, and vertical and Arabic presentation forms.
const PRESENTATION_FORMS = /[\u2f00-\u2fd5\ufb00-\ufdff\ufe10-\ufe19\ufe30-\ufe48\ufe70-\ufefc]/gu;
const FIRST_RADICAL = 0x2e80;
/** Unicode's Equivalent_Unified_Ideograph for the CJK Radicals Supplement, which NFKC does not map. */
const RADICAL_IDEOGRAPHS =
  '⺀厂乛乚乙亻冂⺇刀刂卜㔾小小兀尣尢⺑巳幺彑彐忄心扌攵\u2e9a旡日月歺母民氵氺灬爫爫丬牛犭王⺪目示礻⺮糹纟罓罒㓁冗⺵羊⺷⺸耂肀聿肉⺽艹艹艹虎衤覀西见角⻇讠贝⻊车辶辶辶邑钅長镸长门⻕阝雨青韦页风飞食⻞飠饣⻡马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟';
const ZERO_WIDTH = /[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g;
/** Control characters, lone surrogates and two noncharacters. */
const NOT_TEXT = /[^ -~\xa0-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** A soft hyphen that shares a glyph with a letter only marks where the word could have been broken. */
const removeUndrawnSoftHyphens = (text: string): string =>
  text.length > 1 && text.includes('\u00ad') ? text.replace(/(?<=\p{L})\u00ad|\u00ad(?=\p{L})/gu, '') : text;

let metRightToLeft = false;

/** Whether `getGlyphCodes` has ever given a right-to-left character. Until then, no page can hold one. */
export const hasMetRightToLeft = (): boolean => metRightToLeft;

/**
 * The code points that the page model stores for what one glyph means, left to right as drawn.
 * Every kind of white space becomes SPACE, and a control character REPLACEMENT.
 */
export function getGlyphCodes(unicode: string): number[] {
  const normalized = unicode
    .replace(PRESENTATION_FORMS, (form) => form.normalize('NFKC').trimStart())
    .replace(/[\u2e80-\u2ef3]/g, (radical) => RADICAL_IDEOGRAPHS[radical.charCodeAt(0) - FIRST_RADICAL])
    .replace(ZERO_WIDTH, '');
  const plain = removeUndrawnSoftHyphens(normalized).replace(/\s+/g, ' ').replace(NOT_TEXT, '\ufffd');
  const codes = Array.from(plain, (character) => character.codePointAt(0) ?? REPLACEMENT);
  metRightToLeft ||= codes.some(isRightToLeft);
  return codes.length > 1 && isRightToLeft(codes[0]) ? codes.reverse() : codes;
}
