import { expect, test } from 'vitest';
import { drawRows, getRows, SALES, SIZE as size } from './support.ts';

test('contents with page numbers run in after the titles are no table', async () => {
  const titles = ['Film', 'Recorded Music', 'Radio', 'Cable TV', 'CHAPTER FIVE: Piracy', 'Piracy I', 'Piracy II'];
  const rows = await getRows((page) => {
    for (const [i, title] of titles.entries()) {
      const x = title.startsWith('CHAPTER') ? 68 : 80;
      page.text(title, x, 100 + 14 * i, { size, font: 'Courier' });
      page.text(`${53 + 2 * i}`, x + 6 * title.length + 12, 100 + 14 * i, { size, font: 'Courier' });
    }
  });
  expect(rows).toEqual([]);
});

test('a table on a page of contents is still found', async () => {
  const rows = await getRows((page) => {
    drawRows(page, SALES);
    for (let i = 0; i < 20; i++) {
      page
        .text(`Chapter ${'.'.repeat(110)}`, 72, 240 + 14 * i, { size })
        .text(`${3 * i + 1}`, 440, 240 + 14 * i, { size });
    }
  });
  expect(rows).toEqual([SALES]);
});

test('a boxed diagram with numbers along an axis is no table', async () => {
  const rows = await getRows((page) => {
    page.rect(72, 100, 460, 280).rule(220, 100, 220, 280).rule(300, 100, 300, 280).rule(72, 160, 220, 160);
    page
      .text('Top margin', 310, 130, { size })
      .text('Left margin', 80, 190, { size })
      .text('Plot region', 230, 190, { size });
    page.text('Foot', 80, 250, { size }).text('Margin', 390, 250, { size });
    page.text('1.5', 200, 140, { size, angle: -90 }).text('0.0', 200, 270, { size, angle: -90 });
  });
  expect(rows).toEqual([]);
});

test('an index with leaders is no table', async () => {
  const entries = Object.entries({ Arrays: 41, Boxes: 7, Charts: 93, Dates: 12, Errors: 60, Fonts: 3 });
  const rows = await getRows((page) => {
    for (const [i, [term, number]] of entries.entries()) {
      page.text(`${term} ${'.'.repeat(50)}`, 72, 100 + 14 * i, { size });
      page.text(`${number}`, 280, 100 + 14 * i, { size, align: 'right' });
    }
  });
  expect(rows).toEqual([]);
});

test('the rotated scale of a chart is no table', async () => {
  const rows = await getRows((page) => {
    page.rect(120, 100, 460, 340).text('Density', 85, 220, { size, angle: -90, align: 'centre' });
    for (let i = 0; i < 6; i++) {
      const y = 330 - 44 * i;
      page.rule(114, y, 120, y).text((i / 5).toFixed(1), 108, y, { size, angle: -90, align: 'centre' });
      page.rule(130 + 64 * i, 340, 130 + 64 * i, 346).text(`${20 * i}`, 130 + 64 * i, 360, { size, align: 'centre' });
    }
  });
  expect(rows).toEqual([]);
});
