// Gives a table a random style, resolved for each row and cell so that producers only have to draw it.
//   table   scale, leading, paddingX, paddingY (em), sizing, position, verticalRules[boundary], bottomRules
//   row     rules (above it): { from, to, width, isDouble?, isTrimmed? }[], fill, spaceBefore (em)
//   cell    align, verticalAlign, isBold, isItalic, fill, color, angle, hasLeader, hangingIndent, anchor
// Blank cells are added, so that cells cover the grid.

import { BLACK, pickDarkColor, pickLightColor, WHITE } from './colors.mjs';
import { toPlainText } from './markup.mjs';
import { createCell, isRowBoundary } from './tables.mjs';

const RULING_WEIGHTS = {
  data: {
    grid: 18,
    rows: 11,
    three: 24,
    groups: 12,
    bars: 10,
    header: 5,
    columns: 4,
    vertical: 2,
    frame: 2,
    none: 7,
    accounting: 1,
  },
  financial: { accounting: 40, grid: 10, rows: 12, three: 4, groups: 5, header: 4, columns: 3, none: 4 },
  ledger: { grid: 8, rows: 12, three: 4, header: 8, columns: 5, frame: 2, none: 4, vertical: 1 },
  text: { grid: 24, rows: 14, three: 12, groups: 2, bars: 2, header: 4, columns: 1, frame: 1, none: 3 },
};

/** Adds blank cells, and returns the cell that covers each position. */
export function completeGrid({ rows, columnTypes }) {
  const grid = rows.map(() => []);
  for (const [index, row] of rows.entries()) {
    for (const cell of row.cells)
      for (const line of grid.slice(index, index + cell.rowSpan))
        for (let i = 0; i < cell.colSpan; i++) line[cell.col + i] = cell;
    for (const col of columnTypes.keys()) {
      if (grid[index][col]) continue;
      grid[index][col] = createCell(col, '');
      row.cells.push(grid[index][col]);
    }
    row.cells.sort((a, b) => a.col - b.col);
  }
  return grid;
}

function applyRules(random, table, grid) {
  const { rows, ruling, columnTypes } = table;
  const columnCount = columnTypes.length;
  const width = random.pick([0.25, 0.4, 0.4, 0.5, 0.5, 0.75, 1]);
  const outerWidth = width * random.pick([1, 1, 2]);
  const isRuledByRow = ruling === 'grid' || ruling === 'rows';
  const hasOuterRules = !['none', 'header', 'vertical', 'accounting'].includes(ruling);
  const hasSides =
    ruling === 'frame' ||
    random.chance({ grid: 0.87, columns: 0.8, bars: 0.25, vertical: 0.3, rows: 0.1 }[ruling] ?? 0);
  const hasSpanRules = ruling !== 'none' && ruling !== 'vertical' && random.chance(0.8);
  const hasGroupRules = ruling === 'groups' || (ruling === 'bars' && random.chance(0.7));
  const [hasSectionRules, hasTotalRules, isDouble] = [random.chance(0.5), random.chance(0.7), random.chance(0.08)];
  const isTrimmed =
    ruling === 'accounting' ? random.chance(0.75) : ruling !== 'bars' && ruling !== 'columns' && random.chance(0.7);
  const hasFullTotalRules = random.chance(0.3);
  const createFullRule = (index, properties) => {
    const segments = [];
    for (const col of columnTypes.keys()) {
      if (grid[index] && grid[index - 1]?.[col] === grid[index][col]) continue;
      if (segments.at(-1)?.to === col) segments.at(-1).to++;
      else segments.push({ from: col, to: col + 1, width, ...properties });
    }
    return segments;
  };
  const underlineCells = (cells, properties) =>
    cells.map(({ col, colSpan }) => ({ from: col, to: col + colSpan, width, isTrimmed, ...properties }));
  const underlineAmounts = (index, row, properties) =>
    hasFullTotalRules
      ? createFullRule(index, properties)
      : underlineCells(
          row.cells.filter(({ col }) => columnTypes[col] === 'number'),
          properties,
        );
  const findRules = (index) => {
    const [previous, row] = [rows[index - 1], rows[index]];
    if (!previous || !row) {
      if (!row && ruling === 'accounting' && previous.role === 'total')
        return underlineAmounts(index, previous, { isDouble: hasTotalRules });
      return hasOuterRules && random.chance(ruling === 'grid' || hasSides ? 1 : row && ruling === 'rows' ? 0.6 : 0.93)
        ? createFullRule(index, { width: outerWidth, isDouble: isDouble && ruling !== 'grid' })
        : [];
    }
    if (row.role === 'header') {
      if (ruling === 'grid' || (hasSpanRules && !isTrimmed && hasSectionRules)) return createFullRule(index);
      return hasSpanRules
        ? underlineCells(previous.cells.filter(({ colSpan, rowSpan }) => colSpan > 1 && rowSpan === 1))
        : [];
    }
    if (previous.role === 'header') {
      if (ruling === 'accounting' && !hasFullTotalRules)
        return underlineCells([...new Set(grid[index - 1])].filter(({ text }) => text));
      return ruling === 'none' || ruling === 'vertical'
        ? []
        : createFullRule(index, { isDouble: isDouble && hasTotalRules });
    }
    if (ruling === 'accounting') {
      const total = [row, ...(hasSectionRules ? [previous] : [])].find(({ role }) => role === 'total');
      return total ? underlineAmounts(index, total) : [];
    }
    const endsGroup = hasGroupRules && (row.startsGroup || (previous.role === 'section' && hasSectionRules));
    const startsTotal = row.role === 'total' && previous.role !== 'total' && hasTotalRules && hasOuterRules;
    return isRuledByRow || endsGroup || startsTotal ? createFullRule(index) : [];
  };
  for (const [index, row] of rows.entries()) row.rules = findRules(index);
  table.bottomRules = findRules(rows.length);

  const groupStarts = rows[0].cells
    .filter(({ colSpan }) => colSpan > 1)
    .flatMap(({ col, colSpan }) => [col, col + colSpan]);
  table.verticalRules = Array.from({ length: columnCount + 1 }, (_, boundary) => {
    if (boundary === 0 || boundary === columnCount) return hasSides ? outerWidth : 0;
    if (ruling === 'bars')
      return groupStarts.includes(boundary) || random.chance(boundary === 1 ? 0.85 : groupStarts.length ? 0 : 0.2)
        ? width
        : 0;
    return ['grid', 'columns', 'vertical'].includes(ruling) ? width : 0;
  });
  table.ruleColor = random.chance(0.7) ? BLACK : random.pick([pickDarkColor(random), [0.6, 0.6, 0.6], [0.8, 0.8, 0.8]]);
  table.isRuledByRow = isRuledByRow;
}

