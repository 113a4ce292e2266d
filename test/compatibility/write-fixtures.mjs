// Stores what a release writes and the samples of its docs, for the tests beside this file.
//   node test/compatibility/write-fixtures.mjs BUILT_CHECKOUT
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { globSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { brotliCompressSync } from 'node:zlib';
import { createBatchInputs } from './batch-inputs.ts';

const release = resolve(process.argv[2]);
const { version } = JSON.parse(readFileSync(join(release, 'package.json'), 'utf8'));
const outputDirectory = join(import.meta.dirname, version);

function writeFile(path, data) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, data);
}

function writeSamples() {
  const sections = globSync(['README.md', 'docs/*.md'], { cwd: release })
    .sort()
    .map((page) => [page, readFileSync(join(release, page), 'utf8').match(/^```(js|sh)\n[\s\S]*?^```$/gm)])
    .flatMap(([page, samples]) => (samples ? [`## ${page}`, ...samples] : []));
  writeFile(join(outputDirectory, 'samples.md'), `${[`# The samples of ${version}`, ...sections].join('\n\n')}\n`);
}

async function writeResults() {
  const { extract } = await import(pathToFileURL(join(release, 'dist/index.js')));
  for (const name of ['report', 'paper', 'invoice', 'inspection-form']) {
    const json = JSON.stringify(await extract(`examples/${name}.pdf`, { ocr: false }));
    writeFile(join(outputDirectory, `${name}.json.br`), brotliCompressSync(json));
  }
}

/** One complete run with a failure, then one over more inputs that is killed on the endless file. */
async function writeBatch() {
  const cwd = mkdtempSync(join(tmpdir(), 'pdfquarry-'));
  for (const [path, data] of Object.entries(createBatchInputs(false))) writeFile(join(cwd, path), data);
  const args = [join(release, 'dist/cli.js'), 'batch', '--out', 'out', '--threads', '1', 'in'];
  spawnSync(process.execPath, args, { cwd });
  const child = spawn(process.execPath, [...args, 'more', '--limit', 'operators=Infinity'], { cwd });
  while (!readFileSync(join(cwd, 'out/.pdfquarry/journal'), 'utf8').includes('z.pdf')) await sleep(50);
  child.kill('SIGKILL');
  await once(child, 'exit');
  const files = globSync(['out/**', 'out/.pdfquarry/journal'], { cwd })
    .sort()
    .filter((path) => statSync(join(cwd, path)).isFile())
    .map((path) => [path, readFileSync(join(cwd, path), 'utf8').replaceAll(cwd, '$DIRECTORY')]);
  writeFile(join(outputDirectory, 'batch.json'), `${JSON.stringify(Object.fromEntries(files), null, 2)}\n`);
  rmSync(cwd, { recursive: true });
}

writeSamples();
await writeResults();
await writeBatch();
