// Each test makes one model mildly wrong, and expects the rule that knows better to decide.
import { afterEach, expect, test } from 'vitest';
import { setScoreObserver } from '../../src/analysis/scoring/tree-model.ts';
import { drawRows, drawRules, getRows, SALES, SIZE, threeRules, XS } from './support.ts';

const overrideScores = (getScore) =>
  setScoreObserver({
    featureNames: [],
    observe: (name, _features, score, subject, other) => getScore(name, subject, other) ?? score,
  });
afterEach(() => setScoreObserver(null));

test('rules across a gap keep its sides in one table', async () => {
  overrideScores((name) => ({ 'row-link': 1, 'table-side': -3 })[name]);
  expect(await getRows((page) => threeRules(page, drawRows(page, SALES)))).toEqual([SALES]);
});

test('a ruled grid that holds sentences is a table', async () => {
  overrideScores((name) => ({ 'table-region': -2 })[name]);
  const rows = [...SALES, ['All of the other regions', '1', '2.00', '2.00']];
  expect(await getRows((page) => drawRules(page, drawRows(page, rows), XS))).toEqual([rows]);
});

test('the rules under a caption give a table that no link has started', async () => {
  overrideScores((name) => ({ 'row-link': -2 })[name]);
  const rows = await getRows((page) => {
    page.text('Table 1: Sales', 72, 92, { size: SIZE });
    threeRules(page, drawRows(page, SALES));
  });
  expect(rows).toEqual([SALES]);
});

test('two percentages on a line are in two columns', async () => {
  overrideScores((name, before) =>
    name === 'column-border' && before.some(({ text }) => text === '8%') ? -2 : undefined,
  );
  const rows = [
    ['Region', 'Rate', 'Share'],
    ['North', '8%', '9%'],
    ['South', '1%', '4%'],
  ];
  const xs = XS.slice(0, 4);
  expect(await getRows((page) => threeRules(page, drawRows(page, rows), xs))).toEqual([rows]);
});

test('a row of words right over a table is the top of its header', async () => {
  const isTop = ({ longest }) => longest.range.text.endsWith('sold');
  overrideScores((name, seed, line) =>
    name === 'table-growth'
      ? isTop(seed) || isTop(line)
        ? -5
        : undefined
      : { 'row-link': 5, 'table-region': 5 }[name],
  );
  const found = await getRows((page) => drawRows(page, [['', 'Goods sold', '', 'Value sold'], ...SALES]));
  expect(found.map((rows) => rows.length)).toEqual([SALES.length + 1]);
});
