import { describe, expect, test } from 'vitest';
import { drawRows, drawRules, getPage, getRows, getTables, PROSE, SALES, SIZE, threeRules, XS } from './support.ts';

const STYLES = {
  ruled: (page, ys) => drawRules(page, ys, XS),
  'open-sided': (page, ys) => drawRules(page, ys, XS.slice(1, -1)),
  'row-ruled': (page, ys) => drawRules(page, ys),
  'three-rule': threeRules,
  'header-ruled': (page, ys) => drawRules(page, ys.slice(0, 2)),
  'column-ruled': (page, ys) => drawRules(page, [ys[0], ys.at(-1)], XS),
  borderless: () => {},
};

describe.each(Object.entries(STYLES))('a %s table', (_, decorate) => {
  test('is found between paragraphs, with its header', async () => {
    const tables = await getTables((page) => {
      page.lines(PROSE.slice(0, 3), 72, 40, { size: 11 }).lines(PROSE, 72, 230, { size: 11 });
      decorate(page, drawRows(page, SALES));
    });
    expect(tables).toMatchObject([{ rows: SALES, headerRows: 1, caption: null, notes: [] }]);
  });

  test('reads the same on a rotated page', async () => {
    const page = await getPage((it) => decorate(it, drawRows(it, SALES)), { entries: '/Rotate 90' });
    expect(page.tables().map((table) => table.rows)).toEqual([SALES]);
  });
});

test('stripes mark out a table', async () => {
  const rows = [
    ['Name', 'Role'],
    ['Ada', 'Chair'],
    ['Ben', 'Clerk'],
    ['Cy', 'Treasurer'],
    ['Di', 'Member'],
  ];
  const found = await getRows((page) => {
    for (const top of [100, 132, 164]) page.fill(72, top, 300, top + 16, [0.9, 0.9, 0.9]);
    drawRows(page, rows, { left: [0, 1] });
  });
  expect(found).toEqual([rows]);
});

test('tables side by side come left to right', async () => {
  const [left, right] = [SALES.map((row) => row.slice(0, 2)), SALES.map((row) => [row[0], row[3]])];
  const found = await getRows((page) => {
    for (const [rows, xs] of [
      [right, [330, 430, 540]],
      [left, [72, 170, 280]],
    ])
      threeRules(page, drawRows(page, rows, { xs }), xs);
  });
  expect(found).toEqual([left, right]);
});

test('a borderless table in one column leaves the other column alone', async () => {
  const found = await getRows((page) => {
    page.lines([...PROSE, ...PROSE], 50, 75, { size: SIZE });
    drawRows(page, SALES, { xs: [310, 380, 440, 500, 560] });
  });
  expect(found).toEqual([SALES]);
});

test('a caption and notes inside the frame stay out of the grid', async () => {
  const tables = await getTables((page) => {
    page.text('Table 2. Sales by region', 76, 94, { size: SIZE });
    const ys = drawRows(page, SALES);
    drawRules(page, ys, XS);
    page.text('Source: the ledger.', 76, 192, { size: 8 }).rect(72, 80, 460, 198);
  });
  expect(tables).toMatchObject([{ rows: SALES, caption: 'Table 2. Sales by region', notes: ['Source: the ledger.'] }]);
});

test('a watermark is in no cell', async () => {
  const found = await getRows((page) => {
    drawRules(page, drawRows(page, SALES), XS);
    page.text('DRAFT', 200, 180, { size: 40, angle: -30, color: [0.8, 0.8, 0.8] });
  });
  expect(found).toEqual([SALES]);
});

test('white rules on white paper make no cells', async () => {
  const found = await getRows((page) => {
    drawRules(page, drawRows(page, SALES), XS);
    page.rule(150, 100, 150, 180, { color: [1, 1, 1] });
  });
  expect(found).toEqual([SALES]);
});

