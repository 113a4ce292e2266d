// The option `recognize`: sends doubtful regions to the caller's function, and puts its answers in their place.
// It runs on the calling thread, on pages that any thread may have analysed. Loaded on demand.
import PQueue from 'p-queue';
import { resolveDocument } from '../analysis/document/index.ts';
import {
  findDoubtfulRegions,
  isUnreadPageWarning,
  type RegionOutline,
  replaceRegion,
} from '../analysis/recognizer/doubtful-regions.ts';
import { renderPage } from '../engines/render/index.ts';
import { getArea, growBox } from '../model/box.ts';
import { getErrorMessage, PdfError } from '../model/errors.ts';
import { createOptionError } from '../model/option-checks.ts';
import type { Recognizer } from '../model/recognizer.ts';
import type { AnalyzedPage } from './analyzed-page.ts';
import type { OpenDocument } from './open-document.ts';
import { pack, unpack } from './workers/packing.ts';

/** Calls of `recognize` that may be pending at once. */
const CONCURRENCY = 4;
/** Pixels per point, which is 216 dpi. */
const SCALE = 3;
/** A4 at 200 dpi. A larger region is drawn at a lower scale. */
const MAX_PIXELS = 4_000_000;
/** So that no letter is cut at the edge of the picture. */
const MARGIN_PT = 2;
/** The size of recognized text on a page that has no other. */
const DEFAULT_SIZE_PT = 10;
/** Ten times the text of a dense page. */
const MAX_ANSWER_LENGTH = 200_000;

/** Replaces the doubtful regions of `analyzed` in place, before the document pass. */
export async function recognizeRegions(
  document: OpenDocument,
  analyzed: readonly AnalyzedPage[],
  recognize: Recognizer,
): Promise<void> {
  // The document pass adds diagnostics. It finishes its pages in place, so it gets copies.
  const copies = analyzed.map(({ scored }) => unpack(pack(scored)) as typeof scored);
  const { diagnostics } = resolveDocument(copies, document.catalog.flatOutline());
  const jobs = analyzed.flatMap((page, index) =>
    findDoubtfulRegions(page.scored, diagnostics[index], page.warnings).map((region) => ({ page, region })),
  );
  const queue = new PQueue({ concurrency: CONCURRENCY });
  const answers = await Promise.all(
    jobs.map(({ region }) =>
      queue.add(() =>
        requestMarkdown(document, region, recognize).catch((error) => {
          queue.clear();
          throw error;
        }),
      ),
    ),
  );
  for (const [index, { page, region }] of jobs.entries()) {
    const answer = answers[index];
    if (answer === null) continue;
    const { parseMarkdown } = await import('../analysis/recognizer/markdown-blocks.ts');
    const placement = { box: region.box, size: page.scored.bodySize || DEFAULT_SIZE_PT };
    const content = parseMarkdown(answer, region.page, placement);
    // An answer with no text must not erase what was read.
    if (content.blocks.length === 0) continue;
    replaceRegion(page.scored, region.box, content);
    if (region.kind === 'page') page.warnings = page.warnings.filter((warning) => !isUnreadPageWarning(warning));
  }
}

async function requestMarkdown(
  { engines }: OpenDocument,
  region: RegionOutline,
  recognize: Recognizer,
): Promise<string | null> {
  const { budget } = engines;
  const area = growBox(region.box, MARGIN_PT);
  const scale = Math.min(SCALE, Math.sqrt(Math.min(MAX_PIXELS, budget.limits.pixels) / getArea(growBox(area, 1))));
  const { data } = await renderPage(engines, await engines.loadPage(region.page), { region: area, scale });
  budget.check();
  const answer: unknown = await budget.race(
    Promise.try(recognize, { ...structuredClone(region), image: data }).catch((cause) => {
      throw new PdfError('IO_ERROR', `recognize failed on page ${region.page}: ${getErrorMessage(cause)}`, { cause });
    }),
  );
  if (answer === null || answer === undefined) return null;
  if (typeof answer !== 'string')
    throw createOptionError('the result of recognize', 'a string of Markdown or null', answer);
  if (answer.length > MAX_ANSWER_LENGTH)
    throw new PdfError('LIMIT_EXCEEDED', `the result of recognize is over ${MAX_ANSWER_LENGTH} characters long`);
  return answer;
}
