// Transparency flatteners lay opaque tiles over a page, with a picture of the text that each tile covers.
// Loaded only for a page on which an image covers text.
import { PageImage } from '../../engines/images/index.ts';
import { createSampler, readSamples, type Sampler } from '../../engines/images/samples.ts';
import { readColorSpace } from '../../engines/reader/content/colors.ts';
import { isDamage } from '../../engines/reader/syntax/bytes.ts';
import { PdfStream } from '../../engines/reader/syntax/objects.ts';
import type { Engines } from '../../engines/selection/index.ts';
import { contains } from '../../model/box.ts';
import { SPACE } from '../../model/characters.ts';
import { getBaselineAt, type ImagePlacement, type PageModel, type Run } from '../../model/page.ts';
import { getInkBox } from './ink.ts';
import type { Patch } from './patches.ts';

/** Below this, letters run together. */
const MIN_PIXELS_PER_EM = 10;
const MAX_PIXELS = 2 ** 22;
const MAX_TESTED_GLYPHS = 40;
const COLUMN_STEP_EM = 1 / 32;
/** Bounds the columns of a run whose glyphs are far apart. */
const MAX_COLUMNS = 2048;
/** Heights above the baseline: through the letters, and clear of all but descenders and accents. */
const LETTER_ROWS_EM = [0.04, 0.12, 0.2, 0.28, 0.36, 0.44, 0.52, 0.6, 0.68];
const MARGIN_ROWS_EM = [-0.2, 0.9];
/** Differences in brightness, from 0 to 1. */
const MIN_INK_CONTRAST = 0.25;
const MIN_BLANK_MARGIN_RATIO = 0.8;
/** Some letters touch, but at least this many of the boundaries between them must show as gaps. */
const MIN_GAP_RATIO = 0.5;
const MIN_GAP_COUNT = 2;
const MIN_ALIGNED_GAP_RATIO = 0.9;
const GAP_TOLERANCE_EM = 0.06;

/** A range along the run in which no row has ink. */
type Gap = [from: number, to: number];

/** Tells an image that shows the text under it from one that hides it. It decodes each image at most once. */
export class PicturedText {
  readonly #model: PageModel;
  readonly #engines: Engines;
  readonly #samplers = new Map<ImagePlacement, Sampler | null>();

  constructor(model: PageModel, engines: Engines) {
    this.#model = model;
    this.#engines = engines;
  }

  /** True if the image of `cover` has a line of letters on the baseline of `run`, spaced like its glyphs. */
  async showsRun(cover: Patch, run: Run): Promise<boolean> {
    const { image } = cover;
    const { code, start, stop } = this.#model.glyphs;
    if (image === null || image.pixelWidth * image.pixelHeight > MAX_PIXELS) return false;
    if ((image.pixelHeight / Math.hypot(image.matrix[2], image.matrix[3])) * run.size < MIN_PIXELS_PER_EM) return false;
    const glyphs: number[] = [];
    for (let glyph = run.first; glyph < run.end && glyphs.length < MAX_TESTED_GLYPHS; glyph++)
      if (code[glyph] !== SPACE && contains(cover, getInkBox(run, start[glyph], stop[glyph]))) glyphs.push(glyph);
    if (glyphs.length <= MIN_GAP_COUNT) return false;
    glyphs.sort((a, b) => start[a] - start[b]);
    if (!this.#samplers.has(image)) this.#samplers.set(image, await this.#readBrightness(image));
    const sample = this.#samplers.get(image);
    if (!sample) return false;
    const gaps = findGaps(sample, run, start[glyphs[0]], stop[glyphs[glyphs.length - 1]]);
    const boundaries = glyphs.slice(1).map((glyph, i) => (stop[glyphs[i]] + start[glyph]) / 2);
    if (gaps.length < Math.max(MIN_GAP_COUNT, MIN_GAP_RATIO * boundaries.length)) return false;
    return countAlignedGaps(gaps, boundaries, GAP_TOLERANCE_EM * run.size) >= MIN_ALIGNED_GAP_RATIO * gaps.length;
  }

  async #readBrightness(image: ImagePlacement): Promise<Sampler | null> {
    const { opaqueStream: stream, matrix } = image;
    if (!(stream instanceof PdfStream)) return null;
    const { dict } = stream;
    const [family] = dict.list('ColorSpace');
    const { components } = readColorSpace(dict.get('ColorSpace'), dict.store);
    const isDirect = components > 0 && family !== 'Indexed' && family !== 'I';
    const sample = isDirect ? readSamples(stream, matrix, components, components * MAX_PIXELS) : null;
    if (sample !== null) return sample;
    try {
      const model = this.#model;
      const { width, height, data } = await new PageImage(this.#engines, model, model.images.indexOf(image)).pixels();
      return createSampler(matrix, width, height, (column, row) => {
        const at = 4 * (row * width + column);
        return (data[at] + data[at + 1] + data[at + 2]) / (3 * 255);
      });
    } catch (error) {
      if (isDamage(error)) return null;
      throw error;
    }
  }
}

/** The gaps between ink from `from` to `to`. There are none unless the line has a plain background. */
function findGaps(sample: Sampler, run: Run, from: number, to: number): Gap[] {
  const step = COLUMN_STEP_EM * run.size;
  const columns = Array.from({ length: Math.min(MAX_COLUMNS, (to - from) / step) }, (_, i) => from + (i + 0.5) * step);
  const sampleColumn = (along: number, rows: readonly number[]): number[] =>
    rows.map((height) => {
      const { x, y } = run.frame.pointOnPage(along, getBaselineAt(run, along) - height * run.size);
      return sample(x, y);
    });
  const sampleRows = (rows: readonly number[]): number[] =>
    columns.flatMap((along) => sampleColumn(along, rows)).filter((value) => !Number.isNaN(value));
  const margin = sampleRows(MARGIN_ROWS_EM);
  // A tile may be cropped to the letters.
  const values = Float64Array.from(margin.length > 0 ? margin : sampleRows(LETTER_ROWS_EM)).sort();
  const background = values[values.length >> 1];
  const isInk = (value: number): boolean => Math.abs(value - background) >= MIN_INK_CONTRAST;
  if (margin.filter((value) => !isInk(value)).length < MIN_BLANK_MARGIN_RATIO * margin.length) return [];
  const inked = columns.filter((along) => sampleColumn(along, LETTER_ROWS_EM).some(isInk));
  return inked.flatMap((along, i): Gap[] =>
    i > 0 && along - inked[i - 1] > 1.5 * step ? [[inked[i - 1], along]] : [],
  );
}

/** The picture may be slightly shifted or scaled, so its first and last gaps are pinned to their nearest boundaries. */
function countAlignedGaps(gaps: readonly Gap[], boundaries: readonly number[], tolerance: number): number {
  const [first, last] = [gaps[0], gaps[gaps.length - 1]].map(([from, to]) => (from + to) / 2);
  const [firstBoundary, lastBoundary] = [first, last].map((x) =>
    boundaries.reduce((nearest, other) => (Math.abs(other - x) < Math.abs(nearest - x) ? other : nearest)),
  );
  const pinned = boundaries.map((x) => first + ((x - firstBoundary) / (lastBoundary - firstBoundary)) * (last - first));
  return gaps.filter(([from, to]) => pinned.some((x) => x >= from - tolerance && x <= to + tolerance)).length;
}
