// Table F1 on pdf/NAME.pdf and tables/NAME.json, or on a flat directory from bench/generate.
// Precision and recall are means over the files that have a table. The other files only count as false alarms.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { listSamples } from '../corpus.mjs';
import { computeHarmonicMean, computeMean } from '../metrics/statistics.mjs';
import { compareWithTruth } from '../metrics/table-relations.mjs';

export const loadSamples = (directory) =>
  existsSync(join(directory, 'pdf'))
    ? listSamples(join(directory, 'pdf'), join(directory, 'tables'))
    : listSamples(directory, directory);

export async function predict({ open }, { path }) {
  await using pdf = await open(path);
  const tables = [];
  for await (const page of pdf.pages())
    tables.push(...page.tables().map(({ cells }) => ({ page: page.number, cells })));
  return tables;
}

export function scoreSample({ truth }, tables = []) {
  const comparison = compareWithTruth(truth, tables);
  const isFalseAlarm = comparison.expectedCount === 0 && comparison.actualCount > 0;
  return {
    ...comparison,
    isFalseAlarm,
    score: comparison.expectedCount ? comparison.f1 : Number(!isFalseAlarm),
    details: isFalseAlarm ? ['false alarm'] : [],
  };
}

export function summarize(results) {
  const withTables = results.filter(({ expectedCount }) => expectedCount > 0);
  const [precision, recall] = ['precision', 'recall'].map((key) =>
    computeMean(withTables.map((result) => result[key])),
  );
  const falseAlarms = `${results.filter(({ isFalseAlarm }) => isFalseAlarm).length}/${results.length - withTables.length}`;
  return { f1: precision === null ? null : computeHarmonicMean(precision, recall), precision, recall, falseAlarms };
}
