// The ratchet's figures. Each is from 0 to 1, and higher is better.
import { countCommonItems, sum } from '../accuracy/metrics/statistics.mjs';
import { compareTables, listPageTables, pairTables } from '../accuracy/metrics/table-relations.mjs';

/** A table counts as detected when the F1 of its characters is at least this. */
const MIN_DETECTION_F1 = 0.95;
/** A block is located in the extracted text by this many characters, without spaces. */
const PREFIX_LENGTH = 16;
const ARTIFACT_KINDS = ['page-header', 'page-footer', 'watermark'];
const UNORDERED_KINDS = [...ARTIFACT_KINDS, 'table', 'figure', 'formula'];

const removeSpaces = (text) => text.normalize('NFKC').replace(/\s/g, '');
const splitWords = (text) => text.normalize('NFKC').match(/\p{L}+|\p{N}+/gu) ?? [];
const selectBlocks = (blocks, kinds) => blocks.filter(({ kind }) => kinds.includes(kind));
const getBlockKey = ({ page, text }) => `${page} ${removeSpaces(text)}`;

/** Each lists the items of a document's blocks. Its figure is the F1 of the items of all documents. */
const BLOCK_ITEMS = {
  paragraphs: (blocks) =>
    selectBlocks(blocks, ['paragraph', 'list-item']).map((block) => `${block.kind} ${getBlockKey(block)}`),
  headings: (blocks) => selectBlocks(blocks, ['title', 'heading']).map(getBlockKey),
  /** Each heading with its parent. */
  headingTree: (blocks) =>
    selectBlocks(blocks, ['title', 'heading']).map((heading, index, headings) => {
      const parent = headings.slice(0, index).findLast(({ level }) => level < heading.level);
      return `${parent ? getBlockKey(parent) : ''} > ${getBlockKey(heading)}`;
    }),
  pageArtifacts: (blocks) =>
    selectBlocks(blocks, ARTIFACT_KINDS).flatMap(({ page, text }) => splitWords(text).map((word) => `${page} ${word}`)),
};

/** For each two consecutive text blocks of a page, 1 if they are consecutive in the extracted text too. */
function compareOrder(expectedBlocks, page) {
  const text = removeSpaces(page.blocks.map((block) => block.text).join(''));
  const starts = expectedBlocks
    .filter((block) => block.page === page.number && !UNORDERED_KINDS.includes(block.kind))
    .map((block) => removeSpaces(block.text).slice(0, PREFIX_LENGTH))
    .filter((prefix) => prefix.length === PREFIX_LENGTH && text.indexOf(prefix) === text.lastIndexOf(prefix))
    .map((prefix) => text.indexOf(prefix));
  const sorted = starts.filter((start) => start >= 0).sort((a, b) => a - b);
  return starts
    .slice(1)
    .map((start, index) => Number(starts[index] >= 0 && sorted[sorted.indexOf(starts[index]) + 1] === start));
}

function findDetectedTables(expectedTables, actualTables) {
  const addCharacters = (table) => ({
    ...table,
    items: [...removeSpaces(table.cells.map(({ text }) => text).join(''))],
  });
  return pairTables(expectedTables.map(addCharacters), actualTables.map(addCharacters)).filter(
    ({ expected, actual, commonCount }) =>
      2 * commonCount >= MIN_DETECTION_F1 * (expected.items.length + actual.items.length),
  );
}

/** Each figure of one document as `[numerator, denominator]`. */
function scoreDocument({ truth, result }) {
  const tables = listPageTables(result);
  const blocks = result.pages.flatMap((page) =>
    page.blocks.map(({ kind, level, text }) => ({ page: page.number, kind, level, text })),
  );
  const detected = findDetectedTables(truth.tables, tables);
  const toRatio = (scores) => [sum(scores), scores.length];
  const compareItems = (listItems) => {
    const [expected, actual] = [truth.blocks, blocks].map(listItems);
    return [2 * countCommonItems(expected, actual), expected.length + actual.length];
  };
  const scoreStructure = (table) =>
    Math.max(
      0,
      ...tables.filter(({ page }) => page === table.page).map((actual) => compareTables([table], [actual]).f1),
    );
  return {
    tableDetection: [2 * detected.length, truth.tables.length + tables.length],
    tableStructure: toRatio(truth.tables.map(scoreStructure)),
    headerRows: [
      detected.filter(({ expected, actual }) => expected.headerRows === actual.headerRows).length,
      truth.tables.length,
    ],
    pagesWithoutFalseAlarms: toRatio(
      result.pages
        .filter(({ number }) => !truth.tables.some(({ page }) => page === number))
        .map((page) => Number(page.tables.length === 0)),
    ),
    readingOrder: toRatio(result.pages.flatMap((page) => compareOrder(truth.blocks, page))),
    ...Object.fromEntries(Object.entries(BLOCK_ITEMS).map(([name, listItems]) => [name, compareItems(listItems)])),
  };
}

/** `documents` are `{ truth, result }`. Figures are rounded to four decimals. */
export function computeFigures(documents) {
  const scores = documents.map(scoreDocument);
  const computeFigure = (name) =>
    sum(scores.map((score) => score[name][0])) / sum(scores.map((score) => score[name][1]));
  return Object.fromEntries(Object.keys(scores[0]).map((name) => [name, Number(computeFigure(name).toFixed(4))]));
}
