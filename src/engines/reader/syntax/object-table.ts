import type { ByteSource } from '../../../model/byte-source.ts';
import { PdfError } from '../../../model/errors.ts';
import type { Budget } from '../../../model/limits.ts';
import { BoundedCache } from './bounded-cache.ts';
import { isDamage } from './bytes.ts';
import { FileScanner } from './file-scanner.ts';
import { decodeFilters } from './filters.ts';
import { ObjectStream } from './object-stream.ts';
import { type ObjectStore, PdfDict, type PdfObject, PdfRef, PdfStream, type PdfValue } from './objects.ts';
import { survey } from './recovery.ts';
import { readXref, Xref } from './xref.ts';

const OBJECT_STREAM_CACHE_BYTES = 2 * 2 ** 20;

/** A file's indirect objects, each parsed once, when first asked for. A wrong offset makes it rebuild its table. */
export class ObjectTable implements ObjectStore {
  /** Why the cross-reference table was rebuilt, if it was. */
  repair: string | null = null;
  /** How many times a stream's data turned out to be cut short. */
  cutStreams = 0;
  private xref = new Xref();
  private readonly scanner: FileScanner;
  private readonly budget: Budget;
  private readonly objects = new Map<number, PdfValue>();
  private readonly evicted = new Set<number>();
  private preferred: ((objectNumber: number) => PdfObject | undefined) | null = null;
  private readonly loading: number[] = [];
  private objectStreams = new BoundedCache<number, ObjectStream>(OBJECT_STREAM_CACHE_BYTES);
  /** Streams that are corrupt or over a limit, so that a file cannot have one inflated again for every page. */
  private readonly refused = new Map<PdfStream, PdfError>();

  constructor(source: ByteSource, budget: Budget) {
    this.budget = budget;
    this.scanner = new FileScanner(source, this, budget);
    try {
      readXref(this.scanner, this.xref);
    } catch (error) {
      if (!isDamage(error)) throw error;
      this.rebuild(error.message);
    }
  }

  /** The newest trailer that has the key. */
  trailerWith(key: string): PdfDict | null {
    return this.xref.trailers.find((trailer) => trailer.has(key)) ?? null;
  }

  /** More than the highest object number. */
  get size(): number {
    return this.xref.size;
  }

  /** Where an object starts in the file; 0 if it is missing or in an object stream. */
  getOffset(objectNumber: number): number {
    return Math.max(0, this.xref.getLocation(objectNumber));
  }

  /** Takes objects from another edition of the file, but for streams and what object streams hold. */
  preferObjectsFromStream(other: ObjectTable): void {
    const scanner = new FileScanner(other.scanner.source, this, this.budget);
    this.preferred = (objectNumber) => {
      const offset = other.getOffset(objectNumber);
      const value = offset > 0 ? scanner.objectAt(offset)?.value : undefined;
      return value instanceof PdfStream ? undefined : value;
    };
  }

  resolve(object: PdfObject | undefined): PdfValue {
    if (!(object instanceof PdfRef)) return object ?? null;
    const known = this.objects.get(object.objectNumber);
    return known === undefined ? this.load(object.objectNumber) : known;
  }

  isParsed({ objectNumber }: PdfRef): boolean {
    return this.objects.has(objectNumber);
  }

  /**
   * Drops a parsed object whose identity does not matter, so that memory does not grow with each page.
   * One that is loaded again is shared between pages, and then stays.
   */
  evict(object: PdfObject): void {
    if (!(object instanceof PdfRef) || this.evicted.has(object.objectNumber)) return;
    if (this.objects.delete(object.objectNumber)) this.evicted.add(object.objectNumber);
  }

  /** A name in a dictionary that has not been parsed, at a fraction of the cost. See `Lexer.skimName`. */
  skimName({ objectNumber }: PdfRef, key: string, level = 1): string | null {
    const location = this.xref.getLocation(objectNumber);
    if (location === 0 || this.objects.has(objectNumber)) return null;
    if (location > 0) return this.scanner.skimNameAt(location, objectNumber, key, level);
    return this.objectStream(-location)?.skimName(objectNumber, key, level) ?? null;
  }

