// Finds the block that each bookmark names.
import type { FlatOutlineEntry } from '../../model/outline.ts';
import type { Block, BlockKind } from '../../model/result.ts';
import type { ScoredPage } from '../layout/scored-page.ts';

const MAX_LINES = 3;
/** A heading may have this many letters and digits before the bookmark's words: "Chapter 12", "A.3". */
const MAX_PREFIX_LENGTH = 10;
/** A bookmark that gives only the first words of a heading must point this close to it. */
const NEAR_PT = 60;
const NAMEABLE = new Set(['paragraph', 'list-item', 'key-value', 'code']);

const getKey = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

/** The level of each block that a bookmark names. */
export function findBookmarkedBlocks(
  pages: readonly ScoredPage[],
  artifacts: ReadonlyMap<Block, BlockKind>,
  outline: readonly FlatOutlineEntry[],
): Map<Block, number> {
  const levels = new Map<Block, number>();
  if (outline.length === 0) return levels;
  const byNumber = new Map(pages.map((page) => [page.number, page]));
  const keys = new Map<Block, string>();
  for (const { title, level, page, top } of outline) {
    if (!byNumber.has(page ?? 0)) continue;
    const expected = getKey(title);
    let best: Block | null = null;
    let bestCost = Infinity;
    for (const { block, headingScore } of (expected && byNumber.get(page ?? 0)?.blocks) || []) {
      if (!NAMEABLE.has(block.kind) || block.lines.length > MAX_LINES || levels.has(block) || artifacts.has(block))
        continue;
      const distance = Math.abs(block.top - (top ?? 0));
      const isNamedByItsStart = top !== null && distance < NEAR_PT && block.lines[0].spans[0].text.trimEnd() === title;
      if (!isNamedByItsStart && Math.abs(block.text.length - title.length) > MAX_PREFIX_LENGTH + title.length / 2)
        continue;
      if (!keys.has(block)) keys.set(block, getKey(block.text));
      const fit = scoreMismatch(headingScore > 0, keys.get(block) ?? '', expected);
      const cost = Math.min(fit, isNamedByItsStart ? 4 : Infinity) + distance / 1000;
      if (cost >= bestCost) continue;
      best = block;
      bestCost = cost;
    }
    if (best) levels.set(best, level);
  }
  return levels;
}

/** Lower is better: the same words before a number's difference, and a heading before other text. */
function scoreMismatch(isHeading: boolean, key: string, expected: string): number {
  if (key === expected) return isHeading ? 0 : 2;
  const [short, long] = key.length < expected.length ? [key, expected] : [expected, key];
  if (short.length < 2 || !long.endsWith(short) || long.length - short.length > MAX_PREFIX_LENGTH) return Infinity;
  return isHeading ? 1 : /^\d+$/.test(long.slice(0, -short.length)) ? 3 : Infinity;
}
