// A stack is a sequence of lines that were drawn in turn, each under the last: one text frame of a layout program.
// Whitespace alone cannot separate frames that wrap around each other, so their lines come out interleaved.
import { type Box, extend, measureOverlapX, measureOverlapY } from '../../../model/box.ts';
import { getClassAt, IDEOGRAPH, LOWER_CASE } from '../character-classes.ts';
import { runsOn } from '../continuation.ts';
import type { TextRange } from '../text-layer.ts';
import { areAligned, computeRank, startsMidSentence, type TextFlow } from './layout-nodes.ts';

interface Stack extends Box {
  /** The type size of its last line. */
  size: number;
  lineCount: number;
  /** Lines that continue the sentence of the line above. */
  runOnCount: number;
  /** Its parts of the ordered lines. */
  lines: TextRange[][];
  /** Text of another stack is ordered between its lines. */
  isScattered: boolean;
  /** The order has reached one of its lines, and if it is scattered, all of them were placed there. */
  isPlaced: boolean;
}

/** The phrases of one ordered line that belong to one stack. */
interface Segment {
  stack: Stack;
  phrases: TextRange[];
}

const SAME_LINE_EM = 0.65;
const MAX_WORD_GAP_EM = 2.5;
/** Lines further apart have room for other text between them. */
const MAX_SOLID_PITCH_EM = 1.7;
const MAX_PITCH_EM = 4.5;
const MIN_RUN_ON_RATIO = 0.25;
const MAX_MARKER_WIDTH_EM = 3;
/** A shorter line of ideographs is as likely to be a label as to be full. */
const MIN_IDEOGRAPH_LINE_LENGTH = 12;
/** Phrases that are searched for text between two lines, which keeps the time linear. */
const MAX_SEARCHED_PHRASE_COUNT = 60;
/** Spaces and marks may be drawn between two phrases. */
const MAX_SKIPPED_GLYPH_COUNT = 8;
const MIN_PROSE_LENGTH = 24;
const MAX_COLUMN_COUNT = 60;

/** Reorders `flows` so that each stack of prose is contiguous. `phrases` are those of `flows`, top to bottom. */
export function gatherStacks(
  flows: TextFlow[],
  phrases: readonly TextRange[],
  obstacles: readonly Box[],
  rightToLeft: boolean,
): TextFlow[] {
  if (!jumpsInSentence(flows)) return flows;
  const stacks = buildStacks(phrases, obstacles);
  const segmented = flows.map((flow) =>
    typeof flow === 'number' ? flow : flow.map((line) => splitLine(line, stacks)),
  );
  let previous: Stack | null = null;
  for (const flow of segmented) {
    if (typeof flow === 'number') continue;
    for (const { stack, phrases } of flow.flat()) {
      stack.isScattered ||= stack !== previous && stack.lines.length > 0 && isProse(stack);
      stack.lines.push(phrases);
      previous = stack;
    }
  }
  const columns = [...new Set(stacks.values())].filter(isProse).slice(0, MAX_COLUMN_COUNT);
  // A column that starts higher up than the one before it still comes after that one.
  const isNext = (stack: Stack): boolean =>
    !columns.some((other) => !other.isPlaced && precedes(other, stack, rightToLeft));
  const gathered: TextFlow[] = [];
  for (const flow of segmented) {
    if (typeof flow === 'number') {
      gathered.push(flow);
      continue;
    }
    let lines: TextRange[][] = [];
    for (const segments of flow) {
      let line: TextRange[] = [];
      for (const { stack, phrases } of segments) {
        if (!stack.isScattered) {
          if (line.length === 0 && lines.push(line) === 1) gathered.push(lines);
          for (const phrase of phrases) line.push(phrase);
          stack.isPlaced = true;
        } else if (!stack.isPlaced && (stack.lines.at(-1) === phrases || isNext(stack))) {
          stack.isPlaced = true;
          gathered.push(stack.lines);
          lines = [];
          line = [];
        }
      }
    }
  }
  return gathered;
}

/** True if `a` is in the type size of `b` and beside it, on the side that is read first. */
function precedes(a: Stack, b: Stack, rightToLeft: boolean): boolean {
  if (a.size !== b.size) return false;
  const middle = (b.x0 + b.x1) / 2;
  return measureOverlapY(a, b) > 0 && (rightToLeft ? a.x0 > middle && a.x1 > b.x1 : a.x1 < middle && a.x0 < b.x0);
}

