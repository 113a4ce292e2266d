import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { extract } from '../../src/index.ts';
import { TestPdf, textString } from '../support/pdf.ts';

const CLI = resolve('dist/cli.js');
const directory = mkdtempSync(join(tmpdir(), 'pdfquarry-'));
afterAll(() => rmSync(directory, { recursive: true }));

const pdf = new TestPdf();
pdf.page().text('The first sheet, with a total.', 72, 300).rule(72, 310, 300, 310);
pdf.page().text('=SUM(A1) is on the second.', 72, 300);
pdf.trailer = `/Info ${pdf.add(`<< /Title ${textString('Red \x1b[31m\x9b alert')} /CreationDate (D:20270102030405Z) >>`)}`;
const bytes = pdf.bytes();
writeFileSync(join(directory, 'a b.pdf'), bytes);
writeFileSync(join(directory, 'empty.pdf'), '');
writeFileSync(join(directory, 'page.pdf'), '<html></html>');
writeFileSync(join(directory, 'wreck.pdf'), '%PDF-1.4\n1 0 obj <<');

const run = (args: string[], input?) =>
  spawnSync(process.execPath, [CLI, ...args], { cwd: directory, input, encoding: 'utf8' });
const output = (...args: string[]) => run([args[0], 'a b.pdf', ...args.slice(1)]).stdout;

test('text parts pages with a form feed, and reads stdin', () => {
  expect(output('text')).toBe('The first sheet, with a total.\n\f\n=SUM(A1) is on the second.\n');
  expect(run(['text', '-', '--pages', '2'], bytes).stdout).toBe('=SUM(A1) is on the second.\n');
});

test('json is what extract returns, whole or a page to a line', async () => {
  expect(JSON.parse(output('json'))).toEqual(await extract(bytes));
  const pages = output('json', '--ndjson', '--chars', '--paths')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(pages.map((page) => [page.number, page.chars[0].text, page.paths.length])).toEqual([
    [1, 'T', 1],
    [2, '=', 0],
  ]);
});

test('spans come as JSON, or as a table with no formula', () => {
  expect(JSON.parse(output('json', '--spans', 'json')).map((span) => span.page)).toEqual([1, 2]);
  const rows = output('json', '--spans', 'tsv').trim().split('\n');
  expect(rows.map((row) => row.split('\t').at(-1))).toEqual([
    'text',
    'The first sheet, with a total.',
    "'=SUM(A1) is on the second.",
  ]);
});

test('search prints lines, or matches with boxes', () => {
  expect(output('search', 'TOTAL')).toBe('1: The first sheet, with a total.\n');
  expect(JSON.parse(output('search', 's[e]cond', '--regex', '--json'))).toMatchObject({ page: 2, text: 'second' });
});

test('info lets no control character reach the terminal', () => {
  const [plain, json] = [output('info'), output('info', '--json', '--per-page')];
  expect(plain).toMatch(/pageCount: 2[\s\S]*2027-01-02T03:04:05/);
  expect((plain + json).replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  expect(JSON.parse(json).pages[1].width).toBe(612);
});

test.each([
  ['none.pdf', 'FILE_NOT_FOUND'],
  ['empty.pdf', 'NOT_A_PDF'],
  ['page.pdf', 'NOT_A_PDF'],
  ['wreck.pdf', 'DAMAGED'],
])('%s fails with one line that names %s, and writes nothing', (file, code) => {
  const before = readdirSync(directory);
  const { status, stdout, stderr } = run(['text', file, '-o', 'out.txt']);
  expect([status, stdout, readdirSync(directory)]).toEqual([1, '', before]);
  expect(stderr).toMatch(new RegExp(`^pdfquarry: ${code}: [^\n]+\n$`));
});

test.each([[['text']], [['nothing']], [['text', 'a b.pdf', '--pages', 'x']], [['text', 'a b.pdf', '-o', './a b.pdf']]])(
  '%j is wrong usage',
  (args) => {
    expect(run(args).status).toBe(2);
    expect(readFileSync(join(directory, 'a b.pdf')).length).toBe(bytes.length);
  },
);

test('a closed pipe ends the command quietly', async () => {
  const child = spawn(process.execPath, [CLI, 'text', 'a b.pdf'], { cwd: directory });
  child.stdout.destroy();
  const [errors, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
  expect([errors, status]).toEqual([[], 0]);
});
