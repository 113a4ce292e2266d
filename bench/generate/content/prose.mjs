// Groups of elements that are not tables. Many of them look like tables. A group is kept on one column.
import { pickLightColor } from './colors.mjs';
import { createChart, createFlowChart, createFormula } from './drawings.mjs';
import { createColumns, createRule, createText } from './elements.mjs';
import { applyStyle } from './markup.mjs';
import { FRONT_MATTER_HEADINGS } from './vocabulary.mjs';

const ROMAN_NUMERALS = ['I', 'II', 'III', 'IV', 'V', 'VI', 'VII', 'VIII', 'IX', 'X'];
export const toRoman = (number) => ROMAN_NUMERALS[(number - 1) % 10];

const createLines = (role, lines, properties) => createText('paragraph', lines.join('\n'), { role, ...properties });
const countColumns = ({ random, style }, width, minWidthEm, max) =>
  random.integer(2, Math.max(2, Math.min(max, Math.floor(width / style.font.size / minWidthEm))));

export function createParagraph({ random, writer, style }, maxSentenceCount = style.maxSentenceCount) {
  const runIn = random.chance(style.runInRatio)
    ? `${applyStyle(style.runInStyle, writer.createLabel(1, 4) + writer.period)} `
    : '';
  return createText('paragraph', runIn + writer.createParagraph(1, maxSentenceCount), {
    ...style.paragraph,
    canSplit: true,
  });
}

export function createHeading({ random, writer, style, counters }) {
  const depth = random.integer(1, Math.min(style.headings.length, counters.sections.length + 1));
  counters.sections = [...counters.sections.slice(0, depth - 1), (counters.sections[depth - 1] ?? 0) + 1];
  const { letterCase, hasRule, ...properties } = style.headings[depth - 1];
  const number = counters.sections.at(-1);
  const marker = {
    decimal: counters.sections.join('.'),
    dotted: `${counters.sections.join('.')}.`,
    outline: [`${toRoman(number)}.`, `${String.fromCharCode(65 + ((number - 1) % 26))}.`, `${number})`][depth - 1],
  }[style.numbering];
  const isConventional = depth === 1 && letterCase !== 'upper' && style.language === 'en' && random.chance(0.3);
  const text = isConventional ? random.pick(FRONT_MATTER_HEADINGS) : writer.createLabel(1, 9, letterCase);
  const hasTab = marker && style.hasHeadingTabs && properties.align === 'left';
  const content = hasTab ? { marker, markerWidth: (marker.length * 0.6 + 0.8) * properties.scale } : {};
  const heading = createText('heading', marker && !hasTab ? `${marker} ${text}` : text, {
    level: depth + (style.hasTitle ? 1 : 0),
    ...properties,
    ...content,
  });
  return hasRule ? [heading, createRule({ before: 0 })] : [heading];
}

export function createCaption({ random, writer, style, counters }, label) {
  const { separator, labelStyle, isUpperCase, isRoman, chapter, ...properties } = style.caption;
  const number = ++counters[label];
  const name = `${isUpperCase ? writer.labels[label].toUpperCase() : writer.labels[label]} ${isRoman ? toRoman(number) : chapter + number}`;
  const text = random.chance(0.6) ? writer.createLabel(3, 14) : writer.createParagraph(1, 2);
  return createText('caption', applyStyle(labelStyle, name) + separator + text, properties);
}

