// A template with its labels indexed and its patterns compiled.
import type { ColumnTemplate, FieldTemplate, Locator, Template, ValueType } from '../../model/record.ts';
import { LabelSet } from './labels.ts';
import type { Side } from './line.ts';

export interface CompiledLocator extends Omit<Locator, 'labels' | 'pattern'> {
  labels: LabelSet | null;
  pattern: RegExp | null;
}

export interface CompiledField extends FieldTemplate {
  name: string;
  type: ValueType;
  /** The field's own, then its fallbacks. */
  locators: CompiledLocator[];
  excluded: LabelSet | null;
}

export interface CompiledColumn extends ColumnTemplate {
  name: string;
  type: NonNullable<ColumnTemplate['type']>;
}

/** What a printed column holds. */
export interface Role {
  column: CompiledColumn;
  side: Side | null;
  labels: LabelSet;
}

export const isNumeric = ({ type }: { type: ValueType }): boolean => type === 'amount' || type === 'number';

const getLocators = (field: FieldTemplate): Locator[] => [field, ...(field.fallbacks ?? [])];
const getLabels = (field: FieldTemplate): string[] => getLocators(field).flatMap(({ labels = [] }) => labels);

function compileLocator({ labels, pattern, position, region, font, range, party }: Locator): CompiledLocator {
  return {
    labels: labels ? new LabelSet(labels) : null,
    pattern: pattern === undefined ? null : new RegExp(pattern, 'du'),
    position,
    region,
    font,
    range,
    party,
  };
}

export class CompiledTemplate {
  readonly source: Template;
  readonly fields: CompiledField[];
  readonly columns: CompiledColumn[];
  readonly keyColumn: CompiledColumn | undefined;
  /** The first of its type. */
  readonly dateColumn: CompiledColumn | undefined;
  readonly textColumn: CompiledColumn | undefined;
  readonly roles: Role[];
  /** True if amounts are debits and credits, whose signs depend on the kind of account. */
  readonly hasSides: boolean;
  /** All but the headers. */
  readonly labels: LabelSet;
  readonly headerLabels: LabelSet;
  readonly summaryLabels: LabelSet;
  readonly liabilityLabels: LabelSet;

  constructor(template: Template) {
    const { ignore = [], summaryLabels = [], liabilityLabels = [] } = template;
    this.source = template;
    this.fields = Object.entries(template.fields).map(([name, field]) => ({
      ...field,
      name,
      type: field.type ?? 'text',
      locators: getLocators(field).map(compileLocator),
      excluded: field.excludedLabels ? new LabelSet(field.excludedLabels) : null,
    }));
    this.columns = Object.entries(template.columns ?? {}).map(([name, column]) => ({
      ...column,
      name,
      type: column.type ?? 'text',
    }));
    this.keyColumn = this.columns.find(({ key }) => key);
    this.dateColumn = this.columns.find(({ type }) => type === 'date');
    this.textColumn = this.columns.find(({ type }) => type === 'text');
    this.roles = this.columns.flatMap((column) => [
      { column, side: null, labels: new LabelSet(column.labels) },
      ...(column.debitLabels ? [{ column, side: 'debit' as const, labels: new LabelSet(column.debitLabels) }] : []),
      ...(column.creditLabels ? [{ column, side: 'credit' as const, labels: new LabelSet(column.creditLabels) }] : []),
    ]);
    this.hasSides = this.roles.some(({ side }) => side !== null);
    this.labels = new LabelSet([...this.fields.flatMap(getLabels), ...ignore, ...summaryLabels, ...liabilityLabels]);
    const headers = this.columns.flatMap((column) => [column.labels, column.debitLabels, column.creditLabels]);
    this.headerLabels = new LabelSet([...headers.flatMap((labels) => labels ?? []), ...ignore]);
    const amountLabels = this.fields.filter(({ type }) => type === 'amount').flatMap(getLabels);
    this.summaryLabels = new LabelSet([...summaryLabels, ...amountLabels]);
    this.liabilityLabels = new LabelSet(liabilityLabels);
  }
}
