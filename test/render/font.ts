const words = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer).swap16();
const longs = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer).swap32();

/** A TrueType font that draws each of these characters as a filled square. */
export function squareFont(characters: string): Uint8Array {
  const codes = [...characters].map((character) => character.charCodeAt(0)).sort((a, b) => a - b);
  const square = Buffer.concat([
    words(1, 100, 0, 900, 800, 3, 0),
    Buffer.alloc(4, 1),
    words(100, 0, 800, 0, 0, 800, 0, -800),
  ]);
  const tables = Object.entries({
    'OS/2': Buffer.concat([words(0, 500, 400), Buffer.alloc(72)]),
    cmap: Buffer.concat([
      words(0, 1, 3, 10, 0, 12, 12, 0),
      longs(16 + 12 * codes.length, 0, codes.length, ...codes.flatMap((code) => [code, code, 1])),
    ]),
    glyf: square,
    head: words(1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000, ...Array(8).fill(0), 0, 0, 1000, 800, 0, 8, 2, 0, 0),
    hhea: words(1, 0, 800, -200, 0, 1000, ...Array(11).fill(0), 2),
    hmtx: words(1000, 0, 1000, 100),
    loca: words(0, 0, square.length / 2),
    maxp: words(1, 0, 2, 4, 1, 0, 0, 2, ...Array(8).fill(0)),
    name: words(0, 0, 6),
  });
  let offset = 12 + 16 * tables.length;
  const directory = tables.map(([tag, table]) => {
    offset += table.length;
    return Buffer.concat([Buffer.from(tag), longs(0, offset - table.length, table.length)]);
  });
  return Buffer.concat([words(1, 0, tables.length, 0, 0, 0), ...directory, ...tables.map(([, table]) => table)]);
}
