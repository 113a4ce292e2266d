// The document pass: decides each block's kind, level and joins once, from all of the pages that were read.
import { findCommonest } from '../../model/arrays.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { FlatOutlineEntry } from '../../model/outline.ts';
import type { Block, BlockKind } from '../../model/result.ts';
import type { JoinedTable } from '../../model/table.ts';
import { dropLineBreaks } from '../layout/block-builder.ts';
import { joinLines } from '../layout/joins.ts';
import type { ScoredPage } from '../layout/scored-page.ts';
import { sortBy } from '../text/text-layer.ts';
import { markContinuations } from './continuation.ts';
import { resolveHeadings } from './headings.ts';
import { settleHyphens } from './hyphens.ts';
import { diagnoseBrokenSentences } from './order-diagnostics.ts';
import { findPageArtifacts, findPrintedLabels } from './page-artifacts.ts';
import { resolveTables } from './tables/index.ts';

export interface ResolvedDocument {
  /** For each page, its blocks in reading order. */
  blocks: Block[][];
  tables: JoinedTable[];
  /** For each page, the page number that is printed on it. */
  printedLabels: (string | null)[];
  /** For each page, its own and those of the document pass. */
  diagnostics: Diagnostic[][];
}

/** It finishes the blocks and tables of `pages` in place. */
export function resolveDocument(pages: readonly ScoredPage[], outline: readonly FlatOutlineEntry[]): ResolvedDocument {
  const bodySize = findBodySize(pages);
  const artifacts = findPageArtifacts(pages, bodySize);
  const headings = resolveHeadings(pages, artifacts, outline, bodySize);
  for (const [block, kind] of artifacts) assignKind(block, kind);
  for (const { block, kind, level } of headings) {
    assignKind(block, kind);
    block.level = level;
  }

  const blocks = pages.map((page) =>
    sortBy(
      page.blocks.map(({ block }) => block),
      compareZones,
    ),
  );
  markContinuations(pages, blocks);
  settleHyphens(blocks);
  for (let i = 0; i < pages.length; i++) diagnoseBrokenSentences(pages[i], blocks[i]);
  const diagnostics = pages.map((page) => page.diagnostics.slice());
  const tables = pages.some((page) => page.tables.length > 0) ? resolveTables(pages, blocks, diagnostics) : [];
  return { blocks, tables, diagnostics, printedLabels: findPrintedLabels(pages, artifacts) };
}

/** The size of most of the document's running text. */
export const findBodySize = (pages: readonly ScoredPage[]): number =>
  findCommonest(
    pages.map((page) => page.bodySize),
    pages.map((page) => page.bodyCharacterCount + 1),
  ) ?? 0;

function assignKind(block: Block, kind: BlockKind): void {
  block.kind = kind;
  if (block.marker !== undefined) delete block.marker;
  if (kind !== 'heading' && kind !== 'title' && block.level !== undefined) delete block.level;
  if (block.lines.length === 1 || (kind !== 'heading' && kind !== 'title')) return;
  dropLineBreaks(block.lines);
  block.text = joinLines(block.lines);
}

const getZone = ({ kind }: Block): number =>
  kind === 'page-header' ? 0 : kind === 'page-footer' ? 2 : kind === 'watermark' || kind === 'line-numbers' ? 3 : 1;

const compareZones = (a: Block, b: Block): number => getZone(a) - getZone(b);
