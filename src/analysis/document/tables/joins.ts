// Tables that go on from one page to the next.

import { countWhere } from '../../../model/arrays.ts';
import { getHeight } from '../../../model/box.ts';
import { type Block, isFurniture, type PageResult } from '../../../model/result.ts';
import type { JoinedTable, Table } from '../../../model/table.ts';
import { findLabel } from '../../text/labels.ts';
import { isValue } from '../../text/predicates.ts';
import { mendCutSpans } from './cut-spans.ts';
import { appendPart, countRepeatedRows } from './parts.ts';
import { isTotalLabel } from './row-parents.ts';

export type TablePage = Pick<PageResult, 'number' | 'height' | 'blocks' | 'tables'>;

/** "Continued" as a remark: in brackets, at either end of the text, or before "on" or "from". */
const CONTINUED =
  /(?:^|\W)(?:continued|cont['’]?d|cont|fortsetzung|continuación)(?:\W*$|\.?\)| (?:on|from|overleaf)\b)|^continued\b|\((?:suite|continua)\)|\b(?:carried|brought) forward\b|続き|续表|[(（]续[)）]/i;
/** The number of a document, such as an invoice. Many may be printed to one file. */
const DOCUMENT_NUMBER =
  /\b(invoice|order|account|receipt|rechnung|facture|factura)\w*(?:[ -](?:no|nr|number|id))?[.:#° ]*([A-Z/-]*\d[\w/-]{2,})/i;
const PAGE_NUMBER = /^\W*(?:page|p\.|seite|página)?\s*\d+(?:\s*(?:of|\/|von|de)\s*\d+)?\W*$/i;
const SAME_BORDER_PT = 2;
/** In characters. */
const MAX_PAGE_NOTE_LENGTH = 80;
/** A table that stops above this fraction of its page's height had room to go on. */
const MIN_FULL_PAGE_RATIO = 0.6;
/** A line that two pages have below this fraction of their height is a footer, even if it moves. */
const MIN_FOOTER_TOP_RATIO = 0.85;

/** Every table of the pages, with those that continue joined under one header. Page artifacts must be labelled first. */
export function joinTables(pages: readonly TablePage[]): JoinedTable[] {
  const joined: JoinedTable[] = [];
  for (const [i, page] of pages.entries()) {
    for (const index of listInReadingOrder(page)) {
      const part = page.tables[index];
      const whole = joined.at(-1);
      const before = whole?.parts.at(-1)?.page === page.number ? page : pages[i - 1];
      const columns = whole && findContinuedColumns(whole, before, page, index);
      if (whole && columns) appendPart(whole, part, columns, index);
      else {
        const { rows, cells, notes } = part;
        const parts = [{ page: page.number, index }];
        joined.push({
          ...part,
          rows: [...rows],
          cells: [...cells],
          notes: [...notes],
          rowPages: rows.map(() => part.page),
          parts,
        });
      }
    }
  }
  for (const table of joined) if (table.parts.length > 1) mendCutSpans(table);
  return joined;
}

const listInReadingOrder = (page: TablePage): Set<number> =>
  new Set([...page.blocks.flatMap((block) => block.table ?? []), ...page.tables.keys()]);

/** The columns of `whole` that those of a page's table go on from; null when it is a table of its own. */
function findContinuedColumns(whole: JoinedTable, before: TablePage, page: TablePage, index: number): number[] | null {
  const last = whole.parts[whole.parts.length - 1];
  if (last.page !== before.number || before.number < page.number - 1) return null;
  const previous = before.tables[last.index];
  const part = page.tables[index];
  const width = whole.rows[0].length;
  const same = Array.from({ length: width }, (_, col) => col);
  if (before === page)
    return isInNextColumn(page, last.index, index) && countRepeatedRows(whole, part) > 0 ? same : null;
  if (part.caption !== null && !isSameCaption(whole.caption, part.caption)) return null;
  const trailing = before.blocks.slice(before.blocks.findIndex((block) => block.table === last.index) + 1);
  const start = page.blocks.findIndex((block) => block.table === index);
  const leading = page.blocks.slice(0, Math.max(0, start));
  if (hasOtherNumber(before.blocks, leading)) return null;
  const isAdjacent =
    trailing.every((block) => isPageBreakText(block, page)) && leading.every((block) => isPageBreakText(block, before));
  if (part.caption === null && !isAdjacent) return null;
  const hadRoom =
    part.caption === null &&
    previous.bottom < MIN_FULL_PAGE_RATIO * before.height &&
    isUpright(previous) &&
    !trailing.concat(leading).some(saysContinued);
  if (countRepeatedRows(whole, part) > 0) return hadRoom && isComplete(previous, part) ? null : same;
  if (hadRoom || hasOwnHeader(part)) return null;
  if (previous.rows[0].length === width && part.rows[0].length === width && haveSameWidths(previous, part)) return same;
  return part.headerRows > 0 && whole.headerRows === 0 ? null : matchColumnsByPosition(whole, part);
}

/** Whether a table at the top of a column is read straight after one that starts lower down the column before. */
function isInNextColumn({ blocks, tables }: TablePage, lastIndex: number, index: number): boolean {
  const [previous, part] = [tables[lastIndex], tables[index]];
  const next = blocks[blocks.findIndex((block) => block.table === lastIndex) + 1];
  return next?.table === index && part.x0 > previous.x1 && part.top < previous.top - getHeight(part.cells[0]);
}

/** True if the caption `later` repeats `first`, or says that its table is continued and names no other table. */
function isSameCaption(first: string | null, later: string): boolean {
  const getLabel = (caption: string): string => caption.slice(0, findLabel(caption).length).toLowerCase();
  return later === first || (CONTINUED.test(later) && (first === null || getLabel(first) === getLabel(later)));
}

/** True if `leading` gives a document number, and `earlier` ends with another of that kind. */
function hasOtherNumber(earlier: readonly Block[], leading: readonly Block[]): boolean {
  const findNumbers = (blocks: readonly Block[]): Map<string, string> => {
    const matches = blocks.map(({ kind, text }) => (kind === 'table' ? null : DOCUMENT_NUMBER.exec(text)));
    return new Map(matches.filter((match) => match !== null).map(([, name, number]) => [name.toLowerCase(), number]));
  };
  const numbers = findNumbers(leading);
  return (
    numbers.size > 0 && [...findNumbers(earlier)].some(([name, number]) => (numbers.get(name) ?? number) !== number)
  );
}

const saysContinued = ({ kind, text }: Block): boolean =>
  kind !== 'table' && text.length < MAX_PAGE_NOTE_LENGTH && CONTINUED.test(text);

/** True for what a page break brings: page artifacts, notes, "continued", and a letterhead or footer that `other` has too. */
const isPageBreakText = (block: Block, other: TablePage): boolean =>
  isFurniture(block) ||
  block.kind === 'table-note' ||
  block.kind === 'footnote' ||
  saysContinued(block) ||
  (block.text.length < MAX_PAGE_NOTE_LENGTH && PAGE_NUMBER.test(block.text)) ||
  other.blocks.some(
    ({ text, top }) =>
      text === block.text &&
      (Math.abs(top - block.top) < SAME_BORDER_PT || Math.min(top, block.top) > MIN_FOOTER_TOP_RATIO * other.height),
  );

/** True if `table` ends in a total or notes, or if `next`, which has its header, starts its row labels again. */
function isComplete(table: Table, next: Table): boolean {
  const getLabels = ({ rows, headerRows }: Table): string =>
    rows
      .slice(headerRows)
      .map(([label]) => label)
      .join();
  return (
    table.notes.length > 0 ||
    table.rows[table.rows.length - 1].some((text) => isTotalLabel(text ?? '')) ||
    (table.rows.length > table.headerRows + 1 && /[^,]/.test(getLabels(table)) && getLabels(table) === getLabels(next))
  );
}

/** A first row of words over numbers names new columns. One of words over words may be just a row. */
function hasOwnHeader({ headerRows, rows }: Table): boolean {
  if (headerRows === 0 || headerRows >= rows.length) return headerRows > 0;
  return rows[headerRows - 1].some((name, col) => {
    const numberCount = countWhere(
      rows,
      (row, i) => i >= headerRows && /\d/.test(row[col] ?? '') && isValue(row[col] ?? ''),
    );
    return name && !isValue(name) && numberCount > (rows.length - headerRows) / 2;
  });
}

export function isUpright({ cells }: Table): boolean {
  const next = cells.find((cell) => cell.col > 0);
  return !next || next.x0 !== cells[0].x0;
}

/** Where each column starts and ends on the page, by its cells or by their words. */
function computeColumnExtents(table: Table, byWords: boolean): [number, number][] {
  const extents = table.rows[0].map((): [number, number] => [Infinity, -Infinity]);
  const upright = isUpright(table);
  for (const cell of table.cells) {
    if (cell.colSpan > 1) continue;
    const extent = extents[cell.col];
    for (const box of byWords ? cell.words : [cell]) {
      extent[0] = Math.min(extent[0], upright ? box.x0 : box.top);
      extent[1] = Math.max(extent[1], upright ? box.x1 : box.bottom);
    }
  }
  return extents;
}

/** Facing pages shift a table sideways, so widths are compared, not positions. */
function haveSameWidths(a: Table, b: Table): boolean {
  const others = computeColumnExtents(b, false);
  return computeColumnExtents(a, false).every(
    ([from, to], col) => !(Math.abs(to - from - others[col][1] + others[col][0]) > SAME_BORDER_PT),
  );
}

/** Matches columns by where their text lies. An unruled column that is blank for a whole page is missing from it. */
function matchColumnsByPosition(whole: JoinedTable, part: Table): number[] | null {
  const firstRows = whole.rowPages.lastIndexOf(whole.page) + 1;
  const known = computeColumnExtents({ ...whole, cells: whole.cells.slice(0, firstRows * whole.rows[0].length) }, true);
  const columns: number[] = [];
  for (const [from, to] of computeColumnExtents(part, true)) {
    const next = (columns.at(-1) ?? -1) + 1;
    const shared = known.map(([start, end]) => Math.min(end, to) - Math.max(start, from));
    const maxOverlap = Math.max(...shared);
    const col = maxOverlap > 0 ? shared.indexOf(maxOverlap) : next;
    // Only a column that was blank so far can take text that meets none.
    if (col < next || col >= known.length || (maxOverlap <= 0 && from < to && known[col][0] < known[col][1]))
      return null;
    columns.push(col);
  }
  return columns.length > known.length / 2 ? columns : null;
}
