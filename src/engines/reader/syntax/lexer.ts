import { enlargeArray } from '../../../model/growable.ts';
import type { Budget } from '../../../model/limits.ts';
import { BYTE_CLASS, DELIMITER, HEX_VALUE, hasTextAt, NUMERIC, WHITE } from './bytes.ts';
import { type ObjectStore, PdfDict, type PdfObject, PdfRef, PdfString } from './objects.ts';
import {
  BACKSLASH,
  CLOSE_BRACKET,
  CLOSE_PAREN,
  DOT,
  GREATER,
  LESS,
  MINUS,
  OPEN_BRACKET,
  OPEN_PAREN,
  PERCENT,
  SLASH,
  ZERO,
} from './punctuation.ts';
import { getBytes, latin1 } from './strings.ts';

const LINE_FEED = 0x0a;
const RETURN = 0x0d;
const PLUS = 0x2b;
const LETTER_R = 0x52;

/** What is kept in memory counts as this many operators, so that their limit bounds memory as well as time. */
export const KEPT_COST = 16;
const MIN_VALUES = 2 ** 16;
const MAX_VALUES = 2 ** 26;

const ESCAPED: Readonly<Record<number, number>> = { 98: 0x08, 102: 0x0c, 110: 0x0a, 114: 0x0d, 116: 0x09 };

/** A dictionary opens with two angle brackets. */
const BRACKETS_PER_LEVEL = 2;

/** Recent names by hash, so that a common name is neither built again nor compared letter by letter. */
const NAME_SLOTS = 4096;
const recentNames: string[] = new Array(NAME_SLOTS).fill('');

/** Reads the tokens and objects of PDF syntax from `bytes`, at `position`. */
export class Lexer {
  bytes: Uint8Array;
  position = 0;
  /** What `read` last met instead of an object: a keyword, a stray delimiter, or '' at the end. */
  keyword = '';
  /** The bytes of the string last read by `scanString` or `scanHexString`. */
  scratch = new Uint8Array(64);
  /** How many more values may go into arrays and dictionaries. See `renew`. */
  private valuesLeft = 0;
  /** The items of the arrays and dictionaries being read, so that each is made once, at its final size. */
  private readonly pending: PdfObject[] = [null];
  private pendingCount = 0;
  private readonly store: ObjectStore;
  private readonly budget: Budget;

  constructor(bytes: Uint8Array, store: ObjectStore, budget: Budget) {
    this.bytes = bytes;
    this.store = store;
    this.budget = budget;
    this.renew();
  }

  /** Starts to count values afresh, for a new object or page. */
  renew(): void {
    this.pendingCount = 0;
    this.valuesLeft = Math.min(MAX_VALUES, MIN_VALUES + this.budget.limits.operators / KEPT_COST) | 0;
  }

  /** Skips white space and comments, and gives the next byte, or -1 at the end. */
  peek(): number {
    const { bytes } = this;
    const end = bytes.length;
    let at = this.position;
    while (at < end) {
      const byte = bytes[at];
      if (BYTE_CLASS[byte] === WHITE) at++;
      else if (byte === PERCENT) while (at < end && bytes[at] !== LINE_FEED && bytes[at] !== RETURN) at++;
      else {
        this.position = at;
        return byte;
      }
    }
    this.position = end;
    return -1;
  }

  /** The next object, or undefined with `keyword` set. */
  read(depth = 0): PdfObject | undefined {
    const byte = this.peek();
    if (byte < 0) {
      this.keyword = '';
      return undefined;
    }
    if (BYTE_CLASS[byte] === NUMERIC) return this.readNumberOrRef();
    if (BYTE_CLASS[byte] < WHITE) return this.readKeyword();
    this.position++;
    if (byte === SLASH) return this.readName();
    if (byte === OPEN_BRACKET) return this.readArray(depth + 1);
    if (byte === OPEN_PAREN) return this.takeString(this.scanString());
    if (byte === LESS) {
      if (!this.accept(LESS)) return this.takeString(this.scanHexString());
      return this.readDict(depth + 1);
    }
    this.keyword = String.fromCharCode(byte);
    return undefined;
  }

  /** Reads the keyword if it comes next. */
  acceptKeyword(keyword: string): boolean {
    this.peek();
    if (!hasTextAt(this.bytes, this.position, keyword)) return false;
    this.position += keyword.length;
    return true;
  }

