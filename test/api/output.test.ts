import { mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { extract } from '../../src/index.ts';
import { OutputDirectory, sanitizeFileName, writeAtomically } from '../../src/platform/node/output.ts';
import { TestPdf } from '../support/pdf.ts';

let directory = '';
beforeEach(() => {
  directory = mkdtempSync(join(tmpdir(), 'pdfquarry-'));
});
afterEach(() => rmSync(directory, { recursive: true }));

test('a write that fails half way leaves the old file and nothing else', async () => {
  writeFileSync(join(directory, 'out.txt'), 'old');
  async function* failing() {
    yield 'new';
    throw new Error('stopped');
  }
  await expect(writeAtomically(join(directory, 'out.txt'), failing())).rejects.toThrow('stopped');
  expect([readdirSync(directory), readFileSync(join(directory, 'out.txt'), 'utf8')]).toEqual([['out.txt'], 'old']);
});

test('names from a PDF stay inside the directory and apart', async () => {
  const output = new OutputDirectory(directory);
  const names = [];
  for (const name of ['../../x.txt', 'X.TXT', 'C:\\x-2.txt', '..', 'nul'])
    names.push(await output.save(sanitizeFileName(name), name));
  expect(names).toEqual(['x.txt', 'X-2.TXT', 'x-2-2.txt', 'file', '_nul']);
  expect(readdirSync(directory).length).toBe(5);
});

test('any name becomes a short, plain one', async () => {
  const check = (name: string) => {
    expect(sanitizeFileName(name)).toMatch(/^[^./\\\p{Cc}][^/\\\p{Cc}]*$/u);
    expect(Buffer.byteLength(sanitizeFileName(name))).toBeLessThan(255);
  };
  await fc.assert(fc.property(fc.oneof(fc.string({ unit: 'binary', maxLength: 300 }), fc.string()), check), {
    seed: 1,
  });
});

test('a file that was edited since it was written is not replaced', async () => {
  const save = (data: string) => new OutputDirectory(directory, 'input.pdf').save('a.txt', data);
  expect([await save('first'), await save('second')]).toEqual(['a.txt', 'a.txt']);
  writeFileSync(join(directory, 'a.txt'), 'edited');
  expect([await save('third'), await save('fourth')]).toEqual(['a-2.txt', 'a-2.txt']);
  expect(readFileSync(join(directory, 'a.txt'), 'utf8')).toBe('edited');
});

test('concurrent writers never share a name', async () => {
  const contents = ['a', 'b', 'c', 'd'];
  const names = await Promise.all(contents.map((data) => new OutputDirectory(directory).save('x.txt', data)));
  expect(names.map((name) => readFileSync(join(directory, name), 'utf8'))).toEqual(contents);
});

test.each(['auto', 'pdfium'] as const)('a file that is rewritten during extract is refused (%s)', async (engine) => {
  const makePdf = (marker: string) => {
    const pdf = new TestPdf();
    for (let i = 0; i < 20; i++)
      pdf
        .page()
        .text(marker, 72, 300)
        .raw(`%${'x'.repeat(900_000)}`);
    return pdf.bytes();
  };
  const [path, temporary] = ['large.pdf', 'next.pdf'].map((name) => join(directory, name));
  const extractWith = (change) =>
    extract(path, { engine, threads: 1, onProgress: ({ done }) => done === 10 && change() });
  writeFileSync(path, makePdf('OLD'));
  await expect(extractWith(() => writeFileSync(path, makePdf('NEW')))).rejects.toMatchObject({
    code: 'IO_ERROR',
    message: expect.stringContaining('modified'),
  });
  // A rename leaves the open file intact.
  writeFileSync(temporary, makePdf('END'));
  const { pages } = await extractWith(() => renameSync(temporary, path));
  expect(new Set(pages.map(({ blocks }) => blocks[0].text))).toEqual(new Set(['NEW']));
});
