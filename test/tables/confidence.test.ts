import { afterEach, expect, test } from 'vitest';
import { setScoreObserver } from '../../src/analysis/scoring/tree-model.ts';
import { extract } from '../../src/index.ts';
import { onePage } from '../support/pdf.ts';
import { drawRows, SALES, threeRules } from './support.ts';

afterEach(() => setScoreObserver(null));

/** Extracts a plain table, with the scores of `modelName` mapped by `change`. */
async function extractWithScores(modelName, change) {
  setScoreObserver({ featureNames: [], observe: (name, _, score) => (name === modelName ? change(score) : score) });
  const { pages, warnings } = await extract(onePage((page) => threeRules(page, drawRows(page, SALES))));
  return { ...pages[0], warnings };
}

test('a plain table has a high confidence and no diagnostic', async () => {
  const { tables, diagnostics } = await extractWithScores('none');
  expect(tables[0].confidence).toBeGreaterThan(0.9);
  expect(diagnostics).toEqual([]);
});

test('close decisions lower the confidence, and the diagnostic names their subject', async () => {
  const { tables, diagnostics } = await extractWithScores('column-border', (score) => Math.sign(score) / 10);
  expect(tables).toMatchObject([{ rows: SALES }]);
  expect(tables[0].confidence).toBeLessThan(0.5);
  expect(diagnostics).toMatchObject([{ code: 'TABLE_UNCERTAIN', message: expect.stringContaining('its columns') }]);
});

test.each([
  [-0.5, ['TABLE_AMBIGUOUS']],
  [-4, []],
])('a candidate rejected with score %d gives the diagnostics %j', async (score, expected) => {
  const { tables, diagnostics } = await extractWithScores('table-region', () => score);
  expect(tables).toEqual([]);
  expect(diagnostics.map(({ code }) => code).filter((code) => code.startsWith('TABLE'))).toEqual(expected);
});

test('a page whose analysis throws keeps its text, with a warning', async () => {
  const { blocks, warnings } = await extractWithScores('table-region', () => {
    throw new RangeError('no grid');
  });
  expect(
    blocks
      .map(({ text }) => text)
      .join(' ')
      .split(/\s+/)
      .sort(),
  ).toEqual(SALES.flat().sort());
  expect(warnings).toMatchObject([{ code: 'ANALYSIS_FAILED', page: 1, message: expect.stringContaining('no grid') }]);
});
