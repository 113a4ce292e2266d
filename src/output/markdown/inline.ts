import { applyEdits, createInsertion, type Edit, sortEdits } from '../edits.ts';
import { addFormulaEdits, type FormulaRange } from '../formulas.ts';
import type { OffsetRange } from '../joined-text.ts';
import { type InlineMarks, type Marked, type MarkVisitor, STYLE_TAGS, type Style, visitMarks } from '../styles.ts';
import {
  AFTER_REFERENCE,
  BEFORE_STRIKE_END,
  EDGE,
  escapes,
  IN_LINK,
  type Markup,
  OPENS_BRACKET,
  type Setting,
  VERBATIM,
} from './escape.ts';

const STARS: Partial<Record<Style, string>> = { italic: '*', bold: '**', 'bold-italic': '***' };
const WORD_CHARACTER = /[\p{L}\p{M}\p{N}]/u;
const NOT_IN_CODE_SPAN = /[`\r\n]|\]:/;
const SEPARATOR = /[ \n\p{P}]/u;

const DIGITS = '0123456789+-−';
const SCRIPT_DIGITS: Partial<Record<Style, string>> = { super: '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻', sub: '₀₁₂₃₄₅₆₇₈₉₊₋₋' };

export const encodeDestination = (url: string): string =>
  url
    .replace(/[\s\p{Cc}<>\\`|"]/gu, encodeURIComponent)
    .replace(/[()$]|&(?=#?\w+;)/g, (char) => (char === '&' ? '&amp;' : `\\${char}`));

export function measureMaxBacktickRun(text: string): number {
  return text.includes('`') ? (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0) : 0;
}

/** CommonMark's flanking rule: stars beside punctuation need a blank or more punctuation on their other side. */
const allowsPunctuation = (outside: string | undefined): boolean => outside === undefined || SEPARATOR.test(outside);

/** The range without the punctuation at its ends that stars cannot stand next to. It may be empty. */
function trimToFlanking(text: string, { start, end }: OffsetRange): OffsetRange {
  if (!allowsPunctuation(text[start - 1])) while (start < end && !WORD_CHARACTER.test(text[start])) start++;
  if (!allowsPunctuation(text[end])) while (start < end && !WORD_CHARACTER.test(text[end - 1])) end--;
  return { start, end };
}

/** Shared by merged blocks of ordinary length, since a new typed array costs more than all their escaping. */
let sharedBits: Uint8Array | undefined;
const SHARED_LENGTH = 16_384;

function clearBits(length: number): Markup {
  if (length > SHARED_LENGTH) return new Uint8Array(length);
  sharedBits ??= new Uint8Array(SHARED_LENGTH);
  return sharedBits.fill(0, 0, length);
}

class InlineMarkup implements MarkVisitor {
  readonly edits: Edit[] = [];
  readonly bits: Markup;
  readonly #text: string;
  /** Where the last stars or backticks closed. More of them there would merge with those. */
  #delimiterEnd = -1;
  #strikeEnd = -1;

  readonly #plainDigits: boolean;

  constructor(text: string, plainDigits = false) {
    this.#plainDigits = plainDigits;
    this.#text = text;
    this.bits = clearBits(text.length + 1);
  }

  openLink(link: OffsetRange): void {
    this.#insert(link.start, '[');
    this.bits[link.start] |= OPENS_BRACKET;
    this.#cover(link, IN_LINK);
  }

  closeLink({ end, value }: Marked<string>): void {
    this.#insert(end, `](${encodeDestination(value)})`);
  }

  /** Tildes follow the same flanking rule as stars, and markup inside them counts as punctuation. */
  openStrike({ start, end }: OffsetRange, hasStyles: boolean): string {
    const text = this.#text;
    const canDelimit = (outside: number, inside: number): boolean =>
      allowsPunctuation(text[outside]) || (!hasStyles && WORD_CHARACTER.test(text[inside]));
    const usesTildes = start > this.#strikeEnd && canDelimit(start - 1, start) && canDelimit(end, end - 1);
    this.#insert(start, usesTildes ? '~~' : '<del>');
    return usesTildes ? '~~' : '</del>';
  }

  closeStrike({ end }: OffsetRange, markup: string): void {
    this.#insert(end, markup);
    this.#cover({ start: Math.max(0, this.#strikeEnd), end }, BEFORE_STRIKE_END);
    this.#strikeEnd = end;
  }

  reference(raised: OffsetRange, label: string): void {
    const { start, end } = raised;
    this.edits.push({ at: start, drop: end - start, insert: `[^${label}]` });
    this.bits[start] |= EDGE | OPENS_BRACKET;
    this.bits[end] |= EDGE | AFTER_REFERENCE;
    this.#cover(raised, VERBATIM);
  }

  coverFormula(formula: FormulaRange): void {
    this.bits[formula.start] |= EDGE;
    this.bits[formula.end] |= EDGE;
    this.#cover(formula, VERBATIM);
  }

  /** HTML tags stand in where Markdown's own signs would not parse. */
  style(styled: Marked<Style>): void {
    if (this.#plainDigits && this.#spellDigits(styled)) return;
    const { value } = styled;
    const stars = STARS[value];
    const range = stars ? trimToFlanking(this.#text, styled) : styled;
    const { start, end } = range;
    const sign = value === 'code' && !NOT_IN_CODE_SPAN.test(this.#text.slice(start, end)) ? '`' : stars;
    if (sign && start > this.#delimiterEnd && start < end) {
      this.#insert(start, sign);
      this.#insert(end, sign);
      this.#delimiterEnd = end;
      if (!stars) this.#cover(range, VERBATIM);
    } else {
      this.#insert(styled.start, STYLE_TAGS[value][0]);
      this.#insert(styled.end, STYLE_TAGS[value][1]);
    }
  }

  /** False when Unicode has no raised or lowered form of the text. */
  #spellDigits(styled: Marked<Style>): boolean {
    const { start, end, value } = styled;
    const digits = Array.from(this.#text.slice(start, end), (char) => SCRIPT_DIGITS[value]?.[DIGITS.indexOf(char)]);
    if (digits.includes(undefined)) return false;
    this.edits.push({ at: start, drop: end - start, insert: digits.join('') });
    this.#cover(styled, VERBATIM);
    return true;
  }

  #insert(at: number, markup: string): void {
    this.edits.push(createInsertion(at, markup));
    this.bits[at] |= EDGE;
  }

  #cover({ start, end }: OffsetRange, bit: number): void {
    for (let at = start; at < end; at++) this.bits[at] |= bit;
  }
}

/** The edits that turn `text`, from `from` on, into inline Markdown. */
export function buildInlineEdits(
  text: string,
  from: number,
  setting: Setting,
  marks?: InlineMarks,
  formulas: readonly FormulaRange[] = [],
): Edit[] {
  if (formulas.length === 0 && (!marks || marks.styles.length + marks.links.length + marks.strikes.length === 0))
    return sortEdits(escapes(text, from, setting));
  const markup = new InlineMarkup(text, marks?.plainDigits);
  if (marks) visitMarks(text, from, marks, markup);
  for (const formula of formulas) markup.coverFormula(formula);
  const edits = markup.edits.concat(escapes(text, from, setting, markup.bits));
  return addFormulaEdits(edits, formulas, (formula) => writeFormula(formula, setting));
}

function writeFormula({ source, syntax }: FormulaRange, setting: Setting): string {
  if (syntax === 'text')
    return applyEdits(source, sortEdits(escapes(source, 0, setting, new Uint8Array(source.length + 1))));
  if (syntax === 'display') return `$$\n${source}\n$$`;
  // A pipe would end the cell, and `\|` is another symbol.
  const latex = setting.context === 'cell' ? source.replaceAll('\\|', '\\Vert{}').replaceAll('|', '\\vert{}') : source;
  return `$${latex}$`;
}