function createList(context) {
  const { random, writer, style } = context;
  const createMarkerFormat = () => {
    const [bullet, section] = [random.pick('•••–-*'), random.integer(1, 12)];
    return random.pick([
      () => bullet,
      () => bullet,
      () => bullet,
      (i) => `${i + 1}.`,
      (i) => `${i + 1})`,
      (i) => `(${'abcdefghijkl'[i]})`,
      (i) => `(${toRoman(i + 1).toLowerCase()})`,
      (i) => `${section}.${i + 1}`,
    ]);
  };
  const formats = [createMarkerFormat(), createMarkerFormat()];
  const createItem = random.pick([
    () => writer.createLabel(1, 6),
    () => writer.createSentence(1),
    () => writer.createParagraph(1, 2),
    () => `${applyStyle('bold', `${writer.createLabel(1, 2)}:`)} ${writer.createSentence(1)}`,
  ]);
  const markerWidth =
    Math.max(...formats.map((format) => format(7).length)) * (style.font.family === 'mono' ? 0.6 : 0.45) +
    random.skewedFloat(0.6, 3);
  const [left, after, nestingRatio] = [
    random.pick([0, 0, 1, 2]),
    random.pick([0, 0, 0.3, 0.7]),
    random.pick([0, 0, 0.3]),
  ];
  const createItems = (level) =>
    random
      .repeat(2, level > 1 ? 3 : 7, (index) => [
        createText('list-item', createItem(), {
          level,
          marker: formats[level - 1](index),
          markerWidth,
          left: left + (level - 1) * markerWidth,
          align: style.paragraph.align,
          after,
        }),
        ...(level === 1 && random.chance(nestingRatio) ? createItems(2) : []),
      ])
      .flat();
  const items = createItems(1);
  items.at(-1).after += 0.5;
  return [
    createText('paragraph', `${writer.createSentence(1).slice(0, -1)}:`, { ...style.paragraph, after: 0.4 }),
    ...items,
  ];
}

function createReferences({ random, writer, style }) {
  const [format, start] = [random.pick([(n) => `[${n}]`, (n) => `${n}.`, () => undefined]), random.integer(1, 40)];
  const properties = {
    role: 'reference',
    scale: random.float(0.8, 1),
    after: random.pick([0, 0.2, 0.5]),
    align: style.paragraph.align,
  };
  const markerWidth = random.float(2.5, 3.5);
  return random.repeat(4, 12, (index) => {
    const text = `${random.repeat(1, 4, () => writer.createPerson()).join(', ')} (${random.integer(1970, 2025)}). ${writer.createLabel(4, 12)}. ${applyStyle('italic', writer.createLabel(2, 4, 'title'))}, ${random.integer(1, 90)}, ${random.integer(1, 400)}–${random.integer(401, 999)}.`;
    const marker = format(start + index);
    return marker
      ? createText('list-item', text, { ...properties, level: 1, marker, markerWidth })
      : createText('paragraph', text, { ...properties, left: 1.5, indent: -1.5 });
  });
}

function createContents({ random, writer }) {
  const [leader, isNumbered, after, hasBoldChapters] = [
    random.pick(['.', '.', '. ', '']),
    random.chance(0.7),
    random.skewedFloat(0, 0.8),
    random.chance(0.5),
  ];
  let [page, chapter, section] = [1, 0, 0];
  return random.repeat(6, 24, (index) => {
    const isChapter = index === 0 || random.chance(0.3);
    [chapter, section] = isChapter ? [chapter + 1, 0] : [chapter, section + 1];
    page += random.skewedInteger(0, 9);
    const marker = isNumbered
      ? { marker: isChapter ? `${chapter}` : `${chapter}.${section}`, markerWidth: isChapter ? 1.8 : 3 }
      : {};
    return createText('paragraph', writer.createLabel(1, 7), {
      role: 'contents',
      ...marker,
      tail: String(page),
      leader,
      left: isChapter ? 0 : 1.8,
      isBold: isChapter && hasBoldChapters,
      after,
    });
  });
}

function createIndex(context, width) {
  const { random, writer } = context;
  const [columnCount, entryCount] = [countColumns(context, width, 13, 4), random.integer(6, 24)];
  const entries = random
    .repeat(
      columnCount * entryCount,
      columnCount * entryCount,
      () => `${writer.createLabel(1, 3, 'lower')}, ${random.repeat(1, 3, () => random.integer(1, 400)).join(', ')}`,
    )
    .sort();
  const elements = entries.map((text) =>
    createText('paragraph', text, { role: 'index', scale: 0.9, left: random.chance(0.2) ? 3 : 2, indent: -2 }),
  );
  return [
    createColumns(
      Array.from({ length: columnCount }, (_, index) => elements.slice(index * entryCount, (index + 1) * entryCount)),
    ),
  ];
}

