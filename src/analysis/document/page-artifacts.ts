// Decides which blocks are page headers and footers: each one's score on its own page, plus the evidence of nearby pages.
import { measureOverlapX } from '../../model/box.ts';
import type { Block } from '../../model/result.ts';
import { getBlockSize } from '../layout/block-styles.ts';
import type { MarginEvidence, ScoredPage } from '../layout/scored-page.ts';
import { isPageNumber } from '../text/predicates.ts';

type ArtifactKind = 'page-header' | 'page-footer';

interface Candidate {
  block: Block;
  margin: MarginEvidence;
  pageNumber: number;
  size: number;
  /** Its text with the numbers masked. */
  pattern: string;
}

const NEARBY_PAGE_COUNT = 4;
const POSITION_TOLERANCE_PT = 3;
/** The evidence of other pages, in log-odds. */
const REPEATED_TEXT = 4.5;
const REPEATED_POSITION = 3;
const UNIQUE_POSITION = -3;
/** Text this much larger than the body is a heading, unless it is the same on nearly every page. */
const HEADING_SIZE_RATIO = 1.12;
const NEARLY_ALL_RATIO = 0.75;
/** A spread has two page numbers, so they advance by two. */
const MAX_NUMBERS_PER_PAGE = 2;
const MAX_SHORT_NUMBER_LENGTH = 4;
const MIN_CITATION_LENGTH = 30;
/** Of the page's width, from its side to the far end of a block. */
const MAX_SIDE_DEPTH_RATIO = 0.25;
const MAX_TAB_DEPTH_RATIO = 0.11;
const MAX_SIDE_LENGTH = 60;
/** More short blocks at the sides of a page are a form's labels. */
const MAX_SIDE_COUNT = 12;
const MIN_SIDE_REPEAT_COUNT = 2;

