// Grows a table from one of its lines, downwards and then upwards, deciding line by line whether it goes on.
import type { Edge } from '../../graphics/edges.ts';
import { addFeature, addFlag, DECISIVE_LOG_ODDS, TreeModel } from '../../scoring/tree-model.ts';
import weights from '../../scoring/weights/table-growth.ts';
import { FIGURE_LABEL } from '../../text/labels.ts';
import { Coverage } from '../coverage.ts';
import { addTagEvidence, getDrawingDistance, STRONG_LOG_ODDS } from '../evidence.ts';
import { countAlignedWords, countCrossedGaps, getAlignedRatio, getOverlapRatio, isTightHeader } from './alignment.ts';
import { type CandidateLine, collectLine } from './candidate-line.ts';
import type { DetectionContext } from './context.ts';
import { type Enclosure, findEnclosure, MAX_END_MISMATCH_PT, MIN_FULL_EDGE_RATIO } from './enclosure.ts';
import { introducesTable, isParagraph, leavesFrame, MAX_EDGE_DISTANCE_EM } from './limits.ts';

const model = new TreeModel('table-growth', weights);

/** A blank this tall ends any table. Forms leave ruled blanks of up to about 15 em. */
const MAX_PITCH_EM = 16;
const LOOKAHEAD_LINE_COUNT = 8;
/** A phrase may be in this many candidates, which keeps the time linear. */
const MAX_VISIT_COUNT = 3;
/** Growth goes on past doubtful lines until their scores sum to less than this. Later lines may then outvote them. */
const MIN_PENDING_LOG_ODDS = -1.5;
const MIN_REVISABLE_LOG_ODDS = -3;
const MIN_CHANGED_BORDER_COUNT = 2;
const MAX_SIDE_DISTANCE_EM = 4;

const isRule = (edge: Edge): boolean => edge.isRule;

export class TableGrowth {
  /** Top to bottom, once grown. */
  readonly lines: CandidateLine[] = [];
  readonly coverage: Coverage;
  x0: number;
  x1: number;
  /** The smallest magnitude of the scores that decided its extent. */
  minMargin = Number.POSITIVE_INFINITY;
  declare readonly topScore: number;
  declare readonly bottomScore: number;
  private readonly context: DetectionContext;
  private readonly seed: CandidateLine;
  private readonly followsLinks: boolean;
  private phraseCount = 0;
  private numericCount = 0;
  private pitchSum = 0.001;
  private maxPitch = 0.001;
  private firstGlyph: number;
  private lastGlyph: number;
  private fullEdgeCount = 0;
  private widestEdge: Edge | null = null;
  private enclosure: Enclosure | null = null;
  private linesSinceFullEdge = 0;
  private linesSinceNumeric = 0;
  private linesSinceLink = 0;

  /** The table starts as wide as `x0` to `x1`. With `followsLinks` it widens to the phrases linked to its own. */
  constructor(context: DetectionContext, seed: CandidateLine, x0: number, x1: number, followsLinks: boolean) {
    this.context = context;
    this.seed = seed;
    this.followsLinks = followsLinks;
    this.x0 = x0;
    this.x1 = x1;
    this.coverage = new Coverage(0, context.text.layer.frame.width);
    this.firstGlyph = seed.longest.firstGlyph;
    this.lastGlyph = seed.longest.lastGlyph;
    this.addLine(seed);
    this.bottomScore = this.grow(1);
    this.lines.reverse();
    this.topScore = this.grow(-1);
    this.lines.reverse();
  }

  private addLine(line: CandidateLine): void {
    this.lines.push(line);
    this.x0 = Math.min(this.x0, line.x0);
    this.x1 = Math.max(this.x1, line.x1);
    this.phraseCount += line.phrases.length;
    this.numericCount += line.numericCount;
    this.linesSinceNumeric = line.numericCount > 0 ? 0 : this.linesSinceNumeric + 1;
    this.linesSinceLink = line.linkScore > 0 ? 0 : this.linesSinceLink + 1;
    for (let i = 0; i < line.phrases.length; i++) {
      const phrase = line.phrases[i];
      this.coverage.add(phrase.x0, phrase.x1);
      this.firstGlyph = Math.min(this.firstGlyph, phrase.firstGlyph);
      this.lastGlyph = Math.max(this.lastGlyph, phrase.lastGlyph);
    }
  }

