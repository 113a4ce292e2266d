import { countLeading } from '../model/arrays.ts';
import type { Block, BlockLine, LineJoin } from '../model/result.ts';
import type { PlacedText } from '../model/text.ts';
import type { MergedBlock } from './merged-blocks.ts';

export interface OffsetRange {
  start: number;
  end: number;
}

export interface PlacedLine extends OffsetRange {
  page: number;
  block: Block;
  line: BlockLine;
}

/** A merged block as one string, and where each of its lines lies in that string. */
export interface JoinedText {
  text: string;
  lines: PlacedLine[];
}

export interface PlacedWord extends OffsetRange {
  page: number;
  word: PlacedText;
}

const SEPARATORS: Record<LineJoin, string> = { space: ' ', break: '\n', none: '', dehyphenate: '' };

export function buildJoinedText({ parts }: MergedBlock): JoinedText {
  const lines: PlacedLine[] = [];
  let text = '';
  let join: LineJoin = 'none';
  for (const { page, block } of parts) {
    if (join === 'dehyphenate') text = text.slice(0, -1);
    let at = text.length;
    text += SEPARATORS[join] + block.text;
    for (const line of block.lines) {
      if (join === 'dehyphenate') lines[lines.length - 1].end--;
      const start = at + (join === 'space' || join === 'break' ? 1 : 0) + (line.indent ?? 0);
      const end = start + line.text.length;
      lines.push({ start, end, page, block, line });
      join = line.join ?? 'space';
      at = join === 'dehyphenate' ? end - 1 : end;
    }
    if (block.kind === 'code') join = 'break';
  }
  return { text, lines };
}

/** The words from offset `from` on. */
export function getWords({ lines }: JoinedText, from = 0): PlacedWord[] {
  const words: PlacedWord[] = [];
  for (const { start, end, page, line } of lines) {
    // A line's text is its words, with spaces between them.
    let offset = 0;
    for (const word of line.words) {
      while (line.text[offset] === ' ') offset++;
      const wordStart = Math.max(from, start + offset);
      offset += word.text.length;
      const wordEnd = Math.min(end, start + offset);
      if (wordEnd > wordStart) words.push({ start: wordStart, end: wordEnd, page, word });
    }
  }
  return words;
}

/** Where the text starts once a leading marker and the space after it are taken off. */
export function skipMarker(text: string, marker: string | undefined): number {
  if (!marker || !text.startsWith(marker)) return 0;
  return text.length - text.slice(marker.length).trimStart().length;
}

/** The index of the first of `ranges`, which are in order, that ends after `offset`. */
export function findFirstEndingAfter(ranges: readonly OffsetRange[], offset: number): number {
  return countLeading(ranges, ({ end }) => end <= offset);
}
