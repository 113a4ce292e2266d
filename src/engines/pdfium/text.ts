import { type Box, computeEnclosingBox } from '../../model/box.ts';
import { getGlyphCodes, isRightToLeft, REPLACEMENT } from '../../model/characters.ts';
import type { Font, Mark, Matrix, TextStyle } from '../../model/page.ts';
import type { PageBuilder } from '../../model/page-builder.ts';
import { Replacement, type RunStart } from '../reader/content/actual-text.ts';
import { decodePrivateUse } from '../reader/fonts/private-use.ts';
import { multiply } from '../reader/syntax/geometry.ts';
import { getObjectMatrix, transformBounds } from './matrix.ts';
import type { PageChar, TextPage } from './text-page.ts';
import type { Wasm } from './wasm.ts';

/** In vertical writing, a glyph's origin lies this far below the pen. */
const VERTICAL_ORIGIN_EM = 0.88;
const OFF_BASELINE_EM = 0.3;
const TOUCHING_EM = 0.002;
const MIN_OUTLINE_WIDTH_PT = 0.05;
const MIRRORED_PAIRS = '()[]{}<>«»‹›';

/** The characters that one glyph stands for. Distances are in text space, from the object's origin. */
interface Glyph {
  text: string;
  first: PageChar;
  last: PageChar;
  along: number;
}

/** Turns the text objects of one page into runs. */
export class TextFiller {
  /** Outline bounds, four numbers a glyph, when they were asked for. */
  readonly tight: number[] | null;
  readonly #wasm: Wasm;
  readonly #page: TextPage;
  readonly #builder: PageBuilder;
  readonly #toPage: Matrix;
  #replacement: Replacement | null = null;
  readonly #codes = new Map<string, number[]>();

  constructor(wasm: Wasm, page: TextPage, builder: PageBuilder, toPage: Matrix, tight: boolean) {
    this.#wasm = wasm;
    this.#page = page;
    this.#builder = builder;
    this.#toPage = toPage;
    this.tight = tight ? [] : null;
  }

  /** `toUser` leads from the object's page or form XObject to the page's default user space. */
  add(object: number, toUser: Matrix, style: TextStyle, clip: Box): void {
    const chars = this.#page.readChars(object);
    const wasm = this.#wasm;
    if (chars.length === 0) return;
    this.setReplacingMark(findReplacingMark(style.mark));
    const fontSize = wasm.float((out) => wasm.api.FPDFTextObj_GetFontSize(object, out));
    const em = new EmSpace(multiply(getObjectMatrix(wasm, object), toUser), fontSize);
    if (!em.isProper) return;
    const vertical = Math.abs(em.y(chars[0].x, chars[0].y)) > OFF_BASELINE_EM;
    const glyphs = readGlyphs(
      chars,
      vertical ? ({ x, y }) => -em.y(x, y) - VERTICAL_ORIGIN_EM : ({ x, y }) => em.x(x, y),
    );
    const scale = this.#beginRun(em, vertical, style, clip);
    for (const glyph of glyphs) {
      const advance = vertical ? 1 : this.#computeAdvance(glyph, object, em);
      const codes = this.#getCodes(glyph.text < '\ue000' ? glyph.text : decodePrivateUse(glyph.text, style.font.name));
      this.#builder.addGlyphs(codes, glyph.along * scale, (glyph.along + advance) * scale);
      if (!this.tight) continue;
      const box = this.#outlineBox(glyph) ?? this.#looseBox(glyph, advance, em, style.font);
      for (let i = 0; i < codes.length; i++) this.tight.push(box.x0, box.top, box.x1, box.bottom);
    }
  }

  /** Applies the ActualText of the previous sequence, unless it is `mark`. Call it with null at the end of the page. */
  setReplacingMark(mark: Mark | null): void {
    const previous = this.#replacement;
    if ((previous?.mark ?? null) === mark) return;
    previous?.apply();
    const { tight } = this;
    const { count } = this.#builder;
    if (previous && tight && tight.length !== 4 * count) {
      const edges = tight.splice(4 * previous.firstGlyph);
      const boxes = Array.from({ length: edges.length / 4 }, (_, i) => edges.slice(4 * i, 4 * i + 4));
      const box = computeEnclosingBox(boxes.map(([x0, top, x1, bottom]) => ({ x0, top, x1, bottom })));
      while (tight.length < 4 * count) tight.push(box.x0, box.top, box.x1, box.bottom);
    }
    this.#replacement = mark && new Replacement(mark, this.#builder);
  }

