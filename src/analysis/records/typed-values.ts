// The values of one type in a part of a line.
import { type CompiledField, type CompiledLocator, isNumeric } from './compiled-template.ts';
import { matchCurrencies } from './currencies.ts';
import type { Token } from './line.ts';

const ID =
  /[A-Z]{2} ?\d\d(?: ?(?![A-Z]{3}(?![A-Z\d]))[A-Z\d]{2,4}){3,8}(?: [A-Z\d])?(?![^\s,;])|(?:(?:[A-Z]{1,4}|[*xX•]{2,}) )*[\w*•][\w*•./-]*(?:(?<=[\d*•xX]) (?:[\d*•]|[xX]{2})[\d*•xX-]*(?![^\s]))*/g;
const RANGE_SEPARATOR =
  /^\.?\s*(?:[-–—~]|to|fino al|through|thru|until|bis(?: zum)?|au|al?|hasta(?: el)?|t\/m|tot(?: en met)?) ?:?\s*$/i;
export const TRUE_WORD = /^(?:[☒☑✓✔x]|yes|true|ja|oui|s[ií])$/i;
const BOOLEAN_WORD = /(?<!\S)(?:[☒☑✓✔x☐✗]|yes|true|ja|oui|s[ií]|no|false|nein|non|nee)(?!\S)/gi;

const isInside = (inner: Token, outer: Token): boolean => inner.from >= outer.from && inner.to <= outer.to;

export function findTypedValues(field: CompiledField, { range }: CompiledLocator, area: Token): Token[] {
  const { line } = area;
  const toTokens = (matches: Iterable<RegExpExecArray>): Token[] =>
    Array.from(matches, ({ 0: text, index }) => line.slice(area.from + index, area.from + index + text.length));
  if (isNumeric(field)) {
    // A sign or a currency may be in the cell before the digits.
    const endsInArea = ({ from, to }: Token) => (from < area.from ? to > area.from && to <= area.to : from < area.to);
    return line.amounts.filter((amount) => endsInArea(amount) && /\d/.test(line.text.slice(area.from, amount.to)));
  }
  if (field.type === 'currency') return toTokens(matchCurrencies(area.text));
  if (field.type === 'boolean') return toTokens(area.text.matchAll(BOOLEAN_WORD));
  if (field.type === 'id') {
    return toTokens(area.text.matchAll(ID))
      .map((id) =>
        line.slice(
          id.from + (/^(?:NO|NR|N|ID) /.exec(id.text)?.[0].length ?? 0),
          id.from + id.text.replace(/[./-]+$/, '').length,
        ),
      )
      .filter((id) => /\d/.test(id.text) && !line.dates.some((date) => date.year !== null && isDateOverlap(date, id)));
  }
  const { dates } = line;
  const isRange = (index: number): boolean =>
    index >= 0 &&
    index + 1 < dates.length &&
    RANGE_SEPARATOR.test(line.text.slice(dates[index].to, dates[index + 1].from));
  return dates.filter((date, index) => {
    if (range === 'end') return isRange(index - 1) && isInside(dates[index - 1], area);
    return isInside(date, area) && (!range || isRange(index));
  });
}

/** True if `id` is no more than part of `date`. A code such as `2024-01-15-003` only contains one. */
const isDateOverlap = (date: Token, id: Token): boolean =>
  id.from >= date.from && id.from < date.to && id.to <= date.to;

/** `area` without the punctuation that follows a label, and without any later label that has a colon. */
export function trimText(area: Token): Token {
  const { line } = area;
  const from = area.from + (/^[\s.:：#/–-]*/.exec(area.text)?.[0].length ?? 0);
  const isAfterLabel = area.from > line.getCell(area).from;
  const next = line.labels.find(
    (label) => isAfterLabel && label.from > from && label.to < area.to && line.text[label.to] === ':',
  );
  return line.slice(from, next?.from ?? area.to);
}
