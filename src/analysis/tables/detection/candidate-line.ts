import { findLabel, NO_LABEL } from '../../text/labels.ts';
import { countStartingBefore, isNumeric, type Phrase } from '../../text/text-index.ts';
import type { DetectionContext } from './context.ts';
import { getRowLinkScore, NO_LINK } from './row-links.ts';

/** The phrases of one row that a table may take, with their sums. */
export class CandidateLine {
  declare readonly phrases: readonly Phrase[];
  declare readonly longest: Phrase;
  declare readonly x0: number;
  declare readonly x1: number;
  declare readonly y: number;
  declare readonly length: number;
  declare readonly digitCount: number;
  declare readonly numericCount: number;
  /** The best link of one of its phrases. */
  declare readonly linkScore: number;
  declare private cachedLabel: number;

  /** `phrases` is not empty, and runs left to right. */
  constructor(phrases: readonly Phrase[], linkScores: Float32Array) {
    let longest = phrases[0];
    let x1 = longest.x1;
    let length = 0;
    let digitCount = 0;
    let numericCount = 0;
    let linkScore = NO_LINK - 0.5;
    for (let i = 0; i < phrases.length; i++) {
      const phrase = phrases[i];
      if (phrase.length > longest.length) longest = phrase;
      x1 = Math.max(x1, phrase.x1);
      length += phrase.length;
      digitCount += phrase.digitCount;
      numericCount += isNumeric(phrase) ? 1 : 0;
      // A neighbour in another row, such as a label that is centred beside two lines, counts too.
      const { left, right } = phrase;
      if (i < phrases.length - 1 || (right !== null && right.row !== phrase.row))
        linkScore = Math.max(linkScore, linkScores[phrase.id]);
      if (left !== null && left.row !== phrase.row) linkScore = Math.max(linkScore, linkScores[left.id]);
    }
    this.phrases = phrases;
    this.longest = longest;
    this.x0 = phrases[0].x0;
    this.x1 = x1;
    this.y = longest.y;
    this.length = length;
    this.digitCount = digitCount;
    this.numericCount = numericCount;
    this.linkScore = linkScore;
    this.cachedLabel = numericCount > 1 ? NO_LABEL : -1;
  }

  /** The kind of caption or note label that it starts with. */
  getLabel(): number {
    if (this.cachedLabel < 0) this.cachedLabel = findLabel(this.phrases[0].range.text).kind;
    return this.cachedLabel;
  }
}

/**
 * The phrases of row `rowIndex` that reach into the range `x0` to `x1`, or null if there are none.
 * With `followsLinks`, also those that are linked to them.
 */
export function collectLine(
  { text, linkScores }: DetectionContext,
  rowIndex: number,
  x0: number,
  x1: number,
  followsLinks: boolean,
): CandidateLine | null {
  const row = text.rows[rowIndex];
  let end = countStartingBefore(row, x1);
  let first = end;
  while (first > 0 && row[first - 1].x1 > x0) first--;
  if (first === end) return null;
  while (followsLinks && first > 0 && getRowLinkScore(linkScores, row[first - 1], row[first]) > 0) first--;
  while (followsLinks && end < row.length && getRowLinkScore(linkScores, row[end - 1], row[end]) > 0) end++;
  return new CandidateLine(end - first === row.length ? row : row.slice(first, end), linkScores);
}
