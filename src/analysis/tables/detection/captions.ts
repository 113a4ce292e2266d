// A caption promises a table. Where no candidate has grown to the whole of it, the rules under or over it give the extent.
import { type Edge, measureEndMismatch } from '../../graphics/edges.ts';
import { LOWER_CASE, UPPER_CASE } from '../../text/character-classes.ts';
import { findLabel, NO_LABEL, TABLE_LABEL } from '../../text/labels.ts';
import type { Phrase, TextIndex } from '../../text/text-index.ts';
import { type CandidateLine, collectLine } from './candidate-line.ts';
import type { DetectionContext } from './context.ts';
import { MAX_END_MISMATCH_PT } from './enclosure.ts';

/** A caption of up to four lines, and the space after it. */
const MAX_RULE_DISTANCE_EM = 6;
/** Wrapped descriptions leave as few as one line in six with a second cell. */
const MIN_ROW_LINE_RATIO = 0.15;
const MIN_ROW_LINE_COUNT = 2;
/** Columns of prose score lower; a term beside its description seldom does. */
const MIN_ROW_LINK_SCORE = -3.5;

export interface RuledFrame {
  top: number;
  bottom: number;
  rule: Edge;
  /** Top to bottom. */
  lines: CandidateLine[];
}

/** The phrases that start with the label of a table. */
export function findTableCaptions({ phrases }: TextIndex): Phrase[] {
  const captions: Phrase[] = [];
  for (let id = 0; id < phrases.length; id++) {
    const { firstClass, digitCount, capitalCount, range } = phrases[id];
    const mayHaveNumber = digitCount > 0 || capitalCount > 1;
    if (
      mayHaveNumber &&
      firstClass > LOWER_CASE &&
      firstClass <= UPPER_CASE &&
      findLabel(range.text).kind === TABLE_LABEL
    )
      captions.push(phrases[id]);
  }
  return captions;
}

/** The rows between the rules of one length that follow `caption` in the direction `step`, or null. */
export function findRuledFrame(context: DetectionContext, caption: Phrase, step: number): RuledFrame | null {
  const { text, graphics } = context;
  const x = Math.min((caption.x0 + caption.x1) / 2, caption.x0 + MAX_RULE_DISTANCE_EM * caption.size);
  const rule = graphics.horizontals.findFirst(caption.y, caption.y + step * MAX_RULE_DISTANCE_EM * caption.size, x, x);
  if (rule === null) return null;
  const lines: CandidateLine[] = [];
  let keptCount = 0;
  let rowCount = 0;
  let bandRowCount = 0;
  let last = rule;
  let end = rule;
  const findNextRule = (): Edge | null =>
    graphics.horizontals.findFirst(last.at + step, step * text.layer.frame.height, rule.from + 2, rule.to - 2);
  let next = findNextRule();
  for (let row = caption.row + step; measureEndMismatch(next, rule) < MAX_END_MISMATCH_PT; row += step) {
    const isOnPage = row >= 0 && row < text.rows.length;
    if (next !== null && (!isOnPage || (text.rows[row][0].y - next.at) * step > 0)) {
      const bandLineCount = lines.length - keptCount;
      if (bandRowCount > 0 && bandRowCount >= MIN_ROW_LINE_RATIO * bandLineCount) {
        keptCount = lines.length;
        rowCount += bandRowCount;
        end = next;
      } else if (bandLineCount > MIN_ROW_LINE_COUNT) break;
      bandRowCount = 0;
      last = next;
      next = findNextRule();
      row -= step;
      continue;
    }
    const line = collectLine(context, row, rule.from, rule.to, false);
    if (line === null || (line.y - rule.at) * step < 0) continue;
    if (line.getLabel() !== NO_LABEL) break;
    lines.push(line);
    bandRowCount += line.linkScore > MIN_ROW_LINK_SCORE ? 1 : 0;
  }
  if (rowCount < MIN_ROW_LINE_COUNT) return null;
  lines.length = keptCount;
  return step > 0
    ? { top: rule.at, bottom: end.at, rule, lines }
    : { top: end.at, bottom: rule.at, rule, lines: lines.reverse() };
}
