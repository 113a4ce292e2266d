// The borders between columns, and the columns of each fragment.
import { countBelow, flatten } from '../../../model/arrays.ts';
import { addFeature, TreeModel } from '../../scoring/tree-model.ts';
import weights from '../../scoring/weights/column-border.ts';
import { getClassAt, OPENING_BRACKET, PERCENT } from '../../text/character-classes.ts';
import { STRONG_LOG_ODDS } from '../evidence.ts';
import { assignBands, type Band, type BorderCandidate, measureBands } from './bands.ts';
import { type CellFragment, COLUMNS, getCentre, isNumber } from './fragment.ts';
import { COLUMN_DECISION, decide, type TableContext } from './table-context.ts';

const model = new TreeModel('column-border', weights);

/** Text may reach this far over a border, or into the next column's text, and still be in one column. */
const OVERHANG_EM = 0.3;

/** Gives each fragment its columns, so that no two of a line share one. Returns the borders, the outer ones included. */
export function findColumns(table: TableContext, givenBorders: readonly number[] | null): number[] {
  const { lines, box } = table;
  const fragments = flatten(lines);
  const inner =
    givenBorders ??
    assignBands(fragments, COLUMNS, (candidate) => decide(table, COLUMN_DECISION, scoreBorder(table, candidate)));
  const borders = [box.x0, ...inner, box.x1];
  if (givenBorders) {
    for (const { x } of fragments) {
      x.first = countBelow(givenBorders, x.start);
      x.last = countBelow(givenBorders, x.end);
    }
  }
  const bands = measureBands(fragments, COLUMNS, borders);
  for (let i = 1; i < bands.length && !givenBorders; i++)
    borders[i] = snapToEdge(table, borders[i], bands[i - 1], bands[i]);
  for (let i = 0; i < fragments.length; i++)
    if (fragments[i].x.last > fragments[i].x.first) trimSpan(table, fragments[i], bands, borders);
  for (let i = 0; i < lines.length; i++) separateNeighbours(lines[i], borders);
  return borders;
}

function scoreBorder(table: TableContext, candidate: BorderCandidate): number {
  const { lines, verticals, em, box } = table;
  const { before, after, next, index, crossingCount, start, end } = candidate;
  let supportCount = 0;
  let gapSum = 0;
  let gapScoreSum = 0;
  let containedCount = 0;
  let nextSupportCount = 0;
  let separatesPercentages = false;
  const isBefore = new Set(before);
  for (let i = 0; i < after.length; i++) {
    const fragment = after[i];
    const line = lines[fragment.line];
    const position = line.indexOf(fragment);
    containedCount += fragment.x.last === index ? 1 : 0;
    nextSupportCount += position + 1 < line.length && line[position + 1].x.first === index + 1 ? 1 : 0;
    if (position === 0 || !isBefore.has(line[position - 1])) continue;
    supportCount++;
    gapSum += fragment.x.start - line[position - 1].x.end;
    gapScoreSum += fragment.gapScore;
    separatesPercentages ||= isPercentage(fragment) && isPercentage(line[position - 1]);
  }
  addFeature('lineCount', lines.length);
  addFeature('gapEm', (end - start) / em);
  addFeature('crossingCount', crossingCount);
  addFeature('crossingRatio', crossingCount / lines.length);
  addFeature('supportCount', supportCount);
  addFeature('supportRatio', supportCount / Math.min(before.length, after.length));
  addFeature('supportToCrossingRatio', supportCount / (crossingCount + 0.5));
  addFeature('meanGapEm', gapSum / supportCount / em);
  addFeature('meanGapScore', gapScoreSum / supportCount);
  addFeature('containedAfterRatio', containedCount / after.length);
  addFeature('nextCountRatio', next.length / lines.length);
  addFeature('nextSupportRatio', nextSupportCount / after.length);
  const beforeCentre = addSideFeatures(before, lines.length, em);
  const afterCentre = addSideFeatures(after, lines.length, em);
  addFeature('centreDistanceEm', (afterCentre - beforeCentre) / em);
  addFeature(
    'nextCentreDistanceEm',
    next.length === 0 ? Number.NaN : (getCentre(next[next.length >> 1].x) - afterCentre) / em,
  );
  addFeature('positionRatio', (start - box.x0) / (box.x1 - box.x0));
  let ruleLength = 0;
  let sideLength = 0;
  let otherLength = 0;
  for (const { at, from, to, isRule } of verticals.all) {
    const length = (Math.min(to, box.bottom) - Math.max(from, box.top)) / (box.bottom - box.top);
    if (at > beforeCentre && at < afterCentre) {
      if (isRule) ruleLength += length;
      else sideLength += length;
    } else if (at > box.x0 + em && at < box.x1 - em) otherLength += length;
  }
  addFeature('ruleHeightRatio', ruleLength);
  addFeature('fillSideHeightRatio', sideLength);
  addFeature('otherEdgeHeights', otherLength);
  return model.score(before, after) + (separatesPercentages ? STRONG_LOG_ODDS : 0);
}

