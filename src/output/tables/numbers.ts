import { type DecimalMark, getScaledValue, isNil, type PrintedNumber, parseColumns } from '../../model/numbers.ts';
import type { Table } from '../../model/table.ts';
import type { Value } from '../delimited.ts';
import { spreadPercentSigns } from './percent-signs.ts';

/** For each column, its numbers by body row; null for a column that stays text. */
export type NumberColumns = ((PrintedNumber | null)[] | null)[];

/** `mark` true lets each column decide its decimal mark. */
export function readNumberColumns({ rows, headerRows }: Table, mark: DecimalMark | true): NumberColumns {
  const body = rows.slice(headerRows);
  const columns = parseColumns(body, mark === true ? undefined : mark);
  spreadPercentSigns(columns, body, rows.slice(0, headerRows));
  // Beside numbers, a column of nothing but dashes is one of numbers too.
  const isAllNil = (col: number): boolean =>
    body.some((row) => row[col]) && body.every((row) => !row[col] || isNil(row[col]));
  return columns.some(Boolean)
    ? columns.map((column, col) => column ?? (isAllNil(col) ? body.map(() => null) : null))
    : columns;
}

/** Replaces the text of `body` with the numbers of `columns`, and their empty cells and nil dashes with null. */
export function typeNumbers(body: Value[][], columns: NumberColumns): void {
  columns.forEach((column, col) => {
    column?.forEach((number, row) => {
      const text = body[row][col];
      body[row][col] = number ? getScaledValue(number) : !text || isNil(String(text)) ? null : text;
    });
  });
}
