import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as tesseract from '#platform/tesseract';
import { open } from '../../src/index.ts';
import { withMappedFont } from '../pdfium/fonts.ts';
import { onePage } from '../support/pdf.ts';

const SIDE = 300;
const PAGE_BOX = { width: SIDE, height: SIDE };
const ROWS = [
  ['Region', 'Units', 'Price'],
  ['North', '1,250', '19.90'],
  ['South', '7', '24.50'],
];

function invoice(page) {
  page.text('The quarterly figures follow below.', 50, 80).fill(50, 120, 260, 144, [0.1, 0.1, 0.3]);
  ROWS.forEach((row, r) => {
    for (const [c, text] of row.entries())
      page.text(text, 56 + 70 * c, 136 + 24 * r, { color: r ? [0, 0, 0] : [1, 1, 1] });
  });
  for (let i = 0; i <= 3; i++) page.rule(50, 120 + 24 * i, 260, 120 + 24 * i).rule(50 + 70 * i, 120, 50 + 70 * i, 192);
}

/** A picture of a drawing, rotated clockwise about the page's centre. `add` draws on top of it. */
async function buildScan(draw, degrees = 0, add = (_page) => {}) {
  const { width, height, data } = await (await (await open(onePage(draw, PAGE_BOX))).page(1)).render({
    dpi: 200,
    format: 'grey',
  });
  const [cos, sin] = [Math.cos, Math.sin].map((part) => part((degrees * Math.PI) / 180).toFixed(5));
  return onePage((page, pdf) => {
    const entries = `/Subtype /Image /Width ${width} /Height ${height} /BitsPerComponent 8 /ColorSpace /DeviceGray`;
    page.resource('XObject', 'Scan', pdf.stream(data, entries));
    add(page.raw(`q ${cos} ${-sin} ${sin} ${cos} 150 150 cm 300 0 0 300 -150 -150 cm /Scan Do Q`));
  }, PAGE_BOX);
}

const read = async (bytes, ocr, options = {}) => (await open(bytes, options)).page(1, { ocr });
const getCodes = (page) => page.warnings.map(({ code }) => code);
/** An engine that sees these words, given as text, x0 and baseline in points. */
const seeing = (words, confidence = 0.9) =>
  vi.fn(async (_image, { dpi }) =>
    words.map(([text, x, y]) => {
      const [x0, top, x1, bottom] = [x, y - 8, x + 6 * text.length, y].map((points) => (points * dpi) / 72);
      return [{ text, confidence, x0, top, x1, bottom }];
    }),
  );

test.each([0, -2.5, 91.5, 180])(
  'a scan rotated by %f gives its text and its ruled table, where they lie',
  async (degrees) => {
    const page = await read(await buildScan(invoice, degrees), true);
    expect([page.engine, page.warnings]).toEqual(['ocr', []]);
    expect(page.text()).toContain('The quarterly figures follow below.');
    expect(page.tables().map(({ rows }) => rows)).toEqual([ROWS]);
    expect(page.rules().length).toBeGreaterThanOrEqual(8);
    const { x0, top, x1, bottom, confidence } = page.words().find(({ text }) => text === 'The');
    const [cos, sin] = [Math.cos, Math.sin].map((part) => part((degrees * Math.PI) / 180));
    const [dx, dy] = [60.3 - 150, 76.6 - 150];
    expect(
      Math.hypot((x0 + x1) / 2 - (150 + dx * cos - dy * sin), (top + bottom) / 2 - (150 + dx * sin + dy * cos)),
    ).toBeLessThan(1.5);
    expect(confidence).toBeGreaterThan(0.8);
  },
);

test('only pages that need it are read, unless all are asked for', async () => {
  const bytes = onePage((page) => page.text('typed', 50, 100), PAGE_BOX);
  const engine = seeing([['seen', 50, 100]]);
  expect((await read(bytes, { engine })).text()).toBe('typed');
  expect(engine).not.toHaveBeenCalled();
  expect((await read(bytes, { engine, pages: 'all' })).text()).toBe('seen');
  expect(getCodes(await read(await buildScan(invoice), false))).toEqual(['NEEDS_OCR']);
});

test('good text stays and is not doubled, while undecodable text is replaced', async () => {
  const bytes = onePage((page, pdf) => {
    withMappedFont(page, pdf, { a: '\ue001' })
      .raw('BT /Mapped 12 Tf 50 200 Td (aaaaaaaa) Tj ET')
      .text('Exact', 50, 200);
  }, PAGE_BOX);
  const page = await read(bytes, {
    engine: seeing([
      ['restored', 50, 100],
      ['Exacl', 50, 200],
    ]),
  });
  expect([page.words().map(({ text }) => text), page.warnings]).toEqual([['restored', 'Exact'], []]);
});

