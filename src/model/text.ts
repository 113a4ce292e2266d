// The public shapes of text. Boxes are on the page as displayed.
import type { Box, Point } from './box.ts';
import type { HiddenReason } from './page.ts';

export interface Char extends Box {
  text: string;
  codePoint: number;
  /** Where the glyph starts on its baseline. */
  origin: Point;
  /** Points from `origin` to where the glyph ends. */
  advance: number;
  /** Degrees clockwise. */
  angle: number;
  font: string;
  size: number;
  weight: number;
  italic: boolean;
  /** `#rrggbb`, or null for a pattern. */
  color: string | null;
  renderMode: number;
  markedContentId: number | null;
  /** Chars that were drawn together, in one style on one baseline, share this number. */
  run: number;
  /** A space that stands for a gap and is not in the file. */
  generated: boolean;
  /** A hyphen that ends a line. */
  hyphen: boolean;
  /** The font does not say which character this glyph is. */
  unmapped: boolean;
  /** Why a reader does not see it. Hidden chars are in no word, line or block. */
  hidden: HiddenReason | null;
}

/** Text and its box: all that a result keeps of a word. */
export interface PlacedText extends Box {
  text: string;
}

/** Part of a line in one style. */
export interface Span extends PlacedText {
  font: string;
  size: number;
  bold: boolean;
  italic: boolean;
  monospace: boolean;
  color: string | null;
  script: 'super' | 'sub' | null;
  /** The URI that a link annotation over the span leads to. */
  link?: string;
  /** True when a drawn line or a StrikeOut annotation strikes it through; otherwise absent. */
  strikethrough?: boolean;
  /** On the first span of an inline formula, its LaTeX. On its other spans, which may be on the next line, ''. */
  latex?: string;
  /** Like `latex`, as Unicode on one line. Only for a formula with a fraction, a root or an array. */
  linearText?: string;
}

export interface Word extends PlacedText {
  font: string;
  size: number;
  angle: number;
  bold: boolean;
  italic: boolean;
  /** All or part of it is raised; `spans` says which part. */
  superscript: boolean;
  /** Present when the style changes inside the word. */
  spans?: Span[];
  /** From 0 to 1, for a word read by OCR. */
  confidence?: number;
}

/** `text` is the spans' texts joined as they are, and also the words' texts joined by spaces: single ones, except in code. */
export interface Line extends PlacedText {
  spans: Span[];
  words: (PlacedText & Pick<Word, 'confidence'>)[];
}
