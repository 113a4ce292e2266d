// Tables with their captions, titles, notes and neighbours.
import { computeColumnWidths } from '../column-widths.mjs';
import { createRandom } from '../random.mjs';
import { varyCorpusTable } from './corpus-tables.mjs';
import { computeChildWidths, createColumns, createText } from './elements.mjs';
import { applyStyle } from './markup.mjs';
import { createCaption, createParagraph } from './prose.mjs';
import { addTextRow, applyTableStyle } from './table-style.mjs';
import { createTable } from './tables.mjs';

const CORPUS_TABLE_RATIO = 0.5;
const MAX_ATTEMPT_COUNT = 8;

/** Favours large tables, because they are rejected more often for not fitting. */
function pickCorpusTable(random, tables) {
  const countCells = ({ rows, columnTypes }) => rows.length * columnTypes.length;
  return random.repeat(1, 3, () => random.pick(tables)).sort((a, b) => countCells(b) - countCells(a))[0];
}

/** A styled table that fits `width`, or null. Tables with equal `seeds` have the same columns and style. */
function createStyledTable(context, width, maxRowCount, seeds) {
  const { random, style, corpusTables } = context;
  const isFromCorpus =
    corpusTables.length > 0 &&
    context.writer.isLatin &&
    createRandom(`source ${seeds.content}`).chance(CORPUS_TABLE_RATIO);
  for (let attempt = 0; attempt < MAX_ATTEMPT_COUNT; attempt++) {
    const contentRandom = createRandom(`${seeds.content} ${attempt}`);
    const limits = { widthEm: width / style.font.size, maxRowCount };
    const table = isFromCorpus
      ? varyCorpusTable(random, pickCorpusTable(contentRandom, corpusTables), maxRowCount)
      : createTable(contentRandom, context.writer, contentRandom.pickKey(style.tableGenres), limits);
    applyTableStyle(createRandom(`${seeds.style}`), table);
    Object.assign(table, { family: style.tableFamily, isRightToLeft: style.isRightToLeft });
    if (computeColumnWidths(table, style.font, width)?.font.size >= Math.min(5.5, style.font.size * 0.6)) return table;
  }
  return null;
}

function createNotes({ random, writer }) {
  const { source, note } = writer.labels;
  const formats = [
    () => `${source}: ${writer.createCompany()} (${random.integer(1990, 2025)}).`,
    () => `${applyStyle(random.pick(['italic', 'plain', 'bold']), `${note}:`)} ${writer.createParagraph(1, 2)}`,
    (index) => `${applyStyle('superscript', 'abc'[index])} ${writer.createSentence(1)}`,
    (index) => `(${index + 1}) ${writer.createSentence(2)}`,
    () => `${random.repeat(2, 5, () => `${writer.createAcronym()}, ${writer.createLabel(2, 3, 'lower')}`).join('; ')}.`,
    () => '* p < 0.05, ** p < 0.01.',
  ];
  return random.repeat(1, random.pick([1, 1, 3]), (index) => random.pick(formats)(index));
}

