// The ways in which a record's table can be read, from the most likely on. Checks choose among them.
import { type CompiledTemplate, isNumeric } from './compiled-template.ts';
import { getMagnitude, ONE, toDecimal } from './decimal.ts';
import { type Header, inferHeaders } from './headers.ts';
import type { AmountToken, Line } from './line.ts';
import { type Row, type RowOptions, readRows } from './rows.ts';
import { classifySummary } from './summary-lines.ts';

export interface Reading {
  rows: Row[];
  /** The signed values of each numeric column, by row. */
  numbers: Map<string, (number | null)[]>;
  /** 1 if credits are positive; -1 if debits are, as on a card statement. */
  creditSign: number;
  /** True if no header names its columns, so that only a check can show that it is a table of rows. */
  isInferred: boolean;
}

export const DEFAULT_ROW_OPTIONS: RowOptions = {
  alignment: 'nearest',
  keepsPrefixed: 'full',
  allowsUndated: true,
  keyIndex: 0,
};
const ROW_VARIANTS: Partial<RowOptions>[] = [
  {},
  { allowsUndated: false },
  { keepsPrefixed: 'all' },
  { keepsPrefixed: 'none' },
  { keyIndex: 1 },
  { alignment: 'left' },
  { alignment: 'right' },
];
const MAX_HEADER_GROUP_COUNT = 4;
const MAX_END_COUNT = 8;
/** A price is rounded to a cent, and so is its product. */
const PRODUCT_TOLERANCE = ONE / 100n;

export const getAmount = (row: Row, column: string): AmountToken | undefined =>
  row.cells.get(column)?.[0] as AmountToken | undefined;

export const applySide = ({ value, side }: AmountToken, creditSign: number): number =>
  side === null ? value : 0 + Math.abs(value) * (side === 'credit' ? creditSign : -creditSign);

/** True if the magnitudes of `a` and `b` multiply to that of `product`. */
export function isProduct(a: number, b: number, product: number): boolean {
  const difference = getMagnitude(toDecimal(a) * toDecimal(b)) / ONE - getMagnitude(toDecimal(product));
  return getMagnitude(difference) <= PRODUCT_TOLERANCE;
}

export function* generateReadings(
  lines: readonly Line[],
  headers: readonly Header[],
  template: CompiledTemplate,
): Generator<Reading, void> {
  const isLiability = lines.some((line) => line.labels.some(({ key }) => template.liabilityLabels.has(key)));
  const seen = new Set<string>();
  function* read(used: readonly Header[], others: readonly Header[], variant: Partial<RowOptions>) {
    const all = removeSubtotals(
      readRows(lines, used, others, template, { ...DEFAULT_ROW_OPTIONS, ...variant }),
      template,
    );
    const fingerprint = all
      .map((row) => `${row.line.index} ${row.side} ${[...row.cells.values()].map(([{ from }]) => from)}`)
      .join();
    if (all.length === 0 || seen.has(fingerprint)) return;
    seen.add(fingerprint);
    for (const end of findEnds(all, template)) {
      const rows = all.slice(0, end);
      inferFactors(rows, template);
      yield* generateSigns(rows, template, isLiability ? -1 : 1, used[0].lines.length === 0);
    }
  }
  const groups = [
    ...Map.groupBy(headers, ({ columns }) => columns.map(({ role }) => role?.column.name).join()).values(),
  ];
  const countRoles = ([{ columns }]: readonly Header[]): number =>
    new Set(columns.map(({ role }) => role ?? columns[0].role)).size;
  groups.sort((a, b) => countRoles(b) - countRoles(a));
  const subsets = groups.length > 1 ? groups.slice(0, MAX_HEADER_GROUP_COUNT) : [];
  // Transactions may be in several kinds of table. Items are in one, and other tables repeat their totals.
  const choices = headers.length === 0 ? [] : template.dateColumn ? [headers, ...subsets] : [...subsets, headers];
  for (const variant of ROW_VARIANTS) for (const used of choices) yield* read(used, headers, variant);
  for (const header of inferHeaders(lines, template)) {
    for (const variant of ROW_VARIANTS.slice(0, 4)) yield* read([header], [], variant);
  }
}

/** `rows` without each one that is the sum of those before it, and has no text but a summary label. */
function removeSubtotals(rows: Row[], template: CompiledTemplate): Row[] {
  const { keyColumn, dateColumn } = template;
  if (dateColumn || !keyColumn || !isNumeric(keyColumn)) return rows;
  let sum = 0n;
  return rows.filter((row, index) => {
    const value = toDecimal(getAmount(row, keyColumn.name)?.value ?? 0);
    if (
      index > 0 &&
      value === sum &&
      (row.line.cells.length === 1 || classifySummary(row.line, template) === 'exact')
    ) {
      if (index + 1 < rows.length) rows[index + 1].followsBreak = true;
      return false;
    }
    // It may be a subtotal under an unknown label, at which the table ends.
    row.followsBreak ||= index > 0 && value === sum;
    sum += value;
    return true;
  });
}

