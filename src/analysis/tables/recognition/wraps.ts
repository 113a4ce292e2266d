// Whether a fragment is a further line of the cell above it.
import { getEdgeStrength } from '../../graphics/edges.ts';
import { addFeature, addFlag, DECISIVE_LOG_ODDS, TreeModel } from '../../scoring/tree-model.ts';
import weights from '../../scoring/weights/cell-wrap.ts';
import { getClassAt, OPENING_BRACKET, UPPER_CASE } from '../../text/character-classes.ts';
import { endsOpen, estimateFirstWordWidth } from '../../text/continuation.ts';
import { addTagEvidence, STRONG_LOG_ODDS } from '../evidence.ts';
import type { Band } from './bands.ts';
import { type CellFragment, getCentre, getLastPhrase, isNumber } from './fragment.ts';
import { isDrawnNext, type LineStatistics } from './line-statistics.ts';
import { decide, type TableContext, WRAP_DECISION } from './table-context.ts';

const model = new TreeModel('cell-wrap', weights);

/** Two paragraphs of a cell, with a blank line between them, are this far apart. */
const MAX_WRAP_PITCH_EM = 3.2;
/** Above this ratio of texts drawn right after the one above them, the file may draw whole columns. */
const MAX_DRAWN_DOWN_RATIO = 0.6;
const MAX_TEXT_COLUMN_NUMBER_RATIO = 0.5;
const MAX_HEADER_LEADING_EM = 1.4;
/** A label and two values. */
const MIN_LABELLED_ROW_LENGTH = 3;
const MAX_DOUBLE_LEADING_EM = 2.6;
const DRAWN_AS_CELL = 2;

/** Chains the fragments of each cell by `next`, and returns the first fragment of each. */
export function joinWrappedLines(
  table: TableContext,
  columns: readonly Band[],
  statistics: LineStatistics,
): CellFragment[] {
  const cells: CellFragment[] = [];
  for (const line of table.lines) {
    for (let i = 0; i < line.length; i++) {
      const lower = line[i];
      const upper = lower.above;
      lower.wrapScore = upper === null ? -DECISIVE_LOG_ODDS : scoreWrap(table, columns, statistics, upper, lower);
      if (lower.wrapScore > 0 && upper !== null && isBesideNumbers(line, i, upper)) lower.wrapScore -= STRONG_LOG_ODDS;
      const isWrapped = decide(table, WRAP_DECISION, lower.wrapScore);
      if (isWrapped && upper !== null && upper.next === null) upper.next = lower;
      else cells.push(lower);
    }
  }
  for (let i = 0; i < cells.length; i++) {
    const { x, y } = cells[i];
    for (let next = cells[i].next; next !== null; next = next.next) {
      x.start = Math.min(x.start, next.x.start);
      x.end = Math.max(x.end, next.x.end);
      x.first = Math.min(x.first, next.x.first);
      x.last = Math.max(x.last, next.x.last);
      y.end = next.y.end;
    }
  }
  return cells;
}

/** True if `upper` and `line[index]` are single words, each the unit or the name of a number beside it. */
function isBesideNumbers(line: readonly CellFragment[], index: number, upper: CellFragment): boolean {
  const lower = line[index];
  if (
    (lower.x.first === 0 && line.length < MIN_LABELLED_ROW_LENGTH) ||
    upper.text.includes(' ') ||
    lower.text.includes(' ')
  )
    return false;
  const isStacked = (cell: CellFragment): boolean =>
    cell.above?.line === upper.line && isNumber(cell) && isNumber(cell.above);
  const isUnit = index > 0 && line[index - 1].wrapScore < 0 && isStacked(line[index - 1]);
  return isUnit || (index + 1 < line.length && getClassAt(lower.text, 0) === UPPER_CASE && isStacked(line[index + 1]));
}

