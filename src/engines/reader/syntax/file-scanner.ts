import type { ByteSource } from '../../../model/byte-source.ts';
import type { Budget } from '../../../model/limits.ts';
import { BYTE_CLASS, createDamageError, hasTextAt, indexOfText, NO_BYTES, WHITE } from './bytes.ts';
import { Lexer } from './lexer.ts';
import { type ObjectStore, PdfDict, type PdfObject, PdfStream } from './objects.ts';

const WINDOW_BYTES = 4 * 1024;
const SEARCH_BYTES = 256 * 1024;
/** A parse that stops this close to the end of a window may have been cut short by it. */
const WINDOW_MARGIN = 32;
const LINE_FEED = 0x0a;
const RETURN = 0x0d;
const SPACE = 0x20;

export interface IndirectObject {
  objectNumber: number;
  value: PdfObject;
  /** The offset just past the value, or past the `stream` keyword. */
  end: number;
}

/** Parses at offsets in a file, through a moving window when the file is not in memory. */
export class FileScanner {
  readonly source: ByteSource;
  private readonly lexer: Lexer;
  readonly budget: Budget;
  private windowStart = 0;

  constructor(source: ByteSource, store: ObjectStore, budget: Budget) {
    this.source = source;
    this.budget = budget;
    this.lexer = new Lexer(source.bytes ?? NO_BYTES, store, budget);
  }

  /** Runs `parse` at an offset, again on a wider window if need be. `parse` must not follow references. */
  parseAt<T>(offset: number, parse: (lexer: Lexer, base: number) => T): T {
    const { lexer, source } = this;
    if (!(Number.isInteger(offset) && offset >= 0 && offset < source.length))
      throw createDamageError('an offset is outside the file');
    if (offset < this.windowStart || offset >= this.windowStart + lexer.bytes.length) this.move(offset, WINDOW_BYTES);
    for (let size = WINDOW_BYTES; ; size *= 4) {
      lexer.position = (offset - this.windowStart) | 0;
      lexer.renew();
      const result = parse(lexer, this.windowStart);
      const isLast = this.windowStart + lexer.bytes.length >= source.length;
      if (isLast || lexer.position < lexer.bytes.length - WINDOW_MARGIN) return result;
      if (size > 4 * this.budget.limits.streamBytes) throw this.budget.exceeded('streamBytes', 'an object');
      this.move(offset, size);
    }
  }

  /** The object whose `n g obj` is at the offset, or null if none is. */
  objectAt(offset: number): IndirectObject | null {
    return offset < this.source.length ? this.parseAt(offset, readIndirectObject) : null;
  }

  /** See `Lexer.skimName`. */
  skimNameAt(offset: number, objectNumber: number, key: string, level: number): string | null {
    if (offset >= this.source.length) return null;
    return this.parseAt(offset, (lexer) => (readHeader(lexer) === objectNumber ? lexer.skimName(key, level) : null));
  }

  /** How many bytes a stream stores from `start`: `declared` if `endstream` follows, otherwise as many as precede it. */
  streamLength(start: number, declared: number | null): number {
    if (declared !== null && this.endsStream(start + declared) && declared >= 0) return declared;
    const end = this.find('endstream', start);
    if (end < 0) return Math.max(0, this.source.length - start);
    const tail = this.source.read(end - 2, 2);
    const lineEnd =
      tail[1] === LINE_FEED && tail[0] === RETURN ? 2 : Number(tail[1] === LINE_FEED || tail[1] === RETURN);
    return Math.max(0, end - lineEnd - start);
  }

  /** The offset of the next occurrence of `text`, or -1. */
  find(text: string, from: number): number {
    for (let at = from, size = 1024; at < this.source.length; at += size, size = Math.min(size * 4, SEARCH_BYTES)) {
      const found = indexOfText(this.source.read(at, size + text.length), text);
      if (found >= 0) return at + found;
      this.budget.check();
    }
    return -1;
  }

  private endsStream(offset: number): boolean {
    if (!Number.isInteger(offset) || offset < 0 || offset >= this.source.length) return false;
    const bytes = this.source.bytes ?? this.source.read(offset, WINDOW_MARGIN);
    let at = this.source.bytes === null ? 0 : offset;
    while (at < bytes.length && BYTE_CLASS[bytes[at]] === WHITE) at++;
    return hasTextAt(bytes, at, 'endstream') || hasTextAt(bytes, at, 'endobj');
  }

  private move(offset: number, size: number): void {
    this.windowStart = offset;
    this.lexer.bytes = this.source.read(offset, size);
  }
}

/** Reads `n g obj` and gives n, or -1. */
function readHeader(lexer: Lexer): number {
  const objectNumber = lexer.readInteger();
  return lexer.readInteger() >= 0 && lexer.acceptKeyword('obj') ? objectNumber : -1;
}

function readIndirectObject(lexer: Lexer, base: number): IndirectObject | null {
  const objectNumber = readHeader(lexer);
  if (objectNumber < 0) return null;
  let value = lexer.read() ?? null;
  if (value instanceof PdfDict) {
    value.objectNumber = objectNumber;
    if (lexer.acceptKeyword('stream')) value = new PdfStream(value, base + findDataStart(lexer.bytes, lexer.position));
  }
  return { objectNumber, value, end: base + lexer.position };
}

/** Skips the line end after the `stream` keyword. */
function findDataStart(bytes: Uint8Array, afterKeyword: number): number {
  let at = afterKeyword;
  while (bytes[at] === SPACE) at++;
  if (bytes[at] === RETURN) return bytes[at + 1] === LINE_FEED ? at + 2 : at + 1;
  return bytes[at] === LINE_FEED ? at + 1 : Math.min(at, afterKeyword + 1);
}
