// Scores the library on labelled corpora, and prints totals for all files, the tuned ones and the held-out ones.
//   node bench/accuracy/score.mjs MEASURE CORPUS... [--dist] [--details] [--ocr]
// --dist scores the build instead of src. --details lists every imperfect file. Held-out files are never named.
// A module in measures/ exports loadSamples, predict, scoreSample and summarize.
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { isHeldOut } from './split.mjs';

const WORST_FILE_COUNT = 15;

const flag = { type: 'boolean', default: false };
const { values, positionals } = parseArgs({
  options: { dist: flag, details: flag, ocr: flag },
  allowPositionals: true,
});
const [measureName, ...corpora] = positionals;
const measureNames = readdirSync(join(import.meta.dirname, 'measures')).map((file) => basename(file, '.mjs'));
if (!measureNames.includes(measureName) || corpora.length === 0) {
  console.error(`Usage: score.mjs ${measureNames.join('|')} CORPUS... [--dist] [--details] [--ocr]`);
  process.exit(2);
}

const measure = await import(`./measures/${measureName}.mjs`);
const library = await import(values.dist ? '../../dist/index.js' : '../../src/index.ts');
const samples = corpora.flatMap((corpus) => measure.loadSamples(corpus));
if (samples.length === 0) throw new Error(`No PDF in ${corpora.join(', ')}`);

const results = [];
for (const sample of samples) {
  // A file that throws is scored as having no output.
  const [prediction, error] = await measure.predict(library, sample, values).then(
    (value) => [value],
    (reason) => [undefined, reason],
  );
  results.push({ path: sample.path, error, ...measure.scoreSample(sample, prediction) });
}

const { tuned = [], heldOut = [] } = Object.groupBy(results, ({ path }) => (isHeldOut(path) ? 'heldOut' : 'tuned'));
const imperfect = tuned.filter(({ score, error }) => score < 1 || error).sort((a, b) => a.score - b.score);
for (const { path, score, error, details = [] } of values.details ? imperfect : imperfect.slice(0, WORST_FILE_COUNT)) {
  console.log(`${score.toFixed(3)} ${basename(path)}${error ? ` threw: ${error.message}` : ''}`);
  if (values.details) for (const detail of details) console.log(`  ${detail}`);
}
for (const [name, group] of Object.entries({ all: results, tuned, 'held out': heldOut })) {
  const figures = Object.entries(measure.summarize(group)).map(
    ([key, value]) => `${key} ${typeof value === 'number' ? value.toFixed(4) : (value ?? '-')}`,
  );
  const errorCount = group.filter(({ error }) => error).length;
  console.log(
    `${name.padEnd(8)}  ${figures.join('  ')}  (${group.length} files${errorCount ? `, ${errorCount} threw` : ''})`,
  );
}
