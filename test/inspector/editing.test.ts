import { expect, test } from 'vitest';
import { readPageTables } from '../../src/interfaces/inspector/analysis/page-tables.ts';
import { Results } from '../../src/interfaces/inspector/analysis/results.ts';
import { applyChanges } from '../../src/interfaces/inspector/tables/editing.ts';
import { onePage } from '../support/pdf.ts';
import { buildRegister } from '../tables/register.ts';
import { drawRows, drawRules, PROSE, SALES, XS } from '../tables/support.ts';

const drawTables = (...tables) =>
  onePage((page) => {
    for (const [index, rows] of tables.entries()) {
      drawRules(page, drawRows(page, rows, { top: 100 + 300 * index }), XS);
      page.lines(PROSE, 72, 240 + 300 * index, { size: 10 });
    }
  });

test.each([
  ['its header', SALES.with(0, ['Site', 'Days in 2025', 'Rate', 'Cost']), { containing: ['Site', 'Rate', 'Cost'] }],
  [
    'a row label',
    SALES.with(2, ['Inland', '1', '2.00', '2.00']),
    { containing: ['Region', 'Units', 'Price', 'Inland'] },
  ],
  ['its number on the page', SALES, { pages: 1, table: 2 }],
])('an edit changes only its table, which it selects by %s', async (_, rows, selector) => {
  const results = new Results(drawTables(SALES, rows), undefined);
  const [, target] = await readPageTables(results, 1, []);
  const corrections = applyChanges([], target, { columns: [300] });
  expect(corrections).toEqual([{ ...selector, columns: [300] }]);
  expect((await results.readDocument(corrections)).tables.map((table) => table.rows[0].length)).toEqual([4, 2]);
});

test('an area is for its page, and later columns are still for the whole table', async () => {
  const results = new Results(buildRegister(2), undefined);
  const edit = async (corrections, changes) =>
    applyChanges(corrections, (await readPageTables(results, 1, corrections))[0], changes);
  const area = { x0: 70, top: 98, x1: 482, bottom: 700 };
  const corrections = await edit(await edit([], { area }), { columns: [160] });
  expect(corrections).toEqual([
    { pages: 1, area },
    { containing: ['Notice', 'Company', 'City'], columns: [160] },
  ]);
  expect(await edit(corrections, { area: undefined })).toEqual(corrections.slice(1));
});

test('a reading that newer corrections stop resolves to their result', async () => {
  const results = new Results(buildRegister(2), undefined);
  const [stopped, latest] = await Promise.all(
    [[], [160]].map((columns) => results.readDocument([{ pages: '1-2', columns }])),
  );
  expect(stopped).toBe(latest);
  expect(latest.tables[0].rows[0]).toHaveLength(2);
});
