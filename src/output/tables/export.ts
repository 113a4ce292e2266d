import { checkOptions, checkValue } from '../../model/option-checks.ts';
import { TABLE_EXPORT_OPTIONS } from '../../model/options/output.ts';
import type { Result } from '../../model/result.ts';
import { checkResult } from '../../model/result-check.ts';
import type { Table } from '../../model/table.ts';
import { toJsonLine } from '../control-characters.ts';
import { type DelimitedOptions, toDelimited } from '../delimited.ts';
import { Output } from '../output.ts';
import { getSyntax, type TableStyle, writeTable } from './markup.ts';
import { checkTable, toRecords, toRows, type ValueOptions } from './values.ts';

/** One table, several, or all those of a result. */
export type Tables = Table | readonly Table[] | Result;

export interface CsvOptions extends ValueOptions, DelimitedOptions {}

function toList(source: Tables, options: ValueOptions): readonly Table[] {
  checkOptions<CsvOptions & TableMarkupOptions>(options, TABLE_EXPORT_OPTIONS);
  if (!Array.isArray(source) && 'formatVersion' in Object(source)) {
    checkResult(source as Result);
    return (source as Result).tables;
  }
  const tables = [source].flat() as Table[];
  tables.forEach(checkTable);
  return tables;
}

/** An empty line separates tables. */
export const toCsv = (tables: Tables, options: CsvOptions = {}): string =>
  toList(tables, options)
    .map((table) => toDelimited(toRows(table, options), options))
    .join('\n');

export const toTsv = (tables: Tables, options: Omit<CsvOptions, 'delimiter'> = {}): string =>
  toCsv(tables, { ...options, delimiter: '\t' });

/** A workbook with a sheet for each table, and spanning cells merged. */
export async function toXlsx(tables: Tables, options: ValueOptions = {}): Promise<Uint8Array> {
  const list = toList(tables, options);
  return (await import('./xlsx.ts')).writeWorkbook(list, options);
}

export interface TableMarkupOptions extends Pick<ValueOptions, 'repeatSpans'> {
  /** Of Markdown. `auto`, the default, writes pipes, or HTML for a table with spanning cells. */
  tableStyle?: TableStyle;
  /** An alias of `tableStyle`. */
  tables?: TableStyle;
}

function withSpansRepeated(table: Table): Table {
  const cells = table.cells.flatMap((cell) =>
    Array.from({ length: cell.rowSpan * cell.colSpan }, (_, position) => ({
      ...cell,
      row: cell.row + Math.floor(position / cell.colSpan),
      col: cell.col + (position % cell.colSpan),
      rowSpan: 1,
      colSpan: 1,
    })),
  );
  return { ...table, cells: cells.sort((a, b) => a.row - b.row || a.col - b.col) };
}

export function tablesToMarkdown(tables: Tables, options: TableMarkupOptions = {}): string {
  const list = toList(tables, options);
  const markup = list.map((source) => {
    const out = new Output();
    const table = options.repeatSpans ? withSpansRepeated(source) : source;
    writeTable(out, table, getSyntax(table, options.tableStyle ?? options.tables ?? 'auto'));
    return `${out.text}\n`;
  });
  return markup.join('\n');
}

/** A `<table>` element for each table. */
export const tablesToHtml = (tables: Tables, options: Pick<ValueOptions, 'repeatSpans'> = {}): string =>
  tablesToMarkdown(tables, { ...options, tables: 'html' });

export const TABLE_FORMATS = ['csv', 'tsv', 'xlsx', 'html', 'markdown', 'json', 'records'] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

/** The contents of a file in a format that is chosen at run time. Only `xlsx` gives bytes. */
export async function exportTables(
  source: Tables,
  format: TableFormat,
  options: CsvOptions & TableMarkupOptions = {},
): Promise<string | Uint8Array> {
  checkValue('format', format, { choices: TABLE_FORMATS });
  const tables = toList(source, options);
  if (format === 'json' || format === 'records') {
    const data = tables.map((table) => {
      const { page, caption, title = null, units = null } = table;
      return format === 'json'
        ? { ...table, rows: toRows(table, options) }
        : { page, caption, title, units, records: toRecords(table, options) };
    });
    return toJsonLine(data);
  }
  return { csv: toCsv, tsv: toTsv, xlsx: toXlsx, html: tablesToHtml, markdown: tablesToMarkdown }[format](
    tables,
    options,
  );
}
