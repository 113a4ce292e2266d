// Finds, without pixels, the regions of a page that may show text which the file does not hold.

import { hasFinerMask } from '../../engines/images/encoding.ts';
import {
  type Box,
  computeEnclosingBox,
  getArea,
  getHeight,
  getWidth,
  growBox,
  intersectBoxes,
  intersects,
  measureOverlapX,
  measureOverlapY,
  roundBox,
} from '../../model/box.ts';
import { SPACE } from '../../model/characters.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { type ImagePlacement, isShown, type PageModel, type Run } from '../../model/page.ts';
import { BoxIndex } from '../graphics/box-index.ts';
import { getInkBox } from '../text/ink.ts';
import { isUnpainted } from '../text/visibility.ts';
import { groupBoxes } from './grouping.ts';
import type { LetterChain } from './letter-chains.ts';
import { findOutlinedLines } from './outlines.ts';
import { MIN_PICTURE_LENGTH_PT } from './prefilter.ts';

export interface RegionCandidate {
  box: Box;
  /** Empty for outlines. */
  images: ImagePlacement[];
  /** Real text lies on it. */
  isBackground: boolean;
}

/** A logo with its slogan has fewer. */
const MIN_OUTLINED_LETTER_COUNT = 40;
const MIN_SHADOWED_RATIO = 0.5;
const MIN_PICTURE_THICKNESS_PT = 12;
/** Text cannot be read from an image that is shorter than this. */
const MIN_PICTURE_LENGTH_PIXELS = 200;
/** Producers cut an image into strips that meet within this distance. */
const SEAM_PT = 1;
/** More are a mosaic or a pattern. */
const MAX_IMAGE_COUNT = 2000;
/** Of a background; a label or a watermark on a picture has fewer. */
const MIN_BACKGROUND_GLYPH_COUNT = 40;
const MIN_TEXT_LAYER_GLYPH_COUNT = 10;
/** Lines of outlines belong together if they are this many letter heights apart, or less. */
const MAX_LINE_DISTANCE = 6;
const OUTLINE_MARGIN_PT = 4;
/** A narrow column. Most pictures that are narrower are illustrations. */
const MIN_UNEXAMINED_WIDTH_PT = 200;
/** The fraction of the page's height that a letterhead keeps free of real text. */
const LETTERHEAD_RATIO = 0.12;
/** The values that are typed on a scanned form are fewer. */
const MIN_TYPESET_GLYPH_COUNT = 500;

/** Pictures, the smallest first, and then outlines. */
export function findCandidates(model: PageModel): RegionCandidate[] {
  return [...findPictures(model), ...findOutlines(model)];
}

/** The diagnostic for a region that was not read. `reason` completes its message. */
export function diagnoseUnread({ box, images }: RegionCandidate, isExamined: boolean, reason: string): Diagnostic {
  const picture = isExamined ? 'a picture shows text' : 'a picture may show text';
  const message = `${images.length === 0 ? 'text is drawn as outlines' : picture}; ${reason}`;
  return { code: 'TEXT_IN_PICTURE', message, box: roundBox(box) };
}

/** For outlines and for wide pictures, but not for backgrounds, of which few have text of their own. */
export function diagnoseUnexamined(
  model: PageModel,
  reason: string,
): Pick<PageModel, 'diagnostics' | 'tentativeDiagnostics'> {
  const diagnose = (candidate: RegionCandidate): Diagnostic => diagnoseUnread(candidate, false, reason);
  const pictures = findPictures(model).filter(
    ({ box, isBackground }) => !isBackground && getWidth(box) >= MIN_UNEXAMINED_WIDTH_PT,
  );
  return { diagnostics: findOutlines(model).map(diagnose), tentativeDiagnostics: pictures.map(diagnose) };
}

/** Calls `visit` for each visible glyph in `area` that the page itself draws. */
export function forEachGlyph({ runs, glyphs }: PageModel, area: Box, visit: (run: Run, glyph: number) => void): void {
  for (const run of runs) {
    if (run.style.annotation || !intersects(area, getInkBox(run, run.left, run.right))) continue;
    for (let glyph = run.first; glyph < run.end; glyph++) {
      if (glyphs.code[glyph] === SPACE || !isShown(glyphs.flags[glyph])) continue;
      if (intersects(area, getInkBox(run, glyphs.start[glyph], glyphs.stop[glyph]))) visit(run, glyph);
    }
  }
}

