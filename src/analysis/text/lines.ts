// Each function takes the ranges of one line, from one layer, left to right, and answers in logical order.
import type { Link } from '../../model/annotation.ts';
import { type Box, computeEnclosingBox, roundBox, roundPoints } from '../../model/box.ts';
import { withLazyWords } from '../../model/lazy-words.ts';
import type { Line, Word } from '../../model/text.ts';
import { buildSpans, isBold, NO_LINKS } from './spans.ts';
import { LARGER_TYPE_RATIO, type TextRange } from './text-layer.ts';
import { getDrawnText, TracedLine } from './traced-line.ts';

export function getLineText(ranges: readonly TextRange[]): string {
  return ranges.length === 0 ? '' : ranges[0].layer.asRead(getDrawnText(ranges));
}

/** With rounded page boxes. */
export const getLineWords = (ranges: readonly TextRange[]): Line['words'] =>
  ranges.length === 0 ? [] : buildWords(new TracedLine(ranges));

/** With rounded page boxes. Spans under one of `links` carry its URI. */
export function toLine(
  ranges: readonly TextRange[],
  links: readonly Link[] = NO_LINKS,
  formulas = ranges[0].layer.formulas,
): Line {
  const line = new TracedLine(ranges);
  const box = getLineBox(line, ranges);
  const spans = buildSpans(line, ranges.reduce(pickLarger), box, links, formulas);
  const bare = { text: line.text, x0: box.x0, top: box.top, x1: box.x1, bottom: box.bottom, spans };
  if (line.layer.model.hasOcrText) return { ...bare, words: buildWords(line) };
  return withLazyWords(bare, line.wordBoxes());
}

/** The words with their styles. */
export function buildStyledWords(ranges: readonly TextRange[]): Word[] {
  const { angle } = ranges[0].layer.frame;
  const words = ranges.flatMap((range) => range.words.map((word) => buildStyledWord(word, range, angle)));
  if (!ranges[0].layer.hasRightToLeft) return words;
  const indexes = new Map(getLineWords(ranges).map(({ x0, top }, index) => [`${x0} ${top}`, index]));
  const getIndex = ({ x0, top }: Word): number => indexes.get(`${x0} ${top}`) ?? indexes.size;
  return words.sort((a, b) => getIndex(a) - getIndex(b));
}

function buildStyledWord(range: TextRange, phrase: TextRange, angle: number): Word {
  const line = new TracedLine([range]);
  const box = getLineBox(line, [range]);
  const spans = buildSpans(line, phrase, box, NO_LINKS, null);
  const { font, confidence } = range.run.style;
  const word: Word = {
    text: line.text,
    x0: box.x0,
    top: box.top,
    x1: box.x1,
    bottom: box.bottom,
    font: font.name,
    size: roundPoints(range.size),
    angle,
    bold: isBold(range.run),
    italic: font.italic,
    superscript: spans.some((span) => span.script === 'super'),
  };
  if (spans.length > 1) word.spans = spans;
  if (confidence !== null) word.confidence = confidence;
  return word;
}

const pickLarger = (largest: TextRange, range: TextRange): TextRange =>
  range.size > largest.size * LARGER_TYPE_RATIO ? range : largest;

/** Ranges know their own bounds, except where the baseline slopes. */
const getLineBox = (line: TracedLine, ranges: readonly TextRange[]): Box =>
  ranges[0].run.slope === 0
    ? roundBox(line.layer.frame.toPage(ranges.length === 1 ? ranges[0] : computeEnclosingBox(ranges)))
    : line.getBox(0, line.text.length);

function buildWords(line: TracedLine): Line['words'] {
  const words: Line['words'] = line.wordBoxes().toWords();
  if (!line.layer.model.hasOcrText) return words;
  let from = 0;
  for (const word of words) {
    const { confidence } = line.runAt(from).style;
    if (confidence !== null) word.confidence = confidence;
    from += word.text.length + 1;
  }
  return words;
}
