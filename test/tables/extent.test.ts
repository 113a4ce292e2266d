import { expect, test } from 'vitest';
import { drawRows, drawRules, getPage, getRows, getTables, SALES, SIZE, threeRules, XS } from './support.ts';

const STAFF = [
  ['Office', 'Staff', 'Desks', 'Floors'],
  ['Leeds', '48', '52', '2'],
  ['Bristol', '131', '140', '5'],
  ['Derby', '9', '12', '1'],
];

test('a paragraph between two tables with the same columns is in neither', async () => {
  const paragraph = [
    'Sales in the regions are counted when the goods leave the warehouse, and include all',
    'orders that were placed by telephone. The offices that took them are listed below.',
  ];
  const found = await getRows((page) => {
    const bottom = drawRows(page, SALES).at(-1);
    page.lines(paragraph, 76, bottom + 14, { size: SIZE });
    drawRows(page, STAFF, { top: bottom + 34 });
  });
  expect(found).toEqual([SALES, STAFF]);
});

test('two grids that touch and have different columns are two tables', async () => {
  const narrow = STAFF.map((row) => row.slice(0, 3));
  const xs = [72, 160, 340, 460];
  const found = await getRows((page) => {
    const ys = drawRows(page, SALES);
    drawRules(page, ys, XS);
    drawRules(page, drawRows(page, narrow, { xs, top: ys.at(-1) }), xs);
  });
  expect(found).toEqual([SALES, narrow]);
});

test('unruled tables side by side, drawn one after the other, are two tables', async () => {
  const [left, right] = [SALES, STAFF].map((rows) => rows.map((row) => row.slice(0, 3)));
  const found = await getRows((page) => {
    drawRows(page, left, { xs: [40, 120, 170, 220] });
    drawRows(page, right, { xs: [330, 410, 460, 510] });
  });
  expect(found).toEqual([left, right]);
});

test('a cell that starts with "Tablet" is no caption', async () => {
  const rows = SALES.with(2, ['Tablet', '7', '11.25', '78.75']);
  expect(await getRows((page) => threeRules(page, drawRows(page, rows)))).toEqual([rows]);
});

test('a bracketed line under a column name is in its header cell', async () => {
  const rows = SALES.with(0, ['Region', 'Units\n(boxes)', 'Price\n(per box)', 'Total\n(in euros)']);
  const tables = await getTables((page) => threeRules(page, drawRows(page, rows)));
  expect(tables).toMatchObject([{ rows, headerRows: 1 }]);
});

test('a lone ruled row with numbers is no header', async () => {
  const tables = await getTables((page) => drawRules(page, drawRows(page, [SALES[1]], { top: 50 }), XS));
  expect(tables).toMatchObject([{ rows: [SALES[1]], headerRows: 0 }]);
});

test('a unit stays in the row of its number', async () => {
  const xs = [72, 150, 220, 270, 330, 460];
  const rows = [
    ['Model', 'Quantity', 'Value', 'Unit', 'Code'],
    ['P-1', 'Head\nFlow\nMass', '12\n40\n1.5', 'm\nl/min\nkg', '70-11'],
    ['P-2', 'Head\nFlow\nMass', '18\n95\n2.5', 'm\nl/min\nkg', '70-12'],
  ];
  const [found] = await getRows((page) =>
    drawRules(page, drawRows(page, rows, { xs, left: [0, 1, 3] }), [72, 150, 330, 460]),
  );
  expect(found.map((row) => row.filter(Boolean).join(' '))).toContainEqual(expect.stringMatching(/Flow\s40\sl\/min/));
});

test('a header that starts again under another date starts another table', async () => {
  const [first, second] = ['June 30, 2026', 'May 31, 2025'].map((date) => [['', '', date, ''], ...SALES]);
  const tables = await getTables((page) => drawRules(page, drawRows(page, [...first, ...second]).slice(1)));
  expect(tables.map(({ rows }) => rows.slice(-4))).toEqual([SALES.slice(1), SALES.slice(1)]);
  expect(tables.map(({ rows }) => rows[0].join(''))).toEqual([
    expect.stringContaining('June'),
    expect.stringContaining('May'),
  ]);
});

test('underlines that take in the space at the end of a line do not cut a cell into rows', async () => {
  const entry = 'Agreement with an officer, dated in the spring\nand amended twice, as the report that we\nfiled';
  const rows = [
    ['Exhibit', 'Description', 'Pages'],
    ...['10.1', '10.2', '21.1'].map((number) => [number, entry, '12']),
  ];
  const xs = [72, 130, 400, 460];
  const draw = (page) => threeRules(page, drawRows(page, rows, { xs, left: [0, 1], padding: 8 }));
  const lineEnds = (await getPage(draw)).words().filter(({ text }) => text === 'spring' || text === 'we');
  const found = await getRows((page) => {
    draw(page);
    for (const { x1, bottom } of lineEnds) page.rule(134, bottom - 1, x1 + 0.278 * SIZE, bottom - 1);
  });
  expect(found).toEqual([rows]);
});

