// Whether two phrases that stand side by side are in one table. A page with no such pair runs nothing else.
import { type Edge, getEdgeStrength, measureEndMismatch } from '../../graphics/edges.ts';
import { addFeature, addFlag, DECISIVE_LOG_ODDS, TreeModel } from '../../scoring/tree-model.ts';
import weights from '../../scoring/weights/row-link.ts';
import { LOWER_CASE } from '../../text/character-classes.ts';
import { isNumeric, type Phrase, type TextIndex } from '../../text/text-index.ts';
import { Coverage } from '../coverage.ts';
import { addTagEvidence, getDrawingDistance } from '../evidence.ts';
import type { DetectionContext } from './context.ts';

const model = new TreeModel('row-link', weights);

/** The score of a phrase that has no right neighbour, or that stands in prose. */
export const NO_LINK = -DECISIVE_LOG_ODDS - 1;
/** Two phrases of at least this many letters, with no edge near their gap, are columns of prose. */
const MIN_PROSE_LETTER_COUNT = 26;
const MAX_PROSE_EDGE_DISTANCE_EM = 3;
const MAX_EDGE_DISTANCE_EM = 60;
const ALIGNMENT_TOLERANCE_EM = 0.12;
/** The neighbours that are read above a phrase, below it, and to each side. */
const NEIGHBOUR_COUNT = 4;
const MAX_NEIGHBOUR_DISTANCE_EM = 5;
const SMOOTHED_NEIGHBOUR_COUNT = 3;
const MAX_SMOOTHED_PITCH_EM = 2.5;
const OWN_LINK_WEIGHT = 2;

const isProse = (phrase: Phrase): boolean => phrase.letterCount >= MIN_PROSE_LETTER_COUNT;

export function scoreRowLinks(context: DetectionContext): void {
  const { text, graphics, linkScores } = context;
  let prose: Coverage | null = null;
  linkScores.fill(NO_LINK);
  for (let id = 0; id < text.phrases.length; id++) {
    const left = text.phrases[id];
    const { right } = left;
    if (right === null) continue;
    if (isProse(left) && isProse(right)) {
      const distance = MAX_PROSE_EDGE_DISTANCE_EM * left.size;
      if (graphics.horizontals.findFirst(left.y - distance, left.y + distance, left.x1, right.x0) === null) continue;
    }
    if (repeatsLinkAbove(linkScores, left, right)) {
      linkScores[id] = linkScores[(left.above as Phrase).id];
      continue;
    }
    prose ??= measureProse(text);
    addPairFeatures(context, left, right);
    addFeature('proseOverGapCount', prose.getMin(left.x1, right.x0));
    addFeature('proseOverSidesCount', Math.min(prose.getMax(left.x0, left.x1), prose.getMax(right.x0, right.x1)));
    addFeature('proseStartCount', prose.countStarts(right.x0));
    addEdgeFeatures(context, left, right);
    addPhraseFeatures(left, right.x0);
    addPhraseFeatures(right, left.x1);
    linkScores[id] = addTagEvidence(model.score(left, right), context.tags, left, right, 'table');
  }
  if (prose !== null) smoothLinks(text, linkScores);
}

/** True if two short phrases stand right under a pair that is decisively linked. Most of a table's links are such. */
function repeatsLinkAbove(linkScores: Float32Array, left: Phrase, right: Phrase): boolean {
  const { above } = left;
  return (
    above !== null &&
    linkScores[above.id] > DECISIVE_LOG_ODDS &&
    above.right === right.above &&
    left.y - above.y < MAX_SMOOTHED_PITCH_EM * left.size &&
    !isProse(left) &&
    !isProse(right)
  );
}

/** The weakest link from `left` to `right`, its neighbour in its row. Phrases of other rows may stand between them. */
export function getRowLinkScore(linkScores: Float32Array, left: Phrase, right: Phrase): number {
  let score = linkScores[left.id];
  for (let next = left.right; next !== null && next.x1 < right.x0; next = next.right)
    score = Math.min(score, linkScores[next.id]);
  return score;
}

