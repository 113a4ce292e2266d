// Whether files with wrong tables have a diagnostic on some page, and files with correct tables have none.
import { computeMean } from '../metrics/statistics.mjs';
import { compareWithTruth, listPageTables } from '../metrics/table-relations.mjs';

export { loadSamples } from './tables.mjs';

const MAX_WRONG_F1 = 0.9;
const MIN_CORRECT_F1 = 0.98;

export const predict = ({ extract }, { path }) => extract(path, { ocr: false });

export function scoreSample({ truth }, result = { pages: [] }) {
  const { f1, expectedCount } = compareWithTruth(truth, listPageTables(result));
  const isFlagged = result.pages.some(({ diagnostics }) => diagnostics?.length > 0);
  const [isWrong, isCorrect] = [f1 < MAX_WRONG_F1, f1 >= MIN_CORRECT_F1].map(
    (condition) => expectedCount > 0 && condition,
  );
  return {
    isFlagged,
    isWrong,
    isCorrect,
    score: Number(isFlagged ? !isCorrect : !isWrong),
    details: [`table F1 ${f1.toFixed(3)}`],
  };
}

export function summarize(results) {
  const [wrong, correct] = ['isWrong', 'isCorrect'].map((key) =>
    results.filter((result) => result[key]).map(({ isFlagged }) => Number(isFlagged)),
  );
  return {
    wrongFlagged: computeMean(wrong),
    wrongFiles: String(wrong.length),
    correctFlagged: computeMean(correct),
    correctFiles: String(correct.length),
  };
}
