import { hasYear } from '../../text/predicates.ts';
import type { Phrase } from '../../text/text-index.ts';

export const COLUMNS = 0;
export const ROWS = 1;
export type Axis = typeof COLUMNS | typeof ROWS;

/** A line claims this much above and below its middle. Lines at the usual leading of 1.2 then stay apart. */
export const HALF_LINE_EM = 0.42;

/** A range along one axis, in points and as the first and last column or row that it covers. */
export class Extent {
  declare start: number;
  declare end: number;
  declare first: number;
  declare last: number;

  constructor(start: number, end: number) {
    this.start = start;
    this.end = end;
    this.first = 0;
    this.last = 0;
  }
}

/** The part of a line that belongs to one cell. A cell's first fragment stands for the cell. */
export class CellFragment {
  /** In reading order. */
  declare readonly phrases: Phrase[];
  declare text: string;
  /** In a right-to-left table, x is negated. */
  declare readonly x: Extent;
  declare readonly y: Extent;
  declare middle: number;
  declare size: number;
  declare length: number;
  declare digitCount: number;
  declare letterCount: number;
  declare readonly isBold: boolean;
  declare readonly isRotated: boolean;
  declare line: number;
  /** The log-odds that it is in one cell with the fragment to its left, and with the one above it. */
  declare gapScore: number;
  declare wrapScore: number;
  /** Its neighbours in its column. */
  declare above: CellFragment | null;
  declare below: CellFragment | null;
  /** The next fragment of its cell. */
  declare next: CellFragment | null;

  constructor(phrase: Phrase, x0: number, x1: number, middle: number, halfHeight: number, isRotated: boolean) {
    this.phrases = [phrase];
    this.text = phrase.range.text;
    this.x = new Extent(x0, Math.max(x0, x1));
    this.y = new Extent(middle - halfHeight, middle + halfHeight);
    this.middle = middle;
    this.size = phrase.size;
    this.length = phrase.length;
    this.digitCount = phrase.digitCount;
    this.letterCount = phrase.letterCount;
    this.isBold = phrase.isBold;
    this.isRotated = isRotated;
    this.line = 0;
    this.gapScore = Number.NaN;
    this.wrapScore = Number.NaN;
    this.above = null;
    this.below = null;
    this.next = null;
  }

  /** Adds `other`, which follows it on its line. */
  append(other: CellFragment): void {
    if (other.size > this.size) {
      this.size = other.size;
      this.middle = other.middle;
      this.y.start = other.y.start;
      this.y.end = other.y.end;
    }
    for (let i = 0; i < other.phrases.length; i++) this.phrases.push(other.phrases[i]);
    this.text += ` ${other.text}`;
    this.x.end = Math.max(this.x.end, other.x.end);
    this.x.last = Math.max(this.x.last, other.x.last);
    this.length += other.length + 1;
    this.digitCount += other.digitCount;
    this.letterCount += other.letterCount;
  }
}

export const getExtent = (fragment: CellFragment, axis: Axis): Extent => (axis === COLUMNS ? fragment.x : fragment.y);
export const getCentre = ({ start, end }: Extent): number => (start + end) / 2;
export const getLastPhrase = ({ phrases }: CellFragment): Phrase => phrases[phrases.length - 1];
export const isNumber = (fragment: CellFragment): boolean => fragment.digitCount > fragment.letterCount;

export const namesYear = ({ digitCount, text }: CellFragment): boolean => digitCount >= 4 && hasYear(text);