/** The row counts at which the table may end. A row that has a date, or whose product holds, is never cut off. */
function findEnds(rows: readonly Row[], template: CompiledTemplate): number[] {
  if (template.dateColumn || !template.source.checks?.some((check) => 'sum' in check)) return [rows.length];
  const factors = getFactors(template);
  const lastCertain = rows.findLastIndex((row) => {
    const [a, b, product] = [...factors, template.keyColumn?.name ?? ''].map((name) => getAmount(row, name));
    return a && b && product && product.value !== 0 && isProduct(a.value, b.value, product.value);
  });
  const ends = [...rows.keys()].filter((index) => index > Math.max(0, lastCertain) && rows[index].followsBreak);
  return [...ends.slice(0, MAX_END_COUNT), rows.length];
}

const getFactors = ({ source }: CompiledTemplate): string[] =>
  source.checks?.find((check) => 'product' in check)?.product ?? [];

/** Fills in a factor that no header names, from the spare numbers of a row that multiply to its key. */
function inferFactors(rows: readonly Row[], template: CompiledTemplate): void {
  const [first, second] = getFactors(template);
  for (const row of first ? rows : []) {
    const product = getAmount(row, template.keyColumn?.name ?? '');
    const [a, b] = [getAmount(row, first), getAmount(row, second)];
    if (!product || product.value === 0 || (a && b)) continue;
    const pairs = (a ? [a] : row.spareNumbers).flatMap((x) => (b ? [b] : row.spareNumbers).map((y) => [x, y]));
    const pair = pairs.findLast(
      ([x, y]) => x !== y && (a || b || x.from < y.from) && isProduct(x.value, y.value, product.value),
    );
    if (!pair) continue;
    // A price has decimals, whichever header it is nearer to.
    if (pair[0].isMoney && !pair[1].isMoney) pair.reverse();
    for (const [name, tokens] of row.cells) {
      const rest = tokens.filter(
        ({ line, from, to }) =>
          !pair.some((factor) => factor.line === line && factor.from === from && factor.to === to),
      );
      if (rest.length > 0) row.cells.set(name, rest);
      else row.cells.delete(name);
    }
    row.cells.set(first, [pair[0]]).set(second, [pair[1]]);
  }
}

/** Each convention for the signs of `rows`. The digits are always those that are printed. */
function* generateSigns(
  rows: Row[],
  template: CompiledTemplate,
  likelySign: number,
  isInferred: boolean,
): Generator<Reading, void> {
  const key = template.keyColumn?.name ?? '';
  const build = (creditSign: number, signKey?: (amount: AmountToken, row: Row) => number): Reading => {
    const numbers: Reading['numbers'] = new Map();
    for (const { name } of template.columns.filter(isNumeric)) {
      const values = rows.map((row) => {
        const amount = getAmount(row, name);
        if (!amount) return null;
        if (!template.hasSides) return amount.value;
        return 0 + (name === key && signKey ? signKey(amount, row) : applySide(amount, creditSign));
      });
      numbers.set(name, values);
    }
    return { rows, numbers, creditSign, isInferred };
  };
  if (!template.hasSides) return yield build(1);
  const amounts = rows.flatMap((row) => getAmount(row, key) ?? []);
  const marks = new Set(amounts.map(({ side, hasSign, value }) => side ?? (hasSign ? (value < 0 ? '-' : '+') : null)));
  // In a column of debits that have no sign, one with a minus is a reversal.
  const signedSides = new Set(
    ['debit', 'credit'].filter((side) =>
      rows.every((row) => row.side !== side || (getAmount(row, key)?.value ?? 0) <= 0),
    ),
  );
  for (const creditSign of [likelySign, -likelySign]) {
    const signBy = (getBareSign: (row: Row) => number, printedSign = 1) =>
      build(creditSign, (amount, row) => {
        if (amount.side) return applySide(amount, creditSign);
        if (!row.side) return amount.value * (amount.hasSign ? printedSign : getBareSign(row));
        const value = signedSides.has(row.side) ? Math.abs(amount.value) : amount.value;
        return value * (row.side === 'credit' ? creditSign : -creditSign);
      });
    // An amount without a mark is the opposite of those that have one.
    const bareSign = marks.has('credit')
      ? -creditSign
      : marks.has('debit')
        ? creditSign
        : marks.has('+') && !marks.has('-')
          ? -1
          : 1;
    yield signBy(() => bareSign);
    yield signBy(({ sectionSide }) => (sectionSide === 'credit' ? creditSign : -creditSign));
    yield signBy(() => -bareSign, -1);
  }
}
