import type { BlockKind } from '../../model/result.ts';
import type { PageBox } from '../citations.ts';
import type { QualityReport } from '../quality-index.ts';

/** What is needed to read a table's row on its own. */
export interface TableRowContext {
  title: string | null;
  units: string | null;
  /** For each column, its header cells from the top down, joined by ` / `. Empty for a column with no header. */
  columnHeaders: string[];
  /** The first cell of the row. */
  rowLabel: string;
  /** The labels of the rows that it is nested under, outermost first. */
  parentLabels: string[];
  /** One for each column. A cell that spans columns is in the first of them. */
  cells: string[];
}

/** A block, or a row of a table, that matches a ranked query. */
export interface SearchHit extends QualityReport {
  /** Higher is better. Only the scores of one query are comparable. */
  score: number;
  kind: BlockKind;
  /** The block's text, or the row's cells, each after its column header. */
  text: string;
  /** The page on which it starts. */
  page: number;
  pageLabel: string | null;
  /** The headings that it lies under, outermost first. */
  headings: string[];
  boxes: PageBox[];
  /** Only of a table's row. */
  table?: TableRowContext;
}

export interface RankOptions {
  /** Default 10. */
  maxResults?: number;
}

export interface SearchIndex {
  /** The best matches for the words of `query`, best first. */
  search(query: string, options?: RankOptions): SearchHit[];
}
