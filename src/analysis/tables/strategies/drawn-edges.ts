// Edges from paths as they are written, whether or not they show. The automatic finder uses visible rules instead.
import { type Box, createBoxBetween, getHeight, getWidth, intersectBoxes, intersects } from '../../../model/box.ts';
import { CLOSE, CURVE, MOVE, type PageModel, type PaintedPath } from '../../../model/page.ts';
import { Edge } from '../../graphics/edges.ts';
import { addSides, type Edges } from './edges.ts';

/** Points by which the ends of an edge may be out of line. A line drawn by hand is often a little askew. */
const ASKEW_PT = { side: 0.001, line: 1 };

/** `strict` takes only subpaths that are one straight line, and so no side of a rectangle. */
export function findDrawnEdges(model: PageModel, area: Box, strict: boolean): Edges {
  const edges: Edges = { horizontal: [], vertical: [] };
  for (const path of model.paths) {
    if (path.rectangle) {
      if (!strict && intersects(path, area)) addSides(edges, intersectBoxes(path, area));
      continue;
    }
    for (const { corners, line } of buildSubpaths(model, path)) {
      if (strict && !line) continue;
      for (let i = 1; i < corners.length; i++) {
        const [a, b] = [corners[i - 1], corners[i]];
        const box = createBoxBetween(model.points[a], model.points[a + 1], model.points[b], model.points[b + 1]);
        addSegment(edges, box, area, line ? ASKEW_PT.line : ASKEW_PT.side);
      }
    }
  }
  return edges;
}

/** `corners` are offsets into the page's points. A curve counts as the chord between its ends. */
function* buildSubpaths({ verbs }: PageModel, { firstVerb, endVerb, firstPoint }: PaintedPath) {
  for (let verb = firstVerb, next = firstPoint; verb < endVerb;) {
    const start = next;
    const corners = [start];
    for (next += 2; ++verb < endVerb && verbs[verb] !== MOVE;) {
      if (verbs[verb] !== CLOSE) next += verbs[verb] === CURVE ? 6 : 2;
      corners.push(verbs[verb] === CLOSE ? start : next - 2);
    }
    const line = next === start + 4;
    yield { corners: line ? [start, start + 2] : corners, line };
  }
}

function addSegment(edges: Edges, segment: Box, area: Box, askew: number): void {
  if (Math.min(getWidth(segment), getHeight(segment)) > askew || !intersects(segment, area)) return;
  const { x0, top, x1, bottom } = intersectBoxes(segment, area);
  if (getWidth(segment) >= getHeight(segment)) edges.horizontal.push(new Edge(top, x0, x1, true));
  else edges.vertical.push(new Edge(x0, top, bottom, true));
}
