import { type Color, UNKNOWN_COLOR } from '../../model/page.ts';
import type { Wasm } from './wasm.ts';

export interface Paint {
  color: Color;
  alpha: number;
}

// PDFium's API calls a gradient white, which would hide text that shows. So the kind of a colour is read from the
// object's colour state. These byte offsets hold for the pinned build, and a test guards them.
const CLIP_TO_COLOR_STATE = 8;
const KIND_AT = { fill: 28, stroke: 48 };
const PATTERN_KIND = 2;

/** An object's fill or stroke. `outerAlpha` is that of the form XObjects around it. */
export function getPaint(wasm: Wasm, object: number, kind: 'fill' | 'stroke', outerAlpha: number): Paint {
  const { api, out } = wasm;
  const read = kind === 'fill' ? api.FPDFPageObj_GetFillColor : api.FPDFPageObj_GetStrokeColor;
  if (!read(object, out, out + 4, out + 8, out + 12)) return { color: 0, alpha: outerAlpha };
  const { u8, u32 } = wasm;
  const at = out >> 2;
  const state = u32[(api.FPDFPageObj_GetClipPath(object) + CLIP_TO_COLOR_STATE) >> 2];
  const isPattern = u8[state + KIND_AT[kind]] === PATTERN_KIND;
  const color = isPattern ? UNKNOWN_COLOR : (u32[at] << 16) | (u32[at + 1] << 8) | u32[at + 2];
  return { color, alpha: (u32[at + 3] / 255) * outerAlpha };
}
