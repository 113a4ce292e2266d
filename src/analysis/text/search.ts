import { type Box, computeEnclosingBox } from '../../model/box.ts';
import { isUnspaced } from '../../model/characters.ts';
import { getErrorMessage, PdfError } from '../../model/errors.ts';

import { createOptionError } from '../../model/option-checks.ts';
import { isHyphen } from './hyphens.ts';

import type { PageContent } from './page-content.ts';
import { getLineEnds } from './prose-text.ts';
import { getLinesInReadingOrder } from './reading-order.ts';
import type { TextRange } from './text-layer.ts';
import { TracedLine } from './traced-line.ts';

export interface SearchOptions {
  /** For a string; a RegExp has its own flag. Off by default. */
  matchCase?: boolean;
  wholeWord?: boolean;
  /** Skips matches before this `index`. */
  start?: number;
}

/** Its box encloses `boxes`. */
export interface Match extends Box {
  page: number;
  text: string;
  /** Its offset in the page's text, read as one line. */
  index: number;
  /** One for each line that it touches. */
  boxes: Box[];
  /** The lines that it touches. */
  context: string;
}

/** A line and the part of the searched text that it fills. */
interface LineRange {
  line: TracedLine;
  from: number;
  to: number;
}

interface SearchableText {
  text: string;
  lineRanges: LineRange[];
}

/** `findCells` gives the cells of the page's tables. It is called only if a match could wrap inside one. */
export function searchPage(
  content: PageContent,
  query: string | RegExp,
  options: SearchOptions,
  findCells: () => { lines: TextRange[][] }[],
): Match[] {
  const { start = 0, wholeWord = false } = options;
  const pattern = toPattern(query, options);
  const lines = getLinesInReadingOrder(content);
  const pageText = buildSearchableText(lines);
  const matches = findMatches(pageText, pattern, start, wholeWord);
  if (!mayWrapInCell(query, options, lines, pageText.text)) return matches;

  // The page's text runs across a table's row, so it separates the lines of a cell.
  const wrapped = findCells()
    .filter((cell) => cell.lines.length > 1)
    .flatMap((cell) => {
      const cellText = buildSearchableText(cell.lines);
      return findMatches(cellText, pattern, 0, wholeWord).flatMap((match) =>
        match.boxes.length > 1 ? { match, cellText } : [],
      );
    });
  if (wrapped.length === 0) return matches;
  const offsets = mapGlyphsToOffsets(pageText);
  const isMatched = new Uint8Array(pageText.text.length);
  for (const { index, text } of matches) isMatched.fill(1, index, index + text.length);
  for (const { match, cellText } of wrapped) {
    const index = offsets.get(findGlyphAt(cellText, match.index)) ?? -1;
    if (index >= start && !isMatched[index]) matches.push({ ...match, index });
  }
  return matches.sort((a, b) => a.index - b.index);
}

function findMatches(
  { text, lineRanges }: SearchableText,
  pattern: RegExp,
  startIndex: number,
  isWholeWord: boolean,
): Match[] {
  const matches: Match[] = [];
  let first = 0;
  pattern.lastIndex = startIndex;
  for (const { 0: found, index } of text.matchAll(pattern)) {
    const end = index + found.length;
    if (found.trim() === '' || (isWholeWord && (joinsWords(text, index) || joinsWords(text, end)))) continue;
    while (lineRanges[first].to <= index) first++;
    let last = first;
    while (last + 1 < lineRanges.length && lineRanges[last + 1].from < end) last++;
    const boxes = lineRanges.slice(first, last + 1).flatMap(({ line, from, to }) => {
      const [start, stop] = [Math.max(index, from) - from, Math.min(end, to) - from];
      return line.text.slice(start, stop).trim() === '' ? [] : [line.getBox(start, stop)];
    });
    const context = text.slice(lineRanges[first].from, lineRanges[last].to);
    const page = lineRanges[first].line.layer.model.number;
    matches.push({ page, text: found, index, ...computeEnclosingBox(boxes), boxes, context });
  }
  return matches;
}

/** A prefilter that spares most searches the table finder. `text` is that of `lines`. */
function mayWrapInCell(
  query: string | RegExp,
  options: SearchOptions,
  lines: readonly TextRange[][],
  text: string,
): boolean {
  const rows = lines.filter((line) => line.length > 1);
  if (rows.length === 0 || typeof query !== 'string') return rows.length > 0;
  if (
    rows.some((row) => row.some((phrase) => phrase.length > 2 && isHyphen(phrase.text.charCodeAt(phrase.length - 1))))
  )
    return true;
  const words = isUnspaced(query.trim().charCodeAt(0)) ? [...query.replace(/\s/g, '')] : query.trim().split(/\s+/);
  return words.length > 1 && words.every((word) => toPattern(word, options).test(text));
}

/** The glyph of the first character of `text`, from `index` on, that is not a space. */
function findGlyphAt({ text, lineRanges }: SearchableText, index: number): number {
  const offset = text[index] === ' ' ? index + 1 : index;
  const { line, from } = lineRanges.find(({ to }) => to > offset) as LineRange;
  return line.glyphs[line.offset + offset - from];
}

function mapGlyphsToOffsets({ lineRanges }: SearchableText): Map<number, number> {
  const offsets = new Map<number, number>();
  for (const { line, from, to } of lineRanges)
    for (let offset = from; offset < to; offset++)
      offsets.getOrInsert(line.glyphs[line.offset + offset - from], offset);
  return offsets;
}

/** A query that a user typed as a regular expression. */
export function toRegExp(source: string, matchCase = false): RegExp {
  try {
    return new RegExp(source, matchCase ? 'u' : 'iu');
  } catch (error) {
    throw new PdfError('BAD_OPTION', `query: ${getErrorMessage(error)}`);
  }
}

function toPattern(query: string | RegExp, { matchCase }: SearchOptions): RegExp {
  if (query instanceof RegExp) return new RegExp(query, `${query.flags.replace(/[gy]/g, '')}g`);
  if (typeof query !== 'string' || query.trim() === '')
    throw createOptionError('query', 'some text or a RegExp', query);
  // People type straight quotes and plain hyphens; pages have curly ones and dashes.
  const source = query
    .trim()
    .normalize()
    .replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
    .replace(/-/g, '[-‐‑–−]')
    .replace(/['‘’]/g, "['‘’]")
    .replace(/["“”]/g, '["“”]')
    .replace(/\s+/g, ' ');
  return new RegExp(source, matchCase ? 'gu' : 'giu');
}

function joinsWords(text: string, at: number): boolean {
  const inWord = (index: number): boolean =>
    /[\p{L}\p{N}\p{M}_]/u.test(text.charAt(index)) && !isUnspaced(text.charCodeAt(index));
  return inWord(at - 1) && inWord(at);
}

/** The lines `ranges` as one line, with broken words made whole. */
function buildSearchableText(ranges: readonly TextRange[][]): SearchableText {
  const lines = ranges.map((line) => new TracedLine(line));
  const texts = lines.map((line) => line.text);
  const ends = getLineEnds(ranges, texts);
  let text = '';
  const lineRanges = lines.map((line, index) => {
    const from = text.length;
    text += ends[index] === 'break' ? line.text.slice(0, -1) : line.text;
    const to = text.length;
    const next = texts[index + 1];
    const unspaced = isUnspaced(line.text.charCodeAt(line.text.length - 1)) && isUnspaced(next?.charCodeAt(0));
    if (ends[index] === 'line' && next !== undefined && !unspaced) text += ' ';
    return { line, from, to };
  });
  return { text, lineRanges };
}
