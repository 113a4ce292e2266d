import { type Box, createBoxBetween, getHeight, getWidth, intersectBoxes } from '../../../model/box.ts';
import type { Matrix, PageGeometry } from '../../../model/page.ts';
import type { PdfDict } from './objects.ts';
import type { PdfPage } from './page-tree.ts';

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
const LETTER: Box = { x0: 0, top: 0, x1: 612, bottom: 792 };

/** The matrix that applies `first`, then `second`. */
export const multiply = (first: Matrix, second: Matrix): Matrix => [
  first[0] * second[0] + first[1] * second[2],
  first[0] * second[1] + first[1] * second[3],
  first[2] * second[0] + first[3] * second[2],
  first[2] * second[1] + first[3] * second[3],
  first[4] * second[0] + first[5] * second[2] + second[4],
  first[4] * second[1] + first[5] * second[3] + second[5],
];

/** A transform that scales one direction 1.25 times as much as another gives (1.25 + 1 / 1.25) / 2. */
const MAX_ISOTROPIC_DISTORTION = 1.025;

/** True if the linear transform scales directions so differently that no one line width describes a stroke. */
export const isAnisotropic = (a: number, b: number, c: number, d: number): boolean =>
  a * a + b * b + c * c + d * d > 2 * MAX_ISOTROPIC_DISTORTION * Math.abs(a * d - b * c);

/** The bounds of a box after a transform. */
export function transformBox({ x0, top, x1, bottom }: Box, matrix: Matrix): Box {
  const [a, b, c, d, e, f] = matrix;
  return {
    x0: Math.min(a * x0, a * x1) + Math.min(c * top, c * bottom) + e,
    top: Math.min(b * x0, b * x1) + Math.min(d * top, d * bottom) + f,
    x1: Math.max(a * x0, a * x1) + Math.max(c * top, c * bottom) + e,
    bottom: Math.max(b * x0, b * x1) + Math.max(d * top, d * bottom) + f,
  };
}

/** A rectangle entry in its own coordinates, so `top` is its lesser y. */
export function readRectangle(dict: PdfDict, key: string): Box | null {
  const corners = dict.numbers(key, 4);
  return corners && createBoxBetween(corners[0], corners[1], corners[2], corners[3]);
}

export function readMatrix(dict: PdfDict, key: string): Matrix | null {
  const m = dict.numbers(key, 6);
  return m && [m[0], m[1], m[2], m[3], m[4], m[5]];
}

const keepUnlessEmpty = (box: Box | null): Box | null => (box && getWidth(box) > 0 && getHeight(box) > 0 ? box : null);

/** The size and boxes of a page as displayed. A missing page is a sheet of US Letter. */
export function readGeometry(page: PdfPage | null): PageGeometry {
  const boxIn = (key: string): Box | null => page && keepUnlessEmpty(readRectangle(page.findOwner(key), key));
  const media = boxIn('MediaBox') ?? LETTER;
  const crop = keepUnlessEmpty(intersectBoxes(boxIn('CropBox') ?? media, media)) ?? media;
  const quarterTurns = Math.trunc((page?.findOwner('Rotate').number('Rotate') ?? 0) / 90) & 3;
  const declaredUnit = page?.dict.number('UserUnit') ?? 1;
  const unit = declaredUnit > 0 ? declaredUnit : 1;
  const transform = computeDisplayTransform(crop, quarterTurns, unit);
  const shown = (box: Box | null): Box => transformBox(box ?? crop, transform);
  return {
    width: unit * (quarterTurns % 2 ? getHeight(crop) : getWidth(crop)),
    height: unit * (quarterTurns % 2 ? getWidth(crop) : getHeight(crop)),
    rotation: quarterTurns * 90,
    transform,
    boxes: {
      media: shown(media),
      crop: shown(crop),
      bleed: shown(boxIn('BleedBox')),
      trim: shown(boxIn('TrimBox')),
      art: shown(boxIn('ArtBox')),
    },
  };
}

function computeDisplayTransform({ x0, top: y0, x1, bottom: y1 }: Box, quarterTurns: number, unit: number): Matrix {
  if (quarterTurns === 0) return [unit, 0, 0, -unit, 0 - x0 * unit, y1 * unit];
  if (quarterTurns === 1) return [0, unit, unit, 0, 0 - y0 * unit, 0 - x0 * unit];
  if (quarterTurns === 2) return [-unit, 0, 0, unit, x1 * unit, 0 - y0 * unit];
  return [0, -unit, -unit, 0, y1 * unit, x1 * unit];
}
