// What ends a table, whatever the growth model says.
import { COLON, LOWER_CASE } from '../../text/character-classes.ts';
import type { CandidateLine } from './candidate-line.ts';
import type { DetectionContext } from './context.ts';

export const MAX_EDGE_DISTANCE_EM = 40;
/** A ruled grid has edges over, between and under two rows. */
export const MIN_GRID_EDGE_COUNT = 3;
/** Wider than the gap of a double rule. */
const MIN_FRAME_GAP_EM = 0.5;
/** A row label leaves more of the table's width than this to the other columns. */
const MIN_PROSE_WIDTH_RATIO = 0.85;
const MIN_HEADING_SIZE_RATIO = 1.1;
const MIN_PROSE_LENGTH = 60;
const MIN_INTRODUCTION_LENGTH = 45;
const MIN_LABEL_WIDTH_RATIO = 0.3;
const MAX_PROSE_LEADING_EM = 1.5;

/**
 * True if `last` and `line` are in two ruled frames with a blank between them, or `line` is a heading outside the frame
 * of `last`, or text that starts left of it. `centre` is the x of the table's centre.
 */
export function leavesFrame(
  context: DetectionContext,
  line: CandidateLine,
  last: CandidateLine,
  centre: number,
): boolean {
  const { horizontals, verticals } = context.graphics;
  const { size } = line.longest;
  const border = line.phrases.length === 1 ? verticals.findFirst(last.x0 + 1, line.x0 + size, last.y, last.y) : null;
  if (border?.isRule && line.x0 + size < last.x0 && (border.to < line.y || border.from > line.y)) return true;
  const x = Math.min(line.x0, last.x0) + 1;
  const limit = x - MAX_EDGE_DISTANCE_EM * size;
  const side = verticals.findFirst(x, limit, last.y, last.y);
  const next = side === null ? null : verticals.findFirst(x, limit, line.y, line.y);
  if (side !== null && next === null)
    return line.phrases.length === 1 && size > MIN_HEADING_SIZE_RATIO * last.longest.size;
  if (side === null || next === null || !side.isRule || !next.isRule) return false;
  const top = Math.min(side.to, next.to);
  const bottom = Math.max(side.from, next.from);
  const isClosedAt = (y: number): boolean => horizontals.findFirst(y - 1, y + 1, centre, centre) !== null;
  return bottom - top > MIN_FRAME_GAP_EM * size && isClosedAt(top) && isClosedAt(bottom);
}

/** True if the adjacent lines `a` and `b`, in either order, are a sentence that wraps across the table outside any frame. */
export function isParagraph(
  { graphics }: DetectionContext,
  a: CandidateLine,
  b: CandidateLine,
  tableWidth: number,
): boolean {
  const { x0, x1, y, size, length } = (a.y < b.y ? a : b).longest;
  const lower = a.y < b.y ? b : a;
  return (
    length >= MIN_PROSE_LENGTH &&
    x1 - x0 > MIN_PROSE_WIDTH_RATIO * tableWidth &&
    lower.phrases.length === 1 &&
    lower.longest.firstClass === LOWER_CASE &&
    lower.y - y < MAX_PROSE_LEADING_EM * size &&
    graphics.verticals.findFirst(x0, x0 - MAX_PROSE_LEADING_EM * size, y, y) === null
  );
}

/**
 * True if `line` is a long sentence that ends in a colon, over a header that has no row label: `below`, which starts
 * well inside the table that reaches from `x0` to `x1`.
 */
export const introducesTable = (line: CandidateLine, below: CandidateLine, x0: number, x1: number): boolean =>
  line.phrases.length === 1 &&
  line.length >= MIN_INTRODUCTION_LENGTH &&
  line.longest.lastClass === COLON &&
  below.x0 - x0 > MIN_LABEL_WIDTH_RATIO * (x1 - x0) &&
  below.phrases[0].letterCount > 0;
