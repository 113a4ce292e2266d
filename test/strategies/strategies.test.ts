import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { open } from '../../src/index.ts';
import { STRATEGY_OPTIONS } from '../../src/model/options/tables.ts';
import { onePage } from '../support/pdf.ts';

const getPage = async (draw, options) => (await open(onePage(draw, options))).page(1);
const both = (strategy) => ({ verticalStrategy: strategy, horizontalStrategy: strategy });
const getRows = (page, options) => page.tables({ ...both('lines'), ...options }).map(({ rows }) => rows);
const ROWS = [
  ['Item', 'Cost'],
  ['Nuts', '12'],
  ['Bolts', '7'],
];

/** Columns start at 100 and 200, and rows at 100, 120 and 140. */
function write(page) {
  for (const [r, row] of ROWS.entries())
    for (const [c, text] of row.entries()) page.text(text, 105 + 100 * c, 114 + 20 * r);
  return page;
}
function rule(page, xs = [100, 200, 300], ys = [100, 120, 140, 160]) {
  for (const x of xs) page.rule(x, 100, x, 160);
  for (const y of ys) page.rule(100, y, 300, y);
  return page;
}

test('lines takes the sides of rectangles, and lines_strict does not', async () => {
  const page = await getPage((page) => rule(write(page), [100, 300]).rect(100, 100, 200, 160));
  expect(page.tables(both('lines'))).toMatchObject([{ rows: ROWS, headerRows: 1, x0: 100, bottom: 160 }]);
  expect(getRows(page, both('lines_strict'))).toEqual([ROWS.map((row) => [row.join(' ')])]);
});

test('text finds aligned words, with a blank row for each gap unless told not to', async () => {
  const page = await getPage(write);
  expect(getRows(page, both('text'))).toEqual([[ROWS[0], ['', ''], ROWS[1], ['', ''], ROWS[2]]]);
  expect(getRows(page, { ...both('text'), keepBlankRows: false })).toEqual([ROWS]);
  expect(getRows(page, { ...both('text'), minWordsVertical: 4 })).toEqual([]);
  expect(getRows(page, { ...both('text'), minWordsHorizontal: 3 })).toEqual([]);
  expect(getRows(page, {})).toEqual([]);
  expect(getRows(page, { fallbackToText: true, keepBlankRows: false })).toEqual([ROWS]);
  expect(page.tables({ horizontalStrategy: 'text', columns: [180], keepBlankRows: false })[0].rows).toEqual(ROWS);
});

test('a space ends a word unless blanks are kept, and so does a gap over the tolerance', async () => {
  const page = await getPage((page) =>
    page.lines(['ab cd', 'ab cd', 'ab cd'], 100, 100).lines(['x', 'x', 'x'], 140, 100),
  );
  const firstRow = (options) => getRows(page, { ...both('text'), ...options })[0][0];
  expect(firstRow({})).toEqual(['ab', 'cd', 'x']);
  expect(firstRow({ textKeepBlankChars: true })).toEqual(['ab cd', 'x']);
  expect(firstRow({ textXTolerance: 20 })).toHaveLength(2);
});

test('explicit lines are positions or boxes, alone or added to drawn ones', async () => {
  const page = await getPage((page) => rule(write(page), [100, 300]));
  expect(getRows(page, { explicitVerticalLines: [200] })).toEqual([ROWS]);
  const lines = {
    explicitVerticalLines: [{ x0: 100, top: 100, x1: 200, bottom: 160 }],
    explicitHorizontalLines: [100, 120, 160],
  };
  expect(getRows(page, { ...both('explicit'), ...lines })).toEqual([[['Item'], ['Nuts\nBolts']]]);
});