function createCaptionedTable(context, width, maxRowCount, seeds) {
  const { random, writer, style } = context;
  const table = createStyledTable(context, width, maxRowCount, seeds);
  if (!table) return [];
  const elements = [{ type: 'table', table, before: 0, after: 0 }];
  const isBusiness = table.genre === 'financial' || table.genre === 'ledger';
  const heading = random.pickKey({
    caption: style.captionWeight * (isBusiness ? 0.15 : 1),
    title: isBusiness ? 1 : 0.2,
    none: 1,
  });
  const isInside = random.chance(table.verticalRules[0] ? 0.2 : 0.1) && table.columnTypes.length > 3;
  const gap = random.skewedFloat(0.15, 1);
  if (heading === 'caption') {
    const caption = createCaption(context, 'table');
    if (style.isCaptionBelow) elements.push({ ...caption, before: gap });
    else if (isInside) addTextRow(table, 'caption', { text: caption.text, isBold: caption.isBold });
    else elements.unshift({ ...caption, after: gap });
  } else if (heading === 'title') {
    const align = random.pick(['left', 'center']);
    const units = createText(
      'paragraph',
      `(${writer.labels.units}${random.pick(['', `${writer.comma} ${writer.createLabel(3, 5, 'lower')}`])})`,
      { role: 'table-units', scale: 0.9, isItalic: random.chance(0.3), align: random.pick([align, align, 'right']) },
    );
    const title = createText('caption', writer.createLabel(2, 7, random.pick(['title', 'upper', 'sentence'])), {
      role: 'table-title',
      isBold: true,
      align,
    });
    const lines =
      table.genre === 'financial' ? random.pick([[title], [title, units], [title, units], [units]]) : [title];
    lines.at(-1).after = gap;
    elements.unshift(...lines);
  }
  if (random.chance(0.3) && elements.at(-1).type === 'table') {
    const scale = random.float(0.8, 1);
    const notes = createNotes(context);
    if (isInside) addTextRow(table, 'table-note', { text: notes[0], scale });
    else
      elements.push(
        ...notes.map((text, index) =>
          createText('table-note', text, { scale: scale * table.scale, leading: 1.2, before: index ? 0 : gap / 2 }),
        ),
      );
  }
  const isTight = random.chance(0.2);
  elements[0].before += isTight ? random.float(0.1, 0.5) : random.float(0.6, 1.8);
  elements.at(-1).after += isTight ? random.float(0.2, 0.5) : random.float(0.6, 1.8);
  // Tables with nothing between them need a visible gap.
  const { lastTable } = context;
  if (context.followsTable && elements[0].type === 'table') {
    // Grids with different columns need none.
    const areGrids =
      table.ruling === 'grid' &&
      lastTable.table.ruling === 'grid' &&
      lastTable.table.columnTypes.length !== table.columnTypes.length;
    elements[0].before = areGrids ? random.pick([0, 0.3, 0.8]) : Math.max(elements[0].before, 0.8 + 2 * table.paddingY);
    if (areGrids) lastTable.after = 0;
  }
  context.followsTable = elements.at(-1).type === 'table';
  context.lastTable = elements.at(-1);
  return elements;
}

/** One table; or tables that are stacked, side by side or beside prose. */
export function createTableGroup(context, width) {
  const { random, style } = context;
  const createSeed = () => random.integer(0, 2 ** 31);
  const seeds = { content: createSeed(), style: random.chance(0.4) ? style.tableSeed : createSeed() };
  const createNeighbourSeeds = () => ({
    content: random.chance(0.4) ? seeds.content : createSeed(),
    style: random.chance(0.75) ? seeds.style : createSeed(),
  });
  const isWide = width > 38 * style.font.size;
  const arrangement = random.pickKey({
    single: 10,
    stacked: 4,
    sideBySide: isWide ? 2 : 0,
    besideProse: isWide ? 0.7 : 0,
  });
  if (arrangement === 'single') return createCaptionedTable(context, width, random.pick([10, 20, 35, 60]), seeds);
  if (arrangement === 'stacked')
    return random
      .repeat(2, 3, (index) => createCaptionedTable(context, width, 7, index ? createNeighbourSeeds() : seeds))
      .flat();
  const ratio = random.pick([0.5, random.float(0.4, 0.6)]);
  const columns = createColumns([[], []], {
    ratios: [ratio, 1 - ratio],
    gap: random.float(arrangement === 'sideBySide' ? 1.8 : 1, 4),
    before: 0,
  });
  const proseIndex = arrangement === 'besideProse' ? random.integer(0, 1) : -1;
  columns.children = computeChildWidths(columns, width, style.font.size).map((childWidth, index) =>
    index === proseIndex
      ? random.repeat(1, 2, () => createParagraph(context, 3))
      : createCaptionedTable(context, childWidth, 14, index ? createNeighbourSeeds() : seeds),
  );
  if (random.chance(0.7)) for (const [first] of columns.children) if (first) first.before = 0.8;
  return [columns];
}
