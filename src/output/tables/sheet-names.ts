import type { Table } from '../../model/table.ts';

/** Excel's limit, in UTF-16 code units. */
const MAX_NAME_LENGTH = 31;
const MAX_SUFFIX_LENGTH = ' (99999)'.length;
/** Excel refuses these in a name, and XML or the writer the others. */
const FORBIDDEN = /[\\/?*:[\]\s\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}\uFFFD]+/gu;
/** Excel keeps this name for itself. */
const RESERVED_NAME = 'history';

/** A valid and distinct name for each table's sheet: its title, or else its index and page. */
export function createSheetNames(tables: readonly Table[]): string[] {
  const titles = tables.map(({ title }) => (title ?? '').replace(FORBIDDEN, ' ').replace(/^[ ']+|[ ']+$/g, ''));
  const titlesByStart = Map.groupBy(new Set(titles), (title) => title.slice(0, MAX_NAME_LENGTH));
  // Titles that would be cut to one name lose their common start instead.
  const commonLengths = new Map(Array.from(titlesByStart, ([start, group]) => [start, getCommonLength(group)]));
  const usedNames = new Set([RESERVED_NAME]);
  const useCounts = new Map<string, number>();
  return titles.map((title, index) => {
    const text =
      dropCommonWords(title, commonLengths.get(title.slice(0, MAX_NAME_LENGTH)) ?? 0) ||
      `Table ${index + 1} (page ${tables[index].page})`;
    let name = truncate(text, MAX_NAME_LENGTH);
    // Names that are cut for a number share one counter, so that each number is tried once.
    const stem = truncate(text, MAX_NAME_LENGTH - MAX_SUFFIX_LENGTH).toLowerCase();
    while (usedNames.has(name.toLowerCase())) {
      const useCount = (useCounts.get(stem) ?? 1) + 1;
      useCounts.set(stem, useCount);
      name = `${truncate(text, MAX_NAME_LENGTH - ` (${useCount})`.length)} (${useCount})`;
    }
    usedNames.add(name.toLowerCase());
    return name;
  });
}

/** The length of the start that all `titles` share; 0 for a single one. */
function getCommonLength(titles: readonly string[]): number {
  if (titles.length < 2) return 0;
  const [first] = titles;
  let length = first.length;
  for (const title of titles) while (!title.startsWith(first.slice(0, length))) length--;
  return length;
}

/** `title` without as many of the words in its first `commonLength` characters as make it too long. */
function dropCommonWords(title: string, commonLength: number): string {
  let start = 0;
  while (title.length - start >= MAX_NAME_LENGTH) {
    const next = title.indexOf(' ', start) + 1;
    if (next === 0 || next > commonLength) break;
    start = next;
  }
  return start === 0 ? title : `…${title.slice(start)}`;
}

function truncate(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  return `${text.slice(0, maxLength - 1).replace(/[ \uD800-\uDBFF]$/, '')}…`;
}
