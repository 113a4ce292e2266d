// Scores `extractRecords` on documents that imitate the layouts and wordings of real vendors and banks:
//   node bench/records/styles.mjs [SET...] [--merged | --scans N] [--fails] [--out DIRECTORY]
// A set is a file of styles/, such as `invoices-a`. Its documents are fictional and model-labelled. Chromium prints them.
// `--merged` reads each set as one file, which must be split into its documents.
// `--scans N` reads every Nth document as a skewed JPEG scan instead, which needs pdftoppm.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempDisposableSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { extractRecords } from '../../src/index.ts';
import { TestPdf } from '../../test/support/pdf.ts';
import { compareRecords, describeFailure, summarizeResults } from './score.mjs';
import { parseSet, writeHtml } from './styles-markup.mjs';

const SET_DIRECTORY = join(import.meta.dirname, 'styles');
const [WIDTH_PT, HEIGHT_PT] = [595, 842];
const SCAN_DPI = 200;
const SKEW_RADIANS = 0.007;
/** No arithmetic checks these, so they have a figure of their own. */
const NAME_FIELDS = ['seller', 'buyer'];

const { values: options, positionals } = parseArgs({
  options: {
    merged: { type: 'boolean' },
    scans: { type: 'string' },
    fails: { type: 'boolean' },
    out: { type: 'string' },
  },
  allowPositionals: true,
});
using temporary = mkdtempDisposableSync(join(tmpdir(), 'record-styles-'));
const directory = options.out ?? temporary.path;
mkdirSync(directory, { recursive: true });

/** The path of one PDF with all `documents`. In `--out`, it is printed again only if they have changed. */
function printSet(setName, documents) {
  const [htmlPath, pdfPath] = ['html', 'pdf'].map((extension) => join(directory, `${setName}.${extension}`));
  const html = writeHtml(documents);
  if (existsSync(pdfPath) && readFileSync(htmlPath, 'utf8') === html) return pdfPath;
  writeFileSync(htmlPath, html);
  const flags = ['--headless', '--no-sandbox', '--no-pdf-header-footer', `--user-data-dir=${temporary.path}/profile`];
  execFileSync('chromium', [...flags, `--print-to-pdf=${pdfPath}`, htmlPath], { stdio: 'ignore' });
  return pdfPath;
}

function scanPages(pdfPath, pageNumbers) {
  const pdf = new TestPdf();
  const [width, height] = [WIDTH_PT, HEIGHT_PT].map((length) => Math.round((length * SCAN_DPI) / 72));
  const [cos, sin] = [Math.cos(SKEW_RADIANS), Math.sin(SKEW_RADIANS)];
  for (const number of pageNumbers) {
    const flags = `-f ${number} -l ${number} -jpeg -jpegopt quality=50 -scale-to-x ${width} -scale-to-y ${height}`;
    const jpeg = execFileSync('pdftoppm', [...flags.split(' '), pdfPath]);
    const entries = `/Subtype /Image /Width ${width} /Height ${height} /ColorSpace /DeviceRGB /BitsPerComponent 8`;
    const page = pdf.page({ width: WIDTH_PT, height: HEIGHT_PT });
    page.resource('XObject', 'Scan', pdf.stream(jpeg, `${entries} /Filter /DCTDecode`));
    page.raw(`q ${cos} ${sin} ${-sin} ${cos} 0 0 cm ${WIDTH_PT} 0 0 ${HEIGHT_PT} 0 0 cm /Scan Do Q`);
  }
  return pdf.bytes();
}

const setNames =
  positionals.length > 0 ? positionals : readdirSync(SET_DIRECTORY).map((file) => basename(file, '.txt'));
for (const setName of setNames) {
  const documents = parseSet(readFileSync(join(SET_DIRECTORY, `${setName}.txt`), 'utf8'));
  const pdfPath = printSet(setName, documents);
  const template = setName.startsWith('invoice') ? 'invoice' : 'statement';
  const mergedRecords = options.merged ? await extractRecords(pdfPath, template) : null;
  const results = [];
  let pageCount = 0;
  for (const [index, { name, pages, expected }] of documents.entries()) {
    const pageNumbers = pages.map(() => ++pageCount);
    if (options.scans && index % Number(options.scans) !== 0) continue;
    const records =
      mergedRecords?.filter((record) => record.pages[0] <= pageNumbers[0]).slice(-1) ??
      (options.scans
        ? await extractRecords(scanPages(pdfPath, pageNumbers), template)
        : await extractRecords(pdfPath, template, { pages: pageNumbers }));
    const compared = compareRecords([expected], records);
    results.push(...compared);
    const failures = compared.filter(({ isRight }) => !isRight).map(describeFailure);
    const codes = records.flatMap(({ diagnostics }) => diagnostics.map(({ code, fields }) => `${code}(${fields})`));
    if (options.fails && failures.length + codes.length > 0) console.log(name, [...failures, ...codes].join('; '));
  }
  const { names, values } = Object.groupBy(results, ({ name }) => (NAME_FIELDS.includes(name) ? 'names' : 'values'));
  console.log(`${setName}: ${summarizeResults(values)}`);
  if (names) console.log(`${setName}, seller and buyer: ${summarizeResults(names)}`);
}
