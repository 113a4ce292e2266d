import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import Ajv from 'ajv/dist/2020.js';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getColumnBorders } from '../../src/analysis/corrections/borders.ts';
import { extract, extractPages, toCsv, toMarkdown } from '../../src/index.ts';
import { onePage } from '../support/pdf.ts';
import { CLI, createDirectoryWith } from '../support/workloads.ts';
import { buildMergedRows, buildRegister, REGISTER_HEADER, ROWS_PER_PAGE, SUMMARY } from './register.ts';
import { drawRows, drawRules, PROSE, SALES, threeRules, XS } from './support.ts';

const MERGE = [{ containing: ['Notice', 'Company'], columns: [160, 400] }];
const getRows = async (pdf, corrections?) => (await extract(pdf, { corrections })).tables.map(({ rows }) => rows);
const drawTable = (rows, options = {}) =>
  onePage((page) => drawRules(page, drawRows(page, rows, { left: [0, 1], ...options }), XS));

test('a correction follows its table across pages, and leaves the other tables', async () => {
  const result = await extract(buildRegister(3), { corrections: MERGE });
  expect(result.tables.map(({ rows }) => rows)).toEqual([buildMergedRows(3), SUMMARY]);
  expect(result.warnings).toEqual([]);
  expect(toMarkdown(result)).toMatch(/\| N-207 +\| Firm 107 Ltd York +\|/);
});

test("it applies to next month's file, which is longer, starts later and has facing pages", async () => {
  const pdf = buildRegister(4, { hasCover: true, facingShift: 60 });
  expect(await getRows(pdf, JSON.stringify(MERGE))).toEqual([buildMergedRows(4), SUMMARY]);
  const [rows] = await getRows(pdf, [{ containing: ['Company'], columns: [160, 186, 300, 400] }]);
  expect(rows[ROWS_PER_PAGE + 1]).toEqual(['N-136', 'Firm', '36 Ltd', 'Leeds', '255']);
});

test('streamed pages are corrected too', async () => {
  const pages = await Array.fromAsync(extractPages(buildRegister(2), { corrections: MERGE }));
  expect(pages.map(({ tables }) => tables[0].rows[0].length)).toEqual([3, 3, 2]);
});

test('pages and table restrict it, and pages that the file does not have are ignored', async () => {
  const { pages } = await extract(buildRegister(2), { corrections: [{ pages: '2,9-', table: 1, columns: [400] }] });
  expect(pages.map(({ tables }) => tables[0].rows[0].length)).toEqual([4, 2, 2]);
});

test('one that selects no table is reported, unless its pages were not read', async () => {
  const pdf = buildRegister(1, { header: ['Id', 'Employer', 'City', 'Workers'] });
  expect((await extract(pdf, { corrections: MERGE })).warnings).toEqual([
    { code: 'CORRECTION_UNUSED', page: null, message: expect.stringContaining('corrections[0]') },
  ]);
  expect((await extract(pdf, { pages: 2, corrections: [{ pages: 1, columns: [] }] })).warnings).toEqual([]);
});

test('an area replaces the table under it, on its pages only, and keeps the columns of another correction', async () => {
  const area = { x0: 70, top: 98, x1: 482, bottom: 148 };
  const { pages } = await extract(buildRegister(2), { corrections: [...MERGE, { pages: 1, area }] });
  expect(pages[0].tables.map(({ rows }) => rows)).toEqual([buildMergedRows(1).slice(0, 3)]);
  expect(pages[0].blocks.map(({ text }) => text).join(' ')).toContain('N-135');
  expect(pages[1].tables[0].rows).toHaveLength(ROWS_PER_PAGE);
});

test('an area makes a table of running text, and keeps the table beside it', async () => {
  const pdf = onePage((page) => {
    drawRules(page, drawRows(page, SALES), XS);
    page.lines(PROSE, 72, 300, { size: 10 });
  });
  const area = { x0: 60, top: 288, x1: 400, bottom: 317 };
  expect(await getRows(pdf, [{ area, columns: [], horizontalStrategy: 'text' }])).toEqual([
    SALES,
    [[PROSE[0]], [PROSE[1]]],
  ]);
});

