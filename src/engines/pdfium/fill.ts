import type { Box } from '../../model/box.ts';
import type { Budget } from '../../model/limits.ts';
import {
  type Font,
  type Mark,
  type Matrix,
  MIN_VISIBLE_ALPHA,
  type PageGeometry,
  type PathStyle,
  type TextStyle,
  UNKNOWN_COLOR,
} from '../../model/page.ts';
import type { PageBuilder } from '../../model/page-builder.ts';
import { copyStyle } from '../../model/page-copies.ts';
import type { PaintLog } from '../reader/content/paint-log.ts';
import { alwaysTrue } from '../reader/content/text-painter.ts';
import { IDENTITY, isAnisotropic, multiply } from '../reader/syntax/geometry.ts';
import { getPaint } from './colors.ts';
import type { Fonts } from './fonts.ts';
import { findLayerName, Marks } from './marks.ts';
import { getObjectMatrix, getRectangle, transformBounds } from './matrix.ts';
import { type Clip, Clips, traceSegments } from './outlines.ts';
import type { Session } from './session.ts';
import { TextFiller } from './text.ts';
import { TextPage } from './text-page.ts';
import type { Wasm } from './wasm.ts';

export const OBJECT = { text: 1, path: 2, image: 3, shading: 4, form: 5 };
const FILL_EVEN_ODD = 1;
const STROKED_MODES = [1, 5];
const FILLED_AND_STROKED_MODES = [2, 6];
const OBJECTS_PER_CHECK = 1024;

export interface FillOptions {
  /** Also find the bounds of each glyph's outline. */
  tight?: boolean;
  /** Names of the optional-content groups that are off, which PDFium does not tell. */
  hiddenLayers?: ReadonlySet<string>;
  /** What the reader found on the same page. A list is used only if PDFium has as many objects of its type. */
  log?: PaintLog;
}

/** What the objects of a page or a form XObject inherit. */
interface Scope {
  /** To the page's default user space, and to the page as displayed. */
  toUser: Matrix;
  toPage: Matrix;
  clips: Clips;
  mark: Mark | null;
  alpha: number;
  blended: boolean;
}

/** Walks the objects of one page in painting order, and hands them to a builder. */
export class PageFiller {
  readonly #wasm: Wasm;
  readonly #page: number;
  readonly #builder: PageBuilder;
  readonly #budget: Budget;
  /** The document, which is the source of its images. */
  readonly #owner: { fonts: Fonts };
  readonly #fontByHandle = new Map<number, Font>();
  readonly #marks: Marks;
  #text!: TextFiller;
  #hiddenLayers: FillOptions['hiddenLayers'];
  #textStyle: TextStyle | null = null;
  #visited = 0;
  readonly #document: number;
  /** By object type, its objects on the page in painting order. */
  readonly #objects: number[][] = [[], [], [], [], [], []];
  #textEntries = new Map<number, TextStyle>();
  #pathEntries = new Map<number, PathStyle | null>();
  #imageEntries = new Map<number, PaintLog['images'][number]>();

  constructor({ wasm, budget, document }: Session, page: number, builder: PageBuilder, owner: { fonts: Fonts }) {
    this.#document = document;
    this.#wasm = wasm;
    this.#page = page;
    this.#builder = builder;
    this.#owner = owner;
    this.#budget = budget;
    this.#marks = new Marks(wasm, builder);
  }