function createAddressLines({ random, writer }) {
  const lines = [
    writer.createPerson(),
    writer.createCompany(),
    `${random.integer(1, 999)} ${writer.createName()} Street`,
    `${writer.createName()}, ${random.integer(10000, 99999)}`,
    `Tel. +${random.integer(1, 99)} ${random.integer(1e6, 1e8)}`,
  ];
  return lines.filter(() => random.chance(0.85));
}

export function createAuthors(context, width) {
  const { random, writer } = context;
  const [count, nameStyle] = [countColumns(context, width, 13, 4), random.pick(['bold', 'plain'])];
  const createAuthor = () => [
    createLines(
      'authors',
      [
        applyStyle(nameStyle, writer.createPerson()),
        writer.createLabel(2, 3, 'title'),
        `${writer.createName()} University`,
        `${writer.createName().toLowerCase()}@example.org`,
      ],
      { align: 'center', leading: 1.2 },
    ),
  ];
  return random.repeat(1, 2, () => createColumns(random.repeat(count, count, createAuthor)));
}

export function createAddresses(context, width) {
  const { random, writer } = context;
  const [count, hasLabels, lastAlign] = [
    countColumns(context, width, 15, 3),
    random.chance(0.6),
    random.pick(['left', 'left', 'right']),
  ];
  const createAddress = (index) => [
    createLines(
      'address',
      [...(hasLabels ? [applyStyle('bold', `${writer.createLabel(1, 2)}:`)] : []), ...createAddressLines(context)],
      { align: index === count - 1 ? lastAlign : 'left' },
    ),
  ];
  return [createColumns(random.repeat(count, count, createAddress), { after: 1.5 })];
}

function createSignatures(context, width) {
  const { random, writer } = context;
  const [count, align, hasRule] = [
    countColumns(context, width, 14, 3),
    random.pick(['left', 'center']),
    random.chance(0.75),
  ];
  const [hasLabels, createDate] = [random.chance(0.5), writer.createDateFormat()];
  const createSignature = () => {
    const name = writer.createPerson();
    const lines = [name, writer.createLabel(1, 3, 'title'), createDate()].map((line, index) =>
      hasLabels ? `${['Name', 'Title', 'Date'][index]}: ${line}` : line,
    );
    return [
      createLines('signature', [`/s/ ${name}`], { align, isItalic: true }),
      ...(hasRule ? [createRule()] : []),
      createLines('signature', lines, { align }),
    ];
  };
  return [
    createColumns(random.repeat(count, count, createSignature), { gap: random.float(2, 5), before: 1.5, after: 1 }),
  ];
}

function createKeyValues({ random, writer }) {
  const createValue = () =>
    random.pick([
      () => writer.createName(),
      writer.createDateFormat(),
      () => writer.createAcronym() + random.integer(100, 1e7),
      () => writer.createLabel(1, 3),
    ])();
  const labelStyle = random.pick(['bold', 'plain']);
  const elements = random.repeat(2, 6, () =>
    createText('key-value', `${applyStyle(labelStyle, `${writer.createLabel(1, 2)}:`)} ${createValue()}`),
  );
  elements.at(-1).after = 1;
  return elements;
}

function createSideHeadings(context) {
  const { random, writer, style } = context;
  const [ratio, align] = [random.float(0.22, 0.32), random.pick(['left', 'left', 'right'])];
  const level = Math.min(style.headings.length, context.counters.sections.length) + (style.hasTitle ? 2 : 1);
  return random.repeat(1, 3, () =>
    createColumns(
      [
        [createText('heading', writer.createLabel(1, 3), { role: 'side-heading', level, isBold: true, align })],
        random.repeat(1, 2, () => ({ ...createParagraph(context, 3), indent: 0, after: 0.5 })),
      ],
      { ratios: [ratio, 1 - ratio] },
    ),
  );
}

