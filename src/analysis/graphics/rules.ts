import { type Box, createBoxBetween, intersects, type Point } from '../../model/box.ts';
import { RULE_OPTIONS } from '../../model/options/page.ts';
import { CLOSE, type Color, CURVE, MOVE, type PageModel, type PaintedPath, toHexColor } from '../../model/page.ts';

/** A drawn straight line. The box is that of its centre line, so a horizontal rule has no height. */
export interface Rule extends Box {
  orientation: 'horizontal' | 'vertical' | 'slanted';
  /** A stroked segment, a side of a stroked rectangle, a thin fill or image, or a side of a filled area. */
  source: 'line' | 'rectangle' | 'bar' | 'shade';
  /** Thickness in points; 0 for the side of a filled area. */
  width: number;
  /** `#rrggbb`, or null for a pattern or an image. */
  color: string | null;
  dashed: boolean;
  /** Of a slanted rule: where it starts and ends. */
  ends?: [Point, Point];
}

export interface RuleOptions {
  /** Only rules that run this way. By default, horizontal and vertical ones. */
  orientation?: Rule['orientation'] | 'any';
  /** Points by which the ends of a horizontal or vertical rule may be out of line. The default is 0.5. */
  tolerance?: number;
  /** False leaves out dashed rules. */
  dashed?: boolean;
  /** True adds the sides of filled rectangles. */
  shades?: boolean;
}

/** A filled rectangle that is too thick to be a rule. */
export interface FilledRectangle extends Box {
  color: Color;
}

type Pen = Pick<Rule, 'source' | 'width' | 'color' | 'dashed'>;

const MAX_BAR_THICKNESS_PT = 3.2;
const PLOT_SEGMENTS = 500;
const MIN_ALPHA = 0.03;
/** A channel at least this bright cannot be told from paper. */
const PAPER_CHANNEL = 0xfc;
const PAPER_MASK = PAPER_CHANNEL * 0x010101;
/** A white rule shows on a tint. Only the latest tints are searched, which keeps the time linear. */
const TINTS_SEARCHED = 400;

const isPaper = (color: Color): boolean => color >= 0 && (color & PAPER_MASK) === PAPER_MASK;

/** The visible straight lines of the page, in page coordinates and drawing order. */
export function findRules(model: PageModel, options: RuleOptions = {}): Rule[] {
  const { rules } = new Tracer(model, options).trace();
  const { orientation = 'any', dashed = true } = options;
  if (orientation === 'any' && dashed) return rules;
  return rules.filter(
    (rule) => (dashed || !rule.dashed) && (orientation === 'any' || rule.orientation === orientation),
  );
}

/** A page's horizontal and vertical rules and its visible filled rectangles, each in drawing order. */
export interface Drawing {
  rules: Rule[];
  fills: FilledRectangle[];
  /** The visible paths that gave neither. */
  shapes: Box[];
}

export const traceDrawing = (model: PageModel): Drawing => new Tracer(model, {}).trace();

class Tracer {
  readonly rules: Rule[] = [];
  readonly fills: FilledRectangle[] = [];
  readonly shapes: Box[] = [];
  private readonly model: PageModel;
  private readonly tolerance: number;
  private readonly wantsSlanted: boolean;
  private readonly includesFillSides: boolean;
  private readonly tints: Box[];
  private clip: Box;
  private lastColor: Color = 0;
  private lastHex = toHexColor(0);

  constructor(model: PageModel, options: RuleOptions) {
    this.model = model;
    this.tolerance = options.tolerance ?? RULE_OPTIONS.tolerance.default;
    this.wantsSlanted = options.orientation === 'slanted' || options.orientation === 'any';
    this.includesFillSides = options.shades === true;
    this.tints = model.images.slice(-TINTS_SEARCHED);
    this.clip = model.area;
  }