/** True if the order leaves drawing order in the middle of a sentence. */
function jumpsInSentence(flows: readonly TextFlow[]): boolean {
  let previous: TextRange | null = null;
  for (let i = 0; i < flows.length; i++) {
    const flow = flows[i];
    for (let j = 0; typeof flow !== 'number' && j < flow.length; j++) {
      for (let k = 0; k < flow[j].length; k++) {
        const phrase = flow[j][k];
        const { glyphAt, characters } = phrase.layer;
        if (previous !== null && Math.abs(computeRank(phrase) - glyphAt[previous.to - 1]) > MAX_SKIPPED_GLYPH_COUNT) {
          const isOpen = previous.length >= MIN_PROSE_LENGTH && getClassAt(characters, previous.to - 1) === LOWER_CASE;
          if (isOpen || startsMidSentence(phrase)) return true;
        }
        previous = phrase;
      }
    }
  }
  return false;
}

const isProse = ({ lineCount, runOnCount }: Stack): boolean => runOnCount > MIN_RUN_ON_RATIO * (lineCount - 1);

function buildStacks(phrases: readonly TextRange[], obstacles: readonly Box[]): Map<TextRange, Stack> {
  const stacks = new Map<TextRange, Stack>();
  const indexes = phrases.map((_, index) => index).sort((a, b) => computeRank(phrases[a]) - computeRank(phrases[b]));
  const line: Box = { x0: 0, top: 0, x1: 0, bottom: 0 };
  for (let i = 0; i < indexes.length; i++) {
    const phrase = phrases[indexes[i]];
    const last = phrases[indexes[Math.max(0, i - 1)]];
    const em = Math.max(phrase.size, last.size);
    const pitch = phrase.baseline - last.baseline;
    const isNear = measureOverlapX(line, phrase) > -MAX_WORD_GAP_EM * Math.min(phrase.size, last.size);
    let stack = stacks.get(last);
    if (stack && Math.abs(pitch) < SAME_LINE_EM * em && isNear) {
      line.x0 = Math.min(line.x0, phrase.x0);
      line.x1 = Math.max(line.x1, phrase.x1);
      stacks.set(phrase, stack);
      continue;
    }
    const isUnder =
      pitch > 0 &&
      pitch < MAX_PITCH_EM * em &&
      isNear &&
      (pitch < MAX_SOLID_PITCH_EM * em || !areSeparated(phrases, indexes[i - 1], indexes[i], obstacles));
    if (stack && isUnder) {
      stack.lineCount++;
      stack.size = phrase.size;
      if (continuesSentence(last, phrase)) stack.runOnCount++;
    } else stack = createStack(phrase);
    line.x0 = phrase.x0;
    line.x1 = phrase.x1;
    stacks.set(phrase, stack);
  }
  for (const [phrase, stack] of stacks) extend(stack, phrase);
  return stacks;
}

function createStack({ x0, top, x1, bottom, size }: TextRange): Stack {
  return { x0, top, x1, bottom, size, lineCount: 1, runOnCount: 0, lines: [], isScattered: false, isPlaced: false };
}

function continuesSentence(above: TextRange, below: TextRange): boolean {
  if (getClassAt(below.layer.characters, below.from) !== IDEOGRAPH) return runsOn(above.text, below.text);
  return above.length >= MIN_IDEOGRAPH_LINE_LENGTH && above.x1 > below.x1 - below.size;
}

/** True if another phrase or an obstacle lies between `phrases[upper]` and `phrases[lower]`. */
function areSeparated(phrases: readonly TextRange[], upper: number, lower: number, obstacles: readonly Box[]): boolean {
  const above = phrases[upper];
  const below = phrases[lower];
  const isBetween = (box: Box): boolean => {
    const middle = (box.top + box.bottom) / 2;
    return (
      middle > above.bottom &&
      middle < below.top &&
      (measureOverlapX(box, above) > 0 || measureOverlapX(box, below) > 0)
    );
  };
  if (lower - upper > MAX_SEARCHED_PHRASE_COUNT) return true;
  return phrases.slice(upper + 1, lower).some(isBetween) || obstacles.some(isBetween);
}

/** A marker, or a label on the baseline of prose, stays with that prose even if it was drawn apart. */
function splitLine(line: readonly TextRange[], stacks: ReadonlyMap<TextRange, Stack>): Segment[] {
  const segments: Segment[] = [];
  const prosePhrases = line.filter((phrase) => isProse(stacks.get(phrase) as Stack));
  let next = 0;
  for (const phrase of line) {
    if (next < prosePhrases.length && prosePhrases[next] === phrase) next++;
    const [left, right] = [prosePhrases[next - 1], prosePhrases[next]];
    const nearest = !left || (right && measureOverlapX(right, phrase) > measureOverlapX(left, phrase)) ? right : left;
    const isAttached =
      nearest !== undefined &&
      (phrase.x1 - phrase.x0 < MAX_MARKER_WIDTH_EM * phrase.size || areAligned(phrase, nearest));
    const stack = stacks.get(isAttached ? nearest : phrase) as Stack;
    const last = segments.at(-1);
    if (last?.stack === stack) last.phrases.push(phrase);
    else segments.push({ stack, phrases: [phrase] });
  }
  return segments;
}
