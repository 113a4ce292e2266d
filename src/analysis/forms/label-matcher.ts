import { type Box, getCentreY, getHeight, roundBox } from '../../model/box.ts';
import type { Labels } from '../../model/form.ts';
import { checkList, checkOptions } from '../../model/option-checks.ts';
import { LABEL_OPTIONS } from '../../model/options/forms.ts';
import type { PlacedText } from '../../model/text.ts';
import { BoxIndex } from '../graphics/box-index.ts';
import { type Candidate, CandidateFinder, type Candidates, COST, type MatchOptions } from './label-candidates.ts';
import { endsWithColon, hasWords, withoutColon } from './label-text.ts';
import { findNeighbourBelow } from './neighbours.ts';
import { type Label, WrappedLabels } from './wrapped-labels.ts';

export type { MatchOptions };

type Side = 'row' | 'column' | 'under';

/** Gives each value its labels. A label is a whole phrase, such as `mergeWords` makes. */
export function matchLabels<T extends Box>(
  values: readonly T[],
  labels: readonly PlacedText[],
  options: MatchOptions = {},
): (T & Labels)[] {
  checkList('values', values);
  checkList('labels', labels);
  checkOptions(options, LABEL_OPTIONS);
  const found = labelSlots(values, labels, options);
  return values.map((value, i) => ({ ...value, ...found[i] }));
}

/** The labels of each position where a value is or could be. No label wraps across one of `rules`. */
export function labelSlots(
  slots: readonly Box[],
  texts: readonly Label[],
  options: MatchOptions = {},
  rules = new BoxIndex<Box>([]),
): Labels[] {
  const { ignore } = options;
  const labels = texts.filter(({ text }) => (ignore ? text.search(ignore) < 0 : hasWords(text)));
  return new Matcher(new BoxIndex(slots), new BoxIndex(labels), options, rules).match();
}

/** With no room for another row between. */
const follows = (slot: Box, previous: Box): boolean => slot.top - previous.bottom < getHeight(slot);

class Matcher {
  readonly #slots: BoxIndex<Box>;
  readonly #candidates: Map<Box, Candidates>;
  readonly #rules: BoxIndex<Box>;
  readonly #wrapped: WrappedLabels;
  /** For each label with a slot next to it on its row, the cost of that. */
  readonly #beside = new Map<Label, number>();
  /** For each slot of a column that repeats, a neighbour in it. */
  readonly #repeats = new Map<Box, Box>();
  readonly #captionsUnder = new Set<Label>();
  readonly #sides = new Map<Box, Side | undefined>();

  constructor(slots: BoxIndex<Box>, labels: BoxIndex<Label>, options: MatchOptions, rules: BoxIndex<Box>) {
    this.#slots = slots;
    this.#rules = rules;
    this.#candidates = new CandidateFinder(slots, labels, options).find();
    this.#wrapped = new WrappedLabels(labels, slots, rules, this.#beside, options.lineGap);
    for (const [slot, { row, previous }] of this.#candidates) {
      if (row && row.cost < (this.#beside.get(row.text) ?? COST.taken)) this.#beside.set(row.text, row.cost);
      if (previous) this.#repeats.set(slot, previous).set(previous, slot);
    }
  }

  match(): Labels[] {
    const ending = this.#endingInCaptions();
    const found = new Map<Box, Labels>();
    for (const [slot, candidates] of this.#candidates) {
      const { column, under, previous } = candidates;
      const isOver = column && (!previous || follows(slot, previous)) && !this.#captionsUnder.has(column.text);
      const isCaptioned = under && ending.has(slot) && !(isOver && column.cost < COST.misaligned);
      if (isCaptioned) this.#captionsUnder.add(under.text);
      const side =
        this.#repeats.has(slot) && !isCaptioned
          ? this.#sideInColumn(slot, candidates)
          : this.#cheapest(isCaptioned && previous ? { ...candidates, column: null } : candidates);
      this.#sides.set(slot, side);
      found.set(slot, this.#labels(slot, candidates, side));
    }
    return this.#slots.items.map((slot) => found.get(slot) as Labels);
  }

  /** The slots from which captions and slots alternate downwards and end with a caption. */
  #endingInCaptions(): Set<Box> {
    const ending = new Set<Box>();
    for (const [slot, { under }] of [...this.#candidates].reverse()) {
      const next = under && findNeighbourBelow(this.#slots, under.text, getHeight(under.text));
      const nextRow = next && this.#candidates.get(next)?.row;
      if (under && (!next || ending.has(next) || (nextRow && nextRow.cost < COST.sure))) ending.add(slot);
    }
    return ending;
  }

  #cheapest({ row, column, under }: Candidates): Side | undefined {
    const costs: [Side, number][] = [
      ['row', row?.cost ?? Infinity],
      ['column', column ? column.cost + this.#computePenalty(column, row) : Infinity],
      ['under', under && this.#captionsUnder.has(under.text) ? under.cost : Infinity],
    ];
    return costs.sort((a, b) => a[1] - b[1]).find(([, cost]) => cost < COST.worst)?.[0];
  }

  #computePenalty({ text, cost }: Candidate, row: Candidate | null): number {
    if (this.#captionsUnder.has(text)) return Infinity;
    if ((this.#beside.get(text) ?? Infinity) < cost + 1) return COST.taken;
    // A rule that runs on over the row label puts the text in another row of a table.
    if (!row || text.bottom >= row.text.top) return 0;
    const over = this.#rules.within({
      ...row.text,
      top: text.bottom - getHeight(text) / 4,
      bottom: getCentreY(row.text),
    });
    return over.some((rule) => rule.x1 > text.x0) ? COST.misaligned : 0;
  }

  /** A header is shared, so a row's own label says more. A note in the margin runs past rows and names none. */
  #sideInColumn(slot: Box, candidates: Candidates): Side | undefined {
    const { row, column, previous, blocker } = candidates;
    if (!column || column.cost >= COST.taken || this.#captionsUnder.has(column.text)) return this.#cheapest(candidates);
    if (row && row.cost < COST.sure) return 'row';
    // Under a table, a label near the slot starts a block of totals.
    const isUnderTable = previous && this.#candidates.get(previous)?.blocker && !blocker;
    if (row && isUnderTable && row.cost < COST.farthestRow) return 'row';
    const followsHeader = previous && this.#sides.get(previous) === 'column' && follows(slot, previous);
    if (!row || followsHeader || (blocker && this.#sides.get(blocker) !== 'row')) return 'column';
    const other = this.#candidates.get(this.#repeats.get(slot) as Box)?.row;
    return other && this.#wrapped.beside(other.text, slot).top === this.#wrapped.beside(row.text, slot).top
      ? 'column'
      : 'row';
  }

  #labels(slot: Box, { row, column, under }: Candidates, side: Side | undefined): Labels {
    // With a colon, a row label stands alone unless a header is right over the value.
    const farthest = row && endsWithColon(row.text.text) ? COST.sure : COST.misaligned;
    const isHeader =
      column && (side === 'column' || (side === 'row' && column.cost < farthest && !this.#beside.has(column.text)));
    const texts = {
      row: row && this.#wrapped.beside(row.text, slot),
      column: isHeader ? this.#wrapped.over(column.text) : null,
      under: under?.text,
    };
    const label = (side && texts[side]) ?? null;
    return {
      label: label && withoutColon(label.text),
      labelBox: label && roundBox(label),
      rowLabel: texts.row && withoutColon(texts.row.text),
      columnLabel: texts.column && withoutColon(texts.column.text),
    };
  }
}
