import type { Box } from './box.ts';
import { REPLACEMENT } from './characters.ts';
import type { WarningCode } from './errors.ts';
import { Frame } from './frame.ts';
import { enlargeArray } from './growable.ts';
import type { Budget } from './limits.ts';
import {
  type Engine,
  type GlyphReference,
  type Glyphs,
  getBaselineAt,
  type ImagePlacement,
  type Mark,
  type PageGeometry,
  type PageModel,
  type PathStyle,
  type Run,
  type TextStyle,
  UNMAPPED,
} from './page.ts';
import { copyRun, copyStyle } from './page-copies.ts';
import { PathBuilder } from './path-builder.ts';

const INITIAL_GLYPHS = 8192;
/** Text this close to a quarter turn, as over a skewed scan, is analysed as if it were on it. */
const SNAP_DEGREES = 4;
const SAME_BASELINE_PT = 0.01;
const NO_VERBS = new Uint8Array(0);
const NO_POINTS = new Float32Array(0);

/**
 * The one way an engine fills a page: `begin`, then text, paths and images in drawing order, then `finish`.
 * All coordinates are on the page as displayed. Buffers are reused, so a builder makes one page at a time.
 */
export class PageBuilder {
  readonly path = new PathBuilder();
  /** Glyph buffers. A hot loop may call `reserve`, write `code`, `start` and `stop` itself, raise `count`, and call `extendBounds`. */
  code = new Int32Array(INITIAL_GLYPHS);
  start = new Float32Array(INITIAL_GLYPHS);
  stop = new Float32Array(INITIAL_GLYPHS);
  count = 0;
  /** The frame x of the point last given to `beginRun`. */
  origin = 0;
  /** By glyph index, the horizontal advance in ems of each glyph that a vertical font showed by itself. */
  readonly uprightWidths = new Map<number, number>();
  private left = Infinity;
  private right = -Infinity;
  private page!: PageModel;
  private frames: Frame[] = [];
  private painted = 0;
  private readonly budget: Budget;

  constructor(budget: Budget) {
    this.budget = budget;
  }

  get runs(): readonly Run[] {
    return this.page.runs;
  }

  begin(number: number, engine: Engine, { width, height, rotation, transform, boxes }: PageGeometry): void {
    this.count = 0;
    this.painted = 0;
    this.path.clear();
    this.uprightWidths.clear();
    this.frames = [new Frame(0, width, height)];
    this.page = {
      number,
      engine,
      width,
      height,
      rotation,
      transform,
      boxes,
      area: { x0: 0, top: 0, x1: width, bottom: height },
      glyphs: NO_GLYPHS,
      runs: [],
      paths: [],
      verbs: NO_VERBS,
      points: NO_POINTS,
      images: [],
      marks: [],
      markedForms: [],
      hasTransparency: false,
      hasOcrText: false,
      warnings: [],
      diagnostics: [],
      tentativeDiagnostics: [],
    };
  }

  /** Starts text whose baseline leaves (x, y) in the direction (dx, dy), which need not have length 1. */
  beginRun(x: number, y: number, dx: number, dy: number, size: number, style: TextStyle, clip: Box): void {
    const upright = dy === 0 && dx >= 0;
    const frame = upright ? this.frames[0] : this.frameFor(dx, dy);
    const slope = upright ? 0 : (dy * frame.cos - dx * frame.sin) / (dx * frame.cos + dy * frame.sin) || 0;
    const origin = frame.along(x, y);
    const baseline = frame.across(x, y);
    const { runs } = this.page;
    this.origin = origin;
    if (runs.length > 0) {
      const last = runs[runs.length - 1];
      const continues =
        last.style === style &&
        Math.abs(getBaselineAt(last, origin) - baseline) < SAME_BASELINE_PT &&
        last.size === size &&
        last.frame === frame &&
        last.clip === clip &&
        last.order === this.painted;
      if (continues) return;
      this.endRun(last);
    }
    const first = this.count;
    const order = this.painted;
    runs.push({
      first,
      end: first,
      frame,
      origin,
      baseline,
      left: origin,
      right: origin,
      slope,
      size,
      style,
      clip,
      order,
    });
    this.left = origin;
    this.right = origin;
  }

  /** Makes room for `extra` more glyphs. It may replace the buffers. */
  reserve(extra: number): void {
    const needed = this.count + extra;
    if (needed <= this.code.length) return;
    this.checkGlyphs(needed);
    this.code = enlargeArray(this.code, needed);
    this.start = enlargeArray(this.start, needed);
    this.stop = enlargeArray(this.stop, needed);
  }

  /** Adds one of `glyphCodes`, or REPLACEMENT if it is unmapped, at distances from the point given to `beginRun`. */
  addGlyph(code: number, from: number, to: number): void {
    this.reserve(1);
    this.code[this.count] = code;
    this.start[this.count] = this.origin + from;
    this.stop[this.count++] = this.origin + to;
    this.extendBounds(this.origin + Math.min(from, to), this.origin + Math.max(from, to));
  }

  /** Notes how far the current run extends. */
  extendBounds(left: number, right: number): void {
    if (left < this.left) this.left = left;
    if (right > this.right) this.right = right;
  }

