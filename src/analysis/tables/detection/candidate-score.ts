// Whether a grown region is a table, as opposed to a list, a contents page, a formula, code or the labels of a chart.
import { type Box, containsCentre } from '../../../model/box.ts';
import { addFeature, TreeModel } from '../../scoring/tree-model.ts';
import weights from '../../scoring/weights/table-region.ts';
import { BULLET, COLON, DIGIT, LOWER_CASE, PERIOD } from '../../text/character-classes.ts';
import { NO_LABEL } from '../../text/labels.ts';
import type { Phrase, TextIndex } from '../../text/text-index.ts';
import { addTagEvidence, getDrawingDistance, STRONG_LOG_ODDS } from '../evidence.ts';
import { type CandidateLine, collectLine } from './candidate-line.ts';
import type { DetectionContext } from './context.ts';
import type { TableExtent } from './extent.ts';
import { MIN_GRID_EDGE_COUNT } from './limits.ts';
import { getRowLinkScore } from './row-links.ts';

const model = new TreeModel('table-region', weights);

const MIN_LONG_LENGTH = 30;
const MAX_MARKER_LENGTH = 4;
const MIN_LEADER_LENGTH = 4;
const MAX_CAPTION_DISTANCE_EM = 9;
/** A sample of this many shapes keeps the time linear on maps and plots. */
const MAX_SAMPLED_SHAPES = 1000;
/** The inner borders of a grid run over this ratio of its height, on average. */
const MIN_GRID_BORDER_RATIO = 0.8;
/** The grid of a chart or a diagram has only short labels. */
const MIN_GRID_WORD_COUNT = 4;
/** The labels of a diagram are scattered. */
const MIN_ALIGNED_RATIO = 0.45;
const MAX_SAMPLED_PHRASES = 100;
/** Steps that differ by less than this ratio differ only by rounding. */
const SAME_STEP_RATIO = 1e-3;

export function scoreExtent(context: DetectionContext, extent: TableExtent): number {
  const { lines, box } = extent;
  const isScattered = addPhraseFeatures(context, extent) < MIN_ALIGNED_RATIO && lines.length > 2;
  addLineFeatures(lines);
  const isGrid = addDrawingFeatures(context, box, lines);
  addFeature('labelAbove', findNearbyLabel(context, lines[0], box, -1));
  addFeature('labelBelow', findNearbyLabel(context, lines[lines.length - 1], box, 1));
  addFeature('widthRatio', (box.x1 - box.x0) / context.text.layer.frame.width);
  addFeature('topRatio', box.top / context.text.layer.frame.height);
  addFeature('bottomRatio', box.bottom / context.text.layer.frame.height);
  addSurroundingFeatures(context.text, lines);
  const hasWords = lines.some(({ longest }) => longest.wordCount >= MIN_GRID_WORD_COUNT);
  const score = model.score(extent, null) + (isGrid && hasWords ? STRONG_LOG_ODDS : isScattered ? -STRONG_LOG_ODDS : 0);
  return lines.length < 2
    ? score
    : addTagEvidence(score, context.tags, lines[lines.length - 2].longest, lines[lines.length - 1].longest, 'table');
}

