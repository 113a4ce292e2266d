// Joins what OCR found to what the page already had.
import { type Box, containsCentre, containsPoint, getCentreX, getCentreY, type Point } from '../../model/box.ts';
import { getGlyphCodes, isUnspaced, SPACE } from '../../model/characters.ts';
import { Frame } from '../../model/frame.ts';
import type { Budget } from '../../model/limits.ts';
import {
  type Font,
  isShown,
  type PageModel,
  type PathStyle,
  type Run,
  type TextStyle,
  UNMAPPED,
} from '../../model/page.ts';
import { PageBuilder } from '../../model/page-builder.ts';
import { toLogicalOrder } from '../text/bidi.ts';
import { computeLooseBox } from '../text/chars.ts';
import type { PixelRule } from './ruling.ts';
import { Skew, SkewedFrame } from './skew.ts';
import type { SetPhrase } from './typesetting.ts';

export interface Findings {
  /** The part of the page that was read. */
  area: Box;
  /** Pixels per point. */
  scale: number;
  /** Degrees clockwise: the skew, and the quarter turns of the text on top of it. */
  skew: number;
  angle: number;
  /** The straightened picture, which has the same centre as `area`. Rules are in it, and phrases in its turn. */
  canvas: { width: number; height: number };
  rules: PixelRule[];
  phrases: SetPhrase[];
}

const REGULAR: Font = {
  name: 'OCR',
  weight: 400,
  bold: false,
  italic: false,
  monospace: false,
  ascent: 0.78,
  descent: 0.22,
};
const BOLD: Font = { ...REGULAR, name: 'OCR-Bold', weight: 700, bold: true };
const TEXT_STYLE = { color: 0, alpha: 1, renderMode: 0, mark: null, layerOff: false, annotation: false };
const RULE_STYLE: Omit<PathStyle, 'lineWidth'> = {
  fill: null,
  stroke: 0,
  fillAlpha: 1,
  strokeAlpha: 1,
  blended: false,
  recolors: false,
  anisotropic: false,
  evenOdd: false,
  lineCap: 0,
  lineJoin: 0,
  dash: [],
  dashPhase: 0,
  layer: null,
  mark: null,
};
/** A font that cannot decode this fraction of its glyphs is not trusted with the rest. */
const UNREADABLE_FONT_RATIO = 0.3;
/** Ink stops short of a word's advance, which would make every space look wider than it is. */
const SIDE_BEARING_EM = 0.04;
const MIN_SPACE_EM = 0.16;

/** The runs worth keeping: field values always, and unless `replaceAll`, text in fonts that can be decoded. */
export function findGoodRuns({ runs, glyphs: { code, flags } }: PageModel, replaceAll: boolean): Run[] {
  const balance = new Map<Font, number>();
  for (const { first, end, style } of runs) {
    let unreadable = 0;
    for (let i = first; i < end; i++)
      if (flags[i] & UNMAPPED || /\p{Co}/u.test(String.fromCodePoint(code[i]))) unreadable++;
    balance.set(style.font, (balance.get(style.font) ?? 0) + UNREADABLE_FONT_RATIO * (end - first) - unreadable);
  }
  return runs.filter(({ style }) => style.annotation || (!replaceAll && Number(balance.get(style.font)) > 0));
}

/** Builds the page straightened, then gives it frames that lead back to the page as displayed. */
export class Merger {
  readonly #model: PageModel;
  readonly #findings: Findings;
  readonly #builder: PageBuilder;
  readonly #skew: Skew;
  readonly #turn: Frame;
  /** Of the glyphs that were kept, which come first. */
  readonly #flags: number[] = [];
  readonly #taken: Box[] = [];

  constructor(model: PageModel, findings: Findings, budget: Budget) {
    this.#model = model;
    this.#findings = findings;
    this.#builder = new PageBuilder(budget);
    this.#skew = new Skew(findings.skew, model.width, model.height);
    this.#turn = new Frame(findings.angle, findings.canvas.width, findings.canvas.height);
  }

