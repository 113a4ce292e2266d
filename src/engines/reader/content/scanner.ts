import { enlargeArray } from '../../../model/growable.ts';
import type { Budget } from '../../../model/limits.ts';
import { BYTE_CLASS, HEX_VALUE, NO_BYTES, NUMERIC, REGULAR, WHITE } from '../syntax/bytes.ts';
import { Lexer } from '../syntax/lexer.ts';
import type { ObjectStore, PdfDict } from '../syntax/objects.ts';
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
} from '../syntax/punctuation.ts';

/** More digits than this may not fit a 31-bit integer. */
const MAX_FAST_DIGITS = 9;
const POWERS_OF_TEN = Float64Array.of(1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9);
/** A power of two. */
const MAX_OPERANDS = 32;
const MAX_CODE_BYTES = 4;

/** What `next` gives at the end of the content. */
export const END = -1;
const UNKNOWN = 0;

/** Two letters tell the operators apart, but for SC and SCN, and sc and scn, which are read alike. */
export const getOperatorKey = (name: string): number => (name.charCodeAt(0) << 7) | (name.charCodeAt(1) || 0);
export const OPERATOR_KEYS = 1 << 14;

/** Reads a content stream an operator at a time. Operands go into reused buffers, with no object for a token. */
export class ContentScanner {
  /** Holds the bytes and the position, and reads the rarer kinds of token. */
  readonly lexer: Lexer;
  /** The numeric operands, those inside arrays included. */
  readonly numbers = new Float64Array(MAX_OPERANDS);
  numberCount = 0;
  /** The last two names among the operands. */
  name = '';
  earlierName = '';
  dict: PdfDict | null = null;
  /** The bytes of all string operands, end to end. */
  text = new Uint8Array(1024);
  textLength = 0;
  /** The sum of the array's numbers that come just before each byte of `text`, and then of those after the last. */
  kerning = new Float32Array(1025);
  /** Whether a number came after an odd count of bytes, where it would split a two-byte code. */
  kernsOddByte = false;
  private readonly budget: Budget;

  constructor(store: ObjectStore, budget: Budget) {
    this.lexer = new Lexer(NO_BYTES, store, budget);
    this.budget = budget;
  }

  /** Reads operands up to an operator, and gives its key. */
  next(): number {
    const { lexer, numbers } = this;
    const { bytes } = lexer;
    const end = bytes.length;
    let at = lexer.position;
    let count = 0;
    let inArray = false;
    this.textLength = 0;
    this.kerning[0] = 0;
    let kernedOffsets = 0;
    while (at < end) {
      let byte = bytes[at];
      const kind = BYTE_CLASS[byte];
      if (kind === WHITE) at++;
      else if (kind === NUMERIC) {
        const start = at;
        const negative = byte === MINUS;
        if (negative) at++;
        const firstDigit = at;
        let digits = 0;
        let point = -1;
        for (; at < end; at++) {
          byte = bytes[at];
          if ((byte - ZERO) >>> 0 < 10) digits = (Math.imul(digits, 10) + byte - ZERO) | 0;
          else if (byte === DOT && point < 0) point = at + 1;
          else break;
        }
        let value: number;
        if (at - firstDigit <= MAX_FAST_DIGITS && BYTE_CLASS[byte] !== NUMERIC)
          value = (negative ? -digits | 0 : digits) / POWERS_OF_TEN[point < 0 ? 0 : at - point];
        else {
          lexer.position = start;
          value = lexer.readNumber();
          at = lexer.position;
        }
        if (inArray) {
          this.kerning[this.textLength] += value;
          kernedOffsets |= this.textLength;
        }
        count &= MAX_OPERANDS - 1;
        numbers[count++] = value;
      } else if (kind === REGULAR) {
        const start = at;
        for (at++; at < end && BYTE_CLASS[bytes[at]] === REGULAR;) at++;
        const key = readOperatorKey(bytes, start, at - start);
        if (inArray && isStrayInArray(key, this.textLength)) continue;
        lexer.position = at;
        this.numberCount = count;
        this.kernsOddByte = (kernedOffsets & 1) === 1;
        return key;
      } else if (byte === OPEN_PAREN) at = this.readString(bytes, at + 1);
      else if (byte === LESS) at = this.readHexString(bytes, at + 1);
      else if (byte === OPEN_BRACKET || byte === CLOSE_BRACKET) {
        inArray = byte === OPEN_BRACKET;
        at++;
      } else at = this.readDelimited(bytes, at);
    }
    return END;
  }

