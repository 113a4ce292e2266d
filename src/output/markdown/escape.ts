// Keeps a PDF's text from reading as CommonMark or GFM, with a backslash only where one is needed.
import type { Edit } from '../edits.ts';

export interface Setting {
  /** What a line break in the text becomes. */
  lineBreak: string;
  context: 'block' | 'heading' | 'cell' | 'label';
  /** The text shares its line with others, and that line has several dollar signs. */
  sharesDollars?: boolean;
}

/** For each offset of a text, the bits below, which say what markup is about to be put there. */
export type Markup = Uint8Array;
/** Some markup goes before this character. */
export const EDGE = 1;
export const OPENS_BRACKET = 2;
export const AFTER_REFERENCE = 16;
export const IN_LINK = 4;
export const VERBATIM = 8;
export const BEFORE_STRIKE_END = 32;

const SUSPECT = /[\\`*_~[\]<&|$!(\r\n]/g;
const SUSPECT_WITHOUT_MARKUP = /[\\`*_~[\]<&|$\r\n]/g;
const ASCII_PUNCTUATION = /[!-/:-@[-`{-~]/;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;
const ENTITY = /&#?\w{1,32};/y;
const TAG_OR_AUTOLINK = /<(?:[a-z/!?]|[^\s<>]*@)/iy;
const BARE_URL = /(?:https?(?=:\/\/)|www(?=\.))/gi;
const BLANK = /[ \t\r\n]/g;

/** Matches up to the character that would start a heading, quote, list, rule, fence, table or task. */
const BLOCK_START =
  /\d{1,9}(?=[.)](?:\s|$))|(?=#{1,6}(?:\s|$)|>|[-+*](?:\s|$)|[-=*_:|][-=*_:| \t]*(?:[\r\n]|$)|~~~|\[[ xX\t\r\n]\])/y;

const isBlank = (char: string | undefined): boolean => char === undefined || char === ' ' || char === '\n';

function matchEnd(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

export class Escaper {
  readonly edits: Edit[] = [];
  readonly #text: string;
  readonly #from: number;
  readonly #setting: Setting;
  readonly #markup: Markup | undefined;
  #hasDollarPair: boolean | undefined;

  constructor(text: string, from: number, setting: Setting, markup: Markup | undefined) {
    this.#text = text;
    this.#from = from;
    this.#setting = setting;
    this.#markup = markup;
  }

  run(): void {
    const text = this.#text;
    const suspect = this.#markup ? SUSPECT : SUSPECT_WITHOUT_MARKUP;
    let at = this.#startLine(this.#from);
    for (at = matchEnd(suspect, text, at); at >= 0; at = matchEnd(suspect, text, at)) at = this.#visit(at - 1);
    if (this.#setting.context === 'heading') this.#keepClosingHashes();
  }

  /** Returns where to go on from. */
  #visit(at: number): number {
    const char = this.#text[at];
    if (char === '\n' || char === '\r') return this.#breakLine(at);
    if (this.#has(at, VERBATIM)) return at + 1;
    if (char === '*' || char === '_' || char === '~') return this.#delimiterRun(at);
    if (this.#isMarkup(char, at)) this.#escape(at);
    return at + 1;
  }

  #isMarkup(char: string, at: number): boolean {
    const text = this.#text;
    const next = text[at + 1] ?? '\n';
    const bracketed = this.#setting.context === 'label' || this.#has(at, IN_LINK);
    switch (char) {
      case '\\':
        return next === '\n' || next === '\r' || ASCII_PUNCTUATION.test(next) || this.#isEdge(at + 1);
      case '[':
        // A paragraph that starts with a bracket could define a link.
        return bracketed || next === '^' || (at === this.#from && text.includes(']:'));
      case ']':
        return bracketed || next === '(';
      case '<':
        return matchEnd(TAG_OR_AUTOLINK, text, at) >= 0;
      case '&':
        return matchEnd(ENTITY, text, at) >= 0;
      case '|':
        return this.#setting.context === 'cell';
      case '$':
        // Mathematics needs a second dollar sign, which markup could supply.
        this.#hasDollarPair ??= text.indexOf('$') !== text.lastIndexOf('$');
        return this.#hasDollarPair || this.#markup !== undefined || this.#setting.sharesDollars === true;
      case '!':
        return this.#has(at + 1, OPENS_BRACKET);
      case '(':
        return this.#has(at, AFTER_REFERENCE);
      default:
        return true;
    }
  }

  #delimiterRun(start: number): number {
    const text = this.#text;
    let end = start + 1;
    let touched = this.#isEdge(start) || this.#isEdge(end);
    while (text[end] === text[start] && !this.#has(end, VERBATIM)) touched = this.#isEdge(++end) || touched;
    if (touched || this.#mayDelimit(start, end)) for (let at = start; at < end; at++) this.#escape(at);
    return end;
  }

  #mayDelimit(start: number, end: number): boolean {
    const text = this.#text;
    const [before, char, after] = [text[start - 1], text[start], text[end]];
    if (isBlank(before) && isBlank(after)) return false;
    if (char === '_' && start > this.#from && after && LETTER_OR_DIGIT.test(before) && LETTER_OR_DIGIT.test(after)) {
      return false;
    }
    if (char === '~' && this.#has(start, BEFORE_STRIKE_END)) return true;
    // It could close our own emphasis, or open one that a later run closes.
    return (char === '*' && this.#markup !== undefined) || (!isBlank(after) && text.includes(char, end));
  }

  #breakLine(at: number): number {
    let end = at + 1;
    while (end < this.#text.length && ' \t\r\n'.includes(this.#text[end])) end++;
    const insert = at === this.#from || end === this.#text.length ? '' : this.#setting.lineBreak;
    this.edits.push({ at, drop: end - at, insert });
    return this.#startLine(end);
  }

  #startLine(start: number): number {
    if (this.#setting.context !== 'block') return start;
    const at = matchEnd(BLOCK_START, this.#text, start);
    if (at < 0 || this.#has(at, VERBATIM)) return start;
    this.#escape(at);
    return at + 1;
  }

  #keepClosingHashes(): void {
    let at = this.#text.trimEnd().length - 1;
    if (this.#text[at] !== '#' || this.#has(at, VERBATIM)) return;
    while (this.#text[at - 1] === '#') at--;
    if (at === 0 || /\s/.test(this.#text[at - 1])) this.#escape(at);
  }

  /** GFM reads a bare URL up to the next blank, backslashes and markup included. Such a URL is made plain text. */
  defuseUrls(): void {
    const text = this.#text;
    let at = matchEnd(BARE_URL, text, this.#from);
    if (at < 0) return;
    const escaped = new Set(this.edits.filter((edit) => edit.insert[0] === '\\').map((edit) => edit.at));
    let wordEnd = 0;
    let lastChange = -1;
    for (; at >= 0; at = matchEnd(BARE_URL, text, at)) {
      if (at >= wordEnd) {
        wordEnd = matchEnd(BLANK, text, at) - 1;
        if (wordEnd < 0) wordEnd = text.length;
        for (let i = at; i <= wordEnd; i++) if (escaped.has(i) || this.#isEdge(i)) lastChange = i;
      }
      if (lastChange > at && !this.#has(at, IN_LINK | VERBATIM)) this.#escape(at);
    }
  }

  #isEdge(at: number): boolean {
    return this.#has(at, EDGE);
  }

  #has(at: number, bits: number): boolean {
    return this.#markup !== undefined && (this.#markup[at] & bits) !== 0;
  }

  #escape(at: number): void {
    this.edits.push({ at, drop: 1, insert: `\\${this.#text[at]}` });
  }
}

/** The edits, in no order, that keep `text` literal from `from` on. */
export function escapes(text: string, from: number, setting: Setting, markup?: Markup): Edit[] {
  if (!markup && setting.context === 'cell' && matchEnd(SUSPECT_WITHOUT_MARKUP, text, from) < 0) return [];
  const escaper = new Escaper(text, from, setting, markup);
  escaper.run();
  if (markup || escaper.edits.length) escaper.defuseUrls();
  return escaper.edits;
}
