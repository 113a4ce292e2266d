// Tesseract cuts each line out as a rectangle. Where lines are set tightly, it loses words, joins lines, and reads the
// ascenders below a period as a comma. So lines are found here, and copied onto sheets with space between them.
import {
  type Box,
  extend,
  getCentreX,
  getCentreY,
  getHeight,
  getWidth,
  growBox,
  intersectBoxes,
  intersects,
} from '../../model/box.ts';
import type { GreyImage, OcrWord } from '../../model/ocr.ts';
import { type Component, findComponents, measureAscender } from './components.ts';
import { chainLetters, type LetterChain } from './letter-chains.ts';
import { computePaperLevel, getFullRectangle, hasPlainBackground, removeGrain } from './pixels.ts';

/** The box encloses its ink. */
export interface IsolatedLine extends Box {
  /** Its value in the map of owners. */
  id: number;
}

// In heights of an ascender, which is about 0.7 em.
const MIN_LETTER_HEIGHT = 0.5;
const MAX_LETTER_HEIGHT = 1.5;
/** Up to three lines may touch. */
const MAX_BRIDGE_HEIGHT = 4.5;
const MIN_LINE_WIDTH = 9;
const MIN_WORD_WIDTH = 2.5;
/** Of a dot, a comma or an accent from the middle of its line. */
const MAX_MARK_DISTANCE = 1.05;
const LINE_SPACING = 1.2;
/** The blur around ink, which belongs to the same line. */
const HALO = 0.12;

const MIN_LINE_COUNT = 15;
/** More are noise or a halftone. */
const MAX_COMPONENT_COUNT = 150_000;
/** The owner of ink that is in no line. Pixels of paper have owner 0. */
const OTHER_INK = 0xffff;

export class LineIsolation {
  /** The narrowest first. */
  readonly lines: IsolatedLine[];
  readonly #image: GreyImage;
  readonly #paper: number;
  readonly #ascender: number;
  readonly #owners: Uint16Array;

  /** Null unless `image` has running text. Ink is at most `threshold`. */
  static find(image: GreyImage, threshold: number): LineIsolation | null {
    if (!hasPlainBackground(image, computePaperLevel(image))) return null;
    const components = findComponents(image, 0, threshold);
    if (components.length > MAX_COMPONENT_COUNT) return null;
    const ascender = measureAscender(components);
    const isSmall = (one: Box): boolean => getHeight(one) < MIN_LETTER_HEIGHT * ascender;
    const isDash = (one: Box): boolean => getWidth(one) > MIN_LETTER_HEIGHT * ascender && getWidth(one) < 2 * ascender;
    const chains = chainLetters(
      components.filter((one) => (isSmall(one) ? isDash(one) : getHeight(one) <= MAX_BRIDGE_HEIGHT * ascender)),
      (one) => isSmall(one) || getHeight(one) > MAX_LETTER_HEIGHT * ascender,
    );
    const lineCount = chains.filter((chain) => getWidth(chain) >= MIN_LINE_WIDTH * ascender).length;
    if (lineCount < MIN_LINE_COUNT || chains.length >= OTHER_INK) return null;
    return new LineIsolation(image, ascender, components, chains);
  }

  private constructor(image: GreyImage, ascender: number, components: Component[], chains: LetterChain<Component>[]) {
    this.#image = image;
    this.#paper = computePaperLevel(image);
    this.#ascender = ascender;
    this.#owners = new Uint16Array(image.data.length);
    const lines = new Map<Box | null, IsolatedLine>();
    for (const chain of chains.filter((one) => getWidth(one) >= MIN_WORD_WIDTH * ascender)) {
      const { x0, top, x1, bottom } = chain;
      lines.set(chain, { x0, top, x1, bottom, id: lines.size + 1 });
    }
    // A chain of one or two shapes beside a line is its punctuation.
    const words = chains.filter((chain) => chain.letters.length > 2 || getWidth(chain) > 2 * ascender);
    const chainByLetter = new Map(words.flatMap((chain) => chain.letters.map((letter) => [letter, chain])));
    for (const component of components) {
      const own = chainByLetter.get(component);
      const isLarge = getHeight(component) > MAX_BRIDGE_HEIGHT * ascender;
      const surroundings = growBox(component, ascender);
      const near = own || isLarge ? [] : words.filter((chain) => intersects(chain, surroundings));
      const middles = near.map((chain) => computeMiddleAt(chain, getCentreX(component)));
      const isBridge = getHeight(component) > MAX_LETTER_HEIGHT * ascender;
      const distanceFrom = (y: number): number[] => middles.map((middle) => Math.abs(middle - y));
      const findChain = (y: number): Box | null => {
        const distances = distanceFrom(y);
        const min = Math.min(...distances);
        return min <= MAX_MARK_DISTANCE * ascender ? near[distances.indexOf(min)] : null;
      };
      const chain = own ?? findChain(getCentreY(component));
      // Large type beside a line is no part of it, whereas ink that joins lines reaches the middle of each.
      const isShared = isBridge && middles.filter((y) => y > component.top && y < component.bottom).length > 1;
      const { runs } = component;
      for (let i = 0; i < runs.length; i += 3) {
        const line = lines.get(isShared ? findChain(runs[i]) : chain);
        this.#claimRun(line?.id ?? OTHER_INK, runs[i], runs[i + 1], runs[i + 2]);
        if (line) extend(line, { x0: runs[i + 1], top: runs[i], x1: runs[i + 2], bottom: runs[i] + 1 });
      }
    }
    this.lines = [...lines.values()].sort((a, b) => getWidth(a) - getWidth(b));
  }

