// Adds the part of a table that is on one page to the joined table.
import type { Cell, JoinedTable, Table } from '../../../model/table.ts';
import { completeCell, endsLastRow } from './cut-rows.ts';

const toRowKey = (row: readonly (string | null)[]): string => row.join('|').replace(/\s/g, '');

/** How many rows at the top of `part` repeat those at the top of `whole`. */
export function countRepeatedRows(whole: Table, part: Table): number {
  const maxCount = Math.min(Math.max(whole.headerRows, part.headerRows), whole.rows.length, part.rows.length);
  let rows = 0;
  while (rows < maxCount && toRowKey(whole.rows[rows]) === toRowKey(part.rows[rows])) rows++;
  return rows;
}

/** Adds a part's first row to the last row of `whole` when it is the rest of it, and says whether it was. */
function mendCutRow(whole: JoinedTable, first: readonly (string | null)[], columns: readonly number[]): boolean {
  const rest = whole.rows[0].map((): string | null => '');
  for (const [col, text] of first.entries()) rest[columns[col]] = text;
  if (!endsLastRow(whole, rest)) return false;
  // A row with no covered slot has the last cells. They are replaced, since the page's own table shares them.
  const cells = whole.cells.splice(-rest.length).map((cell, col) => (rest[col] ? completeCell(cell, rest[col]) : cell));
  for (const cell of cells) whole.cells.push(cell);
  whole.rows[whole.rows.length - 1] = cells.map((cell) => cell.text);
  return true;
}

/** `columns` are those of `whole` that the columns of `part`, the table at `index` on its page, go on from. */
export function appendPart(whole: JoinedTable, part: Table, columns: readonly number[], index: number): void {
  const repeated = countRepeatedRows(whole, part);
  whole.headerRows = Math.max(whole.headerRows, repeated);
  const skipped = repeated + (mendCutRow(whole, part.rows[repeated] ?? [], columns) ? 1 : 0);
  const offset = whole.rows.length - skipped;
  const width = whole.rows[0].length;
  for (let row = skipped; row < part.rows.length; row++) {
    whole.rows.push(new Array(width).fill(null));
    whole.rowPages.push(part.page);
  }
  const add = (cell: Cell): void => {
    whole.cells.push(cell);
    whole.rows[cell.row][cell.col] = cell.text;
  };
  for (const cell of part.cells) {
    const end = cell.row + cell.rowSpan;
    if (end <= skipped) continue;
    const row = Math.max(cell.row, skipped);
    const col = columns[cell.col];
    const lastCol = columns[cell.col + cell.colSpan - 1];
    const addBlanks = (from: number, to: number, x: number): void => {
      for (let at = from; at < to; at++) {
        add({
          top: cell.top,
          bottom: cell.bottom,
          row: row + offset,
          col: at,
          rowSpan: end - row,
          colSpan: 1,
          text: '',
          words: [],
          x0: x,
          x1: x,
        });
      }
    };
    if (cell.col === 0) addBlanks(0, col, cell.x0);
    add({ ...cell, row: row + offset, col, rowSpan: end - row, colSpan: lastCol - col + 1 });
    addBlanks(lastCol + 1, columns[cell.col + cell.colSpan] ?? width, cell.x1);
  }
  for (const note of part.notes) if (!whole.notes.includes(note)) whole.notes.push(note);
  whole.confidence = Math.min(whole.confidence, part.confidence);
  whole.parts.push({ page: part.page, index });
}
