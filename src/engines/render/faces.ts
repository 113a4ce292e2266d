// Reads just enough of an OpenType file to choose it: names, style and the characters that it has.
import type { FontProgram } from '../pdfium/substitution.ts';

/** Part of a font file, or all of it. */
export type ReadFont = (offset?: number, length?: number) => Uint8Array;

export interface Face extends FontProgram {
  family: string;
  weight: number;
  italic: boolean;
  /** How many of the code points it has. */
  covers(codes: readonly number[]): number;
}

const COLLECTION_TAG = 0x74746366;
const FIRST_FACE_AT = 12;
const HEADER_BYTES = 1024;
const MAX_TABLE_BYTES = 2 ** 22;
const FAMILY_NAME_ID = 1;
const WINDOWS_PLATFORM = 3;
const AMERICAN_ENGLISH = 0x409;

const getView = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** The faces of a font or a collection; none when it cannot be read. */
export function readFaces(id: string, read: ReadFont): Face[] {
  try {
    const header = getView(read(0, HEADER_BYTES));
    if (header.getUint32(0) !== COLLECTION_TAG) return [readFaceAt(id, read, 0)];
    const faces: Face[] = [];
    for (let i = 0; i < header.getUint32(8); i++)
      faces.push(readFaceAt(id, read, header.getUint32(FIRST_FACE_AT + 4 * i)));
    return faces;
  } catch {
    return [];
  }
}

function readFaceAt(id: string, read: ReadFont, offset: number): Face {
  const directory = read(offset, HEADER_BYTES);
  const table = (tag: string): DataView => {
    const view = getView(directory);
    let at = 12;
    while (String.fromCharCode(...directory.subarray(at, at + 4)) !== tag && at < directory.length) at += 16;
    return getView(read(view.getUint32(at + 8), Math.min(view.getUint32(at + 12), MAX_TABLE_BYTES)));
  };
  const metrics = table('OS/2');
  const ranges = readCharacterRanges(table('cmap'));
  return {
    id: `${id}#${offset}`,
    family: readFamilyName(table('name')),
    weight: metrics.getUint16(4),
    italic: (metrics.getUint16(62) & 1) !== 0,
    covers: (codes) => codes.filter((code) => isInRanges(ranges, code)).length,
    bytes() {
      if (offset === 0) return read();
      // PDFium takes the first face of a collection, so the requested one is put first.
      const bytes = new Uint8Array(read());
      getView(bytes).setUint32(FIRST_FACE_AT, offset);
      return bytes;
    },
  };
}

function readFamilyName(names: DataView): string {
  for (let i = 0, at = 6; i < names.getUint16(2); i++, at += 12) {
    const [platform, , language, id, length, offset] = [0, 2, 4, 6, 8, 10].map((field) => names.getUint16(at + field));
    if (platform !== WINDOWS_PLATFORM || language !== AMERICAN_ENGLISH || id !== FAMILY_NAME_ID) continue;
    const start = names.byteOffset + names.getUint16(4) + offset;
    return new TextDecoder('utf-16be').decode(new Uint8Array(names.buffer, start, length));
  }
  return '';
}

/** First and last code points in turn, ascending, from the fullest Unicode subtable. */
function readCharacterRanges(cmap: DataView): Uint32Array {
  const subtables = Array.from({ length: cmap.getUint16(2) }, (_, i) => cmap.getUint32(8 + 8 * i));
  const groups = subtables.find((at) => cmap.getUint16(at) === 12);
  if (groups !== undefined) {
    const count = Math.min(cmap.getUint32(groups + 12), cmap.byteLength);
    return new Uint32Array(count * 2).map((_, i) => cmap.getUint32(groups + 16 + 12 * (i >> 1) + 4 * (i & 1)));
  }
  const segments = subtables.find((at) => cmap.getUint16(at) === 4);
  if (segments === undefined) return new Uint32Array(0);
  const arrayBytes = cmap.getUint16(segments + 6);
  const [lasts, firsts] = [segments + 14, segments + 16 + arrayBytes];
  return new Uint32Array(arrayBytes).map((_, i) => cmap.getUint16((i & 1 ? lasts : firsts) + (i & ~1)));
}

function isInRanges(ranges: Uint32Array, code: number): boolean {
  let [low, high] = [0, ranges.length / 2];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ranges[2 * middle + 1] < code) low = middle + 1;
    else high = middle;
  }
  return ranges[2 * low] <= code;
}
