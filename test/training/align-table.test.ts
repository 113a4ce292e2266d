import { expect, test } from 'vitest';
import { alignTable } from '../../training/labels/align-table.mjs';
import { rotateBox, rotatePoint } from '../../training/labels/geometry.mjs';
import { buildTokens } from '../../training/labels/occurrences.mjs';

/** Tokens of `[text, x, baseline]` lines in a 10 pt font with 5 pt advances, on a page rotated by `angle`. */
function buildPageTokens(lines, angle = 0) {
  const chars = lines.flatMap(([line, left, baseline], run) =>
    [...line].map((text, index) => {
      const start = left + 5 * index;
      const [x0, top, x1, bottom] = rotateBox([start, baseline - 8, start + 5, baseline + 2], -angle);
      const [x, y] = rotatePoint(start, baseline, -angle);
      return { text, x0, top, x1, bottom, origin: { x, y }, advance: 5, size: 10, angle, run };
    }),
  );
  return buildTokens(chars.filter((char) => char.text !== ' '));
}

const buildTruth = (rows) => ({
  cells: rows.flatMap((texts, row) => texts.map((text, col) => ({ row, col, rowSpan: 1, colSpan: 1, text }))),
});

const TRUTH = buildTruth([
  ['Item', 'A', 'A'],
  ['Net income', '0', '0'],
  ['Tax', '0', '−1'],
]);
// Not in reading order, with a wrapped and hyphenated label, and with prose that repeats cell texts.
const LINES = [
  ['-1', 200, 150],
  ['0', 200, 120],
  ['A', 200, 100],
  ['Tax is 0 in A', 50, 60],
  ['Net in-', 50, 120],
  ['0', 150, 150],
  ['0', 150, 120],
  ['come', 50, 132],
  ['A', 150, 100],
  ['Tax', 50, 150],
  ['Item', 50, 100],
];

test.each([0, 90])('locates repeated and wrapped cells at %i degrees', (angle) => {
  const { label } = alignTable(TRUTH, buildPageTokens(LINES, angle));
  const boxes = label.cells.map((cell) => rotateBox(cell.slice(4), angle).map(Math.round));
  expect(boxes).toEqual([
    [50, 92, 70, 102],
    [150, 92, 155, 102],
    [200, 92, 205, 102],
    [50, 112, 85, 134],
    [150, 112, 155, 122],
    [200, 112, 205, 122],
    [50, 142, 65, 152],
    [150, 142, 155, 152],
    [200, 142, 210, 152],
  ]);
});

test('omits a cell whose printed text differs, and keeps it in the table box', () => {
  const { label, missing } = alignTable(TRUTH, buildPageTokens(LINES.with(0, ['unknown', 200, 150])));
  expect(missing.map((cell) => cell.text)).toEqual(['−1']);
  expect(label.box).toEqual([50, 92, 235, 152]);
});

test('returns no label for a table that is not on the page', () => {
  expect(alignTable(TRUTH, buildPageTokens([['Tax is 0 in A', 50, 60]])).label).toBeNull();
});
