// The options that each operation of a batch, a queue, the server and MCP takes.
import type { TextOptions } from '../../analysis/text/page-text.ts';
import type { ExtractOptions } from '../../api/extract.ts';
import { PdfError } from '../../model/errors.ts';
import { checkValue } from '../../model/option-checks.ts';
import { FLAT_OCR_OPTIONS, type FlatOcrOptions } from '../../model/options/flat-ocr.ts';
import { getValueType } from '../../model/options/json-schema.ts';
import {
  CHUNK_OPTIONS,
  CSV_OPTIONS,
  DOCUMENT_OPTIONS,
  HTML_OPTIONS,
  MARKDOWN_OPTIONS,
  VALUE_OPTIONS,
} from '../../model/options/output.ts';
import { RENDER_OPTIONS, TEXT_OPTIONS } from '../../model/options/page.ts';
import {
  CORRECTION_OPTIONS,
  OPEN_OPTIONS,
  RECOGNITION_OPTIONS,
  RESULT_OPTIONS,
  SELECTION_OPTIONS,
} from '../../model/options/reading.ts';
import { RECORD_OPTIONS } from '../../model/options/records.ts';
import { QUERY, QUERY_OPTIONS, type QueryOptions } from '../../model/options/search.ts';
import { type OptionSpec, type OptionSpecs, pickOptions } from '../../model/options/spec.ts';
import type { ChunkOptions, CsvOptions, MarkdownOptions } from '../../output/public.ts';
import { FORMAT_NAMES, type Operation } from './formats.ts';

type LibraryOptions = Omit<ExtractOptions, 'ocr'> &
  FlatOcrOptions &
  TextOptions &
  Omit<MarkdownOptions, 'tables'> &
  ChunkOptions &
  CsvOptions;

type Scalar<Spec> = Spec extends { type: 'boolean' } ? boolean : string | number;

/** The type of what `selectPortable` keeps of `Specs`. */
type Portable<Specs> = {
  [Name in keyof Specs & keyof LibraryOptions as Specs[Name] extends { isHostSetting: true } | { type: 'object' }
    ? never
    : Specs[Name] extends { flag: string }
      ? Name
      : never]?: Extract<LibraryOptions[Name], Name extends 'pages' ? string : Scalar<Specs[Name]>>;
};

/** The options of all formats together. */
export interface FormatOptions
  extends Portable<
    typeof OPEN_OPTIONS &
      typeof SELECTION_OPTIONS &
      typeof RECOGNITION_OPTIONS &
      typeof FLAT_OCR_OPTIONS &
      typeof CORRECTION_OPTIONS &
      typeof RESULT_OPTIONS &
      typeof TEXT_OPTIONS &
      Omit<typeof MARKDOWN_OPTIONS, 'tables'> &
      typeof CHUNK_OPTIONS &
      typeof CSV_OPTIONS
  > {
  /** For `records`: `invoice`, `statement` or the JSON text of a template. */
  template?: string;
}

export interface OperationOptions extends FormatOptions, QueryOptions {
  query?: string;
  page?: number;
  dpi?: number;
}

const isPortable = (spec: OptionSpec): boolean =>
  spec.flag !== undefined && !spec.isHostSetting && /^(boolean|integer|number|string)$/.test(getValueType(spec) ?? '');

/** The options that can be sent to another process, without the values that only the library accepts. */
const selectPortable = (...groups: OptionSpecs[]): OptionSpecs =>
  Object.fromEntries(
    groups
      .flatMap((group) => Object.entries(group))
      .filter(([, spec]) => isPortable(spec))
      .map(([name, spec]) => [name, { ...spec, or: undefined }]),
  );

const withReading = (...groups: OptionSpecs[]): OptionSpecs =>
  selectPortable(OPEN_OPTIONS, SELECTION_OPTIONS, RECOGNITION_OPTIONS, FLAT_OCR_OPTIONS, ...groups);

/** For the operations that analyse tables. */
const withTables = (...groups: OptionSpecs[]): OptionSpecs => withReading(CORRECTION_OPTIONS, ...groups);

export const OPTIONS: Record<Operation, OptionSpecs> = {
  markdown: withTables(MARKDOWN_OPTIONS),
  text: withReading(TEXT_OPTIONS),
  html: withTables(HTML_OPTIONS),
  json: withTables(RESULT_OPTIONS),
  ndjson: withTables(RESULT_OPTIONS),
  tables: withTables(),
  csv: withTables(CSV_OPTIONS),
  xlsx: withTables(VALUE_OPTIONS),
  chunks: withTables(CHUNK_OPTIONS),
  fields: selectPortable(OPEN_OPTIONS),
  records: withReading(RECORD_OPTIONS),
  search: {
    query: QUERY,
    ...withReading(QUERY_OPTIONS),
  },
  image: {
    ...selectPortable(OPEN_OPTIONS),
    page: { type: 'integer', minimum: 1, default: 1, description: 'the page to draw' },
    dpi: RENDER_OPTIONS.dpi,
  },
};

export const FORMAT_OPTIONS: OptionSpecs = Object.assign({}, ...FORMAT_NAMES.map((format) => OPTIONS[format]));

/** Returns the defined options in the order of declaration, on which a batch's fingerprints depend. Throws BAD_OPTION. */
export function parseOptions(operation: string, specs: OptionSpecs, options: object): object {
  const values = options as Record<string, unknown>;
  const undeclared = Object.keys(values).filter((name) => values[name] !== undefined && !Object.hasOwn(specs, name));
  if (undeclared.length > 0) throw new PdfError('BAD_OPTION', `${operation} has no option ${undeclared.join(', ')}`);
  for (const [name, spec] of Object.entries(specs)) {
    if (values[name] !== undefined || spec.isRequired) checkValue(name, values[name], spec);
  }
  return pickOptions(values, specs);
}

export const parseOperationOptions = (operation: Operation, options: object): OperationOptions =>
  parseOptions(operation, OPTIONS[operation], options);

/** For `toMarkdown` and `toHtml`. Their `tables` is not the boolean of that name in `OperationOptions`. */
export const pickMarkupOptions = ({ tables: _, ...options }: OperationOptions): MarkdownOptions =>
  pickOptions(options, DOCUMENT_OPTIONS);
