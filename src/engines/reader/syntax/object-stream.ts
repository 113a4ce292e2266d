import type { Budget } from '../../../model/limits.ts';
import { Lexer } from './lexer.ts';
import { PdfDict, type PdfObject, type PdfStream } from './objects.ts';

/** Writers put 100 or 200 objects in a stream, and so few are searched sooner than indexed. */
const MAX_UNINDEXED_COUNT = 256;
const MAX_OBJECT_COUNT = 2 ** 20;

/** A decoded object stream. Its objects are parsed when they are asked for. */
export class ObjectStream {
  readonly objectNumbers: Int32Array;
  private readonly offsets: Int32Array;
  private indexes: Map<number, number> | null = null;
  private readonly lexer: Lexer;

  constructor(stream: PdfStream, budget: Budget) {
    const { dict } = stream;
    const lexer = new Lexer(stream.decoded(), dict.store, budget);
    const first = Math.max(0, dict.number('First') ?? 0);
    const objectNumbers: number[] = [];
    const offsets: number[] = [];
    for (let left = Math.min(MAX_OBJECT_COUNT, dict.number('N') ?? 0); left > 0; left--) {
      const objectNumber = lexer.readInteger();
      const offset = lexer.readInteger();
      if (offset < 0 || first + offset >= lexer.bytes.length) break;
      objectNumbers.push(objectNumber);
      offsets.push(first + offset);
    }
    // Typed arrays are outside the JavaScript heap, where survivors make V8 enlarge its young generation.
    this.objectNumbers = Int32Array.from(objectNumbers);
    this.offsets = Int32Array.from(offsets);
    this.lexer = lexer;
  }

  get byteLength(): number {
    return this.lexer.bytes.length;
  }

  /** Undefined if the object is not here. */
  read(objectNumber: number): PdfObject | undefined {
    if (!this.seek(objectNumber)) return undefined;
    const value = this.lexer.read() ?? null;
    if (value instanceof PdfDict) value.objectNumber = objectNumber;
    return value;
  }

  /** See `Lexer.skimName`. */
  skimName(objectNumber: number, key: string, level: number): string | null {
    return this.seek(objectNumber) ? this.lexer.skimName(key, level) : null;
  }

  private seek(objectNumber: number): boolean {
    const index = this.indexOf(objectNumber);
    if (index < 0) return false;
    this.lexer.position = this.offsets[index];
    this.lexer.renew();
    return true;
  }

  private indexOf(objectNumber: number): number {
    const { objectNumbers } = this;
    if (objectNumbers.length <= MAX_UNINDEXED_COUNT) return objectNumbers.indexOf(objectNumber);
    this.indexes ??= new Map(Array.from(objectNumbers, (number, index) => [number, index]));
    return this.indexes.get(objectNumber) ?? -1;
  }
}
