// The content of tables, without style.
//   table   { genre, columnTypes: ('label' | 'number' | 'token' | 'prose')[], rows, isForm? (its body is left blank) }
//   row     { role: 'header' | 'body' | 'section' | 'total' | 'caption' | 'table-note', startsGroup?, cells }
//   cell    { col, colSpan, rowSpan, text, indent?, prefix? }; `prefix` is a currency sign set apart from `text`
import { NBSP, preventBreaks } from './markup.mjs';
import {
  createLabelFormat,
  createNumberFormat,
  createNumericFormat,
  createProseFormat,
  createTokenFormat,
} from './values.mjs';
import { METRICS, MONTHS, UNITS } from './vocabulary.mjs';

export const createCell = (col, text, properties) => ({ col, colSpan: 1, rowSpan: 1, text, ...properties });
const createRow = (role, texts, properties) => ({
  role,
  cells: texts.map((text, col) => createCell(col, text)),
  ...properties,
});
const createArray = (length, create) => Array.from({ length }, (_, index) => create(index));

/**
 * Header rows from one path of labels for each column, outermost first. Neighbours that share a label object are
 * spanned by it, and the last label of a short path spans the remaining rows.
 */
function buildHeaderRows(paths) {
  const depth = Math.max(...paths.map((path) => path.length));
  return createArray(depth, (level) => {
    const cells = [];
    for (const [col, path] of paths.entries()) {
      if (!path[level]) continue;
      if (paths[col - 1]?.[level] === path[level]) cells.at(-1).colSpan++;
      else cells.push(createCell(col, path[level].text, { rowSpan: level === path.length - 1 ? depth - level : 1 }));
    }
    return { role: 'header', cells };
  });
}

function createHeaderFormat(random, writer) {
  const letterCase = writer.pickCase();
  const maxWordCount = random.pick([1, 2, 3, 4, 7]);
  const unitRatio = random.pick([0, 0, 0.4, 1]);
  const separator = random.pick(' \n');
  let counter = random.integer(1985, 2022);
  const createPhrase = () => writer.createLabel(1, maxWordCount, letterCase);
  const formats = {
    phrase: () => createPhrase() + (random.chance(unitRatio) ? `${separator}(${random.pick(UNITS)})` : ''),
    sample: () => createPhrase() + separator + preventBreaks(`(n = ${random.integer(8, 900)})`),
    metric: () => random.pick(METRICS),
    acronym: () => writer.createAcronym() + (unitRatio === 1 ? NBSP + random.pick('↑↓') : ''),
    year: () => String(counter++),
    number: () => (unitRatio ? `(${counter++ % 20})` : String((counter++ % 20) * 5)),
  };
  return formats[random.pickKey({ phrase: 10, sample: 1, metric: 3, acronym: 2, year: 2, number: 1 })];
}

/** Splits the body into groups, shown by section rows, spanning labels, labels over blank cells, indents or rules. */
function buildGroupedRows(random, writer, { grouping, rowCount, columnCount, createTexts }) {
  if (grouping === 'none') return createArray(rowCount, () => createRow('body', createTexts()));
  const createGroupLabel = createLabelFormat(random, writer);
  const fixedSize = random.chance(0.5) && random.integer(2, 5);
  const indent = random.pick([0, 1, 1]);
  const colSpan = random.chance(0.5) ? columnCount : 1;
  const rows = [];
  while (rows.length < rowCount) {
    const group = createArray(fixedSize || random.integer(1, 6), () => createRow('body', createTexts()));
    if (grouping === 'section' && (fixedSize || group.length > 1)) {
      for (const { cells } of group) cells[0].indent = indent;
      group.unshift({ role: 'section', cells: [createCell(0, writer.createLabel(1, 5), { colSpan })] });
    } else if (grouping === 'indent') for (const { cells } of group.slice(1)) cells[0].indent = 1;
    else if (grouping === 'span' || grouping === 'blank') {
      for (const { cells } of group.slice(1)) cells.shift();
      Object.assign(group[0].cells[0], { text: createGroupLabel(), rowSpan: grouping === 'span' ? group.length : 1 });
      if (!indent && colSpan === 1 && columnCount > 3) {
        for (const { cells } of group.slice(1)) cells.pop();
        group[0].cells.at(-1).rowSpan = group[0].cells[0].rowSpan;
      }
    }
    group[0].startsGroup = true;
    rows.push(...group);
  }
  return rows;
}