  trace(): this {
    for (const path of this.model.paths) {
      const { fill, fillAlpha, stroke, strokeAlpha } = path.style;
      const tracedCount = this.rules.length + this.fills.length;
      this.clip = path.clip;
      if (fill !== null && fillAlpha > MIN_ALPHA && this.shows(fill, path)) this.traceFill(path, fill);
      if (stroke !== null && strokeAlpha > MIN_ALPHA && this.shows(stroke, path)) this.traceStroke(path, stroke);
      if (!path.rectangle && this.rules.length + this.fills.length === tracedCount) this.shapes.push(path);
    }
    for (const image of this.model.images) {
      this.clip = image.clip;
      this.addBar(image, null);
    }
    return this;
  }

  private shows(color: Color, box: Box): boolean {
    if (!isPaper(color)) return true;
    const { tints } = this;
    const oldest = Math.max(0, tints.length - TINTS_SEARCHED);
    for (let i = tints.length - 1; i >= oldest; i--) if (intersects(tints[i], box)) return true;
    return false;
  }

  private hex(color: Color): string | null {
    if (color !== this.lastColor) this.lastHex = toHexColor(color);
    this.lastColor = color;
    return this.lastHex;
  }

  private traceFill(path: PaintedPath, color: Color): void {
    if (!isPaper(color) && computeThickness(path) > MAX_BAR_THICKNESS_PT) this.tints.push(path);
    if (path.rectangle || isRoundedRectangle(this.model, path)) {
      this.addFilled(path, color);
      return;
    }
    const segments = findStraightSegments(this.model, path);
    if (segments.length === 2 && isFrame(segments[0], segments[1])) this.addFrame(segments[0], segments[1], color);
    else for (const segment of segments) this.addFilled(segment, color);
  }

  private addFilled(box: Box, color: Color): void {
    if (computeThickness(box) <= MAX_BAR_THICKNESS_PT) {
      this.addBar(box, this.hex(color));
      return;
    }
    const { clip } = this;
    const { area } = this.model;
    const x0 = Math.max(box.x0, clip.x0, area.x0);
    const top = Math.max(box.top, clip.top, area.top);
    const x1 = Math.min(box.x1, clip.x1, area.x1);
    const bottom = Math.min(box.bottom, clip.bottom, area.bottom);
    if (x1 <= x0 || bottom <= top) return;
    const fill = { x0, top, x1, bottom, color };
    // Browsers and word processors draw a border as a large fill under a thin clip.
    if (computeThickness(fill) <= MAX_BAR_THICKNESS_PT && computeThickness(clip) <= MAX_BAR_THICKNESS_PT) {
      this.addBar(fill, this.hex(color));
      return;
    }
    this.fills.push(fill);
    if (this.includesFillSides)
      this.addSides(box, { source: 'shade', width: 0, color: this.hex(color), dashed: false });
  }

  private addBar({ x0, top, x1, bottom }: Box, color: string | null): void {
    const width = Math.min(x1 - x0, bottom - top);
    if (width > MAX_BAR_THICKNESS_PT || Math.max(x1 - x0, bottom - top) < 1.5 * width) return;
    const pen: Pen = { source: 'bar', width, color, dashed: false };
    if (x1 - x0 > width) this.addSegment(x0, (top + bottom) / 2, x1, (top + bottom) / 2, pen);
    else this.addSegment((x0 + x1) / 2, top, (x0 + x1) / 2, bottom, pen);
  }

  /** The ring that is left when one rectangle is cut out of another. */
  private addFrame(a: Box, b: Box, color: Color): void {
    const middle = {
      x0: (a.x0 + b.x0) / 2,
      top: (a.top + b.top) / 2,
      x1: (a.x1 + b.x1) / 2,
      bottom: (a.bottom + b.bottom) / 2,
    };
    this.addSides(middle, {
      source: 'rectangle',
      width: Math.abs(a.top - b.top),
      color: this.hex(color),
      dashed: false,
    });
  }

  private addSides({ x0, top, x1, bottom }: Box, pen: Pen): void {
    this.addSegment(x0, top, x1, top, pen);
    this.addSegment(x0, bottom, x1, bottom, pen);
    this.addSegment(x0, top, x0, bottom, pen);
    this.addSegment(x1, top, x1, bottom, pen);
  }

