// Browsers and word processors write vertical text as upright glyphs sorted one under another.
import { isUnspaced } from '../../../model/characters.ts';
import type { Frame } from '../../../model/frame.ts';
import type { PageModel, Run } from '../../../model/page.ts';
import { indexFrames } from './frames.ts';

const DOWNWARDS = 90;
/** A shorter stack may be a narrow cell whose text wraps. */
const MIN_STACKED_GLYPHS = 5;
/** Punctuation sits off the centre of its column. */
const MAX_SIDE_SHIFT_EM = 0.7;
const MIN_STEP_EM = 0.3;
const MAX_STEP_EM = 1.7;

/** Rotates the runs of stacked ideographs into vertical writing, as a vertical font would have drawn them. */
export function rotateStackedGlyphs(model: PageModel): void {
  const stacks = findStacks(model);
  const tall = stacks.filter((stack) => stack.length >= MIN_STACKED_GLYPHS);
  if (tall.length === 0) return;
  const frame = indexFrames(model)(DOWNWARDS);
  // On a page that is mostly vertical, a short stack is the end of a paragraph.
  const isVerticalPage = 2 * tall.flat().length > model.glyphs.count;
  for (const stack of isVerticalPage ? stacks : tall) {
    const centres = stack.map((run) => getCentre(model, run)).sort((a, b) => a - b);
    for (const run of stack) rotateRun(model, run, frame, centres[centres.length >> 1]);
  }
}

const getCentre = ({ glyphs }: PageModel, { first }: Run): number => (glyphs.start[first] + glyphs.stop[first]) / 2;

function findStacks(model: PageModel): Run[][] {
  const stacks: Run[][] = [];
  let above: Run | null = null;
  for (const run of model.runs) {
    if (run.end - run.first > 1 || !isUnspaced(model.glyphs.code[run.first]) || run.frame.angle !== 0) {
      above = null;
      continue;
    }
    if (above && isUnder(model, run, above)) stacks[stacks.length - 1].push(run);
    else stacks.push([run]);
    above = run;
  }
  return stacks;
}

function isUnder(model: PageModel, run: Run, above: Run): boolean {
  const step = (run.baseline - above.baseline) / run.size;
  const shift = Math.abs(getCentre(model, run) - getCentre(model, above)) / run.size;
  return step > MIN_STEP_EM && step < MAX_STEP_EM && shift < MAX_SIDE_SHIFT_EM;
}

/** Of an ideograph's em square, this much is above its baseline. */
export const IDEOGRAPH_ASCENT_EM = 0.88;

function rotateRun({ glyphs }: PageModel, run: Run, frame: Frame, centre: number): void {
  const { ascent, descent } = run.style.font;
  const top = run.baseline - IDEOGRAPH_ASCENT_EM * run.size;
  run.frame = frame;
  run.origin = frame.along(centre, top);
  run.baseline = frame.across(centre, top) + ((ascent - descent) / 2) * run.size;
  run.slope = 0;
  run.left = run.origin;
  run.right = run.origin + run.size;
  glyphs.start[run.first] = run.left;
  glyphs.stop[run.first] = run.right;
}
