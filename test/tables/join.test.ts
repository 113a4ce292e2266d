import { expect, test } from 'vitest';
import { extract } from '../../src/index.ts';
import { TestPdf } from '../support/pdf.ts';
import { drawRows, drawRules, XS } from './support.ts';

const HEADER = ['Payee', 'Debit', 'Credit', 'Balance'];
const entries = (from, credits = true) =>
  Array.from({ length: 6 }, (_, i) => [
    `Shop ${from + i}`,
    ...(credits && i % 2 ? ['', '5.00'] : ['7.50', '']),
    `${900 - from - i}.25`,
  ]);

async function twoPages(first, second, { ruled = false, between = (_page) => {} } = {}) {
  const pdf = new TestPdf();
  for (const [rows, top] of [
    [first, 620],
    [second, 90],
  ]) {
    const page = pdf.page().text(`Page ${pdf.pages.length} of 2`, 280, 770, { size: 9 });
    const ys = drawRows(page, rows, { top });
    if (ruled) drawRules(page, ys, XS);
  }
  between(pdf.pages[1]);
  return extract(pdf.bytes());
}

test('a repeated header is dropped, and each row keeps its page', async () => {
  const { tables, pages } = await twoPages([HEADER, ...entries(0)], [HEADER, ...entries(6)]);
  expect(tables).toMatchObject([{ rows: [HEADER, ...entries(0), ...entries(6)], headerRows: 1 }]);
  expect(tables[0].rowPages.join('')).toBe('1111111222222');
  expect(tables[0].cells.at(-1)).toMatchObject({ row: 12, col: 3, text: '889.25' });
  expect(pages.map((page) => page.tables[0].rows.length)).toEqual([7, 7]);
});

test.each([true, false])('a part with no header and a blank column goes on (ruled: %s)', async (ruled) => {
  const { tables } = await twoPages([HEADER, ...entries(0)], entries(6, false), { ruled });
  expect(tables.map((table) => table.rows)).toEqual([[HEADER, ...entries(0), ...entries(6, false)]]);
  expect(tables[0].cells).toHaveLength(13 * 4);
});

test('another header starts another table', async () => {
  const { tables } = await twoPages([HEADER, ...entries(0)], [['Item', 'Cost', 'Tax', 'Sum'], ...entries(6)]);
  expect(tables).toHaveLength(2);
});

test.each([
  ['Savings account', 2],
  ['Table 2. Savings', 2],
  ['Table 1 (continued)', 1],
])('"%s" between the parts leaves %i', async (text, count) => {
  const between = (page) => page.text(text, 76, 82, { font: 'Helvetica-Bold' });
  expect((await twoPages([HEADER, ...entries(0)], [HEADER, ...entries(6)], { between })).tables).toHaveLength(count);
});

test.each([
  ['words', ['Card payment to the', '7.50', '', '880.25'], ['corner grocery', '', '', '']],
  ['a figure', ['Shop 6', '7.50', '', '880.2'], ['', '', '', '5']],
])('a row that the page break cuts in %s is one row', async (_, start, rest) => {
  const { tables, pages } = await twoPages([HEADER, ...entries(0), start], [HEADER, rest, ...entries(7)], {
    ruled: true,
  });
  const whole = start.map((text, col) => (rest[col] ? `${text}\n${rest[col]}` : text));
  expect(tables.map((table) => table.rows)).toEqual([[HEADER, ...entries(0), whole, ...entries(7)]]);
  expect(tables[0].cells.map((cell) => cell.text)).toEqual(tables[0].rows.flat());
  expect(tables[0].rowPages.join('')).toBe('11111111222222');
  expect(pages[0].tables[0].rows.at(-1)).toEqual(start);
});

test.each([[['Savings', '', '', '']], [['', '', '', '895.25']]])(
  '%j after a page break is a row of its own',
  async (row) => {
    const { tables } = await twoPages([HEADER, ...entries(0)], [HEADER, row, ...entries(7)], { ruled: true });
    expect(tables[0].rows[7]).toEqual(row);
  },
);

function drawGrid(page, rows, top) {
  drawRules(page, drawRows(page, rows, { top }), XS);
  return page;
}

