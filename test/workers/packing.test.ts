import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { pack, unpack } from '../../src/api/workers/packing.ts';
import { extract } from '../../src/index.ts';
import { getPendingWordBoxes } from '../../src/model/lazy-words.ts';

const crossed = (value) => unpack(structuredClone(pack(value)));

test('any JSON comes back the same, with its keys in order', async () => {
  const word = fc.shuffledSubarray(['text', 'x0', 'top', 'x1', 'bottom', 'spans', 'words'], { minLength: 4 });
  const nearWord = fc
    .tuple(word, fc.jsonValue())
    .map(([keys, value]) => Object.fromEntries(keys.map((key) => [key, value])));
  const check = (value) => JSON.stringify(crossed(value)) === JSON.stringify(value);
  await fc.assert(fc.property(fc.array(fc.oneof(fc.jsonValue({ stringUnit: 'binary' }), nearWord)), check), {
    seed: 6,
  });
});

test('what is not JSON comes back too', () => {
  const value = { a: undefined, b: new Map([[1, 2]]), c: Uint8Array.of(1), d: [Number.NaN, -0, Infinity], e: '\ud800' };
  expect(crossed(value)).toStrictEqual(value);
});

test('lines cross with their words unmade, and words and spans in the shapes that unpack quickly', async () => {
  const { pages } = await extract('examples/report.pdf', { pages: 1 });
  const [line] = pages[0].blocks[0].lines;
  const copy = crossed(pages);
  expect(getPendingWordBoxes(copy[0].blocks[0].lines[0])).not.toBeNull();
  expect(JSON.stringify(copy)).toBe(JSON.stringify(pages));
  expect(pack([line.words, line.spans]).shapes).toEqual([]);
});
