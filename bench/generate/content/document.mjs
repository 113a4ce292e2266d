// The style of a document and the plan of each of its pages. Producers fill the plans' columns with groups.
import { BLACK, pickDarkColor, pickLightColor } from './colors.mjs';
import { createColumns, createRule, createText } from './elements.mjs';
import { createAddresses, createAuthors, createFootnotes, GROUP_FACTORIES } from './prose.mjs';
import { createTableGroup } from './table-groups.mjs';
import { Writer } from './writer.mjs';

const TABLE_PAGE_RATIO = 2 / 3;
/** Groups that need at least this many em of width. */
const MIN_GROUP_WIDTHS_EM = {
  index: 26,
  authors: 30,
  addresses: 28,
  signatures: 28,
  sideHeadings: 32,
  proseColumns: 28,
  cards: 30,
  contents: 20,
  code: 20,
  algorithm: 20,
  chart: 14,
};
const BASE_GROUP_WEIGHTS = {
  ...Object.fromEntries(Object.keys(GROUP_FACTORIES).map((name) => [name, 0.25])),
  paragraph: 7,
  heading: 4,
  list: 1.3,
};

const GENRES = {
  article: {
    columnCounts: [1, 2, 2],
    captionWeight: 4,
    tables: { data: 12, text: 2.5, financial: 0.3 },
    groups: { formula: 2.5, chart: 1.2, references: 0.8, algorithm: 0.6, flowChart: 0.5 },
  },
  report: {
    columnCounts: [1, 1, 1, 1, 2],
    captionWeight: 0.8,
    tables: { financial: 10, data: 2, text: 2 },
    groups: { chart: 0.8, signatures: 0.5, contents: 0.5 },
  },
  manual: {
    columnCounts: [1, 1, 1, 2],
    captionWeight: 1.5,
    tables: { text: 7, data: 3 },
    groups: { code: 2, list: 3, box: 1, sideHeadings: 1, index: 0.7, contents: 0.7 },
  },
  business: {
    columnCounts: [1],
    captionWeight: 0.1,
    tables: { ledger: 10, text: 1, data: 1 },
    groups: { paragraph: 2, heading: 1, keyValues: 1.5, addresses: 1, signatures: 0.7 },
  },
  magazine: {
    columnCounts: [2, 3, 3, 4],
    captionWeight: 1,
    tables: { data: 5, text: 1, financial: 2 },
    groups: { paragraph: 12, box: 1 },
  },
  legal: {
    columnCounts: [1],
    captionWeight: 1,
    tables: { text: 3, data: 3, financial: 2 },
    groups: { list: 4, signatures: 1 },
  },
  slides: {
    columnCounts: [1],
    captionWeight: 0.2,
    tables: { text: 3, data: 3, financial: 2 },
    groups: { paragraph: 0.5, heading: 0, cards: 4, list: 3, chart: 3, flowChart: 2, proseColumns: 1 },
  },
};

function createHeadingStyles(random, family) {
  const shared = {
    family: family === 'mono' || random.chance(0.7) ? family : random.pick(['serif', 'sans']),
    color: random.chance(0.25) ? pickDarkColor(random) : BLACK,
    leading: 1.2,
  };
  const [topScale, letterCase] = [random.skewedFloat(1, 1.8), random.pick(['sentence', 'title'])];
  const isFlat = topScale < 1.12;
  const [before, after] = [random.float(0.6, 1.6), random.float(0.1, 0.8)];
  return [
    {
      scale: topScale,
      isBold: isFlat || random.chance(0.85),
      letterCase: random.chance(isFlat ? 0.8 : 0.15) ? 'upper' : letterCase,
      align: random.chance(0.15) ? 'center' : 'left',
      hasRule: random.chance(0.1),
    },
    {
      scale: 1 + (topScale - 1) * 0.45,
      isBold: true,
      isItalic: isFlat && random.chance(0.5),
      letterCase,
      align: 'left',
    },
    { scale: 1, isBold: topScale > 1.3 && random.chance(0.6), letterCase, align: 'left' },
  ]
    .slice(0, random.integer(2, 3))
    .map((heading, index) => ({
      ...shared,
      isItalic: index === 2 && !heading.isBold,
      before: before * (1 - index * 0.2),
      after,
      ...heading,
    }));
}