  /** Copies a string with no escapes or inner parentheses itself, and leaves any other to the lexer. */
  private readString(bytes: Uint8Array, start: number): number {
    const { text, kerning } = this;
    let length = this.textLength;
    const end = Math.min(bytes.length, start + text.length - length);
    for (let at = start; at < end; at++) {
      const byte = bytes[at];
      if (byte === CLOSE_PAREN) {
        this.textLength = length;
        return at + 1;
      }
      if (byte === BACKSLASH || byte === OPEN_PAREN) break;
      text[length++] = byte;
      kerning[length] = 0;
    }
    this.lexer.position = start;
    return this.addScanned(this.lexer.scanString());
  }

  /** Decodes unbroken pairs of digits itself, and leaves anything else that starts with `<` to the lexer. */
  private readHexString(bytes: Uint8Array, start: number): number {
    const { text, kerning, lexer } = this;
    let length = this.textLength;
    for (let at = start; at + 1 < bytes.length && length < text.length; at += 2) {
      const byte = (HEX_VALUE[bytes[at]] << 4) | HEX_VALUE[bytes[at + 1]];
      if (byte < 0) {
        if (bytes[at] !== GREATER) break;
        this.textLength = length;
        return at + 1;
      }
      text[length++] = byte;
      kerning[length] = 0;
    }
    lexer.position = start;
    if (start === bytes.length || bytes[start] !== LESS) return this.addScanned(lexer.scanHexString());
    lexer.position++;
    this.dict = lexer.readDict(1, 'BDC');
    return lexer.position;
  }

  private readDelimited(bytes: Uint8Array, at: number): number {
    const { lexer } = this;
    lexer.position = at + 1;
    if (bytes[at] === SLASH) {
      this.earlierName = this.name;
      this.name = lexer.readName();
      this.dict = null;
    } else if (bytes[at] === PERCENT) {
      lexer.position = at;
      lexer.peek();
    }
    return lexer.position;
  }

  /** Takes the string that the lexer has just read, and gives the position after it. */
  private addScanned(length: number): number {
    const { scratch, position } = this.lexer;
    const start = this.textLength;
    if (start + length > this.text.length) this.grow(start + length);
    const { text, kerning } = this;
    for (let i = 0; i < length; i++) {
      text[start + i] = scratch[i];
      kerning[start + i + 1] = 0;
    }
    this.textLength = start + length;
    return position;
  }

  private grow(length: number): void {
    if (length > MAX_CODE_BYTES * this.budget.limits.glyphs) throw this.budget.exceeded('glyphs', 'a string of text');
    this.text = enlargeArray(this.text, length);
    this.kerning = enlargeArray(this.kerning, this.text.length + 1);
  }
}

const TEXT_ARRAY_TERMINATORS = ['TJ', 'Tj', 'ET'].map(getOperatorKey);

/** True for a keyword inside a TJ array, which viewers skip. A text-showing operator still ends an unclosed array. */
const isStrayInArray = (key: number, textLength: number): boolean =>
  (textLength > 0 || key >> 7 === 0x54) && !TEXT_ARRAY_TERMINATORS.includes(key);

function readOperatorKey(bytes: Uint8Array, start: number, length: number): number {
  const first = bytes[start];
  const second = length > 1 ? bytes[start + 1] : 0;
  if ((first | second) > 0x7f || length > 3) return UNKNOWN;
  // BDC, BMC, EMC, SCN and scn
  if (length === 3 && bytes[start + 2] !== 0x43 && (bytes[start + 2] | 0x20) !== 0x6e) return UNKNOWN;
  return (first << 7) | second;
}
