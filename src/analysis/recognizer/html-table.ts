// An HTML table as a table of a result.
import type { Element } from 'hast';
import { getHeight, getWidth, roundBox } from '../../model/box.ts';
import { PdfError } from '../../model/errors.ts';
import type { BlockLine } from '../../model/result.ts';
import type { Cell, Table } from '../../model/table.ts';
import { buildLines, createSpan, type Placement } from './inline-content.ts';

interface GridCell extends Pick<Cell, 'row' | 'col' | 'rowSpan' | 'colSpan'> {
  lines: BlockLine[];
}

/** No page has room for more. */
const MAX_SLOT_COUNT = 50_000;
const MAX_COLUMN_SPAN = 100;

export const findChildren = ({ children }: Element, ...tagNames: string[]): Element[] =>
  children.filter((child): child is Element => child.type === 'element' && tagNames.includes(child.tagName));

const readSpan = (value: unknown, max: number): number => Math.max(1, Math.min(max, Math.floor(Number(value)) || 1));

/** Null if it has no cell. Its cells divide the box evenly, since their true boxes are unknown. */
export function buildTable(
  element: Element,
  page: number,
  placement: Placement,
): { table: Table; lines: BlockLine[] } | null {
  const htmlRows = findChildren(element, 'thead', 'tbody', 'tfoot').flatMap((section) =>
    findChildren(section, 'tr').map((row) => ({
      cells: findChildren(row, 'td', 'th'),
      isInHead: section.tagName === 'thead',
    })),
  );
  // A pipe table with no header is written with an empty one.
  if (htmlRows[0]?.isInHead && htmlRows[0].cells.every(({ children }) => children.length === 0)) htmlRows.shift();
  const slots = htmlRows.map((): GridCell[] => []);
  let columnCount = 0;
  for (const [row, { cells }] of htmlRows.entries()) {
    let col = 0;
    for (const { properties, children } of cells) {
      while (slots[row][col]) col++;
      let colSpan = 1;
      while (colSpan < readSpan(properties.colSpan, MAX_COLUMN_SPAN) && !slots[row][col + colSpan]) colSpan++;
      const rowSpan = readSpan(properties.rowSpan, slots.length - row);
      columnCount = Math.max(columnCount, col + colSpan);
      if (columnCount * slots.length > MAX_SLOT_COUNT)
        throw new PdfError('LIMIT_EXCEEDED', `a table from recognize has more than ${MAX_SLOT_COUNT} cells`);
      const cell = { row, col, rowSpan, colSpan, lines: buildLines(children, placement) };
      for (let r = row; r < row + rowSpan; r++) for (let c = col; c < col + colSpan; c++) slots[r][c] = cell;
    }
  }
  if (columnCount === 0) return null;

  const { box } = placement;
  const getX = (col: number): number => box.x0 + (getWidth(box) * col) / columnCount;
  const getY = (row: number): number => box.top + (getHeight(box) * row) / slots.length;
  const cells: Cell[] = [];
  const rows = slots.map((slotRow, row) =>
    Array.from({ length: columnCount }, (_, col) => {
      const { lines, ...position } = slotRow[col] ?? { row, col, rowSpan: 1, colSpan: 1, lines: [] };
      if (position.row !== row || position.col !== col) return null;
      const [x1, bottom] = [getX(col + position.colSpan), getY(row + position.rowSpan)];
      const text = lines.map((line) => line.text).join('\n');
      const words = lines.flatMap((line) => line.words);
      const cell: Cell = { ...position, text, ...roundBox({ x0: getX(col), top: getY(row), x1, bottom }), words };
      const spans = lines.flatMap((line, i) =>
        i === 0 ? line.spans : [createSpan('\n', {}, placement), ...line.spans],
      );
      if (spans.some((span) => span.script || span.strikethrough || span.latex)) cell.spans = spans;
      cells.push(cell);
      return text;
    }),
  );
  const bodyStart = htmlRows.findIndex((row) => !row.isInHead && row.cells.some(({ tagName }) => tagName === 'td'));
  const headerRows = Math.max(0, bodyStart);
  const table = { page, ...box, rows, cells, headerRows, confidence: 1, caption: null, notes: [] };
  return {
    table: { ...table, title: null, units: null, rowParents: [] },
    lines: [...new Set(slots.flat())].flatMap((cell) => cell.lines),
  };
}
