import { appendFileSync, existsSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { batch } from '../../dist/batch.js';
import { TestPdf } from '../support/pdf.ts';
import {
  addEndlessPage,
  createDirectoryWith,
  numberedFiles,
  outputsIn,
  pdfSaying,
  startCli,
  UNLIMITED,
  until,
} from '../support/workloads.ts';

const read = (...path: string[]) => readFileSync(join(...path), 'utf8').trim();
const getCodes = ({ failures }) => Object.fromEntries(failures.map(({ input, code }) => [basename(input), code]));

test('outputs mirror the directories, bad files are reported, and the output directory may lie inside the input', async () => {
  const directory = createDirectoryWith({
    'a.pdf': pdfSaying('Alpha.'),
    'été 2026/B.PDF': pdfSaying('Beta.'),
    '._a.pdf': 'resource fork',
    'notes.txt': 'not for us',
    'bad.pdf': '<html>',
  });
  symlinkSync(directory, join(directory, 'loop'), 'junction');
  const out = join(directory, 'out');
  const run = startCli('batch', directory, '--out', out);
  expect(await run.exit).toBe(1);
  expect(run.stderr).toMatch(/bad\.pdf: NOT_A_PDF.*\n.*2 converted, 0 up to date, 1 failed/);
  expect(outputsIn(out)).toEqual(['a.md', 'pdfquarry-failures.json', 'été 2026/B.md']);
  expect(read(out, 'été 2026/B.md')).toBe('Beta.');
  expect(JSON.parse(read(out, 'pdfquarry-failures.json'))).toMatchObject({
    formatVersion: 1,
    failures: [{ input: join(directory, 'bad.pdf'), code: 'NOT_A_PDF' }],
  });

  rmSync(join(directory, 'bad.pdf'));
  expect(await batch(directory, { out })).toMatchObject({ converted: 0, skipped: 2, failures: [], report: null });
  expect(outputsIn(out)).toEqual(['a.md', 'été 2026/B.md']);
});

test('a second run redoes only what changed: the input, the output or the options', async () => {
  const [directory, out] = [createDirectoryWith(numberedFiles(4)), createDirectoryWith()];
  const converted = async (options = {}) =>
    (await batch(directory, { out, format: 'text', threads: 1, ...options })).converted;
  expect(await converted()).toBe(4);
  writeFileSync(join(directory, '0.pdf'), pdfSaying('Sheet 9.').bytes());
  rmSync(join(out, '1.txt'));
  writeFileSync(join(out, '2.txt'), '');
  appendFileSync(join(out, '.pdfquarry/journal'), '{"input":"torn');
  expect(await converted()).toBe(3);
  expect([0, 1, 2].map((i) => read(out, `${i}.txt`))).toEqual(['Sheet 9.', 'Sheet 1.', 'Sheet 2.']);
  expect(await converted({ password: 'changes nothing' })).toBe(0);
  expect(await converted({ layout: true })).toBe(4);
  expect(await converted({ layout: true, force: true })).toBe(4);
});

test('two inputs never share an output, in one run or across runs', async () => {
  const directory = createDirectoryWith({
    'a/x.pdf': pdfSaying('From a.'),
    'b/X.pdf': pdfSaying('From b.'),
    'c/x.pdf': pdfSaying('From c.'),
    'c/x-2.pdf': pdfSaying('Also from c.'),
  });
  const out = createDirectoryWith();
  const [a, b, c] = ['a', 'b', 'c'].map((name) => join(directory, name));
  expect((await batch([a, b, join(a, 'x.pdf')], { out })).converted).toBe(2);
  await batch(`${c}/*.pdf`, { out });
  expect(await batch([c, b, a], { out })).toMatchObject({ converted: 0, skipped: 4 });
  expect(Object.fromEntries(outputsIn(out).map((name) => [name, read(out, name)]))).toEqual({
    'x.md': 'From a.',
    'X-2.md': 'From b.',
    'x-2-2.md': 'Also from c.',
    'x-3.md': 'From c.',
  });

  renameSync(a, join(directory, 'moved'));
  await batch(join(directory, 'moved'), { out });
  expect(outputsIn(out)).toHaveLength(4);
});

test('after kill -9 it does the remainder, and leaves no partial file', async () => {
  const [directory, out] = [
    createDirectoryWith({ ...numberedFiles(30), '2-slow.pdf': addEndlessPage() }),
    createDirectoryWith(),
  ];
  const first = startCli('batch', directory, '-o', out, '--threads', '1', '--limit', 'operators=Infinity');
  await until(() => existsSync(join(out, '19.md')));
  await expect(batch(directory, { out })).rejects.toThrow('another batch');
  first.child.kill('SIGKILL');
  await first.exit;
  writeFileSync(join(out, '.k3j2.pdfquarry-partial'), 'half');
  writeFileSync(join(directory, '2-slow.pdf'), pdfSaying('Mended.').bytes());

  expect(await batch(directory, { out })).toMatchObject({ converted: 19, skipped: 12, failures: [] });
  expect(outputsIn(out)).toHaveLength(31);
  for (let i = 0; i < 30; i++) expect(read(out, `${i}.md`)).toBe(`Sheet ${i}.`);
});

test('a file over the time limit is stopped, and the rest go on', async () => {
  const directory = createDirectoryWith({ 'a.pdf': addEndlessPage(), 'b.pdf': pdfSaying('Fine.') });
  const result = await batch(directory, { out: directory, threads: 1, timeoutMs: 2000, limits: UNLIMITED });
  expect([getCodes(result), read(directory, 'b.md')]).toEqual([{ 'a.pdf': 'TIMEOUT' }, 'Fine.']);
});

test('a file over the memory limit is stopped, and the rest go on', async () => {
  const greedy = new TestPdf({ compress: true });
  greedy.page().raw(' '.repeat(150 * 2 ** 20));
  const directory = createDirectoryWith({ 'a.pdf': greedy, 'b.pdf': pdfSaying('Fine.') });
  const result = await batch(directory, { out: directory, threads: 1, memoryMb: 192 });
  expect([getCodes(result), read(directory, 'b.md')]).toEqual([{ 'a.pdf': 'LIMIT_EXCEEDED' }, 'Fine.']);
  expect(result.failures[0].message).toContain('192 MB');
});

test('abort stops the current file and frees the directory', async () => {
  const directory = createDirectoryWith({ 'a.pdf': pdfSaying('Fine.'), 'b.pdf': addEndlessPage() });
  const stop = new AbortController();
  const options = {
    out: directory,
    threads: 1,
    limits: UNLIMITED,
    signal: stop.signal,
    onProgress: () => stop.abort(),
  };
  await expect(batch(directory, options)).rejects.toMatchObject({ code: 'ABORTED' });
  expect((await batch(join(directory, 'a.pdf'), { out: directory })).skipped).toBe(1);
});

test('a stream that fails halfway leaves no output, and an output that cannot be written stops nothing', async () => {
  const directory = createDirectoryWith({
    'a.pdf': addEndlessPage(pdfSaying('One.')),
    'blocked/b.pdf': pdfSaying('One.', 'Two.'),
    'c.pdf': pdfSaying('One.', 'Two.'),
  });
  const out = createDirectoryWith({ blocked: 'a file where a directory should be' });
  const result = await batch(directory, { out, format: 'ndjson', threads: 1, limits: { operators: 1000 } });
  expect(getCodes(result)).toEqual({ 'a.pdf': 'LIMIT_EXCEEDED', 'b.pdf': 'IO_ERROR' });
  expect(outputsIn(out)).toEqual(['blocked', 'c.ndjson', 'pdfquarry-failures.json']);
  expect(
    read(out, 'c.ndjson')
      .split('\n')
      .map((line) => JSON.parse(line).number),
  ).toEqual([1, 2]);
});

test('wrong usage and the state of a later release are refused', async () => {
  const directory = createDirectoryWith({
    'a.pdf': pdfSaying('Fine.'),
    'later/.pdfquarry/journal': '{"formatVersion":2}\n',
  });
  const getCode = (inputs, options) => batch(inputs, { out: directory, ...options }).catch((error) => error.code);
  for (const options of [
    { format: 'docx' },
    { size: 9 },
    { pages: 'all' },
    { threads: 0 },
    { out: join(directory, 'later') },
  ]) {
    expect(await getCode(directory, options)).toBe('BAD_OPTION');
  }
  expect(await getCode(join(directory, 'missing'), {})).toBe('FILE_NOT_FOUND');
  expect(await getCode(`${directory}/*/*.pdf`, {})).toBe('FILE_NOT_FOUND');
  expect(await getCode(directory, { out: join(directory, 'a.pdf') })).toBe('IO_ERROR');
  expect(outputsIn(directory)).toEqual(['a.pdf', 'later/.pdfquarry/journal', 'later/.pdfquarry/lock.db']);
});
