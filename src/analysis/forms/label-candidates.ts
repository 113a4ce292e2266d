// The text beside, over and under each slot that could be its label. A slot is where a value is or could be.

import { computeLowerMedian } from '../../model/arrays.ts';
import {
  type Box,
  computeEnclosingBox,
  contains,
  getCentreX,
  getCentreY,
  getHeight,
  measureOverlapX,
} from '../../model/box.ts';
import { LABEL_OPTIONS } from '../../model/options/forms.ts';
import type { BoxIndex } from '../graphics/box-index.ts';
import { type ColumnOptions, inferColumns } from './columns.ts';
import { endsWithColon } from './label-text.ts';
import {
  findLeftNeighbour,
  findNeighbourAbove,
  findNeighbourBelow,
  findRightNeighbour,
  groupInRows,
} from './neighbours.ts';
import type { Label } from './wrapped-labels.ts';

export interface MatchOptions {
  /** Points to the left of a value in which to look for its row label. The default is 500. */
  maxRowDistance?: number;
  /** Points above a value in which to look for its column label. The default is 80. */
  maxColumnDistance?: number;
  /** Points by which a row label may be out of line with its value. The default is 1. */
  rowTolerance?: number;
  /** Points by which a column label may be to one side of its value. The default is 10. */
  columnTolerance?: number;
  /** Points between the lines of one label. By default it follows the type size. */
  lineGap?: number;
  /** Text that is never a label. By default, text with no letters, and line numbers such as `8a` and `IV`. */
  ignore?: RegExp;
  /** How to find the columns down which a header is carried, or false to carry none. */
  columns?: ColumnOptions | false;
}

export interface Candidate {
  text: Label;
  /** Roughly the distance in lines, and more for what speaks against it. The lowest wins. */
  cost: number;
}

export interface Candidates {
  row: Candidate | null;
  column: Candidate | null;
  under: Candidate | null;
  /** The slot over it in a column, when no label lies between. */
  previous: Box | null;
  /** The slot between it and its row label. */
  blocker: Box | null;
}

export const COST = {
  row: 0.4,
  /** The eye follows a row more easily than it crosses lines. */
  rowPerLine: 0.2,
  /** After a colon or a leader. */
  ledRowPerLine: 0.02,
  farthestRow: 2.2,
  column: 0.2,
  under: 0.7,
  misaligned: 2.5,
  /** It is the label of another slot, or another slot lies between. */
  taken: 4,
  /** Under this, nothing else needs to speak for it. */
  sure: 0.9,
  /** Past this, no label is better than that one. */
  worst: 6.5,
};
const ALIGNED_LINES = 1.2;
const MAX_DISTANCE_BELOW_LINES = 0.8;
/** Text this much taller than a slot, and than most labels, is a title. */
const TITLE_RATIO = 1.3;

export class CandidateFinder {
  readonly #slots: BoxIndex<Box>;
  readonly #labels: BoxIndex<Label>;
  readonly #options: MatchOptions;
  readonly #usualHeight: number;

  constructor(slots: BoxIndex<Box>, labels: BoxIndex<Label>, options: MatchOptions) {
    this.#slots = slots;
    this.#labels = labels;
    this.#options = options;
    this.#usualHeight = computeLowerMedian(labels.items.map(getHeight));
  }

