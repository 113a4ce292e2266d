// Writes seeded PDFs and their labels, as NAME.pdf and NAME.json.
//   node bench/generate/generate.mjs direct|plain|tex|chromium OUTPUT_DIRECTORY [--pages 100] [--seed 1] [--tables-from DIRECTORY...]
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { loadCorpusTables } from './content/corpus-tables.mjs';
import { createRandom } from './random.mjs';

const { values, positionals } = parseArgs({
  options: {
    pages: { type: 'string', default: '100' },
    seed: { type: 'string', default: '1' },
    'tables-from': { type: 'boolean' },
  },
  allowPositionals: true,
});
const [producerName, outputDirectory, ...tableDirectories] = positionals;
const isValid =
  ['direct', 'plain', 'tex', 'chromium'].includes(producerName) &&
  outputDirectory &&
  Number(values.pages) > 0 &&
  Boolean(values['tables-from']) === tableDirectories.length > 0;
if (!isValid) {
  console.error(
    'Usage: generate.mjs direct|plain|tex|chromium OUTPUT_DIRECTORY [--pages N] [--seed SEED] [--tables-from DIRECTORY...]',
  );
  process.exit(2);
}

const producer = await import(`./${producerName}/index.mjs`);
const corpusTables = loadCorpusTables(tableDirectories);
const totals = { documents: 0, pages: 0, pagesWithTables: 0, tables: 0, corpusTables: 0 };
mkdirSync(outputDirectory, { recursive: true });
try {
  while (totals.pages < Number(values.pages)) {
    const name = `${producerName}-${values.seed}-${String(totals.documents++).padStart(4, '0')}`;
    const { bytes, truth, pageCount } = await producer.generateDocument(createRandom(name), { corpusTables });
    writeFileSync(join(outputDirectory, `${name}.pdf`), bytes);
    writeFileSync(join(outputDirectory, `${name}.json`), JSON.stringify(truth));
    totals.pages += pageCount;
    totals.pagesWithTables += new Set(truth.tables.map(({ page }) => page)).size;
    totals.tables += truth.tables.length;
    totals.corpusTables += truth.tables.filter(({ source }) => source).length;
  }
} finally {
  await producer.close?.();
}
console.log(totals);
