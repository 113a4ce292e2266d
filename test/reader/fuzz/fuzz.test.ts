// A long run: FUZZ_INPUTS=100000 npx vitest run test/reader/fuzz. FUZZ_FIRST is the first seed.
import { expect, test } from 'vitest';
import { Interpreter } from '../../../src/engines/reader/content/interpreter.ts';
import { CollectionNotLoaded } from '../../../src/engines/reader/fonts/cjk/index.ts';
import { fromHeader, PdfFile } from '../../../src/engines/reader/syntax/file.ts';
import {
  exportTables,
  extract,
  open,
  PdfError,
  toChunks,
  toHtml,
  toMappedMarkdown,
  toMarkdown,
  toRecords,
  toText,
} from '../../../src/index.ts';
import { createMemorySource } from '../../../src/model/byte-source.ts';
import { Budget } from '../../../src/model/limits.ts';
import { PageBuilder } from '../../../src/model/page-builder.ts';
import { TABLE_FORMATS } from '../../../src/output/tables/export.ts';
import { mutant } from './mutate.ts';

const INPUTS = Number(process.env.FUZZ_INPUTS ?? 500);
const FIRST = Number(process.env.FUZZ_FIRST ?? 1);
/** The methods of Document and Page that `extract` does not call get one input in this many. */
const PAGE_API_INTERVAL = 10;
const limits = { timeMs: 5000 };
const MAX_GROWTH_BYTES = 600 * 2 ** 20;

async function runReader(bytes, byRange) {
  const source = fromHeader(createMemorySource(bytes));
  const file = new PdfFile(byRange ? { ...source, bytes: null } : source, new Budget(limits));
  const builder = new PageBuilder(file.budget);
  const interpreter = new Interpreter(file, builder);
  for (let number = 1; number <= file.pageCount; number++) {
    const [page, geometry] = [file.page(number), file.geometry(number)];
    if (page === null) continue;
    builder.begin(number, 'reader', geometry);
    interpreter.beginPage(geometry);
    await interpreter.drawPage(page, geometry.transform);
    const { glyphs, points, runs, width, height } = builder.finish();
    const measures = [
      width,
      height,
      ...glyphs.start,
      ...glyphs.stop,
      ...points,
      ...runs.flatMap((run) => [run.baseline, run.size]),
    ];
    if (!measures.every(Number.isFinite)) throw new Error('a measure is not finite');
    if (!glyphs.code.every((code) => code >= 0x20 && code <= 0x10ffff)) throw new Error('a glyph is no character');
  }
}

async function runPageApi(bytes) {
  await using pdf = await open(bytes, { limits });
  for (let number = 1; number <= pdf.pageCount; number++) {
    const page = await pdf.page(number);
    JSON.stringify([page.text(), page.chars(), page.tables(), page.blocks(), page.links(), pdf.pageLabel(number)]);
  }
  JSON.stringify([pdf.metadata, await pdf.outline(), await pdf.fields()]);
}

/** V8's messages for a TypeError or a RangeError. */
const EXCEPTION_MESSAGE =
  /Cannot (read|set|destructure)|is not (a function|iterable)|Invalid (array|typed|string|code|count)|call stack/;

async function extractAndWrite(bytes) {
  const result = await extract(bytes, { limits, ocr: false, chars: true, paths: true, threads: 1 });
  // `extract` turns an exception on a page into a warning, which must not hide it from this test.
  const exception = result.warnings.find(({ message }) => EXCEPTION_MESSAGE.test(message));
  if (exception) throw new Error(exception.message);
  JSON.stringify(result, (key, value) => {
    if (typeof value === 'number' && !Number.isFinite(value)) throw new Error(`${key} is ${value} in the result`);
    return value;
  });
  for (const write of [toMarkdown, toMappedMarkdown, toHtml, toText, toChunks]) write(result);
  for (const table of result.tables) toRecords(table, { numbers: true });
  for (const format of TABLE_FORMATS) await exportTables(result.tables, format);
  return result;
}

/** The API wraps an unexpected exception as DAMAGED, which must not hide it from this test. */
function findFault(error) {
  if (error instanceof CollectionNotLoaded) return null;
  if (!(error instanceof PdfError) || error.code === 'TIMEOUT') return error;
  return error.cause instanceof TypeError || error.cause instanceof RangeError ? error.cause : null;
}

test('every damaged file ends in a result or a PdfError', { timeout: INPUTS * 400 }, async () => {
  const seedOfFault = {};
  const startBytes = process.memoryUsage.rss();
  let resultCount = 0;
  let tableCount = 0;
  for (let seed = FIRST; seed < FIRST + INPUTS; seed++) {
    const bytes = mutant(seed);
    const recordFault = (error) => {
      const fault = findFault(error);
      if (fault) seedOfFault[fault.stack.split('\n', 3).join()] ??= seed;
    };
    await runReader(bytes, seed % 2 === 0).catch(recordFault);
    await extractAndWrite(bytes).then(({ tables }) => {
      resultCount++;
      tableCount += tables.length;
    }, recordFault);
    if (seed % PAGE_API_INTERVAL === 0) await runPageApi(bytes).catch(recordFault);
    if (process.memoryUsage.rss() > startBytes + MAX_GROWTH_BYTES) throw new Error(`out of memory at seed ${seed}`);
  }
  expect(seedOfFault).toEqual({});
  // Inputs that are nearly all rejected, or that never reach the table writers, would test nothing.
  expect(resultCount).toBeGreaterThan(INPUTS / 2);
  expect(tableCount).toBeGreaterThan(INPUTS / 20);
});
