// Fits the table models on labelled PDFs, and rewrites their weights. README.md in this directory has the method.
import { globSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { isHeldOut } from '../bench/accuracy/split.mjs';
import { withCheckboxGlyphs } from '../src/analysis/forms/index.ts';
import { findRegions } from '../src/analysis/regions/index.ts';
import { indexPage } from '../src/analysis/regions/page-index.ts';
import { setScoreObserver } from '../src/analysis/scoring/tree-model.ts';
import { PageRun } from '../src/api/page-run.ts';
import { ExampleSet, indexPdfs, readWeights, writeWeights } from './examples.mjs';
import { LabelIndex } from './label-index.mjs';

/**
 * Large first steps make a plain case decisive in half as many trees. Later trees cannot correct such a case, so only
 * the models that run most often, and whose errors cost least, take them.
 */
const FAST = { initial_learning_rates: [1, 0.7, 0.6, 0.5, 0.5, 0.4, 0.3], feature_fraction_bynode: 0.35 };
/** In the order in which each one's scores reach the next. */
const MODELS = {
  'row-link': { treeCount: 110, leafCount: 28, noiseRatio: 0.03 },
  'table-growth': { treeCount: 160, leafCount: 30, noiseRatio: 0.03 },
  'table-side': { treeCount: 50, leafCount: 10, noiseRatio: 0.03 },
  'table-region': { treeCount: 110, leafCount: 14, noiseRatio: 0.06 },
  'cell-gap': { treeCount: 80, leafCount: 20, noiseRatio: 0.05, parameters: FAST },
  'column-border': { treeCount: 70, leafCount: 12 },
  'cell-wrap': { treeCount: 150, leafCount: 28, noiseRatio: 0.05 },
  'row-border': { treeCount: 50, leafCount: 16 },
  'header-row': { treeCount: 60, leafCount: 12 },
  'column-span': { treeCount: 100, leafCount: 16, parameters: FAST },
  'row-span': { treeCount: 90, leafCount: 16, parameters: FAST },
};
/** These follow the labels while examples are collected, so that the models after them see whole tables. */
const GUIDED_MODELS = new Set(['table-growth', 'table-region']);
const GUIDED_LOG_ODDS = 6;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    pdfs: { type: 'string', multiple: true, default: [] },
    models: { type: 'string', default: Object.keys(MODELS).join() },
    python: { type: 'string', default: 'python3' },
    'dry-run': { type: 'boolean' },
  },
});
const exampleSets = new Map(values.models.split(',').map((name) => [name, new ExampleSet()]));
const unfitted = new Set(Object.keys(MODELS).filter((name) => readWeights(name) === ''));
const modelNames = Object.keys(MODELS);
const lastIndex = modelNames.findLastIndex((name) => exampleSets.has(name));
/** Saying no here spares the stages whose models are not being fitted. */
const finalGate = ['row-link', 'table-region'].find((name) => modelNames.indexOf(name) >= lastIndex);
const pdfPaths = indexPdfs(values.pdfs);

const observer = {
  featureNames: [],
  labels: null,
  source: '',
  observe(name, features, score, subject, other) {
    const isGuided = (GUIDED_MODELS.has(name) && !exampleSets.has('table-region')) || unfitted.has(name);
    const label = isGuided || exampleSets.has(name) ? (this.labels.getLabel(name, subject, other) ?? null) : null;
    if (label !== null) exampleSets.get(name)?.add(this.source, this.featureNames, features, label, score);
    if (name === finalGate) return -GUIDED_LOG_ODDS;
    if (!isGuided || (label === null && (name === 'table-growth' || name === 'table-side'))) return score;
    return label ? GUIDED_LOG_ODDS : -GUIDED_LOG_ODDS;
  },
};
setScoreObserver(observer);

// Each positional is a directory of labels, with the weight of its pages after a colon.
for (const [directory, weight = 1] of positionals.map((argument) => argument.split(':'))) {
  observer.source = basename(directory);
  for (const file of globSync(join(directory, '*.json')).sort()) {
    const { sha256, pages } = JSON.parse(readFileSync(file, 'utf8'));
    const path = pdfPaths.get(sha256);
    if (!path) throw new Error(`no PDF under --pdfs has the SHA-256 of ${file}`);
    if (weight > 1 && isHeldOut(path)) continue;
    const run = await PageRun.open(path, {});
    for (const page of pages) {
      observer.labels = new LabelIndex(page);
      findRegions(indexPage(withCheckboxGlyphs(await run.document.content(page.number), run.document.catalog)), {});
      for (const examples of exampleSets.values()) examples.endPage(Number(weight));
    }
    await run.close();
  }
}

for (const [name, examples] of exampleSets) {
  console.log(`${name}, errors before fitting: ${examples.describeErrors()}`);
  if (!values['dry-run']) writeWeights(name, examples.featureNames, await examples.fit(values.python, MODELS[name]));
}
