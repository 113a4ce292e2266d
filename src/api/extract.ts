import { yieldAndCheck } from '../engines/reader/checkpoint.ts';
import type { RenderOptions } from '../engines/render/index.ts';
import type { Warning } from '../model/errors.ts';
import { RENDER_OPTIONS } from '../model/options/page.ts';
import type { Recognizer } from '../model/recognizer.ts';
import { FORMAT_VERSION, type PageResult, type Result } from '../model/result.ts';
import { type AnalysisOptions, type AnalyzedPage, resolvePages } from './analyzed-page.ts';
import { checkReadingOptions } from './options.ts';
import { PageRun, type PageRunOptions } from './page-run.ts';
import type { RenderedPage } from './page-tasks.ts';
import type { Source } from './source.ts';

export type { RenderedPage };

export interface ExtractOptions extends PageRunOptions, AnalysisOptions {
  /** Gets each doubtful region, and resolves to its Markdown, or to null to keep what was read. */
  recognize?: Recognizer;
}

export interface RenderPagesOptions extends PageRunOptions, RenderOptions {}

/** A warning about the whole document, whose `page` is null, comes with the next page after it is found. */
export interface StreamedPage extends PageResult {
  warnings: Warning[];
}

/** How many pages may wait for a slow reader of a stream. Drawn pages are far larger. */
const ANALYSES_AHEAD = 256;
const RENDERS_AHEAD = 16;

/** Returns the function that analyses the pages of a run. At most `ahead` of them wait, unless there are corrections. */
async function createAnalyzer(options: ExtractOptions, ahead: number) {
  const taskOptions = { ...options, hasRecognizer: options.recognize !== undefined };
  if (options.corrections !== undefined)
    return (await import('./corrections.ts')).createCorrectingAnalyzer(taskOptions);
  return (run: PageRun) => run.each('analysis', taskOptions, ahead);
}

async function applyRecognizer(run: PageRun, analyzed: AnalyzedPage[], recognize: Recognizer): Promise<void> {
  await (await import('./recognize.ts')).recognizeRegions(run.document, analyzed, recognize);
}

/** Reads a whole document, with the evidence that only several pages give. The result is plain JSON. */
export async function extract(source: Source, options: ExtractOptions = {}): Promise<Result> {
  checkReadingOptions(options);
  const analyzePages = await createAnalyzer(options, Infinity);
  const run = await PageRun.open(source, options);
  const extractRun = async (part: PageRun): Promise<Result> =>
    assemble(part, await Array.fromAsync(analyzePages(part)), options);
  let result: Result;
  try {
    if (!run.document.catalog.isPortfolio) result = await extractRun(run);
    else result = await (await import('./portfolio.ts')).extractPortfolio(run, options, extractRun);
  } finally {
    await run.close();
  }
  return run.document.resolveUnlessAborted(result);
}

/**
 * The pages of `extract`, one at a time and in flat memory. Each is labelled on its own evidence, so page headers,
 * heading levels and tables that span pages come out less well.
 */
export async function* extractPages(source: Source, options: ExtractOptions = {}): AsyncGenerator<StreamedPage, void> {
  checkReadingOptions(options);
  const analyzePages = await createAnalyzer(options, ANALYSES_AHEAD);
  const run = await PageRun.open(source, options);
  async function* streamRun(part: PageRun): AsyncGenerator<StreamedPage, void> {
    for await (const analyzed of analyzePages(part)) {
      if (options.recognize) await applyRecognizer(part, [analyzed], options.recognize);
      resolvePages(part.document, [analyzed], options);
      yield { ...analyzed.page, warnings: [...part.takeWarnings(), ...analyzed.warnings] };
    }
  }
  try {
    if (!run.document.catalog.isPortfolio) return yield* streamRun(run);
    const { streamPortfolio, renumberPage } = await import('./portfolio.ts');
    yield* streamPortfolio(run, options, streamRun, renumberPage);
  } finally {
    await run.close();
  }
}

/** Draws pages in order, on several threads when that is quicker. */
export async function* renderPages(
  source: Source,
  options: RenderPagesOptions = {},
): AsyncGenerator<RenderedPage, void> {
  checkReadingOptions(options, RENDER_OPTIONS);
  const run = await PageRun.open(source, options);
  try {
    for await (const rendered of run.each('render', options, RENDERS_AHEAD)) {
      yield { ...rendered, warnings: [...run.takeWarnings(), ...rendered.warnings] };
    }
  } finally {
    await run.close();
  }
}

async function assemble(run: PageRun, analyzed: AnalyzedPage[], options: ExtractOptions): Promise<Result> {
  const { engines, catalog } = run.document;
  const { metadata } = catalog;
  await yieldAndCheck(engines.budget);
  if (options.recognize) await applyRecognizer(run, analyzed, options.recognize);
  const { tables } = resolvePages(run.document, analyzed, options);
  const pages = analyzed.map(({ page }) => page);
  const warnings = [...run.takeWarnings(), ...analyzed.flatMap((page) => page.warnings)];
  return { formatVersion: FORMAT_VERSION, pageCount: engines.pageCount, metadata, pages, tables, warnings };
}
