// Sets text in an annotation that has no appearance to trust.
import { type Box, getHeight, getWidth } from '../../../model/box.ts';
import { getGlyphCodes, isRightToLeft, isUnspaced, SPACE } from '../../../model/characters.ts';
import type { Matrix, PageGeometry } from '../../../model/page.ts';
import type { PageBuilder } from '../../../model/page-builder.ts';
import { getStandardWidth } from '../fonts/standard.ts';
import { multiply } from '../syntax/geometry.ts';
import { createSyntheticStyle, getBoxGlyph, MIDDLE_EM } from './box-glyph.ts';
import type { ListRow } from './list-box.ts';

export interface Setting {
  /** Zero fits the text to the box. */
  size: number;
  /** 0 is left, 1 centred and 2 right. */
  alignment: number;
  multiline: boolean;
}

const PADDING_PT = 2;
const USUAL_SIZE_PT = 11;
const MIN_SIZE_PT = 2;
const SHRINK = 0.85;
const LEADING_EM = 1.15;
const BOX_WIDTH_EM = 0.85;

const computeAdvance = (code: number): number => (isUnspaced(code) ? 1 : getStandardWidth('Helvetica', code));
const computeEms = (codes: readonly number[]): number => codes.reduce((sum, code) => sum + computeAdvance(code), 0);
const getCodes = (text: string): number[] => Array.from(text).flatMap(getGlyphCodes);

export class Typesetter {
  readonly #builder: PageBuilder;
  readonly #clip: Box;
  readonly #style = createSyntheticStyle();
  /** From the box as it reads, with its origin at the bottom left, to the page. */
  readonly #matrix: Matrix;
  readonly #width: number;
  readonly #height: number;

  /** `rect` is in user space, and its content is turned `degrees` anticlockwise. */
  constructor(builder: PageBuilder, { width, height, transform }: PageGeometry, rect: Box, degrees: number) {
    const quarterTurns = Math.round(degrees / 90) & 3;
    const placements: Matrix[] = [
      [1, 0, 0, 1, rect.x0, rect.top],
      [0, 1, -1, 0, rect.x1, rect.top],
      [-1, 0, 0, -1, rect.x1, rect.bottom],
      [0, -1, 1, 0, rect.x0, rect.bottom],
    ];
    this.#builder = builder;
    this.#clip = { x0: 0, top: 0, x1: width, bottom: height };
    this.#matrix = multiply(placements[quarterTurns], transform);
    [this.#width, this.#height] =
      quarterTurns % 2 ? [getHeight(rect), getWidth(rect)] : [getWidth(rect), getHeight(rect)];
  }

  checkbox(checked: boolean): void {
    const size = Math.min(this.#width, this.#height, USUAL_SIZE_PT);
    this.#show([getBoxGlyph(checked)], (this.#width - size) / 2, this.#middle(size), size, () => BOX_WIDTH_EM);
  }

  /** One character to a cell. Each fills its cell, so that together they are one word. */
  comb(text: string, cells: number, { size }: Setting): void {
    const codes = getCodes(text);
    const fitted = Math.min(size || USUAL_SIZE_PT, this.#height);
    this.#show(codes, 0, this.#middle(fitted), fitted, () => this.#width / Math.max(cells, codes.length) / fitted);
  }

  /** Text that would not fit is set smaller, so that none is lost. */
  text(text: string, { size: requested, alignment, multiline }: Setting): void {
    const room = Math.max(this.#width - 2 * PADDING_PT, this.#width / 2);
    const paragraphs = (multiline ? text.split('\n') : [text]).map((paragraph) =>
      paragraph.split(/\s+/).filter(Boolean).map(getCodes),
    );
    const linesAt = (size: number) => paragraphs.flatMap((words) => wrap(words, multiline ? room / size : Infinity));
    const fits = (lines: number[][], size: number) =>
      (lines.length - 1) * LEADING_EM * size + size <= this.#height &&
      lines.every((line) => computeEms(line) * size <= room);
    let size = Math.min(requested || USUAL_SIZE_PT, this.#height);
    let lines = linesAt(size);
    while (size > MIN_SIZE_PT && !fits(lines, size)) {
      size *= SHRINK;
      lines = linesAt(size);
    }
    const first = multiline ? Math.max(this.#height - PADDING_PT - size, this.#middle(size)) : this.#middle(size);
    for (const [i, line] of lines.entries()) {
      const x =
        (this.#width - room) / 2 +
        (Math.max(0, room - computeEms(line) * size) * Math.min(2, Math.max(0, alignment))) / 2;
      this.#show(toDrawnCodes(line), x, first - i * LEADING_EM * size, size, computeAdvance);
    }
  }

  /** An option that is out of view is set flush right, clear of the option that its row shows. */
  listRows(rows: readonly ListRow[], { size: requested }: Setting): void {
    const room = Math.max(this.#width - 2 * PADDING_PT, this.#width / 2);
    for (const { text, depthRatio, isShown } of rows) {
      const codes = getCodes(text);
      const size = Math.min(requested || USUAL_SIZE_PT, room / computeEms(codes));
      const x = (this.#width - room) / 2 + (isShown ? 0 : room - computeEms(codes) * size);
      this.#show(toDrawnCodes(codes), x, this.#height * (1 - depthRatio), size, computeAdvance);
    }
  }

  #middle(size: number): number {
    return this.#height / 2 - MIDDLE_EM * size;
  }

  #show(codes: readonly number[], x: number, y: number, size: number, advance: (code: number) => number): void {
    const [a, b, c, d, e, f] = this.#matrix;
    const shownSize = size * Math.hypot(a, b);
    this.#builder.beginRun(a * x + c * y + e, b * x + d * y + f, a, b, shownSize, this.#style, this.#clip);
    let pen = 0;
    for (const code of codes) {
      const next = pen + advance(code) * shownSize;
      this.#builder.addGlyph(code, pen, next);
      pen = next;
    }
  }
}

function wrap(words: readonly number[][], roomEm: number): number[][] {
  const lines: number[][] = [[]];
  let used = 0;
  for (const word of words) {
    const width = computeEms(word);
    if (used > 0 && used + width > roomEm) {
      lines.push([]);
      used = 0;
    }
    const line = lines[lines.length - 1];
    if (used > 0) line.push(SPACE);
    for (const code of word) line.push(code);
    used += width + computeAdvance(SPACE);
  }
  return lines;
}

/** The page model holds Hebrew and Arabic as they are drawn, from left to right. */
function toDrawnCodes(codes: number[]): number[] {
  if (!codes.some(isRightToLeft)) return codes;
  const backwards = codes.reduceRight((text, code) => text + String.fromCodePoint(code), '');
  const leftToRightRun = /[\p{sc=Latin}\p{Nd}](?:[\p{sc=Latin}\p{Nd} .,:/@-]*[\p{sc=Latin}\p{Nd}])?/gu;
  return getCodes(backwards.replace(leftToRightRun, (run) => [...run].reverse().join('')));
}
