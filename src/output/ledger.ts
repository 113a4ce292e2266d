// The records of many files as one table.
import type { DocumentRecord, RecordValue, Template } from '../model/record.ts';

/** The records of a file, or why it could not be read. */
export interface LedgerFile {
  file: string;
  records: DocumentRecord[];
  error: { code: string; message: string } | null;
}

export type LedgerStatus = 'ok' | 'check' | 'failed';

export interface LedgerEntry extends Partial<DocumentRecord> {
  file: string;
  status: LedgerStatus;
  error?: NonNullable<LedgerFile['error']>;
}

/** A line for each record, or for each of its rows. */
export type LedgerUnit = 'record' | 'row';

export interface LedgerTable {
  columns: { name: string; type: string }[];
  rows: RecordValue[][];
}

/** An entry for each record, and for each file that failed. */
export function listEntries({ file, records, error }: LedgerFile): LedgerEntry[] {
  if (error) return [{ file, status: 'failed', error }];
  return records.map((record) => {
    const status = record.diagnostics.length + record.warnings.length > 0 ? 'check' : 'ok';
    return { file, status, ...record };
  });
}

/** Why `entry` needs a look; empty if it does not. */
export const listNotes = ({ error, diagnostics = [], warnings = [] }: LedgerEntry): string[] =>
  [...(error ? [error] : []), ...diagnostics, ...warnings].map(({ code, message }) => `${code}: ${message}`);

/** Rows with dates are transactions, each of which is an entry in the books. */
export const getDefaultUnit = ({ columns = {} }: Template): LedgerUnit =>
  Object.values(columns).some(({ type }) => type === 'date') ? 'row' : 'record';

const FIXED_NAMES = ['file', 'page', 'status', 'notes'];

export function buildLedgerTable(entries: readonly LedgerEntry[], template: Template, unit: LedgerUnit): LedgerTable {
  const columns = Object.entries(unit === 'row' ? (template.columns ?? {}) : {});
  // A total that is repeated on each row would be counted many times.
  const fields = Object.entries(template.fields).filter(
    ([, { hidden, type }]) => !hidden && (unit === 'record' || (type !== 'amount' && type !== 'number')),
  );
  const takenNames = [...FIXED_NAMES, ...columns.map(([name]) => name)];
  const rows = entries.flatMap((entry) => {
    const buildRow = (row: DocumentRecord['rows'][number] | undefined, index: number): RecordValue[] => {
      const source = Object.values((row && entry.sources?.rows[index]) ?? {}).find((other) => 'page' in other);
      return [
        entry.file,
        source?.page ?? entry.pages?.[0] ?? null,
        entry.status,
        ...fields.map(([name]) => entry.fields?.[name] ?? null),
        ...columns.map(([name]) => row?.[name] ?? null),
        listNotes(entry).join('; ') || null,
      ];
    };
    return unit === 'row' && entry.rows?.length ? entry.rows.map(buildRow) : [buildRow(undefined, 0)];
  });
  return {
    columns: [
      { name: 'file', type: 'text' },
      { name: 'page', type: 'number' },
      { name: 'status', type: 'text' },
      ...fields.map(([name, { type = 'text' }]) => ({
        name: takenNames.includes(name) ? `fields.${name}` : name,
        type,
      })),
      ...columns.map(([name, { type = 'text' }]) => ({
        name: FIXED_NAMES.includes(name) ? `rows.${name}` : name,
        type,
      })),
      { name: 'notes', type: 'text' },
    ],
    rows,
  };
}
