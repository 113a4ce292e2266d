import type { Box } from './box.ts';
import { enlargeArray } from './growable.ts';
import { CLOSE, CURVE, LINE, MOVE, type PaintedPath, type PathStyle } from './page.ts';

const INITIAL_VERBS = 1024;
const MAX_NUMBERS_PER_VERB = 6;
const SQUARENESS_PT = 0.01;

/** Collects path outlines in page coordinates. A path is built, then painted or discarded. */
export class PathBuilder {
  verbs = new Uint8Array(INITIAL_VERBS);
  points = new Float32Array(INITIAL_VERBS * MAX_NUMBERS_PER_VERB);
  verbCount = 0;
  pointCount = 0;
  private firstVerb = 0;
  private firstPoint = 0;

  get isEmpty(): boolean {
    return this.pointCount === this.firstPoint;
  }

  /** True if the current path is at most one point. */
  get isDegenerate(): boolean {
    return this.pointCount - this.firstPoint <= 2;
  }

  moveTo(x: number, y: number): void {
    this.addVerb(MOVE);
    this.addPoint(x, y);
  }

  lineTo(x: number, y: number): void {
    this.addVerb(this.isEmpty ? MOVE : LINE);
    this.addPoint(x, y);
  }

  curveTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): void {
    if (this.isEmpty) this.moveTo(x1, y1);
    this.addVerb(CURVE);
    this.addPoint(x1, y1);
    this.addPoint(x2, y2);
    this.addPoint(x, y);
  }

  close(): void {
    if (!this.isEmpty) this.addVerb(CLOSE);
  }

  /** Bounds of the current path, control points included. */
  bounds(): Box {
    const { points, firstPoint, pointCount } = this;
    let x0 = points[firstPoint];
    let top = points[firstPoint + 1];
    let x1 = x0;
    let bottom = top;
    for (let i = firstPoint + 2; i < pointCount; i += 2) {
      const x = points[i];
      const y = points[i + 1];
      if (x < x0) x0 = x;
      else if (x > x1) x1 = x;
      if (y < top) top = y;
      else if (y > bottom) bottom = y;
    }
    return { x0, top, x1, bottom };
  }

  /** Whether the current path is one upright rectangle. */
  isRectangle(): boolean {
    const { points, verbs, firstPoint: first, firstVerb } = this;
    const corners = (this.pointCount - first) / 2;
    if (corners !== 4 && corners !== 5) return false;
    for (let i = 1; i < corners; i++) if (verbs[firstVerb + i] !== LINE) return false;
    if (corners === 5 && !(same(points, first, first + 8) && same(points, first + 1, first + 9))) return false;
    // Sides alternate between keeping x and keeping y, and either may come first.
    const kept = same(points, first, first + 2) && same(points, first + 4, first + 6) ? first : first + 1;
    const other = kept === first ? first + 1 : first;
    return (
      same(points, kept, kept + 2) &&
      same(points, kept + 4, kept + 6) &&
      same(points, other + 2, other + 4) &&
      same(points, other + 6, other)
    );
  }

  discard(): void {
    this.verbCount = this.firstVerb;
    this.pointCount = this.firstPoint;
  }

  /** Ends the current path and keeps its outline. */
  take(style: PathStyle, clip: Box, shapedClip: boolean, order: number): PaintedPath {
    const { x0, top, x1, bottom } = this.bounds();
    const { firstVerb, firstPoint, verbCount: endVerb } = this;
    const rectangle = this.isRectangle();
    this.firstVerb = endVerb;
    this.firstPoint = this.pointCount;
    return { x0, top, x1, bottom, firstVerb, endVerb, firstPoint, rectangle, style, clip, shapedClip, order };
  }

  clear(): void {
    this.firstVerb = 0;
    this.firstPoint = 0;
    this.discard();
  }

  private addVerb(verb: number): void {
    if (this.verbCount === this.verbs.length) {
      this.verbs = enlargeArray(this.verbs, 0);
      this.points = enlargeArray(this.points, 0);
    }
    this.verbs[this.verbCount++] = verb;
  }

  private addPoint(x: number, y: number): void {
    this.points[this.pointCount++] = x;
    this.points[this.pointCount++] = y;
  }
}

const same = (points: Float32Array, a: number, b: number): boolean => Math.abs(points[a] - points[b]) < SQUARENESS_PT;
