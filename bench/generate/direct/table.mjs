// Typesets a styled table, and splits it where it exceeds the column.
import { computeColumnWidths, sum } from '../column-widths.mjs';
import { isRowBoundary } from '../content/tables.mjs';
import { deriveFont, measureText, shapeWords } from '../fonts.mjs';
import {
  breakLines,
  computeTextBox,
  getBaselineOffset,
  getLineEnd,
  placeLeader,
  placeLine,
  placeText,
} from './text.mjs';

const DOUBLE_RULE_GAP = 1.6;

function computeEdges(start, lengths) {
  const edges = [start];
  for (const length of lengths) edges.push(edges.at(-1) + length);
  return edges;
}

/** Breaks the lines of each cell. Returns the content of each cell, and the height of each row with its rules. */
function measureRows(table, { font, padding, widths }, { hasTextRules, rulePadding }) {
  const contents = new Map();
  const getRuleSpace = (rules) => {
    if (rules.length === 0) return 0;
    if (hasTextRules) return font.size * table.leading;
    return (
      rules[0].width + (rules[0].isDouble ? DOUBLE_RULE_GAP : 0) + (table.isRuledByRow ? 0 : rulePadding * font.size)
    );
  };
  const ruleSpaces = [...table.rows.map(({ rules }) => rules), table.bottomRules].map(getRuleSpace);
  const margins = table.rows.map((row, index) => [
    ruleSpaces[index] / 2 + (table.paddingY + row.spaceBefore) * font.size,
    ruleSpaces[index + 1] / 2 + table.paddingY * font.size,
  ]);
  const heights = margins.map((margin) => sum(margin) + font.size * table.leading);
  const cells = table.rows.flatMap((row, index) => row.cells.map((cell) => [cell, index]));
  for (const [cell, index] of cells.sort((a, b) => a[0].rowSpan - b[0].rowSpan)) {
    const cellFont = deriveFont(font, cell);
    const hanging = (cell.hangingIndent ?? 0) * font.size;
    const width =
      sum(widths.slice(cell.col, cell.col + cell.colSpan)) - 2 * padding - cell.indent * font.size - hanging;
    const lines = breakLines(shapeWords(cell.text, cellFont), cellFont, cell.angle ? Infinity : width, {
      indent: -hanging,
    });
    const height =
      cell.angle && lines[0]
        ? lines[0].width * Math.sin((cell.angle * Math.PI) / 180) + font.size * 0.5
        : lines.length * cellFont.size * table.leading;
    const last = index + cell.rowSpan - 1;
    const deficit = margins[index][0] + height + margins[last][1] - sum(heights.slice(index, last + 1));
    for (let row = index; deficit > 0 && row <= last; row++) heights[row] += deficit / cell.rowSpan;
    contents.set(cell, { font: cellFont, lines, width, height, inset: padding + cell.indent * font.size + hanging });
  }
  return { contents, heights, margins, ruleSpaces };
}

function placeCell(cell, { font, lines, width, height, inset }, [x0, top, x1, bottom], { leading }, signInset) {
  const { align, color, angle } = cell;
  const y = top + (bottom - top - height) * { top: 0, middle: 0.5, bottom: 1 }[cell.verticalAlign];
  if (angle)
    return placeText(cell.text, font, {
      x: (x0 + x1) / 2 + font.size * 0.27,
      y: y + height - font.size * 0.25,
      angle,
      color,
    });
  const x = x0 + inset;
  const baseline = y + getBaselineOffset(font, leading);
  let placed = lines.map((line, index) =>
    placeLine(line, font, {
      x,
      y: baseline + index * font.size * leading,
      width,
      align,
      color,
      isLast: index === lines.length - 1,
    }),
  );
  if (cell.anchor) {
    const [left, right, ownLeft, ownRight] = [...cell.anchor.longestParts, ...cell.anchor.parts].map(
      (part) => measureText(part, font).max,
    );
    const anchor = Math.min(
      x + width - ownRight,
      align === 'right' ? x + width - right : x + (width + left - right) / 2,
    );
    placed = placeText(cell.text, font, { x: Math.max(x, anchor - ownLeft), y: baseline, color });
  }
  if (!cell.prefix) return placed;
  const signX = Math.min(x + signInset, placed[0].runs[0].x - font.size * 0.75);
  return [...placeText(cell.prefix, font, { x: signX, y: baseline, color }), ...placed];
}

