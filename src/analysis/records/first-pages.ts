// Finds where a new document starts in a file that was merged from several senders, whose labels differ.
import { type Candidate, COST } from './candidate.ts';
import { type CompiledField, isNumeric } from './compiled-template.ts';
import { normalizeLabel } from './labels.ts';
import type { Line } from './line.ts';
import type { PageLines } from './page-lines.ts';

/** A shorter code is found by chance in the text of any page. */
const MIN_DISTINCT_CODE_LENGTH = 4;

/** For a field, its candidates from the best on. */
export type CandidateLookup = (field: CompiledField) => readonly Candidate[];

const normalizeCode = (text: string): string => normalizeLabel(text).replaceAll(' ', '');

const contains = (text: string, code: string): boolean =>
  code.length >= MIN_DISTINCT_CODE_LENGTH && text.includes(code);

/**
 * The pages that have a new code for `key`, not the old one, and another of `fields` that opens a record, after a page
 * with one that closes it: an amount whose `pick` is `last`.
 */
export function findFirstPages(
  lines: readonly Line[],
  rowLines: ReadonlySet<Line>,
  key: CompiledField,
  fields: readonly CompiledField[],
  getCandidates: CandidateLookup,
): Set<PageLines> {
  const getPage = ({ tokens }: Candidate): PageLines => tokens[0].line.page;
  const isCredible = ({ cost, tokens }: Candidate): boolean =>
    cost < 2 * COST.fallback || tokens[0].text.length >= MIN_DISTINCT_CODE_LENGTH;
  const codes = Map.groupBy(getCandidates(key).filter(isCredible), getPage);
  const openingFields = fields.filter((field) => field !== key && field.pick !== 'last' && !field.hidden);
  const openingPages = new Set(
    openingFields
      .filter(({ type }) => type === 'date' || type === 'amount')
      .flatMap(getCandidates)
      .map(getPage),
  );
  const closingCandidates = fields.filter((field) => isNumeric(field) && field.pick === 'last').flatMap(getCandidates);
  const closingPages = new Set(
    closingCandidates.filter(({ cost, tokens }) => cost < COST.uncertain && !rowLines.has(tokens[0].line)).map(getPage),
  );
  const firstPages = new Set<PageLines>();
  let [code, text, isClosed] = ['', '', false];
  for (const [page, pageLines] of Map.groupBy(lines, (line) => line.page)) {
    const pageText = pageLines.map((line) => normalizeCode(line.text)).join(' ');
    // A code after the first transaction is in a description.
    const end = pageLines.find((line) => rowLines.has(line) && line.dates.length > 0)?.index ?? Infinity;
    const pageCode = normalizeCode(
      codes.get(page)?.find(({ tokens }) => tokens[0].line.index < end)?.tokens[0].text ?? '',
    );
    const hasNewCode = code !== '' && pageCode !== '' && pageCode !== code && !contains(pageText, code);
    if (isClosed && hasNewCode && openingPages.has(page) && !contains(text, pageCode)) {
      firstPages.add(page);
      [code, text, isClosed] = ['', '', false];
    }
    code ||= pageCode;
    text += ` ${pageText}`;
    isClosed ||= closingPages.has(page);
  }
  return firstPages;
}

/** True if `lines` share a page or a line of words with `previous`, as the accounts in one statement do. */
export function hasSameSender(lines: readonly Line[], previous: readonly Line[]): boolean {
  if (lines[0].page === previous[previous.length - 1].page) return true;
  const texts = new Set(previous.map(({ text }) => text.replace(/\d+/g, '')));
  return lines.some(({ text, words }) => words.length > 2 && texts.has(text.replace(/\d+/g, '')));
}
