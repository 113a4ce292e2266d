// Converts text truth to geometric labels. README.md describes both formats.
import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { isHeldOut } from '../../bench/accuracy/split.mjs';
import { open } from '../../src/index.ts';
import { alignTable } from './align-table.mjs';
import { buildTokens, getVisibleChars } from './occurrences.mjs';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { verbose: { type: 'boolean' }, 'include-held-out': { type: 'boolean' } },
});
if (positionals.length !== 3) {
  console.error(
    'usage: align-cells.mjs TRUTH_DIRECTORY PDF_DIRECTORY OUTPUT_DIRECTORY [--verbose] [--include-held-out]',
  );
  process.exit(2);
}
const [truthDirectory, pdfDirectory, outputDirectory] = positionals;
const totals = { cellCount: 0, alignedCount: 0, pageCount: 0, omittedPageCount: 0 };

/** The `tables` and `ignore` labels of page `number`, or null if one of `tables` cannot be located. */
async function alignPage(pdf, number, tables, name) {
  const hasAllBoxes = tables.every((table) => table.cells.every((cell) => cell.box || !cell.text));
  let tokens = hasAllBoxes ? [] : buildTokens(getVisibleChars(await pdf.page(number)));
  // The largest table goes first, since a smaller one can repeat a part of it.
  const results = tables
    .toSorted((a, b) => b.cells.length - a.cells.length)
    .map((table) => {
      const result = alignTable(table, tokens);
      tokens = tokens.filter((token) => !result.tokens.has(token));
      return result;
    });
  const isLocated = results.every((result) => result.label);
  for (const { label, cellCount, missing } of results) {
    totals.cellCount += cellCount;
    if (isLocated) totals.alignedCount += cellCount - missing.length;
    if (!flags.verbose || missing.length === 0) continue;
    const examples = missing
      .slice(0, 4)
      .map(({ row, col, text }) => `${row},${col} ${JSON.stringify(text.slice(0, 40))}`);
    console.log(`${name} page ${number}: ${label ? missing.length : 'all'} of ${cellCount} missing:`, ...examples);
  }
  if (!isLocated) return null;
  const labels = results.filter((result) => !result.isIgnored).map((result) => result.label);
  const ignore = results.filter((result) => result.isIgnored).map((result) => result.label.box);
  return { tables: labels.sort((a, b) => a.box[1] - b.box[1]), ignore };
}

mkdirSync(outputDirectory, { recursive: true });
for (const name of readdirSync(truthDirectory).filter((name) => name.endsWith('.json'))) {
  const pdfPath = join(pdfDirectory, name.replace(/json$/, 'pdf'));
  if (!existsSync(pdfPath) || (isHeldOut(pdfPath) && !flags['include-held-out'])) continue;
  const tablesByPage = Map.groupBy(JSON.parse(readFileSync(join(truthDirectory, name))).tables, (table) => table.page);
  const bytes = readFileSync(pdfPath);
  const labels = { sha256: hash('sha256', bytes), pages: [] };
  await using pdf = await open(bytes);
  for (let number = 1; number <= pdf.pageCount; number++) {
    const tables = tablesByPage.get(number);
    const label = tables ? await alignPage(pdf, number, tables, name) : { tables: [], ignore: [] };
    totals.pageCount++;
    if (label) labels.pages.push({ number, ...label });
    else totals.omittedPageCount++;
  }
  writeFileSync(join(outputDirectory, name), `${JSON.stringify(labels)}\n`);
}
const percentage = ((100 * totals.alignedCount) / totals.cellCount).toFixed(2);
console.log(
  `${totals.alignedCount} of ${totals.cellCount} cells aligned (${percentage}%); ` +
    `${totals.omittedPageCount} of ${totals.pageCount} pages omitted`,
);