function drawRules(canvas, table, { font, padding }, xs, ys, traits) {
  const color = table.ruleColor;
  for (const [index, rules] of [...table.rows.map((row) => row.rules), table.bottomRules].entries())
    for (const { from, to, width, isDouble, isTrimmed } of rules) {
      const trim = isTrimmed ? Math.min(padding * traits.trimRatio, font.size) : 0;
      const edges = traits.hasSegmentedRules && !traits.hasTextRules ? xs.slice(from, to + 1) : [xs[from], xs[to]];
      edges[0] += trim;
      edges[edges.length - 1] -= trim;
      if (traits.hasTextRules) {
        const dashes = (isDouble ? '=' : '-').repeat(
          Math.max(1, Math.floor((edges[1] - edges[0]) / (font.size * 0.6))),
        );
        canvas.addText(placeText(dashes, font, { x: edges[0], y: ys[index] + font.size * 0.28 }));
        continue;
      }
      for (const offset of isDouble ? [-DOUBLE_RULE_GAP / 2 - width / 2, DOUBLE_RULE_GAP / 2 + width / 2] : [0])
        for (let i = 1; i < edges.length; i++)
          canvas.addRule([edges[i - 1], ys[index] + offset, edges[i], ys[index] + offset], width, color);
    }
  for (const [boundary, width] of table.verticalRules.entries()) {
    const segments = [];
    for (const [index, row] of width ? table.rows.entries() : []) {
      const cell = row.cells.find(
        ({ col, colSpan }) => col === boundary || (boundary === xs.length - 1 && col + colSpan === boundary),
      );
      if (!cell) continue;
      if (segments.at(-1)?.[1] === ys[index] && !traits.hasSegmentedRules)
        segments.at(-1)[1] = ys[index + cell.rowSpan];
      else segments.push([ys[index], ys[index + cell.rowSpan]]);
    }
    for (const [top, bottom] of segments) canvas.addRule([xs[boundary], top, xs[boundary], bottom], width, color);
  }
}

/** Orders `entries`, which are `{ cell, row, lines }`, as a producer of PDFs might draw them. */
function orderLines(entries, order) {
  const keys = { column: ({ cell }) => cell.col, headersLast: ({ row }) => (row.role === 'header' ? 1 : 0) };
  const lines = (keys[order] ? entries.toSorted((a, b) => keys[order](a) - keys[order](b)) : entries).flatMap(
    (entry) => entry.lines,
  );
  return order === 'line' ? lines.sort((a, b) => Math.round(a.y - b.y) || a.runs[0].x - b.runs[0].x) : lines;
}

function drawTable(canvas, table, geometry, { contents, heights, margins }, [left, top], traits) {
  const [xs, ys] = [computeEdges(left, geometry.widths), computeEdges(top, heights)];
  const entries = [];
  for (const [index, row] of table.rows.entries()) {
    let previousFill;
    for (const cell of row.cells) {
      const end = index + cell.rowSpan;
      const box = [xs[cell.col], ys[index], xs[cell.col + cell.colSpan], ys[end]];
      const content = contents.get(cell);
      const lines = placeCell(
        cell,
        content,
        [box[0], box[1] + margins[index][0], box[2], box[3] - margins[end - 1][1]],
        table,
        traits.signInsetEm * geometry.font.size,
      );
      if (
        traits.fillMode === 'row' &&
        cell.fill &&
        previousFill?.color === cell.fill &&
        previousFill.box[2] === box[0] &&
        previousFill.box[3] === box[3]
      )
        previousFill.box[2] = box[2];
      else if (cell.fill) previousFill = canvas.addFill(box, cell.fill);
      if (lines.length === 0) continue;
      if (cell.fill && traits.fillMode === 'line' && !cell.angle)
        for (const { y } of lines) {
          const lineTop = y - getBaselineOffset(content.font, table.leading);
          canvas.addFill(
            [
              box[0] + geometry.padding,
              lineTop,
              box[2] - geometry.padding,
              lineTop + content.font.size * table.leading,
            ],
            cell.fill,
          );
        }
      if (traits.isPadded) for (const line of lines) snapToCharacterGrid(line, left, geometry.font.size * 0.6);
      canvas.boxes.set(cell, computeTextBox(lines));
      if (cell.hasLeader)
        lines.push(
          ...placeLeader(
            traits.leader,
            geometry.font,
            getLineEnd(lines.at(-1)) + 1.5,
            box[2] - geometry.padding,
            lines.at(-1).y,
          ),
        );
      entries.push({ cell, row, lines });
    }
  }
  canvas.addText(orderLines(entries, traits.isPadded ? 'line' : traits.cellOrder));
  drawRules(canvas, table, geometry, xs, ys, traits);
}