  /** Adds several code points that share one advance. */
  addGlyphs(codes: readonly number[], from: number, to: number): void {
    const widthPerCode = (to - from) / codes.length;
    for (let i = 0; i < codes.length; i++)
      this.addGlyph(codes[i], from + i * widthPerCode, from + (i + 1) * widthPerCode);
  }

  /** Like `addGlyphs`, in a run of their own whose style has `glyph`. */
  addReferencedGlyph(codes: readonly number[], from: number, to: number, glyph: GlyphReference): void {
    const { style } = this.page.runs[this.page.runs.length - 1];
    this.splitRun(copyStyle(style, { glyph }), this.origin + from);
    this.addGlyphs(codes, from, to);
    this.splitRun(style, this.origin + to);
  }

  /** Ends the current run, and continues its baseline at `x` in `style`. */
  private splitRun(style: TextStyle, x: number): void {
    const { runs } = this.page;
    const run = runs[runs.length - 1];
    const { count: first } = this;
    this.endRun(run);
    runs.push(
      copyRun(run, { first, end: first, origin: x, baseline: getBaselineAt(run, x), left: x, right: x, style }),
    );
    this.left = x;
    this.right = x;
  }

  /** Takes back the glyphs from index `from` on, which must start a run. */
  discardText(from: number): void {
    const { runs } = this.page;
    while (runs.length > 0 && runs[runs.length - 1].first >= from) runs.pop();
    this.count = from;
    // The run before is open again, and may not have been ended yet.
    const last = runs.at(-1);
    if (last) this.extendBounds(last.left, last.right);
  }

  /** Paints what was built on `path`. */
  paintPath(style: PathStyle, clip: Box, shapedClip: boolean): void {
    if (!this.path.isEmpty) this.page.paths.push(this.path.take(style, clip, shapedClip, this.painted++));
  }

  addImage(image: Omit<ImagePlacement, 'order'>): void {
    const { x0, top, x1, bottom, matrix, pixelWidth, pixelHeight, opaqueStream, recolors, mark, clip, source } = image;
    const order = this.painted++;
    this.page.images.push({
      x0,
      top,
      x1,
      bottom,
      matrix,
      pixelWidth,
      pixelHeight,
      opaqueStream,
      recolors,
      mark,
      clip,
      source,
      order,
    });
  }

  addMark(mark: Mark): void {
    this.page.marks.push(mark);
  }

  /** Returns the form's index in `markedForms`. */
  addMarkedForm(form: unknown): number {
    return this.page.markedForms.push(form) - 1;
  }

  noteTransparency(): void {
    this.page.hasTransparency = true;
  }

  warn(code: WarningCode, message: string): void {
    this.page.warnings.push({ code, page: this.page.number, message });
  }

  finish(): PageModel {
    const { page, path } = this;
    this.checkGlyphs(this.count);
    if (page.runs.length > 0) this.endRun(page.runs[page.runs.length - 1]);
    page.glyphs = this.copyGlyphs(page.runs);
    if (page.paths.length > 0) {
      page.verbs = path.verbs.slice(0, path.verbCount);
      page.points = path.points.slice(0, path.pointCount);
    }
    return page;
  }

  private checkGlyphs(count: number): void {
    if (count > this.budget.limits.glyphs) throw this.budget.exceeded('glyphs', `the text of page ${this.page.number}`);
  }

  private endRun(run: Run): void {
    run.end = this.count;
    run.left = this.left;
    run.right = this.right;
    if (run.end === run.first) this.page.runs.pop();
  }

  private frameFor(dx: number, dy: number): Frame {
    const degrees = (Math.atan2(dy, dx) * 180) / Math.PI || 0;
    const quarter = Math.round(degrees / 90) * 90;
    const angle = ((Math.abs(degrees - quarter) <= SNAP_DEGREES ? quarter : Math.round(degrees)) + 360) % 360;
    for (const frame of this.frames) if (frame.angle === angle) return frame;
    const frame = new Frame(angle, this.page.width, this.page.height);
    this.frames.push(frame);
    return frame;
  }

  private copyGlyphs(runs: readonly Run[]): Glyphs {
    const { count } = this;
    const glyphs = allocateGlyphs(count);
    const { code, run, flags } = glyphs;
    code.set(this.code.subarray(0, count));
    glyphs.start.set(this.start.subarray(0, count));
    glyphs.stop.set(this.stop.subarray(0, count));
    for (let index = 1; index < runs.length; index++) run.fill(index, runs[index].first, runs[index].end);
    for (let i = code.indexOf(REPLACEMENT); i >= 0; i = code.indexOf(REPLACEMENT, i + 1)) flags[i] = UNMAPPED;
    return glyphs;
  }
}

/** One allocation serves all five arrays. */
function allocateGlyphs(count: number): Glyphs {
  const buffer = new ArrayBuffer(count * 17);
  return {
    count,
    code: new Int32Array(buffer, 0, count),
    start: new Float32Array(buffer, count * 4, count),
    stop: new Float32Array(buffer, count * 8, count),
    run: new Int32Array(buffer, count * 12, count),
    flags: new Uint8Array(buffer, count * 16, count),
    tight: null,
  };
}

const NO_GLYPHS = allocateGlyphs(0);
