import { isUnspaced, SPACE } from '../../model/characters.ts';
import type { Glyphs } from '../../model/page.ts';
import { NO_GLYPH, type TextRange } from './text-layer.ts';

export const MIN_LETTERS = 4;
/** A phrase with an inferred space for every this many characters may be tracked throughout. */
const CHARACTERS_PER_TRACKED_SPACE = 4;
const FIRST_LETTER = 0x41;
const MIN_LETTER_RATIO = 0.7;
const MIN_TRACKING_EM = 0.05;
/** Just under the space of a monospaced font. */
const MAX_TRACKING_EM = 0.55;
/** How much wider than the tracking a gap is when it separates words. */
const WORD_GAP_OVER_TRACKING_EM = 0.15;
const MIN_CODE_TRACKING_EM = 0.02;
const MIN_SPREAD_PAIR_COUNT = 2;
/** Between the padding of two cells and an empty cell. */
const CODE_WORD_GAP_EM = 0.35;
const LETTER = /\p{L}/u;
/** Without a drawn space to compare with, spread syllables or signs of other scripts may be separate items. */
const CASED_LETTER = /\p{LC}/u;

/** A phrase as it stands in the scanner's buffers. */
export interface ScannedPhrase {
  glyphs: Glyphs;
  characters: Uint16Array;
  glyphAt: Int32Array;
  phrase: TextRange;
  /** Its producer draws spaces, so that an inferred one is suspect. */
  drawsSpaces: boolean;
}

/** Takes out the spaces that were inferred between tracked letters, and returns the phrase's new end. */
export function closeLetterSpacing(scanned: ScannedPhrase, inferredSpaces: number): number {
  const { glyphs, characters, glyphAt, phrase, drawsSpaces } = scanned;
  const { from, to } = phrase;
  // Tracking near the word gap gives some pairs of letters a space and others none.
  const isSuspect = inferredSpaces * CHARACTERS_PER_TRACKED_SPACE > to - from || drawsSpaces || startsTracked(scanned);
  const wholeGap = isSpreadCode(scanned)
    ? CODE_WORD_GAP_EM * phrase.size
    : isSuspect
      ? computeWordGap(scanned, from, to)
      : 0;
  const ranges = wholeGap > 0 ? [{ to, gap: wholeGap, from }] : drawsSpaces ? findTrackedRanges(scanned) : [];
  if (ranges.length === 0) return to;
  let end = from;
  for (let offset = from, next = 0; offset < to; offset++) {
    if (next + 1 < ranges.length && offset >= ranges[next].to) next++;
    const isTracked = glyphAt[offset] === NO_GLYPH && offset > ranges[next].from && offset < ranges[next].to;
    if (isTracked && glyphs.start[glyphAt[offset + 1]] - glyphs.stop[glyphAt[end - 1]] < ranges[next].gap) continue;
    characters[end] = characters[offset];
    glyphAt[end++] = glyphAt[offset];
  }
  return end;
}

/** True for monospace glyphs that are spread over wider cells, as LaTeX's `listings` sets them. */
function isSpreadCode({ glyphs, characters, glyphAt, phrase }: ScannedPhrase): boolean {
  if (!phrase.font.monospace) return false;
  let spreadCount = 0;
  for (let offset = phrase.from + 1; offset < phrase.to; offset++) {
    if (characters[offset] === SPACE || characters[offset - 1] === SPACE) continue;
    if (glyphs.start[glyphAt[offset]] - glyphs.stop[glyphAt[offset - 1]] < MIN_CODE_TRACKING_EM * phrase.size)
      return false;
    spreadCount++;
  }
  return spreadCount >= MIN_SPREAD_PAIR_COUNT;
}

/** True if the first two glyphs of the phrase are spaced apart, but by less than a word gap. */
function startsTracked({ glyphs, glyphAt, phrase }: ScannedPhrase): boolean {
  const second = glyphAt[phrase.from + 1] === NO_GLYPH ? glyphAt[phrase.from + 2] : glyphAt[phrase.from + 1];
  const gap = (glyphs.start[second] - glyphs.stop[glyphAt[phrase.from]]) / phrase.size;
  return gap >= MIN_TRACKING_EM && gap < MIN_TRACKING_EM + WORD_GAP_OVER_TRACKING_EM;
}

/** The tracked ranges of a line that is otherwise set solid: one-character words, or text between drawn spaces. */
function findTrackedRanges(scanned: ScannedPhrase): { from: number; to: number; gap: number }[] {
  const { characters, glyphAt, phrase } = scanned;
  const isBreak = (offset: number): boolean =>
    offset < phrase.from || offset >= phrase.to || characters[offset] === SPACE;
  const parts = [];
  for (let from = phrase.from; from < phrase.to; from++) {
    if (!isBreak(from - 1)) continue;
    if (from === phrase.from || glyphAt[from - 1] !== NO_GLYPH) {
      let end = from;
      while (end < phrase.to && (characters[end] !== SPACE || glyphAt[end] === NO_GLYPH)) end++;
      const wordGap = glyphAt.subarray(from, end).includes(NO_GLYPH) ? computeWordGap(scanned, from, end) : 0;
      if (wordGap > 0) {
        parts.push({ from, to: end, gap: wordGap });
        from = end;
        continue;
      }
    }
    if (!isBreak(from + 1)) continue;
    let to = from + 1;
    while (to < phrase.to && isBreak(to + 2)) to += 2;
    const gap = computeWordGap(scanned, from, to);
    if (gap > 0) parts.push({ from, to, gap });
    from = to;
  }
  return parts;
}

/** The narrowest gap that separates words in a tracked range, or 0 when it is not tracked. */
function computeWordGap(
  { glyphs, characters, glyphAt, phrase, drawsSpaces }: ScannedPhrase,
  from: number,
  to: number,
): number {
  if (to - from <= MIN_LETTERS) return 0;
  let signs = 0;
  for (let offset = from; offset < to; offset++)
    if (characters[offset] > SPACE && characters[offset] < FIRST_LETTER) signs++;
  // Dot leaders and rows of numbers are common, and need no measuring.
  if (signs > (1 - MIN_LETTER_RATIO) * (to - from)) return 0;
  const gaps: number[] = [];
  let solid = 0;
  for (let offset = from + 1, previous = glyphAt[from]; offset < to; offset++) {
    if (characters[offset] === SPACE) continue;
    const gap = glyphs.start[glyphAt[offset]] - glyphs.stop[previous];
    previous = glyphAt[offset];
    gaps.push(gap);
    // Tracking separates nearly every pair of letters, which short words and formulas do not.
    if (gap < MIN_TRACKING_EM * phrase.size && ++solid > (to - from) / 4) return 0;
  }
  const letter = drawsSpaces ? LETTER : CASED_LETTER;
  const isLetter = (code: number): boolean => letter.test(String.fromCharCode(code)) && !isUnspaced(code);
  const letters = characters.subarray(from, to).filter(isLetter).length;
  if (solid > gaps.length / 4 || letters < Math.max(MIN_LETTERS, MIN_LETTER_RATIO * (gaps.length + 1))) return 0;
  const tracking = gaps.sort((a, b) => a - b)[(gaps.length - 1) >> 1];
  return tracking > MAX_TRACKING_EM * phrase.size ? 0 : tracking + WORD_GAP_OVER_TRACKING_EM * phrase.size;
}
