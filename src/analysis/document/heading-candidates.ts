// The blocks that may be headings, each with its style and its number.
import type { Block, BlockKind } from '../../model/result.ts';
import type { Span } from '../../model/text.ts';
import { getMainLine } from '../layout/block-styles.ts';
import { isBareNumber, isLettered, type Numbering, parseNumbering, resolveLetter } from '../layout/numbering.ts';
import type { ScoredPage } from '../layout/scored-page.ts';
import { DECISIVE_LOG_ODDS } from '../scoring/tree-model.ts';
import { countLetters, isInCapitals } from '../text/predicates.ts';

export interface HeadingStyle {
  span: Span;
  size: number;
  isInCapitals: boolean;
  /** It opens the first line of its paragraph. */
  isRunIn: boolean;
  isCentered: boolean;
}

export interface HeadingCandidate {
  block: Block;
  page: ScoredPage;
  /** Its index in `page.blocks`. */
  index: number;
  /** The log-odds from its page alone, and from the whole document. */
  pageScore: number;
  score: number;
  /** The level that a tag or a bookmark gives, or 0. */
  statedLevel: number;
  /** One object for all candidates in the same style. */
  style: HeadingStyle;
  numbering: Numbering | null;
  /** Its text without its number. */
  words: string;
  /** How many others have the number before its own, the number after it, or that of its first subsection. */
  sequenceLinkCount: number;
  /** It is on a contents page, and a later page has the same words. */
  isContentsEntry: boolean;
}

/** A shorter text in capitals may be an acronym, so it does not establish a style. */
const MAX_ACRONYM_LENGTH = 8;
const MAX_CHAPTER_NUMBER_LENGTH = 16;
const MAX_RUN_IN_GAP_EM = 1.5;
const MIN_CENTERED_INDENT_EM = 3;
const MAX_CENTER_OFFSET_EM = 1;
/** The blocks after a heading that are searched for a paragraph, whose edges are those of the column. */
const MAX_PARAGRAPH_DISTANCE = 4;
const MIN_PARAGRAPH_LINE_COUNT = 3;

/** In reading order. */
export function collectCandidates(
  pages: readonly ScoredPage[],
  artifacts: ReadonlyMap<Block, BlockKind>,
  bookmarkLevels: ReadonlyMap<Block, number>,
): HeadingCandidate[] {
  const candidates: HeadingCandidate[] = [];
  const styles = new Map<string, HeadingStyle>();
  const shortCapitals: [HeadingCandidate, string][] = [];
  const centered = new Map<HeadingCandidate, boolean>();
  let lettered: Numbering | null = null;
  for (const page of pages) {
    for (let index = 0; index < page.blocks.length; index++) {
      const { block, headingScore, taggedLevel } = page.blocks[index];
      const statedLevel = taggedLevel || (bookmarkLevels.get(block) ?? 0);
      const isUnlikely = headingScore <= -DECISIVE_LOG_ODDS && statedLevel === 0;
      if ((isUnlikely && !mayNumberChapter(page, index)) || artifacts.has(block)) continue;
      const text = block.lines.length > 1 ? block.text.replaceAll('\n', ' ') : block.text;
      let numbering = parseNumbering(text);
      if (isUnlikely && !isBareNumber(text, numbering)) continue;
      if (numbering !== null) numbering = resolveLetter(numbering, lettered);
      if (numbering !== null && isLettered(numbering)) lettered = numbering;
      const words = numbering === null ? text : text.slice(numbering.length);
      const style = measureStyle(
        block,
        words,
        headingScore === DECISIVE_LOG_ODDS ? page.blocks[index + 1]?.block : undefined,
      );
      const key = `${style.span.font} ${Math.round(2 * style.size)} ${style.span.bold} ${style.span.color} ${style.isRunIn}`;
      const candidate: HeadingCandidate = {
        block,
        page,
        index,
        pageScore: headingScore,
        score: headingScore,
        statedLevel,
        style: styles.getOrInsert(`${key} ${style.isInCapitals}`, style),
        numbering,
        words,
        sequenceLinkCount: 0,
        isContentsEntry: false,
      };
      const isCentered = headingScore > 0 ? findAlignment(page, index, style.size) : null;
      if (isCentered !== null) centered.set(candidate, isCentered);
      if (words.length <= MAX_ACRONYM_LENGTH && isInCapitals(words)) shortCapitals.push([candidate, key]);
      candidates.push(candidate);
    }
  }
  for (const [candidate, key] of shortCapitals) candidate.style = styles.get(`${key} true`) ?? candidate.style;
  if (centered.values().some(Boolean)) splitByAlignment(candidates, centered);
  return candidates;
}

