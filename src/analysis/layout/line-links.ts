// Decides whether a line goes on from the one above it.

import { isDigit } from '../../model/characters.ts';
import type { Span } from '../../model/text.ts';
import { CONNECTOR, getClassAt, IDEOGRAPH, isLetterClass } from '../text/character-classes.ts';
import { endsSentence, isLineFull, runsOn, startsInLowerCase } from '../text/continuation.ts';
import { isRecognizedText } from '../text/diagnosis.ts';
import { type BlockBuilder, getLastLine } from './block-builder.ts';
import type { BodyTextStyle } from './body-style.ts';
import { isSureBullet } from './markers.ts';
import { isMonospace, isSameSize, type StyledLine } from './styled-line.ts';

/** `wrap`: the line goes on from the one above. `break`: it starts afresh in the same block. */
type Link = 'wrap' | 'break' | 'apart';

const INDENT_EM = 0.6;
const ALIGNED_EM = 0.3;
const TAB_EM = 2.5;
/** Leading this much wider than its neighbours' is a space between paragraphs. */
const SPACED_RATIO = 1.17;
const LOOSE_LEADING_EM = 1.55;
const BLANK_CODE_LINE_EM = 2.9;
const DISPLAY_RATIO = 1.15;
const USUAL_LEADING_EM = 1.15;
/** Inline formulas open up the leading of a sentence by as much as this. */
const STRETCHED_RATIO = 1.55;
const NEXT_LINE_EM = 2;
const HANGING_EM = 4;
const SHORT_LINES_RATIO = 0.6;
/** No letter of the text itself is this wide. */
const MIN_DROP_CAP_WIDTH_EM = 1.1;
const MAX_DROP_CAP_LINE_COUNT = 6;
/** The hidden text of a scan is sized to the ink of each line, which depends on its ascenders and descenders. */
const MAX_RECOGNIZED_SIZE_RATIO = 1.6;
const IDEOGRAPH_ROOM_EM = 2;
const MIN_IDEOGRAPH_LINE_LENGTH = 16;
const MIN_WRAPPED_LINE_LENGTH = 24;
const MAX_INDEX_LINE_LENGTH = 60;
const INDEX_ENTRY = /^\D+,? \d{1,3}(?:(?:, |[-–])\d{1,3})*$/;
const SAME_TAB_PT = 0.2;
const MAX_TABBED_PHRASES = 5;

export const isCode = (line: StyledLine, body: BodyTextStyle): boolean =>
  line.monospace && !body.isMonospace && !line.leadsToPage && !(line.marker !== null && isSureBullet(line.marker));

export function linkBetween(
  builder: BlockBuilder,
  line: StyledLine,
  next: StyledLine | undefined,
  body: BodyTextStyle,
): Link {
  const above = getLastLine(builder);
  const pitch = line.baseline - above.baseline;
  if (builder.kind === 'code' && continuesAsCode(builder, line, pitch, body)) return 'break';

  if (above.leadsToPage || line.start > above.end + line.size || line.end < above.start - line.size) return 'apart';

  if (areIndexEntries(above, line)) return 'apart';

  const isFull = isFullLine(builder, line, next);
  const isOpen = isFull && !endsSentence(above.text);
  const flows = isFull && !line.tabbed && runsOn(above.text, line.text);
  if (isSpaced(builder, line, next, body, flows)) return 'apart';
  if (opensItem(builder, line, isOpen) || sharesTabStop(builder.lines[0], line) || (isRow(above) && isRow(line)))
    return 'apart';
  // Only one monospace line can be the start of a paragraph, unless its sentence runs on.
  if (builder.kind === 'code' && builder.lines.length > 1 && !flows) return 'apart';
  if (builder.kind === 'code' || builder.kind === 'formula' || isCode(line, body) || line.formula) {
    return isOpen && line.start < above.start + getMaxHangingDistance(builder) && isSameSize(above, line)
      ? 'wrap'
      : 'apart';
  }
  const sizeRatio = isRecognizedText(line.ranges[0]) ? MAX_RECOGNIZED_SIZE_RATIO : DISPLAY_RATIO;
  if (flows && above.size < sizeRatio * line.size && line.size < sizeRatio * above.size) return 'wrap';
  if (isOpen && wrapsBetweenIdeographs(builder, line)) return 'wrap';
  if (changesStyle(builder, line, isFull) || opensNote(line)) return 'apart';
  if (Math.max(above.widestGap, line.widestGap) > TAB_EM * line.size && !isJustified(above, line)) {
    return isOpen && above.widestGap === 0 ? 'wrap' : 'apart';
  }
  return linkByShape(builder, line, next, body, isFull);
}

