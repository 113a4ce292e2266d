import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { batch } from '../../dist/batch.js';
import { TestPdf } from '../support/pdf.ts';
import {
  addEndlessPage,
  createDirectoryWith,
  outputsIn,
  pdfSaying,
  start,
  startCli,
  until,
} from '../support/workloads.ts';

const readOutputs = (directory: string) =>
  Object.fromEntries(
    outputsIn(directory)
      .filter((name) => name.endsWith('.md'))
      .map((name) => [name, readFileSync(join(directory, name), 'utf8').trim()]),
  );
const runBatch = (inputs, out, options = {}) => batch(inputs, { out, threads: 1, ...options });

test('a foreign file or symlink keeps its name, and the numbered output is stable', async () => {
  const directory = createDirectoryWith({
    'README.pdf': pdfSaying('Manual.'),
    'linked.pdf': pdfSaying('Linked.'),
    'README.md': 'notes',
    'target.txt': 'target',
  });
  symlinkSync(join(directory, 'target.txt'), join(directory, 'linked.md'));
  await runBatch(directory, directory);
  expect(await runBatch(directory, directory, { force: true })).toMatchObject({ converted: 2 });
  expect(readOutputs(directory)).toEqual({ 'README.md': 'notes', 'README-2.md': 'Manual.', 'linked-2.md': 'Linked.' });
  expect(readFileSync(join(directory, 'target.txt'), 'utf8')).toBe('target');
});

test('an input that failed does not own a file that appears under its output name', async () => {
  const directory = createDirectoryWith({ 'a.pdf': '<html>' });
  await runBatch(directory, directory);
  writeFileSync(join(directory, 'a.md'), 'notes');
  writeFileSync(join(directory, 'a.pdf'), pdfSaying('Fixed.').bytes());
  await runBatch(directory, directory);
  expect(readOutputs(directory)).toEqual({ 'a.md': 'notes', 'a-2.md': 'Fixed.' });
});

test('an archived input keeps its output, and is recognized at its new path', async () => {
  const directory = createDirectoryWith({ 'jan/a.pdf': pdfSaying('Month 1.'), 'feb/a.pdf': pdfSaying('Month 2.') });
  const out = createDirectoryWith();
  for (const month of ['jan', 'feb']) {
    await runBatch(join(directory, month), out);
    renameSync(join(directory, month), join(directory, `${month}-archive`));
  }
  const archives = ['feb-archive', 'jan-archive'].map((name) => join(directory, name));
  expect(await runBatch(archives, out)).toMatchObject({ converted: 0, skipped: 2 });
  expect(readOutputs(out)).toEqual({ 'a.md': 'Month 1.', 'a-2.md': 'Month 2.' });
});

test('a file with several paths is converted once, under its own name', async () => {
  const [directory, out] = [createDirectoryWith({ 'in/z.pdf': pdfSaying('Once.') }), createDirectoryWith()];
  symlinkSync('z.pdf', join(directory, 'in/latest.pdf'));
  symlinkSync('in', join(directory, 'alias'));
  expect(await runBatch(join(directory, 'in'), out)).toMatchObject({ converted: 1 });
  expect(await runBatch(`${directory}/alias/*.pdf`, out)).toMatchObject({ converted: 0, skipped: 1 });
  expect(readOutputs(out)).toEqual({ 'z.md': 'Once.' });
});

test.skipIf(process.platform === 'win32')('a suspended batch keeps its lock, and a killed one does not', async () => {
  const directory = createDirectoryWith({ 'in/a.pdf': pdfSaying('First.'), 'in/b.pdf': addEndlessPage() });
  const [input, out] = [join(directory, 'in'), join(directory, 'out')];
  const first = startCli('batch', input, '-o', out, '--threads', '1', '--limit', 'operators=Infinity');
  await until(() => existsSync(join(out, 'a.md')));
  first.child.kill('SIGSTOP');
  await expect(runBatch(join(input, 'a.pdf'), out)).rejects.toThrow('another batch');
  first.child.kill('SIGKILL');
  await first.exit;
  expect((await runBatch(join(input, 'a.pdf'), out)).failures).toEqual([]);
});

test('a refused batch in the same process does not release the lock', async () => {
  const [directory, out] = [createDirectoryWith({ 'a.pdf': addEndlessPage() }), createDirectoryWith()];
  const controller = new AbortController();
  const first = runBatch(directory, out, { limits: { operators: Infinity }, signal: controller.signal });
  await until(() => existsSync(join(out, '.pdfquarry/journal')));
  await expect(runBatch(directory, out)).rejects.toThrow('another batch');
  const other = startCli('batch', directory, '-o', out);
  expect([await other.exit, other.stderr]).toEqual([1, expect.stringContaining('another batch')]);
  controller.abort();
  await expect(first).rejects.toMatchObject({ code: 'ABORTED' });
});