/** True if block `index` is centred over the text after it, and false if it is flush left. Null if that does not show. */
function findAlignment({ blocks, width }: ScoredPage, index: number, size: number): boolean | null {
  const { x0, x1, top } = blocks[index].block.lines[0];
  for (let i = index + 1; i < blocks.length && i <= index + MAX_PARAGRAPH_DISTANCE; i++) {
    const text = blocks[i].block;
    if (text.kind !== 'paragraph' || text.lines.length < MIN_PARAGRAPH_LINE_COUNT) continue;
    const left = (x0 - text.x0) / size;
    const right = (text.x1 - x1) / size;
    if (text.top < top || right < MIN_CENTERED_INDENT_EM) return null;
    if (Math.abs(left) < MIN_CENTERED_INDENT_EM) return false;
    // A ragged paragraph does not show the right edge.
    const offset = Math.min(Math.abs(left - right), Math.abs(x0 + x1 - width) / size) / 2;
    return offset < MAX_CENTER_OFFSET_EM ? true : null;
  }
  return null;
}

/** Makes two styles of each that is both centred and flush left. A heading of unknown alignment takes the commoner. */
function splitByAlignment(candidates: readonly HeadingCandidate[], centered: Map<HeadingCandidate, boolean>): void {
  for (const [style, members] of Map.groupBy(candidates, ({ style }) => style)) {
    const centeredCount = members.filter((member) => centered.get(member) === true).length;
    const flushCount = members.filter((member) => centered.get(member) === false).length;
    const { span, size, isInCapitals, isRunIn } = style;
    const centeredStyle = { span, size, isInCapitals, isRunIn, isCentered: true };
    for (const member of members) if (centered.get(member) ?? centeredCount > flushCount) member.style = centeredStyle;
  }
}

const mayNumberChapter = ({ blocks }: ScoredPage, index: number): boolean =>
  blocks[index].block.text.length <= MAX_CHAPTER_NUMBER_LENGTH &&
  blocks[index].block.kind === 'paragraph' &&
  blocks[index + 1]?.headingScore > 0;

/** `next` is the block that the page stage may have split `block` from. */
function measureStyle(block: Block, words: string, next: Block | undefined): HeadingStyle {
  const { spans } = getMainLine(block);
  // Code and symbols in a heading have faces of their own, and small capitals a smaller size.
  let span = spans[0];
  let maxWeight = -1;
  let size = 0;
  for (const other of spans) {
    const letterCount = countLetters(other.text);
    const weight = other.monospace ? Math.min(letterCount, 1) : letterCount;
    if (letterCount > 0) size = Math.max(size, other.size);
    if (weight <= maxWeight) continue;
    span = other;
    maxWeight = weight;
  }
  const line = next?.kind === 'paragraph' || next?.kind === 'key-value' ? next.lines[0] : undefined;
  const end = block.lines[block.lines.length - 1].x1;
  const isOnSameRow = line !== undefined && line.top < block.bottom - span.size / 2 && line.bottom > block.top;
  return {
    span,
    size: size || span.size,
    isInCapitals: words.length > MAX_ACRONYM_LENGTH && isInCapitals(words),
    isRunIn: isOnSameRow && Math.abs(line.x0 - end) < MAX_RUN_IN_GAP_EM * span.size,
    isCentered: false,
  };
}

/** True if no block is between `first` and `second`. */
export const areAdjacent = (first: HeadingCandidate, second: HeadingCandidate): boolean =>
  first.page === second.page && first.index + 1 === second.index;
