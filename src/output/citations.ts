import {
  type Box,
  computeEnclosingBox,
  extend,
  getArea,
  getHeight,
  getWidth,
  measureOverlapX,
  measureOverlapY,
  roundBox,
} from '../model/box.ts';
import { checkList, checkValue } from '../model/option-checks.ts';
import { findFirstEndingAfter } from './joined-text.ts';
import type { SourceEntry } from './output.ts';

export interface PageBox extends Box {
  page: number;
}

/** A range of one line, or a table cell. */
export interface Location extends PageBox {
  row?: number;
  col?: number;
}

/** Words further apart than this many heights are on the two sides of a gutter. */
const WORD_GAP_HEIGHTS = 1.5;

function onOneLine(line: Box, word: Box): boolean {
  const height = Math.min(getHeight(line), getHeight(word));
  return measureOverlapY(line, word) > height / 2 && -measureOverlapX(line, word) < WORD_GAP_HEIGHTS * height;
}

/** Where `markdown.slice(start, end)` is in the PDF: a box for each line or cell that it touches. */
export function locate(sourceMap: readonly SourceEntry[], start: number, end: number = start + 1): Location[] {
  checkList('sourceMap', sourceMap);
  checkValue('start', start, { type: 'number', minimum: 0 });
  checkValue('end', end, { type: 'number', minimum: start });
  const found: Location[] = [];
  for (let i = findFirstEndingAfter(sourceMap, start); i < sourceMap.length && sourceMap[i].start < end; i++) {
    const word = sourceMap[i];
    const { page, cell } = word;
    const last = found.at(-1);
    const isSamePosition = last?.page === page && last.row === cell?.row && last.col === cell?.col;
    if (isSamePosition && (cell ? last.top === cell.top && last.x0 === cell.x0 : onOneLine(last, word))) {
      if (!cell) extend(last, word);
    } else {
      found.push({ page, ...(cell ?? roundBox(word)) });
    }
  }
  return found;
}

/** Points between two boxes that may still be merged: about a blank line. */
const MERGE_GAP_PT = 14;
/** A merged box may cover this much more than its parts and the gap, so that it takes in no other column. */
const MERGE_GROWTH = 1.25;
/** Boxes come in reading order, so a box's neighbours are among the latest. This keeps the time linear. */
const BOXES_SEARCHED = 32;

function canMerge(a: PageBox, b: PageBox, gap: number): boolean {
  if (a.page !== b.page || measureOverlapX(a, b) <= 0 || measureOverlapY(a, b) < -gap) return false;
  const around = computeEnclosingBox([a, b]);
  return (
    getArea(around) <= MERGE_GROWTH * (getArea(a) + getArea(b)) + getWidth(around) * Math.max(0, -measureOverlapY(a, b))
  );
}

/** Fewer boxes to highlight. Of boxes in reading order, it merges those that overlap or stack within `gap` points. */
export function mergeBoxes(boxes: readonly PageBox[], { gap = MERGE_GAP_PT }: { gap?: number } = {}): PageBox[] {
  checkList('boxes', boxes);
  checkValue('gap', gap, { type: 'number', minimum: 0 });
  const merged: PageBox[] = [];
  for (const box of boxes) {
    const near = merged.slice(-BOXES_SEARCHED).findLast((other) => canMerge(other, box, gap));
    if (near) extend(near, box);
    else merged.push({ page: box.page, ...roundBox(box) });
  }
  return merged;
}