const isPercentage = (fragment: CellFragment): boolean =>
  isNumber(fragment) && getClassAt(fragment.text, -1) === PERCENT;

/** Returns the mean x of the fragments' centres. */
function addSideFeatures(fragments: readonly CellFragment[], lineCount: number, em: number): number {
  let numberCount = 0;
  let bracketCount = 0;
  let lengthSum = 0;
  let centreSum = 0;
  let minStart = Number.POSITIVE_INFINITY;
  let maxEnd = Number.NEGATIVE_INFINITY;
  let firstLine = lineCount;
  let lastLine = 0;
  for (let i = 0; i < fragments.length; i++) {
    const fragment = fragments[i];
    const firstClass = getClassAt(fragment.text, 0);
    numberCount += isNumber(fragment) ? 1 : 0;
    bracketCount += firstClass === OPENING_BRACKET ? 1 : 0;
    lengthSum += fragment.length;
    centreSum += getCentre(fragment.x);
    minStart = Math.min(minStart, fragment.x.start);
    maxEnd = Math.max(maxEnd, fragment.x.end);
    firstLine = Math.min(firstLine, fragment.line);
    lastLine = Math.max(lastLine, fragment.line);
  }
  addFeature('count', fragments.length);
  addFeature('countRatio', fragments.length / lineCount);
  addFeature('numberRatio', numberCount / fragments.length);
  addFeature('bracketRatio', bracketCount / fragments.length);
  addFeature('meanLength', lengthSum / fragments.length);
  addFeature('widthEm', (maxEnd - minStart) / em);
  addFeature('firstLine', firstLine);
  addFeature('lastLineRatio', (lastLine + 1) / lineCount);
  return centreSum / fragments.length;
}

/** The position of the longest vertical edge between two columns, or else `position`. */
function snapToEdge({ verticals, box, em }: TableContext, position: number, left: Band, right: Band): number {
  let best = position;
  let maxLength = 0;
  for (const { at, from, to } of verticals.findAll(
    left.coreEnd - OVERHANG_EM * em,
    right.coreStart + OVERHANG_EM * em,
    box.top,
    box.bottom,
  )) {
    if (to - from <= maxLength || at <= left.coreStart || at >= right.coreEnd) continue;
    best = at;
    maxLength = to - from;
  }
  return best;
}

/** Takes from `fragment` the columns that it only reaches into, and those beyond a rule that it overflows. */
function trimSpan(
  { verticals, em }: TableContext,
  { x, middle }: CellFragment,
  bands: readonly Band[],
  borders: readonly number[],
): void {
  const overhang = OVERHANG_EM * em;
  const keepsFirst = x.start < bands[x.first].coreEnd - overhang;
  const keepsLast = x.end > bands[x.last].coreStart + overhang;
  if (keepsFirst || keepsLast || x.last - x.first > 1) {
    if (!keepsFirst) x.first++;
    if (!keepsLast) x.last--;
  }
  const border = borders[x.first + 1];
  if (x.last === x.first || !verticals.findFirst(border - 1, border + 1, middle, middle)?.isRule) return;
  if (border - x.start < em) x.first++;
  else x.last = x.first;
}

function separateNeighbours(line: CellFragment[], borders: readonly number[]): void {
  let count = 1;
  for (let i = 1; i < line.length; i++) {
    const left = line[count - 1].x;
    const right = line[i].x;
    if (right.first <= left.last) {
      const canTrimLeft = right.first > left.first;
      const canTrimRight = right.last > left.last;
      const isNearerLeft = left.end - borders[right.first] > borders[left.last + 1] - right.start;
      if (canTrimRight && (isNearerLeft || !canTrimLeft)) right.first = left.last + 1;
      else if (canTrimLeft) left.last = right.first - 1;
    }
    if (right.first <= left.last) line[count - 1].append(line[i]);
    else line[count++] = line[i];
  }
  line.length = count;
}
