// Installs the packed tarball in a project of its own, and reads a plain and an encrypted PDF in each runtime.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { table } from '../../test/formats/results.ts';
import { utf16Hex, withJapaneseFont } from '../../test/pdfium/fonts.ts';
import { onePage } from '../../test/support/pdf.ts';
import { launchChromium } from '../support/chromium.mjs';
import { encrypt, freePort, PASSWORD, run, start } from '../support/programs.ts';

/** The weights of the fitted models are over a third of this. */
const MAX_BUNDLE_GZIP_BYTES = 370_000;

const project = resolve('integration/.cache/runtimes');
/** No node_modules lies above this directory, so what runs here must be whole. */
const elsewhere = mkdtempSync(join(tmpdir(), 'runtimes-'));
const plain = resolve('examples/report.pdf');
const encrypted = join(elsewhere, 'encrypted.pdf');
/** Enough pages for `extract` to want threads, which a bundle has no file for. */
const long = join(elsewhere, 'long.pdf');
/** Its predefined CMap is a module that loads on demand. */
const japanese = join(elsewhere, 'japanese.pdf');
const FILES = [[plain], [encrypted, PASSWORD], [long], [japanese]];
const tool = (name) => resolve('integration/node_modules/.bin', name);
/** What unbundled Node gives for each file. */
const markdown = {};

beforeAll(() => {
  rmSync(project, { recursive: true, force: true });
  mkdirSync(project, { recursive: true });
  cpSync('integration/runtimes/apps', project, { recursive: true });
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  const tarball = run('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', elsewhere]);
  const quietly = ['--prefer-offline', '--ignore-scripts', '--no-audit', '--no-fund', '--no-update-notifier'];
  run('npm', ['install', ...quietly, join(elsewhere, tarball.trim().split('\n').at(-1))], project);
  encrypt(plain, encrypted);
  run('qpdf', ['--empty', '--pages', plain, Array(100).fill('1').join(), '--', long]);
  const showJapanese = (page) => withJapaneseFont(page).raw(`BT /CJK 20 Tf 72 500 Td ${utf16Hex('日本語')} Tj ET`);
  const japanesePage = join(elsewhere, 'japanese-page.pdf');
  writeFileSync(japanesePage, onePage(showJapanese));
  run('qpdf', ['--empty', '--pages', plain, japanesePage, '--', japanese]);
  for (const file of FILES) markdown[file[0]] = run('node', ['script.js', ...file], project);
  expect(markdown[japanese]).toContain('日本語');
  expect(markdown[encrypted]).toContain('# Annual report 2026');
  expect(markdown[encrypted]).toContain('| Harbour | 36,905 | 14.6% | -5.2 | 7,280,115.50 |');
});

afterAll(() => {
  for (const directory of [project, elsewhere]) rmSync(directory, { recursive: true, force: true });
});

async function expectMarkdownFrom(url) {
  const post = async (path, password) => {
    const headers = password ? { 'x-password': password } : {};
    return (await fetch(url, { method: 'POST', body: readFileSync(path), headers })).text();
  };
  for (const file of FILES) expect(await post(...file)).toBe(markdown[file[0]]);
  expect(await post(encrypted)).toMatch(/^PASSWORD_REQUIRED/);
}

