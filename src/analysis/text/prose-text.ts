import { findHyphenBreak, isCompound, isHyphen } from './hyphens.ts';
import type { TextRange } from './text-layer.ts';

/** How far around a broken word its other uses are looked for, in characters. It keeps huge pages linear. */
const MAX_EVIDENCE_DISTANCE = 8000;
/** V8 builds tables to search for anything longer, which takes more time than the search. */
const SEARCHED_CHARACTERS = 6;
const LETTER = /\p{L}/u;

/** `hyphen`: a word goes on in the next line and keeps its hyphen. `break`: it goes on without it. */
export type LineEnd = 'line' | 'hyphen' | 'break';

/** How each of a page's lines, given with its text, meets the next. */
export function getLineEnds(lines: readonly TextRange[][], texts: readonly string[]): LineEnd[] {
  let pageText: string | undefined;
  let position = 0;
  return texts.map((text, index) => {
    position += text.length + 1;
    if (!isHyphen(text.charCodeAt(text.length - 1)) || index + 1 === texts.length) return 'line';
    const broken = canRunOn(lines[index], lines[index + 1]) ? findHyphenBreak(text, texts[index + 1]) : null;
    if (broken === null) return 'line';
    pageText ??= texts.join('\n');
    const around = pageText.slice(Math.max(0, position - MAX_EVIDENCE_DISTANCE), position + MAX_EVIDENCE_DISTANCE);
    return isCompound(broken, (word) => hasWord(around, word)) ? 'hyphen' : 'break';
  });
}

const SAME_TYPE_PT = 0.6;
const MAX_LEADING_EM = 2.6;
const MAX_SPACE_EM = 2;

/** A row of a table, a footer or a caption does not take up the word. The next column may. */
function canRunOn(line: readonly TextRange[], next: readonly TextRange[]): boolean {
  const [last, first] = [line[line.length - 1], next[0]];
  if (last.layer !== first.layer || Math.abs(last.size - first.size) > SAME_TYPE_PT) return false;
  if (line.length > 1 && last.x0 - line[line.length - 2].x1 > MAX_SPACE_EM * last.size) return false;
  return first.baseline - last.baseline < MAX_LEADING_EM * last.size;
}

/** `word` is in lower case, and may be capitalised in `text`. Halves of words broken over a line do not count. */
function hasWord(text: string, word: string): boolean {
  // A search is quickest when it starts with a rare character, as a hyphen is.
  const skipped = Math.max(1, word.indexOf('-'));
  const rest = word.slice(skipped, skipped + SEARCHED_CHARACTERS);
  for (let found = text.indexOf(rest); found >= 0; found = text.indexOf(rest, found + 1)) {
    const at = found - skipped;
    const end = at + word.length;
    if (at < 0 || LETTER.test(text.charAt(at - 1)) || LETTER.test(text.charAt(end))) continue;
    const isHead = isHyphen(text.charCodeAt(end)) && text[end + 1] === '\n';
    const isTail = isHyphen(text.charCodeAt(at - 2)) && text[at - 1] === '\n';
    if (!isHead && !isTail && text.slice(at, end).toLowerCase() === word) return true;
  }
  return false;
}

/** The lines as one text. A broken word is finished on the line where it starts. */
export function buildProseText(texts: readonly string[], ends: readonly LineEnd[]): string {
  const lines: string[] = [];
  let carried = '';
  texts.forEach((text, index) => {
    let line = text;
    if (carried !== '') {
      const space = text.indexOf(' ');
      if (space >= 0) lines.push(carried + text.slice(0, space));
      line = space < 0 ? carried + text : text.slice(space + 1);
      carried = '';
    }
    if (ends[index] === 'line') lines.push(line);
    else carried = ends[index] === 'break' ? line.slice(0, -1) : line;
  });
  return lines.join('\n');
}
