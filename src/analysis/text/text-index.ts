// The phrases of one layer with their features and neighbours, computed once. Later stages only read them.
import { BLANK, DIGIT, getCharacterClass, IDEOGRAPH, OPERATOR, PERIOD, UPPER_CASE } from './character-classes.ts';
import { isBold } from './spans.ts';
import type { TextLayer, TextRange } from './text-layer.ts';

/** The middle of lower-case letters lies this far above the baseline, whatever the font's metrics say. */
const MIDDLE_EM = 0.3;
/** Phrases whose middles are closer than this are side by side. It is over half of the usual leading of 1.2. */
const SIDE_BY_SIDE_EM = 0.8;
/** Neighbours are searched among this many phrases, which keeps the time linear. */
const MAX_SEARCHED_PHRASES = 120;
const DEFAULT_SIZE_PT = 10;

/** A phrase, or a part of one, with the counts that models read. Its box is in its layer's frame. */
export class Phrase {
  declare readonly range: TextRange;
  /** Its index in `TextIndex.phrases`. A part has the id of its whole. */
  declare readonly id: number;
  declare readonly row: number;
  declare readonly x0: number;
  declare readonly x1: number;
  /** The middle of its lower-case letters. */
  declare readonly y: number;
  declare readonly size: number;
  /** In characters. An ideograph counts as two. */
  declare readonly length: number;
  declare readonly wordCount: number;
  declare readonly letterCount: number;
  declare readonly capitalCount: number;
  declare readonly digitCount: number;
  declare readonly periodCount: number;
  declare readonly operatorCount: number;
  declare readonly firstClass: number;
  declare readonly lastClass: number;
  /** Its first and last glyph, in drawing order. */
  declare readonly firstGlyph: number;
  declare readonly lastGlyph: number;
  declare readonly isBold: boolean;
  /** The nearest phrase in each direction. */
  declare left: Phrase | null;
  declare right: Phrase | null;
  declare above: Phrase | null;
  declare below: Phrase | null;

  constructor(range: TextRange, id: number, row: number) {
    const { from, to, layer } = range;
    const { characters } = layer;
    let letterCount = 0;
    let capitalCount = 0;
    let ideographCount = 0;
    let digitCount = 0;
    let periodCount = 0;
    let operatorCount = 0;
    let wordCount = 1;
    for (let offset = from; offset < to; offset++) {
      const characterClass = getCharacterClass(characters.charCodeAt(offset));
      letterCount += characterClass <= UPPER_CASE ? 1 : 0;
      capitalCount += characterClass === UPPER_CASE ? 1 : 0;
      ideographCount += characterClass === IDEOGRAPH ? 1 : 0;
      digitCount += characterClass === DIGIT ? 1 : 0;
      periodCount += characterClass === PERIOD ? 1 : 0;
      operatorCount += characterClass === OPERATOR ? 1 : 0;
      wordCount += characterClass === BLANK ? 1 : 0;
    }
    this.range = range;
    this.id = id;
    this.row = row;
    this.x0 = range.x0;
    this.x1 = range.x1;
    this.y = range.baseline - MIDDLE_EM * range.size;
    this.size = Math.max(range.size, Number.EPSILON);
    this.length = to - from + ideographCount;
    this.wordCount = wordCount;
    this.letterCount = letterCount + ideographCount;
    this.capitalCount = capitalCount;
    this.digitCount = digitCount;
    this.periodCount = periodCount;
    this.operatorCount = operatorCount;
    this.firstClass = getCharacterClass(characters.charCodeAt(from));
    this.lastClass = getCharacterClass(characters.charCodeAt(to - 1));
    this.firstGlyph = layer.glyphAt[from];
    this.lastGlyph = layer.glyphAt[to - 1];
    this.isBold = isBold(range.run);
    this.left = null;
    this.right = null;
    this.above = null;
    this.below = null;
  }

  /** The part between two offsets of its layer. Neither end may be a space. */
  slice(from: number, to: number): Phrase {
    const { range } = this;
    return from === range.from && to === range.to ? this : new Phrase(range.layer.range(from, to), this.id, this.row);
  }
}

/** True if `text` has more digits than letters. */
export const isNumeric = (text: { digitCount: number; letterCount: number }): boolean =>
  text.digitCount > text.letterCount;

export interface TextIndex {
  readonly layer: TextLayer;
  /** Top to bottom, then left to right. */
  readonly phrases: readonly Phrase[];
  readonly rows: readonly (readonly Phrase[])[];
  /** The font size that has the most characters. */
  readonly em: number;
}

export function indexText(layer: TextLayer): TextIndex {
  const phrases: Phrase[] = [];
  const rows: Phrase[][] = [];
  for (const ranges of layer.rows) {
    const first = phrases.length;
    for (let i = 0; i < ranges.length; i++) phrases.push(new Phrase(ranges[i], phrases.length, rows.length));
    rows.push(phrases.slice(first));
  }
  for (let id = 0; id < phrases.length; id++) {
    const phrase = phrases[id];
    phrase.above = findVerticalNeighbour(phrases, phrase, -1);
    phrase.below = findVerticalNeighbour(phrases, phrase, 1);
    const right = findRightNeighbour(rows, phrase);
    phrase.right = right;
    if (right !== null && (right.left === null || right.left.x1 < phrase.x1)) right.left = phrase;
  }
  return { layer, phrases, rows, em: findUsualSize(layer.phrases) };
}

function findVerticalNeighbour(phrases: readonly Phrase[], phrase: Phrase, step: number): Phrase | null {
  let id = phrase.id + step;
  for (let count = 0; count < MAX_SEARCHED_PHRASES && id >= 0 && id < phrases.length; count++, id += step) {
    const other = phrases[id];
    if (other.x0 < phrase.x1 && other.x1 > phrase.x0 && other.row !== phrase.row) return other;
  }
  return null;
}

function findRightNeighbour(rows: readonly Phrase[][], phrase: Phrase): Phrase | null {
  const row = rows[phrase.row];
  const nextIndex = phrase.id - row[0].id + 1;
  let nearest = nextIndex < row.length ? row[nextIndex] : null;
  const maxDistance = SIDE_BY_SIDE_EM * phrase.size;
  for (let step = -1; step <= 1; step += 2) {
    for (let index = phrase.row + step; index >= 0 && index < rows.length; index += step) {
      if (Math.abs(rows[index][0].y - phrase.y) > maxDistance) break;
      const position = countStartingBefore(rows[index], phrase.x1);
      if (position === rows[index].length) continue;
      const other = rows[index][position];
      if (nearest === null || other.x1 < nearest.x0) nearest = other;
    }
  }
  return nearest;
}

/** The number of phrases in `row`, which is sorted left to right, that start before `x`. */
export function countStartingBefore(row: readonly Phrase[], x: number): number {
  let low = 0;
  let high = row.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (row[middle].x0 < x) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The font size that has the most characters in `ranges`, to a tenth of a point. */
export function findUsualSize(ranges: readonly TextRange[]): number {
  const counts = new Map<number, number>();
  let usualTenths = 10 * DEFAULT_SIZE_PT;
  let maxCount = 0;
  for (let i = 0; i < ranges.length;) {
    const { size } = ranges[i];
    const tenths = Math.round(size * 10);
    let count = counts.get(tenths) ?? 0;
    for (; i < ranges.length && Object.is(ranges[i].size, size); i++) count += ranges[i].to - ranges[i].from;
    counts.set(tenths, count);
    if (count <= maxCount) continue;
    usualTenths = tenths;
    maxCount = count;
  }
  return Math.max(usualTenths, 1) / 10;
}
