// Writes src/engines/reader/fonts/cjk/data: node scripts/cjk-cmaps.mjs /usr/share/poppler/cMap
// The argument is a directory of Adobe's CMap resources, with one subdirectory per character collection, as in Debian's
// poppler-data. src/engines/reader/fonts/cjk/collection.ts describes the format and decodes it.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateRawSync } from 'node:zlib';
import { decodeUnicodeCode, INVERSE_TABLE } from '../src/engines/reader/fonts/cjk/collection.ts';

const ORDERINGS = ['Japan1', 'GB1', 'CNS1', 'Korea1', 'KR'];
/** Encodings, as opposed to the ToUnicode maps in the same directories. Hojo is another collection, Adobe-Japan2. */
const ENCODING_NAME = /^(?!Adobe-|.*Hojo)(?:.*-)?[HV]$|^(?:Hankaku|Hiragana|Katakana|Roman|WP-Symbol)$/;
const VARIATION_SELECTOR = /\p{Variation_Selector}/gu;

/** The entries of every section of `source` that matches `kind`, each as its hexadecimal strings and numbers. */
function readSections(source, kind) {
  const sections = source.matchAll(new RegExp(`begin(${kind})\\n([^]*?)end\\1`, 'g'));
  return [...sections].flatMap(([, , body]) => body.match(/.+/g).map((line) => line.match(/\w+/g)));
}

/** Calls `visit(code, target, offset)` for each code of the char and range sections that match `kind`. */
function forEachCode(source, kind, visit) {
  for (const entry of readSections(source, `${kind}(?:char|range)`)) {
    const [first, last] = [entry[0], entry.at(-2)].map((digits) => Number.parseInt(digits, 16));
    for (let code = first; code <= last; code++) visit(code, entry.at(-1), code - first);
  }
}

/** The code space ranges of the CMap `name`, and its CIDs by code, or by code point for a Unicode encoding. */
function readEncoding(directory, name) {
  const source = readFileSync(join(directory, name), 'latin1');
  const baseName = /^\/(\S+) usecmap/m.exec(source)?.[1];
  const base = baseName ? readEncoding(directory, baseName) : { codeSpaces: '', cids: [] };
  const cids = new Map(base.cids);
  const toKey = (code) => decodeUnicodeCode(name, code) ?? code;
  forEachCode(source, 'notdef', (code, cid) => cids.set(toKey(code), Number(cid)));
  forEachCode(source, 'cid', (code, cid, offset) => cids.set(toKey(code), Number(cid) + offset));
  return { codeSpaces: readSections(source, 'codespacerange').flat().join(' ') || base.codeSpaces, cids };
}

function readTexts(path) {
  const texts = new Map();
  forEachCode(readFileSync(path, 'latin1'), 'bf', (cid, digits, offset) => {
    const units = digits.match(/.{4}/g).map((unit) => Number.parseInt(unit, 16));
    const text = String.fromCharCode(...units.with(-1, units.at(-1) + offset)).replace(VARIATION_SELECTOR, '');
    if (text !== '\ufffd') texts.set(cid, text);
  });
  return texts;
}

function toRanges(entries) {
  const ranges = [];
  for (const [key, value] of entries.toSorted(([a], [b]) => a - b)) {
    const range = ranges.at(-1);
    if (range && key === range.key + range.length && value === range.value + range.length) range.length++;
    else ranges.push({ key, value, length: 1 });
  }
  return ranges;
}

function encodeRanges(ranges) {
  const getEnd = (index, field) => (index < 0 ? 0 : ranges[index][field] + ranges[index].length);
  const numbers = [
    ranges.length,
    ...ranges.map(({ key }, index) => key - getEnd(index - 1, 'key')),
    ...ranges.map(({ length }) => length),
    ...ranges.map(({ value }, index) => value - getEnd(index - 1, 'value')).map((d) => (d < 0 ? -2 * d - 1 : 2 * d)),
  ];
  const bytes = [];
  for (let number of numbers) {
    for (; number >= 128; number = Math.floor(number / 128)) bytes.push(128 + (number % 128));
    bytes.push(number);
  }
  return deflateRawSync(Uint8Array.from(bytes), { level: 9 }).toString('base64');
}

/** The entries that turn `parent` into `cids`. CID 0 removes a code. */
function diffCids(cids, parent) {
  const entries = [];
  for (const [key, cid] of cids) if (parent.get(key) !== cid) entries.push([key, cid]);
  for (const key of parent.keys()) if (!cids.has(key)) entries.push([key, 0]);
  return entries;
}

function buildCollection(directory, ordering) {
  const texts = [...readTexts(join(directory, `Adobe-${ordering}-UCS2`))];
  const { single, multiple = [] } = Object.groupBy(texts, ([, text]) => ([...text].length > 1 ? 'multiple' : 'single'));
  const codePoints = single.map(([cid, text]) => [cid, text.codePointAt(0)]).sort(([a], [b]) => a - b);
  const inverse = new Map(codePoints.toReversed().flatMap(([cid, point]) => (point > 0xffff ? [] : [[point, cid]])));
  const parents = new Map([
    ['', new Map()],
    [INVERSE_TABLE, inverse],
  ]);
  const encodings = {};
  for (const name of readdirSync(directory).sort()) {
    if (!ENCODING_NAME.test(name)) continue;
    const { codeSpaces, cids } = readEncoding(directory, name);
    const candidates = [...parents].map(([parent, map]) => ({ parent, entries: diffCids(cids, map) }));
    const { parent, entries } = candidates.reduce((a, b) => (b.entries.length < a.entries.length ? b : a));
    encodings[name] = [codeSpaces, parent, encodeRanges(toRanges(entries))];
    parents.set(name, cids);
  }
  return { codePoints: encodeRanges(toRanges(codePoints)), sequences: Object.fromEntries(multiple), encodings };
}

for (const ordering of ORDERINGS) {
  const collection = buildCollection(join(process.argv[2], `Adobe-${ordering}`), ordering);
  writeFileSync(
    new URL(`../src/engines/reader/fonts/cjk/data/${ordering.toLowerCase()}.ts`, import.meta.url),
    `// Written by scripts/cjk-cmaps.mjs, from Adobe's CMap resources for Adobe-${ordering}. See NOTICE.
// biome-ignore format: generated data
export default ${JSON.stringify(collection)};\n`,
  );
}
