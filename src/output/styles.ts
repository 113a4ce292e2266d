// Which ranges of a merged block are emphasised, raised, struck or linked. Markdown and HTML spell them differently.
import { SPACE } from '../model/characters.ts';
import type { BlockKind, BlockLine } from '../model/result.ts';
import type { Span } from '../model/text.ts';
import type { OffsetRange } from './joined-text.ts';

export type Style = 'bold' | 'italic' | 'bold-italic' | 'code' | 'super' | 'sub';

export interface Marked<Value> extends OffsetRange {
  value: Value;
  page: number;
}

/** Body text, or the text of a cell as one line. */
export interface SpannedText {
  text: string;
  lines: (OffsetRange & { page: number; line: Pick<BlockLine, 'spans' | 'join'> })[];
}

export const STYLE_TAGS: Record<Style, [open: string, close: string]> = {
  bold: ['<strong>', '</strong>'],
  italic: ['<em>', '</em>'],
  'bold-italic': ['<strong><em>', '</em></strong>'],
  code: ['<code>', '</code>'],
  super: ['<sup>', '</sup>'],
  sub: ['<sub>', '</sub>'],
};

const SAFE_LINK = /^(?:https?:\/\/|ftp:\/\/|mailto:|tel:)/i;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;

const SUPERSCRIPT_DIGITS = /^[⁰¹²³⁴-⁻][.⁰¹²³⁴-⁻]*$/;

const isBlank = (code: number): boolean => code <= SPACE || (code >= 0xa0 && /\s/.test(String.fromCharCode(code)));

/** Only links that cannot run code or open a local file. */
const getSafeLink = ({ link }: Span): string | undefined =>
  link && SAFE_LINK.test(link) ? link.replace(/\p{Cc}/gu, encodeURIComponent) : undefined;

function getStyle(span: Span): Style | undefined {
  if (span.script) return span.script;
  if (span.monospace) return 'code';
  if (span.bold) return span.italic ? 'bold-italic' : 'bold';
  return span.italic ? 'italic' : undefined;
}

/** Letters in a formula are italic by convention, not for emphasis. */
const getScript = (span: Span): Style | undefined => span.script ?? undefined;

/** A heading is bold already. */
function getHeadingStyle(span: Span): Style | undefined {
  return span.script ?? (span.monospace ? 'code' : span.italic ? 'italic' : undefined);
}

const getStrike = (span: Span): true | undefined => span.strikethrough || undefined;

/** Adjacent spans with one value make one range. Links contain strikes, which contain styles, so no ranges cross. */
function mark<Value>(
  { text, lines }: SpannedText,
  from: number,
  valueFor: (span: Span) => Value | undefined,
): Marked<Value>[] {
  const marked: Marked<Value>[] = [];
  let open: Marked<Value> | undefined;
  let link: string | undefined;
  let strike: true | undefined;
  for (const placed of lines) {
    let spanEnd = placed.start;
    for (const span of placed.line.spans) {
      let start = Math.max(from, spanEnd);
      spanEnd += span.text.length;
      const value = valueFor(span);
      if (value === undefined && !open) continue;
      let end = Math.min(placed.end, spanEnd);
      while (start < end && isBlank(text.charCodeAt(start))) start++;
      while (start < end && isBlank(text.charCodeAt(end - 1))) end--;
      if (start >= end) continue;
      if (
        open &&
        open.value === value &&
        link === span.link &&
        (valueFor === getSafeLink || strike === getStrike(span))
      ) {
        open.end = end;
      } else {
        open = value === undefined ? undefined : { start, end, value, page: placed.page };
        if (open) marked.push(open);
      }
      link = span.link;
      strike = getStrike(span);
    }
    if (placed.line.join === 'break') open = undefined;
  }
  return marked;
}

export const findLinks = (joinedText: SpannedText, from: number): Marked<string>[] =>
  mark(joinedText, from, getSafeLink);

export const findStrikes = (joinedText: SpannedText, from = 0): OffsetRange[] => mark(joinedText, from, getStrike);

