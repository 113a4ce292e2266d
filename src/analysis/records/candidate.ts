// A value that could be a field's, and what makes it more or less likely. Checks choose among candidates.
import { measureOverlapX } from '../../model/box.ts';
import { findFirstEndingAfter, type LabelToken, overlapsAny, type Token } from './line.ts';

export interface Candidate {
  /** Several for a sum of parts. */
  tokens: Token[];
  label: LabelToken | null;
  /** 0 for a value right beside one of the field's own labels. The lowest wins. */
  cost: number;
  /** It is an amount under its label, in a table whose columns have labels. */
  isInColumn?: boolean;
}

export const COST = {
  /** For the first fallback, and then for each further one. */
  fallback: 3,
  laterFallback: 1.5,
  /** An unknown word before a label may change its meaning: "Shipment date". */
  qualifier: 3.5,
  /** For each unknown word between a label and its value. */
  word: 1.2,
  /** For each cell between a label and its value. */
  cell: 1.5,
  /** For each value after the first that a label could have. */
  later: 1,
  below: 0.8,
  /** For each em between a label and a text to its right, which may be in another block. */
  distancePerEm: 0.05,
  /** An amount with neither decimals nor a currency. */
  integer: 2.5,
  sumOfParts: 2,
  /** A value with another like it below is the top of a column. */
  column: 3.5,
  /** What identifies a record is on its first page. */
  laterPage: 1.2,
  /** Between the first and the last line, in the direction of `pick`. */
  order: 0.3,
  /** A value that costs more is reported as uncertain, unless a check confirms it. */
  uncertain: 6.4,
  /** A value that costs more is no better than none. */
  max: 8.5,
};
const MAX_PART_COUNT = 6;
const DOLLAR_CODE = /^(?:USD|CAD|AUD|NZD|SGD|HKD|TWD|MXN|ARS|CLP|COP)$/;

/** Raises the cost of each amount that is beside one field's label, but in the column of another's. */
export function preferColumnLabels(candidatesByField: readonly Candidate[][]): void {
  const inColumns = new Set(candidatesByField.flat().flatMap(({ isInColumn, tokens }) => (isInColumn ? tokens : [])));
  for (const candidates of inColumns.size > 0 ? candidatesByField : []) {
    const own = new Set(candidates.flatMap(({ isInColumn, tokens }) => (isInColumn ? tokens : [])));
    for (const candidate of candidates)
      if (candidate.tokens.some((token) => inColumns.has(token) && !own.has(token))) candidate.cost += COST.qualifier;
    candidates.sort((a, b) => a.cost - b.cost);
  }
}

/** The sums of values on consecutive lines or under adjacent labels, such as the tax at each rate. */
export function buildSums(candidates: readonly Candidate[]): Candidate[] {
  const byLine = Map.groupBy(candidates, ({ tokens }) => tokens[0].line.index);
  const sums: Candidate[] = [];
  for (const [index, onLine] of byLine) {
    for (const { tokens, label, cost } of onLine) {
      const beside = onLine.filter(
        (other) =>
          other.label !== label && other.tokens[0].from > tokens[0].from && other.label?.line !== tokens[0].line,
      );
      if (beside.length > 0)
        sums.push({
          tokens: [...new Set([...tokens, ...beside.flatMap((other) => other.tokens)])],
          label,
          cost: cost + COST.sumOfParts,
        });
      const parts = [tokens[0]];
      // One line of another column may lie between two parts.
      for (let next = index + 1, last = index; next <= last + 2 && parts.length < MAX_PART_COUNT; next++) {
        const part = byLine.get(next)?.find((other) => measureOverlapX(other.tokens[0], tokens[0]) > 0);
        if (!part) continue;
        parts.push(part.tokens[0]);
        sums.push({ tokens: [...parts], label, cost: cost + COST.sumOfParts });
        last = next;
      }
    }
  }
  return sums;
}

/** One candidate for each currency. Those printed with amounts are the better, and then the frequent ones. */
export function rankCurrencies(tokens: readonly Token[]): Candidate[] {
  const getWeight = ({ line, from, to, text }: Token): number => {
    if (!overlapsAny(line.amounts, from, to))
      return Number(/^[A-Z]{3}$|[^A-Za-z]|^(?i:euro)/.test(text) && !/^ ?\d/.test(line.text.slice(to)));
    // An amount inside a description is a foreign one.
    const amount = line.amounts[findFirstEndingAfter(line.amounts, from)];
    if (line.text[to] === '\t') return 1;
    return amount.to === line.text.length && (amount.from > 0 || text.length === 1) ? 2 : 0;
  };
  const ranked = Array.from(Map.groupBy(tokens, ({ text }) => text).values(), (same) => {
    const weight = same.reduce((sum, token) => sum + getWeight(token), 0);
    return { tokens: [same[0]], label: null, cost: COST.fallback / Math.sqrt(weight) };
  }).sort((a, b) => a.cost - b.cost);
  // A code says which dollar the sign is.
  const dollar = ranked.find(({ tokens, cost }) => DOLLAR_CODE.test(tokens[0].text) && cost <= COST.fallback);
  if (dollar && ranked[0].tokens[0].text === '$') dollar.cost = 0;
  return ranked;
}
