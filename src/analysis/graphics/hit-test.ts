// Whether a path's fill or stroke paints a point.
import { type Box, createBoxBetween, growBox } from '../../model/box.ts';
import { CLOSE, CURVE, MOVE, type PageModel, type PaintedPath } from '../../model/page.ts';
import { BoxIndex } from './box-index.ts';

export type HitTest = (x: number, y: number) => boolean;

/** A straight segment of a flattened path. */
interface Edge extends Box {
  fromX: number;
  fromY: number;
  toX: number;
  toY: number;
  /** What follows it in its subpath. */
  end: typeof SMOOTH | typeof JOIN | typeof CAP;
  /** It is the first edge of an open subpath. */
  hasStartCap: boolean;
}

const SMOOTH = 0;
const JOIN = 1;
const CAP = 2;
/** Of `lineCap` and `lineJoin`. */
const ROUND_CAP = 1;
const SQUARE_CAP = 2;
const BEVEL_JOIN = 2;
/** The edges for a quarter circle then stay within 0.5% of its radius. */
const EDGES_PER_CURVE = 8;
/** A rounded rectangle has about 40. Up to this many are quicker to test than to search. */
const MAX_UNINDEXED_EDGES = 100;
/** Renderers draw a hairline one pixel wide. */
const MIN_LINE_WIDTH_PT = 0.5;

export function createFillTest(model: PageModel, path: PaintedPath): HitTest {
  const edges = flattenPath(model, path, true);
  const index = edges.length > MAX_UNINDEXED_EDGES ? new BoxIndex(edges) : null;
  return (x, y) => {
    const winding = computeWinding(index?.within({ x0: x, top: y, x1: path.x1, bottom: y }) ?? edges, x, y);
    return path.style.evenOdd ? winding % 2 !== 0 : winding !== 0;
  };
}

/** The signed count of `edges` that cross the ray from (x, y) to the right. */
function computeWinding(edges: readonly Edge[], x: number, y: number): number {
  let winding = 0;
  for (let i = 0; i < edges.length; i++) {
    const { fromY, toY } = edges[i];
    if (fromY <= y === toY <= y) continue;
    const { fromX, toX } = edges[i];
    if (fromX + ((y - fromY) / (toY - fromY)) * (toX - fromX) > x) winding += toY > fromY ? 1 : -1;
  }
  return winding;
}

/** It ignores the dash pattern, and takes a miter join for a round one, which lies inside it. */
export function createStrokeTest(model: PageModel, path: PaintedPath): HitTest {
  const edges = new BoxIndex(flattenPath(model, path, false));
  const { lineWidth, lineCap, lineJoin } = path.style;
  const radius = Math.max(lineWidth, MIN_LINE_WIDTH_PT) / 2;
  const isInEndSegment = (end: Edge['end'], overshoot: number, distance: number): boolean => {
    if (end === CAP && lineCap === SQUARE_CAP) return overshoot <= radius;
    const isRound = end === CAP ? lineCap === ROUND_CAP : end === SMOOTH || lineJoin !== BEVEL_JOIN;
    return isRound && Math.hypot(overshoot, distance) <= radius;
  };
  return (x, y) =>
    edges.within(growBox(createBoxBetween(x, y, x, y), Math.SQRT2 * radius)).some((edge) => {
      const dx = edge.toX - edge.fromX;
      const dy = edge.toY - edge.fromY;
      const length = Math.hypot(dx, dy);
      if (length === 0) return lineCap === ROUND_CAP && Math.hypot(x - edge.toX, y - edge.toY) <= radius;
      const along = ((x - edge.fromX) * dx + (y - edge.fromY) * dy) / length;
      const distance = Math.abs((x - edge.fromX) * dy - (y - edge.fromY) * dx) / length;
      if (distance > radius) return false;
      if (along < 0) return edge.hasStartCap && isInEndSegment(CAP, -along, distance);
      return along <= length || isInEndSegment(edge.end, along - length, distance);
    });
}

/** `closeSubpaths` closes those that the path leaves open, as filling does. */
function flattenPath({ verbs, points }: PageModel, path: PaintedPath, closeSubpaths: boolean): Edge[] {
  const edges: Edge[] = [];
  let firstEdge = 0;
  let [startX, startY, x, y] = [0, 0, 0, 0];
  const addEdge = (toX: number, toY: number, end: Edge['end']): void => {
    const { x0, top, x1, bottom } = createBoxBetween(x, y, toX, toY);
    edges.push({ x0, top, x1, bottom, fromX: x, fromY: y, toX, toY, end, hasStartCap: false });
    x = toX;
    y = toY;
  };
  const endSubpath = (isClosed: boolean): void => {
    if (edges.length === firstEdge) return;
    if (isClosed) addEdge(startX, startY, JOIN);
    else {
      edges[firstEdge].hasStartCap = true;
      edges[edges.length - 1].end = CAP;
    }
    firstEdge = edges.length;
  };
  for (let index = path.firstVerb, at = path.firstPoint; index < path.endVerb; index++) {
    const verb = verbs[index];
    if (verb === CLOSE) endSubpath(true);
    else if (verb === MOVE) {
      endSubpath(closeSubpaths);
      x = startX = points[at++];
      y = startY = points[at++];
    } else if (verb === CURVE) {
      const [fromX, fromY] = [x, y];
      for (let step = 1; step <= EDGES_PER_CURVE; step++) {
        const t = step / EDGES_PER_CURVE;
        addEdge(evaluateBezier(fromX, points, at, t), evaluateBezier(fromY, points, at + 1, t), t < 1 ? SMOOTH : JOIN);
      }
      at += 6;
    } else addEdge(points[at++], points[at++], JOIN);
  }
  endSubpath(closeSubpaths);
  return edges;
}

/** One coordinate of a cubic curve that leaves `start`, with its other three values at every second index from `at`. */
const evaluateBezier = (start: number, points: Float32Array, at: number, t: number): number =>
  (1 - t) ** 3 * start + 3 * t * (1 - t) * ((1 - t) * points[at] + t * points[at + 2]) + t ** 3 * points[at + 4];
