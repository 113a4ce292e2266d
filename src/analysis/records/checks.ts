// Runs a template's checks on one reading, and chooses the field values that satisfy them.
import type { BalanceCheck, ProductCheck, RecordDiagnostic, SumCheck } from '../../model/record.ts';
import { type Candidate, COST } from './candidate.ts';
import type { CompiledTemplate } from './compiled-template.ts';
import { formatDecimal, getMagnitude, sumDecimals, toDecimal } from './decimal.ts';
import type { AmountToken, Line } from './line.ts';
import { applySide, getAmount, isProduct, type Reading } from './readings.ts';

export interface Solution {
  reading: Reading;
  /** The fields that a check has decided. Null means that the field is better left empty. */
  choices: Map<string, Candidate | null>;
  /** The fields, and `rows`, that a check confirms. */
  confirmed: Set<string>;
  /** The terms of the sums that hold. A later check of one of their columns alone has nothing to add. */
  summed: Set<string>;
  failures: RecordDiagnostic[];
  /** The lines of the reading's rows, whose amounts are no field's. */
  rowLines: ReadonlySet<Line>;
  /** A check holds, but only with an adjustment, an inferred field, or with fields in an unusual order. */
  isStrained: boolean;
  /** The lowest wins. */
  cost: number;
}

/** More than the cost of any candidate, so that arithmetic overrules labels. */
const CHECK_COST = 20;
/** Between the cost of a first fallback and that of a second. */
const EMPTY_COST = 5;
const ADJUSTMENT_COST = 2.5;
/** For a term that is left out, such as a tax that the prices include. With a first fallback, less than EMPTY_COST. */
const OMISSION_COST = 1.5;
/** That several amounts add up is better evidence than that one is printed twice. */
const FULL_SUM_GAIN = 3;
/** Less than EMPTY_COST, so that a printed tax and an inferred net beat no tax and a subtotal that equals the total. */
const INFERENCE_COST = 4.75;
const MAX_CANDIDATE_COUNT = 8;
/** Of field values, for one check. */
const MAX_COMBINATION_COUNT = 5000;
const MAX_ADJUSTMENT_COUNT = 5;
const MAX_LISTED_ROW_COUNT = 5;
const ROWS_PREFIX = 'rows.';

const getFieldName = (term: string): string => (term.startsWith(ROWS_PREFIX) ? 'rows' : term);

export function computeFieldValue({ tokens }: Candidate, template: CompiledTemplate, creditSign: number): bigint {
  const amounts = tokens as AmountToken[];
  return sumDecimals(amounts.map((amount) => (template.hasSides ? applySide(amount, creditSign) : amount.value)));
}

interface Option {
  candidate: Candidate | null;
  value: bigint | null;
  cost: number;
  /** No label names it; only the check in progress does. */
  isInferred?: boolean;
}

/** How one choice of values fares in a sum check. */
interface Outcome {
  /** The field or column that the sum is compared with. */
  name: string;
  target: Option;
  options: Option[];
  sum: bigint;
  status: 'holds' | 'fails' | 'skipped';
  cost: number;
}

/** `allowed` are the differences that adjustments explain, and the term at `optional` may be left out. */
function evaluateSum(
  name: string,
  target: Option,
  options: Option[],
  allowed: ReadonlySet<bigint>,
  optional: number,
): Outcome | null {
  // One printed value cannot be on both sides.
  if (options.some(({ candidate }) => candidate && candidate.tokens[0] === target.candidate?.tokens[0])) return null;
  const expected = target.value ?? 0n;
  const sum = options.reduce((total, { value }) => total + (value ?? 0n), 0n);
  // A credit note may print its rows with one sign and its totals with the other.
  const isOpposite = options.length === 1 && allowed.has(expected + sum);
  const holdsWithout = optional > 0 && allowed.has(expected - sum + (options[optional].value ?? 0n));
  const holds = allowed.has(expected - sum) || isOpposite || holdsWithout;
  const status = options[0].value === null ? 'skipped' : holds ? 'holds' : 'fails';
  const hasParts = [...options, target].some(({ candidate }) => candidate && candidate.tokens.length > 1);
  if (hasParts && (status !== 'holds' || holdsWithout)) return null;
  const isExact = expected === sum || (holdsWithout && expected === sum - (options[optional].value ?? 0n));
  let cost = options.reduce((total, option) => total + option.cost, target.cost);
  if (status === 'holds') cost += (isExact ? 0 : ADJUSTMENT_COST) - CHECK_COST;
  else if (status === 'fails') cost += CHECK_COST;
  if (holdsWithout && options[optional].value) cost += OMISSION_COST;
  else if (status === 'holds' && options.length > 1 && options.every(({ value }) => value)) cost -= FULL_SUM_GAIN;
  return { name, target, options, sum, status, cost };
}

