// Gives each table the caption and the notes that stand beside it.
import { measureOverlapX } from '../../../model/box.ts';
import { findLabel, NO_LABEL, NOTE_LABEL, TABLE_LABEL } from '../../text/labels.ts';
import {
  addLine,
  type BlockBuilder,
  createBuilder,
  dropLineBreaks,
  type Float,
  type LayoutNode,
  toBlock,
} from '../block-builder.ts';
import type { BodyTextStyle } from '../body-style.ts';
import type { StyledLine } from '../styled-line.ts';

/** The tallest blank between a table and its caption or first note, and between two notes. */
const MAX_GAP_EM = 2.6;
const MAX_NOTE_GAP_EM = 1.6;
const MAX_SMALL_PRINT_GAP_EM = 1.2;
/** A caption may be set as a label, a title and a subtitle, but then it is short. */
const MAX_SUBTITLE_LINE_COUNT = 4;
/** Small print is this much smaller than the table's text, or no larger than that and this much smaller than the page's. */
const MAX_NOTE_SIZE_RATIO = 0.95;
const SAME_SIZE_RATIO = 1.03;

/** Most captions stand over their table, so the table below wins unless the one above is this much nearer. */
const BELOW_PREFERENCE_EM = 1;
const MAX_LOOKAHEAD_COUNT = 8;

const isUnder = (upper: LayoutNode, lower: LayoutNode): boolean =>
  lower.top > upper.top && measureOverlapX(upper, lower) > 0;

const getGapEm = (upper: LayoutNode, lower: LayoutNode, size: number): number =>
  measureOverlapX(upper, lower) > -MAX_GAP_EM * size && lower.bottom > upper.bottom
    ? (lower.top - upper.bottom) / size
    : Infinity;

const isText = (node: LayoutNode | undefined): node is BlockBuilder =>
  node !== undefined && !node.isFloat && node.kind !== 'caption';

const isTableCaption = (node: LayoutNode | undefined): boolean =>
  node?.kind === 'caption' && !node.isFloat && findLabel(node.lines[0].text).kind === TABLE_LABEL;

/** With broken words made whole, as in its block. */
const getBlockText = (node: BlockBuilder): string => toBlock(node).text;

export function attachTableText(nodes: readonly LayoutNode[], body: BodyTextStyle): LayoutNode[] {
  const result: LayoutNode[] = [];
  /** The table that the last nodes of `result` belong to, and those of them that are its notes. */
  let open: Float | null = null;
  let notes: BlockBuilder[] = [];
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes[index];
    const previous = result[result.length - 1];
    if (node.isFloat) {
      open = node.table ? node : null;
      notes = [];
    } else if (isTableCaption(node)) {
      const gapAbove: number = open?.table?.table.caption === null ? getGapEm(previous, node, body.size) : Infinity;
      const tableIndex = findTableBelow(nodes, index, gapAbove, body.size);
      while (index + 1 < tableIndex && isSubtitle(node, nodes[index + 1]))
        for (const line of (nodes[++index] as BlockBuilder).lines) addLine(node, line);
      const owner: Float | null = tableIndex > 0 ? (nodes[tableIndex] as Float) : gapAbove < MAX_GAP_EM ? open : null;
      dropLineBreaks(node.lines.map((line) => line.shown));
      if (owner?.table) owner.table.table.caption = getBlockText(node);
      if (owner !== open) open = null;
    } else if (open?.table && isText(node) && isNote(node, previous, notes, open, body)) {
      for (const note of splitAtLabels(node)) {
        notes.push(note);
        result.push(note);
        open.table.table.notes.push(getBlockText(note));
      }
      continue;
    } else open = null;
    result.push(node);
  }
  return result;
}

/** Lines of several phrases are rows, which the table finder left out. */
const isSubtitle = (caption: BlockBuilder, node: LayoutNode): boolean =>
  isText(node) && isUnder(caption, node) && node.lines.every((line) => line.ranges.length === 1);

/**
 * The index of the table that the caption at `index` stands over, or -1. `gapAboveEm` is its distance from a table with
 * no caption above it, which it may belong to instead.
 */
function findTableBelow(nodes: readonly LayoutNode[], index: number, gapAboveEm: number, em: number): number {
  const maxGapEm = Math.min(MAX_GAP_EM, gapAboveEm + BELOW_PREFERENCE_EM);
  const end = Math.min(nodes.length, index + MAX_LOOKAHEAD_COUNT);
  let upper = nodes[index];
  let lineCount = 0;
  for (let next = index + 1; next < end && lineCount <= MAX_SUBTITLE_LINE_COUNT; next++) {
    const node = nodes[next];
    // A logo, or text that flows around the table, may be read between a caption and its table.
    if (node.kind !== 'table' && !isUnder(upper, node)) continue;
    const gapEm = getGapEm(upper, node, em);
    if (gapEm > maxGapEm) break;
    if (node.isFloat) {
      const areCaptionsBelow =
        gapAboveEm < Math.min(MAX_GAP_EM, gapEm + BELOW_PREFERENCE_EM) &&
        isTableCaption(nodes[next + 1]) &&
        getGapEm(node, nodes[next + 1], em) < gapAboveEm + BELOW_PREFERENCE_EM;
      return node.table && !areCaptionsBelow ? next : -1;
    }
    if (!isText(node)) break;
    lineCount += node.lines.length;
    upper = node;
  }
  return -1;
}

const startsNote = ({ text, shown: { spans } }: StyledLine): boolean =>
  findLabel(text).kind === NOTE_LABEL || (spans[0].script === 'super' && spans.length > 1);

function isNote(
  node: BlockBuilder,
  previous: LayoutNode,
  notes: readonly BlockBuilder[],
  table: Float,
  body: BodyTextStyle,
): boolean {
  const [first] = node.lines;
  const gapEm = getGapEm(previous, node, first.size);
  if (startsNote(first)) return gapEm < (notes.length > 0 ? MAX_NOTE_GAP_EM : MAX_GAP_EM);
  if (gapEm > MAX_SMALL_PRINT_GAP_EM || findLabel(first.text).kind !== NO_LABEL || first.bold) return false;
  // A label alone, such as "Key:", is followed by its text.
  const last = notes.at(-1)?.lines.at(-1);
  if (
    last &&
    first.size < SAME_SIZE_RATIO * last.size &&
    (last.size < MAX_NOTE_SIZE_RATIO * body.size || last.text.endsWith(':'))
  )
    return true;
  const ranges = table.table?.body ?? [];
  const tableSize = ranges[ranges.length >> 1]?.size ?? 0;
  return (
    first.size < MAX_NOTE_SIZE_RATIO * tableSize ||
    (first.size < SAME_SIZE_RATIO * tableSize && first.size < MAX_NOTE_SIZE_RATIO * body.size)
  );
}

function splitAtLabels({ lines, column }: BlockBuilder): BlockBuilder[] {
  const notes: BlockBuilder[] = [];
  dropLineBreaks(lines.map((line) => line.shown));
  for (const line of lines) {
    if (notes.length > 0 && !startsNote(line)) addLine(notes[notes.length - 1], line);
    else notes.push(createBuilder(line, column, 'table-note', null));
  }
  return notes;
}
