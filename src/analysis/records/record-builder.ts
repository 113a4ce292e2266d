// Builds one record from its lines: finds candidates and readings, lets the checks choose, and reports what is doubtful.
import type { DocumentRecord, RecordDiagnostic, RecordValue } from '../../model/record.ts';
import { type Candidate, COST, preferColumnLabels } from './candidate.ts';
import { CandidateFinder } from './candidate-finder.ts';
import { computeFieldValue, type Solution, Solver } from './checks.ts';
import { type CompiledField, type CompiledTemplate, isNumeric } from './compiled-template.ts';
import { getCurrencyCode, resolveSharedSign } from './currencies.ts';
import type { Calendar } from './dates.ts';
import { addDebitBalances } from './debit-balances.ts';
import { fromDecimal } from './decimal.ts';
import type { Header } from './headers.ts';
import { buildSource, type DateToken, type Line, type Token } from './line.ts';
import { generateReadings, type Reading } from './readings.ts';
import { classifySummary } from './summary-lines.ts';
import { TRUE_WORD } from './typed-values.ts';

/** A rival with another value, whose cost is within this of the best, makes a field ambiguous. */
const MAX_RIVAL_COST_GAP = 0.35;

/** A transaction may be dated a few days before the period in which it is booked. */
const PERIOD_TOLERANCE_MS = 10 * 86_400_000;

const parseDates = (dates: RecordValue[]): number[] => dates.filter((date) => typeof date === 'string').map(Date.parse);

export class RecordBuilder {
  readonly #lines: readonly Line[];
  readonly #template: CompiledTemplate;
  readonly #calendar: Calendar;
  readonly #candidates: Map<string, Candidate[]>;
  readonly #solution: Solution;
  readonly #ambiguousDates = new Map<string, DateToken>();
  /** The numbers of the pages that have dated rows, of which the solution has none. */
  readonly #skippedPages: ReadonlySet<number>;
  /** What a date without a year is near to. */
  #referenceTime: number | null;

