import { expect, test } from 'vitest';
import { BODY, getBlocks, paragraph } from './pages.ts';

const CODE = { font: 'Courier', size: 9 };
const NOTE_CODE = { ...CODE, size: 8 };
const MARK = { ...BODY, size: 5 };

test('short lines stay in a listing with line numbers in a proportional font', async () => {
  const blocks = await getBlocks((page) => {
    paragraph(page, 'Body', 72, 100, { lines: 12 });
    ['function readRows(input, limit) {', 'run();', '}', 'export default readRows(input, 10);'].forEach((text, i) => {
      page.text(`${i + 11}`, 72, 260 + 11 * i, { ...BODY, size: 7 }).text(text, 83, 260 + 11 * i, CODE);
    });
    paragraph(page, 'After', 72, 320, { lines: 12 });
  });
  expect(blocks.map(({ kind }) => kind)).toEqual(['paragraph', 'code', 'paragraph']);
});

test('a footnote that is only a URL in a monospace font is a footnote', async () => {
  const blocks = await getBlocks((page) => {
    paragraph(page, 'Body', 72, 100, { lines: 48 });
    page.text('1', 72, 697, MARK).text('https://example.org/rivers/report', 75, 700, NOTE_CODE);
  });
  expect(blocks.at(-1)).toMatchObject({ kind: 'footnote', marker: '1' });
});

test('monospace lines under a footnote continue it, and the next mark starts another', async () => {
  const blocks = await getBlocks((page) => {
    paragraph(page, 'Body', 72, 100, { lines: 48 });
    page.text('1', 72, 697, MARK).text('The report is available from:', 75, 700, { ...BODY, size: 8 });
    page.text('https://example.org/rivers/report', 72, 709.5, NOTE_CODE);
    page.text('2', 72, 716, MARK).text('https://example.org/rivers/tables', 75, 719, NOTE_CODE);
  });
  expect(blocks.slice(1)).toMatchObject([
    { kind: 'footnote', marker: '1', text: expect.stringContaining('rivers/report') },
    { kind: 'footnote', marker: '2', text: expect.stringContaining('rivers/tables') },
  ]);
});

test('code whose glyphs are spread over wider cells gets no spaces between its tokens', async () => {
  const lines = ['if (low-high > 0) {', '    probe(device,node);', '}'];
  const blocks = await getBlocks((page) => {
    paragraph(page, 'Body', 72, 100);
    for (const [row, line] of lines.entries()) {
      // Each token is spread evenly over its cells, which are 7.2 points wide for glyphs of 6.
      for (const { 0: token, index } of line.matchAll(/\w+|\S/g)) {
        const padding = (1.2 * token.length) / (token.length + 1);
        const style = { font: 'Courier', size: 10, state: `${padding} Tc` };
        page.text(token, 72 + 7.2 * index + padding, 170 + 12 * row, style);
      }
    }
  });
  expect(blocks[1].text.split('\n')).toEqual(lines);
});

test('prose right under a listing is not part of it', async () => {
  const blocks = await getBlocks((page) => {
    paragraph(page, 'Body', 72, 100, { width: 300 });
    page.lines(
      [
        'let size = count(tree) + count(forest) + count(leaves) + 1',
        'let depth = size + count(tree) + count(forest) + count(roots)',
      ],
      72,
      170,
      CODE,
    );
    page.text('Then the function is called.', 72, 193, { ...BODY, size: 9.5 });
  });
  expect(blocks.map(({ kind }) => kind)).toEqual(['paragraph', 'code', 'paragraph']);
});
