// The options of the output formats.
import type { OptionSpec, OptionSpecs } from './spec.ts';

const FURNITURE = {
  type: 'boolean',
  default: false,
  flag: '--furniture',
  description: 'keep page headers, footers, page numbers and watermarks',
} satisfies OptionSpec;

const TABLE_STYLES = ['auto', 'pipe', 'html'];

const TABLE_STYLE_OPTIONS = {
  tableStyle: {
    choices: TABLE_STYLES,
    default: 'auto',
    flag: '--tables, --table-style <style>',
    description: 'the syntax of tables in Markdown: `pipe`, `html`, or `auto` for pipes unless cells span',
  },
  tables: { choices: TABLE_STYLES, description: 'an alias of `tableStyle`' },
} satisfies OptionSpecs;

/** What Markdown and HTML share. */
const MARKUP_OPTIONS = {
  furniture: { ...FURNITURE, details: '`toText` takes only this option, and keeps them by default.' },
  inlineStyles: {
    type: 'boolean',
    or: [{ choices: ['scripts'] }],
    default: true,
    flag: '--no-inline-styles',
    description: 'write emphasis, strikes, inline code, links, superscripts and footnote references',
    details: "`'scripts'` keeps only superscripts, subscripts and strikes.",
  },
  math: {
    choices: ['latex', 'text'],
    default: 'latex',
    flag: '--math <format>',
    description: 'write formulas as `latex`, or as Unicode `text` on one line',
  },
  images: {
    type: 'boolean',
    or: [{ type: 'function' }],
    default: true,
    flag: '--no-images',
    description: 'write a placeholder for each image',
    details:
      'It is like `![alt](#page=3)`. A function gets `{ page, index }`, an index into `page.images()`, and returns the URL. `--images DIR` saves the images and links them.',
  },
} satisfies OptionSpecs;

export const MARKDOWN_OPTIONS = {
  ...MARKUP_OPTIONS,
  ...TABLE_STYLE_OPTIONS,
  pageMarkers: {
    type: 'boolean',
    default: false,
    flag: '--page-markers',
    description: 'start each page of Markdown with a comment such as `<!-- page: 3 -->`',
    details:
      "A label that differs is added: `<!-- page: 3, label: iii -->`. A paragraph or table that continues is divided at the marker, and the table's header is repeated.",
  },
} satisfies OptionSpecs;

export const HTML_OPTIONS = {
  ...MARKUP_OPTIONS,
  fragment: { type: 'boolean', default: false, description: 'write only the contents of `<body>` (HTML only)' },
} satisfies OptionSpecs;

/** One object may serve Markdown and HTML. */
export const DOCUMENT_OPTIONS = { ...MARKDOWN_OPTIONS, ...HTML_OPTIONS };

export const PLAIN_TEXT_OPTIONS = { furniture: { ...FURNITURE, default: true } } satisfies OptionSpecs;

export const DEFAULT_CHUNK_SIZE = { characters: 1500, tokens: 400 };

export const CHUNK_OPTIONS = {
  size: {
    type: 'integer',
    minimum: 1,
    default: DEFAULT_CHUNK_SIZE.characters,
    flag: '--size <characters>',
    description: 'the maximum size of a chunk, in characters',
  },
  overlap: {
    type: 'integer',
    minimum: 0,
    defaultText: 'a tenth of `size`',
    flag: '--overlap <characters>',
    description: 'the maximum to repeat from the end of the previous chunk; at most half of `size`',
  },
  countTokens: {
    type: 'function',
    description: 'a function from text to a number, which makes `size` and `overlap` count tokens',
    details: `The default \`size\` is then ${DEFAULT_CHUNK_SIZE.tokens}.`,
  },
  acrossPages: {
    type: 'boolean',
    default: true,
    flag: '--no-across-pages',
    description: 'let a chunk continue on the next page',
  },
  furniture: FURNITURE,
} satisfies OptionSpecs;

export const VALUE_OPTIONS = {
  numbers: {
    type: 'boolean',
    or: [{ choices: ['.', ','] }],
    default: false,
    flag: '--numbers',
    description: 'give typed numbers for the columns that hold them',
    details: "It applies to all but HTML and Markdown. `'.'` or `','` (`--decimal ,`) fixes the decimal mark.",
  },
  repeatSpans: {
    type: 'boolean',
    default: false,
    flag: '--repeat-spans',
    description: "repeat a spanning cell's value at every position that it covers",
  },
} satisfies OptionSpecs;

export const CSV_OPTIONS = {
  ...VALUE_OPTIONS,
  delimiter: {
    type: 'string',
    pattern: '^[^"\\r\\n]$',
    expected: 'one character other than a quote or a line break',
    default: ',',
    flag: '--delimiter <character>',
    description: 'the field separator of CSV',
  },
  escapeFormulas: {
    type: 'boolean',
    default: true,
    flag: '--no-escape-formulas',
    description: "put `'` before CSV and TSV text that a spreadsheet would run as a formula",
  },
} satisfies OptionSpecs;

/** One object may serve every table format. */
export const TABLE_EXPORT_OPTIONS = { ...CSV_OPTIONS, ...TABLE_STYLE_OPTIONS };
