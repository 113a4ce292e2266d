import { type Box, computeEnclosingBox, roundBox } from '../../model/box.ts';
import type { Block, BlockKind, BlockLine } from '../../model/result.ts';
import type { Figure } from '../regions/figure-labels.ts';
import type { FormulaRegion } from '../regions/formula-regions.ts';
import { DECISIVE_LOG_ODDS } from '../scoring/tree-model.ts';
import type { FoundTable } from '../tables/found-table.ts';
import { findLineJoin, joinLines } from './joins.ts';
import type { StyledLine } from './styled-line.ts';

/** A block of text while the page is being laid out. Its box is in its layer's frame. */
export interface BlockBuilder extends Box {
  kind: BlockKind;
  lines: StyledLine[];
  marker: string | null;
  level: number;
  /** Where the lines of its text flow start and end. */
  column: Column;
  /** The log-odds that it is a heading, as far as its page shows. The document pass decides. */
  headingScore: number;
  /** Its level as a tagged heading, or 0. */
  taggedLevel: number;
  /** It is code in a proportional font, whose indents are already restored. */
  isPseudocode: boolean;
  isFloat: false;
}

/** A table, a figure or a displayed formula, which text flows around. */
export interface Float extends Box {
  kind: 'table' | 'figure' | 'formula';
  table: FoundTable | null;
  figure: Figure | null;
  formula: FormulaRegion | null;
  isFloat: true;
}

export function createFloat({ x0, top, x1, bottom }: Box, table: FoundTable | null, figure: Figure | null): Float {
  return { x0, top, x1, bottom, kind: table ? 'table' : 'figure', table, figure, formula: null, isFloat: true };
}

export function createFormulaFloat(formula: FormulaRegion): Float {
  const { x0, top, x1, bottom } = formula.box;
  return { x0, top, x1, bottom, kind: 'formula', table: null, figure: null, formula, isFloat: true };
}

export type LayoutNode = BlockBuilder | Float;

export interface Column {
  start: number;
  end: number;
}

export function createBuilder(line: StyledLine, column: Column, kind: BlockKind, marker: string | null): BlockBuilder {
  const { x0, top, x1, bottom } = line;
  return {
    x0,
    top,
    x1,
    bottom,
    kind,
    lines: [line],
    marker,
    level: 0,
    column,
    headingScore: -DECISIVE_LOG_ODDS,
    taggedLevel: 0,
    isPseudocode: false,
    isFloat: false,
  };
}

export function addLine(builder: BlockBuilder, line: StyledLine): void {
  builder.lines.push(line);
  // Not `extend`: that serves boxes of every shape, and is slow for it.
  builder.x0 = Math.min(builder.x0, line.x0);
  builder.top = Math.min(builder.top, line.top);
  builder.x1 = Math.max(builder.x1, line.x1);
  builder.bottom = Math.max(builder.bottom, line.bottom);
}

export const getLastLine = ({ lines }: BlockBuilder): StyledLine => lines[lines.length - 1];

export const getText = ({ lines }: BlockBuilder): string =>
  lines.length === 1 ? lines[0].text : lines.map((line) => line.text).join(' ');

export function toBlock({ kind, lines, marker, level }: BlockBuilder): Block {
  const block = createBlock(
    kind,
    lines.map((line) => line.shown),
  );
  if (level > 0) block.level = level;
  if (marker) block.marker = marker;
  return block;
}

/** `box` is on the page; by default it is the one around the lines. */
export function createBlock(kind: BlockKind, lines: BlockLine[], box?: Box): Block {
  for (let i = 1; i < lines.length; i++) {
    const join = lines[i - 1].join ?? findLineJoin(lines[i - 1].text, lines[i].text);
    if (join !== 'space') lines[i - 1].join = join;
  }
  const { x0, top, x1, bottom } = box ? roundBox(box) : lines.length === 1 ? lines[0] : computeEnclosingBox(lines);
  return { kind, text: joinLines(lines), x0, top, x1, bottom, lines };
}

/** For text that is not prose, such as the rows of a table. */
export function keepLineBreaks(lines: BlockLine[]): BlockLine[] {
  for (let i = 0; i < lines.length - 1; i++) lines[i].join = 'break';
  return lines;
}

/** Lets the lines of a heading or a note run on, however short they are. */
export function dropLineBreaks(lines: readonly BlockLine[]): void {
  for (const line of lines) if (line.join === 'break') delete line.join;
}
