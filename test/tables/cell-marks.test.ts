import { describe, expect, test } from 'vitest';
import { extract, open, toChunks, toHtml, toMarkdown } from '../../src/index.ts';
import { onePage } from '../support/pdf.ts';
import { drawRows, drawRules, SALES, XS } from './support.ts';

const drawGrid = (page, rows) => drawRules(page, drawRows(page, rows), XS);

test('a link in a cell is written by Markdown and HTML, unless it could run code', async () => {
  const result = await extract(
    onePage((page) => {
      drawGrid(page, SALES);
      for (const [top, uri] of [
        [117, 'https://example.org/a|b'],
        [133, 'javascript:alert'],
      ])
        page.annotation(
          `/Subtype /Link /Rect ${page.rectangle(74, top, 110, top + 14)} /A << /S /URI /URI (${uri}) >>`,
        );
    }),
  );
  const linked = result.tables[0].cells.filter((cell) => cell.spans);
  expect(linked.map(({ text }) => text)).toEqual(['North', 'South']);
  expect(linked[0].spans).toMatchObject([{ text: 'North', link: 'https://example.org/a|b' }]);
  expect(toMarkdown(result)).toContain('| [North](https://example.org/a%7Cb) | 12 | 3.50 | 42.00 |\n| South |');
  expect(toHtml(result)).toContain('<td><a href="https://example.org/a|b">North</a></td>');
  expect(toMarkdown(result, { inlineStyles: false })).toContain('| North |');
  expect(toChunks(result)[0].text).toContain('| North |');
});

test('struck text in a cell stays struck', async () => {
  const result = await extract(
    onePage((page) => {
      drawGrid(page, SALES);
      page.rule(431, 124, 456, 124, { width: 0.5 });
    }),
  );
  expect(result.tables[0].rows).toEqual(SALES);
  expect(toMarkdown(result)).toContain('| North | 12 | 3.50 | ~~42.00~~ |');
  expect(toHtml(result)).toContain('<td><del>42.00</del></td>');
  expect(toChunks(result)[0].text).toContain('~~42.00~~');
});

describe('search', async () => {
  const rows = [
    SALES[0],
    ['Alpha widget\nblue model', 'first\nsecond', '3.50', '42.00'],
    ['Beta widget for manage-\nment', 'third\nfourth', '1.25', '78.75'],
    ['Widget blue', 'fifth', '2.00', '82.00'],
  ];
  const page = await (await open(onePage((drawn) => drawGrid(drawn, rows)))).page(1);

  test.each(['Alpha widget blue model', /alpha\s\w+ blue model/i])('finds %s, which wraps inside a cell', (query) => {
    const [{ index }] = page.search('Alpha');
    const matches = page.search(query);
    expect(matches).toMatchObject([{ text: 'Alpha widget blue model', index, boxes: [{ x0: 76 }, { x0: 76 }] }]);
    expect(page.search(query, { start: index + 1 })).toEqual([]);
  });

  test('finds a word that is broken inside a cell', () => {
    expect(page.search('management')).toHaveLength(1);
  });

  test('gives each match once, in order', () => {
    expect(page.search('widget blue').map(({ boxes }) => boxes.length)).toEqual([2, 1]);
    expect(page.search(/widget/i)).toHaveLength(3);
  });
});
