// Questions about a short text, in any script.
import { DIGIT, getClassAt, isLetterClass, LOWER_CASE, UPPER_CASE } from './character-classes.ts';

const YEAR = /(?<![\d.,])(?:19|20)\d\d(?![\d%]|[.,]\d)/;
const PLACEHOLDER = /^(?:n\.? ?[/.]?[ads]\.?|nr|\(?x\)?|nan|ref\.?)$/i;
const MAX_UNIT_LENGTH = 2;

const ROMAN_OR_ARABIC = '(?:\\d{1,5}|[ivxlc]{1,6}|[IVX]{2,5})';
const PAGE_NUMBER = new RegExp(
  `^(?:${[
    ROMAN_OR_ARABIC,
    `[-–—[(|] ?${ROMAN_OR_ARABIC} ?[-–—\\])|]`,
    '\\d{1,4} ?/ ?\\d{1,4}',
    '\\d{1,2} ?- ?\\d{1,3}',
    '[^\\d ]+ \\d{1,4} [^\\d ]{1,3} \\d{1,4}', // Page 2 of 9
  ].join('|')})$`,
);
const MAX_PAGE_NUMBER_LENGTH = 20;

/** The number of characters of `text` whose class is from `minClass` to `maxClass`. */
function countClasses(text: string, minClass: number, maxClass: number): number {
  let count = 0;
  for (let i = 0; i < text.length; i++) {
    const characterClass = getClassAt(text, i);
    count += characterClass >= minClass && characterClass <= maxClass ? 1 : 0;
  }
  return count;
}

export const countLetters = (text: string): number => countClasses(text, LOWER_CASE, UPPER_CASE);

export const countCapitals = (text: string): number => countClasses(text, UPPER_CASE, UPPER_CASE);

export const isInCapitals = (text: string): boolean =>
  countClasses(text, LOWER_CASE, LOWER_CASE) === 0 && countCapitals(text) > 0;

export const countMatches = (pattern: RegExp, text: string): number => text.match(pattern)?.length ?? 0;

export const hasYear = (text: string): boolean => YEAR.test(text);

export const isPageNumber = (text: string): boolean => text.length < MAX_PAGE_NUMBER_LENGTH && PAGE_NUMBER.test(text);

/** True for a number, date or range, with any signs and a short unit, and for what stands in for a missing one. */
export function isValue(text: string): boolean {
  if (isLetterClass(getClassAt(text, 0))) return PLACEHOLDER.test(text);
  const letterCount = countLetters(text);
  const digitCount = countClasses(text, DIGIT, DIGIT);
  return (
    letterCount === 0 ||
    (digitCount > 0 && (letterCount <= MAX_UNIT_LENGTH || 2 * letterCount <= digitCount)) ||
    PLACEHOLDER.test(text)
  );
}