function applyFills(random, table) {
  const { rows, ruling } = table;
  const [light, dark] = [pickLightColor(random), pickDarkColor(random)];
  const pattern = random.pickKey({
    none: 14,
    stripes: ['none', 'accounting', 'header'].includes(ruling) ? 9 : 1.5,
    solid: 0.7,
    highlight: 1,
    column: 0.8,
    cells: 0.3,
  });
  const headerFill =
    random.chance(ruling === 'accounting' ? 0.08 : pattern === 'none' ? 0.2 : 0.6) && random.pick([light, dark]);
  const hasSectionFill = random.chance(0.2);
  const [filledColumn, parity] = [
    random.pick([0, random.integer(1, table.columnTypes.length - 1)]),
    random.integer(0, 1),
  ];
  if (pattern === 'solid' && table.isRuledByRow && random.chance(0.7)) table.ruleColor = WHITE;
  let bandIndex = 0;
  for (const [index, row] of rows.entries()) {
    if (isRowBoundary(rows, index)) bandIndex++;
    const isFilled =
      { stripes: bandIndex % 2 === parity, solid: true, highlight: random.chance(0.2) }[pattern] ||
      (row.role === 'section' && hasSectionFill);
    for (const cell of row.cells) {
      if (row.role === 'header')
        Object.assign(cell, headerFill && { fill: headerFill }, headerFill === dark && { color: WHITE });
      else if (isFilled || (pattern === 'column' && cell.col === filledColumn && cell.colSpan === 1)) cell.fill = light;
      else if (pattern === 'cells' && cell.col > 0) cell.fill = pickLightColor(random);
    }
  }
}

/** Aligns `cells` on the first match of `pattern`, by giving each the parts of its text and the column's longest parts. */
function applyAnchors(cells, pattern) {
  const anchored = cells.filter(
    ({ text, colSpan }) => colSpan === 1 && /\d|^[—–-]$/.test(text) && !/[\n a-z\ue000-\ue004]/i.test(text),
  );
  const parts = anchored.map(({ text }) => [text.slice(0, text.search(pattern)), text.slice(text.search(pattern))]);
  const longestParts = [0, 1].map((side) =>
    parts.reduce((longest, part) => (part[side].length > longest.length ? part[side] : longest), ''),
  );
  for (const [index, cell] of anchored.entries()) cell.anchor = { parts: parts[index], longestParts };
}

