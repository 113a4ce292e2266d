// Checks that the rows that a table calls totals add up.
import { type PrintedNumber, parseColumns } from '../../../model/numbers.ts';
import type { Cell, Table } from '../../../model/table.ts';
import { isTotalLabel } from './row-parents.ts';

/** Each total is compared with every range of rows above it, so this keeps the time linear. */
const MAX_TOTAL_COUNT = 100;
const MIN_TERM_COUNT = 2;
/** Discounts, shipping and taxes between a subtotal and its total. */
const MAX_ADJUSTMENT_COUNT = 5;
const RATIO_HEADER = /%|\b(?:per|percent\w*|rate|ratio|average|mean|median|change)\b/i;
/** Such a row is subtracted, or stands for rows above it. */
const DIFFERENCE_LABEL = /^(?:net|less)\b/i;
const BARE_TOTAL = /^(?:(?:grand|sub)[- ]?)?totals?:?$/i;

type Column = readonly (PrintedNumber | null)[];

/** The body of a table. Row indexes count from the first row under the header. */
interface Ledger {
  isTotal: boolean[];
  /** True for a row whose parent has values that include its own. */
  isPart: boolean[];
  /** For each total, the first row that it sums. */
  starts: number[];
}

/** The first cell of a total row that is no sum of the rows above it, or undefined. */
export function findTotalMismatch({ rows, cells, headerRows, rowParents }: Table): Cell | undefined {
  const body = rows.slice(headerRows);
  const labels = body.map(findRowLabel);
  const isTotal = labels.map(isTotalLabel);
  if (isTotal.lastIndexOf(true) < MIN_TERM_COUNT) return undefined;
  const columns = parseColumns(body);
  const getParent = (row: number): number => (rowParents?.[row + headerRows] ?? -1) - headerRows;
  const isPart = body.map((_, row) => columns.some((column, col) => col > 0 && column?.[getParent(row)]));
  const isRatioColumn = columns.map((_, col) =>
    rows.slice(0, headerRows).some((row) => RATIO_HEADER.test(row[col] ?? '')),
  );
  const ledger: Ledger = { isTotal, isPart, starts: [] };
  let previousTotal = -1;
  for (let row = 0, totalCount = 0; row < body.length && totalCount < MAX_TOTAL_COUNT; row++) {
    if (!isTotal[row]) continue;
    totalCount++;
    let start = -1;
    let matchCount = 0;
    const failures: number[] = [];
    for (let col = 1; col < columns.length; col++) {
      const column = columns[col];
      if (!column?.[row] || isRatioColumn[col]) continue;
      const found = findSummedRange(column, row, ledger);
      if (found >= 0) {
        start = start < 0 ? found : Math.min(start, found);
        matchCount++;
      } else if (isAdditive(column, body, col, previousTotal + 1, row)) failures.push(col);
    }
    // "Total assets" may be a figure from elsewhere, unless other columns add up or it closes the section "Assets".
    const section = labels[getParent(row)] ?? labels[getParent(row - 1)];
    const isSum =
      matchCount > failures.length ||
      BARE_TOTAL.test(labels[row]) ||
      (section !== undefined && labels[row].toLowerCase() === `total ${section.toLowerCase().replace(/:$/, '')}`);
    const hasDifference = labels.slice(previousTotal + 1, row).some((label) => DIFFERENCE_LABEL.test(label));
    if (isSum && !hasDifference && failures.length > 0)
      return cells.find((cell) => cell.row === row + headerRows && cell.col === failures[0]);
    ledger.starts[row] = start < 0 ? previousTotal + 1 : start;
    previousTotal = row;
  }
  return undefined;
}

/** The first cell of `row` that has text: an invoice sets "Total" beside its amount. */
const findRowLabel = (row: readonly (string | null)[]): string => row.find((text) => text) ?? '';

/** False if the total in row `end` may be a mean, a rate or a count of overlapping sets, or if a term is unreadable. */
function isAdditive(column: Column, body: Table['rows'], col: number, start: number, end: number): boolean {
  const total = column[end] as PrintedNumber;
  let max = -Infinity;
  let termCount = 0;
  for (let row = start; row < end; row++) {
    const term = column[row];
    if (term === null && /\d/.test(body[row][col] ?? '')) return false;
    if (term === null) continue;
    if (term.isPercent) return false;
    max = Math.max(max, Math.abs(term.value));
    termCount++;
  }
  return termCount >= MIN_TERM_COUNT && !total.isPercent && Math.abs(total.value) > max;
}

/** The first row of a range that ends above `totalRow` and adds up to it, or -1. */
function findSummedRange(column: Column, totalRow: number, { isTotal, isPart, starts }: Ledger): number {
  const { value: total, decimalCount } = column[totalRow] as PrintedNumber;
  // Either earlier totals stand for their rows, or they are left out; and so for rows that have parts.
  for (let variant = 0; variant < 4; variant++) {
    const usesSubtotals = (variant & 1) === 0;
    const usesParts = (variant & 2) === 0;
    let sum = 0;
    // Each printed number is off by up to half of its last digit.
    let tolerance = 0.5 * 10 ** -decimalCount;
    for (let row = totalRow - 1; row >= 0; row--) {
      const term = column[row];
      if (term === null || (isTotal[row] && !usesSubtotals) || (isPart[row] && !usesParts)) continue;
      sum += term.value;
      tolerance += 0.5 * 10 ** -term.decimalCount;
      // A discount is often printed without its sign, after a subtotal.
      const isNet = isTotal[row] && hasUnsignedDeduction(column, row + 1, totalRow, sum - total, tolerance);
      if (isTotal[row]) row = starts[row];
      if (isNet || Math.abs(sum - total) <= tolerance) return row;
    }
  }
  return -1;
}

/** True if subtracting one of the rows from `start` up to `end`, in place of adding it, removes `excess`. */
const hasUnsignedDeduction = (column: Column, start: number, end: number, excess: number, tolerance: number): boolean =>
  column
    .slice(Math.max(start, end - MAX_ADJUSTMENT_COUNT), end)
    .some((term) => term !== null && Math.abs(2 * term.value - excess) <= tolerance);
