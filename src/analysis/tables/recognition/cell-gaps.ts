// Whether two neighbouring tokens of a line are in one cell, such as "$" and "343", or "12.3" and "(4.5)".
import { getEdgeStrength } from '../../graphics/edges.ts';
import { addFeature, addFlag, DECISIVE_LOG_ODDS, TreeModel } from '../../scoring/tree-model.ts';
import weights from '../../scoring/weights/cell-gap.ts';
import { CURRENCY, DASH, getClassAt, PERCENT } from '../../text/character-classes.ts';
import type { Coverage } from '../coverage.ts';
import { addTagEvidence, getDrawingDistance, STRONG_LOG_ODDS } from '../evidence.ts';
import type { CellFragment } from './fragment.ts';
import { decide, GAP_DECISION, type TableContext } from './table-context.ts';

const model = new TreeModel('cell-gap', weights);

const HEADER_LINE_COUNT = 3;
const MAX_HEADER_LINE_COUNT = 6;
const SAME_END_PT = 0.5;
const MIN_COLUMN_START_COUNT = 2;
/** Tags often give a currency or percent sign a cell of its own. Longer tokens are placed by their tags. */
const MAX_SIGN_LENGTH = 2;
/** A percent sign further from its number than this is in a column of units. */
const MAX_SUFFIX_GAP_EM = 2;
/** Two numbers this far apart, in a gap that few lines cover, are in two cells in all 9,500 labelled cases. */
const MIN_NUMBER_GAP_EM = 1;
const MAX_NUMBER_GAP_COVERAGE_RATIO = 0.2;

/** Joins the tokens of each of `table.lines` into cell fragments. `coverage` is of the tokens, before any mirroring. */
export function joinTokens(table: TableContext, coverage: Coverage): void {
  const { lines } = table;
  const tokenCount = lines.reduce((sum, line) => sum + line.length, 0);
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index];
    for (let i = 1; i < line.length; i++)
      line[i].gapScore = scoreGap(table, coverage, index, i, tokenCount / lines.length);
  }
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index];
    let count = 1;
    for (let i = 1; i < line.length; i++) {
      if (decide(table, GAP_DECISION, line[i].gapScore)) line[count - 1].append(line[i]);
      else line[count++] = line[i];
    }
    line.length = count;
  }
}

