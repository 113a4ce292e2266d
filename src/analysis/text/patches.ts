import { hasMask, readOpacity } from '../../engines/images/samples.ts';
import { PdfStream } from '../../engines/reader/syntax/objects.ts';
import { type Box, getHeight, getWidth, growBox } from '../../model/box.ts';
import {
  type Color,
  type ImagePlacement,
  type PageModel,
  type PaintedPath,
  type Run,
  UNKNOWN_COLOR,
} from '../../model/page.ts';
import { createFillTest, createStrokeTest, type HitTest } from '../graphics/hit-test.ts';
import type { Stacked } from '../graphics/stacking-index.ts';

/** What one fill, stroke or image paints. Its box is clipped. */
export interface Patch extends Stacked {
  /** UNKNOWN_COLOR unless it is one opaque colour. */
  color: Color;
  /** It hides whatever lies under its shape. */
  opaque: boolean;
  recolors: boolean;
  image: ImagePlacement | null;
  /** Null if its box is its shape. Otherwise `hitTest` is built from it on first use. */
  createHitTest: (() => HitTest) | null;
  hitTest: HitTest | null;
}

export const PAPER = 0xffffff;
/** At most this many patches are tested at one point, which keeps the time linear. Deeper ones prove nothing. */
export const MAX_STACK_DEPTH = 32;

/** Anything thinner is a rule, which hides no glyph. */
const MIN_THICKNESS_PT = 2.5;
const HAIRLINE_PT = 0.5;
const OPAQUE_ALPHA = 0.99;

/** Patches below this `order` were painted before `run`. A path takes two values, for its fill and its stroke. */
export const getPatchOrder = (run: Run): number => 2 * run.order;

/** True if `patch` paints `point`, which must be inside its box. */
export function paintsPoint(patch: Patch, point: Box): boolean {
  if (patch.createHitTest === null) return true;
  patch.hitTest ??= patch.createHitTest();
  return patch.hitTest(point.x0, point.top);
}

/** The page's fills, strokes and images. Rules are left out unless `includeRules` is set. */
export function findPatches(model: PageModel, includeRules: boolean): Patch[] {
  const patches: Patch[] = [];
  const addPatch = (
    shape: Box,
    clip: Box,
    order: number,
    color: Color,
    opaque: boolean,
    recolors: boolean,
    image: ImagePlacement | null,
    createHitTest: Patch['createHitTest'],
  ): void => {
    const x0 = Math.max(shape.x0, clip.x0);
    const top = Math.max(shape.top, clip.top);
    const x1 = Math.min(shape.x1, clip.x1);
    const bottom = Math.min(shape.bottom, clip.bottom);
    if (x1 > x0 && bottom > top)
      patches.push({ x0, top, x1, bottom, order, color, opaque, recolors, image, createHitTest, hitTest: null });
  };
  for (const path of model.paths) {
    const { fill, stroke, fillAlpha, strokeAlpha, blended, recolors, lineWidth, anisotropic, dash } = path.style;
    const { clip, shapedClip, order } = path;
    // Gradients are often painted as many thin stripes, so a thin fill is no rule if it is coloured.
    const isThinFill = Math.min(getWidth(path), getHeight(path)) < MIN_THICKNESS_PT && (fill === 0 || fill === PAPER);
    if (fill !== null && fillAlpha > 0 && (includeRules || !isThinFill)) {
      const color = fillAlpha >= OPAQUE_ALPHA && !blended ? fill : UNKNOWN_COLOR;
      const createHitTest = path.rectangle ? null : createFillTest.bind(null, model, path);
      addPatch(path, clip, 2 * order, color, color !== UNKNOWN_COLOR && !shapedClip, recolors, null, createHitTest);
    }
    if (stroke !== null && strokeAlpha > 0 && (includeRules || lineWidth >= MIN_THICKNESS_PT)) {
      const color = strokeAlpha >= OPAQUE_ALPHA && !blended ? stroke : UNKNOWN_COLOR;
      const opaque = color !== UNKNOWN_COLOR && !shapedClip && !anisotropic && dash.length === 0;
      const bar = getStrokedBar(path);
      const bounds = bar ?? growBox(path, Math.max(lineWidth, HAIRLINE_PT) / 2);
      const createHitTest = bar || anisotropic ? null : createStrokeTest.bind(null, model, path);
      addPatch(bounds, clip, 2 * order + 1, color, opaque, recolors, null, createHitTest);
    }
  }
  for (const image of model.images) {
    const { matrix, opaqueStream: stream } = image;
    const isOpaque = stream instanceof PdfStream;
    const isUpright = (matrix[1] === 0 && matrix[2] === 0) || (matrix[0] === 0 && matrix[3] === 0);
    const createHitTest =
      isOpaque && (!isUpright || hasMask(stream)) ? createImageTest.bind(null, stream, image) : null;
    addPatch(image, image.clip, 2 * image.order, UNKNOWN_COLOR, isOpaque, image.recolors, image, createHitTest);
  }
  return patches;
}

function createImageTest(stream: PdfStream, { matrix }: ImagePlacement): HitTest {
  const sampleOpacity = readOpacity(stream, matrix);
  return (x, y) => sampleOpacity !== null && sampleOpacity(x, y) >= OPAQUE_ALPHA;
}

/** The box that a stroke paints, if it is one horizontal or vertical line with butt caps. */
function getStrokedBar({ x0, top, x1, bottom, style, firstVerb, endVerb }: PaintedPath): Box | null {
  const half = Math.max(style.lineWidth, HAIRLINE_PT) / 2;
  if (endVerb - firstVerb !== 2 || style.lineCap !== 0) return null;
  if (top === bottom) return { x0, top: top - half, x1, bottom: bottom + half };
  return x0 === x1 ? { x0: x0 - half, top, x1: x1 + half, bottom } : null;
}
