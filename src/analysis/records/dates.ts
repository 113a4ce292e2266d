// Finds dates in a line, and decides over the document what their numbers mean.
import type { Template } from '../../model/record.ts';
import { normalizeTerm } from './labels.ts';
import { type DateToken, type Line, overlapsAny } from './line.ts';

/** English, German, French, Spanish, Italian, Dutch and Portuguese, with their abbreviations. */
const MONTH_NAMES = [
  'january jan januar janner janvier janv enero ene gennaio gen januari janeiro',
  'february feb februar fevrier fevr fev febrero febbraio februari fevereiro',
  'march mar marz maerz mrz mars marzo maart mrt marco',
  'april apr avril avr abril abr aprile',
  'may mai mayo maggio mag mei maio',
  'june jun juni juin junio giugno giu junho',
  'july jul juli juillet juil julio luglio lug julho',
  'august aug aout aou agosto ago augustus',
  'september sep sept septembre septiembre setiembre settembre set setembro',
  'october oct oktober okt octobre octubre ottobre ott outubro out',
  'november nov novembre noviembre novembro',
  'december dec dezember dez decembre diciembre dic dicembre dezembro',
];
const MONTHS = new Map(MONTH_NAMES.flatMap((names, index) => names.split(' ').map((name) => [name, index + 1])));

