// Rules out text that is set like a heading and is none. These cases are too rare among the labels for a model to learn.
import { measureOverlapX } from '../../model/box.ts';
import { getBlockSize } from '../layout/block-styles.ts';
import { BLANK, DIGIT, getCharacterClass, IDEOGRAPH, isLetterClass } from '../text/character-classes.ts';
import { isInCapitals } from '../text/predicates.ts';
import type { HeadingCandidate } from './heading-candidates.ts';
import { isNumberOver } from './heading-parts.ts';

const MIN_REPEATED_LABEL_COUNT = 3;
/** The top right corner of a page, in ratios of its width and height. */
const CORNER_LEFT_RATIO = 0.6;
const CORNER_BOTTOM_RATIO = 0.3;
const MIN_WORD_LENGTH = 3;
/** "Q & A" has one symbol, and "C++" no space. */
const MIN_SYMBOL_COUNT = 2;
const MIN_SPACE_COUNT = 2;
/** Of the body's size. */
const MAX_BOX_TEXT_RATIO = 0.95;
/** The blocks before a heading that are searched for the title of its box; it keeps the cost linear. */
const MAX_BOX_BLOCK_COUNT = 16;
const MAX_FIGURE_GAP_EM = 2;
const MAX_SHORT_NUMBER_LENGTH = 3;

const BOX_LABEL = /^(?:Box|Panel|Algorithm|Encadré|Recuadro|Kasten) [A-Z]{0,3}\.?\d/i;

/** The headings that remain. A tag or a bookmark overrules every test. */
export function dropLookalikes(
  headings: readonly HeadingCandidate[],
  bodySize: number,
  hasSeveralPages: boolean,
): HeadingCandidate[] {
  // "Note:" over each of many boxes.
  const labels = Map.groupBy(
    headings.filter(({ block, statedLevel }) => block.text.endsWith(':') && statedLevel === 0),
    ({ block }) => block.text,
  );
  return headings.filter(
    (heading, i) =>
      heading.statedLevel > 0 ||
      !(
        (labels.get(heading.block.text)?.length ?? 0) >= MIN_REPEATED_LABEL_COUNT ||
        isStamp(heading, headings) ||
        isSymbolic(heading.words) ||
        isStrayNumber(heading, headings.at(i + 1)) ||
        isInBox(heading, bodySize) ||
        (hasSeveralPages && isFigureTitle(heading))
      ),
  );
}

/** Capitals in a corner of the first page, in a style of their own, are a clerk's stamp or a reference number. */
function isStamp(heading: HeadingCandidate, headings: readonly HeadingCandidate[]): boolean {
  const { page, block, style } = heading;
  const isInCorner = block.x0 > CORNER_LEFT_RATIO * page.width && block.top < CORNER_BOTTOM_RATIO * page.height;
  if (page.number > 1 || !isInCorner || !isInCapitals(block.text)) return false;
  // The heading of an invoice is there too, but no sections follow it.
  return (
    headings[headings.length - 1].page !== page && headings.every((other) => other === heading || other.style !== style)
  );
}

/** True if `text` has several symbols and no word, as a formula or OCR noise does. */
function isSymbolic(text: string): boolean {
  let symbolCount = 0;
  let spaceCount = 0;
  for (let i = 0, wordLength = 0; i < text.length; i++) {
    const characterClass = getCharacterClass(text.charCodeAt(i));
    wordLength = isLetterClass(characterClass) ? wordLength + 1 : 0;
    if (wordLength === MIN_WORD_LENGTH || characterClass === IDEOGRAPH) return false;
    if (characterClass === BLANK) spaceCount++;
    else if (characterClass > DIGIT && text[i] !== '.') symbolCount++;
  }
  return symbolCount >= MIN_SYMBOL_COUNT && spaceCount >= MIN_SPACE_COUNT;
}

/** True for digits that are in no sequence and have no name under them. */
const isStrayNumber = (heading: HeadingCandidate, next: HeadingCandidate | undefined): boolean =>
  heading.words === '' &&
  heading.block.text.length <= MAX_SHORT_NUMBER_LENGTH &&
  Number.isInteger(Number(heading.block.text)) &&
  heading.sequenceLinkCount === 0 &&
  !(next !== undefined && isNumberOver(heading, next));

/** True for the title of a numbered box, and for small type under one. */
function isInBox({ block, page, index }: HeadingCandidate, bodySize: number): boolean {
  for (let i = index; i >= 0 && i >= index - MAX_BOX_BLOCK_COUNT; i--) {
    const other = page.blocks[i].block;
    if (other.lines.length === 0 || other.top > block.top || measureOverlapX(other, block) <= 0) return false;
    if (BOX_LABEL.test(other.text)) return true;
    if (getBlockSize(other) > MAX_BOX_TEXT_RATIO * bodySize) return false;
  }
  return false;
}

/** True for unnumbered text that is inset close over a figure with a caption. On a lone page it may be the only title. */
function isFigureTitle({ block, page, index, style, numbering }: HeadingCandidate): boolean {
  const figure = page.blocks.at(index + 1)?.block;
  if (numbering !== null || figure?.kind !== 'figure' || page.blocks.at(index + 2)?.block.kind !== 'caption')
    return false;
  return (
    Math.abs(figure.top - block.bottom) < MAX_FIGURE_GAP_EM * style.size &&
    block.x0 > figure.x0 + style.size &&
    block.x1 < figure.x1
  );
}
