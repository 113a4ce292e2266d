import type { Template } from '../model/record.ts';
import { toDelimited } from './delimited.ts';
import { buildLedgerTable, getDefaultUnit, type LedgerEntry, type LedgerUnit } from './ledger.ts';

/** The ledger as a file. A workbook has a sheet for each unit, and `unit` is the first. */
export async function formatLedger(
  entries: readonly LedgerEntry[],
  template: Template,
  format: 'csv' | 'tsv' | 'xlsx',
  unit: LedgerUnit = getDefaultUnit(template),
): Promise<string | Uint8Array> {
  if (format === 'xlsx') {
    const units: LedgerUnit[] = !template.columns ? ['record'] : unit === 'row' ? ['row', 'record'] : ['record', 'row'];
    const { writeLedgerWorkbook } = await import('./ledger-workbook.ts');
    return writeLedgerWorkbook(
      units.map((each) => [each === 'row' ? 'Rows' : 'Records', buildLedgerTable(entries, template, each)]),
    );
  }
  const { columns, rows } = buildLedgerTable(entries, template, unit);
  const values = rows.map((row) => row.map((value) => (typeof value === 'boolean' ? String(value) : value)));
  return toDelimited([columns.map(({ name }) => name), ...values], { delimiter: format === 'tsv' ? '\t' : ',' });
}
