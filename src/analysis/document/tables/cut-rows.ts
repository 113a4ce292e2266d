// A row that a page break cuts in two.

import { countWhere } from '../../../model/arrays.ts';
import type { Cell, Table } from '../../../model/table.ts';
import { endsOpen, startsInLowerCase } from '../../text/continuation.ts';
import { isValue } from '../../text/predicates.ts';

type Row = Table['rows'][number];

/** How many rows before the break show what whole cells look like. */
const SAMPLED_ROWS = 40;
/** Where more of a column's cells start small, a small letter says nothing. */
const MAX_SMALL_RATIO = 0.25;

const getShape = (text: string | null): string => (text ?? '').replace(/\s/g, '').replace(/\d/g, '0');

/** Whether `rest`, the first row after a page break, is the end of the table's last row. */
export function endsLastRow({ rows, headerRows }: Table, rest: Row): boolean {
  const last = rows[rows.length - 1];
  const earlier = rows.slice(Math.max(headerRows, rows.length - SAMPLED_ROWS), -1);
  if (earlier.length === 0 || rest.includes(null) || last.includes(null)) return false;
  const hasLostLabel = rest[0] === '' && earlier.every((row) => row[0]);
  let signs = 0;
  for (const [col, text] of rest.entries()) {
    const start = last[col];
    if (!text) continue;
    if (!start) return false;
    const column = earlier.map((row) => row[col] ?? '');
    if (isContinued(start, text, column) || (hasLostLabel && !isValue(text) && column.some(isWrapped))) signs++;
    else if (col === 0 || isValue(text)) return false;
  }
  return signs > 0 && rest.some((text, col) => !text && last[col]);
}

const isWrapped = (text: string): boolean => text.includes('\n');

function isContinued(start: string, text: string, column: readonly string[]): boolean {
  if (isValue(text)) {
    // The end of a figure looks like no figure of its column, and completes one that does.
    const shapes = column.map(getShape);
    return !shapes.includes(getShape(text)) && shapes.includes(getShape(start + text));
  }
  return (
    endsOpen(start) ||
    (startsInLowerCase(text) && countWhere(column, startsInLowerCase) < MAX_SMALL_RATIO * column.length)
  );
}

/** The cell with the rest of its text. Its box and words stay those on its own page. */
export function completeCell({ spans, ...start }: Cell, rest: string): Cell {
  const text = `${start.text}\n${rest}`;
  if (!spans) return { ...start, text };
  const { strikethrough: _, link: __, ...plain } = spans[spans.length - 1];
  return { ...start, text, spans: [...spans, { ...plain, text: `\n${rest}`, script: null }] };
}
