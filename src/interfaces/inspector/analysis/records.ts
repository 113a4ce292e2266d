// Records with the outcome of each check, and the parts of a template that a user points at.
import { compileTemplate } from '../../../analysis/records/index.ts';
import {
  type Box,
  type DocumentRecord,
  extractRecords,
  type FieldTemplate,
  type PlacedText,
  type Template,
  type TemplateCheck,
  type TemplateName,
} from '../../../index.ts';
import { growBox, intersects, roundBox } from '../../../model/box.ts';
import { listEntries } from '../../../output/ledger.ts';
import { formatLedger } from '../../../output/ledger-formats.ts';
import type { Results } from './results.ts';

export interface CheckOutcome {
  /** Such as `net + tax = total`. */
  formula: string;
  status: 'holds' | 'fails' | 'skipped';
  /** The fields that it compares. `rows` stands for the rows. */
  fields: string[];
}

export interface CheckedRecord extends DocumentRecord {
  checks: CheckOutcome[];
}

const formatTerm = (term: string): string => term.replace(/^rows\.(.*)/, 'Σ $1');

/** `record` has the hidden fields too. A check runs if the values that it needs were found. Null if it does not apply. */
function evaluateCheck(check: TemplateCheck, keyColumn: string, record: DocumentRecord): CheckOutcome | null {
  const { fields, rows, diagnostics } = record;
  const hasValue = (term: string): boolean =>
    term.startsWith('rows.') ? rows.some((row) => row[term.slice('rows.'.length)] !== null) : fields[term] !== null;
  const buildOutcome = (formula: string, code: string, names: string[], hasRun: boolean): CheckOutcome => {
    const fails = diagnostics.some(
      (it) =>
        it.code === code &&
        it.fields.length === names.length &&
        names.slice(0, -1).every((name, i) => it.fields[i] === name),
    );
    return { formula, fields: names, status: fails ? 'fails' : hasRun ? 'holds' : 'skipped' };
  };
  if ('sum' in check) {
    const { sum, equals, unless, adjustments = [] } = check;
    if (unless?.some(hasValue)) return null;
    const targets = equals.some(hasValue) ? equals.filter(hasValue) : equals;
    const adjusted = adjustments.filter((name) => !sum.includes(name) && hasValue(name)).map((name) => ` ± ${name}`);
    // A term that is among the adjustments may have been left out.
    const added = sum
      .slice(1)
      .map((term) => (adjustments.includes(term) ? ` (+ ${formatTerm(term)})` : ` + ${formatTerm(term)}`));
    const formula = `${formatTerm(sum[0])}${added.join('')}${adjusted.join('')} = ${targets.map(formatTerm).join(' or ')}`;
    const names = [...sum, targets[0]].map((term) => (term.startsWith('rows.') ? 'rows' : term));
    const outcome = buildOutcome(formula, 'SUM_MISMATCH', names, hasValue(sum[0]) && equals.some(hasValue));
    // With several targets, the record does not say which one the sum equals.
    return targets.length > 1 ? { ...outcome, fields: names.slice(0, -1) } : outcome;
  }
  if ('balance' in check) {
    const balanceCount = rows.filter((row) => row[check.balance] !== null).length;
    const hasRun = balanceCount + Number(check.start !== undefined && hasValue(check.start)) > 1;
    return buildOutcome(`${check.balance} changes by ${keyColumn} in each row`, 'BALANCE_MISMATCH', ['rows'], hasRun);
  }
  if (check.advisory) return null;
  const hasRun = rows.some((row) => check.product.every((name) => row[name] !== null));
  return buildOutcome(`${check.product.join(' × ')} = ${keyColumn} in each row`, 'PRODUCT_MISMATCH', ['rows'], hasRun);
}

export async function readCheckedRecords(
  { bytes, options }: Results,
  template: TemplateName | Template,
): Promise<CheckedRecord[]> {
  const { source } = await compileTemplate(template);
  const records = await extractRecords(bytes, template, options);
  const entries = Object.entries(source.fields);
  const fields = Object.fromEntries(entries.map(([name, field]) => [name, { ...field, hidden: false }]));
  const hasHidden = entries.some(([, { hidden }]) => hidden);
  const complete = hasHidden ? await extractRecords(bytes, { ...source, fields }, options) : records;
  const [keyColumn = ''] = Object.entries(source.columns ?? {}).find(([, { key }]) => key) ?? [];
  return records.map((record, index) => {
    const withHidden = { ...record, fields: complete[index].fields };
    const checks: CheckOutcome[] = [];
    const summedTerms = new Set<string>();
    for (const check of source.checks ?? []) {
      const terms = 'sum' in check ? check.sum : [];
      // As in the solver, a column that is a term of a sum that holds is not checked again by itself.
      if (terms.length === 1 && terms[0].startsWith('rows.') && summedTerms.has(terms[0])) continue;
      const outcome = evaluateCheck(check, keyColumn, withHidden);
      if (outcome) checks.push(outcome);
      if (outcome?.status === 'holds') for (const term of terms) summedTerms.add(term);
    }
    return { ...record, checks };
  });
}

export async function exportLedger(
  { bytes, options }: Results,
  file: string,
  template: TemplateName | Template,
  format: 'csv' | 'xlsx',
): Promise<string | Uint8Array> {
  const entries = listEntries({ file, records: await extractRecords(bytes, template, options), error: null });
  return formatLedger(entries, (await compileTemplate(template)).source, format);
}

/** From the most specific. */
const TYPES = ['date', 'amount', 'number', 'id', 'text'] as const;
/** A value is at least this ratio of the text that was pointed at: `12 High Street` is no number. */
const MIN_TYPED_RATIO = 0.6;
/** The next file's value may be a little longer, or set a little differently. */
const REGION_MARGIN_PT = 3;
const MONEY = /[.,]\d\d\b|\p{Sc}/u;

/**
 * The field that reads `value`: by `label` if that finds it, or else by its region. Each type and position is tried
 * on the page, so the field is known to work. Null if none reads it.
 */
export async function inferField(
  { bytes, options }: Results,
  page: number,
  label: string | null,
  value: PlacedText,
): Promise<FieldTemplate | null> {
  const region: Box = roundBox(growBox(value, REGION_MARGIN_PT));
  const byLabel =
    label === null
      ? []
      : [undefined, 'right' as const, 'below' as const].map((position) => ({ labels: [label], position }));
  const types = TYPES.filter(
    (type) => (type !== 'amount' || MONEY.test(value.text)) && (type !== 'number' || !/^0\d|^\d{5,}$/.test(value.text)),
  );
  const trials = [...byLabel, { region }].flatMap((locator) =>
    types.map((type): FieldTemplate => ({ type, ...locator })),
  );
  const fields = Object.fromEntries(trials.map((field, index) => [`trial${index}`, field]));
  const [{ sources }] = await extractRecords(bytes, { fields }, { ...options, pages: page });
  const readsValue = (_: FieldTemplate, index: number): boolean => {
    const source = sources.fields[`trial${index}`];
    if (!source || !('box' in source) || !intersects(growBox(source.box, -1), value)) return false;
    return source.text.length >= MIN_TYPED_RATIO * value.text.length;
  };
  const field = trials.find(readsValue);
  return field?.region ? { ...field, region: { ...region, page } } : (field ?? null);
}
