// The classes of bytes in PDF syntax, and searches over bytes.
import { PdfError } from '../../../model/errors.ts';

export const REGULAR = 0;
export const NUMERIC = 1;
export const WHITE = 2;
export const DELIMITER = 3;

/** The class of each byte. A name or keyword goes on while the class is below WHITE. */
export const BYTE_CLASS = new Uint8Array(256);
/** The value of each hexadecimal digit, and -1 for other bytes. */
export const HEX_VALUE = new Int8Array(256).fill(-1);

for (const byte of toAsciiCodes('0123456789+-.')) BYTE_CLASS[byte] = NUMERIC;
for (const byte of toAsciiCodes('\0\t\n\f\r ')) BYTE_CLASS[byte] = WHITE;
for (const byte of toAsciiCodes('()<>[]{}/%')) BYTE_CLASS[byte] = DELIMITER;
for (const byte of toAsciiCodes('0123456789abcdefABCDEF')) HEX_VALUE[byte] = (byte & 15) + (byte > 0x39 ? 9 : 0);

export const NO_BYTES = new Uint8Array(0);

export const createDamageError = (what: string): PdfError => new PdfError('DAMAGED', what);

export const isDamage = (error: unknown): error is PdfError => error instanceof PdfError && error.code === 'DAMAGED';

function toAsciiCodes(text: string): number[] {
  return Array.from(text, (character) => character.charCodeAt(0));
}

export function hasTextAt(bytes: Uint8Array, at: number, text: string): boolean {
  if (at < 0 || at + text.length > bytes.length) return false;
  for (let i = 0; i < text.length; i++) if (bytes[at + i] !== text.charCodeAt(i)) return false;
  return true;
}

export function indexOfText(bytes: Uint8Array, text: string, from = 0): number {
  const first = text.charCodeAt(0);
  let at = bytes.indexOf(first, from);
  while (at >= 0 && !hasTextAt(bytes, at, text)) at = bytes.indexOf(first, at + 1);
  return at;
}

export function lastIndexOfText(bytes: Uint8Array, text: string): number {
  let at = bytes.length - text.length;
  while (at >= 0 && !hasTextAt(bytes, at, text)) at--;
  return Math.max(at, -1);
}

/** An unsigned big-endian integer. */
export function readIntegerAt(bytes: Uint8Array, at: number, width: number): number {
  let value = 0;
  for (let i = 0; i < width; i++) value = value * 256 + bytes[at + i];
  return value;
}