function scoreWrap(
  table: TableContext,
  columns: readonly Band[],
  statistics: LineStatistics,
  upper: CellFragment,
  lower: CellFragment,
): number {
  const { lines, horizontals } = table;
  const em = Math.max(upper.size, lower.size);
  const pitch = lower.middle - upper.middle;
  if (pitch > MAX_WRAP_PITCH_EM * em || upper.isRotated || lower.isRotated) return -DECISIVE_LOG_ODDS;
  // Stacked numbers of one form, in a line that fills every column, are in two cells in 99.7% of labelled cases.
  const areNumbers = upper.letterCount + lower.letterCount === 0 && lines[lower.line].length >= columns.length;
  if (areNumbers && getClassAt(upper.text, -1) === getClassAt(lower.text, -1)) return -DECISIVE_LOG_ODDS;
  const x = (Math.max(upper.x.start, lower.x.start) + Math.min(upper.x.end, lower.x.end)) / 2;
  const edge = horizontals.findFirst(upper.middle, lower.middle, x, x);
  if (edge?.isRule) return -DECISIVE_LOG_ODDS;
  const { above } = upper;
  const { below } = lower;
  addFeature('edgeBetween', getEdgeStrength(edge));
  addFeature('pitchEm', pitch / em);
  addFeature('pitchToLeadingRatio', pitch / statistics.leading);
  addFeature('pitchToRowPitchRatio', pitch / statistics.rowPitch);
  addFeature('previousPitchRatio', above === null ? Number.NaN : (upper.middle - above.middle) / pitch);
  addFeature('nextPitchRatio', below === null ? Number.NaN : (below.middle - lower.middle) / pitch);
  addFeature('linesBetween', lower.line - upper.line - 1);

  addFeature('upperFirstClass', getClassAt(upper.text, 0));
  addFeature('upperLastClass', getClassAt(upper.text, -1));
  addFeature('lowerFirstClass', getClassAt(lower.text, 0));
  addFeature('lowerLastClass', getClassAt(lower.text, -1));
  addFlag('upperEndsOpen', upper.letterCount > 0 && endsOpen(upper.text));
  addFeature('upperLength', upper.length);
  addFeature('lowerLength', lower.length);
  addFeature('upperWordCount', upper.phrases[0].wordCount + upper.phrases.length - 1);
  addFeature('upperLetterRatio', upper.letterCount / upper.length);
  addFeature('lowerLetterRatio', lower.letterCount / lower.length);
  addFeature('boldness', 2 * Number(upper.isBold) + Number(lower.isBold));
  addFlag('hasSameFont', getLastPhrase(upper).range.run.style.font === lower.phrases[0].range.run.style.font);

  const { first, last } = upper.x;
  const width = columns[last].end - columns[first].start;
  const upperWidth = upper.x.end - upper.x.start;
  const lowerWidth = lower.x.end - lower.x.start;
  addFeature('spareWidthEm', (width - upperWidth - estimateFirstWordWidth(lower.text, lowerWidth)) / em);
  addFeature('upperWidthRatio', upperWidth / width);
  addFeature('indentEm', (lower.x.start - upper.x.start) / em);
  addFeature('nextIndentEm', below === null ? Number.NaN : (below.x.start - lower.x.start) / em);
  addFeature('centreOffsetEm', Math.abs(getCentre(lower.x) - getCentre(upper.x)) / em);
  addFeature('column', lower.x.first);
  addFeature('columnCount', columns.length);
  addFeature('upperSpan', last - first);
  addFeature('spanChange', lower.x.last - lower.x.first - (last - first));
  addFeature('columnFillRatio', columns[first].count / lines.length);
  addFeature('columnNumberRatio', statistics.numberRatios[first]);
  addFeature('columnLowerCaseRatio', statistics.lowerCaseRatios[first]);

  const drawingOrder = getDrawingOrder(lines, upper, lower);
  addFeature('drawingOrder', drawingOrder);
  addLineFeatures(table, columns.length, statistics, upper, lower);
  // A file that draws cell by cell passes over other text to finish a cell. A lone line in an inner column starts no row.
  const isDrawnAsCell =
    drawingOrder === DRAWN_AS_CELL &&
    statistics.drawnDownRatio < MAX_DRAWN_DOWN_RATIO &&
    upper.letterCount > 0 &&
    pitch < MAX_DOUBLE_LEADING_EM * em &&
    lower.x.last >= last;
  const isLoneLine =
    first > 0 &&
    lines[lower.line].length === 1 &&
    lower.line > statistics.firstDataLine &&
    statistics.numberRatios[first] < MAX_TEXT_COLUMN_NUMBER_RATIO &&
    Math.abs(lower.x.start - upper.x.start) < 1 &&
    pitch < statistics.leading + 1;
  // Brackets under a column's name hold its unit.
  const isHeaderUnit =
    lower.line < statistics.firstDataLine &&
    getClassAt(lower.text, 0) === OPENING_BRACKET &&
    lower.letterCount > 0 &&
    upper.letterCount > 0 &&
    lower.x.first === first &&
    lower.x.last === last &&
    pitch < MAX_HEADER_LEADING_EM * em;
  const score =
    model.score(upper, lower) +
    (isLoneLine ? 2 * STRONG_LOG_ODDS : isDrawnAsCell || isHeaderUnit ? STRONG_LOG_ODDS : 0);
  return addTagEvidence(score, table.tags, upper.phrases[0], lower.phrases[0], 'cell');
}

