import { expect, test } from 'vitest';
import { tablesToHtml, tablesToMarkdown, toRows } from '../../src/index.ts';
import { drawRows, drawRules, getPage, getTables, SALES, SIZE as size, XS } from './support.ts';

const HEBREW = `<< /Type /Font /Subtype /Type1 /BaseFont /Hebrew /FirstChar 97 /Widths [500 500 500 500]
  /Encoding << /Differences [97 /uni05D0 /uni05D1 /uni05D2 /uni05D3] >> >>`;

test('a cell with no letters reads the way that its table does', async () => {
  const [table] = await getTables((page) => {
    page.resource('Font', 'Hebrew', HEBREW);
    for (const [row, drawn] of ['0.5 ± 9.4', '(4.5) 12', ')4.5( 12', '1 234 567'].entries()) {
      page.raw(`BT /Hebrew 10 Tf 400 ${680 - 16 * row} Td (${'abcd'[row].repeat(3)}) Tj ET`);
      page.text(drawn, 310, 112 + 16 * row, { size });
    }
    drawRules(page, [100, 116, 132, 148, 164], XS.slice(2), XS.slice(2));
  });
  expect(table.rows.map((row) => row[1])).toEqual(['9.4 ± 0.5', '12 (4.5)', '12 (4.5)', '1 234 567']);
  expect(table.cells[1].words.map((word) => word.text)).toEqual(['9.4', '±', '0.5']);
});

test('only a cell with a raised letter has spans, which tell it from the value', async () => {
  const [table] = await getTables((page) => {
    const ys = drawRows(page, SALES);
    page.text('a', XS[3] - 4, ys[1] + 7, { size: 6 });
    drawRules(page, ys, XS);
  });
  expect(table.cells.filter((cell) => cell.spans)).toMatchObject([
    {
      text: '3.50a',
      spans: [
        { text: '3.50', script: null },
        { text: 'a', script: 'super' },
      ],
    },
  ]);
  expect(tablesToMarkdown([table])).toContain('| 3.50<sup>a</sup> |');
  expect(tablesToHtml([table])).toContain('<td>3.50<sup>a</sup></td>');
  expect(toRows(table)[1][2]).toBe('3.50a');
});

test('words have the boxes that they have on the page', async () => {
  const page = await getPage((it) => drawRows(it, [...SALES, ['Far north', '3', '1.00', '3.00']]));
  const words = page.words().map(({ text, x0, top, x1, bottom }) => ({ text, x0, top, x1, bottom }));
  expect(page.tables()[0].cells.flatMap((cell) => cell.words)).toEqual(expect.arrayContaining(words));
});

test('saying where a table and its columns are makes it no less sure', async () => {
  const page = await getPage((it) => drawRules(it, drawRows(it, SALES), XS));
  const [{ confidence }] = page.tables();
  const area = { x0: 60, top: 90, x1: 470, bottom: 190 };
  const columns = XS.slice(1, -1);
  for (const options of [{ area }, { columns }, { area, columns }]) {
    expect(page.tables(options)[0].confidence).toBeGreaterThanOrEqual(confidence);
  }
});
