// Parses printed numbers. `1,234` alone does not say whether its comma is a decimal mark, so the caller does.

export type DecimalMark = '.' | ',';

/** A number, and how it is printed. */
export interface PrintedNumber {
  /** Signed, and not yet scaled by a percent sign: `(12.5%)` has -12.5. */
  value: number;
  decimalCount: number;
  isPercent: boolean;
  /** Its currency sign, or ''. */
  currency: string;
  isCurrencyTrailing: boolean;
  /** True if brackets make it negative. */
  isBracketed: boolean;
  /** True if it has a thousands separator. */
  isGrouped: boolean;
}

/** Unicode's currency signs, for a character class. `\p{Sc}` takes a millisecond to compile. */
export const CURRENCY_SIGNS = '$¢-¥֏؋৲৳૱௹฿៛\u20a0-\u20cf﷼﹩＄￠￡￥￦';

/** Sign, currency and brackets around the digits. */
const NUMBER = new RegExp(
  `^(\\(?)([-+−–]?) ?([${CURRENCY_SIGNS}]?) ?([-+−–(]?) ?([\\d.,](?:[\\d.,'’ ]*\\d)?) ?(%?) ?(\\)?) ?([%${CURRENCY_SIGNS}]?)([-−]?)$`,
);
// Groups are of three digits, or of two before the last three as in India. A leading zero marks a code.
const DIGITS: Record<DecimalMark, RegExp> = {
  '.': /^(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[,'’ ]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|(?=\.))(?:\.\d+)?$/,
  ',': /^(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[.'’ ]\d{3})+)(?:,\d+)?$/,
};
const NIL = new RegExp(`^[${CURRENCY_SIGNS}]? ?[-‐‒–—―−]{1,3} ?[%${CURRENCY_SIGNS}]?$`);
/** A double holds this many digits exactly. */
const MAX_DIGIT_COUNT = 15;

/** Null if `text` is not one number with `mark` as its decimal mark. */
export function parseNumber(text: string, mark: DecimalMark): PrintedNumber | null {
  const parts = NUMBER.exec(text.replace(/[\u00a0\u2009\u202f]/g, ' '));
  if (!parts) return null;
  const [, open, sign, currency, innerSign, digits, percent, close, unit, trailingMinus] = parts;
  const signs = open + sign + innerSign + trailingMinus;
  if (signs.length > 1 || (signs === '(') !== (close === ')') || !DIGITS[mark].test(digits)) return null;
  const [groups, fraction = ''] = digits.split(mark);
  const whole = groups.replace(/\D/g, '');
  if (whole.length + fraction.length > MAX_DIGIT_COUNT) return null;
  const magnitude = Number(`${whole}.${fraction}0`);
  const isCurrencyTrailing = currency === '' && unit !== '' && unit !== '%';
  return {
    value: signs === '' || signs === '+' ? magnitude : 0 - magnitude,
    decimalCount: fraction.length,
    isPercent: percent !== '' || unit === '%',
    currency: isCurrencyTrailing ? unit : currency,
    isCurrencyTrailing,
    isBracketed: signs === '(',
    isGrouped: whole.length < groups.length,
  };
}

/** A percentage as a fraction of 1. Moving the decimal point avoids the rounding error of a division. */
export const getScaledValue = ({ value, decimalCount, isPercent }: PrintedNumber): number =>
  isPercent ? Number(`${value.toFixed(decimalCount)}e-2`) : value;

/** The value of `text`, with a percentage as a fraction of 1; undefined if it is not one number. */
export function readNumber(text: string, mark: DecimalMark): number | undefined {
  const number = parseNumber(text, mark);
  return number ? getScaledValue(number) : undefined;
}

/** True for a dash that stands for nil, with any currency or percent sign: `—`, `$ –`. */
export const isNil = (text: string): boolean => NIL.test(text);

const CODE = /^0\d+$/;
const NO_VALUE = /^(?:[.…]*|n\/?a)$/i;

/**
 * The numbers of each column of `rows`, by row; null for a column that is not mostly numbers, or that has a code such
 * as `00123`. Without `givenMark`, a column takes the mark that fits most of its cells, or else most of the table's.
 */
export function parseColumns(
  rows: readonly (readonly (string | null)[])[],
  givenMark?: DecimalMark,
): ((PrintedNumber | null)[] | null)[] {
  const columns = (rows[0] ?? []).map((_, col) => {
    const texts = rows.map((row) => row[col] ?? '');
    const withPoint = texts.map((text) => parseNumber(text, '.'));
    const withComma = texts.map((text, row) => (/[.,]/.test(text) ? parseNumber(text, ',') : withPoint[row]));
    return { texts, withPoint, withComma, commaLead: countNumbers(withComma) - countNumbers(withPoint) };
  });
  const tableCommaLead = columns.reduce((sum, column) => sum + column.commaLead, 0);
  return columns.map(({ texts, withPoint, withComma, commaLead }) => {
    const numbers = (givenMark ? givenMark === ',' : (commaLead || tableCommaLead) > 0) ? withComma : withPoint;
    const others = texts.filter((text, row) => !numbers[row] && !NO_VALUE.test(text) && !isNil(text));
    const count = countNumbers(numbers);
    return count === 0 || count < others.length || others.some((text) => CODE.test(text)) ? null : numbers;
  });
}

const countNumbers = (numbers: readonly (PrintedNumber | null)[]): number =>
  numbers.reduce((count, number) => count + (number ? 1 : 0), 0);
