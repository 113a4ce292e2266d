import { type PathStyle, UNKNOWN_COLOR } from '../../../model/page.ts';
import type { PageBuilder } from '../../../model/page-builder.ts';
import type { PathBuilder } from '../../../model/path-builder.ts';
import { isAnisotropic } from '../syntax/geometry.ts';
import { type GraphicsState, RECOLORING_BLEND } from './graphics-state.ts';
import type { Marking } from './marked-content.ts';

/** Bits that say how a path is painted. */
export const FILL = 1;
export const STROKE = 2;
export const EVEN_ODD = 4;
export const CLOSED = 8;
/** The fill is a shading, and ignores the current colour. */
export const SHADED = 16;

/** Builds paths on the page from points in user space, and paints or clips with them. */
export class PathPainter {
  /** Whether the path being built will also clip. */
  willClip = false;
  private readonly builder: PageBuilder;
  private readonly path: PathBuilder;
  private style: PathStyle | null = null;
  /** The dash pattern that `style` was scaled from, and by how much. */
  private dash: readonly number[] | null = null;
  private dashScale = Number.NaN;

  constructor(builder: PageBuilder) {
    this.builder = builder;
    this.path = builder.path;
  }

  reset(): void {
    this.willClip = false;
    this.style = null;
    this.path.discard();
  }

  moveTo({ a, b, c, d, e, f }: GraphicsState, x: number, y: number): void {
    this.path.moveTo(a * x + c * y + e, b * x + d * y + f);
  }

  lineTo({ a, b, c, d, e, f }: GraphicsState, x: number, y: number): void {
    this.path.lineTo(a * x + c * y + e, b * x + d * y + f);
  }

  /** The control points and the end are the pairs of `points` at three indexes; -1 stands for the current point. */
  curveTo({ a, b, c, d, e, f }: GraphicsState, points: Float64Array, first: number, second: number, end: number): void {
    const { path } = this;
    if (first < 0 && path.isEmpty) return;
    path.curveTo(
      first < 0 ? path.points[path.pointCount - 2] : a * points[first] + c * points[first + 1] + e,
      first < 0 ? path.points[path.pointCount - 1] : b * points[first] + d * points[first + 1] + f,
      a * points[second] + c * points[second + 1] + e,
      b * points[second] + d * points[second + 1] + f,
      a * points[end] + c * points[end + 1] + e,
      b * points[end] + d * points[end + 1] + f,
    );
  }

  rectangle(state: GraphicsState, x: number, y: number, width: number, height: number): void {
    this.moveTo(state, x, y);
    this.lineTo(state, x + width, y);
    this.lineTo(state, x + width, y + height);
    this.lineTo(state, x, y + height);
    this.path.close();
  }

  /** Ends the path. With no bit set in `how`, it only clips. */
  paint(state: GraphicsState, marking: Marking, how: number): void {
    const { path, willClip } = this;
    this.willClip = false;
    if (path.isEmpty) return;
    if (how & CLOSED) path.close();
    const { clip, shapedClip } = state;
    if (willClip) state.clipTo(path.bounds(), !path.isRectangle());
    if (how === 0 || marking.layerOff || state.inSoftMask) path.discard();
    else this.builder.paintPath(this.getStyle(state, marking, how), clip, shapedClip);
  }

  /** A shading fills the clip with no one colour. */
  shade(state: GraphicsState, marking: Marking): void {
    const { path } = this;
    const { x0, top, x1, bottom } = state.clip;
    if (marking.layerOff || state.inSoftMask || x1 <= x0 || bottom <= top) return;
    path.discard();
    path.moveTo(x0, top);
    path.lineTo(x1, top);
    path.lineTo(x1, bottom);
    path.lineTo(x0, bottom);
    path.close();
    this.builder.paintPath(this.getStyle(state, marking, FILL | SHADED), state.clip, state.shapedClip);
  }

  getStyle(state: GraphicsState, { mark, layer }: Marking, how: number): PathStyle {
    const scale = Math.sqrt(Math.abs(state.a * state.d - state.b * state.c));
    const fill = how & FILL ? (how & SHADED ? UNKNOWN_COLOR : state.fill) : null;
    const stroke = how & STROKE ? state.stroke : null;
    const fillAlpha = how & SHADED ? state.fillAlpha * state.groupAlpha : state.effectiveFillAlpha;
    const strokeAlpha = state.effectiveStrokeAlpha;
    const evenOdd = (how & EVEN_ODD) !== 0;
    const lineWidth = state.lineWidth * scale;
    const dashPhase = state.dashPhase * scale;
    const { blended, lineCap, lineJoin } = state;
    const recolors = state.effectiveBlendClass === RECOLORING_BLEND;
    const anisotropic = isAnisotropic(state.a, state.b, state.c, state.d);
    const last = this.style;
    const sameDash = last !== null && this.dash === state.dash && this.dashScale === scale;
    if (
      sameDash &&
      last.fill === fill &&
      last.stroke === stroke &&
      last.mark === mark &&
      last.lineWidth === lineWidth &&
      last.evenOdd === evenOdd &&
      last.fillAlpha === fillAlpha &&
      last.strokeAlpha === strokeAlpha &&
      last.blended === blended &&
      last.recolors === recolors &&
      last.anisotropic === anisotropic &&
      last.lineCap === lineCap &&
      last.lineJoin === lineJoin &&
      last.dashPhase === dashPhase &&
      last.layer === layer
    )
      return last;
    const dash = sameDash ? last.dash : state.dash.map((length) => length * scale);
    this.dash = state.dash;
    this.dashScale = scale;
    this.style = {
      fill,
      stroke,
      fillAlpha,
      strokeAlpha,
      blended,
      recolors,
      evenOdd,
      lineWidth,
      anisotropic,
      lineCap,
      lineJoin,
      dash,
      dashPhase,
      layer,
      mark,
    };
    return this.style;
  }
}
