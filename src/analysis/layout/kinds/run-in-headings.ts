// Splits a heading that opens its paragraph's first line, as in "2.05 Repayment of Loans. Each Borrower shall…".
import type { Link } from '../../../model/annotation.ts';
import type { Span } from '../../../model/text.ts';
import { DECISIVE_LOG_ODDS } from '../../scoring/tree-model.ts';
import { DIGIT, getClassAt, LOWER_CASE, UPPER_CASE } from '../../text/character-classes.ts';
import { endsOpen } from '../../text/continuation.ts';
import type { TextRange } from '../../text/text-layer.ts';
import { addLine, type BlockBuilder, createBuilder, type LayoutNode } from '../block-builder.ts';
import type { BodyTextStyle } from '../body-style.ts';
import { NO_RANK, parseNumbering } from '../numbering.ts';
import { type StyledLine, styleLines } from '../styled-line.ts';

const MAX_TITLE_LENGTH = 140;
const MIN_TITLE_LENGTH = 4;
/** Words up to this length are in lower case in a title too: "with", "under". */
const MAX_MINOR_WORD_LENGTH = 5;
/** Of the body's size. Smaller text is a note or a caption. */
const MIN_SIZE_RATIO = 0.94;
const MAX_HEADING_LINE_COUNT = 2;
/** TeX sets a quad after a run-in heading, and half of one after the term of a description list. */
const MIN_QUAD_EM = 0.8;
const MAX_QUAD_EM = 1.3;
/** The label of a theorem or a figure, with or without a number; or the initial of an author's name. */
const LABEL =
  /^(?:Proof|Remarks?|Notes?|Example|Definition|Abstract|Key ?[Ww]ords)(?:\.|$| \(| of )|^\S+ [A-Z]?\.?\d|\b[A-Z]\./;

export function splitRunInHeadings(
  nodes: readonly LayoutNode[],
  body: BodyTextStyle,
  links: readonly Link[],
): LayoutNode[] {
  const result: LayoutNode[] = [];
  for (const node of nodes) {
    if (node.isFloat || !mayOpenWithHeading(node) || node.lines[0].size < MIN_SIZE_RATIO * body.size) {
      result.push(node);
      continue;
    }
    const length = measureHeading(node, body);
    const lineCount = length > 0 || node.kind !== 'paragraph' ? 0 : countHeadingLines(node, body);
    if (length > 0) result.push(...splitParagraph(node, length, links));
    else if (lineCount > 0)
      result.push(buildParagraph(node, 0, lineCount), buildParagraph(node, lineCount, node.lines.length));
    else result.push(node);
  }
  return result;
}

/** An italic "1)" numbers a subsection, and an upright one an item. */
const mayOpenWithHeading = ({ kind, lines }: BlockBuilder): boolean =>
  kind === 'paragraph' || (kind === 'list-item' && lines[0].shown.spans[0].italic);

/** The number of leading lines in a face of their own, over a sentence in the body's. A full one looks as if it wrapped. */
function countHeadingLines({ lines }: BlockBuilder, body: BodyTextStyle): number {
  const { font, monospace, italic } = lines[0].main;
  if (font === body.font || monospace || (italic && parseNumbering(lines[0].text) === null)) return 0;
  for (let count = 1; count <= MAX_HEADING_LINE_COUNT && count < lines.length; count++) {
    const { shown, text } = lines[count - 1];
    if (shown.spans.some((span) => span.font === body.font)) return 0;
    const next = lines[count];
    if (next.shown.spans[0].font === body.font)
      return next.main.font === body.font && getClassAt(next.text, 0) === UPPER_CASE && !endsOpen(text) ? count : 0;
  }
  return 0;
}

function buildParagraph({ lines, column }: BlockBuilder, from: number, to: number): BlockBuilder {
  const builder = createBuilder(lines[from], column, 'paragraph', null);
  for (let i = from + 1; i < to; i++) addLine(builder, lines[i]);
  if (to < lines.length && lines[to - 1].shown.join !== undefined) delete lines[to - 1].shown.join;
  return builder;
}

/** The length of the run-in heading that `builder` starts with, or 0. It may end in the second line. */
function measureHeading({ kind, lines }: BlockBuilder, body: BodyTextStyle): number {
  const first = lines[0];
  const [opening] = first.shown.spans;
  const isEmphatic = isEmphasized(opening, body);
  if (first.leadsToPage || first.ranges[0].layer.hasRightToLeft || !(isEmphatic || first.text.includes('. '))) return 0;
  const numbering = parseNumbering(first.text);
  if (numbering === null && !(isEmphatic && lines.length > 1 && kind === 'paragraph')) return 0;
  const start = numbering === null ? 0 : numbering.length;
  const firstClass = getClassAt(first.text, start);
  if (firstClass !== UPPER_CASE && (firstClass !== DIGIT || numbering !== null)) return 0;
  let end = measureEmphasis(first, start, body);
  let { text } = first;
  if (end === text.length && lines.length > 1 && !text.endsWith('.')) {
    text = `${text} ${lines[1].text}`;
    end += 1 + measureEmphasis(lines[1], 0, body);
  }
  const last = end > 0 ? text[end - 1] : '';
  const isPunctuated = last === '.' || last === ':';
  if (numbering === null) {
    if (last !== '.' && (isPunctuated || !opening.bold || !isBeforeQuad(lines, end))) return 0;
    if (LABEL.test(text.slice(0, end))) return 0;
  } else if (numbering.rank === NO_RANK) {
    if (last !== ':' || !opening.italic) return 0;
  } else if (numbering.rank <= 1) {
    if (!isPunctuated || !opening.bold) return 0;
  } else if (!isPunctuated) end = measureTitleCase(first.text, start);
  const isTitle = end - start >= MIN_TITLE_LENGTH && end - start <= MAX_TITLE_LENGTH && text[end] === ' ';
  return isTitle && getClassAt(text, end + 1) !== LOWER_CASE ? end : 0;
}

/** Publishers' fonts often do not say that they are bold, so any face but the body's counts. */
const isEmphasized = (span: Span, body: BodyTextStyle): boolean =>
  span.bold || span.italic || (span.font !== body.font && !span.monospace);

/** The end of the emphasised text at offset `start`, with a period or a colon after it; or 0. */
function measureEmphasis({ text, shown: { spans } }: StyledLine, start: number, body: BodyTextStyle): number {
  let offset = 0;
  for (let i = 0; i < spans.length; i++) {
    const span = spans[i];
    if (offset + span.text.length > start && !isEmphasized(span, body)) break;
    // The text after a bold heading may start with a formula or an italic word.
    if (offset > start && text[offset - 2] === '.' && text[offset - 1] === ' ' && !span.bold && spans[i - 1].bold)
      break;
    offset += span.text.length;
  }
  if (offset <= start) return 0;
  return text[offset - 1] === ' ' ? offset - 1 : text[offset] === '.' || text[offset] === ':' ? offset + 1 : offset;
}

/** True if a quad follows offset `end` of the first of `lines`, and the second does not hang. */
function isBeforeQuad([first, second]: readonly StyledLine[], end: number): boolean {
  if (end === 0 || end >= first.text.length || second.start > first.start + first.size / 2) return false;
  const { words } = first.shown;
  const index = countWords(first.text, end);
  const gap = index < words.length ? (words[index].x0 - words[index - 1].x1) / first.size : 0;
  return gap > MIN_QUAD_EM && gap < MAX_QUAD_EM;
}

const countWords = (text: string, length: number): number => text.slice(0, length).split(' ').length;

/** The end of the first sentence from offset `start`, if its words are capitalised; otherwise 0. */
function measureTitleCase(text: string, start: number): number {
  const period = text.indexOf('. ', start);
  // A period after a capital ends an abbreviation.
  if (period < 0 || getClassAt(text, period - 1) !== LOWER_CASE) return 0;
  const words = text.slice(start, period).split(' ');
  const isMinor = (word: string, index: number) => word.length <= MAX_MINOR_WORD_LENGTH && index < words.length - 1;
  return words.every((word, index) => getClassAt(word, 0) !== LOWER_CASE || isMinor(word, index)) ? period + 1 : 0;
}

function splitParagraph(builder: BlockBuilder, length: number, links: readonly Link[]): BlockBuilder[] {
  const { lines, column } = builder;
  const index = length > lines[0].text.length ? 1 : 0;
  const line = lines[index];
  const headingRanges: TextRange[] = [];
  const textRanges: TextRange[] = [];
  let wordCount = countWords(line.text, index === 0 ? length : length - lines[0].text.length - 1);
  for (const range of line.ranges) {
    const { words, layer } = range;
    if (wordCount > 0) headingRanges.push(layer.range(range.from, words[Math.min(wordCount, words.length) - 1].to));
    if (wordCount < words.length) textRanges.push(layer.range(words[Math.max(wordCount, 0)].from, range.to));
    wordCount -= words.length;
  }
  if (textRanges.length === 0) return [builder];
  const parts = styleLines([headingRanges, textRanges], { links, dots: [], rightToLeft: false });
  if (parts.length > 2) return [builder];
  if (line.shown.join !== undefined) parts[1].shown.join = line.shown.join;
  const heading = createBuilder(index === 0 ? parts[0] : lines[0], column, 'paragraph', null);
  if (index > 0) addLine(heading, parts[0]);
  const paragraph = createBuilder(parts[1], column, 'paragraph', null);
  heading.headingScore = DECISIVE_LOG_ODDS;
  for (let i = index + 1; i < lines.length; i++) addLine(paragraph, lines[i]);
  return [heading, paragraph];
}
