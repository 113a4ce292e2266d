// BM25 over blocks and table rows, by MiniSearch.
import MiniSearch from 'minisearch';
import { checkOptions, checkValue } from '../../model/option-checks.ts';
import { QUERY, RANK_OPTIONS } from '../../model/options/search.ts';
import type { Result } from '../../model/result.ts';
import { checkResult } from '../../model/result-check.ts';
import { QualityIndex } from '../quality-index.ts';
import { getSearchEntries, type SearchEntry } from './entries.ts';
import { getQueryTerms, getTerms } from './terms.ts';
import type { RankOptions, SearchHit, SearchIndex } from './types.ts';

/** `context` is what an entry shares with its neighbours, so it counts for less than its own `content`. */
const FIELD_WEIGHTS = { content: 1, context: 0.5 };

function getFields({ text, headings, table }: SearchEntry) {
  if (!table) return { content: text, context: headings.join('\n') };
  const { cells, parentLabels, title, units, columnHeaders } = table;
  return {
    content: [...parentLabels, ...cells].join('\n'),
    context: [...headings, title, units, ...new Set(columnHeaders)].join('\n'),
  };
}

export class RankedIndex implements SearchIndex {
  readonly #entries: SearchEntry[];
  readonly #quality: QualityIndex;
  readonly #pageLabels: Map<number, string | null>;
  readonly #index = new MiniSearch({
    fields: Object.keys(FIELD_WEIGHTS),
    tokenize: getTerms,
    processTerm: (term) => term,
    searchOptions: { tokenize: getQueryTerms, boost: FIELD_WEIGHTS },
  });

  constructor(result: Result) {
    checkResult(result);
    this.#entries = [...getSearchEntries(result)];
    this.#quality = new QualityIndex(result);
    this.#pageLabels = new Map(result.pages.map(({ number, label }) => [number, label]));
    for (const [id, entry] of this.#entries.entries()) this.#index.add({ id, ...getFields(entry) });
  }

  search(query: string, options: RankOptions = {}): SearchHit[] {
    checkValue('query', query, QUERY);
    checkOptions(options, RANK_OPTIONS);
    const { maxResults = RANK_OPTIONS.maxResults.default } = options;
    const hits: SearchHit[] = [];
    // The rows of one table share their array of headers, which therefore identifies it.
    const representedTables = new Set<string[]>();
    for (const { id, score, match } of this.#index.search(query).sort((a, b) => b.score - a.score || a.id - b.id)) {
      const entry = this.#entries[id];
      const headers = entry.table?.columnHeaders;
      // A match in the context alone would return a whole section or table. Its heading, or one row, represents it.
      const matchesContent = Object.values(match).some((fields) => fields.includes('content'));
      if (!matchesContent && (!headers || representedTables.has(headers))) continue;
      if (headers) representedTables.add(headers);
      const pageLabel = this.#pageLabels.get(entry.page) ?? null;
      const hit = { score: Number(score.toPrecision(4)), ...entry, pageLabel, ...this.#quality.getReport(entry.boxes) };
      if (hits.push(structuredClone(hit)) === maxResults) break;
    }
    return hits;
  }
}
