// What the document pass adds to tables: titles and units, joins across pages, row parents and content checks.
import type { Diagnostic } from '../../../model/diagnostic.ts';
import type { Block } from '../../../model/result.ts';
import type { JoinedTable } from '../../../model/table.ts';
import type { ScoredPage } from '../../layout/scored-page.ts';
import { checkTable } from './checks.ts';
import { joinTables } from './joins.ts';
import { findRowParents } from './row-parents.ts';
import { assignTitles } from './titles.ts';

/** Finishes the tables of `scored` in place, and adds to each page's `diagnostics`. `blocks` have their final kinds. */
export function resolveTables(
  scored: readonly ScoredPage[],
  blocks: readonly Block[][],
  diagnostics: readonly Diagnostic[][],
): JoinedTable[] {
  const pages = scored.map(({ number, height, tables }, index) => ({ number, height, tables, blocks: blocks[index] }));
  assignTitles(pages);
  for (const { tables } of pages) for (const table of tables) table.rowParents = findRowParents(table);
  const pageIndexes = new Map(pages.map(({ number }, index) => [number, index]));
  const joined = joinTables(pages);
  for (const table of joined) {
    if (table.parts.length > 1) table.rowParents = findRowParents(table);
    for (const { page, diagnostic } of checkTable(table)) diagnostics[pageIndexes.get(page) as number].push(diagnostic);
  }
  return joined;
}