function createStyle(random, genreName, language, isRightToLeft) {
  const genre = GENRES[genreName];
  const isSlides = genreName === 'slides';
  const [width, height] = isSlides
    ? random.pick([
        [720, 405],
        [720, 540],
        [960, 540],
      ])
    : random.pick([...Array(6).fill([595, 842]), ...Array(6).fill([612, 792]), [842, 595], [792, 612], [482, 680]]);
  const columnCount = Math.min(random.pick(genre.columnCounts), Math.floor(width / 145));
  const family = random.pickKey({
    serif: genreName === 'article' ? 14 : 6,
    sans: 7,
    mono: columnCount === 1 && !isSlides ? 1 : 0,
  });
  const size = isSlides
    ? random.float(11, 16)
    : random.float(8.5, 12) - (columnCount - 1) * random.float(0.5, 1.1) - (family === 'mono' ? 1 : 0);
  const [marginX, marginY] = [random.float(32, columnCount > 1 ? 65 : 95), isSlides ? 42 : random.float(54, 88)];
  const isIndented = random.chance(genreName === 'article' || genreName === 'magazine' ? 0.75 : 0.2);
  const gap = random.skewedFloat(0.9, 3.2) * size;
  const headings = createHeadingStyles(random, family);
  return {
    genre: genreName,
    language,
    isRightToLeft,
    page: { width, height, left: marginX, top: marginY, bottom: height - marginY, textWidth: width - 2 * marginX },
    columns: {
      count: columnCount,
      gap,
      width: (width - 2 * marginX - gap * (columnCount - 1)) / columnCount,
      hasRule: random.chance(0.1),
    },
    font: { family, size, stretch: family === 'mono' || random.chance(0.55) ? 1 : random.float(0.82, 1.12) },
    leading: random.chance(genreName === 'legal' ? 0.6 : 0.07)
      ? random.float(1.6, 2.1)
      : random.skewedFloat(1.12, 1.55),
    paragraph: {
      align: family !== 'mono' && random.chance(genreName === 'article' ? 0.85 : 0.4) ? 'justify' : 'left',
      indent: isIndented ? random.float(1, 2.5) : 0,
      after: isIndented && random.chance(0.75) ? 0 : random.float(0.4, 1.2),
    },
    isHyphenated: random.chance(0.45),
    maxSentenceCount: isSlides ? 1 : random.integer(2, 7),
    runInRatio: random.pick([0, 0, 0.1, 0.3]),
    runInStyle: random.pick(['bold', 'italic']),
    headings,
    numbering: random.pickKey({ none: 5, decimal: 3, dotted: 2, outline: 1 }),
    hasHeadingTabs: random.chance(0.5),
    hasTitle: !isSlides && random.chance(0.5),
    caption: {
      separator: random.pick([': ', '. ', ' ', ' – ', '\n']),
      labelStyle: random.pick(['bold', 'bold', 'plain']),
      isUpperCase: random.chance(0.15),
      isRoman: random.chance(0.1),
      chapter: random.pick(['', '', '', '', '2.', 'A-']),
      scale: random.float(0.82, 1),
      isBold: random.chance(0.2),
      align: random.pick(['left', 'left', 'center']),
      leading: 1.2,
    },
    isCaptionBelow: random.chance(0.2),
    captionWeight: genre.captionWeight * random.pick([0.05, 1, 1, 1]),
    tableGenres: genre.tables,
    tableFamily: family === 'mono' || random.chance(0.8) ? family : random.pick(['sans', 'sans', 'serif']),
    tableSeed: random.integer(0, 2 ** 31),
    hasLineNumbers: columnCount === 1 && random.chance(genreName === 'legal' ? 0.5 : 0.03),
    background: random.chance(isSlides ? 0.4 : 0.03) ? pickLightColor(random) : undefined,
    isPageFramed: random.chance(0.03),
  };
}

/** A function from a page's index to its header and footer elements. */
function createArtifactFormat({ random, writer, style }) {
  const firstNumber = style.hasTitle ? 1 : random.skewedInteger(1, 300);
  const formatNumber = random.pick([
    String,
    String,
    String,
    (n) => `${writer.labels.page} ${n}`,
    (n) => `- ${n} -`,
    (n) => `${writer.labels.page} ${n} of ${firstNumber + 20}`,
    (n) => `${n}/${firstNumber + 20}`,
  ]);
  const createLabel = () =>
    random.pick([
      () => writer.createLabel(2, 4, 'title'),
      () => writer.createLabel(2, 3, 'upper'),
      () => writer.createCompany(),
      () => `${writer.createName()} et al.`,
      writer.createDateFormat(),
      () => `${writer.createName()} ${random.integer(2000, 2026)}, ${random.integer(1, 40)}:${random.integer(1, 900)}`,
    ])();
  const createBand = (kind, probability) => {
    const lineCount = random.pick([1, 1, 1, 1, 2]);
    const slots = random.chance(probability) ? random.pick(['l..', '..l', '.l.', 'l.l', 'l.l', 'lll']) : '...';
    const texts = [...slots].map((slot) => (slot === 'l' ? random.repeat(1, lineCount, createLabel).join('\n') : ''));
    return {
      kind,
      texts,
      hasRule: random.chance(0.35),
      properties: {
        scale: Math.min(random.float(0.7, 1), 9.5 / style.font.size),
        leading: 1.15,
        isItalic: random.chance(0.2),
        color: random.chance(0.3) ? [0.4, 0.4, 0.4] : BLACK,
      },
    };
  };
  const bands = [createBand('page-header', style.genre === 'slides' ? 0.1 : 0.65), createBand('page-footer', 0.35)];
  const [numberBand, numberSlot] = [random.pick([0, 1, 1, 1, 1, 0, -1]), random.pick([1, 1, 2, 2, 0])];
  const isMirrored = random.chance(0.3);
  return (pageIndex) =>
    bands.map(({ kind, texts, hasRule, properties }, bandIndex) => {
      const slots =
        bandIndex === numberBand ? texts.with(numberSlot, formatNumber(firstNumber + pageIndex)) : [...texts];
      if (!slots.some(Boolean) || (bandIndex === 0 && pageIndex === 0 && style.hasTitle)) return [];
      if (isMirrored && pageIndex % 2) slots.reverse();
      const children = slots.map((text, slot) =>
        text ? [createText(kind, text, { ...properties, align: ['left', 'center', 'right'][slot] })] : [],
      );
      const ratios = !slots[1] ? [0.49, 0.02, 0.49] : slots[0] || slots[2] ? [0.35, 0.3, 0.35] : [0.05, 0.9, 0.05];
      const elements = [
        createColumns(children, { ratios, gap: 0.5, before: 0, after: 0 }),
        ...(hasRule ? [createRule()] : []),
      ];
      return bandIndex === 0 ? elements : elements.reverse();
    });
}

