// Indic scripts draw some vowel signs before the consonants that they follow, and the reph after those that it precedes.
import type { PageModel } from '../../../model/page.ts';
import { getSegmentText } from './logical-order.ts';

const INVISIBLE = 3;
/** Devanagari, Bengali, Gurmukhi, Gujarati, Oriya, Tamil, Malayalam, Sinhala, Myanmar and Khmer. */
const PRE_BASE_VOWEL =
  '[\u093f\u094e\u09bf\u09c7\u09c8\u0a3f\u0abf\u0b47\u0bc6-\u0bc8\u0d46-\u0d48\u0dd9-\u0ddb\u1031\u17c1-\u17c3]';
const CONSONANT =
  '[\u0915-\u0939\u0958-\u095f\u0995-\u09b9\u09dc-\u09df\u09f0\u09f1\u0a15-\u0a39\u0a59-\u0a5e\u0a95-\u0ab9\u0b15-\u0b39\u0b5c-\u0b5f\u0b95-\u0bb9\u0d15-\u0d3a\u0d9a-\u0dc6\u1000-\u1021\u1780-\u17a2]';
/** Nuktas, and Myanmar's medial consonants. */
const MODIFIER = '[\u093c\u09bc\u0a3c\u0abc\u0b3c\u103b-\u103e]';
/** Tamil's is left out, since it forms no conjunct. */
const VIRAMA = '[\u094d\u09cd\u0a4d\u0acd\u0b4d\u0d4d\u0dca\u1039\u17d2]';
const REPH = '\u0930\u094d|\u09b0\u09cd|\u0ab0\u0acd';
const CLUSTER = `${CONSONANT}${MODIFIER}{0,3}(?:${VIRAMA}\u200d?${CONSONANT}${MODIFIER}?){0,4}`;

/** Reorders the code points of each cluster that is in drawn order. The glyphs' positions stay as they are. */
export function reorderIndicClusters(model: PageModel): void {
  const { glyphs } = model;
  const { code, start, stop } = glyphs;
  const moveToEnd = (first: number, count: number, end: number): void => {
    const moved = code.slice(first, first + count);
    code.copyWithin(first, first + count, end).set(moved, end - count);
  };
  const text = getDrawnText(model);
  const countMatches = (pattern: string): number => text.match(new RegExp(pattern, 'g'))?.length ?? 0;
  // A ToUnicode map may give whole clusters in logical order. Each pattern is impossible in the other order.
  const drawnCount = countMatches(`(?<!${CONSONANT}|${MODIFIER})${PRE_BASE_VOWEL}`);
  if (countMatches(`${PRE_BASE_VOWEL}(?!${CONSONANT})`) > drawnCount) return;
  for (const { index, 0: match } of text.matchAll(new RegExp(PRE_BASE_VOWEL + CLUSTER, 'g')))
    moveToEnd(index, 1, index + match.length);
  const syllable = new RegExp(`(?<=(${CLUSTER}\\p{M}{0,2}))(?<!${VIRAMA})(?:${REPH})`, 'gu');
  for (const { index, 1: base } of getDrawnText(model).matchAll(syllable)) {
    // A reph has no advance, unlike a ra that is followed by a virama.
    if (stop[index] <= start[index]) moveToEnd(index - base.length, base.length, index + 2);
  }
}

/** One UTF-16 unit for each glyph. ActualText and the text layer of a scan are in logical order, and are blanked. */
function getDrawnText({ glyphs, runs }: PageModel): string {
  return runs
    .map(({ first, end, style }) => {
      const isLogical = style.renderMode === INVISIBLE || style.mark?.properties.ActualText !== undefined;
      return isLogical ? ' '.repeat(end - first) : getSegmentText(glyphs, [first, end]);
    })
    .join('');
}
