// Finds the numbers that manuscripts, pleadings and transcripts print in a margin or a gutter, beside their lines.
import { countWhere } from '../../model/arrays.ts';
import { computeEnclosingBox } from '../../model/box.ts';
import { DECISIVE_LOG_ODDS } from '../scoring/tree-model.ts';
import { LOWER_CASE } from '../text/character-classes.ts';
import { endsSentence } from '../text/continuation.ts';
import { hasYear } from '../text/predicates.ts';
import type { Phrase } from '../text/text-index.ts';
import type { LayerIndex } from './page-index.ts';
import type { Candidate } from './selection.ts';

const MIN_NUMBER_COUNT = 5;
const MAX_DIGIT_COUNT = 4;
/** Every line has a number, or every fifth or tenth. */
const MAX_STEP = 10;
/** OCR misses some of the numbers in the gutter of a patent, which are multiples of this. */
const SPARSE_STEP = 5;
const MIN_PROSE_LENGTH = 30;
/** Sentences run on past line numbers, and not past the numbers of list items, references or table rows. */
const MIN_RUN_ON_RATIO = 0.3;
const FULL_LINE_RATIO = 0.8;
const MAX_HEADER_DISTANCE_EM = 2.5;
/** Lines with several phrases, of which one is short, are the rows of a table, when there are more than this. */
const MAX_TABULAR_RATIO = 0.3;
/** A pleading numbers its whole page, in step with the lines or not, and whatever is on it. */
const MIN_PLEADING_NUMBER_COUNT = 24;
const MAX_PLEADING_NUMBER_COUNT = 28;
const MIN_PLEADING_HEIGHT_RATIO = 0.7;

/** A candidate for each column of line numbers in `layer`. */
export function findLineNumberCandidates(layer: LayerIndex): Candidate[] {
  const candidates: Candidate[] = [];
  const all = layer.text.phrases;
  let visited: Set<Phrase> | null = null;
  for (let i = 0; i < all.length; i++) {
    if (!isInteger(all[i]) || !isInteger(all[i].below) || visited?.has(all[i])) continue;
    const phrases = followSequence(all[i]);
    if (phrases.length < MIN_NUMBER_COUNT) continue;
    visited ??= new Set();
    for (const phrase of phrases) visited.add(phrase);
    if (!areLineNumbers(phrases, layer) || areInRuledRows(phrases, layer)) continue;
    const box = computeEnclosingBox(phrases.map((phrase) => phrase.range));
    candidates.push({ kind: 'line-numbers', layer, box, phrases, score: DECISIVE_LOG_ODDS, extentMargin: Infinity });
  }
  return candidates;
}

const isInteger = (phrase: Phrase | null): phrase is Phrase =>
  phrase !== null && phrase.digitCount === phrase.length && phrase.length <= MAX_DIGIT_COUNT;

/** The numbers from `first` down that rise by a constant step, with no text between them. */
function followSequence(first: Phrase): Phrase[] {
  const sequence = [first];
  let value = Number(first.range.text);
  let expectedStep = 0;
  for (let next = first.below; isInteger(next); next = next.below) {
    const step = Number(next.range.text) - value;
    expectedStep ||= step;
    const isSparse = value % SPARSE_STEP === 0 && step % SPARSE_STEP === 0 && step <= 2 * MAX_STEP;
    if (!(step > 0 && (isSparse || (step === expectedStep && step <= MAX_STEP)))) break;
    value += step;
    sequence.push(next);
  }
  return sequence;
}

function areLineNumbers(numbers: readonly Phrase[], { text }: LayerIndex): boolean {
  const [first, last] = [numbers[0], numbers[numbers.length - 1]];
  // The entries of a chronology start with years.
  if (hasYear(first.range.text) && hasYear(last.range.text)) return false;
  const header = first.above;
  const hasHeader = header !== null && header.length < MIN_PROSE_LENGTH && header.letterCount > 0;
  if (hasHeader && first.y - header.y < MAX_HEADER_DISTANCE_EM * first.size) return false;
  let tabularCount = 0;
  let maxWidth = 0;
  for (let index = first.row; index <= last.row; index++) {
    const line = text.rows[index].filter((phrase) => !isInteger(phrase) || phrase.x0 > last.x1 || phrase.x1 < last.x0);
    if (line.length > 1 && line.some((phrase) => phrase.length < MIN_PROSE_LENGTH / 2)) tabularCount++;
    for (const { x0, x1 } of line) maxWidth = Math.max(maxWidth, x1 - x0);
  }
  if (tabularCount > MAX_TABULAR_RATIO * (last.row - first.row + 1)) return false;

  let lineCount = 0;
  let runOnCount = 0;
  for (const number of numbers) {
    const line = number.right ?? number.left;
    if (line === null) continue;
    if (line.row === number.row) lineCount++;
    const { above } = line;
    const followsFullLine =
      above !== null && above.length >= MIN_PROSE_LENGTH && above.x1 - above.x0 > FULL_LINE_RATIO * maxWidth;
    if (followsFullLine && line.firstClass === LOWER_CASE && !endsSentence(above.range.text)) runOnCount++;
  }
  const isPleading =
    first.left === null &&
    first.range.text === '1' &&
    numbers.length >= MIN_PLEADING_NUMBER_COUNT &&
    numbers.length <= MAX_PLEADING_NUMBER_COUNT &&
    lineCount < numbers.length &&
    last.y - first.y > MIN_PLEADING_HEIGHT_RATIO * text.layer.frame.height &&
    isEvenlySpaced(numbers);
  return isPleading || (runOnCount > 1 && runOnCount >= MIN_RUN_ON_RATIO * numbers.length);
}

/** True if a rule lies between most of `numbers`, as in the first column of a ruled table. */
function areInRuledRows(numbers: readonly Phrase[], { graphics }: LayerIndex): boolean {
  const hasRuleAbove = ({ x0, x1, y }: Phrase, index: number): boolean =>
    index > 0 && graphics.horizontals.findFirst(numbers[index - 1].y, y, x0, x1)?.isRule === true;
  return 2 * countWhere(numbers, hasRuleAbove) > numbers.length;
}

function isEvenlySpaced(numbers: readonly Phrase[]): boolean {
  const pitch = numbers[1].y - numbers[0].y;
  return numbers.every(({ y, size }, index) => Math.abs(y - numbers[0].y - index * pitch) < size);
}
