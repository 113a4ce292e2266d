import { type Box, computeEnclosingBox, createBoxBetween, type Point } from './box.ts';

/**
 * The page rotated so that text of one direction reads left to right and top to bottom.
 * Analysis runs in a frame, so sideways and vertical text needs no rules of its own.
 */
export class Frame {
  /** Whole degrees clockwise, as displayed, from 0 to 359. Vertical writing is 90. */
  readonly angle: number;
  readonly width: number;
  readonly height: number;
  readonly cos: number;
  readonly sin: number;
  readonly #left: number;
  readonly #top: number;

  constructor(angle: number, pageWidth: number, pageHeight: number) {
    const radians = (angle * Math.PI) / 180;
    const exact = angle % 90 === 0 ? Math.round : Math.fround;
    const cos = exact(Math.cos(radians));
    const sin = exact(Math.sin(radians));
    this.angle = angle;
    this.cos = cos;
    this.sin = sin;
    this.width = Math.abs(pageWidth * cos) + Math.abs(pageHeight * sin);
    this.height = Math.abs(pageWidth * sin) + Math.abs(pageHeight * cos);
    this.#left = Math.min(0, pageWidth * cos) + Math.min(0, pageHeight * sin);
    this.#top = Math.min(0, -pageWidth * sin) + Math.min(0, pageHeight * cos);
  }

  /** The frame's x of a point on the page. */
  along(x: number, y: number): number {
    return x * this.cos + y * this.sin - this.#left;
  }

  /** The frame's y of a point on the page. */
  across(x: number, y: number): number {
    return y * this.cos - x * this.sin - this.#top;
  }

  pointOnPage(along: number, across: number): Point {
    const u = along + this.#left;
    const v = across + this.#top;
    return { x: u * this.cos - v * this.sin, y: u * this.sin + v * this.cos };
  }

  /** The page box around a frame box. An upright frame returns its argument. */
  toPage(box: Box): Box {
    return this.angle === 0 ? box : mapCorners(box, (x, y) => this.pointOnPage(x, y));
  }

  /** The frame box around a page box. An upright frame returns its argument. */
  fromPage(box: Box): Box {
    return this.angle === 0 ? box : mapCorners(box, (x, y) => ({ x: this.along(x, y), y: this.across(x, y) }));
  }
}

function mapCorners({ x0, top, x1, bottom }: Box, map: (x: number, y: number) => Point): Box {
  const [a, b, c, d] = [map(x0, top), map(x1, bottom), map(x1, top), map(x0, bottom)];
  return computeEnclosingBox([createBoxBetween(a.x, a.y, b.x, b.y), createBoxBetween(c.x, c.y, d.x, d.y)]);
}
