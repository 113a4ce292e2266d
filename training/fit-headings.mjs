// Fits the two heading models on labelled PDFs, and rewrites their weights. README.md in this directory has the method.
import { globSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { isHeldOut } from '../bench/accuracy/split.mjs';
import { collectCandidates } from '../src/analysis/document/heading-candidates.ts';
import { scoreCandidates } from '../src/analysis/document/heading-scores.ts';
import { findBodySize } from '../src/analysis/document/index.ts';
import { findPageArtifacts } from '../src/analysis/document/page-artifacts.ts';
import { addFeature, setScoreObserver, TreeModel } from '../src/analysis/scoring/tree-model.ts';
import { ExampleSet, writeWeights } from './examples.mjs';
import { readDocument } from './heading-documents.mjs';
import { labelBlocks } from './heading-labels.mjs';

const BLOCK_MODEL = { treeCount: 115, leafCount: 18, parameters: { extra_trees: true, learning_rate: 0.25 } };
const DOCUMENT_MODEL = { treeCount: 50, leafCount: 12, parameters: { min_data_in_leaf: 80 } };
const FOLD_COUNT = 3;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { python: { type: 'string', default: 'python3' }, cache: { type: 'string' } },
});
const boxLabels = new Map(
  readFileSync(join(import.meta.dirname, 'labels/model-labelled/headings.jsonl'), 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line))
    .map((entry) => [entry.sha256, entry]),
);

const documents = [];
// Each positional is a directory of PDFs, with the weight of its documents after a colon.
for (const [directory, weight = 1] of positionals.map((argument) => argument.split(':'))) {
  for (const path of globSync(join(directory, '**/*.pdf')).sort()) {
    if (isHeldOut(path)) continue;
    const document = await readDocument(path, values.cache);
    const labels = labelBlocks(document, boxLabels.get(document.sha256));
    if (labels.size === 0) continue;
    const bodySize = findBodySize(document.pages);
    const artifacts = findPageArtifacts(document.pages, bodySize);
    const entries = document.pages.flatMap(({ blocks }) => blocks);
    documents.push({
      ...document,
      source: basename(directory),
      weight: Number(weight),
      labels,
      bodySize,
      artifacts,
      entries,
    });
  }
}
const blockFeatureNames = documents.find(({ featureNames }) => featureNames.length > 0).featureNames;

function fitBlockModel(subset) {
  const examples = new ExampleSet();
  for (const { source, weight, labels, artifacts, entries } of subset) {
    for (const { block, features } of entries) {
      if (features && labels.has(block) && !artifacts.has(block))
        examples.add(source, blockFeatureNames, features, labels.get(block), 0);
    }
    examples.endPage(weight);
  }
  return examples.fit(values.python, BLOCK_MODEL);
}

// The document model must learn from block scores that are no better than those of an unseen document.
for (let fold = 0; fold < FOLD_COUNT; fold++) {
  const isInFold = (_, index) => index % FOLD_COUNT === fold;
  const { encoded } = await fitBlockModel(documents.filter((document, index) => !isInFold(document, index)));
  const model = new TreeModel('heading-block', encoded);
  for (const entry of documents.filter(isInFold).flatMap(({ entries }) => entries)) {
    entry.taggedLevel = 0;
    if (entry.features === null) continue;
    for (const value of entry.features) addFeature('', value);
    entry.headingScore = model.score(null, null);
  }
}
writeWeights('heading-block', blockFeatureNames, await fitBlockModel(documents));

const examples = new ExampleSet();
for (const { source, weight, labels, pages, artifacts, bodySize } of documents) {
  setScoreObserver({
    featureNames: [],
    observe(_name, features, score, { block, page, index, pageScore }) {
      // A run-in heading has no features: a rule finds it.
      if (labels.has(block) && page.blocks[index].features)
        examples.add(source, this.featureNames, features, labels.get(block), Math.sign(pageScore));
      return score;
    },
  });
  scoreCandidates(collectCandidates(pages, artifacts, new Map()), pages, bodySize);
  examples.endPage(weight);
}
console.log(`${documents.length} documents; cross-validated errors of heading-block: ${examples.describeErrors()}`);
writeWeights('heading-document', examples.featureNames, await examples.fit(values.python, DOCUMENT_MODEL));
