// F1 of table rows against pdfplumber's, for each page and explicit strategy in NAME.json.
import { listSamples } from '../corpus.mjs';
import { computeF1, computeMean } from '../metrics/statistics.mjs';

const listRows = (tables) =>
  tables
    .flat()
    .map((row) => row.map((cell) => (cell ?? '').normalize('NFKC').replace(/\s/g, '')))
    .filter((row) => row.some(Boolean))
    .map((row) => row.join('|'));

export const loadSamples = (directory) => listSamples(directory, directory);

export async function predict({ open }, { path, truth }) {
  await using pdf = await open(path);
  return await Array.fromAsync(truth.cases, async ({ page, strategy }) =>
    (await pdf.page(page)).tables({ verticalStrategy: strategy, horizontalStrategy: strategy }).map(({ rows }) => rows),
  );
}

export const scoreSample = ({ truth }, cases = []) => ({
  score: computeMean(truth.cases.map(({ tables }, index) => computeF1(listRows(tables), listRows(cases[index] ?? [])))),
});

export const summarize = (results) => ({ f1: computeMean(results.map(({ score }) => score)) });
