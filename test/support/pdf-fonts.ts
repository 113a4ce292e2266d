// Font programs with no outlines: only the parts that say what a glyph means. All are one character a byte.
const bytes = (...values: number[]) => String.fromCharCode(...values);
const shorts = (...values: number[]) => bytes(...values.flatMap((value) => [(value >> 8) & 255, value & 255]));

export const type1Program = (names: Record<number, string>): string =>
  `%!PS-AdobeFont-1.0: Test\n/Encoding 256 array\n${Object.entries(names)
    .map(([code, name]) => `dup ${code} /${name} put\n`)
    .join('')}readonly def\ncurrentfile eexec\n`;

function cffIndex(items: string[]): string {
  if (items.length === 0) return shorts(0);
  const offsets = [1, ...items.map((_, i) => 1 + items.slice(0, i + 1).join('').length)];
  return shorts(items.length) + bytes(1, ...offsets) + items.join('');
}

/** Each glyph has a code, and either a standard string id or a name of its own. */
export function cffProgram(glyphs: [code: number, name: number | string][]): string {
  const strings = glyphs.flatMap(([, name]) => (typeof name === 'string' ? name : []));
  const charset =
    bytes(0) + shorts(...glyphs.map(([, name]) => (typeof name === 'string' ? 391 + strings.indexOf(name) : name)));
  const encoding = bytes(0, glyphs.length, ...glyphs.map(([code]) => code));
  const head = (at: number) => {
    const offsets = [at, at + charset.length, at + charset.length + encoding.length];
    const top = offsets.map((offset, i) => bytes(28) + shorts(offset) + bytes(15 + i)).join('');
    return bytes(1, 0, 4, 1) + cffIndex(['Test']) + cffIndex([top]) + cffIndex(strings) + cffIndex([]);
  };
  return head(head(0).length) + charset + encoding + cffIndex(new Array(glyphs.length + 1).fill(bytes(14)));
}

/** Glyphs 1, 2, 3 and so on stand for the characters of `text`, which must rise. They are 0.1, 0.2, 0.3 em wide. `otherTables` hold 16-bit values. */
export function trueTypeProgram(text: string, otherTables: Record<string, number[]> = {}): string {
  const codes = [...Array.from(text, (character) => character.charCodeAt(0)), 0xffff];
  const deltas = codes.map((code, i) => i + 1 - code);
  const subtable = shorts(4, 0, 0, 2 * codes.length, 0, 0, 0, ...codes, 0, ...codes, ...deltas, ...codes.map(() => 0));
  const tables = Object.entries({
    cmap: shorts(0, 1, 3, 1, 0, 12) + subtable,
    head: shorts(...new Array(27).fill(1000)),
    hhea: shorts(...new Array(18).fill(codes.length)),
    hmtx: shorts(...codes.flatMap((_, glyph) => [100 * glyph, 0])),
    ...Object.fromEntries(Object.entries(otherTables).map(([tag, values]) => [tag, shorts(...values)])),
  });
  const dataBefore = (table: number) =>
    tables
      .slice(0, table)
      .map(([, data]) => data)
      .join('');
  const directory = tables.map(
    ([tag], i) => tag + shorts(0, 0, 0, 12 + 16 * tables.length + dataBefore(i).length, 0, 0),
  );
  return shorts(1, 0, tables.length, 0, 0, 0) + directory.join('') + dataBefore(tables.length);
}

/** A CMap around sections such as `1 beginbfchar <01> <0041> endbfchar`. */
export const cmap = (sections: string): string =>
  `/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /Test def\n${sections}\nendcmap end end`;

/** A Type 0 font dictionary, with more entries for itself and for its CIDFont. */
export const type0Font = (entries: string, cidEntries = '', name = 'Test'): string =>
  `<< /Type /Font /Subtype /Type0 /BaseFont /${name} /Encoding /Identity-H ${entries} /DescendantFonts [<< /Type /Font
/Subtype /CIDFontType2 /BaseFont /${name} /CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>
${cidEntries} >>] >>`;