  fill(
    { transform, width, height }: PageGeometry,
    { tight = false, hiddenLayers, log }: FillOptions,
  ): Float32Array | null {
    const wasm = this.#wasm;
    const { api } = wasm;
    const count = api.FPDFPage_CountObjects(this.#page);
    for (let i = 0; i < count; i++) this.#collect(api.FPDFPage_GetObject(this.#page, i), null);
    if (log) {
      this.#textEntries = this.#matchEntries(OBJECT.text, log.texts);
      this.#imageEntries = this.#matchEntries(OBJECT.image, log.images);
      this.#pathEntries = new Map([
        ...this.#matchEntries(OBJECT.path, log.paths),
        ...this.#matchEntries(OBJECT.shading, log.shadings),
      ]);
    }
    const textPage = this.#marks.withoutActualText(this.#document, () => new TextPage(wasm, this.#page));
    this.#text = new TextFiller(wasm, textPage, this.#builder, transform, tight);
    this.#hiddenLayers = hiddenLayers;
    const clips = new Clips(wasm, transform, { box: { x0: 0, top: 0, x1: width, bottom: height }, shaped: false });
    const scope = { toUser: IDENTITY, toPage: transform, clips, mark: null, alpha: 1, blended: false };
    for (let i = 0; i < count; i++) this.#add(api.FPDFPage_GetObject(this.#page, i), scope);
    this.#text.setReplacingMark(null);
    textPage.close();
    return this.#text.tight && Float32Array.from(this.#text.tight);
  }

  /** The first pass: reads the marks, and lists the objects. */
  #collect(object: number, outerMark: Mark | null): void {
    const { api } = this.#wasm;
    if (++this.#visited > this.#budget.limits.operators)
      throw this.#budget.exceeded('operators', 'the content of a page');
    const type = api.FPDFPageObj_GetType(object);
    const mark = this.#marks.of(object, outerMark);
    this.#objects[type]?.push(object);
    const count = type === OBJECT.form ? api.FPDFFormObj_CountObjects(object) : 0;
    for (let i = 0; i < count; i++) this.#collect(api.FPDFFormObj_GetObject(object, i), mark);
  }

  #matchEntries<Entry>(type: number, entries: readonly Entry[]): Map<number, Entry> {
    const objects = this.#objects[type];
    return new Map(objects.length === entries.length ? objects.map((object, i) => [object, entries[i]]) : []);
  }

  #add(object: number, scope: Scope): void {
    const { api } = this.#wasm;
    if (++this.#visited % OBJECTS_PER_CHECK === 0) this.#budget.check();
    const type = api.FPDFPageObj_GetType(object);
    const mark = this.#marks.of(object, scope.mark);
    const clip = scope.clips.of(object);
    const hidden = this.#hiddenLayers;
    const entries =
      type === OBJECT.text ? this.#textEntries : type === OBJECT.image ? this.#imageEntries : this.#pathEntries;
    const entry = entries.get(object);
    if (mark && typeof entry?.mark?.id === 'number') mark.id = entry.mark.id;
    const layerOff =
      entry === undefined
        ? hidden !== undefined && findLayerName(mark, (name) => hidden.has(name)) !== null
        : entry === null || ('layerOff' in entry && entry.layerOff);
    if (api.FPDFPageObj_HasTransparency(object)) this.#builder.noteTransparency();
    if (type === OBJECT.text) this.#addText(object, scope, mark, clip.box, layerOff);
    else if (type === OBJECT.form) this.#addForm(object, scope, mark, clip);
    else if (layerOff) return;
    else if (type === OBJECT.path) this.#addPath(object, scope, mark, clip);
    else if (type === OBJECT.image) this.#addImage(object, scope, mark, clip.box);
    else if (type === OBJECT.shading) this.#addShading(object, scope, mark, clip);
  }

  #addForm(form: number, outer: Scope, mark: Mark | null, clip: Clip): void {
    const wasm = this.#wasm;
    const { api } = wasm;
    const matrix = getObjectMatrix(wasm, form);
    const toPage = multiply(matrix, outer.toPage);
    const scope: Scope = {
      toUser: multiply(matrix, outer.toUser),
      toPage,
      clips: outer.clips.within(toPage, clip),
      mark,
      alpha: getPaint(wasm, form, 'fill', outer.alpha).alpha,
      blended: outer.blended || api.FPDFPageObj_HasTransparency(form) !== 0,
    };
    const count = api.FPDFFormObj_CountObjects(form);
    for (let i = 0; i < count; i++) this.#add(api.FPDFFormObj_GetObject(form, i), scope);
  }

  #addText(object: number, scope: Scope, mark: Mark | null, clip: Box, layerOff: boolean): void {
    const wasm = this.#wasm;
    const font = this.#getFont(wasm.api.FPDFTextObj_GetFont(object));
    const renderMode = wasm.api.FPDFTextObj_GetTextRenderMode(object);
    const entry = this.#textEntries.get(object);
    const hasTwoPaints = FILLED_AND_STROKED_MODES.includes(renderMode);
    const isStroked =
      STROKED_MODES.includes(renderMode) ||
      (hasTwoPaints && getPaint(wasm, object, 'fill', 1).alpha < MIN_VISIBLE_ALPHA);
    const paint = getPaint(wasm, object, isStroked ? 'stroke' : 'fill', scope.alpha);
    const { color } = paint;
    const { alpha } = entry ?? paint;
    const mayBlend =
      hasTwoPaints || scope.blended || (alpha === 1 && wasm.api.FPDFPageObj_HasTransparency(object) !== 0);
    const hasOtherColor = entry ? entry.hasOtherColor : mayBlend ? alwaysTrue : undefined;
    let style = this.#textStyle;
    if (
      style?.font !== font ||
      style.color !== color ||
      style.alpha !== alpha ||
      style.renderMode !== renderMode ||
      style.mark !== mark ||
      style.layerOff !== layerOff ||
      style.hasOtherColor !== hasOtherColor
    ) {
      style = copyStyle({
        font,
        color,
        alpha,
        renderMode,
        mark,
        layerOff,
        annotation: false,
        confidence: null,
        hasOtherColor,
      });
      this.#textStyle = style;
    }
    this.#text.add(object, scope.toUser, style, clip);
  }

  #getFont(handle: number): Font {
    return this.#fontByHandle.getOrInsertComputed(handle, () => this.#owner.fonts.of(this.#wasm, handle));
  }

  #addPath(object: number, scope: Scope, mark: Mark | null, clip: Clip): void {
    const wasm = this.#wasm;
    const { api } = wasm;
    const matrix = multiply(getObjectMatrix(wasm, object), scope.toPage);
    const segmentAt = (index: number) => api.FPDFPath_GetPathSegment(object, index);
    traceSegments(wasm, api.FPDFPath_CountSegments(object), segmentAt, matrix, this.#builder.path);
    this.#builder.paintPath(this.#pathStyle(object, scope, mark, matrix), clip.box, clip.shaped);
  }

  #pathStyle(object: number, scope: Scope, mark: Mark | null, [a, b, c, d]: Matrix): PathStyle {
    const wasm = this.#wasm;
    const { api, out } = wasm;
    api.FPDFPath_GetDrawMode(object, out, out + 4);
    const fillMode = wasm.u32[out >> 2];
    const stroked = wasm.u32[(out >> 2) + 1];
    const fill = getPaint(wasm, object, 'fill', scope.alpha);
    const stroke = getPaint(wasm, object, 'stroke', scope.alpha);
    const scale = Math.sqrt(Math.abs(a * d - b * c));
    const entry = this.#pathEntries.get(object);
    const blended =
      entry?.blended ??
      (scope.blended || (fill.alpha === 1 && stroke.alpha === 1 && api.FPDFPageObj_HasTransparency(object) !== 0));
    return {
      fill: fillMode ? fill.color : null,
      stroke: stroked ? stroke.color : null,
      fillAlpha: entry?.fillAlpha ?? fill.alpha,
      strokeAlpha: entry?.strokeAlpha ?? stroke.alpha,
      blended,
      recolors: entry?.recolors ?? blended,
      evenOdd: fillMode === FILL_EVEN_ODD,
      lineWidth: scale * wasm.float((to) => api.FPDFPageObj_GetStrokeWidth(object, to)),
      anisotropic: isAnisotropic(a, b, c, d),
      lineCap: api.FPDFPageObj_GetLineCap(object),
      lineJoin: api.FPDFPageObj_GetLineJoin(object),
      dash: this.#getDash(object, scale),
      dashPhase: scale * wasm.float((to) => api.FPDFPageObj_GetDashPhase(object, to)),
      layer: findLayerName(mark),
      mark,
    };
  }

  #getDash(object: number, scale: number): number[] {
    const wasm = this.#wasm;
    const count = wasm.api.FPDFPageObj_GetDashCount(object);
    if (count <= 0) return [];
    const bytes = wasm.bytes((buffer, capacity) => {
      wasm.api.FPDFPageObj_GetDashArray(object, buffer, capacity / 4);
      return count * 4;
    });
    return Array.from(new Float32Array(bytes.buffer), (length) => length * scale);
  }

  /** A shading is a background of no one colour, so that light text on it counts as shown. */
  #addShading(object: number, scope: Scope, mark: Mark | null, clip: Clip): void {
    const wasm = this.#wasm;
    const box = getRectangle(wasm, wasm.api.FPDFPageObj_GetBounds, object, scope.toPage) ?? clip.box;
    const { path } = this.#builder;
    path.moveTo(box.x0, box.top);
    path.lineTo(box.x1, box.top);
    path.lineTo(box.x1, box.bottom);
    path.lineTo(box.x0, box.bottom);
    path.close();
    const style = {
      ...this.#pathStyle(object, scope, mark, scope.toPage),
      fill: UNKNOWN_COLOR,
      stroke: null,
      evenOdd: false,
    };
    this.#builder.paintPath(style, clip.box, clip.shaped);
  }

  #addImage(object: number, scope: Scope, mark: Mark | null, clip: Box): void {
    const wasm = this.#wasm;
    const matrix = multiply(getObjectMatrix(wasm, object), scope.toPage);
    if (!wasm.api.FPDFImageObj_GetImagePixelSize(object, wasm.out, wasm.out + 4)) return;
    const [pixelWidth, pixelHeight] = wasm.u32.subarray(wasm.out >> 2, (wasm.out >> 2) + 2);
    // PDFium does not expose an image's mask or blend mode, so only the reader can prove that it hides anything.
    const { opaqueStream = null, recolors = false } = this.#imageEntries.get(object) ?? {};
    this.#builder.addImage({
      ...transformBounds(matrix, 0, 0, 1, 1),
      matrix,
      pixelWidth,
      pixelHeight,
      opaqueStream,
      recolors,
      mark,
      clip,
      source: this.#owner,
    });
  }
}
