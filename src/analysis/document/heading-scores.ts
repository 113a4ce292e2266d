// Scores each heading candidate again, with the evidence of the whole document.
import { classifySectionName } from '../layout/kinds/section-names.ts';
import { containsNumber, getOrdinal, isNextNumber } from '../layout/numbering.ts';
import type { ScoredPage } from '../layout/scored-page.ts';
import { addFeature, addFlag, TreeModel, toProbability } from '../scoring/tree-model.ts';
import weights from '../scoring/weights/heading-document.ts';
import { areAdjacent, type HeadingCandidate, type HeadingStyle } from './heading-candidates.ts';
import { findPrintedContents, getTitleKey, parsePageNumber } from './printed-contents.ts';

interface StyleStatistics {
  count: number;
  probabilitySum: number;
  numberedCount: number;
  listedCount: number;
  namedCount: number;
  pageCount: number;
  lastPage: ScoredPage | null;
}

/** How many numbered candidates back the previous number of a sequence may be. */
const MAX_SEQUENCE_DISTANCE = 40;
/** Longer documents are alike. */
const MAX_PAGE_COUNT_FEATURE = 4;
const PREVIOUS = ['previousScore', 'previousSizeRatio', 'previousHasSameStyle'];
const NEXT = ['nextScore', 'nextSizeRatio', 'nextHasSameStyle'];

const model = new TreeModel('heading-document', weights);

/** Sets the `score` of each of `candidates`. */
export function scoreCandidates(
  candidates: readonly HeadingCandidate[],
  pages: readonly ScoredPage[],
  bodySize: number,
): void {
  const contents = findPrintedContents(pages.length > 1 ? pages : []);
  const keys = candidates.map(({ words }) => getTitleKey(words));
  linkSequences(candidates);
  const sectionKeys = new Set<string>();
  const statistics = new Map<HeadingStyle, StyleStatistics>();
  const textCounts = new Map<string, number>();
  let probabilitySum = 0;
  let numberedSum = 0;
  let largestIndex = 0;
  let firstSectionIndex = Number.NaN;
  for (let i = 0; i < candidates.length; i++) {
    const { style, page, pageScore, words, block, sequenceLinkCount } = candidates[i];
    const own = statistics.getOrInsertComputed(style, createStatistics);
    const probability = toProbability(pageScore);
    const isNamed = classifySectionName(words) > 0;
    own.count++;
    own.probabilitySum += probability;
    if (sequenceLinkCount > 0) own.numberedCount++;
    if (contents.keys.has(keys[i])) own.listedCount++;
    if (pageScore > 0 && !isNamed && contents.pages.size > 0 && !contents.pages.has(page)) sectionKeys.add(keys[i]);
    if (isNamed) own.namedCount++;
    if (own.lastPage !== page) own.pageCount++;
    own.lastPage = page;
    textCounts.set(block.text, (textCounts.get(block.text) ?? 0) + 1);
    probabilitySum += probability;
    if (sequenceLinkCount > 0) numberedSum += probability;
    if (page === candidates[0].page && style.size > candidates[largestIndex].style.size) largestIndex = i;
    if (Number.isNaN(firstSectionIndex) && pageScore > 0 && (isNamed || sequenceLinkCount > 0)) firstSectionIndex = i;
  }
  for (let i = 0; i < candidates.length; i++) {
    const candidate = candidates[i];
    const { style, page, pageScore, numbering, block } = candidate;
    const own = statistics.get(style) as StyleStatistics;
    const otherCount = own.count - 1;
    const isListed = contents.keys.has(keys[i]);
    candidate.isContentsEntry = contents.pages.has(page) && isFollowedByEntry(candidate) && sectionKeys.has(keys[i]);
    addFeature('pageScore', pageScore);
    addFeature('sizeRatio', style.size / bodySize);
    addFeature('pageBodySizeRatio', page.bodySize / bodySize);
    addFlag('isBold', style.span.bold);
    addFeature('length', block.text.length);
    addFeature('styleCount', own.count);
    addFeature('stylePageCount', own.pageCount);
    addFeature('styleCountPerPage', own.count / own.pageCount);
    addFeature('styleProbability', (own.probabilitySum - toProbability(pageScore)) / otherCount);
    addFeature('styleNumberedRatio', own.numberedCount / own.count);
    addFeature('styleListedRatio', contents.keys.size === 0 ? Number.NaN : own.listedCount / own.count);
    addFeature('styleNamedCount', own.namedCount);
    addFeature('sectionName', classifySectionName(candidate.words));
    addFeature('isListed', contents.keys.size === 0 ? 0 : isListed ? 1 : -1);
    addFlag('isOnContentsPage', contents.pages.has(page));
    addFeature('numberingRank', numbering === null ? Number.NaN : numbering.rank);
    addFeature('sequenceLinkCount', numbering === null ? -1 : candidate.sequenceLinkCount);
    addFeature('numberedRatio', numberedSum / probabilitySum);
    addFeature('repeatCount', textCounts.get(block.text) ?? 0);
    addFeature('pageCount', Math.min(pages.length, MAX_PAGE_COUNT_FEATURE));
    addFlag('isOnFirstPage', page.number === 1);
    addFeature('offsetFromLargest', page === candidates[0].page ? i - largestIndex : Number.NaN);
    addFeature('offsetFromFirstSection', Math.min(i - firstSectionIndex, 1));
    addNeighborFeatures(
      candidate,
      i > 0 && areAdjacent(candidates[i - 1], candidate) ? candidates[i - 1] : null,
      PREVIOUS,
    );
    addNeighborFeatures(
      candidate,
      i + 1 < candidates.length && areAdjacent(candidate, candidates[i + 1]) ? candidates[i + 1] : null,
      NEXT,
    );
    // The mean has a lower cross-validated error than either score.
    candidate.score = (pageScore + model.score(candidate, null)) / 2;
  }
}