/** Ideographs have no case to show that a sentence runs on, but they fill a line to its margin. */
function wrapsBetweenIdeographs(builder: BlockBuilder, line: StyledLine): boolean {
  const above = getLastLine(builder);
  return (
    getClassAt(line.text, 0) === IDEOGRAPH &&
    (getClassAt(above.text, -1) === IDEOGRAPH || getClassAt(above.text, -1) === CONNECTOR) &&
    above.end > builder.column.end - IDEOGRAPH_ROOM_EM * line.size &&
    above.text.length >= MIN_IDEOGRAPH_LINE_LENGTH &&
    above.widestGap + line.widestGap === 0 &&
    above.bold === line.bold &&
    isSameSize(above, line)
  );
}

/** For two lines of text in one style, with no space between them. */
function linkByShape(
  builder: BlockBuilder,
  line: StyledLine,
  next: StyledLine | undefined,
  body: BodyTextStyle,
  isFull: boolean,
): Link {
  const above = getLastLine(builder);
  const isDisplay = line.size > DISPLAY_RATIO * body.size;
  if (isCentred(above, line)) return isFull || isDisplay || startsInLowerCase(line.text) ? 'wrap' : 'break';
  if (changesIndent(builder, line, next, isFull && !endsSentence(above.text))) return 'apart';
  if (isFull) return 'wrap';
  if (endsSentence(above.text)) return 'apart';
  if (isDisplay || startsInLowerCase(line.text)) return 'wrap';
  const leavesItem =
    builder.marker !== null && builder.marker !== '' && line.start < builder.lines[0].start + ALIGNED_EM * line.size;
  return leavesItem || line.baseline - above.baseline > LOOSE_LEADING_EM * line.size ? 'apart' : 'break';
}

/** Comments may be set in another face, and blank lines do not end a listing. */
function continuesAsCode(builder: BlockBuilder, line: StyledLine, pitch: number, body: BodyTextStyle): boolean {
  if (pitch > BLANK_CODE_LINE_EM * line.size) return false;
  if (isCode(line, body)) return isSameSize(builder.lines[0], line);
  const isInside =
    line.start > builder.lines[0].start - ALIGNED_EM * line.size && line.start > builder.column.start + line.size;
  return isInside && isMonospace(line.shown.spans[0]) && pitch < SPACED_RATIO * body.leading * body.size;
}

/** Whether the line above ended because the first word of `line` would not fit on it. */
function isFullLine(builder: BlockBuilder, line: StyledLine, next: StyledLine | undefined): boolean {
  const { lines, column } = builder;
  const above = lines[lines.length - 1];
  let margin = Math.max(line.end, lines.length > 1 ? lines[lines.length - 2].end : -Infinity);
  if (lines.length === 1 && next && next.baseline - line.baseline < NEXT_LINE_EM * line.size)
    margin = Math.max(margin, next.end);
  // A few short lines say nothing about where the margin is, unless they are prose that wraps beside a picture.
  if (margin - above.start < SHORT_LINES_RATIO * (column.end - above.start) && !startsInLowerCase(line.text)) {
    const isWrapping = startsInLowerCase(above.text) || (next !== undefined && startsInLowerCase(next.text));
    if (!isWrapping || endsSentence(above.text) || above.text.length < MIN_WRAPPED_LINE_LENGTH) margin = column.end;
  }
  return isLineFull(margin - above.end, line.size, line.text, line.end - line.start);
}

function isSpaced(
  { lines }: BlockBuilder,
  line: StyledLine,
  next: StyledLine | undefined,
  body: BodyTextStyle,
  flows: boolean,
): boolean {
  const above = lines[lines.length - 1];
  const pitch = line.baseline - above.baseline;
  const size = Math.max(line.size, above.size);
  if (flows) return pitch > STRETCHED_RATIO * Math.max(body.leading, USUAL_LEADING_EM) * size;
  if (lines.length > 1) {
    const own = above.baseline - lines[lines.length - 2].baseline;
    return pitch > SPACED_RATIO * Math.max(own, size);
  }
  const isBody = isSameSize(line, body) && line.main.font === body.font && body.characters > 0;
  if (pitch > size * Math.max(SPACED_RATIO * body.leading, isBody ? 0 : LOOSE_LEADING_EM)) return true;
  return (
    next !== undefined &&
    isSameSize(line, next) &&
    pitch > SPACED_RATIO * Math.max(next.baseline - line.baseline, USUAL_LEADING_EM * size)
  );
}

/** Terms and their descriptions, or rows. Wide spaces in justified prose do not line up. */
const sharesTabStop = ({ ranges: a }: StyledLine, { ranges: b }: StyledLine): boolean =>
  a.length > 1 &&
  b.length > 1 &&
  a.length + b.length <= MAX_TABBED_PHRASES &&
  Math.abs(a[0].x0 - b[0].x0) < 1 &&
  Math.abs(a[1].x0 - b[1].x0) < SAME_TAB_PT;

