import { getArea, type Point, roundBox, roundPoints } from '../../model/box.ts';
import { CLOSE, CURVE, MOVE, type PageModel, type PaintedPath, toHexColor } from '../../model/page.ts';
import type { Path, PathSegment } from '../../model/path.ts';

export interface PathOptions {
  /** `true` keeps fills that cover nearly the whole page. */
  backgrounds?: boolean;
}

const LINE_CAPS = ['butt', 'round', 'square'] as const;
const LINE_JOINS = ['miter', 'round', 'bevel'] as const;
const BACKGROUND_RATIO = 0.95;

export function buildPaths(model: PageModel, { backgrounds }: PathOptions): Path[] {
  const isBackground = (path: PaintedPath): boolean =>
    path.rectangle && path.style.stroke === null && getArea(path) > BACKGROUND_RATIO * model.width * model.height;
  return model.paths.filter((path) => backgrounds || !isBackground(path)).map((path) => describe(model, path));
}

function describe(model: PageModel, path: PaintedPath): Path {
  const { style } = path;
  return {
    ...roundBox(path),
    paint: style.fill === null ? 'stroke' : style.stroke === null ? 'fill' : 'fill-stroke',
    segments: buildSegments(model, path),
    rectangle: path.rectangle,
    fillColor: style.fill === null ? null : toHexColor(style.fill),
    strokeColor: style.stroke === null ? null : toHexColor(style.stroke),
    fillOpacity: roundPoints(style.fillAlpha),
    strokeOpacity: roundPoints(style.strokeAlpha),
    evenOdd: style.evenOdd,
    lineWidth: roundPoints(style.lineWidth),
    lineCap: LINE_CAPS[style.lineCap] ?? 'butt',
    lineJoin: LINE_JOINS[style.lineJoin] ?? 'miter',
    dash: style.dash.map(roundPoints),
    dashPhase: roundPoints(style.dashPhase),
    layer: style.layer,
    order: path.order,
  };
}

function buildSegments({ verbs, points }: PageModel, { firstVerb, endVerb, firstPoint }: PaintedPath): PathSegment[] {
  let at = firstPoint;
  const next = (): Point => ({ x: roundPoints(points[at++]), y: roundPoints(points[at++]) });
  return Array.from(verbs.subarray(firstVerb, endVerb), (verb): PathSegment => {
    if (verb === CLOSE) return { type: 'close', points: [] };
    if (verb === CURVE) return { type: 'curve', points: [next(), next(), next()] };
    return { type: verb === MOVE ? 'move' : 'line', points: [next()] };
  });
}