function getStyles(joinedText: SpannedText, from: number, kind: BlockKind): Marked<Style>[] {
  const { text } = joinedText;
  const heading = kind === 'title' || kind === 'heading';
  return mark(joinedText, from, heading ? getHeadingStyle : kind === 'formula' ? getScript : getStyle).filter(
    ({ start, end, value }) => {
      if (value === 'super' || value === 'sub') return true;
      // A merged block all in a fixed-width font that is not a code block is monospace prose.
      const whole = start === from && end === text.length;
      if (value === 'code') return !whole;
      return !(heading && whole) && LETTER_OR_DIGIT.test(text.slice(start, end));
    },
  );
}

export interface InlineMarks {
  styles: Marked<Style>[];
  links: Marked<string>[];
  strikes: OffsetRange[];
  /** Markdown writes raised and lowered digits as characters, with no tags. */
  plainDigits?: boolean;
  footnotes: { labelFor(page: number, raisedText: string): string | undefined } | undefined;
}

export function getMarks(
  joinedText: SpannedText,
  from: number,
  kind: BlockKind,
  notes?: InlineMarks['footnotes'],
): InlineMarks {
  const footnotes = kind === 'footnote' || kind === 'formula' ? undefined : notes;
  let styled = false;
  let linked = false;
  let struck = false;
  for (const { line } of joinedText.lines) {
    for (const span of line.spans) {
      styled ||= span.bold || span.italic || span.monospace || span.script !== null;
      linked ||= span.link !== undefined;
      struck ||= span.strikethrough === true;
    }
  }
  return {
    styles: styled ? getStyles(joinedText, from, kind) : [],
    links: linked ? findLinks(joinedText, from) : [],
    strikes: struck ? findStrikes(joinedText, from) : [],
    footnotes,
  };
}

/** The marks without which the text would mean something else: scripts and strikes. */
export const getScriptMarks = (joinedText: SpannedText, from: number): InlineMarks => ({
  styles: mark(joinedText, from, getScript),
  links: [],
  strikes: findStrikes(joinedText, from),
  plainDigits: true,
  footnotes: undefined,
});

export interface MarkVisitor {
  openLink(link: Marked<string>): void;
  closeLink(link: Marked<string>): void;
  /** Returns the markup that closes it. `hasStyles` tells whether styles lie inside it. */
  openStrike(strike: OffsetRange, hasStyles: boolean): string;
  closeStrike(strike: OffsetRange, markup: string): void;
  style(styled: Marked<Style>): void;
  reference(raised: OffsetRange, label: string): void;
}

/** Visits the marks in the order of the text, with styles nested in strikes and strikes in links. Raised text in a link is no reference. */
export function visitMarks(text: string, from: number, marks: InlineMarks, visitor: MarkVisitor): void {
  const { styles, strikes, links, footnotes } = marks;
  let next = 0;
  let nextStrike = 0;
  const visitStyles = (before: number, linked: boolean): void => {
    for (; next < styles.length && styles[next].start < before; next++) {
      const styled = styles[next];
      const raised = styled.value === 'super' ? text.slice(styled.start, styled.end) : '';
      const label = raised && styled.start > from && !linked && footnotes?.labelFor(styled.page, raised);
      if (label) visitor.reference(styled, label);
      else if (!SUPERSCRIPT_DIGITS.test(raised)) visitor.style(styled);
    }
  };
  const visitStrikes = (before: number, linked: boolean): void => {
    for (; nextStrike < strikes.length && strikes[nextStrike].start < before; nextStrike++) {
      const strike = strikes[nextStrike];
      visitStyles(strike.start, linked);
      const closingMarkup = visitor.openStrike(strike, next < styles.length && styles[next].start < strike.end);
      visitStyles(strike.end, linked);
      visitor.closeStrike(strike, closingMarkup);
    }
    visitStyles(before, linked);
  };
  for (const link of links) {
    visitStrikes(link.start, false);
    visitor.openLink(link);
    visitStrikes(link.end, true);
    visitor.closeLink(link);
  }
  visitStrikes(text.length, false);
}