function snapToCharacterGrid({ runs }, origin, pitch) {
  const shift = origin + Math.round((runs[0].x - origin) / pitch) * pitch - runs[0].x;
  for (const run of runs) run.x += shift;
}

/** The rows of `table` from `start`, as printed on the next page. Returns null if they would not read as a table. */
function createContinuation(random, table, start) {
  const header = random.chance(0.55) ? table.rows.filter(({ role }) => role === 'header') : [];
  let rows = table.rows.slice(start);
  const isGrid = table.ruling === 'grid';
  if (table.isRuledByRow && isRowBoundary(rows, 1) && rows[0].role === 'body' && random.chance(0.3))
    rows = rows.slice(0, 1);
  const previous = table.rows[start - 1];
  const longCell = previous.cells.find(({ text }) => text.length > 50 && !/[\ue000-\ue004]/.test(text));
  if (table.isRuledByRow && longCell && isRowBoundary(table.rows, start - 1) && random.chance(0.7)) {
    const words = longCell.text.split(' ');
    const cut = random.integer(words.length >> 1, words.length - 1);
    rows.unshift({
      ...previous,
      cells: previous.cells.map((cell) => ({
        ...cell,
        prefix: undefined,
        text: cell === longCell ? words.slice(cut).join(' ') : '',
      })),
    });
    longCell.text = words.slice(0, cut).join(' ');
  }
  const bodyRowCount = rows.filter(({ role }) => role === 'body' || role === 'total').length;
  if (bodyRowCount === 0 || (header.length === 0 && !isGrid && bodyRowCount < (table.isRuledByRow ? 1 : 3)))
    return null;
  if (header.length > 0)
    rows[0] = { ...rows[0], spaceBefore: 0, rules: table.rows[table.rows.indexOf(header.at(-1)) + 1].rules };
  return { ...table, rows: structuredClone([...header, ...rows]) };
}

/**
 * Draws as many rows of `element` as fit above `frame.bottom`. Returns `{ element, bottom, remainder }`, or null if
 * too few rows fit.
 */
export function layoutTable({ random, style, traits: documentTraits }, canvas, element, frame) {
  const geometry = element.geometry ?? computeColumnWidths(element.table, style.font, frame.width);
  if (!geometry) return null;
  const isPadded = geometry.font.family === 'mono' && documentTraits.isPadded;
  const traits = {
    ...documentTraits,
    isPadded,
    hasTextRules: isPadded && !element.table.verticalRules.some(Boolean) && !element.table.isRuledByRow,
  };
  let { table } = element;
  let measures = measureRows(table, geometry, traits);
  const top = frame.top + measures.ruleSpaces[0] / 2;
  const edges = computeEdges(top + measures.ruleSpaces.at(-1), measures.heights);
  let remainder;
  if (edges.at(-1) > frame.bottom) {
    const firstBodyRow = table.rows.findIndex(({ role }) => role === 'body');
    const end = edges.findLastIndex(
      (edge, index) =>
        edge <= frame.bottom - 2 &&
        index > firstBodyRow + 1 &&
        table.rows[index - 1].role !== 'section' &&
        isRowBoundary(table.rows, index),
    );
    if (end < 0) return null;
    table = structuredClone(table);
    const continuation = frame.canContinue && random.chance(0.5) && createContinuation(random, table, end);
    if (continuation) remainder = { ...element, table: continuation, geometry, continues: true, before: 0 };
    table = {
      ...table,
      rows: table.rows.slice(0, end),
      bottomRules: continuation && !table.isRuledByRow ? [] : table.bottomRules,
    };
    measures = measureRows(table, geometry, traits);
  }
  const left = frame.left + (table.position === 'center' ? (frame.width - sum(geometry.widths)) / 2 : 0);
  drawTable(canvas, table, geometry, measures, [left, top], traits);
  return {
    element: { ...element, table },
    bottom: top + sum(measures.heights) + measures.ruleSpaces.at(-1) / 2,
    remainder,
  };
}
