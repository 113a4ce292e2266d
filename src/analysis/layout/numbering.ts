// The numbers that open headings: "4.1", "IV.", "(a)", "Chapter 2", "第三章".
import { DIGIT, getClassAt, IDEOGRAPH, isLetterClass, UPPER_CASE } from '../text/character-classes.ts';

export interface Numbering {
  /** Equal for the numbers of one series: "1.1" for "4.2" and "B.3", "(a)" for "(c)", "chapter" for "Chapter 2". */
  scheme: string;
  /** [4, 2] for "4.2". Letters count from LETTER_BASE + 1. */
  path: number[];
  /** A lower rank contains a higher one. Decimal numbers have their depth; NO_RANK leaves the order to the style. */
  rank: number;
  /** The number of characters before the heading's words. */
  length: number;
}

export const NO_RANK = 9;
const LETTER_BASE = 1000;
export const PART_RANK = -2;
const CHAPTER_RANK = -1;
const SECTION_RANK = 0;
const MAX_COUNTER_LENGTH = 5;

const DIVISION_WORDS: [scheme: string, rank: number, words: string][] = [
  ['part', PART_RANK, 'part book title teil partie parte titre título titolo deel часть 編 编 部 篇 편 부'],
  [
    'chapter',
    CHAPTER_RANK,
    'chapter kapitel chapitre capítulo capitolo hoofdstuk rozdział глава lesson unit module 章 장 appendix annex anhang annexe anexo apéndice приложение',
  ],
  ['article', SECTION_RANK, 'article artikel artículo articolo artigo статья item note 条 條 조'],
  ['section', SECTION_RANK, 'section abschnitt sección sezione раздел 節 节 절'],
];
const DIVISIONS = new Map(
  DIVISION_WORDS.flatMap(([scheme, rank, words]) => words.split(' ').map((word) => [word, { scheme, rank }] as const)),
);
const NUMBER_WORDS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const CJK_DIGITS = '一二三四五六七八九';
const ROMAN_VALUES: Record<string, number> = { i: 1, v: 5, x: 10, l: 50 };

const DECIMAL =
  /^(?:§ ?)?((?:\d{1,3}|[A-Z](?=\.\d))(?:\.\d{1,3})*)(?:[.:]?(?: (?:\| )?|$)|[.、]?(?=[【\u3040-\u9fff])|[.—](?=[A-Z]))/;
const COUNTER = /^(\(?)(\d{1,2}|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})([.)])(?: |$)/;
const DIVISION_NUMBER = /^(\d{1,3}(?:\.\d{1,3})*|[IVXL]{1,6}|[A-Z]|[A-Za-z]{3,6})[A-C]?[.:]?(?: |$)/;
const CJK_NUMBER =
  /^(?:[第제] ?([\d一二三四五六七八九十]{1,3}) ?(?:(?=【)|(.))|(\(?)([\d一二三四五六七八九十]{1,3})[、).]) ?/;

/** The number that `text` starts with, or null. */
export function parseNumbering(text: string): Numbering | null {
  const first = getClassAt(text, 0);
  if (first === IDEOGRAPH || text[0] === '（' || text[0] === '제' || text.charCodeAt(1) > 0x3000) {
    const normalized = text.slice(0, 2 * MAX_COUNTER_LENGTH).normalize('NFKC');
    return parseDecimal(normalized) ?? parseCjkNumber(normalized);
  }
  if (first === DIGIT || !isLetterClass(getClassAt(text, 1))) {
    const isWord = first === UPPER_CASE && text[1] === ' ';
    return isWord
      ? null
      : (parseDecimal(text) ?? parseCounter(text) ?? (text[0] === '(' ? parseCjkNumber(text) : null));
  }
  const space = text.indexOf(' ');
  const division = first === UPPER_CASE && space > 0 ? DIVISIONS.get(text.slice(0, space).toLowerCase()) : undefined;
  if (division === undefined) return '(IVXivx'.includes(text[0]) ? parseCounter(text) : null;
  const match = DIVISION_NUMBER.exec(text.slice(space + 1));
  if (match === null) return null;
  const path = match[1].split('.').map(parseCounterValue);
  if (Number.isNaN(path[0])) return null;
  const length = space + 1 + match[0].length;
  return path.length > 1 ? createDecimal(path, length) : { scheme: division.scheme, path, rank: division.rank, length };
}

