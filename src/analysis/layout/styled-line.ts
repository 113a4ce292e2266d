import type { Link } from '../../model/annotation.ts';
import type { Box } from '../../model/box.ts';
import { isDigit, isUnspaced } from '../../model/characters.ts';
import type { BlockLine } from '../../model/result.ts';
import type { Span } from '../../model/text.ts';
import { getClassAt, UPPER_CASE } from '../text/character-classes.ts';
import { toLine } from '../text/lines.ts';
import { isIconBeside } from '../text/phrases.ts';
import { isBold } from '../text/spans.ts';
import { LARGER_TYPE_RATIO, type TextRange } from '../text/text-layer.ts';
import { hasDrawnBullet } from './bullets.ts';
import { isFormula } from './kinds/formula-line.ts';
import { findMarker } from './markers.ts';

/** A line with what paragraphs are told apart by. Its box is in its layer's frame. */
export interface StyledLine extends Box {
  ranges: readonly TextRange[];
  shown: BlockLine;
  text: string;
  /** Where reading starts and ends: x0 and x1, mirrored on a right-to-left page. */
  start: number;
  end: number;
  baseline: number;
  size: number;
  /** Its longest span. */
  main: Span;
  /** Each says that nearly all of it is. */
  bold: boolean;
  italic: boolean;
  monospace: boolean;
  formula: boolean;
  /** Empty for a bullet that is drawn. */
  marker: string | null;
  /** Whether a tab stop follows its first word. */
  tabbed: boolean;
  /** The widest gap after that. */
  widestGap: number;
  /** It ends in a page number that is set apart, as in a table of contents. */
  leadsToPage: boolean;
}

export interface LineSetting {
  links: readonly Link[];
  /** Shapes that may be bullets. */
  dots: readonly Box[];
  rightToLeft: boolean;
}

const SAME_SIZE_RATIO = 1.07;
const NEARLY_ALL = 0.85;
const MAX_LABEL_LENGTH = 8;
const MIN_PROSE_LENGTH = 45;
const PAGE_NUMBER_GAP_EM = 2;
const WIDER_GAP_RATIO = 1.1;
const MAX_PAGE_NUMBER_LENGTH = 6;
const LEADER_CHARACTERS = 16;
const MIN_SIZE_PT = 0.1;
const LEADER_AND_NUMBER = /(?:[.·…_] ?){4} ?(?:\d{1,4}|[ivxlc]{1,6})$/;
const LINE_NUMBER = /^\d{1,5} ?$/;
const PAGE_NUMBER = /^(?:\d{1,4}|[ivxlc]{1,6})$/;

export function styleLines(rows: readonly (readonly TextRange[])[], setting: LineSetting): StyledLine[] {
  const lines: StyledLine[] = [];
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const hasHeading =
      row.length > 1 &&
      !setting.rightToLeft &&
      (isSideHeading(row[0], row[1], rows.at(i + 1)) ||
        isIconBeside(row[0], row[0].layer.characters.charCodeAt(row[0].from), row[1]));
    if (hasHeading) lines.push(styleLine([row[0]], setting));
    lines.push(styleLine(hasHeading ? row.slice(1) : row, setting));
  }
  return lines;
}

/** In the margin, aligned with the first line of its text: larger type, or bold type beside prose that goes on in `nextRow`. */
function isSideHeading(label: TextRange, text: TextRange, nextRow: readonly TextRange[] | undefined): boolean {
  if (label.length < MAX_LABEL_LENGTH / 2 || text.length <= 2 * MAX_LABEL_LENGTH || text.x0 - label.x1 <= label.size)
    return false;
  if (label.size > LARGER_TYPE_RATIO * text.size && label.length > MAX_LABEL_LENGTH / 2) return true;
  const wraps = text.length >= MIN_PROSE_LENGTH && nextRow !== undefined && Math.abs(nextRow[0].x0 - text.x0) < 1;
  return (
    wraps &&
    isBold(label.run) &&
    !isBold(text.run) &&
    getClassAt(label.text, 0) === UPPER_CASE &&
    getClassAt(label.text, -1) <= UPPER_CASE
  );
}