function createOpening(context, pageIndex) {
  const { random, writer, style } = context;
  const { family, color, scale } = style.headings[0];
  const properties = { level: 1, family, color, isBold: true, leading: 1.15, after: random.float(0.6, 1.5) };
  if (style.genre === 'slides')
    return [createText('heading', writer.createLabel(2, 6), { ...properties, scale: scale + 0.4 })];
  if (pageIndex > 0 || !style.hasTitle) return [];
  const isBusiness = style.genre === 'business';
  const title = createText('title', writer.createLabel(isBusiness ? 1 : 3, isBusiness ? 2 : 12, 'title'), {
    ...properties,
    scale: scale + random.float(0.3, 0.9),
    align: random.pick(['left', 'center']),
  });
  const createBlock = { article: createAuthors, business: createAddresses }[style.genre];
  return [title, ...(createBlock?.(context, style.page.textWidth) ?? [])];
}

/**
 * `options` has `languages` and `genreWeights` (weights by name), and optionally `corpusTables`.
 * `planPage` returns `header`, `footer`, `top` and `bottom` elements, which span the columns; `fillRatio`, the part of
 * the remaining height to fill; and `createGroup()`, which returns the next elements for a column.
 */
export function createDocument(random, { languages, genreWeights, corpusTables = [] }) {
  const language = random.pickKey(languages);
  const writer = new Writer(random, language);
  const genre = random.pickKey(genreWeights);
  const style = createStyle(random, genre, language, writer.words.isRightToLeft);
  const counters = {
    sections: [],
    table: random.skewedInteger(0, 8),
    figure: 0,
    formula: 0,
    footnote: 0,
    algorithm: 0,
  };
  const context = { random, writer, style, counters, corpusTables, followsTable: false };
  const createArtifacts = createArtifactFormat(context);
  const createProseGroup = (width, boost) => {
    const weights = { ...BASE_GROUP_WEIGHTS, ...GENRES[genre].groups };
    for (const name of Object.keys(weights)) {
      if (width < (MIN_GROUP_WIDTHS_EM[name] ?? 0) * style.font.size || (!writer.isLatin && name === 'algorithm'))
        weights[name] = 0;
      else if (name !== 'paragraph' && name !== 'heading') weights[name] *= boost;
    }
    context.followsTable = false;
    return GROUP_FACTORIES[random.pickKey(weights)](context, width);
  };
  const planPage = (pageIndex) => {
    const [header, footer] = createArtifacts(pageIndex);
    const hasTables = random.chance(TABLE_PAGE_RATIO);
    const { textWidth } = style.page;
    const top = createOpening(context, pageIndex);
    const spanning =
      hasTables && style.columns.count > 1
        ? random.pickKey({ top: 3, bottom: 1, none: style.columns.count > 2 ? 1.5 : 6 })
        : 'none';
    if (spanning === 'top') top.push(...createTableGroup(context, textWidth));
    if (!hasTables && style.columns.count > 1 && random.chance(0.2))
      top.push(...GROUP_FACTORIES[random.pick(['chart', 'flowChart', 'cards', 'box'])](context, textWidth));
    const hasFootnotes = genre !== 'slides' && random.chance(0.15);
    const bottom =
      spanning === 'bottom' ? createTableGroup(context, textWidth) : hasFootnotes ? createFootnotes(context) : [];
    const tableRatio = hasTables ? random.float(0.15, spanning === 'none' ? 0.65 : 0.25) : 0;
    let groupsBeforeTable = hasTables && spanning === 'none' ? random.integer(0, genre === 'slides' ? 0 : 2) : -1;
    const createGroup = () =>
      groupsBeforeTable-- === 0 || random.chance(tableRatio)
        ? createTableGroup(context, style.columns.width)
        : createProseGroup(style.columns.width, hasTables ? 0.6 : 2);
    const createFiller = () => GROUP_FACTORIES.paragraph(context);
    return {
      header,
      footer,
      top,
      bottom,
      fillRatio: random.chance(0.85) ? 1 : random.float(0.45, 0.9),
      createGroup,
      createFiller,
    };
  };
  return { style, planPage };
}
