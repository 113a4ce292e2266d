import type { Box } from '../../../model/box.ts';
import { getClassAt, IDEOGRAPH } from '../character-classes.ts';
import { LARGER_TYPE_RATIO, sortLeftToRight, type TextRange } from '../text-layer.ts';

/**
 * A phrase or an obstacle, as reading order sees it. A phrase's box hugs its letters, so that lines set
 * solid do not touch. On a right-to-left page x is mirrored, so reading always starts at the smaller x.
 */
export interface LayoutNode extends Box {
  /** An obstacle's is its top. */
  baseline: number;
  size: number;
  /** A phrase's index in drawing order, or an obstacle's index. */
  rank: number;
  /** Null for an obstacle. */
  phrase: TextRange | null;
}

/** Lines that are read from the top down with no column to turn to, or the index of an obstacle. */
export type TextFlow = TextRange[][] | number;

const ALIGNMENT_TOLERANCE_EM = 0.2;
const ASCENT_EM = 0.72;
const DESCENT_EM = 0.12;
const SCRIPT_RATIO = 0.85;
const MARK_WIDTH_EM = 2;
/** A footnote's mark may be raised clear of its line. */
const MARK_RISE_EM = 0.7;
/** Phrases on each side among which a value's label is looked for. */
const NEIGHBOURS = 40;
/** A point up or down counts as this many across. */
const ROW_WEIGHT = 30;

const compareBaselines = (a: LayoutNode, b: LayoutNode): number => a.baseline - b.baseline;

/** Whether each phrase from index `first` on is a line of its own, clear of the one above. */
export function areStacked(phrases: readonly TextRange[], first: number): boolean {
  for (let i = Math.max(first, 1); i < phrases.length; i++) {
    const above = phrases[i - 1];
    const { baseline, size } = phrases[i];
    const maxDistance = above.size < SCRIPT_RATIO * size ? MARK_RISE_EM : DESCENT_EM;
    if (above.baseline + maxDistance * above.size > baseline - ASCENT_EM * size) return false;
  }
  return true;
}

/** Top to bottom. `phrases` come in their layer's order. */
export function buildLayoutNodes(
  phrases: readonly TextRange[],
  obstacles: readonly Box[],
  mirrored: boolean,
): LayoutNode[] {
  const nodes: LayoutNode[] = [];
  for (let i = 0; i < phrases.length; i++) {
    const phrase = phrases[i];
    const { baseline, size } = phrase;
    nodes.push({
      x0: mirrored ? -phrase.x1 : phrase.x0,
      top: baseline - ASCENT_EM * size,
      x1: mirrored ? -phrase.x0 : phrase.x1,
      bottom: baseline + DESCENT_EM * size,
      baseline,
      size,
      rank: phrase.run.style.annotation ? rankOfValue(phrases, i) : computeRank(phrase),
      phrase,
    });
  }
  for (let rank = 0; rank < obstacles.length; rank++) {
    const { x0, top, x1, bottom } = obstacles[rank];
    nodes.push({
      x0: mirrored ? -x1 : x0,
      top,
      x1: mirrored ? -x0 : x1,
      bottom,
      baseline: top,
      size: 0,
      rank,
      phrase: null,
    });
  }
  return obstacles.length === 0 ? nodes : nodes.sort(compareBaselines);
}

export const computeRank = ({ layer, from }: TextRange): number => layer.glyphAt[from];

/** The values of fields are drawn last. Each counts as drawn right after the printed text nearest before it. */
function rankOfValue(phrases: readonly TextRange[], index: number): number {
  const value = phrases[index];
  let label = value;
  let nearest = Infinity;
  for (const other of phrases.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS)) {
    if (other.run.style.annotation || other.x0 > value.x1 || other.top > value.bottom) continue;
    const distance = Math.max(0, value.x0 - other.x1) + ROW_WEIGHT * Math.abs(value.baseline - other.baseline);
    if (distance >= nearest) continue;
    label = other;
    nearest = distance;
  }
  return computeRank(label) + 1;
}

/** Whether the middle of the smaller lies within the height of the larger, as a script's does. */
export function shareLine(a: LayoutNode, b: LayoutNode): boolean {
  const small = a.size < b.size ? a : b;
  const large = small === a ? b : a;
  const middle = (small.top + small.bottom) / 2;
  const isMark = small.size < SCRIPT_RATIO * large.size && small.x1 - small.x0 < MARK_WIDTH_EM * small.size;
  const tolerance = DESCENT_EM * small.size;
  return middle > large.top - (isMark ? MARK_RISE_EM * small.size : tolerance) && middle < large.bottom + tolerance;
}

/** Reads nodes that are all phrases across: lines top to bottom, each left to right. */
export function readLinesAcross(nodes: readonly LayoutNode[], from: number, to: number): TextRange[][] {
  const lines: TextRange[][] = [];
  for (let first = from, end = from + 1; first < to; first = end++) {
    for (let lead = nodes[first]; end < to && shareLine(lead, nodes[end]); end++)
      if (nodes[end].x1 - nodes[end].x0 > lead.x1 - lead.x0) lead = nodes[end];
    // An array that grows by `push` would reserve 16 more elements.
    const line = new Array<TextRange>(end - first);
    for (let i = first; i < end; i++) line[i - first] = nodes[i].phrase as TextRange;
    lines.push(sortLeftToRight(line));
  }
  return lines;
}

/** On one baseline and in one size, as the cells of a row are and a heading beside its text is not. */
export const areAligned = (a: Pick<TextRange, 'baseline' | 'size'>, b: Pick<TextRange, 'baseline' | 'size'>): boolean =>
  Math.abs(a.baseline - b.baseline) < ALIGNMENT_TOLERANCE_EM * a.size &&
  Math.max(a.size, b.size) < LARGER_TYPE_RATIO * Math.min(a.size, b.size);

/** Lower case, or a script that has no case. */
export const startsMidSentence = ({ layer, from }: TextRange): boolean =>
  getClassAt(layer.characters, from) <= IDEOGRAPH;
