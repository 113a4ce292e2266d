import { createReadStream, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { extract, open, toText } from '../../src/index.ts';
import { TestPdf } from '../support/pdf.ts';

const pdf = new TestPdf();
for (const word of ['one', 'two', 'three', 'four']) pdf.page().text(`This is sheet ${word}.`, 72, 300);
const bytes = pdf.bytes();
const directory = mkdtempSync(join(tmpdir(), 'pdfquarry-'));
const path = join(directory, 'résumé final.PDF');
writeFileSync(path, bytes);
afterAll(() => rmSync(directory, { recursive: true }));

const firstText = async (source) => (await (await open(source)).page(1)).text();
const getCode = (promise) => promise.then(() => 'no error').catch((error) => error.code);

test.each([
  ['a path', () => path],
  ['a file URL', () => pathToFileURL(path)],
  ['a view into a larger buffer', () => Buffer.concat([Buffer.alloc(2000), bytes]).subarray(2000)],
  ['an ArrayBuffer', () => bytes.slice().buffer],
  ['a Blob', () => new Blob([bytes])],
  ['a web stream', () => new Blob([bytes]).stream()],
  ['a Node stream', () => createReadStream(path, { highWaterMark: 100 })],
])('opens %s', async (_, source) => {
  expect(await firstText(source())).toBe('This is sheet one.');
});

test('downloads a URL object, and never a string', async () => {
  const server = createServer((request, response) =>
    response.writeHead(request.url === '/a.pdf' ? 200 : 404).end(bytes),
  );
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const base = `http://127.0.0.1:${server.address().port}`;
  expect(await firstText(new URL('/a.pdf', base))).toBe('This is sheet one.');
  expect(await getCode(open(new URL('/b.pdf', base)))).toBe('FILE_NOT_FOUND');
  expect(await getCode(open(`${base}/a.pdf`))).toBe('FILE_NOT_FOUND');
  server.close();
});

test.each([
  ['FILE_NOT_FOUND', () => open(join(directory, 'none.pdf'))],
  ['FILE_NOT_FOUND', () => open(createReadStream(join(directory, 'none.pdf')))],
  ['NOT_A_PDF', () => open(directory)],
  ['NOT_A_PDF', () => open(new Uint8Array())],
  ['DAMAGED', () => open(Buffer.from('%PDF-1.7\nnothing else'))],
  ['BAD_OPTION', () => open(42)],
  ['BAD_OPTION', () => open(bytes, { engine: 'other' })],
  ['BAD_OPTION', () => open(bytes, { limits: { nothing: 1 } })],
  ['BAD_OPTION', () => extract(bytes, { pages: '3-1' })],
  ['PAGE_OUT_OF_RANGE', () => extract(bytes, { pages: '2-9' })],
  ['PAGE_OUT_OF_RANGE', async () => (await open(bytes)).page(0)],
  ['LIMIT_EXCEEDED', () => open(new Blob([bytes]), { limits: { inputBytes: 10 } })],
  ['LIMIT_EXCEEDED', () => extract(bytes, { limits: { glyphs: 5 } })],
  ['ABORTED', () => open(bytes, { signal: AbortSignal.abort() })],
  ['ABORTED', () => open(new PassThrough(), { signal: AbortSignal.timeout(5) })],
  ['TIMEOUT', () => open(new PassThrough(), { limits: { timeMs: 5 } })],
])('%s (%#)', async (code, attempt) => {
  expect(await getCode(attempt())).toBe(code);
});

test('a closed document says so', async () => {
  const document = await open(bytes);
  await document[Symbol.asyncDispose]();
  await document.close();
  expect(await getCode(document.page(1))).toBe('CLOSED');
});

test('extract reads the chosen pages once each, reports progress and gives plain JSON', async () => {
  const progress = [];
  const result = await extract(bytes, {
    pages: '3-, 1,3',
    onProgress: ({ done, total }) => progress.push(`${done}/${total}`),
  });
  expect([result.pages.map((page) => page.number), progress]).toEqual([
    [1, 3, 4],
    ['1/3', '2/3', '3/3'],
  ]);
  expect(toText(result).match(/sheet \w+/g)).toEqual(['sheet one', 'sheet three', 'sheet four']);
  expect(JSON.parse(JSON.stringify(result))).toStrictEqual(result);
});

test('an abort between pages ends the extraction', async () => {
  const controller = new AbortController();
  expect(await getCode(extract(bytes, { signal: controller.signal, onProgress: () => controller.abort() }))).toBe(
    'ABORTED',
  );
});

test('a document is searched page by page', async () => {
  expect((await (await open(bytes)).search(/sheet t\w+/)).map((match) => match.page)).toEqual([2, 3]);
});
