import { expect, test } from 'vitest';
import { createSearchIndex } from '../../src/output/public.ts';
import { block, buildResult, heading, paragraph, resultWithJoinedTable, tableBlock } from './results.ts';

const findTexts = async (result, query, options?) =>
  (await createSearchIndex(result)).search(query, options).map(({ text }) => text);

function buildReport() {
  const grid = [
    ['Region', '2025', '2026'],
    ['China', '', ''],
    ['Revenue', '1,200', '1,350'],
    ['Japan', '', ''],
    ['Revenue', '700', '640'],
  ];
  const result = buildResult(
    [heading(1, 'Equity'), paragraph('We repurchased 4 million shares.'), paragraph('The share price was flat.')],
    [heading(1, 'Segments'), tableBlock(grid), block('page-footer', 'Confidential')],
  );
  const rowParents = [null, null, 1, null, 3];
  Object.assign(result.pages[1].tables[0], { title: 'Sales by area', units: 'In millions', rowParents });
  return result;
}

test('a row comes with its title, units, column headers and labels', async () => {
  const [hit] = (await createSearchIndex(buildReport())).search('segment revenue China');
  expect(hit).toMatchObject({
    kind: 'table',
    page: 2,
    headings: ['Segments'],
    text: 'Region: Revenue; 2025: 1,200; 2026: 1,350',
  });
  expect(hit.table).toEqual({
    title: 'Sales by area',
    units: 'In millions',
    columnHeaders: ['Region', '2025', '2026'],
    rowLabel: 'Revenue',
    parentLabels: ['China'],
    cells: ['Revenue', '1,200', '1,350'],
  });
});

test.each([
  ['How many shares did we repurchase?', ['We repurchased 4 million shares.', 'The share price was flat.']],
  ['1350', ['Region: Revenue; 2025: 1,200; 2026: 1,350']],
  ['equity', ['Equity']],
  ['sales', ['Region: China']],
  ['the', ['The share price was flat.']],
  ['confidential', []],
  ['?', []],
])('%s finds %j', async (query, expected) => {
  expect(await findTexts(buildReport(), query)).toEqual(expected);
});

test.each([
  ['cafe', 'Le Café ouvre.'],
  ['収益', '当期の収益は増加した。'],
  ['매출', '매출이 증가했다.'],
  ['รายได้', 'บริษัทมีรายได้เพิ่มขึ้น'],
  ['ВЫРУЧКА', 'Выручка выросла.'],
  ['constructor', 'The constructor ran.'],
])('%s matches %s', async (query, text) => {
  expect(await findTexts(buildResult([paragraph('Other text.'), paragraph(text)]), query)).toEqual([text]);
});

test('a row of a joined table has its own page', async () => {
  const index = await createSearchIndex(resultWithJoinedTable(['Item', 'Units'], [['Bolt', '1']], [['Nut', '2']]));
  expect(index.search('nuts')).toMatchObject([{ page: 2, boxes: [{ page: 2 }], text: 'Item: Nut; Units: 2' }]);
});

test('maxResults limits the hits, and bad input is refused', async () => {
  expect(await findTexts(buildReport(), 'revenue', { maxResults: 1 })).toHaveLength(1);
  await expect(findTexts(buildReport(), ' ')).rejects.toThrow(/^query must be/);
  await expect(findTexts(buildReport(), 'a', { limit: 1 })).rejects.toThrow('maxResults');
  await expect(createSearchIndex({})).rejects.toThrow('result');
});
