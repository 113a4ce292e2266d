import type { DecimalMark } from '../../model/numbers.ts';
import { checkOptions, createOptionError } from '../../model/option-checks.ts';
import { TABLE_EXPORT_OPTIONS } from '../../model/options/output.ts';

import type { Table } from '../../model/table.ts';
import type { Value } from '../delimited.ts';
import { readNumberColumns, typeNumbers } from './numbers.ts';

export interface ValueOptions {
  /** Give numbers for the columns that hold them. `true` works out each column's decimal mark. Default false. */
  numbers?: boolean | DecimalMark;
  /** Put a spanning cell's value in every slot that it covers. Default false. */
  repeatSpans?: boolean;
}

export function checkTable(table: Table): void {
  if (!Array.isArray(table?.rows) || !Array.isArray(table.cells)) {
    throw createOptionError('table', 'one of `page.tables()` or `result.tables`', table === null ? null : typeof table);
  }
  const { headerRows, rows } = table;
  if (!(Number.isInteger(headerRows) && headerRows >= 0 && headerRows <= rows.length)) {
    throw createOptionError('headerRows', `from 0 to ${rows.length}`, headerRows);
  }
}

/** A copy of the table's rows, header rows included. */
export function toRows(table: Table, options: ValueOptions = {}): Value[][] {
  checkTable(table);
  checkOptions(options, TABLE_EXPORT_OPTIONS);
  const { numbers, repeatSpans } = options;
  const rows: Value[][] = table.rows.map((row) => [...row]);
  if (numbers) typeNumbers(rows.slice(table.headerRows), readNumberColumns(table, numbers));
  if (!repeatSpans) return rows;
  for (const { row, col, rowSpan, colSpan } of table.cells) {
    for (let covered = row; covered < row + rowSpan; covered++) rows[covered].fill(rows[row][col], col, col + colSpan);
  }
  return rows;
}

/** For each column, the texts of its header cells from the top down. */
export function getHeaderLevels(table: Table): string[][] {
  const levels = (table.rows[0] ?? []).map((): string[] => []);
  for (const { row, col, colSpan, text } of table.cells) {
    if (row >= table.headerRows) break;
    if (text) for (const level of levels.slice(col, col + colSpan)) level.push(text.replaceAll('\n', ' '));
  }
  return levels;
}

/** A column's header cells from the top down, joined by ` / `. Every column gets a key of its own. */
function getKeys(table: Table, extraKeys: readonly string[]): string[] {
  const levels = getHeaderLevels(table);
  const uses = new Map<string, number>();
  return [...levels, ...extraKeys.map((key) => [key])].map((level, col) => {
    let key = level.join(' / ') || `column ${col + 1}`;
    for (let used = uses.get(key); used; used = uses.get(key)) {
      uses.set(key, used + 1);
      key = `${key} ${used + 1}`;
    }
    uses.set(key, 1);
    return key;
  });
}

/** The indexes of the body rows that `row` lies under, outermost first. */
export function getAncestors({ rowParents, headerRows }: Table, row: number): number[] {
  const ancestors: number[] = [];
  for (let child = row; ;) {
    const parent = rowParents?.[child] ?? -1;
    if (parent < headerRows || parent >= child) return ancestors.reverse();
    ancestors.push(parent);
    child = parent;
  }
}

/** The labels of the rows that `row` lies under, outermost first. */
export const getParentLabels = (table: Table, row: number): string[] =>
  getAncestors(table, row).map((ancestor) =>
    (table.rows[ancestor][0] ?? '').replaceAll('\n', ' ').replace(/ ?[:：]$/, ''),
  );

/** `getParentLabels`, joined by ` / `; '' if there are none. */
export const getParentPath = (table: Table, row: number): string => getParentLabels(table, row).join(' / ');

/** An object for each row below the header, keyed by header. If any row has a parent, each also has the key `parent`. */
export function toRecords(table: Table, options: ValueOptions = {}): Record<string, Value>[] {
  const body = toRows(table, options).slice(table.headerRows);
  const paths = body.map((_, index) => getParentPath(table, table.headerRows + index) || null);
  const keys = getKeys(table, paths.some(Boolean) ? ['parent'] : []);
  return body.map((row, index) =>
    Object.fromEntries(keys.map((key, col) => [key, col < row.length ? row[col] : paths[index]])),
  );
}
