// Word F1 against a vote of other engines, and whether word boxes contain the centres in NAME.json.
// A `disputed` token, which only one engine reports, is neither expected nor extra.
import { listSamples } from '../corpus.mjs';
import { computeMean, countCommonItems } from '../metrics/statistics.mjs';

const CJK_RANGES = '\\u2e80-\\u9fff\\uac00-\\ud7af';
const TOKEN = new RegExp(`[${CJK_RANGES}]|(?:(?![${CJK_RANGES}])[\\p{L}\\p{N}])+`, 'gu');

const expandCounts = (counts) => Object.entries(counts).flatMap(([token, count]) => Array(count).fill(token));

export const loadSamples = (directory) => listSamples(directory, directory);

export async function predict({ open }, { path, truth }) {
  await using pdf = await open(path, { password: truth.password });
  return await Array.fromAsync(truth.pages, async ({ page }) => (await pdf.page(page)).words());
}

export function scoreSample({ truth }, pages = []) {
  let [correctCount, totalCount] = [0, 0];
  const boxScores = [];
  for (const [index, { agreed, disputed, centres }] of truth.pages.entries()) {
    const words = pages[index] ?? [];
    const tokens =
      words
        .map(({ text }) => text)
        .join(' ')
        .normalize('NFKC')
        .match(TOKEN) ?? [];
    const expected = expandCounts(agreed);
    const commonCount = countCommonItems(expected, tokens);
    const extraCount = tokens.length - countCommonItems([...expected, ...expandCounts(disputed)], tokens);
    correctCount += commonCount;
    totalCount += expected.length + commonCount + extraCount;
    for (const [text, [x, y]] of Object.entries(centres)) {
      const matches = words.filter((word) => word.text === text);
      if (matches.length > 0)
        boxScores.push(
          Number(matches.some(({ x0, top, x1, bottom }) => x0 <= x && x <= x1 && top <= y && y <= bottom)),
        );
    }
  }
  return { score: (2 * correctCount) / totalCount, boxScores };
}

export const summarize = (results) => ({
  f1: computeMean(results.map(({ score }) => score)),
  boxes: computeMean(results.flatMap(({ boxScores }) => boxScores)),
});