function createDataTable(random, writer, { widthEm, maxRowCount }) {
  const grouping = random.pickKey({ none: 10, section: 3.5, span: 3, blank: 1.2, indent: 1, rule: 1.5 });
  const stubCount =
    grouping === 'span' || grouping === 'blank'
      ? 2
      : Number(random.pickKey({ 0: grouping === 'none' ? 2 : 0, 1: 14, 2: 2, 3: 0.5 }));
  const maxValueCount = Math.max(2, Math.min(20 - stubCount, Math.floor(widthEm / 3) - 2 * stubCount));
  const valueCount = (random.chance(0.5) ? random.integer : random.skewedInteger)(
    stubCount && random.chance(0.4) ? 1 : 2,
    maxValueCount,
  );
  const depth =
    valueCount < 2 ? 1 : Number(random.pickKey({ 1: 6, 2: valueCount > 3 ? 5 : 1.5, 3: valueCount > 3 ? 1 : 0 }));
  const formatNumber = createNumberFormat(random);
  const createColumn = () =>
    random.chance(0.13)
      ? { type: 'token', createText: createTokenFormat(random, writer) }
      : { type: 'number', createText: createNumericFormat(random, formatNumber) };
  const [createLeaf, createParent] = createArray(2, () => createHeaderFormat(random, writer));
  const columns = createArray(stubCount, (col) => ({
    type: 'label',
    createText: createLabelFormat(random, writer),
    path: [{ text: col === 0 && random.chance(0.25) ? '' : writer.createLabel(1, 3) }],
  }));
  const sharedColumn = random.chance(valueCount > 8 ? 0.8 : 0.4) && createColumn();
  const createLeaves = (count) =>
    createArray(count, () => ({ ...(sharedColumn || createColumn()), text: createLeaf() }));
  const repeatedLeaves =
    random.chance(0.6) && createLeaves(random.integer(2, Math.max(2, Math.min(5, valueCount >> 1))));
  for (let grandparent, groupCount = 0; columns.length < stubCount + valueCount;) {
    const remaining = stubCount + valueCount - columns.length;
    if (depth === 1 || remaining < (repeatedLeaves.length ?? 2) || random.chance(0.15)) {
      columns.push(...createLeaves(1).map((leaf) => ({ ...leaf, path: [leaf] })));
      groupCount = 0;
      continue;
    }
    if (groupCount++ % 2 === 0) grandparent = { text: writer.createLabel(1, 4) };
    const parents = [...(depth === 3 ? [grandparent] : []), { text: createParent() }];
    const leaves = repeatedLeaves || createLeaves(random.integer(2, Math.min(8, remaining)));
    columns.push(...leaves.map((leaf) => ({ ...leaf, path: [...parents, { text: leaf.text }] })));
  }
  if (random.chance(0.08))
    columns.push({
      type: 'prose',
      createText: createProseFormat(random, writer),
      path: [{ text: writer.createPhrase(1) }],
    });

  const missingText = random.pick(['', '', '', '–', '-', '—', 'NA', 'n/a']);
  const missingRatio = random.pick([0, 0, 0, 0.03, 0.1, 0.35]);
  const sparseColumn = valueCount > 2 && random.chance(0.15) ? random.integer(stubCount + 1, columns.length - 1) : -1;
  const isTriangular = valueCount > 3 && random.chance(0.04);
  const rowFormats = random.chance(0.15) && createArray(3, () => createNumericFormat(random, formatNumber));
  let rowIndex = 0;
  const createTexts = () => {
    const rowFormat = rowFormats && random.pick(rowFormats);
    const lastColumn = isTriangular ? stubCount + rowIndex++ : columns.length;
    return columns.map(({ type, createText }, col) => {
      if (col > lastColumn || (col === sparseColumn && random.chance(0.7))) return '';
      if (type !== 'label' && random.chance(missingRatio)) return missingText;
      return type === 'number' && rowFormat ? rowFormat() : createText();
    });
  };
  const rowCount = random.skewedInteger(random.chance(0.3) ? 1 : 4, maxRowCount);
  const body = buildGroupedRows(random, writer, { grouping, rowCount, columnCount: columns.length, createTexts });
  if (valueCount > 2 && grouping !== 'span' && random.chance(0.1))
    for (const { cells } of body.filter((row) => row.cells.length === columns.length && random.chance(0.25))) {
      const col = random.integer(stubCount, columns.length - 2);
      cells[col].colSpan += cells.splice(col + 1, random.integer(1, 3)).length;
    }
  if (stubCount && random.chance(0.2)) {
    body.push(createRow('total', createTexts().with(0, writer.labels.total)));
    if (stubCount > 1) body.at(-1).cells[1].text = '';
  }
  const header = body.length > 3 && random.chance(0.05) ? [] : buildHeaderRows(columns.map(({ path }) => path));
  if (header.length && random.chance(0.04))
    header.unshift({ role: 'header', cells: [createCell(0, writer.createLabel(1, 4), { colSpan: columns.length })] });
  return { columnTypes: columns.map(({ type }) => type), rows: [...header, ...body] };
}

