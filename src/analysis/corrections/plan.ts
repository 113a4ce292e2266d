// Decides which tables each correction applies to. It reads only tables that were found without corrections.
import { type Box, getArea, getHeight, getWidth, intersectBoxes } from '../../model/box.ts';
import type { TableChanges, TableCorrection } from '../../model/correction.ts';
import { TABLE_CHANGE_KEYS } from '../../model/options/corrections.ts';
import { pickOptions } from '../../model/options/spec.ts';
import type { JoinedTable, Table } from '../../model/table.ts';
import { transferColumns } from './borders.ts';

/** One table of one page, with what the corrections change in it. Plain data, so it crosses threads. */
export interface TableEdit {
  /** The area, or else the box of the table that was found. */
  box: Box;
  /** The indexes, in the page's uncorrected tables, of those that it stands for. An area may have none, or several. */
  tableIndexes: number[];
  /** Ascending. */
  correctionIndexes: number[];
  /** Of those corrections, with a later one's keys over an earlier one's. */
  changes: TableChanges;
}

/** The tables that are found without corrections. */
export interface FoundTables {
  pages: readonly { number: number; tables: readonly Table[] }[];
  tables: readonly JoinedTable[];
}

/** An area replaces a table if it covers this ratio of the table, which is the most that a region may lose. */
const MIN_REPLACED_RATIO = 0.2;
/** Or if this ratio of the area lies in the table. */
const MIN_INSIDE_RATIO = 0.5;

export function measureOverlap(a: Box, b: Box): number {
  const shared = intersectBoxes(a, b);
  return Math.max(0, getWidth(shared)) * Math.max(0, getHeight(shared));
}

export const isReplacedBy = (table: Box, area: Box): boolean =>
  measureOverlap(table, area) > Math.min(MIN_REPLACED_RATIO * getArea(table), MIN_INSIDE_RATIO * getArea(area));

const normalizeText = (text: string): string => text.replace(/\s+/g, '').toLowerCase();

/** Returns a test of whether the cells of `table` contain all of some texts. */
export function createTextMatcher(table: Table): (texts: readonly string[]) => boolean {
  const content = table.cells.map(({ text }) => normalizeText(text)).join('\n');
  return (texts) => texts.every((text) => content.includes(normalizeText(text)));
}

/**
 * The edits of each page that has any. `includesPage` tests the `pages` of a correction. The `columns` of one with
 * `containing` are positions in the first selected part of each joined table.
 */
export function planEdits(
  corrections: readonly TableCorrection[],
  found: FoundTables,
  includesPage: (correction: TableCorrection, page: number) => boolean,
): Map<number, TableEdit[]> {
  const tablesByPage = new Map(found.pages.map(({ number, tables }) => [number, tables]));
  const matchers = corrections.some(({ containing }) => containing) ? found.tables.map(createTextMatcher) : [];
  const selections = corrections.map((correction) => {
    const { containing, table: number, columns } = correction;
    const changes: TableChanges = pickOptions(correction, TABLE_CHANGE_KEYS);
    const changesByTable = new Map<Table, TableChanges>();
    for (const [joinedIndex, { parts }] of found.tables.entries()) {
      if (containing && !matchers[joinedIndex](containing)) continue;
      const selected = parts
        .filter(({ page, index }) => includesPage(correction, page) && (number === undefined || number === index + 1))
        .map(({ page, index }) => (tablesByPage.get(page) as Table[])[index]);
      for (const part of selected) {
        const moved = containing && columns && { columns: transferColumns(columns, selected[0], part) };
        changesByTable.set(part, { ...changes, ...moved });
      }
    }
    return { correction, changes, changesByTable };
  });

  const editsByPage = new Map<number, TableEdit[]>();
  for (const { number, tables } of found.pages) {
    const onPage = selections.flatMap((selection, index) =>
      includesPage(selection.correction, number) ? [{ ...selection, index }] : [],
    );
    let edits: TableEdit[] = tables.map(({ x0, top, x1, bottom }, index) => ({
      box: { x0, top, x1, bottom },
      tableIndexes: [index],
      correctionIndexes: [],
      changes: {},
    }));
    const areaIndexes = new Map<TableEdit, number>();
    for (const { correction, changesByTable, index } of onPage) {
      const { area } = correction;
      if (!area || (selectsTables(correction) && !tables.some((table) => changesByTable.has(table)))) continue;
      const replaced = edits.filter(({ box }) => isReplacedBy(box, area));
      const tableIndexes = replaced.flatMap((edit) => edit.tableIndexes);
      const edit: TableEdit = { box: area, tableIndexes, correctionIndexes: [], changes: {} };
      edits = [...edits.filter((other) => !replaced.includes(other)), edit];
      areaIndexes.set(edit, index);
    }
    for (const edit of edits) {
      for (const { correction, changes, changesByTable, index } of onPage) {
        const selected = edit.tableIndexes.map((at) => changesByTable.get(tables[at])).find(Boolean);
        const applies = correction.area ? areaIndexes.get(edit) === index : selected || !selectsTables(correction);
        if (!applies) continue;
        edit.correctionIndexes.push(index);
        Object.assign(edit.changes, selected ?? changes);
      }
    }
    edits = edits.filter(({ correctionIndexes }) => correctionIndexes.length > 0);
    if (edits.length > 0) editsByPage.set(number, edits);
  }
  return editsByPage;
}

const selectsTables = ({ containing, table }: TableCorrection): boolean =>
  containing !== undefined || table !== undefined;

/** The index of the box that shares the most with `box`; -1 if none shares any. */
export function findMostOverlapping(boxes: readonly Box[], box: Box): number {
  const overlaps = boxes.map((other) => measureOverlap(other, box));
  const maxOverlap = Math.max(0, ...overlaps);
  return maxOverlap > 0 ? overlaps.indexOf(maxOverlap) : -1;
}
