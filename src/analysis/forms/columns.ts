import { computeLowerMedian } from '../../model/arrays.ts';
import { type Box, getCentreX } from '../../model/box.ts';
import { checkList, checkOptions } from '../../model/option-checks.ts';
import { COLUMN_OPTIONS } from '../../model/options/forms.ts';
import { applyDefaults } from '../../model/options/spec.ts';
import { findRuns } from './neighbours.ts';

export interface ColumnOptions {
  /** Points by which left edges, right edges or middles may differ. The default is 3. */
  xTolerance?: number;
  /** The fewest values in a column. The default is 3. */
  minSize?: number;
  /** How uneven the steps between rows may be: their standard deviation over their mean. The default is 0.15. */
  maxVariation?: number;
  /** A step this many times the median one ends a column. The default is 3. */
  gapMultiplier?: number;
  /** Points. A longer step ends a column. The default is 40. */
  maxGap?: number;
}

const ALIGNMENTS = [(box: Box) => box.x0, (box: Box) => box.x1, getCentreX];

/** Finds values that repeat down the page. Columns come left to right, each top to bottom; no value is in two. */
export function inferColumns<T extends Box>(values: readonly T[], options: ColumnOptions = {}): T[][] {
  checkList('values', values);
  checkOptions(options, COLUMN_OPTIONS);
  const settings = applyDefaults(options, COLUMN_OPTIONS);
  const candidates = ALIGNMENTS.flatMap((edge) =>
    findRuns(
      values.toSorted((a, b) => edge(a) - edge(b)),
      (_, next, [first]) => edge(next) - edge(first) <= settings.xTolerance,
    ),
  ).flatMap((aligned) => cutAtGaps(aligned, settings));

  const taken = new Set<T>();
  const columns: T[][] = [];
  for (const candidate of candidates.sort((a, b) => b.length - a.length)) {
    const column = candidate.filter((value) => !taken.has(value));
    if (column.length < Math.max(1, settings.minSize) || computeVariation(computeSteps(column)) > settings.maxVariation)
      continue;
    for (const value of column) taken.add(value);
    columns.push(column);
  }
  return columns.sort(([a], [b]) => a.x0 - b.x0 || a.top - b.top);
}

function cutAtGaps<T extends Box>(aligned: T[], { gapMultiplier, maxGap }: Required<ColumnOptions>): T[][] {
  aligned.sort((a, b) => a.top - b.top);
  const longest = Math.min(maxGap, gapMultiplier * computeLowerMedian(computeSteps(aligned)));
  return findRuns(aligned, (previous, next) => next.top - previous.top <= longest);
}

const computeSteps = (column: readonly Box[]): number[] => column.slice(1).map((box, i) => box.top - column[i].top);

function computeVariation(steps: readonly number[]): number {
  const mean = steps.reduce((sum, step) => sum + step, 0) / steps.length;
  return Math.sqrt(steps.reduce((sum, step) => sum + (step - mean) ** 2, 0) / steps.length) / mean;
}
