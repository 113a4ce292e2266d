import type { Budget } from '../../../model/limits.ts';
import { readIntegerAt } from '../syntax/bytes.ts';
import { Lexer } from '../syntax/lexer.ts';
import { type PdfStream, PdfString } from '../syntax/objects.ts';
import { decodeGlyphName } from './glyph-names.ts';
import { RangeMap } from './range-map.ts';

const OPEN_PAREN = 0x28;
const LESS = 0x3c;
const MAX_CODE_BYTES = 4;
const MAX_TEXT_BYTES = 512;
const MAX_CODE_SPACES = 100;
const MAX_ENTRIES = 2 ** 20;

export interface CodeSpace {
  low: Uint8Array;
  high: Uint8Array;
}

/** The Encoding of a Type 0 font. */
export interface CidEncoding {
  codeSpaces: readonly CodeSpace[];
  getCid(code: number): number;
  /** Empty if the encoding does not determine the text of `code`. */
  getText(code: number): string;
}

/** An embedded CMap: a font's encoding, or its map to Unicode. */
export class CMap {
  /** The name of the CMap that this one adds to. */
  base: string | null;
  vertical: boolean;
  readonly codeSpaces: CodeSpace[] = [];
  private readonly cids = new RangeMap<number>();
  /** The text of a range's first code. One UTF-16 unit is kept as a number. */
  private readonly texts = new RangeMap<number | string>();
  private entriesLeft = MAX_ENTRIES;

  constructor(stream: PdfStream, data: Uint8Array, budget: Budget) {
    this.base = stream.dict.name('UseCMap');
    this.vertical = stream.dict.number('WMode') === 1;
    const lexer = new Lexer(data, stream.dict.store, budget);
    let name = '';
    while (lexer.peek() >= 0) {
      const object = lexer.read();
      if (typeof object === 'string') name = object;
      else if (object === 1 && name === 'WMode') this.vertical = true;
      else if (object === undefined) {
        if (lexer.keyword === 'usecmap') this.base = name;
        else this.readSection(lexer);
        name = '';
      }
    }
  }

  get hasCids(): boolean {
    return !this.cids.isEmpty;
  }

  getCid(code: number): number | null {
    const range = this.cids.find(code);
    return range && range.value + code - range.first;
  }

  /** Null if the code is not mapped. */
  getText(code: number): string | null {
    const range = this.texts.find(code);
    if (range === null) return null;
    const { value, first } = range;
    if (typeof value === 'number') return String.fromCharCode(value + code - first);
    if (code === first || value === '') return value;
    return value.slice(0, -1) + String.fromCharCode(value.charCodeAt(value.length - 1) + code - first);
  }

  private readSection(lexer: Lexer): void {
    const { keyword } = lexer;
    if (keyword === 'begincodespacerange') this.readCodeSpaces(lexer);
    else if (keyword === 'beginbfchar' || keyword === 'beginbfrange') this.readEntries(lexer, keyword, true);
    else if (keyword === 'begincidchar' || keyword === 'begincidrange') this.readEntries(lexer, keyword, false);
  }

  private readCodeSpaces(lexer: Lexer): void {
    for (let low = lexer.read(); low instanceof PdfString; low = lexer.read()) {
      const high = lexer.read();
      const fits =
        low.binary.length > 0 && low.binary.length <= MAX_CODE_BYTES && this.codeSpaces.length < MAX_CODE_SPACES;
      if (high instanceof PdfString && fits) this.codeSpaces.push({ low: low.bytes, high: high.bytes });
    }
  }

  private readEntries(lexer: Lexer, keyword: string, toText: boolean): void {
    const ranged = keyword.endsWith('range');
    for (let first = readCode(lexer); first >= 0 && this.entriesLeft-- > 0; first = readCode(lexer)) {
      const last = ranged ? readCode(lexer) : first;
      const length = scanString(lexer);
      if (length >= 0 && toText) this.texts.add(first, last, decodeText(lexer.scratch, length));
      else if (length >= 0)
        this.cids.add(first, last, readIntegerAt(lexer.scratch, 0, Math.min(length, MAX_CODE_BYTES)));
      else if (!this.readTarget(lexer, first, last)) return;
    }
  }

  /** Reads a target that is not a string. False at the end of the section. */
  private readTarget(lexer: Lexer, first: number, last: number): boolean {
    const target = lexer.read();
    if (typeof target === 'number') this.cids.add(first, last, target);
    else if (typeof target === 'string') this.texts.add(first, last, decodeGlyphName(target) || '\0');
    else if (Array.isArray(target))
      for (let i = 0; i < target.length && first + i <= last; i++) {
        const item = target[i];
        if (item instanceof PdfString) this.texts.add(first + i, first + i, decodeText(item.bytes, item.binary.length));
      }
    return target !== undefined;
  }
}

/** Reads a string into the lexer's scratch and gives its length, or gives -1 if something else comes next. */
function scanString(lexer: Lexer): number {
  const byte = lexer.peek();
  if (byte !== LESS && byte !== OPEN_PAREN) return -1;
  lexer.position++;
  return byte === LESS ? lexer.scanHexString() : lexer.scanString();
}

function readCode(lexer: Lexer): number {
  const length = scanString(lexer);
  return length < 0 ? -1 : readIntegerAt(lexer.scratch, 0, Math.min(length, MAX_CODE_BYTES));
}

/** UTF-16, in which some writers leave out a leading zero byte. */
function decodeText(bytes: Uint8Array, length: number): number | string {
  if (length === 1 || length === 2) return readIntegerAt(bytes, 0, length);
  let text = length % 2 ? String.fromCharCode(bytes[0]) : '';
  for (let at = length % 2; at < Math.min(length, MAX_TEXT_BYTES); at += 2)
    text += String.fromCharCode(readIntegerAt(bytes, at, 2));
  return text.replace(/^\0+(?=.)|(?<=.)\0+$/g, '');
}
