import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { createSearchIndex, extract, toChunks, toCsv, toMarkdown } from '../../src/index.ts';

const [CLI, FILE] = [resolve('dist/cli.js'), resolve('examples/report.pdf')];
const directory = mkdtempSync(join(tmpdir(), 'pdfquarry-'));
afterAll(() => rmSync(directory, { recursive: true }));
const result = await extract(FILE);

const run = (...args) =>
  spawnSync(process.execPath, [CLI, ...args], { cwd: directory, encoding: 'utf8', input: readFileSync(FILE) });
const read = (name) => readFileSync(join(directory, name), 'latin1');

test('markdown prints what the library gives', () => {
  expect(run('markdown', FILE).stdout).toBe(toMarkdown(result));
});

test('markdown links saved images from where the output is, also for stdin', () => {
  expect(run('markdown', '-', '--images', 'my pictures', '-o', 'site/index.html').stderr).toBe('');
  const [, url] = /<img src="([^"]+)"/.exec(read('site/index.html'));
  expect(existsSync(join(directory, 'site', decodeURIComponent(url)))).toBe(true);
});

test('chunks prints one chunk to a line', () => {
  const lines = run('chunks', FILE, '--size', '400', '--no-across-pages').stdout.trimEnd().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toEqual(toChunks(result, { size: 400, acrossPages: false }));
});

test('tables prints CSV, and takes its format from the name of the output', () => {
  expect(run('tables', FILE).stdout).toBe(toCsv(result));
  run('tables', FILE, '--numbers', '-o', 'all.xlsx');
  expect(read('all.xlsx')).toMatch(/^PK/);
});

test("tables names a strategy's bad setting", () => {
  expect(run('tables', FILE, '--strategy', 'text', '--set', 'snapTolerance=-1').stderr).toMatch(
    /BAD_OPTION.*snapTolerance/,
  );
});

test('annotate writes a picture of each page into a directory', () => {
  run('annotate', FILE, '--pages', '1-2', '--dpi', '20', '--out', 'seen');
  expect(readdirSync(join(directory, 'seen'))).toEqual(['.pdfquarry', 'page-1.png', 'page-2.png']);
});

test.each([
  ['tables', 'old.xls'],
  ['annotate', 'page.jpg'],
  ['render', 'page.gif'],
])('%s does not write another format under the name %s', (command, name) => {
  expect(run(command, FILE, '--pages', '1', '-o', name).status).toBe(2);
  expect(existsSync(join(directory, name))).toBe(false);
});

test('tables reads a typed \\t as a tab', () => {
  expect(run('tables', FILE, '--delimiter', '\\t').stdout).toBe(toCsv(result, { delimiter: '\t' }));
});

test('info gives the structure tree and marked content on request', () => {
  const [page] = JSON.parse(run('info', FILE, '--tags', '--pages', '1', '--json').stdout).pages;
  expect(JSON.stringify(page.structure)).toContain('"type":"H1"');
  expect(page.markedContent.length).toBeGreaterThan(0);
});

test('search --ranked prints the hits of the library', async () => {
  const [hit] = (await createSearchIndex(result)).search('leakage falls');
  const args = ['search', FILE, 'leakage falls', '--ranked', '--max-results', '1'];
  expect(JSON.parse(run(...args, '--json').stdout)).toEqual(hit);
  expect(run(...args).stdout).toBe(`${hit.page}: ${hit.headings.join(' > ')}\n  ${hit.text}\n`);
  expect(run(...args, '--regex').status).toBe(2);
});
