// An engine gives boxes of ink. The page model wants what a typesetter knows: baselines, sizes and weights.
import { computeLowerMedian } from '../../model/arrays.ts';
import { getHeight } from '../../model/box.ts';
import type { GreyImage, OcrWord } from '../../model/ocr.ts';

/** Words on one baseline, in one type. Lengths are in pixels. */
export interface SetPhrase {
  words: OcrWord[];
  baseline: number;
  size: number;
  bold: boolean;
}

const TALL = /[\p{Lu}\p{Lo}\dbdfhijkl!?%&/()[\]]/u;
const DESCENDING = /[gjpqyçJQ,;$@/|_(){}[\]]/;
const LETTER = /[\p{L}\d]/u;
const TALL_EM = 0.7;
const SHORT_EM = 0.49;
/** Of a word's height. */
const MAX_DESCENT_RATIO = 0.36;
/** Words further apart than this many of their heights may be in different cells or columns. */
const PHRASE_GAP_HEIGHTS = 1.1;
/** Sizes within this ratio of a commoner one are taken to be that size. */
const SAME_SIZE_RATIO = 1.14;
const BOLD_STROKE_RATIO = 1.25;
/** Strokes cannot be told apart in fewer characters. */
const MIN_WEIGHED_CHARACTERS = 4;

const getLength = (words: OcrWord[]): number => words.reduce((sum, word) => sum + word.text.length, 0);

export function typeset(lines: OcrWord[][], image: GreyImage, ink: number): SetPhrase[] {
  const phrases = lines.flatMap((line) => buildLinePhrases(line, image, ink));
  unifySizes(phrases);
  const strokes = phrases.map(({ words, size }) => strokeWidth(words, image, ink) / size);
  const usual = computeLowerMedian(phrases.flatMap(({ words }, i) => words.map(() => strokes[i])));
  phrases.forEach((phrase, i) => {
    phrase.bold = strokes[i] > BOLD_STROKE_RATIO * usual && getLength(phrase.words) >= MIN_WEIGHED_CHARACTERS;
  });
  return phrases;
}

function buildLinePhrases(line: OcrWord[], image: GreyImage, ink: number): SetPhrase[] {
  const groups: OcrWord[][] = [];
  const widestGap = PHRASE_GAP_HEIGHTS * computeLowerMedian(line.map(getHeight));
  let right = -Infinity;
  for (const word of line.toSorted((a, b) => a.x0 - b.x0)) {
    if (word.x0 - right > widestGap) groups.push([]);
    groups[groups.length - 1].push(word);
    right = word.x1;
  }
  const lettered = (words: OcrWord[]): OcrWord[] => words.filter(({ text }) => LETTER.test(text));
  return groups.map((words) => {
    // Dashes and bullets do not show their size or baseline, but the rest of their line does.
    const guides = [lettered(words), lettered(line)].find((some) => some.length > 0);
    if (!guides) return { words, baseline: words[0].bottom, size: 0, bold: false };
    const baseline = computeBaseline(guides, image, ink);
    const tall = guides.filter(({ text }) => TALL.test(text));
    const rise = computeLowerMedian((tall.length > 0 ? tall : guides).map(({ top }) => baseline - top));
    return { words, baseline, size: Math.max(1, rise / (tall.length > 0 ? TALL_EM : SHORT_EM)), bold: false };
  });
}

/** Where the ink thins out most, among the rows that descenders leave possible. */
function computeBaseline(words: OcrWord[], { data, width }: GreyImage, ink: number): number {
  const inkOnRow = (y: number): number => {
    let count = 0;
    for (const { x0, x1 } of words) for (let x = x0; x < x1; x++) if (data[y * width + x] < ink) count++;
    return count;
  };
  const standing = words.filter(({ text }) => !DESCENDING.test(text));
  if (standing.length > 0) return computeLowerMedian(standing.map(({ bottom }) => bottom));
  const bottom = computeLowerMedian(words.map((word) => word.bottom));
  const height = computeLowerMedian(words.map(getHeight));
  const rows = Array.from({ length: Math.ceil(MAX_DESCENT_RATIO * height) }, (_, i) => bottom - i);
  const drops = rows.map((y) => inkOnRow(y - 2) - inkOnRow(y));
  return rows[drops.indexOf(Math.max(...drops))];
}

/** Measuring blurs each size into many, which would look like headings and scripts. Size 0 becomes the commonest. */
function unifySizes(phrases: SetPhrase[]): void {
  const weights = new Map<number, number>();
  for (const { size, words } of phrases)
    weights.set(Math.round(size), (weights.get(Math.round(size)) ?? 0) + getLength(words));
  weights.delete(0);
  const isNear = (a: number, b: number): boolean => Math.max(a / b, b / a) <= SAME_SIZE_RATIO;
  const kept: number[] = [];
  for (const [size] of [...weights].sort((a, b) => b[1] - a[1]))
    if (!kept.some((other) => isNear(size, other))) kept.push(size);
  for (const phrase of phrases) {
    const measured = Math.round(phrase.size);
    phrase.size = kept.find((size) => measured === 0 || isNear(measured, size)) ?? getHeight(phrase.words[0]);
  }
}

/** Twice the ink's area over the length of its outline. */
function strokeWidth(words: OcrWord[], { data, width }: GreyImage, ink: number): number {
  let [area, edges] = [0, 0];
  for (const { x0, top, x1, bottom } of words) {
    for (let y = top; y < bottom; y++) {
      for (let at = y * width + x0; at < y * width + x1; at++) {
        if (data[at] >= ink) continue;
        area++;
        edges += Number(data[at + 1] >= ink) + Number(data[at + width] >= ink);
      }
    }
  }
  return area / (edges || 1);
}
