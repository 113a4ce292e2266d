// Finds the paragraphs and footnotes that go on in the next column, on the next page, or after something in their way.
// layout/line-links.ts asks the same questions, from text/continuation.ts, of lines that lie one under another.
import { getHeight, getWidth } from '../../model/box.ts';
import { isRightToLeft } from '../../model/characters.ts';
import { Frame } from '../../model/frame.ts';
import { type Block, type BlockKind, isFurniture } from '../../model/result.ts';
import { getMainSpan } from '../layout/block-styles.ts';
import { findLineJoin } from '../layout/joins.ts';
import type { ScoredPage } from '../layout/scored-page.ts';
import { isSameSize } from '../layout/styled-line.ts';
import { endsSentence, isLineFull, runsOn, startsInLowerCase } from '../text/continuation.ts';
import { startsWithCaptionLabel } from '../text/labels.ts';

/** A block of one line shows no margin, so it must be this long to have been full. */
const MIN_FULL_LINE_EM = 12;
/** A sentence that runs on may come from a line this short, as beside a picture. */
const MIN_RUN_ON_WIDTH_RATIO = 0.65;
const INDENT_EM = 0.6;
const MAX_CARD_LINE_COUNT = 5;
const FLUSH_PT = 0.4;
/** A margin note or a pull quote inside a sentence has at most this many blocks. */
const MAX_ASIDE_COUNT = 4;

const MAX_ADDRESS_LENGTH = 200;
const FINAL_ADDRESS = /(?:https?:|www\.)\S*[^\s,/.-]$/;

const FLOATING_KINDS = new Set<BlockKind>(['footnote', 'figure', 'caption', 'table', 'table-note']);

/** A block, and the frame in which the main text of its page is upright. */
interface FramedBlock {
  block: Block;
  frame: Frame;
}

/** True for what body text passes over. */
export const isFloating = (block: Block): boolean => isFurniture(block) || FLOATING_KINDS.has(block.kind);

/** `blocks` has a list for each of `pages`. A block that interrupts a sentence is moved to after its paragraph. */
export function markContinuations(pages: readonly ScoredPage[], blocks: readonly Block[][]): void {
  let open: FramedBlock | null = null;
  for (let index = 0; index < pages.length; index++) {
    const { number, angle, width, height } = pages[index];
    const frame = new Frame(angle, width, height);
    const own = blocks[index];
    // Text does not go on over a page that was not requested, or that is blank.
    if (index === 0 || pages[index - 1].number !== number - 1 || own.every(isFurniture)) open = null;
    else continueFootnote(blocks[index - 1], own, pages[index].bodySize);
    continueFootnotesInColumns(own);
    let isInterrupted = true;
    let followsTable = false;
    for (let i = 0; i < own.length; i++) {
      if (isFloating(own[i]) || (own[i].kind === 'code' && own[i + 1]?.kind === 'caption')) {
        isInterrupted = true;
        followsTable ||= own[i].kind === 'table';
        continue;
      }
      const resumption = open === null ? -1 : findResumption(open, own, i, frame);
      if (resumption > i) own.splice(i, 0, own.splice(resumption, 1)[0]);
      const next = { block: own[i], frame };
      const isApart = open !== null && (isInterrupted || resumption > i || startsColumn(open, next));
      if (open !== null && isApart && isContinued(open, next, followsTable)) link(open.block, next.block);
      open = next;
      isInterrupted = false;
      followsTable = false;
    }
  }
}

function startsColumn(earlier: FramedBlock, later: FramedBlock): boolean {
  const [above, box] = [earlier.frame.fromPage(earlier.block), later.frame.fromPage(later.block)];
  return box.bottom <= above.bottom + 1 || box.top < above.top;
}

const getLastLine = ({ lines }: Block) => lines[lines.length - 1];

export function hasSameType(earlier: Block, later: Block): boolean {
  const [ending, opening] = [getMainSpan(getLastLine(earlier)), getMainSpan(later.lines[0])];
  return ending.font === opening.font && isSameSize(ending, opening);
}

/** The index of the block in which the sentence of `open` goes on, past blocks in other type from `first` on, or -1. */
function findResumption(open: FramedBlock, blocks: readonly Block[], first: number, frame: Frame): number {
  const { text } = getLastLine(open.block);
  if (open.block.kind !== 'paragraph' || endsSentence(text)) return -1;
  for (let i = first; i < blocks.length && i <= first + MAX_ASIDE_COUNT; i++) {
    const block = blocks[i];
    // Formulas and code are parts of their sentences.
    if (block.kind === 'formula' || block.kind === 'code' || block.kind === 'list-item') break;
    if (isFloating(block) || !hasSameType(open.block, block)) continue;
    const isResumed = i > first && runsOn(text, block.lines[0].text) && isContinued(open, { block, frame }, false);
    return isResumed && !isDisplayedBetween(open, blocks[first], block, frame) ? i : -1;
  }
  return -1;
}

