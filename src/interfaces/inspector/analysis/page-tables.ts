// The tables of one page, with what the page needs in order to edit their corrections.
import { getColumnBorders, isSideways } from '../../../analysis/corrections/borders.ts';
import { createTextMatcher, findMostOverlapping, type TableEdit } from '../../../analysis/corrections/plan.ts';
import { planCorrections } from '../../../api/corrections.ts';
import { includesPage } from '../../../api/page-selection.ts';
import type { JoinedTable, Result, Table, TableSelector } from '../../../index.ts';
import { roundBox } from '../../../model/box.ts';
import type { Corrections, Results } from './results.ts';

export interface PageTable extends TableEdit {
  page: number;
  /** With the corrections. Null for an area that holds no text. */
  table: Table | null;
  /** The table that it is a part of, and its index in the document. Null until the whole document has been read. */
  joined: { table: JoinedTable; index: number } | null;
  /** The column lines, as positions on this page. */
  columns: number[];
  isSideways: boolean;
  /** Null unless it stands for exactly one of the tables that are found without corrections. */
  origin: TableOrigin | null;
}

export interface TableOrigin {
  /** Selects the whole joined table and no other. */
  selector: TableSelector;
  /** The uncorrected table on this page. */
  part: Table;
  /** The first part of the joined table. */
  firstPart: Table;
  /** By correction index, the first part that the correction selects. Its `columns` are positions there. */
  firstSelectedParts: Record<number, Table>;
}

/** Enough to tell a table from those that the next file may add. */
const MIN_SELECTOR_TEXT_COUNT = 3;
const MAX_SELECTOR_TEXT_COUNT = 6;
/** Dates and amounts change from file to file, and so do long texts. */
const STABLE_TEXT = /^(?=.*\p{L})\D{2,60}$/su;

/** Prefers the texts of the header, then those of the first column, and then page numbers. */
export function buildSelector(tables: readonly JoinedTable[], table: JoinedTable): TableSelector | null {
  const headerRowCount = Math.max(1, table.headerRows);
  const listTexts = (isListed: (row: number, col: number) => boolean): string[] =>
    table.cells
      .filter(({ row, col, text }) => isListed(row, col) && STABLE_TEXT.test(text))
      .map(({ text }) => text.replace(/\s+/g, ' '));
  const headers = [...new Set(listTexts((row) => row < headerRowCount))];
  const containing = headers.slice(0, MIN_SELECTOR_TEXT_COUNT);
  let rivals = tables
    .filter((other) => other !== table)
    .map((other) => ({ other, matches: createTextMatcher(other) }))
    .filter(({ matches }) => matches(containing));
  for (const text of [...headers, ...listTexts((_, col) => col === 0)]) {
    if (containing.length === MAX_SELECTOR_TEXT_COUNT || (containing.length > 0 && rivals.length === 0)) break;
    const remaining = rivals.filter(({ matches }) => matches([text]));
    if (remaining.length < rivals.length || containing.length === 0) containing.push(text);
    rivals = remaining;
  }
  if (containing.length === 0) return null;
  if (rivals.length === 0) return { containing };
  const [first, last] = [table.page, table.parts[table.parts.length - 1].page];
  const sharesPages = rivals.some(({ other }) => other.parts.some(({ page }) => page >= first && page <= last));
  return sharesPages || first === last ? null : { containing, pages: `${first}-${last}` };
}

const findJoinedIndex = ({ tables }: Result, page: number, index: number): number =>
  tables.findIndex(({ parts }) => parts.some((part) => part.page === page && part.index === index));

const selectors = new WeakMap<JoinedTable, TableSelector | null>();

function findOrigin(found: Result, page: number, edit: TableEdit, corrections: Corrections): TableOrigin | null {
  if (edit.tableIndexes.length !== 1) return null;
  const [index] = edit.tableIndexes;
  const joined = found.tables[findJoinedIndex(found, page, index)];
  const getPart = (part: { page: number; index: number }): Table => found.pages[part.page - 1].tables[part.index];
  const firstSelectedParts = edit.correctionIndexes.map((at) => {
    const first = joined.parts.find(
      (part) =>
        includesPage(corrections[at], part.page) && (corrections[at].table ?? part.index + 1) === part.index + 1,
    );
    return [at, getPart(first ?? { page, index })];
  });
  const selector = selectors.getOrInsertComputed(joined, () => buildSelector(found.tables, joined));
  return {
    selector: selector ?? { pages: page, table: index + 1 },
    part: getPart({ page, index }),
    firstPart: getPart(joined.parts[0]),
    firstSelectedParts: Object.fromEntries(firstSelectedParts),
  };
}

/** In the order of the page's tables, and then the areas that hold no text. */
export async function readPageTables(results: Results, page: number, corrections: Corrections): Promise<PageTable[]> {
  const found = await results.readDocument([]);
  const whole = results.findDocument(corrections);
  const [{ tables }] = (await results.readPage(page, corrections)).pages;
  const edits = planCorrections(corrections, found).get(page) ?? [];
  const editByIndex = new Map(edits.map((edit) => [findMostOverlapping(tables, edit.box), edit]));
  const buildPageTable = (table: Table | null, edit: TableEdit, joinedIndex: number): PageTable => ({
    ...edit,
    page,
    table,
    joined: whole && joinedIndex >= 0 ? { table: whole.tables[joinedIndex], index: joinedIndex } : null,
    columns: edit.changes.columns ?? (table ? getColumnBorders(table) : []),
    isSideways: table !== null && isSideways(table),
    origin: findOrigin(found, page, edit, corrections),
  });
  const withText = tables.map((table, index) => {
    const foundIndex = findMostOverlapping(found.pages[page - 1].tables, table);
    const tableIndexes = foundIndex < 0 ? [] : [foundIndex];
    const edit = editByIndex.get(index) ?? { box: roundBox(table), tableIndexes, correctionIndexes: [], changes: {} };
    return buildPageTable(table, edit, whole ? findJoinedIndex(whole, page, index) : -1);
  });
  const empty = edits.filter(({ box }) => findMostOverlapping(tables, box) < 0);
  return [...withText, ...empty.map((edit) => buildPageTable(null, edit, -1))];
}
