// Scores `extractRecords` on generated invoices and statements:
//   node bench/records/score.mjs [--layouts 90] [--seed NAME] [--fails] [--out DIRECTORY]
// Each field of each record counts once, and so does each column of its rows. A third of the layouts are held out:
// `--fails` and `--out` leave them out.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { extractRecords } from '../../src/index.ts';
import { isHeldOut } from '../accuracy/split.mjs';
import { createRandom } from '../generate/random.mjs';
import { createInvoiceLayout, writeInvoices } from './invoice.mjs';
import { createStatementLayout, writeStatements } from './statement.mjs';

const GENERATORS = {
  invoice: [createInvoiceLayout, writeInvoices],
  statement: [createStatementLayout, writeStatements],
};
const DOCUMENTS_PER_LAYOUT = 2;

/** Equal arguments give equal documents. `layoutName` decides the layout, and `index` the content. */
export function generateDocument(template, layoutName, index) {
  const [createLayout, write] = GENERATORS[template];
  const { pdf, records } = write(createLayout(createRandom(layoutName)), createRandom(`${layoutName} ${index}`));
  return { bytes: pdf.bytes(), records };
}

/** A result for each value of `expectedRecords`. A wrong one is silent if it is not empty and no diagnostic names it. */
export function compareRecords(expectedRecords, records) {
  return expectedRecords.flatMap((truth, index) => {
    const { fields = {}, rows = [], diagnostics = [] } = records[index] ?? {};
    const getColumn = (list, name) => (list.length > 0 ? list.map((row) => row[name]) : null);
    return [
      ...Object.entries(truth.fields).map(([name, value]) => [name, name, value, fields[name] ?? null]),
      ...Object.keys(truth.rows[0]).map((name) => [
        `rows.${name}`,
        'rows',
        getColumn(truth.rows, name),
        getColumn(rows, name),
      ]),
    ].map(([name, field, expected, actual]) => {
      const isRight = isDeepStrictEqual(expected, actual);
      const isFlagged = diagnostics.some((diagnostic) => diagnostic.fields.includes(field));
      return { name, expected, actual, isRight, isSilent: !isRight && actual !== null && !isFlagged, isFlagged };
    });
  });
}

export function summarizeResults(results) {
  const formatRatio = (test) => (results.filter(test).length / results.length).toFixed(3);
  const [right, silent] = [formatRatio(({ isRight }) => isRight), formatRatio(({ isSilent }) => isSilent)];
  const flagged = formatRatio(({ isRight, isFlagged }) => isRight && isFlagged);
  return `right ${right}, silently wrong ${silent}, right but flagged ${flagged}, of ${results.length} values`;
}

export function describeFailure({ name, expected, actual }) {
  if (!Array.isArray(expected) || !actual) return `${name}: ${String(expected).slice(0, 40)} ≠ ${actual}`;
  const index = expected.findIndex((value, row) => value !== actual[row]);
  return `${name}[${index}] of ${expected.length}/${actual.length}: ${expected[index]} ≠ ${actual[index]}`;
}

if (import.meta.main) {
  const { values } = parseArgs({
    options: {
      layouts: { type: 'string', default: '90' },
      seed: { type: 'string', default: 'a' },
      fails: { type: 'boolean' },
      out: { type: 'string' },
    },
  });
  if (values.out) mkdirSync(values.out, { recursive: true });
  for (const template of Object.keys(GENERATORS)) {
    const results = { tuned: [], 'held out': [] };
    for (let layout = 0; layout < Number(values.layouts); layout++) {
      const name = `${template}-${values.seed}${layout}`;
      for (let index = 0; index < DOCUMENTS_PER_LAYOUT; index++) {
        const { bytes, records } = generateDocument(template, name, index);
        const compared = compareRecords(records, await extractRecords(bytes, template));
        results[isHeldOut(name) ? 'held out' : 'tuned'].push(...compared);
        if (isHeldOut(name)) continue;
        if (values.out) writeFileSync(join(values.out, `${name}-${index}.pdf`), bytes);
        const failures = compared.filter(({ isRight }) => !isRight);
        if (values.fails && failures.length > 0)
          console.log(`${name}-${index}`, failures.slice(0, 3).map(describeFailure).join('; '));
      }
    }
    for (const [split, list] of Object.entries(results))
      console.log(`${template}, ${split}: ${summarizeResults(list)}`);
  }
}
