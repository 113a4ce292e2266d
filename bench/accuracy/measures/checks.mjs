// The ratio of passed unit checks. The argument is a CATEGORY.jsonl file, whose `pdf` paths are relative to it.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sum } from '../metrics/statistics.mjs';
import { CHECK_FUNCTIONS } from '../metrics/unit-checks.mjs';

export function loadSamples(file) {
  const checks = readFileSync(file, 'utf8').trim().split('\n').map(JSON.parse);
  const unsupported = checks.find(({ type }) => !(type in CHECK_FUNCTIONS));
  if (unsupported) throw new Error(`${file}: checks of type "${unsupported.type}" are not supported`);
  return Array.from(
    Map.groupBy(checks, ({ pdf }) => pdf),
    ([pdf, truth]) => ({ path: join(dirname(file), pdf), truth }),
  );
}

export const predict = async ({ extract, toMarkdown }, { path }, { ocr }) =>
  toMarkdown(await extract(path, { ocr }), { inlineStyles: false, images: false, math: 'text' });

export function scoreSample({ truth }, markdown = '') {
  const failures = truth.filter((check) => !CHECK_FUNCTIONS[check.type](check, markdown));
  const passedCount = truth.length - failures.length;
  return {
    score: passedCount / truth.length,
    passedCount,
    checkCount: truth.length,
    details: failures.map((check) => JSON.stringify(check)),
  };
}

export function summarize(results) {
  const [passedCount, checkCount] = ['passedCount', 'checkCount'].map((key) =>
    sum(results.map((result) => result[key])),
  );
  return { passed: checkCount ? passedCount / checkCount : null, checks: `${passedCount}/${checkCount}` };
}
