// A form's text in the units that can be a label or a value.

import { type Box, computeEnclosingBox, getCentreX, getCentreY, getHeight, getWidth } from '../../model/box.ts';
import type { Frame } from '../../model/frame.ts';
import { EXCLUDED, type Run } from '../../model/page.ts';
import { BoxIndex } from '../graphics/box-index.ts';
import { Edge, mergeEdges } from '../graphics/edges.ts';
import { readsRightToLeft } from '../text/direction.ts';
import { getLineText } from '../text/lines.ts';
import type { PageContent } from '../text/page-content.ts';
import { NO_GLYPH, type TextRange } from '../text/text-layer.ts';
import { endsWithColon } from './label-text.ts';
import { findRuns } from './neighbours.ts';
import { cellText, MAX_CELL_LINES } from './word-merger.ts';
import type { Label } from './wrapped-labels.ts';

export interface FormToken extends Label {
  run: Run;
  /** Equal for tokens in one font, size and colour. */
  style: string;
  /** It is written on a ruled, dotted or underscored blank. */
  onBlank: boolean;
}

/** The rules of a page, in the frame of its text. */
export interface Ruling {
  frame: Frame;
  isRightToLeft: boolean;
  horizontal: BoxIndex<Box>;
  vertical: BoxIndex<Box>;
}

/** Underscores, dot leaders and the arrows that end them. */
const FILLER = /_{2,}|(?<![\p{L}\p{N}])_(?![\p{L}\p{N}])|[.…·]{3,}|…{2,}|(?<![^ ])[.…·▶►]+(?![^ ])/gu;
const TOKEN_GAP_EM = 0.9;
const MONOSPACE_TOKEN_GAP_EM = 1.4;
/** Wider than a space, so a change of style here is not emphasis within a sentence. */
const STYLE_GAP_EM = 0.45;
const DASH_GAP_PT = 3;
const SNAP_TOLERANCE_PT = 0.5;
/** Characters are also spaced out over cells that are only tinted, or are part of a picture. */
const UNWALLED_CELL_EM = 2;
const BLANK_DEPTH_EM = 0.65;
/** An underline fits its text, and a blank is longer by at least this. */
const BLANK_SPARE_EM = 0.6;

export function findRuling(content: PageContent, frame: Frame): Ruling {
  const rules = content.rules.map((rule) => frame.fromPage(rule));
  const isHorizontal = (rule: Box) => getWidth(rule) > getHeight(rule);
  const dots = content.model.paths
    .filter((path) => getWidth(path) + getHeight(path) <= DASH_GAP_PT)
    .map((dot) => frame.fromPage(dot));
  // A dotted blank may be drawn dot by dot.
  const edges = [...rules.filter(isHorizontal), ...dots].map((box) => new Edge(getCentreY(box), box.x0, box.x1, true));
  const merged = mergeEdges(edges, SNAP_TOLERANCE_PT, DASH_GAP_PT, 2 * SNAP_TOLERANCE_PT);
  return {
    frame,
    isRightToLeft: readsRightToLeft(content.layers.find((layer) => layer.frame === frame)?.phrases ?? []),
    horizontal: new BoxIndex(merged.map(({ at, from, to }) => ({ x0: from, top: at, x1: to, bottom: at }))),
    vertical: new BoxIndex(rules.filter((rule) => !isHorizontal(rule))),
  };
}

/** `box` mirrored if the page reads right to left, so that a label is always left of its value. It is its own inverse. */
export const orientBox = <T extends Box>(box: T, { isRightToLeft }: Ruling): T =>
  isRightToLeft ? { ...box, x0: -box.x1, x1: -box.x0 } : box;

export function orientRuling(ruling: Ruling): Ruling {
  if (!ruling.isRightToLeft) return ruling;
  const orient = ({ items }: BoxIndex<Box>) => new BoxIndex(items.map((rule) => orientBox(rule, ruling)));
  return { ...ruling, horizontal: orient(ruling.horizontal), vertical: orient(ruling.vertical) };
}

