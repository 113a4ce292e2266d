import { expect, onTestFinished, test, vi } from 'vitest';
import * as tesseract from '#platform/tesseract';
import { Engines } from '../../src/engines/selection/index.ts';
import { extract, open, toText } from '../../src/index.ts';
import { onePage, TestPdf } from '../support/pdf.ts';
import {
  addImage,
  createPhotograph,
  drawOutlines,
  drawTable,
  ROWS,
  renderDrawing,
  SENTENCE,
  TABLE_SIZE,
} from './pictures.ts';

const CLOSING = 'No district reported a loss.';
const OUTLINED = ['Samples were filtered on the day of collection,', 'and were frozen for later analysis.'];
const ADDRESS = ['14 Harbour Road, Whitby', 'Telephone 01947 555 010', 'Registered in England and Wales'];

const tableImage = await renderDrawing(drawTable, TABLE_SIZE);
const outlines = await renderDrawing((page) => page.lines(OUTLINED, 4, 14), { width: 300, height: 36 }, 300);

const drawText = (page) => page.text(SENTENCE, 72, 100).text(CLOSING, 72, 400);
const buildPage = (image, width, height) =>
  onePage((page, pdf) => drawText(page).image(72, 150, 72 + width, 150 + height, addImage(pdf, image)));
const tablePage = buildPage(tableImage, 330, 100);
const outlinedPage = onePage((page) => drawOutlines(drawText(page), outlines, 68, 150));
const getMessages = ({ pages }) => pages[0].diagnostics.map(({ code, message }) => `${code}: ${message}`);
const createEngine = (lines = []) => vi.fn(async () => lines);

test('a pictured table is a table between the real text, which keeps its font', async () => {
  const result = await extract(tablePage, { chars: true });
  const [page] = result.pages;
  expect(result.tables.map(({ rows }) => rows)).toEqual([ROWS]);
  expect(page.blocks.map(({ kind }) => kind)).toEqual(['paragraph', 'table', 'paragraph']);
  expect([page.engine, result.warnings]).toEqual(['reader', []]);
  expect(getMessages(result).join()).not.toContain('TEXT_IN_PICTURE');
  const word = page.blocks[1].lines.flatMap(({ words }) => words).find(({ text }) => text === 'Region');
  expect([Math.abs(word.x0 - 84) < 2, word.confidence > 0.8]).toEqual([true, true]);
  expect(page.blocks[2].lines[0]).toMatchObject({ text: CLOSING, spans: [{ font: 'Helvetica' }] });
});

test('a table that is pictured sideways, or in strips, is read', async () => {
  const sideways = onePage((page, pdf) =>
    drawText(page).resource('XObject', 'T', addImage(pdf, tableImage)).raw('q 0 330 -100 0 200 30 cm /T Do Q'),
  );
  const strips = onePage((page, pdf) => {
    const { width, height, data } = tableImage;
    for (let y = 0; y < height; y += 20) {
      const strip = { width, height: Math.min(20, height - y), data: data.subarray(y * width, (y + 20) * width) };
      const [top, bottom] = [y, y + strip.height].map((row) => 150 + (100 * row) / height);
      page.image(72, top, 402, bottom, addImage(pdf, strip));
    }
    drawText(page);
  });
  for (const bytes of [sideways, strips]) expect((await extract(bytes)).tables.map(({ rows }) => rows)).toEqual([ROWS]);
});

test('light text that fills separate dark cells is read', async () => {
  const header = ['District name', 'Product line', 'Units in total', 'Mean prices'];
  const image = await renderDrawing((page) => {
    drawTable(page);
    for (const [c, text] of header.entries()) {
      page.fill(5 + 80 * c, 6, 84 + 80 * c, 28, [0.3, 0.3, 0.3]);
      page.text(text, 9 + 80 * c, 21, { size: 11, font: 'Helvetica-Bold', color: [1, 1, 1] });
    }
  }, TABLE_SIZE);
  expect((await extract(buildPage(image, 330, 100))).tables[0].rows).toEqual([header, ...ROWS.slice(1)]);
});

test('outlined text is a paragraph, and no longer a figure', async () => {
  const { pages } = await extract(outlinedPage, { boxes: 'tight' });
  expect(pages[0].blocks.map(({ text }) => text)).toEqual([SENTENCE, OUTLINED.join(' '), CLOSING]);
});

test('outlines under invisible text are not read twice', async () => {
  const bytes = onePage((page) => drawOutlines(page, outlines, 68, 150).lines(OUTLINED, 72, 164, { state: '3 Tr' }));
  const engine = createEngine();
  expect(getMessages(await extract(bytes, { ocr: { engine } }))).toEqual([]);
  expect(engine).not.toHaveBeenCalled();
});

test('a letterhead under the text of every page is read once, without its emblem', async () => {
  const stationery = await renderDrawing(
    (page) => page.fill(72, 30, 200, 110).lines(ADDRESS, 400, 50, { size: 10 }),
    { width: 612, height: 792 },
    150,
  );
  const pdf = new TestPdf();
  const image = addImage(pdf, stationery);
  for (const y of [200, 300]) pdf.page().image(0, 0, 612, 792, image).text(SENTENCE, 72, y);
  const engine = vi.fn((pixels, request) => tesseract.loadInstalledEngine(['eng'])(pixels, request, '6'));
  await using document = await open(pdf.bytes());
  for await (const page of document.pages({ ocr: { engine } }))
    expect(page.text().split(/\n+/)).toEqual([...ADDRESS, SENTENCE]);
  expect(engine).toHaveBeenCalledOnce();
});