test('a new border splits cells between words, but no header that it would cut', async () => {
  const pdf = drawTable([
    ['Name', 'Postal address', 'Price', 'Total'],
    ['North', 'AB12 Leeds', '3.50', '42.00'],
    ['South', 'CD34 York', '11.25', '78.75'],
  ]);
  const [rows] = await getRows(pdf, [{ columns: [220, 249, 300, 380] }]);
  expect(rows[0]).toEqual(['Name', 'Postal address', null, 'Price', 'Total']);
  expect(rows[2]).toEqual(['South', 'CD34', 'York', '11.25', '78.75']);
});

test('rows from text keep the columns, whole words and the header, and none is blank', async () => {
  const pdf = drawTable([
    SALES[0],
    ['North\nSouth', '12\n7', '3.50\n11.25', '42.00\n78.75'],
    ['East\nend', '1', '2', '3'],
  ]);
  const [table] = (await extract(pdf, { corrections: [{ horizontalStrategy: 'text' }] })).tables;
  expect(table.rows).toEqual([...SALES.slice(0, 3), ['East', '1', '2', '3'], ['end', '', '', '']]);
  expect(table.headerRows).toBe(1);
  const [joined] = await getRows(pdf, [{ horizontalStrategy: 'text', minWordsHorizontal: 2 }]);
  expect(joined.at(-1)).toEqual(['East\nend', '1', '2', '3']);
});

test('borders from rules, and the number of header rows', async () => {
  const pdf = onePage((page) => threeRules(page, drawRows(page, SALES)));
  const [table] = (await extract(pdf, { corrections: [{ horizontalStrategy: 'lines', headerRows: 0 }] })).tables;
  expect(table.rows.map(([label]) => label)).toEqual(['Region', 'North\nSouth\nEast\nWest']);
  expect(table.headerRows).toBe(0);
  expect((await getRows(pdf, [{ verticalStrategy: 'lines' }]))[0][1]).toEqual(['North 12 3.50 42.00']);
  expect(await getRows(pdf, [{ verticalStrategy: 'text' }])).toEqual([SALES]);
});

test('a tolerance alone changes nothing', async () => {
  const pdf = onePage((page) => threeRules(page, drawRows(page, SALES)));
  expect(await extract(pdf, { corrections: [{ snapTolerance: 3 }] })).toEqual(await extract(pdf));
});

const CELL = fc.constantFrom(
  '',
  '12',
  '43.6 %',
  '$ 1,200',
  '(7)',
  'Net sales',
  'Two\nlines',
  'A long label that overflows its cell',
);
const TABLE_PDF = fc
  .record({
    rows: fc.array(fc.array(CELL, { minLength: 4, maxLength: 4 }), { minLength: 1, maxLength: 6 }),
    ruling: fc.constantFrom('none', 'three', 'grid'),
    hasSpanningHeader: fc.boolean(),
    rotation: fc.constantFrom(0, 90, 180, 270),
  })
  .map(({ rows, ruling, hasSpanningHeader, rotation }) =>
    onePage(
      (page) => {
        const ys = drawRows(page, [...SALES, ...rows]);
        if (hasSpanningHeader) page.text('Three months ended in March', 260, 95, { size: 10 });
        if (ruling === 'three') threeRules(page, ys);
        if (ruling === 'grid') drawRules(page, ys, XS);
      },
      { entries: `/Rotate ${rotation}` },
    ),
  );

test('entering column editing changes no table: its own borders give it back', async () => {
  let tableCount = 0;
  const property = fc.asyncProperty(TABLE_PDF, async (pdf) => {
    const result = await extract(pdf);
    const corrections = result.pages[0].tables.map((table, i) => ({ table: i + 1, columns: getColumnBorders(table) }));
    tableCount += corrections.length;
    expect(await extract(pdf, { corrections })).toEqual(result);
  });
  await fc.assert(property, { seed: 1, numRuns: 80 });
  expect(tableCount).toBeGreaterThan(60);
});

