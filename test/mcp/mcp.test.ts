import { createHash } from 'node:crypto';
import { readFileSync, renameSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { extract, extractRecords, toChunks, toMarkdown } from '../../src/index.ts';
import { onePage } from '../support/pdf.ts';
import { addEndlessPage, CLI, createDirectoryWith, pdfSaying, startCli } from '../support/workloads.ts';

async function connect(...args: string[]) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', ...args] }));
  onTestFinished(() => client.close());
  const call = async (name, input, options?) => (await client.callTool({ name, arguments: input }, options)).content;
  // The client checks structured content against the schemas that it has listed.
  await client.listTools();
  const read = async (name, input) => (await client.callTool({ name, arguments: input })).structuredContent;
  return { client, call, read, text: async (name, input) => (await call(name, input))[0].text };
}

test('the tools give what the library gives', async () => {
  const path = 'report.pdf';
  const { client, call, text } = await connect(createDirectoryWith({ [path]: readFileSync('examples/report.pdf') }));
  const result = await extract('examples/report.pdf');
  const names = (await client.listTools()).tools.map(({ name }) => name);
  expect(names).toEqual([
    'parse',
    'search',
    'tables',
    'chunks',
    'fields',
    'page_image',
    'list_files',
    'outline',
    'read_section',
    'ranked_search',
    'records',
  ]);
  const [{ fields, rows, diagnostics }] = await extractRecords('examples/report.pdf', 'invoice');
  expect(JSON.parse(await text('records', { path, template: 'invoice' }))).toMatchObject([
    { fields, rows, diagnostics },
  ]);
  expect(await text('parse', { path })).toBe(toMarkdown(result));
  expect(JSON.parse(await text('chunks', { path }))).toEqual(toChunks(result));
  expect(JSON.parse(await text('tables', { path }))).toEqual(result.tables.map(({ cells, ...table }) => table));
  expect(JSON.parse(await text('search', { path, query: 'the', maxResults: 2 }))).toHaveLength(2);
  const [image] = await call('page_image', { path, page: 2, dpi: 20 });
  expect([image.mimeType, atob(image.data).slice(1, 4)]).toEqual(['image/png', 'PNG']);

  let [json, offset, answers] = ['', 0, 0];
  for (; offset >= 0; answers++) {
    const [part, note] = await call('parse', { path, format: 'json', offset });
    json += part.text;
    offset = Number(/offset (\d+)/.exec(note.text)?.[1] ?? -1);
  }
  expect(answers).toBeGreaterThan(1);
  expect(JSON.parse(json)).toEqual(result);
});

test('nothing outside its directories is read, by any path or link', async () => {
  const secret = pdfSaying('Secret.');
  const home = createDirectoryWith({
    'open/a.pdf': pdfSaying('Open.'),
    'open/..b.pdf': pdfSaying('Open.'),
    'open-not/s.pdf': secret,
    's.pdf': secret,
  });
  symlinkSync(join(home, 's.pdf'), join(home, 'open/link.pdf'));
  symlinkSync(home, join(home, 'open/up'), 'junction');
  symlinkSync(join(home, 'open'), join(home, 'alias'), 'junction');
  const { text } = await connect(join(home, 'alias'));
  for (const path of ['a.pdf', '..b.pdf', join(home, 'alias/a.pdf'), 'up/open/a.pdf']) {
    expect(await text('parse', { path })).toBe('Open.\n');
  }
  for (const path of ['../s.pdf', '../open-not/s.pdf', join(home, 's.pdf'), 'link.pdf', 'up/s.pdf', '.', 'none.pdf']) {
    expect(await text('parse', { path })).toMatch(/^FILE_NOT_FOUND: there is no file .* within /);
  }
});

test('a cancelled call stops its work, and the next call works', async () => {
  const directory = createDirectoryWith({ 'endless.pdf': addEndlessPage(), 'a.pdf': pdfSaying('Fine.') });
  const { call, text } = await connect(directory, '--threads', '1', '--limit', 'operators=Infinity');
  await expect(call('parse', { path: 'endless.pdf' }, { timeout: 300 })).rejects.toThrow('timed out');
  expect(await text('parse', { path: 'a.pdf' })).toBe('Fine.\n');
});

test('it needs a directory, and ends with its input', async () => {
  const running = startCli('mcp', createDirectoryWith());
  running.child.stdin.end();
  expect([await running.exit, await startCli('mcp').exit]).toEqual([0, 2]);
});

test('every advertised option of parse is accepted with every format', async () => {
  const { client, call } = await connect(createDirectoryWith({ 'a.pdf': pdfSaying('Fine.') }));
  const { properties } = (await client.listTools()).tools[0].inputSchema;
  expect(properties.layout.description).toMatch(/only for format text$/);
  const flags = Object.keys(properties).filter((name) => properties[name].type === 'boolean');
  const options = { ...Object.fromEntries(flags.map((name) => [name, false])), tableStyle: 'pipe' };
  for (const format of properties.format.enum) {
    const [content, note] = await call('parse', { path: 'a.pdf', format, ...options });
    expect(content.text).toContain('Fine.');
    expect(/Ignored.*layout/.test(note.text)).toBe(format !== 'text');
  }
});

