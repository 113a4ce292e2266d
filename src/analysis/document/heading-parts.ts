// Joins the blocks that are parts of one heading, and returns bold words that are no heading to their paragraph.
import { extend, measureOverlapX } from '../../model/box.ts';
import type { Block } from '../../model/result.ts';
import { classifySectionName, NO_SECTION_NAME } from '../layout/kinds/section-names.ts';
import { isBareNumber } from '../layout/numbering.ts';
import type { ScoredPage } from '../layout/scored-page.ts';
import { areAdjacent, type HeadingCandidate, type HeadingStyle } from './heading-candidates.ts';
import { MIN_TITLE_SIZE_RATIO } from './heading-title.ts';

/** Between a chapter's number and its name, in ems of the name; and between two lines of one heading. */
const MAX_NUMBER_GAP_EM = 8;
const MAX_LINE_GAP_EM = 0.5;
/** Between the lines of a title, which is often set with open leading. */
const MAX_TITLE_LINE_GAP_EM = 1.1;
/** Unnumbered run-in headings on fewer pages than this are emphasis. */
const MIN_RUN_IN_PAGE_COUNT = 3;
/** The same run-in words this many times are a label, such as "Solution.". */
const MIN_RUN_IN_LABEL_COUNT = 3;

/** The headings that remain. The blocks that others absorb are removed from their pages. */
export function mergeParts(headings: readonly HeadingCandidate[]): HeadingCandidate[] {
  const absorbed = new Set<Block>();
  for (const { block, page, index } of findEmphases(headings)) {
    prependToParagraph(block, page.blocks[index + 1].block);
    absorbed.add(block);
  }
  const merged = joinParts(
    headings.filter(({ block }) => !absorbed.has(block)),
    absorbed,
  );
  for (const page of new Set(headings.filter(({ block }) => absorbed.has(block)).map(({ page }) => page)))
    page.blocks = page.blocks.filter(({ block }) => !absorbed.has(block));
  return merged;
}

/** The unnumbered run-in headings that are only emphasis: several pages must have one of several words in their style. */
function findEmphases(headings: readonly HeadingCandidate[]): HeadingCandidate[] {
  const runIns = headings.filter(
    ({ style, numbering, statedLevel }) => style.isRunIn && numbering === null && statedLevel === 0,
  );
  if (runIns.length === 0) return runIns;
  const byWords = Map.groupBy(runIns, ({ words }) => words);
  const pagesByStyle = new Map<HeadingStyle, Set<ScoredPage>>();
  for (const { style, page, words } of runIns)
    if (words.includes(' ')) pagesByStyle.getOrInsert(style, new Set()).add(page);
  return runIns.filter(
    ({ style, words }) =>
      (pagesByStyle.get(style)?.size ?? 0) < MIN_RUN_IN_PAGE_COUNT ||
      (!words.includes(' ') && (byWords.get(words)?.length ?? 0) >= MIN_RUN_IN_LABEL_COUNT),
  );
}

function prependToParagraph(block: Block, paragraph: Block): void {
  const [head, line] = [block.lines[block.lines.length - 1], paragraph.lines[0]];
  const merged = {
    ...line,
    text: `${head.text} ${line.text}`,
    spans: head.spans.concat(line.spans),
    words: head.words.concat(line.words),
  };
  head.spans[head.spans.length - 1].text += ' ';
  extend(merged, head);
  extend(paragraph, block);
  paragraph.lines.splice(0, 1, ...block.lines.slice(0, -1), merged);
  paragraph.text = `${block.text} ${paragraph.text}`;
}

const measureGap = (above: HeadingCandidate, below: HeadingCandidate): number =>
  (below.block.top - above.block.bottom) / below.style.size;

/** True if `number` is "Chapter 4", or a large "4", over the chapter's `name`. */
export const isNumberOver = (number: HeadingCandidate, name: HeadingCandidate): boolean =>
  isBareNumber(number.block.text, number.numbering) &&
  name.numbering === null &&
  areAdjacent(number, name) &&
  name.block.bottom > number.block.top &&
  measureGap(number, name) < MAX_NUMBER_GAP_EM &&
  (number.block.text.includes(' ') || number.block.text.includes('第') || number.style.size >= name.style.size);

/** `titleSize` is the largest size of a heading on the first page. Word processors tag each line of a title as a heading. */
function isNextLine(above: HeadingCandidate, below: HeadingCandidate, titleSize: number): boolean {
  if (below.numbering !== null || !areAdjacent(above, below) || below.style.isRunIn) return false;
  if (below.block.top <= above.block.top || measureOverlapX(above.block, below.block) <= 0) return false;
  const areBothStated = above.statedLevel > 0 && below.statedLevel > 0;
  const gap = measureGap(above, below);
  if (above.style === below.style && !areBothStated && gap < MAX_LINE_GAP_EM) return true;
  return (
    above.page.number === 1 &&
    above.numbering === null &&
    above.style.size === titleSize &&
    below.style.size === titleSize &&
    above.style.span.font === below.style.span.font &&
    (!areBothStated || above.statedLevel === below.statedLevel) &&
    classifySectionName(below.words) === NO_SECTION_NAME &&
    gap < MAX_TITLE_LINE_GAP_EM
  );
}

/** Joins the lines of one heading. A number that is far over its name joins it if other chapters repeat that layout. */
function joinParts(headings: readonly HeadingCandidate[], absorbed: Set<Block>): HeadingCandidate[] {
  const isNamed = headings.map((heading, i) => i > 0 && isNumberOver(headings[i - 1], heading));
  const isRepeated = isNamed.indexOf(true) !== isNamed.lastIndexOf(true);
  let titleSize = 0;
  for (const { page, style } of headings)
    if (page.number === 1 && style.size > MIN_TITLE_SIZE_RATIO * page.bodySize)
      titleSize = Math.max(titleSize, style.size);
  const merged: HeadingCandidate[] = [];
  for (let i = 0; i < headings.length; i++) {
    const part = headings[i];
    const heading = merged[merged.length - 1];
    const joins = isNamed[i]
      ? isRepeated || measureGap(headings[i - 1], part) < MAX_LINE_GAP_EM
      : i > 0 && isNextLine(headings[i - 1], part, titleSize);
    if (isNamed[i]) {
      heading.style = part.style;
      heading.statedLevel ||= part.statedLevel;
      if (!joins) part.numbering = heading.numbering;
    }
    if (!joins) {
      merged.push(part);
      continue;
    }
    heading.block.lines.push(...part.block.lines);
    extend(heading.block, part.block);
    heading.words = `${heading.words} ${part.words}`.trimStart();
    heading.statedLevel ||= part.statedLevel;
    heading.index = part.index;
    absorbed.add(part.block);
  }
  return merged;
}
