import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { contains } from '../../src/model/box.ts';
import { textWidth } from '../support/pdf.ts';
import { drawRows, drawRules, getPage, getRows, getTables, SALES, SIZE, threeRules, XS } from './support.ts';

const size = SIZE;

test('a statement keeps wrapped descriptions whole and empty cells in place', async () => {
  const rows = [
    ['Date', 'Details', 'Debit', 'Credit', 'Balance'],
    ['01/03/2024', 'Card payment to Corner Grocer\nREF 4411 LONDON', '12.40', '', '987.60'],
    ['02/03/2024', 'Salary', '', '2,000.00', '2,987.60'],
    ['05/03/2024', 'Standing order to Hill Lettings\nFLAT 2 MARCH\nREF 9001', '950.00', '', '2,037.60'],
    ['09/03/2024', 'Refund', '', '8.00', '2,045.60'],
  ];
  const xs = [50, 120, 330, 400, 470, 550];
  expect(await getRows((page) => drawRows(page, rows, { xs, padding: 0, left: [0, 1] }))).toEqual([rows]);
});

test('drawing order joins the lines of a cell when nothing else does', async () => {
  const rows = [
    ['Office', 'Head', 'Staff'],
    ['Leeds\nNorth', 'Ada', '12'],
    ['York', 'Ben', '7'],
    ['Kingston upon Hull', 'Cy', '9'],
  ];
  const draw = (page) => threeRules(page, drawRows(page, rows, { padding: 0, byCell: true }), XS.slice(0, 4));
  expect(await getRows(draw)).toEqual([rows]);
});

test('several rows in one ruled band stay apart', async () => {
  const found = await getRows((page) => {
    const ys = drawRows(page, SALES);
    drawRules(page, [ys[0], ys[1], ys[3], ys[5]], XS);
  });
  expect(found).toEqual([SALES]);
});

test('a section name is a row of its own', async () => {
  const rows = [
    SALES[0],
    ['Home markets', '', '', ''],
    ...SALES.slice(1, 3),
    ['Abroad', '', '', ''],
    ...SALES.slice(3),
  ];
  expect(await getRows((page) => threeRules(page, drawRows(page, rows)))).toEqual([rows]);
});

test('a header over two columns spans them, and the others span its rows', async () => {
  const [table] = await getTables((page) => {
    page.text('This year', 385, 95, { size, align: 'centre' }).rule(330, 99, 458, 99);
    const ys = drawRows(page, SALES);
    drawRules(page, [82, ys[1], ys.at(-1)]);
  });
  expect(table.headerRows).toBe(2);
  expect(table.rows.slice(0, 3)).toEqual([
    ['Region', 'Units', 'This year', null],
    [null, null, 'Price', 'Total'],
    SALES[1],
  ]);
  expect(table.cells.slice(0, 3)).toMatchObject([{ rowSpan: 2 }, { rowSpan: 2 }, { colSpan: 2, rowSpan: 1 }]);
});

test('missing rules merge cells both ways', async () => {
  const rows = [SALES[0], SALES[1], ['', ...SALES[2].slice(1)], SALES[3], ['Sum', '', '', '224.75']];
  const [table] = await getTables((page) => {
    const ys = drawRows(page, rows);
    drawRules(page, ys.toSpliced(2, 1), [72, 380, 460]);
    page.rule(220, ys[2], 460, ys[2]).rule(220, ys[0], 220, ys[4]).rule(300, ys[0], 300, ys[4]);
  });
  expect(table.rows[2][0]).toBeNull();
  expect(table.rows[4]).toEqual(['Sum', null, null, '224.75']);
});

test('a label centred beside two rows spans them', async () => {
  const [table] = await getTables((page) => {
    threeRules(
      page,
      drawRows(
        page,
        SALES.map((row, i) => (i === 0 ? row : ['', ...row.slice(1)])),
      ),
    );
    page.text('Home', 76, 135, { size }).text('Abroad', 76, 167, { size });
  });
  expect(table.rows.map((row) => row[0])).toEqual(['Region', 'Home', null, 'Abroad', null]);
});