/** The page with only the runs that pass, and without some glyphs. */
export function narrowToken(
  content: PageContent,
  keeps: (run: Run) => boolean,
  without: ReadonlySet<number>,
): PageContent {
  const { model } = content;
  const flags = model.glyphs.flags.slice();
  for (const run of model.runs) {
    if (!keeps(run)) flags.fill(EXCLUDED, run.first, run.end);
  }
  for (const glyph of without) flags[glyph] = EXCLUDED;
  return content.with({ ...model, glyphs: { ...model.glyphs, flags, code: model.glyphs.code.slice() } });
}

/** Rows of tokens in reading order, in the ruling's frame and oriented by `orientBox`, as `slots` are. No token runs across a slot. */
export function buildFormTokens(content: PageContent, ruling: Ruling, slots = new BoxIndex<Box>([])): FormToken[][] {
  const layer = content.layers.find(({ frame }) => frame === ruling.frame);
  const drawnSlots = ruling.isRightToLeft ? new BoxIndex(slots.items.map((slot) => orientBox(slot, ruling))) : slots;
  return (layer?.rows ?? [])
    .map((row) => new RowCutter(row, ruling, drawnSlots).cutTokens())
    .filter((row) => row.length > 0);
}

const getStyle = ({ style, size }: Run): string => `${style.font.name} ${size.toFixed(1)} ${style.color}`;

class RowCutter {
  readonly #ruling: Ruling;
  readonly #slots: BoxIndex<Box>;
  readonly #words: TextRange[] = [];
  readonly #fillers: BoxIndex<TextRange>;

  constructor(row: readonly TextRange[], ruling: Ruling, slots: BoxIndex<Box>) {
    this.#ruling = ruling;
    this.#slots = slots;
    const fillers: TextRange[] = [];
    for (const word of row.flatMap((phrase) => phrase.words)) {
      const { layer, to } = word;
      let from = word.from;
      for (const { 0: filler, index } of layer.characters.slice(from, to).matchAll(FILLER)) {
        this.#addWord(word, from, word.from + index);
        from = word.from + index + filler.length;
        fillers.push(layer.range(word.from + index, from));
      }
      this.#addWord(word, from, to);
    }
    this.#fillers = new BoxIndex(fillers);
    this.#words.sort((a, b) => a.x0 - b.x0);
  }

