// Small squares and circles that are drawn as checkboxes are, whatever text is around them.

import {
  type Box,
  computeEnclosingBox,
  contains,
  containsCentre,
  getArea,
  getCentreX,
  getCentreY,
  getHeight,
  getWidth,
  growBox,
  intersects,
} from '../../model/box.ts';
import { type Color, CURVE, LINE, MOVE, type PageModel, type PaintedPath, UNKNOWN_COLOR } from '../../model/page.ts';
import { BoxIndex } from '../graphics/box-index.ts';
import type { PageContent } from '../text/page-content.ts';

export interface DrawnBox extends Box {
  round: boolean;
  checked: boolean;
  /** Black all over. So are bullets and swatches. */
  blackened: boolean;
  /** Its outline and its tick. */
  paths: PaintedPath[];
}

interface Shape extends Box {
  round: boolean;
  /** Filled with a colour, with nothing to make it hollow. */
  solid: boolean;
}

const MIN_SIDE_PT = 4.5;
const MAX_SIDE_PT = 24;
const SQUARENESS = 0.78;
/** How much of a square's outline is straight, in widths. Round corners take some away. */
const MIN_STRAIGHT_SIDES = 2;
const MAX_STRAIGHT_SIDES = 4.6;
/** Strokes this close meet. */
const JOIN_PT = 1.3;
const BLACK = 0;
const PALE_CHANNEL = 0xe6;
/** How far, in sides of the box, a tick may stick out of it, and how small it may be. */
const TICK_OVERHANG = 0.6;
const MIN_TICK_SIZE = 0.25;
const MAX_TICK_STROKES = 3;
/** A pale fill that covers this much of a solid one leaves only an outline. */
const HOLLOW_RATIO = 0.5;
/** In sides: the cells of a comb are closer than the first, and the swatches of a legend than the second. */
const COMB_GAP = 0.45;
const MAX_LEGEND_DISTANCE = 20;
/** A page with more is a chart. */
const MAX_SHAPES = 1500;

const isPale = (color: Color): boolean =>
  color >= 0 && Math.min(color >> 16, (color >> 8) & 0xff, color & 0xff) >= PALE_CHANNEL;
const isInk = (color: Color | null): boolean => color !== null && !isPale(color);
const hasSideLength = (length: number): boolean => length >= MIN_SIDE_PT && length <= MAX_SIDE_PT;

function isSmallSquare(box: Box): boolean {
  const width = box.x1 - box.x0;
  const height = box.bottom - box.top;
  return (
    hasSideLength(width) && hasSideLength(height) && Math.min(width, height) >= SQUARENESS * Math.max(width, height)
  );
}

export function findDrawnBoxes(content: PageContent): DrawnBox[] {
  const { model } = content;
  if (model.paths.length === 0) return [];
  const shapes = findRuledSquares(content);
  for (const path of model.paths) {
    const shape = isSmallSquare(path) ? getShape(model, path) : null;
    if (shape) shapes.push(shape);
  }
  if (shapes.length === 0 || shapes.length > MAX_SHAPES) return [];

  const all = new BoxIndex(shapes);
  const isOutermost = (shape: Shape) =>
    all.nearest(shape, (other) => (containsCentre(other, shape) ? -getArea(other) - Number(other.solid) : Infinity)) ===
    shape;
  const outer = new BoxIndex(shapes.filter(isOutermost));
  // Most pages with a square have one or two, so only what is near them is indexed.
  const area = growBox(computeEnclosingBox(shapes), JOIN_PT);
  const rules = new BoxIndex(content.rules.filter((rule) => intersects(rule, area)));
  const free = outer.items.filter((shape) => !isCell(shape, outer, rules));
  if (free.length === 0) return [];
  const paths = new BoxIndex(model.paths.filter((path) => intersects(path, area)));
  const boxes = free.map((shape) => inspect(model, shape, paths));
  const swatches = new BoxIndex(free.filter((_, i) => boxes[i] === null));
  const kept = boxes.filter((box): box is DrawnBox => box !== null && !hasLike(box, swatches));
  const empty = new BoxIndex(kept.filter(({ checked }) => !checked));
  return kept.filter((box) => !box.blackened || hasLike(box, empty));
}

/** The shape of a path that is one square, rounded square or circle, or two of them, one inside the other. */
function getShape(model: PageModel, path: PaintedPath): Shape | null {
  const { fill, stroke } = path.style;
  if (fill === UNKNOWN_COLOR || (!isInk(fill) && !isInk(stroke))) return null;
  const { straight, slanted, curves, parts, offCircle } = buildSegments(model, path);
  const round = straight === 0 && curves >= 4 && offCircle <= (parts - 1) * curves;
  const sides = straight / getWidth(path) / parts;
  if (slanted > 0 || parts > 2 || !(round || (sides >= MIN_STRAIGHT_SIDES && sides <= MAX_STRAIGHT_SIDES))) return null;
  return { x0: path.x0, top: path.top, x1: path.x1, bottom: path.bottom, round, solid: isInk(fill) && parts === 1 };
}

