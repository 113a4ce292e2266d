// The options of `open`, `pdf.pages` and `extract`.
import { DEFAULT_LIMITS } from '../limits.ts';
import type { OptionSpec, OptionSpecs } from './spec.ts';
import { TABLE_OPTIONS } from './tables.ts';

const LIMIT_NAMES = Object.keys(DEFAULT_LIMITS);
const LIMIT: OptionSpec = { type: 'number', minimum: 1, description: 'a limit' };

export const OPEN_OPTIONS = {
  password: {
    type: 'string',
    or: [{ choices: [null] }],
    isSecret: true,
    flag: '--password <password>',
    env: 'PDFQUARRY_PASSWORD',
    description: 'the user or owner password of an encrypted file',
  },
  engine: {
    choices: ['auto', 'pdfium'],
    default: 'auto',
    flag: '--engine <name>',
    description: '`pdfium` reads every page with PDFium; `auto` only those that the built-in reader declines',
  },
  boxes: {
    choices: ['loose', 'tight'],
    default: 'loose',
    description: '`tight` gives each char the bounds of its outline, through PDFium',
    details: "A loose box is the advance by the font's height.",
  },
  signal: { type: 'signal', or: [{ choices: [null] }], description: 'an `AbortSignal` that stops the work' },
  limits: {
    type: 'object',
    properties: Object.fromEntries(LIMIT_NAMES.map((name) => [name, LIMIT])),
    flag: '--limit <name=value>',
    description: `limits on size and time: ${LIMIT_NAMES.join(', ')}`,
    details: 'See [limits](limits.md).',
  },
} satisfies OptionSpecs;

export const SELECTION_OPTIONS = {
  pages: {
    type: 'string',
    pattern: '^[\\d\\s,–-]+$',
    expected: 'like 1-3,7,10-',
    or: [{ type: 'number' }, { type: 'list', items: { type: 'number' } }],
    defaultText: 'all',
    flag: '--pages <list>',
    description: 'the pages to read, such as 1-3,7,10-',
    details: 'The library also takes a number or an array.',
  },
} satisfies OptionSpecs;

export const OCR_OPTIONS = {
  pages: {
    choices: ['needed', 'all'],
    default: 'needed',
    description: '`needed` reads the pages with the warning `NEEDS_OCR`; `all` replaces the text of every page',
  },
  regions: {
    type: 'boolean',
    default: true,
    description: 'read pictures of text, and text drawn as outlines, on pages that have other text',
  },
  languages: {
    type: 'list',
    items: { type: 'string', pattern: '^\\w+$' },
    minItems: 1,
    expected: 'a list of codes such as eng',
    default: ['eng'],
    description: "Tesseract's language codes",
  },
  languagePath: { type: 'string', description: 'a directory of `CODE.traineddata` or `CODE.traineddata.gz` files' },
  dpi: {
    type: 'number',
    minimum: 50,
    defaultText: '200 to 300, by the resolution of the scan',
    description: 'the resolution at which pages are read',
  },
  engine: { type: 'function', description: 'an engine that replaces Tesseract' },
} satisfies OptionSpecs;

/** They decide what is read from a page, whatever the output format. */
export const RECOGNITION_OPTIONS = {
  ocr: {
    type: 'boolean',
    or: [{ type: 'object', properties: OCR_OPTIONS }],
    default: true,
    flag: '--no-ocr',
    description: 'read scans, undecodable pages and pictured text by OCR',
    details: 'Also takes [OCR options](ocr.md). It is off by default in `pdf.page` and `pdf.pages`.',
  },
} satisfies OptionSpecs;

/** The keys of each correction are in corrections.ts, which is loaded on demand. */
export const CORRECTION_OPTIONS = {
  corrections: {
    type: 'string',
    or: [{ type: 'list' }],
    expected: 'a list of corrections, or its JSON text',
    flag: '--corrections <json>',
    description: 'table corrections, as a JSON list or, in the CLI, the path of a file',
    details: 'See [corrections](tables.md#corrections).',
  },
} satisfies OptionSpecs;

export const BLOCK_OPTIONS = {
  features: {
    type: 'boolean',
    default: false,
    flag: '--features',
    description: "add the measurements behind each block's kind",
  },
} satisfies OptionSpecs;

/** They decide what a JSON result holds. */
export const RESULT_OPTIONS = {
  chars: { type: 'boolean', default: false, flag: '--chars', description: 'add every character, hidden ones too' },
  paths: { type: 'boolean', default: false, flag: '--paths', description: 'add the drawn paths' },
  pairs: { type: 'boolean', default: false, flag: '--pairs', description: 'add printed values with their labels' },
  checkboxes: { type: 'boolean', default: false, flag: '--checkboxes', description: 'add the checkboxes' },
  fields: { type: 'boolean', default: false, flag: '--fields', description: 'add the interactive fields' },
  ...BLOCK_OPTIONS,
  tables: {
    type: 'boolean',
    or: [{ type: 'object', properties: TABLE_OPTIONS }],
    default: true,
    flag: '--no-tables',
    description: 'detect tables',
    details: 'Also takes [table options](tables.md).',
  },
} satisfies OptionSpecs;

export const RUN_OPTIONS = {
  threads: {
    type: 'integer',
    minimum: 1,
    defaultText: 'one for each core, up to 8',
    flag: '--threads <count>',
    isHostSetting: true,
    description: 'the maximum number of threads',
    details: 'See [threads](batch.md).',
  },
  recognize: {
    type: 'function',
    description: 'called with each doubtful region, and resolves to its Markdown or to null',
    details: 'See [vision models](recognize.md).',
  },
  onProgress: { type: 'function', description: 'called after each page with `{ done, total }`' },
} satisfies OptionSpecs;

/** What `extract` takes beyond the options of `open`. */
export const PAGE_RUN_OPTIONS = {
  ...SELECTION_OPTIONS,
  ...RECOGNITION_OPTIONS,
  ...CORRECTION_OPTIONS,
  ...RESULT_OPTIONS,
  ...RUN_OPTIONS,
};

export const EXTRACT_OPTIONS = { ...OPEN_OPTIONS, ...PAGE_RUN_OPTIONS };
