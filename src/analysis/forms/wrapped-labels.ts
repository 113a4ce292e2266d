import { type Box, computeEnclosingBox, getCentreY, getHeight, getWidth, measureOverlapX } from '../../model/box.ts';
import type { PlacedText } from '../../model/text.ts';
import type { BoxIndex } from '../graphics/box-index.ts';
import { endsOpen, startsInLowerCase } from '../text/continuation.ts';
import { endsWithColon } from './label-text.ts';
import { findLeftNeighbour, findNeighbourAbove, findNeighbourBelow } from './neighbours.ts';

export interface Label extends PlacedText {
  /** Where the dots or the underscores that follow it end. */
  leaderEnd?: number;
}

const LINE_GAP_LINES = 0.4;
const SAME_SIZE_RATIO = 0.15;
const MAX_LINES = 8;
/** The lines of a header share this much of the wider one's width. */
const STACKED_RATIO = 0.4;
/** How far a later line of a label may start from the one before. */
const INDENT_LINES = 2.5;

const continues = (upper: Label, lower: Label): boolean =>
  startsInLowerCase(lower.text) || lower.text[0] === '(' || (endsOpen(upper.text) && !upper.text.endsWith('('));

/** Joins the lines of labels that wrap. */
export class WrappedLabels {
  readonly #labels: BoxIndex<Label>;
  readonly #slots: BoxIndex<Box>;
  readonly #rules: BoxIndex<Box>;
  readonly #owned: { has(label: Label): boolean };
  readonly #lineGap: number | undefined;

  /** Those in `owned` are the labels of slots on their own rows, so they are no part of another. */
  constructor(
    labels: BoxIndex<Label>,
    slots: BoxIndex<Box>,
    rules: BoxIndex<Box>,
    owned: { has(label: Label): boolean },
    lineGap?: number,
  ) {
    this.#labels = labels;
    this.#slots = slots;
    this.#rules = rules;
    this.#owned = owned;
    this.#lineGap = lineGap;
  }

  /** The whole of a label that has a line aligned with `slot`. */
  beside(line: Label, slot: Box): PlacedText {
    const isAligned = (text: Box) => getCentreY(text) > slot.top && getCentreY(text) < slot.bottom;
    const belong = (upper: Label, lower: Label) =>
      Math.abs(upper.x0 - lower.x0) <= INDENT_LINES * getHeight(lower) ||
      Math.abs(upper.x1 - lower.x1) <= getHeight(lower)
        ? (isAligned(upper) && isAligned(lower)) || continues(upper, lower)
        : false;
    const before = this.#follow(line, findNeighbourAbove, (lower, upper) => belong(upper, lower));
    return joined([...before.reverse(), line, ...this.#follow(line, findNeighbourBelow, belong)]);
  }

  /** The whole of a header, from its last line. */
  over(line: Label): PlacedText {
    const isStacked = (lower: Label, upper: Label) =>
      !findLeftNeighbour(this.#slots, upper, getHeight(upper)) &&
      (continues(upper, lower) ||
        measureOverlapX(upper, lower) > STACKED_RATIO * Math.max(getWidth(upper), getWidth(lower)));
    return joined([...this.#follow(line, findNeighbourAbove, isStacked).reverse(), line]);
  }

  #follow(start: Label, step: typeof findNeighbourBelow, belongs: (line: Label, next: Label) => boolean): Label[] {
    const lines: Label[] = [];
    for (let line = start; lines.length < MAX_LINES;) {
      const next = step(this.#labels, line, this.#lineGap ?? LINE_GAP_LINES * getHeight(line));
      if (!next || this.#owned.has(next) || !belongs(line, next)) break;
      if (!(step === findNeighbourBelow ? this.#wraps(line, next) : this.#wraps(next, line))) break;
      lines.push(next);
      line = next;
    }
    return lines;
  }

  #wraps(upper: Label, lower: Label): boolean {
    if (endsWithColon(upper.text) || upper.leaderEnd) return false;
    if (Math.abs(getHeight(upper) - getHeight(lower)) > SAME_SIZE_RATIO * getHeight(lower)) return false;
    const middle = (Math.max(upper.x0, lower.x0) + Math.min(upper.x1, lower.x1)) / 2;
    const between = { x0: middle, top: getCentreY(upper), x1: middle, bottom: getCentreY(lower) };
    return this.#rules.within(between).length === 0 && this.#slots.within(between).length === 0;
  }
}

const joined = (lines: readonly Label[]): PlacedText => ({
  ...computeEnclosingBox(lines),
  text: lines.map(({ text }) => text).join(' '),
});
