// Evidence that the text of a page may be out of order, garbled or incomplete.
import {
  type Box,
  computeEnclosingBox,
  intersects,
  measureOverlapX,
  measureOverlapY,
  roundBox,
} from '../../model/box.ts';
import type { Diagnostic, DiagnosticCode } from '../../model/diagnostic.ts';
import {
  BLANK,
  BULLET,
  DASH,
  DIGIT,
  getCharacterClass,
  getClassAt,
  LOWER_CASE,
  NOTE_SIGN,
  OPERATOR,
  OTHER_SYMBOL,
  UPPER_CASE,
} from '../text/character-classes.ts';
import { startsInLowerCase } from '../text/continuation.ts';
import { isRecognizedText } from '../text/diagnosis.ts';
import { findLabel, TABLE_LABEL } from '../text/labels.ts';
import type { TextLayer } from '../text/text-layer.ts';
import type { Float, LayoutNode } from './block-builder.ts';
import type { StyledLine } from './styled-line.ts';

const MIN_PROSE_LENGTH = 25;
const MIN_INTERLEAVED_LINE_COUNT = 5;
/** Wider than the spaces of a justified line. */
const MIN_COLUMN_GAP_EM = 3;
/** A justified line with wide spaces has more than three phrases. */
const MIN_CELL_GAP_EM = 1.5;
const MIN_ROW_COUNT = 4;
const MAX_FRAGMENT_LENGTH = 5;
const MIN_FRAGMENT_COUNT = 6;

const SAMPLE_LENGTH = 600;
const SCAN_SAMPLE_LENGTH = 4000;
const MIN_SAMPLE_WORD_COUNT = 30;
const MAX_WORD_LENGTH = 24;
/** Of the sampled words. Names, code and formulas make a few odd words on any page. */
const MAX_ODD_WORD_RATIO = 0.25;
const MAX_ODD_WORD_RATIO_ON_SCAN = 0.015;
const TILDE = 0x7e;

const MAX_CAPTION_DISTANCE_EM = 4;

/** `nodes` are those of `layer`, in reading order. */
export function diagnoseLayout(layer: TextLayer, nodes: readonly LayoutNode[]): Diagnostic[] {
  const diagnostics: Diagnostic[] = layer.model.diagnostics.slice();
  const report = (code: DiagnosticCode, message: string, boxes: readonly Box[]): void => {
    diagnostics.push({ code, message, box: roundBox(layer.frame.toPage(computeEnclosingBox(boxes))) });
  };
  for (let i = 0; i < layer.model.tentativeDiagnostics.length; i++) {
    const diagnostic = layer.model.tentativeDiagnostics[i];
    if (!hasFigureCaption(layer.frame.fromPage(diagnostic.box), nodes)) diagnostics.push(diagnostic);
  }
  const interleaved: Box[] = [];
  const rows: Box[] = [];
  const fragments: Box[] = [];
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    if (node.isFloat) {
      if (isPicturedTable(node, nodes, i, layer))
        report('TEXT_IN_PICTURE', 'a picture has the caption of a table; any text in it was not read', [node]);
    } else if (node.kind === 'formula' && node.lines.length > 1) {
      report('FORMULA_UNREADABLE', 'the formula is given as lines of text, since its structure was not recognized', [
        node,
      ]);
    } else if (node.kind === 'paragraph' || node.kind === 'list-item') {
      if (node.lines.length === 1 && node.lines[0].text.length <= MAX_FRAGMENT_LENGTH) fragments.push(node);
      for (let j = 0; j < node.lines.length; j++) {
        const line = node.lines[j];
        if (line.ranges.length < 2 || line.leadsToPage) continue;
        if (isInterleaved(line)) interleaved.push(line);
        const minGapEm = line.ranges.length === 3 ? MIN_CELL_GAP_EM : MIN_COLUMN_GAP_EM;
        if (line.widestGap > minGapEm * line.size) rows.push(line);
      }
    }
  }
  if (interleaved.length >= MIN_INTERLEAVED_LINE_COUNT)
    report('ORDER_UNCERTAIN', `${interleaved.length} lines were read across what may be two columns`, interleaved);
  else if (rows.length >= MIN_ROW_COUNT)
    report('ORDER_UNCERTAIN', `${rows.length} lines were read across wide gaps, and may be columns or a table`, rows);
  else if (fragments.length >= MIN_FRAGMENT_COUNT)
    report('ORDER_UNCERTAIN', `${fragments.length} fragments may be parts of a diagram or a formula`, fragments);

  if (layer.phrases.length === 0) return diagnostics;
  const isScan = isRecognizedText(layer.phrases[layer.phrases.length >> 1]);
  const oddRatio = computeOddWordRatio(layer.characters, isScan);
  if (oddRatio > (isScan ? MAX_ODD_WORD_RATIO_ON_SCAN : MAX_ODD_WORD_RATIO))
    report('TEXT_LAYER_POOR', `${Math.round(100 * oddRatio)}% of the sampled words look garbled`, layer.phrases);
  return diagnostics;
}

