// Divides the blocks that continue across pages, so that every text can be attributed to one page.
import type { JoinedTable } from '../model/table.ts';
import type { MergedBlock } from './merged-blocks.ts';

/** The header of `table` and its rows on `page`. A cell that spans the page break is on both sides. */
function selectRowsOnPage(table: JoinedTable, page: number): JoinedTable {
  const { headerRows } = table;
  const start = Math.max(headerRows, table.rowPages.indexOf(page));
  const end = Math.max(start, table.rowPages.lastIndexOf(page) + 1);
  const select = <Item>(items: Item[]): Item[] => [...items.slice(0, headerRows), ...items.slice(start, end)];
  const cells = table.cells.flatMap((cell) => {
    if (cell.row < headerRows) return { ...cell, rowSpan: Math.min(cell.rowSpan, headerRows - cell.row) };
    const first = Math.max(cell.row, start);
    const rowSpan = Math.min(cell.row + cell.rowSpan, end) - first;
    return rowSpan > 0 ? { ...cell, row: first - start + headerRows, rowSpan } : [];
  });
  cells.sort((a, b) => a.row - b.row || a.col - b.col);
  return { ...table, rows: select(table.rows), rowPages: select(table.rowPages), cells };
}

function splitMergedBlock(mergedBlock: MergedBlock): MergedBlock[] {
  const { table, block: first, page: firstPage, memberName } = mergedBlock;
  const partsByPage = Map.groupBy(mergedBlock.parts, ({ page }) => page);
  if (partsByPage.size === 1) return [mergedBlock];
  return Array.from(partsByPage, ([page, parts]) => {
    const isFirst = page === firstPage;
    const { block } = parts[0];
    return {
      page,
      // The rest of a list item is not another item.
      block: !isFirst && first.kind === 'list-item' ? { ...block, kind: 'paragraph' } : block,
      parts,
      table: table && 'rowPages' in table ? selectRowsOnPage(table, page) : table,
      memberName: isFirst ? memberName : undefined,
    };
  });
}

/** In page order. What continues from an earlier page comes first on its page. */
export const splitAtPages = (mergedBlocks: readonly MergedBlock[]): MergedBlock[] =>
  mergedBlocks.flatMap(splitMergedBlock).sort((a, b) => a.page - b.page);
