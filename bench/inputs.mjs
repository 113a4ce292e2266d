// Derives the files that a feature is timed on, with qpdf.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { open } from '../dist/index.js';
import { TestPdf } from '../test/support/pdf.ts';
import { scratch } from './scale/workbench.mjs';

const SCAN_DPI = 200;

export async function getPageCount(file) {
  await using pdf = await open(file);
  return pdf.pageCount;
}

const createCopyPath = (file) => join(mkdtempSync(join(scratch, 'input-')), basename(file));

function rewriteFile(file, ...args) {
  const copy = createCopyPath(file);
  execFileSync('qpdf', ['--warning-exit-0', '--no-warn', file, ...args, copy]);
  return copy;
}

const selectPages = (file, range) => rewriteFile(file, '--pages', '.', range, '--');

/** A copy in which each page is one JPEG. */
async function scanFile(file) {
  await using pdf = await open(file);
  const scan = new TestPdf();
  for await (const page of pdf.pages()) {
    const { data, width, height } = await page.render({ dpi: SCAN_DPI, format: 'jpeg' });
    const entries = `/Subtype /Image /Width ${width} /Height ${height} /ColorSpace /DeviceRGB /BitsPerComponent 8`;
    const image = scan.stream(data, `${entries} /Filter /DCTDecode`);
    scan.page({ width: page.width, height: page.height }).image(0, 0, page.width, page.height, image);
  }
  const copy = createCopyPath(file);
  writeFileSync(copy, scan.bytes());
  return copy;
}

/** For a `maxPageCount` of 1 it is the middle page, since the first is often a title. */
async function deriveFile(file, { maxPageCount, sample, isScanned, isEncrypted }) {
  const pageCount = await getPageCount(file);
  let path = file;
  if (sample) path = selectPages(file, new Array(maxPageCount).fill(1).join());
  else if (pageCount > maxPageCount) {
    path = selectPages(file, maxPageCount === 1 ? `${Math.ceil(pageCount / 2)}` : `1-${maxPageCount}`);
  }
  if (isScanned) path = await scanFile(path);
  return isEncrypted ? rewriteFile(path, '--encrypt', '', 'owner', '256', '--') : path;
}

const derivedFiles = new Map();

/** `input.sample` names a file in examples/ that replaces `files`, and whose first page is repeated. */
export function deriveFiles(files, input) {
  const sources = input.sample ? [join(import.meta.dirname, '../examples', input.sample)] : files;
  return derivedFiles.getOrInsertComputed(JSON.stringify(input), () =>
    Array.fromAsync(sources, (file) => deriveFile(file, input)),
  );
}
