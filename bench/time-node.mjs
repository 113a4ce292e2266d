// Times one job in this process: PEERS=DIRECTORY node time-node.mjs JOB ROUND_COUNT MIN_MS FILE...
// Prints, for each file, the milliseconds of each round.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { FEATURES } from './features.mjs';
import { timeRounds } from './rounds.mjs';

const [job, roundCount, minMs, ...files] = process.argv.slice(2);
const [tool, task] = job.split(' ');
const requirePeer = createRequire(join(process.env.PEERS, 'index.js'));

const run = await {
  async pdfquarry() {
    const quarry = await import('../dist/index.js');
    return (bytes) => FEATURES[task].library(quarry, bytes);
  },
  'pdf-inspector'() {
    const { extractText, extractTextWithPositions, processPdf } = requirePeer('@firecrawl/pdf-inspector');
    return { text: extractText, positions: extractTextWithPositions, markdown: processPdf }[task];
  },
  liteparse() {
    const { LiteParse } = requirePeer('@llamaindex/liteparse');
    const createParser = (options) => new LiteParse({ ocrEnabled: false, quiet: true, maxPages: 1e5, ...options });
    const ocrOptions = { ocrEnabled: true, tessdataPath: process.env.TESSDATA_PREFIX, outputFormat: 'markdown' };
    return {
      markdown: (bytes) => createParser({ outputFormat: 'markdown' }).parse(bytes),
      // Like ours, the job ends with JSON text.
      json: async (bytes) => JSON.stringify((await createParser({ outputFormat: 'json' }).parse(bytes)).pages),
      positions: (bytes) => createParser({ outputFormat: 'json' }).parse(bytes),
      ocr: (bytes) => createParser(ocrOptions).parse(bytes),
      png: (bytes) => createParser({ dpi: 150 }).screenshot(bytes),
    }[task];
  },
}[tool]();

const inputs = files.map((file) => readFileSync(file));
const schedule = { roundCount: Number(roundCount), minMs: Number(minMs) };
console.log(JSON.stringify(await timeRounds(inputs, schedule, (bytes) => run(bytes))));