function createFinancialHeader(random, writer, { valueCount, hasNotes, currency }) {
  const year = random.integer(2001, 2030);
  const month = random.pick(MONTHS);
  const unitLine = random.pick(['', '', '', `\n${currency}’000`, `\n${currency}m`, '\n(Unaudited)']);
  const datePrefix = random.pick(['', '', '', `${month}${NBSP}30,\n`, `31${NBSP}${month} `, 'FY']);
  const stub = random.pick(['', '', '', `(${writer.labels.units})`, writer.createLabel(1, 2)]);
  const paths = [[{ text: stub }], ...(hasNotes ? [[{ text: writer.labels.note }]] : [])];
  const groupSize = valueCount > 3 ? ([3, 2].find((size) => valueCount % size === 0) ?? valueCount) : valueCount;
  const hasYears = groupSize < 6 && random.chance(0.7);
  const hasParents = groupSize > 1 && random.chance(groupSize < valueCount ? 0.95 : 0.5);
  const hasChange = groupSize === 3 && random.chance(0.4);
  const leaves = createArray(groupSize, (index) => {
    if (hasChange && index === 2) return random.pick(['Change', '% Change', '%']);
    return hasYears ? datePrefix + (year - index) + unitLine : writer.createLabel(1, 5, 'title');
  });
  for (let group = 0; group < valueCount / groupSize; group++) {
    const period =
      writer.labels.table === 'Table' && groupSize < valueCount
        ? `${['Three', 'Six', 'Nine', 'Twelve'][group]} Months Ended${month.length % 2 ? '\n' : ' '}${month}${NBSP}30,`
        : writer.labels.period;
    const parents = hasParents ? [{ text: hasYears ? period : `${month} 31, ${year - group}` }] : [];
    paths.push(...leaves.map((text) => [...parents, { text }]));
  }
  return { header: buildHeaderRows(paths), isPercent: (index) => hasChange && index % 3 === 2 };
}

function createFinancialTable(random, writer, { widthEm, maxRowCount }) {
  const valueCount = Math.min(
    random.pick([1, 2, 2, 2, 2, 3, 3, 4, 4, 4, 5, 6, 6, 8]),
    Math.max(2, Math.floor(widthEm / 6) - 1),
  );
  const hasNotes = random.chance(0.2);
  const currency = random.pick('$$$$€£¥');
  const { header, isPercent } = createFinancialHeader(random, writer, { valueCount, hasNotes, currency });
  const signPosition = random.pickKey({ apart: 5, none: 4, attached: 1, after: 0.7 });
  const formatNumber = createNumberFormat(random);
  const [magnitude, decimalCount] = [random.integer(3, valueCount > 4 ? 6 : 8), random.pick([0, 0, 0, 0, 1, 2])];
  const [nil, nilRatio] = [
    random.pick(['—', '—', '–', '-', '']),
    random.pick([0, 0.05, 0.15, valueCount > 3 ? 0.55 : 0.1]),
  ];
  const negate = random.chance(0.8) ? (text) => `(${text})` : (text) => `-${text}`;
  const percentSign = random.pick(['%', `${NBSP}%`]);
  const maxWordCount = random.pick([4, 6, 9, 16]);
  const createLine = (role, label, indent, hasSign) => {
    const [isRatio, negativeRatio] = [random.chance(0.06), random.pick([0, 0, 0, 0.3, 1])];
    const rowMagnitude = magnitude - (role === 'total' ? 0 : random.float(0, 2.5));
    const cells = [createCell(0, label, { indent })];
    if (hasNotes) cells.push(createCell(1, role === 'body' && random.chance(0.4) ? String(random.integer(2, 30)) : ''));
    for (let index = 0; index < valueCount; index++) {
      const hasPercent = isRatio || isPercent(index);
      let text = hasPercent
        ? formatNumber(random.float(0, 60), 1)
        : formatNumber(10 ** (rowMagnitude - random.float(0, 0.5)), decimalCount);
      if (random.chance(negativeRatio)) text = negate(text);
      if (hasPercent) text += percentSign;
      else if (role === 'body' && random.chance(nilRatio)) text = nil;
      const position = hasSign && text && !hasPercent ? signPosition : 'none';
      text = { attached: currency + text, after: text + NBSP + currency }[position] ?? text;
      cells.push(createCell(cells.length, text, position === 'apart' ? { prefix: currency } : {}));
    }
    return { role, cells };
  };
  const [hasSections, indent, colon] = [random.chance(0.6), random.pick([0, 1, 1]), random.pick([':', ''])];
  const [totalIndent, hasTotalLabel] = [indent * random.integer(0, 2), random.chance(0.85)];
  const rows = [];
  for (const rowCount = random.skewedInteger(2, maxRowCount); rows.length < rowCount;) {
    const isFirst = rows.length === 0;
    const sections = hasSections
      ? random.repeat(1, random.chance(0.2) ? 2 : 1, (level) => ({
          role: 'section',
          cells: [createCell(0, writer.createLabel(1, maxWordCount) + colon, { indent: level * indent })],
        }))
      : [];
    const group = [
      ...sections,
      ...random.repeat(2, 7, (index) =>
        createLine('body', writer.createLabel(1, maxWordCount), sections.length * indent, isFirst && index === 0),
      ),
    ];
    const label = hasTotalLabel ? writer.labels.total + writer.space + writer.createLabel(0, 4, 'lower') : '';
    if (random.chance(0.8))
      group.push(createLine('total', label.trim(), totalIndent, rows.length + group.length + 1 >= rowCount));
    group[0].startsGroup = true;
    rows.push(...group);
  }
  return {
    columnTypes: ['label', ...(hasNotes ? ['token'] : []), ...Array(valueCount).fill('number')],
    rows: [...header, ...rows],
  };
}

