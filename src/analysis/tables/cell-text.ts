// The text, words and spans of one cell.
import type { Link } from '../../model/annotation.ts';
import { type Box, roundPoints } from '../../model/box.ts';
import type { Cell } from '../../model/table.ts';
import type { PlacedText, Span } from '../../model/text.ts';
import { getLineText, getLineWords, toLine } from '../text/lines.ts';
import { getScript } from '../text/scripts.ts';
import { hasStrikethrough } from '../text/strikethrough.ts';
import type { TextRange } from '../text/text-layer.ts';
import type { GridCell } from './grid.ts';

/** A number in groups, or a telephone number, reads from left to right in any table. */
const SPACED_NUMBER = /^(?:[-−]?\d{1,3}(?: \d{3})+(?:[.,]\d+)?|\+\d[\d ()-]+)$/;
const MIRRORED_BRACKETS: Record<string, string> = { ')': '(', '(': ')', ']': '[', '[': ']' };

/** `box` is on the page, and `links` are those that meet it. */
export function writeCell(
  { row, col, rowSpan, colSpan, lines }: GridCell,
  box: Box,
  isRightToLeft: boolean,
  links: readonly Link[],
): Cell {
  const hasScripts = lines.some(hasScript);
  const words: PlacedText[] = [];
  let text = '';
  for (let i = 0; i < lines.length; i++) {
    let line = getLineText(lines[i]);
    if (isRightToLeft && !hasScripts && hasNoDirection(line)) line = addLeftwards(words, lines[i]);
    else addWords(words, lines[i], line);
    text = i === 0 ? line : `${text}\n${line}`;
  }
  const x0 = roundPoints(box.x0);
  const x1 = roundPoints(box.x1);
  const cell: Cell = {
    row,
    col,
    rowSpan,
    colSpan,
    text,
    x0,
    top: roundPoints(box.top),
    x1,
    bottom: roundPoints(box.bottom),
    words,
  };
  const hasMarks = hasScripts || lines.some(hasFormula) || lines.some((line) => line.some(hasStrikethrough));
  if (hasMarks || links.length > 0) {
    const spans = buildSpans(lines, links);
    if (hasMarks || spans.some((span) => span.link !== undefined)) cell.spans = spans;
  }
  return cell;
}

function addWords(words: PlacedText[], line: readonly TextRange[], text: string): void {
  const range = line[0];
  const { layer, run } = range;
  // Most cells are one upright word, whose box is known already.
  if (run.slope === 0 && layer.frame.angle === 0 && run.style.confidence === null && !text.includes(' ')) {
    words.push({
      text,
      x0: roundPoints(range.x0),
      top: roundPoints(range.top),
      x1: roundPoints(range.x1),
      bottom: roundPoints(range.bottom),
    });
    return;
  }
  const placed = getLineWords(line);
  for (let i = 0; i < placed.length; i++) words.push(placed[i]);
}

/** Words with no letters, such as "9.4 ± 0.5", run the way that their table does. */
const hasNoDirection = (text: string): boolean =>
  text.includes(' ') && !/\p{L}/u.test(text) && !SPACED_NUMBER.test(text);

/** Adds the line's words from right to left, and returns their text. */
function addLeftwards(words: PlacedText[], line: readonly TextRange[]): string {
  const reversed = getLineWords(line).reverse();
  for (const word of reversed) {
    // Some producers name a mirrored bracket by its meaning, which leaves it facing outwards.
    if (/^[)\]]|[([]$/.test(word.text)) word.text = word.text.replace(/[()[\]]/g, (it) => MIRRORED_BRACKETS[it]);
    words.push(word);
  }
  return reversed.map((word) => word.text).join(' ');
}

function hasFormula(line: readonly TextRange[]): boolean {
  const { formulas, glyphAt } = line[0].layer;
  if (formulas === null) return false;
  return line.some(({ from, to }) => glyphAt.subarray(from, to).some((glyph) => formulas.inlineIndexes[glyph] >= 0));
}

function hasScript(line: readonly TextRange[]): boolean {
  if (line.length === 1 && !line[0].mixed) return false;
  const main = line.reduce((largest, range) => (range.size > largest.size ? range : largest));
  return line.some((range) => range.share((run) => getScript(run, range.x0, main) !== null) > 0);
}

function buildSpans(lines: readonly TextRange[][], links: readonly Link[]): Span[] {
  return lines.flatMap((line, i) => {
    const { spans } = toLine(line, links);
    if (i < lines.length - 1) spans[spans.length - 1].text += '\n';
    return spans;
  });
}
