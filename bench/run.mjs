// Times every feature beside its fastest peer, through the library, the CLI, a batch and the server.
//   npm run bench -- [DIRECTORY_OR_PDF...] [--quick] [--features text,markdown] [--through library,cli,batch,server]
//                    [--sizes page,document] [--each]
// It needs qpdf, and for the default files Debian's r-doc-pdf. Without bench/install-peers.sh only our times are shown.
// A ratio is the peer's time over ours. Cold: the first round. Warm: the geometric mean over files of the best rounds.
import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { FEATURES } from './features.mjs';
import { deriveFiles, getPageCount } from './inputs.mjs';
import { INTERFACES, isInstalled } from './interfaces.mjs';
import { pdfsIn } from './scale/workbench.mjs';

const getManualPath = (name) => `/usr/share/R/doc/manual/${name}.pdf`;

/** JavaScript is not warm after a few small files, so our rounds go on for `minMs`. The native peers need no warm-up. */
const FULL_MODE = {
  files: ['R-data', 'R-lang', 'fullrefman'].map(getManualPath),
  ours: { roundCount: 3, minMs: 8000 },
  peers: { roundCount: 2 },
  sizes: { page: 1, document: Infinity },
};
const QUICK_MODE = {
  files: [getManualPath('R-data')],
  ours: { roundCount: 2 },
  peers: { roundCount: 2 },
  sizes: { page: 1, document: 14 },
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    features: { type: 'string', default: Object.keys(FEATURES).join() },
    through: { type: 'string', default: Object.keys(INTERFACES).join() },
    sizes: { type: 'string', default: 'page,document' },
    quick: { type: 'boolean' },
    each: { type: 'boolean' },
  },
});
const mode = values.quick ? QUICK_MODE : FULL_MODE;
const sourceFiles = (positionals.length > 0 ? positionals : mode.files).flatMap((path) =>
  statSync(path).isDirectory() ? pdfsIn(path) : [path],
);

function parseNames(flag, choices) {
  const names = values[flag].split(',');
  if (names.every((name) => Object.hasOwn(choices, name))) return names;
  throw new Error(`--${flag} takes ${Object.keys(choices).join(', ')}`);
}

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const getBestTimes = (times) => times.map((rounds) => Math.min(...rounds));
const sumFirstRound = (times) => sum(times.map((rounds) => rounds[0]));
const roundNumber = (number) => Number(number.toPrecision(3));

const peerTimes = new Map();

async function measureFeature(feature, through, files) {
  const { timeOurs, timePeer } = INTERFACES[through];
  const ours = await timeOurs(feature, mode.ours, files);
  const pages = sum(await Array.fromAsync(files, getPageCount));
  const row = { feature, through, pages, 'our ms': roundNumber(sum(getBestTimes(ours))) };
  const peers = await Array.fromAsync(FEATURES[feature].peers.filter(isInstalled), async (job) => ({
    job,
    times: await peerTimes.getOrInsertComputed(`${timePeer.name} ${job} ${files}`, () =>
      timePeer(job, mode.peers, files),
    ),
  }));
  if (peers.length === 0) return row;
  const ratios = getBestTimes(ours).map(
    (time, index) => Math.min(...peers.map(({ times }) => getBestTimes(times)[index])) / time,
  );
  if (values.each && ratios.length === files.length) {
    console.log(feature, through, ...files.map((file, i) => `${basename(file, '.pdf')} ${roundNumber(ratios[i])}x`));
  }
  return {
    ...row,
    'fastest peer': peers.toSorted((a, b) => sum(getBestTimes(a.times)) - sum(getBestTimes(b.times)))[0].job,
    cold: roundNumber(Math.min(...peers.map(({ times }) => sumFirstRound(times))) / sumFirstRound(ours)),
    warm: roundNumber(Math.exp(sum(ratios.map(Math.log)) / ratios.length)),
    'worst file': roundNumber(Math.min(...ratios)),
  };
}

const interfaceNames = parseNames('through', INTERFACES);
const rows = [];
for (const feature of parseNames('features', FEATURES)) {
  const { input = {} } = FEATURES[feature];
  const pageCounts = parseNames('sizes', mode.sizes).map((size) =>
    Math.min(mode.sizes[size], input.maxPageCount ?? Infinity),
  );
  for (const maxPageCount of new Set(pageCounts)) {
    const files = await deriveFiles(sourceFiles, { ...input, maxPageCount });
    for (const through of interfaceNames.filter((name) => FEATURES[feature][name])) {
      rows.push(await measureFeature(feature, through, files));
    }
  }
}
console.table(rows);