  constructor(
    lines: readonly Line[],
    headers: readonly Header[],
    template: CompiledTemplate,
    calendar: Calendar,
    previous: DocumentRecord | undefined,
  ) {
    this.#lines = lines;
    this.#template = template;
    this.#calendar = calendar;
    const readings = generateReadings(lines, headers, template);
    const first = readings.next().value ?? null;
    const rows = first && (!first.isInferred || template.dateColumn) ? first.rows : [];
    // A row of labels over their values may look like a header.
    const usedHeaders = rows.length > 0 ? new Set(rows.map(({ header }) => header)) : headers;
    const tableLines = [
      ...Array.from(usedHeaders).flatMap((header) => header.lines),
      ...rows.flatMap(({ cells }) => [...cells.values()].flat().map(({ line }) => line)),
    ].filter((line) => !line.amounts.some(({ isMoney }) => isMoney) || !classifySummary(line, template));
    const finder = new CandidateFinder(lines, new Set(tableLines));
    this.#candidates = new Map(
      template.fields.map((field) => {
        const found = finder.find(field);
        return [field.name, template.hasSides && isNumeric(field) ? addDebitBalances(found, headers, template) : found];
      }),
    );
    preferColumnLabels([...this.#candidates.values()]);
    this.#solution = this.#chooseSolution(first, readings);
    const readPages = new Set(this.#solution.reading.rows.map(({ line }) => line.page));
    const datedRows = rows.filter(({ cells }) => template.dateColumn && cells.has(template.dateColumn.name));
    this.#skippedPages = new Set(datedRows.flatMap(({ line: { page } }) => (readPages.has(page) ? [] : page.number)));
    this.#referenceTime = null;
    this.#referenceTime = this.#findReferenceTime(previous);
  }

  /** The first reading that the checks confirm, or else the one that fails least. */
  #chooseSolution(first: Reading | null, others: Iterator<Reading, void>): Solution {
    const solver = new Solver(this.#template, this.#candidates, this.#lines);
    const hasChecks = Boolean(this.#template.source.checks?.length);
    let best: Solution | null = null;
    let strained: Solution | null = null;
    for (let reading = first; reading; reading = others.next().value ?? null) {
      const solution = solver.solve(reading);
      const isConfirmed = solution.confirmed.has('rows');
      if (
        isConfirmed &&
        solution.failures.every(({ code, fields }) => code === 'PRODUCT_MISMATCH' || !fields.includes('rows'))
      ) {
        if (!solution.isStrained) return solution;
        strained ??= solution;
      }
      // Without a header or a check, only dates show that lines are rows.
      if (reading.isInferred && !isConfirmed && (best || !this.#template.dateColumn)) continue;
      // Another reading must do better than to choose cheaper field values.
      if (!best || solution.cost < best.cost - COST.fallback) best = solution;
      if (!hasChecks) break;
    }
    return (
      strained ??
      best ??
      solver.solve({ rows: [], numbers: new Map(), creditSign: first?.creditSign ?? 1, isInferred: false })
    );
  }

  /** The middle of the record's own dates, or else its first full date, or that of the record before. */
  #findReferenceTime(previous: DocumentRecord | undefined): number | null {
    const dateFields = this.#template.fields.filter(({ type }) => type === 'date');
    const own = parseDates(dateFields.map((field) => this.#getValue(field, this.#choose(field))));
    if (own.length > 0) return (Math.min(...own) + Math.max(...own)) / 2;
    const printed = this.#lines.flatMap(({ dates }) => dates).find(({ year }) => year !== null);
    const inherited = dateFields.map(({ name }) => previous?.fields[name] ?? null);
    return parseDates([...inherited, printed ? this.#calendar.format(printed, null) : null])[0] ?? null;
  }

  #choose(field: CompiledField): Candidate | null {
    const chosen = this.#solution.choices.get(field.name);
    if (chosen !== undefined) return chosen;
    const isUsable = (candidate: Candidate): boolean =>
      !(isNumeric(field) && candidate.tokens.length > 1) && this.#getValue(field, candidate) !== null;
    return this.#candidates.get(field.name)?.find(isUsable) ?? null;
  }

  #getValue(field: CompiledField, candidate: Candidate | null): RecordValue {
    if (!candidate) return null;
    const [token] = candidate.tokens;
    if (isNumeric(field))
      return fromDecimal(computeFieldValue(candidate, this.#template, this.#solution.reading.creditSign));
    if (field.type === 'boolean') return TRUE_WORD.test(token.text);
    if (field.type === 'date') return this.#calendar.format(token as DateToken, this.#referenceTime);
    if (field.type !== 'currency') return buildSource(candidate.tokens).text;
    const code = getCurrencyCode(token.text);
    return code.length > 1 ? code : resolveSharedSign(code, this.#lines);
  }

  /** Every value that is printed for `name`, from the most likely on. */
  listValues(name: string): RecordValue[] {
    const field = this.#template.fields.find((other) => other.name === name);
    return field ? (this.#candidates.get(name) ?? []).map((candidate) => this.#getValue(field, candidate)) : [];
  }

  build(previous: DocumentRecord | undefined): DocumentRecord {
    const pages = [...new Set(this.#lines.map(({ page }) => page.number))];
    const record: DocumentRecord = {
      fields: {},
      rows: [],
      sources: { fields: {}, rows: [] },
      diagnostics: [],
      pages,
      warnings: [],
    };
    const taken = new Set<string>();
    // A text that one field has by its label is not another's by a fallback.
    for (const field of this.#template.fields.filter(({ type }) => type === 'text')) {
      const candidate = this.#choose(field);
      if (candidate?.label) taken.add(candidate.tokens[0].text);
    }
    for (const field of this.#template.fields.filter(({ hidden }) => !hidden)) {
      const { name } = field;
      if (field.type === 'text') {
        const isFree = ({ label, cost, tokens }: Candidate) =>
          label || cost < COST.fallback || !taken.has(tokens[0].text);
        this.#candidates.set(name, this.#candidates.get(name)?.filter(isFree) ?? []);
      }
      const candidate = this.#choose(field);
      record.fields[name] = this.#getValue(field, candidate);
      if (candidate) {
        record.sources.fields[name] = buildSource(candidate.tokens, isNumeric(field) ? ' + ' : ' ');
        if (field.type === 'date') this.#noteDate(name, candidate.tokens[0]);
        record.diagnostics.push(...this.#findRival(field, candidate), ...findClippedText(name, candidate));
      }
    }
    this.#addRows(record);
    if (previous && this.#sharesPeriod(record, previous)) {
      for (const { name, inherited } of this.#template.fields) {
        if (!inherited || record.sources.fields[name] || !previous.sources.fields[name]) continue;
        record.fields[name] = previous.fields[name];
        record.sources.fields[name] = { ...previous.sources.fields[name] };
      }
    }
    record.diagnostics = this.#diagnose(record);
    return record;
  }

  /** False if a date of `record` is outside the period that it would inherit, as after a statement of another bank. */
  #sharesPeriod(record: DocumentRecord, previous: DocumentRecord): boolean {
    const { fields, dateColumn } = this.#template;
    const names = fields.filter(({ type, inherited }) => type === 'date' && inherited).map(({ name }) => name);
    const period = parseDates(names.map((name) => previous.fields[name]));
    if (period.length < 2) return true;
    const [start, end] = [Math.min(...period) - PERIOD_TOLERANCE_MS, Math.max(...period) + PERIOD_TOLERANCE_MS];
    const rowDates = dateColumn ? record.rows.map((row) => row[dateColumn.name]) : [];
    return parseDates([...names.map((name) => record.fields[name]), ...rowDates]).every(
      (time) => time >= start && time <= end,
    );
  }

  #noteDate(name: string, token: Token): void {
    if (this.#calendar.isAmbiguous(token as DateToken)) this.#ambiguousDates.getOrInsert(name, token as DateToken);
  }

  #findRival(field: CompiledField, chosen: Candidate): RecordDiagnostic[] {
    const { confirmed, failures } = this.#solution;
    if (confirmed.has(field.name) || failures.some(({ fields }) => fields.includes(field.name)) || !field.required)
      return [];
    const value = this.#getValue(field, chosen);
    if (chosen.label && chosen.cost > COST.uncertain) {
      const message = `${field.name} is given as ${JSON.stringify(value)}, but its label "${chosen.label.line.getCell(chosen.label).text}" may mean something else`;
      return [{ code: 'FIELD_AMBIGUOUS', message, fields: [field.name] }];
    }
    const rival = this.#candidates.get(field.name)?.find((other) => {
      // The same label is expected to have the same value on every page.
      const isRepeat = other.label?.key === chosen.label?.key && other.label?.line.page !== chosen.label?.line.page;
      const maxGap = MAX_RIVAL_COST_GAP + (isRepeat && !isNumeric(field) ? COST.laterPage : 0);
      if (Math.abs(other.cost - chosen.cost) > maxGap || other.tokens.length > 1) return false;
      return ![value, null].includes(this.#getValue(field, other));
    });
    if (!rival) return [];
    const { text, page } = buildSource(rival.tokens);
    const message = `${field.name} is given as ${JSON.stringify(value)}, but may be "${text}" on page ${page}`;
    return [{ code: 'FIELD_AMBIGUOUS', message, fields: [field.name] }];
  }

  #addRows(record: DocumentRecord): void {
    const { rows, numbers } = this.#solution.reading;
    const above = new Map<string, Token[]>();
    for (const [index, { cells }] of rows.entries()) {
      const values: DocumentRecord['rows'][number] = {};
      const sources: DocumentRecord['sources']['rows'][number] = {};
      for (const column of this.#template.columns) {
        const { name } = column;
        const tokens = cells.get(name) ?? (column.inherited ? above.get(name) : undefined);
        values[name] = null;
        if (!tokens) continue;
        above.set(name, tokens);
        const source = buildSource(tokens);
        if (isNumeric(column)) values[name] = numbers.get(name)?.[index] ?? record.rows.at(-1)?.[name] ?? null;
        else if (column.type !== 'date') values[name] = source.text;
        else {
          values[name] = this.#calendar.format(tokens[0] as DateToken, this.#referenceTime);
          this.#noteDate('rows', tokens[0]);
        }
        if (values[name] !== null) sources[name] = source;
      }
      record.rows.push(values);
      record.sources.rows.push(sources);
    }
  }

  #diagnose({ fields, rows, diagnostics }: DocumentRecord): RecordDiagnostic[] {
    const { source, dateColumn, hasSides } = this.#template;
    const { failures, confirmed } = this.#solution;
    const required = this.#template.fields.filter((field) => field.required && !field.hidden).map(({ name }) => name);
    const missing = required.filter((name) => fields[name] === null);
    const isEmpty = Object.values(fields).every((value) => value === null) && rows.length === 0;
    if (isEmpty || (2 * missing.length > required.length && !confirmed.has('rows'))) {
      const cause = this.#lines.length === 0 ? 'it has no text' : `found no ${missing.join(', ') || 'field'}`;
      const message = `the document does not match the template${source.name ? ` "${source.name}"` : ''}: ${cause}`;
      return [{ code: 'TEMPLATE_MISMATCH', message, fields: [...Object.keys(fields), 'rows'] }];
    }
    const found = [...diagnostics];
    for (const failure of failures) {
      found.push({
        ...failure,
        fields: failure.fields.filter((name) => name === 'rows' || Object.hasOwn(fields, name)),
      });
    }
    if (missing.length > 0)
      found.push({ code: 'FIELD_MISSING', message: `found no ${missing.join(', ')}`, fields: missing });
    const undatedCount = dateColumn?.inherited ? rows.filter((row) => row[dateColumn.name] === null).length : 0;
    if (undatedCount > 0) {
      const message = `${undatedCount} of ${rows.length} rows have no valid date, or none whose year is known`;
      found.push({ code: 'FIELD_MISSING', message, fields: ['rows'] });
    }
    if (this.#skippedPages.size > 0) {
      const message = `the rows on page ${[...this.#skippedPages].join(', ')} are left out, since the checks hold without them; they may be another record's`;
      found.push({ code: 'UNCHECKED', message, fields: ['rows'] });
    }
    const [ambiguous] = this.#ambiguousDates.values();
    if (ambiguous) {
      const message = `nothing shows whether the day or the month comes first in "${ambiguous.text}"; it is read as ${this.#calendar.format(ambiguous, this.#referenceTime)}`;
      found.push({ code: 'DATE_AMBIGUOUS', message, fields: [...this.#ambiguousDates.keys()] });
    }
    if (source.checks?.some((check) => !('product' in check)) && failures.length === 0) {
      const numeric = this.#template.fields.filter(
        (field) => isNumeric(field) && typeof fields[field.name] === 'number',
      );
      const amounts = numeric.map(({ name }) => name);
      const unchecked = confirmed.size === 0 ? amounts : [];
      // An account without transactions has equal balances, which a sum check confirms.
      if (!confirmed.has('rows') && (rows.length > 0 || hasSides)) unchecked.push('rows');
      const message = `no check could be run on ${unchecked.join(', ')}, since the values to compare with were not found`;
      if (unchecked.length > 0) found.push({ code: 'UNCHECKED', message, fields: unchecked });
    }
    return found;
  }
}

/** A box that is too narrow for a value cuts it off, and the file still has the rest. */
function findClippedText(name: string, { tokens }: Candidate): RecordDiagnostic[] {
  const { line, to, text } = tokens[tokens.length - 1];
  const rest = line.words.find((word) => word.to === to)?.clippedText;
  if (!rest) return [];
  const message = `${name} is cut off after "${text}"; the page hides the rest, "${rest}"`;
  return [{ code: 'FIELD_AMBIGUOUS', message, fields: [name] }];
}