function findPictures(model: PageModel): RegionCandidate[] {
  if (model.images.length > MAX_IMAGE_COUNT) return [];
  const placed = model.images
    .map((image) => ({ ...intersectBoxes(intersectBoxes(image, image.clip), model.area), image }))
    .filter((box) => getWidth(box) > 0 && getHeight(box) > 0);
  const groups = groupBoxes(
    placed,
    (box) => growBox(box, SEAM_PT),
    (a, b) => {
      const [x, y] = [measureOverlapX(a, b), measureOverlapY(a, b)];
      const isStacked = Math.abs(y) <= SEAM_PT && x >= Math.max(getWidth(a), getWidth(b)) - 2 * SEAM_PT;
      return isStacked || (Math.abs(x) <= SEAM_PT && y >= Math.max(getHeight(a), getHeight(b)) - 2 * SEAM_PT);
    },
  );
  return groups
    .flatMap((group): RegionCandidate[] => {
      const box = computeEnclosingBox(group);
      const images = group.map(({ image }) => image);
      const [thickness, length] = [getWidth(box), getHeight(box)].sort((a, b) => a - b);
      if (length < MIN_PICTURE_LENGTH_PT || thickness < MIN_PICTURE_THICKNESS_PT) return [];
      const pixelLength = images.reduce((sum, image) => sum + Math.max(image.pixelWidth, image.pixelHeight), 0);
      if (pixelLength < MIN_PICTURE_LENGTH_PIXELS && !images.some(hasFinerMask)) return [];
      let glyphCount = 0;
      // Invisible text, and visible text under the picture, stand for the text that it shows.
      let layerGlyphCount = 0;
      forEachGlyph(model, box, (run) => {
        glyphCount++;
        if (isUnpainted(run) || (run.order <= images[0].order && images[0].opaqueStream !== null)) layerGlyphCount++;
      });
      if (layerGlyphCount >= MIN_TEXT_LAYER_GLYPH_COUNT) return [];
      const isBackground = glyphCount >= MIN_BACKGROUND_GLYPH_COUNT;
      return isBackground && isTypesetFromTop(model) ? [] : [{ box, images, isBackground }];
    })
    .sort((a, b) => getArea(a.box) - getArea(b.box));
}

/** True if `model` is full of real text from its top on, so that its background is neither a letterhead nor a form. */
function isTypesetFromTop(model: PageModel): boolean {
  if (model.glyphs.count < MIN_TYPESET_GLYPH_COUNT) return false;
  let hasText = false;
  forEachGlyph(model, { ...model.area, bottom: LETTERHEAD_RATIO * model.height }, () => {
    hasText = true;
  });
  return hasText;
}

function findOutlines(model: PageModel): RegionCandidate[] {
  // Outlines under real text are its shadow, or its visible form if that text is invisible.
  const all = findOutlinedLines(model);
  if (countLetters(all) < MIN_OUTLINED_LETTER_COUNT) return [];
  const index = new BoxIndex(all);
  const glyphCounts = new Map<Box, number>();
  const { start, stop } = model.glyphs;
  forEachGlyph(model, computeEnclosingBox(all), (run, glyph) => {
    for (const line of index.within(getInkBox(run, start[glyph], stop[glyph])))
      glyphCounts.set(line, (glyphCounts.get(line) ?? 0) + 1);
  });
  const lines = all.filter((line) => (glyphCounts.get(line) ?? 0) < MIN_SHADOWED_RATIO * line.letters.length);
  // The cells of a row belong together, however far apart they are.
  const getBand = (line: LetterChain): Box => ({
    ...growBox(line, MAX_LINE_DISTANCE * line.letterHeight),
    x0: 0,
    x1: model.width,
  });
  // On a page that is mostly outlines, a lone word is text as well.
  const groups = countLetters(lines) > model.glyphs.count ? [lines] : groupBoxes(lines, getBand);
  const boxes = groups
    .filter((group) => countLetters(group) >= MIN_OUTLINED_LETTER_COUNT)
    .map((group) => intersectBoxes(growBox(computeEnclosingBox(group), OUTLINE_MARGIN_PT), model.area));
  return groupBoxes(boxes, (box) => box).map((group) => ({
    box: computeEnclosingBox(group),
    images: [],
    isBackground: false,
  }));
}

const countLetters = (lines: readonly LetterChain[]): number =>
  lines.reduce((sum, { letters }) => sum + letters.length, 0);
