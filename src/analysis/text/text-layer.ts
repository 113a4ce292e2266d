import type { Box } from '../../model/box.ts';
import { SPACE } from '../../model/characters.ts';
import type { PageFormulas } from '../../model/formula.ts';
import type { Frame } from '../../model/frame.ts';
import { type Font, getBaselineAt, type PageModel, type Run } from '../../model/page.ts';
import { toLogicalOrder } from './bidi.ts';

/** The value of `TextLayer.glyphAt` for a space that stands for a gap. */
export const NO_GLYPH = -1;

/** Phrases whose baselines are this close share a row. */
export const SAME_ROW_EM = 0.45;

/** The shown text that runs in one direction. All of its boxes are in its frame. */
export class TextLayer {
  readonly model: PageModel;
  readonly frame: Frame;
  /** The characters of every phrase, left to right as drawn, with a space after every word. */
  characters = '';
  /** The glyph behind each offset of `characters`. */
  glyphAt: Int32Array = NO_OFFSETS;
  /** Sequences of words on one baseline with no gap as wide as a gutter: top to bottom, then left to right. */
  phrases: TextRange[] = [];
  /** The phrases by baseline, across the whole page whatever its columns. */
  rows: TextRange[][] = [];
  hasRightToLeft = false;
  /** Null unless formulas were looked for in it. */
  formulas: PageFormulas | null = null;

  constructor(model: PageModel, frame: Frame) {
    this.model = model;
    this.frame = frame;
  }

  /** Characters of this layer, given as drawn, in logical order. */
  asRead(drawn: string): string {
    return this.hasRightToLeft ? (toLogicalOrder(drawn)?.text ?? drawn) : drawn;
  }

  runAt(offset: number): Run {
    return this.model.runs[this.model.glyphs.run[this.glyphAt[offset]]];
  }

  /** The range between two offsets of one phrase. Neither end may be a space. */
  range(from: number, to: number): TextRange {
    const { glyphAt } = this;
    const { runs, glyphs } = this.model;
    const first = glyphAt[from];
    const last = glyphAt[to - 1];
    const x0 = glyphs.start[first];
    const range = new TextRange(this, from, to, x0, Math.max(x0, glyphs.stop[last]), runs[glyphs.run[first]]);
    if (glyphs.run[first] !== glyphs.run[last]) range.measureRuns();
    return range;
  }
}

const NO_OFFSETS = new Int32Array(0);

/** A phrase, a word or part of a word. It holds offsets; strings and words are made only when asked for. */
export class TextRange implements Box {
  declare readonly layer: TextLayer;
  /** Offsets into the layer's `characters`, `to` excluded. */
  declare readonly from: number;
  declare to: number;
  declare x0: number;
  declare top: number;
  declare x1: number;
  declare bottom: number;
  /** Of the largest type in it, so that superscripts do not count. */
  declare baseline: number;
  declare size: number;
  /** The first run in that size: its `style` has the font, colour and marked content. */
  declare run: Run;
  /** More than one run drew it. */
  declare mixed: boolean;
  declare private cachedWords: TextRange[] | null;

  // Fields are only declared above: initialising them twice would slow the most common allocation.
  constructor(layer: TextLayer, from: number, to: number, x0: number, x1: number, run: Run) {
    const baseline = getBaselineAt(run, (x0 + x1) / 2);
    this.layer = layer;
    this.from = from;
    this.to = to;
    this.x0 = x0;
    this.top = baseline - run.style.font.ascent * run.size;
    this.x1 = x1;
    this.bottom = baseline + run.style.font.descent * run.size;
    this.baseline = baseline;
    this.size = run.size;
    this.run = run;
    this.mixed = false;
    this.cachedWords = null;
  }

  get length(): number {
    return this.to - this.from;
  }

  get font(): Font {
    return this.run.style.font;
  }

  /** In logical order. */
  get text(): string {
    return this.layer.asRead(this.layer.characters.slice(this.from, this.to));
  }

  /** Left to right. */
  get words(): TextRange[] {
    this.cachedWords ??= this.splitAtSpaces();
    return this.cachedWords;
  }

  /** The parts whose characters have their centres before and after `x`. Either may be null. */
  splitAt(x: number): [TextRange | null, TextRange | null] {
    const { layer, from, to } = this;
    const { start, stop } = layer.model.glyphs;
    let end = from;
    let next = from;
    for (; next < to; next++) {
      if (layer.characters.charCodeAt(next) === SPACE) continue;
      const glyph = layer.glyphAt[next];
      if ((start[glyph] + stop[glyph]) / 2 >= x) break;
      end = next + 1;
    }
    if (end === from) return [null, this];
    return next === to ? [this, null] : [layer.range(from, end), layer.range(next, to)];
  }

  /** The fraction of its characters, from 0 to 1, that were drawn in a run that passes `test`. */
  share(test: (run: Run) => boolean): number {
    if (!this.mixed) return test(this.run) ? 1 : 0;
    const { glyphAt, model } = this.layer;
    let counted = 0;
    let passed = 0;
    let current = -1;
    let passes = false;
    for (let offset = this.from; offset < this.to; offset++) {
      const glyph = glyphAt[offset];
      if (glyph === NO_GLYPH) continue;
      const run = model.glyphs.run[glyph];
      if (run !== current) passes = test(model.runs[run]);
      current = run;
      counted++;
      if (passes) passed++;
    }
    return passed / counted;
  }