  private traceStroke(path: PaintedPath, color: Color): void {
    const { lineWidth, dash, fill } = path.style;
    const source = path.rectangle ? 'rectangle' : 'line';
    const pen: Pen = { source, width: lineWidth, color: this.hex(color), dashed: dash.length > 0 };
    if (path.rectangle && fill === color && computeThickness(path) <= MAX_BAR_THICKNESS_PT) return;
    const { verbs, points } = this.model;
    if (!this.wantsSlanted && isPlot(verbs, path)) return;
    let at = path.firstPoint;
    let start = at;
    let from = at;
    for (let i = path.firstVerb; i < path.endVerb; i++) {
      const verb = verbs[i];
      if (verb === CURVE) at += 4;
      const to = verb === CLOSE ? start : at;
      if (verb === MOVE) start = at;
      else if (verb !== CURVE) this.addSegment(points[from], points[from + 1], points[to], points[to + 1], pen);
      from = to;
      if (verb !== CLOSE) at += 2;
    }
  }

  private addSegment(xA: number, yA: number, xB: number, yB: number, pen: Pen): void {
    const dx = Math.abs(xB - xA);
    const dy = Math.abs(yB - yA);
    const slanted = Math.min(dx, dy) > this.tolerance || dx === dy;
    if (slanted && (!this.wantsSlanted || dx === 0)) return;
    const orientation = slanted ? 'slanted' : dx > dy ? 'horizontal' : 'vertical';
    const { clip } = this;
    const { area } = this.model;
    const { source, width, color, dashed } = pen;
    // A rule whose centre lies just outside the clip still shows by half its width.
    const halfWidth = width / 2;
    let x0 = (xA + xB) / 2;
    let x1 = x0;
    let top = (yA + yB) / 2;
    let bottom = top;
    if (orientation !== 'vertical') {
      x0 = Math.max(Math.min(xA, xB), clip.x0, area.x0);
      x1 = Math.min(Math.max(xA, xB), clip.x1, area.x1);
      if (!(x1 > x0)) return;
    } else if (x0 < Math.max(clip.x0 - halfWidth, area.x0) || x0 > Math.min(clip.x1 + halfWidth, area.x1)) return;
    if (orientation !== 'horizontal') {
      top = Math.max(Math.min(yA, yB), clip.top, area.top);
      bottom = Math.min(Math.max(yA, yB), clip.bottom, area.bottom);
      if (!(bottom > top)) return;
    } else if (top < Math.max(clip.top - halfWidth, area.top) || top > Math.min(clip.bottom + halfWidth, area.bottom))
      return;
    const rule: Rule = { x0, top, x1, bottom, orientation, source, width, color, dashed };
    if (!slanted || trimSlanted(rule, { x: xA, y: yA }, { x: xB, y: yB })) this.rules.push(rule);
  }
}

/** Four sides and four corners, with a move and a close. */
const MAX_ROUNDED_VERB_COUNT = 10;
const MIN_ROUNDED_WIDTH_PT = 24;
const MAX_CORNER_OFFSET_PT = 0.5;

/** True if `path` has straight sides and curves, and all of its points lie on its box. */
function isRoundedRectangle({ verbs, points }: PageModel, path: PaintedPath): boolean {
  const { x0, top, x1, bottom, firstVerb, endVerb } = path;
  if (endVerb - firstVerb > MAX_ROUNDED_VERB_COUNT || x1 - x0 < MIN_ROUNDED_WIDTH_PT) return false;
  let end = path.firstPoint;
  let curveCount = 0;
  for (let i = firstVerb; i < endVerb; i++) {
    curveCount += verbs[i] === CURVE ? 1 : 0;
    end += verbs[i] === CURVE ? 6 : verbs[i] === CLOSE ? 0 : 2;
  }
  for (let at = path.firstPoint; at < end; at += 2) {
    if (
      Math.min(points[at] - x0, x1 - points[at], points[at + 1] - top, bottom - points[at + 1]) > MAX_CORNER_OFFSET_PT
    )
      return false;
  }
  return curveCount >= 2 && end - path.firstPoint - 6 * curveCount >= 6;
}

