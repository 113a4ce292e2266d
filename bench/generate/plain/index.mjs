// One small, unstyled table, alone on its page or between paragraphs: what scripts, exports and statements print.
import { TestPdf, textWidth } from '../../../test/support/pdf.ts';
import { toPlainText } from '../content/markup.mjs';
import { Writer } from '../content/writer.mjs';

const FONTS = { Helvetica: 'Helvetica-Bold', 'Times-Roman': 'Times-Bold' };
const MAX_TABLE_WIDTH_PT = 500;
const UNITS = ['ml', 'g', 'kg', 'mm', 'h', '%'];

/** Returns the function that gives the lines of a body cell in a column of `kind`. */
function createColumn(random, writer, kind) {
  const [decimalCount, max, unit] = [random.pick([0, 0, 1, 2, 2]), 10 ** random.integer(1, 4), random.pick(UNITS)];
  const createNumber = () => random.float(0, max).toFixed(decimalCount);
  const createDate = writer.createDateFormat();
  const maxWordCount = random.pick([1, 1, 2, 5]);
  return {
    number: createNumber,
    measure: () => `${createNumber()} ${unit}`,
    letter: () => random.pick([...'ABCDEFGH']),
    date: () => toPlainText(createDate()),
    name: () => writer.createName(),
    label: () => writer.createLabel(1, maxWordCount, 'sentence'),
  }[kind];
}

/** Each row is a list of cells, and each cell a list of lines. */
function createRows(random, writer, kinds, rowCount, wraps) {
  const columns = kinds.map((kind) => createColumn(random, writer, kind));
  const blankRatio = random.pick([0, 0, 0, 0.1, 0.4]);
  return Array.from({ length: rowCount }, () => {
    const keptColumn = random.integer(1, kinds.length - 1);
    return columns.map((createText, col) => {
      if (col > 0 && col !== keptColumn && kinds[col] === 'number' && random.chance(blankRatio)) return [];
      const isWrapped = wraps && ['name', 'label'].includes(kinds[col]) && random.chance(0.25);
      return isWrapped ? [createText(), random.pick([createText(), writer.createIdentifier()])] : [createText()];
    });
  });
}

/** With `groupSize` over 1, only the first row of a group has a first cell, which spans the group. */
function drawRows(page, random, rows, { xs, aligns, size, font, padding, top, headerRows, groupSize, isByCell }) {
  const leading = 1.2 * size;
  const headerFont = random.chance(0.5) ? FONTS[font] : font;
  const ys = [top];
  for (const row of rows) ys.push(ys.at(-1) + padding + leading * Math.max(...row.map((lines) => lines.length)));
  const cells = [];
  for (const [row, cellLines] of rows.entries()) {
    const texts = [];
    for (const [col, lines] of cellLines.entries()) {
      const isGrouped = col === 0 && row >= headerRows && groupSize > 1;
      if (lines.length === 0 || (isGrouped && (row - headerRows) % groupSize > 0)) continue;
      const rowSpan = isGrouped ? Math.min(groupSize, rows.length - row) : 1;
      const shift = (ys[row + rowSpan] - ys[row + 1]) / 2;
      cells.push({ row, col, rowSpan, colSpan: 1, text: lines.join(' ') });
      for (const [index, text] of lines.entries())
        texts.push({ text, col, y: ys[row] + shift + padding / 2 + 0.9 * size + index * leading });
    }
    for (const { text, col, y } of isByCell ? texts : texts.toSorted((a, b) => a.y - b.y)) {
      const x = aligns[col] === 'left' ? xs[col] + size / 3 : xs[col + 1] - size / 3;
      page.text(text, x, y, { size, font: row < headerRows ? headerFont : font, align: aligns[col] });
    }
  }
  return { ys, cells };
}

function drawParagraph(page, random, writer, top, options) {
  const lines = random.repeat(1, 4, () => writer.createPhrase(random.integer(8, 13)));
  for (const [index, line] of lines.entries()) page.text(line, 56, top + 1.2 * options.size * index, options);
  return top + 1.2 * options.size * lines.length;
}

export function generateDocument(random) {
  const writer = new Writer(random, 'en');
  const style = { size: random.float(8, 12), font: random.pick(Object.keys(FONTS)) };
  const ruling = random.pickKey({ none: 5, three: 2, grid: 2, rows: 1 });
  const isLoneRow = ruling === 'grid' && random.chance(0.3);
  const kinds = [
    random.pickKey({ name: 3, label: 3, date: 2, letter: 1 }),
    ...random.repeat(2, 4, () => random.pickKey({ number: 6, measure: 1, label: 1.5, name: 1.5 })),
  ];
  const headerRows = isLoneRow ? 0 : 1;
  const groupSize = ruling === 'three' && random.chance(0.3) ? random.integer(2, 3) : 1;
  const isByCell = random.chance(0.5);
  const wraps = groupSize === 1 && random.chance(0.4);
  const header = kinds.map(() => [writer.createLabel(1, random.pick([1, 1, 2]), 'sentence')]);
  const body = createRows(random, writer, kinds, isLoneRow ? 1 : groupSize * random.integer(2, 6), wraps);
  const rows = isLoneRow ? body : [header, ...body];

  const widths = kinds.map((_, col) =>
    Math.max(
      0,
      ...rows.flatMap((row) => row[col].map((text) => textWidth(text, { ...style, font: FONTS[style.font] }))),
    ),
  );
  const spare = Math.max(0, MAX_TABLE_WIDTH_PT - widths.reduce((sum, width) => sum + width + 2 * style.size, 0));
  const stretch = random.float(0, 1);
  const xs = [random.float(36, 80)];
  for (const width of widths)
    xs.push(xs.at(-1) + width + 2 * style.size + (spare / kinds.length) * stretch * random.float(0.4, 1));
  const numberAlign = random.pick(['right', 'right', 'left']);
  const aligns = kinds.map((kind, col) =>
    col > 0 && (kind === 'number' || random.chance(0.2)) ? numberAlign : 'left',
  );

  const pdf = new TestPdf();
  const page = pdf.page({ width: Math.max(612, xs.at(-1) + 40) });
  const hasProse = random.chance(0.3);
  let top = random.skewedFloat(40, 400);
  if (hasProse) top = drawParagraph(page, random, writer, top, style) + style.size;
  const padding = random.pick([0, 2, 4, 4, 8]);
  const { ys, cells } = drawRows(page, random, rows, {
    ...style,
    xs,
    aligns,
    padding,
    top,
    headerRows,
    groupSize,
    isByCell,
  });
  for (const y of { none: [], three: [ys[0], ys[1], ys.at(-1)], grid: ys, rows: ys }[ruling])
    page.rule(xs[0], y, xs.at(-1), y);
  if (ruling === 'grid') for (const x of xs) page.rule(x, ys[0], x, ys.at(-1));
  if (hasProse) drawParagraph(page, random, writer, ys.at(-1) + 3 * style.size, style);
  return { bytes: pdf.bytes(), truth: { tables: [{ page: 1, headerRows, ruling, cells }], blocks: [] }, pageCount: 1 };
}
