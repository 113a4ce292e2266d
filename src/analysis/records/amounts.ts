// Finds numbers in a line, with the signs, currencies and debit or credit marks around them.
import { type DecimalMark, parseNumber } from '../../model/numbers.ts';
import { CURRENCY, getCurrencyCode } from './currencies.ts';
import { type AmountToken, type Line, measureLineGap, overlapsAny } from './line.ts';
import type { PageLines } from './page-lines.ts';

const DIGITS =
  /(?<![\d.,'’/])(?:\d{1,3}(?:[ \u00a0\u202f]\d{3})+(?:[.,]\d+)?(?!\d)|\d+(?:[.,'’]\d+)*|(?<![^\s$])\.\d\d\b)/g;
const PREFIX = new RegExp(`(?<![^\\s:=*])(\\(?)(?:([-+−–])\\s?)??(?:(${CURRENCY})\\s?)?([-+−–(]?)$`);
const SUFFIX = new RegExp(
  `^([.,][-–]{1,2})?(\\)?)(?: ?(${CURRENCY})(?![A-Za-z]))?(\\)?)` +
    '(?:(\\s?)([-+−–]|CR|DR|Cr|Dr|cr|dr|DB|OD|Af|Bij|AF|BIJ|[CDSH])\\.?(?=\\t|$)| ?(CR|DR)\\b|(-)(?= )|T(?=\\t|$))?(?![\\w/%-]| ?%)',
);
const MAX_AFFIX_LENGTH = 12;
const CREDIT_MARK = /^(?:cr?|h|bij)$/i;
/** A sign or a mark in a cell of its own belongs to a number that is this near. */
const MAX_MARK_GAP_EM = 6;
const MIN_PAGE_LEAD = 2;
/** `02.10` is as likely a date as an amount. */
const SHORT_DATE = /^[0-3]\d\.[01]\d$/;

/** How many more numbers show a decimal comma than a point: by two decimals, or by the marks in a million. */
function countCommaLead(lines: readonly Line[]): number {
  let commaLead = 0;
  for (const { text } of lines) {
    for (const [number, mark] of text.matchAll(/(?<![\d.,])\d+(?:[.,]\d{3})*([.,])\d\d(?![.,]?\d)/g)) {
      if (!SHORT_DATE.test(number)) commaLead += mark === ',' ? 1 : -1;
    }
    for (const [, mark] of text.matchAll(/(?<![\d.,])\d{1,3}([.,])\d{3}\1\d{3}(?![.,]?\d)/g))
      commaLead += mark === '.' ? 1 : -1;
  }
  return commaLead;
}

/** The decimal mark of each page: its own where that is clear, since a file may be merged from several senders. */
export function detectDecimalMarks(lines: readonly Line[]): Map<PageLines, DecimalMark> {
  const leads = Array.from(
    Map.groupBy(lines, ({ page }) => page),
    ([page, own]) => [page, countCommaLead(own)] as const,
  );
  const total = leads.reduce((sum, [, lead]) => sum + lead, 0);
  return new Map(leads.map(([page, lead]) => [page, (Math.abs(lead) >= MIN_PAGE_LEAD ? lead : total) > 0 ? ',' : '.']));
}

/** Percentages, and digits that are part of a code or of one of `line.dates`, are left out. */
export function findAmounts(line: Line, mark: DecimalMark): AmountToken[] {
  const { text } = line;
  const amounts: AmountToken[] = [];
  const fullDates = line.dates.filter((date) => !SHORT_DATE.test(date.text));
  let previousEnd = 0;
  for (const { 0: digits, index } of text.matchAll(DIGITS)) {
    const end = index + digits.length;
    if (overlapsAny(fullDates, index, end)) continue;
    const otherMark = mark === '.' ? ',' : '.';
    const number = parseNumber(digits, mark) ?? (SHORT_DATE.test(digits) ? null : parseNumber(digits, otherMark));
    if (!number) continue;
    const prefix = PREFIX.exec(text.slice(Math.max(previousEnd, index - MAX_AFFIX_LENGTH), index));
    const suffix = SUFFIX.exec(text.slice(end, end + MAX_AFFIX_LENGTH));
    if (!prefix || !suffix) continue;
    const [, bracket, outerSign = '', leadingCurrency, innerSign] = prefix;
    const [, noCents, close, trailingCurrency, lateClose, markGap, cellMark, wordMark, minus] = suffix;
    let from = index - prefix[0].length;
    let to = end + suffix[0].length;
    let sign = outerSign + innerSign.replace('(', '');
    let trailing = cellMark ?? wordMark ?? minus ?? '';
    // A dash between words, or alone in another column, is no minus.
    if (outerSign && /\s/.test(text[from + 1]) && !isSeparateSign(line, from)) {
      from += 2;
      sign = innerSign;
    }
    if (markGap === '\t' && !isSeparateMark(line, end, to, cellMark)) {
      to = text.lastIndexOf('\t', to - 1);
      trailing = '';
    }
    if (/^[-+−–]$/.test(trailing)) [sign, trailing] = [trailing, ''];
    // Brackets that words follow are an aside, not a sign.
    const isInSentence = /^ [a-zà-ÿ]{3}/.test(text.slice(to, to + 4));
    const isBracketed = (bracket !== '' || innerSign === '(') && close + lateClose !== '' && !isInSentence;
    const currency = leadingCurrency ?? trailingCurrency;
    amounts.push(
      Object.assign(line.slice(from, to), {
        value: isBracketed || (sign !== '' && sign !== '+') ? 0 - number.value : number.value,
        hasSign: isBracketed || sign !== '',
        side: trailing === '' ? null : CREDIT_MARK.test(trailing) ? ('credit' as const) : ('debit' as const),
        currency: currency ? getCurrencyCode(currency) : null,
        isMoney: number.decimalCount >= 2 || currency !== undefined || noCents !== undefined,
      }),
    );
    previousEnd = to;
  }
  return amounts;
}

/** True if the sign at `offset` starts a cell, and what follows is in that cell or close to it. */
function isSeparateSign(line: Line, offset: number): boolean {
  if (offset > 0 && line.text[offset - 1] !== '\t' && line.text[offset - 2] !== ':') return false;
  const gap = line.slice(offset + 2, offset + 3).x0 - line.slice(offset, offset + 1).x1;
  return gap < 2 * line.size;
}

/** True if `mark`, which ends at `markEnd` in a cell of its own, belongs to the number that ends at `numberEnd`. */
function isSeparateMark(line: Line, numberEnd: number, markEnd: number, mark: string): boolean {
  const gap = line.slice(markEnd - 1, markEnd).x0 - line.slice(numberEnd - 1, numberEnd).x1;
  return gap < (/\w/.test(mark) ? MAX_MARK_GAP_EM : 2) * line.size;
}

/** Gives the side of each CR or DR in `line` that has a cell of its own to the amount right above it. */
export function applyMarksBelow(line: Line, above: Line): void {
  for (const cell of line.cells) {
    if ((cell.text !== 'CR' && cell.text !== 'DR') || overlapsAny(line.amounts, cell.from, cell.to)) continue;
    const amount = above.amounts.find(({ x1, isMoney }) => isMoney && Math.abs(x1 - cell.x1) < line.size / 2);
    if (amount && measureLineGap(above, line) < 0.5) amount.side ??= cell.text === 'CR' ? 'credit' : 'debit';
  }
}
