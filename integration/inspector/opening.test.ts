import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { preview } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { encrypt, PASSWORD, run } from '../support/programs.ts';
import { CLI, choose, getText, openTab, press, REPORT, startInspector, useInspector, waitUntil } from './session.ts';

const { scratch, visit, show } = useInspector();
const expectReport = (page) => waitUntil(() => getText(page, '.markdown')).toContain('# Annual report 2026');

test('shows the file that the command was given, drawn beside its Markdown', async () => {
  const { match, stop } = await startInspector([REPORT]);
  onTestFinished(stop);
  const page = await visit(match[0]);
  await expectReport(page);
  expect(await page.title()).toBe('report.pdf · pdfquarry');
  await page.locator('canvas').waitFor();
  const measureInkRatio = () =>
    page.locator('canvas').evaluate((canvas) => {
      const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
      context.drawImage(canvas, 0, 0);
      const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
      return data.filter((value, i) => i % 4 === 0 && value < 128 && data[i + 3] > 0).length / (data.length / 4);
    });
  await waitUntil(measureInkRatio).toBeGreaterThan(0.02);
});

test('opens a file that is dropped on it', async () => {
  const page = await visit();
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], 'dropped.pdf'));
      return transfer;
    },
    Array.from(readFileSync(REPORT)),
  );
  await page.dispatchEvent('#drop-zone', 'drop', { dataTransfer });
  await expectReport(page);
});

test('works as a static site under any path', async () => {
  const outDir = join(scratch, 'site');
  run('node', [CLI, 'inspect', '--site', outDir]);
  expect(() => run('node', [CLI, 'inspect', '--site', outDir])).toThrow('is not empty');
  const options = {
    configFile: false,
    base: '/tools/pdf/',
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0 },
  };
  const host = await preview(options);
  onTestFinished(() => host.close());
  const page = await visit(host.resolvedUrls.local[0]);
  await press(page, 'Try a sample');
  await expectReport(page);
  await page.locator('canvas').waitFor();
});

test('asks for a password until it is right, and keeps it out of the code snippets', async () => {
  encrypt(REPORT, join(scratch, 'locked.pdf'));
  const page = await visit();
  await choose(page, join(scratch, 'locked.pdf'));
  await page.getByLabel('Password').fill('guess');
  await page.keyboard.press('Enter');
  await page.getByText('That password is wrong').waitFor();
  await page.getByLabel('Password').fill(PASSWORD);
  await press(page, 'Unlock');
  await expectReport(page);
  await openTab(page, 'Tables');
  await waitUntil(() => getText(page, '#content')).toContain('PDFQUARRY_PASSWORD');
  expect(await page.content()).not.toContain(PASSWORD);
});

test('says why a file cannot be opened, and keeps the one on show', async () => {
  const page = await show(REPORT);
  await choose(page, Buffer.from('Dear reader, this is a letter.'), 'letter.pdf');
  await waitUntil(() => getText(page, '#failure')).toMatch(/This file is not a PDF.*NOT_A_PDF/);
  await page.keyboard.press('ArrowRight');
  await waitUntil(() => getText(page, '.markdown')).toContain('Maintenance');
});

test('the command refuses a file that is not there', () => {
  expect(() => run('node', [CLI, 'inspect', join(scratch, 'absent.pdf')])).toThrow('FILE_NOT_FOUND');
});