/** Returns the ratio of the phrases that are aligned with another. */
function addPhraseFeatures({ text, linkScores }: DetectionContext, { lines, box, growth }: TableExtent): number {
  const em = lines[lines.length >> 1].longest.size;
  let count = 0;
  let linkCount = 0;
  let linkSum = 0;
  let length = 0;
  let digitCount = 0;
  let letterCount = 0;
  let operatorCount = 0;
  let longCount = 0;
  let lowerCaseCount = 0;
  let alignedCount = 0;
  let monospaceCount = 0;
  let mixedCount = 0;
  let leaderCount = 0;
  let colonCount = 0;
  let otherSizeCount = 0;
  let rowOrderCount = 0;
  let otherFontCount = 0;
  let gapSum = 0;
  for (const { phrases } of lines) {
    for (let i = 0; i < phrases.length; i++) {
      const phrase = phrases[i];
      const { font } = phrase.range.run.style;
      count++;
      length += phrase.length;
      digitCount += phrase.digitCount;
      letterCount += phrase.letterCount;
      operatorCount += phrase.operatorCount;
      longCount += phrase.length >= MIN_LONG_LENGTH ? 1 : 0;
      lowerCaseCount += phrase.firstClass === LOWER_CASE ? 1 : 0;
      alignedCount += growth.coverage.countAligned(phrase.x0, phrase.x1) > 1 ? 1 : 0;
      monospaceCount += font.monospace ? 1 : 0;
      mixedCount +=
        phrase.range.layer.runAt(phrase.range.from).style.font !==
        phrase.range.layer.runAt(phrase.range.to - 1).style.font
          ? 1
          : 0;
      leaderCount += phrase.periodCount >= MIN_LEADER_LENGTH && phrase.periodCount > phrase.digitCount ? 1 : 0;
      colonCount += phrase.lastClass === COLON ? 1 : 0;
      otherSizeCount += Math.abs(phrase.size - em) > em / 10 ? 1 : 0;
      if (i === 0) continue;
      linkCount++;
      otherFontCount += font === phrases[0].range.run.style.font ? 0 : 1;
      gapSum += phrase.x0 - phrases[i - 1].x1;
      linkSum += getRowLinkScore(linkScores, phrases[i - 1], phrase);
      rowOrderCount += Math.abs(getDrawingDistance(phrases[i - 1].lastGlyph, phrase.firstGlyph) - 1) <= 1 ? 1 : 0;
    }
  }
  addFeature('phraseCount', count);
  addFeature('meanPhraseCount', count / lines.length);
  addFeature('meanLinkScore', linkSum / linkCount);
  addFeature('meanLength', length / count);
  addFeature('digitRatio', digitCount / length);
  addFeature('letterRatio', letterCount / length);
  addFeature('operatorRatio', operatorCount / count);
  addFeature('longRatio', longCount / count);
  addFeature('lowerCaseRatio', lowerCaseCount / count);
  addFeature('alignedRatio', alignedCount / count);
  addFeature('monospaceRatio', monospaceCount / count);
  addFeature('mixedFontRatio', mixedCount / count);
  addFeature('leaderRatio', leaderCount / lines.length);
  addFeature('colonRatio', colonCount / lines.length);
  addFeature('otherSizeRatio', otherSizeCount / count);
  addFeature('otherFontRatio', otherFontCount / linkCount);
  addFeature('meanGapEm', gapSum / linkCount / em);
  addFeature('rowOrderRatio', rowOrderCount / linkCount);
  addFeature('gapCount', growth.coverage.countGaps(box.x0, box.x1, Math.floor(lines.length / 5)));
  addFeature('sizeToBodyRatio', em / text.em);
  addFeature('pitchEm', (box.bottom - box.top) / lines.length / em);
  return alignedCount / count;
}

function addLineFeatures(lines: readonly CandidateLine[]): void {
  let linkedCount = 0;
  let unlinkedRun = 0;
  let maxUnlinkedRun = 0;
  let numericCount = 0;
  let sameShapeCount = 0;
  let markerCount = 0;
  let integerCount = 0;
  let risingCount = 0;
  let lastInteger = 0;
  for (let i = 0; i < lines.length; i++) {
    const { phrases, linkScore } = lines[i];
    const first = phrases[0];
    const last = phrases[phrases.length - 1];
    linkedCount += linkScore > 0 ? 1 : 0;
    unlinkedRun = linkScore > 0 ? 0 : unlinkedRun + 1;
    maxUnlinkedRun = Math.max(maxUnlinkedRun, unlinkedRun);
    numericCount += lines[i].numericCount;
    sameShapeCount += i > 0 && phrases.length > 1 && phrases.length === lines[i - 1].phrases.length ? 1 : 0;
    const isMarker =
      first.firstClass === BULLET ||
      (first.length <= MAX_MARKER_LENGTH && first.lastClass > DIGIT && first.lastClass <= PERIOD);
    markerCount += isMarker ? 1 : 0;
    if (last.digitCount !== last.length) continue;
    const integer = Number(last.range.text);
    integerCount++;
    risingCount += integer >= lastInteger ? 1 : 0;
    lastInteger = integer;
  }
  const [first] = lines;
  addFeature('longestUnlinkedRun', maxUnlinkedRun);
  addFeature('lineCount', lines.length);
  addFeature('linkedLineCount', linkedCount);
  addFeature('linkedLineRatio', linkedCount / lines.length);
  addFeature('numericPerLine', numericCount / lines.length);
  addFeature('sameShapeRatio', sameShapeCount / lines.length);
  addFeature('markerRatio', markerCount / lines.length);
  addFeature('lastIntegerRatio', integerCount / lines.length);
  addFeature('risingIntegerRatio', risingCount / integerCount);
  addFeature('firstLinePhraseCount', first.phrases.length);
  addFeature('firstLineDigitRatio', first.digitCount / first.length);
  addFeature('firstLineBoldness', Number(first.longest.isBold) - Number(lines[lines.length >> 1].longest.isBold));
  addFeature('scaleRatio', Math.max(getScaleRatio(first.phrases), getScaleRatio(lines[lines.length - 1].phrases)));
}