test('a currency sign that touches the cell before it belongs to its amount', async () => {
  const rows = [
    ['Instrument', 'Location', '2026', '2025'],
    ['Forwards', 'Other current assets', '429', '269'],
    ['Options', 'Deferred taxes', '123', '44'],
    ['Swaps', 'Deferred taxes', '36', '10'],
    ['Total', '', '588', '323'],
  ];
  const [found] = await getRows((page) => {
    const ys = drawRows(page, rows, { xs: [72, 180, 300, 380, 460] });
    for (const row of [1, 4]) for (const x of [296.5, 390]) page.text('$', x, ys[row] + 11, { size: SIZE });
    threeRules(page, ys);
  });
  expect(found[1]).toEqual(['Forwards', 'Other current assets', '$ 429', '$ 269']);
});

test('a heading between two grids is in neither', async () => {
  const found = await getRows((page) => {
    const ys = drawRows(page, SALES);
    drawRules(page, ys, XS);
    page.text('Offices', 72, ys.at(-1) + 20, { size: 12 });
    drawRules(page, drawRows(page, STAFF, { top: ys.at(-1) + 28 }), XS);
  });
  expect(found).toEqual([SALES, STAFF]);
});

const OPTIONS = [
  ['Option', 'Description'],
  ['1', 'Writes every message to the log file\nand keeps the file open until the\nprogram has come to its end'],
  ['2', 'Reads the settings from another file\nin place of the one in the home\ndirectory of the current user'],
];
const OPTION_XS = [72, 130, 360];

test.each([
  ['over', () => 92],
  ['under', (ys) => ys.at(-1) + 16],
])('a caption %s three rules makes a table of what could be a list', async (_, getY) => {
  const rows = await getRows((page) => {
    const ys = drawRows(page, OPTIONS, { xs: OPTION_XS, left: [0, 1], byCell: true });
    threeRules(page, ys, OPTION_XS);
    page.text('Table 3: Options of the program', 72, getY(ys), { size: SIZE });
  });
  expect(rows).toEqual([OPTIONS]);
});

test('consecutive numbers in the first column of a grid are no line numbers', async () => {
  const rows = [
    ['', 'runs at once and does not wait for the other events'],
    ...Array.from({ length: 6 }, (_, index) => [`${index}`, 'runs after the events that have a lower number and']),
  ];
  const found = await getRows((page) =>
    drawRules(page, drawRows(page, rows, { xs: OPTION_XS, left: [0, 1] }), OPTION_XS, OPTION_XS),
  );
  expect(found).toEqual([rows]);
});

test('a sentence that starts left of two grids is in neither', async () => {
  const xs = [160, 240, 320];
  const [first, second] = [SALES, STAFF].map((rows) => rows.map((row) => row.slice(0, 2)));
  const found = await getRows((page) => {
    const ys = drawRows(page, first, { xs });
    drawRules(page, ys, xs, xs);
    page.text('And finally these offices, with their staff:', 72, ys.at(-1) + 13, { size: SIZE });
    drawRules(page, drawRows(page, second, { xs, top: ys.at(-1) + 19 }), xs, xs);
  });
  expect(found).toEqual([first, second]);
});

test('a header that starts again over other columns starts another table', async () => {
  const [first, second] = [SALES, STAFF].map((rows) => [['', '', 'Quarter', ''], ...rows]);
  const tables = await getTables((page) => drawRules(page, drawRows(page, [...first, ...second]).slice(1)));
  expect(tables.map(({ rows }) => rows.at(-1))).toEqual([SALES.at(-1), STAFF.at(-1)]);
});

test('a header that starts again with the same corner cell starts another table', async () => {
  const parts = [
    ['Sales', SALES],
    ['Staff', STAFF],
  ].flatMap(([name, [header, ...body]]) => [['', '', name, ''], header.with(0, '(In thousands)'), ...body]);
  const tables = await getTables((page) => drawRules(page, drawRows(page, parts).slice(2)));
  expect(tables.map(({ rows }) => rows.at(-1))).toEqual([SALES.at(-1), STAFF.at(-1)]);
});

test('a sentence that introduces a table separates it from the one above', async () => {
  const [first, second] = [SALES, STAFF].map(([header, ...body]) => [header.with(0, ''), ...body]);
  const xs = [72, 330, 380, 430, 480];
  const found = await getRows((page) => {
    const bottom = drawRows(page, first, { xs }).at(-1);
    page.text('The staff of each office is counted as follows (in persons):', 76, bottom + 11, { size: SIZE });
    drawRows(page, second, { xs, top: bottom + 16 });
  });
  expect(found).toEqual([first, second]);
});
