// Word objects would be most of a result's time and memory, and most callers never read them. So a line keeps its
// words' boxes as numbers, and `words` is an own, enumerable accessor: JSON, clones and spreads see a plain property.
import { roundPoints } from './box.ts';
import type { Line, PlacedText } from './text.ts';

const SLAB_NUMBERS = 8192;
const UNMADE = Symbol('word boxes');

let slab = new Float64Array(0);
let used = 0;

/** The words of `text`, whose boxes are the four numbers each from `numbers[offset]` up to `end`, in Box order. */
export class WordBoxes {
  readonly text: string;
  readonly numbers: Float64Array;
  readonly offset: number;
  end: number;
  made: Line['words'] | null = null;

  /** Call `add` for every word before making another. */
  constructor(text: string) {
    const most = 2 * (text.length + 1);
    if (used + most > slab.length) {
      slab = new Float64Array(Math.max(SLAB_NUMBERS, most));
      used = 0;
    }
    this.text = text;
    this.numbers = slab;
    this.offset = used;
    this.end = used;
  }

  add(x0: number, top: number, x1: number, bottom: number): void {
    const { numbers, end } = this;
    numbers[end] = x0;
    numbers[end + 1] = top;
    numbers[end + 2] = x1;
    numbers[end + 3] = bottom;
    this.end = end + 4;
    used = this.end;
  }

  toWords(): PlacedText[] {
    const { numbers, offset, text } = this;
    const words = new Array<PlacedText>((this.end - offset) / 4);
    for (let index = 0, from = 0, at = offset; index < words.length; index++, at += 4) {
      const to = index + 1 < words.length ? text.indexOf(' ', from) : text.length;
      words[index] = {
        text: text.slice(from, to),
        x0: roundPoints(numbers[at]),
        top: roundPoints(numbers[at + 1]),
        x1: roundPoints(numbers[at + 2]),
        bottom: roundPoints(numbers[at + 3]),
      };
      from = to + 1;
    }
    return words;
  }
}

type LazyLine = Line & { [UNMADE]: WordBoxes };

const WORDS: PropertyDescriptor & ThisType<LazyLine> = {
  enumerable: true,
  configurable: true,
  get() {
    const boxes = this[UNMADE];
    boxes.made ??= boxes.toWords();
    return boxes.made;
  },
  set(words: Line['words']) {
    this[UNMADE].made = words;
  },
};

export function withLazyWords(line: Omit<Line, 'words'>, boxes: WordBoxes): Line {
  Object.defineProperty(line, UNMADE, { value: boxes, configurable: true });
  return Object.defineProperty(line, 'words', WORDS) as Line;
}

/** The boxes of a line whose words nobody has read or set yet. */
export function getPendingWordBoxes(line: object): WordBoxes | null {
  const boxes = (line as Partial<LazyLine>)[UNMADE];
  return boxes?.made === null ? boxes : null;
}
