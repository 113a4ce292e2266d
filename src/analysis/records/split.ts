// Splits a document into records: the invoices of a batch, or the accounts of a statement.
import { type Candidate, COST } from './candidate.ts';
import { CandidateFinder } from './candidate-finder.ts';
import { type CompiledField, type CompiledTemplate, isNumeric } from './compiled-template.ts';
import { findFirstPages } from './first-pages.ts';
import { normalizeLabel } from './labels.ts';
import { type AmountToken, type Line, measureLineGap } from './line.ts';
import { classifySummary } from './summary-lines.ts';

/** A line this near to the one above, under a row, is part of that row's description. */
const MAX_DESCRIPTION_GAP_EM = 0.7;

/** The lines of each record. `rowLines` are the lines with a row's key. */
export function splitRecords(lines: Line[], rowLines: ReadonlySet<Line>, template: CompiledTemplate): Line[][] {
  const keys = template.fields.filter(({ name }) => template.source.splitOn?.includes(name));
  if (keys.length === 0 || lines.length === 0) return [lines];
  const finder = new CandidateFinder(lines, rowLines, false);
  const candidatesByField = new Map<CompiledField, Candidate[]>();
  const getCandidates = (field: CompiledField): Candidate[] =>
    candidatesByField.getOrInsertComputed(field, () => finder.find(field));
  const findCertain = (field: CompiledField): Candidate[] => {
    // Of the values that one label could have, only the best counts.
    const candidates = getCandidates(field);
    const byLabel = Map.groupBy(candidates, ({ label, tokens }) => label ?? tokens[0]);
    const maxCost =
      (isNumeric(field) ? COST.fallback : Math.max(2 * COST.later, candidates[0]?.cost ?? 0)) + COST.later;
    return Array.from(byLabel.values(), ([best]) => best).filter(({ cost }) => cost < maxCost);
  };
  const getLine = ({ label, tokens }: Candidate): Line => (label ?? tokens[0]).line;
  const keysByLine = Map.groupBy(
    keys.flatMap((field) => findCertain(field).map((candidate) => ({ field, candidate }))),
    ({ candidate }) => getLine(candidate),
  );
  // A record is complete once it has a row or, in a template without dated rows, a required value.
  const required = template.dateColumn
    ? []
    : template.fields.filter((field) => field.required && !keys.includes(field));
  const amounts = required.filter(isNumeric);
  const contentLines = new Set([
    ...rowLines,
    ...(amounts.length > 0 ? amounts : required).flatMap(getCandidates).map(getLine),
  ]);
  const needsContent = template.keyColumn !== undefined || required.length > 0;

  const codeKey = keys.find(({ type }) => type === 'id');
  const isOnePage = lines[0].page === lines[lines.length - 1].page;
  const firstPages =
    codeKey && !isOnePage ? findFirstPages(lines, rowLines, codeKey, template.fields, getCandidates) : null;

  const starts = [0];
  let values = new Map<string, Set<string>>();
  let seenAmounts = new Set<number>();
  let lastContent = -1;
  let isInRow = false;
  for (const line of lines) {
    const { index } = line;
    if (firstPages?.has(line.page) && lines[index - 1].page !== line.page && lastContent >= starts[starts.length - 1]) {
      starts.push(index);
      values = new Map();
      seenAmounts = new Set();
    }
    isInRow &&= measureLineGap(lines[index - 1], line) < MAX_DESCRIPTION_GAP_EM && !classifySummary(line, template);
    for (const { field, candidate } of isInRow ? [] : (keysByLine.get(line) ?? [])) {
      const slot = `${field.name} ${candidate.label?.key}`;
      const value = normalizeLabel(candidate.tokens[0].text);
      const isNew = isNumeric(field)
        ? values.keys().some((other) => other.startsWith(`${field.name} `)) &&
          !seenAmounts.has(Math.abs((candidate.tokens[0] as AmountToken).value))
        : values.get(slot)?.has(value) === false;
      const hasContent = !needsContent || lastContent >= starts[starts.length - 1];
      // Only the accounts of a statement share a page.
      const isOnNewPage = lines[Math.max(0, lastContent)].page !== line.page;
      if (isNew && hasContent && (isOnNewPage || template.dateColumn || !needsContent)) {
        starts.push(findStart(lines, lastContent, index, template));
        values = new Map();
        seenAmounts = new Set();
      }
      // A summary of all accounts may come first, so the last value before the content is the record's.
      if (lastContent < starts[starts.length - 1] || !values.has(slot)) values.set(slot, new Set());
      values.get(slot)?.add(value);
      if (!needsContent) lastContent = index;
    }
    if (contentLines.has(line) || isInRow) lastContent = index;
    if (rowLines.has(line)) isInRow = true;
    if (lastContent >= starts[starts.length - 1] || keysByLine.has(line)) {
      for (const { value } of line.amounts) seenAmounts.add(Math.abs(value));
    }
  }
  if (starts.length > 1 && lastContent < starts[starts.length - 1]) starts.pop();
  return starts.map((start, index) => lines.slice(start, starts[index + 1])).filter(({ length }) => length > 0);
}

/** The index of a record's first line: the top of its page, or the line after the previous record's totals. */
function findStart(lines: readonly Line[], lastContent: number, keyIndex: number, template: CompiledTemplate): number {
  let start = keyIndex;
  while (start - 1 > lastContent && lines[start - 1].page === lines[keyIndex].page) {
    const isTotal = classifySummary(lines[start - 1], template) && lines[start - 1].amounts.length > 0;
    if (isTotal && template.dateColumn) break;
    start--;
  }
  return start;
}
