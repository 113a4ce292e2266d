// The grid builder that every way of finding a table ends in. All of its boxes are in one layer's frame.

import { countBelow, countWhere } from '../../model/arrays.ts';
import { type Box, createBoxBetween, getCentreX, getCentreY } from '../../model/box.ts';
import { PdfError } from '../../model/errors.ts';
import type { TextRange } from '../text/text-layer.ts';

export interface GridCell {
  row: number;
  col: number;
  rowSpan: number;
  colSpan: number;
  /** Its text: lines top to bottom, each left to right. */
  lines: TextRange[][];
  /** Dot leaders and rules made of characters, which the cell takes off the page but does not show. */
  filler: TextRange[] | null;
}

export interface Grid {
  /** The borders of the columns and rows, the outer ones included. In a right-to-left table `xs` fall. */
  xs: number[];
  ys: number[];
  /** By row, then column. */
  cells: GridCell[];
  /** The cell that covers each slot, row by row. */
  slots: GridCell[];
}

/** Borders this close are one border. */
const SAME_BORDER_PT = 0.01;
/** Scattered text or boxes can imply a grid whose size is the square of their number. */
export const MAX_SLOT_COUNT = 2_000_000;

export function checkSlotCount(slotCount: number): void {
  if (slotCount > MAX_SLOT_COUNT) throw new PdfError('LIMIT_EXCEEDED', `a table has more than ${MAX_SLOT_COUNT} cells`);
}

const createEmptyCell = (row: number, col: number, rowSpan = 1, colSpan = 1): GridCell => ({
  row,
  col,
  rowSpan,
  colSpan,
  lines: [],
  filler: null,
});

/**
 * Lays `cells` on a grid and gives every other slot an empty cell. Where cells overlap, the earlier one wins:
 * the later one shrinks, or hands over its text when its first slot is taken.
 */
export function buildGrid(xs: number[], ys: number[], cells: readonly GridCell[]): Grid {
  const width = xs.length - 1;
  const size = width * (ys.length - 1);
  checkSlotCount(size);
  const slots = new Array<GridCell>(size);
  for (const cell of cells) {
    const first = cell.row * width + cell.col;
    if (slots[first]) {
      slots[first].lines = slots[first].lines.concat(cell.lines);
      continue;
    }
    if (cell.rowSpan > 1 || cell.colSpan > 1) shrinkToFree(cell, slots, width);
    for (let row = 0; row < cell.rowSpan; row++) {
      for (let col = 0; col < cell.colSpan; col++) slots[first + row * width + col] = cell;
    }
  }
  const ordered: GridCell[] = [];
  for (let row = 0, slot = 0; slot < size; row++) {
    for (let col = 0; col < width; col++, slot++) {
      slots[slot] ??= createEmptyCell(row, col);
      if (slots[slot].row === row && slots[slot].col === col) ordered.push(slots[slot]);
    }
  }
  return { xs, ys, cells: ordered, slots };
}

function shrinkToFree(cell: GridCell, slots: readonly GridCell[], width: number): void {
  for (let row = 0; row < cell.rowSpan; row++) {
    for (let col = 0; col < cell.colSpan; col++) {
      if (!slots[(cell.row + row) * width + cell.col + col]) continue;
      if (row === 0) cell.colSpan = col;
      else cell.rowSpan = row;
    }
  }
}

/** The empty grid that one or more cell boxes imply. A box that reaches over a border of others spans. */
export function buildGridFromBoxes(boxes: readonly Box[]): Grid {
  const xs = findDistinctBorders(boxes.flatMap((box) => [box.x0, box.x1]));
  const ys = findDistinctBorders(boxes.flatMap((box) => [box.top, box.bottom]));
  const indexIn = (sorted: number[], at: number): number => countBelow(sorted, at - SAME_BORDER_PT);
  const cells = boxes.map((box) => {
    const row = indexIn(ys, box.top);
    const col = indexIn(xs, box.x0);
    return createEmptyCell(row, col, indexIn(ys, box.bottom) - row, indexIn(xs, box.x1) - col);
  });
  return buildGrid(
    xs,
    ys,
    cells.filter((cell) => cell.rowSpan > 0 && cell.colSpan > 0),
  );
}

function findDistinctBorders(positions: number[]): number[] {
  const distinct: number[] = [];
  for (const at of Float64Array.from(positions).sort()) {
    if (distinct.length === 0 || at - distinct[distinct.length - 1] > SAME_BORDER_PT) distinct.push(at);
  }
  return distinct;
}

/** The cell at a point, or the nearest one when the point is outside the grid. */
export function findCellAt({ xs, ys, slots }: Grid, x: number, y: number): GridCell {
  const passed = xs[0] <= xs[xs.length - 1] ? countBelow(xs, x) : countWhere(xs, (border) => border > x);
  const col = Math.min(Math.max(passed, 1), xs.length - 1) - 1;
  const row = Math.min(Math.max(countBelow(ys, y), 1), ys.length - 1) - 1;
  return slots[row * (xs.length - 1) + col];
}

export const getCellBox = ({ xs, ys }: Grid, { row, col, rowSpan, colSpan }: GridCell): Box =>
  createBoxBetween(xs[col], ys[row], xs[col + colSpan], ys[row + rowSpan]);

export const getGridBox = ({ xs, ys }: Grid): Box =>
  createBoxBetween(xs[0], ys[0], xs[xs.length - 1], ys[ys.length - 1]);

/** Hands ranges that a table leaves out of its text to the cells that they lie in. */
export function addFiller(grid: Grid, filler: readonly TextRange[]): void {
  for (const range of filler) {
    const cell = findCellAt(grid, getCentreX(range), getCentreY(range));
    cell.filler ??= [];
    cell.filler.push(range);
  }
}
