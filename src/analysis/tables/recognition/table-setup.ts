// Turns a region's phrases and edges into the context that recognition works on.
import { computeQuantile, countLeading } from '../../../model/arrays.ts';
import { type Box, getCentreY } from '../../../model/box.ts';
import type { Frame } from '../../../model/frame.ts';
import { compareEdgePositions, Edge, EdgeIndex } from '../../graphics/edges.ts';
import type { GraphicsIndex } from '../../graphics/graphics-index.ts';
import { readsRightToLeft } from '../../text/direction.ts';
import type { TagIndex } from '../../text/tag-index.ts';
import type { Phrase } from '../../text/text-index.ts';
import type { TextRange } from '../../text/text-layer.ts';
import { joinTokens } from './cell-gaps.ts';
import { CellFragment, getCentre, HALF_LINE_EM } from './fragment.ts';
import { DECISION_KIND_COUNT, type TableContext } from './table-context.ts';
import { cutTokens } from './tokens.ts';

/** An underline or a highlight ends this close to its text. */
const MAX_UNDERLINE_OVERHANG_PT = 1.5;
const MAX_UNDERLINE_DISTANCE_EM = 0.75;
/** The underline of a wrapped link takes in the space at the end of each line. */
const MIN_WRAPPED_LINE_EM = 15;
const TRAILING_SPACE_EM = 0.3;
/** Rotated lines closer than this are one cell; the columns under rotated headers are wider. */
const MAX_ROTATED_LEADING_EM = 1.35;

export interface TableRegion {
  /** In `frame`. */
  box: Box;
  frame: Frame;
  /** Of the frame's own layer, in the order of its index. */
  phrases: readonly Phrase[];
  /** Of other layers, such as the headers of narrow columns. */
  rotatedPhrases: readonly Phrase[];
}

export interface TableSetup {
  table: TableContext;
  /** 1, or -1 for a right-to-left table. */
  direction: number;
  /** Dot leaders and typed rules. */
  filler: TextRange[];
}

/** Null if the region has no text but leaders. `cuttingBorders` are x positions that count as vertical rules. */
export function setUpTable(
  region: TableRegion,
  graphics: GraphicsIndex,
  tags: TagIndex,
  cuttingBorders: readonly number[],
): TableSetup | null {
  const { x0, top, x1, bottom } = region.box;
  const em = computeQuantile(
    region.phrases.map((phrase) => phrase.size),
    0.5,
    1,
  );
  const verticals = graphics.verticals.findAll(x0 - em, x1 + em, top + em / 4, bottom - em / 4);
  for (const x of cuttingBorders)
    verticals.splice(verticals.findLastIndex(({ at }) => at <= x) + 1, 0, new Edge(x, top, bottom, true));
  const verticalIndex = new EdgeIndex(verticals);
  const tokens = cutTokens(region.phrases, verticalIndex, x0 - em, x1 + em);
  if (tokens.lines.length === 0) return null;
  const horizontals = graphics.horizontals
    .findAll(top - em, bottom + em, x0, x1)
    .filter((edge) => !isUnderline(edge, tokens.lines, x1 - x0));
  for (const rule of tokens.typedRules) horizontals.push(new Edge(rule.y, rule.x0, rule.x1, true));
  if (tokens.typedRules.length > 0) horizontals.sort(compareEdgePositions);

  const isMirrored =
    region.phrases[0].range.layer.hasRightToLeft && readsRightToLeft(region.phrases.map((phrase) => phrase.range));
  const toFragment = (phrase: Phrase): CellFragment =>
    new CellFragment(
      phrase,
      isMirrored ? -phrase.x1 : phrase.x0,
      isMirrored ? -phrase.x0 : phrase.x1,
      phrase.y,
      HALF_LINE_EM * phrase.size,
      false,
    );
  const table: TableContext = {
    box: { x0: isMirrored ? -x1 : x0, top, x1: isMirrored ? -x0 : x1, bottom },
    em,
    lines: tokens.lines.map((line) => (isMirrored ? line.toReversed() : line).map(toFragment)),
    horizontals: new EdgeIndex(
      isMirrored ? horizontals.map((edge) => new Edge(edge.at, -edge.to, -edge.from, edge.isRule)) : horizontals,
    ),
    verticals: isMirrored
      ? new EdgeIndex(verticals.map((edge) => new Edge(-edge.at, edge.from, edge.to, edge.isRule)).reverse())
      : verticalIndex,
    tags,
    expectedErrors: new Float64Array(DECISION_KIND_COUNT),
  };
  joinTokens(table, tokens.coverage);
  const direction = isMirrored ? -1 : 1;
  if (region.rotatedPhrases.length > 0) addRotatedLines(table, region, direction);
  for (let index = 0; index < table.lines.length; index++)
    for (const fragment of table.lines[index]) fragment.line = index;
  return { table, direction, filler: tokens.leaders.concat(tokens.typedRules.map((rule) => rule.range)) };
}

