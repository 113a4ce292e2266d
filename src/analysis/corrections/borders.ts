// The borders between a table's columns, as positions on the page.
import { type Box, getHeight, measureOverlapX, measureOverlapY } from '../../model/box.ts';
import type { Table } from '../../model/table.ts';

/** Public coordinates are rounded to this. */
export const SAME_POSITION_PT = 0.011;

/** True if the columns of `table` are stacked down the page. */
export function isSideways(table: Table): boolean {
  const [first] = table.cells;
  const beside = table.cells.find(({ row, col }) => row === 0 && col > 0);
  if (beside) return measureOverlapY(first, beside) < measureOverlapX(first, beside);
  return table.rows.length > 1 && getHeight(first) >= getHeight(table);
}

/** The ends of `box` along the rows of a table. */
export const getRange = (box: Box, sideways: boolean): number[] =>
  sideways ? [box.top, box.bottom] : [box.x0, box.x1];

/** The inner borders of a page's table, ascending: the `columns` of a correction that changes nothing. */
export function getColumnBorders(table: Table): number[] {
  const sideways = isSideways(table);
  const [start] = getRange(table, sideways);
  // The columns of a right-to-left or an upside-down table count from the far end.
  const leadingSide = table.cells.some((cell) => cell.col > 0 && getRange(cell, sideways)[0] <= start) ? 1 : 0;
  const borders = new Map<number, number>();
  for (const cell of table.cells) if (cell.col > 0) borders.set(cell.col, getRange(cell, sideways)[leadingSide]);
  return [...borders.values()].sort((a, b) => a - b);
}

/** Facing pages shift a table's left side and its borders by the same distance, to within this. */
const MAX_SHIFT_MISMATCH_PT = 2;

/**
 * `columns`, which are positions in the part `from` of a joined table, as positions in its part `to`. A border that
 * was found in `from` becomes the same border of `to`. Any other moves only if the whole table does.
 */
export function transferColumns(columns: readonly number[], from: Table, to: Table): number[] {
  const [source, target] = [getColumnBorders(from), getColumnBorders(to)];
  if (source.length !== target.length) return [...columns];
  const sideways = isSideways(from);
  const offset = getRange(to, sideways)[0] - getRange(from, sideways)[0];
  const shifted = source.filter((x, index) => Math.abs(target[index] - x - offset) <= MAX_SHIFT_MISMATCH_PT);
  const shift = 2 * shifted.length >= source.length ? offset : 0;
  return columns.map(
    (x) => target[source.findIndex((border) => Math.abs(border - x) <= SAME_POSITION_PT)] ?? x + shift,
  );
}
