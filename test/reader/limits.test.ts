import { expect, test } from 'vitest';
import { onePage, TestPdf, writeObjects } from '../support/pdf.ts';
import { numberedPages, pageTexts, readAll } from './read.ts';

/** Each form draws the next `copies` times. */
const nestedForms = (depth, copies) =>
  onePage((page, pdf) => {
    let inner = pdf.stream('0 0 1 1 re f', '/Subtype /Form');
    for (let level = 0; level < depth; level++)
      inner = pdf.stream('/X Do '.repeat(copies), `/Subtype /Form /Resources << /XObject << /X ${inner} >> >>`);
    page.resource('XObject', 'X', inner).raw('/X Do');
  });

function padded(bytes, copies) {
  const pdf = new TestPdf({ compress: true });
  pdf.page({ entries: `/Contents [${`${pdf.stream(' '.repeat(bytes))} `.repeat(copies)}]` });
  return pdf.bytes();
}

const deepTree = writeObjects([
  '<< /Pages 2 0 R >>',
  ...Array.from({ length: 200 }, (_, i) => `<< /Kids [${i + 3} 0 R] >>`),
  '<< /Type /Page >>',
]);

test.each([
  ['streamBytes', 'one stream', padded(20_000, 1), { streamBytes: 10_000 }],
  ['streamBytes', 'many streams', padded(4000, 3), { streamBytes: 10_000 }],
  ['operators', 'forms that multiply', nestedForms(40, 2), { operators: 100_000 }],
  ['operators', 'a short page', onePage((page) => page.raw('q Q '.repeat(100))), { operators: 100 }],
  ['operators', 'a huge array', onePage(() => {}, { entries: `/A [${'1 '.repeat(99_999)}]` }), { operators: 1000 }],
  ['glyphs', 'text', onePage((page) => page.text('a'.repeat(101), 0, 0)), { glyphs: 100 }],
  ['depth', 'forms', nestedForms(101, 1), {}],
  ['depth', 'arrays', onePage(() => {}, { entries: `/A ${'['.repeat(50_000)}` }), {}],
  ['depth', 'the page tree', deepTree, {}],
])('limits.%s stops %s', async (limit, _, bytes, limits) => {
  await expect(readAll(bytes, { limits })).rejects.toMatchObject({
    code: 'LIMIT_EXCEEDED',
    message: expect.stringContaining(`limits.${limit}`),
  });
});

test('a limit can be raised', async () => {
  expect((await readAll(deepTree, { limits: { depth: 300 } })).texts).toEqual(['']);
});

test('a timeout stops a page midway, and the next document works', async () => {
  const limits = { timeMs: 50, operators: Number.MAX_SAFE_INTEGER };
  await expect(readAll(nestedForms(60, 2), { limits })).rejects.toMatchObject({ code: 'TIMEOUT' });
  expect((await readAll(numberedPages(2))).texts).toEqual(pageTexts(2));
});
