// The true positions of delimiters, large operators and radicals, which hang from their origin in TeX's fonts.

import { measureGlyph } from '../../engines/reader/fonts/outlines/index.ts';
import type { Box } from '../../model/box.ts';
import type { PageModel, Run } from '../../model/page.ts';
import { copyPageModel, copyRun } from '../../model/page-copies.ts';
import { AXIS_EM } from './node.ts';
import { ACCENTS, SYMBOLS } from './symbols.ts';

/** A glyph whose centre is further than this from the axis of its baseline does not stand on that baseline. */
const MAX_AXIS_OFFSET_EM = 0.2;
/** The pieces of one delimiter start at the same x and touch, within these. */
const PIECE_ALIGNMENT_EM = 0.05;
const PIECE_GAP_EM = 0.15;

/** The advances in ems of Computer Modern's four sizes of delimiter, whose heights are 1.2, 1.8, 2.4 and 3 ems. */
const DELIMITER_ADVANCES: [string, number[]][] = [
  ['()', [0.458, 0.597, 0.736, 0.792]],
  ['[]', [0.417, 0.472, 0.528, 0.583]],
  ['{}', [0.583, 0.667, 0.75, 0.806]],
  ['⟨⟩', [0.472, 0.611, 0.75, 0.806]],
  ['⌊⌋⌈⌉', [0.472, 0.528, 0.583, 0.639]],
];

/** The height in ems of a glyph of an extension font whose program cannot be read, by Computer Modern's metrics. */
function estimateHeight(text: string, advanceEm: number): number {
  const advances = DELIMITER_ADVANCES.find(([delimiters]) => delimiters.includes(text))?.[1];
  if (advances) return 1.2 + 0.6 * advances.filter((advance) => advance < advanceEm - 0.02).length;
  if ('∫∮'.includes(text)) return advanceEm > 0.5 ? 2.22 : 1.11;
  if (SYMBOLS.get(text)?.role === 'large') return advanceEm > 1.1 ? 1.4 : 1;
  if ('⎧⎩⎫⎭'.includes(text)) return 0.9;
  return '⎛⎝⎞⎠⎡⎣⎤⎦⎨⎬√'.includes(text) ? 1.8 : 0.6;
}

/** The outline bounds of `glyph` in the frame of `run`, which drew it; null for a glyph of ordinary height. */
export function findOutlineBounds({ glyphs }: PageModel, run: Run, glyph: number): Box | null {
  const { size, baseline, style } = run;
  const [x0, x1] = [glyphs.start[glyph], glyphs.stop[glyph]];
  const em = style.glyph && !style.glyph.name.startsWith('phi') ? measureGlyph(style.glyph) : null;
  if (em) {
    const [top, bottom] = [baseline + em.top * size, baseline + em.bottom * size];
    return { x0: x0 + em.x0 * size, top, x1: x0 + em.x1 * size, bottom };
  }
  if (style.font.math !== 'extension') return null;
  const text = String.fromCodePoint(glyphs.code[glyph]);
  if (ACCENTS.has(text)) return null;
  return { x0, top: baseline, x1, bottom: baseline + estimateHeight(text, (x1 - x0) / size) * size };
}

/** True if the glyph with `bounds` and the advance from `x0` is a further piece of the delimiter `stack`. */
export const continuesStack = (stack: Box, x0: number, bounds: Box, size: number): boolean =>
  Math.abs(x0 - stack.x0) < PIECE_ALIGNMENT_EM * size &&
  Math.max(bounds.top - stack.bottom, stack.top - bounds.bottom) < PIECE_GAP_EM * size;

const mayHang = ({ style }: Run): boolean => Boolean(style.glyph) || style.font.math === 'extension';

/** Moves the hanging glyph of `runs[first]`, and the pieces after it, in `runs`. Returns the index after the last piece. */
function alignStack(model: PageModel, runs: Run[], first: number): number {
  const { start, code } = model.glyphs;
  const { size, baseline, first: glyph } = runs[first];
  const stack = findOutlineBounds(model, runs[first], glyph);
  let end = first + 1;
  if (stack === null || ACCENTS.has(String.fromCodePoint(code[glyph]))) return end;
  stack.x0 = start[glyph];
  for (; end < runs.length && mayHang(runs[end]); end++) {
    const piece = findOutlineBounds(model, runs[end], runs[end].first);
    if (piece === null || !continuesStack(stack, start[runs[end].first], piece, size)) break;
    stack.top = Math.min(stack.top, piece.top);
    stack.bottom = Math.max(stack.bottom, piece.bottom);
  }
  const aligned = (stack.top + stack.bottom) / 2 + AXIS_EM * size;
  if (end === first + 1 && Math.abs(aligned - baseline) <= MAX_AXIS_OFFSET_EM * size) return end;
  for (let index = first; index < end; index++) runs[index] = copyRun(runs[index], { baseline: aligned });
  return end;
}

function findHangingRun(runs: readonly Run[], from: number): number {
  let index = from;
  while (index < runs.length && !mayHang(runs[index])) index++;
  return index;
}

/** `model`, or a copy in which each hanging glyph has the baseline of the line that it is centred on. */
export function alignHangingGlyphs(model: PageModel): PageModel {
  let index = findHangingRun(model.runs, 0);
  if (index === model.runs.length) return model;
  const runs = model.runs.slice();
  while (index < runs.length) index = findHangingRun(runs, alignStack(model, runs, index));
  return copyPageModel(model, { runs });
}