const START = String.raw`(?<![\w.,/])`;
const END = String.raw`(?![\w%]|[.,/:]\d)`;
const NAME = '(?<name>[A-Za-zÀ-ÿ]{3,10})';
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th|er|[º°])?`;
const FULL_YEAR = String.raw`(?:19|20)\d\d`;
/** The first that matches at a position wins. */
const FORMATS = [
  String.raw`${START}(?<year>${FULL_YEAR})(?:[-/.]| ?年 ?)(?<month>\d\d?)(?:[-/.]| ?月 ?)(?<day>\d\d?)(?!\d|[-/.]\d)`,
  String.raw`${START}(?<day>\d\d?)(?<separator>[-/.]| / |\. )(?<month>\d\d?)\k<separator>(?<year>${FULL_YEAR}|\d\d)${END}`,
  String.raw`${START}(?<day>\d\d) (?<month>\d\d) (?<year>20\d\d)${END}`,
  String.raw`${START}${DAY}(?:\.? ?|[-/]| de | of )${NAME}(?:\.?(?:,? ?|[-/]| del? )(?<year>${FULL_YEAR})|\.?[-/ '’]?(?<year>\d\d)(?! [A-Za-z]{3}\b))?${END}`,
  String.raw`${START}${NAME}\.?[- ]?${DAY}(?:(?:, ?|[-/ ])(?<year>${FULL_YEAR})|(?:/|, )(?<year>\d\d))?${END}`,
  String.raw`${START}(?<day>\d\d?)(?:/(?<month>\d\d?)|-(?<month>\d\d)|\.(?<month>\d\d?)\.|(?<=\d\d)\.(?<month>0\d|1[0-2]))${END}`,
].map((source) => new RegExp(source, 'g'));

const RANGE_START = /\b((\d\d?)(?:st|nd|rd|th|er|\.)?) ?(?:[-–]|to|bis|au|al|t\/m) ?$/;
const MAX_RANGE_START_LENGTH = 12;

const DAY_MS = 86_400_000;
/** Two-digit years from here on are in the 1900s. */
const CENTURY_PIVOT = 70;
/** An order is rejected if it spreads the document's dates over this many times as long as the other. */
const MIN_SPAN_RATIO = 3;
const MIN_DATES_FOR_SPAN = 3;

export function findDates(line: Line): DateToken[] {
  const dates: DateToken[] = [];
  if (!/\d/.test(line.text)) return dates;
  for (const format of FORMATS) {
    const earlier = dates.toSorted((a, b) => a.from - b.from);
    format.lastIndex = 0;
    for (let match = format.exec(line.text); match; match = format.exec(line.text)) {
      const { name, year, month: monthDigits, day: dayDigits } = match.groups as Record<string, string | undefined>;
      const month = name === undefined ? Number(monthDigits) : (MONTHS.get(normalizeTerm(name)) ?? 0);
      const day = Number(dayDigits);
      const isOrderKnown = name !== undefined || format === FORMATS[0];
      const isValid = Math.min(day, month) >= 1 && Math.max(day, month) <= 31 && Math.min(day, month) <= 12;
      if (!isValid || overlapsAny(earlier, match.index, format.lastIndex)) {
        format.lastIndex = match.index + 1;
        continue;
      }
      const token = line.slice(match.index, format.lastIndex);
      dates.push(Object.assign(token, { year: year ? expandYear(Number(year)) : null, month, day, isOrderKnown }));
    }
  }
  return [...dates, ...dates.flatMap((date) => findRangeStart(date, dates) ?? [])].sort((a, b) => a.from - b.from);
}

/** The first date of `1 - 30 April 2025`, which has its month and year from `end`. */
function findRangeStart(end: DateToken, dates: readonly DateToken[]): DateToken | null {
  const { line, year, month, isOrderKnown } = end;
  if (year === null || !/^\d\d?(?:\.|\D{0,2} )/.test(end.text)) return null;
  const offset = Math.max(0, end.from - MAX_RANGE_START_LENGTH);
  const match = RANGE_START.exec(line.text.slice(offset, end.from));
  const day = Number(match?.[2]);
  if (!match || !(day >= 1 && day < end.day)) return null;
  const token = line.slice(offset + match.index, offset + match.index + match[1].length);
  const isFree =
    !/\S/.test(line.text[token.from - 1] ?? '') && dates.every(({ from, to }) => to <= token.from || from >= token.to);
  return isFree ? Object.assign(token, { year, month, day, isOrderKnown }) : null;
}

const expandYear = (year: number): number => (year >= 100 ? year : year + (year < CENTURY_PIVOT ? 2000 : 1900));

/** NaN if there is no such day. */
function computeTime(year: number, month: number, day: number): number {
  const time = Date.UTC(year, month - 1, day);
  return month <= 12 && new Date(time).getUTCDate() === day ? time : Number.NaN;
}

type DateOrder = NonNullable<Template['dateOrder']>;

/** A pair of numbers is more often a page number or a fraction than a date, unless it starts a line of amounts. */
const listCertainDates = (lines: readonly Line[]): DateToken[] =>
  lines
    .flatMap((line) => line.dates)
    .filter(({ year, from, line }) => year !== null || (from === 0 && line.amounts.some(({ isMoney }) => isMoney)));

/** Null if no date in `lines` shows the order, or if they show both. */
export function findUnanimousOrder(lines: readonly Line[]): DateOrder | null {
  const orders = new Set(listCertainDates(lines).flatMap((date) => decideByRange([date]) ?? []));
  return orders.size === 1 ? [...orders][0] : null;
}

/** Turns the date tokens of one record into days. */
export class Calendar {
  readonly #isMonthFirst: boolean;
  /** True if nothing in the document decides between day first and month first. */
  readonly #isGuess: boolean;

  /** `fileOrder` is the order that the dates of all the file's records agree on. */
  constructor(
    lines: readonly Line[],
    order: Template['dateOrder'],
    hasDecimalComma: boolean,
    fileOrder: DateOrder | null,
  ) {
    const dates = listCertainDates(lines);
    const currencies = new Set(lines.flatMap((line) => line.amounts.map(({ currency }) => currency)));
    const isDayFirstLocale =
      hasDecimalComma ||
      ['EUR', 'GBP', 'CHF', 'INR'].some((code) => currencies.has(code)) ||
      dates.some(({ isOrderKnown, text }) => !isOrderKnown && text.includes('.'));
    const decided = order ?? decideByRange(dates) ?? (isDayFirstLocale ? 'dmy' : (fileOrder ?? decideBySpan(dates)));
    this.#isGuess = decided === null;
    this.#isMonthFirst = decided ? decided === 'mdy' : currencies.has('$') || currencies.has('USD');
  }

  isAmbiguous({ isOrderKnown, day, month }: DateToken): boolean {
    return this.#isGuess && !isOrderKnown && day !== month;
  }

  /** `YYYY-MM-DD`. A date without a year gets the one that puts it nearest to `referenceTime`. */
  format(date: DateToken, referenceTime: number | null): string | null {
    const [month, day] = getMonthAndDay(date, this.#isMonthFirst);
    let time = Number.NaN;
    if (date.year !== null) time = computeTime(date.year, month, day);
    else if (referenceTime !== null) {
      const year = new Date(referenceTime).getUTCFullYear();
      const times = [year - 1, year, year + 1].map((near) => computeTime(near, month, day)).filter(Number.isFinite);
      time = times.sort((a, b) => Math.abs(a - referenceTime) - Math.abs(b - referenceTime))[0] ?? Number.NaN;
    }
    return Number.isNaN(time) ? null : new Date(time).toISOString().slice(0, 10);
  }
}

const getMonthAndDay = ({ month, day, isOrderKnown }: DateToken, isMonthFirst: boolean): [number, number] =>
  isMonthFirst && !isOrderKnown ? [day, month] : [month, day];

/** A number over 12 is a day. */
function decideByRange(dates: readonly DateToken[]): DateOrder | null {
  let dayFirstLead = 0;
  for (const { isOrderKnown, day, month } of dates) {
    if (!isOrderKnown) dayFirstLead += Number(day > 12) - Number(month > 12);
  }
  return dayFirstLead === 0 ? null : dayFirstLead > 0 ? 'dmy' : 'mdy';
}

/** The dates of one document lie close together. */
function decideBySpan(dates: readonly DateToken[]): DateOrder | null {
  if (new Set(dates.map(({ text }) => text)).size < MIN_DATES_FOR_SPAN) return null;
  const defaultYear = dates.find(({ year }) => year !== null)?.year ?? 2000;
  const [dayFirst, monthFirst] = [false, true].map((isMonthFirst) => {
    const times = dates
      .map((date) => computeTime(date.year ?? defaultYear, ...getMonthAndDay(date, isMonthFirst)))
      .sort((a, b) => a - b);
    return times[times.length - 1] - times[0] + DAY_MS;
  });
  return monthFirst > MIN_SPAN_RATIO * dayFirst ? 'dmy' : dayFirst > MIN_SPAN_RATIO * monthFirst ? 'mdy' : null;
}
