// Cuts a table's phrases wherever a cell might end. cell-gaps.ts decides where one does.
import { isDigit } from '../../../model/characters.ts';
import type { EdgeIndex } from '../../graphics/edges.ts';
import { CURRENCY, DASH, getClassAt } from '../../text/character-classes.ts';
import type { Phrase } from '../../text/text-index.ts';
import type { TextLayer, TextRange } from '../../text/text-layer.ts';
import { Coverage } from '../coverage.ts';
import { isTypedRule, separateLeaders } from './leaders.ts';

/** Wider than the space of any proportional font, unless the line is justified. */
const MIN_WIDE_SPACE_EM = 0.4;
/** A space is in a whitespace gap when the other lines cover it at most this often, relative to its two sides. */
const MAX_GAP_COVERAGE_RATIO = 0.5;
const MIN_SHARED_START_COUNT = 2;
/** As in HK$. */
const MAX_CURRENCY_PREFIX_LENGTH = 3;

export interface Tokens {
  /** Top to bottom, each left to right. */
  lines: Phrase[][];
  /** Of the phrases after the cuts at wide spaces and edges. */
  coverage: Coverage;
  leaders: TextRange[];
  typedRules: Phrase[];
}

/** `phrases` are in the order of their index, and lie from `x0` to `x1`. */
export function cutTokens(phrases: readonly Phrase[], verticals: EdgeIndex, x0: number, x1: number): Tokens {
  const tokens: Tokens = { lines: [], coverage: new Coverage(x0, x1), leaders: [], typedRules: [] };
  const texts: Phrase[] = [];
  for (let i = 0; i < phrases.length; i++) {
    if (isTypedRule(phrases[i])) tokens.typedRules.push(phrases[i]);
    else separateLeaders(phrases[i], texts, tokens.leaders);
  }
  const parts: Phrase[] = [];
  for (let i = 0; i < texts.length; i++) cutAtEdges(texts[i], verticals, parts);
  for (let i = 0; i < parts.length; i++) tokens.coverage.add(parts[i].x0, parts[i].x1);
  for (let i = 0; i < parts.length; i++) {
    if (i === 0 || parts[i].row !== parts[i - 1].row) tokens.lines.push([]);
    const line = tokens.lines[tokens.lines.length - 1];
    const { from, to, layer } = parts[i].range;
    if (
      parts[i].lastClass === CURRENCY &&
      parts[i + 1]?.row === parts[i].row &&
      endsInNextSign(parts[i], tokens.coverage)
    ) {
      cutAtSpaces(parts[i].slice(from, layer.characters[to - 2] === ' ' ? to - 2 : to - 1), tokens.coverage, line);
      line.push(parts[i].slice(to - 1, to));
    } else cutAtSpaces(parts[i], tokens.coverage, line);
  }
  return tokens;
}

/** True if the currency sign that ends `phrase` follows no digit and starts where a text of another line does. */
function endsInNextSign({ range: { layer, from, to } }: Phrase, coverage: Coverage): boolean {
  const before = layer.characters.slice(from, to - 1).trimEnd();
  return (
    before.length > MAX_CURRENCY_PREFIX_LENGTH &&
    !isDigit(before.charCodeAt(before.length - 1)) &&
    coverage.countStarts(layer.model.glyphs.start[layer.glyphAt[to - 1]]) > 0
  );
}

/** Cuts where a vertical edge passes between words, or between runs, as where a cell's clip ends its text. */
function cutAtEdges(phrase: Phrase, verticals: EdgeIndex, parts: Phrase[]): void {
  const { y, x1 } = phrase;
  let rest = phrase;
  for (
    let edge = verticals.findFirst(phrase.x0, x1, y, y);
    edge !== null && edge.at < x1;
    edge = verticals.findFirst(edge.at + 0.1, x1 + 0.1, y, y)
  ) {
    const [before, after] = rest.range.splitAt(edge.at);
    if (before === null || after === null) continue;
    const isClear = before.x1 < edge.at + 1 && after.x0 > edge.at - 1 && after.x0 - before.x1 > before.size / 20;
    const isAtSpace = after.from > before.to;
    const cut = isClear || isAtSpace ? after.from : findRunStart(after);
    if (cut < 0) continue;
    cutAtSpaces(rest.slice(before.from, isAtSpace ? before.to : cut), null, parts);
    rest = rest.slice(cut, after.to);
  }
  cutAtSpaces(rest, null, parts);
}

/** The offset of the first or second character of `range`, whichever starts a run; or -1. A clip may cut a character in two. */
function findRunStart({ layer, from, to }: TextRange): number {
  for (let offset = from; offset < Math.min(from + 2, to) && layer.characters[offset] !== ' '; offset++) {
    if (layer.runAt(offset) !== layer.runAt(offset - 1)) return offset;
  }
  return -1;
}

/** With no `coverage`, cuts at wide spaces and between numbers; with it, at spaces that line up with other lines. */
function cutAtSpaces(phrase: Phrase, coverage: Coverage | null, parts: Phrase[]): void {
  const { layer, to } = phrase.range;
  let { from } = phrase.range;
  for (let count = 1, at = from; count < phrase.wordCount; count++) {
    at = layer.characters.indexOf(' ', at + 1);
    const x0 = layer.model.glyphs.stop[layer.glyphAt[at - 1]];
    const x1 = layer.model.glyphs.start[layer.glyphAt[at + 1]];
    const isCut =
      coverage === null
        ? isWideSpace(phrase, x1 - x0) || separatesNumbers(layer, at)
        : isAlignedSpace(phrase, coverage, x0, x1);
    if (!isCut) continue;
    parts.push(phrase.slice(from, at));
    from = at + 1;
  }
  parts.push(phrase.slice(from, to));
}

const isWideSpace = ({ size, range }: Phrase, width: number): boolean =>
  width > MIN_WIDE_SPACE_EM * size && !range.run.style.font.monospace;

function separatesNumbers({ characters }: TextLayer, at: number): boolean {
  const endsNumber =
    isDigit(characters.charCodeAt(at - 1)) ||
    isDigit(characters.charCodeAt(at - 2)) ||
    getClassAt(characters, at - 1) === DASH;
  return (
    endsNumber &&
    (isDigit(characters.charCodeAt(at + 1)) ||
      getClassAt(characters, at + 1) === CURRENCY ||
      characters[at + 1] === '-')
  );
}

function isAlignedSpace(phrase: Phrase, coverage: Coverage, x0: number, x1: number): boolean {
  if (coverage.countStarts(x1) >= MIN_SHARED_START_COUNT) return true;
  const limit = (coverage.getMin(x0, x1) - 1) / MAX_GAP_COVERAGE_RATIO + 1;
  return coverage.getMax(x1, phrase.x1) > limit && coverage.getMax(phrase.x0, x0) > limit;
}
