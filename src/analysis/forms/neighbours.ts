// The nearest box on each side of another, no further than `maxDistance` points.

import { type Box, getCentreX, getCentreY, getHeight, measureOverlapX, measureOverlapY } from '../../model/box.ts';
import type { BoxIndex } from '../graphics/box-index.ts';
import { getRows, SAME_ROW_EM } from '../text/text-layer.ts';

/** Boxes are on one row when they share this much of the lower one's height. */
const SAME_ROW_RATIO = 0.5;

const areOnOneRow = (a: Box, b: Box, tolerance = 0): boolean =>
  measureOverlapY(a, b) + tolerance >= SAME_ROW_RATIO * Math.min(getHeight(a), getHeight(b));

export function findLeftNeighbour<T extends Box>(
  index: BoxIndex<T>,
  box: Box,
  maxDistance: number,
  tolerance = 0,
): T | null {
  return index.nearest({ ...box, x0: box.x0 - maxDistance, x1: box.x0 }, (other) =>
    getCentreX(other) < box.x0 && areOnOneRow(box, other, tolerance) ? box.x0 - other.x1 : Infinity,
  );
}

export function findRightNeighbour<T extends Box>(index: BoxIndex<T>, box: Box, maxDistance: number): T | null {
  return index.nearest({ ...box, x0: box.x1, x1: box.x1 + maxDistance }, (other) =>
    getCentreX(other) > box.x1 && areOnOneRow(box, other) ? other.x0 - box.x1 : Infinity,
  );
}

/** `tolerance` lets it lie that many points to one side. Of several on a row, the one that shares most width wins. */
export function findNeighbourAbove<T extends Box>(
  index: BoxIndex<T>,
  box: Box,
  maxDistance: number,
  tolerance = 0,
): T | null {
  return index.nearest(
    { x0: box.x0 - tolerance, top: box.top - maxDistance, x1: box.x1 + tolerance, bottom: box.top },
    (other) => (getCentreY(other) < box.top ? box.top - other.bottom + computeMisalignment(box, other) : Infinity),
  );
}

export function findNeighbourBelow<T extends Box>(index: BoxIndex<T>, box: Box, maxDistance: number): T | null {
  return index.nearest({ ...box, top: box.bottom, bottom: box.bottom + maxDistance }, (other) =>
    getCentreY(other) > box.bottom ? other.top - box.bottom + computeMisalignment(box, other) : Infinity,
  );
}

function computeMisalignment(box: Box, other: Box): number {
  const shared = measureOverlapX(box, other);
  return shared > 0 ? Math.abs(other.x0 - box.x0) / getHeight(box) / 10 || 0 : getHeight(box) - shared;
}

/** Rows from top to bottom, each from left to right. The middles of a row differ by at most `tolerance` points, if it is given. */
export function groupInRows<T extends Box>(boxes: readonly T[], tolerance?: number): T[][] {
  const items = boxes.map((box) => {
    const size = tolerance === undefined ? getHeight(box) : tolerance / SAME_ROW_EM;
    return { baseline: getCentreY(box), size, x0: box.x0, box };
  });
  return getRows(items).map((row) => row.map(({ box }) => box));
}

/** Cuts a list wherever an item does not belong with the one before it. */
export function findRuns<T>(items: readonly T[], together: (previous: T, next: T, run: T[]) => boolean): T[][] {
  const runs: T[][] = [];
  let run: T[] = [];
  for (const item of items) {
    if (run.length > 0 && together(run[run.length - 1], item, run)) run.push(item);
    else {
      run = [item];
      runs.push(run);
    }
  }
  return runs;
}

export const groupItems = <T, Key>(items: Iterable<T>, getKey: (item: T) => Key): T[][] => [
  ...Map.groupBy(items, getKey).values(),
];
