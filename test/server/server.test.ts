import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { connect } from 'node:net';
import { json, text } from 'node:stream/consumers';
import Ajv from 'ajv/dist/2020.js';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { serve } from '../../dist/server.js';
import { extract, toChunks, toCsv, toHtml, toMarkdown } from '../../src/index.ts';
import { TestPdf } from '../support/pdf.ts';
import { addEndlessPage, pdfSaying, startServer, UNLIMITED, until } from '../support/workloads.ts';

const report = readFileSync('examples/report.pdf');
const small = pdfSaying('The total is 12.', 'Totally new.').bytes();
const endless = addEndlessPage().bytes();
const shared = await serve({ port: 0, threads: 1, uploadMb: 1, limits: { operators: 100_000 } });
afterAll(() => shared.close());

const post = (path, body, init = {}, { url } = shared) => fetch(`${url}/v1/${path}`, { method: 'POST', body, ...init });
const postForText = async (path, body) => (await post(path, body)).text();
const getHealth = async ({ url }) => (await fetch(`${url}/health`)).json();
const countRequests = async (server) => (await getHealth(server)).requests;

async function getOutcome(answer) {
  const response = await answer;
  return response.ok ? response.status : `${response.status} ${(await response.json()).error.code}`;
}

async function startOwnServer(options) {
  const server = await serve({ port: 0, threads: 1, limits: UNLIMITED, ...options });
  onTestFinished(() => server.close());
  return server;
}

/** Unlike fetch, this sends any header. */
async function getRawOutcome(headers, body = small) {
  const [response] = await once(request(`${shared.url}/v1/text`, { method: 'POST', headers }).end(body), 'response');
  return response.statusCode === 200 ? response.resume().statusCode : (await json(response)).error.code;
}

test('each format is what the library gives', async () => {
  const result = await extract(report);
  expect(JSON.parse(await postForText('json', report))).toEqual(result);
  expect(JSON.parse(await postForText('tables', report))).toEqual(result.tables);
  expect(JSON.parse(await postForText('chunks?size=300', report))).toEqual(toChunks(result, { size: 300 }));
  expect(await postForText('markdown?furniture=true', report)).toBe(toMarkdown(result, { furniture: true }));
  expect(await postForText('html', report)).toBe(toHtml(result));
  expect(await postForText('csv', report)).toBe(toCsv(result));
  expect(await postForText('xlsx', report)).toMatch(/^PK/);
  expect(await postForText('image?page=2&dpi=20', report)).toMatch(/^.PNG/);
  expect(JSON.parse(await postForText('search?query=total&wholeWord=true', small))).toMatchObject([{ page: 1 }]);
  expect(JSON.parse(await postForText('search?query=t.tal&regex=true', small))).toHaveLength(2);
});

test('a form with one file is taken too, and the headers describe the document', async () => {
  const form = new FormData();
  form.set('file', new Blob([small]), 'a.pdf');
  const response = await post('text?pages=2', form);
  expect([await response.text(), response.headers.get('pdfquarry-page-count')]).toEqual(['Totally new.\n', '2']);
  form.set('pages', '1');
  expect(await getOutcome(post('text', form))).toBe('400 BAD_OPTION');
});

test('NDJSON sends a page before the next is read, and a client that leaves frees its converter', async () => {
  const server = await startOwnServer({});
  const reader = (await post('ndjson', addEndlessPage(pdfSaying('First.')).bytes(), {}, server)).body.getReader();
  expect(JSON.parse(Buffer.from((await reader.read()).value).toString()).blocks[0].text).toBe('First.');
  await reader.cancel();
  expect(await getOutcome(post('text', small, {}, server))).toBe(200);
});

test('pipelined requests release their queue slots when the connection drops', async () => {
  const server = await startOwnServer({});
  const socket = connect(Number(new URL(server.url).port), '127.0.0.1');
  for (let i = 0; i < 3; i++) {
    socket.write(`POST /v1/text HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${endless.length}\r\n\r\n`);
    socket.write(endless);
  }
  await until(async () => (await countRequests(server)) === 3);
  socket.destroy();
  expect(await getOutcome(post('text', small, {}, server))).toBe(200);
  await until(async () => (await countRequests(server)) === 0);
});

