// Where a grown table ends on the left and right. Each whitespace gap is judged on the evidence of all of its rows.
import { addFeature, DECISIVE_LOG_ODDS, TreeModel } from '../../scoring/tree-model.ts';
import weights from '../../scoring/weights/table-side.ts';
import { LOWER_CASE } from '../../text/character-classes.ts';
import { findLabel, TABLE_LABEL } from '../../text/labels.ts';
import { countStartingBefore, isNumeric, type Phrase } from '../../text/text-index.ts';
import { STRONG_LOG_ODDS } from '../evidence.ts';
import type { CandidateLine } from './candidate-line.ts';
import type { DetectionContext } from './context.ts';
import type { TableGrowth } from './growth.ts';
import { MIN_GRID_EDGE_COUNT } from './limits.ts';
import { getRowLinkScore } from './row-links.ts';

const model = new TreeModel('table-side', weights);

/** A gap inside the table is judged only if a link across it scores under this. */
const MAX_DOUBTFUL_LINK_SCORE = DECISIVE_LOG_ODDS - 1;
/** The weight of the links' mean score beside that of the model, which does not see them. */
const LINK_WEIGHT = 0.5;
const MAX_ADDED_COLUMN_COUNT = 8;
/** A shorter edge that ends at a gap may only underline one column. */
const MIN_BORDER_LENGTH_EM = 8;
const MAX_CONTINUED_PITCH_EM = 2;

/** The phrases that face a whitespace gap, top to bottom. */
interface Gap {
  left: Phrase[];
  right: Phrase[];
  pairedCount: number;
  linkSum: number;
}

export interface Sides {
  x0: number;
  x1: number;
  /** The nearest text on each side that is not the table's. */
  minX: number;
  maxX: number;
}

export function findSides(context: DetectionContext, growth: TableGrowth, seed: CandidateLine): Sides {
  const sides = { x0: growth.x0, x1: growth.x1, minX: Number.NEGATIVE_INFINITY, maxX: Number.POSITIVE_INFINITY };
  const centre = (seed.x0 + seed.x1) / 2;
  const judged = new Set<number>();
  for (const { phrases } of growth.lines) {
    for (let i = 1; i < phrases.length; i++) {
      if (getRowLinkScore(context.linkScores, phrases[i - 1], phrases[i]) > MAX_DOUBTFUL_LINK_SCORE) continue;
      const x = growth.coverage.findEmpty(phrases[i - 1].x1, phrases[i].x0);
      if (!(x > sides.x0 && x < sides.x1) || judged.has(x)) continue;
      judged.add(x);
      const gap = collectGap(context, growth, x);
      if (scoreGap(context, growth, gap) < 0) cutAtGap(sides, gap, x < centre);
    }
  }
  for (const isLeft of [true, false]) {
    for (let count = 0; count < MAX_ADDED_COLUMN_COUNT && !Number.isFinite(isLeft ? sides.minX : sides.maxX); count++) {
      const gap = collectGap(context, growth, isLeft ? sides.x0 - 1 : sides.x1 + 1);
      if (gap.left.length === 0 || gap.right.length === 0) break;
      if (scoreGap(context, growth, gap) > 0) {
        if (isLeft) sides.x0 = gap.left.reduce((last, phrase) => (phrase.x1 > last.x1 ? phrase : last)).x0;
        else sides.x1 = gap.right.reduce((first, phrase) => (phrase.x0 < first.x0 ? phrase : first)).x1;
      } else if (isLeft) sides.minX = getEnd(gap.left);
      else sides.maxX = getStart(gap.right);
    }
  }
  return sides;
}

const getStart = (phrases: readonly Phrase[]): number =>
  phrases.reduce((min, { x0 }) => Math.min(min, x0), Number.POSITIVE_INFINITY);
const getEnd = (phrases: readonly Phrase[]): number =>
  phrases.reduce((max, { x1 }) => Math.max(max, x1), Number.NEGATIVE_INFINITY);

function cutAtGap(sides: Sides, { left, right }: Gap, isLeft: boolean): void {
  if (isLeft) {
    sides.minX = getEnd(left);
    sides.x0 = getStart(right);
  } else {
    sides.x1 = getEnd(left);
    sides.maxX = getStart(right);
  }
}

/** A gap inside the table faces only the table's own text, and not that of a page column beside it. */
function collectGap({ text, linkScores }: DetectionContext, { lines, x0, x1 }: TableGrowth, x: number): Gap {
  const isInner = x > x0 && x < x1;
  const gap: Gap = { left: [], right: [], pairedCount: 0, linkSum: 0 };
  for (let index = lines[0].longest.row; index <= lines[lines.length - 1].longest.row; index++) {
    const row = text.rows[index];
    const position = countStartingBefore(row, x);
    if (position > 0 && row[position - 1].x1 > x) continue;
    const hasLeft = position > 0 && !(isInner && row[position - 1].x1 < x0);
    const hasRight = position < row.length && !(isInner && row[position].x0 > x1);
    if (hasLeft) gap.left.push(row[position - 1]);
    if (hasRight) gap.right.push(row[position]);
    if (!hasLeft || !hasRight) continue;
    gap.pairedCount++;
    gap.linkSum += getRowLinkScore(linkScores, row[position - 1], row[position]);
  }
  return gap;
}

