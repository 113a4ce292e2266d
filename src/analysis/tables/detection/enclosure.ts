// What lies between the edge behind a growing table's next line and the edge ahead of it.
import { measureEndMismatch } from '../../graphics/edges.ts';
import { NO_LABEL } from '../../text/labels.ts';
import { countCrossedGaps, type GrownLines } from './alignment.ts';
import type { CandidateLine } from './candidate-line.ts';
import type { DetectionContext } from './context.ts';

/** An edge over this ratio of the table's width runs across it. */
export const MIN_FULL_EDGE_RATIO = 0.6;
export const MAX_END_MISMATCH_PT = 4;

interface GrowingTable extends GrownLines {
  readonly x0: number;
  readonly x1: number;
  findNextLine(last: CandidateLine, step: number): CandidateLine | null;
}

/** The lines between two edges that have the same ends, such as a table's middle and bottom rules. */
export interface Enclosure {
  /** The y of the edge ahead; if there is none, of the page's side. */
  end: number;
  lineCount: number;
  linkedRatio: number;
  crossingRatio: number;
  captionCount: number;
  maxPitch: number;
}

/** The enclosure that `line` is in, where `table` grows from `last` in the direction `step`. */
export function findEnclosure(
  { graphics, text }: DetectionContext,
  table: GrowingTable,
  line: CandidateLine,
  last: CandidateLine,
  step: number,
): Enclosure {
  const inset = ((1 - MIN_FULL_EDGE_RATIO) / 2) * (table.x1 - table.x0);
  const { height } = text.layer.frame;
  const behind = graphics.horizontals.findFirst(line.y, -step * height, table.x0 + inset, table.x1 - inset);
  const ahead = graphics.horizontals.findFirst(line.y, step * height, table.x0 + inset, table.x1 - inset);
  if (ahead === null || !(measureEndMismatch(behind, ahead) < MAX_END_MISMATCH_PT)) {
    const end = ahead === null ? step * height : ahead.at;
    return {
      end,
      lineCount: 0,
      linkedRatio: Number.NaN,
      crossingRatio: Number.NaN,
      captionCount: Number.NaN,
      maxPitch: Number.NaN,
    };
  }
  let lineCount = 0;
  let linkedCount = 0;
  let crossingCount = 0;
  let captionCount = 0;
  let maxPitch = 0;
  let { y } = last;
  for (
    let next: CandidateLine | null = line;
    next !== null && (ahead.at - next.y) * step > 0;
    next = table.findNextLine(next, step)
  ) {
    lineCount++;
    linkedCount += next.linkScore > 0 ? 1 : 0;
    crossingCount += countCrossedGaps(table, next) > 0 ? 1 : 0;
    captionCount += next.getLabel() === NO_LABEL ? 0 : 1;
    maxPitch = Math.max(maxPitch, Math.abs(next.y - y));
    y = next.y;
  }
  maxPitch = Math.max(maxPitch, Math.abs(ahead.at - y));
  return {
    end: ahead.at,
    lineCount,
    linkedRatio: linkedCount / lineCount,
    crossingRatio: crossingCount / lineCount,
    captionCount,
    maxPitch,
  };
}