test('warnings stay in their report for as long as the output is current', async () => {
  const pdf = new TestPdf();
  pdf.page().text('Truncated.', 72, 300);
  const directory = createDirectoryWith({ 'a.pdf': pdf.bytes().slice(0, -120), 'b.pdf': pdfSaying('Fine.') });
  const expected = [{ input: join(directory, 'a.pdf'), warnings: [{ code: 'REPAIRED' }] }];
  for (const skipped of [0, 2]) {
    const result = await runBatch(directory, directory);
    expect(result).toMatchObject({ skipped, report: null, warnings: expected });
    expect(JSON.parse(readFileSync(result.warningReport, 'utf8'))).toMatchObject({
      formatVersion: 1,
      warnings: expected,
    });
  }
  writeFileSync(join(directory, 'a.pdf'), pdf.bytes());
  await runBatch(directory, directory);
  expect(existsSync(join(directory, 'pdfquarry-warnings.json'))).toBe(false);
});

test('a batch begun by 0.1.0 resumes under the same names', async () => {
  // As 0.1.0 writes them: two finished files, one that failed, one killed after its write, and a torn line.
  const journal = `{"formatVersion":1}
{"input":"../alias/a.pdf","output":"a.md"}
{"input":"../alias/a.pdf","output":"a.md","recipe":"3kq0mXo1Vb2yQh7R","bytes":4}
{"input":"../other/a.pdf","output":"a-2.md","wanted":"a.md"}
{"input":"../other/a.pdf","output":"a-2.md","wanted":"a.md","recipe":"Zp8u1cTt0wLd9sEe","bytes":4}
{"input":"../alias/failed.pdf","output":"failed.md"}
{"input":"../alias/killed.pdf","output":"killed.md"}
{"input":"../alias/torn.pdf","outp`;
  const names = ['in/a', 'other/a', 'in/failed', 'in/killed', 'in/torn'];
  const directory = createDirectoryWith({
    ...Object.fromEntries(names.map((name) => [`${name}.pdf`, pdfSaying(name)])),
    ...Object.fromEntries(['a', 'a-2', 'killed'].map((name) => [`out/${name}.md`, 'old\n'])),
    'out/failed.md': 'notes',
    'out/.pdfquarry/journal': journal,
    'out/.pdfquarry/lock': '4242 host',
  });
  symlinkSync('in', join(directory, 'alias'));
  const out = join(directory, 'out');
  const failures = [{ input: join(directory, 'alias/failed.pdf'), code: 'TIMEOUT', message: 'the file took too long' }];
  writeFileSync(join(out, 'pdfquarry-failures.json'), JSON.stringify({ formatVersion: 1, failures }, null, 2));
  const inputs = ['other', 'in'].map((name) => join(directory, name));
  expect(await runBatch(inputs, out)).toMatchObject({ converted: 5, failures: [] });
  expect(await runBatch(inputs, out)).toMatchObject({ skipped: 5 });
  expect(readOutputs(out)).toEqual({
    'a.md': 'in/a',
    'a-2.md': 'other/a',
    'failed.md': 'notes',
    'failed-2.md': 'in/failed',
    'killed.md': 'in/killed',
    'torn.md': 'in/torn',
  });
});

test.each([
  ['report (1)*.pdf', ['report (1).pdf']],
  ['report [1]*.pdf', ['report [1].pdf']],
  ['report {1,2}*.pdf', ['report {1,2}.pdf']],
  ['report [12].pdf', ['report 1.pdf']],
  ['report {1,3}.pdf', ['report 1.pdf']],
  ['report ([0-9]).pdf', ['report (1).pdf']],
  ['report @(1|3).pdf', ['report 1.pdf']],
  ['[2026] (Q1)/[ab].pdf', ['a.pdf']],
  ['*/c (*).pdf', ['c (old).pdf']],
])('the glob %s matches %j', async (pattern, expected) => {
  const names = ['report 1', 'report (1)', 'report [1]', 'report {1,2}', '[2026] (Q1)/a', '[2026] (Q1)/c (old)'];
  const directory = createDirectoryWith(Object.fromEntries(names.map((name) => [`${name}.pdf`, ''])));
  const inputs = [];
  const runner = { width: 1, close: async () => {}, run: async ({ input }) => inputs.push(input) && { warnings: [] } };
  await batch(join(directory, pattern), { out: createDirectoryWith(), runner });
  expect(inputs.map((input) => basename(input))).toEqual(expected);
});

test.runIf(process.platform === 'linux')('Latin-1 names open through a directory, a glob and the shell', async () => {
  const [directory, out] = [createDirectoryWith(), createDirectoryWith()];
  const toPath = (name: string) => Buffer.from(join(directory, name), 'latin1');
  mkdirSync(toPath('Köln'));
  for (const name of ['Müller', 'Möller']) writeFileSync(toPath(`Köln/${name}.pdf`), pdfSaying(name).bytes());
  expect(await runBatch(directory, out)).toMatchObject({ converted: 2, failures: [] });
  expect(await runBatch(`${directory}/**/*.pdf`, out)).toMatchObject({ skipped: 2 });
  expect(readOutputs(out)).toEqual({ 'Köln/Möller.md': 'Möller', 'Köln/Müller.md': 'Müller' });
  rmSync(toPath('Köln/Möller.pdf'));
  const shell = start('sh', ['-c', '"$0" dist/cli.js text "$1"/*/*.pdf', process.execPath, directory]);
  expect([await shell.exit, shell.stdout]).toEqual([0, 'Müller\n']);
});
