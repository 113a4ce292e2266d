import { decodeTextString, getBytes } from './strings.ts';

/** A value with no reference at its top. A name is a JavaScript string, without its slash. */
export type PdfValue = null | boolean | number | string | PdfString | PdfObject[] | PdfDict | PdfStream;

/** A value as it is stored. */
export type PdfObject = PdfValue | PdfRef;

/** The file behind a dictionary or stream. */
export interface ObjectStore {
  resolve(object: PdfObject | undefined): PdfValue;
  rawData(stream: PdfStream): Uint8Array;
  decodedData(stream: PdfStream): Uint8Array;
}

export class PdfRef {
  readonly objectNumber: number;

  constructor(objectNumber: number) {
    this.objectNumber = objectNumber;
  }
}

export class PdfString {
  /** One character a byte, which is lighter to keep than an array. */
  readonly binary: string;

  constructor(binary: string) {
    this.binary = binary;
  }

  /** As a text string: PDFDocEncoding, UTF-16 or UTF-8. */
  get text(): string {
    return decodeTextString(this.binary);
  }

  get bytes(): Uint8Array {
    return getBytes(this.binary);
  }
}

/** Above this many keys and values, a dictionary is searched through an index. */
const MAX_UNINDEXED = 48;

/**
 * A dictionary. Its getters follow references, and give null for a key that is missing or of another type.
 * A file hands out one instance per indirect object, so dictionaries compare by identity.
 */
export class PdfDict {
  readonly store: ObjectStore;
  /** Its number if it is an indirect object, otherwise 0. */
  objectNumber = 0;
  /** Keys and values in turn. */
  private readonly entries: PdfObject[];
  private index: Map<PdfObject, PdfObject> | null = null;

  constructor(store: ObjectStore, entries: PdfObject[] = []) {
    this.store = store;
    this.entries = entries;
  }

  keys(most = Infinity): string[] {
    const keys: string[] = [];
    for (let i = 0; i < this.entries.length && keys.length < most; i += 2) keys.push(this.entries[i] as string);
    return keys;
  }

  has(key: string): boolean {
    return this.raw(key) !== null;
  }

  /** The value as stored, which may be a reference. */
  raw(key: string): PdfObject {
    const { entries } = this;
    if (entries.length > MAX_UNINDEXED) return this.indexed().get(key) ?? null;
    for (let i = entries.length - 2; i >= 0; i -= 2) if (entries[i] === key) return entries[i + 1];
    return null;
  }

  get(key: string): PdfValue {
    const object = this.raw(key);
    return object instanceof PdfRef ? this.store.resolve(object) : object;
  }

  name(key: string): string | null {
    const value = this.get(key);
    return typeof value === 'string' ? value : null;
  }

  number(key: string): number | null {
    const value = this.get(key);
    return typeof value === 'number' ? value : null;
  }

  boolean(key: string): boolean | null {
    const value = this.get(key);
    return typeof value === 'boolean' ? value : null;
  }

  string(key: string): PdfString | null {
    const value = this.get(key);
    return value instanceof PdfString ? value : null;
  }

  /** A text string, decoded. */
  text(key: string): string | null {
    return this.string(key)?.text ?? null;
  }

  dict(key: string): PdfDict | null {
    const value = this.get(key);
    return value instanceof PdfDict ? value : null;
  }

  stream(key: string): PdfStream | null {
    const value = this.get(key);
    return value instanceof PdfStream ? value : null;
  }

  /** An array, with its items resolved. */
  array(key: string): PdfValue[] | null {
    const value = this.get(key);
    return Array.isArray(value) ? this.resolved(value) : null;
  }

  /** The items of a key that holds either one value or an array of them. */
  list(key: string): PdfValue[] {
    const value = this.get(key);
    if (value === null) return [];
    return Array.isArray(value) ? this.resolved(value) : [value];
  }

  /** An array of at least `count` items, all numbers. */
  numbers(key: string, count = 0): number[] | null {
    const items = this.array(key);
    return items !== null && items.length >= count && items.every((item) => typeof item === 'number') ? items : null;
  }

  private resolved(items: PdfObject[]): PdfValue[] {
    const values: PdfValue[] = [];
    for (const item of items) values.push(item instanceof PdfRef ? this.store.resolve(item) : item);
    return values;
  }

  private indexed(): Map<PdfObject, PdfObject> {
    if (this.index === null) {
      this.index = new Map();
      for (let i = 0; i < this.entries.length; i += 2) this.index.set(this.entries[i], this.entries[i + 1]);
    }
    return this.index;
  }
}

/** A stream. Its data is read on each call and never kept. */
export class PdfStream {
  readonly dict: PdfDict;
  /** Where its data starts in the file, or the data itself for an inline image. */
  readonly location: number | Uint8Array;

  constructor(dict: PdfDict, location: number | Uint8Array) {
    this.dict = dict;
    this.location = location;
  }

  /** The bytes as stored. Callers must not change them. */
  raw(): Uint8Array {
    return typeof this.location === 'number' ? this.dict.store.rawData(this) : this.location;
  }

  /** The bytes after its filters, stopping at an image codec. Throws DAMAGED or LIMIT_EXCEEDED. */
  decoded(): Uint8Array {
    return this.dict.store.decodedData(this);
  }
}