const DIGIT = /\d/;
const NUMBER = /\d+/g;
/** A number of at most five digits that is no part of a date, a decimal or an identifier, and has no data label. */
const PAGE_NUMBER_TOKEN =
  /(?<![\da-z]|\d[.,:]|(?:\d{4}|\d[-/]\d+)[-/]|(?:[:#$€£°]|\b(?:no|nr|number))\.? ?)\d{1,5}(?![\d%]|[.,:]\d|[-/](?:\d{4}|\d+[-/]\d))/gi;
const IDENTIFIER_OR_DATE = /\d{5}|\d[-/.]\d/;
const OUTER_NUMBER = /^\d{1,5}(?= |$)|(?<= )\d{1,5}$/g;

/** The kind of each block that is a page header or footer. */
export function findPageArtifacts(pages: readonly ScoredPage[], bodySize: number): Map<Block, ArtifactKind> {
  const artifacts = new Map<Block, ArtifactKind>();
  const candidates = pages.map(listCandidates);
  for (let index = 0; index < pages.length; index++) {
    const nearby = getNearby(candidates, index);
    // Repetition makes no artifact of a block that lies inside one that is kept, such as the header of a table.
    let keptHeaderDepth = Infinity;
    let keptFooterDepth = Infinity;
    const hasBody = pages[index].blocks.some(({ margin }) => margin === null || margin.score <= 0);
    for (const candidate of candidates[index]) {
      const { isFooter, depth, pageLabel } = candidate.margin;
      // A page's only text is its content, unless it is a page number or other pages show otherwise.
      const score = hasBody || pageLabel !== null ? candidate.margin.score : 0;
      const evidence = weighNearbyPages(candidate, nearby, index === 0, bodySize);
      const isInsideText = depth > (isFooter ? keptFooterDepth : keptHeaderDepth) + POSITION_TOLERANCE_PT;
      if (score + (isInsideText ? Math.min(evidence, 0) : evidence) > 0)
        artifacts.set(candidate.block, isFooter ? 'page-footer' : 'page-header');
      else if (score > 0) continue;
      else if (isFooter) keptFooterDepth = Math.min(keptFooterDepth, depth);
      else keptHeaderDepth = Math.min(keptHeaderDepth, depth);
    }
  }
  if (pages.length > MIN_SIDE_REPEAT_COUNT) addSideArtifacts(pages, artifacts);
  return artifacts;
}

/** Adds the upright text of a side margin that nearby pages repeat: a thumb tab, or a page number and the title over it. */
function addSideArtifacts(pages: readonly ScoredPage[], artifacts: Map<Block, ArtifactKind>): void {
  const candidates = pages.map(listSideCandidates);
  for (let index = 0; index < pages.length; index++) {
    if (candidates[index].length === 0) continue;
    const { number, width } = pages[index];
    const nearby = getNearby(candidates, index).flat();
    const repeated: Block[] = [];
    let numberBlock: Block | null = null;
    for (const { block } of candidates[index]) {
      const level = nearby.filter((other) => Math.abs(other.block.top - block.top) < POSITION_TOLERANCE_PT);
      const offset = Number(block.text) - number;
      if (
        level.filter((other) => Number(other.block.text) - other.pageNumber === offset).length >= MIN_SIDE_REPEAT_COUNT
      )
        numberBlock = block;
      else if (level.filter((other) => other.block.text === block.text).length >= MIN_SIDE_REPEAT_COUNT)
        repeated.push(block);
    }
    if (numberBlock !== null) artifacts.set(numberBlock, 'page-header');
    // Further in, and with no page number under it, it may be the label of a form or of a catalogue's entry.
    for (const block of repeated) {
      const isTab = Math.min(block.x1, width - block.x0) < MAX_TAB_DEPTH_RATIO * width && !DIGIT.test(block.text);
      if (isTab || (numberBlock !== null && block.top < numberBlock.top && measureOverlapX(block, numberBlock) > 0))
        artifacts.set(block, 'page-header');
    }
  }
}

/** The short blocks that lie wholly beside all the other text of a page with prose. */
function listSideCandidates({ blocks, number, width }: ScoredPage): Pick<Candidate, 'block' | 'pageNumber'>[] {
  const candidates: Pick<Candidate, 'block' | 'pageNumber'>[] = [];
  let x0 = Infinity;
  let x1 = -Infinity;
  for (let i = 0; i < blocks.length; i++) {
    const { block, margin } = blocks[i];
    const isAtSide = Math.min(block.x1, width - block.x0) < MAX_SIDE_DEPTH_RATIO * width;
    if (isAtSide && block.kind === 'paragraph' && block.text.length <= MAX_SIDE_LENGTH)
      candidates.push({ block, pageNumber: number });
    else if (margin === null && block.text.length > MAX_SIDE_LENGTH) {
      x0 = Math.min(x0, block.x0);
      x1 = Math.max(x1, block.x1);
    }
  }
  if (x0 > x1 || candidates.length > MAX_SIDE_COUNT) return [];
  return candidates.filter(({ block }) => block.x1 < x0 || block.x0 > x1);
}

const getNearby = <T>(pages: readonly T[], index: number): T[] =>
  pages
    .slice(Math.max(0, index - NEARBY_PAGE_COUNT), index)
    .concat(pages.slice(index + 1, index + 1 + NEARBY_PAGE_COUNT));

/** Outermost first. */
function listCandidates({ blocks, number }: ScoredPage): Candidate[] {
  const candidates: Candidate[] = [];
  for (const { block, margin } of blocks) {
    if (margin === null) continue;
    const pattern = block.text.replace(NUMBER, '#');
    candidates.push({ block, margin, pageNumber: number, size: getBlockSize(block), pattern });
  }
  return candidates.sort((a, b) => a.margin.depth - b.margin.depth);
}

/** The log-odds that the pages in `nearby` add to the score of `candidate`. */
function weighNearbyPages(
  candidate: Candidate,
  nearby: readonly Candidate[][],
  isFirstPage: boolean,
  bodySize: number,
): number {
  const { block, margin, size, pattern } = candidate;
  let equalCount = 0;
  let countingCount = 0;
  let conflictCount = 0;
  let artifactCount = 0;
  let sameSizeCount = 0;
  for (const others of nearby) {
    for (const other of others) {
      const { isFooter, depth, score } = other.margin;
      if (isFooter !== margin.isFooter || Math.abs(depth - margin.depth) > POSITION_TOLERANCE_PT) continue;
      if (score > 0) artifactCount++;
      if (score > 0 && other.size === size) sameSizeCount++;
      if (other.pattern !== pattern) continue;
      if (other.block.text === block.text) equalCount++;
      else if (differsOnlyByPageNumber(candidate, other)) countingCount++;
      else conflictCount++;
    }
  }
  const requiredCount = Math.max(1, Math.min(2, nearby.length));
  if (isPageNumber(block.text) && conflictCount === 0) return countingCount >= requiredCount ? REPEATED_TEXT : 0;
  // Numbers that change, and do not count pages, are data.
  if (conflictCount > 0 && countingCount === 0 && margin.pageLabel === null) return -Infinity;
  const isLarge = size > HEADING_SIZE_RATIO * bodySize;
  // A title, an identifier or a date is kept where it first appears.
  if (isFirstPage && equalCount > 0 && countingCount === 0) {
    if (isLarge || block.kind === 'key-value' || IDENTIFIER_OR_DATE.test(block.text)) return -Infinity;
  }
  if (
    isLarge ? equalCount >= Math.max(2, NEARLY_ALL_RATIO * nearby.length) : equalCount + countingCount >= requiredCount
  )
    return REPEATED_TEXT;
  // A header that names the section changes its text, but not its position.
  if (!isLarge && sameSizeCount >= Math.max(2, nearby.length / 2)) return REPEATED_POSITION;
  return artifactCount === 0 && nearby.length >= 2 ? UNIQUE_POSITION : 0;
}

/** True if each number that differs between `a` and `b` is a page number token that advances with the pages. */
function differsOnlyByPageNumber(a: Candidate, b: Candidate): boolean {
  const { text } = a.block;
  const otherNumbers = b.block.text.match(NUMBER) ?? [];
  let position = 0;
  for (const { 0: digits, index } of text.matchAll(NUMBER)) {
    const step = (Number(otherNumbers[position++]) - Number(digits)) / (b.pageNumber - a.pageNumber);
    if (step === 0) continue;
    // Beside a word or two, a long number is an identifier.
    if (digits.length > MAX_SHORT_NUMBER_LENGTH && text.length < MIN_CITATION_LENGTH) return false;
    PAGE_NUMBER_TOKEN.lastIndex = index;
    if ((step !== 1 && step !== MAX_NUMBERS_PER_PAGE) || PAGE_NUMBER_TOKEN.exec(text)?.index !== index) return false;
  }
  return true;
}

/**
 * The number that is printed on each page, or null. A number that is only the first or last word of a header must
 * count the pages together with one on a nearby page.
 */
export function findPrintedLabels(
  pages: readonly ScoredPage[],
  artifacts: ReadonlyMap<Block, ArtifactKind>,
): (string | null)[] {
  const found = pages.map(({ blocks, number }) => {
    const own = blocks.filter(({ block }) => artifacts.has(block));
    const certain = own.flatMap(({ margin }) => margin?.pageLabel ?? []);
    const all = certain.concat(own.flatMap(({ block }) => block.text.match(OUTER_NUMBER) ?? []));
    return { certain, all, offsets: all.map((label) => Number(label) - number) };
  });
  return found.map(({ certain, all, offsets }, index) => {
    const nearby = getNearby(found, index);
    const counting = offsets.findIndex((offset) => nearby.some((other) => other.offsets.indexOf(offset) >= 0));
    return all[counting] ?? certain[0] ?? null;
  });
}