/** Whether a path runs on for hundreds of segments without lifting the pen, as the curve of a chart does. */
function isPlot(verbs: Uint8Array, { firstVerb, endVerb }: PaintedPath): boolean {
  if (endVerb - firstVerb < PLOT_SEGMENTS) return false;
  let subpaths = 0;
  for (let i = firstVerb; i < endVerb; i++) if (verbs[i] === MOVE) subpaths++;
  return endVerb - firstVerb >= PLOT_SEGMENTS * subpaths;
}

const computeThickness = (box: Box): number => Math.min(box.x1 - box.x0, box.bottom - box.top);

const isFrame = (a: Box, b: Box): boolean =>
  computeThickness(a) > 2 * MAX_BAR_THICKNESS_PT &&
  Math.max(Math.abs(a.x0 - b.x0), Math.abs(a.x1 - b.x1), Math.abs(a.top - b.top), Math.abs(a.bottom - b.bottom)) <=
    MAX_BAR_THICKNESS_PT;

/** Gives a slanted rule the part of the line from `a` to `b` that is inside its box; false when there is none. */
function trimSlanted(rule: Rule, a: Point, b: Point): boolean {
  const acrossX = [rule.x0, rule.x1].map((x) => (x - a.x) / (b.x - a.x));
  const acrossY = [rule.top, rule.bottom].map((y) => (y - a.y) / (b.y - a.y));
  const enter = Math.max(Math.min(...acrossX), Math.min(...acrossY));
  const leave = Math.min(Math.max(...acrossX), Math.max(...acrossY));
  const [from, to] = [enter, leave].map((t) => ({ x: a.x + t * (b.x - a.x), y: a.y + t * (b.y - a.y) }));
  Object.assign(rule, createBoxBetween(from.x, from.y, to.x, to.y), { ends: [from, to] });
  return leave > enter;
}

/** The boxes of the subpaths that are upright rectangles, or thin bars with mitred ends. */
function findStraightSegments({ verbs, points }: PageModel, path: PaintedPath): Box[] {
  const segments: Box[] = [];
  let at = path.firstPoint;
  for (let i = path.firstVerb; i < path.endVerb;) {
    const first = at;
    let curved = false;
    do {
      curved ||= verbs[i] === CURVE;
      if (verbs[i] !== CLOSE) at += verbs[i] === CURVE ? 6 : 2;
    } while (++i < path.endVerb && verbs[i] !== MOVE);
    const segment = curved ? null : toStraightSegment(points, first, at);
    if (segment) segments.push(segment);
  }
  return segments;
}

/** A bar with mitred ends is at least this many times as long as it is thick; an arrowhead or a letter is not. */
const MITRED_BAR_RATIO = 6;

function toStraightSegment(points: Float32Array, first: number, end: number): Box | null {
  if (end - first < 8 || end - first > 14) return null;
  const box = { x0: Infinity, top: Infinity, x1: -Infinity, bottom: -Infinity };
  let square = end - first <= 10;
  for (let i = first; i < end; i += 2) {
    const next = i + 2 < end ? i + 2 : first;
    box.x0 = Math.min(box.x0, points[i]);
    box.x1 = Math.max(box.x1, points[i]);
    box.top = Math.min(box.top, points[i + 1]);
    box.bottom = Math.max(box.bottom, points[i + 1]);
    square &&= Math.min(Math.abs(points[next] - points[i]), Math.abs(points[next + 1] - points[i + 1])) < 0.1;
  }
  const thickness = computeThickness(box);
  const length = Math.max(box.x1 - box.x0, box.bottom - box.top);
  return square || (thickness <= MAX_BAR_THICKNESS_PT && length >= MITRED_BAR_RATIO * thickness) ? box : null;
}
