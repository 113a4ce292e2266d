// Renders a page or a region at the resolution that suits OCR.
import { hasFinerMask } from '../../engines/images/encoding.ts';
import { renderPage } from '../../engines/render/index.ts';
import type { Engines } from '../../engines/selection/index.ts';
import { type Box, getArea, getHeight, getWidth, intersectBoxes, intersects } from '../../model/box.ts';
import type { GreyImage } from '../../model/ocr.ts';
import type { ImagePlacement, PageModel } from '../../model/page.ts';
import { findComponents, measureAscender } from './components.ts';
import { computeInkThreshold } from './pixels.ts';

export interface ScaledImage {
  image: GreyImage;
  /** Pixels per point of the page. */
  scale: number;
  /** Pixels per point of the sheet that was scanned. It exceeds `scale` if the scan is enlarged on its page. */
  printScale: number;
}

export const POINTS_PER_INCH = 72;
const DEFAULT_DPI = 300;
/** An A3 sheet at 300 dpi. Larger areas are read at a lower resolution. */
const MAX_PIXELS = 18_000_000;
/** Enlarging an image further adds no accuracy, and takes longer. */
const MAX_UPSAMPLING = 1.5;
/** Below this, the rules of a table are thinner than a pixel. */
const MIN_DPI = 200;
/** Smaller print is rendered again, at most MAX_ZOOM times larger. */
const MIN_ASCENDER_PIXELS = 16;
const TARGET_ASCENDER_PIXELS = 21;
const MAX_ZOOM = 2;
/** Converters from image to PDF write a pixel as a point, or use a screen's 96 dpi, whatever the sheet's size was. */
const MAX_ENLARGED_SCAN_DPI = 100;
const A4_LENGTH_PT = 842;
/** An image with more pixels than A4 has at this resolution is taken for a larger sheet. */
const MAX_SCAN_DPI = 300;
/** Images that cover less of the area than this do not decide its resolution. */
const MIN_IMAGE_COVER_RATIO = 0.5;

const clamp = (value: number, min: number, max: number): number => Math.min(max, Math.max(min, value));

/** Pixels per point, along the finer of the image's axes. */
const getImageScale = ({ pixelWidth, pixelHeight, matrix: [a, b, c, d] }: ImagePlacement): number =>
  Math.max(pixelWidth / Math.hypot(a, b), pixelHeight / Math.hypot(c, d));

/** Renders `area` of the page in grey. `dpi` is the caller's choice, if any. */
export async function renderForOcr(
  engines: Engines,
  model: PageModel,
  area: Box,
  dpi: number | undefined,
): Promise<ScaledImage> {
  const imageScale = findImageScale(model, area);
  const enlargement = estimateEnlargement(Math.max(model.width, model.height), imageScale);
  const printScale = clamp(
    MAX_UPSAMPLING * imageScale * enlargement,
    MIN_DPI / POINTS_PER_INCH,
    DEFAULT_DPI / POINTS_PER_INCH,
  );
  const maxScale = Math.sqrt(
    Math.min(MAX_PIXELS, engines.budget.limits.pixels) / ((getWidth(area) + 1) * (getHeight(area) + 1)),
  );
  const renderAt = async (scale: number): Promise<ScaledImage> => ({
    image: await renderGrey(engines, model, area, scale),
    scale,
    printScale: scale * enlargement,
  });
  if (dpi !== undefined) return renderAt(dpi / POINTS_PER_INCH);
  const first = await renderAt(Math.min(printScale / enlargement, maxScale));
  if (printScale * POINTS_PER_INCH >= DEFAULT_DPI || first.scale === maxScale) return first;
  const ascender = measureAscender(findComponents(first.image, 0, computeInkThreshold(first.image)));
  if (ascender === 0 || ascender >= MIN_ASCENDER_PIXELS) return first;
  return renderAt(Math.min(first.scale * Math.min(MAX_ZOOM, TARGET_ASCENDER_PIXELS / ascender), maxScale));
}

/** What the page itself draws in `region`, without fields and annotations. */
export const renderGrey = (engines: Engines, model: PageModel, region: Box, scale: number): Promise<GreyImage> =>
  renderPage(engines, model, { scale, region, format: 'grey', forms: false, annotations: false });

/** The scale of the finest image in `area`, or Infinity if images do not fill it or a mask may be finer. */
function findImageScale({ images }: PageModel, area: Box): number {
  const inside = images.filter((image) => intersects(image, area));
  const coveredArea = inside.reduce((sum, image) => sum + getArea(intersectBoxes(image, area)), 0);
  if (coveredArea < MIN_IMAGE_COVER_RATIO * getArea(area) || inside.some(hasFinerMask)) return Infinity;
  return inside.reduce((finest, image) => Math.max(finest, getImageScale(image)), 0);
}

/** How many times larger the page is than the sheet that was scanned, assuming A4 at a usual resolution. */
function estimateEnlargement(pageLength: number, imageScale: number): number {
  const imageDpi = imageScale * POINTS_PER_INCH;
  if (imageDpi > MAX_ENLARGED_SCAN_DPI || pageLength <= A4_LENGTH_PT) return 1;
  const a4Enlargement = pageLength / A4_LENGTH_PT;
  return Math.min(a4Enlargement, MAX_SCAN_DPI / imageDpi);
}
