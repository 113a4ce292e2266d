import type { StructureCell, StructureNode, StructureTable } from '../../../model/structure.ts';

/** The most that HTML allows, which also keeps a false span from filling memory. */
const MAX_SPAN = 1000;

const computeSpan = (value: unknown, most: number): number =>
  typeof value === 'number' && value >= 1 ? Math.min(Math.floor(value), most) : 1;

const findRows = ({ children }: StructureNode): StructureNode[] =>
  children.flatMap((child) => (child.type === 'TR' ? [child] : child.type === 'Table' ? [] : findRows(child)));

export function buildTaggedTable(table: StructureNode): StructureTable {
  const rowNodes = findRows(table);
  const grid = rowNodes.map((): (string | null | undefined)[] => []);
  const cells: StructureCell[] = [];
  rowNodes.forEach(({ children }, row) => {
    let col = 0;
    for (const { type, attributes, text, box } of children) {
      if (type !== 'TD' && type !== 'TH') continue;
      while (grid[row][col] !== undefined) col++;
      const rowSpan = computeSpan(attributes.RowSpan, rowNodes.length - row);
      const colSpan = computeSpan(attributes.ColSpan, Math.max(1, MAX_SPAN - col));
      for (let r = row; r < row + rowSpan; r++) for (let c = col; c < col + colSpan; c++) grid[r][c] ??= null;
      grid[row][col] = text;
      cells.push({ row, col, rowSpan, colSpan, header: type === 'TH', text, box });
    }
  });
  const length = grid.reduce((widest, row) => Math.max(widest, row.length), 0);
  const rows = grid.map((row) => Array.from({ length }, (_, col) => (row[col] === undefined ? '' : row[col])));
  return { rows, cells, box: table.box };
}
