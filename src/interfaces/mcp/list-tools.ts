// The tools that return a list.
import { CHUNK_OPTIONS } from '../../model/options/output.ts';
import { QUERY, RANK_OPTIONS } from '../../model/options/search.ts';
import { pickOptions } from '../../model/options/spec.ts';
import type { DocumentRecord } from '../../model/record.ts';
import { createSearchIndex, toChunks } from '../../output/public.ts';
import { QualityIndex } from '../../output/quality-index.ts';
import { buildSections, type Section } from '../../output/sections.ts';
import { OPTIONS } from '../batch/options.ts';
import { declareListOutput, FILE_ITEM, referTo, SECTION_ITEM, TABLE_ITEM } from './output-schemas.ts';
import { sliceTable } from './paging.ts';
import { buildListResponse } from './responses.ts';
import { OFFSET_INPUT, PATH_INPUT, type Tool, WHOLE_DOCUMENT_INPUTS } from './tool.ts';

const DEFAULT_MATCH_COUNT = 50;

const parseList = (json: string): unknown[] => JSON.parse(json);

export const listFiles: Tool = {
  description: 'List the PDFs in the root directories and below them.',
  inputs: {
    contains: { type: 'string', description: 'text that the path must contain, in upper or lower case' },
    ...OFFSET_INPUT,
  },
  outputSchema: declareListOutput(FILE_ITEM),
  async run({ input: { contains = '' }, offset, roots, signal }) {
    const fold = (text: string): string => text.normalize().toLowerCase();
    const paths = (await roots.listPdfs(signal)).filter((path) => fold(path).includes(fold(contains)));
    return buildListResponse(
      paths.map((path) => ({ path })),
      offset,
      {},
    );
  },
};

function describeSection({ level, title, blocks }: Section, section: number) {
  const parts = blocks.flatMap((mergedBlock) => mergedBlock.parts);
  const lastPage = parts.reduce((maximum, { page }) => Math.max(maximum, page), 0);
  const characterCount = parts.reduce((sum, { block }) => sum + block.text.length, 0);
  return { section, level, title, page: parts[0].page, lastPage, characterCount };
}

export const outline: Tool = {
  description: "A PDF's sections, with their headings, pages and sizes. Start here with a long document.",
  inputs: {
    ...PATH_INPUT,
    maxLevel: { type: 'integer', minimum: 1, description: 'the deepest heading level to list' },
    ...WHOLE_DOCUMENT_INPUTS,
    ...OFFSET_INPUT,
  },
  outputSchema: declareListOutput(SECTION_ITEM),
  async run(call) {
    const { maxLevel = Infinity } = call.input;
    const output = await call.cache.getResult(call.source, call.input, call);
    const sections = output.derive('sections', buildSections).map(describeSection);
    return buildListResponse(
      sections.filter(({ level }) => level <= maxLevel),
      call.offset,
      output.summary,
    );
  },
};

export const rankedSearch: Tool = {
  description:
    "Find the paragraphs and table rows that best match some keywords or a question, best first. A row comes with its table's title, units and column headers. It matches word forms, but not synonyms.",
  inputs: { ...PATH_INPUT, query: QUERY, ...RANK_OPTIONS, ...OPTIONS.tables, ...OFFSET_INPUT },
  outputSchema: declareListOutput(referTo('SearchHit')),
  async run(call) {
    const { query = '', maxResults = RANK_OPTIONS.maxResults.default } = call.input;
    const output = await call.cache.getResult(call.source, call.input, call);
    const index = await output.derive('index', createSearchIndex);
    return buildListResponse(
      index.search(query, { maxResults: maxResults + 1 }),
      call.offset,
      output.summary,
      maxResults,
    );
  },
};

export const search: Tool = {
  description: 'Find exact text or a regular expression. Each match has its page, its boxes and the lines around it.',
  inputs: {
    ...PATH_INPUT,
    ...OPTIONS.search,
    maxResults: { ...OPTIONS.search.maxResults, default: DEFAULT_MATCH_COUNT },
    ...OFFSET_INPUT,
  },
  outputSchema: declareListOutput(referTo('Match')),
  async run(call) {
    const { maxResults = DEFAULT_MATCH_COUNT } = call.input;
    const options = { ...pickOptions(call.input, OPTIONS.search), maxResults: maxResults + 1 };
    const output = await call.cache.getText(call.source, 'search', options, call);
    return buildListResponse(output.derive('items', parseList), call.offset, output.summary, maxResults);
  },
};

export const tables: Tool = {
  description: 'The tables of a PDF as rows of cells, joined across pages, with their titles, units and boxes.',
  inputs: { ...PATH_INPUT, ...OPTIONS.tables, ...OFFSET_INPUT },
  outputSchema: declareListOutput(TABLE_ITEM),
  async run(call) {
    const output = await call.cache.getResult(call.source, call.input, call);
    const { items, diagnostics } = output.derive('tables', (result) => ({
      items: result.tables.flatMap(sliceTable),
      diagnostics: new QualityIndex(result).getReport(result.pages.flatMap((page) => page.tables)).diagnostics,
    }));
    return buildListResponse(items, call.offset, { ...output.summary, diagnostics });
  },
};

export const chunks: Tool = {
  description: 'Cut a PDF into chunks, each with the pages and boxes to cite.',
  inputs: { ...PATH_INPUT, ...OPTIONS.chunks, ...OFFSET_INPUT },
  outputSchema: declareListOutput(referTo('Chunk')),
  async run(call) {
    const options = pickOptions(call.input, CHUNK_OPTIONS);
    const output = await call.cache.getResult(call.source, call.input, call);
    const items = output.derive(JSON.stringify(['chunks', options]), (result) => toChunks(result, options));
    return buildListResponse(items, call.offset, output.summary);
  },
};

export const fields: Tool = {
  description: 'The fields of a PDF form, with their labels and values.',
  inputs: { ...PATH_INPUT, ...OPTIONS.fields, ...OFFSET_INPUT },
  outputSchema: declareListOutput(referTo('Field')),
  async run(call) {
    const output = await call.cache.getText(call.source, 'fields', pickOptions(call.input, OPTIONS.fields), call);
    return buildListResponse(output.derive('items', parseList), call.offset, output.summary);
  },
};

/** A record with more rows is sent in parts, so that each fits in a response. */
const MAX_ROWS_PER_ITEM = 100;

/** The sources of rows are left out, since they are several times the size of the rows. */
const splitRecords = (json: string): DocumentRecord[] =>
  (JSON.parse(json) as DocumentRecord[]).flatMap((record) =>
    Array.from({ length: Math.ceil(record.rows.length / MAX_ROWS_PER_ITEM) || 1 }, (_, part) => ({
      ...record,
      rows: record.rows.slice(part * MAX_ROWS_PER_ITEM, (part + 1) * MAX_ROWS_PER_ITEM),
      sources: { fields: record.sources.fields, rows: [] },
    })),
  );

export const records: Tool = {
  description: `Read an invoice or a bank statement as fields and rows, with their arithmetic checked. Diagnostics name what may be wrong. A record with over ${MAX_ROWS_PER_ITEM} rows goes on in the next items, which repeat its fields.`,
  inputs: { ...PATH_INPUT, ...OPTIONS.records, ...OFFSET_INPUT },
  outputSchema: declareListOutput(referTo('DocumentRecord')),
  async run(call) {
    const output = await call.cache.getText(call.source, 'records', pickOptions(call.input, OPTIONS.records), call);
    return buildListResponse(output.derive('items', splitRecords), call.offset, output.summary);
  },
};
