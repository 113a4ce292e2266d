// Markup and escapes are edits to a merged block's text, so that every output offset leads back to a word.
import { sortBy } from '../analysis/text/text-layer.ts';
import type { OffsetRange } from './joined-text.ts';

/** Puts `insert` in place of `drop` characters. Lists of edits are in order, and do not overlap. */
export interface Edit {
  at: number;
  drop: number;
  insert: string;
}

export const createInsertion = (at: number, insert: string): Edit => ({ at, drop: 0, insert });

const comparePositions = (a: Edit, b: Edit): number => a.at - b.at || a.drop - b.drop;

/** At one position, markup keeps its order and comes before the change to the character there. */
export const sortEdits = (edits: Edit[]): Edit[] => sortBy(edits, comparePositions);

export function applyEdits(text: string, edits: readonly Edit[]): string {
  let edited = '';
  let from = 0;
  for (const { at, drop, insert } of edits) {
    edited += text.slice(from, at) + insert;
    from = at + drop;
  }
  return edited + text.slice(from);
}

/** Moves ranges, which are in order, to where the edits put them. Markup around a range stays outside it. */
export function moveThroughEdits(ranges: readonly OffsetRange[], edits: readonly Edit[], offset: number): void {
  let next = 0;
  let shift = offset;
  const pass = (): void => {
    shift += edits[next].insert.length - edits[next].drop;
    next++;
  };
  for (const range of ranges) {
    while (next < edits.length && edits[next].at + edits[next].drop <= range.start) pass();
    range.start += shift;
    while (next < edits.length && edits[next].at < range.end) pass();
    range.end += shift;
  }
}