  /** Row by row from the top, each from the left. A header is carried down its column. */
  find(): Map<Box, Candidates> {
    const found = new Map<Box, Candidates>();
    for (const slot of groupInRows(this.#slots.items).flat()) {
      found.set(slot, { ...this.#besides(slot), column: this.#over(slot), under: this.#under(slot), previous: null });
    }
    const taken = new Set(Array.from(found.values(), ({ row }) => (row && row.cost < COST.sure ? row.text : null)));
    const overs = this.#slotsOver();
    for (const [slot, candidates] of found) {
      const over = overs.get(slot);
      const { column } = candidates;
      if (column && taken.has(column.text)) candidates.column = null;
      if (!over || (candidates.column && candidates.column.text.top > getCentreY(over))) continue;
      candidates.previous = over;
      candidates.column = found.get(over)?.column ?? null;
    }
    return found;
  }

  #slotsOver(): Map<Box, Box> {
    const { columns, maxColumnDistance = LABEL_OPTIONS.maxColumnDistance.default } = this.#options;
    const overs = new Map<Box, Box>();
    if (columns === false) return overs;
    // Empty cells make the steps of a form's column uneven.
    const settings = {
      minSize: 2,
      maxVariation: Infinity,
      gapMultiplier: Infinity,
      maxGap: maxColumnDistance,
      ...columns,
    };
    for (const column of inferColumns(this.#slots.items, settings)) {
      for (let i = 1; i < column.length; i++) overs.set(column[i], column[i - 1]);
    }
    return overs;
  }

  #besides(slot: Box): Pick<Candidates, 'row' | 'blocker'> {
    const { maxRowDistance = LABEL_OPTIONS.maxRowDistance.default, rowTolerance = LABEL_OPTIONS.rowTolerance.default } =
      this.#options;
    const text = findLeftNeighbour(this.#labels, slot, maxRowDistance, rowTolerance);
    if (!text) return { row: null, blocker: null };
    const lines = Math.max(0, slot.x0 - (text.leaderEnd ?? text.x1)) / getHeight(text);
    const isLed = endsWithColon(text.text) || text.leaderEnd;
    const plain = this.#isTitle(text, slot) ? Infinity : COST.row + COST.rowPerLine * lines;
    const cost = Math.min(COST.farthestRow, isLed ? COST.ledRowPerLine * lines : plain);
    const between = findLeftNeighbour(this.#slots, slot, slot.x0 - text.x1);
    const blocker = between && between.x0 > getCentreX(text) ? between : null;
    return { row: { text, cost: blocker ? cost + COST.taken : cost }, blocker };
  }

  #over(slot: Box): Candidate | null {
    const {
      maxColumnDistance = LABEL_OPTIONS.maxColumnDistance.default,
      columnTolerance = LABEL_OPTIONS.columnTolerance.default,
    } = this.#options;
    const isInTop = (text: Box) =>
      contains(slot, text, getHeight(text) / 2) && text.bottom < getCentreY(slot) + getHeight(text) / 3;
    const inside = this.#labels.nearest(slot, (text) => (isInTop(text) ? text.top + text.x0 : Infinity));
    if (inside) return { text: inside, cost: COST.column };
    const text = findNeighbourAbove(this.#labels, slot, maxColumnDistance, columnTolerance);
    if (!text || text.leaderEnd || this.#isTitle(text, slot)) return null;
    const between = findNeighbourAbove(this.#slots, slot, slot.top - text.bottom);
    if (between && getCentreY(between) > text.bottom && measureOverlapX(between, slot) > getHeight(text)) return null;
    return { text, cost: COST.column + measureDistanceAcross(text, slot) };
  }

  #isTitle(text: Box, slot: Box): boolean {
    return getHeight(text) > TITLE_RATIO * Math.max(getHeight(slot), this.#usualHeight);
  }

  /** A caption under a blank, unless it stands beside a slot of its own. */
  #under(slot: Box): Candidate | null {
    const text = findNeighbourBelow(this.#labels, slot, getHeight(slot));
    if (!text || endsWithColon(text.text)) return null;
    const line = getHeight(text);
    const gap = text.top - slot.bottom;
    if (gap > MAX_DISTANCE_BELOW_LINES * line || !isAligned(text, slot)) return null;
    if (findRightNeighbour(this.#slots, text, 2 * line)) return null;
    return { text, cost: COST.under + measureDistanceAcross(text, slot) };
  }
}

function measureDistanceAcross(text: Box, slot: Box): number {
  const gap = getHeight(computeEnclosingBox([text, slot])) - getHeight(text) - getHeight(slot);
  return Math.max(0, gap) / getHeight(text) + (isAligned(text, slot) ? 0 : COST.misaligned);
}

function isAligned(text: Box, slot: Box): boolean {
  const offsets = [text.x0 - slot.x0, text.x1 - slot.x1, getCentreX(text) - getCentreX(slot)];
  const tolerance = ALIGNED_LINES * getHeight(text);
  return offsets.some((offset) => Math.abs(offset) <= tolerance) || (text.x0 >= slot.x0 && text.x1 <= slot.x1);
}
