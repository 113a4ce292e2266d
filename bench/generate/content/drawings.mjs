// Charts, flow charts and formulas as shapes, in points from the top left of the element.
//   { text, x, y (baseline), size, align, angle?, family? } | { points, color? } | { box, fill?, isStroked? }
import { measureText } from '../fonts.mjs';
import { pickDarkColor, pickLightColor } from './colors.mjs';
import { applyStyle } from './markup.mjs';
import { MONTHS } from './vocabulary.mjs';

function createPlot({ random, writer }, [x0, top, x1, bottom], size) {
  const shapes = [];
  const addText = (text, x, y, align = 'center', angle = 0) =>
    shapes.push({ text: String(text), x, y, size, align, angle });
  const type = random.pickKey({ bars: 4, stacked: 2, lines: 4, horizontal: 2 });
  const colors = random.repeat(1, type === 'horizontal' ? 1 : 3, () =>
    (type === 'stacked' ? pickLightColor : pickDarkColor)(random),
  );
  const [left, right] = [x0 + size * (type === 'horizontal' ? 8 : 4.5), x1 - size * 2.5];
  const [ceiling, floor] = [top + size * 2.5, bottom - size * 4.5];
  const step = random.pick([0.1, 0.2, 1, 5, 10, 20, 50, 250]);
  const [suffix, start] = [random.pick(['', '', '%']), random.integer(1990, 2020)];
  const formatValue = (value) => value.toFixed(step < 1 ? 1 : 0) + suffix;
  const [hasGrid, hasVerticalGrid, hasValues, hasRightAxis] = [0.6, 0.3, 0.5, 0.15].map(random.chance);
  if (random.chance(0.5)) addText(writer.createLabel(1, 2), (left + right) / 2, top + size);
  if (type === 'horizontal') {
    const count = Math.max(2, Math.floor((floor - ceiling) / size / random.float(1.4, 2.5)));
    for (let index = 0; index < count; index++) {
      const [y, value] = [ceiling + ((index + 0.5) * (floor - ceiling)) / count, random.float(0.1, 0.85)];
      addText(writer.createName(), left - 3, y + size * 0.35, 'right');
      shapes.push({ box: [left, y - size / 2, left + value * (right - left), y + size / 2], fill: colors[0] });
      if (hasValues) addText(formatValue(value * step * 4), left + value * (right - left) + 3, y + size * 0.35, 'left');
    }
    for (let tick = 0; tick <= 4; tick++)
      addText(formatValue(tick * step), left + (tick * (right - left)) / 4, floor + size * 1.3);
    return [
      ...shapes,
      {
        points: [
          [left, ceiling],
          [left, floor],
          [right, floor],
        ],
      },
    ];
  }
  const tickCount = Math.max(2, Math.min(random.integer(3, 9), Math.floor((floor - ceiling) / size / 1.4)));
  for (let tick = 0; tick <= tickCount; tick++) {
    const y = floor - (tick * (floor - ceiling)) / tickCount;
    addText(formatValue(tick * step), left - 4, y + size * 0.35, 'right');
    if (hasRightAxis) addText(tick * 15, right + 4, y + size * 0.35, 'left');
    shapes.push({
      points: [
        [left - 2, y],
        [hasGrid || tick === 0 ? right : left, y],
      ],
      color: [0.6, 0.6, 0.6],
    });
  }
  const count = Math.max(2, Math.min(random.integer(3, 12), Math.floor((right - left) / size / 3.6)));
  const pitch = (right - left) / count;
  const createCategory = random.pick([
    (index) => start + index,
    (index) => index * 10,
    (index) => MONTHS[index].slice(0, 3),
    () => writer.createAcronym(),
  ]);
  const series = colors.map((color) => ({ points: [], color }));
  for (let index = 0; index < count; index++) {
    const x = left + (index + 0.5) * pitch;
    addText(createCategory(index), x, floor + size * 1.3);
    if (hasVerticalGrid)
      shapes.push({
        points: [
          [x + pitch / 2, ceiling],
          [x + pitch / 2, floor],
        ],
        color: [0.7, 0.7, 0.7],
      });
    let base = floor;
    for (const [order, fill] of colors.entries()) {
      const ratio = random.float(0.35, 0.92) / (type === 'stacked' ? colors.length : 1);
      const y = base - ratio * (floor - ceiling);
      const barWidth = (pitch * 0.7) / (type === 'bars' ? colors.length : 1);
      const barLeft = x - pitch * 0.35 + (type === 'bars' ? order * barWidth : 0);
      if (type === 'lines') series[order].points.push([x, y]);
      else shapes.push({ box: [barLeft, y, barLeft + barWidth, base], fill, isStroked: hasRightAxis });
      const hasRoom = barWidth > size * 2.2 && base - y > size && (type !== 'lines' || order === 0);
      if (hasValues && hasRoom)
        addText(
          formatValue(ratio * step * tickCount),
          barLeft + barWidth / 2,
          type === 'stacked' ? (y + base + size * 0.7) / 2 : y - 3,
        );
      if (type === 'stacked') base = y;
    }
  }
  if (type === 'lines') shapes.push(...series);
  if (random.chance(0.5)) shapes.push({ box: [left, ceiling, right, floor], isStroked: true });
  if (random.chance(0.5)) addText(writer.createPhrase(1), x0 + size * 0.8, (ceiling + floor) / 2, 'center', 90);
  const isLegendInside = type === 'lines' && !hasValues && random.chance(0.5);
  const legendPitch = Math.min(size * 9, (right - left) / colors.length);
  for (const [order, fill] of colors.entries()) {
    const [x, y] = isLegendInside
      ? [left + 6, ceiling + (order + 1.2) * size * 1.2]
      : [left + order * legendPitch, floor + size * 3.4];
    shapes.push({ box: [x, y - size * 0.7, x + size * 0.7, y], fill });
    addText(legendPitch > size * 7 ? writer.createName() : writer.createAcronym(), x + size, y, 'left');
  }
  return shapes;
}

