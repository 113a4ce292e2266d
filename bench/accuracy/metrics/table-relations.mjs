// The table metric of the ICDAR 2013 Table Competition (Göbel, Hassan, Oro and Orsi).
// A table is reduced to relations: each non-blank cell with its nearest non-blank neighbours to the right and below.
// A relation is correct when both texts, the direction and the count of blank cells between them agree.
import { computeHarmonicMean, countCommonItems, sum } from './statistics.mjs';

/** Spacing and case are ignored, and all characters but ASCII letters and digits compare equal. */
const normalizeText = (text) => text.normalize('NFKC').replace(/\s/g, '').replace(/\W/g, '_').toUpperCase();

function listRelations(table) {
  const cells = table.cells
    .map(({ row, col, rowSpan = 1, colSpan = 1, text }, id) => ({
      id,
      row,
      col,
      rowSpan,
      colSpan,
      text: normalizeText(text ?? ''),
    }))
    .filter(({ text }) => text);
  return [
    ['row', 'col'],
    ['col', 'row'],
  ].flatMap(([axis, crossAxis]) => {
    const lines = new Map();
    for (const cell of cells)
      for (let offset = 0; offset < cell[`${axis}Span`]; offset++)
        lines.getOrInsert(cell[axis] + offset, []).push(cell);
    // Keyed by cell ids, so that two spanning neighbours make one relation.
    const relations = new Map();
    for (const line of lines.values()) {
      line.sort((a, b) => a[crossAxis] - b[crossAxis]);
      for (let index = 1; index < line.length; index++) {
        const [from, to] = [line[index - 1], line[index]];
        const blankCount = Math.max(0, to[crossAxis] - from[crossAxis] - from[`${crossAxis}Span`]);
        relations.set(`${from.id} ${to.id}`, `${axis} ${blankCount} ${from.text} ${to.text}`);
      }
    }
    return [...relations.values()];
  });
}

/** Pairs the tables of each page one to one, by descending count of common `items`. */
export function pairTables(expectedTables, actualTables) {
  const candidates = expectedTables.flatMap((expected) =>
    actualTables
      .filter(({ page }) => page === expected.page)
      .map((actual) => ({ expected, actual, commonCount: countCommonItems(expected.items, actual.items) })),
  );
  const paired = new Set();
  return candidates
    .sort((a, b) => b.commonCount - a.commonCount)
    .filter(({ expected, actual }) => !paired.has(expected) && !paired.has(actual) && paired.add(expected).add(actual));
}

/** Both arguments are lists of `{ page, cells }`. The counts in the result are of relations. */
export function compareTables(expectedTables, actualTables) {
  const sides = [expectedTables, actualTables].map((tables) =>
    tables.map((table) => ({ page: table.page, items: listRelations(table) })),
  );
  const correctCount = sum(pairTables(...sides).map(({ commonCount }) => commonCount));
  const [expectedCount, actualCount] = sides.map((tables) => sum(tables.map(({ items }) => items.length)));
  const [precision, recall] = [actualCount, expectedCount].map((count) => (count ? correctCount / count : 0));
  return { expectedCount, actualCount, precision, recall, f1: computeHarmonicMean(precision, recall) };
}

/** The best comparison among `truth` and its `alternatives`. */
export const compareWithTruth = (truth, actualTables) =>
  [truth, ...(truth.alternatives ?? [])]
    .map(({ tables }) => compareTables(tables, actualTables))
    .sort((a, b) => b.f1 - a.f1)[0];

/** The tables of a result of `extract`, page by page. */
export const listPageTables = ({ pages }) =>
  pages.flatMap((page) => page.tables.map(({ cells, headerRows }) => ({ page: page.number, cells, headerRows })));
