// Two threads against one, through the CLI with its start-up, on a machine that is otherwise idle.
//   node bench/scale/threads.mjs [--document LONG.pdf] [--directory DIRECTORY] [--files 2000] [--rounds 3] [--pin]
// V8 compiles and collects garbage in the background, so one thread uses more than one core. With --pin, each run
// gets only as many cores as threads.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { CLI, createInputDirectory, pdfsIn, report, scratch, timed } from './workbench.mjs';

const { values } = parseArgs({
  options: {
    document: { type: 'string' },
    directory: { type: 'string' },
    files: { type: 'string', default: '2000' },
    pin: { type: 'boolean' },
    rounds: { type: 'string', default: '3' },
  },
});
const out = join(scratch, 'out');

function hashOfOutputs() {
  const hash = createHash('sha256');
  const names = readdirSync(out).filter((name) => name.endsWith('.md'));
  for (const name of names.sort()) hash.update(name).update(readFileSync(join(out, name)));
  return hash.digest('hex');
}

function compare(name, target, args, options) {
  const best = [Infinity, Infinity];
  const hashes = new Set();
  for (let round = 0; round < Number(values.rounds); round++) {
    for (const threads of [1, 2]) {
      const { seconds } = timed([CLI, ...args, '--no-ocr', '--quiet', '--threads', threads], {
        ...options,
        cores: values.pin && threads,
      });
      best[threads - 1] = Math.min(best[threads - 1], seconds);
      hashes.add(hashOfOutputs());
      rmSync(out, { recursive: true });
    }
  }
  const ratio = best[0] / best[1];
  const figure = `${ratio.toFixed(2)}x, ${best[0].toFixed(2)} s to ${best[1].toFixed(2)} s`;
  report(name, figure, `${target}x`, ratio >= target);
  report(`${name}, different outputs`, hashes.size, 1, hashes.size === 1);
}

if (!values.document && !values.directory) throw new Error('give --document, --directory or both');
if (values.document) compare('Markdown of one document', 1.5, ['markdown', values.document, '-o', join(out, 'a.md')]);
if (values.directory) {
  const directory = createInputDirectory(pdfsIn(values.directory), Number(values.files));
  compare(`A batch of ${values.files} files`, 1.6, ['batch', directory, '--out', out], { mayFail: true });
}