/** True if `aside` stands in the column between the two parts of a sentence, as a quotation does. */
function isDisplayedBetween(open: FramedBlock, aside: Block, later: Block, frame: Frame): boolean {
  const [above, box, below] = [open.frame.fromPage(open.block), frame.fromPage(aside), frame.fromPage(later)];
  const middle = (box.top + box.bottom) / 2;
  const overlaps = box.x0 < above.x1 && box.x1 > above.x0;
  return open.frame === frame && overlaps && middle > above.bottom && middle < below.top;
}

function isContinued(
  { block: earlier, frame }: FramedBlock,
  { block: later, frame: laterFrame }: FramedBlock,
  followsTable: boolean,
): boolean {
  if (later.kind !== 'paragraph' || (earlier.kind !== 'paragraph' && earlier.kind !== 'list-item')) return false;
  const last = getLastLine(earlier);
  const [first, second] = later.lines;
  const [ending, opening] = [getMainSpan(last), getMainSpan(first)];
  if (!isSameSize(ending, opening)) return false;
  const { size } = ending;
  const lineCount = earlier.lines.length;
  const [box, lastBox, firstBox] = [frame.fromPage(earlier), frame.fromPage(last), laterFrame.fromPage(first)];
  const minWidth = lineCount > 1 ? MIN_RUN_ON_WIDTH_RATIO * getWidth(box) : MIN_FULL_LINE_EM * size;
  if (getWidth(lastBox) < Math.max(minWidth, getHeight(lastBox))) return false;
  if (runsOn(last.text, first.text)) return true;
  // One line above a table is its title, and a sentence may end in a URL with no period.
  if ((followsTable && lineCount === 1) || FINAL_ADDRESS.test(last.text.slice(-MAX_ADDRESS_LENGTH))) return false;

  const room = isRightToLeft(last.text.charCodeAt(0)) ? lastBox.x0 - box.x0 : box.x1 - lastBox.x1;
  if (!isLineFull(room, size, first.text, getWidth(firstBox)) || !hasSameType(earlier, later)) return false;
  // A period before a lower-case word ends an abbreviation.
  if (startsInLowerCase(first.text)) return last.text.endsWith('.');
  const isIndented = second !== undefined && firstBox.x0 > laterFrame.fromPage(second).x0 + INDENT_EM * size;
  if (isIndented || first.join === 'break' || startsWithCaptionLabel(first.text)) return false;
  if (!second && !endsSentence(first.text)) return false;
  // Short texts side by side are the cards of a slide.
  if (Math.abs(box.top - firstBox.top) < size && lineCount <= MAX_CARD_LINE_COUNT) return false;
  if (!endsSentence(last.text))
    return lineCount > 1 ? earlier.lines[0].join !== 'break' : getWidth(lastBox) > 2 * MIN_FULL_LINE_EM * size;
  // In justified text, only a line that is not the last of its paragraph is flush with both margins.
  const isFlush = (line: Block['lines'][number]): boolean => getWidth(box) - getWidth(frame.fromPage(line)) < FLUSH_PT;
  return lineCount > 2 && isFlush(last) && isFlush(earlier.lines[lineCount - 2]);
}

/** The rest of a footnote is unmarked small print, after which the page has only notes. */
function continueFootnote(previous: readonly Block[], blocks: readonly Block[], bodySize: number): void {
  const note = previous.findLast(({ kind }) => kind === 'footnote');
  if (note === undefined || endsSentence(getLastLine(note).text)) return;
  const firstNote = blocks.find(({ kind }) => kind === 'footnote');
  const isUnmarked = firstNote !== undefined && firstNote.marker === undefined;
  const rest = isUnmarked ? firstNote : blocks.findLast((block) => !isFloating(block));
  if (rest === undefined || !(isUnmarked || rest.kind === 'paragraph') || !hasSameType(note, rest)) return;
  const isSmall = !isSameSize(getMainSpan(rest.lines[0]), { size: bodySize });
  const precedesNotes = firstNote === undefined || blocks.indexOf(rest) < blocks.indexOf(firstNote);
  if (isUnmarked || (isSmall && precedesNotes && startsInLowerCase(rest.text))) link(note, rest);
}

/** A footnote may also go on at the foot of the next column, above the notes of that column. */
function continueFootnotesInColumns(blocks: readonly Block[]): void {
  let note: Block | null = null;
  for (let i = 0; i < blocks.length; i++) {
    const block = blocks[i];
    if (note !== null && block.kind === 'paragraph' && blocks[i + 1]?.kind === 'footnote' && hasSameType(note, block))
      if (runsOn(getLastLine(note).text, block.text) && block.x0 > note.x1) link(note, block);
    if (block.kind === 'footnote') note = block;
  }
}

function link(earlier: Block, later: Block): void {
  const last = getLastLine(earlier);
  const join = findLineJoin(last.text, later.lines[0].text);
  if (join !== 'space') last.join = join;
  later.kind = earlier.kind;
  later.continues = true;
  if (earlier.level) later.level = earlier.level;
}