  findNextLine(last: CandidateLine, step: number): CandidateLine | null {
    const { rows } = this.context.text;
    const maxPitch = MAX_PITCH_EM * this.seed.longest.size;
    for (let row = last.longest.row + step; row >= 0 && row < rows.length; row += step) {
      if (Math.abs(rows[row][0].y - last.y) > maxPitch) break;
      const line = collectLine(this.context, row, this.x0, this.x1, this.followsLinks);
      if (line !== null) return line;
    }
    return null;
  }

  /** Returns the score of the first line that it did not take. */
  private grow(step: number): number {
    const { seed, context } = this;
    this.linesSinceFullEdge = 0;
    this.linesSinceNumeric = seed.numericCount > 0 ? 0 : 1;
    this.linesSinceLink = 0;
    let last = seed;
    let ahead: CandidateLine[] = [];
    let pendingScore = 0;
    let endScore = -DECISIVE_LOG_ODDS;
    let accepted = { lineCount: this.lines.length, x0: this.x0, x1: this.x1 };
    this.enclosure = null;
    for (
      let line = this.findNextLine(last, step);
      line !== null;
      line = ahead.shift() ?? this.findNextLine(last, step)
    ) {
      if (context.visitCounts[line.longest.id] >= MAX_VISIT_COUNT) break;
      this.fillLookahead(line, ahead, step);
      const pitch = Math.abs(line.y - last.y);
      addFeature('direction', step);
      this.addLineFeatures(line, last, pitch);
      this.addLookaheadFeatures(line, ahead, pitch);
      const crossedEdge = this.addEdgeFeatures(line, last, ahead, step);
      this.addEnclosureFeatures(line, last, step);
      const changesGrid = this.addGridFeatures(line, ahead);
      let score = addTagEvidence(model.score(seed, line), context.tags, seed.longest, line.longest, 'table');
      if (step < 0 && score < 0 && isTightHeader(this, line)) score += STRONG_LOG_ODDS;
      const isCaption =
        line.getLabel() >= FIGURE_LABEL && seed.getLabel() < FIGURE_LABEL && line.phrases.length < seed.phrases.length;
      const isProse =
        ahead.length > 0 &&
        (isParagraph(context, line, ahead[0], this.x1 - this.x0) ||
          introducesTable(line, step < 0 ? last : ahead[0], this.x0, this.x1));
      if (changesGrid || isCaption || isProse || leavesFrame(context, line, last, (this.x0 + this.x1) / 2))
        score = -DECISIVE_LOG_ODDS;
      // A candidate from a stronger seed has judged this border from its other side.
      const owner = context.owners[line.longest.id];
      if (owner !== undefined && owner !== context.owners[last.longest.id]) {
        const ownerScore = step > 0 ? owner.topScore : owner.bottomScore;
        score = ownerScore < MIN_REVISABLE_LOG_ODDS ? ownerScore : score + ownerScore;
      }
      if (pendingScore === 0) endScore = score < 0 ? score : -DECISIVE_LOG_ODDS;
      this.minMargin = Math.min(this.minMargin, Math.abs(score));
      pendingScore = Math.min(0, pendingScore + score);
      if (pendingScore < MIN_PENDING_LOG_ODDS) break;
      if (line.x0 < this.x0 - pitch || line.x1 > this.x1 + pitch) ahead = [];
      this.addLine(line);
      this.pitchSum += pitch;
      this.maxPitch = Math.max(this.maxPitch, pitch);
      this.linesSinceFullEdge = crossedEdge === null ? this.linesSinceFullEdge + 1 : 0;
      if (crossedEdge !== null) {
        const widest = this.widestEdge;
        this.fullEdgeCount++;
        if (widest === null || crossedEdge.to - crossedEdge.from > widest.to - widest.from)
          this.widestEdge = crossedEdge;
      }
      if (pendingScore === 0) accepted = { lineCount: this.lines.length, x0: this.x0, x1: this.x1 };
      last = line;
    }
    this.lines.length = accepted.lineCount;
    this.x0 = accepted.x0;
    this.x1 = accepted.x1;
    return endScore;
  }