const endsInPageNumbers = ({ text }: StyledLine): boolean =>
  isDigit(text.charCodeAt(text.length - 1)) && text.length <= MAX_INDEX_LINE_LENGTH && INDEX_ENTRY.test(text);

/** Each entry of an index is a term and its page numbers, and most terms start in lower case. */
const areIndexEntries = (above: StyledLine, line: StyledLine): boolean =>
  endsInPageNumbers(above) && endsInPageNumbers(line) && isLetterClass(getClassAt(line.text, 0));

/** A short label, and its value after a wide gap. */
const isRow = ({ tabbed, ranges, size }: StyledLine): boolean => tabbed && ranges[1].x0 - ranges[0].x1 > TAB_EM * size;

/** In the middle of a sentence, a dash or a number at the start of a line may be chance. */
function opensItem(builder: BlockBuilder, line: StyledLine, inSentence: boolean): boolean {
  if (line.marker === null) return false;
  const shift = line.start - builder.lines[0].start;
  // Further out, it is of an outer list, or else goes on from the indented first line of a numbered paragraph.
  const opensSentence = !startsInLowerCase(line.text.slice(line.marker.length).trimStart());
  const isNextItem = builder.marker !== null && shift < line.size && (shift > -line.size || opensSentence);
  return !inSentence || isNextItem || line.tabbed || isSureBullet(line.marker);
}

/** How far the second line of a list item may be indented. */
const getMaxHangingDistance = ({ marker, lines }: BlockBuilder): number =>
  (marker !== null && lines.length === 1 ? HANGING_EM : INDENT_EM) * lines[0].size;

/** A heading over its text, or under the paragraph before; not an emphasis that runs over the line end. */
function changesStyle(builder: BlockBuilder, line: StyledLine, isFull: boolean): boolean {
  const above = getLastLine(builder);
  const isResized = !isSameSize(above, line);
  if (!isResized && above.bold === line.bold && looksTheSame(above.main, line.main)) return false;
  const ending = above.shown.spans[above.shown.spans.length - 1];
  const opening = line.shown.spans[0];
  if (looksTheSame(ending, opening) && isSameSize(ending, opening)) return false;
  if (isResized) return !(isFull && above.ranges[0].size === line.ranges[0].size);
  if (above.bold && !line.bold) return builder.lines[0].bold;
  return !isFull || (line.bold && endsSentence(above.text));
}

const looksTheSame = (a: Span, b: Span): boolean => a.font === b.font && a.color === b.color && a.bold === b.bold;

const opensNote = ({ shown: { spans } }: StyledLine): boolean =>
  spans[0].script === 'super' && spans.length > 1 && !startsInLowerCase(spans[1].text);

const isJustified = (above: StyledLine, line: StyledLine): boolean =>
  Math.abs(above.start - line.start) < ALIGNED_EM * line.size &&
  Math.abs(above.end - line.end) < ALIGNED_EM * line.size &&
  startsInLowerCase(line.text);

function isCentred(above: StyledLine, line: StyledLine): boolean {
  const shift = line.start - above.start;
  return Math.abs(shift) > ALIGNED_EM * line.size && Math.abs(shift + line.end - above.end) < INDENT_EM * line.size;
}

/** A drop cap is part of its first line, where its advance reaches as far as the lines beside it are indented. */
function isBesideDropCap({ lines }: BlockBuilder, line: StyledLine): boolean {
  const { layer, from, size } = lines[0].ranges[0];
  const capEnd = layer.model.glyphs.stop[layer.glyphAt[from]];
  const isWide = capEnd - lines[0].x0 > MIN_DROP_CAP_WIDTH_EM * size;
  return isWide && lines.length <= MAX_DROP_CAP_LINE_COUNT && Math.abs(line.x0 - capEnd) < INDENT_EM * size;
}

function changesIndent(
  builder: BlockBuilder,
  line: StyledLine,
  next: StyledLine | undefined,
  isOpen: boolean,
): boolean {
  const above = getLastLine(builder);
  const shift = line.start - above.start;
  if (Math.abs(shift) < INDENT_EM * line.size || isBesideDropCap(builder, shift > 0 ? line : above)) return false;
  if (builder.lines.length > 1)
    return !isOpen || (shift < 0 && builder.lines[0].start < above.start - ALIGNED_EM * line.size);
  if (shift < 0) return !isOpen && shift < -2 * TAB_EM * line.size;
  // A second line that is indented hangs, unless it is itself the first line of a paragraph.
  const nextReturns = next !== undefined && next.start < line.start - INDENT_EM * line.size;
  const isTail =
    next !== undefined &&
    isLineFull(builder.column.end - above.end, line.size, line.text, line.end - line.start) &&
    !isLineFull(above.end - line.end, line.size, next.text, next.end - next.start);
  return !isOpen && builder.marker === null && !above.tabbed && nextReturns && !isTail;
}
