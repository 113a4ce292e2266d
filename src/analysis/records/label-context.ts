// What the words and cells around a label say about it.
import { getCentreX, getHeight, measureOverlapX } from '../../model/box.ts';
import { COST } from './candidate.ts';
import type { CompiledField } from './compiled-template.ts';
import { removeCurrencies } from './currencies.ts';
import { type LabelSet, splitTerms } from './labels.ts';
import type { LabelToken, Line, Token } from './line.ts';

const MAX_SIZE_DIFFERENCE_RATIO = 0.15;
const MIN_LABEL_ROW_CELL_COUNT = 3;
const CLAUSE_END = /[;\t]|[,.](?= [A-Za-zÀ-ÿ]| \d+ ?%)| (?:or|oder|sonst|danach|ou|oppure) /g;

/** Words that do not change what a label means. */
const FILLER_WORDS = new Set(
  (
    'a al am as at au d de del den der des di du el en for from il in is l la le mit n no nr num of on op our per ' +
    'the to van vom von votre your zum ihr ihre uw su ou dein'
  ).split(' '),
);

/** The number of words in `text`, apart from filler words, currencies, numbers and remarks in brackets. */
export function countWords(text: string): number {
  if (text.length < 2) return 0;
  const terms = splitTerms(removeCurrencies(text.replace(/\([^()]*\)/g, ' ')));
  return terms.filter((term) => term[0] > '9' && !FILLER_WORDS.has(term)).length;
}

/** The text between two offsets, without its dates. */
export function getTextWithoutDates({ text, dates }: Line, from: number, to: number): string {
  let rest = '';
  for (const date of dates) {
    if (date.from < from || date.to > to) continue;
    rest += text.slice(from, date.from);
    from = date.to;
  }
  return rest + text.slice(from, to);
}

/** The cost of whatever precedes `label` in its cell. */
export function measureQualifier(label: LabelToken): number {
  const { line } = label;
  const before = line.text.slice(line.getCell(label).from, label.from);
  if (countWords(before) === 0 && !before.endsWith('(')) return 0;
  // A stamp or a heading in other type may run into a label.
  const previous = line.slice(label.from - 2, label.from - 1);
  if (previous.text !== '' && Math.abs(getHeight(previous) / getHeight(label) - 1) > MAX_SIZE_DIFFERENCE_RATIO)
    return COST.later;
  // A number or a separator ends the previous field.
  return /(?:\d\S*|[|•·,;–-]) $/.test(before) ? COST.later : COST.qualifier;
}

/** True if `cell` is, or starts with, the label of something else. */
export function isLabelCell(cell: Token, field: CompiledField): boolean {
  const { line } = cell;
  if (/[A-Za-zÀ-ÿ.#] ?[:：]$/.test(cell.text) && countWords(cell.text) > 0) return true;
  const label = line.labels.find(({ from }) => from === cell.from);
  if (!label || countWords(label.text) === 0) return false;
  const rest = line.text.slice(label.to, cell.to);
  return field.type !== 'text' || /^\.? ?[:：]/.test(rest) || countWords(rest) === 0;
}

/** True if the cell to the left of `cell` is a label, which then owns it. */
export function hasLabelBefore(cell: Token, field: CompiledField): boolean {
  const { cells } = cell.line;
  const previous = cells[cells.indexOf(cell) - 1];
  return previous !== undefined && !/\d/.test(previous.text) && isLabelCell(previous, field);
}

/** The cell of `line` that best shares a left edge, a right edge or a centre with `header`. */
export function findAlignedCell(line: Line, header: Token): Token | undefined {
  const measureOffset = (cell: Token): number =>
    Math.min(
      Math.abs(cell.x0 - header.x0),
      Math.abs(cell.x1 - header.x1),
      Math.abs(getCentreX(cell) - getCentreX(header)),
    );
  return line.cells
    .filter((cell) => measureOverlapX(cell, header) > 0)
    .sort((a, b) => measureOffset(a) - measureOffset(b))[0];
}

/** True if `line` is a row of labels, whose values are below them. */
export const isLabelRow = ({ cells, labels, amounts, dates }: Line): boolean =>
  cells.length >= MIN_LABEL_ROW_CELL_COUNT &&
  labels.length > 0 &&
  dates.length === 0 &&
  !amounts.some((amount) => amount.isMoney || amount.line.getCell(amount).text === amount.text) &&
  !cells.some(({ text }) => /[:：]|\d{4}/.test(text));

/** True if the clause around `token` has one of `labels`. */
export function hasLabelInClause({ line: { text }, from, to }: Token, labels: LabelSet): boolean {
  const ends = Array.from(text.matchAll(CLAUSE_END), ({ index }) => index);
  const clause = text.slice(
    ends.findLast((end) => end < from) ?? 0,
    ends.find((end) => end >= to),
  );
  return labels.match(clause).length > 0;
}

/** True if `cell` has a label, and no words or digits besides its labels. */
export function isBareLabel(cell: Token): boolean {
  const labels = cell.line.labels.filter(({ from }) => from >= cell.from && from < cell.to);
  const wordCount = countWords(labels.map(({ text }) => text).join(' '));
  return labels.length > 0 && !/\d/.test(cell.text) && countWords(cell.text) <= wordCount;
}
