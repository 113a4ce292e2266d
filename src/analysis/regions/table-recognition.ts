// The tables that the selected regions hold. What recognition finds may join two regions, or divide one.
import { computeEnclosingBox } from '../../model/box.ts';
import { assessTable } from '../tables/confidence.ts';
import { type FoundTable, writeTable } from '../tables/found-table.ts';
import { recognizeTable } from '../tables/recognition/index.ts';
import { countLetters, hasYear } from '../text/predicates.ts';
import type { Phrase } from '../text/text-index.ts';
import type { PageIndex } from './page-index.ts';
import type { Region } from './selection.ts';

/** Borders in whitespace move with the longest text beside them. */
const MAX_BORDER_MISMATCH_EM = 1.5;
/** Rows are set apart by up to one blank line. */
const MAX_BLANK_EM = 2.6;
const MAX_TOUCHING_GAP_EM = 0.7;
const MIN_REPEATED_CELL_COUNT = 2;

/** Removes from `owners` the phrases of a region that holds no table. `columns` replace the search for borders. */
export function recognizeTableRegions(
  page: PageIndex,
  regions: readonly Region[],
  owners: Map<Phrase, Region>,
  columns: readonly number[] | undefined,
): FoundTable[] {
  const tables: FoundTable[] = [];
  const pending = regions.toSorted((a, b) => b.box.top - a.box.top);
  let above: Region | null = null;
  for (let region = pending.pop(); region; region = pending.pop()) {
    let table = recognizeTableRegion(page, region, columns);
    const isAdjustable: boolean =
      Number.isFinite(region.score) && region.phrases[region.phrases.length - 1].range.layer === table?.layer;
    const isBelow = table !== null && isAdjustable && above?.layer === region.layer;
    const between = table && isBelow ? findTextToBody(region, tables[tables.length - 1], table, owners) : null;
    if (above && between) {
      const phrases: Phrase[] = above.phrases.concat(between, region.phrases);
      region = { ...region, box: computeEnclosingBox([above.box, region.box]), phrases, extentMargin: 0 };
      for (const phrase of between) owners.set(phrase, region);
      table = recognizeTableRegion(page, region, columns);
      if (table) tables.pop();
    } else if (table && isAdjustable) {
      const parts = divideRegion(region, findNextHeaders(table));
      if (parts.length > 1) {
        pending.push(...parts.reverse());
        continue;
      }
    }
    if (table) tables.push(table);
    else for (const phrase of region.phrases) owners.delete(phrase);
    above = isAdjustable && table ? region : null;
  }
  return tables;
}

/**
 * If `lower`, which `region` holds, has no header and goes on from `upper` in the same columns: the phrases between
 * them, which keep to those columns. Empty if `upper` is the top of its header. Otherwise null.
 */
function findTextToBody(
  region: Region,
  upper: FoundTable,
  lower: FoundTable,
  owners: ReadonlyMap<Phrase, Region>,
): Phrase[] | null {
  const { xs } = lower.grid;
  const [first] = region.phrases;
  const tolerance = MAX_BORDER_MISMATCH_EM * first.size;
  if (isTopHeader(upper, lower, first.size)) return [];
  if (lower.table.headerRows > 0 || xs.length !== upper.grid.xs.length) return null;
  if (xs.some((x, index) => Math.abs(x - upper.grid.xs[index]) > tolerance)) return null;
  const { rows } = region.layer.text;
  const between: Phrase[] = [];
  let top = lower.area.top;
  for (let row = first.row - 1; row >= 0 && rows[row][0].y > upper.area.bottom; row--) {
    for (const phrase of rows[row].toReversed()) {
      const { x0, x1, y } = phrase;
      if (x1 < lower.area.x0 || x0 > lower.area.x1) continue;
      const crossesBorder = xs.slice(1, -1).some((x) => x0 < x && x1 > x);
      if (crossesBorder || owners.has(phrase) || top - y > MAX_BLANK_EM * first.size) return null;
      between.push(phrase);
      top = y;
    }
  }
  const isApart = between.length === 0 && top - upper.area.bottom > MAX_TOUCHING_GAP_EM * first.size;
  return isApart || top - upper.area.bottom > MAX_BLANK_EM * first.size ? null : between.reverse();
}

