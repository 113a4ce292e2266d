// Turns the diagnostics of a page into regions of whole blocks, and replaces the blocks of a region.
import {
  type Box,
  computeEnclosingBox,
  containsCentre,
  getArea,
  intersectBoxes,
  measureOverlapX,
  measureOverlapY,
  roundBox,
} from '../../model/box.ts';
import type { Diagnostic, DiagnosticCode } from '../../model/diagnostic.ts';
import type { Warning } from '../../model/errors.ts';
import type { DoubtfulRegion, DoubtfulRegionKind } from '../../model/recognizer.ts';
import type { Block } from '../../model/result.ts';
import type { Table } from '../../model/table.ts';
import { type ScoredPage, scoreBlock } from '../layout/scored-page.ts';

export type RegionOutline = Omit<DoubtfulRegion, 'image'>;

/** What replaces a region. A block's `table` is an index into `tables`. */
export interface RegionContent {
  blocks: Block[];
  tables: Table[];
}

/** The level of a heading depends on the rest of the document, which the picture of a region does not show. */
const HEADING_CODES: readonly DiagnosticCode[] = ['HEADING_UNCERTAIN', 'HEADING_NUMBER_SKIPPED'];
/** A block belongs to a region that covers this much of it. */
const MIN_COVER_RATIO = 0.5;

export const isUnreadPageWarning = ({ code }: Warning): boolean => code === 'NEEDS_OCR' || code === 'ANALYSIS_FAILED';

const overlaps = (a: Box, b: Box): boolean => measureOverlapX(a, b) > 0 && measureOverlapY(a, b) > 0;

/** A watermark and line numbers lie across other blocks. */
const isReplaceable = ({ kind }: Block): boolean => kind !== 'watermark' && kind !== 'line-numbers';

/** True if `block` holds the centre of `box`, or lies mostly in it. */
const isConcerned = (block: Block, box: Box): boolean =>
  isReplaceable(block) && (containsCentre(block, box) || isCovered(block, box));

const isCovered = (block: Block, box: Box): boolean =>
  isReplaceable(block) &&
  measureOverlapX(block, box) >= 0 &&
  measureOverlapY(block, box) >= 0 &&
  getArea(intersectBoxes(block, box)) >= MIN_COVER_RATIO * getArea(block);

/** The regions of `page`, from the top down. No two overlap. `diagnostics` include those of the document pass. */
export function findDoubtfulRegions(
  page: ScoredPage,
  diagnostics: readonly Diagnostic[],
  warnings: readonly Warning[],
): RegionOutline[] {
  const blocks = page.blocks.map(({ block }) => block);
  const relevant = diagnostics.filter(({ code }) => !HEADING_CODES.includes(code));
  const pageBox = { x0: 0, top: 0, x1: page.width, bottom: page.height };
  const createRegion = (box: Box, own: Diagnostic[], kind?: DoubtfulRegionKind): RegionOutline => {
    const covered = blocks.filter((block) => isCovered(block, box));
    const text = covered
      .map((block) => getBlockText(block, page.tables))
      .filter(Boolean)
      .join('\n\n');
    return { kind: kind ?? getKind(own, covered), page: page.number, box: roundBox(box), text, diagnostics: own };
  };
  if (warnings.some(isUnreadPageWarning)) return [createRegion(pageBox, relevant, 'page')];

  let groups: { box: Box; own: Diagnostic[] }[] = [];
  for (const diagnostic of relevant) {
    let box = computeEnclosingBox([diagnostic.box, ...blocks.filter((block) => isConcerned(block, diagnostic.box))]);
    let own = [diagnostic];
    // A region that grows may cover more blocks, and meet other regions.
    for (let area = -1; getArea(box) > area;) {
      area = getArea(box);
      const met = groups.filter((group) => overlaps(group.box, box));
      groups = groups.filter((group) => !met.includes(group));
      own = [...met.flatMap((group) => group.own), ...own];
      box = computeEnclosingBox([
        box,
        ...met.map((group) => group.box),
        ...blocks.filter((block) => isReplaceable(block) && hasLineIn(block, box)),
      ]);
    }
    if (overlaps(box, pageBox)) groups.push({ box, own });
  }
  return groups.sort((a, b) => a.box.top - b.box.top).map(({ box, own }) => createRegion(box, own));
}

/** Such a block would show in the picture of `box`, and its text would come out twice if it stayed. */
const hasLineIn = (block: Block, box: Box): boolean =>
  isCovered(block, box) || block.lines.some((line) => containsCentre(box, line));

const getBlockText = ({ text, table }: Block, tables: readonly Table[]): string =>
  table === undefined
    ? text
    : tables[table].rows.map((row) => row.map((cell) => cell?.replaceAll('\n', ' ')).join('\t')).join('\n');

function getKind(diagnostics: readonly Diagnostic[], blocks: readonly Block[]): DoubtfulRegionKind {
  if (diagnostics.some(({ code }) => code.startsWith('TABLE_'))) return 'table';
  if (diagnostics.some(({ code }) => code === 'TEXT_IN_PICTURE')) return 'picture';
  if (blocks.length === 0) return 'text';
  if (blocks.every(({ kind }) => kind === 'table')) return 'table';
  return blocks.every(({ kind }) => kind === 'formula') ? 'formula' : 'text';
}

/** Puts `content` where the blocks in `box` were, and drops their diagnostics. A figure keeps its images. */
export function replaceRegion(page: ScoredPage, box: Box, content: RegionContent): void {
  const tables = new Map<Block, Table>();
  for (const { block } of page.blocks) if (block.table !== undefined) tables.set(block, page.tables[block.table]);
  for (const block of content.blocks) if (block.table !== undefined) tables.set(block, content.tables[block.table]);

  const firstCovered = page.blocks.findIndex(({ block }) => isCovered(block, box));
  const index =
    firstCovered >= 0
      ? firstCovered
      : page.blocks.findLastIndex(({ block }) => measureOverlapX(block, box) > 0 && block.bottom <= box.top) + 1;
  const after = page.blocks.slice(index);
  const figures = after
    .filter(({ block }) => block.images !== undefined && isCovered(block, box))
    .map(({ block }) => scoreBlock({ ...block, text: '', lines: [] }));
  page.blocks = page.blocks.slice(0, index).concat(
    figures,
    content.blocks.map((block) => scoreBlock(block)),
    after.filter(({ block }) => !isCovered(block, box)),
  );
  page.tables = [];
  for (const { block } of page.blocks) {
    const table = tables.get(block);
    if (table) block.table = page.tables.push(table) - 1;
  }
  page.diagnostics = page.diagnostics.filter((diagnostic) => !containsCentre(box, diagnostic.box));
}
