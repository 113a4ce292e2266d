import { expect, test } from 'vitest';
import { extract, extractPages, open } from '../../src/index.ts';
import { numberedPages } from '../reader/read.ts';
import { onePage, TestPdf } from '../support/pdf.ts';

/** `10 ** depth` calls of a form that does nothing but take time. */
function drawNestedForms(page, pdf, depth) {
  let form = pdf.stream('q Q '.repeat(100), '/Subtype /Form /BBox [0 0 9 9]');
  for (let level = 0; level < depth; level++)
    form = pdf.stream('/X Do '.repeat(10), `/Subtype /Form /BBox [0 0 9 9] /Resources << /XObject << /X ${form} >> >>`);
  return page.resource('XObject', 'X', form).raw('/X Do');
}

const ENDLESS_PAGE = onePage((page, pdf) => drawNestedForms(page, pdf, 12));
const limits = { operators: Infinity };

test.each(['auto', 'pdfium'])('a timer aborts a page that never ends (%s)', async (engine) => {
  const signal = AbortSignal.timeout(50);
  await expect(extract(ENDLESS_PAGE, { signal, limits, engine })).rejects.toMatchObject({ code: 'ABORTED' });
});

test('timeMs ends a page that never ends', async () => {
  await expect(extract(ENDLESS_PAGE, { limits: { ...limits, timeMs: 50 } })).rejects.toMatchObject({ code: 'TIMEOUT' });
});

test('extract rejects if its timer expired during synchronous work', async () => {
  const signal = AbortSignal.timeout(200);
  const onProgress = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 250);
  await expect(extract(numberedPages(1), { signal, onProgress })).rejects.toMatchObject({ code: 'ABORTED' });
});

test('extractPages yields nothing after an abort on its last page', async () => {
  const controller = new AbortController();
  const pages = extractPages(numberedPages(1), { signal: controller.signal, onProgress: () => controller.abort() });
  await expect(pages.next()).rejects.toMatchObject({ code: 'ABORTED' });
});

test.each([
  ['page', 1],
  ['search', 'Page'],
  ['outline', undefined],
  ['flatOutline', undefined],
  ['attachments', undefined],
  ['fields', undefined],
])('a pending %s() rejects after an abort', async (method, argument) => {
  const controller = new AbortController();
  await using pdf = await open(numberedPages(1), { signal: controller.signal });
  const pending = pdf[method](argument);
  controller.abort();
  await expect(pending).rejects.toMatchObject({ code: 'ABORTED' });
});

test('a page that loads while a slow one has yielded does not mix with it', async () => {
  const file = new TestPdf();
  drawNestedForms(file.page().text('before', 72, 100), file, 4).text('after', 72, 114);
  file.page().text('second', 72, 100);
  await using pdf = await open(file.bytes());
  const loadLater = new Promise((resolve) => setTimeout(() => resolve(pdf.page(2))));
  const pages = await Promise.all([pdf.page(1), pdf.page(2), loadLater]);
  expect(pages.map((page) => page.text())).toEqual(['before\nafter', 'second', 'second']);
});
