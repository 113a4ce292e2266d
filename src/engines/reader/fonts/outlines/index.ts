// The outline bounds of single glyphs in Type 1, CFF and TrueType programs. Only formula recognition loads this.
import type { Box } from '../../../../model/box.ts';
import type { GlyphReference } from '../../../../model/page.ts';
import { hasTextAt, indexOfText } from '../../syntax/bytes.ts';
import { latin1 } from '../../syntax/strings.ts';
import { CffProgram, readDict, readIndex } from '../cff-program.ts';
import { decodeGlyphName } from '../glyph-names.ts';
import { TrueTypeProgram } from '../truetype-program.ts';
import { measureCharstring, type OutlineBounds } from './charstring.ts';

type GlyphMeasurer = (glyph: GlyphReference) => Box | null;

const UNITS_PER_EM = 1000;
const EEXEC_KEY = 55665;
const CHARSTRING_KEY = 4330;
const RANDOM_BYTE_COUNT = 4;
/** What follows the name of a glyph or the number of a subroutine: the length of its charstring. */
const CHARSTRING_START = /(\d{1,5}) (?:RD|-\|) /y;
const [PRIVATE, SUBRS, FONT_MATRIX, FD_ARRAY, FD_SELECT] = [18, 19, 0xc07, 0xc24, 0xc25];

const measurers = new WeakMap<GlyphReference['readProgram'], GlyphMeasurer | null>();
const boundsByGlyph = new WeakMap<GlyphReference, Box | null>();

/** In ems from the glyph's origin, with y downwards. Null if the font program is missing or damaged. */
export function measureGlyph(glyph: GlyphReference): Box | null {
  let bounds = boundsByGlyph.get(glyph);
  if (bounds !== undefined) return bounds;
  const { readProgram } = glyph;
  try {
    if (!measurers.has(readProgram)) {
      measurers.set(readProgram, null);
      const program = readProgram();
      if (program) measurers.set(readProgram, createMeasurer(program));
    }
    bounds = measurers.get(readProgram)?.(glyph) ?? null;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    bounds = null;
  }
  boundsByGlyph.set(glyph, bounds);
  return bounds;
}

const toEmBox = ({ xMin, yMin, xMax, yMax }: OutlineBounds, unitsPerEm: number): Box | null =>
  xMax > xMin && yMax > yMin && unitsPerEm > 0
    ? { x0: xMin / unitsPerEm, top: -yMax / unitsPerEm, x1: xMax / unitsPerEm, bottom: -yMin / unitsPerEm }
    : null;

const toView = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

function createMeasurer(program: Uint8Array): GlyphMeasurer | null {
  if (program[0] === 1) return createCffMeasurer(program);
  if (program[0] !== 0 && !hasTextAt(program, 0, 'true') && !hasTextAt(program, 0, 'OTTO'))
    return createType1Measurer(program);
  const font = new TrueTypeProgram(program);
  const [cff, head, loca, glyf] = ['CFF ', 'head', 'loca', 'glyf'].map((tag) => font.table(tag));
  if (cff) return createCffMeasurer(cff);
  return head && loca && glyf && createTrueTypeMeasurer(toView(head), toView(loca), toView(glyf));
}

function createTrueTypeMeasurer(head: DataView, loca: DataView, glyf: DataView): GlyphMeasurer {
  const getOffset = (id: number): number => (head.getInt16(50) ? loca.getUint32(4 * id) : 2 * loca.getUint16(2 * id));
  return ({ id }) => {
    if (id < 0 || getOffset(id) === getOffset(id + 1)) return null;
    const [xMin, yMin, xMax, yMax] = [2, 4, 6, 8].map((field) => glyf.getInt16(getOffset(id) + field));
    return toEmBox({ xMin, yMin, xMax, yMax }, head.getUint16(18));
  };
}

/** The result starts with random bytes. */
function decrypt(cipher: Uint8Array, initialKey: number): Uint8Array {
  const plain = new Uint8Array(cipher.length);
  for (let i = 0, key = initialKey; i < cipher.length; i++) {
    plain[i] = cipher[i] ^ (key >> 8);
    key = (Math.imul(cipher[i] + key, 52845) + 22719) & 0xffff;
  }
  return plain;
}

