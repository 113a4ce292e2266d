import { type Box, getHeight, getWidth } from '../../model/box.ts';
import type { Frame } from '../../model/frame.ts';
import { readsRightToLeft } from './direction.ts';
import { scoreMarginRows } from './margin-rows.ts';
import type { PageContent } from './page-content.ts';
import { findGutters, type Gutter, type PageTraits, selectGutters } from './reading-order/gutters.ts';
import { findInsets } from './reading-order/insets.ts';
import {
  areStacked,
  buildLayoutNodes,
  type LayoutNode,
  readLinesAcross,
  type TextFlow,
} from './reading-order/layout-nodes.ts';
import { gatherStacks } from './reading-order/stacks.ts';
import { findUsualSize } from './text-index.ts';
import type { TextRange } from './text-layer.ts';

/** Columns within columns, and so on, beyond which a region is read across. */
const MAX_DEPTH = 16;
const MIN_BAR_HEIGHT_PT = 18;
const MIN_BAR_ASPECT_RATIO = 2.5;
const MAX_BAR_COUNT = 12;
const MAX_INSET_DEPTH = 2;
const MAX_INSET_GUTTER_COUNT = 4;

/** Every phrase of the page, of all layers, as lines in reading order. A line's phrases go left to right. */
export function getLinesInReadingOrder(content: PageContent): TextRange[][] {
  const lines: TextRange[][] = [];
  for (const layer of content.layers) {
    for (const flow of findTextFlows(layer.phrases, null, readsRightToLeft(layer.phrases), content)) {
      if (typeof flow !== 'number') for (const line of flow) lines.push(line);
    }
  }
  return lines;
}

/**
 * Orders phrases of one layer, given top to bottom, together with the tables and figures among them.
 * `obstacles` is null when those were not looked for, so that rows of tables may be among the phrases.
 */
export function findTextFlows(
  phrases: readonly TextRange[],
  obstacles: readonly Box[] | null,
  rightToLeft: boolean,
  content: PageContent,
): TextFlow[] {
  if (!obstacles?.length) {
    if (phrases.length === 0) return [];
    // Most pages of one column have phrases side by side only in their page header.
    let firstCount = 1;
    while (firstCount < phrases.length && phrases[firstCount].baseline === phrases[0].baseline) firstCount++;
    if (areStacked(phrases, firstCount)) {
      const lines = [phrases.slice(0, firstCount)];
      for (let i = firstCount; i < phrases.length; i++) lines.push([phrases[i]]);
      return [lines];
    }
  }
  const flows: TextFlow[] = [];
  const hasDrawingOrder = phrases[0]?.layer.model.engine !== 'ocr';
  let bars: Box[] | null = null;
  const hasBar = ({ x0, top, x1, bottom }: Box): boolean => {
    bars ??= findBars(content, phrases[0].layer.frame);
    const [left, right] = rightToLeft ? [-x1, -x0] : [x0, x1];
    const y = (top + bottom) / 2;
    return bars.some((bar) => bar.x0 > left && bar.x1 < right && bar.top < y && bar.bottom > y);
  };
  const traits = { em: findUsualSize(phrases), mayHoldTables: obstacles === null, hasDrawingOrder, hasBar };
  readRegion(buildLayoutNodes(phrases, obstacles ?? [], rightToLeft), traits, 0, flows);
  return hasDrawingOrder ? gatherStacks(flows, phrases, obstacles ?? [], rightToLeft) : flows;
}

/** The vertical rules and narrow filled rectangles that are taller than a line, in `frame`. */
function findBars({ drawing }: PageContent, frame: Frame): Box[] {
  const boxes = [...drawing.rules, ...drawing.fills].map((box) => frame.fromPage(box));
  const bars = boxes.filter(
    (box) => getHeight(box) > Math.max(MIN_BAR_HEIGHT_PT, MIN_BAR_ASPECT_RATIO * getWidth(box)),
  );
  // More are the borders of a form.
  return bars.length > MAX_BAR_COUNT ? [] : bars;
}

function readRegion(nodes: LayoutNode[], traits: PageTraits, depth: number, flows: TextFlow[]): void {
  const found = depth < MAX_DEPTH && hasAlignedPair(nodes) ? findGutters(nodes, traits) : [];
  if (found.length === 0) {
    readAcross(nodes, flows);
    return;
  }
  const read = (part: LayoutNode[]) => readRegion(part, traits, depth + 1, flows);
  // Where there is a drawing order, `gatherStacks` separates an inset from the columns around it.
  let insets: Set<LayoutNode> | null = null;
  for (let i = 0; depth < MAX_INSET_DEPTH && i < Math.min(found.length, MAX_INSET_GUTTER_COUNT); i++)
    if (found[i].isUnordered) insets ??= findInsets(nodes, found[i].xs[0]);
  if (insets !== null) {
    read(nodes.filter((node) => !insets.has(node)));
    read(nodes.filter((node) => insets.has(node)));
    return;
  }
  const gutters = selectGutters(found);
  if (depth === 0 && traits.mayHoldTables) excludeMarginRows(gutters, nodes, traits.em);
  let done = 0;
  for (const { xs, from, to } of gutters) {
    const ends = xs.sort((a, b) => a - b);
    const columns = ends.map((): LayoutNode[] => []);
    columns.push([]);
    for (let i = from; i < to; i++) {
      let column = 0;
      while (column < ends.length && nodes[i].x0 >= ends[column]) column++;
      columns[column].push(nodes[i]);
    }
    read(nodes.slice(done, from));
    for (const column of columns) read(column);
    done = to;
  }
  read(nodes.slice(done));
}

/** A page header or footer belongs to neither column, whenever it was drawn. `nodes` are a whole layer's phrases. */
function excludeMarginRows(gutters: Gutter[], nodes: readonly LayoutNode[], em: number): void {
  const { layer } = nodes[0].phrase as TextRange;
  const [first, last] = [gutters[0], gutters[gutters.length - 1]];
  if (first.from > 0 && last.to < nodes.length) return;
  for (const { ranges, isFooter, score } of scoreMarginRows(layer, layer, em)) {
    if (score <= 0) continue;
    if (!isFooter && nodes[first.from]?.phrase === ranges[0])
      first.from = Math.min(first.to, first.from + ranges.length);
    if (isFooter && nodes[last.to - 1]?.phrase === ranges.at(-1))
      last.to = Math.max(last.from, last.to - ranges.length);
  }
}

function hasAlignedPair(nodes: readonly LayoutNode[]): boolean {
  for (let i = 1; i < nodes.length; i++) if (nodes[i - 1].bottom > nodes[i].top) return true;
  return false;
}

function readAcross(nodes: readonly LayoutNode[], flows: TextFlow[]): void {
  let from = 0;
  for (let i = 0; i <= nodes.length; i++) {
    if (i < nodes.length && nodes[i].phrase) continue;
    if (i > from) flows.push(readLinesAcross(nodes, from, i));
    if (i < nodes.length) flows.push(nodes[i].rank);
    from = i + 1;
  }
}