  /** Returns the points that one em of advance covers. */
  #beginRun({ a, b, c, d, e, f }: EmSpace, vertical: boolean, style: TextStyle, clip: Box): number {
    const [p, q, r, s, t, u] = this.#toPage;
    const [dx, dy] = vertical ? [-(c * p + d * r), -(c * q + d * s)] : [a * p + b * r, a * q + b * s];
    const scale = Math.hypot(dx, dy);
    const size = Math.abs((a * d - b * c) * (p * s - q * r)) / scale;
    // Vertical glyphs are centred on the pen.
    const shift = vertical ? (style.font.descent - style.font.ascent) / 2 : 0;
    const x = e + shift * a;
    const y = f + shift * b;
    const start: RunStart = [x * p + y * r + t, x * q + y * s + u, dx, dy, size, style, clip];
    this.#builder.beginRun(...start);
    this.#replacement?.addRun(start);
    return scale;
  }

  /** In ems. PDFium's loose box ends at the advance, unless the outline reaches further or the text is oblique. */
  #computeAdvance({ text, first, last, along }: Glyph, object: number, em: EmSpace): number {
    const wasm = this.#wasm;
    const { api, out } = wasm;
    api.FPDFText_GetLooseCharBox(this.#page.handle, last.index, out);
    const { f32 } = wasm;
    const at = out >> 2;
    const loose = em.rightEdge(f32[at], f32[at + 3], f32[at + 2], f32[at + 1]) - along;
    const outline = em.rightEdge(last.left, last.bottom, last.right, last.top) - along;
    if (em.isUpright && loose > outline + TOUCHING_EM) return loose;
    if (text.length > 1 || first.unicode === 0) return outline;
    const width = wasm.float((to) => api.FPDFFont_GetGlyphWidth(api.FPDFTextObj_GetFont(object), first.unicode, 1, to));
    return width > 0 && width <= loose + TOUCHING_EM ? width : outline;
  }

  #getCodes(text: string): number[] {
    return this.#codes.getOrInsertComputed(text, getGlyphCodes);
  }

  /** Null for a glyph with no outline: a space, or a letter of a font that is not embedded. */
  #outlineBox({ first, last }: Glyph): Box | null {
    const hasOutline = last.right - first.left > MIN_OUTLINE_WIDTH_PT && last.top - first.bottom > MIN_OUTLINE_WIDTH_PT;
    return hasOutline ? transformBounds(this.#toPage, first.left, first.bottom, last.right, last.top) : null;
  }

  #looseBox({ first }: Glyph, advance: number, { a, b, c, d }: EmSpace, { ascent, descent }: Font): Box {
    return transformBounds(multiply([a, b, c, d, first.x, first.y], this.#toPage), 0, -descent, advance, ascent);
  }
}

/** The outermost sequence around `innermost` that has ActualText. */
function findReplacingMark(innermost: Mark | null): Mark | null {
  let outermost: Mark | null = null;
  for (let mark = innermost; mark; mark = mark.parent)
    if (typeof mark.properties.ActualText === 'string') outermost = mark;
  return outermost;
}

/** A text object's own coordinates, in ems, as seen from the page's default user space. */
class EmSpace {
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly d: number;
  readonly e: number;
  readonly f: number;
  readonly #determinant: number;

  constructor(matrix: Matrix, fontSize: number) {
    this.a = matrix[0] * fontSize;
    this.b = matrix[1] * fontSize;
    this.c = matrix[2] * fontSize;
    this.d = matrix[3] * fontSize;
    this.e = matrix[4];
    this.f = matrix[5];
    this.#determinant = this.a * this.d - this.b * this.c;
  }

  get isProper(): boolean {
    return Math.abs(this.#determinant) > 0;
  }

  /** Its axes lie along those of the page. */
  get isUpright(): boolean {
    return Math.abs(this.a * this.b) + Math.abs(this.c * this.d) < TOUCHING_EM * Math.abs(this.#determinant);
  }

  x(x: number, y: number): number {
    return ((x - this.e) * this.d - (y - this.f) * this.c) / this.#determinant;
  }

  y(x: number, y: number): number {
    return ((y - this.f) * this.a - (x - this.e) * this.b) / this.#determinant;
  }

  /** Where a box ends along the baseline, measured through its middle. */
  rightEdge(left: number, bottom: number, right: number, top: number): number {
    const x = (left + right) / 2;
    const y = (bottom + top) / 2;
    return Math.max(this.x(left, y), this.x(right, y), this.x(x, bottom), this.x(x, top));
  }
}

/** Joins the characters of ligatures and surrogate pairs, and puts right-to-left text back as it was drawn. */
function readGlyphs(chars: readonly PageChar[], getAlong: (char: PageChar) => number): Glyph[] {
  const glyphs: Glyph[] = [];
  let glyph: Glyph | undefined;
  let reordered = false;
  for (const char of chars) {
    const text = String.fromCodePoint(char.unicode > 0 && char.unicode <= 0x10ffff ? char.unicode : REPLACEMENT);
    reordered ||= isRightToLeft(char.unicode);
    if (glyph && char.x === glyph.last.x && char.y === glyph.last.y) {
      glyph.text += text;
      glyph.last = char;
    } else {
      glyph = { text, first: char, last: char, along: getAlong(char) };
      glyphs.push(glyph);
    }
  }
  if (!reordered) return glyphs;
  glyphs.forEach(unmirror);
  return glyphs.sort((a, b) => a.along - b.along);
}

/** PDFium mirrors the brackets of a range that it reverses. */
function unmirror(glyph: Glyph, index: number, glyphs: readonly Glyph[]): void {
  const pair = MIRRORED_PAIRS.indexOf(glyph.text);
  const reversed = glyphs[index - 1]?.along > glyph.along || glyphs[index + 1]?.along < glyph.along;
  if (pair >= 0 && reversed) glyph.text = MIRRORED_PAIRS[pair ^ 1];
}
