import { deflateSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ContentScanner } from '../../src/engines/reader/content/scanner.ts';
import { PdfFile } from '../../src/engines/reader/syntax/file.ts';
import { createMemorySource } from '../../src/model/byte-source.ts';
import { Budget } from '../../src/model/limits.ts';
import { inflate as nodeInflate } from '../../src/platform/node/inflate.ts';
import { inflate as webInflate } from '../../src/platform/web/inflate.ts';
import { writeObjects } from '../support/pdf.ts';
import { fromBinary, streamBody, toBinary } from '../support/pdf-variants.ts';

const SEEDED = { seed: 1, numRuns: 100 };
const getCatalog = (entries, ...others) =>
  new PdfFile(createMemorySource(writeObjects([`<< /Pages <<>> ${entries} >>`, ...others])), new Budget()).catalog;
const decode = (entries, data) => getCatalog('/S 2 0 R', streamBody(entries, data)).stream('S').decoded();

describe('objects', () => {
  test('are read with or without space between them', () => {
    const dict = getCatalog('/A[1 -.5 +2 4. --3 true null/N]/B<</C 2 0 R>>%note\n/A#20B/caf#C3#A9', '7');
    expect(dict.array('A')).toEqual([1, -0.5, 2, 4, -3, true, null, 'N']);
    expect([dict.dict('B').number('C'), dict.name('A B'), dict.number('B')]).toEqual([7, 'café', null]);
  });

  test.each([
    ['(a(b)c\\)\\n\\101\\0601\\\r\nd)', 'a(b)c)\nA01d'],
    ['<41 4 2 5>', 'ABP'],
    ['<feff001b656e001b03a9d83dde000000>', 'Ω😀'],
    ['<efbbbfc3a9>', 'é'],
    ['(\\200\\240\\351)', '•€é'],
  ])('the string %j', (stored, text) => expect(getCatalog(`/T ${stored}`).text('T')).toBe(text));

  test.each([
    ['<</A<</Subtype/No>>/T(>> /Subtype /No)/H<00>/Subtype /Link>>', 'Link'],
    ['<</A 1>> <</Subtype/No>>', null],
    ['<</Subtype 3 0 R/B/No>>', null],
    ['<</Subtype2/No>>', null],
    ['[<</Subtype/No>>]', null],
  ])('skimming %s for its subtype', (body, name) => {
    const catalog = getCatalog('/D 2 0 R', body);
    expect(catalog.store.skimName(catalog.raw('D'), 'Subtype')).toBe(name);
  });

  test('references that lead nowhere, or in a circle, are null', () => {
    const dict = getCatalog('/Lost 99 0 R /Loop 2 0 R', '3 0 R', '2 0 R');
    expect([dict.get('Lost'), dict.get('Loop')]).toEqual([null, null]);
  });

  test('the content scanner reads numbers as JavaScript does', () =>
    fc.assert(
      fc.property(
        fc.double({ min: -1e9, max: 1e9, noNaN: true }),
        fc.integer({ min: 0, max: 6 }),
        (value, positions) => {
          const scanner = new ContentScanner(null, new Budget());
          scanner.lexer.bytes = fromBinary(`${value.toFixed(positions)} w`);
          scanner.next();
          expect(scanner.numbers[0]).toBe(Number(value.toFixed(positions)) + 0);
        },
      ),
      SEEDED,
    ));
});

/** LZW as the format describes it, clearing the table when it fills. */
function lzw(data: string): string {
  let [table, bits, word] = [new Map(), '', ''];
  const emit = (code) => {
    bits += code.toString(2).padStart(32 - Math.clz32(258 + table.size), '0');
  };
  const getCode = (text) => table.get(text) ?? text.charCodeAt(0);
  emit(256);
  for (const character of data) {
    if (word !== '' && !table.has(word + character)) {
      emit(getCode(word));
      table.set(word + character, 258 + table.size);
      word = '';
      if (table.size === 3830) {
        emit(256);
        table = new Map();
      }
    }
    word += character;
  }
  emit(getCode(word));
  return String.fromCharCode(...bits.match(/.{1,8}/g).map((byte) => Number.parseInt(byte.padEnd(8, '0'), 2)));
}

describe('filters', () => {
  test.each([
    ['/Filter /ASCIIHexDecode', '48 6 9 2>', 'Hi '],
    ['/Filter /A85', 'z87cUR\nDZ~>', '\0\0\0\0Hello'],
    ['/Filter /RunLengthDecode', '\x01ab\xfec\x80x', 'abccc'],
    ['/Filter /LZWDecode', '\x80\x0b\x60\x50\x22\x0c\x0c\x85\x01', '-----A---B'],
    ['/Filter [/AHx /Fl /DCTDecode]', deflateSync('jpeg').toString('hex'), 'jpeg'],
    ['/Filter /FlateDecode', toBinary(deflateSync('no checksum').subarray(0, -4)), 'no checksum'],
  ])('%s', (entries, stored, plain) => expect(toBinary(decode(entries, stored))).toBe(plain));

  test('LZW widens its codes and clears its table', async () => {
    const plain = toBinary(
      (await fc.sample(fc.uint8Array({ minLength: 30_000, maxLength: 30_000, max: 15 }), { seed: 1, numRuns: 1 }))[0],
    );
    expect(toBinary(decode('/Filter /LZWDecode', lzw(plain)))).toBe(plain);
  });

  test.each([
    ['/Predictor 15 /Columns 2', [1, 1, 1, 2, 1, 1, 3, 1, 1, 4, 1, 1, 0, 9, 9], [1, 2, 2, 3, 2, 3, 3, 4, 9, 9]],
    ['/Predictor 2 /Columns 2 /Colors 2', [1, 2, 1, 255], [1, 2, 2, 1]],
    ['/Predictor 2 /Columns 4 /BitsPerComponent 4', [0x11, 0x1f], [0x12, 0x32]],
  ])('%s', (parameters, stored, plain) => {
    const data = toBinary(deflateSync(Uint8Array.from(stored)));
    expect([...decode(`/Filter /FlateDecode /DecodeParms << ${parameters} >>`, data)]).toEqual(plain);
  });

  test.each([nodeInflate, webInflate])('inflate keeps to its limit, and to the end of its data (%#)', (inflate) => {
    const plain = fromBinary(Array.from({ length: 20_000 }, (_, i) => i).join());
    const deflated = deflateSync(plain).subarray(2);
    expect(toBinary(inflate(deflated, plain.length, false))).toBe(toBinary(plain));
    expect(inflate(deflated, plain.length - 1, false)).toBeNull();
    expect(() => inflate(deflated.subarray(0, 9000), 1e6, false)).toThrow();
    expect(toBinary(inflate(deflated.subarray(0, 9000), 1e6, true))).toMatch(/^0,1,2,3/);
  });
});
