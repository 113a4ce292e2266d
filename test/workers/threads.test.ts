import { cpSync, rmSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { extract, extractPages, renderPages } from '../../src/index.ts';
import { TestPdf } from '../support/pdf.ts';
import { addEndlessPage, createDirectoryWith, pdfSaying, start } from '../support/workloads.ts';

function longPdf(): TestPdf {
  const pdf = new TestPdf({ compress: true });
  for (let number = 1; number <= 640; number++) {
    const page = pdf.page().text('Annual survey', 72, 30).text(`Part ${number}`, 72, 100, { size: 18 });
    page.lines([`Café ${number} paid €${number * 3} for the filters that were`, 'fitted in the spring.'], 72, 130);
  }
  return pdf;
}

/** Runs a script beside `long.pdf` in a process that has to end by itself, and gives what the script returns. */
async function inProcess(script: string, { files = {}, dist = 'dist', coreCount = 4 } = {}) {
  const program = `
    import { extract, extractPages, renderPages } from '${pathToFileURL(resolve(dist, 'index.js'))}';
    import { createHash } from 'node:crypto';
    import { readFileSync } from 'node:fs';
    import os from 'node:os';
    import { syncBuiltinESMExports } from 'node:module';
    os.availableParallelism = () => ${coreCount};
    syncBuiltinESMExports();
    const hash = (value) => createHash('md5').update(JSON.stringify(value)).digest('hex');
    const getCode = (work) => work.then(() => 'none', (error) => error.code);
    const workerThreads = [];
    let replies = 0;
    process.on('worker', (worker) => {
      workerThreads.push(worker);
      const { emit } = worker;
      worker.emit = (name, ...rest) => ((replies += name === 'message'), emit.call(worker, name, ...rest));
    });
    // With onWorkerReply, holds the calling thread back until a worker thread has done a page, however busy the machine is.
    async function collect(pages, onWorkerReply) {
      const [all, before] = [[], replies];
      for await (const page of pages) {
        if (all.push(page) > 1 || !onWorkerReply) continue;
        while (replies < before + 2) await new Promise((resolve) => setTimeout(resolve, 5));
        onWorkerReply();
      }
      return all;
    }
    console.log(JSON.stringify(await (async () => { ${script} })()));`;
  const cwd = createDirectoryWith({ 'long.pdf': longPdf(), ...files });
  const run = start(process.execPath, ['--input-type=module', '-e', program], { cwd });
  expect([await run.exit, run.stderr]).toEqual([0, '']);
  return JSON.parse(run.stdout);
}

test('threads give what one thread gives, from bytes and from a file read by range', async () => {
  const padded = longPdf();
  padded.stream(new Uint8Array(17 * 2 ** 20), '/Filter /DCTDecode');
  const { one, several, results, replies } = await inProcess(
    `const one = hash(await collect(extractPages('long.pdf', { threads: 1 })));
     const several = [];
     for (const source of ['padded.pdf', readFileSync('long.pdf')]) {
       several.push(hash(await collect(extractPages(source, { threads: 2 }), () => {})));
     }
     const results = [hash(await extract('long.pdf', { threads: 2 })), hash(await extract('long.pdf', { threads: 1 }))];
     return { one, several, results, replies };`,
    { files: { 'padded.pdf': padded } },
  );
  expect(several).toEqual([one, one]);
  expect(results[0]).toBe(results[1]);
  expect(replies).toBeGreaterThan(2);
});

test('a recognizer runs on the calling thread, for pages that worker threads analysed', async () => {
  const pdf = longPdf();
  const scan = pdf.stream(
    new Uint8Array(90_000),
    '/Subtype /Image /Width 300 /Height 300 /BitsPerComponent 8 /ColorSpace /DeviceGray',
  );
  pdf.page().image(0, 0, 612, 792, scan);
  const { text, replies } = await inProcess(
    `const recognize = ({ kind, page }) => kind === 'page' ? 'Scan on page ' + page : null;
     const pages = await collect(extractPages('long.pdf', { threads: 2, ocr: false, recognize }), () => {});
     return { text: pages.at(-1).blocks.at(-1).text, replies };`,
    { files: { 'long.pdf': pdf } },
  );
  expect([text, replies > 1]).toEqual(['Scan on page 641', true]);
});

test('a short document starts no thread, and a dropped stream does not hold the process', async () => {
  const counts = await inProcess(
    `await extract('long.pdf', { pages: '1-3' });
     const short = workerThreads.length;
     await extractPages('long.pdf', { threads: 2 }).next();
     await new Promise((resolve) => setTimeout(resolve));
     return [short, workerThreads.length];`,
  );
  expect(counts).toEqual([0, 1]);
});

test('a page that goes to OCR starts a worker thread for the remaining pages', async () => {
  const script = `const stop = new AbortController();
    let [doneCount, name] = [0, ''];
    process.once('worker', (worker) => ((name = worker.threadName), stop.abort()));
    const options = { pages: '1-2', ocr: { pages: 'all' }, signal: stop.signal, onProgress: () => doneCount++ };
    await getCode(extract('long.pdf', options));
    return [doneCount, name];`;
  expect(await inProcess(script, { coreCount: 2 })).toEqual([0, 'pdfquarry-pages']);
});

test('pages are drawn on threads, and those of a worker thread that dies are done again', async () => {
  const [several, one] = await inProcess(
    `const draw = (threads) => renderPages('long.pdf', { threads, dpi: 2, format: 'grey' });
     return [hash(await collect(draw(2), () => workerThreads[0].terminate())), hash(await collect(draw(1)))];`,
  );
  expect(several).toBe(one);
});

test('abort, timeout and a limit stop every thread, and the next document works', async () => {
  const outcome = await inProcess(
    `const stop = new AbortController();
     const limits = { operators: Infinity };
     // The calling thread waits here while the worker thread runs into the endless page.
     const stream = extractPages('endless.pdf', { threads: 2, limits, signal: stop.signal });
     await stream.next();
     while (replies < 2) await new Promise((resolve) => setTimeout(resolve, 5));
     setTimeout(() => stop.abort(), 50);
     workerThreads[0].ref();
     await new Promise((resolve) => workerThreads[0].once('exit', resolve));
     const codes = [await getCode(stream.next())];
     codes.push(await getCode(extract('endless.pdf', { threads: 2, limits: { ...limits, timeMs: 300 } })));
     codes.push(await getCode(extract('endless.pdf', { threads: 2, limits: { operators: 1000 } })));
     return [codes, (await extract('long.pdf', { threads: 2 })).pages.length];`,
    { files: { 'endless.pdf': withEndlessFourthPage() } },
  );
  expect(outcome).toEqual([['ABORTED', 'TIMEOUT', 'LIMIT_EXCEEDED'], 640]);
});

function withEndlessFourthPage(): TestPdf {
  const pdf = addEndlessPage(pdfSaying('One', 'Two', 'Three'));
  while (pdf.pages.length < 640) pdf.page();
  return pdf;
}

test('without its worker file, as in a bundle, one thread does the work', async () => {
  const home = createDirectoryWith({ 'package.json': '{ "type": "module" }' });
  cpSync('dist', join(home, 'dist'), { recursive: true, filter: (path) => !path.endsWith('web') });
  rmSync(join(home, 'dist/quarry-pages.worker.js'));
  symlinkSync(resolve('node_modules'), join(home, 'node_modules'), 'junction');
  const script = `return [(await extract('long.pdf', { threads: 4 })).pages.length, workerThreads.length];`;
  expect(await inProcess(script, { dist: join(home, 'dist') })).toEqual([640, 0]);
});

test('timers run during a long extraction, and progress counts every page', async () => {
  const stop = new AbortController();
  const seen = [];
  const onProgress = ({ done, total }) => {
    if (seen.push(`${done}/${total}`) === 1) setTimeout(() => stop.abort());
    for (const end = Date.now() + 2; Date.now() < end;);
  };
  await expect(extract(longPdf().bytes(), { signal: stop.signal, onProgress })).rejects.toMatchObject({
    code: 'ABORTED',
  });
  expect(seen.slice(0, 1)).toEqual(['1/640']);
  expect(seen.length).toBeLessThan(100);
});

test("a stream's first page carries the document's warnings", async () => {
  const damaged = Buffer.from(pdfSaying('One', 'Two').bytes())
    .toString('latin1')
    .replace(/startxref\n\d+/, 'startxref\n9');
  const codes = [];
  for await (const page of extractPages(Buffer.from(damaged, 'latin1')))
    codes.push(page.warnings.map(({ code }) => code));
  expect(codes).toEqual([['REPAIRED'], []]);
});

test('a wrong thread count is refused', async () => {
  await expect(renderPages('examples/report.pdf', { threads: 0 }).next()).rejects.toMatchObject({ code: 'BAD_OPTION' });
});
