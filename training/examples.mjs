// Collects the examples of one model, and fits it.
import { execFile } from 'node:child_process';
import { hash } from 'node:crypto';
import { globSync, mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** An example that the present weights get right by this margin is sampled, and its weight raised to match. */
const EASY_LOG_ODDS = 4.4;
const EASY_SAMPLE_PERIOD = 8;
/** The examples of a page share a weight that grows as the square root of their number, from this many up. */
const FULL_WEIGHT_EXAMPLE_COUNT = 25;

export class ExampleSet {
  featureNames = [];
  /** By source: how many examples there were, and how many the present weights get wrong. */
  tallies = new Map();
  #rows = [];
  #pageRows = [];
  #pageCount = 0;
  #easyCount = 0;

  add(source, featureNames, features, label, score) {
    if (this.featureNames.length === 0) this.featureNames = featureNames.slice(0, features.length);
    if (features.length !== this.featureNames.length)
      throw new Error(`expected ${this.featureNames.length} features, got ${features.length}`);
    const tally = this.tallies.getOrInsert(source, { count: 0, errorCount: 0 });
    tally.count++;
    tally.errorCount += score > 0 === label ? 0 : 1;
    this.#pageCount++;
    const isEasy = (label ? score : -score) > EASY_LOG_ODDS;
    if (isEasy && this.#easyCount++ % EASY_SAMPLE_PERIOD > 0) return;
    const row = new Float32Array(features.length + 2);
    row.set([Number(label), isEasy ? EASY_SAMPLE_PERIOD : 1]);
    row.set(features, 2);
    this.#pageRows.push(row);
  }

  endPage(weight) {
    for (const row of this.#pageRows) {
      row[1] *= weight * Math.min(1, Math.sqrt(FULL_WEIGHT_EXAMPLE_COUNT / this.#pageCount));
      this.#rows.push(row);
    }
    this.#pageRows = [];
    this.#pageCount = 0;
  }

  describeErrors() {
    return [...this.tallies].map(([source, { count, errorCount }]) => `${source} ${errorCount}/${count}`).join(', ');
  }

  /** Resolves to the encoded trees, and each feature's gain. `parameters` override LightGBM's in fit_trees.py. */
  async fit(python, { treeCount, leafCount, noiseRatio = 0, parameters = {} }) {
    using directory = mkdtempDisposableSync(join(tmpdir(), 'pdfquarry-fit-'));
    const path = join(directory.path, 'examples');
    writeFileSync(path, Buffer.concat(this.#rows.map((row) => new Uint8Array(row.buffer))));
    const script = join(import.meta.dirname, 'fit_trees.py');
    const { stdout } = await promisify(execFile)(
      python,
      [script, path, this.featureNames.join(), treeCount, leafCount, noiseRatio, JSON.stringify(parameters)].map(
        String,
      ),
    );
    return JSON.parse(stdout);
  }
}

/** The path of each PDF under `directories`, by its SHA-256. */
export const indexPdfs = (directories) =>
  new Map(
    globSync(directories.map((directory) => join(directory, '**/*.pdf'))).map((path) => [
      hash('sha256', readFileSync(path)),
      path,
    ]),
  );

const getWeightsPath = (name) => join(import.meta.dirname, `../src/analysis/scoring/weights/${name}.ts`);

export const readWeights = (name) => /'(.*)'/.exec(readFileSync(getWeightsPath(name), 'utf8'))[1];

/** The comment lists the features in order, each with its percentage of the gain. A test holds the code to that list. */
export function writeWeights(name, featureNames, { encoded, gains }) {
  const total = gains.reduce((sum, gain) => sum + gain, 0);
  const list = featureNames
    .map((feature, index) => `${feature}:${((100 * gains[index]) / total).toFixed(2)}`)
    .join(' ');
  const lines = list.match(/\S.{0,115}(?= |$)/g).map((line) => `// ${line}\n`);
  writeFileSync(
    getWeightsPath(name),
    `// Written by training/. Features, and their percentages of the gain:\n${lines.join('')}export default '${encoded}';\n`,
  );
}