function createDecimal(path: number[], length: number): Numbering {
  // "2.0" numbers a section, as "2" does.
  if (path.length === 2 && path[1] === 0) path.pop();
  return { scheme: `1${'.1'.repeat(path.length - 1)}`, path, rank: path.length, length };
}

function parseDecimal(text: string): Numbering | null {
  const match = DECIMAL.exec(text);
  if (match === null) return null;
  const path = match[1].split('.').map((part) => (part < 'A' ? Number(part) : getLetterValue(part)));
  return createDecimal(path, match[0].length);
}

function parseCounter(text: string): Numbering | null {
  const match = COUNTER.exec(text);
  if (match === null) return null;
  const value = parseCounterValue(match[2]);
  const sign = match[2] < 'A' ? '1' : value > LETTER_BASE ? 'A' : 'I';
  const scheme = match[1] + (match[2] < 'a' ? sign : sign.toLowerCase()) + match[3];
  return { scheme, path: [value], rank: NO_RANK, length: match[0].length };
}

function parseCjkNumber(text: string): Numbering | null {
  const match = CJK_NUMBER.exec(text);
  if (match === null) return null;
  const digits = match[1] ?? match[4];
  const scheme = match[1] ? '第' : match[3] + (digits < 'A' ? '1)' : '一');
  const division = match[2] ? DIVISIONS.get(match[2]) : { scheme, rank: NO_RANK };
  if (division === undefined) return null;
  const [tens, units] = digits.split('十').map((digit) => (digit === '' ? 0 : CJK_DIGITS.indexOf(digit) + 1));
  const value = Number(digits) || (units === undefined ? tens : 10 * (tens || 1) + units);
  return { scheme: division.scheme, path: [value], rank: division.rank, length: match[0].length };
}

const getLetterValue = (letter: string): number => LETTER_BASE + (letter.charCodeAt(0) & 0x1f);

/** The value of digits, a Roman numeral, a letter or an English number word; otherwise NaN. */
function parseCounterValue(counter: string): number {
  if (counter < 'A') return Number(counter);
  const lower = counter.toLowerCase();
  if (lower.length === 1 && !'ivx'.includes(lower)) return getLetterValue(lower);
  if (NUMBER_WORDS.includes(lower)) return NUMBER_WORDS.indexOf(lower) + 1;
  let sum = 0;
  for (let i = 0; i < lower.length; i++) {
    const value = ROMAN_VALUES[lower[i]];
    sum += value < ROMAN_VALUES[lower[i + 1]] ? -value : value;
  }
  return sum;
}

/** "I." is the ninth letter when `previous`, the last lettered number, is "H.". */
export function resolveLetter(numbering: Numbering, previous: Numbering | null): Numbering {
  const isNinth = previous?.path[0] === LETTER_BASE + 8 && numbering.path[0] === 1 && numbering.rank === NO_RANK;
  if (!isNinth || numbering.scheme.replace('I', 'A').replace('i', 'a') !== previous.scheme) return numbering;
  return { scheme: previous.scheme, path: [LETTER_BASE + 9], rank: NO_RANK, length: numbering.length };
}

export const isLettered = ({ path }: Numbering): boolean => path[0] > LETTER_BASE;

/** The position of the number among its siblings, from 1. */
export const getOrdinal = ({ path }: Numbering): number => path[path.length - 1] % LETTER_BASE;

/** True if `next` numbers the sibling after `previous`. */
export const isNextNumber = (previous: Numbering, next: Numbering): boolean =>
  previous.scheme === next.scheme &&
  getOrdinal(previous) + 1 === getOrdinal(next) &&
  previous.path.at(-2) === next.path.at(-2);

/** True if `inner` numbers a subsection of `outer`, at any depth. */
export const containsNumber = (outer: Numbering, inner: Numbering): boolean =>
  outer.path.length < inner.path.length && outer.path.every((value, index) => value === inner.path[index]);

/** True if `numbering` is a chapter's or a section's number with nothing after it in `text`: "4", "Appendix B". */
export const isBareNumber = (text: string, numbering: Numbering | null): boolean =>
  numbering !== null && numbering.length >= text.length;
