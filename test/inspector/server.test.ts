import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { serveInspector } from '../../src/interfaces/cli/inspect/server.ts';

const directory = mkdtempSync(join(tmpdir(), 'inspector-'));
const [site, pdf] = [join(directory, 'site'), join(directory, 'a & b.pdf')];
let server;
let url;

beforeAll(async () => {
  mkdirSync(site);
  writeFileSync(join(site, 'index.html'), 'the page');
  writeFileSync(join(directory, 'neighbour.txt'), 'private');
  writeFileSync(pdf, 'the PDF');
  const running = await serveInspector(site, pdf, 0);
  [server, url] = [running.server, new URL(running.url)];
});

afterAll(() => {
  server.close();
  rmSync(directory, { recursive: true });
});

const ask = (path, headers = {}) =>
  new Promise((resolve) =>
    get({ host: url.hostname, port: url.port, path, headers, agent: false }, async (response) =>
      resolve({ status: response.statusCode, headers: response.headers, body: await text(response) }),
    ),
  );

test('serves the page and the PDF on the loopback address', async () => {
  expect(server.address().address).toBe('127.0.0.1');
  expect(url.searchParams.get('file')).toBe(pdf);
  expect((await ask(url.pathname + url.search)).body).toBe('the page');
  const { body, headers } = await ask(`${url.pathname}document`, { 'sec-fetch-site': 'same-origin' });
  expect(body).toBe('the PDF');
  expect(headers['cross-origin-resource-policy']).toBe('same-origin');
  expect(headers).not.toHaveProperty('access-control-allow-origin');
});

test('serves nothing without the secret, and nothing beside the site', async () => {
  for (const path of ['/', '/document', '/index.html', `${url.pathname}../neighbour.txt`]) {
    expect((await ask(path)).status, path).toBe(404);
  }
});

test.each([{ host: 'other.test' }, { host: 'localhost.other.test' }, { 'sec-fetch-site': 'same-site' }])(
  'keeps the PDF from another site: %o',
  async (headers) => expect((await ask(`${url.pathname}document`, headers)).status).toBe(403),
);

test('names a port that is taken', async () => {
  await expect(serveInspector(site, pdf, Number(url.port))).rejects.toThrow(`cannot listen on port ${url.port}`);
});

test('goes on serving after the PDF is deleted', async () => {
  rmSync(pdf);
  expect((await ask(`${url.pathname}document`)).status).toBe(404);
  expect((await ask(url.pathname)).status).toBe(200);
});