/** `straight` is a length, and the rest are counts. */
function buildSegments({ verbs, points }: PageModel, path: PaintedPath) {
  const count = { straight: 0, slanted: 0, curves: 0, parts: 0, offCircle: 0 };
  for (let verb = path.firstVerb, at = path.firstPoint; verb < path.endVerb; verb++) {
    if (verbs[verb] === MOVE) {
      if (verb + 1 < path.endVerb) count.parts++;
      at += 2;
    } else if (verbs[verb] === CURVE) {
      count.curves++;
      at += 6;
      const radius = Math.hypot(points[at - 2] - getCentreX(path), points[at - 1] - getCentreY(path));
      if (Math.abs(radius - getWidth(path) / 2) > JOIN_PT / 2) count.offCircle++;
    } else if (verbs[verb] === LINE) {
      const [dx, dy] = [Math.abs(points[at] - points[at - 2]), Math.abs(points[at + 1] - points[at - 1])];
      if (Math.min(dx, dy) > JOIN_PT / 2) count.slanted++;
      else if (Math.max(dx, dy) > JOIN_PT / 2) count.straight += dx + dy;
      at += 2;
    }
  }
  return count;
}

/** Squares whose four sides are drawn one by one, or in one path with many others. */
function findRuledSquares({ rules }: PageContent): Shape[] {
  const short = rules.filter((rule) => rule.source !== 'shade' && hasSideLength(getWidth(rule) + getHeight(rule)));
  const tops = short.filter(({ orientation }) => orientation === 'horizontal');
  if (tops.length < 2 || short.length - tops.length < 2 || tops.length > 2 * MAX_SHAPES) return [];
  const index = new BoxIndex(short);
  const joins = (a: number, b: number) => Math.abs(a - b) <= JOIN_PT;
  return tops.flatMap((top) => {
    const hangsAt = (x: number) =>
      index
        .within(growBox({ ...top, x0: x, x1: x }, JOIN_PT))
        .find((side) => side.orientation === 'vertical' && joins(side.top, top.top));
    const [left, right] = [hangsAt(top.x0), hangsAt(top.x1)];
    if (!left || !right || !joins(left.bottom, right.bottom)) return [];
    const box = computeEnclosingBox([top, left, right]);
    const foot = { x0: getCentreX(box), top: box.bottom, x1: getCentreX(box), bottom: box.bottom };
    return isSmallSquare(box) && index.within(growBox(foot, JOIN_PT)).length > 0
      ? [{ ...box, round: false, solid: false }]
      : [];
  });
}

/** A cell of a table or a comb, or a marker on a line. A checkbox may touch one rule, but none crosses it. */
function isCell(shape: Shape, shapes: BoxIndex<Shape>, rules: BoxIndex<Box>): boolean {
  const gap = COMB_GAP * getWidth(shape);
  const level = { x0: shape.x0 - gap, top: getCentreY(shape), x1: shape.x1 + gap, bottom: getCentreY(shape) };
  if (shapes.within(level).length > 1) return true;
  const others = rules.within(growBox(shape, JOIN_PT / 2)).filter((rule) => !contains(shape, rule, JOIN_PT));
  const inner = growBox(shape, -getWidth(shape) / 4);
  const sides = new Set<string>();
  for (const rule of others) {
    const horizontal = getWidth(rule) > getHeight(rule);
    const [at, from, to] = horizontal ? [rule.top, inner.top, inner.bottom] : [rule.x0, inner.x0, inner.x1];
    if (at > from && at < to) return true;
    sides.add(`${horizontal} ${at <= from}`);
  }
  return sides.size >= 2;
}

/** Null for a swatch: a shape that is coloured or hatched rather than empty or ticked. */
function inspect(model: PageModel, shape: Shape, index: BoxIndex<PaintedPath>): DrawnBox | null {
  const side = getWidth(shape);
  const paths = index
    .within(shape)
    .filter(
      (path) =>
        contains(shape, path, TICK_OVERHANG * side) && (containsCentre(shape, path) || contains(shape, path, JOIN_PT)),
    );
  const inner = growBox(shape, -side / 8);
  const isGround = (path: PaintedPath) =>
    path.style.fill !== null &&
    getArea(path) >= HOLLOW_RATIO * getArea(shape) &&
    buildSegments(model, path).slanted === 0;
  const ground = paths.sort((a, b) => a.order - b.order).findLast(isGround);
  const solid = shape.solid && isInk(ground?.style.fill ?? null);
  let strokes = 0;
  for (const path of paths) {
    const { fill, stroke } = path.style;
    const shows = solid
      ? [fill, stroke].some((color) => color !== null && isPale(color))
      : isInk(fill) || isInk(stroke);
    if (!shows || Math.min(getWidth(path), getHeight(path)) < MIN_TICK_SIZE * side) continue;
    const { slanted, parts } = buildSegments(model, path);
    if (
      slanted > 0 ||
      (!contains(path, inner) && containsCentre(inner, path)) ||
      (!shape.round && !getShape(model, path) && isInk(stroke))
    )
      strokes += parts;
  }
  const blackened = solid && strokes === 0;
  if (strokes > MAX_TICK_STROKES || (blackened && ground?.style.fill !== BLACK)) return null;
  const checked =
    blackened || strokes > 0 || model.images.some((image) => contains(shape, image, TICK_OVERHANG * side));
  return {
    x0: shape.x0,
    top: shape.top,
    x1: shape.x1,
    bottom: shape.bottom,
    round: shape.round,
    checked,
    blackened,
    paths,
  };
}

/** Whether one of the same size stands in its row or its column, as in a legend or a list of options. */
function hasLike(box: Box, others: BoxIndex<Box>): boolean {
  const isLike = (other: Box) =>
    Math.abs(getWidth(other) - getWidth(box)) < JOIN_PT &&
    Math.min(Math.abs(other.x0 - box.x0), Math.abs(other.top - box.top)) < JOIN_PT;
  return others.within(growBox(box, MAX_LEGEND_DISTANCE * getWidth(box))).some(isLike);
}