/** True if `edge` only underlines or highlights one text. */
function isUnderline({ at, from, to }: Edge, lines: readonly Phrase[][], tableWidth: number): boolean {
  if (to - from >= tableWidth - 1) return false;
  const line = lines[Math.max(0, countLeading(lines, (phrases) => phrases[0].y < at) - 1)];
  for (let first = 0, end = 1; first < line.length; first = end++) {
    while (end < line.length && line[end].id === line[first].id) end++;
    const { x0, y, size } = line[first];
    const { x1 } = line[end - 1];
    const trailingSpace = x1 - x0 > MIN_WRAPPED_LINE_EM * size ? TRAILING_SPACE_EM * size : 0;
    const isWithin = from > x0 - MAX_UNDERLINE_OVERHANG_PT && to < x1 + trailingSpace + MAX_UNDERLINE_OVERHANG_PT;
    if (isWithin && Math.abs(at - y) < MAX_UNDERLINE_DISTANCE_EM * size) return true;
  }
  return false;
}

/** Adds each rotated text to the line that it is beside, or as a line of its own. */
function addRotatedLines(
  { lines, verticals }: TableContext,
  { frame, rotatedPhrases }: TableRegion,
  direction: number,
): void {
  const fragments: CellFragment[] = [];
  for (const phrase of rotatedPhrases) {
    const own = phrase.range.layer.frame;
    // A slanted header stands over the column in which its lower end is.
    const x = own.sin > 0 ? phrase.x1 : phrase.x0;
    const anchor =
      (own.angle - frame.angle) % 90 === 0
        ? phrase.range
        : { x0: x, x1: x, top: phrase.range.top, bottom: phrase.range.bottom };
    const box = frame.fromPage(own.toPage(anchor));
    const [start, end] = [direction * box.x0, direction * box.x1].sort((a, b) => a - b);
    const fragment = new CellFragment(phrase, start, end, getCentreY(box), (box.bottom - box.top) / 2, true);
    const upper = fragments.find(({ phrases, x: { end: upperEnd, start: upperStart }, middle }) => {
      const last = phrases[phrases.length - 1];
      const isNextLine =
        last.range.layer === phrase.range.layer &&
        phrase.y - last.y < MAX_ROTATED_LEADING_EM * phrase.size &&
        last.x0 < phrase.x1 &&
        last.x1 > phrase.x0;
      return (
        isNextLine &&
        anchor === phrase.range &&
        verticals.findFirst((upperStart + upperEnd) / 2, getCentre(fragment.x), middle, middle) === null
      );
    });
    if (upper === undefined) fragments.push(fragment);
    else {
      upper.x.start = Math.min(upper.x.start, start);
      upper.append(fragment);
    }
  }
  for (const fragment of fragments) {
    const { x, y, middle } = fragment;
    const isBeside = (line: CellFragment[]): boolean => line[0].y.end > y.start && line[0].y.start < y.end;
    const line = lines.find(isBeside);
    if (line === undefined) lines.splice(lines.findLastIndex(([first]) => first.middle <= middle) + 1, 0, [fragment]);
    else {
      fragment.middle = line[0].middle;
      line.splice(line.findLastIndex((other) => other.x.start <= x.start) + 1, 0, fragment);
    }
  }
}
