// What `extract` returns. It is plain JSON, and schema/result.schema.json describes it.
import type { Box } from './box.ts';
import type { Diagnostic } from './diagnostic.ts';
import type { Warning } from './errors.ts';
import type { Field } from './field.ts';
import type { Checkbox, Pair } from './form.ts';
import type { Metadata } from './metadata.ts';
import type { Engine, PageGeometry } from './page.ts';
import type { Path } from './path.ts';
import type { JoinedTable, Table } from './table.ts';
import type { Char, Line } from './text.ts';

export const FORMAT_VERSION = 1;

export type BlockKind =
  | 'title'
  | 'heading'
  | 'paragraph'
  | 'list-item'
  | 'code'
  | 'table'
  | 'caption'
  | 'table-note'
  | 'footnote'
  | 'figure'
  | 'formula'
  | 'key-value'
  | 'page-header'
  | 'page-footer'
  | 'line-numbers'
  | 'watermark';

export const isFurniture = ({ kind }: { kind: BlockKind }): boolean =>
  kind === 'page-header' || kind === 'page-footer' || kind === 'line-numbers' || kind === 'watermark';

/** How a line meets the next one in body text: `dehyphenate` drops its last character and adds no space. */
export type LineJoin = 'space' | 'none' | 'dehyphenate' | 'break';

export interface BlockLine extends Line {
  /** Left out for `space`. The last line's applies when a later block continues this one. */
  join?: LineJoin;
  /** Spaces before a line of code. */
  indent?: number;
}

export interface Block extends Box {
  kind: BlockKind;
  /** The lines, joined as each says. */
  text: string;
  lines: BlockLine[];
  /** Of a title or heading, from 1 to 6; of a list item, its depth from 1. */
  level?: number;
  /** The bullet, number or sign that starts the text of a list item or footnote. */
  marker?: string;
  /** It goes on from the last block of its kind, in an earlier column or on an earlier page. */
  continues?: boolean;
  /** Of a table: an index into its page's `tables`. */
  table?: number;
  /** Of a figure: indexes into `page.images()`. A drawing has none. */
  images?: number[];
  /** Of a figure in a tagged PDF: its alternative text. */
  alt?: string;
  /** Of a displayed formula that was recognized: its LaTeX, without delimiters. */
  latex?: string;
  /** With `latex`: the formula as Unicode on one line. */
  linearText?: string;
  /** It comes from the option `recognize`. Its box, and those of its lines and words, are that of the whole region. */
  recognized?: boolean;
  /** Only when they were asked for. */
  features?: BlockFeatures;
}

/** The measures behind a block's kind. Ratios of styles and capitals are fractions of its characters. */
export interface BlockFeatures {
  alignment: 'left' | 'center' | 'right' | 'justified';
  width: number;
  height: number;
  size: number;
  /** Its size over that of the page's body text. */
  sizeRatio: number;
  boldRatio: number;
  italicRatio: number;
  monospaceRatio: number;
  capitalsRatio: number;
  lines: number;
  words: number;
  /** Words of letters, in any script. */
  letterWords: number;
  /** Numbers, amounts, dates and the like. */
  dataPoints: number;
  sentences: number;
  endsSentence: boolean;
  /** Its inner lines are all about as wide as the block. */
  uniformLineWidth: boolean;
  /** With a bullet or a counter. */
  startsWithMarker: boolean;
  /** With a label such as "Figure 2". */
  startsWithLabel: boolean;
  /** How many blocks lie straight above it, below it and to each side. */
  neighbours: Record<'above' | 'below' | 'left' | 'right', number>;
}

/** Where a page of a portfolio comes from. */
export interface PortfolioMember {
  /** The name of the embedded file, after those of any nested portfolios that contain it. */
  path: string[];
  /** The page's number in that file. */
  page: number;
}

export interface PageResult {
  number: number;
  /** From the file's page labels, or else the page number that is printed on the page. */
  label: string | null;
  width: number;
  height: number;
  rotation: number;
  boxes: PageGeometry['boxes'];
  engine: Engine;
  /** In reading order. Every visible character is in exactly one. */
  blocks: Block[];
  tables: Table[];
  /** From 0 to 1: how likely it is that a vision model would read the page better. */
  complexity: number;
  /** Only on the pages of a portfolio's members. */
  member?: PortfolioMember;
  /** What may have been read wrongly. A result that 0.1.0 stored has none. */
  diagnostics?: Diagnostic[];
  /** Only when they were asked for. */
  chars?: Char[];
  paths?: Path[];
  pairs?: Pair[];
  checkboxes?: Checkbox[];
  /** The interactive fields that have a widget on the page. */
  fields?: Field[];
}

export interface Result {
  formatVersion: typeof FORMAT_VERSION;
  pageCount: number;
  metadata: Metadata;
  pages: PageResult[];
  /** Joined across pages. */
  tables: JoinedTable[];
  warnings: Warning[];
}