/** Where the page's lines of prose lie, which shows its gutters. */
function measureProse({ phrases, layer }: TextIndex): Coverage {
  const coverage = new Coverage(0, layer.frame.width);
  for (let id = 0; id < phrases.length; id++) if (isProse(phrases[id])) coverage.add(phrases[id].x0, phrases[id].x1);
  return coverage;
}

/** Averages each doubtful link with those that cross the same whitespace gap above and below it. */
function smoothLinks({ phrases }: TextIndex, linkScores: Float32Array): void {
  const own = linkScores.slice();
  for (let id = 0; id < phrases.length; id++) {
    const { right, x1, size } = phrases[id];
    if (right === null || Math.abs(own[id]) > DECISIVE_LOG_ODDS) continue;
    let sum = OWN_LINK_WEIGHT * own[id];
    let weight = OWN_LINK_WEIGHT;
    for (let step = -1; step <= 1; step += 2) {
      let last = right;
      for (let i = 0; i < SMOOTHED_NEIGHBOUR_COUNT; i++) {
        const other = step < 0 ? last.above : last.below;
        if (other === null || other.x0 < x1 || Math.abs(other.y - last.y) > MAX_SMOOTHED_PITCH_EM * size) break;
        last = other;
        if (other.left === null || other.left.x1 > right.x0) continue;
        sum += own[other.left.id];
        weight++;
      }
    }
    linkScores[id] = sum / weight;
  }
}

function addPairFeatures({ text }: DetectionContext, left: Phrase, right: Phrase): void {
  const em = Math.max(left.size, right.size);
  const gap = right.x0 - left.x1;
  addFeature('gapEm', gap / em);
  addFeature('baselineShiftEm', Math.abs(right.y - left.y) / em);
  addFeature('sizeRatio', right.size / left.size);
  addFeature('sizeToBodyRatio', em / text.em);
  addFeature('drawingDistance', getDrawingDistance(left.lastGlyph, right.firstGlyph));
  addFeature(
    'previousDrawingDistance',
    left.left === null ? Number.NaN : getDrawingDistance(left.left.lastGlyph, left.firstGlyph),
  );
  addFeature(
    'nextDrawingDistance',
    right.right === null ? Number.NaN : getDrawingDistance(right.lastGlyph, right.right.firstGlyph),
  );
  addFeature('previousGapRatio', left.left === null ? Number.NaN : (left.x0 - left.left.x1) / gap);
  addFeature('nextGapRatio', right.right === null ? Number.NaN : (right.right.x0 - right.x1) / gap);
  addFeature('pageCentreOffset', Math.abs((left.x1 + right.x0) / text.layer.frame.width - 1));
  addFeature('pageY', left.y / text.layer.frame.height);
  let count = 0;
  let numericCount = 0;
  for (let side = 0; side < 2; side++) {
    let other = side === 0 ? left.left : right.right;
    let sideCount = 0;
    for (; other !== null && sideCount < NEIGHBOUR_COUNT; other = side === 0 ? other.left : other.right) {
      sideCount++;
      numericCount += isNumeric(other) ? 1 : 0;
    }
    count += sideCount;
  }
  addFeature('rowPhraseCount', count);
  addFeature('rowNumericCount', numericCount);
  addFlag('outerRightIsNumeric', right.right !== null && isNumeric(right.right));
}

