// Finds the document's title among the headings of its first page, and the front matter around it that is no section.
import { getBlockSize } from '../layout/block-styles.ts';
import { classifySectionName, NO_SECTION_NAME } from '../layout/kinds/section-names.ts';
import { areAdjacent, type HeadingCandidate } from './heading-candidates.ts';

/** Of the body's size: for any title, and for one that is longer than most headings. */
export const MIN_TITLE_SIZE_RATIO = 1.3;
const MIN_LONG_TITLE_SIZE_RATIO = 1.15;
const MIN_LONG_TITLE_LENGTH = 40;
/** Of their lengths. */
const MIN_TITLE_TO_LOGO_RATIO = 2;
const MAX_LINES_BEFORE_TITLE = 12;
/** A longer block is prose, and not an affiliation or a date. */
const MAX_BYLINE_LENGTH = 200;
/** Of the body's size. */
const MIN_PROSE_SIZE_RATIO = 0.88;
const MAX_PROSE_GAP_EM = 3;
/** With the title itself. A company's name over each of its statements is no section. */
const MIN_RUNNING_TITLE_COUNT = 3;
/** A subtitle may come between the title and the authors. */
const MAX_BYLINE_OFFSET = 2;

/** A name of two to four capitalised words, any affiliation marks, then a comma or "and" and another name. */
const NAME_LIST =
  /^(?:[A-ZÀ-Ž][^\s,:]* ){1,3}[A-ZÀ-Ž][^\s,:]*(?: ?[\d,*∗†‡]+(?: and| &)?|(?<=\b[A-Z]\..*) and) [A-ZÀ-Ž]\S* [A-ZÀ-Ž]/;

const hasOwnStyle = (heading: HeadingCandidate, headings: readonly HeadingCandidate[]): boolean =>
  headings.every((other) => other === heading || other.style !== heading.style);

/** A journal's name may be larger than the title under it, but is much shorter. */
const isLogoOver = (
  largest: HeadingCandidate,
  next: HeadingCandidate,
  headings: readonly HeadingCandidate[],
): boolean =>
  next.block.top > largest.block.bottom &&
  (next.block.lines.length > 1 || (next.words.length >= MIN_LONG_TITLE_LENGTH && hasOwnStyle(next, headings))) &&
  next.words.length > MIN_TITLE_TO_LOGO_RATIO * largest.words.length &&
  next.style.size >= MIN_TITLE_SIZE_RATIO * next.page.bodySize &&
  !NAME_LIST.test(next.words);

/** The title is the largest heading of the first page, if it has no equal there and little comes before it. */
export function findTitle(headings: readonly HeadingCandidate[]): HeadingCandidate | null {
  const bySize = headings.filter(({ page }) => page.number === 1).sort((a, b) => b.style.size - a.style.size);
  if (bySize.length > 1 && isLogoOver(bySize[0], bySize[1], headings)) bySize.shift();
  const [title, rival] = bySize;
  if (title === undefined || title.numbering !== null) return null;
  const isLong = title.words.length >= MIN_LONG_TITLE_LENGTH;
  const isDistinct = isLong && title.style.isCentered && title === headings[0] && hasOwnStyle(title, headings);
  if (rival?.style.size === title.style.size && !isDistinct) return null;
  const minRatio = isLong ? MIN_LONG_TITLE_SIZE_RATIO : MIN_TITLE_SIZE_RATIO;
  if (title.style.size < minRatio * title.page.bodySize || classifySectionName(title.words) > 0) return null;
  let lineCount = 0;
  for (const { block } of title.page.blocks) {
    if (block === title.block) break;
    if (block.top < title.block.top) lineCount += block.lines.length;
  }
  return lineCount <= MAX_LINES_BEFORE_TITLE ? title : null;
}

/** The headings other than `title`, the names over it, and the subtitle, authors and labels that only its page has. */
export function listSections(
  headings: readonly HeadingCandidate[],
  title: HeadingCandidate,
  hasSeveralPages: boolean,
): HeadingCandidate[] {
  const titleIndex = headings.indexOf(title);
  const laterStyles = new Set(headings.filter(({ page }) => page !== title.page).map(({ style }) => style));
  const name = title.words.toLowerCase();
  const repeats = new Set(
    headings.filter(({ block }) => block.text.length === name.length && block.text.toLowerCase() === name),
  );
  return headings.filter((heading, i) => {
    const { block, numbering, words, page, index, style, statedLevel } = heading;
    if (heading === title) return false;
    if (statedLevel > 0) return true;
    if (page !== title.page) return repeats.size < MIN_RUNNING_TITLE_COUNT || !repeats.has(heading);
    // Over the title are the names of the journal, the publisher and the type of the document.
    if (i < titleIndex) return !hasSeveralPages;
    if (numbering !== null || classifySectionName(words) !== NO_SECTION_NAME) return true;
    if (areAdjacent(headings[i - 1], heading) && i <= titleIndex + MAX_BYLINE_OFFSET && NAME_LIST.test(words))
      return false;
    if (laterStyles.size === 0 || laterStyles.has(style)) return true;
    const next = page.blocks.at(index + 1)?.block;
    if (next === undefined) return false;
    if (next.kind === 'table') return true;
    // A section opens with prose, or with a subsection; a subtitle is right under the title.
    const following = headings[i + 1];
    const isClose = next.top - block.bottom < MAX_PROSE_GAP_EM * style.size;
    if (isClose && next.text.length > MAX_BYLINE_LENGTH && getBlockSize(next) > MIN_PROSE_SIZE_RATIO * page.bodySize)
      return true;
    return i > titleIndex + 1 && laterStyles.has(following.style) && following.style.size < style.size;
  });
}