const isFollowedByEntry = ({ page, index }: HeadingCandidate): boolean =>
  parsePageNumber(page.blocks.at(index + 1)?.block.lines.at(0)?.text ?? '') > 0;

function addNeighborFeatures({ style }: HeadingCandidate, neighbor: HeadingCandidate | null, names: string[]): void {
  addFeature(names[0], neighbor === null ? -Infinity : neighbor.pageScore);
  addFeature(names[1], neighbor === null ? Number.NaN : neighbor.style.size / style.size);
  addFlag(names[2], neighbor?.style === style);
}

const createStatistics = (): StyleStatistics => ({
  count: 0,
  probabilitySum: 0,
  numberedCount: 0,
  listedCount: 0,
  namedCount: 0,
  pageCount: 0,
  lastPage: null,
});

/** Sets the `sequenceLinkCount` of each of `candidates`. */
function linkSequences(candidates: readonly HeadingCandidate[]): void {
  const numbered: number[] = [];
  for (let i = 0; i < candidates.length; i++) {
    if (candidates[i].numbering === null) continue;
    for (let j = numbered.length - 1; j >= 0 && j >= numbered.length - MAX_SEQUENCE_DISTANCE; j--) {
      if (!precedesInSequence(candidates[numbered[j]], candidates[i])) continue;
      candidates[i].sequenceLinkCount++;
      candidates[numbered[j]].sequenceLinkCount++;
      break;
    }
    numbered.push(i);
  }
}

function precedesInSequence(earlier: HeadingCandidate, later: HeadingCandidate): boolean {
  const first = earlier.numbering;
  const second = later.numbering;
  if (first === null || second === null) return false;
  if (containsNumber(first, second)) return getOrdinal(second) === 1 && first.path.length + 1 === second.path.length;
  if (!isNextNumber(first, second)) return false;
  // List items have single numbers too, in another style.
  return first.path.length > 1 || (earlier.style.size === later.style.size && !areAdjacent(earlier, later));
}
