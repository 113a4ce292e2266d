// Line breaking. A drawn line is `{ y, runs, color, angle? }`, where each run has its `x`; `y` is the baseline.
import { getGlyph, getSpaceWidth, shapeWords } from '../fonts.mjs';
import { mergeBoxes } from '../truth.mjs';

const ASCENT_EM = 0.75;
const DESCENT_EM = 0.22;
const MAX_JUSTIFIED_SPACE_EM = 2.5;

/** `word` as a head with a hyphen that fits `maxWidth` and a tail, or null. */
function hyphenateWord(word, maxWidth, font) {
  if (word.runs.length > 1 || !/^\p{L}[\p{Ll}-]{5,}\W?$/u.test(word.text)) return null;
  const [run] = word.runs;
  const createWord = (text) => {
    const width =
      [...text].reduce((total, character) => total + getGlyph(run.fontName, character).width, 0) *
      run.size *
      font.stretch;
    return { text, width, runs: [{ ...run, text, width }] };
  };
  for (let index = word.text.length - 4; index >= 2; index--) {
    const isCompound = word.text[index - 1] === '-';
    if (!isCompound && (word.text.includes('-') || !/^[^aeiou][aeiou]/.test(word.text.slice(index)))) continue;
    const head = createWord(word.text.slice(0, index) + (isCompound ? '' : '-'));
    if (head.width <= maxWidth)
      return [
        { ...head, join: isCompound ? 'none' : 'dehyphenate' },
        { ...createWord(word.text.slice(index)), endsLine: word.endsLine },
      ];
  }
  return null;
}

/** Breaks `words` into `{ words, width, indent }` lines. `indent` applies to the first line. */
export function breakLines(words, font, maxWidth, { indent = 0, isHyphenated = false } = {}) {
  const space = getSpaceWidth(font);
  const lines = [];
  const pending = words.toReversed();
  while (pending.length > 0) {
    const line = { words: [], width: -space, indent: lines.length === 0 ? indent : 0 };
    const append = (word) => {
      line.words.push(word);
      line.width += space + word.width;
    };
    while (pending.length > 0 && !line.words.at(-1)?.endsLine) {
      const available = maxWidth - line.indent - line.width - space;
      if (pending.at(-1).width <= available + 0.02) {
        append(pending.pop());
        continue;
      }
      const parts =
        (line.words.length === 0 || (isHyphenated && available > 2 * font.size)) &&
        hyphenateWord(pending.at(-1), available, font);
      if (parts) {
        append(parts[0]);
        pending[pending.length - 1] = parts[1];
      } else if (line.words.length === 0) append(pending.pop());
      break;
    }
    lines.push(line);
  }
  return lines;
}

/** The text of `lines`, without the hyphens that `breakLines` added. */
export const joinLines = (lines) =>
  lines
    .flatMap(({ words }) => words)
    .map(({ text, join }, index, words) =>
      index === words.length - 1 || join === 'none' ? text : join ? text.slice(0, -1) : `${text} `,
    )
    .join('');

/** Positions `line` between `x` and `x + width`. */
export function placeLine(line, font, { x, y, width = 0, align = 'left', color, isLast = true }) {
  const surplus = width - line.indent - line.width;
  let space = getSpaceWidth(font);
  if (align === 'justify' && !isLast && !line.words.at(-1).endsLine && line.words.length > 1)
    space = Math.min(MAX_JUSTIFIED_SPACE_EM * font.size, space + surplus / (line.words.length - 1));
  let cursor = x + line.indent + surplus * ({ center: 0.5, right: 1 }[align] ?? 0);
  const runs = [];
  for (const word of line.words) {
    for (const run of word.runs) {
      runs.push({ ...run, x: cursor, endsWord: run === word.runs.at(-1) });
      cursor += run.width;
    }
    cursor += space;
  }
  return { y, runs, color };
}

/** Positions one line of `text`, whose `align` edge is at `x`. `angle` turns it anticlockwise around (x, y). */
export function placeText(text, font, { angle, ...position }) {
  const [line] = breakLines(shapeWords(text, font), font, Infinity);
  return line ? [{ ...placeLine(line, font, position), angle, pivot: position.x }] : [];
}

/** Repeats `leader` to fill the range from `x0` to `x1`. */
export function placeLeader(leader, font, x0, x1, y) {
  const pitch =
    getGlyph(shapeWords('.', font)[0].runs[0].fontName, '.').width * font.size * font.stretch +
    (leader.length - 1) * getSpaceWidth(font);
  const count = Math.floor((x1 - x0) / pitch);
  return count > 1 ? placeText(leader.repeat(count), font, { x: x1, y, align: 'right' }) : [];
}

export const getBaselineOffset = (font, leading) => font.size * ((leading - 1) / 2 + 0.78);
export const getLineEnd = ({ runs }) => runs.at(-1).x + runs.at(-1).width;

/** The page position of the point of `line` that is at (x, y) before rotation. */
export function rotatePoint({ angle = 0, pivot, y: baseline }, x, y) {
  if (!angle) return [x, y];
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  return [pivot + (x - pivot) * cos + (y - baseline) * sin, baseline - (x - pivot) * sin + (y - baseline) * cos];
}

export const computeTextBox = (lines) =>
  mergeBoxes(
    lines.flatMap((line) => {
      const top = line.y - Math.max(...line.runs.map(({ size, rise }) => rise + size * ASCENT_EM));
      const bottom = line.y - Math.min(...line.runs.map(({ size, rise }) => rise - size * DESCENT_EM));
      return [line.runs[0].x, getLineEnd(line)].flatMap((x) =>
        [top, bottom].map((y) => [...rotatePoint(line, x, y), ...rotatePoint(line, x, y)]),
      );
    }),
  );
