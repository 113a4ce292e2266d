// Writes a page's layout out as plain data, so that it can cross threads and meet the other pages.
import type { Link } from '../../model/annotation.ts';
import { type Box, computeEnclosingBox, roundBox } from '../../model/box.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Block, BlockLine } from '../../model/result.ts';
import type { Table } from '../../model/table.ts';
import { mayBeSeveralValues, splitChartLabel } from '../regions/chart-labels.ts';
import { type Figure, groupLabelLines } from '../regions/figure-labels.ts';
import type { PageRegions } from '../regions/index.ts';
import type { PageIndex } from '../regions/page-index.ts';
import type { Region } from '../regions/selection.ts';
import { DECISIVE_LOG_ODDS } from '../scoring/tree-model.ts';
import type { FoundTable } from '../tables/found-table.ts';
import { toLine } from '../text/lines.ts';
import { findPageLabel, type MarginRow } from '../text/margin-rows.ts';
import type { PageContent } from '../text/page-content.ts';
import { getRows, type TextRange } from '../text/text-layer.ts';
import { type BlockBuilder, createBlock, getLastLine, keepLineBreaks, toBlock } from './block-builder.ts';
import { estimateComplexity } from './complexity.ts';
import { diagnoseLayout } from './diagnostics.ts';
import { createFormulaBlock, findFormulaDiagnostics } from './kinds/formulas.ts';
import type { PageLayout } from './page-layout.ts';

/** A block with the kind that its own lines show, and the log-odds of the kinds that the document pass decides. */
export interface ScoredBlock {
  block: Block;
  headingScore: number;
  /** Null unless it may be a page header or footer. */
  margin: MarginEvidence | null;
  /** Its level as a tagged heading, or 0. */
  taggedLevel: number;
}

export interface MarginEvidence extends Pick<MarginRow, 'isFooter' | 'depth' | 'score'> {
  /** The page number that it shows. */
  pageLabel: string | null;
}

export interface ScoredPage {
  number: number;
  width: number;
  height: number;
  /** The direction of its main text, in degrees. */
  angle: number;
  /** In reading order. */
  blocks: ScoredBlock[];
  tables: Table[];
  diagnostics: Diagnostic[];
  complexity: number;
  /** The size of the page's body text, and how many characters are set in it. */
  bodySize: number;
  bodyCharacterCount: number;
}

/** Bounds the work on maps and heat maps. */
const MAX_BAR_COUNT = 1000;
const UNLIKELY = -DECISIVE_LOG_ODDS;

export function scoreBlock(
  block: Block,
  headingScore = UNLIKELY,
  taggedLevel = 0,
  margin: MarginEvidence | null = null,
): ScoredBlock {
  return { block, headingScore, margin, taggedLevel };
}

export function scorePage(
  { page, tables, artifacts, marginRows, diagnostics: regionDiagnostics }: PageRegions,
  { flows, body }: PageLayout,
): ScoredPage {
  const { model, uriLinks } = page.content;
  const tableIndexes = new Map(tables.map((found, index) => [found, index]));
  const blocks = scoreArtifacts(artifacts, 'page-header', marginRows, uriLinks);
  for (const nodes of flows) {
    for (const node of nodes) {
      if (!node.isFloat)
        blocks.push(scoreBlock(toBlock(node), node.headingScore, node.taggedLevel, findNodeMargin(node, marginRows)));
      else if (node.table)
        blocks.push(scoreBlock(createTableBlock(node.table, tableIndexes.get(node.table) ?? 0, uriLinks)));
      else if (node.formula) blocks.push(scoreBlock(createFormulaBlock(node.formula)));
      else if (node.figure) blocks.push(scoreBlock(createFigureBlock(page, node.figure)));
    }
  }
  const all = blocks.concat(
    scoreArtifacts(artifacts, 'page-footer', marginRows, uriLinks),
    scoreArtifacts(artifacts, 'line-numbers', marginRows, uriLinks),
    scoreArtifacts(artifacts, 'watermark', marginRows, uriLinks),
  );
  const diagnostics = diagnoseLayout(page.layers[0].text.layer, flows[0]);
  return {
    number: model.number,
    width: model.width,
    height: model.height,
    angle: page.layers[0].text.layer.frame.angle,
    blocks: all,
    tables: tables.map(({ table }) => table),
    diagnostics: tables
      .flatMap(({ table, diagnostics }) =>
        diagnostics.map(({ code, message }) => ({ code, message, box: roundBox(table) })),
      )
      .concat(regionDiagnostics, findFormulaDiagnostics(page), diagnostics),
    complexity: estimateComplexity(
      model,
      all.map(({ block }) => block),
      tables,
      diagnostics,
    ),
    bodySize: body.size,
    bodyCharacterCount: body.characters,
  };
}

