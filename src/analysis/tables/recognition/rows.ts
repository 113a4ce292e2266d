// The borders between rows, and the rows of each cell.
import { addFeature, TreeModel } from '../../scoring/tree-model.ts';
import weights from '../../scoring/weights/row-border.ts';
import { getClassAt } from '../../text/character-classes.ts';
import { assignBands, type Band, type BorderCandidate } from './bands.ts';
import { type CellFragment, isNumber, ROWS } from './fragment.ts';
import { getEdgeRatio, type LineStatistics } from './line-statistics.ts';
import { decide, ROW_DECISION, type TableContext } from './table-context.ts';

const model = new TreeModel('row-border', weights);

/** Only the last cells of a band are read, which keeps the time linear when many lines merge. */
const MAX_READ_CELL_COUNT = 200;
/** Where no cell crosses a border and every pair across it scores under this as a wrap, it is a border. */
const MAX_DECIDED_WRAP_SCORE = -2.5;

/** Gives each of `cells` its rows. Returns the borders, the outer ones included. */
export function findRows(
  table: TableContext,
  cells: readonly CellFragment[],
  columns: readonly Band[],
  statistics: LineStatistics,
): number[] {
  const lowest = new Array<CellFragment | null>(columns.length);
  const isBorder = (candidate: BorderCandidate): boolean => {
    const edgeRatio = getEdgeRatio(table, columns, candidate.start - table.em / 4, candidate.end + table.em / 4);
    return (
      (edgeRatio === 1 && candidate.crossingCount === 0) ||
      decide(table, ROW_DECISION, scoreBorder(table, statistics, candidate, edgeRatio, lowest.fill(null)))
    );
  };
  return [table.box.top, ...assignBands(cells, ROWS, isBorder), table.box.bottom];
}

/** `lowest` has a null for each column. */
function scoreBorder(
  { em, lines, verticals }: TableContext,
  statistics: LineStatistics,
  candidate: BorderCandidate,
  edgeRatio: number,
  lowest: (CellFragment | null)[],
): number {
  const { before, after, next, index, crossingCount, start, end } = candidate;
  const columnCount = lowest.length;
  let beforeNumberCount = 0;
  let beforeColumnCount = 0;
  for (let i = Math.max(0, before.length - MAX_READ_CELL_COUNT); i < before.length; i++) {
    beforeNumberCount += isNumber(before[i]) ? 1 : 0;
    for (let column = before[i].x.first; column <= before[i].x.last; column++) {
      beforeColumnCount += lowest[column] === null ? 1 : 0;
      lowest[column] = before[i];
    }
  }
  let conflictCount = 0;
  let containedCount = 0;
  let numberCount = 0;
  let scoreSum = 0;
  let minScore = Number.NaN;
  let maxScore = Number.NaN;
  for (let i = 0; i < after.length; i++) {
    const cell = after[i];
    const upper = lowest[cell.x.first] ?? lowest[cell.x.last];
    containedCount += cell.y.last === index ? 1 : 0;
    numberCount += isNumber(cell) ? 1 : 0;
    if (upper === null) continue;
    minScore = conflictCount === 0 ? cell.wrapScore : Math.min(minScore, cell.wrapScore);
    maxScore = conflictCount === 0 ? cell.wrapScore : Math.max(maxScore, cell.wrapScore);
    scoreSum += cell.wrapScore;
    conflictCount++;
  }
  if (crossingCount === 0 && maxScore < MAX_DECIDED_WRAP_SCORE) return -maxScore;
  const [first] = after;
  const summary = statistics.lines[first.line];
  let wrappedScore = Number.NaN;
  for (const { wrapScore } of lines[first.line])
    if (wrapScore > 0 && !(wrapScore < wrappedScore)) wrappedScore = wrapScore;
  addFeature('edgeRatio', edgeRatio);
  addFeature('gapEm', (end - start) / em);
  addFeature('pitchToRowPitchRatio', (end - start + first.size) / statistics.rowPitch);
  addFeature('pitchToLeadingRatio', (end - start + first.size) / statistics.leading);
  addFeature('nextGapEm', next.length === 0 ? Number.NaN : (next[0].y.start - first.y.end) / em);
  addFeature('crossingCount', crossingCount);
  addFeature('crossingRatio', crossingCount / columnCount);
  addFeature('maxCrossingWrapScore', wrappedScore);
  addFeature('conflictCount', conflictCount);
  addFeature('conflictRatio', conflictCount / after.length);
  addFeature('minWrapScore', minScore);
  addFeature('maxWrapScore', maxScore);
  addFeature('meanWrapScore', scoreSum / conflictCount);
  addFeature('columnCount', columnCount);
  addFeature('beforeFillRatio', beforeColumnCount / columnCount);
  addFeature('beforeCount', before.length);
  addFeature('beforeNumberCount', beforeNumberCount);
  addFeature('beforeFirstColumn', lowest.findIndex(Boolean));
  addFeature('beforeBoldness', Number(before[0].isBold) - Number(first.isBold));
  addFeature('beforeLastClass', getClassAt(before[0].text, -1));
  addFeature('afterFillRatio', after.length / columnCount);
  addFeature('afterCount', after.length);
  addFeature('afterNumberCount', numberCount);
  addFeature('afterContainedRatio', containedCount / after.length);
  addFeature('afterFirstColumn', first.x.first);
  addFeature('afterFirstClass', getClassAt(first.text, 0));
  addFeature('afterSpan', first.x.last - first.x.first);
  addFeature('nextFillRatio', next.length / columnCount);
  addFeature('nextFirstColumn', next.length === 0 ? Number.NaN : next[0].x.first);
  addFeature('lineIndex', first.line);
  addFeature('linesToData', statistics.firstDataLine - first.line);
  addFeature('bandFirstLine', summary.bandFirst);
  addFeature('bandLineCount', summary.bandLast - summary.bandFirst + 1);
  addFeature('bandCount', statistics.bandCount);
  addFeature('bandsPerLine', statistics.bandCount / lines.length);
  addFeature('verticalCount', verticals.all.length);
  addFeature('ruledBorderRatio', statistics.ruledBorderRatio);
  addFeature('bandFullLineCount', summary.bandFullLineCount);
  return model.score(before, after);
}