  /** The unsigned integer that comes next, or -1. */
  readInteger(): number {
    this.peek();
    const { bytes, position } = this;
    let at = position;
    let value = 0;
    for (; at < bytes.length && (bytes[at] - ZERO) >>> 0 < 10; at++) value = value * 10 + (bytes[at] - ZERO);
    this.position = at;
    return at === position ? -1 : value;
  }

  /** Reads a number as viewers do: extra signs are ignored, and a later sign or point ends its value. */
  readNumber(): number {
    const { bytes } = this;
    const end = bytes.length;
    let at = this.position;
    const negative = bytes[at] === MINUS;
    while (at < end && (bytes[at] === MINUS || bytes[at] === PLUS)) at++;
    let value = 0;
    for (; at < end && (bytes[at] - ZERO) >>> 0 < 10; at++) value = value * 10 + (bytes[at] - ZERO);
    if (at < end && bytes[at] === DOT) {
      let scale = 1;
      for (at++; at < end && (bytes[at] - ZERO) >>> 0 < 10 && scale < 1e12; at++, scale *= 10)
        value = value * 10 + (bytes[at] - ZERO);
      value /= scale;
    }
    while (at < end && BYTE_CLASS[bytes[at]] === NUMERIC) at++;
    this.position = at;
    if (value > Number.MAX_SAFE_INTEGER) return 0;
    return negative ? 0 - value : value;
  }

  /** Reads a name from just after its slash. */
  readName(): string {
    const { bytes, position: start } = this;
    let at = start;
    let hash = 0;
    for (; at < bytes.length && BYTE_CLASS[bytes[at]] < WHITE; at++) hash = (Math.imul(hash, 31) + bytes[at]) | 0;
    this.position = at;
    const slot = (hash ^ (hash >>> 12)) & (NAME_SLOTS - 1);
    const recent = recentNames[slot];
    let same = recent.length === at - start;
    for (let i = 0; same && i < recent.length; i++) same = recent.charCodeAt(i) === bytes[start + i];
    return same ? recent : decodeName(bytes.subarray(start, at), slot);
  }

  /**
   * The name that a key has in the dictionary that comes next (level 1) or in one directly inside it (level 2),
   * found without building either; null if unsure.
   */
  skimName(key: string, level: number): string | null {
    const { bytes } = this;
    let depth = 0;
    for (let at = this.position; at + 1 < bytes.length;) {
      const byte = bytes[at++];
      if (BYTE_CLASS[byte] !== DELIMITER) {
        if (depth === 0 && BYTE_CLASS[byte] !== WHITE) break;
      } else if (byte === SLASH) {
        if (depth !== BRACKETS_PER_LEVEL * level || !hasTextAt(bytes, at, key)) continue;
        this.position = at + key.length;
        if (this.peek() !== SLASH) break;
        this.position++;
        return this.readName();
      } else if (byte === OPEN_PAREN) {
        this.position = at;
        this.scanString();
        at = this.position;
      } else if (byte === LESS) depth++;
      else if (byte === PERCENT || depth === 0 || (byte === GREATER && --depth === 0)) break;
    }
    return null;
  }

  /** Reads a literal string, from just after its parenthesis, into `scratch`. Gives its length. */
  scanString(): number {
    const { bytes } = this;
    const end = bytes.length;
    let { scratch, position: at } = this;
    let length = 0;
    let open = 1;
    while (at < end) {
      let byte = bytes[at++];
      if (byte === OPEN_PAREN) open++;
      else if (byte === CLOSE_PAREN && --open === 0) break;
      else if (byte === BACKSLASH && at < end) {
        byte = bytes[at++];
        if ((byte - ZERO) >>> 0 < 8) {
          byte -= ZERO;
          for (let i = 1; i < 3 && at < end && (bytes[at] - ZERO) >>> 0 < 8; i++) byte = byte * 8 + bytes[at++] - ZERO;
        } else if (byte === RETURN || byte === LINE_FEED) {
          if (byte === RETURN && at < end && bytes[at] === LINE_FEED) at++;
          continue;
        } else if (byte > BACKSLASH) byte = ESCAPED[byte] ?? byte;
      }
      if (length === scratch.length) scratch = this.growScratch();
      scratch[length++] = byte;
    }
    this.position = at;
    return length;
  }

