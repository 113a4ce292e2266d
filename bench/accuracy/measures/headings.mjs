// The heading tree of whole documents (NAME.pdf) against their removed bookmarks (NAME.json).
// A bookmark is correct when it is a heading under the correct parent. A heading with no bookmark is extra, unless it
// is deeper than every matched heading or is front or back matter. Some extras are true headings, so 1 is unreachable.
import { listSamples } from '../corpus.mjs';
import { computeMean } from '../metrics/statistics.mjs';

const RARELY_BOOKMARKED =
  /^(abstract|keywords|(tableof)?contents|listof|references|acknowledg|abbreviations|nomenclature|funding|declaration|author)/;

/** Letters only, without a leading section number, which a bookmark may omit. */
const normalizeTitle = (text) =>
  text
    .normalize('NFKC')
    .replace(/<[^>]+>|\\[a-z]+/g, '')
    .replace(/^\W*(?:(?:chapter|section|appendix) )?(?:[A-Z]|[IVX]+|\d+)(?:\.\d+)*[.:)]?\s/i, '')
    .toLowerCase()
    .replace(/\P{L}/gu, '');

const parseHeadings = (markdown) =>
  [...markdown.replace(/^```[\s\S]*?^```/gm, '').matchAll(/^(#{1,6}) (.+)/gm)].map(([, marks, text]) => ({
    level: marks.length,
    text,
  }));

/** The longest common subsequence by title, as [expectedIndex, actualIndex] pairs. */
function alignHeadings(expected, actual) {
  const actualKeys = actual.map(({ text }) => normalizeTitle(text));
  let previous = Array(actual.length + 1).fill([]);
  expected.forEach(({ text }, i) => {
    const [key, current] = [normalizeTitle(text), [[]]];
    actualKeys.forEach((actualKey, j) => {
      const longer = current[j].length > previous[j + 1].length ? current[j] : previous[j + 1];
      current.push(actualKey === key ? [...previous[j], [i, j]] : longer);
    });
    previous = current;
  });
  return previous.at(-1);
}

/** The position in `matched` of the nearest matched ancestor of headings[index], or -1. */
function findParent(headings, index, matched) {
  for (let i = index - 1, { level } = headings[index]; i >= 0; i--) {
    if (headings[i].level >= level) continue;
    if (matched.includes(i)) return matched.indexOf(i);
    level = headings[i].level;
  }
  return -1;
}

export const loadSamples = (directory) => listSamples(directory, directory);

export const predict = async ({ extract, toMarkdown }, { path }) =>
  parseHeadings(toMarkdown(await extract(path, { ocr: false })));

export function scoreSample({ truth: expected }, actual = []) {
  const pairs = alignHeadings(expected, actual);
  const [expectedIndices, actualIndices] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
  const misplaced = pairs.filter(
    ([i, j]) => findParent(expected, i, expectedIndices) !== findParent(actual, j, actualIndices),
  );
  const deepestLevel = Math.max(1, ...actualIndices.map((j) => actual[j].level));
  const extra = actual.filter(
    ({ level, text }, j) =>
      j > 0 && level <= deepestLevel && !actualIndices.includes(j) && !RARELY_BOOKMARKED.test(normalizeTitle(text)),
  );
  const details = [
    ...expected.filter((_, i) => !expectedIndices.includes(i)).map(({ text }) => `missing: ${text}`),
    ...misplaced.map(([i]) => `misplaced: ${expected[i].text}`),
    ...extra.map(({ text }) => `extra: ${text}`),
  ];
  return { score: (2 * (pairs.length - misplaced.length)) / (expected.length + pairs.length + extra.length), details };
}

export const summarize = (results) => ({ f1: computeMean(results.map(({ score }) => score)) });
