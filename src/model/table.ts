import type { Box } from './box.ts';
import type { PlacedText, Span } from './text.ts';

export interface Cell extends Box {
  row: number;
  col: number;
  rowSpan: number;
  colSpan: number;
  /** The words' texts, in order, with a space or a line break between them. */
  text: string;
  /** In a joined table, a cell that a page break cut has all of its text but only the words on its row's page. */
  words: PlacedText[];
  /** Present when part of the text is raised, lowered, struck through or linked. Their texts, joined as they are, make `text`. */
  spans?: Span[];
}

export interface Table extends Box {
  page: number;
  /** An empty cell is ''. A slot covered by a spanning cell is null. */
  rows: (string | null)[][];
  /** By row, then column. Empty cells are included. */
  cells: Cell[];
  /** How many rows at the top are headers; 0 when there is none. */
  headerRows: number;
  /** From 0 to 1. */
  confidence: number;
  caption: string | null;
  notes: string[];
  /** What it shows, from its caption or the lines above it. Like the next two, it is absent from results of 0.1.0. */
  title?: string | null;
  /** The statement of its units, as printed: "In millions, except per share data". */
  units?: string | null;
  /** For each row, the index of the row that it is indented under or whose section it is in; or null. */
  rowParents?: (number | null)[];
}

/** A table of the whole document. `page` and the box are those of its first part. */
export interface JoinedTable extends Table {
  /** The page of each row. A cell's box is on the page of its row. */
  rowPages: number[];
  /** The page tables that it was joined from: `result.pages[…].tables[index]`. */
  parts: { page: number; index: number }[];
}
