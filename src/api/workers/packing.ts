// A page holds thousands of small objects, and structured clone takes longer over them than it took to find them.
// Packed, they cross threads as one array of numbers and one string.
import { getPendingWordBoxes, WordBoxes, withLazyWords } from '../../model/lazy-words.ts';
import type { Line } from '../../model/text.ts';

export interface Packed {
  tape: Float64Array;
  /** Every string, end to end. */
  text: string;
  /** The keys of each kind of object that has no tag of its own. */
  shapes: string[][];
  /** What is not JSON, such as bytes or a Map, is left to structured clone. */
  others: unknown[];
}

// Each value starts with a tag on the tape. An object of `shapes[i]` has the tag FIRST_SHAPE + i.
const NUMBER = 0;
const STRING = 1;
const TRUE = 2;
const FALSE = 3;
const NULL = 4;
const OTHER = 5;
const ARRAY = 6;
const LINE = 7;
const WORD = 8;
const SPAN = 9;
const FIRST_SHAPE = 10;

// The most numerous objects are rebuilt by literals, which is several times quicker than key by key.
const WORD_KEYS = ['text', 'x0', 'top', 'x1', 'bottom'];
const LINE_KEYS = [...WORD_KEYS, 'spans', 'words'];
const SPAN_KEYS = [...WORD_KEYS, 'font', 'size', 'bold', 'italic', 'monospace', 'color', 'script'];
const TAGGED_SHAPES = [WORD_KEYS, SPAN_KEYS];

type Fields = Record<string, unknown>;

function startsWith(keys: string[], start: string[]): boolean {
  for (let i = 0; i < start.length; i++) if (keys[i] !== start[i]) return false;
  return true;
}

export function pack(root: unknown): Packed {
  const tape: number[] = [];
  const shapes = [...TAGGED_SHAPES];
  const others: unknown[] = [];
  let text = '';

  function writeObject(object: Fields): void {
    const keys = Object.keys(object);
    const boxes = getPendingWordBoxes(object);
    if (boxes && boxes.text === object.text && startsWith(keys, LINE_KEYS)) writeLine(object, keys, boxes);
    else writeByShape(object, keys);
  }

  function writeByShape(object: Fields, keys: string[]): void {
    let shape = 0;
    while (shape < shapes.length && !(shapes[shape].length === keys.length && startsWith(keys, shapes[shape]))) shape++;
    if (shape === shapes.length) shapes.push(keys);
    tape.push(WORD + shape);
    for (const key in object) write(object[key]);
  }

  /** Its words stay unmade: only their boxes cross. */
  function writeLine(line: Fields, keys: string[], { numbers, offset, end }: WordBoxes): void {
    tape.push(LINE);
    for (let i = 0; i < LINE_KEYS.length - 1; i++) write(line[keys[i]]);
    tape.push(end - offset);
    for (let at = offset; at < end; at++) tape.push(numbers[at]);
    tape.push(keys.length - LINE_KEYS.length);
    for (let i = LINE_KEYS.length; i < keys.length; i++) {
      write(keys[i]);
      write(line[keys[i]]);
    }
  }

  function write(value: unknown): void {
    if (typeof value === 'number') tape.push(NUMBER, value);
    else if (typeof value === 'string') {
      tape.push(STRING, value.length);
      text += value;
    } else if (typeof value === 'boolean') tape.push(value ? TRUE : FALSE);
    else if (value === null) tape.push(NULL);
    else if (Array.isArray(value)) {
      tape.push(ARRAY, value.length);
      for (const item of value) write(item);
    } else if (value !== undefined && Object.getPrototypeOf(value) === Object.prototype) writeObject(value as Fields);
    else tape.push(OTHER, others.push(value) - 1);
  }

  write(root);
  return { tape: new Float64Array(tape), text, shapes: shapes.slice(TAGGED_SHAPES.length), others };
}

export const unpack = (packed: Packed): unknown => new Unpacker(packed).read();

class Unpacker {
  readonly #packed: Packed;
  readonly #tape: Float64Array;
  #at = 0;
  #textAt = 0;

  constructor(packed: Packed) {
    this.#packed = packed;
    this.#tape = packed.tape;
  }

  read(): unknown {
    const tag = this.#count();
    switch (tag) {
      case NUMBER:
        return this.#tape[this.#at++];
      case STRING:
        return this.#string();
      case TRUE:
        return true;
      case FALSE:
        return false;
      case NULL:
        return null;
      case OTHER:
        return this.#packed.others[this.#count()];
      case ARRAY:
        return this.#array();
      case WORD:
        return { text: this.read(), x0: this.read(), top: this.read(), x1: this.read(), bottom: this.read() };
      case LINE:
        return this.#line();
      case SPAN:
        return this.#span();
      default:
        return this.#object(this.#packed.shapes[tag - FIRST_SHAPE]);
    }
  }

  #count(): number {
    return this.#tape[this.#at++] | 0;
  }

  #string(): string {
    const start = this.#textAt;
    this.#textAt += this.#count();
    return this.#packed.text.slice(start, this.#textAt);
  }

  #array(): unknown[] {
    const array = new Array(this.#count());
    for (let i = 0; i < array.length; i++) array[i] = this.read();
    return array;
  }

  #object(keys: string[]): Fields {
    const object: Fields = {};
    for (const key of keys) object[key] = this.read();
    return object;
  }

  #line(): Line {
    const tape = this.#tape;
    const line: Fields = {
      text: this.read(),
      x0: this.read(),
      top: this.read(),
      x1: this.read(),
      bottom: this.read(),
      spans: this.read(),
    };
    const boxes = new WordBoxes(line.text as string);
    const end = this.#count() + this.#at;
    for (let at = this.#at; at < end; at += 4) boxes.add(tape[at], tape[at + 1], tape[at + 2], tape[at + 3]);
    this.#at = end;
    const lazy = withLazyWords(line as Omit<Line, 'words'>, boxes);
    for (let more = this.#count(); more > 0; more--) line[this.read() as string] = this.read();
    return lazy;
  }

  #span(): Fields {
    return {
      text: this.read(),
      x0: this.read(),
      top: this.read(),
      x1: this.read(),
      bottom: this.read(),
      font: this.read(),
      size: this.read(),
      bold: this.read(),
      italic: this.read(),
      monospace: this.read(),
      color: this.read(),
      script: this.read(),
    };
  }
}
