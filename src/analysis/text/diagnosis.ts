import { getArea, getHeight, getWidth, intersectBoxes } from '../../model/box.ts';
import type { Warning } from '../../model/errors.ts';
import { CURVE, isShown, type PageModel, UNMAPPED } from '../../model/page.ts';
import type { TextRange } from './text-layer.ts';

/** Images over this fraction of the page may be a scan of it. */
export const SCAN_COVER_RATIO = 0.5;
/** On a page with no text at all, a smaller picture may be one too: a receipt, say. */
const LONE_PICTURE_RATIO = 0.15;
/** Stamps, page numbers and download notices are added to a scan within this fraction of its edges. */
const MARGIN_RATIO = 0.08;
const MAX_GLYPHS_ON_SCAN = 12;
/** Letters cannot be read from fewer pixels than this. */
const MIN_SCAN_PIXELS = 40_000;
/** About forty letters' worth. */
const MIN_OUTLINE_CURVES = 400;
const UNDECODABLE_RATIO = 0.3;
const INVISIBLE_RENDER_MODE = 3;
const PICTURE_FONT = /dings|Dingbat|Awesome|Icon|OpenSymbol/i;

/** True if `range` is in the hidden text that another program's OCR laid over a scan. */
export const isRecognizedText = (range: TextRange): boolean => range.run.style.renderMode === INVISIBLE_RENDER_MODE;

/** The fraction of the page under images. Overlaps count twice. */
export function computeImageCoverage({ images, area }: PageModel): number {
  let covered = 0;
  for (const image of images) {
    const shown = intersectBoxes(intersectBoxes(image, image.clip), area);
    covered += Math.max(0, getWidth(shown)) * Math.max(0, getHeight(shown));
  }
  return covered / getArea(area);
}

/** Warnings about whether the page's text is all there and means what it says. */
export function diagnose(model: PageModel): Warning[] {
  const page = model.number;
  const unmapped = countUnreadableGlyphs(model);
  const warnings: Warning[] = [];
  let unreadable = 0;
  for (const [font, count] of unmapped) {
    unreadable += count;
    warnings.push({
      code: 'UNMAPPED_GLYPHS',
      page,
      message: `font ${font} does not say what ${count} of its glyphs mean`,
    });
  }
  const cause =
    unreadable > UNDECODABLE_RATIO * model.glyphs.count ? 'its text cannot be decoded' : detectImageOnlyText(model);
  if (cause) warnings.push({ code: 'NEEDS_OCR', page, message: `the page needs OCR: ${cause}` });
  return warnings;
}

/** Counts shown glyphs that have no text, or a private-use code point outside a font of pictures. */
function countUnreadableGlyphs({ glyphs: { code, flags, run, count }, runs }: PageModel): Map<string, number> {
  const counts = new Map<string, number>();
  for (let glyph = 0; glyph < count; glyph++) {
    if (code[glyph] < 0xe000 || !isShown(flags[glyph])) continue;
    const { name } = runs[run[glyph]].style.font;
    const isPrivateUse = code[glyph] <= 0xf8ff || code[glyph] >= 0xf0000;
    if (flags[glyph] === UNMAPPED || (isPrivateUse && !PICTURE_FONT.test(name)))
      counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return counts;
}

function detectImageOnlyText(model: PageModel): string | null {
  const { images, glyphs, verbs } = model;
  if (images.length > 0) {
    const pixels = images.reduce((sum, image) => sum + image.pixelWidth * image.pixelHeight, 0);
    const minCover = glyphs.count === 0 ? LONE_PICTURE_RATIO : SCAN_COVER_RATIO;
    const isScan =
      pixels >= MIN_SCAN_PIXELS &&
      computeImageCoverage(model) >= minCover &&
      countBodyGlyphs(model) <= MAX_GLYPHS_ON_SCAN;
    if (isScan) return 'it is a picture with no text';
  }
  const outlined = glyphs.count === 0 && verbs.filter((verb) => verb === CURVE).length >= MIN_OUTLINE_CURVES;
  return outlined ? 'it has outlines but no text' : null;
}

/** Shown glyphs away from the margins, without slanted watermarks. */
function countBodyGlyphs({ runs, glyphs }: PageModel): number {
  let count = 0;
  for (const { frame, baseline, first, end, style } of runs) {
    const depth = baseline / frame.height;
    if (frame.angle % 90 !== 0 || style.annotation || depth < MARGIN_RATIO || depth > 1 - MARGIN_RATIO) continue;
    if (isShown(glyphs.flags[first])) count += end - first;
  }
  return count;
}
