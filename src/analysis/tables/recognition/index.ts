// From a region's phrases to a grid: cell fragments, columns, wrapped lines, rows, header, spans.
import { flatten } from '../../../model/arrays.ts';
import type { GraphicsIndex } from '../../graphics/graphics-index.ts';
import type { TagIndex } from '../../text/tag-index.ts';
import { getRows, type TextRange } from '../../text/text-layer.ts';
import { addFiller, buildGrid, type Grid, type GridCell } from '../grid.ts';
import { measureBands } from './bands.ts';
import { findColumns } from './columns.ts';
import { type Axis, type CellFragment, COLUMNS, ROWS } from './fragment.ts';
import { countHeaderRows } from './header.ts';
import { computeLineStatistics } from './line-statistics.ts';
import { findRows } from './rows.ts';
import { SlotGrid } from './slots.ts';
import { expandSpans } from './spans.ts';
import type { TableContext } from './table-context.ts';
import { setUpTable, type TableRegion } from './table-setup.ts';
import { joinWrappedLines } from './wraps.ts';

/** Two rules this far apart, with crossing edges between them, enclose a blank column or row. By axis. */
const MIN_BLANK_BAND_EM = [2, 1];
/** A rule along this ratio of the table can close a blank band. */
const MIN_FULL_RULE_RATIO = 0.6;

export interface RecognizedTable {
  grid: Grid;
  headerRowCount: number;
  /** By kind of decision. */
  expectedErrors: Float64Array;
}

/** Null if the region has no text. `givenBorders`, ascending and in the region's frame, replace the search for columns. */
export function recognizeTable(
  region: TableRegion,
  graphics: GraphicsIndex,
  tags: TagIndex,
  givenBorders: readonly number[] | null,
): RecognizedTable | null {
  const setup = setUpTable(
    region,
    graphics,
    tags,
    givenBorders ? findCuttingBorders(region, graphics, tags, givenBorders) : [],
  );
  if (setup === null) return null;
  const { table, direction, filler } = setup;
  const xs = findColumns(table, givenBorders?.map((x) => direction * x).sort((a, b) => a - b) ?? null);
  const columns = measureBands(flatten(table.lines), COLUMNS, xs);
  const statistics = computeLineStatistics(table, columns);
  const cells = joinWrappedLines(table, columns, statistics);
  const slots = new SlotGrid(cells, xs, findRows(table, cells, columns, statistics));
  const headerRowCount = countHeaderRows(table, slots, statistics);
  expandSpans(table, slots, COLUMNS, headerRowCount);
  expandSpans(table, slots, ROWS, headerRowCount);

  const across = givenBorders
    ? { borders: xs, indexes: xs.map((_, index) => index) }
    : fitBordersToEdges(table, slots, COLUMNS);
  const down = fitBordersToEdges(table, slots, ROWS);
  const gridCells = slots.cells.map((cell): GridCell => {
    const row = down.indexes[cell.y.first];
    const col = across.indexes[cell.x.first];
    return {
      row,
      col,
      rowSpan: down.indexes[cell.y.last] - row + 1,
      colSpan: across.indexes[cell.x.last] - col + 1,
      lines: getCellLines(cell, direction),
      filler: null,
    };
  });
  const grid = buildGrid(
    across.borders.map((x) => direction * x),
    down.borders,
    gridCells,
  );
  addFiller(grid, filler);
  return {
    grid,
    headerRowCount: headerRowCount > 0 ? down.indexes[headerRowCount - 1] + 1 : 0,
    expectedErrors: table.expectedErrors,
  };
}

/** The given borders that run through a column as it would be found. They cut text as rules do; text may span the others. */
function findCuttingBorders(
  region: TableRegion,
  graphics: GraphicsIndex,
  tags: TagIndex,
  givenBorders: readonly number[],
): number[] {
  const setup = setUpTable(region, graphics, tags, []);
  if (setup === null) return [];
  const { table, direction } = setup;
  const xs = findColumns(table, null);
  const columns = measureBands(flatten(table.lines), COLUMNS, xs);
  return givenBorders.filter((x) =>
    columns.some(({ coreStart, coreEnd }) => direction * x > coreStart && direction * x < coreEnd),
  );
}

/** Moves borders onto their edges, and adds the blank ruled bands. `indexes` maps each band to its new index. */
function fitBordersToEdges(
  { horizontals, verticals, box, em }: TableContext,
  slots: SlotGrid,
  axis: Axis,
): { borders: number[]; indexes: number[] } {
  const bands = slots.bands[axis];
  const found = slots.borders[axis];
  const [edges, crossing] = axis === COLUMNS ? [verticals, horizontals] : [horizontals, verticals];
  const [from, to] = axis === COLUMNS ? [box.top, box.bottom] : [box.x0, box.x1];
  const borders = [found[0]];
  const indexes: number[] = [];
  for (let index = 0; index <= bands.length; index++) {
    const isInner = index > 0 && index < bands.length;
    const low = index > 0 ? bands[index - 1].end - 1 : found[0];
    const high = index < bands.length ? bands[index].start + 1 : found[index] + 1;
    const between = edges.findAll(low, high, from, to);
    const lastBorder = borders[borders.length - 1];
    let last =
      index === 0
        ? lastBorder
        : Math.max(
            lastBorder,
            between.length > 0 && (axis === ROWS || between.length > 1) ? between[0].at : found[index],
          );
    if (index > 0) borders.push(last);
    for (const { at, from: start, to: end, isRule } of between) {
      if (!isRule || at - last < MIN_BLANK_BAND_EM[axis] * em || end - start < MIN_FULL_RULE_RATIO * (to - from))
        continue;
      if (crossing.findFirst(from + em, to - em, (at + last) / 2, (at + last) / 2) === null) continue;
      borders.push(at);
      last = at;
    }
    if (!isInner && index > 0) borders[borders.length - 1] = Math.max(last, found[index]);
    indexes.push(borders.length - 1);
  }
  return { borders, indexes };
}

/** Top to bottom, each left to right. */
function getCellLines(cell: CellFragment, direction: number): TextRange[][] {
  if (cell.next === null && cell.phrases.length === 1) return [[cell.phrases[0].range]];
  const lines: TextRange[][] = [];
  const upright: TextRange[] = [];
  for (let fragment: CellFragment | null = cell; fragment !== null; fragment = fragment.next) {
    let last: TextRange | null = null;
    for (const { range } of direction > 0 ? fragment.phrases : fragment.phrases.toReversed()) {
      if (range.layer !== cell.phrases[0].range.layer) lines.push([range]);
      else {
        // Parts that were cut where there is no space are one word again.
        const from: number = last?.to === range.from ? (upright.pop() as TextRange).from : range.from;
        last = from === range.from ? range : range.layer.range(from, range.to);
        upright.push(last);
      }
    }
  }
  return getRows(upright).concat(lines);
}
