// Some producers set horizontal lines in a vertical font, and position each glyph beside the previous one.
import type { PageModel, Run } from '../../../model/page.ts';
import { indexFrames } from './frames.ts';
import { IDEOGRAPH_ASCENT_EM } from './stacked-glyphs.ts';

const MIN_LINE_GLYPHS = 3;
/** A longer run has several glyphs, one under another. */
const MAX_RUN_LENGTH_EM = 1.05;
const MAX_BASELINE_SHIFT_EM = 0.1;
/** Columns of vertical text are further apart than this, and follow each other leftwards. */
const MAX_LETTER_GAP_EM = 0.2;

/** Rotates such lines into horizontal writing. `widths` has the horizontal advance in ems of each candidate glyph. */
export function rotateHorizontalLines(model: PageModel, widths: ReadonlyMap<number, number>): void {
  const getWidth = (run: Run): number => (widths.get(run.first) ?? 1) * run.size;
  const sequences: Run[][] = [];
  let previous: Run | undefined;
  let verticalGlyphCount = widths.size;
  for (const run of model.runs) {
    if (!widths.has(run.first) || run.right - run.left > MAX_RUN_LENGTH_EM * run.size) continue;
    verticalGlyphCount--;
    const isBeside =
      previous?.frame === run.frame &&
      Math.abs(run.origin - previous.origin) < MAX_BASELINE_SHIFT_EM * run.size &&
      getCentre(previous) > getCentre(run) &&
      getCentre(previous) - getCentre(run) < (getWidth(previous) + getWidth(run)) / 2 + MAX_LETTER_GAP_EM * run.size;
    if (isBeside) sequences[sequences.length - 1].push(run);
    else sequences.push([run]);
    previous = run;
  }
  const lines = sequences.filter((sequence) => sequence.length >= MIN_LINE_GLYPHS).flat();
  // Where most glyphs are in such lines, a shorter sequence is a short word.
  const candidates = sequences.flat();
  const isHorizontalPage = 2 * lines.length > candidates.length + verticalGlyphCount;
  const getFrame = indexFrames(model);
  const { start, stop } = model.glyphs;
  for (const run of isHorizontalPage ? candidates : lines) {
    const width = getWidth(run);
    const { x, y } = run.frame.pointOnPage(run.left + IDEOGRAPH_ASCENT_EM * run.size, getCentre(run) + width / 2);
    run.frame = getFrame(run.frame.angle + 270);
    run.origin = run.left = run.frame.along(x, y);
    run.right = run.left + width;
    run.baseline = run.frame.across(x, y);
    const advance = width / (run.end - run.first);
    for (let glyph = run.first; glyph < run.end; glyph++) {
      start[glyph] = run.left + (glyph - run.first) * advance;
      stop[glyph] = start[glyph] + advance;
    }
  }
}

/** The frame y of the axis on which a vertical run's glyphs are centred. */
const getCentre = ({ baseline, size, style: { font } }: Run): number =>
  baseline - ((font.ascent - font.descent) / 2) * size;
