// All that records need of a page: its rows of words, across the whole width. Plain data, so it crosses threads.
import type { Box } from '../../model/box.ts';
import { SPACE } from '../../model/characters.ts';
import type { Warning } from '../../model/errors.ts';
import { HIDDEN_REASONS, HIDDEN_SHIFT } from '../../model/page.ts';
import type { PageContent } from '../text/page-content.ts';
import type { TextRange } from '../text/text-layer.ts';

export interface LineWord extends Box {
  /** Offsets into the line's `text`. */
  from: number;
  to: number;
  font: string;
  /** What goes on after it on its baseline, but lies outside the clipping path. */
  clippedText: string;
}

export interface PageLine {
  /** Words are separated by a space, or by a tab where a gap or a leader separates cells. */
  text: string;
  words: LineWord[];
  /** The largest font size. */
  size: number;
}

export interface PageLines {
  number: number;
  width: number;
  height: number;
  /** Of the frame that the boxes are in: that of the page's main text direction. */
  angle: number;
  lines: PageLine[];
  /** Its text comes from OCR, and may have wrong letters. */
  isScanned: boolean;
  warnings: Warning[];
}

/** A word space is at most 0.6 em, in monospace type. */
const MIN_CELL_GAP_EM = 0.75;
const CLIPPED = HIDDEN_REASONS.indexOf('clipped');
const MAX_CLIPPED_LENGTH = 80;
const LEADER = /[._…·]{3,}/g;

export function buildPageLines({ model, layers }: PageContent): PageLines {
  const layer = layers.at(0);
  const lines = (layer?.rows ?? []).map(buildLine).filter(({ words }) => words.length > 0);
  const { number, width, height, warnings } = model;
  return { number, width, height, angle: layer?.frame.angle ?? 0, lines, isScanned: model.engine === 'ocr', warnings };
}

function readClippedText({ layer, to, size, baseline }: TextRange): string {
  const { glyphs, runs } = layer.model;
  let text = '';
  for (let glyph = layer.glyphAt[to - 1] + 1; glyph > 0 && glyph < glyphs.count; glyph++) {
    if (glyphs.flags[glyph] >> HIDDEN_SHIFT !== CLIPPED && glyphs.code[glyph] !== SPACE) break;
    const gap = Math.abs(glyphs.start[glyph] - glyphs.stop[glyph - 1]);
    const rise = Math.abs(runs[glyphs.run[glyph]].baseline - baseline);
    if (Math.max(gap, rise) > MIN_CELL_GAP_EM * size || text.length > MAX_CLIPPED_LENGTH) break;
    text += String.fromCodePoint(glyphs.code[glyph]);
  }
  return text.trimEnd();
}

function buildLine(row: readonly TextRange[]): PageLine {
  const words: LineWord[] = [];
  let text = '';
  let size = 0;
  let previous: TextRange | null = null;
  for (const phrase of row) {
    for (const word of phrase.words) {
      if (word.run.style.strikethrough) continue;
      if (previous) text += word.x0 - previous.x1 > MIN_CELL_GAP_EM * Math.min(word.size, previous.size) ? '\t' : ' ';
      const from = text.length;
      text += word.text;
      const { x0, top, x1, bottom } = word;
      words.push({
        x0,
        top,
        x1,
        bottom,
        from,
        to: text.length,
        font: word.font.name,
        clippedText: readClippedText(word),
      });
      size = Math.max(size, word.size);
      previous = word;
    }
  }
  return { text: text.replace(LEADER, (leader) => '\t'.repeat(leader.length)), words, size };
}
