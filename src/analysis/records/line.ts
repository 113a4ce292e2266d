import { countLeading } from '../../model/arrays.ts';
import { type Box, computeEnclosingBox, getCentreX, roundBox } from '../../model/box.ts';
import { Frame } from '../../model/frame.ts';
import type { PageSource } from '../../model/record.ts';
import type { LineWord, PageLine, PageLines } from './page-lines.ts';

/** Part of a line. */
export interface Token extends Box {
  line: Line;
  from: number;
  to: number;
  text: string;
}

export interface AmountToken extends Token {
  /** Signed as printed, apart from `side`. */
  value: number;
  hasSign: boolean;
  /** From a mark such as CR or DR. */
  side: Side | null;
  /** An ISO 4217 code, or `$`. */
  currency: string | null;
  /** It has a currency or at least two decimals. */
  isMoney: boolean;
}

export type Side = 'debit' | 'credit';

export interface DateToken extends Token {
  year: number | null;
  /** As printed, if `isOrderKnown` is false: the day is the first number. */
  month: number;
  day: number;
  isOrderKnown: boolean;
}

export interface LabelToken extends Token {
  /** The label, normalized. */
  key: string;
}

/** A line of the document, and what has been recognized in it. */
export class Line {
  readonly page: PageLines;
  /** Among the lines of the document. */
  readonly index: number;
  readonly text: string;
  readonly words: LineWord[];
  readonly size: number;
  readonly box: Box;
  cells: Token[] = [];
  dates: DateToken[] = [];
  amounts: AmountToken[] = [];
  labels: LabelToken[] = [];

  constructor(page: PageLines, { text, words, size }: PageLine, index: number) {
    this.page = page;
    this.index = index;
    this.text = text;
    this.words = words;
    this.size = size;
    this.box = computeEnclosingBox(words);
    let from = 0;
    for (const cell of text.split('\t')) {
      if (cell.trim() !== '') this.cells.push(this.slice(from, from + cell.length));
      from += cell.length + 1;
    }
  }

  /** The token between two offsets, without white space at its ends. Inside a word, x is interpolated. */
  slice(start: number, end: number): Token {
    const raw = this.text.slice(start, end);
    const text = raw.trim();
    const from = start + raw.length - raw.trimStart().length;
    const to = from + text.length;
    const token = { x0: Infinity, top: Infinity, x1: -Infinity, bottom: -Infinity, line: this, from, to, text };
    for (let i = findFirstEndingAfter(this.words, from); i < this.words.length && this.words[i].from < to; i++) {
      const word = this.words[i];
      const advance = (word.x1 - word.x0) / (word.to - word.from);
      token.x0 = Math.min(token.x0, word.x0 + advance * Math.max(0, from - word.from));
      token.x1 = Math.max(token.x1, word.x1 - advance * Math.max(0, word.to - to));
      token.top = Math.min(token.top, word.top);
      token.bottom = Math.max(token.bottom, word.bottom);
    }
    return token;
  }

  /** A copy with only the cells and values whose centre is from `x0` up to `x1`. */
  crop(x0: number, x1: number): Line {
    const copy = new Line(this.page, this, this.index);
    const isInside = (token: Token): boolean => getCentreX(token) >= x0 && getCentreX(token) < x1;
    copy.cells = this.cells.filter(isInside);
    copy.dates = this.dates.filter(isInside);
    copy.amounts = this.amounts.filter(isInside);
    return copy;
  }

  /** The cell that `token` starts in. */
  getCell(token: Token): Token {
    return this.cells[findFirstEndingAfter(this.cells, token.from)] ?? token;
  }

  getFont(token: Token): string {
    return this.words[findFirstEndingAfter(this.words, token.from)].font;
  }
}

/** The index of the first of the sorted `ranges` that ends after `offset`. */
export function findFirstEndingAfter(ranges: readonly { to: number }[], offset: number): number {
  return countLeading(ranges, ({ to }) => to <= offset);
}

/** True if one of `tokens`, which are sorted and of one line, overlaps the offsets `from` to `to`. */
export const overlapsAny = (tokens: readonly Token[], from: number, to: number): boolean =>
  (tokens[findFirstEndingAfter(tokens, from)]?.from ?? Infinity) < to;

/** The gap between two lines, in units of the lower one's font size; Infinity across pages. */
export const measureLineGap = (upper: Line, lower: Line): number =>
  upper.page === lower.page ? (lower.box.top - upper.box.bottom) / lower.size : Infinity;

export function getPageBox(box: Box, { angle, width, height }: PageLines): Box {
  return angle === 0 ? box : new Frame(angle, width, height).toPage(box);
}

/** The box covers those of `tokens` that are on the first one's page. */
export function buildSource(tokens: readonly Token[], separator = ' '): PageSource {
  const { page } = tokens[0].line;
  const box = computeEnclosingBox(tokens.filter(({ line }) => line.page === page));
  const text = tokens.map((token) => token.text.replace(/\t+/g, ' ')).join(separator);
  return { page: page.number, box: roundBox(getPageBox(box, page)), text };
}