/** The log-odds that the two sides of `gap` are in one table. */
function scoreGap({ graphics }: DetectionContext, { lines }: TableGrowth, gap: Gap): number {
  const { left, right, pairedCount, linkSum } = gap;
  if (left.length === 0 || right.length === 0) return DECISIVE_LOG_ODDS;
  const em = lines[0].longest.size;
  const start = getEnd(left);
  const end = getStart(right);
  const top = lines[0].y - 2 * em;
  const bottom = lines[lines.length - 1].y + 2 * em;
  addFeature('lineCount', lines.length);
  addFeature('widthEm', (end - start) / em);
  addFeature('pairedCount', pairedCount);
  addFeature('topOffsetEm', Math.abs(left[0].y - right[0].y) / em);
  addFeature('bottomOffsetEm', Math.abs(left[left.length - 1].y - right[right.length - 1].y) / em);
  addFeature('sizeRatio', left[left.length >> 1].size / right[right.length >> 1].size);
  let alternationCount = 0;
  for (let i = 0, j = 0; i + 1 < left.length && j < right.length; i++) {
    while (j + 1 < right.length && right[j].firstGlyph < left[i].firstGlyph) j++;
    alternationCount +=
      right[j].firstGlyph > left[i].firstGlyph && right[j].firstGlyph < left[i + 1].firstGlyph ? 1 : 0;
  }
  addFeature('drawingAlternationRatio', alternationCount / Math.min(left.length - 1, right.length));
  let crossingCount = 0;
  let endedCount = 0;
  for (const { from, to } of graphics.horizontals.findAll(top, bottom, start - em, end + em)) {
    crossingCount += from < start - em / 2 && to > end + em / 2 ? 1 : 0;
    endedCount += to - from > MIN_BORDER_LENGTH_EM * em && (from > start || to < end) ? 1 : 0;
  }
  addFeature('crossingEdgeCount', crossingCount);
  addFeature('endedEdgeCount', endedCount);
  const middle = left[left.length >> 1].y;
  const first = graphics.verticals.findFirst(start, end, middle, middle);
  const last = graphics.verticals.findFirst(end, start, middle, middle);
  addFeature('verticalSpreadEm', first === null || last === null ? -1 : (last.at - first.at) / em);
  addSideFeatures(left, pairedCount, lines.length);
  addSideFeatures(right, pairedCount, lines.length);
  const isRuledAcross =
    crossingCount >= MIN_GRID_EDGE_COUNT && (endedCount === 0 || (first !== null && first === last));
  const score = model.score(left, right) + (isRuledAcross ? STRONG_LOG_ODDS : 0);
  // A caption of its own makes the right side a table of its own.
  const { above } = right[0];
  const hasCaption =
    above !== null && above.x0 > start && above.left !== null && findLabel(above.range.text).kind === TABLE_LABEL;
  return hasCaption ? -DECISIVE_LOG_ODDS : score + (LINK_WEIGHT * linkSum) / Math.max(1, pairedCount);
}

function addSideFeatures(phrases: readonly Phrase[], pairedCount: number, lineCount: number): void {
  let lengthSum = 0;
  let numericCount = 0;
  let lowerCaseCount = 0;
  let neighbourCount = 0;
  for (let i = 0; i < phrases.length; i++) {
    const phrase = phrases[i];
    lengthSum += phrase.length;
    numericCount += isNumeric(phrase) ? 1 : 0;
    lowerCaseCount += phrase.firstClass === LOWER_CASE ? 1 : 0;
    neighbourCount += phrase.left !== null && phrase.right !== null ? 1 : 0;
  }
  const first = phrases[0];
  const last = phrases[phrases.length - 1];
  const maxPitch = MAX_CONTINUED_PITCH_EM * first.size;
  addFeature('countRatio', phrases.length / lineCount);
  addFeature('pairedRatio', pairedCount / phrases.length);
  addFeature('meanLength', lengthSum / phrases.length);
  addFeature('numericRatio', numericCount / phrases.length);
  addFeature('lowerCaseRatio', lowerCaseCount / phrases.length);
  addFeature('innerRatio', neighbourCount / phrases.length);
  addFeature(
    'continuedEndCount',
    Number(first.above !== null && first.y - first.above.y < maxPitch) +
      Number(last.below !== null && last.below.y - last.y < maxPitch),
  );
}
