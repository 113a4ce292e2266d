import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { widget } from '../catalog/support.ts';
import { onePage, textString } from '../support/pdf.ts';

const directory = mkdtempSync(join(tmpdir(), 'pdfquarry-'));
afterAll(() => rmSync(directory, { recursive: true }));
const run = (input: Uint8Array, command: string, ...flags: string[]) =>
  spawnSync(process.execPath, [resolve('dist/cli.js'), command, '-', ...flags], {
    cwd: directory,
    input,
    encoding: 'utf8',
  });

const withAttachments = (names: string[]) =>
  onePage((_, pdf) => {
    const stream = (name: string, i: number) => pdf.stream(`file ${i}`, name === 'broken' ? '/Filter /Unheard' : '');
    const pairs = names.map((name, i) => `(${i}) << /UF ${textString(name)} /EF << /F ${stream(name, i)} >> >>`);
    pdf.catalog = `/Names << /EmbeddedFiles << /Names [${pairs.join(' ')}] >> >>`;
  });

test('attachments stay inside the directory, and none replaces another', () => {
  const names = ['../../x', 'x', 'X', '..\\..\\x', join(directory, 'x'), '..', 'x-2'];
  expect(run(withAttachments(names), 'attachments', '--out', 'a/b/out').status).toBe(0);
  const out = join(directory, 'a/b/out');
  expect(
    readdirSync(out)
      .map((name) => readFileSync(join(out, name), 'utf8'))
      .sort(),
  ).toEqual(names.map((_, i) => `file ${i}`));
  expect(readdirSync(directory, { recursive: true })).toHaveLength(names.length + 3);
});

test('an attachment that cannot be read fails the command, after the others are saved', () => {
  const { status, stderr } = run(withAttachments(['broken', 'whole']), 'attachments', '--out', 'partly');
  expect([status, readdirSync(join(directory, 'partly'))]).toEqual([1, ['whole']]);
  expect(stderr).toMatch(/DAMAGED.*broken/);
});

test('fields, pairs and checkboxes', () => {
  const form = onePage((page) => {
    widget(page.text('Name:', 100, 100), [150, 86, 350, 106], `/FT /Tx /T (name) /V ${textString('Ada\x9b\tKing')}`);
    page.text('[x] Tea [ ] Coffee', 100, 150);
  });
  expect(run(form, 'fields').stdout).toBe('name\ttext\tAda\ufffd King\tName\n');
  expect(JSON.parse(run(form, 'fields', '--pairs', '--json').stdout)).toMatchObject([{ page: 1, label: 'Name' }]);
  expect(run(form, 'fields', '--checkboxes', '--filled').stdout).toBe('1\t☒\tTea\t\n');
});

test('the notice of an XFA form is a warning, not text', () => {
  const form = onePage((page, pdf) => {
    page.text('Please wait...', 72, 100);
    pdf.catalog = `/NeedsRendering true /AcroForm << /XFA ${pdf.stream('<xdp/>')} >>`;
  });
  const { stdout, stderr } = run(form, 'markdown');
  expect(stdout.trim()).toBe('');
  expect(stderr).toContain('XFA_PLACEHOLDER');
});

test('fields says what to try when it finds nothing', () => {
  const prose = onePage((page) => page.text('Nothing to fill in', 72, 100));
  expect(run(prose, 'fields').stderr).toContain('--pairs');
  expect(run(prose, 'fields', '--data-font', 'Mono').stderr).toContain('--per-page');
  expect(run(prose, 'fields', '--quiet').stderr).toBe('');
});