function addEdgeFeatures(
  { graphics: { horizontals, verticals } }: DetectionContext,
  left: Phrase,
  right: Phrase,
): void {
  const { y, size } = left;
  const leftX = (left.x0 + left.x1) / 2;
  const rightX = (right.x0 + right.x1) / 2;
  const between = verticals.findFirst(left.x1 - 1, right.x0 + 1, y, y);
  addFeature('edgeBetween', getEdgeStrength(between));
  addFeature('edgeBetweenLengthEm', between === null ? 0 : (between.to - between.from) / size);
  let endedCount = 0;
  let maxEndedEm = 0;
  let previous: Edge | null = null;
  for (let step = -1; step <= 1; step += 2) {
    const limit = y + step * MAX_EDGE_DISTANCE_EM * size;
    const shared = horizontals.findFirst(y, limit, leftX, rightX);
    addFeature('sharedEdgeDistanceEm', shared === null ? Number.NaN : Math.abs(shared.at - y) / size);
    if (step > 0) addFeature('sharedEdgeMismatchPt', measureEndMismatch(shared, previous));
    previous = shared;
    for (let side = 0; side < 2; side++) {
      const x = side === 0 ? leftX : rightX;
      const edge = horizontals.findFirst(y, limit, x, x);
      if (edge === null || edge === shared) continue;
      // An edge that also covers the next phrase on its side bounds a table of its own.
      const outer = side === 0 ? left.left : right.right;
      endedCount += outer !== null && edge.from < outer.x1 && edge.to > outer.x0 ? 1 : 0;
      maxEndedEm = Math.max(maxEndedEm, (edge.to - edge.from) / size);
    }
  }
  addFeature('endedEdgeCount', endedCount);
  addFeature('maxEndedEdgeLengthEm', maxEndedEm);
}

/** The phrase's own text, and that of the column that it stands in. `limitX` is the far side of the gap. */
function addPhraseFeatures(phrase: Phrase, limitX: number): void {
  const { x0, x1, size, length } = phrase;
  const isLeft = limitX > x0;
  const tolerance = ALIGNMENT_TOLERANCE_EM * size;
  let count = 0;
  let startCount = 0;
  let endCount = 0;
  let centreCount = 0;
  let numericCount = 0;
  let lowerCaseCount = 0;
  let pairedCount = 0;
  let lengthSum = 0;
  for (let step = -1; step <= 1; step += 2) {
    let last = phrase;
    for (let i = 0; i < NEIGHBOUR_COUNT; i++) {
      const other = step < 0 ? last.above : last.below;
      if (other === null || Math.abs(other.y - last.y) > MAX_NEIGHBOUR_DISTANCE_EM * size) break;
      if (other.x0 < limitX && other.x1 > limitX) break;
      const partner = isLeft ? other.right : other.left;
      count++;
      startCount += Math.abs(other.x0 - x0) < tolerance ? 1 : 0;
      endCount += Math.abs(other.x1 - x1) < tolerance ? 1 : 0;
      centreCount += Math.abs(other.x0 + other.x1 - x0 - x1) < 2 * tolerance ? 1 : 0;
      numericCount += isNumeric(other) ? 1 : 0;
      lowerCaseCount += other.firstClass === LOWER_CASE ? 1 : 0;
      pairedCount += partner !== null && partner.row === other.row ? 1 : 0;
      lengthSum += other.length;
      last = other;
    }
  }
  addFeature('length', length);
  addFeature('digitRatio', phrase.digitCount / length);
  addFeature('letterRatio', phrase.letterCount / length);
  addFeature('periodCount', phrase.periodCount);
  addFeature('operatorCount', phrase.operatorCount);
  addFeature('firstClass', phrase.firstClass);
  addFeature('lastClass', phrase.lastClass);
  addFlag('isBold', phrase.isBold);
  addFlag('isMonospace', phrase.range.run.style.font.monospace);
  addFeature('columnCount', count);
  addFeature('columnStartCount', startCount);
  addFeature('columnEndCount', endCount);
  addFeature('columnAlignedCount', Math.max(startCount, endCount, centreCount));
  addFeature('columnNumericRatio', numericCount / count);
  addFeature('columnLowerCaseRatio', lowerCaseCount / count);
  addFeature('columnPairedRatio', pairedCount / count);
  addFeature('columnMeanLength', lengthSum / count);
  addFeature(
    'columnDrawingDistance',
    phrase.below === null ? Number.NaN : getDrawingDistance(phrase.lastGlyph, phrase.below.firstGlyph),
  );
}