  rawData(stream: PdfStream): Uint8Array {
    const start = stream.location as number;
    const { source } = this.scanner;
    const length = this.scanner.streamLength(start, stream.dict.number('Length'));
    if (length > this.budget.limits.streamBytes) throw this.budget.exceeded('streamBytes', 'a stream');
    if (start + length >= source.length) this.cutStreams++;
    return source.read(start, length);
  }

  decodedData(stream: PdfStream): Uint8Array {
    const refusal = this.refused.get(stream);
    if (refusal) throw refusal;
    this.budget.check();
    try {
      return decodeFilters(stream.raw(), stream.dict, this.budget, () => this.cutStreams++);
    } catch (error) {
      if (error instanceof PdfError) this.refused.set(stream, error);
      throw error;
    }
  }

  /** Every dictionary of a type, in file order. It parses the whole file, so it is for damaged ones. */
  dictsOfType(type: string): PdfDict[] {
    const dicts: PdfDict[] = [];
    for (let objectNumber = 1; objectNumber < this.xref.size; objectNumber++) {
      const value = this.xref.getLocation(objectNumber) === 0 ? null : this.resolve(new PdfRef(objectNumber));
      if (value instanceof PdfDict && value.raw('Type') === type) dicts.push(value);
    }
    const getPosition = ({ objectNumber }: PdfDict): number => {
      const location = this.xref.getLocation(objectNumber);
      return location < 0 ? this.xref.getLocation(-location) : location;
    };
    return dicts.sort((a, b) => getPosition(a) - getPosition(b));
  }

  /** Replaces the cross-reference table with what a walk over the file finds. Only the first call does anything. */
  rebuild(reason: string): void {
    if (this.repair !== null) return;
    this.repair = reason;
    const { xref, objectStreams } = survey(this.scanner);
    if (xref.trailers.length === 0) for (const trailer of this.xref.trailers) xref.trailers.push(trailer);
    this.xref = xref;
    this.objectStreams = new BoundedCache(OBJECT_STREAM_CACHE_BYTES);
    for (const container of objectStreams) {
      const offset = xref.getLocation(container);
      for (const objectNumber of this.objectStream(container)?.objectNumbers ?? [])
        if (xref.getLocation(objectNumber) < offset) xref.set(objectNumber, -container);
    }
    for (const [objectNumber, value] of this.objects) if (value === null) this.objects.delete(objectNumber);
  }

  private load(objectNumber: number): PdfValue {
    const { loading } = this;
    if (loading.includes(objectNumber)) return null;
    if (loading.length > this.budget.limits.depth) throw this.budget.exceeded('depth', 'a chain of references');
    loading.push(objectNumber);
    try {
      let object = this.preferred?.(objectNumber) ?? this.parse(objectNumber);
      if (object === undefined && this.repair === null && this.trailerWith('Encrypt') === null) {
        this.rebuild(`object ${objectNumber} is not where the file says`);
        object = this.parse(objectNumber);
      }
      const value = this.resolve(object);
      this.objects.set(objectNumber, value);
      return value;
    } finally {
      loading.pop();
    }
  }

  /** Null for an object that the table does not list, and undefined for one that is not where the table says. */
  private parse(objectNumber: number): PdfObject | undefined {
    const location = this.xref.getLocation(objectNumber);
    if (location === 0) return null;
    if (location < 0) return this.objectStream(-location)?.read(objectNumber);
    const found = this.scanner.objectAt(location);
    return found?.objectNumber === objectNumber ? found.value : undefined;
  }

  private objectStream(objectNumber: number): ObjectStream | null {
    const known = this.objectStreams.get(objectNumber);
    if (known) return known;
    const stream = this.resolve(new PdfRef(objectNumber));
    if (!(stream instanceof PdfStream)) return null;
    try {
      return this.objectStreams.add(objectNumber, new ObjectStream(stream, this.budget));
    } catch (error) {
      if (isDamage(error)) return null;
      throw error;
    }
  }
}