test('a photograph, and a logo with a slogan, give no text and no diagnostic', async () => {
  const logo = await renderDrawing(
    (page) =>
      page
        .text('Northern Harbour', 10, 30, { size: 26, font: 'Helvetica-Bold' })
        .text('Shipping and storage for the whole coast', 10, 50),
    { width: 250, height: 60 },
  );
  for (const bytes of [buildPage(createPhotograph(), 330, 200), buildPage(logo, 250, 60)]) {
    const result = await extract(bytes);
    expect([toText(result), getMessages(result)]).toEqual([`${SENTENCE}\n\n${CLOSING}\n`, []]);
  }
});

test('a page that is one photograph gives no text', async () => {
  const bytes = onePage((page, pdf) => page.image(0, 0, 100, 60, addImage(pdf, createPhotograph(300, 180))), {
    width: 100,
    height: 60,
  });
  expect(toText(await extract(bytes))).toBe('');
});

test('a chart gets a diagnostic instead of OCR', async () => {
  const chart = await renderDrawing((page) => {
    for (const [i, [region, product]] of ROWS.entries())
      page
        .text(`${region} ${product} sold`, 4, 18 + 24 * i, { size: 9 })
        .fill(120, 6 + 24 * i, 200 + 25 * i, 24 + 24 * i);
  }, TABLE_SIZE);
  const engine = createEngine();
  expect(getMessages(await extract(buildPage(chart, 330, 100), { ocr: { engine } }))).toEqual([
    expect.stringMatching(/^TEXT_IN_PICTURE.*part of a graphic/),
  ]);
  expect(engine).not.toHaveBeenCalled();
});

test('a page with no such region is not rendered, nor is any page with OCR off', async () => {
  const loadPdfium = vi.spyOn(Engines.prototype, 'pdfium');
  onTestFinished(() => vi.restoreAllMocks());
  await extract(buildPage(tableImage, 100, 30));
  await extract(tablePage, { ocr: false });
  expect(loadPdfium).not.toHaveBeenCalled();
  await extract(tablePage, { ocr: { engine: createEngine() } });
  expect(loadPdfium).toHaveBeenCalled();
});

test.each([false, { regions: false }])('with ocr set to %j, each region has a diagnostic', async (ocr) => {
  const [pictured, outlined] = await Promise.all([tablePage, outlinedPage].map((bytes) => extract(bytes, { ocr })));
  expect(pictured.pages[0].diagnostics).toMatchObject([
    { code: 'TEXT_IN_PICTURE', box: { x0: 72, top: 150, x1: 402, bottom: 250 } },
  ]);
  expect(getMessages(outlined)).toEqual([expect.stringContaining('drawn as outlines')]);
});

test('with OCR off, a picture with the caption of a figure has no diagnostic', async () => {
  const bytes = onePage((page, pdf) =>
    drawText(page).image(72, 150, 402, 250, addImage(pdf, createPhotograph())).text('Figure 1: The harbour', 72, 266),
  );
  expect(getMessages(await extract(bytes, { ocr: false }))).toEqual([]);
});

test('English OCR leaves the pictures of a page in another script unread', async () => {
  const bytes = onePage((page, pdf) =>
    page
      .text('αβγδε ζηθικ λνξοπ ρστυφ', 72, 100, { font: 'Symbol' })
      .image(72, 150, 402, 250, addImage(pdf, tableImage)),
  );
  expect(getMessages(await extract(bytes))).toContainEqual(expect.stringContaining('set the OCR language'));
});

test('a region that cannot be read keeps the real text, and says why', async () => {
  const readWith = (confidence) => {
    const engine = createEngine([[{ text: 'Regiorn', confidence, x0: 50, top: 50, x1: 200, bottom: 80 }]]);
    return extract(tablePage, { ocr: { engine } });
  };
  const unsure = await readWith(0.5);
  expect([toText(unsure), getMessages(unsure)]).toEqual([
    `${SENTENCE}\n\n${CLOSING}\n`,
    [expect.stringContaining('OCR in eng could not read it')],
  ]);
  expect(getMessages(await readWith(0.75))).toContainEqual(expect.stringMatching(/^OCR_UNCERTAIN.*75%/));
  const limited = await extract(tablePage, { limits: { pixels: 1000 } });
  expect(getMessages(limited)).toEqual([expect.stringContaining('limits.pixels')]);
  vi.spyOn(tesseract, 'loadInstalledEngine').mockReturnValue(null);
  onTestFinished(() => vi.restoreAllMocks());
  expect(getMessages(await extract(tablePage))).toEqual([expect.stringContaining('npm install tesseract.js')]);
});

test('a scan on an oversized page gives its table', async () => {
  const scan = await renderDrawing(drawTable, { width: 340, height: 480 }, 170);
  const size = { width: 2720, height: 3840 };
  const bytes = onePage((page, pdf) => page.image(0, 0, size.width, size.height, addImage(pdf, scan)), size);
  expect((await extract(bytes)).tables.map(({ rows }) => rows)).toEqual([ROWS]);
});

test('lines that are set so tightly that they touch are read whole and in order', async () => {
  const phrases = ['Heavy dredging gave the quay', 'Both light tackle and ballast', 'Judging by the happy pilots'];
  const lines = Array.from({ length: 18 }, (_, i) => `${phrases[i % 3]} in ${1950 + i}`);
  const size = { width: 180, height: 180 };
  const scan = await renderDrawing(
    (page) => page.lines(lines, 10, 20, { font: 'Times-Roman', size: 10, leading: 8.6 }),
    size,
  );
  await using pdf = await open(onePage((page, file) => page.image(0, 0, 180, 180, addImage(file, scan)), size));
  expect((await pdf.page(1, { ocr: true })).text().split('\n')).toEqual(lines);
});
