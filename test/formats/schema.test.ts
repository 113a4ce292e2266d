import { readFileSync } from 'node:fs';
import Ajv from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { buildSchemas } from '../../schema/generate.mjs';
import { extract, toChunks, toCsv, toHtml, toMappedMarkdown, toText } from '../../src/index.ts';
import { onePage } from '../support/pdf.ts';

const schema = JSON.parse(readFileSync('schema/result.schema.json', 'utf8'));
const validate = new Ajv({ strict: true }).compile(schema);
const throughJson = (value) => JSON.parse(JSON.stringify(value));

test('the schema is that of the types (if not, run `node schema/generate.mjs`)', () => {
  for (const [name, expected] of Object.entries(buildSchemas())) {
    expect(JSON.parse(readFileSync(`schema/${name}`, 'utf8'))).toEqual(expected);
  }
}, 30_000);

test.each([
  ['examples/report.pdf', {}],
  ['examples/report.pdf', { chars: true, paths: true, features: true, pages: '1-2' }],
  ['examples/inspection-form.pdf', {}],
  [onePage((page) => page.image(0, 0, 612, 792)), { ocr: false }],
])('real result %# follows the schema', async (source, options) => {
  validate(throughJson(await extract(source, options)));
  expect(validate.errors).toBeNull();
});

test('the schema refuses an unknown key, however deep', async () => {
  const result = throughJson(await extract('examples/report.pdf', { pages: 1 }));
  result.pages[0].blocks[0].lines[0].words[0].extra = 1;
  expect(validate(result)).toBe(false);
});

test.each([toText, toMappedMarkdown, toHtml, toChunks, toCsv])(
  '%o reads a stored result, but no other version',
  async (write) => {
    const result = await extract('examples/report.pdf');
    expect(write(throughJson(result))).toEqual(write(result));
    expect(() => write({ ...result, formatVersion: 2 })).toThrow(/formatVersion 2/);
    expect(() => write(Promise.resolve(result))).toThrow(expect.objectContaining({ code: 'BAD_OPTION' }));
  },
);
