// Files and processes for the tests of threads, batches and servers. They run the built package, as workers must.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { TestPdf } from './pdf.ts';

export const CLI = resolve('dist/cli.js');

/** With these limits, only time stops a page that `addEndlessPage` made. */
export const UNLIMITED = { operators: Infinity };

/** A page for each text. */
export function pdfSaying(...texts: string[]): TestPdf {
  const pdf = new TestPdf({ compress: true });
  for (const text of texts) pdf.page().text(text, 72, 300);
  return pdf;
}

/** Each form draws the next one ten times. */
export function addEndlessPage(pdf = new TestPdf()): TestPdf {
  const entries = '/Subtype /Form /BBox [0 0 10 10]';
  let form = pdf.stream('q Q', entries);
  for (let level = 0; level < 14; level++) {
    form = pdf.stream('/F Do '.repeat(10), `${entries} /Resources << /XObject << /F ${form} >> >>`);
  }
  pdf.page().resource('XObject', 'F', form).raw('/F Do');
  return pdf;
}

/** A directory that goes when the test ends. */
export function createDirectoryWith(files: Record<string, TestPdf | Uint8Array | string> = {}): string {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), 'pdfquarry-')));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true, maxRetries: 3 }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), content instanceof TestPdf ? content.bytes() : content);
  }
  return directory;
}

/** `count` one-page files; `N.pdf` says "Sheet N." */
export const numberedFiles = (count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`${i}.pdf`, pdfSaying(`Sheet ${i}.`)]));

/** Every file below an output directory, but for the batch's own state. */
export const outputsIn = (directory: string): string[] =>
  readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(directory, join(entry.parentPath, entry.name)).replaceAll('\\', '/'))
    .filter((name) => !name.startsWith('.pdfquarry/'))
    .sort();

export async function until(condition: () => unknown): Promise<void> {
  for (const deadline = Date.now() + 50_000; !(await condition()); await sleep(10)) {
    if (Date.now() > deadline) throw new Error(`never came true: ${condition}`);
  }
}

/** Starts a program that is killed when the test ends. */
export function start(program: string, args: string[], options = {}) {
  const child = spawn(program, args, options);
  const running = { child, stdout: '', stderr: '', exit: once(child, 'close').then(([code]) => code) };
  for (const name of ['stdout', 'stderr']) {
    child[name].on('data', (chunk) => {
      running[name] += chunk;
    });
  }
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await running.exit;
  });
  return running;
}

export const startCli = (...args: string[]) => start(process.execPath, [CLI, ...args]);

export async function startServer(...args: string[]) {
  const server = startCli('serve', '--port', '0', ...args);
  await until(() => server.stderr.includes('\n'));
  return Object.assign(server, { url: /http:\S+/.exec(server.stderr)[0] });
}
