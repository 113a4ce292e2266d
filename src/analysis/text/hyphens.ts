import { isCombiningMark } from './accents.ts';
import { DIGIT, getCharacterClass, getClassAt, LOWER_CASE, UPPER_CASE } from './character-classes.ts';

/** The two halves of a word that a hyphen at the end of a line parts. */
export interface HyphenBreak {
  head: string;
  tail: string;
}

const HYPHEN = 0x2d;
const APOSTROPHES = "'’";
const MAX_WORD_LENGTH = 60;
/** Hyphenation leaves at least this many letters on each line. */
const MIN_PART_LENGTH = 2;
/** Shorter words (in, to, for) are also common syllables. */
const MIN_FREE_WORD_LENGTH = 4;
/** Words that are nearly always followed by a hyphen of their own when a line breaks after them. */
const COMPOUND_HEADS = new Set(['self', 'well', 'cross', 'non', 'half', 'quasi', 'so-called', 'third', 'full', 'high']);
/** Words that end a compound, and nearly never a solid word whose first part has four letters or more. */
const COMPOUND_TAILS = new Set(
  `based specific related dependent independent induced driven oriented enhanced mediated associated sensitive derived
assisted aware owned friendly shaped sized scale level free looking`.split(/\s/),
);
const SOLID_PREFIXES = new Set(['inter', 'over', 'under', 'super', 'multi', 'micro', 'macro', 'nano', 'hyper', 'care']);
/** The middle words of "state-of-the-art" and "step-by-step". */
const LINKING_WORDS = new Set(['of', 'the', 'by', 'to', 'and']);

export const isHyphen = (code: number): boolean => code === HYPHEN || code === 0x2010;

/** A conjunction that is no syllable, or one that another compound follows. */
const CONJUNCTION = /^(?:(?:and|und|oder|sowie|bzw\.) |(?:or|to|et|ou|en|of) [^ -]+-[^ ])/;

/** True if a hyphen before the line `next` stands for the end of a later word, as in "pre- and post-war". */
export const followsSuspendedHyphen = (next: string): boolean => CONJUNCTION.test(next);

/** The word that goes on from the end of `line` to the start of `next`, if there is one. */
export function findHyphenBreak(line: string, next: string): HyphenBreak | null {
  if (!isHyphen(line.charCodeAt(line.length - 1)) || followsSuspendedHyphen(next)) return null;
  const end = line.length - 1;
  let from = end;
  while (
    from > 0 &&
    end - from < MAX_WORD_LENGTH &&
    (isInWord(line.charCodeAt(from - 1)) || APOSTROPHES.includes(line[from - 1]))
  )
    from--;
  while (from < end && getClassAt(line, from) > DIGIT) from++;
  if (from === end || getClassAt(next, 0) > DIGIT) return null;
  let to = 1;
  while (to < next.length && isInWord(next.charCodeAt(to))) to++;
  return { head: line.slice(from, end), tail: next.slice(0, to) };
}

const isInWord = (code: number): boolean =>
  getCharacterClass(code) <= DIGIT || code === HYPHEN || isCombiningMark(code);

function hasClass(text: string, characterClass: number): boolean {
  for (let i = 0; i < text.length; i++) if (getCharacterClass(text.charCodeAt(i)) === characterClass) return true;
  return false;
}

/** Whether the hyphen belongs to the word. `uses` says whether the text around has a word, given in lower case. */
export function isCompound({ head, tail }: HyphenBreak, uses: (word: string) => boolean): boolean {
  const [first, second] = [head.toLowerCase(), tail.toLowerCase()];
  if (uses(`${first}-${second}`)) return true;
  const lastPart = first.slice(first.lastIndexOf('-') + 1);
  const shorter = Math.min(lastPart.length, second.length);
  const looksCompound =
    shorter < MIN_PART_LENGTH ||
    hasClass(lastPart + second[0], DIGIT) ||
    changesCase(head, tail) ||
    (COMPOUND_HEADS.has(first) && second.length >= MIN_FREE_WORD_LENGTH) ||
    (COMPOUND_TAILS.has(second) && lastPart.length >= MIN_FREE_WORD_LENGTH && !SOLID_PREFIXES.has(lastPart)) ||
    (lastPart !== first && LINKING_WORDS.has(lastPart)) ||
    (shorter >= MIN_FREE_WORD_LENGTH && uses(second) && uses(lastPart));
  return looksCompound && !uses(first + second);
}

/** As in Anglo-Saxon or DNA-based. A script without case never does. */
function changesCase(head: string, tail: string): boolean {
  const hasLowerCase = hasClass(head, LOWER_CASE);
  const isCapitalised = getClassAt(tail, 0) === UPPER_CASE && getClassAt(tail, 1) === LOWER_CASE;
  return (hasLowerCase || hasClass(head, UPPER_CASE)) && (hasLowerCase !== hasClass(tail, LOWER_CASE) || isCapitalised);
}