/** The line items of an invoice, or the transactions of a bank statement. */
function createLedgerTable(random, writer, { widthEm, maxRowCount }) {
  const formatNumber = createNumberFormat(random);
  const [before, after] = random.pick([
    ['', ''],
    ['', ''],
    ['$', ''],
    ['', `${NBSP}€`],
    [`EUR${NBSP}`, ''],
    ['£', ''],
  ]);
  const createAmount = () => before + formatNumber(10 ** random.float(0, 4.3), 2) + after;
  const letterCase = random.pick(['upper', 'sentence', 'title']);
  const maxDetailCount = random.pick([0, 1, 1, 3]);
  const createDetail = () =>
    random.pick([
      () => writer.createLabel(2, 9, letterCase),
      () => `${writer.createAcronym()}: ${random.integer(1e4, 1e10)}`,
      () => writer.createCompany(),
    ])();
  const createDescription = () =>
    [writer.createLabel(1, 7, letterCase), ...random.repeat(0, maxDetailCount, createDetail)].join('\n');
  const createDate = writer.createDateFormat();
  const [isStatement, dateRatio, hasDebits] = [random.chance(0.5), random.pick([1, 1, 0.5]), random.chance(0.65)];
  const optionalRatio = widthEm > 40 ? 0.4 : 0.05;
  const unit = random.pick(['', '', `${NBSP}pcs`, '.00']);
  let [position, isDebit] = [0, false];
  // Each column is [probability, type, names, createText].
  const statementColumns = [
    [
      1,
      'token',
      'Date|Posting Date|Trans. date',
      () => (position++ === 0 || random.chance(dateRatio) ? createDate() : ''),
    ],
    [optionalRatio, 'token', 'Value Date|Effective', createDate],
    [1, 'prose', 'Description|Details|Transaction details|Particulars', createDescription],
    [
      optionalRatio,
      'token',
      'Reference|Ref. No.|Cheque',
      () => (random.chance(0.6) ? String(random.integer(1e3, 1e8)) : ''),
    ],
    [+hasDebits, 'number', 'Debit|Withdrawals|Paid out|Money out', () => (isDebit ? createAmount() : '')],
    [+hasDebits, 'number', 'Credit|Deposits|Paid in|Money in', () => (isDebit ? '' : createAmount())],
    [+!hasDebits, 'number', 'Amount', () => (isDebit ? '-' : '') + createAmount()],
    [0.8, 'number', 'Balance|Running balance', () => (random.chance(dateRatio) ? createAmount() : '')],
  ];
  const invoiceColumns = [
    [0.5, 'token', 'Pos.|#|No.|Line', () => String(++position)],
    [optionalRatio, 'token', 'Item No.|SKU|Code', () => writer.createAcronym() + random.integer(100, 99999)],
    [1, 'prose', 'Description|Item|Product / Service', createDescription],
    [0.9, 'number', 'Qty|Quantity|Hours', () => random.skewedInteger(1, 60) + unit],
    [optionalRatio, 'token', 'Unit|UOM', () => random.pick(['each', 'kg', 'h', 'box'])],
    [0.9, 'number', 'Unit Price|Rate|Price per unit', createAmount],
    [optionalRatio, 'number', 'Discount|Disc. %', () => (isDebit ? '' : `${random.integer(1, 30)}%`)],
    [optionalRatio, 'number', 'VAT|Tax rate', () => `${random.pick([7, 19, 20])}${NBSP}%`],
    [1, 'number', 'Amount|Total|Line total|Net amount', createAmount],
  ];
  const columns = (isStatement ? statementColumns : invoiceColumns).filter(([probability]) =>
    random.chance(probability),
  );
  const names = columns.map(([, , names]) =>
    writer.labels.table === 'Table' ? random.pick(names.split('|')) : writer.createLabel(1, 2),
  );
  const rows = createArray(random.skewedInteger(1, isStatement ? maxRowCount : Math.min(12, maxRowCount)), () => {
    isDebit = random.chance(0.75);
    return createRow(
      'body',
      columns.map(([, , , createText]) => createText()),
    );
  });
  const labelColumn =
    isStatement || random.chance(0.4) ? columns.findIndex(([, type]) => type === 'prose') : columns.length - 2;
  const createTotal = (label) => ({
    role: 'total',
    cells: [createCell(labelColumn, preventBreaks(label)), createCell(columns.length - 1, createAmount())],
  });
  if (isStatement && random.chance(0.5)) rows.unshift({ ...createTotal('Opening balance'), role: 'body' });
  const totals = isStatement
    ? ['Closing balance']
    : ['Subtotal', 'Tax 20%', writer.labels.total].slice(random.pick([0, 0, 2]));
  if (random.chance(0.55)) rows.push(...totals.map(createTotal));
  const header = createRow('header', random.chance(0.25) ? names.map((name) => name.toUpperCase()) : names);
  return { columnTypes: columns.map(([, type]) => type), rows: [header, ...rows] };
}