test('clients that stop reading hold no converter and no queue slot, and can resume', async () => {
  const server = await startOwnServer({ queueSize: 0, graceMs: 0 });
  const pdf = new TestPdf();
  for (let pageIndex = 0; pageIndex < 40; pageIndex++) {
    const page = pdf.page();
    for (let row = 0; row < 40; row++)
      page.text('The committee met twice during the year. '.repeat(2), 40, 40 + 16 * row);
  }
  const responses = [];
  for (const operation of ['ndjson', 'json']) {
    const upload = request(`${server.url}/v1/${operation}?chars=true`, { method: 'POST' }).end(pdf.bytes());
    responses.push(...(await once(upload, 'response')));
    await until(async () => (await countRequests(server)) === 0);
  }
  expect((await getHealth(server)).transfers).toBe(2);
  expect(await getOutcome(post('text', small, {}, server))).toBe(200);
  expect(
    (await text(responses[0]))
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).number),
  ).toHaveLength(40);
  expect((await json(responses[1])).pages).toHaveLength(40);
});

test('slow uploads hold no queue slot', async () => {
  const server = await startOwnServer({ queueSize: 0, graceMs: 0 });
  for (let i = 0; i < 80; i++)
    request(`${server.url}/v1/text`, { method: 'POST' })
      .on('error', () => {})
      .write('%');
  await until(async () => (await getHealth(server)).transfers === 80);
  expect(await getOutcome(post('text', small, {}, server))).toBe(200);
});

test('a literal + separates OCR languages', async () => {
  const response = await post('text?forceOcr=true&ocrLanguage=eng+none', small);
  expect((await response.json()).error.message).toMatch(/language none is missing/);
});

test('an error in the middle of NDJSON is its last line', async () => {
  const lines = (await postForText('ndjson', addEndlessPage(pdfSaying('First.')).bytes())).trim().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([{ number: 1 }, { error: { code: 'LIMIT_EXCEEDED' } }]);
});

test.each([
  ['text', 'examples/report.pdf', '422 NOT_A_PDF'],
  ['ndjson', '', '422 NOT_A_PDF'],
  ['text', endless, '422 LIMIT_EXCEEDED'],
  ['text?pages=9', small, '400 PAGE_OUT_OF_RANGE'],
  ['text?ocr=maybe', small, '400 BAD_OPTION'],
  ['text?path=examples/report.pdf', '', '400 BAD_OPTION'],
  ['text?ocrLanguage=../eng', small, '400 BAD_OPTION'],
  ['text?password=secret', small, '400 BAD_OPTION'],
  ['search?query=(&regex=true', small, '400 BAD_OPTION'],
  ['text?pages=1&pages=2', small, '400 BAD_OPTION'],
  ['search?query=a&query=b', small, '400 BAD_OPTION'],
  ['docx', small, '404 NOT_FOUND'],
])('a bad request to %s is refused', async (path, body, expected) => {
  expect(await getOutcome(post(path, body))).toBe(expected);
});

test('an upload over the limit gets its answer, however it is sent', async () => {
  const large = new Uint8Array(8 * 2 ** 20);
  for (const headers of [{}, { 'transfer-encoding': 'chunked' }, { connection: 'close' }]) {
    expect(await getRawOutcome(headers, large)).toBe('TOO_LARGE');
  }
  await until(async () => (await getHealth(shared)).transfers === 0);
});

test('web pages and rebound names are refused', async () => {
  expect(await getRawOutcome({ origin: 'https://site.invalid' })).toBe('FORBIDDEN');
  expect(await getRawOutcome({ 'sec-fetch-site': 'cross-site' })).toBe('FORBIDDEN');
  expect(await getRawOutcome({ host: 'rebound.invalid:8741' })).toBe('FORBIDDEN');
  expect(await getRawOutcome({ host: 'localhost:8741' })).toBe(200);
});

