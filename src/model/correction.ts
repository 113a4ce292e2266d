// Table corrections. They are plain JSON, and schema/corrections.schema.json describes a list of them.
import type { Box } from './box.ts';

/** `lines` are rules and the sides of filled areas, `lines_strict` rules alone, and `text` the alignment of words. */
export type BorderSource = 'lines' | 'lines_strict' | 'text';

/** What a correction changes. What it leaves out stays as it was found. */
export interface TableChanges {
  /** All the text in this box is one table, which replaces the tables that were found there. */
  area?: Box;
  /** The x positions of the borders between columns; for a sideways table, their y positions. */
  columns?: number[];
  headerRows?: number;
  /** The source of the borders between columns, unless `columns` is given. */
  verticalStrategy?: BorderSource;
  /** The source of the borders between rows. */
  horizontalStrategy?: BorderSource;
  snapTolerance?: number;
  joinTolerance?: number;
  edgeMinLength?: number;
  minWordsVertical?: number;
  minWordsHorizontal?: number;
}

/** A correction applies to the tables that satisfy every key that is given. */
export interface TableSelector {
  /** Such as `1-3,7,10-`. Pages that the document does not have are ignored. */
  pages?: string | number;
  /** Texts that are all in the cells of the table, as it is joined across pages. Case and whitespace do not count. */
  containing?: string[];
  /** The table's number on its page, from 1, among those that are found without corrections. */
  table?: number;
}

export interface TableCorrection extends TableSelector, TableChanges {}
