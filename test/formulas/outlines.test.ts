import { expect, test } from 'vitest';
import { measureCharstring } from '../../src/engines/reader/fonts/outlines/charstring.ts';
import { measureGlyph } from '../../src/engines/reader/fonts/outlines/index.ts';

/** Operands are numbers from -107 to 107, and operators are arrays of bytes. */
const encodeCharstring = (...items) =>
  Uint8Array.from(items.flatMap((item) => (Array.isArray(item) ? item : item + 139)));

function encrypt(plain, initialKey) {
  let key = initialKey;
  return Buffer.from(
    [0x58, 0, 0, 0, ...plain].map((byte) => {
      const cipher = byte ^ (key >> 8);
      key = ((cipher + key) * 52845 + 22719) % 65536;
      return cipher;
    }),
  );
}

const measureIn = (program, name, id) => measureGlyph({ name, id, readProgram: () => program });

test('a Type 2 charstring with hints, a subroutine and alternating curves', () => {
  const subroutine = encodeCharstring(10, 20, 30, 40, 5, 6, 7, 8, 9, [31], [11]);
  const code = encodeCharstring(1, 2, [18], [19, 0x80], 5, -100, [21], 0, [10], [14]);
  const subroutines = { getLocal: () => subroutine, getGlobal: () => undefined };
  expect(measureCharstring(code, false, subroutines)).toEqual({ xMin: 5, yMin: -100, xMax: 49, yMax: -9 });
});

test('a subroutine that calls itself ends', () => {
  const code = encodeCharstring(1, [4], 0, [10], 0, [10]);
  expect(measureCharstring(code, false, { getLocal: () => code, getGlobal: () => code }).yMax).toBe(501);
});

test('a glyph of a Type 1 program, by name', () => {
  const charstring = encrypt(encodeCharstring(10, 100, [13], 40, [4], 50, -100, [5], [14]), 4330);
  const entry = Buffer.concat([Buffer.from(`/parenleftbig ${charstring.length} RD `), charstring, Buffer.from(' ND')]);
  const program = Buffer.concat([Buffer.from('%!PS-AdobeFont\ncurrentfile eexec\n'), encrypt(entry, 55665)]);
  expect(measureIn(program, 'parenleftbig', -1)).toEqual({ x0: 0.01, top: -0.04, x1: 0.06, bottom: 0.06 });
  expect(measureIn(program, 'radical', -1)).toBeNull();
});

test('a glyph of a TrueType program, by index', () => {
  const program = Buffer.alloc(140);
  program.writeUInt16BE(3, 4);
  for (const [index, [tag, offset]] of Object.entries({ head: 60, loca: 116, glyf: 124 }).entries()) {
    program.write(tag, 12 + 16 * index);
    program.writeUInt32BE(offset, 20 + 16 * index);
  }
  program.writeUInt16BE(2000, 60 + 18);
  program.writeUInt16BE(5, 116 + 4);
  for (const [index, value] of [100, -1000, 500, 3000].entries()) program.writeInt16BE(value, 126 + 2 * index);
  expect(measureIn(program, '', 1)).toEqual({ x0: 0.05, top: -1.5, x1: 0.25, bottom: 0.5 });
  expect(measureIn(program, '', 0)).toBeNull();
});

test('a truncated program has no bounds', () => {
  expect(measureIn(Uint8Array.of(1, 0, 4, 1, 0), 'radical', -1)).toBeNull();
});
