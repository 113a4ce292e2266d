// Sizes the columns of a styled table, much as HTML's automatic layout does.
import { deriveFont, measureText } from './fonts.mjs';

const MIN_FONT_SIZE = 4.5;
const MIN_PROSE_WIDTH_EM = 8;
const MAX_LABEL_LINE_COUNT = 3;
const MAX_GAP_EM = 14;

export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The minimum and the preferred width of the content of `cell`. */
function measureCell(table, row, cell, font) {
  if (cell.angle) return { min: font.size * 1.2, max: font.size * 1.2 };
  const cellFont = deriveFont(font, cell);
  let { min, max } = measureText(cell.text, cellFont);
  if (cell.anchor) {
    const { parts, longestParts } = cell.anchor;
    min = sum(
      [0, 1].map((side) => Math.max(...[parts, longestParts].map((texts) => measureText(texts[side], cellFont).max))),
    );
    max = min;
  }
  const type = table.columnTypes[cell.col];
  if (cell.isFluid) max = min;
  else if (row.role === 'header')
    max = Math.min(max, Math.max(min, (table.headerWrapEm + 3 * (cell.colSpan - 1)) * cell.colSpan * font.size));
  else if (type === 'label' || type === 'prose') {
    min = Math.max(
      min + (cell.hangingIndent ?? 0) * font.size,
      Math.min(max, MIN_PROSE_WIDTH_EM * font.size),
      type === 'label' ? max / MAX_LABEL_LINE_COUNT : 0,
    );
    max = Math.max(min, Math.min(max, (type === 'label' ? table.labelWrapEm : 45) * cell.colSpan * font.size));
  }
  const extra = (cell.indent + (cell.prefix ? 1 : 0) + (cell.hasLeader ? 1 : 0)) * font.size + 0.01;
  return { min: min + extra, max: max + extra };
}

function measureColumns(table, font, padding) {
  const widths = {
    min: table.columnTypes.map(() => font.size + 2 * padding),
    max: table.columnTypes.map(() => font.size + 2 * padding),
  };
  const cells = table.rows.flatMap((row) =>
    row.cells.map((cell) => ({ cell, ...measureCell(table, row, cell, font) })),
  );
  for (const { cell, ...measures } of cells.sort((a, b) => a.cell.colSpan - b.cell.colSpan))
    for (const key of ['min', 'max']) {
      const deficit = measures[key] + 2 * padding - sum(widths[key].slice(cell.col, cell.col + cell.colSpan));
      for (let i = 0; deficit > 0 && i < cell.colSpan; i++) widths[key][cell.col + i] += deficit / cell.colSpan;
    }
  return { min: widths.min, max: widths.max.map((width, col) => Math.max(width, widths.min[col])) };
}

function distributeSurplus({ sizing, columnTypes }, widths, surplus, size) {
  if (sizing === 'natural') return widths;
  const equalWidth = (sum(widths) + surplus) / widths.length;
  if (sizing === 'equal' && widths.every((width) => width <= equalWidth)) return widths.map(() => equalWidth);
  if (sizing !== 'label') return widths.map((width) => width + Math.min(surplus / widths.length, MAX_GAP_EM * size));
  const labelColumn = Math.max(0, columnTypes.indexOf('prose'));
  const increment = Math.min(surplus / widths.length, 2.2 * size);
  return widths.map(
    (width, col) => width + increment + (col === labelColumn ? surplus - increment * widths.length : 0),
  );
}

/** Returns `{ font, padding, widths, preferredWidths }`, or null if `table` exceeds `maxWidth` at MIN_FONT_SIZE. */
export function computeColumnWidths(table, baseFont, maxWidth) {
  for (let { scale, paddingX } = table; baseFont.size * scale >= MIN_FONT_SIZE; scale *= 0.88) {
    const font = deriveFont(baseFont, { family: table.family, scale });
    // Without a vertical rule, a gap narrower than two spaces does not read as a column border.
    const padding = Math.max(paddingX, font.family === 'mono' ? 0.6 : table.verticalRules[1] ? 0.2 : 0.28) * font.size;
    const { min, max } = measureColumns(table, font, padding);
    const targetWidth = Math.max(maxWidth * table.widthRatio, Math.min(maxWidth, sum(max)));
    paddingX = Math.min(paddingX, Math.max(0.35, paddingX * 0.7));
    if (sum(min) > maxWidth) continue;
    const ratio = (targetWidth - sum(min)) / (sum(max) - sum(min));
    const widths =
      sum(max) > targetWidth
        ? min.map((width, col) => width + ratio * (max[col] - width))
        : distributeSurplus(table, max, targetWidth - sum(max), font.size);
    return { font, padding, widths, preferredWidths: max };
  }
  return null;
}