/** The regions of `kind`, top to bottom. Headers and footers are paragraphs until the document pass decides. */
function scoreArtifacts(
  artifacts: readonly Region[],
  kind: Region['kind'],
  marginRows: readonly MarginRow[],
  links: readonly Link[],
): ScoredBlock[] {
  const blocks: ScoredBlock[] = [];
  for (const { phrases } of artifacts.filter((region) => region.kind === kind).sort((a, b) => a.box.top - b.box.top)) {
    const ranges = phrases.map((phrase) => phrase.range);
    const isDecided = kind === 'watermark' || kind === 'line-numbers';
    const block = isDecided
      ? createBlock(kind, toLines(ranges, links))
      : createBlock('paragraph', [toLine(ranges, links)]);
    blocks.push(scoreBlock(block, UNLIKELY, 0, isDecided ? null : findMargin(ranges[0], ranges[0], marginRows)));
  }
  return blocks;
}

const findNodeMargin = (node: BlockBuilder, marginRows: readonly MarginRow[]): MarginEvidence | null =>
  node.kind === 'caption' || node.kind === 'table-note'
    ? null
    : findMargin(node.lines[0].ranges[0], getLastLine(node).ranges[0], marginRows);

/** For a block whose first and last lines hold `first` and `last`. Null unless both are in `marginRows`, at one edge. */
function findMargin(first: TextRange, last: TextRange, marginRows: readonly MarginRow[]): MarginEvidence | null {
  let upper: MarginRow | null = null;
  let lower: MarginRow | null = null;
  for (let i = 0; i < marginRows.length; i++) {
    if (marginRows[i].ranges.includes(first)) upper = marginRows[i];
    if (marginRows[i].ranges.includes(last)) lower = marginRows[i];
  }
  if (upper === null || lower === null || upper.isFooter !== lower.isFooter) return null;
  return {
    isFooter: upper.isFooter,
    depth: Math.min(upper.depth, lower.depth),
    score: Math.min(upper.score, lower.score),
    pageLabel: findPageLabel(upper.ranges),
  };
}

/** `ranges` may run in several directions. */
function toLines(ranges: readonly TextRange[], links: readonly Link[]): BlockLine[] {
  const lines: BlockLine[] = [];
  for (const own of Map.groupBy(ranges, (range) => range.layer).values())
    for (const row of getRows(own)) lines.push(toLine(row, links));
  return keepLineBreaks(lines);
}

function createTableBlock({ table, body }: FoundTable, index: number, links: readonly Link[]): Block {
  const lines = toLines(body, links);
  const block = createBlock('table', lines, computeEnclosingBox([table, computeEnclosingBox(lines)]));
  block.table = index;
  return block;
}

/** Labels by row. Each starts a line, and one that wraps runs on. */
function buildLabelLines({ labels, shapes }: Figure, content: PageContent): BlockLine[] {
  const lines: BlockLine[] = [];
  for (const [layer, own] of Map.groupBy(labels, (label) => label.layer)) {
    let bars: Box[] | undefined;
    const split = (label: TextRange): TextRange[] => {
      if (shapes === 0 || !mayBeSeveralValues(label)) return [label];
      bars ??= content.drawing.fills.slice(0, MAX_BAR_COUNT).map((fill) => layer.frame.fromPage(fill));
      return splitChartLabel(label, bars);
    };
    const parts = own.sort((a, b) => a.from - b.from).flatMap(split);
    const groups = new Map(groupLabelLines(parts).map((group) => [group[0], group]));
    for (const first of getRows([...groups.keys()]).flat()) {
      if (lines.length > 0) lines[lines.length - 1].join = 'break';
      for (const range of groups.get(first) ?? []) lines.push(toLine([range], content.uriLinks));
    }
  }
  return lines;
}

function createFigureBlock({ content, layers }: PageIndex, figure: Figure): Block {
  const lines = buildLabelLines(figure, content);
  const block = createBlock(
    'figure',
    lines,
    computeEnclosingBox([layers[0].text.layer.frame.toPage(figure), ...lines]),
  );
  if (figure.images.length === 0) return block;
  const { alt } = content.tags.getContext(content.model.images[figure.images[0]].mark?.id ?? null);
  block.images = figure.images.toSorted((a, b) => a - b);
  if (alt) block.alt = alt;
  return block;
}
