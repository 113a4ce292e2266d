// The package as users get it: installed outside the checkout by the latest npm.
import {
  copyFileSync,
  globSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import Papa from 'papaparse';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { COMMANDS } from '../../src/interfaces/cli/command-list.ts';
import { encrypt, PASSWORD, run } from '../support/programs.ts';

const scratch = mkdtempSync(join(tmpdir(), 'pdfquarry-package-'));
const NPM = resolve('integration/node_modules/.bin/npm');
const MAX_INSTALL_BYTES = 25_000_000;
const MAX_PACKAGE_COUNT = 25;
afterAll(() => rmSync(scratch, { recursive: true }));

function install(name: string, ...args: string[]) {
  const app = join(scratch, name);
  mkdirSync(app);
  writeFileSync(join(app, 'package.json'), '{ "private": true }');
  copyFileSync('examples/report.pdf', join(app, 'report.pdf'));
  run(NPM, ['install', '--no-audit', '--no-fund', ...args], app);
  return app;
}

function expectMarkdownAndLedger(app: string) {
  copyFileSync('examples/invoice.pdf', join(app, 'invoice.pdf'));
  const runCli = (...args) => run(join(app, 'node_modules/.bin/pdfquarry'), args, app);
  expect(runCli('markdown', 'report.pdf')).toMatch(/^# Annual report 2026/);
  runCli('records', 'invoice.pdf', '--template', 'invoice', '-o', 'ledger.csv');
  const ledger = Papa.parse(readFileSync(join(app, 'ledger.csv'), 'utf8'), { header: true, skipEmptyLines: true });
  expect(ledger.data).toMatchObject([{ file: 'invoice.pdf', status: 'ok', number: 'INV-204', total: '1440.6' }]);
  runCli('records', 'invoice.pdf', '--template', 'invoice', '-o', 'ledger.xlsx');
  expect(Object.keys(unzipSync(readFileSync(join(app, 'ledger.xlsx'))))).toContain('xl/worksheets/sheet2.xml');
}

describe('from npm pack', () => {
  let app = '';
  let lean = '';
  let tarball = '';
  beforeAll(() => {
    run('npm', ['pack', '--ignore-scripts', '--pack-destination', scratch]);
    tarball = join(scratch, readdirSync(scratch)[0]);
    app = install('packed', tarball);
    lean = install('lean', tarball, '--omit=optional');
    encrypt(join(app, 'report.pdf'), join(app, 'locked.pdf'));
  });

  test('publint finds nothing', () => {
    expect(run('npx', ['publint', 'run', tarball, '--strict'])).toMatch(/All good|Suggestions/);
  });

  test('it converts a PDF and writes a ledger', () => expectMarkdownAndLedger(lean));

  test('import, require, threads, PDFium and OCR work', () => {
    const node = process.execPath;
    const convert = `extract('locked.pdf', { password: '${PASSWORD}' }).then((result) => console.log(toMarkdown(result)))`;
    const esm = ['--input-type=module', '-e', `import { extract, toMarkdown } from 'pdfquarry'; ${convert}`];
    const commonJs = ['-e', `const { extract, toMarkdown } = require('pdfquarry'); ${convert}`];
    const cli = ['node_modules/.bin/pdfquarry', 'markdown', 'report.pdf', '--force-ocr', '--pages', '1'];
    for (const args of [esm, commonJs, cli]) expect(run(node, args, app)).toMatch(/# Annual report 2026/);
    run(node, ['node_modules/.bin/pdfquarry', 'batch', '.', '--out', 'out', '--password', PASSWORD], app);
    expect(readdirSync(join(app, 'out'))).toEqual(expect.arrayContaining(['locked.md', 'report.md']));
  });

  test('its types serve ES modules and CommonJS', () => {
    const use = (load: string) => `${load}
      export const count = async (): Promise<number> => (await quarry.extract('report.pdf')).tables[0].rows.length;
      export const options: import('pdfquarry/batch').BatchOptions = { out: 'out', pages: '1' };
      // @ts-expect-error
      export const invalid: import('pdfquarry/batch').BatchOptions = { out: 'out', pages: true };
      // @ts-expect-error
      quarry.open(42);`;
    writeFileSync(join(app, 'a.mts'), use("import * as quarry from 'pdfquarry';"));
    writeFileSync(join(app, 'b.cts'), use("import quarry = require('pdfquarry');"));
    const flags = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'esnext'];
    expect(run(resolve('node_modules/.bin/tsc'), [...flags, 'a.mts', 'b.cts'], app)).toBe('');
  });

  test('without the optional packages, it is under 25 MB and 25 packages, with one pdfium.wasm', () => {
    const packages = JSON.parse(readFileSync(join(lean, 'node_modules/.package-lock.json'), 'utf8')).packages;
    expect(packages).toHaveProperty(['node_modules/pdfquarry']);
    expect(Object.keys(packages).length).toBeLessThan(MAX_PACKAGE_COUNT);
    expect(Number.parseInt(run('du', ['-sk', 'node_modules'], lean), 10) * 1024).toBeLessThan(MAX_INSTALL_BYTES);
    expect(globSync('node_modules/**/pdfium*.wasm', { cwd: lean })).toHaveLength(1);
  });

  test('each command finds its dependencies', () => {
    const runCli = (...args) => run(process.execPath, ['node_modules/.bin/pdfquarry', ...args], lean);
    for (const name of Object.keys(COMMANDS)) expect(runCli(name, '--help')).toContain(`pdfquarry ${name}`);
    runCli('tables', 'report.pdf', '-o', 'tables.xlsx');
    runCli('inspect', '--site', 'site');
    expect(globSync(['tables.xlsx', 'site/{index.html,pdfium.wasm}'], { cwd: lean })).toHaveLength(3);
  });

  test('without the optional OCR packages, it says how to get them', () => {
    const script = `require('pdfquarry').extract('report.pdf', { pages: 1, ocr: { pages: 'all' } })
      .then((result) => console.log(JSON.stringify(result.warnings)))`;
    expect(run(process.execPath, ['-e', script], lean)).toMatch(/NEEDS_OCR.*npm install/);
  });
});

test('from a git URL, which builds it, it converts a PDF and writes a ledger', () => {
  const app = install('git', '--allow-git=root', `git+${pathToFileURL('.').href}`);
  expectMarkdownAndLedger(app);
});
