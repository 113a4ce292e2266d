// How a table's lines and columns are set as a whole: the measure against which each line is judged.
import { computeQuantile } from '../../../model/arrays.ts';
import { getClassAt, LOWER_CASE, OPENING_BRACKET } from '../../text/character-classes.ts';
import { getDrawingDistance } from '../evidence.ts';
import type { Band } from './bands.ts';
import { type CellFragment, getLastPhrase, isNumber, namesYear } from './fragment.ts';
import type { TableContext } from './table-context.ts';

/** An edge over more than this ratio of the columns separates two lines. */
export const MIN_SEPARATING_EDGE_RATIO = 0.6;
/** The quantile of the distances between lines that stands for the leading inside a cell. */
const LEADING_QUANTILE = 0.1;
/** In `getDrawingDistance`'s scale: at most three glyphs, such as spaces, were drawn in between. */
const MAX_NEXT_DRAWING_DISTANCE = 2;
const DATA_SEARCH_LINE_COUNT = 12;

export interface LineSummary {
  numberCount: number;
  lowerCaseCount: number;
  bracketCount: number;
  /** The numbers that stand under a number. */
  stackedNumberCount: number;
  /** The fragments that were drawn right after the one above them. */
  drawnDownCount: number;
  /** The ratio of the columns that have an edge between this line and the one above. */
  edgeRatio: number;
  /** The first and last line of its ruled band. */
  bandFirst: number;
  bandLast: number;
  /** The number of lines in its band that have text in the first column and in most others. */
  bandFullLineCount: number;
}

export interface LineStatistics {
  lines: LineSummary[];
  /** For each column, the ratio of its fragments that are numbers, and that start in lower case. */
  numberRatios: Float64Array;
  lowerCaseRatios: Float64Array;
  leading: number;
  /** The usual distance down to a line that starts most columns afresh. */
  rowPitch: number;
  drawnDownRatio: number;
  bandCount: number;
  /** The ratio of the borders between columns that have a vertical edge. */
  ruledBorderRatio: number;
  /** The first line with numbers that are no years. */
  firstDataLine: number;
}

export function isDrawnNext(earlier: CellFragment, later: CellFragment): boolean {
  const distance = getDrawingDistance(getLastPhrase(earlier).lastGlyph, later.phrases[0].firstGlyph);
  return distance > 0 && distance <= MAX_NEXT_DRAWING_DISTANCE;
}

/** Also links each fragment to its neighbours above and below. */
export function computeLineStatistics(table: TableContext, columns: readonly Band[]): LineStatistics {
  const { lines } = table;
  const lowest = new Array<CellFragment | null>(columns.length).fill(null);
  const numberRatios = new Float64Array(columns.length);
  const lowerCaseRatios = new Float64Array(columns.length);
  const summaries: LineSummary[] = [];
  const pitches: number[] = [];
  const rowPitches: number[] = [];
  let drawnDownCount = 0;
  let bandCount = 0;
  let firstDataLine = lines.length;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index];
    const edgeRatio = index === 0 ? 1 : getEdgeRatio(table, columns, lines[index - 1][0].middle, line[0].middle);
    const startsBand = edgeRatio > MIN_SEPARATING_EDGE_RATIO;
    const isFull = line[0].x.first === 0 && 2 * line.length > columns.length;
    const summary = {
      numberCount: 0,
      lowerCaseCount: 0,
      bracketCount: 0,
      stackedNumberCount: 0,
      drawnDownCount: 0,
      edgeRatio,
      bandFirst: startsBand ? index : summaries[index - 1].bandFirst,
      bandLast: index,
      bandFullLineCount: (startsBand ? 0 : summaries[index - 1].bandFullLineCount) + (isFull ? 1 : 0),
    };
    let minPitch = Number.POSITIVE_INFINITY;
    let dataCount = 0;
    for (let i = 0; i < line.length; i++) {
      const fragment = line[i];
      const { first, last } = fragment.x;
      const firstClass = getClassAt(fragment.text, 0);
      let above: CellFragment | null = null;
      for (let column = first; column <= last; column++) {
        const other = lowest[column];
        if (other !== null && (above === null || other.line > above.line)) above = other;
        lowest[column] = fragment;
      }
      const weight = 1 / Math.max(1, columns[first].count);
      if (firstClass === LOWER_CASE) {
        summary.lowerCaseCount++;
        lowerCaseRatios[first] += weight;
      }
      summary.bracketCount += firstClass === OPENING_BRACKET ? 1 : 0;
      if (isNumber(fragment)) {
        summary.numberCount++;
        numberRatios[first] += weight;
        dataCount +=
          first > 0 && index < Math.min(firstDataLine, DATA_SEARCH_LINE_COUNT) && !namesYear(fragment) ? 1 : 0;
      }
      if (above === null) continue;
      fragment.above = above;
      above.below ??= fragment;
      pitches.push(fragment.middle - above.middle);
      minPitch = Math.min(minPitch, fragment.middle - above.middle);
      summary.stackedNumberCount += isNumber(above) && isNumber(fragment) ? 1 : 0;
      summary.drawnDownCount += isDrawnNext(above, fragment) ? 1 : 0;
    }
    const freshCount = line.length - summary.lowerCaseCount - summary.bracketCount;
    if (freshCount >= Math.max(2, columns.length / 2) && Number.isFinite(minPitch)) rowPitches.push(minPitch);
    if (dataCount > 0 && 3 * dataCount >= line.length) firstDataLine = index;
    drawnDownCount += summary.drawnDownCount;
    bandCount += startsBand ? 1 : 0;
    summaries.push(summary);
  }
  for (let index = lines.length - 2; index >= 0; index--) {
    if (summaries[index + 1].bandFirst > index) continue;
    summaries[index].bandLast = summaries[index + 1].bandLast;
    summaries[index].bandFullLineCount = summaries[index + 1].bandFullLineCount;
  }
  return {
    lines: summaries,
    numberRatios,
    lowerCaseRatios,
    leading: computeQuantile(pitches, LEADING_QUANTILE, Number.NaN),
    rowPitch: computeQuantile(rowPitches, 0.5, Number.NaN),
    drawnDownRatio: drawnDownCount / pitches.length,
    bandCount,
    ruledBorderRatio: countRuledBorders(table, columns) / (columns.length - 1),
    firstDataLine,
  };
}

function countRuledBorders({ verticals, lines }: TableContext, columns: readonly Band[]): number {
  const { middle } = lines[lines.length - 1][0];
  let count = 0;
  for (let i = 1; i < columns.length; i++)
    count += verticals.findFirst(columns[i - 1].coreEnd - 1, columns[i].coreStart + 1, middle, middle) === null ? 0 : 1;
  return count;
}

/** The ratio of `columns` that have a horizontal edge between `top` and `bottom`. */
export function getEdgeRatio(
  { horizontals }: TableContext,
  columns: readonly Band[],
  top: number,
  bottom: number,
): number {
  let count = 0;
  for (let i = 0; i < columns.length; i++) {
    const x = (columns[i].coreStart + columns[i].coreEnd) / 2;
    const edge = horizontals.findFirst(top, bottom, x, x);
    if (edge === null) continue;
    if (i === 0 && edge.to > columns[columns.length - 1].coreEnd - 1) return 1;
    count++;
  }
  return count / columns.length;
}
