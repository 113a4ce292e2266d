// Dot leaders and typed rules guide the eye, and are no part of a cell's text.
import { SPACE } from '../../../model/characters.ts';
import { DASH, OPERATOR } from '../../text/character-classes.ts';
import type { Phrase } from '../../text/text-index.ts';
import type { TextRange } from '../../text/text-layer.ts';

const MIN_LEADER_DOT_COUNT = 4;
const MIN_TYPED_RULE_LENGTH = 6;
const ELLIPSIS = 0x2026;
const TYPED_RULE = /^[-−_=─━—–+| ]+$/;
/** Dots further apart than this stand for missing values. */
const MAX_DOT_GAP_EM = 1.6;

const isDot = (code: number): boolean => code === 0x2e || code === 0xb7 || code === ELLIPSIS || code === 0x2024;

export const isTypedRule = (phrase: Phrase): boolean =>
  phrase.length >= MIN_TYPED_RULE_LENGTH &&
  (phrase.firstClass === DASH || phrase.firstClass === OPERATOR) &&
  TYPED_RULE.test(phrase.range.text);

/** Adds the text of `phrase` to `kept`, and its leaders to `filler`. */
export function separateLeaders(phrase: Phrase, kept: Phrase[], filler: TextRange[]): void {
  const { layer, from, to } = phrase.range;
  const { characters } = layer;
  const mayHaveLeader = phrase.periodCount > 1 || isDot(characters.charCodeAt(to - 1));
  if (!mayHaveLeader) kept.push(phrase);
  else if (isSpacedLeader(phrase)) filler.push(phrase.range);
  else cutLeaders(phrase, characters, from, to, kept, filler);
}

/** True if `dot` is one of a run of dots that are set so far apart that each is a phrase. */
function isSpacedLeader(dot: Phrase): boolean {
  const { left, right, range, size } = dot;
  const { characters } = range.layer;
  if (dot.length > 1) return false;
  return (
    (left !== null && isDot(characters.charCodeAt(left.range.to - 1)) && dot.x0 - left.x1 < MAX_DOT_GAP_EM * size) ||
    (right !== null && isDot(characters.charCodeAt(right.range.from)) && right.x0 - dot.x1 < MAX_DOT_GAP_EM * size)
  );
}

function cutLeaders(
  phrase: Phrase,
  characters: string,
  from: number,
  to: number,
  kept: Phrase[],
  filler: TextRange[],
): void {
  const { layer } = phrase.range;
  let start = from;
  for (let i = from; i < to; i++) {
    if (!isDot(characters.charCodeAt(i))) continue;
    let end = i;
    let dotCount = 0;
    for (let j = i; j < to; j++) {
      const code = characters.charCodeAt(j);
      if (code === SPACE) continue;
      if (!isDot(code)) break;
      dotCount += code === ELLIPSIS ? 3 : 1;
      end = j + 1;
    }
    // After a long label there is room for only a dot or two, each set apart.
    const isShortLeader = end === to && i > from && dotCount > 1 && characters.charCodeAt(end - 2) === SPACE;
    if (dotCount >= MIN_LEADER_DOT_COUNT || isShortLeader) {
      if (i > start) kept.push(phrase.slice(start, characters.charCodeAt(i - 1) === SPACE ? i - 1 : i));
      filler.push(layer.range(i, end));
      start = characters.charCodeAt(end) === SPACE ? end + 1 : end;
    }
    i = end;
  }
  if (start < to) kept.push(phrase.slice(start, to));
}