async function countTables(...draws) {
  const pdf = new TestPdf();
  for (const draw of draws) draw(pdf.page());
  return (await extract(pdf.bytes())).tables.length;
}

test.each([
  ['Table 2: Forward rates', 2],
  ['Table 2: Test suite results', 2],
  ['Table 2 (continued)', 2],
  ['Table 1: Continued fractions', 2],
  ['Table 1 continued', 1],
  ['Table 1: Sales (cont.)', 1],
  ['Table 1: Sales', 1],
])('"%s" after "Table 1: Sales" leaves %i', async (caption, count) => {
  const draw = (text, from) => (page) =>
    drawGrid(page.text(text, 72, 292, { size: 10 }), [HEADER, ...entries(from)], 300);
  expect(await countTables(draw('Table 1: Sales', 0), draw(caption, 6))).toBe(count);
});

test.each([
  [204818, 2],
  [204817, 1],
])('the table of invoice %i after that of 204817 leaves %i', async (number, count) => {
  const draw = (id, from) => (page) => {
    const rows = [HEADER, ...[0, 6, 12, 18, 24, 30].flatMap((offset) => entries(from + offset))];
    drawGrid(page.text(`Invoice no. ${id}`, 72, 40, { size: 10 }), rows, 100);
  };
  expect(await countTables(draw(204817, 0), draw(number, 40))).toBe(count);
});

test.each([
  [[['Total', '22.50', '15.00', '']], 2],
  [[], 1],
])('a table with room under it that ends in %j leaves %i', async (lastRows, count) => {
  const draw = (from) => (page) => drawGrid(page, [HEADER, ...entries(from), ...lastRows], 100);
  expect(await countTables(draw(0), draw(6))).toBe(count);
});

test('a footer that moves between pages does not separate the parts', async () => {
  const draw = (rows, top, baseline) => (page) =>
    drawGrid(page, rows, top).text('Copyright Acme Bank', 72, baseline, { size: 10 });
  expect(await countTables(draw([HEADER, ...entries(0)], 570, 710), draw(entries(6), 90, 765))).toBe(1);
});

test('a single ruled row on the next page is joined', async () => {
  const { tables } = await twoPages([HEADER, ...entries(0)], entries(6).slice(0, 1), { ruled: true });
  expect(tables.map(({ rows }) => rows)).toEqual([[HEADER, ...entries(0), entries(6)[0]]]);
});

test('the end of a cell and one more row on the next page are joined, with no header', async () => {
  const start = ['Card payment to the', '7.50', '', '880.25'];
  const { tables } = await twoPages([HEADER, ...entries(0), start], [['corner grocery', '', '', ''], entries(7)[0]], {
    ruled: true,
  });
  expect(tables.map(({ rows }) => rows.slice(-2))).toEqual([
    [start.with(0, 'Card payment to the\ncorner grocery'), entries(7)[0]],
  ]);
});

test.each([
  ['first', 'South', ''],
  ['second', '', 'South'],
])('a row span that a page break cuts is one cell, with its text on the %s page', async (_, before, after) => {
  const pdf = new TestPdf();
  for (const [labels, top, from] of [
    [['North', before], 640, 0],
    [[after, 'West'], 90, 4],
  ]) {
    const page = pdf.page();
    const rows = entries(from)
      .slice(0, 4)
      .map((row, index) => row.with(0, index % 2 ? '' : labels[index / 2]));
    const ys = drawRows(page, [HEADER, ...rows], { top });
    drawRules(page, [ys[0], ys[1], ys[3], ys[5]], XS);
    drawRules(page, [ys[2], ys[4]], [], XS.slice(1));
  }
  const { tables, pages } = await extract(pdf.bytes());
  expect(tables[0].rows.map(([label]) => label)).toEqual([
    'Payee',
    'North',
    null,
    'South',
    null,
    null,
    null,
    'West',
    null,
  ]);
  expect(tables[0].cells.filter(({ col }) => col === 0).map(({ rowSpan }) => rowSpan)).toEqual([1, 2, 4, 2]);
  expect(pages[1].tables[0].rows[1][0]).toBe(after);
});
