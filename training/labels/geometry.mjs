// Boxes as `[x0, top, x1, bottom]`, the form that label files use.

export const toBox = ({ x0, top, x1, bottom }) => [x0, top, x1, bottom];
export const getCenterX = (box) => (box[0] + box[2]) / 2;
export const getCenterY = (box) => (box[1] + box[3]) / 2;
export const roundBox = (box) => box.map((value) => Math.round(value * 10) / 10);
export const expandBox = (box, margin) => [box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin];

/** Negative if the boxes overlap horizontally. */
export const getGapX = (a, b) => Math.max(a[0], b[0]) - Math.min(a[2], b[2]);
/** Negative if the boxes overlap vertically. */
export const getGapY = (a, b) => Math.max(a[1], b[1]) - Math.min(a[3], b[3]);
export const getDistance = (a, b) => Math.max(0, getGapX(a, b)) + Math.max(0, getGapY(a, b));

export function containsCenter(outer, inner) {
  const x = getCenterX(inner);
  const y = getCenterY(inner);
  return x >= outer[0] && x <= outer[2] && y >= outer[1] && y <= outer[3];
}

export const uniteBoxes = (boxes) =>
  boxes.reduce((a, b) => [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])]);

/** Maps a page point to the frame in which text at `angle` degrees clockwise is upright. */
export function rotatePoint(x, y, angle) {
  const [sin, cos] = [Math.sin((angle * Math.PI) / 180), Math.cos((angle * Math.PI) / 180)];
  return [x * cos + y * sin, y * cos - x * sin];
}

/** `rotatePoint` for a box. `angle` is a multiple of 90. */
export function rotateBox(box, angle) {
  if (angle === 0) return box;
  const [a, b] = [rotatePoint(box[0], box[1], angle), rotatePoint(box[2], box[3], angle)];
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[0], b[0]), Math.max(a[1], b[1])];
}
