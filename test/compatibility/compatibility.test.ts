// The fixtures were written by the release itself, through write-fixtures.mjs. Its samples run in integration/package.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import Ajv from 'ajv/dist/2020.js';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import * as quarry from '../../src/index.ts';
import { createDirectoryWith, outputsIn, startCli } from '../support/workloads.ts';
import { createBatchInputs } from './batch-inputs.ts';

const readFixture = (name) => readFileSync(join(import.meta.dirname, '0.1.0', name));
const validate = new Ajv({ strict: true }).compile(JSON.parse(readFileSync('schema/result.schema.json', 'utf8')));

const keepAlphanumerics = (text) => text.normalize('NFKC').replace(/[^\p{L}\p{N}]/gu, '');
const stripMarkup = (text) => text.replace(/<\/?[a-z][^<>]*>|&#?\w+;|\]\([^()]*\)/g, '');
const findMissing = (texts, output) => {
  const alphanumerics = keepAlphanumerics(output);
  return texts.filter((text) => !alphanumerics.includes(keepAlphanumerics(text)));
};

describe.each(['report', 'paper', 'invoice', 'inspection-form'])('the result of %s.pdf that 0.1.0 stored', (name) => {
  const result = JSON.parse(brotliDecompressSync(readFixture(`${name}.json.br`)).toString());
  const blocks = result.pages.flatMap((page) => page.blocks);
  const cells = result.pages.flatMap((page) => page.tables).flatMap(({ rows }) => rows.flat().filter(Boolean));
  const listTexts = (someBlocks) => [
    ...someBlocks.filter(({ kind }) => kind !== 'table').flatMap(({ lines }) => lines.map(({ text }) => text)),
    ...cells,
  ];
  const bodyBlocks = blocks.filter((block) => !quarry.isFurniture(block));

  test('follows the schema', () => {
    validate(result);
    expect(validate.errors).toBeNull();
  });

  test.each([
    ['toText', () => quarry.toText(result)],
    ['toMarkdown', () => stripMarkup(quarry.toMarkdown(result, { furniture: true }))],
    ['toMappedMarkdown', () => stripMarkup(quarry.toMappedMarkdown(result, { furniture: true }).markdown)],
    ['toHtml', () => stripMarkup(quarry.toHtml(result, { furniture: true }))],
  ])('gives every line and cell through %s', (_, write) => {
    expect(listTexts(blocks).length).toBeGreaterThan(1);
    expect(findMissing(listTexts(blocks), write())).toEqual([]);
  });

  test('gives every line and cell of its body through toChunks', () => {
    const chunks = quarry.toChunks(result).map(({ text }) => stripMarkup(text));
    expect(findMissing(listTexts(bodyBlocks), chunks.join(''))).toEqual([]);
  });

  test('can be searched', async () => {
    const { text } = bodyBlocks.findLast(({ kind }) => kind === 'paragraph');
    const [hit] = (await quarry.createSearchIndex(result)).search(text);
    expect(findMissing([text], stripMarkup(hit.text))).toEqual([]);
  });

  test.runIf(cells.length > 0).each(['csv', 'tsv', 'html', 'markdown', 'json', 'records', 'xlsx'])(
    'gives every cell as %s',
    async (format) => {
      const data = await quarry.exportTables(result, format);
      const text = format === 'xlsx' ? Object.values(unzipSync(data)).map((file) => strFromU8(file)) : [data];
      expect(findMissing(cells, stripMarkup(text.join('').replaceAll('\\n', '')))).toEqual([]);
    },
  );
});

test('a batch that was killed under 0.1.0 resumes with one output for each input, under the names that it had', async () => {
  const stored = JSON.parse(readFixture('batch.json').toString());
  const directory = createDirectoryWith({ ...createBatchInputs(true), ...stored });
  const reportName = 'out/pdfquarry-failures.json';
  writeFileSync(join(directory, reportName), stored[reportName].replaceAll('$DIRECTORY', directory));
  const entries = stored['out/.pdfquarry/journal'].trim().split('\n').slice(1).map(JSON.parse);
  const expectedOutputs = Object.fromEntries(entries.map(({ input, output }) => [output, `${input.slice(3)}\n`]));
  expect(Object.keys(expectedOutputs)).toHaveLength(8);

  const out = join(directory, 'out');
  // In this order, a batch without the journal would give the plain names to the files of `more`.
  const resume = async () => {
    const run = startCli('batch', join(directory, 'more'), join(directory, 'in'), '--out', out);
    return [await run.exit, run.stderr];
  };
  expect(await resume()).toEqual([0, expect.stringContaining('0 failed')]);
  expect(await resume()).toEqual([0, expect.stringContaining('0 converted, 8 up to date')]);
  const outputs = outputsIn(out).map((name) => [name, readFileSync(join(out, name), 'utf8')]);
  expect(Object.fromEntries(outputs)).toEqual(expectedOutputs);
});