  /** Extends `ahead`, the lines beyond `line`, to one that looks like a row. */
  private fillLookahead(line: CandidateLine, ahead: CandidateLine[], step: number): void {
    while (ahead.length < LOOKAHEAD_LINE_COUNT && (ahead.length < 2 || ahead[ahead.length - 1].linkScore < 0)) {
      const next = this.findNextLine(ahead.length > 0 ? ahead[ahead.length - 1] : line, step);
      if (next === null) return;
      ahead.push(next);
    }
  }

  private addLineFeatures(line: CandidateLine, last: CandidateLine, pitch: number): void {
    const { x0, x1, lines } = this;
    const { phrases, longest } = line;
    const em = this.seed.longest.size;
    const first = phrases[0];
    addFeature('tableLineCount', lines.length);
    addFeature('tableMeanPhraseCount', this.phraseCount / lines.length);
    addFeature('tableNumericRatio', this.numericCount / this.phraseCount);
    addFeature('linesSinceNumeric', this.linesSinceNumeric);
    addFeature('linesSinceLink', this.linesSinceLink);
    addFeature('numericRatioChange', line.numericCount / phrases.length - last.numericCount / last.phrases.length);
    addFeature('pitchEm', pitch / em);
    addFeature('pitchToMeanRatio', (pitch * (lines.length - 1)) / this.pitchSum);
    addFeature('pitchToMaxRatio', pitch / this.maxPitch);
    addFeature('phraseCount', phrases.length);
    addFeature('phraseCountRatio', (phrases.length * lines.length) / this.phraseCount);
    addFeature('linkScore', line.linkScore);
    addFeature('numericRatio', line.numericCount / phrases.length);
    addFeature('digitRatio', line.digitCount / line.length);
    addFeature('longestLength', longest.length);
    addFeature('longestWidthRatio', (longest.x1 - longest.x0) / (x1 - x0));
    addFeature('startOffsetEm', (line.x0 - x0) / em);
    addFeature('startRatio', (line.x0 - x0) / (x1 - x0));
    addFeature('endOffsetEm', (x1 - line.x1) / em);
    addFeature('centreOffsetEm', Math.abs(line.x0 + line.x1 - x0 - x1) / em);
    addFeature('sizeRatio', longest.size / em);
    addFlag('isBold', longest.isBold);
    addFlag('hasLastFont', longest.range.run.style.font === last.longest.range.run.style.font);
    addFeature('firstClass', first.firstClass);
    addFeature('firstLength', first.length);
    addFeature('lastClass', phrases[phrases.length - 1].lastClass);
    addFeature('label', line.getLabel());
    const crossedGapCount = countCrossedGaps(this, line);
    addFeature('crossedGapCount', crossedGapCount);
    addFeature(
      'alignedWordsPerGap',
      crossedGapCount === 0 ? Number.NaN : countAlignedWords(this, longest) / crossedGapCount,
    );
    addFeature('alignedRatio', getAlignedRatio(this, line));
    addFeature('columnOverlapRatio', getOverlapRatio(this, line));
    addFeature('minCoverageRatio', this.coverage.getMin(longest.x0, longest.x1) / lines.length);
    addFeature(
      'drawingDistance',
      longest.firstGlyph > this.lastGlyph
        ? getDrawingDistance(this.lastGlyph, first.firstGlyph)
        : Math.min(0, getDrawingDistance(this.firstGlyph, phrases[phrases.length - 1].lastGlyph)),
    );
    addFeature('pageEdgeDistance', 0.5 - Math.abs(line.y / this.context.text.layer.frame.height - 0.5));
    addFeature('lastPhraseCount', last.phrases.length);
    addFeature('lastDigitRatio', last.digitCount / last.length);
    addFeature('lastStartRatio', (last.x0 - x0) / (x1 - x0));
    addFlag('lastIsBold', last.longest.isBold);
  }