function createTextTable(random, writer, { widthEm, maxRowCount }) {
  const columnCount = random.skewedInteger(2, Math.max(2, Math.min(7, Math.floor(widthEm / 8))));
  const proseRatio = random.pick([0, 0.5, 0.5, 0.9]);
  const columnTypes = createArray(columnCount, (col) =>
    col === 0 && random.chance(0.8) ? 'label' : random.chance(proseRatio) ? 'prose' : 'token',
  );
  const factories = { label: createLabelFormat, prose: createProseFormat, token: createTokenFormat };
  const formats = columnTypes.map((type) => factories[type](random, writer));
  const blankRatio = random.pick([0, 0, 0, 0.1, 0.3]);
  const isForm = random.chance(0.05);
  const createTexts = () =>
    formats.map((createText, col) =>
      (col > 0 && isForm) || (col > 1 && random.chance(blankRatio)) ? '' : createText(),
    );
  const grouping = random.pickKey({
    none: 8,
    section: 1,
    span: columnCount > 2 ? 2 : 0.5,
    blank: columnCount > 2 ? 1 : 0,
  });
  const rowCount = random.skewedInteger(2, Math.min(proseRatio ? 14 : 30, maxRowCount));
  const letterCase = writer.pickCase();
  const header =
    !isForm && random.chance(0.12)
      ? []
      : [
          createRow(
            'header',
            formats.map(() => writer.createLabel(1, 4, letterCase)),
          ),
        ];
  return {
    columnTypes,
    isForm,
    rows: [...header, ...buildGroupedRows(random, writer, { grouping, rowCount, columnCount, createTexts })],
  };
}

const FACTORIES = {
  data: createDataTable,
  financial: createFinancialTable,
  ledger: createLedgerTable,
  text: createTextTable,
};

/** `limits` is `{ widthEm, maxRowCount }`; both are approximate. */
export const createTable = (random, writer, genre, limits) => ({ genre, ...FACTORIES[genre](random, writer, limits) });

/** True if no cell spans from an earlier row into `rows[index]`. */
export const isRowBoundary = (rows, index) =>
  rows.every((row, i) => i >= index || row.cells.every((cell) => i + cell.rowSpan <= index));
