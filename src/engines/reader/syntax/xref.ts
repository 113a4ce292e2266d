import { createDamageError, lastIndexOfText, readIntegerAt } from './bytes.ts';
import type { FileScanner } from './file-scanner.ts';
import type { Lexer } from './lexer.ts';
import { PdfDict, PdfStream } from './objects.ts';

/** The format's own limit on indirect objects. */
const MAX_OBJECTS = 2 ** 23;
const TAIL_BYTES = [1024, 2 ** 20];
const IN_USE = 0x6e;
const NOT_IN_USE = 0x66;

const UNLISTED = 0;
/** No object starts here, since the header does. */
const FREE = 1;

/** Where each object is stored. */
export class Xref {
  /** Trailers, newest first. */
  readonly trailers: PdfDict[] = [];
  /** By object number: an offset in the file, or minus the number of an object stream. */
  private locations = new Float64Array(64);

  get size(): number {
    return this.locations.length;
  }

  /** An offset, minus the number of an object stream, or 0 if there is no such object. */
  getLocation(objectNumber: number): number {
    const location = objectNumber < this.locations.length ? this.locations[objectNumber] : UNLISTED;
    return location === FREE ? UNLISTED : location;
  }

  set(objectNumber: number, location: number): void {
    if (objectNumber >= MAX_OBJECTS) return;
    if (objectNumber >= this.locations.length) {
      const locations = new Float64Array(Math.min(MAX_OBJECTS, objectNumber * 2));
      locations.set(this.locations);
      this.locations = locations;
    }
    this.locations[objectNumber] = location;
  }

  /** Adds an entry of a section older than all that were read before. */
  setIfUnlisted(objectNumber: number, location: number): void {
    if (objectNumber >= this.locations.length || this.locations[objectNumber] === UNLISTED)
      this.set(objectNumber, location);
  }
}

/** Follows the chain of cross-reference sections from the end of the file. Throws DAMAGED if it is broken. */
export function readXref(scanner: FileScanner, xref: Xref): void {
  const offsets = new Set([findStartOffset(scanner)]);
  // A Set visits what is added while it is walked, and takes nothing twice, so a cycle ends.
  for (const offset of offsets) {
    const trailer = scanner.parseAt(offset, startsTable)
      ? readTable(scanner, offset, xref)
      : readStream(scanner, offset, xref);
    xref.trailers.push(trailer);
    const previous = trailer.number('Prev');
    if (previous) offsets.add(previous);
  }
}

const startsTable = (lexer: Lexer): boolean => lexer.acceptKeyword('xref');

function findStartOffset(scanner: FileScanner): number {
  const { source } = scanner;
  for (const size of TAIL_BYTES) {
    const start = Math.max(0, source.length - size);
    const found = lastIndexOfText(source.read(start, size), 'startxref');
    if (found >= 0) return scanner.parseAt(start + found + 'startxref'.length, (lexer) => lexer.readInteger());
  }
  throw createDamageError('the end of the file is missing');
}

function readTable(scanner: FileScanner, offset: number, xref: Xref): PdfDict {
  const { entries, trailer } = scanner.parseAt(offset, parseTable);
  if (!(trailer instanceof PdfDict)) throw createDamageError('a cross-reference table is malformed');
  for (let i = 0; i < entries.length; i += 2)
    if (entries[i + 1] !== FREE) xref.setIfUnlisted(entries[i], entries[i + 1]);
  // A hybrid file's table calls free the objects that its stream lists.
  const hybrid = trailer.number('XRefStm');
  if (hybrid) readStream(scanner, hybrid, xref);
  for (let i = 0; i < entries.length; i += 2) if (entries[i + 1] === FREE) xref.setIfUnlisted(entries[i], FREE);
  return trailer;
}

/** Entries are object numbers and locations in turn. */
function parseTable(lexer: Lexer): { entries: number[]; trailer: unknown } {
  const entries: number[] = [];
  lexer.acceptKeyword('xref');
  for (let first = lexer.readInteger(); first >= 0; first = lexer.readInteger()) {
    const count = lexer.readInteger();
    for (let i = 0; i < count; i++) {
      const offset = lexer.readInteger();
      lexer.readInteger();
      const use = lexer.peek();
      if (offset < 0 || (use !== IN_USE && use !== NOT_IN_USE)) return { entries, trailer: null };
      lexer.position++;
      entries.push(first + i, use === IN_USE && offset > 0 ? offset : FREE);
    }
  }
  return { entries, trailer: lexer.acceptKeyword('trailer') ? lexer.read() : null };
}

const isCount = (value: number): boolean => Number.isInteger(value) && value >= 0;

function readStream(scanner: FileScanner, offset: number, xref: Xref): PdfDict {
  const stream = scanner.objectAt(offset)?.value;
  if (!(stream instanceof PdfStream)) throw createDamageError('the cross-reference table is not where the file says');
  const { dict } = stream;
  const [kindWidth, locationWidth, lastWidth] = dict.numbers('W', 3) ?? [0, 0, 0];
  const ranges = dict.numbers('Index') ?? [0, dict.number('Size') ?? 0];
  if (locationWidth === 0 || ![kindWidth, locationWidth, lastWidth].every(isCount) || !ranges.every(isCount))
    throw createDamageError('a cross-reference stream is malformed');
  const data = stream.decoded();
  const width = kindWidth + locationWidth + lastWidth;
  for (let range = 0, at = 0; range + 1 < ranges.length; range += 2) {
    if (at + ranges[range + 1] * width > data.length) throw createDamageError('a cross-reference stream is cut short');
    for (let i = 0; i < ranges[range + 1]; i++, at += width) {
      const kind = kindWidth === 0 ? 1 : readIntegerAt(data, at, kindWidth);
      const location = readIntegerAt(data, at + kindWidth, locationWidth);
      xref.setIfUnlisted(
        ranges[range] + i,
        location === 0 || kind === 0 || kind > 2 ? FREE : kind === 1 ? location : -location,
      );
    }
  }
  return dict;
}