  private addLookaheadFeatures(line: CandidateLine, ahead: readonly CandidateLine[], pitch: number): void {
    const next = ahead.length > 0 ? ahead[0] : line;
    let rowIndex = 0;
    let maxCrossedGapCount = 0;
    let labelIndex = Number.NaN;
    for (; rowIndex < ahead.length; rowIndex++) {
      if (!(labelIndex >= 0) && ahead[rowIndex].getLabel() >= FIGURE_LABEL) labelIndex = rowIndex;
      if (ahead[rowIndex].linkScore > 0) break;
      maxCrossedGapCount = Math.max(maxCrossedGapCount, countCrossedGaps(this, ahead[rowIndex]));
    }
    const row = rowIndex < ahead.length ? ahead[rowIndex] : null;
    addFeature('nextPitchRatio', next === line ? Number.NaN : Math.abs(next.y - line.y) / pitch);
    addFeature('nextPhraseCount', next.phrases.length);
    addFeature('nextLongestLength', next.longest.length);
    addFeature('nextDigitRatio', next.digitCount / next.length);
    addFeature('nextStartShiftEm', (next.x0 - line.x0) / line.longest.size);
    addFeature('linesToRow', row === null ? Number.NaN : rowIndex);
    addFeature('rowAlignedRatio', row === null ? Number.NaN : getAlignedRatio(this, row));
    addFeature('rowNumericRatio', row === null ? Number.NaN : row.numericCount / row.phrases.length);
    addFeature('rowStartRatio', row === null ? Number.NaN : (row.x0 - this.x0) / (this.x1 - this.x0));
    addFeature('crossedGapCountToRow', maxCrossedGapCount);
    addFeature('linesToCaption', labelIndex);
  }

  /** Compares the inner vertical edges of the table with those of the next line that has several cells. True if the grid is another one. */
  private addGridFeatures(line: CandidateLine, ahead: readonly CandidateLine[]): boolean {
    const { verticals } = this.context.graphics;
    const { y, longest } = this.seed;
    const row = line.phrases.length > 1 || ahead.length === 0 ? line : ahead[0];
    const own = verticals.findAll(this.x0 + longest.size, this.x1 - longest.size, y, y);
    const next = verticals.findAll(this.x0 + longest.size, this.x1 - longest.size, row.y, row.y);
    let sharedCount = 0;
    for (let i = 0, j = 0; i < own.length && j < next.length;) {
      const distance = own[i].at - next[j].at;
      sharedCount += Math.abs(distance) < MAX_END_MISMATCH_PT ? 1 : 0;
      i += distance < MAX_END_MISMATCH_PT ? 1 : 0;
      j += distance > -MAX_END_MISMATCH_PT ? 1 : 0;
    }
    addFeature('sharedBorderRatio', sharedCount / Math.max(own.length, next.length));
    const changedCount = Math.min(own.length, next.length) - sharedCount;
    addFeature('changedBorderCount', changedCount);
    return changedCount >= MIN_CHANGED_BORDER_COUNT && own.every(isRule) && next.every(isRule);
  }

  private addEnclosureFeatures(line: CandidateLine, last: CandidateLine, step: number): void {
    if (this.enclosure === null || (line.y - this.enclosure.end) * step > 0)
      this.enclosure = findEnclosure(this.context, this, line, last, step);
    const { lineCount, linkedRatio, crossingRatio, captionCount, maxPitch } = this.enclosure;
    addFeature('enclosedLineCount', lineCount);
    addFeature('enclosedLinkedRatio', linkedRatio);
    addFeature('enclosedCrossingRatio', crossingRatio);
    addFeature('enclosedCaptionCount', captionCount);
    addFeature('enclosedMaxPitchEm', maxPitch / this.seed.longest.size);
  }

