import { type Box, getArea, intersectBoxes } from '../../model/box.ts';
import { Frame } from '../../model/frame.ts';
import type { GreyImage } from '../../model/ocr.ts';

export const WHITE = 255;
/** Ink is darker than this fraction of the paper's brightness, so that grey rules count and light tints do not. */
const INK_RATIO = 0.86;
const PAPER_QUANTILE = 0.8;
const MAX_SAMPLE_COUNT = 60_000;
/** The fraction of the pixels within PLAIN_TOLERANCE levels of the background. */
const MIN_PLAIN_RATIO = 0.45;
const PLAIN_TOLERANCE = 25;

export const getFullRectangle = ({ width, height }: GreyImage): Box => ({ x0: 0, top: 0, x1: width, bottom: height });

/** The number of sampled pixels at each brightness, and their total. A small box is sampled whole. */
function computeHistogram({ data, width }: GreyImage, box: Box): { counts: Int32Array; total: number } {
  const counts = new Int32Array(WHITE + 1);
  const step = Math.ceil(Math.sqrt(getArea(box) / MAX_SAMPLE_COUNT)) | 1;
  const [x0, top, x1, bottom] = [box.x0 | 0, box.top | 0, box.x1 | 0, box.bottom | 0];
  for (let y = top; y < bottom; y += step)
    for (let at = y * width + x0, end = y * width + x1; at < end; at += step) counts[data[at]]++;
  return { counts, total: sumCounts(counts) };
}

const sumCounts = (counts: Int32Array): number => counts.reduce((sum, count) => sum + count, 0);

/** The brightness that this fraction of a box's pixels do not exceed. */
export function getBrightnessAt(quantile: number, image: GreyImage, box: Box): number {
  const { counts, total } = computeHistogram(image, box);
  let level = 0;
  for (let left = quantile * total - counts[0]; left > 0;) left -= counts[++level];
  return level;
}

/** True if much of `image` is about as bright as `background`, as print is and a photograph is not. */
export function hasPlainBackground(image: GreyImage, background: number): boolean {
  const { counts, total } = computeHistogram(image, getFullRectangle(image));
  const near = counts.subarray(Math.max(0, background - PLAIN_TOLERANCE), background + PLAIN_TOLERANCE + 1);
  return sumCounts(near) >= MIN_PLAIN_RATIO * total;
}

/** The highest brightness of the darker of two classes of pixels, by Otsu's method. */
export function computeInkThreshold(image: GreyImage): number {
  const { counts, total } = computeHistogram(image, getFullRectangle(image));
  const totalSum = counts.reduce((sum, count, level) => sum + count * level, 0);
  let [threshold, maxVariance] = [0, 0];
  for (let level = 0, darkCount = 0, darkSum = 0; level < WHITE; level++) {
    darkCount += counts[level];
    darkSum += counts[level] * level;
    const lightCount = total - darkCount;
    const variance = darkCount * lightCount * (darkSum / darkCount - (totalSum - darkSum) / lightCount) ** 2;
    if (variance > maxVariance) [threshold, maxVariance] = [level, variance];
  }
  return threshold;
}

export const computePaperLevel = (image: GreyImage): number =>
  getBrightnessAt(PAPER_QUANTILE, image, getFullRectangle(image));

/** Pixels below this are ink. */
export const computeInkLevel = (paper: number): number => Math.round(paper * INK_RATIO);

/** Pixels below this are inside a letter, and not in the blur around it. */
export const computeSolidInkLevel = (paper: number): number => paper * 0.6;

/** A copy with only ink and `paper`. With little ink left, Tesseract would take the grain of the paper for it. */
export function removeGrain({ width, height, data }: GreyImage, paper: number): GreyImage {
  const ink = computeInkLevel(paper);
  return { width, height, data: data.map((level) => (level < ink ? level : paper)) };
}

/** The picture rotated so that text at this clockwise angle is horizontal, on a canvas that holds all of it. */
export function rotateImage(image: GreyImage, degrees: number, paper: number): GreyImage {
  if (degrees === 0) return image;
  const { width: stride, height: rows, data: source } = image;
  const frame = new Frame(degrees, stride, rows);
  const [width, height] = [Math.round(frame.width), Math.round(frame.height)];
  const data = new Uint8Array(width * height).fill(paper);
  const { cos, sin } = frame;
  for (let v = 0; v < height; v++) {
    const start = frame.pointOnPage(0.5, v + 0.5);
    for (let u = 0, x = start.x - 0.5, y = start.y - 0.5; u < width; u++, x += cos, y += sin) {
      if (x < 0 || y < 0 || x >= stride - 1 || y >= rows - 1) continue;
      const at = (y | 0) * stride + (x | 0);
      const right = x - (x | 0);
      const upper = source[at] + right * (source[at + 1] - source[at]);
      const lower = source[at + stride] + right * (source[at + stride + 1] - source[at + stride]);
      data[v * width + u] = upper + (y - (y | 0)) * (lower - upper) + 0.5;
    }
  }
  return { width, height, data };
}

/** Positions in `data` where ink meets paper, at most `most` of them, spread evenly. */
export function findEdgePoints({ width, height, data }: GreyImage, ink: number, most: number): number[] {
  // The edge of the sheet, or of the scanner's lid, says nothing about the text.
  const margin = Math.ceil(Math.min(width, height) / 40);
  let points: number[] = [];
  let [seen, every] = [0, 1];
  for (let y = margin; y < height - margin; y++) {
    for (let at = y * width + margin; at < (y + 1) * width - margin; at++) {
      if (data[at] >= ink || (data[at + width] < ink && data[at + 1] < ink) || seen++ % every !== 0) continue;
      if (points.push(at) < most) continue;
      points = points.filter((_, i) => i % 2 === 0);
      every *= 2;
    }
  }
  return points;
}

/** The square of this side that holds the most edges, which is likely to be text. */
export function findDensestRegion(image: GreyImage, ink: number, side: number): GreyImage {
  const points = findEdgePoints(image, ink, 4000).map((at) => [at % image.width, Math.floor(at / image.width)]);
  const [width, height] = [Math.min(side, image.width), Math.min(side, image.height)];
  let best = { count: -1, x0: 0, top: 0 };
  for (let y = 0; y < image.height; y += side >> 2) {
    for (let x = 0; x < image.width; x += side >> 2) {
      const [x0, top] = [Math.min(x, image.width - width), Math.min(y, image.height - height)];
      const count = points.filter(([u, v]) => u >= x0 && u < x0 + width && v >= top && v < top + height).length;
      if (count > best.count) best = { count, x0, top };
    }
  }
  return cropImage(image, { x0: best.x0, top: best.top, x1: best.x0 + width, bottom: best.top + height });
}

/** `box` is in whole pixels, within `image`. */
export function cropImage(image: GreyImage, { x0, top, x1, bottom }: Box): GreyImage {
  const [width, height] = [x1 - x0, bottom - top];
  const data = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    const from = (top + y) * image.width + x0;
    data.set(image.data.subarray(from, from + width), y * width);
  }
  return { width, height, data };
}

/** Sets the pixels that `box` touches to `level`. */
export function fillBox(image: GreyImage, box: Box, level: number): void {
  const { x0, top, x1, bottom } = intersectBoxes(box, getFullRectangle(image));
  for (let y = Math.floor(top); y < bottom && x0 < x1; y++)
    image.data.fill(level, y * image.width + Math.floor(x0), y * image.width + Math.ceil(x1));
}
