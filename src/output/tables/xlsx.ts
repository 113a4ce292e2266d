import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import writeExcelFile, { type Cell as SheetCell } from 'write-excel-file/universal-single-thread';
import { PdfError } from '../../model/errors.ts';
import type { PrintedNumber } from '../../model/numbers.ts';
import type { Table } from '../../model/table.ts';
import type { Value } from '../delimited.ts';
import { readNumberColumns } from './numbers.ts';
import { createSheetNames } from './sheet-names.ts';
import { toRows, type ValueOptions } from './values.ts';

/** Excel calls a workbook damaged when it is beyond these. */
const MAX = { rows: 1_048_576, columns: 16_384, characters: 32_767 };
export const COLUMN_CHARACTERS = { min: 8, max: 60, padding: 2 };

const SHARED_STRINGS_PATH = 'xl/sharedStrings.xml';

/**
 * write-excel-file deletes these characters, which would turn "1\uFFFD50" into "150", and has no hook for shared
 * strings. So each passes through it as U+E000, its hexadecimal code and a semicolon. U+E000 itself is masked too.
 */
const DELETED_CHARACTER = /[[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}\uFFFD\uE000]--[\t\n]]/gv;
const MASKED_CHARACTER = /\uE000([\da-f]+);/g;
/** XML forbids these or, for a carriage return, normalises it. XLSX writes them as `_xHHHH_`. */
const NON_XML_CHARACTER = /[[\p{Cc}\p{Cs}\uFFFE\uFFFF]--[\x7F-\x9F]]/v;

const maskCharacters = (text: string): string =>
  text.replace(DELETED_CHARACTER, (character) => `\uE000${character.codePointAt(0)?.toString(16)};`);

function unmaskCharacters(workbook: Uint8Array): Uint8Array {
  const files = unzipSync(workbook);
  // The underscore that starts an escape could otherwise complete a literal "_x0041" before it.
  const escaped = strFromU8(files[SHARED_STRINGS_PATH]).replace(/_(?=x[\da-f]{4}\uE000)/gi, '_x005F_');
  const xml = escaped.replace(MASKED_CHARACTER, (_, code: string) => {
    const character = String.fromCodePoint(Number.parseInt(code, 16));
    return NON_XML_CHARACTER.test(character) ? `_x${code.toUpperCase().padStart(4, '0')}_` : character;
  });
  return zipSync({ ...files, [SHARED_STRINGS_PATH]: strToU8(xml) });
}

/** Throws LIMIT_EXCEEDED, with `subject` in its message, if a sheet of this size would be damaged. */
export function checkSheetSize(rowCount: number, columnCount: number, texts: readonly string[], subject: string): void {
  if (rowCount <= MAX.rows && columnCount <= MAX.columns && texts.every(({ length }) => length <= MAX.characters))
    return;
  const limits = `${MAX.rows} rows, ${MAX.columns} columns and ${MAX.characters} characters in a cell`;
  throw new PdfError('LIMIT_EXCEEDED', `${subject} does not fit in XLSX, which allows ${limits}`);
}

/** The Excel format that shows a value as `number` is printed, with the separators of the reader's locale. */
function getNumberFormat(number: PrintedNumber): string {
  const { currency, decimalCount, isBracketed, isCurrencyTrailing, isGrouped, isPercent } = number;
  const digits = `${isGrouped || currency ? '#,##' : ''}${(0).toFixed(decimalCount)}${isPercent ? '%' : ''}`;
  const format = !currency ? digits : isCurrencyTrailing ? `${digits} "${currency}"` : `"${currency}"${digits}`;
  return isBracketed ? `${format};(${format})` : format;
}

/** Text is stored as text, so none of it is a formula, even after the cell is edited. */
export function buildCell(value: Value, number: PrintedNumber | null | undefined, header: boolean): SheetCell {
  if (number && typeof value === 'number') return { value, type: Number, format: getNumberFormat(number) };
  const text = String(value ?? '');
  return {
    value: maskCharacters(text),
    type: String,
    format: '@',
    wrap: text.includes('\n'),
    fontWeight: header ? 'bold' : undefined,
  };
}

function buildSheet(table: Table, name: string, options: ValueOptions) {
  const texts = table.cells.map(({ text }) => text);
  checkSheetSize(table.rows.length, table.rows[0].length, texts, `a table on page ${table.page}`);
  const values = toRows(table, options);
  const numberColumns = options.numbers ? readNumberColumns(table, options.numbers) : [];
  const data = values.map((row) => row.map((): SheetCell => null));
  const widths = values[0].map(() => COLUMN_CHARACTERS.min);
  for (const { row, col, rowSpan, colSpan, text } of table.cells) {
    const cell = buildCell(values[row][col], numberColumns[col]?.[row - table.headerRows], row < table.headerRows);
    if (options.repeatSpans || rowSpan * colSpan === 1)
      for (let r = row; r < row + rowSpan; r++) data[r].fill(cell, col, col + colSpan);
    else data[row][col] = Object.assign(cell as object, { rowSpan, columnSpan: colSpan });
    if (colSpan > 1) continue;
    for (const line of text.split('\n')) widths[col] = Math.max(widths[col], line.length + COLUMN_CHARACTERS.padding);
  }
  const columns = widths.map((width) => ({ width: Math.min(width, COLUMN_CHARACTERS.max) }));
  return { sheet: name, data, columns };
}

export async function writeWorkbook(tables: readonly Table[], options: ValueOptions): Promise<Uint8Array> {
  const names = createSheetNames(tables);
  const sheets = tables.map((table, index) => buildSheet(table, names[index], options));
  const texts = tables.flatMap(({ cells }) => cells.map(({ text }) => text));
  return writeSheets(sheets.length > 0 ? sheets : [{ sheet: 'No tables', data: [[]] }], texts);
}

/** `texts` are those of the cells, as they were before `buildCell` masked them. */
export async function writeSheets(
  sheets: { sheet: string; data: SheetCell[][] }[],
  texts: readonly string[],
): Promise<Uint8Array> {
  const workbook = new Uint8Array(await (await writeExcelFile(sheets).toBlob()).arrayBuffer());
  return texts.some((text) => text.search(DELETED_CHARACTER) >= 0) ? unmaskCharacters(workbook) : workbook;
}