function createProseColumns(context, width) {
  const { random } = context;
  const [count, align] = [countColumns(context, width, 11, 4), random.pick(['left', 'justify'])];
  const createColumn = () =>
    random.repeat(1, 2, () => ({ ...createParagraph(context, 2), role: 'prose-column', align }));
  return [createColumns(random.repeat(count, count, createColumn), { gap: random.float(0.9, 2.5) })];
}

function createCards(context, width) {
  const { random, writer } = context;
  const [count, align, hasFigures, hasBullets] = [
    countColumns(context, width, 12, 4),
    random.pick(['left', 'center']),
    random.chance(0.35),
    random.chance(0.3),
  ];
  const frame = {
    padding: 0.7,
    gap: random.float(0.8, 2),
    isFramed: random.chance(0.4),
    fill: random.chance(0.6) ? pickLightColor(random) : undefined,
  };
  const createCard = () => [
    createText('paragraph', hasFigures ? `${random.integer(2, 99)}%` : writer.createLabel(1, 2), {
      role: 'card',
      isBold: true,
      scale: hasFigures ? 2 : 1.1,
      align,
      after: 0.4,
    }),
    ...(hasBullets
      ? random.repeat(2, 4, () =>
          createText('list-item', writer.createLabel(1, 5), { role: 'card', level: 1, marker: '•', markerWidth: 1 }),
        )
      : [createText('paragraph', writer.createSentence(1), { role: 'card', scale: 0.9, align })]),
  ];
  return random.repeat(1, 2, () => createColumns(random.repeat(count, count, createCard), frame));
}

function createBox(context) {
  const { random, writer } = context;
  const title = random.chance(0.6)
    ? [
        createText('paragraph', writer.createLabel(1, 5), { role: 'box', isBold: true, after: 0.3 }),
        ...(random.chance(0.4) ? [createRule()] : []),
      ]
    : [];
  const body = random.chance(0.3)
    ? createList(context)
    : random.repeat(1, 2, () => ({ ...createParagraph(context, 3), role: 'box' }));
  const fill = random.chance(0.5) ? pickLightColor(random) : undefined;
  return [
    createColumns([[...title, ...body]], {
      padding: random.float(0.4, 1),
      fill,
      isFramed: !fill || random.chance(0.4),
    }),
  ];
}

function createCode({ random, writer, style }, width) {
  const scale = random.float(0.75, 0.95);
  const maxLength = Math.floor(width / (style.font.size * scale * 0.62 * Math.max(1, style.font.stretch))) - 3;
  const [isNumbered, commentColumn, comment] = [
    random.chance(0.25),
    random.chance(0.4) ? Math.floor(maxLength * 0.6) : 0,
    random.pick(['#', '//']),
  ];
  const isAssignmentList = random.chance(0.25);
  let depth = 0;
  const lines = random.repeat(3, 16, (index) => {
    const [name, value] = [writer.createIdentifier(), random.pick([writer.createIdentifier(), random.integer(0, 999)])];
    const statement = isAssignmentList
      ? `${name.padEnd(18)} = ${value}`
      : depth > 0 && random.chance(0.3)
        ? '}'
        : random.pick([`${name} = ${value};`, `${name}(${value});`, `if (${name} > ${value}) {`, `return ${name};`]);
    if (statement === '}') depth--;
    const line = (isNumbered ? `${String(index + 1).padStart(2)}  ` : '') + '  '.repeat(depth) + statement;
    if (statement.endsWith('{')) depth++;
    return (
      commentColumn && random.chance(0.7)
        ? `${line.padEnd(commentColumn)} ${comment} ${writer.createIdentifier()}`
        : line
    )
      .slice(0, maxLength)
      .trimEnd();
  });
  const code = { type: 'code', kind: 'code', lines, scale, before: 0.4, after: 0.5 };
  return [
    random.chance(0.5)
      ? code
      : createColumns([[code]], {
          padding: 0.4,
          ...random.pick([{ isFramed: true }, { fill: pickLightColor(random) }]),
        }),
  ];
}

