import { expect, test } from 'vitest';
import * as quarry from '../../src/index.ts';
import { parseOperationOptions } from '../../src/interfaces/batch/options.ts';
import { CHUNK_OPTIONS, CSV_OPTIONS, DOCUMENT_OPTIONS } from '../../src/model/options/output.ts';
import { RULE_OPTIONS, TEXT_OPTIONS } from '../../src/model/options/page.ts';
import { EXTRACT_OPTIONS } from '../../src/model/options/reading.ts';
import { applyDefaults } from '../../src/model/options/spec.ts';
import { STRATEGY_OPTIONS } from '../../src/model/options/tables.ts';

const FILE = 'examples/report.pdf';
const result = await quarry.extract(FILE);
const [table] = result.tables;
const pdf = await quarry.open(FILE);
const page = await pdf.page(1);

test.each([
  ['pasword', () => quarry.open(FILE, { pasword: 'x' })],
  ['AbortSignal', () => quarry.open(FILE, { signal: new AbortController() })],
  ['base64', () => quarry.open('JVBERi0xLjQK')],
  ['language', () => pdf.page(1, { ocr: { language: 'deu' } })],
  ['a number', () => pdf.page('1')],
  ['an object', () => pdf.pages([2]).next()],
  ['caseSensitive', () => pdf.search('a', { caseSensitive: true })],
  ['layout', () => page.text({ layout: 'yes' })],
  ['x_tolerance', () => page.words({ x_tolerance: 1 })],
  ['fontName', () => page.filter({ fontName: 'Arial' })],
  ['size', () => page.filter({ size: '12' })],
  ['vertical_strategy', () => page.tables({ vertical_strategy: 'text' })],
  ['width', () => page.render({ width: 100 })],
  ['datafont', () => page.pairs({ datafont: 'Courier' })],
  ['font', () => page.pairs({ dataFont: 5 })],
  ['labels', () => quarry.matchLabels(page.words())],
  ['layer', () => quarry.annotate(FILE, { layer: ['words'] }).next()],
  ['null', () => quarry.toMarkdown(result, null)],
  ['images', () => quarry.toMarkdown(result, { images: async () => 'a.png' })],
  ['result.tables', () => quarry.toHtml({ ...result, tables: undefined })],
  ['chunkSize', () => quarry.toChunks(result, { chunkSize: 100 })],
  ['separator', () => quarry.toCsv(table, { separator: ';' })],
  ['escapeFormulas', () => quarry.toCsv(table, { escapeFormulas: 'false' })],
  ['headerRows', () => quarry.tablesToMarkdown({ ...table, headerRows: 99 })],
  ['sourceMap', () => quarry.locate(quarry.toMappedMarkdown(result), 0)],
])('a mistake is refused, naming %s', async (name, call) => {
  await expect(async () => call()).rejects.toMatchObject({
    code: 'BAD_OPTION',
    message: expect.stringContaining(name),
  });
});

test.each(['hunter2', { password: ['hunter2'] }])(
  'a misplaced password stays out of the message: %j',
  async (options) => {
    const error = await quarry.open(FILE, options).catch((thrown) => thrown);
    expect(error.code).toBe('BAD_OPTION');
    expect(error.message).not.toContain('hunter2');
  },
);

test('one object serves open, pages and extract', async () => {
  const options = { password: 'unused', pages: 2, chars: true, threads: 1 };
  const other = await quarry.open(FILE, options);
  expect((await other.pages(options).next()).value.number).toBe(2);
  expect((await quarry.extract(FILE, options)).pages[0].number).toBe(2);
  await other.close();
});

test.each([
  ['extract', EXTRACT_OPTIONS, (options) => quarry.extract(FILE, options)],
  ['text', TEXT_OPTIONS, (options) => page.text(options)],
  ['rules', RULE_OPTIONS, (options) => page.rules(options)],
  ['tables', STRATEGY_OPTIONS, (options) => page.tables({ verticalStrategy: 'lines', ...options })],
  ['toMarkdown', DOCUMENT_OPTIONS, (options) => quarry.toMarkdown(result, options)],
  ['toHtml', DOCUMENT_OPTIONS, (options) => quarry.toHtml(result, options)],
  ['toChunks', CHUNK_OPTIONS, (options) => quarry.toChunks(result, options)],
  ['toCsv', CSV_OPTIONS, (options) => quarry.toCsv(table, options)],
])('%s follows its declarations', async (_, specs, call) => {
  expect(await call(applyDefaults({}, specs))).toEqual(await call({}));
  for (const name of Object.keys(specs)) {
    await expect(async () => call({ [name]: Symbol('invalid') })).rejects.toThrow(new RegExp(`^${name} must be`));
  }
});

test('tables is an alias of tableStyle', () => {
  for (const write of [quarry.toMarkdown, quarry.tablesToMarkdown]) {
    expect(write(result, { tableStyle: 'html' })).toContain('<table>');
    expect(write(result, { tables: 'pipe' })).toBe(write(result, { tableStyle: 'pipe' }));
    expect(write(result, { tables: 'html' })).toBe(write(result, { tableStyle: 'html' }));
  }
});

test.each([{ ocrData: '.' }, { threads: 8 }, { limits: {} }, { ocr: { languagePath: '.' } }, { pages: [1] }])(
  'a remote operation refuses %j',
  (options) => {
    expect(() => parseOperationOptions('json', options)).toThrow(Object.keys(options)[0]);
  },
);