function applyAlignment(random, table) {
  const { rows, columnTypes, genre, isRuledByRow } = table;
  const isAccounting = genre === 'financial' || genre === 'ledger';
  const numberAlign = random.pickKey(
    isAccounting ? { right: 12, center: 0.5, left: 0.5 } : { right: 5, center: 8, left: 3, decimal: 2.5 },
  );
  const aligns = {
    number: numberAlign,
    label: random.pickKey({ left: 10, center: isAccounting ? 0 : 2, right: 0.3 }),
    token: random.pickKey({ left: 5, center: genre === 'data' ? 8 : 3 }),
    prose: random.pickKey({ left: 10, justify: 1.5, center: isAccounting ? 0 : 1 }),
  };
  const headerAlign = random.pickKey({ body: 10, center: 7, left: 1 });
  const spanAlign =
    numberAlign === 'left' && random.chance(0.8)
      ? 'left'
      : random.pickKey({ center: 12, left: 0.7, right: isAccounting ? 1.5 : 0 });
  const sectionAlign = random.pick(['left', 'left', 'center']);
  const headerVerticalAlign = random.pickKey({ bottom: genre === 'financial' ? 14 : 4, middle: 4, top: 3 });
  const verticalAlign = random.pickKey({
    top: genre === 'financial' ? 1 : 7,
    middle: isRuledByRow ? 5 : 2.5,
    bottom: genre === 'financial' ? 9 : genre === 'data' ? 1.2 : 0.2,
  });
  const spanVerticalAlign = isRuledByRow && random.chance(0.45) ? 'top' : 'middle';
  const hangingIndent = random.chance(verticalAlign === 'bottom' ? 0.6 : 0.2) ? random.float(0.5, 1.2) : 0;
  const indentEm = random.float(0.6, 1.8);
  const hasLeaders =
    columnTypes[0] === 'label' &&
    columnTypes[1] === 'number' &&
    aligns.label === 'left' &&
    !isRuledByRow &&
    verticalAlign !== 'middle' &&
    random.chance(isAccounting ? 0.15 : 0.05);
  const headerAngle =
    columnTypes.length > 5 && random.chance(0.06)
      ? random.pick([90, 90, table.verticalRules[2] || rows[1]?.role === 'header' ? 90 : 50])
      : 0;
  const rotatesSpans = random.chance(0.15);
  for (const [index, row] of rows.entries())
    for (const cell of row.cells) {
      const type = columnTypes[cell.col];
      const bodyAlign = aligns[type] === 'decimal' ? 'center' : aligns[type];
      const isShort = toPlainText(cell.text).length < 22 && !cell.text.includes('\n');
      cell.indent = (cell.indent ?? 0) * indentEm;
      cell.align = cell.colSpan > 1 ? 'center' : bodyAlign;
      cell.verticalAlign = cell.rowSpan > 1 ? spanVerticalAlign : hasLeaders ? 'bottom' : verticalAlign;
      if (row.role === 'header') {
        if (cell.colSpan > 1) cell.align = spanAlign;
        else if (headerAlign !== 'body' && (cell.col > 0 || table.ruling === 'grid')) cell.align = headerAlign;
        if (cell.align === 'justify') cell.align = 'left';
        cell.verticalAlign = headerVerticalAlign;
        const isLeaf = rows[index + cell.rowSpan]?.role !== 'header' && cell.colSpan === 1 && cell.col > 0;
        if (headerAngle && isLeaf && isShort)
          Object.assign(cell, { angle: headerAngle, align: 'center', verticalAlign: 'bottom' });
        continue;
      }
      if (row.role === 'section') cell.align = cell.colSpan > 1 ? sectionAlign : aligns.label;
      if (cell.align === 'left' && cell.col === 0) cell.hangingIndent = hangingIndent;
      if (rotatesSpans && cell.col === 0 && isShort && cell.text.length < cell.rowSpan * 2.2 && cell.rowSpan > 2)
        Object.assign(cell, { angle: 90, align: 'center', verticalAlign: 'middle' });
      cell.hasLeader = hasLeaders && cell.col === 0 && row.role !== 'section' && cell.text !== '' && cell.rowSpan === 1;
    }
  const hasHangingSigns = numberAlign === 'right' && random.chance(genre === 'financial' ? 0.75 : 0.15);
  if (numberAlign !== 'decimal' && !hasHangingSigns) return;
  const bodyCells = rows.filter(({ role }) => role !== 'header').flatMap(({ cells }) => cells);
  for (const [col, type] of columnTypes.entries())
    if (type === 'number')
      applyAnchors(
        bodyCells.filter((cell) => cell.col === col),
        hasHangingSigns ? /\)?(\u00a0?[%$€£¥])?$/ : /\u00a0?[±]|\u00a0\(|\.|$/,
      );
}

