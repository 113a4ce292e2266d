// How many rows at the top of a table are its header.
import { addFeature, TreeModel } from '../../scoring/tree-model.ts';
import weights from '../../scoring/weights/header-row.ts';
import { getClassAt, LOWER_CASE } from '../../text/character-classes.ts';
import { STRONG_LOG_ODDS, TAG_LOG_ODDS } from '../evidence.ts';
import { COLUMNS, isNumber, namesYear, ROWS } from './fragment.ts';
import { getEdgeRatio, type LineStatistics } from './line-statistics.ts';
import type { SlotGrid } from './slots.ts';
import type { TableContext } from './table-context.ts';

const model = new TreeModel('header-row', weights);

const MAX_HEADER_ROW_COUNT = 6;
const YEAR_LENGTH = 4;
/** A column is one of numbers when more than this ratio of its texts are. */
const MIN_NUMBER_COLUMN_RATIO = 0.45;
/** The row that is read as a sample of the body. */
const BODY_ROW_OFFSET = 3;

export function countHeaderRows(table: TableContext, grid: SlotGrid, statistics: LineStatistics): number {
  // A lone row is the header of an empty table, or the end of a table from the page before.
  const isLoneHeader = grid.rowCount === 1 && !grid.cells.some(isNumber);
  const maxCount = isLoneHeader ? 1 : Math.min(MAX_HEADER_ROW_COUNT, grid.rowCount - 1);
  let row = 0;
  for (; row < maxCount; row++) {
    addFeature('row', row);
    addFeature('rowCount', grid.rowCount);
    addFeature('columnCount', grid.columnCount);
    addFeature('bandCount', statistics.bandCount);
    addFeature('bandsPerRow', statistics.bandCount / grid.rowCount);
    addFeature('topRatio', table.box.top / table.lines[0][0].phrases[0].range.layer.frame.height);
    for (const offset of [-1, 0, 1, BODY_ROW_OFFSET]) addRowFeatures(table, grid, statistics, row + offset);
    const cell = grid.get(COLUMNS, grid.columnCount - 1, row);
    const tag = table.tags.getContext(cell?.phrases[0].range.run.style.mark?.id ?? null).cell?.type;
    const evidence =
      (tag === 'TH' ? 2 * TAG_LOG_ODDS : 0) + (isYearRow(grid, statistics, row) ? 2 * STRONG_LOG_ODDS : 0);
    if (model.score(grid, row) + evidence < 0) break;
  }
  return row;
}

/** True if `row` lies over the data, and has only a year in each column after the first. */
function isYearRow(grid: SlotGrid, { firstDataLine, lines }: LineStatistics, row: number): boolean {
  for (let column = 1; column < grid.columnCount; column++) {
    const cell = grid.get(COLUMNS, column, row);
    if (cell === null || cell.length !== YEAR_LENGTH || !namesYear(cell)) return false;
  }
  return grid.columnCount > 2 && firstDataLine < lines.length && (grid.get(COLUMNS, 1, row)?.line ?? 0) < firstDataLine;
}

/** A row outside the grid has NaN for each ratio. */
function addRowFeatures(table: TableContext, grid: SlotGrid, statistics: LineStatistics, row: number): void {
  let count = 0;
  let numberCount = 0;
  let mismatchCount = 0;
  let boldCount = 0;
  let lowerCaseCount = 0;
  let spanCount = 0;
  let lengthSum = 0;
  let linesToData = Number.NaN;
  for (let column = 0; column < grid.columnCount; column++) {
    const cell = grid.get(COLUMNS, column, row);
    if (cell === null || cell.x.first < column) continue;
    const isYear = namesYear(cell);
    count++;
    numberCount += isNumber(cell) && !isYear ? 1 : 0;
    mismatchCount +=
      cell.letterCount > cell.digitCount && statistics.numberRatios[column] > MIN_NUMBER_COLUMN_RATIO ? 1 : 0;
    lowerCaseCount += getClassAt(cell.text, 0) === LOWER_CASE ? 1 : 0;
    boldCount += cell.isBold ? 1 : 0;
    spanCount += cell.x.last - cell.x.first;
    lengthSum += cell.length;
    linesToData = statistics.firstDataLine - cell.line;
  }
  const rows = grid.bands[ROWS];
  const isInner = row >= 0 && row + 1 < rows.length;
  addFeature('fillRatio', count / grid.columnCount);
  addFeature('hasLabel', count === 0 ? Number.NaN : Number(grid.get(COLUMNS, 0, row) !== null));
  addFeature('numberRatio', numberCount / count);
  addFeature('textOverNumbersRatio', mismatchCount / count);
  addFeature('boldRatio', boldCount / count);
  addFeature('lowerCaseRatio', lowerCaseCount / count);
  addFeature('spanCount', spanCount);
  addFeature('meanLength', lengthSum / count);
  addFeature('linesToData', linesToData);
  addFeature(
    'edgeBelowRatio',
    isInner
      ? getEdgeRatio(
          table,
          grid.bands[COLUMNS],
          rows[row].coreEnd - table.em / 4,
          rows[row + 1].coreStart + table.em / 4,
        )
      : Number.NaN,
  );
}