  /** How far the ends of `edge` are from those of the table's widest edge, or else of its text, in points. */
  private measureMismatch(edge: Edge | null): number {
    if (edge === null) return Number.NaN;
    const { widestEdge } = this;
    return Math.abs(edge.from - (widestEdge?.from ?? this.x0)) + Math.abs(edge.to - (widestEdge?.to ?? this.x1));
  }

  /** Returns the edge across the table between `last` and `line`, if there is one. */
  private addEdgeFeatures(
    line: CandidateLine,
    last: CandidateLine,
    ahead: readonly CandidateLine[],
    step: number,
  ): Edge | null {
    const { horizontals, verticals } = this.context.graphics;
    const { x0, x1 } = this;
    const em = this.seed.longest.size;
    const top = Math.min(line.y, last.y);
    const bottom = Math.max(line.y, last.y);
    const between = horizontals.findAll(top, bottom, x0, x1);
    let fullEdge: Edge | null = null;
    let fullTop = bottom;
    let fullBottom = top;
    let coveredWidth = 0;
    for (let i = 0; i < between.length; i++) {
      const edge = between[i];
      const width = Math.min(edge.to, x1) - Math.max(edge.from, x0);
      coveredWidth += width;
      if (width < MIN_FULL_EDGE_RATIO * (x1 - x0)) continue;
      if (fullEdge === null || edge.isRule) fullEdge = edge;
      fullTop = Math.min(fullTop, edge.at);
      fullBottom = Math.max(fullBottom, edge.at);
    }
    addFeature('edgeCoverageRatio', coveredWidth / (x1 - x0));
    addFeature('fullEdgeSpreadEm', fullEdge === null ? -1 : (fullBottom - fullTop) / em);
    addFeature('fullEdgeMismatchPt', this.measureMismatch(fullEdge));
    addFeature('fullEdgeDistanceEm', fullEdge === null ? Number.NaN : Math.abs(fullEdge.at - line.y) / em);
    addFeature('tableFullEdgeCount', this.fullEdgeCount);
    addFeature('tableFullEdgeRatio', this.fullEdgeCount / this.lines.length);
    addFeature('linesSinceFullEdge', this.linesSinceFullEdge);

    const inset = ((1 - MIN_FULL_EDGE_RATIO) / 2) * (x1 - x0);
    const beyond = horizontals.findFirst(line.y, line.y + step * MAX_EDGE_DISTANCE_EM * em, x0 + inset, x1 - inset);
    let lineCount = 0;
    while (beyond !== null && lineCount < ahead.length && (beyond.at - ahead[lineCount].y) * step > 0) lineCount++;
    addFeature('nextEdgeDistanceEm', beyond === null ? Number.NaN : Math.abs(beyond.at - line.y) / em);
    addFeature('nextEdgeMismatchPt', this.measureMismatch(beyond));
    addFeature('linesToNextEdge', beyond === null ? Number.NaN : lineCount);

    const sides = verticals.findAll(x0 - MAX_SIDE_DISTANCE_EM * em, x1 + MAX_SIDE_DISTANCE_EM * em, top, bottom);
    let sharedCount = 0;
    let sharedInnerCount = 0;
    let endedCount = 0;
    let startedCount = 0;
    for (let i = 0; i < sides.length; i++) {
      const { at, from, to } = sides[i];
      const passesLine = from < line.y && to > line.y;
      const passesLast = from < last.y && to > last.y;
      sharedCount += passesLine && passesLast ? 1 : 0;
      sharedInnerCount += passesLine && passesLast && at > x0 && at < x1 ? 1 : 0;
      endedCount += passesLast && !passesLine ? 1 : 0;
      startedCount += passesLine && !passesLast ? 1 : 0;
    }
    addFeature('sharedVerticalCount', sharedCount);
    addFeature('sharedInnerVerticalCount', sharedInnerCount);
    addFeature('endedVerticalCount', endedCount);
    addFeature('startedVerticalCount', startedCount);
    return fullEdge;
  }
}
