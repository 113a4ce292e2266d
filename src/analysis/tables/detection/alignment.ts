// How a line fits the columns of the lines that a growing table has taken.
import type { Phrase } from '../../text/text-index.ts';
import type { Coverage } from '../coverage.ts';
import type { CandidateLine } from './candidate-line.ts';

/** One word may start at a column by chance. */
const MIN_ALIGNED_WORD_COUNT = 2;
/** Spanning cells may cover a whitespace gap in this ratio of the lines. */
const MAX_GAP_COVERAGE_RATIO = 0.2;

export interface GrownLines {
  readonly lines: readonly CandidateLine[];
  readonly coverage: Coverage;
}

/** The most whitespace gaps of the table that one phrase of `line` crosses. */
export function countCrossedGaps(table: GrownLines, { phrases }: CandidateLine): number {
  const maxCount = Math.floor(MAX_GAP_COVERAGE_RATIO * table.lines.length);
  let count = 0;
  for (let i = 0; i < phrases.length; i++)
    count = Math.max(count, table.coverage.countGaps(phrases[i].x0, phrases[i].x1, maxCount));
  return count;
}

export function getAlignedRatio(table: GrownLines, { phrases }: CandidateLine): number {
  let count = 0;
  for (let i = 0; i < phrases.length; i++)
    count += table.coverage.countAligned(phrases[i].x0, phrases[i].x1) > 0 ? 1 : 0;
  return count / phrases.length;
}

/** The ratio of the line's phrases that stand over or under the table's text, without crossing a gap. */
export function getOverlapRatio(table: GrownLines, { phrases }: CandidateLine): number {
  const maxCount = Math.floor(MAX_GAP_COVERAGE_RATIO * table.lines.length);
  let count = 0;
  for (let i = 0; i < phrases.length; i++) {
    const { x0, x1 } = phrases[i];
    count += table.coverage.getMax(x0, x1) > maxCount && table.coverage.countGaps(x0, x1, maxCount) === 0 ? 1 : 0;
  }
  return count / phrases.length;
}

/** The words after the first that start where a column does, as those of a tightly set header do. */
export function countAlignedWords(table: GrownLines, { range: { layer, from }, wordCount }: Phrase): number {
  let count = 0;
  for (let word = 1, at = from; word < wordCount; word++) {
    at = layer.characters.indexOf(' ', at + 1);
    count +=
      2 * table.coverage.countStarts(layer.model.glyphs.start[layer.glyphAt[at + 1]]) > table.lines.length ? 1 : 0;
  }
  return count;
}

/** True if `line` is one phrase with a word at the start of every column: a header whose names fill their columns. */
export function isTightHeader(table: GrownLines, line: CandidateLine): boolean {
  if (line.phrases.length > 1) return false;
  const gapCount = countCrossedGaps(table, line);
  return gapCount >= MIN_ALIGNED_WORD_COUNT && countAlignedWords(table, line.longest) === gapCount;
}