function createAlgorithm({ random, writer, counters }) {
  const createVariable = () =>
    applyStyle('italic', random.pick('xywkSθ')) + applyStyle('subscript', random.pick('it0'));
  const [isNumbered, hasComments] = [random.chance(0.75), random.chance(0.4)];
  let depth = 0;
  const steps = random.repeat(4, 14, (index) => {
    const type = random.pickKey({ assign: 4, call: 2, open: depth < 2 ? 2 : 0, close: depth > 0 ? 2 : 0 });
    if (type === 'close') depth--;
    const text = {
      assign: `${createVariable()} = ${createVariable()} + ${createVariable()}`,
      call: writer.createLabel(2, 4),
      open: `${applyStyle('bold', 'for')} ${createVariable()} ∈ ${createVariable()} ${applyStyle('bold', 'do')}`,
      close: applyStyle('bold', 'end for'),
    }[type];
    const position = isNumbered ? { marker: `${index + 1}:`, markerWidth: 2 + depth * 1.3 } : { left: depth * 1.3 };
    if (type === 'open') depth++;
    return createText('code', text, {
      role: 'algorithm',
      leading: 1.2,
      ...position,
      ...(hasComments && type === 'assign' ? { tail: `// ${writer.createPhrase(1, 'lower')}`, leader: '' } : {}),
    });
  });
  const caption = createText(
    'caption',
    `${applyStyle('bold', `Algorithm ${++counters.algorithm}`)} ${writer.createLabel(2, 5)}`,
    { role: 'algorithm' },
  );
  return [createRule({ before: 1 }), caption, createRule(), ...steps, createRule({ after: 1 })];
}

export function createFootnotes({ random, writer, counters }) {
  const [scale, hasTab] = [random.float(0.72, 0.88), random.chance(0.5)];
  const notes = random.repeat(1, 4, () => {
    const [number, text] = [
      String(++counters.footnote),
      random.chance(0.3)
        ? `${writer.createPerson()} (${random.integer(1980, 2025)}), p. ${random.integer(1, 300)}.`
        : writer.createSentence(),
    ];
    return hasTab
      ? createText('footnote', text, { scale, leading: 1.15, marker: number, markerWidth: 1.8 })
      : createText('footnote', `${applyStyle('superscript', number)} ${text}`, { scale, leading: 1.15 });
  });
  return [createRule({ ratio: random.pick([0.3, 0.4, 1]), before: 0.8 }), ...notes];
}

const addFigureCaption = (context, figure) =>
  context.random.chance(0.8) ? [figure, { ...createCaption(context, 'figure'), after: 1 }] : [figure];

/** Each takes the document's context and the column's width in points. */
export const GROUP_FACTORIES = {
  paragraph: (context) => [createParagraph(context)],
  heading: (context) => [...createHeading(context), createParagraph(context)],
  list: createList,
  references: createReferences,
  contents: createContents,
  index: createIndex,
  authors: createAuthors,
  addresses: createAddresses,
  signatures: createSignatures,
  keyValues: createKeyValues,
  sideHeadings: createSideHeadings,
  proseColumns: createProseColumns,
  cards: createCards,
  box: createBox,
  code: createCode,
  algorithm: createAlgorithm,
  formula: (context, width) => [createParagraph(context, 1), createFormula(context, width) ?? []].flat(),
  chart: (context, width) => addFigureCaption(context, createChart(context, width)),
  flowChart: (context, width) => addFigureCaption(context, createFlowChart(context, width)),
};
