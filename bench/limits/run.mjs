// Streams the text of very large and hostile files, each in a process of its own, and checks time and peak memory.
//   node bench/limits/run.mjs [PDF...]
// Any PDF that is named is held to the memory of a long manual. Needs 1 GB of temporary disk. Exits 1 on a miss.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inflating, manyPages, nestedForms, scans } from './files.mjs';

const READ = { outcome: 'read', seconds: Infinity, megabytes: 200 };
const REFUSED = { outcome: 'LIMIT_EXCEEDED', seconds: 5, megabytes: 600 };

const CASES = [
  ['10,000 pages', manyPages, READ],
  ['1 GB of scans', scans, READ],
  ['inflates to 1 GB', inflating(' ', 1024), REFUSED],
  ['inflates to 250 MB of one path', inflating('0 0 9 9 re\n', 250), REFUSED],
  [
    'inflates to 250 MB of numbers in a dictionary',
    inflating('<</A [1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1]>>', 250),
    REFUSED,
  ],
  ['nested empty forms', nestedForms(''), REFUSED],
  ['nested forms of paths', nestedForms('0 0 9 9 re f 9 9 m 1 1 l S '.repeat(50)), REFUSED],
  ['nested forms of text', nestedForms('BT /F 9 Tf 9 TL (a) Tj 1 g T* (b) Tj 0 g ET '.repeat(50)), REFUSED],
  ['nested forms of images', nestedForms('BI /W 1 /H 1 ID a EI '.repeat(50)), REFUSED],
  ['nested forms of marks', nestedForms('/P <</MCID 1 /Lang (en)>> BDC EMC '.repeat(50)), REFUSED],
];

function check(name, path, target) {
  const reader = fileURLToPath(new URL('stream-text.mjs', import.meta.url));
  const { outcome, seconds, megabytes } = JSON.parse(execFileSync(process.execPath, [reader, path]));
  const holds = outcome === target.outcome && seconds < target.seconds && megabytes < target.megabytes;
  const size = (statSync(path).size / 2 ** 20).toFixed(1);
  console.log(
    `${holds ? 'ok  ' : 'MISS'} ${name} (${size} MB): ${outcome}, ${seconds.toFixed(1)} s, peak ${megabytes} MB`,
  );
  if (!holds) process.exitCode = 1;
}

for (const path of process.argv.slice(2)) check(path, path, { ...READ, megabytes: 140 });

const directory = mkdtempSync(join(tmpdir(), 'pdfquarry-limits-'));
try {
  for (const [name, write, target] of CASES) {
    write(join(directory, 'case.pdf'));
    check(name, join(directory, 'case.pdf'), target);
  }
} finally {
  rmSync(directory, { recursive: true });
}
