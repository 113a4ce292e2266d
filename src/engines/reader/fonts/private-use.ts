// Private-use code points that have a conventional meaning.
import { type Encoding, findPictorialEncoding, symbolEncoding } from './encodings.ts';

const FIRST_PRIVATE_USE = 0xe000;
const SYMBOL_PAGE = 0xf000;
const ADOBE_SMALL_CAPS_PAGE = 0xf700;
/** Icon fonts and user-defined ideographs assign the whole private-use area themselves. */
const OWN_ASSIGNMENTS = /Awesome|Icon|Symbols|Emoji|MDL2|Nerd|EUDC|HKSCS|Ming/i;
/** Fonts that have the layout of Symbol under another name. */
const SYMBOL_CLONE = /^(?:Euclid ?|Open|MT ?)?Symbol(?!a)|^KingsoftSign|^StandardSym/;

/** Thai marks that are shifted for tall or descending consonants, from U+F700 on. */
export const THAI_VARIANTS =
  '\u0e10\u0e34\u0e35\u0e36\u0e37\u0e48\u0e49\u0e4a\u0e4b\u0e4c\u0e48\u0e49\u0e4a\u0e4b\u0e4c\u0e0d\u0e31\u0e4d\u0e47\u0e48\u0e49\u0e4a\u0e4b\u0e4c\u0e38\u0e39\u0e3a';

/** The first code point of each range, and its characters. All but the Thai range are Adobe's Corporate Use Subarea. */
const RANGES: readonly (readonly [number, string])[] = [
  [0xf643, '0123456789'],
  [0xf6be, 'ȷ'],
  [0xf6d9, '©®™1'],
  [0xf6e9, 'abdeilmorst'],
  [0xf6f9, 'łœ'],
  [0xf6fd, 'š˜ž'],
  [0xf700, THAI_VARIANTS],
  [0xf8e5, '‾⏐⎯®©™⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪⎮⎞⎟⎠⎤⎥⎦⎫⎬⎭'],
];
/** Small capitals and old-style digits are at U+F700 plus the Latin-1 code of the plain character. */
const SMALL_CAP = /[!$&0-9?a-z¡¢¿à-öø-ÿ]/;
const STIX_CALLIGRAPHIC_A = 0xe22d;
const SCRIPT_CAPITALS = '𝒜ℬ𝒞𝒟ℰℱ𝒢ℋℐ𝒥𝒦ℒℳ𝒩𝒪𝒫𝒬ℛ𝒮𝒯𝒰𝒱𝒲𝒳𝒴𝒵';

/** Replaces each private-use character of `text` that has a known meaning in the font `fontName`. */
export const decodePrivateUse = (text: string, fontName: string): string =>
  text.length === 1 && text.charCodeAt(0) < FIRST_PRIVATE_USE
    ? text
    : text.replace(/[\ue000-\uf8ff]/g, (character) => findMeaning(character.charCodeAt(0), fontName) || character);

function findMeaning(codePoint: number, fontName: string): string | undefined {
  // Windows puts the one-byte codes of a symbol font at U+F000.
  if (codePoint >> 8 === SYMBOL_PAGE >> 8)
    return codePoint === SYMBOL_PAGE + 0x20 ? ' ' : findSymbolEncoding(fontName)?.(codePoint - SYMBOL_PAGE);
  if (fontName.startsWith('STIX')) return [...SCRIPT_CAPITALS][codePoint - STIX_CALLIGRAPHIC_A];
  if (OWN_ASSIGNMENTS.test(fontName)) return undefined;
  const range = RANGES.find(([first, characters]) => codePoint >= first && codePoint < first + characters.length);
  return range
    ? range[1][codePoint - range[0]]
    : SMALL_CAP.exec(String.fromCharCode(codePoint ^ ADOBE_SMALL_CAPS_PAGE))?.[0];
}

const findSymbolEncoding = (fontName: string): Encoding | null =>
  findPictorialEncoding(fontName) ?? (SYMBOL_CLONE.test(fontName) ? symbolEncoding : null);
