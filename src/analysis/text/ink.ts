// Where a glyph has ink, as far as the page model tells.
import type { Box } from '../../model/box.ts';
import { getBaselineAt, type Run } from '../../model/page.ts';

/** The band above the baseline where nearly every glyph has ink. */
const INK_BOTTOM_EM = 0.05;
const INK_TOP_EM = 0.55;
/** Consecutive Fibonacci numbers give a lattice in which no two points share an x or a y, so stripes cannot alias. */
const SAMPLE_COUNT = 55;
const LATTICE_STEP = 34;

const scratch: Box = { x0: 0.5, top: 0.5, x1: 0.5, bottom: 0.5 };

/** The page box of the ink between two positions along `run`. It is valid until the next call, which reuses it. */
export function getInkBox(run: Run, from: number, to: number): Box {
  const { frame, size } = run;
  const y = getBaselineAt(run, (from + to) / 2);
  scratch.x0 = Math.min(from, to);
  scratch.top = y - INK_TOP_EM * size;
  scratch.x1 = Math.max(from, to);
  scratch.bottom = y - INK_BOTTOM_EM * size;
  return frame.toPage(scratch);
}

/** It holds the ink box of every glyph of `run`. */
export function getRunInkBox(run: Run): Box {
  const drift = (Math.abs(run.slope) * (run.right - run.left)) / 2;
  const { x0, top, x1, bottom } = getInkBox(run, run.left, run.right);
  return { x0: x0 - drift, top: top - drift, x1: x1 + drift, bottom: bottom + drift };
}

/** True if `test` holds for all but `maxFailureRatio` of the ink box. It gets each point as a reused empty box. */
export function holdsAcrossInk(
  run: Run,
  from: number,
  to: number,
  maxFailureRatio: number,
  test: (point: Box) => boolean,
): boolean {
  const point = { x0: from, top: from, x1: from, bottom: from };
  let failureCount = 0;
  for (let i = 0; i < SAMPLE_COUNT; i++) {
    const along = from + ((i + 0.5) / SAMPLE_COUNT) * (to - from);
    const height = (((i * LATTICE_STEP) % SAMPLE_COUNT) + 0.5) / SAMPLE_COUNT;
    const across = getBaselineAt(run, along) - (INK_BOTTOM_EM + height * (INK_TOP_EM - INK_BOTTOM_EM)) * run.size;
    const { x, y } = run.frame.pointOnPage(along, across);
    point.x0 = point.x1 = x;
    point.top = point.bottom = y;
    if (!test(point) && ++failureCount > maxFailureRatio * SAMPLE_COUNT) return false;
  }
  return true;
}
