// Labelled tables of a corpus, as content to typeset again in other styles.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { getGroupName, isHeldOut } from '../../accuracy/split.mjs';
import { preventBreaks, toPrintableText } from './markup.mjs';
import { createCell, isRowBoundary } from './tables.mjs';

const MAX_CELL_LENGTH = 700;
const isNumeric = (text) => /\d/.test(text) && text.replace(/[^a-z]/gi, '').length < 3;

function inferColumnType(texts, col) {
  if (texts.some((text) => text.length > 45)) return 'prose';
  if (texts.filter(isNumeric).length > texts.length / 2) return 'number';
  return col === 0 ? 'label' : 'token';
}

/** The corpora do not label header rows: the header ends at the first row with no span over value columns. */
function inferHeaderRowCount(rows) {
  if (rows[0].cells.filter(({ text }) => /^\W?\d+\.\d+$/.test(text)).length > rows[0].cells.length / 3) return 0;
  let count = 1;
  const continuesHeader = () =>
    rows[count - 1].cells.some(({ col, colSpan }, _, cells) => colSpan > 1 && (col > 0 || cells.length === 1)) &&
    !rows[count].cells.some(({ text }) => /^\W?\d+[.,]\d\d/.test(text));
  while (count < rows.length && (!isRowBoundary(rows, count) || continuesHeader())) count++;
  return count;
}

/** Returns null for a table that is too small, has overlapping cells or has no clear header. */
function convertTable({ cells: allCells }, source) {
  const cells = allCells.filter(({ text }) => text?.trim()).map((cell) => ({ rowSpan: 1, colSpan: 1, ...cell }));
  const [rowStarts, columnStarts] = ['row', 'col'].map((key) => [...new Set(cells.map((cell) => cell[key]))]);
  const countBefore = (starts, end) => starts.filter((start) => start < end).length;
  const rows = rowStarts.map(() => ({ role: 'body', cells: [] }));
  const occupied = new Set();
  for (const cell of cells.toSorted((a, b) => a.col - b.col)) {
    const [row, col] = [countBefore(rowStarts, cell.row), countBefore(columnStarts, cell.col)];
    const rowSpan = countBefore(rowStarts, cell.row + cell.rowSpan) - row;
    const colSpan = countBefore(columnStarts, cell.col + cell.colSpan) - col;
    for (let index = 0; index < rowSpan * colSpan; index++) {
      const key = `${row + Math.floor(index / colSpan)} ${col + (index % colSpan)}`;
      if (occupied.has(key) || cell.text.length > MAX_CELL_LENGTH) return null;
      occupied.add(key);
    }
    rows[row].cells.push(createCell(col, toPrintableText(cell.text.trim()), { rowSpan, colSpan }));
  }
  if (rows.length < 2 || columnStarts.length < 2) return null;
  const headerRowCount = inferHeaderRowCount(rows);
  if (headerRowCount > 4 || headerRowCount === rows.length) return null;
  // A label followed only by numbers may be the first body row.
  if (headerRowCount > 1) {
    const [label, ...values] = rows[headerRowCount - 1].cells;
    if (label.col === 0 && values.every(({ text }) => isNumeric(text))) return null;
  }
  for (const [index, row] of rows.entries()) {
    const [first, second] = row.cells;
    if (index < headerRowCount) row.role = 'header';
    else if (!second && first.col === 0 && index + 1 < rows.length && first.rowSpan === 1) row.role = 'section';
    row.startsGroup = row.role === 'section' || (row.role === 'body' && first.col === 0 && first.rowSpan > 1);
  }
  const bodyCells = rows.filter(({ role }) => role === 'body').flatMap((row) => row.cells);
  const columnTypes = columnStarts.map((_, col) =>
    inferColumnType(
      bodyCells.filter((cell) => cell.col === col).map(({ text }) => text),
      col,
    ),
  );
  const isForm = bodyCells.every(({ col }) => col === 0);
  return { isForm, genre: columnTypes.includes('number') ? 'data' : 'text', source, columnTypes, rows };
}

/** The tables of the JSON files in `directories`, except those of held-out files. */
export const loadCorpusTables = (directories) =>
  directories.flatMap((directory) =>
    readdirSync(directory)
      .filter((file) => file.endsWith('.json') && !isHeldOut(file))
      .sort()
      .flatMap((file) =>
        JSON.parse(readFileSync(join(directory, file), 'utf8')).tables.flatMap(
          (table) => convertTable(table, getGroupName(file)) ?? [],
        ),
      ),
  );

/** A copy of `original` with about `maxRowCount` rows at most, and with other digits in its body. */
export function varyCorpusTable(random, original, maxRowCount) {
  const table = structuredClone(original);
  const end = table.rows.findIndex(
    (row, index) =>
      index > maxRowCount + 2 &&
      table.rows[index - 1].role === 'body' &&
      row.role !== 'header' &&
      isRowBoundary(table.rows, index),
  );
  if (end > 0) table.rows.length = end;
  const keepsBreaks = random.chance(0.4);
  for (const { role, cells } of table.rows)
    for (const cell of cells) {
      if (!keepsBreaks) cell.text = cell.text.replaceAll('\n', ' ');
      if (role !== 'body' || !isNumeric(cell.text)) continue;
      if (cell.col > 0) cell.text = cell.text.replace(/[1-9]/g, () => random.integer(1, 9));
      if (cell.text.length < 18) cell.text = preventBreaks(cell.text);
    }
  return table;
}
