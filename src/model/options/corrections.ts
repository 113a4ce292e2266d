// The keys of a table correction. schema/corrections.schema.json is generated from them.
import type { TableChanges, TableSelector } from '../correction.ts';
import { SELECTION_OPTIONS } from './reading.ts';
import type { OptionSpecs } from './spec.ts';
import { PDFPLUMBER_OPTIONS, TABLE_REGION_OPTIONS } from './tables.ts';

export const BORDER_SOURCES = ['lines', 'lines_strict', 'text'] as const;

export const TABLE_SELECTOR_KEYS = {
  pages: {
    type: 'string',
    pattern: SELECTION_OPTIONS.pages.pattern,
    expected: 'a page number, or like 1-3,7,10-',
    or: [{ type: 'integer', minimum: 1 }],
    description: 'the pages, such as `3` or `"1-3,7,10-"`',
    details: 'Pages that the document does not have are ignored.',
  },
  containing: {
    type: 'list',
    items: { type: 'string', pattern: '\\S' },
    minItems: 1,
    expected: 'a list of one or more texts',
    description: "texts that are all in the table's cells, such as its headers",
    details: 'Case and whitespace do not count. It selects every part of a table that is joined across pages.',
  },
  table: {
    type: 'integer',
    minimum: 1,
    description: "the table's number on its page, from 1, among those that are found without corrections",
  },
} satisfies OptionSpecs<TableSelector>;

/** They take effect only with a strategy. */
export const BORDER_TOLERANCE_KEYS = {
  snapTolerance: { ...PDFPLUMBER_OPTIONS.snapTolerance, description: 'for `lines`: edges this close are one border' },
  joinTolerance: { ...PDFPLUMBER_OPTIONS.joinTolerance, description: 'for `lines`: edges join over a gap this long' },
  edgeMinLength: { ...PDFPLUMBER_OPTIONS.edgeMinLength, description: 'for `lines`: shorter edges are ignored' },
  minWordsVertical: {
    ...PDFPLUMBER_OPTIONS.minWordsVertical,
    description: 'for `text`: the number of aligned words that start a column',
  },
  minWordsHorizontal: {
    ...PDFPLUMBER_OPTIONS.minWordsHorizontal,
    description: 'for `text`: a line with fewer words continues the row above',
  },
} satisfies OptionSpecs;

export const TABLE_CHANGE_KEYS = {
  area: {
    type: 'box',
    description: 'a box `{ x0, top, x1, bottom }` whose text is read as one table',
    details: 'It replaces the tables that were found there. The other tables of the page stay.',
  },
  columns: {
    ...TABLE_REGION_OPTIONS.columns,
    flag: undefined,
    details: 'Cells are merged or split between words to fit. The rows stay.',
  },
  headerRows: { type: 'integer', minimum: 0, description: 'the number of header rows' },
  verticalStrategy: {
    choices: BORDER_SOURCES,
    description: 'the source of the borders between columns, unless `columns` is given',
    details: '`lines` are rules and the sides of filled areas, `lines_strict` rules alone, and `text` aligned words.',
  },
  horizontalStrategy: {
    choices: BORDER_SOURCES,
    description: 'the source of the borders between rows',
    details: 'With `text`, each line is a row.',
  },
  ...BORDER_TOLERANCE_KEYS,
} satisfies OptionSpecs<TableChanges>;

export const CORRECTION_KEYS = { ...TABLE_SELECTOR_KEYS, ...TABLE_CHANGE_KEYS };