export class Solver {
  readonly #template: CompiledTemplate;
  readonly #candidates: ReadonlyMap<string, readonly Candidate[]>;
  readonly #lines: readonly Line[];
  #amounts: Map<bigint, AmountToken[]> | undefined;

  constructor(
    template: CompiledTemplate,
    candidates: ReadonlyMap<string, readonly Candidate[]>,
    lines: readonly Line[],
  ) {
    this.#lines = lines;
    this.#template = template;
    this.#candidates = candidates;
  }

  solve(reading: Reading): Solution {
    const solution = this.#runChecks(reading);
    if (solution.failures.length === 0) return solution;
    const signed = this.#signByBalance(solution);
    const other = signed && this.#runChecks(signed);
    return other?.failures.length === 0 ? other : solution;
  }

  #runChecks(reading: Reading): Solution {
    const rowLines = new Set(reading.rows.map(({ line }) => line));
    const solution: Solution = {
      reading,
      rowLines,
      choices: new Map(),
      confirmed: new Set(),
      summed: new Set(),
      failures: [],
      isStrained: false,
      cost: 0,
    };
    for (const check of this.#template.source.checks ?? []) {
      if ('sum' in check) this.#checkSum(check, solution);
      else if ('balance' in check) this.#checkBalance(check, solution);
      else this.#checkProduct(check, solution);
    }
    for (const check of this.#template.source.checks ?? []) if ('sum' in check) this.#inferFirstTerm(check, solution);
    return solution;
  }

  /** The values that `term` can still take, from the best to the worst. */
  #listOptions(term: string, { reading, choices, rowLines }: Solution): Option[] {
    if (term.startsWith(ROWS_PREFIX)) {
      const values = (reading.numbers.get(term.slice(ROWS_PREFIX.length)) ?? []).filter((value) => value !== null);
      return [{ candidate: null, value: values.length > 0 ? sumDecimals(values) : null, cost: 0 }];
    }
    const toOption = (candidate: Candidate | null, cost: number): Option => ({
      candidate,
      value: candidate && computeFieldValue(candidate, this.#template, reading.creditSign),
      cost,
    });
    const chosen = choices.get(term);
    if (chosen !== undefined) return [toOption(chosen, 0)];
    const byValue = new Map<bigint | null, Option>();
    for (const candidate of this.#candidates.get(term) ?? []) {
      if (byValue.size === MAX_CANDIDATE_COUNT) break;
      if (rowLines.has(candidate.tokens[0].line)) continue;
      const option = toOption(candidate, candidate.cost);
      byValue.getOrInsert(option.value, option);
    }
    const options = [...byValue.values()];
    if (options.length === 0) return [toOption(null, 0)];
    const mayBeEmpty = options[0].cost >= COST.integer && !this.#template.source.fields[term].required;
    return mayBeEmpty ? [...options, toOption(null, EMPTY_COST)] : options;
  }

  /** Every amount that the values of `fields` add up to, when each is added, subtracted or left out. */
  #listAdjustments(fields: readonly string[], { rowLines }: Solution): Set<bigint> {
    const sums = new Set([0n]);
    const tokens = fields.flatMap((name) => this.#candidates.get(name) ?? []).flatMap(({ tokens }) => tokens);
    const amounts = [...new Set(tokens as AmountToken[])].filter(
      ({ value, line }) => value !== 0 && !rowLines.has(line),
    );
    for (const { value } of amounts.slice(0, MAX_ADJUSTMENT_COUNT)) {
      for (const sum of [...sums]) sums.add(sum + toDecimal(value)).add(sum - toDecimal(value));
    }
    return sums;
  }

