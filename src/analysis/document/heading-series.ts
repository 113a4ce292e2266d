// Groups headings into series: those of one level, which have one numbering scheme or one style.
import { findCommonest } from '../../model/arrays.ts';
import { getOrdinal, NO_RANK, type Numbering } from '../layout/numbering.ts';
import type { ScoredPage } from '../layout/scored-page.ts';
import { areAdjacent, type HeadingCandidate, type HeadingStyle } from './heading-candidates.ts';

export interface Series {
  /** Of its first heading. */
  style: HeadingStyle;
  rank: number;
  isNumbered: boolean;
  /** The indexes of its headings, ascending. */
  members: number[];
  /** For each other series, how often one of its headings comes directly under one of these. */
  directChildCounts: Map<Series, number>;
  /** The level that tags or bookmarks give it, or 0. */
  statedLevel: number;
}

export const SLIDE_RANK = -3;
/** If this ratio of a series has stated levels, the rest has the same. */
const MIN_STATED_RATIO = 0.25;
const MIN_SLIDE_COUNT = 3;
const MIN_SLIDE_RATIO = 0.8;
const MAX_SLIDE_CHARACTER_COUNT = 900;
/** A slide's title starts in this top ratio of its page. */
const SLIDE_TITLE_RATIO = 0.25;
/** Code or a formula in a heading changes its measured size by up to this ratio. */
const MAX_SIZE_VARIATION = 0.17;
/** Of the styles of one numbering scheme; it keeps the cost linear. */
const MAX_COMPARED_COUNT = 16;

const createSeries = (style: HeadingStyle, rank: number, isNumbered: boolean): Series => ({
  style,
  rank,
  isNumbered,
  members: [],
  directChildCounts: new Map(),
  statedLevel: 0,
});

/** The series of each of `headings`. */
export function groupIntoSeries(headings: readonly HeadingCandidate[], pages: readonly ScoredPage[]): Series[] {
  const assigned = groupByNumbering(headings);
  let slides: Series | null = null;
  for (const index of findSlideTitles(headings, pages)) {
    slides ??= createSeries(headings[index].style, SLIDE_RANK, false);
    assigned[index] = slides;
  }
  // "References" is a sibling of the outermost numbered sections in its style.
  const byStyle = new Map<HeadingStyle, Series>();
  for (let i = 0; i < headings.length; i++) {
    const own = assigned[i];
    const outermost = byStyle.get(headings[i].style);
    if (
      own?.isNumbered &&
      (!outermost || (own.rank < outermost.rank && outermost.rank > 1 && outermost.rank !== NO_RANK))
    )
      byStyle.set(headings[i].style, own);
  }
  const series = headings.map(
    ({ style }, i) => assigned[i] ?? byStyle.getOrInsert(style, createSeries(style, NO_RANK, false)),
  );
  for (let i = 0; i < headings.length; i++) {
    series[i].members.push(i);
    if (i === 0 || !areAdjacent(headings[i - 1], headings[i])) continue;
    const counts = series[i - 1].directChildCounts;
    counts.set(series[i], (counts.get(series[i]) ?? 0) + 1);
  }
  for (const own of new Set(series)) {
    const stated = own.members.map((i) => headings[i].statedLevel).filter((level) => level > 0);
    if (stated.length >= MIN_STATED_RATIO * own.members.length) own.statedLevel = findCommonest(stated) ?? 0;
  }
  return series;
}

/** The series of each numbered heading, and null for the others. */
function groupByNumbering(headings: readonly HeadingCandidate[]): (Series | null)[] {
  const byScheme = new Map<string, Map<HeadingStyle | null, Series>>();
  const lastNumbers = new Map<Series, Numbering>();
  return headings.map(({ numbering, style }) => {
    if (numbering === null) return null;
    // A single number may be a section's or a step's, which their styles tell apart.
    const key = numbering.path.length === 1 ? style : null;
    const known = byScheme.getOrInsert(numbering.scheme, new Map());
    const isContinued = (other: Series): boolean =>
      getOrdinal(lastNumbers.get(other) as Numbering) + 1 === getOrdinal(numbering) &&
      Math.abs(other.style.size / style.size - 1) < MAX_SIZE_VARIATION;
    const own =
      known.get(key) ??
      known.values().take(MAX_COMPARED_COUNT).find(isContinued) ??
      createSeries(style, numbering.rank, true);
    known.set(key, own);
    lastNumbers.set(own, numbering);
    return own;
  });
}

/** The index of each page's first heading, if the pages are slides: wide, with little text. */
function findSlideTitles(headings: readonly HeadingCandidate[], pages: readonly ScoredPage[]): number[] {
  const slides = pages.filter(
    (page) => page.width > page.height && page.bodyCharacterCount < MAX_SLIDE_CHARACTER_COUNT,
  );
  if (slides.length < Math.max(MIN_SLIDE_COUNT, MIN_SLIDE_RATIO * pages.length)) return [];
  return headings.flatMap(({ page, block }, i) =>
    headings[i - 1]?.page !== page && block.top < SLIDE_TITLE_RATIO * page.height ? i : [],
  );
}
