// What the scale benchmarks share.
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

export const scratch = mkdtempSync(join(tmpdir(), 'pdfquarry-scale-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

export function pdfsIn(directory = 'examples') {
  const paths = readdirSync(directory, { recursive: true }).map((name) => join(directory, name));
  const pdfs = paths.filter((path) => /\.pdf$/i.test(path) && statSync(path).isFile()).sort();
  if (pdfs.length === 0) throw new Error(`there is no PDF in ${directory}`);
  return pdfs;
}

/** A new directory with `count` files, going round `pdfs` as often as it takes. */
export function createInputDirectory(pdfs, count) {
  const directory = join(scratch, 'in');
  mkdirSync(directory);
  for (let i = 0; i < count; i++)
    copyFileSync(pdfs[i % pdfs.length], join(directory, `${String(i).padStart(7, '0')}.pdf`));
  return directory;
}

/** Runs Node to its end. Exit code 1 passes when `mayFail`, as for a batch that has bad files. `cores` needs Linux. */
export function timed(args, { mayFail = false, cores } = {}) {
  const [program, ...before] = [...(cores ? ['taskset', '-c', `0-${cores - 1}`] : []), process.execPath];
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, [...before, ...args], { encoding: 'utf8', maxBuffer: 2 ** 28 });
  if (status !== 0 && !(mayFail && status === 1 && /\d+ converted/.test(stderr))) throw new Error(stderr);
  return { seconds: (performance.now() - start) / 1000, stdout, stderr };
}

/** Prints a figure beside its target. A miss sets the exit code. */
export function report(name, figure, target, isMet) {
  console.log(`${isMet ? 'ok  ' : 'MISS'} ${name}: ${figure} (target: ${target})`);
  if (!isMet) process.exitCode = 1;
}
