import type { Box } from '../../model/box.ts';
import type { Matrix } from '../../model/page.ts';
import { transformBox } from '../reader/syntax/geometry.ts';
import type { Wasm } from './wasm.ts';

/** The box around a transformed rectangle. */
export const transformBounds = (matrix: Matrix, x0: number, top: number, x1: number, bottom: number): Box =>
  transformBox({ x0, top, x1, bottom }, matrix);

export function getObjectMatrix(wasm: Wasm, object: number): Matrix {
  wasm.api.FPDFPageObj_GetMatrix(object, wasm.out);
  const { f32 } = wasm;
  const at = wasm.out >> 2;
  return [f32[at], f32[at + 1], f32[at + 2], f32[at + 3], f32[at + 4], f32[at + 5]];
}

/** The rectangle that a call writes through four pointers, transformed; null when the call fails. */
export function getRectangle(wasm: Wasm, call: (...values: number[]) => number, handle: number, matrix: Matrix) {
  const { out } = wasm;
  if (!call(handle, out, out + 4, out + 8, out + 12)) return null;
  const [x0, y0, x1, y1] = wasm.f32.subarray(out >> 2, (out >> 2) + 4);
  return transformBounds(matrix, x0, y0, x1, y1);
}