  get #halo(): number {
    return Math.ceil(HALO * this.#ascender);
  }

  /** Gives `owner` a run of ink, and the pixels around it that have no owner yet. */
  #claimRun(owner: number, y: number, x0: number, x1: number): void {
    const { width, height } = this.#image;
    const owners = this.#owners;
    const halo = this.#halo;
    for (let row = Math.max(0, y - halo); row <= Math.min(height - 1, y + halo); row++) {
      const end = row * width + Math.min(width, x1 + halo);
      for (let at = row * width + Math.max(0, x0 - halo); at < end; at++) owners[at] ||= owner;
    }
    owners.fill(owner, y * width + x0, y * width + x1);
  }

  #getArea(line: IsolatedLine): Box {
    return intersectBoxes(growBox(line, this.#halo), getFullRectangle(this.#image));
  }

  /** Copies `lines` onto one sheet, and returns the words that `read` finds in each, with boxes in the image. */
  async readLines(lines: IsolatedLine[], read: (sheet: GreyImage) => Promise<OcrWord[][]>): Promise<OcrWord[][]> {
    const image = this.#image;
    const spacing = Math.ceil(LINE_SPACING * this.#ascender);
    const areas = lines.map((line) => this.#getArea(line));
    const tops = [spacing];
    for (const [i, area] of areas.entries()) tops.push(tops[i] + getHeight(area) + spacing);
    const width = Math.max(...areas.map(getWidth)) + 2 * spacing;
    const height = tops[lines.length];
    const data = new Uint8Array(width * height).fill(this.#paper);
    for (const [i, { x0, top, x1, bottom }] of areas.entries()) {
      for (let y = top; y < bottom; y++) {
        for (let x = x0, to = (tops[i] + y - top) * width + spacing; x < x1; x++, to++) {
          const owner = this.#owners[y * image.width + x];
          if (owner === 0 || owner === lines[i].id) data[to] = image.data[y * image.width + x];
        }
      }
    }
    const words = lines.map((): OcrWord[] => []);
    for (const word of (await read({ width, height, data })).flat()) {
      const i = tops.findLastIndex((top) => top - spacing / 2 <= getCentreY(word));
      if (i < 0 || i >= lines.length) continue;
      const [dx, dy] = [areas[i].x0 - spacing, areas[i].top - tops[i]];
      const moved = { x0: word.x0 + dx, top: word.top + dy, x1: word.x1 + dx, bottom: word.bottom + dy };
      words[i].push({ ...word, ...intersectBoxes(moved, areas[i]) });
    }
    return words;
  }

  /** A copy of the image in which `lines` are paper. */
  eraseLines(lines: readonly IsolatedLine[]): GreyImage {
    const { width, height, data } = removeGrain(this.#image, this.#paper);
    for (const line of lines) {
      const { x0, top, x1, bottom } = this.#getArea(line);
      for (let y = top; y < bottom; y++) {
        for (let at = y * width + x0; at < y * width + x1; at++)
          if (this.#owners[at] === 0 || this.#owners[at] === line.id) data[at] = this.#paper;
      }
    }
    return { width, height, data };
  }
}

/** The mean middle of the letters near `x`, since a line may slope or curve. */
function computeMiddleAt({ letters }: LetterChain, x: number): number {
  const next = letters.findIndex((letter) => letter.x0 >= x);
  const index = next < 0 ? letters.length : next;
  const near = letters.slice(Math.max(0, index - 5), index + 5);
  return near.reduce((sum, letter) => sum + getCentreY(letter), 0) / near.length;
}
