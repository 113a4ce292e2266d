// Restores the spaces of a listing from the positions of its words.
import { getWidth } from '../../../model/box.ts';
import { type BlockBuilder, keepLineBreaks } from '../block-builder.ts';
import type { StyledLine } from '../styled-line.ts';

const MAX_SPACE_COUNT = 80;
const SAMPLE_LINE_COUNT = 4;
const MIN_TRACKING_EM = 0.02;
/** A wider gap is the padding of two tokens. */
const MAX_TRACKING_EM = 0.125;

export function restoreCodeSpaces({ lines, x0: margin }: BlockBuilder): void {
  keepLineBreaks(lines.map((line) => line.shown));
  const tracking = measureTracking(lines);
  for (const line of lines) {
    const { layer, from } = line.ranges[0];
    const { start, stop } = layer.model.glyphs;
    const glyphWidth = stop[layer.glyphAt[from]] - start[layer.glyphAt[from]];
    const pitch = glyphWidth > 0 ? glyphWidth + tracking : getWidth(line) / line.text.length;
    const indent = Math.round((line.x0 - margin) / pitch);
    if (indent > 0) line.shown.indent = Math.min(indent, MAX_SPACE_COUNT);
    if (getWidth(line) <= (line.text.length + 0.5) * pitch || layer.hasRightToLeft) continue;
    const words = line.ranges.flatMap((range) => range.words);
    if (words.length === line.shown.words.length)
      widenSpaces(line, (index) => Math.round((words[index + 1].x0 - words[index].x1) / pitch));
  }
}

/** The widest gap inside a word of the first lines. It is nonzero where glyphs are spread over wider cells. */
function measureTracking(lines: readonly StyledLine[]): number {
  let tracking = 0;
  for (let i = 0; i < lines.length && i < SAMPLE_LINE_COUNT; i++) {
    const { layer, from, to, size } = lines[i].ranges[0];
    const { start, stop } = layer.model.glyphs;
    for (let offset = from + 1; offset < to; offset++) {
      if (layer.characters[offset] === ' ' || layer.characters[offset - 1] === ' ') continue;
      const gap = start[layer.glyphAt[offset]] - stop[layer.glyphAt[offset - 1]];
      if (gap < MIN_TRACKING_EM * size) return 0;
      if (gap < MAX_TRACKING_EM * size) tracking = Math.max(tracking, gap);
    }
  }
  return tracking;
}

/** Replaces each space of `line` with as many as `getSpaceCount` returns for its index. */
export function widenSpaces({ shown }: StyledLine, getSpaceCount: (index: number) => number): void {
  // Reading `words` makes them while the line's text still has one space after each.
  if (shown.words.length < 2) return;
  let index = 0;
  const widenSpace = (): string => ' '.repeat(Math.min(Math.max(getSpaceCount(index++), 1), MAX_SPACE_COUNT));
  shown.text = '';
  for (const span of shown.spans) {
    span.text = span.text.replaceAll(' ', widenSpace);
    shown.text += span.text;
  }
}