test('a token guards conversions but not health', async () => {
  const server = await startOwnServer({ token: 'sesame' });
  const withToken = (token) =>
    getOutcome(post('text', small, { headers: { authorization: `Bearer ${token}` } }, server));
  expect(await getOutcome(post('text', small, {}, server))).toBe('401 UNAUTHORIZED');
  expect([await withToken('sesam'), await withToken('sesame')]).toEqual(['401 UNAUTHORIZED', 200]);
  expect(await getOutcome(fetch(`${server.url}/health`))).toBe(200);
  await expect(serve({ port: 0, token: '' })).rejects.toMatchObject({ code: 'BAD_OPTION' });
});

test('a full server answers 503, and a file that times out makes room', async () => {
  const server = await startOwnServer({ queueSize: 1, timeoutMs: 2000 });
  const slow = getOutcome(post('text', endless, {}, server));
  await until(async () => (await countRequests(server)) === 1);
  const waiting = getOutcome(post('text', small, {}, server));
  await until(async () => (await countRequests(server)) === 2);
  expect((await getHealth(server)).status).toBe('busy');
  const refused = await post('text', small, {}, server);
  expect([await getOutcome(refused), refused.headers.get('retry-after')]).toEqual(['503 BUSY', '1']);
  expect([await slow, await waiting]).toEqual(['422 TIMEOUT', 200]);
});

test.skipIf(process.platform === 'win32')('SIGTERM finishes the open request, then exits with 0', async () => {
  const server = await startServer();
  const upload = request(`${server.url}/v1/text`, { method: 'POST' });
  upload.write(small.subarray(0, 10));
  await until(async () => (await getHealth(server)).transfers === 1);
  server.child.kill('SIGTERM');
  await until(() =>
    countRequests(server).then(
      () => false,
      () => true,
    ),
  );
  const [response] = await once(upload.end(small.subarray(10)), 'response');
  expect([response.resume().statusCode, await server.exit]).toEqual([200, 0]);
});

test('closing stops work that outlasts the grace time', async () => {
  const server = await startOwnServer({ graceMs: 50 });
  const cut = expect(post('text', endless, {}, server)).rejects.toThrow('fetch failed');
  await until(async () => (await countRequests(server)) === 1);
  await server.close();
  await cut;
});

test('OpenAPI describes the options, headers and body of each operation', async () => {
  const { paths, components } = await (await fetch(`${shared.url}/openapi.json`)).json();
  expect(paths['/v1/search'].post.parameters).toContainEqual(
    expect.objectContaining({ name: 'query', required: true }),
  );
  const ajv = new Ajv({ strict: false, validateFormats: false });
  async function expectDescribed(response, { responses }) {
    const { content, headers = {} } = responses[response.status];
    const sentHeaders = [...response.headers.keys()].filter((name) => name.startsWith('pdfquarry-'));
    expect(sentHeaders).toEqual(Object.keys(headers).map((name) => name.toLowerCase()));
    const mediaType = response.headers.get('content-type');
    const validate = ajv.compile({ ...content[mediaType].schema, components });
    const body = await response.text();
    for (const value of mediaType.endsWith('json')
      ? body
          .trim()
          .split('\n')
          .map((line) => JSON.parse(line))
      : [body]) {
      expect(value).not.toEqual([]);
      expect([validate(value), validate.errors]).toEqual([true, null]);
      expect(validate([42])).toBe(false);
    }
  }
  const operations = Object.keys(paths).flatMap((path) => /^\/v1\/(.*)/.exec(path)?.[1] ?? []);
  expect(operations).toHaveLength(13);
  const queries = { search: '?query=water', records: '?template=invoice' };
  for (const operation of operations) {
    const body = operation === 'fields' ? readFileSync('examples/meter-form.pdf') : report;
    const response = await post(operation + (queries[operation] ?? ''), body);
    expect(response.status).toBe(200);
    await expectDescribed(response, paths[`/v1/${operation}`].post);
  }
  await expectDescribed(await post('text', 'not a PDF'), paths['/v1/text'].post);
  await expectDescribed(await fetch(`${shared.url}/health`), paths['/health'].get);
});
