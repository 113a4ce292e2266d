// A balance may be printed without a sign, and be a debit by its label or by the column that it is in.
import { type Candidate, COST } from './candidate.ts';
import type { CompiledTemplate } from './compiled-template.ts';
import type { Header } from './headers.ts';
import type { AmountToken } from './line.ts';
import { findColumn } from './rows.ts';

/** `candidates` with such debits. A column is weaker evidence than a label, so it only adds a reading. */
export function addDebitBalances(
  candidates: readonly Candidate[],
  headers: readonly Header[],
  template: CompiledTemplate,
): Candidate[] {
  const debitLabels = template.roles.find(({ side }) => side === 'debit')?.labels;
  const all = candidates.flatMap((candidate) => {
    const { label, tokens, cost } = candidate;
    const amount = tokens[0] as AmountToken;
    if (!label || tokens.length > 1 || amount.hasSign || amount.side) return [candidate];
    const debit: AmountToken = { ...amount, side: 'debit' };
    if (debitLabels?.match(label.text).length) return [{ tokens: [debit], label, cost }];
    const header = headers.findLast(({ lines }) => lines[0].index < amount.line.index);
    const isInDebits = header && findColumn(amount, header.columns, 'nearest').role?.side === 'debit';
    return isInDebits ? [candidate, { tokens: [debit], label, cost: cost + COST.order }] : [candidate];
  });
  return all.sort((a, b) => a.cost - b.cost);
}
