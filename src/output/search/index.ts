import type { Result } from '../../model/result.ts';
import type { SearchIndex } from './types.ts';

/** Indexes the blocks and table rows of a result for ranked search. */
export async function createSearchIndex(result: Result): Promise<SearchIndex> {
  return new (await import('./ranked-index.ts')).RankedIndex(result);
}
