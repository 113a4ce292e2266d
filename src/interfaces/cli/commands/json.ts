import { type Command, Option } from 'commander';
import { type ExtractOptions, extractPages } from '../../../api/extract.ts';
import { RESULT_OPTIONS } from '../../../model/options/reading.ts';
import type { Result } from '../../../model/result.ts';
import { SPAN_COLUMNS, spanRows } from '../../../output/span-rows.ts';
import { type DocumentFlags, defineDocumentCommand, type Job } from '../document-command.ts';
import { addAnalysisFlags, readOptions } from '../flags.ts';
import { addFlags, readFlags } from '../option-flags.ts';
import { inferFormat } from '../output-format.ts';
import { toJsonLine } from '../terminal.ts';

interface JsonFlags extends DocumentFlags {
  pretty?: boolean;
  ndjson?: boolean;
  spans?: 'json' | 'csv' | 'tsv';
  tight?: boolean;
}

export function define(command: Command): void {
  defineDocumentCommand<JsonFlags>(command, async (job) => {
    if (job.flags.spans) return job.flags.spans === 'json' ? streamSpanList(job) : streamSpanTable(job);
    const { tight, pretty, output } = job.flags;
    const ndjson = job.flags.ndjson ?? inferFormat(output, pretty ? ['json'] : ['json', 'ndjson']) === 'ndjson';
    const options: ExtractOptions = {
      ...readFlags<ExtractOptions>(job.flags, RESULT_OPTIONS),
      boxes: tight ? 'tight' : 'loose',
    };
    if (ndjson) return streamPageLines(job, options);
    const result = await job.extract(options);
    return pretty ? toJsonLine(result, true) : serializeInChunks(result);
  });
  addFlags(addAnalysisFlags(command), RESULT_OPTIONS)
    .option('--pretty', 'indent the JSON')
    .addOption(new Option('--ndjson', 'stream a line for each page').conflicts('pretty'))
    .addOption(
      new Option('--spans <format>', 'print only a flat list of spans')
        .choices(['json', 'csv', 'tsv'])
        .conflicts(['pretty', 'ndjson', 'chars', 'paths', 'features']),
    )
    .addOption(new Option('--tight', 'add characters with the bounds of their outlines').implies({ chars: true }));
}

async function* streamPageLines(job: Job<JsonFlags>, options: ExtractOptions): AsyncIterable<string> {
  for await (const page of extractPages(job.source, { ...readOptions(job.flags), ...options })) {
    job.warn(page.warnings);
    yield toJsonLine(page);
  }
}

async function* streamSpanList(job: Job): AsyncIterable<string> {
  let separator = '[';
  for await (const [page, number] of job.numberedPages()) {
    const lines = page.spans().map((span) => toJsonLine({ page: number, ...span }));
    if (lines.length === 0) continue;
    yield separator + lines.join(',');
    separator = ',';
  }
  yield separator === '[' ? '[]\n' : ']\n';
}

async function* streamSpanTable(job: Job<JsonFlags>): AsyncIterable<string> {
  const { toDelimited } = await import('../../../output/delimited.ts');
  const delimiter = job.flags.spans === 'tsv' ? '\t' : ',';
  let header = [SPAN_COLUMNS];
  for await (const [page, number] of job.numberedPages()) {
    yield toDelimited([...header, ...spanRows(number, page.spans())], { delimiter });
    header = [];
  }
}

/** A long document's JSON is more than one string can hold. */
function* serializeInChunks({ pages, ...rest }: Result): Iterable<string> {
  yield `${toJsonLine(rest).slice(0, -2)},"pages":[`;
  for (const [index, page] of pages.entries()) yield `${index > 0 ? ',' : ''}${toJsonLine(page).slice(0, -1)}`;
  yield ']}\n';
}
