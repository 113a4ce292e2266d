import { open } from '../../src/index.ts';
import { onePage } from '../support/pdf.ts';

export const SIZE = 10;
export const XS = [72, 220, 300, 380, 460];

export const SALES = [
  ['Region', 'Units', 'Price', 'Total'],
  ['North', '12', '3.50', '42.00'],
  ['South', '7', '11.25', '78.75'],
  ['East', '130', '0.80', '104.00'],
  ['West', '41', '2.00', '82.00'],
];

export const PROSE = [
  'The committee met twice during the year and',
  'reviewed the figures that each of the regions',
  'had sent in, finding that most of them agreed',
  'with the forecasts made at the start of spring',
  'and that the rest could be explained by delays',
  'at the ports, which held up several shipments',
  'until well after the season had come to a close.',
];

/**
 * Draws rows of cells between the borders `xs`: the first column flush left, the others flush right. A cell's lines
 * are separated by \n. Text is drawn line by line, or with `byCell` cell by cell. Returns the borders between the rows.
 */
export function drawRows(page, rows, { xs = XS, top = 100, padding = 4, byCell = false, left = [0] } = {}) {
  const ys = [top];
  for (const [r, row] of rows.entries()) {
    const texts = row.flatMap((cell, col) => cell.split('\n').map((text, line) => ({ text, col, line })));
    if (!byCell) texts.sort((a, b) => a.line - b.line);
    for (const { text, col, line } of texts.filter(({ text }) => text)) {
      const [x, align] = left.includes(col) ? [xs[col] + 4, 'left'] : [xs[col + 1] - 4, 'right'];
      page.text(text, x, ys[r] + padding / 2 + 9 + 12 * line, { size: SIZE, align });
    }
    ys.push(ys[r] + padding + 12 * (1 + Math.max(...texts.map(({ line }) => line))));
  }
  return ys;
}

export function drawRules(page, ys, xs = [], span = XS) {
  for (const y of ys) page.rule(span[0], y, span.at(-1), y);
  for (const x of xs) page.rule(x, ys[0], x, ys.at(-1));
}

export const threeRules = (page, ys, span = XS) => drawRules(page, [ys[0], ys[1], ys.at(-1)], [], span);

export const getPage = async (draw, options?) => (await open(onePage(draw, options))).page(1);
export const getTables = async (draw, options?) => (await getPage(draw)).tables(options);
export const getRows = async (draw, options?) => (await getTables(draw, options)).map((table) => table.rows);
