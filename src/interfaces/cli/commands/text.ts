import type { Command } from 'commander';
import type { TextOptions } from '../../../analysis/text/page-text.ts';
import { streamPageTexts } from '../../../api/page-texts.ts';
import { TEXT_OPTIONS } from '../../../model/options/page.ts';
import { fixYoungGenerationSize } from '../../../platform/node/v8-flags.ts';
import { defineDocumentCommand } from '../document-command.ts';
import { addExtractFlags, readOptions } from '../flags.ts';
import { addFlags, readFlags } from '../option-flags.ts';
import { inferFormat } from '../output-format.ts';

/** V8 keeps doubling its young generation in a long run, which costs 20 MB and no longer saves time after this many pages. */
const FIXED_HEAP_PAGE_COUNT = 200;

export function define(command: Command): void {
  defineDocumentCommand(command, async function* (job) {
    const options = { ...readOptions(job.flags), ...readFlags<TextOptions>(job.flags, TEXT_OPTIONS) };
    inferFormat(job.flags.output, ['text', 'markdown']);
    let separator = '';
    let pageCount = 0;
    using cleanup = new DisposableStack();
    for await (const page of streamPageTexts(job.source, options)) {
      if (++pageCount === FIXED_HEAP_PAGE_COUNT) cleanup.use(fixYoungGenerationSize());
      job.warn(page.warnings);
      yield `${separator}${page.text}\n`;
      separator = '\f\n';
    }
  });
  addFlags(addExtractFlags(command), TEXT_OPTIONS);
}
