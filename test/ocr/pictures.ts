// Puts a drawing on a page as an image or as outlines.
import { open } from '../../src/index.ts';
import { onePage } from '../support/pdf.ts';

export const ROWS = [
  ['Region', 'Product', 'Units', 'Price'],
  ['North', 'Hammers', '1,250', '19.90'],
  ['South', 'Spanners', '730', '24.50'],
  ['East', 'Chisels', '415', '12.75'],
];
export const TABLE_SIZE = { width: 330, height: 100 };
export const SENTENCE = 'The survey covered every district, and its results are shown on this page.';

export function drawTable(page) {
  for (const [r, row] of ROWS.entries())
    for (const [c, text] of row.entries()) page.text(text, 12 + 80 * c, 21 + 22 * r, { size: 11 });
  for (let i = 0; i <= 4; i++) page.rule(5, 6 + 22 * i, 325, 6 + 22 * i).rule(5 + 80 * i, 6, 5 + 80 * i, 94);
}

export async function renderDrawing(draw, size, dpi = 200) {
  await using pdf = await open(onePage(draw, size));
  return await (await pdf.page(1)).render({ dpi, format: 'grey' });
}

export const addImage = (pdf, { width, height, data }) =>
  pdf.stream(data, `/Subtype /Image /Width ${width} /Height ${height} /BitsPerComponent 8 /ColorSpace /DeviceGray`);

/** Smooth waves with a fine grain, like foliage. */
export function createPhotograph(width = 500, height = 300) {
  let seed = 1;
  const data = Uint8Array.from({ length: width * height }, (_, at) => {
    const [x, y] = [at % width, Math.floor(at / width)];
    seed = (seed * 48271) % 2147483647;
    return (
      120 + 50 * Math.sin(x / 3 + 4 * Math.sin(y / 7)) * Math.cos(y / 4) + 35 * Math.sin(x / 60) + (seed % 40) - 20
    );
  });
  return { width, height, data };
}

/** Fills the contours of the ink of `image` as one path of curves, with its top left corner at (x0, top). */
export function drawOutlines(page, { width, height, data, scale }, x0, top) {
  const isInk = (x, y) => data[y * width + x] < 128;
  const edges = new Map();
  const addEdge = (from, to) => edges.getOrInsert(from.join(' '), []).push(to.join(' '));
  for (let y = 1; y < height - 1; y++) {
    for (let x = 1; x < width - 1; x++) {
      if (!isInk(x, y)) continue;
      if (!isInk(x, y - 1)) addEdge([x, y], [x + 1, y]);
      if (!isInk(x + 1, y)) addEdge([x + 1, y], [x + 1, y + 1]);
      if (!isInk(x, y + 1)) addEdge([x + 1, y + 1], [x, y + 1]);
      if (!isInk(x - 1, y)) addEdge([x, y + 1], [x, y]);
    }
  }
  let path = '';
  for (const [start, targets] of edges) {
    if (targets.length > 0) path += `${start} m `;
    for (let to = targets.pop(); to; to = edges.get(to).pop()) path += `${to} ${to} v `;
  }
  return page.raw(`q ${1 / scale} 0 0 ${-1 / scale} ${x0} ${page.height - top} cm ${path} f Q`);
}