function createType1Measurer(program: Uint8Array): GlyphMeasurer | null {
  let start = indexOfText(program, 'eexec');
  if (start < 0) return null;
  for (start += 'eexec'.length; [9, 10, 13, 32].includes(program[start]);) start++;
  const bytes = decrypt(program.subarray(start), EEXEC_KEY);
  const text = latin1(bytes);
  const skippedCount = Number(/\/lenIV (\d+)/.exec(text)?.[1] ?? RANDOM_BYTE_COUNT);
  // A font has hundreds of entries, of which a page needs a few.
  function readCharstring(key: string): Uint8Array | undefined {
    for (let index = text.indexOf(key); index >= 0; index = text.indexOf(key, index + 1)) {
      CHARSTRING_START.lastIndex = index + key.length;
      const length = CHARSTRING_START.exec(text)?.[1];
      if (length === undefined) continue;
      const cipher = bytes.subarray(CHARSTRING_START.lastIndex, CHARSTRING_START.lastIndex + Number(length));
      return decrypt(cipher, CHARSTRING_KEY).subarray(skippedCount);
    }
  }
  const charstrings = new Map<string, Uint8Array | undefined>();
  const getSubroutine = (index: number) => charstrings.getOrInsertComputed(`dup ${index} `, readCharstring);
  return ({ name }) => {
    const code = readCharstring(`/${name} `);
    const subroutines = { getLocal: getSubroutine, getGlobal: getSubroutine };
    return code ? toEmBox(measureCharstring(code, true, subroutines), UNITS_PER_EM) : null;
  };
}

function createCffMeasurer(bytes: Uint8Array): GlyphMeasurer {
  const program = new CffProgram(bytes);
  const { view, top } = program;
  const charset = program.readCharset();
  const charstrings = readIndex(view, program.charstringsOffset);
  const createLookup = (offsets: number[]) => {
    const count = offsets.length - 1;
    const bias = count < 1240 ? 107 : count < 33900 ? 1131 : 32768;
    return (index: number) => bytes.subarray(offsets[index + bias] ?? 0, offsets[index + bias + 1] ?? 0);
  };
  const getGlobal = createLookup(readIndex(view, program.globalSubroutinesOffset));
  const fontDicts = top.has(FD_ARRAY) ? readIndex(view, top.get(FD_ARRAY)?.[0] ?? 0) : null;
  const findGlyphIndex = ({ name, id }: GlyphReference): number => {
    if (name === '') return fontDicts ? charset.indexOf(id) : id;
    const names = charset.map((stringId) => program.getName(stringId));
    const text = decodeGlyphName(name);
    if (names.includes(name)) return names.indexOf(name);
    return names.findIndex((other) => other.startsWith('uni') && decodeGlyphName(other) === text);
  };
  return (glyph) => {
    const index = findGlyphIndex(glyph);
    if (index < 0 || index + 1 >= charstrings.length) return null;
    const selected = fontDicts ? findFontDictIndex(view, top.get(FD_SELECT)?.[0] ?? 0, index) : 0;
    const dict = fontDicts ? readDict(view, fontDicts[selected], fontDicts[selected + 1]) : top;
    const [length = 0, offset = 0] = dict.get(PRIVATE) ?? [];
    const subrs = readDict(view, offset, offset + length).get(SUBRS)?.[0];
    const getLocal = createLookup(subrs ? readIndex(view, offset + subrs) : []);
    const code = bytes.subarray(charstrings[index], charstrings[index + 1]);
    const scale = [top, dict].map((own) => own.get(FONT_MATRIX)?.[0] ?? 1).find((value) => value > 0 && value < 1);
    return toEmBox(measureCharstring(code, false, { getLocal, getGlobal }), scale ? 1 / scale : UNITS_PER_EM);
  };
}

function findFontDictIndex(view: DataView, start: number, glyphIndex: number): number {
  if (view.getUint8(start) === 0) return view.getUint8(start + 1 + glyphIndex);
  let at = start + 3;
  while (view.getUint16(at + 3) <= glyphIndex) at += 3;
  return view.getUint8(at + 2);
}
