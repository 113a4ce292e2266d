// Cropping and filtering: the same page, with some glyphs excluded. Coordinates do not change.
import { type Box, containsCentre, intersectBoxes, intersects } from '../../model/box.ts';
import { checkValue, createOptionError } from '../../model/option-checks.ts';
import { EXCLUDED, type PageModel, type Run } from '../../model/page.ts';
import type { Char } from '../../model/text.ts';
import { buildChar, computeLooseBox } from './chars.ts';

/** A value, or the least and the most. */
type Measure = number | readonly [number, number];

/** A char stays when it passes every test that is given. */
export interface CharFilter {
  /** A whole name, a pattern, or several of which one must match. */
  font?: string | RegExp | readonly (string | RegExp)[];
  size?: Measure;
  /** Of the loose box. */
  height?: Measure;
  weight?: Measure;
  /** Holds the char's centre. */
  box?: Box;
  where?: (char: Char) => boolean;
}

/** How close a size must be to a single number. */
const MEASURE_TOLERANCE = 0.25;

export function filterPage(model: PageModel, filter: CharFilter): PageModel {
  const { box, where } = filter;
  const keepsRun = runTest(filter);
  const { start, stop } = model.glyphs;
  const flags = model.glyphs.flags.slice();
  for (const run of model.runs) {
    const runStays = keepsRun(run);
    for (let glyph = run.first; glyph < run.end; glyph++) {
      if (flags[glyph] & EXCLUDED) continue;
      const stays =
        runStays &&
        (!box || containsCentre(box, computeLooseBox(run, start[glyph], stop[glyph]))) &&
        (!where || where(buildChar(model, glyph)));
      if (!stays) flags[glyph] |= EXCLUDED;
    }
  }
  // Word building rewrites a few codes, and must not do so for the page that this one came from.
  return { ...model, glyphs: { ...model.glyphs, flags } };
}

export function cropPage(model: PageModel, box: Box): PageModel {
  checkValue('box', box, { type: 'box' });
  if (!intersects(box, model.area)) throw createOptionError('box', 'at least partly on the page', JSON.stringify(box));
  const area = intersectBoxes(model.area, box);
  const inArea = <Paint extends Box & { clip: Box }>(paints: Paint[]): Paint[] =>
    paints
      .filter((paint) => intersects(paint, area))
      .map((paint) => ({ ...paint, clip: intersectBoxes(paint.clip, area) }));
  return { ...filterPage(model, { box }), area, paths: inArea(model.paths), images: inArea(model.images) };
}

export function runTest({ font, size, height, weight }: CharFilter): (run: Run) => boolean {
  const names = font === undefined ? undefined : [font].flat();
  const [sized, high, heavy] = [within('size', size), within('height', height), within('weight', weight)];
  return ({ size: em, style: { font: face } }) =>
    (!names || names.some((name) => (name instanceof RegExp ? face.name.search(name) >= 0 : name === face.name))) &&
    sized(em) &&
    high(em * (face.ascent + face.descent)) &&
    heavy(face.weight);
}

function within(name: string, measure: Measure | undefined): (value: number) => boolean {
  if (measure === undefined) return () => true;
  const [least, most] =
    typeof measure === 'number' ? [measure - MEASURE_TOLERANCE, measure + MEASURE_TOLERANCE] : [measure].flat();
  if (!(typeof least === 'number' && least <= most))
    throw createOptionError(name, 'a number or [least, most]', measure);
  return (value) => value >= least && value <= most;
}
