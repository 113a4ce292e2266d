import { type Box, roundBox } from '../../model/box.ts';
import { SPACE } from '../../model/characters.ts';
import { WordBoxes } from '../../model/lazy-words.ts';
import { getBaselineAt, type Run } from '../../model/page.ts';
import { toLogicalOrder } from './bidi.ts';
import { NO_GLYPH, type TextLayer, type TextRange } from './text-layer.ts';

/** A line's text in logical order, with the way back from each character to its glyph. */
export class TracedLine {
  readonly layer: TextLayer;
  readonly text: string;
  /** The glyph of character `i` is `glyphs[offset + i]`. */
  readonly glyphs: Int32Array;
  readonly offset: number;
  /** The run that drew all of it, upright and in order, as with most lines; otherwise null. */
  readonly onlyRun: Run | null;

  /** `ranges` are of one layer, left to right. */
  constructor(ranges: readonly TextRange[]) {
    const { layer, from } = ranges[0];
    const drawn = getDrawnText(ranges);
    const logical = layer.hasRightToLeft ? toLogicalOrder(drawn) : null;
    const isSlice = logical === null && areConsecutive(ranges);
    this.layer = layer;
    this.text = logical === null ? drawn : logical.text;
    this.glyphs = isSlice ? layer.glyphAt : gatherGlyphs(ranges, drawn.length, logical?.offsets);
    this.offset = isSlice ? from : 0;
    this.onlyRun = logical === null ? findOnlyRun(ranges) : null;
  }

  /** Of a character that is not a space. */
  runAt(index: number): Run {
    const { runs, glyphs } = this.layer.model;
    return runs[glyphs.run[this.glyphs[this.offset + index]]];
  }

  /** The rounded page box of the characters from `from` up to `to`, of which at least one is not a space. */
  getBox(from: number, to: number): Box {
    const { text, glyphs, offset, layer } = this;
    const first = glyphs[offset + from];
    const last = glyphs[offset + (text.charCodeAt(to - 1) === SPACE ? to - 2 : to - 1)];
    const run = to - from > 1 && text.charCodeAt(from) !== SPACE ? this.#runBetween(first, last) : null;
    if (run === null) return this.#measure(from, to);
    const { start, stop } = layer.model.glyphs;
    return roundBox({ x0: start[first], top: getTop(run), x1: stop[last], bottom: getBottom(run) });
  }

  /** The upright run that drew these two glyphs from left to right, so that they bound what is between them. */
  #runBetween(first: number, last: number): Run | null {
    const { glyphs, runs } = this.layer.model;
    const { start, stop, run: runIndexes } = glyphs;
    const run = runs[runIndexes[first]];
    const isInOrder = start[first] <= start[last] && start[last] < stop[last];
    return runIndexes[first] === runIndexes[last] && isInOrder && isUpright(run) && !this.layer.hasRightToLeft
      ? run
      : null;
  }

  #measure(from: number, to: number): Box {
    const { frame, model } = this.layer;
    const { start, stop, run: runIndexes, code } = model.glyphs;
    const { glyphs, offset } = this;
    let x0 = Infinity;
    let top = Infinity;
    let x1 = -Infinity;
    let bottom = -Infinity;
    let current = -1;
    for (let index = from; index < to; index++) {
      const glyph = glyphs[offset + index];
      if (glyph === NO_GLYPH || code[glyph] === SPACE) continue;
      if (start[glyph] < x0) x0 = start[glyph];
      if (stop[glyph] > x1) x1 = stop[glyph];
      if (runIndexes[glyph] === current) continue;
      const run = model.runs[runIndexes[glyph]];
      const baseline = getBaselineAt(run, start[glyph]);
      top = Math.min(top, baseline - run.style.font.ascent * run.size);
      bottom = Math.max(bottom, baseline + run.style.font.descent * run.size);
      if (run.slope === 0) current = runIndexes[glyph];
    }
    return roundBox(frame.toPage({ x0, top, x1: Math.max(x0, x1), bottom }));
  }

  wordBoxes(): WordBoxes {
    const { text, glyphs, offset, layer } = this;
    const { start, stop } = layer.model.glyphs;
    const boxes = new WordBoxes(text);
    for (let from = 0, to = 0; from < text.length; from = to + 1) {
      to = text.indexOf(' ', from);
      if (to < 0) to = text.length;
      const first = glyphs[offset + from];
      const last = glyphs[offset + to - 1];
      const run = this.#runBetween(first, last);
      if (run !== null) boxes.add(start[first], getTop(run), stop[last], getBottom(run));
      else {
        const { x0, top, x1, bottom } = this.#measure(from, to);
        boxes.add(x0, top, x1, bottom);
      }
    }
    return boxes;
  }
}

export function getDrawnText(ranges: readonly TextRange[]): string {
  const { characters } = ranges[0].layer;
  if (areConsecutive(ranges)) return characters.slice(ranges[0].from, ranges[ranges.length - 1].to);
  return ranges.map(({ from, to }) => characters.slice(from, to)).join(' ');
}

/** Whether the layer's characters already hold the ranges in this order, a space apart. */
function areConsecutive(ranges: readonly TextRange[]): boolean {
  for (let i = 1; i < ranges.length; i++) {
    const gap = ranges[i - 1].to;
    if (ranges[i].from !== gap + 1 || ranges[i].layer.characters.charCodeAt(gap) !== SPACE) return false;
  }
  return true;
}

function gatherGlyphs(ranges: readonly TextRange[], length: number, order: number[] | undefined): Int32Array {
  const glyphs = new Int32Array(length).fill(NO_GLYPH);
  let at = 0;
  for (const { layer, from, to } of ranges) {
    for (let offset = from; offset < to; offset++) glyphs[at++] = layer.glyphAt[offset];
    at++;
  }
  return order ? glyphs.map((_, index) => glyphs[order[index]]) : glyphs;
}

const getTop = ({ baseline, size, style }: Run): number => baseline - style.font.ascent * size;
const getBottom = ({ baseline, size, style }: Run): number => baseline + style.font.descent * size;
const isUpright = (run: Run): boolean => run.slope === 0 && run.frame.angle === 0;

function findOnlyRun(ranges: readonly TextRange[]): Run | null {
  const { run } = ranges[0];
  for (let i = 0; i < ranges.length; i++) if (ranges[i].mixed || ranges[i].run !== run) return null;
  return isUpright(run) ? run : null;
}
