import { yieldAndCheck } from '../../engines/reader/checkpoint.ts';
import type { Engines } from '../../engines/selection/index.ts';
import { type Box, contains, intersects, measureOverlapX, measureOverlapY } from '../../model/box.ts';
import { getHiddenFlag, isShown, MIN_VISIBLE_ALPHA, type PageModel, type Run } from '../../model/page.ts';
import { StackingIndex } from '../graphics/stacking-index.ts';
import { Backdrop, isSameColor } from './backdrop.ts';
import { Covers } from './covers.ts';
import { computeImageCoverage, SCAN_COVER_RATIO } from './diagnosis.ts';
import { getInkBox, getRunInkBox } from './ink.ts';
import { findPatches, PAPER, type Patch } from './patches.ts';
import type { PicturedText } from './pictured-text.ts';

const INVISIBLE = getHiddenFlag('invisible');
const BACKGROUND = getHiddenFlag('background');
const COVERED = getHiddenFlag('covered');
const CLIPPED = getHiddenFlag('clipped');
const OFF_PAGE = getHiddenFlag('off-page');
const LAYER_OFF = getHiddenFlag('layer');

const INVISIBLE_MODE = 3;
/** Modes from here on also clip, and the text then shows whatever is painted next. */
const FIRST_CLIPPING_MODE = 4;
const GLYPHS_PER_CHECK = 64;
/** OCR programs can write their text layer without its scan: a page of text on which nothing at all is painted. */
const MIN_BARE_LAYER_GLYPHS = 80;

/** Flags the glyphs that a reader of the page does not see, each with the reason. */
export async function markHidden(model: PageModel, engines: Engines): Promise<void> {
  const unpainted: Run[] = [];
  let hasWhiteText = false;
  for (const run of model.runs) {
    if (run.style.layerOff) hideRun(model, run, LAYER_OFF);
    else if (isUnpainted(run)) unpainted.push(run);
    else if (isSameColor(run.style.color, PAPER)) hasWhiteText = true;
    hideOutOfView(model, run);
  }
  const patches = findPatches(model, false);
  if (unpainted.length > 0) {
    const textLayer = findTextLayerOfScan(model, unpainted, patches);
    for (const run of unpainted) if (!textLayer.has(run)) hideRun(model, run, INVISIBLE);
  }
  if (patches.length > 0 || hasWhiteText) await hideUnderPaint(model, patches, engines);
}

export const isUnpainted = ({ style }: Run): boolean =>
  style.renderMode === INVISIBLE_MODE || (style.alpha < MIN_VISIBLE_ALPHA && style.renderMode < FIRST_CLIPPING_MODE);

function hideGlyph({ glyphs: { flags } }: PageModel, glyph: number, reason: number): void {
  if (isShown(flags[glyph])) flags[glyph] |= reason;
}

function hideRun(model: PageModel, run: Run, reason: number): void {
  for (let glyph = run.first; glyph < run.end; glyph++) hideGlyph(model, glyph, reason);
}

function hideOutOfView(model: PageModel, run: Run): void {
  const { area, glyphs } = model;
  const whole = getInkBox(run, run.left, run.right);
  if (contains(area, whole) && contains(run.clip, whole)) return;
  if (intersects(area, whole)) {
    for (let glyph = run.first; glyph < run.end; glyph++) {
      const ink = getInkBox(run, glyphs.start[glyph], glyphs.stop[glyph]);
      if (!isLegibleIn(area, ink)) hideGlyph(model, glyph, OFF_PAGE);
      else if (!isLegibleIn(run.clip, ink)) hideGlyph(model, glyph, CLIPPED);
    }
  } else hideRun(model, run, OFF_PAGE);
}

const MIN_LEGIBLE_RATIO = 0.3;

const isLegibleIn = (view: Box, ink: Box): boolean =>
  measureOverlapX(view, ink) >= MIN_LEGIBLE_RATIO * Math.min(ink.x1 - ink.x0, Math.abs(view.x1 - view.x0) + 1) &&
  measureOverlapY(view, ink) >=
    MIN_LEGIBLE_RATIO * Math.min(ink.bottom - ink.top, Math.abs(view.bottom - view.top) + 1);

/**
 * The unpainted runs that stand for a picture of text: a scan, or letters drawn as outlines. Where a picture
 * carries more painted text than unpainted, it is a background, and the unpainted text is noise.
 */
function findTextLayerOfScan(model: PageModel, unpainted: Run[], patches: readonly Patch[]): Set<Run> {
  const pictures = new StackingIndex(patches.filter((patch) => patch.image || patch.createHitTest || !patch.opaque));
  const onPicture = (run: Run): boolean => pictures.findTopmost(getRunInkBox(run)) !== null;
  const countGlyphs = (runs: Run[]): number => runs.reduce((sum, run) => sum + run.end - run.first, 0);
  const isBare = unpainted.length === model.runs.length && model.images.length + model.paths.length === 0;
  if (isBare && countGlyphs(unpainted) >= MIN_BARE_LAYER_GLYPHS) return new Set(unpainted);
  const candidates = unpainted.filter(onPicture);
  const painted = model.runs.filter((run) => !isUnpainted(run) && onPicture(run));
  return new Set(countGlyphs(candidates) > countGlyphs(painted) ? candidates : []);
}

async function hideUnderPaint(model: PageModel, patches: readonly Patch[], engines: Engines): Promise<void> {
  // Some OCR programs write their text first and lay the scan over it.
  const isScan = model.images.length > 0 && computeImageCoverage(model) >= SCAN_COVER_RATIO;
  const pathCovers = new Covers(
    model,
    patches.filter((patch) => patch.opaque && patch.image === null),
  );
  const allCovers =
    isScan || model.images.length === 0
      ? pathCovers
      : new Covers(
          model,
          patches.filter((patch) => patch.opaque),
        );
  const backdrop = new Backdrop(model, patches, isScan);
  let picturedText: PicturedText | undefined;
  let testedCount = 0;
  for (const run of model.runs) {
    if (run.style.renderMode >= FIRST_CLIPPING_MODE) continue;
    const isPainted = !isUnpainted(run);
    const covers = isPainted ? allCovers : pathCovers;
    const cover = covers.findTopmost(run);
    const mayMatchBackdrop = isPainted && backdrop.mayMatchRun(run);
    if (cover === null && !mayMatchBackdrop) continue;
    let picture: Patch | null = null;
    if (cover?.image && cover.createHitTest === null) {
      picturedText ??= new (await import('./pictured-text.ts')).PicturedText(model, engines);
      if (await picturedText.showsRun(cover, run)) picture = cover;
    }
    for (let glyph = run.first; glyph < run.end; glyph++) {
      if (++testedCount % GLYPHS_PER_CHECK === 0) await yieldAndCheck(engines.budget);
      if (!isShown(model.glyphs.flags[glyph])) continue;
      if (cover !== null && covers.coversGlyph(run, glyph, picture)) hideGlyph(model, glyph, COVERED);
      else if (mayMatchBackdrop && picture === null && backdrop.matchesGlyph(run, glyph))
        hideGlyph(model, glyph, BACKGROUND);
    }
  }
}
