import type { PlainValue } from './annotation.ts';
import type { Box } from './box.ts';

/** An element of a tagged PDF's structure tree, limited to one page. */
export interface StructureElement {
  /** The standard type, after the role map: P, H1, Table, TR, TD, Figure, ... */
  type: string;
  children: StructureElement[];
  /** Its own, not its children's. They match `Mark.id` in the page model. */
  markedContentIds: number[];
  /** Attributes such as RowSpan and ColSpan. */
  attributes: Record<string, PlainValue>;
  alt: string | null;
}

/** A structure element with its text. */
export interface StructureNode extends StructureElement {
  /** The type as the file names it, before the role map. */
  rawType: string;
  children: StructureNode[];
  id: string | null;
  title: string | null;
  actualText: string | null;
  /** What an abbreviation stands for. */
  expansion: string | null;
  /** Its own, or the nearest ancestor's, or the document's. */
  language: string | null;
  /** Its text and its descendants', in the tree's order. `actualText` replaces what is drawn. */
  text: string;
  /** Around all that it and its descendants draw. */
  box: Box | null;
}

export interface StructureCell {
  row: number;
  col: number;
  rowSpan: number;
  colSpan: number;
  header: boolean;
  text: string;
  box: Box | null;
}

/** A table as it is tagged. */
export interface StructureTable {
  /** Null where a cell spans in from above or from the left. */
  rows: (string | null)[][];
  cells: StructureCell[];
  box: Box | null;
}

/** A marked-content sequence, with what it and the sequences inside it draw. */
export interface MarkedContent {
  tag: string;
  id: number | null;
  artifact: boolean;
  properties: Record<string, string | number | boolean>;
  text: string;
  box: Box | null;
  /** Indexes into `page.images()`. */
  images: number[];
  /** How many paths it paints. */
  pathCount: number;
}
