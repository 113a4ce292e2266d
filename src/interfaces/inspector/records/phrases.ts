// The label or the value that a user points at. `words` are a page's, in reading order.
import type { Box, PlacedText, Point, Word } from '../../../index.ts';
import {
  computeEnclosingBox,
  containsCentre,
  containsPoint,
  growBox,
  measureOverlapX,
  measureOverlapY,
} from '../../../model/box.ts';

/** As in records, a wider gap separates cells. */
const MAX_WORD_GAP_EM = 0.75;
const MIN_LINE_OVERLAP_EM = 0.5;
const MAX_POINTER_DISTANCE_PT = 2;

function areAdjacent(a: Word, b: Word): boolean {
  const [along, across] =
    a.angle % 180 === 0
      ? [measureOverlapX(a, b), measureOverlapY(a, b)]
      : [measureOverlapY(a, b), measureOverlapX(a, b)];
  return -along <= MAX_WORD_GAP_EM * a.size && across >= MIN_LINE_OVERLAP_EM * Math.min(a.size, b.size);
}

const joinWords = (words: readonly Word[]): PlacedText | undefined =>
  words.length > 0 ? { text: words.map(({ text }) => text).join(' '), ...computeEnclosingBox(words) } : undefined;

/** The word at `point`, and its neighbours in the same cell that pass `belongs`. A colon ends a phrase. */
function findPhrase(words: readonly Word[], { x, y }: Point, belongs: (word: Word) => boolean): PlacedText | undefined {
  const index = words.findIndex((word) => containsPoint(growBox(word, MAX_POINTER_DISTANCE_PT), x, y));
  if (index < 0) return undefined;
  const continues = (left: number): boolean =>
    left >= 0 &&
    left + 1 < words.length &&
    areAdjacent(words[left], words[left + 1]) &&
    !/[:：]$/.test(words[left].text);
  let [first, last] = [index, index];
  while (continues(first - 1) && belongs(words[first - 1])) first--;
  while (continues(last) && belongs(words[last + 1])) last++;
  return joinWords(words.slice(first, last + 1));
}

/** A label has no digits, since those change from file to file. */
export const findLabel = (words: readonly Word[], point: Point) =>
  findPhrase(words, point, ({ text }) => !/\d/.test(text));

export const findValue = (words: readonly Word[], point: Point, label: Box | undefined) =>
  findPhrase(words, point, (word) => !label || !containsCentre(label, word));

export const findTextIn = (words: readonly Word[], box: Box) =>
  joinWords(words.filter((word) => containsCentre(box, word)));

/** The phrases under `header`, from the nearest. */
export function listPhrasesBelow(words: readonly Word[], header: Box): PlacedText[] {
  const below = words.filter(
    (word) => measureOverlapX(word, header) > 0 && word.top > header.bottom - MAX_POINTER_DISTANCE_PT,
  );
  return below
    .sort((a, b) => a.top - b.top)
    .slice(0, MAX_SAMPLE_COUNT)
    .flatMap(({ x0, x1, top, bottom }) => findValue(words, { x: (x0 + x1) / 2, y: (top + bottom) / 2 }, header) ?? []);
}

/** A header may have further lines, which come before the first value. */
const MAX_SAMPLE_COUNT = 3;
