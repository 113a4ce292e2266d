import { SPACE } from '../../../model/characters.ts';
import { type Mark, MIN_VISIBLE_ALPHA, type TextStyle, UNKNOWN_COLOR } from '../../../model/page.ts';
import type { PageBuilder } from '../../../model/page-builder.ts';
import type { LoadedFont } from '../fonts/loaded-font.ts';
import { readIntegerAt } from '../syntax/bytes.ts';
import { Replacement } from './actual-text.ts';
import { DARKENING_BLEND, type GraphicsState, NORMAL_BLEND } from './graphics-state.ts';
import type { Marking } from './marked-content.ts';
import type { ContentScanner } from './scanner.ts';

const STROKE_ONLY = 1;
const FILL_AND_STROKE = 2;
const WHITE = 0xffffff;
const CLIP_BIT = 4;
/** Text larger than this, or further from the page, is a fault in the file. */
const MAX_COORDINATE_PT = 1e7;

/** A value for `TextStyle.hasOtherColor`. */
export const alwaysTrue = (): boolean => true;

/** Distances along the run being shown, in points on the page. */
class Pen {
  /** Where the next glyph starts, in the run's frame. */
  x = Number.NaN;
  /** One em of advance. */
  scale = Number.NaN;
  characterGap = Number.NaN;
  wordGap = Number.NaN;
  /** What 1 in a TJ array takes back. */
  kerningUnit = Number.NaN;
}

/** Keeps the text matrices, and turns shown strings into runs of glyphs. */
export class TextPainter {
  /** Whether a glyph was shown that PDFium may read better. */
  needsPdfium = false;
  /** Whether text in this text object adds to the clipping path. */
  clips = false;
  forAnnotation = false;
  /** The line matrix, and then the translation of the text matrix, which differs from it in nothing else. */
  readonly matrix = new Float64Array(8);
  private readonly builder: PageBuilder;
  private readonly pen = new Pen();
  private style: TextStyle | null = null;
  private replacement: Replacement | null = null;
  private readonly type3Colors: WeakMap<LoadedFont, () => boolean>;
  /** The font of `style`, and its entry in `type3Colors`. */
  private font: LoadedFont | null = null;
  private hasColoredGlyphs: TextStyle['hasOtherColor'];

  constructor(builder: PageBuilder, type3Colors: WeakMap<LoadedFont, () => boolean>) {
    this.type3Colors = type3Colors;
    this.builder = builder;
  }

  reset(forAnnotation: boolean): void {
    this.needsPdfium = false;
    this.clips = false;
    this.forAnnotation = forAnnotation;
    this.style = null;
    this.replacement = null;
    this.setMatrix(1, 0, 0, 1, 0, 0);
  }

  setMatrix(a: number, b: number, c: number, d: number, e: number, f: number): void {
    const { matrix } = this;
    matrix[0] = a;
    matrix[1] = b;
    matrix[2] = c;
    matrix[3] = d;
    matrix[6] = matrix[4] = e;
    matrix[7] = matrix[5] = f;
  }

  nextLine(x: number, y: number): void {
    const { matrix } = this;
    matrix[6] = matrix[4] += x * matrix[0] + y * matrix[2];
    matrix[7] = matrix[5] += x * matrix[1] + y * matrix[3];
  }

  /** Shows the strings and kerning that the scanner last read. */
  show(operands: ContentScanner, state: GraphicsState, font: LoadedFont, marking: Marking): void {
    const { matrix, builder, pen } = this;
    const { fontSize, horizontalScale } = state;
    const { vertical } = font;
    // The page vectors of one em to the right and one em up.
    const wide = fontSize * horizontalScale;
    const rightX = (matrix[0] * state.a + matrix[1] * state.c) * wide;
    const rightY = (matrix[0] * state.b + matrix[1] * state.d) * wide;
    const upX = (matrix[2] * state.a + matrix[3] * state.c) * fontSize;
    const upY = (matrix[2] * state.b + matrix[3] * state.d) * fontSize;
    const dx = vertical ? -upX : rightX;
    const dy = vertical ? -upY : rightY;
    const scale = Math.sqrt(dx * dx + dy * dy);
    const size = (Math.abs(rightX * upY - rightY * upX) / scale) * font.em;
    const userX = matrix[6] + state.rise * matrix[2];
    const userY = matrix[7] + state.rise * matrix[3];
    // Vertical glyphs are centred on the pen.
    const shift = vertical ? (font.face.descent - font.face.ascent) / 2 : 0;
    const x = userX * state.a + userY * state.c + state.e + shift * rightX;
    const y = userX * state.b + userY * state.d + state.f + shift * rightY;
    if (!(size > 0 && size + scale + Math.abs(x) + Math.abs(y) < MAX_COORDINATE_PT)) return;

    const style = this.getStyle(state, font, marking);
    builder.beginRun(x, y, dx, dy, Math.fround(size), style, state.clip);
    this.replacement?.addRun([x, y, dx, dy, Math.fround(size), style, state.clip]);
    if (state.renderMode & CLIP_BIT) this.clips = true;
    const forward = vertical ? -scale : scale;
    pen.scale = scale;
    pen.characterGap = (state.characterSpacing / fontSize) * forward;
    pen.wordGap = (state.wordSpacing / fontSize) * forward;
    pen.kerningUnit = forward / 1000;
    if (vertical && operands.textLength === (font.codeLength || 2))
      builder.uprightWidths.set(builder.count, font.getWidth(readIntegerAt(operands.text, 0, operands.textLength)));
    const ems = this.addGlyphs(operands, font) / scale;
    const moved = ems * (vertical ? -fontSize : wide);
    matrix[6] += moved * matrix[vertical ? 2 : 0];
    matrix[7] += moved * matrix[vertical ? 3 : 1];
  }

