const JSON_TYPE = 'application/json';
const NDJSON_TYPE = 'application/x-ndjson';
const XLSX_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';

/** What a whole document can be converted to. */
export const FORMATS = {
  markdown: { extension: '.md', mediaType: 'text/markdown; charset=utf-8', summary: 'Markdown' },
  text: { extension: '.txt', mediaType: 'text/plain; charset=utf-8', summary: 'Text, with a form feed between pages' },
  html: { extension: '.html', mediaType: 'text/html; charset=utf-8', summary: 'An HTML document' },
  json: {
    extension: '.json',
    mediaType: JSON_TYPE,
    summary: 'Pages, blocks, lines, spans and tables with their boxes',
  },
  ndjson: { extension: '.ndjson', mediaType: NDJSON_TYPE, summary: 'A line of JSON for each page, sent as it is read' },
  tables: { extension: '.tables.json', mediaType: JSON_TYPE, summary: 'The tables, joined across pages' },
  csv: { extension: '.csv', mediaType: 'text/csv; charset=utf-8', summary: 'The tables as CSV' },
  xlsx: { extension: '.xlsx', mediaType: XLSX_TYPE, summary: 'The tables as a workbook' },
  chunks: { extension: '.chunks.json', mediaType: JSON_TYPE, summary: 'Chunks, with pages and boxes to cite' },
  fields: { extension: '.fields.json', mediaType: JSON_TYPE, summary: 'The fields of a form, with their values' },
  records: {
    extension: '.records.json',
    mediaType: JSON_TYPE,
    summary: 'Invoices, statements or the records of a template, checked',
  },
} as const;

export type Format = keyof typeof FORMATS;

export const FORMAT_NAMES = Object.keys(FORMATS) as Format[];

/** The server and MCP also look things up in a document. */
export const OPERATIONS = {
  ...FORMATS,
  search: { mediaType: JSON_TYPE, summary: 'Matches of some text, with their pages and boxes' },
  image: { mediaType: 'image/png', summary: 'One page as a PNG' },
} as const;

export type Operation = keyof typeof OPERATIONS;