/** 1 if `lower` was drawn right after `upper`; DRAWN_AS_CELL if that passed over text between them; otherwise 0. */
function getDrawingOrder(lines: readonly CellFragment[][], upper: CellFragment, lower: CellFragment): number {
  if (!isDrawnNext(upper, lower)) return 0;
  const upperLine = lines[upper.line];
  const skipsText =
    lower.line > upper.line + 1 || upperLine[upperLine.length - 1] !== upper || lines[lower.line][0] !== lower;
  return skipsText ? DRAWN_AS_CELL : 1;
}

function addLineFeatures(
  { lines, verticals }: TableContext,
  columnCount: number,
  statistics: LineStatistics,
  upper: CellFragment,
  lower: CellFragment,
): void {
  const upperLine = lines[upper.line];
  const lowerLine = lines[lower.line];
  const upperSummary = statistics.lines[upper.line];
  const summary = statistics.lines[lower.line];
  addFeature('tableDrawnDownRatio', statistics.drawnDownRatio);
  addFeature('lineDrawnDownRatio', summary.drawnDownCount / lowerLine.length);
  addFeature('upperLineFillRatio', upperLine.length / columnCount);
  addFeature('lowerLineFillRatio', lowerLine.length / columnCount);
  addFeature('lowerLineCount', lowerLine.length);
  addFeature('upperLineFirstColumn', upperLine[0].x.first);
  addFeature('lowerLineFirstColumn', lowerLine[0].x.first);
  addFeature('upperLineNumberCount', upperSummary.numberCount);
  addFeature('lowerLineNumberCount', summary.numberCount);
  addFeature('stackedNumberCount', summary.stackedNumberCount);
  addFeature('lowerCaseRatio', summary.lowerCaseCount / lowerLine.length);
  addFeature('bracketRatio', summary.bracketCount / lowerLine.length);
  addFeature('upperBracketRatio', upperSummary.bracketCount / upperLine.length);
  addFeature('labelFirstClass', getClassAt(lowerLine[0].text, 0));
  const next = lower.line + 1 < lines.length ? lines[lower.line + 1] : null;
  addFeature('nextLineFillRatio', next === null ? Number.NaN : next.length / columnCount);
  addFeature('nextLineFirstColumn', next === null ? Number.NaN : next[0].x.first);
  addFeature('lineIndex', lower.line);
  addFeature('linesToData', statistics.firstDataLine - lower.line);
  addFeature('edgeRatio', summary.edgeRatio);
  addFeature('bandLineCount', summary.bandLast - summary.bandFirst + 1);
  addFlag('isInFirstBand', summary.bandFirst === 0);
  addFeature('bandCount', statistics.bandCount);
  addFeature('bandsPerLine', statistics.bandCount / lines.length);
  addFeature('verticalCount', verticals.all.length);
  addFeature('ruledBorderRatio', statistics.ruledBorderRatio);
  addFeature('bandFullLineCount', summary.bandFullLineCount);
}