test('leaders are dropped, and a lone currency sign joins its number', async () => {
  const [table] = await getTables((page) => {
    drawRows(
      page,
      SALES.map(([name, ...rest], i) => [i === 0 ? name : `${name} . . . . . . . . . . . . . .`, ...rest]),
    );
    page.text('$', 395, 127, { size });
  });
  expect(table.rows).toEqual(SALES.with(1, ['North', '12', '3.50', '$ 42.00']));
});

test('a table that starts with data has no header', async () => {
  const tables = await getTables((page) => drawRules(page, drawRows(page, SALES.slice(1)), XS));
  expect(tables).toMatchObject([{ rows: SALES.slice(1), headerRows: 0 }]);
});

test('any table of numbers comes back exactly, each word inside its cell', async () => {
  const numberText = fc.integer({ min: -99_999, max: 99_999 }).map((n) => (n / 100).toFixed(2));
  const numberRows = fc.array(fc.tuple(numberText, fc.oneof(numberText, fc.constant('')), numberText), {
    minLength: 3,
    maxLength: 12,
  });
  const property = fc.property(numberRows, fc.integer({ min: 0, max: 8 }), fc.nat(2), async (body, padding, style) => {
    const rows = [SALES[0], ...body.map((row, i) => [`Item ${i}`, ...row])];
    const [table] = await getTables((page) => {
      const ys = drawRows(page, rows, { padding });
      if (style > 0) drawRules(page, style === 1 ? ys : [ys[0], ys[1], ys.at(-1)], style === 1 ? XS : []);
    });
    expect(table.rows).toEqual(rows);
    for (const cell of table.cells) for (const word of cell.words) expect(contains(cell, word, 2)).toBe(true);
  });
  await fc.assert(property, { seed: 3, numRuns: 40 });
});

test('whatever is on the page, cells tile their table and blocks hold each character once', async () => {
  const at = (step) => fc.nat(12).map((n) => 60 + n * step);
  const texts = fc.array(
    fc.tuple(fc.constantFrom('12', '3.5', 'Total', 'and so on', '(4)', '$', 'a.......'), at(37), at(7)),
    { maxLength: 60 },
  );
  const rules = fc.array(fc.tuple(at(37), at(7), at(37), at(7)), { maxLength: 8 });
  const letters = (text) => [...text.replace(/\s/g, '')].sort().join('');
  const property = fc.property(texts, rules, async (words, boxes) => {
    const page = await getPage((it) => {
      for (const [text, x, y] of words) it.text(text, x, y, { size: 7 });
      for (const [x0, top, x1, bottom] of boxes) it.rect(x0 - 2, top + 2, x1 - 2, bottom + 2);
    });
    for (const { rows, cells } of [
      ...page.tables(),
      ...page.tables({ area: { x0: 0, top: 0, x1: 600, bottom: 300 } }),
    ]) {
      expect(cells.reduce((sum, cell) => sum + cell.rowSpan * cell.colSpan, 0)).toBe(rows.length * rows[0].length);
      for (const cell of cells) expect(cell.x1 >= cell.x0 && cell.bottom >= cell.top).toBe(true);
    }
    const lines = page.blocks().flatMap((block) => block.lines);
    expect(letters(lines.map((line) => line.text).join(''))).toBe(letters(page.text()));
  });
  await fc.assert(property, { seed: 5, numRuns: 150 });
});

test('entries that share a date are still rows of their own', async () => {
  const rows = [
    ['Date', 'Details', 'Debit', 'Credit'],
    ['01/03/2024', 'Refund from the corner grocer', '', '12.40'],
    ['', 'Card payment\n44110021\n7730', '3.10', ''],
    ['', 'Interest on the savings account', '', '0.52'],
    ['02/03/2024', 'Standing order', '950.00', ''],
  ];
  const xs = [50, 120, 330, 400, 470];
  expect(await getRows((page) => drawRows(page, rows, { xs, padding: 0, left: [0, 1] }))).toEqual([rows]);
});

test('bracketed losses are rows, and rules under the numbers alone leave the labels in', async () => {
  const rows = [
    ['', '2024', '2023'],
    ['Sales', '1,200', '1,100'],
    ['Costs', '(700)', '(650)'],
    ['Tax', '(90)', '(80)'],
    ['Profit', '410', '370'],
  ];
  const tables = await getTables((page) => {
    const ys = drawRows(page, rows, { padding: 2 });
    drawRules(page, [ys[1], ys[4], ys[5]], [], [240, 380]);
  });
  expect(tables).toMatchObject([{ rows, headerRows: 1 }]);
});

