import { decodePdfDocCharacter } from '../syntax/strings.ts';
import {
  DINGBAT_ENCODING,
  MAC_ROMAN_ENCODING,
  STANDARD_ENCODING,
  SYMBOL_ENCODING,
  WIN_ANSI_ENCODING,
} from './tables.ts';

/** What each one-byte code stands for; empty if nothing. */
export type Encoding = (code: number) => string;

const fromTable =
  (table: string): Encoding =>
  (code) =>
    table.charCodeAt(code) > 0 ? table[code] : '';

const NO_BREAK_SPACE = 0xa0;
const SOFT_HYPHEN = 0xad;
const MAC_CURRENCY = 0xdb;

export const standardEncoding = fromTable(STANDARD_ENCODING);
export const dingbatEncoding = fromTable(DINGBAT_ENCODING);
export const symbolEncoding = fromTable(SYMBOL_ENCODING);

/** The format draws a hyphen for the soft hyphen, and a bullet for every unused code. */
export function winAnsiEncoding(code: number): string {
  if (code < 0x20 || code > 0xff) return '';
  if (code === SOFT_HYPHEN || code === NO_BREAK_SPACE) return code === SOFT_HYPHEN ? '-' : ' ';
  return WIN_ANSI_ENCODING.charCodeAt(code) > 0 ? WIN_ANSI_ENCODING[code] : '•';
}

export const macRomanEncoding: Encoding = (code) => (code === MAC_CURRENCY ? '¤' : fromTable(MAC_ROMAN_ENCODING)(code));

/** The letters, digits and ligatures of the expert set, from code 32. */
const MAC_EXPERT =
  ' !˝¢$$&´()‥․,-.⁄0123456789:;\0\0\0?\0\0\0\0ð\0\0¼½¾⅛⅜⅝⅞⅓⅔\0\0\0\0\0\0ﬀﬁﬂﬃﬄ(\0)ˆ-`abcdefghijklmnopqrstuvwxyz₡1\0˜' +
  '\0\0\0\0\0\0\0\0áàâäãåçéèêëíìîïñóòôöõúùûü';

export function findNamedEncoding(name: string | null): Encoding | null {
  if (name === 'WinAnsiEncoding') return winAnsiEncoding;
  if (name === 'MacRomanEncoding') return macRomanEncoding;
  if (name === 'StandardEncoding') return standardEncoding;
  if (name === 'PDFDocEncoding') return decodePdfDocCharacter;
  return name === 'MacExpertEncoding' ? (code) => fromTable(MAC_EXPERT)(code - 0x20) : null;
}

/** The bullets, boxes and ticks that word processors take from Wingdings. */
const WINGDINGS_CODES = ' lmnopqrsuvwx\x9e\x9f\xa1\xa7\xa8\xab\xd8\xdf\xe0\xe8\xf0\xfb\xfc\xfd\xfe';
const WINGDINGS_TEXT = ' ●❍■□□❑❒⬧◆❖⬥☒·•○▪☐★➢←→➔⇨✗✓☒☑';

const wingdingsEncoding: Encoding = (code) => WINGDINGS_TEXT[WINGDINGS_CODES.indexOf(String.fromCharCode(code))] ?? '';

/** The encoding of a font of pictures or symbols, whose codes are not letters whatever the file says. */
export function findPictorialEncoding(fontName: string): Encoding | null {
  if (/^Symbol(?:MT)?(?:$|[-,])/.test(fontName)) return symbolEncoding;
  if (/^(?:ITC ?)?Zapf ?Dingbats|^Dingbats$|^D050000L$/i.test(fontName)) return dingbatEncoding;
  // LaTeX draws its pictures with pieces of lines and circles.
  if (/^(?:LCIRCLEW?|LINEW?|LASYB?|XY[A-Z]{4}(?:-Medium)?)\d*$/.test(fontName)) return () => '';
  return /^Wingdings(?:-Regular)?(?:$|,)/.test(fontName) ? wingdingsEncoding : null;
}
