// Decodes the tables that scripts/cjk-cmaps.mjs writes. Each table is decoded on first use.
import { inflate } from '#platform/inflate';
import { lazy } from '../../lazy.ts';
import type { CidEncoding, CodeSpace } from '../cmap.ts';
import { RangeMap } from '../range-map.ts';

/**
 * A range table is base64 of deflated LEB128 integers: the range count, then each range's gap after the previous
 * range's keys, each range's length, and each range's zigzag-coded difference from the end of the previous values.
 */
export interface CollectionData {
  /** A range table from CID to code point. */
  codePoints: string;
  /** The text of each CID that stands for several code points. */
  sequences: Record<number, string>;
  /**
   * By CMap name: its code space ranges in hexadecimal, the name of a parent table, and a range table of the CIDs that
   * differ from the parent's. The keys of a Unicode encoding are code points.
   */
  encodings: Record<string, string[]>;
}

/** The parent table that maps each code point of the BMP to the lowest CID with that text. */
export const INVERSE_TABLE = '*';

const BMP_SIZE = 0x10000;
const MAX_CID = 0xffff;
const MAX_CODE_POINT = 0x10ffff;

type CidLookup = (key: number) => number;

/** One of Adobe's character collections, such as Adobe-Japan1, with its predefined CMaps. */
export class Collection {
  readonly #data: CollectionData;
  readonly #getCodePoints: () => Int32Array;
  readonly #lookups = new Map<string, CidLookup>();

  constructor(data: CollectionData) {
    this.#data = data;
    this.#getCodePoints = lazy(() => {
      const codePoints = new Int32Array(MAX_CID + 1);
      decodeRanges(data.codePoints, (first, last, value) => {
        for (let cid = first; cid <= last; cid++) codePoints[cid] = value + cid - first;
      });
      return codePoints;
    });
  }

  /** Empty if the collection has no text for `cid`. */
  getText(cid: number): string {
    const codePoint = this.#getCodePoints()[cid];
    return codePoint ? String.fromCodePoint(codePoint) : (this.#data.sequences[cid] ?? '');
  }

  /** Null if the collection has no CMap called `name`. */
  findEncoding(name: string): CidEncoding | null {
    if (!Object.hasOwn(this.#data.encodings, name)) return null;
    const bounds = this.#data.encodings[name][0].split(' ').map((digits) => Uint8Array.fromHex(digits));
    const codeSpaces: CodeSpace[] = [];
    for (let i = 0; i < bounds.length; i += 2) codeSpaces.push({ low: bounds[i], high: bounds[i + 1] });
    const findCid = this.#getLookup(name);
    return {
      codeSpaces,
      getCid: (code) => findCid(decodeUnicodeCode(name, code) ?? code),
      getText: (code) => {
        const codePoint = decodeUnicodeCode(name, code) ?? 0;
        const isCharacter = codePoint >= 0x20 && codePoint <= MAX_CODE_POINT;
        return isCharacter ? String.fromCodePoint(codePoint) : this.getText(findCid(code));
      },
    };
  }

  #getLookup(name: string): CidLookup {
    return this.#lookups.getOrInsertComputed(name, () => {
      if (name === '') return () => 0;
      if (name === INVERSE_TABLE) return invertTable(this.#getCodePoints());
      const [, parent, table] = this.#data.encodings[name];
      const cids = new RangeMap<number>();
      decodeRanges(table, (first, last, cid) => cids.add(first, last, cid));
      return (key) => {
        const range = cids.find(key);
        return range ? range.value + key - range.first : this.#getLookup(parent)(key);
      };
    });
  }
}

/** The code point that `code` encodes in the CMap `name`, or null if that CMap is not a Unicode encoding. */
export function decodeUnicodeCode(name: string, code: number): number | null {
  if (!name.startsWith('Uni')) return null;
  if (name.includes('-UTF16-') && code >= BMP_SIZE) return BMP_SIZE + ((code >>> 6) & 0xffc00) + (code & 0x3ff);
  if (!name.includes('-UTF8-') || code < 0x80) return code;
  const bytes = Uint8Array.fromHex(code.toString(16).padStart(8, '0')).filter(Boolean);
  return new TextDecoder().decode(bytes).codePointAt(0) ?? 0;
}

function invertTable(codePoints: Int32Array): CidLookup {
  const cids = new Uint16Array(BMP_SIZE);
  for (let cid = codePoints.findLastIndex(Boolean); cid > 0; cid--)
    if (codePoints[cid] > 0 && codePoints[cid] < BMP_SIZE) cids[codePoints[cid]] = cid;
  return (codePoint) => cids[codePoint] ?? 0;
}

function decodeRanges(table: string, visit: (first: number, last: number, value: number) => void): void {
  const bytes = inflate(Uint8Array.fromBase64(table), Infinity, false) as Uint8Array;
  const numbers = new Uint32Array(bytes.length);
  for (let offset = 0, index = 0, weight = 1; offset < bytes.length; offset++) {
    numbers[index] += (bytes[offset] & 127) * weight;
    weight = bytes[offset] < 128 ? 1 : weight * 128;
    if (weight === 1) index++;
  }
  const rangeCount = numbers[0];
  for (let index = 1, key = 0, value = 0; index <= rangeCount; index++) {
    const length = numbers[index + rangeCount];
    const zigzag = numbers[index + 2 * rangeCount];
    key += numbers[index];
    value += (zigzag >>> 1) ^ -(zigzag & 1);
    visit(key, key + length - 1, value);
    key += length;
    value += length;
  }
}
