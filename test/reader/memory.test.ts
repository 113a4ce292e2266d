import { deflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { PdfFile } from '../../src/engines/reader/syntax/file.ts';
import { createMemorySource } from '../../src/model/byte-source.ts';
import { Budget } from '../../src/model/limits.ts';
import { inflate } from '../../src/platform/node/inflate.ts';
import { numberedPages } from './read.ts';

test.each([10, 5000])('an inflate result of %i bytes does not pin the Buffer pool', (length) => {
  expect(inflate(deflateRawSync(new Uint8Array(length)), Infinity, false).buffer.byteLength).toBe(length);
});

test('an evicted object is parsed again, and then stays', () => {
  const file = new PdfFile(createMemorySource(numberedPages(1)), new Budget());
  const reference = file.page(1).dict.raw('Contents');
  const [first, second, third] = [0, 1, 2].map(() => {
    const stream = file.resolve(reference);
    file.objects.evict(reference);
    return stream;
  });
  expect(second).not.toBe(first);
  expect(third).toBe(second);
});
