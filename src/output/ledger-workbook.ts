import type { Cell } from 'write-excel-file/universal-single-thread';
import type { RecordValue } from '../model/record.ts';
import type { LedgerTable } from './ledger.ts';
import { buildCell, COLUMN_CHARACTERS, checkSheetSize, writeSheets } from './tables/xlsx.ts';

function buildTypedCell(value: RecordValue, type: string): Cell {
  if (value === null) return null;
  if (typeof value === 'boolean') return { value, type: Boolean };
  if (typeof value === 'number') return { value, type: Number, format: type === 'amount' ? '#,##0.00####' : undefined };
  return type === 'date' ? { value: new Date(value), type: Date, format: 'yyyy-mm-dd' } : buildCell(value, null, false);
}

/** A sheet for each of `tables`, by name, with dates as dates and amounts as numbers. */
export function writeLedgerWorkbook(tables: readonly [name: string, table: LedgerTable][]): Promise<Uint8Array> {
  const texts = tables.flatMap(([, { rows }]) => rows.flat().filter((value) => typeof value === 'string'));
  const sheets = tables.map(([sheet, { columns, rows }]) => {
    checkSheetSize(rows.length + 1, columns.length, texts, 'the ledger');
    const { min, max, padding } = COLUMN_CHARACTERS;
    const widths = columns.map(({ name }, index) =>
      rows.reduce((width, row) => Math.max(width, String(row[index] ?? '').length + padding), name.length + padding),
    );
    return {
      sheet,
      stickyRowsCount: 1,
      columns: widths.map((width) => ({ width: Math.min(max, Math.max(min, width + padding)) })),
      data: [
        columns.map(({ name }) => buildCell(name, null, true)),
        ...rows.map((row) => row.map((value, index) => buildTypedCell(value, columns[index].type))),
      ],
    };
  });
  return writeSheets(sheets, texts);
}