  /** From here to `endReplacement`, glyphs stand for the ActualText of `mark`. An outer replacement wins. */
  beginReplacement(mark: Mark): void {
    this.replacement ??= new Replacement(mark, this.builder);
  }

  endReplacement(mark: Mark | null): void {
    if (this.replacement?.mark !== mark) return;
    this.replacement.apply();
    this.replacement = null;
  }

  /** Gives the distance that the pen moves, in points. */
  private addGlyphs(operands: ContentScanner, font: LoadedFont): number {
    const { builder, pen } = this;
    const { textLength } = operands;
    if (operands.kernsOddByte && font.codeLength === 2) this.needsPdfium = true;
    builder.reserve(textLength);
    pen.x = builder.origin - operands.kerning[0] * pen.kerningUnit;
    let at = this.addListed(operands, font, 0);
    while (at < textLength) at = this.addListed(operands, font, this.addUnlisted(operands, font, at));
    return pen.x - builder.origin;
  }

  /** The hot loop. Adds glyphs for as long as the font's flat tables have them, and gives where it stopped. */
  private addListed({ text, textLength, kerning }: ContentScanner, font: LoadedFont, from: number): number {
    const { builder, pen } = this;
    const { codeLength, codePoints, advances } = font;
    const { code: codes, start, stop } = builder;
    const { scale, characterGap, wordGap, kerningUnit } = pen;
    const lengths = font.codeLengths?.byFirstByte;
    const widenedCode = (lengths?.[SPACE] ?? codeLength) === 1 && wordGap !== 0 ? SPACE : -1;
    let { count } = builder;
    let { x } = pen;
    let left = Infinity;
    let right = -Infinity;
    let at = from;
    while (at < textLength) {
      const length = lengths === undefined ? codeLength : lengths[text[at]];
      if (at + length > textLength) break;
      const code = length === 1 ? text[at] : (text[at] << 8) | text[at + 1];
      if (code >= codePoints.length) break;
      const codePoint = codePoints[code];
      if (codePoint === 0) break;
      const advance = advances[code] * scale;
      at = (at + length) | 0;
      codes[count] = codePoint;
      start[count] = x;
      stop[count] = x + advance;
      if (x < left) left = x;
      if (x + advance > right) right = x + advance;
      count = (count + 1) | 0;
      x += advance + characterGap - kerning[at] * kerningUnit;
      if (code === widenedCode) x += wordGap;
    }
    builder.count = count;
    builder.extendBounds(left, right);
    pen.x = x;
    return at;
  }

  /** Adds the one glyph at `at` the slow way, and gives where the next starts. */
  private addUnlisted({ text, textLength, kerning }: ContentScanner, font: LoadedFont, at: number): number {
    const { builder, pen } = this;
    const length = font.codeLengths?.getLength(text, at) ?? font.codeLength;
    if (at + length > textLength) return textLength;
    const code = readIntegerAt(text, at, length);
    const { codes, advance, needsPdfium, reference } = font.glyph(code, length);
    const from = pen.x - builder.origin;
    if (needsPdfium) this.needsPdfium = true;
    if (reference) builder.addReferencedGlyph(codes, from, from + advance * pen.scale, reference);
    else builder.addGlyphs(codes, from, from + advance * pen.scale);
    builder.reserve(textLength - at);
    pen.x += advance * pen.scale + pen.characterGap - kerning[at + length] * pen.kerningUnit;
    if (code === SPACE && length === 1) pen.x += pen.wordGap;
    return at + length;
  }

  getStyle(state: GraphicsState, loadedFont: LoadedFont, { mark, layerOff }: Marking): TextStyle {
    const { renderMode, effectiveFillAlpha, effectiveStrokeAlpha, effectiveBlendClass } = state;
    const font = loadedFont.face;
    if (loadedFont !== this.font) {
      this.font = loadedFont;
      this.hasColoredGlyphs = this.type3Colors.get(loadedFont);
    }
    const paintMode = renderMode & ~CLIP_BIT;
    const hasStroke = paintMode === FILL_AND_STROKE && effectiveStrokeAlpha > 0;
    const strokeOnly = paintMode === STROKE_ONLY || (hasStroke && effectiveFillAlpha < MIN_VISIBLE_ALPHA);
    const color = state.inSoftMask ? UNKNOWN_COLOR : strokeOnly ? state.stroke : state.fill;
    const alpha = strokeOnly ? effectiveStrokeAlpha : effectiveFillAlpha;
    const isBlended = effectiveBlendClass > (color === WHITE || color === 0 ? DARKENING_BLEND : NORMAL_BLEND);
    const hasOtherColor = isBlended || (hasStroke && state.stroke !== color) ? alwaysTrue : this.hasColoredGlyphs;
    const last = this.style;
    if (
      last !== null &&
      last.font === font &&
      last.color === color &&
      last.mark === mark &&
      last.alpha === alpha &&
      last.renderMode === renderMode &&
      last.layerOff === layerOff &&
      last.hasOtherColor === hasOtherColor
    )
      return last;
    this.style = {
      font,
      color,
      alpha,
      renderMode,
      mark,
      layerOff,
      annotation: this.forAnnotation,
      confidence: null,
      hasOtherColor,
      strikethrough: undefined,
      glyph: undefined,
    };
    return this.style;
  }
}
