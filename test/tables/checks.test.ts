import { describe, expect, test } from 'vitest';
import { extract } from '../../src/index.ts';
import { onePage, TestPdf } from '../support/pdf.ts';
import { drawRows, drawRules, SALES, XS } from './support.ts';

const drawGrid = (page, rows, top = 100, xs = XS.slice(0, rows[0].length + 1)) =>
  drawRules(page, drawRows(page, rows, { top, xs }), xs, xs);
const getContentChecks = ({ diagnostics }) => diagnostics.filter(({ code }) => /HEADER|MISFIT|TOTAL/.test(code));
async function getCodes(rows) {
  const { pages } = await extract(onePage((page) => drawGrid(page, rows)));
  expect(pages[0].tables.map((table) => table.rows)).toEqual([rows]);
  return getContentChecks(pages[0]).map(({ code }) => code);
}

test('columns of numbers need a header', async () => {
  expect(await getCodes(SALES)).toEqual([]);
  expect(await getCodes(SALES.slice(1))).toEqual(['TABLE_NO_HEADER']);
});

test.each([
  ['$ 12 $ 14', ['TABLE_ROW_MISFIT']],
  ['12 14', ['TABLE_ROW_MISFIT']],
  ['12 (1.4)', []],
  ['12 - 14', []],
  ['1 214', []],
  ['n/a', []],
])('the cell %j among single numbers gives %j', async (text, codes) => {
  expect(await getCodes([...SALES, ['Centre', text, '1.00', '2.00']])).toEqual(codes);
});

test('a header in the body is a misfit', async () => {
  expect(await getCodes([...SALES, ...SALES])).toEqual(['TABLE_ROW_MISFIT']);
});

describe('totals', () => {
  const toRows = (text) => [['Item', 'Amount'], ...text.split('; ').map((row) => row.split('='))];

  test.each([
    'Rent=1,200; Wages=(200); Power=—; Water=50; Total=1,050',
    'Rent=10.3; Wages=10.3; Power=10.3; Total=31.0',
    'Rent=100; Wages=200; Subtotal=300; Power=40; Water=60; Subtotal=100; Tax=25; Total=425',
    'Desk=100.00; Lamp=200.00; Subtotal=300.00; Discount=30.00; Tax=54.00; Shipping=5.00; Total=329.00',
    'Land=500; Cash=185; Less loans=87; Net current assets=98; Total=598',
    'North=4.5; South=6.5; East=5.0; Total=5.4',
    'Cash=100; Land=200; Total liabilities=900',
  ])('%s is accepted', async (text) => {
    expect(await getCodes(toRows(text))).toEqual([]);
  });

  test.each([
    'Rent=1,200; Wages=200; Water=50; Total=1,950',
    'Rent=10.30; Wages=10.30; Power=10.30; Total=31.00',
    'Assets:=; Cash=100; Land=200; Total assets=900',
  ])('%s does not add up', async (text) => {
    expect(await getCodes(toRows(text))).toEqual(['TABLE_TOTAL_MISMATCH']);
  });

  test.each([
    ['100', 0],
    ['160', 1],
  ])('a total of %s is checked against the rows of both pages', async (total, count) => {
    const pdf = new TestPdf();
    drawGrid(pdf.page(), toRows('Rent=10; Wages=20; Power=30'), 660);
    drawGrid(pdf.page(), toRows(`Water=15; Post=25; Total=${total}`));
    const { pages } = await extract(pdf.bytes());
    const { x0, top, x1, bottom } = pages[1].tables[0].cells.at(-1);
    const diagnostic = {
      code: 'TABLE_TOTAL_MISMATCH',
      message: expect.stringContaining('rows[6][1]'),
      box: { x0, top, x1, bottom },
    };
    expect(pages.map(getContentChecks)).toEqual([[], new Array(count).fill(diagnostic)]);
  });
});
