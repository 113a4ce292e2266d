// Values that are printed in parts: a date in three blanks, or an amount and its CR.
import { computeEnclosingBox, getHeight } from '../../model/box.ts';
import { findRuns } from './neighbours.ts';
import type { FormToken } from './tokens.ts';

const DIGITS = /^\d{1,4}$/;
const SEPARATOR = /^[/.:)–-]$/;
const AMOUNT = /\d[.,]\d\d\)?$/;
const SIDE_MARK = /^(?:CR|DR|Cr|Dr)$/;
const MAX_GAP_LINES = 2.5;

/** `row` with each such value as one token. */
export function joinSegments(row: readonly FormToken[]): FormToken[] {
  const runs = findRuns(row, (previous, next, run) => {
    if (next.x0 - previous.x1 > MAX_GAP_LINES * getHeight(previous)) return false;
    if (SIDE_MARK.test(next.text)) return AMOUNT.test(previous.text);
    if (SEPARATOR.test(previous.text)) return run.length > 1 && DIGITS.test(next.text);
    const after = row[row.indexOf(next) + 1];
    const isClosed = after !== undefined && after.x0 - next.x1 <= MAX_GAP_LINES * getHeight(next);
    return DIGITS.test(previous.text) && SEPARATOR.test(next.text) && isClosed && DIGITS.test(after.text);
  });
  return runs.map((run) => {
    if (run.length === 1) return run[0];
    const texts = run.map(({ text }) => (text === ')' || text === '–' ? '-' : text));
    const text = texts.join(SIDE_MARK.test(texts[1]) ? ' ' : '');
    return { ...run[0], ...computeEnclosingBox(run), text };
  });
}
