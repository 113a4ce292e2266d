// Fits the model of page headers and footers, and rewrites its weights. README.md in this directory has the method.
import { globSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { getGroupName } from '../bench/accuracy/split.mjs';
import { DECISIVE_LOG_ODDS, setScoreObserver } from '../src/analysis/scoring/tree-model.ts';
import { scoreMarginRows } from '../src/analysis/text/margin-rows.ts';
import { findUsualSize } from '../src/analysis/text/text-index.ts';
import { PageRun } from '../src/api/page-run.ts';
import { computeEnclosingBox, containsCentre } from '../src/model/box.ts';
import { ExampleSet, indexPdfs, writeWeights } from './examples.mjs';
import { generateMarginPage } from './margin-pages.mjs';

const MODEL_NAME = 'margin-row';
const MODEL_SIZE = {
  treeCount: 170,
  leafCount: 16,
  parameters: { learning_rate: 0.17, feature_fraction_bynode: 0.25, min_data_in_leaf: 10 },
};
/** The pages of one publication share a weight that grows as the square root of their number. */
const REAL_PAGE_WEIGHT = 4;
const GENERATED_PAGE_WEIGHT = 0.6;
const MARGIN_PAGE_COUNT = 700;
const MARGIN_PAGE_WEIGHT = 0.5;
const CROPPED_WEIGHT_RATIO = 0.08;
/** Body rows that are examples at each edge. */
const BODY_ROW_COUNT = 3;
const MAX_GENERATED_PAGE_COUNT = 4;
/** Where the body starts when a browser prints with narrow margins. */
const CROPPED_DEPTHS_PT = [24, 32, 40, 48, 56];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    pdfs: { type: 'string', multiple: true, default: [] },
    generated: { type: 'string', multiple: true, default: [] },
    'generated-count': { type: 'string', default: '100' },
    python: { type: 'string', default: 'python3' },
    'dry-run': { type: 'boolean' },
  },
});

const examples = new ExampleSet();
const observer = {
  featureNames: [],
  source: '',
  getLabel: null,
  croppedDepth: null,
  shift: 0,
  bodyRowCount: 0,
  observe(_, features, score, row) {
    const [count, ratio, bandRatio, points] = ['outerRowCount', 'depthRatio', 'bandDepthRatio', 'depthPt'].map((name) =>
      this.featureNames.indexOf(name),
    );
    if (features[count] === 0) {
      this.bodyRowCount = 0;
      this.shift = this.croppedDepth === null ? 0 : features[points] - this.croppedDepth;
    }
    if (this.shift > 0) {
      const shiftRatio = (features[ratio] * this.shift) / features[points];
      features[ratio] -= shiftRatio;
      features[bandRatio] -= shiftRatio;
      features[points] -= this.shift;
    }
    const label = this.getLabel(row);
    // Only the sign, so that easy examples are not sampled and the fit does not depend on the present weights.
    if (label !== null) examples.add(this.source, this.featureNames, features, label, Math.sign(score));
    return label === false && ++this.bodyRowCount >= BODY_ROW_COUNT ? -DECISIVE_LOG_ODDS : 0;
  },
};
setScoreObserver(observer);

let pageCount = 0;

/** Adds the page, and then its body alone and near the edges, so that position alone does not make a header. */
function addPage(source, { layers }, getLabel, weight) {
  const [main] = layers;
  if (!main) return;
  const em = findUsualSize(main.phrases);
  Object.assign(observer, { source, getLabel, croppedDepth: null });
  for (const layer of layers) scoreMarginRows(layer, main, em);
  examples.endPage(weight);

  const rows = main.rows.filter((row) => getLabel(row) === false);
  const body = Object.create(main, { rows: { value: rows }, phrases: { value: rows.flat() } });
  const croppedDepth = CROPPED_DEPTHS_PT[pageCount++ % CROPPED_DEPTHS_PT.length];
  Object.assign(observer, { source: 'cropped', croppedDepth });
  scoreMarginRows(body, body, em);
  examples.endPage(CROPPED_WEIGHT_RATIO * weight);
}

const isInAny = (boxes, row) =>
  boxes.some(([x0, top, x1, bottom]) =>
    containsCentre({ x0, top, x1, bottom }, row[0].layer.frame.toPage(computeEnclosingBox(row))),
  );

// Each positional is a file of labels.
const pdfPaths = indexPdfs(values.pdfs);
for (const file of positionals) {
  const pages = readFileSync(file, 'utf8').trim().split('\n').map(JSON.parse);
  const missing = pages.find(({ sha256 }) => !pdfPaths.has(sha256));
  if (missing) throw new Error(`no PDF under --pdfs has the SHA-256 ${missing.sha256} of ${file}`);
  for (const group of Map.groupBy(pages, ({ sha256 }) => getGroupName(pdfPaths.get(sha256))).values()) {
    for (const { sha256, number, margins, ignore = [] } of group) {
      const run = await PageRun.open(pdfPaths.get(sha256), {});
      const getLabel = (row) => isInAny(margins, row) || (isInAny(ignore, row) ? null : false);
      const weight = REAL_PAGE_WEIGHT / Math.sqrt(group.length);
      addPage(basename(file, '.jsonl'), await run.document.content(number), getLabel, weight);
      await run.close();
    }
  }
}

for (const directory of values.generated) {
  for (const path of globSync(join(directory, '*.pdf')).sort().slice(0, Number(values['generated-count']))) {
    const { blocks } = JSON.parse(readFileSync(path.replace(/pdf$/, 'json'), 'utf8'));
    const run = await PageRun.open(path, {});
    for (let number = 1; number <= Math.min(run.document.engines.pageCount, MAX_GENERATED_PAGE_COUNT); number++) {
      const own = blocks.filter(({ page, kind }) => page === number && kind.startsWith('page-'));
      // Only some generators give boxes. A text in the truth is at most two rows, and those are outermost.
      const getLabel = (row) => {
        const { text, layer } = row[0];
        const index = layer.rows.indexOf(row);
        return own.some(({ box, kind, text: expected }) => {
          if (box) return row.some((range) => isInAny([box], [range]));
          const outerRowCount = kind === 'page-header' ? index : layer.rows.length - 1 - index;
          return outerRowCount < 2 && (expected === text || (text.length > 5 && expected.includes(text)));
        });
      };
      addPage(basename(directory), await run.document.content(number), getLabel, GENERATED_PAGE_WEIGHT);
    }
    await run.close();
  }
}

for (let index = 0; index < MARGIN_PAGE_COUNT; index++) {
  const { bytes, margins } = generateMarginPage(`margins-${index}`);
  const run = await PageRun.open(bytes, {});
  addPage('margin-pages', await run.document.content(1), (row) => isInAny(margins, row), MARGIN_PAGE_WEIGHT);
  await run.close();
}

console.log(`errors before fitting: ${examples.describeErrors()}`);
if (!values['dry-run']) writeWeights(MODEL_NAME, examples.featureNames, await examples.fit(values.python, MODEL_SIZE));
