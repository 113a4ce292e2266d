// What formula recognition says about the glyphs of a page.
import type { Box } from './box.ts';
import type { Frame } from './frame.ts';

export interface Formula {
  latex: string;
  /** Unicode on one line. Empty for an inline formula that reads correctly in drawing order. */
  linearText: string;
  firstGlyph: number;
}

export interface DisplayedFormula extends Formula {
  /** Its glyphs are those from `firstGlyph` up to this index. */
  endGlyph: number;
  box: Box;
  /** The log-odds that it is a formula. */
  score: number;
}

/** A Formula element of a tagged PDF. */
export interface TaggedFormula {
  markedContentIds: number[];
  /** Each may be TeX, MathML or a description. */
  sources: string[];
}

export interface SourcedFormula {
  markedContentIds: number[];
  latex: string;
}

/** Values of `PageFormulas.joins`. With each, the glyph continues the phrase of the glyph that was drawn before it. */
export const JOINED = 1;
/** A space goes between the two. */
export const FORCED_SPACE = 2;
/** The glyph before is its accent, which follows it in the text. */
export const UNDER_ACCENT = 3;

/** Boxes are in `frame`. */
export interface PageFormulas {
  frame: Frame;
  inline: Formula[];
  /** By glyph, an index into `inline`, or -1. */
  inlineIndexes: Int32Array;
  /** By glyph: 0, JOINED, FORCED_SPACE or UNDER_ACCENT. */
  joins: Uint8Array;
  displayed: DisplayedFormula[];
  /** Formulas that stay text, because a glyph has no known meaning. */
  unreadable: Box[];
}
