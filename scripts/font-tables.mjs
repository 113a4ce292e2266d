// Writes src/engines/reader/fonts/tables.ts: node scripts/font-tables.mjs glyphlist.txt
// glyphlist.txt is the Adobe Glyph List 2.0, from https://github.com/adobe-type-tools/agl-aglfn.
import { readFileSync, writeFileSync } from 'node:fs';
import { Encodings, Font } from '@pdf-lib/standard-fonts';

/** Names that are left out, to keep the package small. PDFium reads the pages that use them. */
const RARE_NAME = new RegExp(
  [
    'cyrillic|hebrew|arabic|deva|bengali|gujarati|gurmukhi|thai|armenian|katakana|hiragana|korean|bopomofo|coptic',
    'persian|ideographic|hangzhou|greek|latin|roman$|halfwidth|monospace|fullwidth|vertical$|dagesh|hataf|shindot',
    '.circle|.paren|.square|.period|cmb$|mod$|hook|below|horn|inverted|turned|reversed|closed|stroke|tail|curl|retroflex',
    'dblgrave|topbar|african|click|^tone|^control|^box|^final|hiriq|holam|patah|qamats|qubuts|segol|sheva|tsere',
    '(?:circumflex|breve|dieresis|macron|tilde|ring|cedilla|ogonek|acute|caron)(?:acute|grave|tilde|macron|caron|dot|breve)',
    'white|black|^square.|crosshatch|over[lre]|[^o]n?or(?:eq|less|great|image|approx)|dash[lurde]|beamed|kana|postal|chinese',
    'ezh|ringhalf|wavy|^[BDFHMNPRSTWXYbdfhmnprstwxy]dotaccent|^arrow(?:tab|up[lr]|down[lr])|^not[gilps]\\w{6}|barbup|^delete|^page',
    'bracket(?:left|right).|tortoise|lenticular|pointing|^SF\\d|^afii(?!10[01]|61352|00208)',
  ].join('|'),
);

const entries = readFileSync(process.argv[2], 'utf8').match(/^\w+;[0-9A-F ]+/gm);
const list = new Map(entries.map((line) => line.split(';')));
const hex = (code) => code.toString(16).toUpperCase().padStart(4, '0');
const escaped = (codes) =>
  Array.from(codes, (code) => (code > 0xff ? `\\u${hex(code)}` : `\\x${hex(code ?? 0).slice(2)}`)).join('');
const getMetrics = (font) => Font.load(font).CharMetrics;
const getCode = (name) => Number.parseInt(list.get(name), 16);

/** In order of code point, leaving out each that follows on from the one before. */
function formatList(entries) {
  const sorted = entries.toSorted(([, a], [, b]) => a - b);
  return sorted.map(([name, code], i) => (code - 1 === sorted[i - 1]?.[1] ? name : `${name}=${hex(code)}`)).join('/');
}

const common = new Set([...getMetrics('Times-Roman'), ...getMetrics('Symbol')].map(({ N }) => N));
const kept = [...list.keys()].filter((name) => !RARE_NAME.test(name) && !/small$/.test(name));
const names = formatList([...new Set([...common, ...kept])].map((name) => [name, getCode(name)]));

/** Unicode by character code. */
function buildEncoding({ supportedCodePoints, encodeUnicodeCodePoint }) {
  const table = new Array(256);
  for (const point of supportedCodePoints) table[encodeUnicodeCodePoint(point).code] = point;
  return table;
}

const standard = new Array(256);
const firstStandard = getMetrics('Times-Roman').slice(0, 149);
const STANDARD_CODES = [
  [32, 126],
  [161, 175],
  [177, 180],
  [182, 189],
  [191, 191],
  [193, 200],
  [202, 203],
  [205, 208],
  [225, 225],
  [227, 227],
  [232, 235],
  [241, 241],
  [245, 245],
  [248, 251],
];
for (const [first, last] of STANDARD_CODES)
  for (let code = first; code <= last; code++) standard[code] = getCode(firstStandard.shift().N);

const mac = Array.from({ length: 256 }, (_, code) =>
  code < 32 || code === 127 ? 0 : new TextDecoder('macintosh').decode(Uint8Array.of(code)).charCodeAt(0),
);
const latin = getMetrics('Times-Roman').map(({ N }) => N);
const formatWidths = (font, glyphs) => escaped(glyphs.map((name) => Font.load(font).getWidthOfGlyph(name)));
const widthsByCode = (font) => {
  const { supportedCodePoints, encodeUnicodeCodePoint } = Encodings[font];
  const glyphs = new Array(256);
  for (const { code, name } of supportedCodePoints.map(encodeUnicodeCodePoint)) glyphs[code] = name;
  return formatWidths(font, glyphs);
};
const dingbats = Encodings.ZapfDingbats;
const dingbatNames = formatList(
  dingbats.supportedCodePoints
    .filter((point) => point !== 0xa0)
    .map((point) => [dingbats.encodeUnicodeCodePoint(point).name, point]),
);
const LATIN_FONTS = ['Helvetica', 'Helvetica-Bold', 'Times-Roman', 'Times-Bold', 'Times-Italic', 'Times-BoldItalic'];

writeFileSync(
  new URL('../src/engines/reader/fonts/tables.ts', import.meta.url),
  `// Written by scripts/font-tables.mjs, from the Adobe Glyph List and Adobe's Core 14 font metrics. See NOTICE.
// The tables are strings, which cost almost nothing to load.

/** Entries of the form name=code points, between slashes. A bare name has the code point after the last. */
export const GLYPH_LIST = '${names}';
/** Matches the names that Adobe lists and GLYPH_LIST does not. */
export const RARE_NAME = ${RARE_NAME};
export const DINGBAT_LIST = '${dingbatNames}';

/** A character for each code, or NUL. */
export const STANDARD_ENCODING = '${escaped(standard)}';
export const WIN_ANSI_ENCODING = '${escaped(buildEncoding(Encodings.WinAnsi))}';
export const MAC_ROMAN_ENCODING = '${escaped(mac)}';
export const SYMBOL_ENCODING = '${escaped(buildEncoding(Encodings.Symbol))}';
export const DINGBAT_ENCODING = '${escaped(buildEncoding(dingbats))}';

/** The characters of the standard Latin fonts. */
export const LATIN_CHARACTERS = '${escaped(latin.map(getCode))}';

/** Thousandths of an em as character codes, in the order of LATIN_CHARACTERS or of the font's own encoding. */
export const STANDARD_WIDTHS = {
${LATIN_FONTS.map((font) => `  '${font}': '${formatWidths(font, latin)}',`).join('\n')}
  Symbol: '${widthsByCode('Symbol')}',
  ZapfDingbats: '${widthsByCode('ZapfDingbats')}',
};
`,
);
