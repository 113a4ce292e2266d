// These run the built package in a process of its own.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { open } from '../../src/index.ts';
import { onePage, TestPdf } from '../../test/support/pdf.ts';

const directory = mkdtempSync(join(tmpdir(), 'pdfium-'));
const node = (...args) => spawnSync(process.execPath, args, { cwd: directory, encoding: 'utf8', timeout: 120_000 });
const cli = (...args) => node(resolve('dist/cli.js'), ...args);

beforeAll(async () => {
  const typed = await open(onePage((page) => page.lines(Array(3).fill('Words on a scanned page'), 72, 100)));
  const { width, height, data } = await (await typed.page(1)).render({ format: 'jpeg' });
  const pdf = new TestPdf();
  const entries = `/Subtype /Image /Width ${width} /Height ${height} /BitsPerComponent 8 /ColorSpace /DeviceRGB /Filter /DCTDecode`;
  const scan = pdf.stream(data, entries);
  for (let i = 0; i < 2; i++) pdf.page().image(0, 0, 612, 792, scan);
  writeFileSync(join(directory, 'scan.pdf'), pdf.bytes());
});
afterAll(() => rmSync(directory, { recursive: true }));

test('render writes one page to a file, and several to a directory', () => {
  expect(cli('render', 'scan.pdf', '--pages', '2', '-o', 'page.jpg').status).toBe(0);
  expect(readFileSync(join(directory, 'page.jpg')).readUInt16BE()).toBe(0xffd8);
  expect(cli('render', 'scan.pdf', '--dpi', '20', '--out', 'pages').status).toBe(0);
  expect(readdirSync(join(directory, 'pages'))).toEqual(['.pdfquarry', 'scan-1.png', 'scan-2.png']);
  expect(cli('render', 'scan.pdf', '-o', 'both.png')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--out'),
  });
});

test('images saves a picture that is drawn twice once', () => {
  const listed = JSON.parse(cli('images', 'scan.pdf', '--out', 'images').stdout);
  expect(listed.map(({ page }) => page)).toEqual([1, 2]);
  expect(readdirSync(join(directory, 'images'))).toEqual(['.pdfquarry', listed[1].file, 'manifest.json']);
});

test('a scan is read with nothing on stderr, and no file left behind', () => {
  const before = readdirSync(directory);
  expect(cli('text', 'scan.pdf', '--pages', '1')).toMatchObject({
    status: 0,
    stderr: '',
    stdout: expect.stringContaining('Words on a scanned page'),
  });
  expect(readdirSync(directory)).toEqual(before);
});

test('after OCR, finished or aborted, nothing keeps the process alive', () => {
  const script = `
    import { open } from ${JSON.stringify(pathToFileURL('dist/index.js'))};
    const stopper = new AbortController();
    const pdf = await open('scan.pdf', { signal: stopper.signal });
    const holds = () => process.getActiveResourcesInfo().filter((kind) => /MessagePort|Timeout/.test(kind));
    console.log((await pdf.page(1, { ocr: true })).engine, holds());
    const watch = setInterval(() => holds().includes('MessagePort') && stopper.abort(), 5);
    const code = await pdf.page(2, { ocr: true }).catch((error) => error.code);
    clearInterval(watch);
    console.log(code);`;
  expect(node('--input-type=module', '-e', script)).toMatchObject({ status: 0, stdout: 'ocr []\nABORTED\n' });
});
