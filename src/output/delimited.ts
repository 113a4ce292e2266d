import papa from 'papaparse';
import { replaceControlCharacters } from './control-characters.ts';

export type Value = string | number | null;

export interface DelimitedOptions {
  /** Default a comma. */
  delimiter?: string;
  /** Put `'` before text that a spreadsheet would run as a formula. Default true. */
  escapeFormulas?: boolean;
}

const FORMULA_START = /^\s*[-+=@－＋＝＠]/;
/** Signed numbers such as -5.2, -$3, -1e-5, -0.4** and -0.3 (0.1) can name no function, cell or program. */
const SIGNED_FIGURE = /^[-+](?:[-+\d\s.,;'%()[\]*±–−†‡\p{Sc}]*|[\d.]+e[-+]?\d+)$/iu;
const ARITHMETIC = /[\d)%.]\s?(?:[-+]|\*\s?[-+(\d.])|\s\s[-+*]/;

const isFormula = (text: string): boolean =>
  FORMULA_START.test(text) && (!SIGNED_FIGURE.test(text) || ARITHMETIC.test(text));

/** A spreadsheet may split at its locale's separator, which would start a formula inside an unquoted cell. */
const NEEDS_QUOTES = /[,;\t]\s*[-+=@]/;

/** RFC 4180 with line feeds. */
export function toDelimited(
  rows: Value[][],
  { delimiter = ',', escapeFormulas = true }: DelimitedOptions = {},
): string {
  const guarded = (value: Value): Value =>
    escapeFormulas && typeof value === 'string' && isFormula(value) ? `'${value}` : (value ?? '');
  // An empty line would end the table.
  const isOneColumn = rows[0]?.length === 1;
  const quotes = (value: Value): boolean => (isOneColumn && value === '') || NEEDS_QUOTES.test(String(value));
  const cells = rows.map((row) =>
    row.map((value) => guarded(typeof value === 'string' ? replaceControlCharacters(value) : value)),
  );
  return rows.length === 0 ? '' : `${papa.unparse(cells, { delimiter, newline: '\n', quotes })}\n`;
}
