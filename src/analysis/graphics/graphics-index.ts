// What a page draws, traced once and transformed into one frame.
import { type Box, contains } from '../../model/box.ts';
import type { Frame } from '../../model/frame.ts';
import { compareEdgePositions, Edge, EdgeIndex, mergeEdges } from './edges.ts';
import type { Drawing, FilledRectangle } from './rules.ts';

export interface GraphicsIndex {
  /** Rules and the sides of filled rectangles, snapped and joined. */
  readonly horizontals: EdgeIndex;
  readonly verticals: EdgeIndex;
  /** The paths that are neither rules nor rectangles: curves, markers and arrows. */
  readonly shapes: readonly Box[];
}

/** Word processors draw a border cell by cell, with gaps up to the width of the crossing border. */
const SNAP_TOLERANCE_PT = 1.3;
const JOIN_TOLERANCE_PT = 2.6;
const MIN_EDGE_LENGTH_PT = 4;
const SAME_SIDE_TOLERANCE_PT = 0.5;
/** A fill over these ratios of the page is its background. */
const BACKGROUND_WIDTH_RATIO = 0.97;
const BACKGROUND_HEIGHT_RATIO = 0.5;
/** Word processors fill a cell, then each of its lines again. */
const MAX_SEARCHED_FILLS = 12;

const NO_EDGES = new EdgeIndex([]);

export function indexGraphics({ rules, fills, shapes: pageShapes }: Drawing, frame: Frame): GraphicsIndex {
  const shapes = frame.angle === 0 ? pageShapes : pageShapes.map((shape) => frame.fromPage(shape));
  if (rules.length + fills.length === 0) return { horizontals: NO_EDGES, verticals: NO_EDGES, shapes };
  const horizontalRules: Edge[] = [];
  const verticalRules: Edge[] = [];
  for (const rule of rules) {
    const { x0, top, x1, bottom } = frame.fromPage(rule);
    if (x1 - x0 > bottom - top) horizontalRules.push(new Edge(top, x0, x1, true));
    else verticalRules.push(new Edge(x0, top, bottom, true));
  }
  const horizontalSides: Edge[] = [];
  const verticalSides: Edge[] = [];
  for (const { x0, top, x1, bottom } of findVisibleFills(fills, frame)) {
    if (x1 - x0 > BACKGROUND_WIDTH_RATIO * frame.width && bottom - top > BACKGROUND_HEIGHT_RATIO * frame.height)
      continue;
    horizontalSides.push(new Edge(top, x0, x1, false), new Edge(bottom, x0, x1, false));
    verticalSides.push(new Edge(x0, top, bottom, false), new Edge(x1, top, bottom, false));
  }
  return {
    horizontals: indexEdges(horizontalRules, horizontalSides),
    verticals: indexEdges(verticalRules, verticalSides),
    shapes,
  };
}

const isLongEnough = (edge: Edge): boolean => edge.to - edge.from >= MIN_EDGE_LENGTH_PT;
const snapAndJoin = (edges: Edge[]): Edge[] =>
  mergeEdges(edges, SNAP_TOLERANCE_PT, JOIN_TOLERANCE_PT, SNAP_TOLERANCE_PT);

function indexEdges(rules: Edge[], sides: Edge[]): EdgeIndex {
  const edges = snapAndJoin(rules);
  return new EdgeIndex(
    (sides.length === 0 ? edges : edges.concat(snapAndJoin(sides)).sort(compareEdgePositions)).filter(isLongEnough),
  );
}

/** A fill on its own colour is invisible, and strips painted one under another are one fill. */
function findVisibleFills(fills: readonly FilledRectangle[], frame: Frame): FilledRectangle[] {
  const visible: FilledRectangle[] = [];
  for (const fill of fills) {
    const box = frame.fromPage(fill);
    const last = visible.at(-1);
    if (last?.color === fill.color && continuesDown(last, box)) last.bottom = box.bottom;
    else if (!liesOnSameColor(visible, box, fill)) {
      visible.push({ x0: box.x0, top: box.top, x1: box.x1, bottom: box.bottom, color: fill.color });
    }
  }
  return visible;
}

const continuesDown = (above: Box, below: Box): boolean =>
  Math.abs(above.x0 - below.x0) + Math.abs(above.x1 - below.x1) + Math.abs(above.bottom - below.top) <
  SAME_SIDE_TOLERANCE_PT;

function liesOnSameColor(earlier: readonly FilledRectangle[], box: Box, { color }: FilledRectangle): boolean {
  for (let i = earlier.length - 1; i >= 0 && i >= earlier.length - MAX_SEARCHED_FILLS; i--) {
    if (contains(earlier[i], box, SAME_SIDE_TOLERANCE_PT)) return earlier[i].color === color;
  }
  return false;
}
