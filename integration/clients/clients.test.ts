// Each program makes the same calls through its client, and prints what it saw as JSON.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { extract, open, toChunks, toMarkdown } from '../../src/index.ts';
import { onePage } from '../../test/support/pdf.ts';
import {
  addEndlessPage,
  createDirectoryWith,
  pdfSaying,
  start,
  startServer,
  until,
} from '../../test/support/workloads.ts';

const PASSWORD = 'pä ss+%';

const SCAN_ENTRIES = '/Subtype /Image /Width 1280 /Height 1650 /ColorSpace /DeviceGray /BitsPerComponent 1';

const PROGRAMS = {
  python: (home) => ['python3', ['check.py'], { PYTHONPATH: join(home, 'clients/python') }],
  go: () => ['go', ['run', '.'], { CGO_ENABLED: '0', GOTOOLCHAIN: 'local', GOPROXY: 'off' }],
  csharp: (home) => [
    'dotnet',
    ['run', '--disable-build-servers', '--source', home],
    {
      DOTNET_NOLOGO: '1',
      DOTNET_CLI_TELEMETRY_OPTOUT: '1',
      DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: '1',
      DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
    },
  ],
};

async function expected() {
  const result = await extract('examples/report.pdf');
  const pdf = await open('examples/report.pdf');
  const [match] = await pdf.search('the', { wholeWord: true });
  return {
    markdown: toMarkdown(result, { inlineStyles: false }),
    word: result.pages[0].blocks[0].lines[0].words[0].x1,
    rows: result.tables[0].rows,
    chunkPages: toChunks(result, { size: 400 }).map((chunk) => chunk.boxes[0].page),
    match: [match.page, match.top, match.context],
    streamed: result.pages.map((page) => page.number),
    field: ['town', 'Zürich'],
    unlocked: 'Café.\n',
    summary: [1, ['NEEDS_OCR'], 0],
    png: 'PNG',
    total: 1440.6,
    errors: ['PASSWORD_REQUIRED 422', 'LIMIT_EXCEEDED 200', 'TOO_LARGE 413', 'UNAUTHORIZED 401', 'BUSY 503'],
  };
}

/** Starts a server whose only queue slot is held by a conversion that never ends. */
async function startFullServer() {
  const server = await startServer('--threads', '1', '--queue-size', '0', '--limit', 'operators=Infinity');
  request(`${server.url}/v1/text`, { method: 'POST' })
    .on('error', () => {})
    .end(addEndlessPage().bytes());
  await until(async () => (await (await fetch(`${server.url}/health`)).json()).requests === 1);
  return server;
}

test.each(Object.keys(PROGRAMS))('the %s client', async (language) => {
  const form = pdfSaying('Town');
  const widget = form.pages[0].annotation('/Subtype /Widget /FT /Tx /T (town) /V (Z\\374rich) /Rect [120 480 220 500]');
  form.catalog = `/AcroForm << /Fields [${widget}] >>`;
  const home = createDirectoryWith({
    'report.pdf': readFileSync('examples/report.pdf'),
    'invoice.pdf': readFileSync('examples/invoice.pdf'),
    'form.pdf': form,
    'scan.pdf': onePage((page, pdf) => page.image(0, 0, 612, 792, pdf.stream('\xff'.repeat(160 * 1650), SCAN_ENTRIES))),
    'plain.pdf': pdfSaying('Café.'),
    'endless.pdf': addEndlessPage(pdfSaying('First.')),
  });
  execFileSync('qpdf', ['--encrypt', PASSWORD, 'owner', '256', '--', 'plain.pdf', 'locked.pdf'], { cwd: home });
  // Built in a copy, so that no build output lands in the project.
  for (const directory of ['clients', 'integration/clients'])
    cpSync(directory, join(home, directory), { recursive: true });
  const server = await startServer('--token', 'sesame', '--max-upload', '1', '--limit', 'operators=100000');
  const given = { SERVER: server.url, FULL_SERVER: (await startFullServer()).url, FILES: home, PASSWORD };
  const [program, args, env] = PROGRAMS[language](home);
  const cwd = join(home, 'integration/clients', language);
  const run = start(program, args, { cwd, env: { ...process.env, ...env, ...given } });
  expect(await run.exit, run.stdout + run.stderr).toBe(0);
  expect(JSON.parse(run.stdout)).toEqual(await expected());
});
