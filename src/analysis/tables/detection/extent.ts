// Grows a table from its seed, settles its sides, and fits its box to its edges.
import type { Box } from '../../../model/box.ts';
import { type Edge, measureEndMismatch } from '../../graphics/edges.ts';
import { type CandidateLine, collectLine } from './candidate-line.ts';
import type { DetectionContext } from './context.ts';
import { TableGrowth } from './growth.ts';
import { findSides, type Sides } from './sides.ts';

/** Cell padding puts the outer rule up to this far from the middle of the first or last line. */
const MAX_BORDER_DISTANCE_EM = 2.2;
const HALF_LINE_EM = 0.6;
/** An edge along this ratio of the text may bound the table. */
const MIN_BORDER_OVERLAP_RATIO = 0.7;
const SAME_END_TOLERANCE_PT = 3;
const MAX_BLANK_ROW_EM = 6;
/** With no vertical edge at its end, an edge widens the box by at most this. */
const MAX_OPEN_OVERHANG_EM = 12;

export interface TableExtent {
  growth: TableGrowth;
  lines: CandidateLine[];
  box: Box;
}

export function findExtent(context: DetectionContext, seed: CandidateLine): TableExtent {
  let growth = new TableGrowth(context, seed, seed.x0, seed.x1, true);
  let [x0, x1] = widenToEdges(context, growth, findSides(context, growth, seed));
  let lines = collectLines(context, growth, x0, x1);
  const countPhrases = (some: readonly CandidateLine[]) => some.reduce((sum, line) => sum + line.phrases.length, 0);
  const maxPadding = MAX_BORDER_DISTANCE_EM * seed.longest.size;
  const isResized = x0 > growth.x0 || x1 < growth.x1 || x0 < growth.x0 - maxPadding || x1 > growth.x1 + 2 * maxPadding;
  if (
    isResized ||
    growth.x1 - growth.x0 > 2 * (seed.x1 - seed.x0) ||
    countPhrases(lines) > countPhrases(growth.lines)
  ) {
    growth = new TableGrowth(context, collectLine(context, seed.longest.row, x0, x1, false) ?? seed, x0, x1, false);
    x0 = growth.lines.reduce((min, line) => Math.min(min, line.x0), x0);
    x1 = growth.lines.reduce((max, line) => Math.max(max, line.x1), x1);
    lines = collectLines(context, growth, x0, x1);
  }
  const top = findBorder(context, lines[0], x0, x1, -1);
  return { growth, lines, box: { x0, top, x1, bottom: findBorder(context, lines[lines.length - 1], x0, x1, 1) } };
}

function collectLines(context: DetectionContext, growth: TableGrowth, x0: number, x1: number): CandidateLine[] {
  const lines: CandidateLine[] = [];
  const lastRow = growth.lines[growth.lines.length - 1].longest.row;
  for (let row = growth.lines[0].longest.row; row <= lastRow; row++) {
    const line = collectLine(context, row, x0, x1, false);
    if (line !== null) lines.push(line);
  }
  return lines.length > 0 ? lines : growth.lines;
}

/** `sides` widened to the ends of the edges that bound the table, as far as no other text is in the way. */
function widenToEdges(context: DetectionContext, growth: TableGrowth, { x0, x1, minX, maxX }: Sides): [number, number] {
  const edge = findBoundingEdge(context, growth, x0, x1);
  if (edge === null) return [x0, x1];
  const { y, longest } = growth.lines[0];
  const canWiden = (from: number, to: number): boolean =>
    Math.abs(to - from) < MAX_OPEN_OVERHANG_EM * longest.size ||
    context.graphics.verticals.findFirst(from, to + Math.sign(to - from) * SAME_END_TOLERANCE_PT, y, y) !== null;
  return [
    edge.from < x0 && edge.from > minX && canWiden(x0, edge.from) ? edge.from : x0,
    edge.to > x1 && edge.to < maxX && canWiden(x1, edge.to) ? edge.to : x1,
  ];
}

/** The widest horizontal edge of the table that another one matches at both ends. */
function findBoundingEdge({ graphics }: DetectionContext, { lines }: TableGrowth, x0: number, x1: number): Edge | null {
  const padding = MAX_BORDER_DISTANCE_EM * lines[0].longest.size;
  const edges = graphics.horizontals
    .findAll(lines[0].y - padding, lines[lines.length - 1].y + padding, x0, x1)
    .filter(({ from, to }) => Math.min(to, x1) - Math.max(from, x0) > MIN_BORDER_OVERLAP_RATIO * (x1 - x0))
    .sort((a, b) => b.to - b.from - (a.to - a.from));
  for (let i = 1; i < edges.length; i++) {
    if (measureEndMismatch(edges[i], edges[i - 1]) < SAME_END_TOLERANCE_PT) return edges[i - 1];
  }
  return null;
}

/** The y of the table's top (`step` -1) or bottom (1): the outermost edge before any other text, or else the text's own. */
function findBorder(context: DetectionContext, line: CandidateLine, x0: number, x1: number, step: number): number {
  const { text, graphics } = context;
  const { size, row: lineRow } = line.longest;
  let limit = step * text.layer.frame.height;
  for (let row = lineRow + step; row >= 0 && row < text.rows.length; row += step) {
    const other = collectLine(context, row, x0, x1, false);
    if (other === null) continue;
    limit = other.y;
    break;
  }
  const inset = ((1 - MIN_BORDER_OVERLAP_RATIO) / 2) * (x1 - x0);
  let border = line.y + step * HALF_LINE_EM * size;
  for (let y = line.y, isFirst = true; ; isFirst = false) {
    const edge = graphics.horizontals.findFirst(y + step * SAME_END_TOLERANCE_PT, limit, x0 + inset, x1 - inset);
    if (edge === null || (edge.at - y) * step <= 0) return border;
    const distanceEm = Math.abs(edge.at - y) / size;
    const middle = (edge.at + y) / 2;
    const isInGrid = graphics.verticals.findFirst(x0 + size, x1 - size, middle - size / 4, middle + size / 4) !== null;
    if (isFirst ? !isInGrid && distanceEm > MAX_BORDER_DISTANCE_EM : !isInGrid || distanceEm > MAX_BLANK_ROW_EM)
      return border;
    border = edge.at;
    y = edge.at;
  }
}