  /** Reads a hexadecimal string, from just after its bracket, into `scratch`. Gives its length. */
  scanHexString(): number {
    const { bytes } = this;
    const end = bytes.length;
    let { scratch, position: at } = this;
    let digits = 0;
    while (at < end) {
      const byte = bytes[at++];
      const digit = HEX_VALUE[byte];
      if (digit < 0) {
        if (byte === GREATER) break;
      } else if (digits & 1) scratch[digits++ >> 1] |= digit;
      else {
        if (digits >> 1 === scratch.length) scratch = this.growScratch();
        scratch[digits++ >> 1] = digit << 4;
      }
    }
    this.position = at;
    return (digits + 1) >> 1;
  }

  /** Reads keys and values up to `>>`, or up to the keyword `last`. */
  readDict(depth: number, last = 'endobj'): PdfDict {
    this.checkDepth(depth);
    const { pending, pendingCount: first } = this;
    for (let byte = this.peek(); byte >= 0; byte = this.peek()) {
      const start = this.position;
      if (byte === GREATER) {
        this.position++;
        this.accept(GREATER);
        break;
      }
      if (byte === SLASH) {
        this.position++;
        const key = this.readName();
        if (this.peek() === GREATER) continue;
        const value = this.read(depth);
        if (--this.valuesLeft < 0) throw this.tooManyValues();
        if (value !== undefined) {
          pending[this.pendingCount++] = key;
          pending[this.pendingCount++] = value;
        } else if (this.keyword === last) break;
      } else if (this.read(depth) === undefined && (this.keyword === last || this.keyword === 'stream')) {
        if (this.keyword === 'stream') this.position = start;
        break;
      }
    }
    return new PdfDict(this.store, this.takePending(first));
  }

  private readArray(depth: number): PdfObject[] {
    this.checkDepth(depth);
    const { pending, pendingCount: first } = this;
    for (let byte = this.peek(); byte >= 0 && byte !== GREATER; byte = this.peek()) {
      if (this.accept(CLOSE_BRACKET)) break;
      const item = this.read(depth);
      if (--this.valuesLeft < 0) throw this.tooManyValues();
      if (item !== undefined) pending[this.pendingCount++] = item;
      else if (this.keyword === 'endobj') break;
    }
    return this.takePending(first);
  }

  private takePending(first: number): PdfObject[] {
    const items = this.pending.slice(first, this.pendingCount);
    this.pendingCount = first;
    return items;
  }

  private readNumberOrRef(): number | PdfRef {
    const value = this.readNumber();
    const { bytes } = this;
    const end = bytes.length;
    let at = this.position;
    while (at < end && BYTE_CLASS[bytes[at]] === WHITE) at++;
    const generation = at;
    while (at < end && (bytes[at] - ZERO) >>> 0 < 10) at++;
    if (at === generation) return value;
    while (at < end && BYTE_CLASS[bytes[at]] === WHITE) at++;
    if (at === end || bytes[at] !== LETTER_R) return value;
    this.position = at + 1;
    return new PdfRef(value >>> 0);
  }

  private readKeyword(): boolean | null | undefined {
    const word = this.readName();
    if (word === 'true' || word === 'false') return word === 'true';
    if (word === 'null') return null;
    this.keyword = word;
    return undefined;
  }

  private accept(byte: number): boolean {
    if (this.position >= this.bytes.length || this.bytes[this.position] !== byte) return false;
    this.position++;
    return true;
  }

  private takeString(length: number): PdfString {
    return new PdfString(latin1(this.scratch, length));
  }

  private growScratch(): Uint8Array<ArrayBuffer> {
    this.scratch = enlargeArray(this.scratch, 0);
    return this.scratch;
  }

  private tooManyValues(): Error {
    return this.budget.exceeded('operators', 'the size of an array or dictionary');
  }

  private checkDepth(depth: number): void {
    if (depth > this.budget.limits.depth) throw this.budget.exceeded('depth', 'the nesting of arrays and dictionaries');
  }
}

/** Undoes `#xx` escapes, and reads the bytes as UTF-8 when they are valid as such. */
function decodeName(bytes: Uint8Array, slot: number): string {
  const stored = latin1(bytes);
  if (!/[#\x80-\xff]/.test(stored)) {
    // A property key is the engine's one copy of a string, which it compares by address.
    const holder = Object.create(null);
    holder[stored] = true;
    [recentNames[slot]] = Object.keys(holder);
    return recentNames[slot];
  }
  const binary = stored.replace(/#([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
  const text = new TextDecoder().decode(getBytes(binary));
  return text.includes('\ufffd') ? binary : text;
}