const createFigure = (role, width, height, shapes) => ({
  type: 'drawing',
  kind: 'figure',
  role,
  width,
  height,
  shapes,
  before: 0.7,
  after: 0.5,
});

export function createChart(context, maxWidth) {
  const { random, style } = context;
  const size = Math.min(style.font.size * random.float(0.6, 0.95), maxWidth / 20);
  const width = maxWidth * (maxWidth > 300 ? random.float(0.65, 1) : 1);
  const [columnCount, rowCount] = [
    random.integer(1, Math.max(1, Math.floor(width / size / 20))),
    random.pick([1, 1, 1, 2]),
  ];
  const [plotWidth, plotHeight] = [width / columnCount, size * random.float(13, rowCount > 1 ? 16 : 24)];
  const shapes = Array.from({ length: columnCount * rowCount }, (_, index) => {
    const [x, y] = [(index % columnCount) * plotWidth, Math.floor(index / columnCount) * plotHeight];
    return createPlot(context, [x, y, x + plotWidth, y + plotHeight], size);
  }).flat();
  if (random.chance(0.3)) shapes.push({ box: [-2, -2, width, plotHeight * rowCount], isStroked: true });
  return createFigure('chart', width, plotHeight * rowCount, shapes);
}

export function createFlowChart({ random, writer, style }, width) {
  const size = style.font.size * random.float(0.65, 0.95);
  const maxColumnCount = Math.max(1, Math.min(5, Math.floor(width / size / 11)));
  const [rowCount, lineCount, isRegular] = [random.integer(1, 4), random.integer(1, 3), random.chance(0.5)];
  const [nodeHeight, gap] = [size * (lineCount * 1.2 + 1), size * random.float(1.3, 3)];
  const fill = random.chance(0.5) ? pickLightColor(random) : undefined;
  const shapes = [];
  for (let row = 0; row < rowCount; row++) {
    const count = isRegular ? maxColumnCount : random.integer(1, maxColumnCount);
    const [top, halfWidth] = [row * (nodeHeight + gap), Math.min(size * 7, (width / maxColumnCount - gap) / 2)];
    for (let index = 0; index < count; index++) {
      const [x, middle] = [((index + 0.5) * width) / count, top + nodeHeight / 2];
      shapes.push({ box: [x - halfWidth, top, x + halfWidth, top + nodeHeight], fill, isStroked: true });
      for (let line = 0; line < lineCount; line++) {
        const text =
          line === 2 ? `(n = ${random.integer(5, 900)})` : writer.createPhrase(1, line ? 'lower' : 'sentence');
        shapes.push({ text, x, y: top + size * (1.4 + line * 1.2), size, align: 'center' });
      }
      if (row > 0)
        shapes.push({
          points: [
            [isRegular ? x : width / 2, top - gap],
            [x, top - gap / 2],
            [x, top],
            [x - 2, top - 4],
            [x + 2, top - 4],
            [x, top],
          ],
        });
      if (index > 0 && (isRegular || row === 0))
        shapes.push({
          points: [
            [x - width / count + halfWidth, middle],
            [x - halfWidth, middle],
          ],
        });
    }
  }
  return createFigure('flow-chart', width, rowCount * (nodeHeight + gap) - gap, shapes);
}