/** True if `upper` is one row of words that stands right over `lower`, in fewer columns. */
const isTopHeader = ({ table, area, grid }: FoundTable, lower: FoundTable, em: number): boolean =>
  table.rows.length === 1 &&
  table.headerRows === 1 &&
  grid.xs.length < lower.grid.xs.length &&
  lower.area.top - area.bottom < MAX_TOUCHING_GAP_EM * em &&
  area.x0 > lower.area.x0 - em &&
  area.x1 < lower.area.x1 + em;

/**
 * Each y at which the header starts again: under another date, over other columns, or with the same corner cell.
 * Panels under other words are one table.
 */
function findNextHeaders({ table: { rows, headerRows }, grid }: FoundTable): number[] {
  const ys: number[] = [];
  if (headerRows < 2) return ys;
  const getKey = (row: number): string => rows[row].slice(1).filter(Boolean).join('\t');
  const names = rows[1].slice(1).filter((text) => text && /\D/.test(text));
  const [corner] = rows[0];
  const [top, repeated] = [getKey(0), getKey(1)];
  for (let row = headerRows + 2; row < rows.length - 1; row++) {
    const isNewTop =
      getKey(row - 1) === top
        ? getKey(row) !== repeated && countLetters(top) > 0
        : getKey(row) === repeated && names.length >= MIN_REPEATED_CELL_COUNT && hasYear(getKey(row - 1));
    if (isNewTop && rows[row - 1].filter(Boolean).length <= rows[0].filter(Boolean).length) ys.push(grid.ys[row - 1]);
    else if (corner && rows[row][0] === corner) {
      // The corner cell is set beside the header's last line.
      let first = row;
      while (first > row - headerRows + 1 && !rows[first - 1][0] && countLetters(getKey(first - 1)) > 0) first--;
      if (first < row && grid.ys[first] > (ys.at(-1) ?? -Infinity)) ys.push(grid.ys[first]);
    }
  }
  return ys;
}

function divideRegion(region: Region, ys: readonly number[]): Region[] {
  if (ys.length === 0) return [region];
  const { box } = region;
  return [box.top, ...ys]
    .map((top, index) => {
      const bottom = ys[index] ?? box.bottom;
      const phrases = region.phrases.filter(
        ({ y }) => (index === 0 || y >= top) && (index === ys.length || y < bottom),
      );
      return { ...region, box: { x0: box.x0, top, x1: box.x1, bottom }, phrases };
    })
    .filter(({ phrases }) => phrases.length > 0);
}

/** Null if the region holds no table. `columns` are positions on the page that replace the search for borders. */
function recognizeTableRegion(
  { content }: PageIndex,
  region: Region,
  columns: readonly number[] | undefined,
): FoundTable | null {
  const { box, layer, phrases } = region;
  const own = layer.text.layer;
  const { frame } = own;
  const borders =
    columns && [...new Set(columns)].map((at) => frame.along(at, at)).filter((x) => x > box.x0 && x < box.x1);
  const count = phrases.findLastIndex((phrase) => phrase.range.layer === own) + 1;
  const recognized = recognizeTable(
    { box, frame, phrases: phrases.slice(0, count), rotatedPhrases: phrases.slice(count) },
    layer.graphics,
    content.tags,
    borders ?? null,
  );
  if (recognized === null || (recognized.grid.xs.length <= 2 && Number.isFinite(region.score))) return null;
  const { confidence, diagnostics } = assessTable(region, recognized.expectedErrors);
  return writeTable(own, recognized.grid, recognized.headerRowCount, confidence, diagnostics, content.uriLinks);
}
