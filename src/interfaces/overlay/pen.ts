// How shapes look, in every format. Lengths are in points.
import type { Shape } from './shapes.ts';

export const LINE_WIDTH = 0.6;
export const FILL_OPACITY = 0.08;
export const POINT_SIZE = 3.5;
export const LABEL_SIZE = 6;

/** The start of a label's baseline: just above its shape, but on the page. */
export const getLabelOrigin = ({ type, x0, top }: Shape): [x: number, y: number] => [
  Math.max(0, type === 'point' ? x0 + POINT_SIZE : x0),
  Math.max(LABEL_SIZE, top - 2 * LINE_WIDTH),
];