const isInterleaved = ({ ranges }: StyledLine): boolean =>
  ranges.length === 2 &&
  Math.min(ranges[0].length, ranges[1].length) >= MIN_PROSE_LENGTH &&
  startsInLowerCase(ranges[0].text) &&
  startsInLowerCase(ranges[1].text);

/** True if a caption that is not a table's lies right above or below `box`. */
const hasFigureCaption = (box: Box, nodes: readonly LayoutNode[]): boolean =>
  nodes.some(
    (node) =>
      !node.isFloat &&
      node.kind === 'caption' &&
      measureOverlapX(node, box) > 0 &&
      measureOverlapY(node, box) > -MAX_CAPTION_DISTANCE_EM * node.lines[0].size &&
      findLabel(node.lines[0].text).kind !== TABLE_LABEL,
  );

/** True if `float`, which is `nodes[index]`, is a figure with no text under a table's caption, and has no diagnostic. */
function isPicturedTable(
  float: Float,
  nodes: readonly LayoutNode[],
  index: number,
  { model, frame }: TextLayer,
): boolean {
  const caption = nodes[index - 1];
  if (float.figure?.labels.length !== 0 || caption?.kind !== 'caption' || nodes[index - 2]?.kind === 'table')
    return false;
  if (model.warnings.some(({ code }) => code === 'NEEDS_OCR')) return false;
  if (model.diagnostics.concat(model.tentativeDiagnostics).some(({ box }) => intersects(box, frame.toPage(float))))
    return false;
  return findLabel(caption.lines[0].text).kind === TABLE_LABEL;
}

/**
 * The ratio of odd words in the middle of `text`: too long, or with a symbol after a small letter. What identifiers
 * and URLs hold, such as a capital, a digit or an ASCII sign between letters, is odd only if `isScan`.
 */
function computeOddWordRatio(text: string, isScan: boolean): number {
  const sampleLength = isScan ? SCAN_SAMPLE_LENGTH : SAMPLE_LENGTH;
  const start = Math.max(0, (text.length - sampleLength) >> 1);
  const end = Math.min(text.length, start + sampleLength);
  let wordCount = 0;
  let oddCount = 0;
  let letterRunLength = 0;
  let isOdd = false;
  for (let i = start; i < end; i++) {
    const code = text.charCodeAt(i);
    const next = getCharacterClass(code);
    if (next === BLANK) {
      wordCount++;
      if (isOdd) oddCount++;
      isOdd = false;
    } else if (letterRunLength > 0 && !isOdd) {
      if (next === LOWER_CASE) isOdd = letterRunLength > MAX_WORD_LENGTH;
      else if (isScan) isOdd = isMisread(text, i);
      else isOdd = (next === UPPER_CASE || isSymbol(next)) && (code >= TILDE || text.charCodeAt(i - 1) > TILDE);
    }
    letterRunLength = next === LOWER_CASE ? letterRunLength + 1 : 0;
  }
  return wordCount < MIN_SAMPLE_WORD_COUNT ? 0 : oddCount / wordCount;
}

const isSymbol = (characterClass: number): boolean =>
  characterClass === OTHER_SYMBOL ||
  characterClass === OPERATOR ||
  characterClass === BULLET ||
  characterClass === NOTE_SIGN;

/** True if `text[index]`, which follows a small letter, is not what a word has there. */
function isMisread(text: string, index: number): boolean {
  const characterClass = getClassAt(text, index);
  if (characterClass === DASH || "'’/".includes(text[index])) return false;
  if (characterClass === UPPER_CASE || isSymbol(characterClass)) return true;
  // "e.g." has a period between letters.
  const isAbbreviation = text[index] === '.' && getClassAt(text, index + 2) !== LOWER_CASE;
  return !isAbbreviation && getClassAt(text, index + 1) <= DIGIT;
}
