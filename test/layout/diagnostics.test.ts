import { expect, test } from 'vitest';
import { BODY, buildDocument, paragraph, prose } from './pages.ts';

const readPage = async (draw) => (await buildDocument(1, draw)).pages[0];

test('prose in two columns, with a small picture, has no diagnostic', async () => {
  const page = await readPage((page) => {
    for (const x of [72, 320]) paragraph(page, 'Body', x, 100, { lines: 20, width: 220 });
    page.image(72, 400, 200, 520);
  });
  expect(page.diagnostics).toEqual([]);
});

test('rows that are read across wide gaps make the order uncertain', async () => {
  const draw = (page) => {
    paragraph(page, 'Body', 72, 100);
    for (const y of [180, 192, 204, 216]) page.text('Mill on the river', 72, y, BODY).text('Old bridge', 300, y, BODY);
  };
  const { pages } = await buildDocument(1, draw, { tables: false });
  expect(pages[0].diagnostics.map(({ code }) => code)).toEqual(['ORDER_UNCERTAIN']);
});

test('identifiers do not make a text layer poor', async () => {
  const lines = Array.from({ length: 30 }, (_, i) => `Call getValue(row_${i}) and setName(a_b) with maxCount=${i}.`);
  expect((await readPage((page) => page.lines(lines, 72, 100, BODY))).diagnostics).toEqual([]);
});

test.each([
  [
    'ORDER_UNCERTAIN',
    'paragraphs that start in mid-sentence',
    (page) => [100, 180, 260, 340].map((y) => paragraph(page, 'and', 72, y)),
  ],
  [
    'ORDER_UNCERTAIN',
    'the halves of a sentence with a paragraph between them',
    (page) => {
      paragraph(page, 'Body', 72, 100, { ending: 'and' });
      paragraph(page, 'Other', 72, 180);
      paragraph(page, 'then', 72, 260);
    },
  ],
  [
    'TEXT_LAYER_POOR',
    'misread words in the hidden text of a scan',
    (page) =>
      page.lines(
        prose('Body', 12, 400).map((line) => line.replace('bridges', 'br1dges')),
        72,
        100,
        { ...BODY, state: '3 Tr' },
      ),
  ],
  [
    'TEXT_LAYER_POOR',
    'garbled words',
    (page) =>
      page.lines(
        prose('Body', 12, 400).map((line) => line.replaceAll(/(?<=\w)[ei]/g, '~')),
        72,
        100,
        BODY,
      ),
  ],
  [
    'TABLE_AMBIGUOUS,TEXT_IN_PICTURE',
    "a picture under a table's caption",
    (page) => paragraph(page, 'Body', 72, 100).text('Table 2: Rainfall', 72, 200, BODY).image(72, 210, 400, 330),
  ],
])('%s is reported for %s, and raises the complexity', async (code, _, draw) => {
  const page = await readPage(draw);
  expect(page.diagnostics.map((diagnostic) => diagnostic.code)).toEqual(code.split(','));
  expect(page.complexity).toBeGreaterThan(0.5);
});
