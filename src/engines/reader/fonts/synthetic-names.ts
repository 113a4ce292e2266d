// Converters and printer drivers name glyphs by number. The number may be a character code or a glyph's own.
import { type Encoding, winAnsiEncoding } from './encodings.ts';
import { inferGlyphOrder } from './glyph-order.ts';
import { THAI_VARIANTS } from './private-use.ts';

const THAI_VARIANT_CODES =
  '\x80\x81\x82\x83\x84\x86\x87\x88\x89\x8a\x8b\x8c\x8d\x8e\x8f\x90\x98\x99\x9a\x9b\x9c\x9d\x9e\x9f\xfc\xfd\xfe';
const SPACE = 0x20;
const ASCII_CODES = 128;
/** Codes 11 to 15 of TeX's text fonts, and 27 to 31 of its later ones. */
const TEX_LIGATURES = ['ff', 'fi', 'fl', 'ffi', 'ffl'];
const FIRST_TEX_LIGATURE = 11;
/** Fonts of mathematical symbols use the same names for other things, and have fewer such glyphs. */
const MIN_SMALL_LETTERS = 8;
/** In a font that keeps its codes, glyph numbers mostly rise with them. */
const MAX_FALLING_RATIO = 0.3;

/** What the codes of a font mean when its Differences use synthetic names. */
export function inferSyntheticEncoding(
  names: Map<number, string>,
  fontName: string,
  getWidth: (code: number) => number | null,
  declared: Encoding | null,
): Encoding {
  const widths = new Map(Array.from(names, ([code, name]) => [parseGlyphNumber(name), getWidth(code)]));
  const byGlyphNumber = inferGlyphOrder(fontName, (glyph) => widths.get(glyph) ?? null);
  const smallLetters = [...names.values()].filter((name) => /[a-z]/.test(winAnsiEncoding(parseCharacterCode(name))));
  // Decimal glyph numbers look like hexadecimal codes, but never hold a letter.
  const namesHoldCodes = smallLetters.length >= MIN_SMALL_LETTERS && smallLetters.some((name) => !/^G\d+$/.test(name));
  const keepsCodes = !isRenumbered(names);
  return (code) => {
    const name = names.get(code) ?? '';
    if (/^Thai[A-Z]/.test(name)) return decodeThai(code);
    // A name in words is a real one, for a symbol that no list has. So is one of Linotype's numbers.
    if (/^(?=.*[a-z]{3})[A-Za-z_]{5,}$|^H\d{4,5}$/.test(name)) return '';
    const numbered = namesHoldCodes ? winAnsiEncoding(parseCharacterCode(name)) : byGlyphNumber(parseGlyphNumber(name));
    if (numbered !== '' || !keepsCodes) return numbered;
    if (code >= SPACE) return (declared ?? winAnsiEncoding)(code);
    return spellsCode(name, code) ? (TEX_LIGATURES[(code & 15) - FIRST_TEX_LIGATURE] ?? '') : '';
  };
}

/** Windows code page 874, with the shifted marks that Thai fonts put in its unused codes. */
function decodeThai(code: number): string {
  const variant = THAI_VARIANT_CODES.indexOf(String.fromCharCode(code));
  if (variant >= 0) return THAI_VARIANTS[variant];
  const isAssigned = code > 0xa0 && (code < 0xdb || code > 0xde) && code < 0xfc;
  return isAssigned ? String.fromCharCode(0xe00 + code - 0xa0) : '';
}

/** A subset that gives out codes as glyphs are first used has codes that say nothing of the text. */
function isRenumbered(names: Map<number, string>): boolean {
  const isUsed = (code: number): boolean => (names.get(code) ?? '.notdef') !== '.notdef';
  if ([...names].filter(([code, name]) => spellsCode(name, code)).length > names.size / 2) return false;
  if (names.size < ASCII_CODES && [2, 3, 4].every(isUsed)) return true;
  const numbers = [...names.values()].map((name) => Math.max(parseGlyphNumber(name), parseCharacterCode(name)));
  return (
    numbers.filter((number, i) => number >= 0 && number < numbers[i - 1]).length > MAX_FALLING_RATIO * numbers.length
  );
}

/** Whether a name such as `a65` or `x41` only repeats the character code. */
function spellsCode(name: string, code: number): boolean {
  const decimal = /^[a-z#]{0,4}(\d+)$/i.exec(name);
  const hexadecimal = /^[a-z#]{0,4}?0*([0-9a-f]{2})$/i.exec(name);
  return Number(decimal?.[1]) === code || Number.parseInt(hexadecimal?.[1] ?? '', 16) === code;
}

/** The number in a name such as `g36` or `g0024`, which is hexadecimal when padded to four digits; otherwise -1. */
const parseGlyphNumber = (name: string): number =>
  parseNumber(name, /^(?:g(0[0-9a-f]{3})|(?:g|glyph|gid|index)(\d+))$/i);

/** The Windows character code in a name such as `G4B` or `C75`; otherwise -1. */
const parseCharacterCode = (name: string): number => parseNumber(name, /^(?:G([0-9A-F]{2})|[Cc](\d{2,3}))$/);

function parseNumber(name: string, hexadecimalOrDecimal: RegExp): number {
  const [, hexadecimal, decimal] = hexadecimalOrDecimal.exec(name) ?? [];
  return hexadecimal ? Number.parseInt(hexadecimal, 16) : Number(decimal ?? -1);
}
