// Scores src on seeded, generated documents, and fails unless every figure equals baseline.json.
//   npm run ratchet [-- --update]
import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { extract } from '../../src/index.ts';
import { generateDocument } from '../generate/direct/index.mjs';
import { createRandom } from '../generate/random.mjs';
import { computeFigures } from './figures.mjs';

const DOCUMENT_COUNT = 60;
const BASELINE_URL = new URL('baseline.json', import.meta.url);

const { values } = parseArgs({ options: { update: { type: 'boolean' } } });
const documents = [];
for (let index = 0; index < DOCUMENT_COUNT; index++) {
  // The seeds of generate.mjs start with a producer's name, so training data never contains these documents.
  const { bytes, truth } = generateDocument(createRandom(`ratchet-${index}`));
  documents.push({ truth, result: await extract(bytes, { ocr: false }) });
}

const figures = computeFigures(documents);
const baseline = JSON.parse(readFileSync(BASELINE_URL, 'utf8'));
const changes = Object.entries(figures).map(([name, value]) => {
  const change = value === baseline[name] ? '' : value > baseline[name] ? 'rose' : 'fell';
  console.log(`${name.padEnd(24)} ${value.toFixed(4)}${change && `  ${change} from ${baseline[name]}`}`);
  return change;
});
if (values.update) writeFileSync(BASELINE_URL, `${JSON.stringify(figures, null, 2)}\n`);
else if (changes.some(Boolean)) {
  console.error(
    changes.includes('fell')
      ? 'A figure fell below bench/ratchet/baseline.json.'
      : 'A figure rose: run `npm run ratchet -- --update` and commit the baseline.',
  );
  process.exitCode = 1;
}
