// Decides which blocks are headings and which one is the title, and builds their tree.
import type { FlatOutlineEntry } from '../../model/outline.ts';
import type { Block, BlockKind } from '../../model/result.ts';
import type { ScoredPage } from '../layout/scored-page.ts';
import { DECISIVE_LOG_ODDS } from '../scoring/tree-model.ts';
import { collectCandidates, type HeadingCandidate } from './heading-candidates.ts';
import { diagnoseHeadings } from './heading-diagnostics.ts';
import { dropLookalikes } from './heading-lookalikes.ts';
import { isNumberOver, mergeParts } from './heading-parts.ts';
import { scoreCandidates } from './heading-scores.ts';
import { findTitle, listSections } from './heading-title.ts';
import { computeLevels } from './levels.ts';
import { findBookmarkedBlocks } from './outline.ts';

export interface Heading {
  block: Block;
  kind: 'title' | 'heading';
  level: number;
}

/** A heading of several blocks becomes one in `pages`, which also get the diagnostics. */
export function resolveHeadings(
  pages: readonly ScoredPage[],
  artifacts: ReadonlyMap<Block, BlockKind>,
  outline: readonly FlatOutlineEntry[],
  bodySize: number,
): Heading[] {
  const candidates = collectCandidates(pages, artifacts, findBookmarkedBlocks(pages, artifacts, outline));
  if (candidates.length === 0) return [];
  scoreCandidates(candidates, pages, bodySize);
  const headings = mergeParts(dropLookalikes(selectHeadings(candidates), bodySize, pages.length > 1));
  const title = findTitle(headings);
  const sections = title === null ? headings : listSections(headings, title, pages.length > 1);
  const levels = computeLevels(sections, pages, title !== null);
  diagnoseHeadings(
    title === null ? sections : [title, ...sections],
    pages[pages.length - 1].number - pages[0].number === pages.length - 1,
  );
  const result = sections.map(({ block }, i): Heading => ({ block, kind: 'heading', level: levels[i] }));
  if (title !== null) result.push({ block: title.block, kind: 'title', level: 1 });
  return result;
}

function selectHeadings(candidates: readonly HeadingCandidate[]): HeadingCandidate[] {
  for (let i = candidates.length - 1; i >= 0; i--) {
    const candidate = candidates[i];
    const next = candidates[i + 1];
    if (candidate.statedLevel > 0 || candidate.style.isRunIn) candidate.score = DECISIVE_LOG_ODDS;
    else if (candidate.isContentsEntry) candidate.score = -DECISIVE_LOG_ODDS;
    else if (next?.score > 0 && isNumberOver(candidate, next)) candidate.score = next.score;
  }
  return candidates.filter(({ score }) => score > 0);
}
