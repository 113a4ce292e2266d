import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, openSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { onePage, TestPdf, textString } from '../support/pdf.ts';
import { CLI, createDirectoryWith, outputsIn, pdfSaying } from '../support/workloads.ts';

const runCli = (cwd: string, args: string, options = {}) =>
  spawnSync(process.execPath, [CLI, ...args.split(' ')], { cwd, encoding: 'utf8', ...options });
const readText = (...path: string[]) => readFileSync(join(...path), 'latin1');

const makeTablePdf = (value: string) =>
  onePage((page) => {
    for (const [row, cells] of [
      ['Item', 'Units'],
      ['Pump', value],
      ['Valve', '7'],
    ].entries()) {
      for (const [col, text] of cells.entries()) {
        page
          .rect(72 + 90 * col, 100 + 20 * row, 162 + 90 * col, 120 + 20 * row)
          .text(text, 76 + 90 * col, 114 + 20 * row);
      }
    }
  });

test('an attachment replaces neither the input, a foreign file nor a symlink target, and is saved once', () => {
  const bytes = onePage((page, pdf) => {
    for (const name of ['mail.pdf', 'package.json', 'linked.txt']) {
      page.annotation(`/Subtype /FileAttachment /FS << /F (${name}) /EF << /F ${pdf.stream('payload')} >> >>`);
    }
  });
  const directory = createDirectoryWith({ 'mail.pdf': bytes, 'package.json': 'original', target: 'original' });
  symlinkSync('target', join(directory, 'linked.txt'));
  for (let run = 0; run < 2; run++) {
    expect(runCli(directory, 'attachments mail.pdf --out .').stdout).toBe('mail-2.pdf\npackage-2.json\nlinked-2.txt\n');
  }
  expect(['mail.pdf', 'package.json', 'target', 'mail-2.pdf'].map((name) => readText(directory, name))).toEqual([
    Buffer.from(bytes).toString('latin1'),
    'original',
    'original',
    'payload',
  ]);
});

test('images keeps a foreign manifest.json, and says where its own is', () => {
  const directory = createDirectoryWith({
    'a.pdf': onePage((page) => page.image(9, 9, 99, 99)),
    'out/manifest.json': 'foreign',
  });
  expect(runCli(directory, 'images a.pdf --out out').stderr).toContain('manifest-2.json');
  expect(readText(directory, 'out/manifest.json')).toBe('foreign');
  expect(JSON.parse(readText(directory, 'out/manifest-2.json')).files).toBe(1);
});

test('--out replaces the outputs of the same input only', () => {
  const directory = createDirectoryWith({ 'a.pdf': makeTablePdf('12'), 'b.pdf': makeTablePdf('34') });
  runCli(directory, 'tables a.pdf --out out');
  runCli(directory, 'tables b.pdf --out out');
  writeFileSync(join(directory, 'a.pdf'), makeTablePdf('56'));
  runCli(directory, 'tables a.pdf --out out');
  const out = join(directory, 'out');
  expect(outputsIn(out).map((name) => [name, /Pump,(\d+)/.exec(readText(out, name))[1]])).toEqual([
    ['table-1-page-1-2.csv', '34'],
    ['table-1-page-1.csv', '56'],
  ]);
});

test('-o does not replace the file that is redirected to stdin', () => {
  const directory = createDirectoryWith({ input: pdfSaying('Kept.') });
  const descriptor = openSync(join(directory, 'input'), 'r');
  const { status } = runCli(directory, 'markdown - -o input', { stdio: [descriptor, 'pipe', 'pipe'] });
  closeSync(descriptor);
  expect([status, readText(directory, 'input').slice(0, 4)]).toEqual([2, '%PDF']);
});

test.each([
  ['tables', 't.htm', /^<table>/],
  ['tables', 't.MARKDOWN', /^\| Item/],
  ['tables', 't.txt', /^Item,Units/],
  ['tables -f tsv', 't.xls', /^Item\tUnits/],
  ['info', 'i.json', /^{/],
  ['chunks', 'c.json', /^\[{/],
  ['json', 'p.jsonl', /^{"number":1/],
  ['markdown', 'a.docx', null],
  ['text', 'a.html', null],
  ['json', 'a.csv', null],
])('%s -o %s writes %s', (command, name, expected) => {
  const directory = createDirectoryWith({ 'a.pdf': makeTablePdf('12') });
  expect(runCli(directory, `${command} a.pdf -o ${name}`).status).toBe(expected ? 0 : 2);
  if (expected) expect(readText(directory, name)).toMatch(expected);
  else expect(existsSync(join(directory, name))).toBe(false);
});

test.each(['markdown -f html', 'markdown', 'json --spans csv', 'json'])('%s emits no control character', (command) => {
  const pdf = new TestPdf();
  const page = pdf.page().resource('Font', 'F', '<< /Subtype /Type1 /BaseFont /A#1b#5b31m#9b >>');
  page.raw('BT /F 12 Tf 72 700 Td (Linked text) Tj ET');
  page.annotation('/Subtype /Link /Rect [72 690 300 715] /A << /S /URI /URI (https://example.org/\\033[31m) >>');
  pdf.trailer = `/Info << /Title ${textString('A\x1b]0;x\x07\x9b')} >>`;
  const directory = createDirectoryWith({ 'a.pdf': pdf });
  runCli(directory, `${command} a.pdf -o out`);
  const output = readFileSync(join(directory, 'out'), 'utf8');
  expect(output).toContain('Linked');
  expect(output.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});