function applyEmphasis(random, { rows, genre }) {
  const header = random.pickKey({ isBold: 11, isPlain: 8, isItalic: 1 });
  const section = random.pickKey({ isBold: 5, isPlain: 3, isItalic: 2 });
  const [hasBoldTotals, hasBoldLabels, boldRatio] = [
    random.chance(0.55),
    random.chance(0.1),
    random.pick([0, 0, 0, 0.1]),
  ];
  const boldColumn = genre === 'financial' && random.chance(0.25) ? 1 : hasBoldLabels ? 0 : -1;
  for (const { role, cells } of rows)
    for (const cell of cells) {
      const emphasis = { header, section }[role];
      cell.isItalic = emphasis === 'isItalic';
      cell.isBold = emphasis
        ? emphasis === 'isBold'
        : (role === 'total' && hasBoldTotals) ||
          cell.col === boldColumn ||
          (genre === 'data' && random.chance(boldRatio));
    }
}

/** Styles `table` in place. Equal `random` sequences give similar styles. */
export function applyTableStyle(random, table) {
  const { genre, rows } = table;
  const weights = { ...RULING_WEIGHTS[genre] };
  // Two unruled columns with no header cannot be told from a list.
  if (rows[0].role !== 'header' && (genre === 'text' || table.columnTypes.length < 3))
    Object.assign(weights, { none: 0, header: 0, frame: 0, accounting: 0 });
  Object.assign(table, {
    ruling: table.isForm ? 'grid' : random.pickKey(weights),
    scale: random.pick([1, 1, random.float(0.7, 1), random.float(0.8, 0.95)]),
    leading: random.skewedFloat(1.08, 1.5),
    paddingX: random.chance(0.15) ? random.float(0.2, 0.35) : random.skewedFloat(0.4, 1.3),
    paddingY: random.chance(0.25) ? 0 : random.skewedFloat(0.04, genre === 'ledger' ? 0.9 : 0.6),
    sizing: random.pickKey({
      natural: genre === 'data' ? 5 : 0.7,
      spread: 4,
      equal: genre === 'financial' ? 0.3 : 1.5,
      label: genre === 'financial' || genre === 'ledger' ? 7 : 1,
    }),
    widthRatio: random.chance(0.75) ? 1 : random.float(0.65, 1),
    position: random.pickKey({ center: 3, left: 2 }),
    headerWrapEm: random.pick([0, 5, 7, 10, 30]),
    labelWrapEm: random.pick([8, 12, 18, 60, 60, 60]),
  });
  const grid = completeGrid(table);
  applyRules(random, table, grid);
  if (table.isRuledByRow) table.paddingY = Math.max(table.paddingY, 0.06);
  applyFills(random, table);
  applyAlignment(random, table);
  applyEmphasis(random, table);
  const groupSpace = !table.isRuledByRow && random.chance(0.35) ? random.float(0.3, 1.8) : 0;
  for (const [index, row] of rows.entries())
    row.spaceBefore =
      row.startsGroup && index > 0 && rows[index - 1].role !== 'header' && row.rules.length === 0 ? groupSpace : 0;
  // A header may be set smaller than the body, and apart from it; so may a total.
  const firstBodyRow = rows.find(({ role }, index) => role !== 'header' && rows[index - 1]?.role === 'header');
  if (firstBodyRow && random.chance(0.3)) firstBodyRow.spaceBefore = random.float(0.3, 1.8);
  const totalSpace = !table.isRuledByRow && random.chance(0.3) ? random.float(0.3, 1.3) : 0;
  const headerScale = random.chance(0.25) ? random.float(0.75, 1.1) : 1;
  for (const row of rows) {
    if (row.role === 'total') row.spaceBefore = totalSpace;
    if (row.role === 'header') for (const cell of row.cells) cell.scale = headerScale;
  }
  return table;
}

/** Adds a caption or note as a row of `table`, inside its frame if it has one. It is a block in the truth, not a cell. */
export function addTextRow(table, role, properties) {
  const columnCount = table.columnTypes.length;
  const cell = createCell(0, '', {
    colSpan: columnCount,
    align: 'left',
    verticalAlign: 'top',
    indent: 0,
    isFluid: true,
    ...properties,
  });
  const frame = table.verticalRules[0] ? [{ from: 0, to: columnCount, width: table.verticalRules[0] }] : [];
  if (role === 'caption') table.rows.unshift({ role, cells: [cell], rules: frame, spaceBefore: 0 });
  else {
    table.rows.push({ role, cells: [cell], rules: table.bottomRules, spaceBefore: 0 });
    table.bottomRules = frame;
  }
}
