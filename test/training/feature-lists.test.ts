import { globSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { generateDocument } from '../../bench/generate/direct/index.mjs';
import { createRandom } from '../../bench/generate/random.mjs';
import { setScoreObserver } from '../../src/analysis/scoring/tree-model.ts';
import { extract } from '../../src/index.ts';

test('each model is given the features that it was fitted on, in their order', async () => {
  const expected = Object.fromEntries(
    globSync('src/analysis/scoring/weights/*.ts').map((path) => [
      basename(path, '.ts'),
      readFileSync(path, 'utf8').match(/\w+(?=:\d+\.\d\d\s)/g),
    ]),
  );
  const actual = {};
  const featureNames = [];
  setScoreObserver({
    featureNames,
    observe(name, features, score) {
      actual[name] ??= featureNames.slice(0, features.length);
      return score;
    },
  });
  for (let seed = 0; seed < 40 && Object.keys(actual).length < Object.keys(expected).length; seed++)
    await extract(generateDocument(createRandom(`features-${seed}`)).bytes, { ocr: false });
  setScoreObserver(null);
  expect(actual).toEqual(expected);
});