test.each([
  ['snapXTolerance', 5, (page) => rule(page, [100, 196, 200, 300])],
  ['snapYTolerance', 5, (page) => rule(page, undefined, [100, 120, 124, 140, 160])],
  ['joinYTolerance', 8, (page) => rule(page, [100, 300]).rule(200, 100, 200, 127).rule(200, 133, 200, 160)],
  [
    'joinXTolerance',
    8,
    (page) => rule(page, undefined, [100, 140, 160]).rule(100, 120, 147, 120).rule(153, 120, 300, 120),
  ],
  ['intersectionXTolerance', 6, (page) => rule(page, [100, 200, 305])],
  ['intersectionYTolerance', 6, (page) => rule(page, undefined, [100, 120, 140, 165])],
  ['edgeMinLength', 30, (page) => rule(page).rule(250, 100, 250, 120)],
  ['edgeMinLengthPrefilter', 30, (page) => rule(page).rule(250, 100, 250, 120).rule(250, 120, 250, 140)],
])('%s mends what the default misses', async (name, value, draw) => {
  const page = await getPage((page) => draw(write(page)));
  expect(getRows(page, {})).not.toEqual([ROWS]);
  expect(getRows(page, { [name]: value })).toEqual([ROWS]);
  expect(getRows(page, { [name.replace(/[XY]/, '')]: value })).toEqual([ROWS]);
});

test('cellPadding catches text that sticks out to the left', async () => {
  const page = await getPage((page) => rule(write(page), [100, 212, 300]));
  expect(getRows(page, {})[0][0]).toEqual(['Item C', 'ost']);
  expect(getRows(page, { cellPadding: 5 })).toEqual([ROWS]);
});

test('cropped, filtered and rotated pages', async () => {
  const page = await getPage((page) => rule(write(page)));
  const area = { x0: 0, top: 110, x1: 400, bottom: 200 };
  expect(getRows(page.crop(area), {})).toEqual([ROWS.slice(1)]);
  expect(getRows(page, { area })).toEqual([ROWS.slice(1)]);
  expect(
    getRows(
      page.filter(({ text }) => !/\d/.test(text)),
      {},
    )[0][1],
  ).toEqual(['Nuts', '']);
  expect(getRows(await getPage((page) => rule(write(page)), { entries: '/Rotate 90' }), {})).toEqual([ROWS]);
});

test('the steps can be inspected, on a page with no text too', async () => {
  const page = await getPage((page) => rule(page).rect(400, 400, 500, 500));
  const { edges, intersections, cells, tables } = page.tableGeometry(both('lines'));
  expect([edges.length, intersections.length, cells.length]).toEqual([11, 16, 7]);
  expect(tables).toEqual([{ x0: 100, top: 100, x1: 300, bottom: 160 }]);
  expect(getRows(page, {})[0]).toHaveLength(3);
});

test.each([
  ...Object.keys(STRATEGY_OPTIONS).map((name) => [name, { [name]: -1 }]),
  ['verticalStrategy', { verticalStrategy: 'lattice' }],
  ['explicitHorizontalLines', { horizontalStrategy: 'explicit' }],
  ['explicitVerticalLines', { explicitVerticalLines: ['1'] }],
  ['minWordsVertical', { minWordsVertical: 1.5 }],
])('a bad %s is named', async (name, options) => {
  const page = await getPage(write);
  expect(() => page.tables(options)).toThrow(
    expect.objectContaining({ code: 'BAD_OPTION', message: expect.stringMatching(`^${name} `) }),
  );
});

test('rules that are drawn in segments, in any order and a little out of line, give the same grid', async () => {
  const jitter = fc.integer({ min: -1, max: 1 });
  const segment = fc.record({ jitter, shortfall: fc.integer({ min: -2, max: 1 }), order: fc.nat() });
  const at = (step) => 100 + 40 * step;
  const rows = ['abc', 'def', 'ghi'].map((row) => [...row]);
  const property = fc.property(fc.array(segment, { minLength: 24, maxLength: 24 }), async (segments) => {
    const page = await getPage((page) => {
      for (const [i, letter] of rows.flat().entries()) page.text(letter, at(i % 3) + 15, at(Math.floor(i / 3)) + 25);
      for (const [i, { jitter, shortfall }] of [...segments.entries()].sort((a, b) => a[1].order - b[1].order)) {
        const [line, from] = [at(i % 4) + jitter, at(Math.floor(i / 4) % 3) + shortfall];
        const to = from + 40 - 2 * shortfall;
        if (i < 12) page.rule(from, line, to, line);
        else page.rule(line, from, line, to);
      }
    });
    expect(getRows(page, {})).toEqual([rows]);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});
