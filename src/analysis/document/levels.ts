// Heading levels: from tags and bookmarks, then numbering, then style.
import { findCommonest } from '../../model/arrays.ts';
import { isUnspaced } from '../../model/characters.ts';
import {
  BACK_MATTER,
  BODY_SECTION,
  classifySectionName,
  FRONT_MATTER,
  NO_SECTION_NAME,
} from '../layout/kinds/section-names.ts';
import { containsNumber, isNextNumber, NO_RANK, type Numbering, PART_RANK } from '../layout/numbering.ts';
import type { ScoredPage } from '../layout/scored-page.ts';
import type { HeadingCandidate, HeadingStyle } from './heading-candidates.ts';
import { groupIntoSeries, type Series, SLIDE_RANK } from './heading-series.ts';

const MAX_LEVEL = 6;
/** Sizes within this ratio are one size. */
const SAME_SIZE_RATIO = 1.04;
/** Capitals outrank type that is larger by up to this ratio. */
const CAPITALS_SIZE_RATIO = 1.12;
/** A style that ends within this many pages belongs to the cover, if there are this many headings after it. */
const COVER_PAGE_COUNT = 2;
const MIN_COUNT_AFTER_COVER = 4;
const MAX_FRONT_MATTER_COUNT = 2;
/** A series this short, between two consecutive sections, is an example or a pull quote. */
const MAX_STRAY_COUNT = 2;
/** Of the headings in a style that only back matter has. */
const MAX_BACK_MATTER_COUNT = 8;
/** It keeps the cost of a heading constant. */
const MAX_OPEN_COUNT = 12;

interface TreeNode {
  heading: HeadingCandidate;
  index: number;
  series: Series;
  /** Its own or that of its series; or 0. */
  statedLevel: number;
  sectionName: number;
  /** Its own section number, or else the next one in the document. */
  nextNumber: Numbering | null;
  /** The index of the next heading of its series, or -1. */
  nextInSeries: number;
  parent: TreeNode | null;
  previousSibling: TreeNode | null;
  level: number;
}

/** The level of each of `headings`. Without tags or bookmarks, sections start one level under the title. */
export function computeLevels(
  headings: readonly HeadingCandidate[],
  pages: readonly ScoredPage[],
  hasTitle: boolean,
): number[] {
  const series = groupIntoSeries(headings, pages);
  const nodes = buildTree(headings, series);
  const topLevel = hasTitle && headings.every(({ statedLevel }) => statedLevel === 0) ? 2 : 1;
  let leafLevel = 0;
  for (const node of nodes) {
    node.level = node.statedLevel || (node.parent === null ? topLevel : node.parent.level + 1);
    if (!isLeaf(node)) leafLevel = Math.max(leafLevel, node.level + 1);
  }
  // A series keeps its level where a section above it is missing.
  const usualLevels = new Map<Series, number>();
  for (const own of new Set(series)) usualLevels.set(own, findCommonest(own.members.map((i) => nodes[i].level)) ?? 0);
  for (const node of nodes) {
    const { parent, previousSibling, statedLevel } = node;
    if (statedLevel > 0 || parent === null) continue;
    const usualLevel = isLeaf(node) ? leafLevel : (usualLevels.get(node.series) ?? 0);
    node.level = Math.max(parent.level + 1, Math.min(usualLevel, previousSibling?.level ?? Infinity));
  }
  return nodes.map(({ level }) => Math.min(level, MAX_LEVEL));
}

/** Unnumbered run-in headings are under every other series. */
const isLeaf = ({ heading, series }: TreeNode): boolean => heading.style.isRunIn && !series.isNumbered;

const getRankedNumber = ({ numbering }: HeadingCandidate): Numbering | null =>
  numbering !== null && numbering.rank !== NO_RANK ? numbering : null;

/** In reading order. */
function buildTree(headings: readonly HeadingCandidate[], series: readonly Series[]): TreeNode[] {
  const nextNumbers = headings.map(getRankedNumber);
  for (let i = headings.length - 2; i >= 0; i--) nextNumbers[i] ??= nextNumbers[i + 1];
  const nextIndexes = new Int32Array(headings.length).fill(-1);
  for (const { members } of new Set(series))
    for (let i = 1; i < members.length; i++) nextIndexes[members[i - 1]] = members[i];
  const open: TreeNode[] = [];
  return headings.map((heading, index) => {
    const node: TreeNode = {
      heading,
      index,
      series: series[index],
      statedLevel: heading.statedLevel || series[index].statedLevel,
      sectionName: heading.numbering === null ? classifySectionName(heading.words) : NO_SECTION_NAME,
      nextNumber: nextNumbers[index],
      nextInSeries: nextIndexes[index],
      parent: null,
      previousSibling: null,
      level: 0,
    };
    // A heading closes the open one of its own series, whatever is between them.
    const sibling = open.findIndex((outer) => outer.series === node.series && !contains(outer, node, headings));
    let depth = sibling < 0 ? Math.min(open.length, MAX_OPEN_COUNT) : sibling;
    while (depth > 0 && !contains(open[depth - 1], node, headings)) depth--;
    node.parent = depth > 0 ? open[depth - 1] : null;
    node.previousSibling = open.at(depth) ?? null;
    open.length = depth;
    open.push(node);
    return node;
  });
}

