import type { Line } from '../../../model/text.ts';
import { countMatches } from '../../text/predicates.ts';

const RELATION = /[=≈≠≤≥≡∝∑∏∫√⇒⇔∈⊂∂]/;
const EQUATION_NUMBER = /\((?:[A-Z]\.?)?\d+(?:\.\d+)*[a-z]?\)$/;
const WORD = /\p{L}\p{Ll}{2,}|\p{Lo}{2}/gu;
/** Function names and words such as "with" are allowed for. */
const WORDS_PER_CHARACTER = 1 / 18;
/** Words allowed beyond that: in a numbered equation, and around a relation. */
const NUMBERED_WORDS = 2;
const RELATION_WORDS = 0.4;

export const hasFewWords = (text: string, allowance: number): boolean =>
  countMatches(WORD, text) <= WORDS_PER_CHARACTER * text.length + allowance;

/** Symbols around a relation, or before an equation's number, with hardly a word among them. */
export function isFormula({ text, spans }: Line, hasGap: boolean): boolean {
  if (hasGap && text.endsWith(')') && EQUATION_NUMBER.test(text)) return hasFewWords(text, NUMBERED_WORDS);
  return spans.length > 1 && RELATION.test(text) && hasFewWords(text, RELATION_WORDS);
}
