import { type Box, getCentreX, getCentreY, type Point } from '../../model/box.ts';
import { Frame } from '../../model/frame.ts';
import type { GreyImage } from '../../model/ocr.ts';
import { findEdgePoints } from './pixels.ts';

const MAX_SKEW_DEGREES = 15;
const COARSE_DEGREES = 0.25;
const FINE_DEGREES = 0.025;
/** Less than this moves nothing by more than a point. */
const MIN_SKEW_DEGREES = 0.08;
/** A picture with no lines is about as sharp at any angle. */
const CLEAR_GAIN = 1.02;
const SAMPLED_POINTS = 60_000;
const BIN_PIXELS = 2;

/** Degrees clockwise by which the lines are off horizontal, or off vertical on a rotated page. */
export function computeSkew(image: GreyImage, ink: number): number {
  const points = findEdgePoints(image, ink, SAMPLED_POINTS);
  const xs = Float32Array.from(points, (at) => (at % image.width) / BIN_PIXELS);
  const ys = Float32Array.from(points, (at) => Math.floor(at / image.width) / BIN_PIXELS);
  const maxOffset = Math.ceil((image.width + image.height) / BIN_PIXELS);
  // At the right angle, the points pile up on few rows and columns.
  const sharpness = (degrees: number): number => {
    const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
    const [rows, columns] = [new Int32Array(2 * maxOffset), new Int32Array(2 * maxOffset)];
    let pairs = 0;
    for (let i = 0; i < xs.length; i++) {
      pairs +=
        rows[(ys[i] * cos - xs[i] * sin + maxOffset) | 0]++ + columns[(xs[i] * cos + ys[i] * sin + maxOffset) | 0]++;
    }
    return pairs;
  };
  const sharpest = (centre: number, span: number, step: number): number => {
    const angles = Array.from({ length: Math.round((2 * span) / step) + 1 }, (_, i) => centre - span + i * step);
    const scores = angles.map(sharpness);
    return angles[scores.indexOf(Math.max(...scores))];
  };
  const skew = sharpest(sharpest(0, MAX_SKEW_DEGREES, COARSE_DEGREES), COARSE_DEGREES, FINE_DEGREES);
  return Math.abs(skew) >= MIN_SKEW_DEGREES && sharpness(skew) > CLEAR_GAIN * sharpness(0) ? skew : 0;
}

/** The turn about the page's centre that leads from a straightened scan to the page as displayed. */
export class Skew {
  readonly #radians: number;
  readonly #centre: Point;

  constructor(degrees: number, pageWidth: number, pageHeight: number) {
    this.#radians = (degrees * Math.PI) / 180;
    this.#centre = { x: pageWidth / 2, y: pageHeight / 2 };
  }

  /** `direction` is 1 towards the page, and -1 back. */
  point({ x, y }: Point, direction: 1 | -1): Point {
    const [cos, sin] = [Math.cos(this.#radians), direction * Math.sin(this.#radians)];
    const [dx, dy] = [x - this.#centre.x, y - this.#centre.y];
    return { x: this.#centre.x + dx * cos - dy * sin, y: this.#centre.y + dx * sin + dy * cos };
  }

  /** A box follows its centre and keeps its size, so it comes back unchanged, and a level rule stays level. */
  box(box: Box, direction: 1 | -1): Box {
    const { x, y } = this.point({ x: getCentreX(box), y: getCentreY(box) }, direction);
    const [dx, dy] = [x - getCentreX(box), y - getCentreY(box)];
    return { x0: box.x0 + dx, top: box.top + dy, x1: box.x1 + dx, bottom: box.bottom + dy };
  }
}

/** A frame in which a skewed scan is straight, while its boxes on the page lie where the ink is. */
export class SkewedFrame extends Frame {
  readonly #straight: Frame;
  readonly #skew: Skew;

  constructor(angle: number, pageWidth: number, pageHeight: number, skew: Skew) {
    super(angle, pageWidth, pageHeight);
    this.#straight = new Frame(angle, pageWidth, pageHeight);
    this.#skew = skew;
  }

  override along(x: number, y: number): number {
    const point = this.#skew.point({ x, y }, -1);
    return super.along(point.x, point.y);
  }

  override across(x: number, y: number): number {
    const point = this.#skew.point({ x, y }, -1);
    return super.across(point.x, point.y);
  }

  override pointOnPage(along: number, across: number): Point {
    return this.#skew.point(super.pointOnPage(along, across), 1);
  }

  override toPage(box: Box): Box {
    return this.#skew.box(this.#straight.toPage(box), 1);
  }

  override fromPage(box: Box): Box {
    return this.#straight.fromPage(this.#skew.box(box, -1));
  }
}
