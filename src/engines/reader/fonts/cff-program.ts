// The parts of a Compact Font Format program that say what its codes mean. Reading past its end throws a RangeError.
import { latin1 } from '../syntax/strings.ts';
import { STANDARD_ENCODING } from './tables.ts';

const CHARSET = 15;
const ENCODING = 16;
const CHAR_STRINGS = 17;
const ESCAPE = 12;
const LAST_OPERATOR = 21;
const LAST_PREDEFINED_CHARSET = 2;
const HAS_SUPPLEMENT = 0x80;
const FIRST_CUSTOM_STRING = 391;
const REAL_NIBBLES: Record<string, string> = { a: '.', b: 'e', c: 'e-', e: '-' };

/** What the standard strings from 150 on stand for. Those before follow StandardEncoding. */
const LATER_STRINGS =
  '¹¬µ™Ð½±Þ¼÷¦°þ¾²®−ð×³©ÁÂÄÀÅÃÇÉÊËÈÍÎÏÌÑÓÔÖÒÕŠÚÛÜÙÝŸŽáâäàåãçéêëèíîïìñóôöòõšúûüùýÿž' +
  '!˝$$&´()‥․0123456789,—.?ab¢deilmnorstﬀﬃﬄ()ˆ-`abcdefghijklmnopqrstuvwxyz₡1\0˜¡¢łšž¨˘ˇ˙¯‒-˛˚¸¿⅛⅜⅝⅞⅓⅔' +
  '⁰⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉¢$.,àáâãäåæçèéêëìíîïðñòóôõöœøùúûüýþÿ';

export class CffProgram {
  readonly view: DataView;
  /** The operands of the Top DICT, by operator. */
  readonly top: Map<number, number[]>;
  readonly charstringsOffset: number;
  readonly globalSubroutinesOffset: number;
  readonly #bytes: Uint8Array;
  readonly #strings: number[];
  readonly #standardStrings = `\0${STANDARD_ENCODING.replaceAll('\0', '')}${LATER_STRINGS}`;

  constructor(bytes: Uint8Array) {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const names = readIndex(view, view.getUint8(2));
    const topDicts = readIndex(view, names[names.length - 1]);
    this.view = view;
    this.#bytes = bytes;
    this.#strings = readIndex(view, topDicts[topDicts.length - 1]);
    this.top = readDict(view, topDicts[0], topDicts[1]);
    this.charstringsOffset = this.top.get(CHAR_STRINGS)?.[0] ?? 0;
    this.globalSubroutinesOffset = this.#strings[this.#strings.length - 1];
  }

  /** The string id of each glyph, or its CID. */
  readCharset(): number[] {
    return readCharset(this.view, this.top.get(CHARSET)?.[0] ?? 0, this.view.getUint16(this.charstringsOffset));
  }

  /** The standard names are given in the form uni0041. */
  getName(stringId: number): string {
    const strings = this.#strings;
    const custom = stringId - FIRST_CUSTOM_STRING;
    if (custom >= 0 && custom + 1 < strings.length)
      return latin1(this.#bytes.subarray(strings[custom], strings[custom + 1]));
    const code = this.#standardStrings.charCodeAt(stringId);
    return code > 0 ? `uni${code.toString(16).padStart(4, '0')}` : '.notdef';
  }
}

/** Glyph names by code. Null for a predefined encoding. */
export function readCffNames(bytes: Uint8Array): Map<number, string> | null {
  const program = new CffProgram(bytes);
  const encodingAt = program.top.get(ENCODING)?.[0] ?? 0;
  if (encodingAt <= 1) return null;
  const ids = readEncoding(program.view, encodingAt, program.readCharset());
  return new Map(Array.from(ids, ([code, id]) => [code, program.getName(id ?? 0)]));
}

/** Where each item of an INDEX starts, and then where the last one ends. */
export function readIndex(view: DataView, at: number): number[] {
  const count = view.getUint16(at);
  if (count === 0) return [at + 2];
  const width = view.getUint8(at + 2);
  const beforeData = at + 2 + (count + 1) * width;
  return Array.from({ length: count + 1 }, (_, item) => {
    let offset = 0;
    for (let i = 0; i < width; i++) offset = offset * 256 + view.getUint8(at + 3 + item * width + i);
    return beforeData + offset;
  });
}

/** The operands of each operator. A two-byte operator has ESCAPE as its high byte. */
export function readDict(view: DataView, start: number, end: number): Map<number, number[]> {
  const entries = new Map<number, number[]>();
  let operands: number[] = [];
  for (let at = start; at < end;) {
    const byte = view.getUint8(at++);
    if (byte <= LAST_OPERATOR) {
      entries.set(byte === ESCAPE ? (ESCAPE << 8) | view.getUint8(at++) : byte, operands);
      operands = [];
    } else if (byte === 28 || byte === 29) {
      operands.push(byte === 28 ? view.getInt16(at) : view.getInt32(at));
      at += byte === 28 ? 2 : 4;
    } else if (byte === 30) {
      let nibbles = '';
      do nibbles += view.getUint8(at++).toString(16).padStart(2, '0');
      while (!nibbles.endsWith('f'));
      operands.push(Number(nibbles.replace(/[a-f]/g, (nibble) => REAL_NIBBLES[nibble] ?? '')));
    } else if (byte <= 246) operands.push(byte - 139);
    else if (byte <= 250) operands.push((byte - 247) * 256 + view.getUint8(at++) + 108);
    else operands.push((251 - byte) * 256 - view.getUint8(at++) - 108);
  }
  return entries;
}

/** The string id of each glyph. */
function readCharset(view: DataView, start: number, glyphCount: number): number[] {
  if (start <= LAST_PREDEFINED_CHARSET)
    return Array.from({ length: glyphCount }, (_, glyph) => (start === 0 ? glyph : 0));
  const format = view.getUint8(start);
  const ids = [0];
  for (let at = start + 1; ids.length < glyphCount; at += 2 + format) {
    const more = format === 0 ? 0 : format === 1 ? view.getUint8(at + 2) : view.getUint16(at + 2);
    for (let i = 0; i <= more; i++) ids.push(view.getUint16(at) + i);
  }
  return ids;
}

/** The string id of each code. */
function readEncoding(view: DataView, start: number, charset: number[]): Map<number, number> {
  const ids = new Map<number, number>();
  const format = view.getUint8(start);
  let at = start + 2;
  for (let left = view.getUint8(start + 1), glyph = 1; left > 0; left--) {
    const first = view.getUint8(at++);
    const more = format & 1 ? view.getUint8(at++) : 0;
    for (let i = 0; i <= more; i++) ids.set(first + i, charset[glyph++]);
  }
  if (format & HAS_SUPPLEMENT)
    for (let left = view.getUint8(at++); left > 0; left--, at += 3) ids.set(view.getUint8(at), view.getUint16(at + 1));
  return ids;
}