  /** Widens the box to a run that is drawn at `x`. */
  includeRun(run: Run, x: number): void {
    const baseline = getBaselineAt(run, x);
    const { ascent, descent } = run.style.font;
    this.mixed = true;
    this.top = Math.min(this.top, baseline - ascent * run.size);
    this.bottom = Math.max(this.bottom, baseline + descent * run.size);
    if (run.size > this.size * LARGER_TYPE_RATIO) {
      this.run = run;
      this.size = run.size;
      this.baseline = baseline;
    }
  }

  measureRuns(): void {
    const { glyphAt, model } = this.layer;
    let current = model.glyphs.run[glyphAt[this.from]];
    for (let offset = this.from + 1; offset < this.to; offset++) {
      const glyph = glyphAt[offset];
      if (glyph === NO_GLYPH || model.glyphs.run[glyph] === current) continue;
      current = model.glyphs.run[glyph];
      this.includeRun(model.runs[current], model.glyphs.start[glyph]);
    }
  }

  private splitAtSpaces(): TextRange[] {
    const { layer, to } = this;
    const words: TextRange[] = [];
    let from = this.from;
    for (let offset = from; offset < to; offset++) {
      if (layer.characters.charCodeAt(offset) !== SPACE) continue;
      words.push(layer.range(from, offset));
      from = offset + 1;
    }
    words.push(from === this.from ? this : layer.range(from, to));
    return words;
  }
}

/** Fonts mixed in one line differ a little in size; scripts differ by more. */
export const LARGER_TYPE_RATIO = 1.12;

/** A script is at least half the size of its line; a drop cap is far more than twice. */
const MAX_SCRIPT_RATIO = 2.05;

export const haveDisparateSizes = (a: number, b: number): boolean =>
  a > MAX_SCRIPT_RATIO * b || b > MAX_SCRIPT_RATIO * a;

/** The em by which neighbours of two sizes are measured: the larger, unless it dwarfs the other. */
export const getSharedEm = (a: number, b: number): number =>
  haveDisparateSizes(a, b) ? Math.min(a, b) : Math.max(a, b);

/** What is needed to put something in a row. */
type RowItem = Pick<TextRange, 'baseline' | 'size' | 'x0'>;

/** Groups ranges of one layer by baseline: rows top to bottom, each left to right. */
export function getRows<T extends RowItem>(ranges: readonly T[]): T[][] {
  const sorted = sortTopToBottom(ranges);
  const rows: T[][] = [];
  for (let first = 0, end = 1; first < sorted.length; first = end++) {
    let lead = sorted[first];
    for (; end < sorted.length; end++) {
      const range = sorted[end];
      if (range.baseline - lead.baseline > SAME_ROW_EM * getSharedEm(lead.size, range.size)) break;
      if (range.size > lead.size * LARGER_TYPE_RATIO && !haveDisparateSizes(range.size, lead.size)) lead = range;
    }
    rows.push(end - first === 1 ? [lead] : sortLeftToRight(sorted.slice(first, end)));
  }
  return rows;
}

/** A merge sort over the ascending sequences, which are columns. The built-in sort spends most of its time calling back. */
function sortTopToBottom<T extends RowItem>(ranges: readonly T[]): readonly T[] {
  let starts = [0];
  for (let i = 1; i < ranges.length; i++) if (ranges[i].baseline < ranges[i - 1].baseline) starts.push(i);
  if (starts.length === 1) return ranges;
  let from = ranges.slice();
  let to = ranges.slice();
  for (; starts.length > 1; starts = starts.filter((_, index) => index % 2 === 0)) {
    for (let pair = 0; pair < starts.length; pair += 2) {
      const middle = pair + 1 < starts.length ? starts[pair + 1] : from.length;
      const end = pair + 2 < starts.length ? starts[pair + 2] : from.length;
      for (let at = starts[pair], a = at, b = middle; at < end; at++) {
        to[at] = b === end || (a < middle && from[a].baseline <= from[b].baseline) ? from[a++] : from[b++];
      }
    }
    [from, to] = [to, from];
  }
  return from;
}

const MAX_INSERTION_SORTED = 24;

/** Sorts in place. */
export function sortLeftToRight<T extends RowItem>(row: T[]): T[] {
  if (row.length > MAX_INSERTION_SORTED) return row.sort(compareLeftEdges);
  for (let i = 1; i < row.length; i++) {
    const range = row[i];
    let at = i;
    for (; at > 0 && row[at - 1].x0 > range.x0; at--) row[at] = row[at - 1];
    row[at] = range;
  }
  return row;
}

export const compareLeftEdges = (a: Pick<Box, 'x0'>, b: Pick<Box, 'x0'>): number => a.x0 - b.x0;

/** The items in order. Most lists already are, and those are returned as they are, not copied. */
export function sortBy<T>(items: readonly T[], compare: (a: T, b: T) => number): T[] {
  for (let i = 1; i < items.length; i++) if (compare(items[i - 1], items[i]) > 0) return items.toSorted(compare);
  return items as T[];
}