  merge(kept: readonly Run[]): PageModel {
    const model = this.#model;
    this.#builder.begin(model.number, 'ocr', model);
    for (const run of kept) this.#keep(run);
    for (const phrase of this.#findings.phrases) this.#addPhrase(phrase);
    for (const rule of this.#findings.rules) this.#addRule(rule);
    const page = this.#builder.finish();
    page.glyphs.flags.set(this.#flags);
    if (this.#findings.skew !== 0) this.#skewFrames(page.runs);
    const { engine, glyphs, runs } = page;
    return { ...model, engine, hasOcrText: true, glyphs, runs, ...joinPaths(model, page) };
  }

  #keep(run: Run): void {
    const { code, start, stop, flags } = this.#model.glyphs;
    const { frame, origin, slope } = run;
    const { x, y } = this.#skew.point(frame.pointOnPage(origin, run.baseline), -1);
    this.#builder.beginRun(
      x,
      y,
      frame.cos - slope * frame.sin,
      frame.sin + slope * frame.cos,
      run.size,
      run.style,
      run.clip,
    );
    for (let i = run.first; i < run.end; i++) {
      this.#builder.addGlyph(code[i], start[i] - origin, stop[i] - origin);
      this.#flags.push(flags[i]);
    }
    if (isShown(flags[run.first])) this.#taken.push(computeLooseBox(run, start[run.first], stop[run.end - 1]));
  }

  /** From pixels of the straightened picture to points of the straightened page. */
  #inPoints({ x, y }: Point): Point {
    const { area, canvas, scale } = this.#findings;
    return {
      x: (x - canvas.width / 2) / scale + getCentreX(area),
      y: (y - canvas.height / 2) / scale + getCentreY(area),
    };
  }

  #addPhrase({ words, baseline, size, bold }: SetPhrase): void {
    const builder = this.#builder;
    const turn = this.#turn;
    const { scale } = this.#findings;
    const origin = this.#inPoints(turn.pointOnPage(0, baseline));
    let right = -Infinity;
    let previous = SPACE;
    for (const word of words) {
      const centre = this.#skew.point(
        this.#inPoints(turn.pointOnPage((word.x0 + word.x1) / 2, (word.top + word.bottom) / 2)),
        1,
      );
      if (this.#taken.some((box) => containsPoint(box, centre.x, centre.y))) continue;
      const codes = getDrawnCodes(word.text);
      const spaced = right > -Infinity && !(isUnspaced(previous) && isUnspaced(codes[0]));
      const from = Math.max(word.x0 - SIDE_BEARING_EM * size, right + (spaced ? MIN_SPACE_EM * size : 0));
      const to = Math.max(word.x1 + SIDE_BEARING_EM * size, from + codes.length);
      const style: TextStyle = { ...TEXT_STYLE, font: bold ? BOLD : REGULAR, confidence: word.confidence };
      builder.beginRun(origin.x, origin.y, turn.cos, turn.sin, size / scale, style, this.#model.area);
      builder.addGlyphs(codes, from / scale, to / scale);
      right = to;
      previous = codes[codes.length - 1];
    }
  }

  /** Rules outside the page's images were drawn as paths, which it has already. */
  #addRule({ x0, top, x1, bottom, thickness }: PixelRule): void {
    const [from, to] = [this.#inPoints({ x: x0, y: top }), this.#inPoints({ x: x1, y: bottom })];
    const line = this.#skew.box({ x0: from.x, top: from.y, x1: to.x, bottom: to.y }, 1);
    if (!this.#model.images.some((image) => containsCentre(image, line))) return;
    this.#builder.path.moveTo(line.x0, line.top);
    this.#builder.path.lineTo(line.x1, line.bottom);
    this.#builder.paintPath({ ...RULE_STYLE, lineWidth: thickness / this.#findings.scale }, this.#model.area, false);
  }

  #skewFrames(runs: Run[]): void {
    const { width, height } = this.#model;
    const frames = new Map<Frame, Frame>();
    for (const run of runs) {
      run.frame = frames.getOrInsertComputed(
        run.frame,
        ({ angle }) => new SkewedFrame(angle, width, height, this.#skew),
      );
    }
  }
}

/** Reordering is its own inverse. */
const getDrawnCodes = (text: string): number[] => [...(toLogicalOrder(text)?.text ?? text)].flatMap(getGlyphCodes);

function joinPaths(first: PageModel, second: PageModel): Pick<PageModel, 'paths' | 'verbs' | 'points'> {
  const verbs = new Uint8Array(first.verbs.length + second.verbs.length);
  const points = new Float32Array(first.points.length + second.points.length);
  verbs.set(first.verbs);
  verbs.set(second.verbs, first.verbs.length);
  points.set(first.points);
  points.set(second.points, first.points.length);
  const moved = second.paths.map((path) => ({
    ...path,
    firstVerb: path.firstVerb + first.verbs.length,
    endVerb: path.endVerb + first.verbs.length,
    firstPoint: path.firstPoint + first.points.length,
    order: path.order + first.paths.length + first.images.length,
  }));
  return { paths: first.paths.concat(moved), verbs, points };
}