describe('not a table', () => {
  const titles = ['Getting started', 'Reading a file', 'Writing the results', 'Limits and errors', 'Further reading'];
  test.each(
    Object.entries({
      'two columns of prose between rules': (page) => {
        page.lines(PROSE, 72, 100, { size: SIZE }).lines(PROSE, 320, 100, { size: SIZE });
        drawRules(page, [85, 185], [], [72, 540]);
      },
      'a numbered list': (page) =>
        drawRows(
          page,
          titles.map((title, i) => [`${i + 1}.`, title]),
          { xs: [72, 100, 300], left: [0, 1] },
        ),
      'a contents page': (page) =>
        drawRows(
          page,
          titles.map((title, i) => [title, `${3 + 7 * i}`]),
        ),
      code: (page) => {
        const code = [
          'x = 1;        // first',
          'y = f(x);     // second',
          'z = g(y);     // third',
          'return z;     // done',
        ];
        page.lines(code, 72, 100, { font: 'Courier', size: SIZE });
      },
      'a contents page with leaders': (page) =>
        drawRows(
          page,
          titles.map((title, i) => [`${title} ${'. '.repeat(12)}`, `${3 + 7 * i}`]),
          { xs: [72, 260, 290] },
        ),
      'a bar chart': (page) => {
        for (const [i, value] of [40, 95, 62, 18].entries()) {
          page
            .text(titles[i], 72, 110 + 20 * i, { size: SIZE })
            .fill(200, 100 + 20 * i, 200 + 2 * value, 114 + 20 * i, [0, 0, 1]);
          page.text(`${value}%`, 204 + 2 * value, 110 + 20 * i, { size: SIZE });
        }
        drawRules(page, [95, 180], [200, 280, 360, 440], [200, 440]);
      },
      'a chart with grid lines': (page) => {
        drawRules(page, [100, 140, 180, 220], XS);
        page.raw('72 580 m 220 660 l 300 610 l 460 685 l S');
        for (const [x, y] of [
          [90, 120],
          [230, 125],
          [310, 165],
          [390, 160],
          [100, 205],
        ])
          page.text(`${x}`, x, y);
      },
    }),
  )('%s', async (_, draw) => expect(await getTables(draw)).toEqual([]));
});

describe('options', () => {
  const draw = (page) => drawRows(page, SALES);

  test('area reads just the text inside it', async () => {
    const area = { x0: 60, top: 116, x1: 305, bottom: 148 };
    expect(await getRows(draw, { area })).toEqual([
      [
        ['North', '12'],
        ['South', '7'],
      ],
    ]);
  });

  test('columns replace the borders that would be found', async () => {
    expect(await getRows(draw, { columns: [320] })).toEqual([SALES.map(([a, b, c, d]) => [`${a} ${b}`, `${c} ${d}`])]);
  });

  test.each([
    { columns: ['a'] },
    { area: { x0: 5, top: 0, x1: 1, bottom: 9 } },
    { verticalStrategy: 'magic' },
    { snapTolerance: -1 },
  ])('%j is refused by name', async (options) => {
    const message = expect.stringContaining(Object.keys(options)[0]);
    await expect(getTables(draw, options)).rejects.toMatchObject({ code: 'BAD_OPTION', message });
  });

  test('the geometry shows edges, intersections and cells', async () => {
    const { edges, intersections, cells, tables } = (
      await getPage((page) => drawRules(page, draw(page), XS))
    ).tableGeometry();
    expect([edges.length, intersections.length, cells.length]).toEqual([11, 30, 20]);
    expect(tables).toEqual([{ x0: 72, top: 100, x1: 460, bottom: 180 }]);
  });
});

test('the end of a row from the page before is not taken for a title', async () => {
  const long = ['2026-03-18 Payment for the supply of water and gas', '', ''];
  const rows = [
    ['17', '', ''],
    long,
    ['2026-03-19 Rent', '7.50', ''],
    ['2026-03-20 Fees', '1.25', ''],
    ['2026-03-21 Pay', '', '9.00'],
  ];
  const xs = [72, 340, 400, 460];
  const [found] = await getRows((page) => {
    const ys = drawRows(page, rows, { xs });
    drawRules(page, ys, [], xs);
  });
  expect(found.map((row) => row[0])).toEqual(rows.map((row) => row[0]));
});

test('a line of totals under the last stripe is a row', async () => {
  const rows = [...SALES, ['Total', '', '', '306.75']];
  const found = await getRows((page) => {
    for (const top of [100, 132, 164]) page.fill(XS[0], top, XS[4], top + 16, [0.9, 0.9, 0.9]);
    drawRows(page, rows);
  });
  expect(found).toEqual([rows]);
});
