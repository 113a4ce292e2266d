// Renders a candidate at low resolution, and decides which parts of it are worth OCR.
import type { Engines } from '../../engines/selection/index.ts';
import { type Box, getArea, getHeight, getWidth, growBox } from '../../model/box.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { PdfError } from '../../model/errors.ts';
import type { GreyImage } from '../../model/ocr.ts';
import type { PageModel } from '../../model/page.ts';
import { computeLooseBox } from '../text/chars.ts';
import { diagnoseUnread, forEachGlyph, type RegionCandidate } from './candidates.ts';
import { classifyPicture, findTextBlocks, getBackgroundLevel } from './picture-text.ts';
import { fillBox, hasPlainBackground, rotateImage } from './pixels.ts';
import { renderGrey } from './resolution.ts';

export interface Examination {
  /** The parts to read, on the page. */
  textBoxes: Box[];
  /** The text may run up or down the page. */
  isSideways?: boolean;
  /** For text that is not to be read. */
  diagnostic: Diagnostic | null;
}

/** Pixels per point, at which the small letters of 6-point type are 5 pixels high. */
const SCALE = 1.75;
const MAX_PIXELS = 1_600_000;
/** A picture that is this many times wider than high may be a letterhead. */
const MIN_BANNER_ASPECT_RATIO = 3.5;
const GLYPH_MARGIN_PT = 0.7;
/** Ascenders and descenders reach this far into a box from the lines around it. */
const MAX_GLYPH_OVERHANG_PT = 4;
const NO_TEXT: Examination = { textBoxes: [], diagnostic: null };

/** For each image of an open document, the boxes at which it showed no text. A background recurs on every page. */
const textlessPlacements = new WeakMap<object, Set<string>>();

/** `done` are the boxes of the page that were read already. */
export async function examineCandidate(
  engines: Engines,
  model: PageModel,
  candidate: RegionCandidate,
  done: readonly Box[],
): Promise<Examination> {
  const { box, images } = candidate;
  const source = images.length === 1 ? images[0].source : null;
  const placements = source instanceof Object ? textlessPlacements.getOrInsert(source, new Set()) : null;
  const key = JSON.stringify(box);
  if (placements?.has(key)) return NO_TEXT;
  const scale = Math.min(SCALE, Math.sqrt(MAX_PIXELS / getArea(box)));
  let image: GreyImage;
  try {
    image = await renderGrey(engines, model, box, scale);
  } catch (error) {
    // The real text of the page must not be lost to a picture that cannot be drawn.
    if (!(error instanceof PdfError && (error.code === 'DAMAGED' || error.code === 'LIMIT_EXCEEDED'))) throw error;
    return { textBoxes: [], diagnostic: diagnoseUnread(candidate, false, `it cannot be drawn: ${error.message}`) };
  }
  eraseKnownText(image, scale, box, model, done);
  const examination = examinePixels(image, scale, candidate);
  if (examination === NO_TEXT) placements?.add(key);
  return examination;
}

/** Paints over the real text and the boxes `done` in `image`, which shows `area` of the page. */
export function eraseKnownText(image: GreyImage, scale: number, area: Box, model: PageModel, done: readonly Box[]) {
  const background = getBackgroundLevel(image);
  const erase = ({ x0, top, x1, bottom }: Box): void => {
    const [left, right] = [(x0 - area.x0) * scale, (x1 - area.x0) * scale];
    const box = { x0: left, top: (top - area.top) * scale, x1: right, bottom: (bottom - area.top) * scale };
    fillBox(image, box, background);
  };
  const { start, stop } = model.glyphs;
  forEachGlyph(model, growBox(area, MAX_GLYPH_OVERHANG_PT), (run, glyph) =>
    erase(growBox(computeLooseBox(run, start[glyph], stop[glyph]), GLYPH_MARGIN_PT)),
  );
  for (const box of done) erase(box);
}

function examinePixels(image: GreyImage, scale: number, candidate: RegionCandidate): Examination {
  const { box, images, isBackground } = candidate;
  const { kind, lines } = classifyPicture(image);
  if (kind === 'text') return { textBoxes: [box], diagnostic: null };
  if (isBackground || getWidth(box) >= MIN_BANNER_ASPECT_RATIO * getHeight(box)) {
    const textBoxes = findTextBlocks(image, lines).map(({ x0, top, x1, bottom }) => ({
      x0: box.x0 + x0 / scale,
      top: box.top + top / scale,
      x1: box.x0 + x1 / scale,
      bottom: box.top + bottom / scale,
    }));
    if (textBoxes.length > 0) return { textBoxes, diagnostic: null };
  } else if (getHeight(box) > getWidth(box)) {
    // A wide table is set sideways.
    const background = getBackgroundLevel(image);
    if (hasPlainBackground(image, background) && classifyPicture(rotateImage(image, 90, background)).kind === 'text')
      return { textBoxes: [box], isSideways: true, diagnostic: null };
  }
  if (images.length > 0 && (kind === 'none' || isBackground)) return NO_TEXT;
  return {
    textBoxes: [],
    diagnostic: diagnoseUnread(candidate, true, 'it was not read, since it is part of a graphic'),
  };
}
