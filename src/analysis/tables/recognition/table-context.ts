import type { Box } from '../../../model/box.ts';
import type { EdgeIndex } from '../../graphics/edges.ts';
import { toProbability } from '../../scoring/tree-model.ts';
import type { TagIndex } from '../../text/tag-index.ts';
import type { CellFragment } from './fragment.ts';

/** The kinds of decision in recognition. Each indexes `TableContext.expectedErrors`. */
export const GAP_DECISION = 0;
export const COLUMN_DECISION = 1;
export const WRAP_DECISION = 2;
export const ROW_DECISION = 3;
export const SPAN_DECISION = 4;
export const DECISION_KIND_COUNT = 5;

/** Beyond this magnitude a score is wrong in under 1% of cases, which adds nothing to the expected errors. */
const CERTAIN_LOG_ODDS = 4;

/** What the steps of recognising one table share. In a right-to-left table, every x is negated. */
export interface TableContext {
  readonly box: Box;
  /** The median font size. */
  readonly em: number;
  /** Top to bottom, each in reading order. */
  readonly lines: CellFragment[][];
  readonly horizontals: EdgeIndex;
  readonly verticals: EdgeIndex;
  readonly tags: TagIndex;
  readonly expectedErrors: Float64Array;
}

/** The chance that a decision by the sign of `score` is wrong. */
export const getErrorProbability = (score: number): number =>
  Math.abs(score) < CERTAIN_LOG_ODDS ? toProbability(-Math.abs(score)) : 0;

/** True if `score` is positive. It adds the chance that this is wrong to the table's expected errors of `kind`. */
export function decide({ expectedErrors }: TableContext, kind: number, score: number): boolean {
  expectedErrors[kind] += getErrorProbability(score);
  return score > 0;
}
