// Divides long outputs into responses.
import { createOptionError } from '../../model/option-checks.ts';
import type { JoinedTable } from '../../model/table.ts';
import { getHeaderLevels } from '../../output/tables/values.ts';

/** About 20,000 tokens, which clients accept in one response. */
export const MAX_RESPONSE_CHARS = 60_000;

export function checkOffset(offset: number, total: number): void {
  if (offset > total) throw createOptionError('offset', `at most ${total}`, offset);
}

/** After a blank line or a line break in the second half of the response, if there is one. */
export function findTextEnd(text: string, offset: number): number {
  const limit = offset + MAX_RESPONSE_CHARS;
  if (limit >= text.length) return text.length;
  const halfStart = limit - MAX_RESPONSE_CHARS / 2;
  for (const separator of ['\n\n', '\n', ' ']) {
    const index = text.slice(halfStart, limit).lastIndexOf(separator);
    if (index >= 0) return halfStart + index + separator.length;
  }
  // Not between the halves of a surrogate pair.
  return (text.codePointAt(limit - 1) ?? 0) > 0xffff ? limit - 1 : limit;
}

/** After a comma that is outside every string. `offset` must be outside every string too. */
export function findJsonEnd(json: string, offset: number): number {
  const limit = offset + MAX_RESPONSE_CHARS;
  if (limit >= json.length) return json.length;
  let end = offset;
  let isInString = false;
  for (let index = offset; index < json.length; index++) {
    if (index >= limit && end > offset) return end;
    const character = json[index];
    if (character === '\\') index++;
    else if (character === '"') isInString = !isInString;
    else if (character === ',' && !isInString) end = index + 1;
  }
  return json.length;
}

/** The end of the items from `offset` whose JSON fits in `maxChars`. It includes at least one item. */
export function findListEnd(items: readonly unknown[], offset: number, maxChars = MAX_RESPONSE_CHARS): number {
  let charCount = 1;
  for (let index = offset; index < items.length; index++) {
    charCount += JSON.stringify(items[index]).length + 1;
    if (charCount > maxChars && index > offset) return index;
  }
  return items.length;
}

/** `table` without its cells. One that does not fit in a response is divided between rows. */
export function sliceTable(table: JoinedTable): object[] {
  const { cells: _, ...whole } = table;
  if (JSON.stringify(whole).length < MAX_RESPONSE_CHARS) return [whole];
  const { rows, rowPages, rowParents } = table;
  const shared = {
    ...whole,
    rows: [],
    rowPages: [],
    rowParents: undefined,
    rowCount: rows.length,
    columnHeaders: getHeaderLevels(table).map((levels) => levels.join(' / ')),
  };
  const sizedRows = rows.map((row, index) => [row, rowPages[index], rowParents?.[index]]);
  const maxChars = Math.max(MAX_RESPONSE_CHARS / 2, MAX_RESPONSE_CHARS - JSON.stringify(shared).length);
  const slices = [];
  for (let start = 0, end = 0; start < rows.length; start = end) {
    end = findListEnd(sizedRows, start, maxChars);
    slices.push({
      ...shared,
      firstRow: start,
      headerRows: Math.max(0, table.headerRows - start),
      rows: rows.slice(start, end),
      rowPages: rowPages.slice(start, end),
      rowParents: rowParents?.slice(start, end),
    });
  }
  return slices;
}