function scoreGap(
  table: TableContext,
  coverage: Coverage,
  lineIndex: number,
  index: number,
  meanTokenCount: number,
): number {
  const { lines, verticals, horizontals, em, box } = table;
  const line = lines[lineIndex];
  const left = line[index - 1];
  const right = line[index];
  const { middle } = left;
  const gapStart = left.x.end;
  const gapEnd = right.x.start;
  const gap = gapEnd - gapStart;
  const edge = verticals.findFirst(gap > 0 ? gapStart - 1 : gapEnd - em / 2, gapEnd + 1, middle, middle);
  if (edge?.isRule && left.length > 1 && right.length > 1) return -DECISIVE_LOG_ODDS;
  const signScore = scoreSign(line, index, gap / em);
  if (signScore !== 0) return signScore;
  const a = left.phrases[0];
  const b = right.phrases[0];
  const x0 = Math.min(a.x1, b.x1);
  const x1 = Math.max(a.x0, b.x0);
  const gapCoverage = coverage.getMin(Math.min(x0, x1), x1) - (a.id === b.id && coverage.countStarts(x1) === 0 ? 1 : 0);
  const gapEm = gap / Math.max(left.size, right.size);
  const isOpen = gapEm > MIN_NUMBER_GAP_EM && gapCoverage <= MAX_NUMBER_GAP_COVERAGE_RATIO * lines.length;
  if (isOpen && left.digitCount > 0 && right.digitCount > 0) return -DECISIVE_LOG_ODDS;
  addFeature('gapEm', gapEm);
  addFeature('previousGapRatio', index > 1 ? (left.x.start - line[index - 2].x.end) / gap : Number.NaN);
  addFeature('nextGapRatio', index + 1 < line.length ? (line[index + 1].x.start - right.x.end) / gap : Number.NaN);
  addFlag('isOnePhrase', a.id === b.id);
  addFlag('hasDrawnSpace', a.id === b.id && a.range.layer.glyphAt[Math.min(a.range.to, b.range.to)] >= 0);
  addFeature('drawingDistance', getDrawingDistance(a.lastGlyph, b.firstGlyph));
  addFlag('isMonospace', a.range.run.style.font.monospace);
  addTokenFeatures(left, coverage, lines.length);
  addTokenFeatures(right, coverage, lines.length);
  addFeature('classAfter', index + 1 < line.length ? getClassAt(line[index + 1].text, 0) : 0);

  addFeature('gapCoverage', gapCoverage);
  addFeature('gapCoverageRatio', gapCoverage / lines.length);
  addFeature(
    'gapToSideCoverageRatio',
    gapCoverage / Math.min(coverage.getMax(a.x0, a.x1), coverage.getMax(b.x0, b.x1)),
  );
  addFeature('coveredGapCount', coverage.countGaps(Math.min(a.x0, b.x0), Math.max(a.x1, b.x1), gapCoverage + 1));
  addFeature('lineCount', lines.length);
  addFeature('lineIndex', lineIndex);
  addFeature('tokenCountRatio', line.length / meanTokenCount);

  addFeature('edgeBetween', getEdgeStrength(edge));
  addFeature('edgesElsewhere', verticals.findAll(gapStart, gapEnd, box.top, box.bottom).length);
  const edgeBefore = verticals.findFirst(left.x.start, box.x0 + em, middle, middle);
  const edgeAfter = verticals.findFirst(right.x.end, box.x1 - em, middle, middle);
  addFeature('edgeBeforeDistanceEm', edgeBefore === null ? Number.NaN : (left.x.start - edgeBefore.at) / em);
  addFeature('edgeAfterDistanceEm', edgeAfter === null ? Number.NaN : (edgeAfter.at - right.x.end) / em);
  const underline = horizontals.findFirst(middle, middle + 2 * em, gapEnd, gapEnd);
  addFeature('underlineStartEm', underline === null ? Number.NaN : (left.x.start - underline.from) / em);
  addHeaderFeatures(lines, lineIndex, left, right);
  const isTight =
    a.id === b.id && (isTightHeaderGap(line, index, coverage, lines.length) || endsHeaderLine(lines, lineIndex, left));
  const score = model.score(left, right) - (isTight ? 2 * STRONG_LOG_ODDS : 0);
  return Math.min(left.length, right.length) <= MAX_SIGN_LENGTH
    ? score
    : addTagEvidence(score, table.tags, a, b, 'cell');
}

/** True if `line[index]`, and another word of its phrase, each start where most lines start a cell. That is no chance. */
function isTightHeaderGap(
  line: readonly CellFragment[],
  index: number,
  coverage: Coverage,
  lineCount: number,
): boolean {
  const { id } = line[index].phrases[0];
  const startsColumn = (position: number): boolean =>
    position > 0 &&
    line[position - 1].phrases[0].id === id &&
    line[position].phrases[0].id === id &&
    line[position].letterCount > 0 &&
    2 * coverage.countStarts(line[position].phrases[0].x0) >= Math.max(lineCount, 2 * MIN_COLUMN_START_COUNT);
  return startsColumn(index) && line.some((_, position) => position !== index && startsColumn(position));
}

/** True if the lines over and under `word` each end a cell where it ends, as in a right-aligned header that fills its column. */
function endsHeaderLine(lines: readonly CellFragment[][], lineIndex: number, word: CellFragment): boolean {
  if (word.letterCount === 0 || lineIndex === 0 || lineIndex >= Math.min(MAX_HEADER_LINE_COUNT, lines.length - 1))
    return false;
  const isAligned = ({ x, letterCount }: CellFragment): boolean =>
    letterCount > 0 && Math.abs(x.end - word.x.end) < SAME_END_PT;
  return lines[lineIndex - 1].some(isAligned) && lines[lineIndex + 1].some(isAligned);
}

/** A number, or the dash that stands for nil. */
const isAmount = (token: CellFragment): boolean =>
  token.letterCount === 0 && (token.digitCount > 0 || getClassAt(token.text, 0) === DASH);

/** Accounts set these at the far side of their cell, so that they stand nearer to the amount before. */
const PREFIX_CURRENCY_SIGN = /^[A-Z]{0,2}[$£¥￥]$/;

