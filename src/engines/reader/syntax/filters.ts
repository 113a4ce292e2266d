import { inflate } from '#platform/inflate';
import { enlargeArray } from '../../../model/growable.ts';
import type { Budget } from '../../../model/limits.ts';
import { BYTE_CLASS, createDamageError, HEX_VALUE, WHITE } from './bytes.ts';
import { PdfDict } from './objects.ts';
import { undoPredictor } from './predictors.ts';

const FULL_NAMES: Readonly<Record<string, string>> = {
  AHx: 'ASCIIHexDecode',
  A85: 'ASCII85Decode',
  LZW: 'LZWDecode',
  Fl: 'FlateDecode',
  RL: 'RunLengthDecode',
  CCF: 'CCITTFaxDecode',
  DCT: 'DCTDecode',
};
const IMAGE_CODECS = new Set(['CCITTFaxDecode', 'DCTDecode', 'JBIG2Decode', 'JPXDecode']);

/** The filters of a stream by their full names, in the order that they are undone. */
export const readFilters = (dict: PdfDict): string[] =>
  dict.list('Filter').map((name) => (Object.hasOwn(FULL_NAMES, `${name}`) ? FULL_NAMES[`${name}`] : `${name}`));

export const hasImageCodec = (dict: PdfDict): boolean => readFilters(dict).some((filter) => IMAGE_CODECS.has(filter));

/** Undoes a stream's filters, up to the first image codec. Calls `onCutShort` if compressed data ends early. */
export function decodeFilters(stored: Uint8Array, dict: PdfDict, budget: Budget, onCutShort: () => void): Uint8Array {
  const filters = readFilters(dict);
  const allParameters = dict.list('DecodeParms');
  const most = budget.limits.streamBytes;
  if (filters.length > budget.limits.depth) throw budget.exceeded('depth', 'the chain of filters on a stream');
  let data = stored;
  for (let i = 0; i < filters.length && data.length > 0 && !IMAGE_CODECS.has(filters[i]); i++) {
    const given = i < allParameters.length ? allParameters[i] : null;
    const parameters = given instanceof PdfDict ? given : null;
    const decoded = decodeFilter(filters[i], data, parameters, most, onCutShort);
    if (decoded === null || decoded.length > most) throw budget.exceeded('streamBytes', 'a decoded stream');
    data = parameters === null ? decoded : undoPredictor(decoded, parameters);
  }
  return data;
}

/** Null when the result would be over `most` bytes. */
function decodeFilter(
  filter: string,
  data: Uint8Array,
  parameters: PdfDict | null,
  most: number,
  onCutShort: () => void,
): Uint8Array | null {
  switch (filter) {
    case 'FlateDecode':
      return decodeFlate(data, most, onCutShort);
    case 'LZWDecode':
      return decodeLzw(data, parameters?.number('EarlyChange') === 0 ? 0 : 1, most);
    case 'ASCII85Decode':
      return decodeAscii85(data);
    case 'ASCIIHexDecode':
      return decodeAsciiHex(data);
    case 'RunLengthDecode':
      return decodeRunLength(data, most);
    case 'Crypt':
      return data;
    default:
      throw createDamageError(`a stream has the unknown filter ${filter}`);
  }
}

function decodeFlate(data: Uint8Array, most: number, onCutShort: () => void): Uint8Array | null {
  // The zlib header and checksum are passed over: writers get them wrong, and viewers do not mind.
  const deflated = data.subarray(2);
  try {
    return inflate(deflated, most, false);
  } catch {
    try {
      const start = inflate(deflated, most, true);
      onCutShort();
      return start;
    } catch {
      throw createDamageError('a compressed stream is corrupt');
    }
  }
}

const LZW_CLEAR = 256;
const LZW_END = 257;
const LZW_CODES = 4096;

function decodeLzw(data: Uint8Array, earlyChange: number, most: number): Uint8Array | null {
  // An entry is a range of what has been written already: from its start to one byte past the next entry's.
  const starts = new Int32Array(LZW_CODES + 1);
  let out = new Uint8Array(data.length * 4);
  let length = 0;
  let next = LZW_END + 1;
  let bits = 0;
  let bitCount = 0;
  for (let at = 0; at < data.length;) {
    const width = Math.min(12, 32 - Math.clz32(next - 1 + earlyChange));
    for (; bitCount < width && at < data.length; bitCount += 8) bits = (bits << 8) | data[at++];
    if (bitCount < width) break;
    bitCount -= width;
    const code = (bits >>> bitCount) & ((1 << width) - 1);
    if (code === LZW_END) break;
    if (code === LZW_CLEAR) {
      next = LZW_END + 1;
      continue;
    }
    if (code >= next) throw createDamageError('an LZW stream is corrupt');
    if (length > most) return null;
    if (length + LZW_CODES > out.length) out = enlargeArray(out, length + LZW_CODES);
    if (next <= LZW_CODES) starts[next++] = length;
    if (code < LZW_CLEAR) out[length++] = code;
    else for (let from = starts[code], last = starts[code + 1]; from <= last;) out[length++] = out[from++];
  }
  return out.subarray(0, length);
}

function decodeAscii85(data: Uint8Array): Uint8Array {
  let out = new Uint8Array(data.length + 4);
  let length = 0;
  let group = 0;
  let digits = 0;
  const flush = (count: number): void => {
    if (length + 4 > out.length) out = enlargeArray(out, 0);
    for (let i = 0; i < count; i++) out[length++] = group >>> (24 - 8 * i);
    group = 0;
    digits = 0;
  };
  for (let at = 0; at < data.length && data[at] !== 0x7e; at++) {
    if (BYTE_CLASS[data[at]] === WHITE) continue;
    if (data[at] === 0x7a) flush(4);
    else {
      group = group * 85 + data[at] - 0x21;
      if (++digits === 5) flush(4);
    }
  }
  for (let i = digits; i < 5; i++) group = group * 85 + 84;
  flush(digits - 1);
  return out.subarray(0, length);
}

function decodeAsciiHex(data: Uint8Array): Uint8Array {
  const out = new Uint8Array((data.length + 1) >> 1);
  let digits = 0;
  for (let at = 0; at < data.length && data[at] !== 0x3e; at++) {
    const digit = HEX_VALUE[data[at]];
    if (digit >= 0) out[digits >> 1] |= digits++ & 1 ? digit : digit << 4;
  }
  return out.subarray(0, (digits + 1) >> 1);
}

export const RUN_LENGTH_END = 128;

function decodeRunLength(data: Uint8Array, most: number): Uint8Array | null {
  let out = new Uint8Array(data.length * 2);
  let length = 0;
  for (let at = 0; at + 1 < data.length && data[at] !== RUN_LENGTH_END;) {
    const head = data[at++];
    if (length > most) return null;
    if (length + RUN_LENGTH_END > out.length) out = enlargeArray(out, length + RUN_LENGTH_END);
    if (head > RUN_LENGTH_END) {
      out.fill(data[at++], length, length + 257 - head);
      length += 257 - head;
    } else for (const end = Math.min(data.length, at + head + 1); at < end;) out[length++] = data[at++];
  }
  return out.subarray(0, length);
}