/** Lays out `equations`, each a list of terms: a string, `{ fraction: [numerator, denominator] }` or `{ matrix }`. */
function layoutEquations(equations, size, width, align) {
  const measure = (text) => measureText(text, { family: 'serif', size, stretch: 1 }).max;
  const getCells = (term) => term.matrix ?? term.fraction?.map((text) => [text]) ?? [[term]];
  const getPitch = (term) => Math.max(...getCells(term).flat().map(measure)) + size * (term.matrix ? 1 : 0.3);
  const getWidth = (terms) =>
    terms.reduce((total, term) => total + getPitch(term) * getCells(term)[0].length + size * 0.2, 0);
  const maxWidth = Math.max(...equations.map(({ terms }) => getWidth(terms)));
  const shapes = [];
  let top = 0;
  for (const { terms, number } of equations) {
    const height = Math.max(...terms.map((term) => getCells(term).length)) * size * 1.25;
    const middle = top + height / 2;
    let x = align === 'center' ? (width - maxWidth) / 2 : size * 2;
    for (const term of terms) {
      const [cells, pitch] = [getCells(term), getPitch(term)];
      const [right, halfHeight] = [x + pitch * cells[0].length, cells.length * size * 0.625];
      for (const [row, texts] of cells.entries())
        for (const [col, text] of texts.entries())
          shapes.push({
            text,
            x: x + (col + 0.5) * pitch,
            y: middle - halfHeight + size * (row * 1.25 + 0.9),
            size,
            align: 'center',
            family: 'serif',
          });
      if (term.fraction)
        shapes.push({
          points: [
            [x, middle],
            [right, middle],
          ],
        });
      for (const [edge, serif] of term.matrix
        ? [
            [x, 3],
            [right, -3],
          ]
        : [])
        shapes.push({
          points: [
            [edge + serif, middle - halfHeight],
            [edge, middle - halfHeight],
            [edge, middle + halfHeight],
            [edge + serif, middle + halfHeight],
          ],
        });
      x = right + size * 0.2;
    }
    if (number) shapes.push({ text: number, x: width, y: middle + size * 0.28, size, align: 'right', family: 'serif' });
    top += height + size * 0.4;
  }
  return maxWidth < width - size * 5 ? { shapes, height: top } : null;
}

export function createFormula(context, width) {
  const { random, style, counters } = context;
  const createVariable = () =>
    applyStyle('italic', random.pick('abcfknuvxyzABPQαβλθσ')) +
    (random.chance(0.6)
      ? applyStyle(random.pick(['subscript', 'subscript', 'superscript']), random.pick(['i', '1', '2', 'n', 'ij', 't']))
      : '');
  const createProduct = () => random.pick(['', '', '2', '0.5']) + random.repeat(1, 2, createVariable).join('');
  const [rowCount, columnCount] = [random.integer(2, 5), random.integer(1, 5)];
  const createEntry = random.pick([
    createVariable,
    () => String(random.integer(0, 2)),
    () => random.float(0, 1).toFixed(2),
  ]);
  const factories = {
    product: createProduct,
    fraction: () => ({ fraction: [`${createProduct()} + ${createVariable()}`, createProduct()] }),
    matrix: () => ({
      matrix: random.repeat(rowCount, rowCount, () => random.repeat(columnCount, columnCount, createEntry)),
    }),
  };
  const [hasMatrix, isNumbered] = [random.chance(0.3), random.chance(0.7)];
  const createTerm = () => factories[hasMatrix ? 'matrix' : random.pickKey({ product: 3, fraction: 1 })]();
  const equations = random.repeat(1, hasMatrix ? 1 : random.pick([1, 3, 5]), () => ({
    terms: [
      createVariable(),
      ...random.repeat(1, hasMatrix ? 2 : 4, (index) => [index ? random.pick('+−') : '=', createTerm()]).flat(),
    ],
    number: isNumbered ? `(${++counters.formula})` : '',
  }));
  const layout = layoutEquations(equations, style.font.size, width, random.pick(['center', 'center', 'left']));
  return layout && { type: 'drawing', kind: 'formula', equations, width, ...layout, before: 0.6, after: 0.5 };
}
