// Accounts print a percent sign once, on the first number of a column or row, and leave the rest bare.
import type { PrintedNumber } from '../../model/numbers.ts';

type Column = readonly (PrintedNumber | null)[] | null;
type Rows = readonly (readonly (string | null)[])[];

const NAMES_RATIO = /%|per ?cent|\b(?:rates?|growth|change|margins?|mix|share|yields?)\b/i;
/** Fewer bare numbers between two percentages are more likely other measures. */
const MIN_ENCLOSED_COUNT = 2;

/** True if `number` is printed as `first` is, but for its percent sign. */
const isBareLike = (number: PrintedNumber, first: PrintedNumber): boolean =>
  !number.isPercent && !number.isGrouped && number.currency === '' && number.decimalCount === first.decimalCount;

/** Sets `isPercent` on the numbers of `columns`, which are those of `body`, that an earlier sign applies to. */
export function spreadPercentSigns(columns: readonly Column[], body: Rows, header: Rows): void {
  if (!columns.some((column) => column?.some((number) => number?.isPercent))) return;
  const getRow = (row: number): PrintedNumber[] => columns.slice(1).flatMap((column) => column?.[row] ?? []);
  // A row with no numbers starts a section, whose scale is its own.
  for (let start = 0, end = 0; start < body.length; start = ++end) {
    while (end < body.length && body[end].some((text, col) => col > 0 && text)) end++;
    if (end === start) continue;
    // Beside amounts, a percentage is the measure of its column. In a row of percentages it may be that of its row.
    const isBesideAmounts = getRow(start).some((number) => number.isGrouped || number.currency !== '');
    const isRatioSection = NAMES_RATIO.test(body[start - 1]?.[0] ?? '');
    columns.forEach((column, col) => {
      const [first, ...others] = column?.slice(start, end).filter((number) => number !== null) ?? [];
      if (!first?.isPercent) return;
      const bare = others.filter((number) => !number.isPercent);
      if (!bare.every((number) => isBareLike(number, first))) return;
      const isEnclosed = bare.length >= MIN_ENCLOSED_COUNT && others[others.length - 1].isPercent;
      if (isBesideAmounts || isRatioSection || isEnclosed || header.some((row) => NAMES_RATIO.test(row[col] ?? '')))
        for (const number of bare) number.isPercent = true;
    });
  }
  const firstCol = columns.findIndex((column, col) => col > 0 && column);
  // In a column of percentages, a sign says nothing about its row.
  if (!columns[firstCol]?.some((number) => number && !number.isPercent)) return;
  for (let row = 0; row < body.length; row++) {
    const [first, ...others] = getRow(row);
    if (first === columns[firstCol]?.[row] && first?.isPercent && others.every((number) => isBareLike(number, first)))
      for (const number of others) number.isPercent = true;
  }
}
