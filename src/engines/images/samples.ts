// Reads single samples of an image or its mask, without PDFium, for the visibility of text.
import type { Matrix } from '../../model/page.ts';
import { tryReadStream } from '../reader/fonts/descriptor.ts';
import { hasImageCodec } from '../reader/syntax/filters.ts';
import type { PdfStream } from '../reader/syntax/objects.ts';

/** A value from 0 to 1 at a point on the page, or NaN outside the image. */
export type Sampler = (x: number, y: number) => number;

/** A larger mask is that of a watermark, a photograph or a scan, and inflating it would cost more than the page. */
const MAX_MASK_BYTES = 2 ** 18;

/** `readPixel` takes the column and row of an image that `matrix` places on the page. */
export function createSampler(
  [a, b, c, d, e, f]: Matrix,
  width: number,
  height: number,
  readPixel: (column: number, row: number) => number,
): Sampler {
  const determinant = a * d - b * c;
  return (x, y) => {
    const u = ((x - e) * d - (y - f) * c) / determinant;
    const v = 1 - ((y - f) * a - (x - e) * b) / determinant;
    return u >= 0 && u < 1 && v >= 0 && v < 1 ? readPixel(Math.floor(u * width), Math.floor(v * height)) : Number.NaN;
  };
}

/** The mean of `image`'s components, after Decode. Null if it needs a codec, is over `maxBytes` or is damaged. */
export function readSamples(image: PdfStream, matrix: Matrix, components: number, maxBytes: number): Sampler | null {
  const { dict } = image;
  const [width, height] = [dict.number('Width') ?? 0, dict.number('Height') ?? 0];
  const bits = dict.boolean('ImageMask') ? 1 : (dict.number('BitsPerComponent') ?? 1);
  const rowBytes = Math.ceil((width * components * bits) / 8);
  if (hasImageCodec(dict) || ![1, 2, 4, 8].includes(bits) || rowBytes * height > maxBytes) return null;
  const data = tryReadStream(image, (bytes) => bytes);
  if (data === null || data.length < rowBytes * height) return null;
  const [min, max] = dict.numbers('Decode', 2) ?? [0, 1];
  const maxSample = 2 ** bits - 1;
  return createSampler(matrix, width, height, (column, row) => {
    let sum = 0;
    for (let i = 0, bit = column * components * bits; i < components; i++, bit += bits)
      sum += (data[row * rowBytes + (bit >> 3)] >> (8 - bits - (bit & 7))) & maxSample;
    return min + (sum / components / maxSample) * (max - min);
  });
}

export const hasMask = ({ dict }: PdfStream): boolean =>
  dict.has('SMask') || dict.has('Mask') || dict.boolean('ImageMask') === true || Boolean(dict.number('SMaskInData'));

/** The opacity of `image`, or null if its mask cannot be read cheaply. */
export function readOpacity(image: PdfStream, matrix: Matrix): Sampler | null {
  if (!hasMask(image)) return createSampler(matrix, 1, 1, () => 1);
  const softMask = image.dict.stream('SMask');
  if (softMask !== null) return readSamples(softMask, matrix, 1, MAX_MASK_BYTES);
  const stencil = image.dict.boolean('ImageMask') ? image : image.dict.stream('Mask');
  const sample = stencil && readSamples(stencil, matrix, 1, MAX_MASK_BYTES);
  return sample && ((x, y) => 1 - sample(x, y));
}
