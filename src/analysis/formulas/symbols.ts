// What a character is in a formula: its role, its alphabet and its LaTeX command.
import type { Font } from '../../model/page.ts';
import type { Alphabet, Role } from './node.ts';
import { SYMBOL_LISTS } from './symbol-lists.ts';

export interface SymbolEntry {
  role: Role;
  command: string;
}

export const SYMBOLS = new Map<string, SymbolEntry>();
for (const [role, list] of Object.entries(SYMBOL_LISTS)) {
  for (const entry of list.trim().split(/\s+/)) SYMBOLS.set(entry[0], { role: role as Role, command: entry.slice(1) });
}

/** The spacing and combining forms of each accent. */
const ACCENT_FORMS = {
  hat: '^ˆ\u0302',
  tilde: '˜\u0303',
  bar: '¯ˉ‾\u0304\u0305',
  dot: '˙\u0307',
  ddot: '¨\u0308',
  check: 'ˇ\u030c',
  breve: '˘\u0306',
  acute: '´\u0301',
  grave: '`\u0300',
  mathring: '˚\u030a',
  vec: '\u20d7',
};

export const ACCENTS = new Map(
  Object.entries(ACCENT_FORMS).flatMap(([command, forms]) => Array.from(forms, (form) => [form, command] as const)),
);

/** The delimiter that each piece of a built-up one belongs to. */
export const DELIMITER_PIECES = new Map(
  Array.from('⎛⎜⎝⎞⎟⎠⎡⎢⎣⎤⎥⎦⎧⎨⎩⎫⎬⎭⌠⌡⎷⏐', (piece, index) => [piece, '((()))[[[]]]{{{}}}∫∫√|'[index]]),
);

/** The operator names that LaTeX has a command for. */
export const FUNCTION_NAMES = new Set(
  (
    'arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim liminf limsup ln log max ' +
    'min Pr sec sin sinh sup tan tanh'
  ).split(' '),
);

const FIRST_ALPHANUMERIC = 0x1d400;
const FIRST_GREEK = 0x1d6a8;
const FIRST_DIGIT = 0x1d7ce;
/** The order of the alphabets in Unicode's Mathematical Alphanumeric Symbols. */
const LATIN_ALPHABETS =
  'bold italic bold-italic calligraphic calligraphic fraktur blackboard fraktur sans sans sans sans monospace'.split(
    ' ',
  );
const GREEK_ALPHABETS = 'bold-italic italic bold-italic bold-italic bold-italic'.split(' ');
const DIGIT_ALPHABETS = 'bold blackboard sans sans monospace'.split(' ');
/** NFKC folds these variants into the plain letters. They end each Greek alphabet. */
const GREEK_VARIANTS = 'ϵϑϰϕϱϖ';
const LETTERLIKE: [Alphabet, string][] = [
  ['italic', 'ℎⅆⅇⅈ'],
  ['calligraphic', 'ℬℰℱℋℐℒℳℛℯℊℴ'],
  ['fraktur', 'ℭℌℨ'],
  ['blackboard', 'ℂℍℕℙℚℝℤ'],
];

/** The plain character and the alphabet of a styled mathematical letter or digit; null for any other `code`. */
export function decodeAlphanumeric(code: number): [string, Alphabet] | null {
  if (code < 0x2100 || (code > 0x214f && code < FIRST_ALPHANUMERIC) || code > 0x1d7ff) return null;
  const character = String.fromCodePoint(code);
  const plain = character.normalize('NFKC');
  if (character === '𝓁') return ['ℓ', 'italic'];
  if (code < FIRST_ALPHANUMERIC) {
    const alphabet = LETTERLIKE.find(([, letters]) => letters.includes(character))?.[0];
    return alphabet ? [plain, alphabet] : null;
  }
  if (code >= FIRST_DIGIT) return [plain, DIGIT_ALPHABETS[Math.floor((code - FIRST_DIGIT) / 10)] as Alphabet];
  if (code < FIRST_GREEK)
    return [plain, (LATIN_ALPHABETS[Math.floor((code - FIRST_ALPHANUMERIC) / 52)] ?? 'italic') as Alphabet];
  const offset = code - FIRST_GREEK;
  return [
    GREEK_VARIANTS[(offset % 58) - 52] ?? plain,
    (GREEK_ALPHABETS[Math.floor(offset / 58)] ?? 'bold') as Alphabet,
  ];
}

/** The first that matches a mathematical font's name gives the alphabet of its Latin letters. */
const MATH_ALPHABETS: [RegExp, Alphabet][] = [
  [/^MSBM|xb?syb|-Syb|^ds(?:rom|ss)|^bbm|^bbold|Blackboard|SymbolA|-BB/i, 'blackboard'],
  [/^EUF|xb?mia|Frak|^Kp-+M-(?:Regular|Medium|Light)$/i, 'fraktur'],
  [/^rsfs|Script/i, 'script'],
  [/^EUS|SY|Symbol(?!MT|$)|Calligraphy|-Cal/i, 'calligraphic'],
  [/^EURM/, 'italic'],
  [/^EURB|^CMMIB|xbmi|NewTXBMI/, 'bold-italic'],
  [/^CMMI|xmi|XMI|Italic|^R?MT2?MI/, 'italic'],
];
const SANS_NAME = /^(?:CM|SF|EC)SS|Sans|NimbusSan|Helvet|Arial|Biolinum|^Sf-/;

export function findFontAlphabet({ name, math, bold, italic, monospace }: Font): Alphabet {
  const named = math ? MATH_ALPHABETS.find(([pattern]) => pattern.test(name))?.[1] : undefined;
  if (named && named !== 'italic') return named;
  if (italic || named) return bold ? 'bold-italic' : 'italic';
  if (monospace && !math) return 'monospace';
  return bold ? 'bold' : SANS_NAME.test(name) ? 'sans' : 'roman';
}