  /**
   * The printed amount that equals the first of `others` plus `sign` times the rest, if `term` is inferable and
   * undecided. One of `others` that is empty or 0 would make any repeated amount fit.
   */
  #infer(term: string, others: readonly Option[], sign: bigint, solution: Solution): Option | null {
    const isOpen = this.#template.source.fields[term]?.inferable && !solution.choices.has(term);
    if (!isOpen || others.length < 2 || others.some(({ value }) => !value)) return null;
    const value = others.slice(1).reduce((sum, other) => sum + sign * (other.value ?? 0n), others[0].value ?? 0n);
    const isFree = (amount: AmountToken): boolean =>
      !solution.rowLines.has(amount.line) && !others.some(({ candidate }) => candidate?.tokens.includes(amount));
    const candidate = this.#getAmounts()
      .get(getMagnitude(value))
      ?.filter(isFree)
      .map((amount) => ({ tokens: [amount], label: null, cost: INFERENCE_COST }))
      .findLast((own) => computeFieldValue(own, this.#template, solution.reading.creditSign) === value);
    return candidate && value !== 0n ? { candidate, value, cost: INFERENCE_COST, isInferred: true } : null;
  }

  /** Looks again for the first term of a check that was skipped, if later checks have confirmed the others. */
  #inferFirstTerm({ sum: [first, ...rest], equals: [target] }: SumCheck, solution: Solution): void {
    const names = [target, ...rest];
    if (solution.choices.get(first) !== null || !names.every((name) => solution.confirmed.has(name))) return;
    solution.choices.delete(first);
    const others = names.map((name) => this.#listOptions(name, solution)[0]);
    const candidate = this.#infer(first, others, -1n, solution)?.candidate ?? null;
    solution.choices.set(first, candidate);
    if (candidate) solution.confirmed.add(first);
  }

  /** The record's amounts of money, by magnitude. */
  #getAmounts(): Map<bigint, AmountToken[]> {
    this.#amounts ??= Map.groupBy(
      this.#lines.flatMap(({ amounts }) => amounts.filter(({ isMoney }) => isMoney)),
      ({ value }) => getMagnitude(toDecimal(value)),
    );
    return this.#amounts;
  }

  #checkSum({ sum: terms, equals, adjustments = [], unless }: SumCheck, solution: Solution): void {
    if (terms.length === 1 && terms[0].startsWith(ROWS_PREFIX) && solution.summed.has(terms[0])) return;
    if (unless?.some((name) => this.#listOptions(name, solution)[0].value !== null)) return;
    const allowed = this.#listAdjustments(
      adjustments.filter((name) => !terms.includes(name)),
      solution,
    );
    const optional = terms.findIndex((name) => adjustments.includes(name));
    let combinations: Option[][] = [[]];
    for (const term of terms) {
      const options = this.#listOptions(term, solution);
      combinations = combinations.flatMap((start) => options.map((option) => [...start, option]));
      combinations.length = Math.min(combinations.length, MAX_COMBINATION_COUNT);
    }
    let best = null as Outcome | null;
    const addOutcome = (name: string, target: Option, options: Option[]): void => {
      const outcome = evaluateSum(name, target, options, allowed, optional);
      if (outcome && (!best || outcome.cost < best.cost)) best = outcome;
    };
    for (const name of equals) {
      const targets = this.#listOptions(name, solution).filter(({ value }) => value !== null);
      for (const options of combinations) {
        for (const target of targets) {
          addOutcome(name, target, options);
          const first = this.#infer(terms[0], [target, ...options.slice(1)], -1n, solution);
          if (first) addOutcome(name, target, options.with(0, first));
        }
        const target = options.length > 1 && this.#infer(name, options, 1n, solution);
        if (target) addOutcome(name, target, options);
      }
    }
    if (!best) return;
    const { name, target, options, sum, status, cost } = best;
    if (status === 'skipped') {
      solution.choices.set(terms[0], null);
      return;
    }
    const names = [...terms, name];
    for (const [index, { candidate }] of [...options, target].entries()) solution.choices.set(names[index], candidate);
    const fields = names.map(getFieldName);
    solution.cost += cost;
    const [start, end] = [options[0].candidate?.label, target.candidate?.label];
    const isReversed =
      start && end && start.key === end.key && (start.line.index - end.line.index || start.from - end.from) > 0;
    const isInferred = [...options, target].some((option) => option.isInferred);
    // Of a net and a gross column, the one that adds up to the field before the last is meant.
    const preferred =
      name === equals.at(-1) && equals.length > 1 ? solution.choices.get(equals[equals.length - 2]) : null;
    const skipsTarget =
      preferred && computeFieldValue(preferred, this.#template, solution.reading.creditSign) !== target.value;
    if (
      fields.includes('rows') &&
      (isReversed || skipsTarget || isInferred || getMagnitude(sum) !== getMagnitude(target.value ?? 0n))
    )
      solution.isStrained = true;
    if (status === 'holds') {
      for (const field of fields) solution.confirmed.add(field);
      for (const term of terms) solution.summed.add(term);
    } else {
      const expected = target.value ?? 0n;
      const parts = terms.map((term, index) => `${term} (${formatDecimal(options[index].value ?? 0n)})`).join(' + ');
      const difference = formatDecimal(getMagnitude(expected - sum));
      const message = `${parts} differs from ${name} (${formatDecimal(expected)}) by ${difference}`;
      solution.failures.push({ code: 'SUM_MISMATCH', message, fields });
    }
  }

  #getColumns({ balance, start }: BalanceCheck, solution: Solution) {
    const { numbers } = solution.reading;
    return {
      amounts: numbers.get(this.#template.keyColumn?.name ?? '') ?? [],
      balances: numbers.get(balance) ?? [],
      opening: start === undefined ? null : this.#listOptions(start, solution)[0].value,
    };
  }

  #checkBalance(check: BalanceCheck, solution: Solution): void {
    const { amounts, balances, opening } = this.#getColumns(check, solution);
    const indexes = [...amounts.keys()];
    const [{ misfits, checkCount, lastIndex }] = [indexes, indexes.toReversed()]
      .map((order) => {
        const result = { misfits: [] as number[], checkCount: 0, lastIndex: order[order.length - 1] };
        let expected = opening;
        for (const index of order) {
          if (expected !== null) expected += toDecimal(amounts[index] ?? 0);
          const balance = balances[index];
          if (balance === null) continue;
          if (expected !== null) result.checkCount++;
          if (expected !== null && expected !== toDecimal(balance)) result.misfits.push(index);
          expected = toDecimal(balance);
        }
        return result;
      })
      .sort((a, b) => a.misfits.length - b.misfits.length);
    if (checkCount === 0) return;
    solution.cost += CHECK_COST * ((2 * misfits.length) / checkCount - 1);
    const last = solution.reading.rows[lastIndex].cells.get(check.balance);
    // A label that may be either balance has given only the first.
    const start = check.start === undefined ? null : this.#listOptions(check.start, solution)[0].candidate;
    const isMissing = ({ candidate }: Option): boolean => !candidate || candidate.tokens[0] === start?.tokens[0];
    if (check.end !== undefined && last && this.#listOptions(check.end, solution).every(isMissing)) {
      if (misfits.length === 0 && check.start !== undefined) solution.confirmed.add(check.start).add(check.end);
      solution.choices.set(check.end, { tokens: last, label: null, cost: 0 });
    }
    if (misfits.length === 0) solution.confirmed.add('rows');
    else {
      const message = `${check.balance} does not follow from the previous one in ${describeRows(misfits, solution.reading)}`;
      solution.failures.push({ code: 'BALANCE_MISMATCH', message, fields: ['rows'] });
    }
  }

  /** The reading with the signs that its running balance shows, if no amount has a printed sign or side. */
  #signByBalance(solution: Solution): Reading | null {
    const check = this.#template.source.checks?.find((other) => 'balance' in other);
    const key = this.#template.keyColumn?.name ?? '';
    const { reading } = solution;
    const isBare = reading.rows.every(
      (row) => !row.side && !getAmount(row, key)?.hasSign && !getAmount(row, key)?.side,
    );
    if (!check || !isBare) return null;
    const { amounts, balances, opening } = this.#getColumns(check, solution);
    const decimals = balances.map((balance) => (balance === null ? null : toDecimal(balance)));
    for (const step of [-1, 1]) {
      const signed = amounts.map((amount, index) => {
        const [before, after] = [decimals[index + step] ?? opening, decimals[index]];
        if (amount === null || before === null || after === null) return null;
        return [amount, 0 - amount].find((value) => before + toDecimal(value) === after) ?? null;
      });
      if (!signed.includes(null)) return { ...reading, numbers: new Map(reading.numbers).set(key, signed) };
    }
    return null;
  }

  #checkProduct({ product, advisory }: ProductCheck, solution: Solution): void {
    const { numbers, rows } = solution.reading;
    const key = this.#template.keyColumn?.name ?? '';
    const misfits = [...rows.keys()].filter((index) => {
      const [a, b, result] = [...product, key].map((name) => numbers.get(name)?.[index] ?? null);
      return a !== null && b !== null && result !== null && !isProduct(a, b, result);
    });
    if (misfits.length === 0) return;
    solution.cost += (advisory ? 1 : CHECK_COST) * (misfits.length / rows.length);
    const message = `${product.join(' × ')} differs from ${key} in ${describeRows(misfits, solution.reading)}`;
    if (!advisory) solution.failures.push({ code: 'PRODUCT_MISMATCH', message, fields: ['rows'] });
  }
}

function describeRows(indexes: readonly number[], { rows }: Reading): string {
  const listed = indexes.toSorted((a, b) => a - b).slice(0, MAX_LISTED_ROW_COUNT);
  const rest = indexes.length > listed.length ? ` and ${indexes.length - listed.length} more` : '';
  return listed.map((index) => `row ${index + 1} (page ${rows[index].line.page.number})`).join(', ') + rest;
}
