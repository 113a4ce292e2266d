import { TEXT_OPTIONS } from '../model/options/page.ts';
import { checkReadingOptions } from './options.ts';
import { PageRun, type PageRunOptions } from './page-run.ts';
import type { PageText, PageTextOptions } from './page-tasks.ts';
import type { Source } from './source.ts';

const TEXTS_AHEAD = 256;

/** The text of each page, for the CLI and for batches. Scans are read on several threads. */
export async function* streamPageTexts(
  source: Source,
  options: PageRunOptions & PageTextOptions,
): AsyncGenerator<PageText & { pageCount: number }, void> {
  checkReadingOptions(options, TEXT_OPTIONS);
  const run = await PageRun.open(source, options);
  async function* streamRun(part: PageRun): AsyncGenerator<PageText & { pageCount: number }, void> {
    const { pageCount } = part.document.engines;
    for await (const { text, warnings } of part.each('text', options, TEXTS_AHEAD)) {
      yield { text, pageCount, warnings: [...part.takeWarnings(), ...warnings] };
    }
  }
  try {
    if (!run.document.catalog.isPortfolio) return yield* streamRun(run);
    const { streamPortfolio } = await import('./portfolio.ts');
    yield* streamPortfolio(run, options, streamRun, (page, _, pageCount) => ({ ...page, pageCount }));
  } finally {
    await run.close();
  }
}
