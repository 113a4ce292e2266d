// The drawn lines that could strike through text.
import { type Box, createBoxBetween } from '../../model/box.ts';
import type { Frame } from '../../model/frame.ts';
import { CLOSE, type Color, CURVE, MOVE, type PageModel, type PaintedPath } from '../../model/page.ts';

/** A horizontal line in a frame. */
export interface StrikeLine {
  x0: number;
  x1: number;
  y: number;
  thickness: number;
  color: Color;
  path: PaintedPath;
}

/** A twentieth of an em is usual, so this allows for 80-point text. */
const MAX_THICKNESS_PT = 4;
const MIN_LENGTH_PT = 1;
const MIN_ALPHA = 0.3;
/** A line has two points, and a rectangle four or five. */
const MAX_SUBPATH_POINTS = 5;
const COLLINEAR_TOLERANCE_PT = 0.25;
/** Joins the segments of a table rule or a dashed grid line, so that each is judged by its whole length. */
const MAX_JOINED_GAP_PT = 4;

/** The solid, visible horizontal lines in `frame`, sorted by `y`. */
export function findStrikeLines(model: PageModel, frame: Frame): StrikeLine[] {
  const lines: StrikeLine[] = [];
  for (const path of model.paths) {
    const { stroke, dash, strokeAlpha, fillAlpha } = path.style;
    if (stroke === null ? fillAlpha < MIN_ALPHA : strokeAlpha < MIN_ALPHA || dash.length > 0) continue;
    if (path.rectangle || path.endVerb - path.firstVerb === 2) addLine(lines, path, path, frame);
    else addSubpaths(lines, model, path, frame);
  }
  return lines.length > 1 ? joinCollinear(lines) : lines;
}

function addLine(lines: StrikeLine[], path: PaintedPath, pageBox: Box, frame: Frame): void {
  const { x0, top, x1, bottom } = frame.fromPage(pageBox);
  const { stroke, fill, lineWidth } = path.style;
  const thickness = bottom - top + (stroke === null ? 0 : lineWidth);
  if (thickness > MAX_THICKNESS_PT || x1 - x0 < Math.max(MIN_LENGTH_PT, 2 * thickness)) return;
  lines.push({ x0, x1, y: (top + bottom) / 2, thickness, color: stroke ?? fill ?? 0, path });
}

/** Stops at the first subpath that is neither a line nor a quadrilateral, since the path is then a drawing. */
function addSubpaths(lines: StrikeLine[], { verbs, points }: PageModel, path: PaintedPath, frame: Frame): void {
  let point = path.firstPoint;
  for (let verb = path.firstVerb; verb < path.endVerb;) {
    const box = createBoxBetween(points[point], points[point + 1], points[point], points[point + 1]);
    let pointCount = 0;
    do {
      if (verbs[verb] === CLOSE) continue;
      if (verbs[verb] === CURVE || ++pointCount > MAX_SUBPATH_POINTS) return;
      box.x0 = Math.min(box.x0, points[point]);
      box.x1 = Math.max(box.x1, points[point++]);
      box.top = Math.min(box.top, points[point]);
      box.bottom = Math.max(box.bottom, points[point++]);
    } while (++verb < path.endVerb && verbs[verb] !== MOVE);
    addLine(lines, path, box, frame);
  }
}

function joinCollinear(lines: StrikeLine[]): StrikeLine[] {
  lines.sort((a, b) => a.y - b.y);
  for (let i = 1; i < lines.length; i++) {
    if (lines[i].y - lines[i - 1].y <= COLLINEAR_TOLERANCE_PT) lines[i].y = lines[i - 1].y;
  }
  const joined: StrikeLine[] = [];
  let last: StrikeLine | undefined;
  for (const line of lines.sort((a, b) => a.y - b.y || a.x0 - b.x0)) {
    if (last?.y === line.y && line.x0 - last.x1 <= MAX_JOINED_GAP_PT) {
      last.x1 = Math.max(last.x1, line.x1);
    } else {
      last = line;
      joined.push(line);
    }
  }
  return joined;
}
