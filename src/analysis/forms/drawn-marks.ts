// Ticks and crosses that are drawn as paths with no box around them, as in the cells of a comparison table.
import { type Box, getCentreX, getCentreY, getHeight, getWidth, growBox } from '../../model/box.ts';
import { CURVE, LINE, MOVE, type PageModel, type PaintedPath } from '../../model/page.ts';
import { BoxIndex } from '../graphics/box-index.ts';
import type { PageContent } from '../text/page-content.ts';
import { findLeftNeighbour, findRightNeighbour } from './neighbours.ts';

export interface DrawnMark extends Box {
  /** A tick, or else a cross. */
  checked: boolean;
  paths: PaintedPath[];
}

const MIN_SIDE_PT = 3.5;
const MAX_SIDE_PT = 20;
const MAX_ASPECT_RATIO = 2;
/** The outline of a cross has 12 corners, and a move and a close. */
const MAX_VERB_COUNT = 15;
/** The marks of one table share a centre line to within this. */
const ALIGNMENT_TOLERANCE_PT = 2;

type Shape = 'tick' | 'cross' | 'rising' | 'falling' | null;

/** Runs on every page. `taken` are the paths of its checkboxes. */
export function findDrawnMarks(content: PageContent, taken: readonly { paths: PaintedPath[] }[]): DrawnMark[] {
  const { model } = content;
  const { paths } = model;
  const marks: DrawnMark[] = [];
  let hasTick = false;
  for (let i = 0; i < paths.length; i++) {
    const path = paths[i];
    if (path.rectangle || path.endVerb - path.firstVerb > MAX_VERB_COUNT) continue;
    const width = path.x1 - path.x0;
    const height = path.bottom - path.top;
    if (width < MIN_SIDE_PT || width > MAX_SIDE_PT || height < MIN_SIDE_PT) continue;
    if (width > MAX_ASPECT_RATIO * height || height > MAX_ASPECT_RATIO * width) continue;
    const shape = classifyShape(model, path);
    const { x0, top, x1, bottom } = path;
    if (shape === 'tick' || shape === 'cross')
      marks.push({ x0, top, x1, bottom, checked: shape === 'tick', paths: [path] });
    else if (shape !== null && i + 1 < paths.length && completesCross(model, path, shape, paths[i + 1])) {
      marks.push({ x0, top, x1, bottom, checked: false, paths: [path, paths[++i]] });
    }
    hasTick ||= shape === 'tick';
  }
  // Crosses with no tick among them are the markers of a chart.
  return hasTick && marks.length > 1 ? selectTableMarks(marks, content, taken) : [];
}

function completesCross(model: PageModel, first: PaintedPath, shape: Shape, second: PaintedPath): boolean {
  const offset = Math.abs(first.x0 - second.x0) + Math.abs(first.top - second.top) + Math.abs(first.x1 - second.x1);
  return (
    offset < ALIGNMENT_TOLERANCE_PT && classifyShape(model, second) === (shape === 'rising' ? 'falling' : 'rising')
  );
}

/** From the corners of `path`, scaled so that its box is the unit square. */
function classifyShape({ verbs, points }: PageModel, path: PaintedPath): Shape {
  const corners: [x: number, y: number][] = [];
  let moveCount = 0;
  for (let verb = path.firstVerb, at = path.firstPoint; verb < path.endVerb; verb++) {
    if (verbs[verb] === CURVE) return null;
    if (verbs[verb] !== MOVE && verbs[verb] !== LINE) continue;
    if (verbs[verb] === MOVE) moveCount++;
    corners.push([(points[at++] - path.x0) / getWidth(path), (points[at++] - path.top) / getHeight(path)]);
  }
  const countNear = (x: number, y: number, radius: number): number =>
    corners.filter((corner) => Math.hypot(corner[0] - x, corner[1] - y) <= radius).length;
  const isOpen = path.style.fill === null && verbs[path.endVerb - 1] === LINE;
  const [topLeft, topRight, bottomLeft, bottomRight] = [0, 1, 2, 3].map((index) =>
    countNear(index & 1, index >> 1, 0.26),
  );
  const hasAllCorners = topLeft * topRight * bottomLeft * bottomRight > 0;
  if (isOpen && corners.length === 2) return topLeft > 0 ? 'falling' : 'rising';
  if (isOpen && corners.length === 4 && moveCount === 2) {
    const isDiagonal = Math.abs(corners[0][0] - corners[1][0]) > 0.5 && Math.abs(corners[0][1] - corners[1][1]) > 0.5;
    return hasAllCorners && isDiagonal ? 'cross' : null;
  }
  if (moveCount > 1) return null;
  if (!isOpen && corners.length >= 12) return hasAllCorners && countNear(0.5, 0.5, 0.26) >= 4 ? 'cross' : null;
  // A stroke of three points, or the outline of one: a short arm down to the right, and a long one up.
  if (isOpen ? corners.length !== 3 : corners.length < 6 || corners.length > 7) return null;
  const isTick = topRight > 0 && topLeft + bottomLeft + bottomRight === 0 && countNear(0, 0.55, 0.3) > 0;
  return isTick && countNear(0.35, 1, 0.17) > 0 ? 'tick' : null;
}

/** The marks that stand alone, on a row of text, in line with another. A logo has no like, and a marker lies on a plot. */
function selectTableMarks(
  marks: readonly DrawnMark[],
  { model, layers }: PageContent,
  taken: readonly { paths: PaintedPath[] }[],
): DrawnMark[] {
  const layer = layers.at(0);
  if (layer?.frame.angle !== 0) return [];
  const takenPaths = new Set(taken.flatMap(({ paths }) => paths));
  const phrases = new BoxIndex(layer.phrases);
  const strokes = new BoxIndex(model.paths.filter(({ rectangle, style }) => !rectangle && style.fill === null));
  const isSlanted = (path: PaintedPath): boolean =>
    path.endVerb - path.firstVerb !== 5 && Math.min(getWidth(path), getHeight(path)) > 1;
  const kept = marks.filter((mark) => {
    if (takenPaths.has(mark.paths[0]) || phrases.within(growBox(mark, -1)).length > 0) return false;
    // A circle around the mark is its own. A longer line that passes it is a plot.
    const isPlot = (path: PaintedPath) =>
      isSlanted(path) && getWidth(path) > 2 * MAX_SIDE_PT && model.verbs[path.endVerb - 1] === LINE;
    if (strokes.within(mark).some(isPlot)) return false;
    return (findLeftNeighbour(phrases, mark, Infinity) ?? findRightNeighbour(phrases, mark, Infinity)) !== null;
  });
  const centres = new BoxIndex(
    kept.map((mark) => ({
      x0: getCentreX(mark),
      top: getCentreY(mark),
      x1: getCentreX(mark),
      bottom: getCentreY(mark),
    })),
  );
  const aligned = kept.filter((_, index) => {
    const near = growBox(centres.items[index], ALIGNMENT_TOLERANCE_PT);
    return [
      { ...near, x0: 0, x1: model.width },
      { ...near, top: 0, bottom: model.height },
    ].some((band) => centres.within(band).length > 1);
  });
  return aligned.some(({ checked }) => checked) ? aligned : [];
}