test('columns of prose are read in turn, in whatever order the engine gives them', async () => {
  const column = (name, x) =>
    ['One', 'Two', 'Three', 'Four'].map((line, i) => [`${line}-of-the-${name}`, x, 50 + 14 * i]);
  const [left, right] = [column('near-side', 5), column('far-side', 155)];
  const page = await read(await buildScan(() => {}), { engine: seeing(left.flatMap((line, i) => [right[i], line])) });
  expect(page.text().split(/\s+/)).toEqual([...left, ...right].map(([text]) => text));
});

test('a decimal point that the engine dropped is restored from the ink', async () => {
  const scan = await buildScan((page) => page.text('8.9', 50, 100, { size: 11 }).text('8 9', 50, 200, { size: 11 }));
  const engine = async (_image, { dpi }) =>
    [100, 200].map((y) => {
      const [x0, top, x1, bottom] = [49, y - 9, 67, y + 1].map((points) => (points * dpi) / 72);
      return [{ text: '89', confidence: 0.9, x0, top, x1, bottom }];
    });
  expect((await read(scan, { engine })).words().map(({ text }) => text)).toEqual(['8.9', '89']);
});

test('right-to-left words keep their order', async () => {
  expect((await read(await buildScan(invoice), { engine: seeing([['שלום', 50, 80]]) })).text()).toBe('שלום');
});

test('a picture with no text loses the warning, and an unsure reading keeps it', async () => {
  const scan = await buildScan(invoice);
  expect(getCodes(await read(scan, { engine: seeing([]) }))).toEqual([]);
  const garbled = Array.from({ length: 12 }, (_, i) => ['xqz', 50, 20 * (i + 1)]);
  expect((await read(scan, { engine: seeing(garbled, 0.4) })).warnings).toMatchObject([
    { code: 'NEEDS_OCR', message: expect.stringContaining('40%') },
  ]);
});

test('without Tesseract the warning stays, and says what to install', async () => {
  vi.spyOn(tesseract, 'loadInstalledEngine').mockReturnValue(null);
  onTestFinished(() => vi.restoreAllMocks());
  const { warnings } = await read(await buildScan(invoice), true);
  expect(warnings).toMatchObject([{ code: 'NEEDS_OCR', message: expect.stringContaining('npm install tesseract.js') }]);
});

test('a missing or corrupt language is an error that names it', async () => {
  const languagePath = mkdtempSync(join(tmpdir(), 'ocr-'));
  onTestFinished(() => rmSync(languagePath, { recursive: true }));
  writeFileSync(join(languagePath, 'bad.traineddata'), 'not a language');
  const scan = await buildScan(invoice);
  const failure = (code, text) => ({ code, message: expect.stringContaining(text) });
  await expect(read(scan, { languages: ['none'] })).rejects.toMatchObject(failure('BAD_OPTION', 'data/none'));
  await expect(read(scan, { languages: ['../eng'] })).rejects.toMatchObject(failure('BAD_OPTION', '../eng'));
  await expect(read(scan, { languages: ['bad'], languagePath })).rejects.toMatchObject(failure('IO_ERROR', 'bad'));
  for (const languages of [
    ['eng', 'bad'],
    ['bad', 'eng'],
  ]) {
    await expect(read(scan, { languages, languagePath })).rejects.toMatchObject(failure('IO_ERROR', 'bad.traineddata'));
  }
  for (const path of [join(languagePath, 'missing'), join(languagePath, 'bad.traineddata')]) {
    await expect(read(scan, { languagePath: path })).rejects.toMatchObject(failure('BAD_OPTION', path));
  }
});

test('a timeout signals an engine that never answers', async () => {
  const engine = vi.fn(() => new Promise(() => {}));
  const scan = await buildScan(invoice);
  await expect(read(scan, { engine, dpi: 50 }, { limits: { timeMs: 1000 } })).rejects.toMatchObject({
    code: 'TIMEOUT',
  });
  expect(engine.mock.calls[0][1].signal.aborted).toBe(true);
});

test('an abort stops Tesseract, and the page that waited behind it is read', async () => {
  const engine = tesseract.loadInstalledEngine(['eng']);
  const stopper = new AbortController();
  const blank = { width: 50, height: 50, data: new Uint8Array(2500).fill(255) };
  const ask = (signal) => engine(blank, { dpi: 300, languages: ['eng'], signal }, '11');
  const [stopped, next] = [ask(stopper.signal), ask(new AbortController().signal)];
  queueMicrotask(() => stopper.abort());
  await expect(stopped).rejects.toThrow('terminated');
  expect(await next).toEqual([]);
});
