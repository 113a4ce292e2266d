// Evidence that one line of text goes on in another: in a cell, a paragraph, a label, or across a page break.
import {
  CLOSING_BRACKET,
  COLON,
  CONNECTOR,
  DASH,
  DIGIT,
  getClassAt,
  IDEOGRAPH,
  LOWER_CASE,
  NOTE_SIGN,
  OPENING_BRACKET,
  OPERATOR,
  PERIOD,
} from './character-classes.ts';

const CONNECTING_WORDS = new Set(
  'and or of the to in for with by on at per from a an than vs as de du des la le et und der die von für y e di'.split(
    ' ',
  ),
);
const MAX_CONNECTING_WORD_LENGTH = 4;
const MAX_NOTE_NUMBER_LENGTH = 3;
/** Ragged lines are not always broken as late as they could be. */
const RAGGED_EM = 1.5;

/** True if `text` ends where no sentence or cell would: in a hyphen, a comma, a conjunction or an open bracket. */
export function endsOpen(text: string): boolean {
  const last = getClassAt(text, -1);
  if (last === CONNECTOR || last === OPENING_BRACKET || (last === OPERATOR && text.length > 1)) return true;
  if (last === DASH) return getClassAt(text, -2) <= DIGIT;
  const space = text.lastIndexOf(' ');
  const mayConnect = space >= 0 && text.length - space - 1 <= MAX_CONNECTING_WORD_LENGTH;
  if (mayConnect && CONNECTING_WORDS.has(text.slice(space + 1).toLowerCase())) return true;
  return text.lastIndexOf('(') > text.lastIndexOf(')');
}

/** True if `text` ends in a period or a colon, which closing quotes and a footnote mark may follow. */
export function endsSentence(text: string): boolean {
  let index = -1;
  while (index >= -MAX_NOTE_NUMBER_LENGTH && getClassAt(text, index) === DIGIT) index--;
  const hasNumber = index < -1;
  while (getClassAt(text, index) === CLOSING_BRACKET || getClassAt(text, index) === NOTE_SIGN || text.at(index) === '"')
    index--;
  const last = getClassAt(text, index);
  return (last === PERIOD || last === COLON) && !(hasNumber && getClassAt(text, index - 1) === DIGIT);
}

/** True if the first letter of `text`, after any opening quote, is in lower case. */
export const startsInLowerCase = (text: string): boolean =>
  getClassAt(text, '‘“«„'.includes(text[0]) ? 1 : 0) === LOWER_CASE;

/** True if `text` could be the middle of a sentence: it starts in lower case, or in a script that has no case. */
export const startsMidSentence = (text: string): boolean => getClassAt(text, 0) <= IDEOGRAPH;

/** True if the sentence that `text` leaves open goes on in lower case in `next`. */
export const runsOn = (text: string, next: string): boolean => startsInLowerCase(next) && !endsSentence(text);

/** True if a line with `room` points left had no room for the first word of `next`, which is `nextWidth` wide. */
export const isLineFull = (room: number, size: number, next: string, nextWidth: number): boolean =>
  room < RAGGED_EM * size || room < RAGGED_EM * size + estimateFirstWordWidth(next, nextWidth);

/** The estimated width of the first word of `text`, which is `width` wide. A line that has this much room left did not wrap. */
export function estimateFirstWordWidth(text: string, width: number): number {
  const space = text.indexOf(' ');
  const length = getClassAt(text, 0) === IDEOGRAPH ? 2 : space < 0 ? text.length : space;
  return (width * length) / text.length;
}
