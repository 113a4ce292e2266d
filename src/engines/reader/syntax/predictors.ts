import { createDamageError } from './bytes.ts';
import type { PdfDict } from './objects.ts';

const TIFF = 2;
const FIRST_PNG = 10;
const PNG_SUB = 1;
const PNG_UP = 2;
const PNG_AVERAGE = 3;
const PNG_PAETH = 4;

/** Undoes the predictor that a filter's parameters name, if any. */
export function undoPredictor(data: Uint8Array, parameters: PdfDict): Uint8Array {
  const predictor = parameters.number('Predictor') ?? 1;
  if (predictor !== TIFF && predictor < FIRST_PNG) return data;
  const colors = parameters.number('Colors') ?? 1;
  const bits = parameters.number('BitsPerComponent') ?? 8;
  const columns = parameters.number('Columns') ?? 1;
  if (![colors, columns].every((count) => Number.isInteger(count) && count > 0) || ![1, 2, 4, 8, 16].includes(bits))
    throw createDamageError('a stream has an impossible predictor');
  const rowBytes = Math.ceil((colors * bits * columns) / 8);
  return predictor === TIFF
    ? undoTiff(data, rowBytes, colors, bits)
    : undoPng(data, rowBytes, Math.ceil((colors * bits) / 8));
}

function undoPng(data: Uint8Array, rowBytes: number, pixelBytes: number): Uint8Array {
  const out = new Uint8Array(data.length - Math.ceil(data.length / (rowBytes + 1)));
  for (let at = 0, to = 0; to < out.length;) {
    const method = data[at++];
    const rowStart = to;
    const rowEnd = Math.min(out.length, to + rowBytes);
    if (method === PNG_UP && rowStart > 0) for (; to < rowEnd; to++) out[to] = data[at++] + out[to - rowBytes];
    for (; to < rowEnd; to++) {
      const hasLeft = to - rowStart >= pixelBytes;
      const left = hasLeft ? out[to - pixelBytes] : 0;
      const up = rowStart > 0 ? out[to - rowBytes] : 0;
      let guess = 0;
      if (method === PNG_SUB) guess = left;
      else if (method === PNG_AVERAGE) guess = (left + up) >> 1;
      else if (method === PNG_PAETH)
        guess = paeth(left, up, hasLeft && rowStart > 0 ? out[to - rowBytes - pixelBytes] : 0);
      out[to] = data[at++] + guess;
    }
  }
  return out;
}

function paeth(left: number, up: number, corner: number): number {
  const toLeft = Math.abs(up - corner);
  const toUp = Math.abs(left - corner);
  const toCorner = Math.abs(left + up - 2 * corner);
  if (toLeft <= toUp && toLeft <= toCorner) return left;
  return toUp <= toCorner ? up : corner;
}

function undoTiff(data: Uint8Array, rowBytes: number, colors: number, bits: number): Uint8Array {
  const out = data.slice();
  const mask = 2 ** bits - 1;
  for (let start = 0; start < out.length; start += rowBytes) {
    const row = out.subarray(start, start + rowBytes);
    const computeShift = (sample: number): number => 8 - bits - ((sample * bits) & 7);
    const sampleAt = (i: number): number =>
      bits === 16 ? (row[2 * i] << 8) | row[2 * i + 1] : (row[(i * bits) >>> 3] >> computeShift(i)) & mask;
    for (let i = colors; (i + 1) * bits <= row.length * 8; i++) {
      const value = (sampleAt(i) + sampleAt(i - colors)) & mask;
      if (bits === 16) row.set([value >> 8, value], 2 * i);
      else row[(i * bits) >>> 3] ^= (value ^ sampleAt(i)) << computeShift(i);
    }
  }
  return out;
}