test('an image too large for one message is rendered at a lower resolution', async () => {
  const noise = createHash('shake256', { outputLength: 1800 * 1800 * 3 }).digest('latin1');
  const entries = '/Subtype /Image /Width 1800 /Height 1800 /ColorSpace /DeviceRGB /BitsPerComponent 8';
  const pdf = onePage((page, file) => page.image(0, 0, 600, 600, file.stream(noise, entries)));
  const { call } = await connect(createDirectoryWith({ 'noise.pdf': pdf }));
  const [image, note] = await call('page_image', { path: 'noise.pdf', dpi: 216 });
  expect(atob(image.data).slice(1, 4)).toBe('PNG');
  expect(note.text).toMatch(/Rendered at 1[\d.]+ dpi: at 216 dpi/);
});

test('list_files lists only the PDFs that can be read', async () => {
  const home = createDirectoryWith({ 'open/a.pdf': '', 'open/sub/B.PDF': '', 'open/c.txt': '', 'secret.pdf': '' });
  symlinkSync(join(home, 'secret.pdf'), join(home, 'open/outside.pdf'));
  symlinkSync(join(home, 'open/a.pdf'), join(home, 'open/inside.pdf'));
  symlinkSync(home, join(home, 'open/up'), 'junction');
  const { read } = await connect(join(home, 'open'));
  const listNames = async (input) => (await read('list_files', input)).items.map(({ path }) => basename(path));
  expect(await listNames({})).toEqual(['a.pdf', 'inside.pdf', 'B.PDF']);
  expect(await listNames({ contains: 'b.pdf' })).toEqual(['B.PDF']);
});

test('an agent finds a section by outline or by ranked search, and reads it', async () => {
  const path = 'report.pdf';
  const { read, text } = await connect('examples');
  const { items: sections } = await read('outline', { path });
  const [hit] = (await read('ranked_search', { path, query: 'Why did leakage fall?' })).items;
  const [quoted] = (await read('ranked_search', { path, query: 'leakage fourth year' })).items;
  expect(hit.text).toMatch(/leak/i);
  const { section, title, page } = sections.findLast(({ title }) => title === quoted.headings.at(-1));
  const markdown = await text('read_section', { path, section });
  expect(markdown).toMatch(new RegExp(`^<!-- page: ${page}.* -->\n\n#+ ${RegExp.escape(title)}\n`));
  expect(markdown).toContain('Leakage fell for the fourth year running.');
  expect(markdown.length).toBeLessThan((await text('parse', { path })).length / 2);
  expect(await text('read_section', { path, section: sections.length })).toMatch(/^BAD_OPTION: section must be/);
  expect(await text('ranked_search', { path })).toMatch(/^BAD_OPTION: query must be/);
  expect(await read('fields', { path })).toMatchObject({ items: [], isTruncated: false });
});

test('a document is converted once, with progress, and again after it changes', async () => {
  const directory = createDirectoryWith({ 'a.pdf': pdfSaying('First.', 'Second.') });
  const { call, text } = await connect(directory);
  const updates = [];
  const options = { onprogress: (update) => updates.push(update) };
  await call('parse', { path: 'a.pdf' }, options);
  expect(updates.splice(0)[0]).toMatchObject({ progress: 1, total: 2 });
  await call('parse', { path: 'a.pdf', offset: 3, ocr: true }, options);
  for (const name of ['outline', 'chunks', 'tables']) await call(name, { path: 'a.pdf' }, options);
  expect(updates).toEqual([]);
  renameSync(join(createDirectoryWith({ 'a.pdf': pdfSaying('Changed.') }), 'a.pdf'), join(directory, 'a.pdf'));
  expect(await text('parse', { path: 'a.pdf' })).toBe('Changed.\n');
});

test('a cut list says so, and each of its responses is valid JSON', async () => {
  const pdf = pdfSaying(
    ...Array.from({ length: 300 }, (_, index) => `Sentence ${'word '.repeat(1 + (index % 7))}ends.`),
  );
  const { call, read } = await connect(createDirectoryWith({ 'a.pdf': pdf }));
  const input = { path: 'a.pdf', query: 'word' };
  expect(await read('search', input)).toMatchObject({ total: 50, isTruncated: true, nextOffset: null });
  expect((await call('search', input))[1].text).toContain('more than these 50');
  const parts = [];
  for (let offset = 0; offset !== null;) {
    parts.push(JSON.parse((await call('search', { ...input, maxResults: 2000, offset }))[0].text));
    offset = (await read('search', { ...input, maxResults: 2000, offset })).nextOffset;
  }
  expect(parts.length).toBeGreaterThan(1);
  expect(new Set(parts.flat().map(({ page, index }) => `${page} ${index}`)).size).toBe(1197);
});