function styleLine(ranges: readonly TextRange[], { links, dots, rightToLeft }: LineSetting): StyledLine {
  const shown = toLine(ranges, links);
  const { text, spans } = shown;
  const tabbed = ranges.length > 1 && ranges[rightToLeft ? ranges.length - 1 : 0].length <= MAX_LABEL_LENGTH;
  let { x1, top, bottom } = ranges[0];
  let longest = ranges[0];
  let widestGap = 0;
  for (let i = 1; i < ranges.length; i++) {
    const range = ranges[i];
    const followsLabel = tabbed && i === (rightToLeft ? ranges.length - 1 : 1);
    if (!followsLabel) widestGap = Math.max(widestGap, range.x0 - x1);
    if (range.length > longest.length) longest = range;
    x1 = Math.max(x1, range.x1);
    top = Math.min(top, range.top);
    bottom = Math.max(bottom, range.bottom);
  }
  const { x0 } = ranges[0];
  const { main, bold, italic, monospace } = findLineStyle(spans);
  const endsInPage = leadsToPage(ranges, text);
  const line: StyledLine = {
    x0,
    top,
    x1,
    bottom,
    ranges,
    shown,
    text,
    start: rightToLeft ? -x1 : x0,
    end: rightToLeft ? -x0 : x1,
    baseline: longest.baseline,
    size: Math.max(main.script ? longest.size : main.size, MIN_SIZE_PT),
    main,
    bold,
    italic,
    monospace,
    formula: !monospace && !endsInPage && ranges[0].layer.formulas === null && isFormula(shown, ranges.length > 1),
    marker: findMarker(text, tabbed),
    tabbed,
    widestGap,
    leadsToPage: endsInPage,
  };
  if (dots.length > 0 && hasDrawnBullet(line, dots, rightToLeft)) line.marker = '';
  return line;
}

function findLineStyle(spans: readonly Span[]): Pick<StyledLine, 'main' | 'bold' | 'italic' | 'monospace'> {
  const lineNumber = spans.length > 1 && isListingLineNumber(spans[0], spans[1]) ? spans[0] : null;
  let main = spans[lineNumber === null ? 0 : 1];
  let all = 0;
  let bold = 0;
  let italic = 0;
  let monospace = 0;
  for (const span of spans) {
    if (span === lineNumber) continue;
    const { length } = span.text;
    if (length > main.text.length) main = span;
    // A bullet or a footnote's mark has a style of its own.
    if (spans.length > 1 && (span.script || (span === spans[0] && length <= 2 && span.text[1] === ' '))) continue;
    all += length;
    if (span.bold) bold += length;
    if (span.italic) italic += length;
    if (isMonospace(span)) monospace += length;
  }
  const most = NEARLY_ALL * all;
  return { main, bold: bold > most, italic: italic > most, monospace: monospace > most };
}

/** A listing numbers its lines in a smaller font, which may be proportional. */
const isListingLineNumber = (span: Span, next: Span): boolean =>
  !span.script && isMonospace(next) && span.size < next.size && LINE_NUMBER.test(span.text);

/** Ideographs have one width in every font. */
export const isMonospace = ({ monospace, text }: Span): boolean => monospace && !isUnspaced(text.charCodeAt(0));

const measureGapBefore = (ranges: readonly TextRange[], index: number): number =>
  ranges[index].x0 - ranges[index - 1].x1;

function leadsToPage(ranges: readonly TextRange[], text: string): boolean {
  if (ranges.length > 1) {
    const last = ranges[ranges.length - 1];
    const gap = measureGapBefore(ranges, ranges.length - 1);
    // The spaces of a justified line are all as wide.
    const isApart =
      gap > PAGE_NUMBER_GAP_EM * last.size &&
      (ranges.length === 2 || gap > WIDER_GAP_RATIO * measureGapBefore(ranges, ranges.length - 2));
    if (isApart && last.length <= MAX_PAGE_NUMBER_LENGTH && PAGE_NUMBER.test(last.text)) return true;
  }
  const code = text.charCodeAt(text.length - 1);
  const mayBeNumber = isDigit(code) || code === 0x69 || code === 0x76 || code === 0x78;
  return mayBeNumber && LEADER_AND_NUMBER.test(text.slice(-LEADER_CHARACTERS));
}

export const isSameSize = (a: { size: number }, b: { size: number }): boolean =>
  a.size < SAME_SIZE_RATIO * b.size && b.size < SAME_SIZE_RATIO * a.size;