test('any borders keep every word, whole and once, in cells that tile the table', async () => {
  const listWords = ({ tables }) =>
    tables.flatMap(({ cells }) => cells.flatMap(({ text }) => text.match(/\S+/g) ?? [])).sort();
  const correction = fc.record({
    columns: fc.array(fc.integer({ min: 0, max: 800 }), { maxLength: 12 }),
    horizontalStrategy: fc.constantFrom(undefined, 'text', 'lines'),
  });
  const property = fc.asyncProperty(TABLE_PDF, correction, async (pdf, correction) => {
    const corrected = await extract(pdf, { corrections: [correction] });
    expect(listWords(corrected)).toEqual(listWords(await extract(pdf)));
    for (const { cells, rows } of corrected.tables) {
      expect(cells.reduce((sum, { rowSpan, colSpan }) => sum + rowSpan * colSpan, 0)).toBe(rows.flat().length);
    }
  });
  await fc.assert(property, { seed: 2, numRuns: 80 });
});

const validate = new Ajv().compile(JSON.parse(readFileSync('schema/corrections.schema.json', 'utf8')));

test.each([
  [{}, 'corrections must be a list'],
  [[null], 'corrections[0] must be an object'],
  [[...MERGE, { columns: ['a'] }], 'corrections[1].columns must be a list of positions'],
  [[{ area: { x0: 1 } }], 'corrections[0].area must be a box'],
  [[{ colums: [1] }], 'a name in corrections[0] must be one of'],
  [[{ containing: [], columns: [] }], 'corrections[0].containing must be'],
  [[{ pages: 'first', columns: [] }], 'corrections[0].pages must be'],
  [[{ pages: 1 }], 'corrections[0] must be an object with one of area'],
])('%j is refused by the library and by the schema', async (corrections, message) => {
  await expect(extract('absent.pdf', { corrections })).rejects.toMatchObject({
    code: 'BAD_OPTION',
    message: expect.stringContaining(message),
  });
  expect(validate(corrections)).toBe(false);
});

test('the schema accepts valid corrections, and the library refuses what a schema cannot see', async () => {
  expect(
    validate([...MERGE, { pages: 2, area: { x0: 0, top: 0, x1: 9, bottom: 9 } }, { pages: '1-', headerRows: 1 }]),
  ).toBe(true);
  await expect(extract('absent.pdf', { corrections: '[{' })).rejects.toThrow('corrections is not valid JSON');
  await expect(extract('absent.pdf', { corrections: [{ pages: '3-1', columns: [] }] })).rejects.toThrow(
    'corrections[0].pages',
  );
  await expect(extract('absent.pdf', { corrections: MERGE, tables: false })).rejects.toThrow('cannot be used with');
});

test('the CLI takes a file or JSON text, in batches too, and joins tables under any flag', async () => {
  const pdf = buildRegister(2);
  const cwd = createDirectoryWith({ 'a.pdf': pdf, 'fix.json': `\ufeff${JSON.stringify(MERGE)}` });
  const runCli = (...args) => spawnSync(process.execPath, [CLI, ...args], { cwd, encoding: 'utf8' });
  const expected = toCsv(await extract(pdf, { corrections: MERGE }));
  expect(runCli('tables', 'a.pdf', '--corrections', 'fix.json').stdout).toBe(expected);
  expect(runCli('markdown', 'a.pdf', '--corrections', JSON.stringify(MERGE)).stdout).toContain('Company City');
  runCli('batch', 'a.pdf', '-o', 'out', '-f', 'csv', '--corrections', 'fix.json');
  expect(readFileSync(`${cwd}/out/a.csv`, 'utf8')).toContain('Firm 71 Ltd York');
  expect(runCli('tables', 'a.pdf', '--corrections', 'absent.json').stderr).toContain('BAD_OPTION');
  const tables = JSON.parse(runCli('tables', 'a.pdf', '--strategy', 'lines', '-f', 'json').stdout);
  expect(tables.map(({ rows }) => [rows[0], rows.length])).toEqual([
    [REGISTER_HEADER, 2 * ROWS_PER_PAGE + 1],
    [SUMMARY[0], SUMMARY.length],
  ]);
});
