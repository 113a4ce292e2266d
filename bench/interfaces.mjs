// Each way of running a feature gives, for each file, the milliseconds of each round. A batch counts as one file.
// `schedule` is `{ roundCount, minMs }`: rounds go on until both are reached.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { FEATURES } from './features.mjs';
import { timeRounds } from './rounds.mjs';
import { CLI, scratch } from './scale/workbench.mjs';

const PEERS = process.env.PEERS ?? join(tmpdir(), 'pdf-peers');
const isPython = (job) => /^(pdfium|pdfplumber) /.test(job);

export const isInstalled = (job) => existsSync(join(PEERS, isPython(job) ? 'python' : 'node_modules'));

// The peer's Tesseract gets the model that ours uses, and so downloads none.
const ENGLISH_MODEL = import.meta.resolve('@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz');
writeFileSync(join(scratch, 'eng.traineddata'), gunzipSync(readFileSync(fileURLToPath(ENGLISH_MODEL))));

/** Extra certificates would add the same delay to the start of every Node process. */
const ENV = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, PEERS, TESSDATA_PREFIX: scratch };

/** With an empty code cache, which the first round fills. */
const createColdEnv = () => ({ ...ENV, XDG_CACHE_HOME: mkdtempSync(join(scratch, 'cache-')) });

/** Everything runs on one core, so that neither side gains from threads. */
const pinToOneCore = (words) =>
  process.platform === 'linux' ? ['taskset', ['-c', '0', ...words]] : [words[0], words.slice(1)];
const runProgram = (words, env, stdout = 'ignore') =>
  execFileSync(...pinToOneCore(words.map(String)), { env, encoding: 'utf8', stdio: ['ignore', stdout, 'pipe'] });

const buildJobCommand = (job, { roundCount, minMs = 0 }, files) =>
  isPython(job)
    ? [join(PEERS, 'python/bin/python'), join(import.meta.dirname, 'time-python.py'), job, roundCount, ...files]
    : [process.execPath, join(import.meta.dirname, 'time-node.mjs'), job, roundCount, minMs, ...files];

/** Calls inside one fresh process. */
function timeCalls(job, schedule, files) {
  const lines = runProgram(buildJobCommand(job, schedule, files), ENV, 'pipe').trim();
  return JSON.parse(lines.split('\n').at(-1));
}

/** A whole process for each group of files, start-up included. */
const timePeerProcesses = (job, schedule, groups) =>
  timeRounds(groups, schedule, (files) => runProgram(buildJobCommand(job, { roundCount: 1 }, files), ENV));

function timeCliProcesses(feature, { roundCount }, files) {
  const [command, ...args] = FEATURES[feature].cli;
  const envs = files.map(createColdEnv);
  return timeRounds(files, { roundCount }, (file, index) =>
    runProgram([process.execPath, CLI, command, file, ...args], envs[index]),
  );
}

function timeBatch(feature, { roundCount }, files) {
  const env = createColdEnv();
  const args = ['--out', mkdtempSync(join(scratch, 'out-')), '--force', '--format', ...FEATURES[feature].batch];
  return timeRounds([files], { roundCount }, () =>
    runProgram([process.execPath, CLI, 'batch', ...files, ...args], env),
  );
}

/** Requests to one fresh server, one at a time. */
async function timeRequests(feature, schedule, files) {
  const server = spawn(...pinToOneCore([process.execPath, CLI, 'serve', '--port', '0']), { env: createColdEnv() });
  const [announcement] = await once(server.stderr, 'data');
  const url = `${/http:\S+\d/.exec(announcement)[0]}/v1/${FEATURES[feature].server}`;
  const bodies = files.map((file) => readFileSync(file));
  try {
    return await timeRounds(bodies, schedule, async (body, index) => {
      const response = await fetch(url, { method: 'POST', body, headers: { 'content-type': 'application/pdf' } });
      if (!response.ok) throw new Error(`${files[index]}: ${await response.text()}`);
      await response.arrayBuffer();
    });
  } finally {
    server.kill();
    await once(server, 'exit');
  }
}

const timePeerPerFile = (job, schedule, files) =>
  timePeerProcesses(
    job,
    schedule,
    files.map((file) => [file]),
  );
const timePeerBatch = (job, schedule, files) => timePeerProcesses(job, schedule, [files]);

export const INTERFACES = {
  library: { timeOurs: (feature, ...rest) => timeCalls(`pdfquarry ${feature}`, ...rest), timePeer: timeCalls },
  cli: { timeOurs: timeCliProcesses, timePeer: timePeerPerFile },
  batch: { timeOurs: timeBatch, timePeer: timePeerBatch },
  server: { timeOurs: timeRequests, timePeer: timeCalls },
};
