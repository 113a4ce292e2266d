// Measures how much OCR of regions slows default conversion, as CPU time of all threads, each run in a new process.
//   npm run build && node bench/pdfium/region-cost.mjs DIRECTORY
import { execFileSync } from 'node:child_process';
import { globSync } from 'node:fs';
import { join } from 'node:path';

const ROUND_COUNT = 3;
const [directory, mode] = process.argv.slice(2);

if (mode) {
  const { extract, toMarkdown } = await import('../../dist/index.js');
  const ocr = { regions: mode === 'on' };
  for (const path of globSync(join(directory, '*.pdf'))) toMarkdown(await extract(path, { ocr }));
  const { user, system } = process.cpuUsage();
  console.log((user + system) / 1e6);
} else {
  const measureSeconds = (name) => Number(execFileSync(process.execPath, [import.meta.filename, directory, name]));
  for (let round = 0; round < ROUND_COUNT; round++) {
    const [off, on] = ['off', 'on'].map(measureSeconds);
    console.log(`off ${off.toFixed(2)} s, on ${on.toFixed(2)} s, ratio ${(on / off).toFixed(2)}`);
  }
}
