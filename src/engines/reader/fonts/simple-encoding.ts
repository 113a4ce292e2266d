import { lazy } from '../lazy.ts';
import { hasTextAt } from '../syntax/bytes.ts';
import { PdfDict, type PdfValue } from '../syntax/objects.ts';
import { readCffNames } from './cff-program.ts';
import { SYMBOLIC } from './describe.ts';
import { getProgram, tryReadStream } from './descriptor.ts';
import {
  dingbatEncoding,
  type Encoding,
  findNamedEncoding,
  findPictorialEncoding,
  standardEncoding,
  winAnsiEncoding,
} from './encodings.ts';
import { decodeDingbatName, decodeGlyphName, isPrivateUse } from './glyph-names.ts';
import { inferSyntheticEncoding } from './synthetic-names.ts';
import { TrueTypeProgram } from './truetype-program.ts';
import { readType1Names } from './type1-program.ts';

const CFF_MAJOR_VERSION = 1;
const SPACE = 0x20;
const ASCII_CODES = 128;

/** What the codes of a simple font mean, by its Encoding entry and then by its program. */
export class SimpleEncoding {
  private readonly differences: Map<number, string>;
  private readonly declared: Encoding | null;
  private readonly byDifferences: Encoding;
  private readonly builtIn: () => Encoding;
  private readonly getProgramEncoding: () => BuiltIn;

  constructor(font: PdfDict, fontName: string, getWidth: (code: number) => number | null) {
    const entry = font.get('Encoding');
    const isDict = entry instanceof PdfDict;
    const declared =
      findPictorialEncoding(fontName) ?? findNamedEncoding(isDict ? entry.name('BaseEncoding') : font.name('Encoding'));
    const byNames = (names: Map<number, string>): Encoding => {
      const getSyntheticEncoding = lazy(() => inferSyntheticEncoding(names, fontName, getWidth, declared));
      return (code) => {
        const name = names.get(code) ?? '.notdef';
        if (name === '.notdef') return code === SPACE ? ' ' : '';
        return this.decodeName(name) || getSyntheticEncoding()(code);
      };
    };
    this.differences = readDifferences(isDict ? entry.list('Differences') : []);
    this.declared = declared;
    this.byDifferences = byNames(this.differences);
    this.getProgramEncoding = lazy(() => readBuiltInEncoding(font));
    this.builtIn = lazy(() => {
      const own = this.getProgramEncoding();
      return own instanceof Map ? byNames(own) : own;
    });
  }

  /** What the name that the file gives a code says. */
  getNamedText(code: number): string {
    return this.decodeName(this.getName(code));
  }

  /** The glyph name that Differences gives `code`, or `.notdef`. */
  getName(code: number): string {
    return this.differences.get(code) ?? '.notdef';
  }

  /** The glyph name that Differences or else the font program gives `code`; empty if neither does. */
  findGlyphName(code: number): string {
    const name = this.differences.get(code);
    if (name !== undefined) return name;
    const own = this.declared ? null : this.getProgramEncoding();
    return (own instanceof Map && own.get(code)) || '';
  }

  getText(code: number): string {
    return (this.differences.has(code) ? this.byDifferences : (this.declared ?? this.builtIn()))(code);
  }

  private decodeName(name: string): string {
    return (this.declared === dingbatEncoding && decodeDingbatName(name)) || decodeGlyphName(name);
  }
}

function readDifferences(items: PdfValue[]): Map<number, string> {
  const names = new Map<number, string>();
  let code = 0;
  for (const item of items) {
    if (typeof item === 'number') code = item;
    else if (typeof item === 'string') names.set(code++, item);
  }
  return names;
}

/** TrueType fonts are meant to default to StandardEncoding, and many mean the Windows one. */
const trueTypeEncoding: Encoding = (code) => (code >= ASCII_CODES && standardEncoding(code)) || winAnsiEncoding(code);

/** An encoding, or glyph names by code. */
type BuiltIn = Encoding | Map<number, string>;

function readBuiltInEncoding(font: PdfDict): BuiltIn {
  if (font.name('Subtype') !== 'TrueType') return tryReadStream(getProgram(font), programEncoding) ?? standardEncoding;
  const isSymbolic = (font.dict('FontDescriptor')?.number('Flags') ?? 0) & SYMBOLIC;
  return isSymbolic ? (tryReadStream(getProgram(font), programEncoding) ?? winAnsiEncoding) : trueTypeEncoding;
}

/** A program is known by its first bytes, since the key that holds it is often the wrong one. */
function programEncoding(program: Uint8Array): BuiltIn | null {
  if (program[0] === CFF_MAJOR_VERSION) return readCffNames(program);
  if (program[0] !== 0 && !hasTextAt(program, 0, 'true') && !hasTextAt(program, 0, 'OTTO'))
    return readType1Names(program);
  const trueType = new TrueTypeProgram(program);
  const cff = trueType.table('CFF ');
  if (cff) return readCffNames(cff);
  return (code) => {
    const text = trueType.getCodeText(code);
    return text === '' || isPrivateUse(text) ? winAnsiEncoding(code) : text;
  };
}
