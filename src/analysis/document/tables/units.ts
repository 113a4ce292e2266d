// Statements of the unit that a table's numbers are in, such as "in millions" or "£'000".
import { CURRENCY_SIGNS } from '../../../model/numbers.ts';
import type { Table } from '../../../model/table.ts';
import { getClassAt, isLetterClass } from '../../text/character-classes.ts';

const CURRENCY_WORDS = new Set(
  'usd eur gbp jpy chf cad aud cny rmb inr sek nok dkk rs dollars euro euros pounds yen'.split(' '),
);
const SCALE_WORDS = new Set(
  `thousand thousands million millions billion billions trillion trillions lakh lakhs crore crores milliers milliards
millones tausend millionen mio mrd tsd`.split(/\s/),
);
const TOKEN = new RegExp(`[A-Za-z]+|[#${CURRENCY_SIGNS}]`, 'g');

/**
 * These match text in lower case, with `$` for each character of a currency and `#` for each of a scale. One pattern
 * with all the words took 17 ms to compile.
 */
const UNITS = [
  /(?:\$+ )?\b[ie]n (?:[a-z]*\$+\.? ?)?#+(?: (?:of )?(?:u\.?s\.? ?)?\$+)?/,
  /(?<![a-z$])[a-z]{0,2}\$+\.? ?(?:#+|['’]?000s?\b|[mb]n?\b|mm\b|k\b)/,
  /(?<![^(])(?:#+|per ?cent|%|['’]000s?|000s)(?: of [a-z. ]*\$+|(?![^,)]))/,
  /\bin (?:per ?cent\b|%|(?:u\.?s\.? ?)?\$+(?![$\d]| \d))/,
  /[单単單]位 ?[:：][^)）]+|\bunits?: ?[^)]+/,
];
const UNITS_HINT = /[$#%位]|000|cent|unit/;

/** As long as `token`, so that offsets hold. */
function foldToken(token: string): string {
  const word = token.toLowerCase();
  if (SCALE_WORDS.has(word)) return '#'.repeat(word.length);
  if (token === '#') return '_';
  return CURRENCY_WORDS.has(word) || !isLetterClass(getClassAt(token, 0)) ? '$'.repeat(word.length) : word;
}

const BRACKETED = / ?[(（[]([^()（）[\]]+)[)）\]]/g;
/** In characters. "All amounts are expressed" may stand before the unit, and exceptions after it. */
const MAX_PREFIX_LENGTH = 30;
const MAX_UNITS_LINE_LENGTH = 120;
const PREFIX = /^\(?(?:(?:all|amounts?|figures|values|dollars|shares|and|are|expressed|stated|unaudited)\b[,; ]*)*$/i;
const SUFFIX = /^(?:[.)]*$|[,;]| except| unless| of )/i;

/** The range of `text` that names a unit, or null. */
function matchUnits(text: string): { start: number; end: number } | null {
  const folded = text.replace(TOKEN, foldToken);
  if (!UNITS_HINT.test(folded)) return null;
  for (const pattern of UNITS) {
    const match = pattern.exec(folded);
    if (match !== null) return { start: match.index, end: match.index + match[0].length };
  }
  return null;
}

/** True if `text` says nothing but the units. */
export function isUnitsLine(text: string): boolean {
  const match = text.length <= MAX_UNITS_LINE_LENGTH ? matchUnits(text) : null;
  return (
    match !== null &&
    match.start <= MAX_PREFIX_LENGTH &&
    PREFIX.test(text.slice(0, match.start)) &&
    SUFFIX.test(text.slice(match.end))
  );
}

/** The units that `text` states, as printed and without brackets; or null. */
export function findUnits(text: string): string | null {
  const match = matchUnits(text);
  if (match === null) return null;
  for (const [, inner] of text.matchAll(BRACKETED)) if (isUnitsLine(inner)) return inner;
  if (isUnitsLine(text)) return text.replace(/^\(|[.)]+$/g, '');
  const phrase = text.slice(match.start, match.end);
  return /\b[ie]n /i.test(phrase) ? phrase : null;
}

/** `text` without units in brackets at its end. Those inside it may be of one column only. */
export const removeUnits = (text: string): string =>
  text.replace(BRACKETED, (bracketed, inner: string, index: number) =>
    text.length - index - bracketed.length <= 1 && isUnitsLine(inner) ? '' : bracketed,
  );

/** The units in the corner of `table`, or in a row at its top that gives all columns the same. */
export function findHeaderUnits({ rows, headerRows }: Table): string | null {
  for (let row = 0; row <= headerRows && row < rows.length; row++) {
    const [corner, ...others] = rows[row];
    const texts = others.filter((text) => text) as string[];
    const cornerUnits =
      corner && (row < headerRows || texts.length === 0) ? findUnits(corner.replaceAll('\n', ' ')) : null;
    if (cornerUnits !== null) return cornerUnits;
    if (texts.length === 0 || (texts.length < others.length / 2 && others.includes('') && corner)) continue;
    const lastLines = texts.map((text) => text.slice(text.lastIndexOf('\n') + 1));
    if (lastLines.every((line) => line === lastLines[0]) && isUnitsLine(lastLines[0])) return findUnits(lastLines[0]);
  }
  return null;
}
