// Reads the printed table of contents.

import { parseNumbering } from '../layout/numbering.ts';
import type { ScoredPage } from '../layout/scored-page.ts';
import { DIGIT, getCharacterClass, getClassAt, isLetterClass } from '../text/character-classes.ts';

export interface PrintedContents {
  pages: Set<ScoredPage>;
  /** The `getTitleKey` of each entry. */
  keys: Set<string>;
}

const MAX_SEARCHED_PAGE_COUNT = 24;
const MIN_ENTRY_COUNT = 5;
/** Of the lines of a page. */
const MIN_ENTRY_RATIO = 0.25;
const MAX_PAGE_NUMBER_LENGTH = 4;

/** The letters of `words` in lower case. */
export function getTitleKey(words: string): string {
  let key = '';
  for (let i = 0; i < words.length; i++) if (isLetterClass(getCharacterClass(words.charCodeAt(i)))) key += words[i];
  return key.toLowerCase();
}

/** The page number that `text` ends in, or 0. */
export function parsePageNumber(text: string): number {
  let length = 0;
  while (getClassAt(text, -1 - length) === DIGIT) length++;
  const isSeparate = text.at(-1 - length) === ' ' || (text.at(-1 - length) === '.' && text.at(-2 - length) === '.');
  return length > 0 && length <= MAX_PAGE_NUMBER_LENGTH && isSeparate ? Number(text.slice(-length)) : 0;
}

/** A contents page is near the start, and many of its lines end in numbers that do not decrease. */
export function findPrintedContents(pages: readonly ScoredPage[]): PrintedContents {
  const contents: PrintedContents = { pages: new Set(), keys: new Set() };
  for (const page of pages.slice(0, MAX_SEARCHED_PAGE_COUNT)) {
    let lineCount = 0;
    let entryCount = 0;
    let previousNumber = 0;
    for (const { block } of page.blocks) {
      for (let i = 0; i < block.lines.length; i++, lineCount++) {
        const number = parsePageNumber(block.lines[i].text);
        if (number > 0) entryCount += number >= previousNumber ? 1 : -1;
        previousNumber = number || previousNumber;
      }
    }
    if (entryCount < Math.max(MIN_ENTRY_COUNT, MIN_ENTRY_RATIO * lineCount)) continue;
    contents.pages.add(page);
    addEntries(page, contents.keys);
  }
  return contents;
}

function addEntries(page: ScoredPage, keys: Set<string>): void {
  let wrappedKey = '';
  for (const { block } of page.blocks) {
    for (const { text } of block.lines) {
      const key = getTitleKey(text.slice(parseNumbering(text)?.length ?? 0));
      const isLastLine = parsePageNumber(text) > 0;
      if (isLastLine) keys.add(key).add(wrappedKey + key);
      wrappedKey = isLastLine ? '' : key;
    }
  }
  keys.delete('');
}