test('a blank ruled row keeps its position', async () => {
  const rows = SALES.toSpliced(3, 0, ['', '', '', '']);
  expect(await getRows((page) => drawRules(page, drawRows(page, rows), XS))).toEqual([rows]);
});

test('header names with only a space between them are separated by the columns under them', async () => {
  const font = 'Helvetica-Bold';
  const xs = ['', 'Sample ', 'Sample Fresh water '].map((before) => 72 + textWidth(before, { font, size }));
  const body = [
    ['A', '24 ml', '4 g'],
    ['B', '12 ml', '6 g'],
    ['C', '8 ml', '2 g'],
  ];
  const found = await getRows((page) => {
    page.text('Sample Fresh water Dry yeast', 72, 100, { font, size });
    for (const [r, row] of body.entries())
      for (const [c, text] of row.entries()) page.text(text, xs[c], 114 + 14 * r, { size });
  });
  expect(found).toEqual([[['Sample', 'Fresh water', 'Dry yeast'], ...body]]);
});

test('a header rotated in its cell is in that cell', async () => {
  const [table] = await getTables((page) => {
    drawRules(page, [60, ...drawRows(page, SALES.slice(1))], XS);
    page.text('Region', 76, 95, { size });
    for (const [i, name] of SALES[0].slice(1).entries()) page.text(name, XS[i + 1] + 40, 95, { size, angle: -90 });
  });
  expect(table.rows).toEqual(SALES);
});

test('a right-to-left table starts with its rightmost column', async () => {
  const differences = '<< /Differences [97 /uni05D0 /uni05D1 /uni05D2 /uni05D3] >>';
  const [table] = await getTables((page) => {
    page.resource(
      'Font',
      'Hebrew',
      `<< /Type /Font /Subtype /Type1 /BaseFont /Hebrew /FirstChar 97 /Widths [500 500 500 500] /Encoding ${differences} >>`,
    );
    for (const [row, letter] of [...'abcd'].entries()) {
      page.raw(`BT /Hebrew 10 Tf 400 ${680 - 16 * row} Td (${letter.repeat(3)}) Tj ET`);
      page.text(`${row}.5`, 310, 112 + 16 * row, { size }).text(`${row}.25`, 230, 112 + 16 * row, { size });
    }
    drawRules(page, [100, 116, 132, 148, 164], XS.slice(1), XS.slice(1));
  });
  expect(table.rows[1]).toEqual(['בבב', '1.5', '1.25']);
  expect(table.cells[0]).toMatchObject({ x0: 380, x1: 460 });
});

test('an amount stays in its row, however the blanks and wrapped cells around it fall', async () => {
  const entry = fc.tuple(
    fc.boolean(),
    fc.constantFrom('Salary', 'Card payment to the\ncorner grocery', 'Rent for the\nflat and\ngarage'),
  );
  const property = fc.property(fc.array(entry, { minLength: 3, maxLength: 8 }), fc.nat(8), async (entries, padding) => {
    const body = entries.map(([isDebit, text], i) => [
      `1${i}/03`,
      text,
      ...(isDebit ? [`${i}.10`, ''] : ['', `${i}.20`]),
      `90${i}.00`,
    ]);
    const rows = [['Date', 'Details', 'Debit', 'Credit', 'Balance'], ...body];
    const xs = [50, 100, 230, 300, 370, 450];
    expect(await getRows((page) => drawRows(page, rows, { xs, padding, left: [0, 1] }))).toEqual([rows]);
  });
  await fc.assert(property, { seed: 7, numRuns: 150 });
});

test('right-aligned headers that touch on one line stay apart', async () => {
  const rows = [['Region', 'Global\nbrand\ndivisions', 'All\nother items\nsold', 'Total'], ...SALES.slice(1)];
  const xs = [72, 160, 230, 281.5, 350];
  const found = await getRows((page) => threeRules(page, drawRows(page, rows, { xs }), xs));
  expect(found).toEqual([rows]);
});
