// The server under load on loopback, against a batch of the same files. One file in ten is bad.
//   node bench/scale/server.mjs [--directory DIRECTORY] [--clients 50] [--seconds 30] [--files 2000] [--queue-size 64]
// Every answer is checked against the batch's output or error for that file.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { CLI, createInputDirectory, pdfsIn, report, scratch, timed } from './workbench.mjs';

const MIN_RATIO = 0.8;
const PAUSE_AFTER_503_MS = 100;

const { values } = parseArgs({
  options: {
    directory: { type: 'string' },
    clients: { type: 'string', default: '50' },
    seconds: { type: 'string', default: '30' },
    files: { type: 'string', default: '2000' },
    'queue-size': { type: 'string', default: '64' },
  },
});

const directory = createInputDirectory(pdfsIn(values.directory), Number(values.files));
const names = readdirSync(directory).sort();
for (let i = 9; i < names.length; i += 10) {
  const path = join(directory, names[i]);
  writeFileSync(path, i % 20 === 9 ? '<html>Not found</html>' : readFileSync(path).subarray(0, 300));
}

const out = join(scratch, 'out');
const batchSeconds = timed([CLI, 'batch', directory, '--out', out, '--no-ocr', '--quiet'], { mayFail: true }).seconds;
const { failures } = JSON.parse(readFileSync(join(out, 'pdfquarry-failures.json'), 'utf8'));
const codes = new Map(failures.map(({ input, code }) => [basename(input), code]));
const cases = names.map((name) => ({
  pdf: readFileSync(join(directory, name)),
  code: codes.get(name),
  markdown: codes.has(name) ? null : readFileSync(join(out, name.replace('.pdf', '.md'))),
}));

const server = spawn(process.execPath, [CLI, 'serve', '--port', '0', '--queue-size', values['queue-size']]);
process.on('exit', () => server.kill('SIGKILL'));
const url = `${/http:\S+/.exec(await once(server.stderr, 'data'))[0]}/v1/markdown?ocr=false`;

async function getOutcome({ pdf, code, markdown }) {
  const [response] = await once(request(url, { method: 'POST' }).end(pdf), 'response');
  const body = Buffer.concat(await response.toArray());
  if (response.statusCode === 503) return 'busy';
  const isRight = response.statusCode === 200 ? markdown?.equals(body) : JSON.parse(body).error.code === code;
  return isRight ? 'right' : 'wrong';
}

const counts = { right: 0, busy: 0, wrong: 0 };
const start = performance.now();
let sent = 0;

// The load ends on a whole pass over the files, so that the server has had the same mix as the batch.
const isOver = () => performance.now() - start >= values.seconds * 1000 && sent % cases.length === 0;

async function client() {
  while (!isOver()) {
    const next = cases[sent++ % cases.length];
    for (;;) {
      const outcome = await getOutcome(next).catch(() => 'wrong');
      counts[outcome]++;
      if (outcome !== 'busy') break;
      await sleep(PAUSE_AFTER_503_MS);
    }
  }
}

await Promise.all(Array.from({ length: Number(values.clients) }, client));
const seconds = (performance.now() - start) / 1000;
server.kill();
await once(server, 'exit');

const [serverRate, batchRate] = [counts.right / seconds, names.length / batchSeconds];
const answers = `${counts.right} right, ${counts.busy} with 503, ${counts.wrong} wrong, in ${seconds.toFixed(0)} s`;
const ratio = serverRate / batchRate;
const rates = `${(ratio * 100).toFixed(0)}%, ${serverRate.toFixed(1)} against ${batchRate.toFixed(1)} files a second`;
report(`Answers to ${values.clients} clients`, answers, 'none wrong', counts.wrong === 0);
report('Throughput against a batch', rates, `${MIN_RATIO * 100}%`, ratio >= MIN_RATIO);