/** The ratio of `phrases` that are numbers with equal steps, as on the axis of a chart. */
function getScaleRatio(phrases: readonly Phrase[]): number {
  if (phrases.length < 3) return 0;
  const values = phrases.map(({ range }) => Number(range.text.replace('−', '-')));
  let count = 0;
  for (let i = 2; i < phrases.length; i++) {
    const step = values[i] - values[i - 1];
    const isEven = Math.abs(step - values[i - 1] + values[i - 2]) < Math.abs(step) * SAME_STEP_RATIO;
    count += isEven ? 1 : 0;
  }
  return count / (phrases.length - 2);
}

/** How the region differs from the rest of its layer: a listing among prose, or the few rotated labels of a chart. */
function addSurroundingFeatures({ phrases, layer }: TextIndex, lines: readonly CandidateLine[]): void {
  const stride = Math.ceil(phrases.length / MAX_SAMPLED_PHRASES);
  const firstRow = lines[0].longest.row;
  const lastRow = lines[lines.length - 1].longest.row;
  let length = 0;
  let monospaceLength = 0;
  for (let id = 0; id < phrases.length; id += stride) {
    const phrase = phrases[id];
    if (phrase.row >= firstRow && phrase.row <= lastRow) continue;
    length += phrase.length;
    monospaceLength += phrase.range.run.style.font.monospace ? phrase.length : 0;
  }
  addFeature('outerMonospaceRatio', monospaceLength / length);
  addFeature('layerGlyphRatio', layer.characters.length / layer.model.glyphs.count);
}

/** Returns true if `box` holds a ruled grid and no other drawing. */
function addDrawingFeatures({ graphics }: DetectionContext, box: Box, lines: readonly CandidateLine[]): boolean {
  const { x0, top, x1, bottom } = box;
  const { size } = lines[0].longest;
  let fullRuleCount = 0;
  let shortRuleCount = 0;
  let sideCount = 0;
  let headerRuleCount = 0;
  const headerEnd = lines[Math.min(2, lines.length - 1)].y;
  for (const { at, from, to, isRule } of graphics.horizontals.findAll(top - 1, bottom + 1, x0, x1)) {
    const isFull = Math.abs(from - x0) + Math.abs(to - x1) < (x1 - x0) / 4;
    fullRuleCount += isFull ? 1 : 0;
    headerRuleCount += isFull && isRule && at > lines[0].y && at < headerEnd ? 1 : 0;
    shortRuleCount += isRule && !isFull ? 1 : 0;
    sideCount += isRule || isFull ? 0 : 1;
  }
  let innerLength = 0;
  let innerCount = 0;
  let overhangCount = 0;
  for (const { from, to } of graphics.verticals.findAll(x0 + size, x1 - size, top, bottom)) {
    innerLength += Math.min(to, bottom) - Math.max(from, top);
    innerCount++;
    overhangCount += from < top - 2 * size || to > bottom + 2 * size ? 1 : 0;
  }
  const { shapes } = graphics;
  const stride = Math.ceil(shapes.length / MAX_SAMPLED_SHAPES);
  let shapeCount = 0;
  let maxShapeSide = 0;
  for (let i = 0; i < shapes.length; i += stride) {
    if (!containsCentre(box, shapes[i])) continue;
    shapeCount += stride;
    maxShapeSide = Math.max(maxShapeSide, Math.min(shapes[i].x1 - shapes[i].x0, shapes[i].bottom - shapes[i].top));
  }
  addFeature('fullEdgeCount', fullRuleCount);
  addFeature('headerRuleCount', headerRuleCount);
  addFeature('fullEdgesPerLine', fullRuleCount / lines.length);
  addFeature('shortRulesPerLine', shortRuleCount / lines.length);
  addFeature('shortFillSidesPerLine', sideCount / lines.length);
  addFeature('innerVerticalHeights', innerLength / (bottom - top));
  addFeature('meanVerticalHeightRatio', innerLength / innerCount / (bottom - top));
  addFeature('overhangingVerticalCount', overhangCount);
  addFeature('shapesPerLine', shapeCount / lines.length);
  addFeature('maxShapeSideEm', maxShapeSide / size);
  const hasFullBorders = innerLength > MIN_GRID_BORDER_RATIO * innerCount * (bottom - top);
  return fullRuleCount >= MIN_GRID_EDGE_COUNT && hasFullBorders && overhangCount + shapeCount === 0;
}

/** The kind of the first label in the lines above (`step` -1) or below (1) `line`. */
function findNearbyLabel(context: DetectionContext, line: CandidateLine, { x0, x1 }: Box, step: number): number {
  const { rows } = context.text;
  const maxDistance = MAX_CAPTION_DISTANCE_EM * line.longest.size;
  for (let row = line.longest.row + step; row >= 0 && row < rows.length; row += step) {
    if (Math.abs(rows[row][0].y - line.y) > maxDistance) break;
    const label = collectLine(context, row, x0 - maxDistance, x1, false)?.getLabel() ?? NO_LABEL;
    if (label !== NO_LABEL) return label;
  }
  return NO_LABEL;
}
