// Starts `pdfquarry inspect` and a browser for the tests of one file.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from '../support/chromium.mjs';
import { launchFirefox } from '../support/firefox.mjs';
import { run, start } from '../support/programs.ts';

export const CLI = resolve('dist/cli.js');
export const REPORT = resolve('examples/report.pdf');
const TIMEOUT_MS = 30_000;
const IS_FIREFOX = process.env.INSPECTOR_BROWSER === 'firefox';
const FIREFOX_DOWNLOADS = join(tmpdir(), `inspector-downloads-${process.pid}`);

export const waitUntil = (read) => expect.poll(read, { timeout: TIMEOUT_MS });

export const startInspector = (args = [], cwd?) => start('node', [CLI, 'inspect', ...args], /http:\S+(?=\n)/, { cwd });

export function useInspector() {
  const scratch = mkdtempSync(join(tmpdir(), 'inspector-'));
  // As in a project that has installed the package, for `npx pdfquarry`.
  mkdirSync(join(scratch, 'node_modules/.bin'), { recursive: true });
  symlinkSync(CLI, join(scratch, 'node_modules/.bin/pdfquarry'));
  let browser;
  let server;
  beforeAll(async () => {
    [browser, server] = await Promise.all([
      IS_FIREFOX ? launchFirefox(FIREFOX_DOWNLOADS) : launchChromium(),
      startInspector(),
    ]);
  });
  afterAll(async () => {
    await Promise.all([browser?.close(), server?.stop()]);
    for (const directory of [scratch, FIREFOX_DOWNLOADS]) rmSync(directory, { recursive: true, force: true });
  });

  /** Every test also checks that the page only ever fetched its own files, and broke no rule of its policy. */
  async function visit(url = server.match[0]) {
    const permissions = IS_FIREFOX ? [] : ['clipboard-read', 'clipboard-write'];
    const page = await browser.newPage({ viewport: { width: 1440, height: 1100 }, permissions });
    page.setDefaultTimeout(TIMEOUT_MS);
    const strays = [];
    page.on('request', (request) => {
      const isOwn = new URL(request.url()).origin === new URL(url).origin;
      if (request.method() !== 'GET' || !isOwn) strays.push(request.url());
    });
    page.on('console', (message) => /Content.Security.Policy/.test(message.text()) && strays.push(message.text()));
    onTestFinished(async () => {
      await page.close();
      expect(strays).toEqual([]);
    });
    await page.goto(url);
    return page;
  }

  /** `file` is a path or bytes. */
  async function show(file, name = 'made.pdf') {
    const page = await visit();
    await choose(page, file, name);
    await page.getByText(/^Read \d+ pages? in this browser/).waitFor();
    await page.locator('.markdown, .empty').waitFor();
    return page;
  }

  return { scratch, visit, show };
}

export const choose = (page, file, name) =>
  page
    .locator('#file')
    .setInputFiles(typeof file === 'string' ? file : { name, mimeType: 'application/pdf', buffer: Buffer.from(file) });

/** Presses the button `name`, and chooses a file that holds `content`. */
export async function chooseJson(page, name, content) {
  const file = { name: 'chosen.json', mimeType: 'application/json', buffer: Buffer.from(content) };
  // Firefox reports no file chooser.
  const [chooser] = await Promise.all([IS_FIREFOX ? null : page.waitForEvent('filechooser'), press(page, name)]);
  await (chooser ? chooser.setFiles(file) : page.locator('#json-file').setInputFiles(file));
}

/** Runs the command that the panel shows in a shell, and returns its output. npx may not use the network. */
export async function runCopiedCommand(page, cwd) {
  await press(page, 'Copy command');
  return run('sh', ['-c', `npm_config_offline=true ${await clipboard(page)}`], cwd);
}

/** Replaces the text of the box `label` by keystrokes, and presses Enter. In Firefox, `fill` causes no change event. */
export async function enterText(page, label, text) {
  await page.getByLabel(label).selectText();
  await page.keyboard.type(text);
  await page.keyboard.press('Enter');
}

export const getPageNumber = (page) => page.getByLabel('Page number').inputValue();
export const openTab = (page, name) => page.getByRole('tab', { name }).click();
export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
export const getText = (page, selector) => page.locator(selector).textContent();
export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

export const getGrid = (page) =>
  page.locator('.grid tr').evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

/** Where a point of the PDF's page is in the window. */
export const onScreen = (page, x, y) =>
  page.locator('#overlay').evaluate(
    (overlay, point) => {
      const { x, y } = DOMPoint.fromPoint(point).matrixTransform(overlay.getScreenCTM());
      return [x, y];
    },
    { x, y },
  );

export async function drag(page, from, to) {
  await page.mouse.move(...(await onScreen(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, ...to)), { steps: 4 });
  await page.mouse.up();
}

/** Over WebDriver BiDi, two clicks make no `dblclick` event, so it is dispatched after them. */
export async function doubleClick(page, x, y) {
  const [clientX, clientY] = await onScreen(page, x, y);
  await page.mouse.dblclick(clientX, clientY);
  if (IS_FIREFOX) await page.dispatchEvent('#overlay', 'dblclick', { clientX, clientY });
}

/** Firefox reports no event for the download of a blob, so its directory is watched. */
async function downloadInFirefox(page, name) {
  rmSync(FIREFOX_DOWNLOADS, { recursive: true, force: true });
  mkdirSync(FIREFOX_DOWNLOADS);
  await press(page, name);
  const readFiles = () =>
    readdirSync(FIREFOX_DOWNLOADS).map((name) => ({ name, bytes: readFileSync(join(FIREFOX_DOWNLOADS, name)) }));
  // Until it is complete, a download is an empty file beside a part file.
  await waitUntil(() => readFiles().map(({ name, bytes }) => bytes.length > 0 && !name.endsWith('.part'))).toEqual([
    true,
  ]);
  return readFiles()[0];
}

export async function downloadBy(page, name) {
  if (IS_FIREFOX) return downloadInFirefox(page, name);
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, name)]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}
