import { type Command, Option } from 'commander';
import { toRegExp } from '../../../analysis/text/search.ts';
import { checkOptions, checkValue } from '../../../model/option-checks.ts';
import { QUERY, QUERY_OPTIONS, type QueryOptions, RANK_OPTIONS } from '../../../model/options/search.ts';
import { createSearchIndex } from '../../../output/search/index.ts';
import type { SearchHit } from '../../../output/search/types.ts';
import { type DocumentFlags, defineDocumentCommand } from '../document-command.ts';
import { addOcrFlags } from '../flags.ts';
import { addFlags, readFlags } from '../option-flags.ts';
import { inferFormat } from '../output-format.ts';
import { toJsonLine, toPrintable } from '../terminal.ts';

interface SearchFlags extends DocumentFlags, QueryOptions {
  json?: boolean;
  ranked?: boolean;
}

/** A line with the page and the hit's context, and an indented line with its text. */
function formatHit({ page, headings, table, text, diagnostics }: SearchHit): string {
  const path = new Set([...headings, table?.title, ...(table?.parentLabels ?? [])].filter(Boolean));
  const notes = [table?.units, ...new Set(diagnostics.map(({ code }) => code))].filter(Boolean);
  const context = [`${page}:`, [...path].join(' > '), ...notes.map((note) => `[${note}]`)].join(' ').trimEnd();
  return `${toPrintable(context)}\n  ${toPrintable(text)}\n`;
}

export function define(command: Command): void {
  defineDocumentCommand<SearchFlags>(command, async function* (job, text) {
    const { regex, matchCase, wholeWord, output, maxResults } = job.flags;
    const json = job.flags.json ?? inferFormat(output, ['text', 'ndjson']) === 'ndjson';
    const query = regex ? toRegExp(text, matchCase) : text;
    checkOptions<QueryOptions>(readFlags(job.flags, QUERY_OPTIONS), QUERY_OPTIONS);
    if (job.flags.ranked) {
      checkValue('query', text, QUERY);
      const hits = (await createSearchIndex(await job.extract())).search(text, { maxResults });
      return yield* hits.map((hit) => (json ? toJsonLine(hit) : formatHit(hit)));
    }
    let remainingCount = maxResults ?? Infinity;
    for await (const [page, number] of job.numberedPages()) {
      const matches = page
        .search(query, { matchCase, wholeWord })
        .slice(0, remainingCount)
        .map((match) => ({ ...match, page: number }));
      yield matches.map((match) => (json ? toJsonLine(match) : `${match.page}: ${match.context}\n`)).join('');
      remainingCount -= matches.length;
      if (remainingCount === 0) return;
    }
  });
  addFlags(addOcrFlags(command), QUERY_OPTIONS)
    .argument('<query>', 'the text to find')
    .addOption(
      new Option(
        '--ranked',
        `print the blocks and table rows that best match the words of the query (default: ${RANK_OPTIONS.maxResults.default})`,
      ).conflicts(['regex', 'matchCase', 'wholeWord']),
    )
    .option('--json', 'print each match with its boxes, as a line of JSON');
}
