// Resident memory: its peak for the text of two generated giants, and its drift over many documents in one process.
//   node --expose-gc bench/scale/memory.mjs [--directory DIRECTORY] [--documents 10000]
// It needs 1 GB of free disk.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { extract, PdfError, toMarkdown } from '../../dist/index.js';
import { writeLargePdf } from './large-pdf.mjs';
import { CLI, pdfsIn, report, scratch, timed } from './workbench.mjs';

const PEAK_MB = 200;
const MAX_GROWTH = 1.1;
const PRINT_PEAK = 'data:text/javascript,process.on("exit", () => console.log(process.resourceUsage().maxRSS))';

const { values } = parseArgs({
  options: { directory: { type: 'string' }, documents: { type: 'string', default: '10000' } },
});

function measurePeak(name, shape) {
  const [pdf, text] = [join(scratch, 'large.pdf'), join(scratch, 'large.txt')];
  const { lastLine, megabytes } = writeLargePdf(pdf, shape);
  const { stdout, seconds } = timed(['--import', PRINT_PEAK, CLI, 'text', pdf, '-o', text]);
  if (!readFileSync(text, 'utf8').includes(lastLine)) throw new Error(`the text of ${name} is incomplete`);
  rmSync(pdf);
  const peak = Number(stdout) / 1024;
  const figure = `peak ${peak.toFixed(0)} MB, ${seconds.toFixed(1)} s`;
  report(`Text of ${name}, ${megabytes.toFixed(0)} MB`, figure, `under ${PEAK_MB} MB`, peak < PEAK_MB);
}

const residentMb = () => Math.round(process.memoryUsage.rss() / 2 ** 20);

/** The first fifth is warm-up. Garbage that awaits the collector comes and goes, so drift is judged without it. */
async function measureDrift(pdfs, count) {
  const [peaks, settled] = [[], []];
  for (let fifth = 0, i = 0; fifth < 5; fifth++) {
    for (; i < ((fifth + 1) * count) / 5; i++) {
      await extract(pdfs[i % pdfs.length], { ocr: false, threads: 1 }).then(toMarkdown, (error) => {
        if (!(error instanceof PdfError)) throw error;
      });
      peaks[fifth] = Math.max(peaks[fifth] ?? 0, residentMb());
    }
    globalThis.gc();
    globalThis.gc();
    settled.push(residentMb());
  }
  const figure = `${settled.join(', ')} MB after a collection, with peaks of ${peaks.join(', ')} MB`;
  const target = `the last within ${MAX_GROWTH} times the second`;
  report(`RSS after each fifth of ${count} documents`, figure, target, settled[4] <= settled[1] * MAX_GROWTH);
}

if (!globalThis.gc) throw new Error('run it with node --expose-gc');
measurePeak('500 scanned pages', { pages: 500, scanSide: 1470 });
measurePeak('10,000 pages', { pages: 10_000 });
await measureDrift(pdfsIn(values.directory), Number(values.documents));
