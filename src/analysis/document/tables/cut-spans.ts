// A cell that spans rows on both sides of a page break: one side has its text, and the other is blank.
import type { Cell, JoinedTable } from '../../../model/table.ts';

/** Makes one cell of each row span that a page break cut in `table`. */
export function mendCutSpans(table: JoinedTable): void {
  const { cells, headerRows, rowPages, rows } = table;
  if (!cells.some((cell) => cell.rowSpan > 1 && cell.row >= headerRows)) return;
  const isAtBreak = (row: number): boolean => row < rows.length && rowPages[row] !== rowPages[row - 1];
  const replacements = new Map<Cell, Cell | null>();
  const body = cells.filter((cell) => cell.row >= headerRows && cell.colSpan === 1);
  for (const column of Map.groupBy(body, (cell) => cell.col).values()) {
    if (!column.some((cell) => cell.rowSpan > 1 && cell.text !== '')) continue;
    const groups = groupCutCells(column, isAtBreak);
    for (const group of groups.filter(({ length }) => length > 1)) {
      const [first] = group;
      const last = group[group.length - 1];
      const labelled = group.find((cell) => cell.text !== '') as Cell;
      // A cell's box and words are on the page of its first row.
      const onFirstPage = group.findLast((cell) => rowPages[cell.row] === rowPages[first.row]) as Cell;
      const rowSpan = last.row + last.rowSpan - first.row;
      for (const cell of group) replacements.set(cell, null);
      replacements.set(first, { ...first, text: labelled.text, rowSpan, bottom: onFirstPage.bottom });
      // The page's own table shares these rows.
      for (const { row, col } of group) rows[row] = rows[row].with(col, row === first.row ? labelled.text : null);
    }
  }
  table.cells = cells.flatMap((cell) => (replacements.has(cell) ? (replacements.get(cell) ?? []) : cell));
}

/**
 * Groups each cell of `column` that has text with the blank cells across a page break from it. Returns no group if the
 * column has other blank cells, since a blank then says nothing.
 */
function groupCutCells(column: readonly Cell[], isAtBreak: (row: number) => boolean): Cell[][] {
  const groups: Cell[][] = [];
  let blanks: Cell[] = [];
  for (const cell of column) {
    const group = groups.at(-1);
    const previous = group?.at(-1);
    const goesOn = previous && blanks.length === 0 && previous.row + previous.rowSpan === cell.row;
    if (cell.text !== '') {
      if (blanks.length > 0 && !isAtBreak(cell.row)) return [];
      groups.push([...blanks, cell]);
      blanks = [];
    } else if (goesOn && (isAtBreak(cell.row) || previous.text === '')) group?.push(cell);
    else blanks.push(cell);
  }
  return blanks.length > 0 ? [] : groups;
}
