import { BYTE_CLASS, hasTextAt, indexOfText, WHITE } from '../syntax/bytes.ts';
import { RUN_LENGTH_END, readFilters } from '../syntax/filters.ts';
import type { Lexer } from '../syntax/lexer.ts';
import { PdfDict, type PdfObject, PdfStream } from '../syntax/objects.ts';
import { SLASH } from '../syntax/punctuation.ts';
import { readColorSpace } from './colors.ts';
import type { Resources } from './resources.ts';

const FULL_KEYS: Readonly<Record<string, string>> = {
  BPC: 'BitsPerComponent',
  CS: 'ColorSpace',
  D: 'Decode',
  DP: 'DecodeParms',
  F: 'Filter',
  H: 'Height',
  I: 'Interpolate',
  IM: 'ImageMask',
  L: 'Length',
  W: 'Width',
};
const FULL_SPACES: Readonly<Record<string, string>> = { G: 'DeviceGray', RGB: 'DeviceRGB', CMYK: 'DeviceCMYK' };
/** How many bytes after `EI` must look like operators for it to count as the end. */
const CHECKED_BYTES = 10;
/** A string operand may hold any bytes, so the check ends where one starts. */
const OPERATORS_THEN_STRING = /^\s+(?:Q\s+)*BT\s*\[?\(/;
const TILDE = 0x7e;
const ZLIB_HEADER_BYTES = 2;

/** Reads from just after `BI` to just after `EI`, as an image XObject with full key names. Null if it has no end. */
export function readInlineImage(lexer: Lexer, resources: Resources): PdfStream | null {
  const dict = expandAbbreviations(lexer.readDict(1, 'ID'), resources);
  const { bytes } = lexer;
  const start = Math.min(bytes.length, lexer.position + 1);
  const known = start + computeDataLength(dict);
  lexer.position = known > start && known < bytes.length ? known | 0 : start;
  const end = known > start && lexer.acceptKeyword('EI') ? known : findEnd(bytes, skipEncodedData(bytes, start, dict));
  lexer.position = Math.max(lexer.position, Math.min(bytes.length, end + 2));
  return end === bytes.length ? null : new PdfStream(dict, bytes.subarray(start, end));
}

function expandAbbreviations(short: PdfDict, resources: Resources): PdfDict {
  const entries: PdfObject[] = [];
  for (const given of short.keys()) {
    const key = Object.hasOwn(FULL_KEYS, given) ? FULL_KEYS[given] : given;
    let value = short.raw(given);
    if (key === 'ColorSpace' && typeof value === 'string')
      value = Object.hasOwn(FULL_SPACES, value) ? FULL_SPACES[value] : (resources.find(key, value) ?? value);
    entries.push(key, value);
  }
  return new PdfDict(short.store, entries);
}

/** 0 when only the data can tell. */
function computeDataLength(dict: PdfDict): number {
  if (dict.list('Filter').length > 0) return dict.number('Length') ?? 0;
  const components = dict.has('ColorSpace') ? readColorSpace(dict.get('ColorSpace'), dict.store).components : 1;
  const rowBits = (dict.number('Width') ?? 0) * components * (dict.number('BitsPerComponent') ?? 1);
  return Math.ceil(rowBits / 8) * (dict.number('Height') ?? 0);
}

/** An offset that the data certainly extends to. Encodings that can hold readable text say where they end. */
function skipEncodedData(bytes: Uint8Array, start: number, dict: PdfDict): number {
  const [filter] = readFilters(dict);
  let end = start;
  if (filter === 'ASCII85Decode') {
    // If the end marker is missing, the scan must not reach that of the next image, whose `ID` follows its filter.
    while (end < bytes.length && bytes[end] < TILDE && !isFilterName(bytes, end)) end++;
    return hasTextAt(bytes, end, '~') && hasTextAt(bytes, skipWhitespace(bytes, end + 1), '>') ? end : start;
  }
  if (filter === 'RunLengthDecode') {
    while (end < bytes.length && bytes[end] !== RUN_LENGTH_END) end += bytes[end] < RUN_LENGTH_END ? bytes[end] + 2 : 2;
    return hasTextAt(bytes, skipWhitespace(bytes, end + 1), 'EI') ? end : start;
  }
  if (filter !== 'FlateDecode') return start;
  // A stored deflate block is a header byte, its length, the length's complement, and literal bytes.
  for (end += ZLIB_HEADER_BYTES; (bytes[end] & 6) === 0 && (bytes[end + 1] ^ bytes[end + 3]) === 0xff;)
    end += 5 + bytes[end + 1] + 256 * bytes[end + 2];
  return end < bytes.length ? end : start;
}

const isFilterName = (bytes: Uint8Array, at: number): boolean =>
  bytes[at] === SLASH &&
  (hasTextAt(bytes, at, '/ASCII85') || (hasTextAt(bytes, at, '/A85') && followsFilterKey(bytes, at)));

const followsFilterKey = (bytes: Uint8Array, at: number): boolean =>
  /\/F(?:ilter)?[\s[]*$/.test(String.fromCharCode(...bytes.subarray(Math.max(0, at - CHECKED_BYTES), at)));

function skipWhitespace(bytes: Uint8Array, start: number): number {
  let at = start;
  while (at < bytes.length && BYTE_CLASS[bytes[at]] === WHITE) at++;
  return at;
}

function findEnd(bytes: Uint8Array, start: number): number {
  for (let at = indexOfText(bytes, 'EI', start); at >= 0; at = indexOfText(bytes, 'EI', at + 2)) {
    const after = bytes.subarray(at + 2, at + 2 + CHECKED_BYTES);
    const standsAlone = after.length === 0 || BYTE_CLASS[after[0]] === WHITE;
    const followsData =
      BYTE_CLASS[bytes[at - 1]] === WHITE || hasTextAt(bytes, at - 1, '>') || hasTextAt(after, 1, 'Q');
    if (
      standsAlone &&
      followsData &&
      (after.every(isTextByte) || OPERATORS_THEN_STRING.test(String.fromCharCode(...after)))
    )
      return at;
  }
  return bytes.length;
}

const isTextByte = (byte: number): boolean =>
  byte < 0x7f && (byte >= 0x20 || (byte !== 0 && BYTE_CLASS[byte] === WHITE));
