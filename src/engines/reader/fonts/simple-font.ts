import { SPACE } from '../../../model/characters.ts';
import type { Budget } from '../../../model/limits.ts';
import { lazy } from '../lazy.ts';
import type { PdfDict } from '../syntax/objects.ts';
import { findPredefinedCMap } from './cjk/index.ts';
import { getCodeLength } from './code-lengths.ts';
import { buildFace, createProgramReader, getMappedText, getProgram, readCMap, tryReadStream } from './descriptor.ts';
import { findPictorialEncoding } from './encodings.ts';
import { isPrivateUse } from './glyph-names.ts';
import type { FontSource } from './loaded-font.ts';
import { decodeMathGlyph } from './math-names.ts';
import { createPiDecoder } from './pi-fonts.ts';
import { decodePrivateUse } from './private-use.ts';
import { SimpleEncoding } from './simple-encoding.ts';
import { findStandardFont, getStandardWidth } from './standard.ts';
import { TrueTypeProgram } from './truetype-program.ts';

/** Tab, line feed, form feed and carriage return. */
const WHITESPACE_CODES = [9, 10, 12, 13];
/** The page model stores no glyph for it. */
const ZERO_WIDTH_SPACE = '\u200b';
const LAST_ASCII = 0x7f;
/** 宋体, 黑体, 楷体, 仿宋, 新宋 and 隶书, as GBK bytes. */
const GBK_FONT_NAME =
  /^(?:\xcb\xce\xcc\xe5|\xba\xda\xcc\xe5|\xbf\xac\xcc\xe5|\xb7\xc2\xcb\xce|\xd0\xc2\xcb\xce|\xc1\xa5\xca\xe9)/;
/** The glyph list covers these mathematical fonts, so their programs need not be read for names. */
const HAS_STANDARD_NAMES = /^(?:CM(?:MI|B?SY)|LMMath[IS]|r[tp]xb?mi|EU[FRS]|rsfs)/;
const TYPICAL_WIDTH_EM = 0.55;
const CREDIBLE_WIDTHS_EM = [0.25, 1.25];

/** A Type 1, TrueType or Type 3 font: one byte a code. */
export function loadSimpleFont(font: PdfDict, budget: Budget): FontSource {
  const isType3 = font.name('Subtype') === 'Type3';
  const widths = font.array('Widths') ?? [];
  const unit = isType3 ? (font.numbers('FontMatrix', 6)?.[0] ?? 0.001) : 0.001;
  const firstCode = font.number('FirstChar') ?? 0;
  const drawn = widths.filter((width) => typeof width === 'number' && width > 0) as number[];
  const face = buildFace(font, drawn);
  const standard = findStandardFont(face.name);
  const pictorial = findPictorialEncoding(face.name);
  const toUnicode = readCMap(font, 'ToUnicode', budget);
  const getWidth = (code: number): number | null => {
    const width = widths[code - firstCode];
    return typeof width === 'number' ? width * unit : null;
  };
  // Chinese producers name a system font in GBK, and show two-byte GBK codes with it as if it were a simple font.
  const isGbk = toUnicode === null && GBK_FONT_NAME.test(face.name) && getProgram(font) === null;
  const gbk = isGbk ? findPredefinedCMap('GBK-EUC-H') : null;
  if (gbk) {
    const getAdvance = (code: number): number => (code > LAST_ASCII ? 1 : getWidth(code) || 0.5);
    return {
      face,
      codeLength: getCodeLength(gbk.codeSpaces),
      vertical: false,
      em: 1,
      getText: gbk.getText,
      getAdvance,
    };
  }
  const encoding = lazy(() => new SimpleEncoding(font, face.name, getWidth));
  const trueType = lazy(() =>
    tryReadStream(font.dict('FontDescriptor')?.stream('FontFile2') ?? null, (data) => new TrueTypeProgram(data)),
  );
  const decodePi = createPiDecoder(font, face.name);
  const readProgram = createProgramReader(font);
  const hasMathNames = Boolean(face.math) && face.math !== 'symbol' && !HAS_STANDARD_NAMES.test(face.name);
  const getDeclaredText = (code: number): string => {
    const named = hasMathNames ? decodeMathGlyph(code, encoding(), face.name) : '';
    if (named !== '') return named;
    const mapped = getMappedText(toUnicode, code);
    if (mapped === '') return encoding().getText(code);
    // A pictorial font has no Latin letters, so a map that repeats the code carries no information.
    if (pictorial && mapped === String.fromCharCode(code)) return encoding().getText(code) || mapped;
    return (isPrivateUse(decodePrivateUse(mapped, face.name)) && encoding().getNamedText(code)) || mapped;
  };
  // Subsets assign control codes to real glyphs, but those have a name or a width.
  const isBlankControlCode = (code: number): boolean => {
    if (encoding().getName(code) !== '.notdef') return false;
    const isEmbedded = getProgram(font) !== null;
    if (!getWidth(code)) return !isEmbedded || widths.length > 0;
    return WHITESPACE_CODES.includes(code) && (!isEmbedded || (font.name('Encoding') !== null && !getWidth(code - 1)));
  };
  return {
    face,
    codeLength: 1,
    vertical: false,
    em: isType3 ? estimateType3Em(drawn, unit) : 1,
    getText(code) {
      const text = decodePrivateUse(getDeclaredText(code), face.name);
      if (decodePi) return decodePi(encoding().getName(code), text, getWidth(code) ?? 0);
      if (text !== '' || code >= SPACE || isType3 || !isBlankControlCode(code)) return text;
      return WHITESPACE_CODES.includes(code) ? ' ' : ZERO_WIDTH_SPACE;
    },
    getReference(code) {
      const name = encoding().findGlyphName(code) || `uni${code.toString(16).padStart(4, '0')}`;
      return { name, id: -1, readProgram };
    },
    getAdvance(code, text) {
      const width = getWidth(code);
      if (width !== null) return width;
      const missingWidth = font.dict('FontDescriptor')?.number('MissingWidth') ?? 0;
      const isBlank = text === '' || (code < SPACE && (text === ' ' || text === ZERO_WIDTH_SPACE));
      if (widths.length > 0 && (missingWidth > 0 || isBlank || isType3)) return missingWidth * unit;
      if (standard === null) return trueType()?.getAdvance(code, text) ?? null;
      return isBlank ? 0 : getStandardWidth(standard, (encoding().getText(code) || text).codePointAt(0) ?? 0);
    },
  };
}

/** A Type 3 font may draw at any scale, which its widths give away. */
function estimateType3Em(widths: number[], unit: number): number {
  const mean = Math.abs((unit * widths.reduce((sum, width) => sum + width, 0)) / widths.length);
  return mean > 0 && (mean < CREDIBLE_WIDTHS_EM[0] || mean > CREDIBLE_WIDTHS_EM[1]) ? mean / TYPICAL_WIDTH_EM : 1;
}
