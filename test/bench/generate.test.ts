import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isHeldOut } from '../../bench/accuracy/split.mjs';
import { loadCorpusTables } from '../../bench/generate/content/corpus-tables.mjs';
import { generateDocument } from '../../bench/generate/direct/index.mjs';
import { createRandom } from '../../bench/generate/random.mjs';
import { open } from '../../src/index.ts';

const sortCharacters = (text) => (text.normalize('NFKC').match(/[\p{L}\p{N}]/gu) ?? []).sort().join('');

test.each(['a', 'b', 'c', 'd'])('each box in the truth of seed %s contains exactly its text', async (seed) => {
  const { bytes, truth } = generateDocument(createRandom(seed));
  const items = [
    ...truth.blocks.filter(({ kind, role }) => kind !== 'table' && role !== 'stamp'),
    ...truth.tables.flatMap(({ page, cells }) => cells.map((cell) => ({ page, ...cell }))),
  ];
  await using pdf = await open(bytes);
  const pages = await Array.fromAsync(pdf.pages(), (page) => page.chars());
  const readBox = ({ page, box: [x0, top, x1, bottom] }) =>
    pages[page - 1]
      .map((char) => ({ text: char.text, x: (char.x0 + char.x1) / 2, y: (char.top + char.bottom) / 2 }))
      .filter(({ x, y }) => x0 <= x && x <= x1 && top <= y && y <= bottom)
      .map(({ text }) => text)
      .join('');
  expect(items.length).toBeGreaterThan(0);
  expect(items.map(readBox).map(sortCharacters)).toEqual(items.map(({ text }) => sortCharacters(text)));
});

test('held-out files are not loaded as table content', () => {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'pdfquarry-'));
  const names = [...'abcdefghij'];
  const cells = [0, 1].flatMap((row) => [0, 1].map((col) => ({ row, col, text: 'text' })));
  for (const name of names)
    writeFileSync(join(directory.path, `${name}.json`), JSON.stringify({ tables: [{ cells }] }));
  expect(names.some(isHeldOut)).toBe(true);
  expect(loadCorpusTables([directory.path]).map(({ source }) => source)).toEqual(
    names.filter((name) => !isHeldOut(name)),
  );
});
