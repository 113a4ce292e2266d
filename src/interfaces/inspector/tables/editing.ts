// Turns what a user does to one table into a new list of corrections.
import { transferColumns } from '../../../analysis/corrections/borders.ts';
import { isReplacedBy } from '../../../analysis/corrections/plan.ts';
import type { Box, TableChanges, TableCorrection, TableSelector } from '../../../index.ts';
import { roundPoints } from '../../../model/box.ts';
import { CORRECTION_KEYS, TABLE_CHANGE_KEYS } from '../../../model/options/corrections.ts';
import { pickOptions } from '../../../model/options/spec.ts';
import type { PageTable } from '../analysis/page-tables.ts';
import type { Corrections } from '../analysis/results.ts';

/** Every part of this table; its part on this page; or every table on some pages. */
export type Scope = { kind: 'table' | 'page' } | { kind: 'pages'; pages: string | undefined };

const normalize = (corrections: Corrections): TableCorrection[] =>
  corrections
    .filter((correction) => Object.keys(pickOptions(correction, TABLE_CHANGE_KEYS)).length > 0)
    .map((correction) => pickOptions(correction, CORRECTION_KEYS));

/** `columns` on the target's page, as `correction`, which is at `index` or is new, stores them. */
function toStoredColumns(
  columns: number[],
  { origin }: PageTable,
  correction: TableCorrection,
  index: number,
): number[] {
  const stored =
    origin && correction.containing
      ? transferColumns(columns, origin.part, origin.firstSelectedParts[index] ?? origin.firstPart)
      : columns;
  return stored.map(roundPoints).sort((a, b) => a - b);
}

/**
 * Sets each key of `changes`, or removes it if its value is undefined. An area is for this page, since a table's
 * extent differs from page to page. The other keys are for the whole table.
 */
export function applyChanges(corrections: Corrections, target: PageTable, changes: TableChanges): TableCorrection[] {
  const next = corrections.map((correction) => ({ ...correction }));
  const indexes = [...target.correctionIndexes];
  for (const [key, value] of Object.entries(changes) as [keyof TableChanges, TableChanges[keyof TableChanges]][]) {
    if (value === undefined) {
      for (const index of indexes) next[index][key] = undefined;
      continue;
    }
    const isForTable = key !== 'area' && target.origin !== null;
    const takesKey = (index: number): boolean => next[index][key] !== undefined || isForTable === !next[index].area;
    let index = indexes.findLast(takesKey);
    if (index === undefined) {
      index = next.push(isForTable ? { ...target.origin?.selector } : { pages: target.page }) - 1;
      indexes.push(index);
    }
    const stored = key === 'columns' ? toStoredColumns(value as number[], target, next[index], index) : value;
    Object.assign(next[index], { [key]: stored });
  }
  return normalize(next);
}

export const removeCorrections = (corrections: Corrections, { correctionIndexes }: PageTable): TableCorrection[] =>
  corrections.filter((_, index) => !correctionIndexes.includes(index));

/** Adds an area to `page`, in place of those of that page alone which it would replace. */
export function addArea(corrections: Corrections, page: number, area: Box): TableCorrection[] {
  const kept = corrections.filter((other) => !(other.pages === page && other.area && isReplacedBy(other.area, area)));
  return [...kept, { pages: page, area }];
}

export function getScope(corrections: Corrections, target: PageTable): Scope {
  const own = target.correctionIndexes.map((index) => corrections[index]);
  const selector = own.findLast(({ area }) => !area) ?? own.at(-1) ?? target.origin?.selector ?? {};
  if (selector.containing) return { kind: 'table' };
  return selector.pages === target.page ? { kind: 'page' } : { kind: 'pages', pages: selector.pages?.toString() };
}

/** Gives the target's corrections the selector of `scope`. The table on this page stays as it is. */
export function applyScope(corrections: Corrections, target: PageTable, scope: Scope): TableCorrection[] {
  const { page, origin, tableIndexes, correctionIndexes } = target;
  const buildSelector = ({ area }: TableCorrection): TableSelector => {
    if (scope.kind === 'pages') return { pages: scope.pages };
    if (area || !origin) return { pages: page };
    return scope.kind === 'table' ? origin.selector : { pages: page, table: tableIndexes[0] + 1 };
  };
  return normalize(
    corrections.map((correction, index) => {
      if (!correctionIndexes.includes(index)) return correction;
      const next = { ...buildSelector(correction), ...pickOptions(correction, TABLE_CHANGE_KEYS) };
      return { ...next, columns: next.columns && toStoredColumns(target.columns, target, next, -1) };
    }),
  );
}
