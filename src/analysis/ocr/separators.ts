// Engines drop the point of a tightly set number, which changes its value. The ink still shows it.
import { type Box, computeEnclosingBox, extend, getHeight, getWidth } from '../../model/box.ts';
import type { GreyImage, OcrWord } from '../../model/ocr.ts';

const FIRST_DIGITS = /^\d{2,}(?![\d.,])/;
const LAST_DIGITS = /(?<![\d.,])\d{2,}$/;
// In heights of a digit.
const MIN_DIGIT_HEIGHT = 0.85;
const MAX_DIGIT_WIDTH = 0.9;
const POINT_SIDE = [0.1, 0.3];
const MAX_COMMA_HEIGHT = 0.5;
const BASELINE_TOLERANCE = 0.09;

/** The word with the points and commas that its ink has between the digits that begin or end it. */
export function withSeparators(word: OcrWord, image: GreyImage, ink: number): OcrWord {
  if (!(FIRST_DIGITS.test(word.text) || LAST_DIGITS.test(word.text))) return word;
  const blots = findBlobs(word, image, ink).sort((a, b) => a.x0 + a.x1 - b.x0 - b.x1);
  const backwards = (text: string): string => [...text].reverse().join('');
  const text = word.text
    .replace(FIRST_DIGITS, (digits) => separated(digits, blots))
    .replace(LAST_DIGITS, (digits) => backwards(separated(backwards(digits), blots.toReversed())));
  return { ...word, text };
}

/** Changes nothing unless the blots begin with just these digits and separators between them. */
function separated(digits: string, blots: Box[]): string {
  const tall = blots
    .filter((blot) => getHeight(blot) >= MIN_DIGIT_HEIGHT * getHeight(blots[0]))
    .slice(0, digits.length);
  const line = computeEnclosingBox(tall);
  const areDigits = tall.every(
    (blot) =>
      getHeight(blot) >= MIN_DIGIT_HEIGHT * getHeight(line) && getWidth(blot) < MAX_DIGIT_WIDTH * getHeight(line),
  );
  if (tall.length < digits.length || !areDigits) return digits;
  const text = blots
    .slice(0, blots.indexOf(tall[tall.length - 1]) + 1)
    .map((blot) => digits[tall.indexOf(blot)] ?? findSeparator(blot, line))
    .join('');
  return /^\d+(?:[.,]\d+)+$/.test(text) ? text : digits;
}

function findSeparator(blot: Box, line: Box): string {
  const [width, height, drop] = [getWidth(blot), getHeight(blot), blot.bottom - line.bottom].map(
    (length) => length / getHeight(line),
  );
  if (Math.min(width, height) < POINT_SIDE[0] || width > POINT_SIDE[1]) return '?';
  if (Math.abs(drop) <= BASELINE_TOLERANCE && height <= POINT_SIDE[1]) return '.';
  return drop > BASELINE_TOLERANCE && drop < height && height <= MAX_COMMA_HEIGHT ? ',' : '?';
}

/** The connected patches of ink in a box. */
function findBlobs(box: Box, { data, width }: GreyImage, ink: number): Box[] {
  const seen = new Set<number>();
  const blots: Box[] = [];
  const isNew = (x: number, y: number): boolean =>
    x >= box.x0 &&
    x < box.x1 &&
    y >= box.top &&
    y < box.bottom &&
    data[y * width + x] < ink &&
    !seen.has(y * width + x);
  for (let y = box.top; y < box.bottom; y++) {
    for (let x = box.x0; x < box.x1; x++) {
      if (!isNew(x, y)) continue;
      const blot = { x0: x, top: y, x1: x, bottom: y };
      const queue = [[x, y]];
      for (const [u, v] of queue) {
        if (!isNew(u, v)) continue;
        seen.add(v * width + u);
        extend(blot, { x0: u, top: v, x1: u + 1, bottom: v + 1 });
        queue.push([u - 1, v], [u + 1, v], [u, v - 1], [u, v + 1]);
      }
      blots.push(blot);
    }
  }
  return blots;
}