describe('a Vite page in Chromium', () => {
  const config = { root: join(project, 'vite'), configFile: false, logLevel: 'warn' };
  const warnings = [];
  let browser;
  let preview;

  beforeAll(async () => {
    const customLogger = { ...vite.createLogger('silent'), warn: (message) => warnings.push(message) };
    // The script size has its own test below, and the warning about build times depends on the CPU load.
    const build = { chunkSizeWarningLimit: Infinity, rolldownOptions: { checks: { bundlerTimings: false } } };
    await vite.build({ ...config, build, customLogger });
    preview = await vite.preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
    browser = await launchChromium();
  });
  afterAll(() => Promise.all([browser?.close(), preview?.close()]));

  async function read(server, path, password = '', hash = '') {
    const page = await browser.newPage();
    const requests = [];
    page.on('request', (request) => requests.push(new URL(request.url())));
    await page.goto(server.resolvedUrls.local[0] + hash);
    await page.getByLabel('Password').fill(password);
    await page.getByLabel('PDF').setInputFiles(path);
    const output = JSON.parse(await page.locator('output').textContent());
    expect(output).toMatchObject({ markdown: markdown[path], text: expect.stringContaining('Annual report 2026') });
    expect(output.tables[0][0]).toEqual(['District', 'Households', 'Leakage', 'Change', 'Revenue']);
    expect(new Set(requests.map((url) => url.origin)).size).toBe(1);
    await page.close();
    return requests.map((url) => url.pathname);
  }

  test('builds with no Node module to stub', () => expect(warnings).toEqual([]));

  test('fetches under 370 KB of script, and no WASM, for text, tables and Markdown', async () => {
    const paths = await read(preview, plain);
    const scripts = paths.filter((path) => path.endsWith('.js')).map((path) => join(config.root, 'dist', path));
    const bytes = scripts.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
    expect(bytes).toBeGreaterThan(0);
    expect(bytes).toBeLessThan(MAX_BUNDLE_GZIP_BYTES);
    expect(paths.join()).not.toContain('.wasm');
  });

  test('fetches the WASM for an encrypted file', async () => {
    expect((await read(preview, encrypted, PASSWORD)).join()).toContain('.wasm');
  });

  test('loads a predefined CMap', () => read(preview, japanese));

  test('works in a web worker', () => read(preview, encrypted, PASSWORD, '#worker'));

  test('works in the development server too', async () => {
    const server = await vite.createServer({ ...config, server: { host: '127.0.0.1', port: 0 } });
    onTestFinished(() => server.close());
    await read(await server.listen(), encrypted, PASSWORD);
  });
});

test.each([
  ['esm', 'mjs'],
  ['cjs', 'cjs'],
])('a single-file %s bundle for Node', async (format, extension) => {
  const directory = join(elsewhere, format);
  const { warnings } = await esbuild.build({
    entryPoints: [join(project, 'lambda.js')],
    outfile: join(directory, `index.${extension}`),
    bundle: true,
    platform: 'node',
    target: 'node26',
    format,
    loader: { '.wasm': 'binary' },
  });
  expect(warnings).toEqual([]);
  expect(readdirSync(directory)).toHaveLength(1);
  for (const [path, password] of FILES) {
    const call = `process.stdout.write(await handler(${JSON.stringify({ path, password })}))`;
    const script = `import { handler } from './index.${extension}'; ${call}`;
    expect(run('node', ['--input-type=module', '-e', script], directory)).toBe(markdown[path]);
  }
});

test('a Next.js route handler, deployed as standalone output', async () => {
  run(tool('next'), ['build'], join(project, 'next'));
  cpSync(join(project, 'next/.next/standalone'), join(elsewhere, 'next'), { recursive: true, verbatimSymlinks: true });
  const { match, stop } = await start('node', ['server.js'], /(http:\/\/127\.0\.0\.1:\d+)[\s\S]*Ready/, {
    cwd: join(elsewhere, 'next/.cache/runtimes/next'),
    variables: { HOSTNAME: '127.0.0.1', PORT: String(await freePort()) },
  });
  onTestFinished(stop);
  await expectMarkdownFrom(`${match[1]}/markdown`);
});

test("Cloudflare's workerd, with no Node compatibility", async () => {
  // As Wrangler bundles: by these conditions, and with the WASM left as a module of its own.
  await esbuild.build({
    entryPoints: [join(project, 'cloudflare.js')],
    outdir: join(project, 'cloudflare'),
    bundle: true,
    format: 'esm',
    conditions: ['workerd', 'worker', 'browser'],
    loader: { '.wasm': 'copy' },
    assetNames: '[name]',
  });
  const args = ['serve', 'cloudflare.capnp', '--control-fd=1'];
  const { match, stop } = await start(tool('workerd'), args, /"port":(\d+)/, { cwd: project });
  onTestFinished(stop);
  const url = `http://127.0.0.1:${match[1]}`;
  await expectMarkdownFrom(url);
  // workerd has no Worker, which fflate's asynchronous API would start for a sheet of this size.
  const body = JSON.stringify(table(Array(1000).fill([...'abcdef'])));
  const response = await fetch(url, { method: 'POST', body, headers: { 'content-type': 'application/json' } });
  expect(await response.text()).toMatch(/^PK/);
});

test('Bun', () => {
  for (const file of FILES)
    expect(run(tool('bun'), ['--no-install', 'script.js', ...file], project)).toBe(markdown[file[0]]);
});
