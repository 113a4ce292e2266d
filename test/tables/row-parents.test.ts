import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { extract, toChunks, toRecords } from '../../src/index.ts';
import { onePage, TestPdf } from '../support/pdf.ts';
import { drawRows, drawRules, SIZE } from './support.ts';

const XS = [72, 300, 380, 460];
const HEADER = ['Item', '2025', '2026'];

/** Each leading space of a label is an indent of 8 pt. A label that ends in "#" has no values. */
function drawOutline(page, labels, { top = 100, align = 'left', xs = XS } = {}) {
  const rows = labels.map((label, row) =>
    label.endsWith('#') ? ['', '', ''] : ['', `${row + 1}.50`, `${row + 2}.25`],
  );
  const ys = drawRows(page, [HEADER, ...rows], { top, xs });
  for (const [row, label] of labels.entries()) {
    const x = align === 'left' ? xs[0] + 4 + 8 * label.search(/\S/) : (xs[0] + xs[1]) / 2;
    page.text(label.replace('#', '').trim(), x, ys[row + 1] + 11, { size: SIZE, align });
  }
  drawRules(page, ys, xs, xs);
}

const extractOutline = (labels, options?) => extract(onePage((page) => drawOutline(page, labels, options)));
const getParents = ({ tables }) => toRecords(tables[0]).map(({ parent }) => parent);

const EARNINGS = [
  'Net income',
  'Earnings per share:#',
  ' Basic',
  ' Diluted',
  'Shares outstanding:#',
  ' Basic',
  ' Diluted',
];

test('rows with one label differ by their parents', async () => {
  const result = await extractOutline(EARNINGS);
  expect(result.tables[0].rowParents).toEqual([null, null, null, 2, 2, null, 5, 5]);
  expect(toRecords(result.tables[0])[5]).toEqual({
    Item: 'Basic',
    2025: '6.50',
    2026: '7.25',
    parent: 'Shares outstanding',
  });
  const [{ text }] = toChunks(result);
  expect(text).toContain('| Earnings per share / Basic | 3.50 |');
  expect(text).toContain('| Shares outstanding / Basic | 6.50 |');
  expect(text).toContain('| Net income | 1.50 |');
});

test('a chunk names the parent that an earlier chunk holds', async () => {
  const result = await extractOutline(['Fruit:#', ' Apples', ' Pears', ' Plums', ' Quinces', ' Cherries']);
  const texts = toChunks(result, { size: 120 }).map(({ text }) => text);
  expect(texts[0]).toContain('| Apples |');
  expect(texts.at(-1)).toContain('| Fruit / Cherries |');
});

test.each([
  [
    'a total ends a section with no indent',
    ['Costs#', 'Rent', 'Wages', 'Total costs', 'Profit'],
    [null, 'Costs', 'Costs', 'Costs', null],
  ],
  [
    'sections nest',
    ['ASSETS#', 'Current:#', ' Cash', 'Total current', 'Land'],
    [null, 'ASSETS', 'ASSETS / Current', 'ASSETS', 'ASSETS'],
  ],
  [
    'a row with values has parts',
    ['Europe', ' Spain', ' Malta', 'Asia', ' of which Laos'],
    [null, 'Europe', 'Europe', null, 'Asia'],
  ],
])('%s', async (_, labels, parents) => {
  expect(getParents(await extractOutline(labels))).toEqual(parents);
});

test.each([
  ['an indented subtotal', ['North', 'South', ' Consolidated', 'Taxes'], {}],
  ['a row with no data', ['Austria', 'Greece#', 'Italy', 'Spain'], {}],
  ['centred labels', ['Northern Ireland', 'Wales', 'Kent', 'Greater Manchester'], { align: 'centre' }],
])('no row has a parent with %s', async (_, labels, options) => {
  const { tables } = await extractOutline(labels, options);
  expect(tables[0].rowParents).toEqual([null, null, null, null, null]);
  expect(Object.keys(toRecords(tables[0])[0])).not.toContain('parent');
});

test('a section goes on over a page break that shifts the table', async () => {
  const pdf = new TestPdf();
  drawOutline(pdf.page(), ['Sales', 'Costs:#', ' Rent', ' Wages'], { top: 640 });
  drawOutline(pdf.page(), [' Power', ' Water', 'Profit'], { xs: XS.map((x) => x - 20) });
  expect(getParents(await extract(pdf.bytes()))).toEqual([null, null, 'Costs', 'Costs', 'Costs', 'Costs', null]);
});

test('a parent is always an earlier body row', async () => {
  const label = fc.tuple(fc.constantFrom('', ' ', '  '), fc.constantFrom('Rent', 'Total', 'Costs:#', 'ASSETS#'));
  const property = fc.asyncProperty(fc.array(label, { minLength: 2, maxLength: 10 }), async (labels) => {
    const { tables } = await extractOutline(['Sales', ...labels.map((parts) => parts.join(''))]);
    for (const { rowParents, rows, headerRows } of tables) {
      expect(rowParents).toHaveLength(rows.length);
      expect(rowParents.filter((parent, row) => parent !== null && !(parent >= headerRows && parent < row))).toEqual(
        [],
      );
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});
