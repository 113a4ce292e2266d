// Evidence that all of the table models share.
import { DECISIVE_LOG_ODDS } from '../scoring/tree-model.ts';
import type { TagIndex } from '../text/tag-index.ts';
import type { Phrase } from '../text/text-index.ts';

/** Tags are evidence, not proof: converters tag a table's lines, not its cells. */
export const TAG_LOG_ODDS = 3.5;
/** Added to a model's score for evidence that is nearly always right, but too rare among the labels to be learned. */
export const STRONG_LOG_ODDS = 3.5;

/** `score` for `a` and `b` being in one table or cell, moved by what their tags say. A decisive score reads no tags. */
export function addTagEvidence(score: number, tags: TagIndex, a: Phrase, b: Phrase, level: 'table' | 'cell'): number {
  return Math.abs(score) > DECISIVE_LOG_ODDS ? score : score + TAG_LOG_ODDS * tags.compare(a.range, b.range, level);
}

/** The number of glyphs drawn from `from` to `to`, compressed: 1 if `to` is next, negative if it was drawn before. */
export function getDrawingDistance(from: number, to: number): number {
  return to >= from ? 32 - Math.clz32(to - from) : Math.clz32(from - to) - 32;
}
