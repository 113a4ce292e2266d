// ActualText: the text that a marked-content sequence gives in place of its glyphs. Both engines use it.
import type { Box } from '../../../model/box.ts';
import { getGlyphCodes, isRightToLeft, REPLACEMENT } from '../../../model/characters.ts';
import type { Mark, TextStyle } from '../../../model/page.ts';
import type { PageBuilder } from '../../../model/page-builder.ts';

const SAME_LINE_EM = 0.7;

/** The arguments of `PageBuilder.beginRun`. */
export type RunStart = [x: number, y: number, dx: number, dy: number, size: number, style: TextStyle, clip: Box];

/** The glyphs drawn inside a sequence that has ActualText, from construction until `apply`. */
export class Replacement {
  readonly mark: Mark;
  readonly firstGlyph: number;
  private readonly builder: PageBuilder;
  private start: RunStart | null = null;
  private onOneLine = true;

  constructor(mark: Mark, builder: PageBuilder) {
    this.mark = mark;
    this.builder = builder;
    this.firstGlyph = builder.count;
  }

  addRun(run: RunStart): void {
    this.start ??= run;
    const [x, y, dx, dy, size] = this.start;
    const distance = Math.abs((run[0] - x) * dy - (run[1] - y) * dx) / Math.hypot(dx, dy);
    if (distance > SAME_LINE_EM * size) this.onOneLine = false;
  }

  apply(): void {
    const { builder, firstGlyph, start } = this;
    const shown = builder.code.subarray(firstGlyph, builder.count);
    if (start === null || shown.length === 0) return;
    const codes = toVisualOrder(`${this.mark.properties.ActualText}`);
    if (codes.includes(REPLACEMENT)) return;
    if (codes.length === shown.length) shown.set(codes);
    // Text over several lines keeps its glyphs, which have the right positions, if they can be read.
    else if (this.onOneLine || shown.includes(REPLACEMENT)) {
      const from = builder.start.subarray(firstGlyph, builder.count).reduce((min, x) => Math.min(min, x));
      const to = builder.stop.subarray(firstGlyph, builder.count).reduce((max, x) => Math.max(max, x));
      builder.discardText(firstGlyph);
      builder.beginRun(...start);
      builder.addGlyphs(codes, from - builder.origin, to - builder.origin);
    }
  }
}

const RIGHT_TO_LEFT = '\\u0590-\\u065f\\u066d-\\u06ef\\u06fa-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc';
const LEFT_TO_RIGHT = 'A-Za-z\\u00c0-\\u058f\\u0900-\\u1fff\\u3040-\\ud7af';
const DIGIT = '0-9\\u0660-\\u0669\\u06f0-\\u06f9';
/** Words of a left-to-right script with the numbers after them, or one number. */
const LEFT_TO_RIGHT_RANGE = `([${LEFT_TO_RIGHT}](?:[^${RIGHT_TO_LEFT}]*[${LEFT_TO_RIGHT}${DIGIT}])?|[${DIGIT}]+(?:[.,:/\\u066b\\u066c-][${DIGIT}]+)*%?)`;
const RIGHT_TO_LEFT_RANGE = `([${RIGHT_TO_LEFT}](?:[^${LEFT_TO_RIGHT}]*[${RIGHT_TO_LEFT}${DIGIT}])?)`;

/** The code points of logical `text` from left to right, the order in which the page model stores glyphs. */
function toVisualOrder(text: string): number[] {
  if (![...text].some((character) => isRightToLeft(character.charCodeAt(0)))) return getGlyphCodes(text);
  // `split` puts the captured ranges at the odd indexes.
  const keepOrder = (range: string): number[] => [...range].flatMap((character) => getGlyphCodes(character));
  const reverseOrder = (range: string): number[] =>
    range
      .split(new RegExp(LEFT_TO_RIGHT_RANGE))
      .flatMap((part, index) => (index % 2 === 1 ? [part] : [...part]))
      .reverse()
      .flatMap(keepOrder);
  if (new RegExp(`^[^${LEFT_TO_RIGHT}]*[${RIGHT_TO_LEFT}]`).test(text)) return reverseOrder(text);
  return text
    .split(new RegExp(RIGHT_TO_LEFT_RANGE))
    .flatMap((part, index) => (index % 2 === 1 ? reverseOrder(part) : keepOrder(part)));
}
