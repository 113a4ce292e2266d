import { describe, expect, test } from 'vitest';
import { extract } from '../../src/index.ts';
import { onePage, TestPdf } from '../support/pdf.ts';
import { drawRows, drawRules, getTables, PROSE, SALES, SIZE, XS } from './support.ts';

const drawGrid = (page, top, rows = SALES) => drawRules(page, drawRows(page, rows, { top }), XS);
const drawProse = (page, baseline) => page.lines(PROSE, 72, baseline, { size: SIZE, leading: 12 });
const drawUnder =
  (lines, rows = SALES) =>
  (page) => {
    for (const [index, [text, options]] of lines.toReversed().entries())
      page.text(text, 72, 190 - 20 * index, { size: SIZE, ...options });
    drawGrid(page, 200, rows);
    drawProse(page, 400);
  };
const HEADING = { size: 14, font: 'Helvetica-Bold' };

describe('title and units', () => {
  test.each([
    [[['Table 2. Sales by region (in thousands). Returns are excluded.']], 'Sales by region', 'in thousands'],
    [[['Table 2']], 'Table 2', null],
    [
      [['Regional sales', HEADING], ['(Unaudited)'], ['(In millions, except prices)']],
      'Regional sales',
      'In millions, except prices',
    ],
    [[['Regional sales', HEADING], ['Year ended March 31, 2026']], 'Regional sales', null],
    [
      [['Costs rose by $5 million. Sales of Acme Inc. Europe were as follows (in millions):']],
      'Sales of Acme Inc. Europe',
      'in millions',
    ],
    [[['The following table shows the sales of each region. They are not audited.']], 'Sales of each region', null],
    [[['Le tableau suivant donne les ventes.']], 'Le tableau suivant donne les ventes', null],
    [[['Sales by region']], 'Sales by region', null],
    [[['Costs rose by $5 million in the year.']], null, null],
  ])('under %j', async (lines, title, units) => {
    expect(await getTables(drawUnder(lines))).toMatchObject([{ title, units }]);
    const result = await extract(onePage(drawUnder(lines)));
    expect([...result.tables, ...result.pages[0].tables]).toMatchObject([
      { title, units },
      { title, units },
    ]);
  });

  test.each([
    [['(Dollars in millions)', 'North', 'South', 'East'], 'Dollars in millions'],
    [['EUR million', 'North', 'South', 'East'], 'EUR million'],
    [["US$'000", 'North', 'South', 'East'], "US$'000"],
    [['Region (in USD)', 'North', 'South', 'East'], 'in USD'],
    [['Region', '£m', '£m', '£m'], '£m'],
    [['Region', 'Units', 'Sales ($m)', 'Total'], null],
  ])('the header %j gives the units %j', async (header, units) => {
    expect(await getTables(drawUnder([], SALES.with(0, header)))).toMatchObject([{ units }]);
  });

  test('a series of tables shares one title, across pages too', async () => {
    const pdf = new TestPdf();
    drawGrid(pdf.page().text('The following tables show the sales of each year:', 72, 90, { size: SIZE }), 100);
    drawGrid(pdf.page(), 100);
    const { tables } = await extract(pdf.bytes());
    expect(tables.map(({ title }) => title)).toEqual(['Sales of each year', 'Sales of each year']);
  });

  test('a distant heading is no title', async () => {
    const tables = await getTables((page) => {
      drawUnder([])(page);
      page.text('Appendix', 72, 90, HEADING);
    });
    expect(tables).toMatchObject([{ title: null }]);
  });
});

describe('captions', () => {
  test.each([
    ['over', -8],
    ['under', 100],
  ])('that stand %s stacked tables go to their own', async (_, offset) => {
    const tables = await getTables((page) => {
      for (const [index, top] of [100, 222].entries()) {
        const xs = index === 0 ? XS : [72, 140, 250, 340, 420];
        drawRules(page, drawRows(page, SALES, { top, xs }), xs, xs);
        page.text(`Table ${index + 1}: Sales`, 72, top + offset, { size: SIZE });
      }
    });
    expect(tables.map(({ caption }) => caption)).toEqual(['Table 1: Sales', 'Table 2: Sales']);
  });

  test('"Tablet" is no label', async () => {
    const rows = SALES.with(2, ['Tablet', '7', '11.25', '78.75']);
    expect(await getTables(drawUnder([['Tablet sales']], rows))).toMatchObject([{ rows, caption: null }]);
  });

  test('a note that is only a label takes the text after it', async () => {
    const tables = await getTables((page) => {
      drawGrid(page, 100);
      page.text('Key:', 72, 194, { size: SIZE }).text('Prices are in force from March.', 100, 212, { size: SIZE });
    });
    expect(tables[0].notes.join(' ')).toBe('Key: Prices are in force from March.');
  });
});
