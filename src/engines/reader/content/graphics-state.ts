import { type Box, contains, intersectBoxes } from '../../../model/box.ts';
import type { Color, Matrix } from '../../../model/page.ts';
import { FRACTION } from '../../../model/shapes.ts';
import type { LoadedFont } from '../fonts/loaded-font.ts';
import { type ColorSpace, GRAY } from './colors.ts';
import type { SoftMask } from './soft-mask.ts';

/** Classes of blend mode, in ascending order of effect. Multiply and Darken leave white paint invisible. */
export const NORMAL_BLEND = 0;
export const DARKENING_BLEND = 1;
export const RECOLORING_BLEND = 2;

const SOLID: readonly number[] = [];
const NOWHERE: Box = { x0: 0, top: 0, x1: 0, bottom: 0 };
/** A transform larger than this draws nothing that can be seen, and would overflow the model's floats. */
const MAX_TRANSFORM = 1e15;

/** What `q` saves. Instances are reused, so `reset` or `copy` must come first. */
export class GraphicsState {
  /** From user space to the page as displayed. */
  a = FRACTION;
  b = FRACTION;
  c = FRACTION;
  d = FRACTION;
  e = FRACTION;
  f = FRACTION;
  clip = NOWHERE;
  shapedClip = false;
  fillSpace: ColorSpace = GRAY;
  strokeSpace: ColorSpace = GRAY;
  fill: Color = 0;
  stroke: Color = 0;
  fillAlpha = FRACTION;
  strokeAlpha = FRACTION;
  blendClass = NORMAL_BLEND;
  softMask: SoftMask | null = null;
  /** The content is that of a soft mask, of which only the text is kept. */
  inSoftMask = false;
  /** What the transparency groups around the content add. */
  groupAlpha = FRACTION;
  groupBlendClass = NORMAL_BLEND;
  groupSoftMask: SoftMask | null = null;
  lineWidth = FRACTION;
  lineCap = 0;
  lineJoin = 0;
  dash = SOLID;
  dashPhase = FRACTION;
  font: LoadedFont | null = null;
  fontSize = FRACTION;
  characterSpacing = FRACTION;
  wordSpacing = FRACTION;
  horizontalScale = FRACTION;
  leading = FRACTION;
  rise = FRACTION;
  renderMode = 0;

  get matrix(): Matrix {
    return [this.a, this.b, this.c, this.d, this.e, this.f];
  }

  get blended(): boolean {
    return this.effectiveBlendClass !== NORMAL_BLEND || this.softMask !== null || this.groupSoftMask !== null;
  }

  get effectiveBlendClass(): number {
    return Math.max(this.blendClass, this.groupBlendClass);
  }

  get effectiveFillAlpha(): number {
    return this.fillSpace.paintsNothing ? 0 : this.fillAlpha * this.groupAlpha;
  }

  get effectiveStrokeAlpha(): number {
    return this.strokeSpace.paintsNothing ? 0 : this.strokeAlpha * this.groupAlpha;
  }

  reset(matrix: Matrix, clip: Box): void {
    this.copy(INITIAL);
    this.transform(matrix);
    this.clip = clip;
  }

  copy(from: GraphicsState): void {
    this.a = from.a;
    this.b = from.b;
    this.c = from.c;
    this.d = from.d;
    this.e = from.e;
    this.f = from.f;
    this.clip = from.clip;
    this.shapedClip = from.shapedClip;
    this.fillSpace = from.fillSpace;
    this.strokeSpace = from.strokeSpace;
    this.fill = from.fill;
    this.stroke = from.stroke;
    this.fillAlpha = from.fillAlpha;
    this.strokeAlpha = from.strokeAlpha;
    this.blendClass = from.blendClass;
    this.softMask = from.softMask;
    this.inSoftMask = from.inSoftMask;
    this.groupAlpha = from.groupAlpha;
    this.groupBlendClass = from.groupBlendClass;
    this.groupSoftMask = from.groupSoftMask;
    this.lineWidth = from.lineWidth;
    this.lineCap = from.lineCap;
    this.lineJoin = from.lineJoin;
    this.dash = from.dash;
    this.dashPhase = from.dashPhase;
    this.font = from.font;
    this.fontSize = from.fontSize;
    this.characterSpacing = from.characterSpacing;
    this.wordSpacing = from.wordSpacing;
    this.horizontalScale = from.horizontalScale;
    this.leading = from.leading;
    this.rise = from.rise;
    this.renderMode = from.renderMode;
  }

  /** Puts a matrix before the current one. */
  transform(matrix: Matrix): void {
    this.concatenate(matrix[0], matrix[1], matrix[2], matrix[3], matrix[4], matrix[5]);
  }

  concatenate(p: number, q: number, r: number, s: number, x: number, y: number): void {
    const { a, b, c, d } = this;
    this.a = p * a + q * c;
    this.b = p * b + q * d;
    this.c = r * a + s * c;
    this.d = r * b + s * d;
    this.e += x * a + y * c;
    this.f += x * b + y * d;
    if (Math.abs(this.a) + Math.abs(this.b) + Math.abs(this.c) + Math.abs(this.d) > MAX_TRANSFORM)
      this.a = this.b = this.c = this.d = 0;
  }

  /** Narrows the clip. It stays the same object when nothing is cut, so that runs of text can go on. */
  clipTo(box: Box, shaped: boolean): void {
    if (!contains(box, this.clip)) this.clip = intersectBoxes(this.clip, box);
    if (shaped) this.shapedClip = true;
  }
}

const INITIAL = Object.assign(new GraphicsState(), {
  ...{ a: 1, b: 0, c: 0, d: 1, e: 0, f: 0, fillAlpha: 1, strokeAlpha: 1, groupAlpha: 1, lineWidth: 1, dashPhase: 0 },
  ...{ fontSize: 0, characterSpacing: 0, wordSpacing: 0, horizontalScale: 1, leading: 0, rise: 0 },
});
