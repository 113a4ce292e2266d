/** A rectangle in points, measured from the top left of the page as displayed. */
export interface Box {
  x0: number;
  top: number;
  x1: number;
  bottom: number;
}

export interface Point {
  x: number;
  y: number;
}

export const getWidth = (box: Box): number => box.x1 - box.x0;
export const getHeight = (box: Box): number => box.bottom - box.top;
export const getArea = (box: Box): number => getWidth(box) * getHeight(box);
export const getCentreX = (box: Box): number => (box.x0 + box.x1) / 2;
export const getCentreY = (box: Box): number => (box.top + box.bottom) / 2;

/** Shared width; negative when the boxes are apart, by the size of the gap. */
export const measureOverlapX = (a: Box, b: Box): number => Math.min(a.x1, b.x1) - Math.max(a.x0, b.x0);

/** Shared height; negative when the boxes are apart, by the size of the gap. */
export const measureOverlapY = (a: Box, b: Box): number => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);

export const intersects = (a: Box, b: Box): boolean => measureOverlapX(a, b) >= 0 && measureOverlapY(a, b) >= 0;

export const containsPoint = (box: Box, x: number, y: number): boolean =>
  x >= box.x0 && x <= box.x1 && y >= box.top && y <= box.bottom;

export const containsCentre = (outer: Box, inner: Box): boolean =>
  containsPoint(outer, getCentreX(inner), getCentreY(inner));

export const contains = (outer: Box, inner: Box, tolerance = 0): boolean =>
  inner.x0 >= outer.x0 - tolerance &&
  inner.x1 <= outer.x1 + tolerance &&
  inner.top >= outer.top - tolerance &&
  inner.bottom <= outer.bottom + tolerance;

/** The shared part. It has a negative width or height when the boxes are apart. */
export const intersectBoxes = (a: Box, b: Box): Box => ({
  x0: Math.max(a.x0, b.x0),
  top: Math.max(a.top, b.top),
  x1: Math.min(a.x1, b.x1),
  bottom: Math.min(a.bottom, b.bottom),
});

export const growBox = (box: Box, margin: number): Box => ({
  x0: box.x0 - margin,
  top: box.top - margin,
  x1: box.x1 + margin,
  bottom: box.bottom + margin,
});

export const createBoxBetween = (xA: number, yA: number, xB: number, yB: number): Box => ({
  x0: Math.min(xA, xB),
  top: Math.min(yA, yB),
  x1: Math.max(xA, xB),
  bottom: Math.max(yA, yB),
});

/** Widens `box` in place to hold `other`. */
export function extend(box: Box, other: Box): void {
  if (other.x0 < box.x0) box.x0 = other.x0;
  if (other.top < box.top) box.top = other.top;
  if (other.x1 > box.x1) box.x1 = other.x1;
  if (other.bottom > box.bottom) box.bottom = other.bottom;
}

/** The smallest box around one or more boxes. */
export function computeEnclosingBox(boxes: readonly Box[]): Box {
  const around = { x0: Infinity, top: Infinity, x1: -Infinity, bottom: -Infinity };
  for (let i = 0; i < boxes.length; i++) extend(around, boxes[i]);
  return around;
}

/** Public coordinates have two decimals. Adding zero turns -0, which JSON cannot keep, into 0. */
export const roundPoints = (points: number): number => Math.round(points * 100) / 100 + 0;

export const roundBox = (box: Box): Box => ({
  x0: roundPoints(box.x0),
  top: roundPoints(box.top),
  x1: roundPoints(box.x1),
  bottom: roundPoints(box.bottom),
});