function contains(outer: TreeNode, inner: TreeNode, headings: readonly HeadingCandidate[]): boolean {
  if (outer.statedLevel > 0 && inner.statedLevel > 0) return outer.statedLevel < inner.statedLevel;
  const outerNumber = getRankedNumber(outer.heading);
  // Section 4 stays open until its last subsection.
  if (outerNumber !== null && inner.nextNumber !== null && containsNumber(outerNumber, inner.nextNumber)) return true;
  const startsBody =
    inner.series.isNumbered || inner.sectionName !== NO_SECTION_NAME || inner.heading.page !== outer.heading.page;
  if (startsBody && isFrontMatter(outer, headings)) return false;
  if (interrupts(inner, outer, headings)) return true;
  if (inner.sectionName === BACK_MATTER && endsBody(inner, outer, headings)) return false;
  return outranks(outer.series, inner.series);
}

/** True if the series of `inner` is short, and lies wholly between `outer` and the section that continues from it. */
function interrupts(inner: TreeNode, outer: TreeNode, headings: readonly HeadingCandidate[]): boolean {
  const { members, rank } = inner.series;
  if (members.length > MAX_STRAY_COUNT || members[0] < outer.index || inner.sectionName !== NO_SECTION_NAME)
    return false;
  if (rank <= PART_RANK || inner.series === outer.series || outer.nextInSeries < members[members.length - 1])
    return false;
  const { numbering } = outer.heading;
  const next = headings[outer.nextInSeries];
  if (numbering === null) return outer.sectionName === BODY_SECTION && classifySectionName(next.words) === BODY_SECTION;
  return next.numbering !== null && isNextNumber(numbering, next.numbering);
}

/** Journals set "References" smaller than the sections before it. A chapter may have its own. */
function endsBody(inner: TreeNode, outer: TreeNode, headings: readonly HeadingCandidate[]): boolean {
  const { members, rank } = outer.series;
  if (rank <= 0) return false;
  if (members.length > 1 && members[members.length - 1] < inner.index) return true;
  const own = inner.series.members;
  return (
    own.length <= MAX_BACK_MATTER_COUNT &&
    own.every((i) => classifySectionName(headings[i].words) === BACK_MATTER) &&
    own.every((i) => i === inner.index || headings[i].words !== inner.heading.words) &&
    !outer.series.isNumbered &&
    outer.sectionName !== BACK_MATTER
  );
}

/** True for "Abstract" or "Contents", and for a style that only the cover has. */
function isFrontMatter(
  { series: { members, isNumbered }, sectionName }: TreeNode,
  headings: readonly HeadingCandidate[],
): boolean {
  if (isNumbered) return false;
  if (sectionName === FRONT_MATTER && members.length <= MAX_FRONT_MATTER_COUNT) return true;
  const last = members[members.length - 1];
  return (
    headings[last].page.number <= COVER_PAGE_COUNT &&
    headings[headings.length - 1].page.number > COVER_PAGE_COUNT &&
    headings.length - last > MIN_COUNT_AFTER_COVER
  );
}

function outranks(outer: Series, inner: Series): boolean {
  if (outer === inner || inner.rank === SLIDE_RANK) return false;
  if (outer.rank === SLIDE_RANK) return true;
  const encloses = outer.members[0] < inner.members[0] && inner.members[0] < outer.members[outer.members.length - 1];
  // Appendices follow the sections in their style.
  if (outer.style === inner.style && !encloses && outer.members.length > 1 && inner.rank <= 1) return false;
  if (outer.rank !== NO_RANK && inner.rank !== NO_RANK && outer.rank !== inner.rank) {
    // A single number in smaller type than "4.1" numbers a step.
    const sizeRatio = outer.style.size / inner.style.size;
    if (inner.rank === 1 && outer.rank > 1) return sizeRatio > SAME_SIZE_RATIO && !inner.style.isInCapitals;
    return outer.rank < inner.rank && !(outer.rank === 1 && sizeRatio * CAPITALS_SIZE_RATIO < 1);
  }
  if (outer.style.isRunIn !== inner.style.isRunIn) return inner.style.isRunIn;
  const lead = (outer.directChildCounts.get(inner) ?? 0) - (inner.directChildCounts.get(outer) ?? 0);
  if (Math.abs(lead) > 1) return lead > 0;
  const difference = compareStyles(outer.style, inner.style) || lead;
  if (difference !== 0) return difference > 0;
  // Of two equal styles, the one that comes before and after the other is the outer one. One heading is a stray variant.
  return encloses && inner.members.length > 1 && (outer.isNumbered || inner.rank > 1);
}

/** Positive if `a` is more prominent than `b`: larger; then in capitals, bold, upright and centred. */
function compareStyles(a: HeadingStyle, b: HeadingStyle): number {
  const ratio = Math.max(a.size / b.size, b.size / a.size);
  if (a.isInCapitals !== b.isInCapitals && ratio < CAPITALS_SIZE_RATIO) return a.isInCapitals ? 1 : -1;
  return ratio > SAME_SIZE_RATIO ? a.size - b.size : getEmphasis(a) - getEmphasis(b);
}

/** Faces for ideographs seldom say that they are bold. */
const getEmphasis = ({ span, isCentered }: HeadingStyle): number =>
  (span.bold || isUnspaced(span.text.charCodeAt(0)) ? 4 : 0) + (span.italic ? 0 : 2) + (isCentered ? 1 : 0);
