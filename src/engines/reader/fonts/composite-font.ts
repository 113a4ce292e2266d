import type { Budget } from '../../../model/limits.ts';
import { lazy } from '../lazy.ts';
import { readIntegerAt } from '../syntax/bytes.ts';
import { PdfDict, type PdfValue } from '../syntax/objects.ts';
import { findCollection, findPredefinedCMap } from './cjk/index.ts';
import { getCodeLength } from './code-lengths.ts';
import { buildFace, createProgramReader, getMappedText, getProgram, readCMap, tryReadStream } from './descriptor.ts';
import { inferGlyphOrder } from './glyph-order.ts';
import { createMathGlyphDecoder } from './glyph-variants.ts';
import type { FontSource } from './loaded-font.ts';
import { decodePrivateUse } from './private-use.ts';
import { RangeMap } from './range-map.ts';
import { TrueTypeProgram } from './truetype-program.ts';

const SAMPLED_WIDTHS = 100;
const IDENTITY = /^Identity(?:-[HV])?$/;

/** A Type 0 font, whose codes lead through a CMap to the glyphs of a CIDFont. */
export function loadCompositeFont(font: PdfDict, budget: Budget): FontSource {
  const [descendant] = font.list('DescendantFonts');
  const cidFont = descendant instanceof PdfDict ? descendant : font;
  const face = buildFace(cidFont, sampleWidths(cidFont));
  const cmap = readCMap(font, 'Encoding', budget);
  const cmapName = cmap ? cmap.base : (font.name('Encoding') ?? 'Identity-H');
  const isPredefined = cmapName !== null && !IDENTITY.test(cmapName);
  const predefined = isPredefined ? findPredefinedCMap(cmapName) : null;
  const isUnknownCMap = isPredefined && predefined === null;
  const vertical = cmap?.vertical || /(?:^|-)V$/.test(cmapName ?? '');
  const getCid = (code: number): number =>
    cmap?.getCid(code) ?? predefined?.getCid(code) ?? (cmapName === null && cmap?.hasCids ? 0 : code);
  const getEncodedText = (code: number): string =>
    predefined && (cmap?.getCid(code) ?? null) === null ? predefined.getText(code) : getCidTexts()(getCid(code));
  const advances = readAdvances(cidFont, vertical);
  const getWidths = lazy(() => readAdvances(cidFont, false));
  const defaultAdvance =
    (vertical ? -(cidFont.numbers('DW2', 2)?.[1] ?? -1000) : (cidFont.number('DW') ?? 1000)) / 1000;
  const toUnicode = readCMap(font, 'ToUnicode', budget);
  const codesAreUnicode = IDENTITY.test(font.name('ToUnicode') ?? toUnicode?.base ?? '');
  const getCidTexts = lazy(() => createCidDecoder(cidFont, face.name, advances));
  const readProgram = createProgramReader(cidFont);
  const getGlyphMap = lazy(() => tryReadStream(cidFont.stream('CIDToGIDMap'), (data) => data));
  const getGlyphId = (code: number): number => {
    const glyphMap = getGlyphMap();
    return glyphMap ? readIntegerAt(glyphMap, 2 * getCid(code), 2) : getCid(code);
  };
  const getMathDecoder = lazy(() =>
    tryReadStream(cidFont.name('Subtype') === 'CIDFontType2' ? getProgram(cidFont) : null, createMathGlyphDecoder),
  );
  return {
    face,
    codeLength: getCodeLength([...(cmap?.codeSpaces ?? []), ...(predefined?.codeSpaces ?? [])]),
    vertical,
    em: 1,
    getText(code) {
      const text =
        getMappedText(toUnicode, code) || (codesAreUnicode ? String.fromCharCode(code) : getEncodedText(code));
      // Word 2007 and 2010 map the glyphs of an equation to spaces.
      if (text === ' ' && face.math === 'unicode') return getMathDecoder()?.(getGlyphId(code)) ?? text;
      return decodePrivateUse(text, face.name);
    },
    getReference: (code) => ({ name: '', id: getGlyphId(code), readProgram }),
    getWidth: (code) => getWidths()(getCid(code)) ?? (cidFont.number('DW') ?? 1000) / 1000,
    getAdvance: (code) => (isUnknownCMap ? null : (advances(getCid(code)) ?? defaultAdvance)),
  };
}

function sampleWidths(cidFont: PdfDict): number[] {
  const widths: number[] = [];
  for (const item of cidFont.list('W')) {
    if (!Array.isArray(item)) continue;
    for (let i = 0; i < item.length && widths.length < SAMPLED_WIDTHS; i++) {
      const width = item[i];
      if (typeof width === 'number' && width > 0) widths.push(width);
    }
  }
  return widths;
}

/** The advances that the font lists. */
function readAdvances(cidFont: PdfDict, vertical: boolean): (cid: number) => number | null {
  // A vertical entry also has the two coordinates of the glyph's origin.
  const stride = vertical ? 3 : 1;
  const items = cidFont.list(vertical ? 'W2' : 'W');
  const ranges = new RangeMap<PdfValue>();
  for (let i = 0; i + 1 < items.length;) {
    const [first, next] = [Number(items[i]), items[i + 1]];
    if (Array.isArray(next)) ranges.add(first, first + next.length / stride - 1, next);
    else ranges.add(first, Number(next), items[i + 2]);
    i += Array.isArray(next) ? 2 : 2 + stride;
  }
  return (cid) => {
    const range = ranges.find(cid);
    const given = Array.isArray(range?.value)
      ? cidFont.store.resolve(range.value[(cid - range.first) * stride])
      : range?.value;
    return typeof given === 'number' ? given / (vertical ? -1000 : 1000) : null;
  };
}

/** What each CID means when no ToUnicode map says. */
function createCidDecoder(
  cidFont: PdfDict,
  fontName: string,
  getWidth: (cid: number) => number | null,
): (cid: number) => string {
  const collection = findCollection(cidFont.dict('CIDSystemInfo')?.text('Ordering') ?? '');
  if (collection) return (cid) => collection.getText(cid);
  const glyphMap = tryReadStream(cidFont.stream('CIDToGIDMap'), (data) => data);
  const isTrueType = cidFont.name('Subtype') === 'CIDFontType2';
  const program = isTrueType ? tryReadStream(getProgram(cidFont), (data) => new TrueTypeProgram(data)) : null;
  const byOrder = lazy(() => inferGlyphOrder(fontName, getWidth));
  return (cid) => program?.getGlyphText(glyphMap ? readIntegerAt(glyphMap, 2 * cid, 2) : cid) || byOrder()(cid);
}
