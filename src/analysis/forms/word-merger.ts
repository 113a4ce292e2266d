import { computeLowerMedian } from '../../model/arrays.ts';
import { computeEnclosingBox, getCentreX, getHeight } from '../../model/box.ts';
import { checkList, checkOptions } from '../../model/option-checks.ts';
import { MERGE_OPTIONS } from '../../model/options/forms.ts';
import { applyDefaults } from '../../model/options/spec.ts';
import type { PlacedText } from '../../model/text.ts';
import { findRuns, groupInRows } from './neighbours.ts';

export interface MergeOptions {
  /** Points. Words further apart stay apart, unless a label joins them. The default is 20. */
  xGap?: number;
  /** Points by which the middles of words on one row may differ. The default is 3. */
  yTolerance?: number;
  /**
   * `proximity`, the default, merges near words. `label` merges neighbours with the same `label`, however far apart.
   * `unlabelled` merges near words that have no `label`, and leaves the rest alone.
   */
  by?: 'proximity' | 'label' | 'unlabelled';
}

type Mergeable = PlacedText & { label?: string | null };

const MIN_CELLS = 3;
/** One-character cells are never wider than this many line heights. */
export const MAX_CELL_LINES = 2.1;
/** A step this many times the usual one passes over an empty cell. */
const EMPTY_CELL_STEPS = 1.7;

/** Merges the words of each row into values. Each keeps the other properties of its first word. */
export function mergeWords<T extends Mergeable>(words: readonly T[], options: MergeOptions = {}): T[] {
  checkList('words', words);
  checkOptions(options, MERGE_OPTIONS);
  const { xGap, yTolerance, by } = applyDefaults(options, MERGE_OPTIONS);
  const together = (a: T, b: T): boolean => {
    if (by === 'label') return Boolean(a.label) && a.label === b.label;
    return b.x0 - a.x1 <= xGap && (by === 'proximity' || !(a.label || b.label));
  };
  return groupInRows(words, yTolerance)
    .flatMap((row) => findRuns(row, together))
    .map((run) => ({
      ...run[0],
      ...computeEnclosingBox(run),
      text: cellText(run) ?? run.map(({ text }) => text).join(' '),
    }));
}

/** The text of characters that are set one to a cell, or null if the words are anything else. */
export function cellText(words: readonly PlacedText[], fewest = MIN_CELLS): string | null {
  if (words.length < fewest || words.some(({ text }) => text.length > 1)) return null;
  const steps = words.slice(1).map((word, i) => getCentreX(word) - getCentreX(words[i]));
  const usual = computeLowerMedian(steps);
  if (usual > MAX_CELL_LINES * getHeight(words[0])) return null;
  return words.map(({ text }, i) => (steps[i - 1] > EMPTY_CELL_STEPS * usual ? ` ${text}` : text)).join('');
}