  cutTokens(): FormToken[] {
    const cells = findRuns(this.#words, (a, b) => this.#areCells(a, b));
    const ranges = findRuns(cells, (a, b) => !cellText(a) && !cellText(b) && this.#runsOn(a[a.length - 1], b[0]));
    if (!this.#ruling.isRightToLeft) {
      const groups = ranges.flatMap((range) => cutAtColons(range.flat()));
      return groups.map((words, i) => this.#token(words, groups[i + 1]?.[0].x0 ?? Infinity));
    }
    const groups = ranges.toReversed().flatMap((range) => cutAtColons(range.flat().reverse()));
    return groups.map((words, i) => {
      const drawn = this.#token(words.toReversed(), -Infinity);
      const token = orientBox(drawn, this.#ruling);
      const leaders = this.#fillers.within({ ...drawn, x0: groups[i + 1]?.[0].x1 ?? -Infinity, x1: drawn.x0 });
      if (leaders.length > 0) token.leaderEnd = -computeEnclosingBox(leaders).x0;
      return token;
    });
  }

  /** A value may be set hard against the colon of its label. */
  #addWord({ layer }: TextRange, from: number, to: number): void {
    for (let offset = from + 1; offset < to; offset++) {
      const previous = layer.characters[offset - 1];
      if (this.#ruling.isRightToLeft || !endsWithColon(previous) || layer.glyphAt[offset] === NO_GLYPH) continue;
      if (previous === ':' && layer.runAt(offset).style.font === layer.runAt(offset - 1).style.font) continue;
      this.#words.push(layer.range(from, offset));
      from = offset;
    }
    if (from < to) this.#words.push(layer.range(from, to));
  }

  #areCells(a: TextRange, b: TextRange): boolean {
    if (a.length > 1 || b.length > 1 || a.font !== b.font) return false;
    const step = getCentreX(b) - getCentreX(a);
    const walls = this.#ruling.vertical.within({ ...between(a, b), bottom: a.bottom + a.size / 2 });
    // Two walls mean an empty cell between, which stands for a space.
    const positions = new Set(walls.map(({ x0 }) => Math.round(x0 / a.size)));
    return walls.length > 0
      ? step <= MAX_CELL_LINES * getHeight(a) * Math.min(2, positions.size)
      : step <= UNWALLED_CELL_EM * a.size;
  }

  #runsOn(a: TextRange, b: TextRange): boolean {
    const gap = (b.x0 - a.x1) / Math.max(a.size, b.size);
    if (gap > (a.font.monospace && b.font.monospace ? MONOSPACE_TOKEN_GAP_EM : TOKEN_GAP_EM)) return false;
    if (gap > STYLE_GAP_EM && getStyle(a.run) !== getStyle(b.run)) return false;
    const space = between(a, b);
    const parts = (box: Box) => getCentreX(box) > a.x1 && getCentreX(box) < b.x0;
    if (this.#ruling.vertical.within(space).length > 0 || this.#slots.within(space).some(parts)) return false;
    return !this.#fillers.within(space).some(parts) && this.#isOnBlank(a, a) === this.#isOnBlank(b, b);
  }

  #isOnBlank(box: Box, { baseline, size }: TextRange): boolean {
    const x = getCentreX(box);
    const under = { x0: x, top: baseline - size / 10, x1: x, bottom: baseline + BLANK_DEPTH_EM * size };
    const isBlank = (rule: Box) => getWidth(rule) > getWidth(box) + BLANK_SPARE_EM * size;
    return (
      this.#fillers.within({ ...under, top: box.top }).length > 0 || this.#ruling.horizontal.within(under).some(isBlank)
    );
  }

  #token(words: TextRange[], nextX: number): FormToken {
    const box = computeEnclosingBox(words);
    const main = words.reduce((longest, word) => (word.length > longest.length ? word : longest));
    const style = getStyle(main.run);
    const after = this.#fillers
      .within({ ...box, x0: box.x1, x1: nextX })
      .filter((filler) => getCentreX(filler) > box.x1 && getCentreX(filler) < nextX);
    const touching = this.#fillers.within({ ...box, x0: box.x0 - main.size / 2, x1: box.x0 });
    const onBlank = this.#isOnBlank(box, main) || touching.some((filler) => filler.font !== main.font);
    const token: FormToken = { ...box, text: cellText(words, 2) ?? getLineText(words), run: main.run, style, onBlank };
    if (words.every((word, i) => i === 0 || word.x0 - words[i - 1].x1 < STYLE_GAP_EM * word.size))
      token.text = getLineText(words);
    if (after.length > 0) token.leaderEnd = computeEnclosingBox(after).x1;
    return token;
  }
}

const between = (a: Box, b: Box): Box => ({
  x0: a.x1,
  top: getCentreY(a),
  x1: Math.max(a.x1, b.x0),
  bottom: getCentreY(a),
});

/** `Re: Fwd: lunch` has one label. A second on the line shows by a return to the first one's style. */
function cutAtColons(words: TextRange[]): TextRange[][] {
  const first = words.findIndex(({ text }) => endsWithColon(text));
  if (first < 0 || first === words.length - 1) return [words];
  const label = getStyle(words[first].run);
  const isLabel = (word: TextRange) => getStyle(word.run) === label;
  const rest = words.slice(first + 1);
  const parts = findRuns(rest, (a, b) => isLabel(a) === isLabel(b));
  const alternates =
    !isLabel(rest[0]) && parts.every((part) => !isLabel(part[0]) || endsWithColon(part[part.length - 1].text));
  return [words.slice(0, first + 1), ...(alternates ? parts : [rest])];
}