const SEPARATED_NUMBER = /^[-−+]?\d+(?:[.,]\d+)+%?$/;
const PLAIN_NUMBER = /^[-−+]?\d+(?:[.,]\d+)*%?$/;

const isPrefixSign = (line: readonly CellFragment[], index: number): boolean =>
  line[index].length <= MAX_SIGN_LENGTH + 1 &&
  getClassAt(line[index].text, -1) === CURRENCY &&
  index + 1 < line.length &&
  isAmount(line[index + 1]) &&
  // Where the signs follow their amounts, as in French, the line's last amount has one too.
  getClassAt(line[line.length - 1].text, -1) !== CURRENCY &&
  PREFIX_CURRENCY_SIGN.test(line[index].text);

/** A sign belongs to its amount however it is spaced. The score of the gap before `line[index]`, or 0 if no sign is there. */
function scoreSign(line: readonly CellFragment[], index: number, gapEm: number): number {
  const { text, length } = line[index];
  if (isPrefixSign(line, index - 1)) return DECISIVE_LOG_ODDS;
  // A sign that stands far from its amount is at the start of its cell.
  const isSetApart = isPrefixSign(line, index) && line[index + 1].x.start - line[index].x.end > line[index].size;
  if (isSetApart) return -DECISIVE_LOG_ODDS;
  if (!isAmount(line[index - 1])) return 0;
  // A space inside one number separates thousands, so a fraction or a comma cannot come before it.
  if (SEPARATED_NUMBER.test(line[index - 1].text) && PLAIN_NUMBER.test(text)) return -DECISIVE_LOG_ODDS;
  if (isPrefixSign(line, index)) return -DECISIVE_LOG_ODDS;
  const isSuffix = length <= MAX_SIGN_LENGTH && (getClassAt(text, -1) === PERCENT || text === ')');
  return isSuffix && line[index].digitCount === 0 && gapEm < MAX_SUFFIX_GAP_EM ? DECISIVE_LOG_ODDS : 0;
}

function addTokenFeatures(
  { phrases: [phrase], text, length, digitCount, letterCount }: CellFragment,
  coverage: Coverage,
  lineCount: number,
): void {
  addFeature('length', length);
  addFeature('digitCount', digitCount);
  addFeature('letterRatio', letterCount / length);
  addFeature('firstClass', getClassAt(text, 0));
  addFeature('lastClass', getClassAt(text, -1));
  addFeature('startRatio', coverage.countStarts(phrase.x0) / lineCount);
  addFeature('endRatio', coverage.countEnds(phrase.x1) / lineCount);
  addFeature('alignedRatio', coverage.countAligned(phrase.x0, phrase.x1) / lineCount);
  addFeature('coverageRatio', coverage.getMax(phrase.x0, phrase.x1) / lineCount);
}

/** How the first lines, and the last, stand to the two tokens: one text over both, or a text over each. */
function addHeaderFeatures(
  lines: readonly CellFragment[][],
  lineIndex: number,
  left: CellFragment,
  right: CellFragment,
): void {
  let sharedCount = 0;
  let separateCount = 0;
  let oneSidedCount = 0;
  for (let i = 0; i <= HEADER_LINE_COUNT && i < lines.length; i++) {
    const index = i === HEADER_LINE_COUNT ? lines.length - 1 : i;
    if (index === lineIndex) continue;
    const line = lines[index];
    let overLeft = -1;
    let overRight = -1;
    for (let j = 0; j < line.length && line[j].x.start < right.x.end; j++) {
      if (line[j].x.end > left.x.start && line[j].x.start < left.x.end) overLeft = j;
      if (overRight < 0 && line[j].x.end > right.x.start) overRight = j;
    }
    sharedCount += overLeft >= 0 && overLeft === overRight ? 1 : 0;
    separateCount += overLeft >= 0 && overRight > overLeft ? 1 : 0;
    oneSidedCount += overLeft < 0 !== overRight < 0 ? 1 : 0;
    if (i === 0) addFeature('firstLineRelation', sharedCount + 2 * oneSidedCount + 3 * separateCount);
  }
  if (lineIndex === 0) addFeature('firstLineRelation', Number.NaN);
  addFeature('sharedHeaderCount', sharedCount);
  addFeature('separateHeaderCount', separateCount);
}
