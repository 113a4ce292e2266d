// The document as a reader meets it: blocks that go on across columns and pages are merged into one.

import { type Block, type BlockKind, isFurniture, type PageResult, type Result } from '../model/result.ts';
import { checkResult } from '../model/result-check.ts';
import type { JoinedTable, Table } from '../model/table.ts';

export interface Part {
  page: number;
  block: Block;
}

/** `page` and `block` are those of its first part. */
export interface MergedBlock extends Part {
  parts: Part[];
  table: Table | JoinedTable | undefined;
  /** On the first merged block of a portfolio's member: its name. */
  memberName?: string;
}

export const getRowPage = (table: Table | JoinedTable, row: number): number =>
  'rowPages' in table ? table.rowPages[row] : table.page;

/** From 1 to 6, or 0 for a block that is not a heading. */
export const getHeadingLevel = ({ block: { kind, level = 1 } }: MergedBlock): number =>
  kind === 'title' || kind === 'heading' ? Math.min(6, level) : 0;

/** A result for each page, in which nothing goes on from another page. */
export const separatePages = (result: Result): Result[] =>
  result.pages.map((page) => ({ ...result, pages: [page], tables: [] }));

/** A result for each member of a portfolio, and one for its cover. Any other result is returned as it is. */
export function splitByMember(result: Result): Result[] {
  if (!result.pages.some((page) => page.member)) return [result];
  // Two members may have one name, but not one page offset.
  const getOffset = (page: PageResult): number => page.number - (page.member?.page ?? page.number);
  const offsets = new Map(result.pages.map((page) => [page.number, getOffset(page)]));
  const tables = Map.groupBy(result.tables, ({ page }) => offsets.get(page));
  const groups = Map.groupBy(result.pages, getOffset);
  return Array.from(groups, ([offset, pages]) => ({ ...result, pages, tables: tables.get(offset) ?? [] }));
}

const getPartKey = (page: number, index: number): string => `${page} ${index}`;

/** A caller may have kept only some pages; a table that runs beyond them stays in its parts. */
function indexJoinedTables(result: Result): Map<string, JoinedTable> {
  const present = new Set(result.pages.map((page) => page.number));
  const byPart = new Map<string, JoinedTable>();
  for (const table of result.tables) {
    if (table.parts.length < 2 || !table.parts.every(({ page }) => present.has(page))) continue;
    for (const { page, index } of table.parts) byPart.set(getPartKey(page, index), table);
  }
  return byPart;
}

export function buildMergedBlocks(result: Result, furniture: boolean): MergedBlock[] {
  checkResult(result);
  return splitByMember(result).flatMap((part) => {
    const mergedBlocks = mergeBlocks(part, furniture);
    if (mergedBlocks.length > 0 && part.pages[0].member)
      mergedBlocks[0].memberName = part.pages[0].member.path.join('/');
    return mergedBlocks;
  });
}

function mergeBlocks(result: Result, furniture: boolean): MergedBlock[] {
  const joined = indexJoinedTables(result);
  const open = new Map<BlockKind | Table, MergedBlock>();
  const mergedBlocks: MergedBlock[] = [];
  for (const { number: page, blocks, tables } of result.pages) {
    for (const block of blocks) {
      if (!furniture && isFurniture(block)) continue;
      const table =
        block.table === undefined ? undefined : (joined.get(getPartKey(page, block.table)) ?? tables[block.table]);
      const key = table ?? block.kind;
      const earlier = table || block.continues ? open.get(key) : undefined;
      if (earlier) {
        earlier.parts.push({ page, block });
      } else {
        const mergedBlock = { page, block, parts: [{ page, block }], table };
        mergedBlocks.push(mergedBlock);
        open.set(key, mergedBlock);
      }
    }
  }
  return mergedBlocks;
}
