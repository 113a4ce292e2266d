// Checks that Chromium's JSON equals Node's for every PDF in a directory, and compares their times.
//
//   npm run build && npm ci --prefix integration
//   node bench/web/run.mjs FOLDER [ROUNDS]
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'tsdown';
import { extract } from '../../dist/index.js';
import { launchChromium } from '../../integration/support/chromium.mjs';

const WORST_RATIO = 2.5;
const ORIGIN = 'http://127.0.0.1';
const SHOWN_CHARACTERS = 80;

const [directory, rounds = 5] = process.argv.slice(2);
if (!directory) throw new Error('usage: node bench/web/run.mjs FOLDER [ROUNDS]');
const dist = (path) => fileURLToPath(new URL(`../../dist/web/${path}`, import.meta.url));

/** Runs in both runtimes. There is no OCR in a browser, so it is off in Node too. */
async function timed({ extract, bytes, threads } = globalThis) {
  const start = performance.now();
  globalThis.outcome = await extract(bytes, { ocr: false, threads }).catch((error) => error.code);
  return performance.now() - start;
}

/** A page that has the web build as a bundler would give it. Its requests are answered here, with no server. */
async function openPage(browser) {
  const [{ chunks }] = await build({
    config: false,
    entry: dist('index.js'),
    platform: 'browser',
    deps: { alwaysBundle: () => true, onlyBundle: false },
    write: false,
    clean: false,
    dts: false,
    logLevel: 'error',
  });
  const page = await browser.newPage();
  await page.route('**', (route) => {
    const name = decodeURIComponent(new URL(route.request().url()).pathname.slice(1));
    if (name === '') return route.fulfill({ contentType: 'text/html', body: '' });
    const chunk = chunks.find(({ fileName }) => fileName === name);
    if (chunk) return route.fulfill({ contentType: 'text/javascript', body: chunk.code });
    return route.fulfill({ path: name === 'pdfium.wasm' ? dist(name) : join(directory, name) });
  });
  await page.goto(ORIGIN);
  await page.evaluate(async () => {
    globalThis.extract = (await import('/index.js')).extract;
  });
  return page;
}

/** Rounds alternate between the two, so that a busy machine slows both. The best of each counts. */
async function measure(page, name) {
  const bytes = readFileSync(join(directory, name));
  await page.evaluate(async (path) => {
    globalThis.bytes = await (await fetch(path)).arrayBuffer();
  }, encodeURIComponent(name));
  const best = { node: Infinity, oneThread: Infinity, browser: Infinity };
  for (let round = 0; round < rounds; round++) {
    best.oneThread = Math.min(best.oneThread, await timed({ extract, bytes, threads: 1 }));
    best.node = Math.min(best.node, await timed({ extract, bytes }));
    best.browser = Math.min(best.browser, await page.evaluate(timed));
  }
  const browserJson = await page.evaluate(() => JSON.stringify(globalThis.outcome));
  return { name, ...best, difference: computeDifference(JSON.stringify(globalThis.outcome), browserJson) };
}

function computeDifference(node, browser) {
  if (node === browser) return null;
  let at = 0;
  while (node[at] === browser[at]) at++;
  const around = (json) => json.slice(Math.max(0, at - SHOWN_CHARACTERS), at + SHOWN_CHARACTERS);
  return `  Node:     ${around(node)}\n  Chromium: ${around(browser)}`;
}

function print({ name, node, oneThread, browser, difference }) {
  const ratios = `${(browser / node).toFixed(2)}x Node, ${(browser / oneThread).toFixed(2)}x Node on one thread`;
  console.log(`${name.padEnd(24)} ${browser.toFixed(0).padStart(6)} ms  ${ratios}`);
  if (difference) console.log(difference);
}

const names = readdirSync(directory).filter((name) => /\.pdf$/i.test(name));
if (names.length === 0) throw new Error(`there is no PDF in ${directory}`);
const browser = await launchChromium();
const rows = [];
try {
  const page = await openPage(browser);
  for (const name of names) {
    rows.push(await measure(page, name));
    print(rows.at(-1));
  }
} finally {
  await browser.close();
}
const sum = (key) => rows.reduce((total, row) => total + row[key], 0);
const equal = rows.filter((row) => !row.difference).length;
print({ name: 'all', node: sum('node'), oneThread: sum('oneThread'), browser: sum('browser') });
console.log(`The JSON is equal for ${equal} of ${rows.length} files.`);
if (equal < rows.length || sum('browser') > WORST_RATIO * sum('node')) process.exitCode = 1;
