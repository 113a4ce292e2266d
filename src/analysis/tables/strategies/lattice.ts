// From merged edges to intersections, to cells, to tables.

import type { Box, Point } from '../../../model/box.ts';
import { PdfError } from '../../../model/errors.ts';
import { BoxIndex } from '../../graphics/box-index.ts';
import { MAX_SLOT_COUNT } from '../grid.ts';
import type { Edges } from './edges.ts';

/**
 * Segments of one line can both reach an intersection, so it keeps the first and last edge of each direction.
 * Two intersections on a line share an edge when the later one's first is not after the earlier one's last.
 */
export interface Intersection extends Point {
  firstHorizontal: number;
  lastHorizontal: number;
  firstVertical: number;
  lastVertical: number;
  /** The next on its horizontal and its vertical line. */
  right: Intersection | null;
  below: Intersection | null;
  /** Towards the intersection that stands for its table. */
  parent: Intersection | null;
}

export interface LatticeCell extends Box {
  corner: Intersection;
}

/** Row by row, each left to right. */
export function findIntersections(
  { horizontal, vertical }: Edges,
  xTolerance: number,
  yTolerance: number,
): Intersection[] {
  if (vertical.length === 0) return [];
  const index = new BoxIndex(vertical.map(({ at, from, to }, v) => ({ x0: at, top: from, x1: at, bottom: to, v })));
  const points: Intersection[] = [];
  const lowest = new Map<number, Intersection>();
  horizontal.forEach(({ at: y, from, to }, h) => {
    const crossing = index.within({
      x0: from - xTolerance,
      top: y - yTolerance,
      x1: to + xTolerance,
      bottom: y + yTolerance,
    });
    for (const { x0: x, v } of crossing.sort((a, b) => a.v - b.v)) {
      const above = lowest.get(x);
      if (above?.y === y) {
        above.lastHorizontal = h;
        above.lastVertical = Math.max(above.lastVertical, v);
        continue;
      }
      const point = {
        x,
        y,
        firstHorizontal: h,
        lastHorizontal: h,
        firstVertical: v,
        lastVertical: v,
        right: null,
        below: null,
        parent: null,
      };
      const before = points.at(-1);
      if (before?.y === y) before.right = point;
      if (above) above.below = point;
      lowest.set(x, point);
      points.push(point);
    }
    if (points.length > MAX_SLOT_COUNT) {
      throw new PdfError('LIMIT_EXCEEDED', `the table edges cross in more than ${MAX_SLOT_COUNT} points`);
    }
  });
  return points;
}

/** `point` when one edge runs from `start` to it. */
const along = (start: Intersection, point: Intersection | null): Intersection | null =>
  point && point.firstHorizontal <= start.lastHorizontal ? point : null;
const down = (start: Intersection, point: Intersection | null): Intersection | null =>
  point && point.firstVertical <= start.lastVertical ? point : null;

/** The other corners of the shallowest, then narrowest, rectangle that edges close below and right of `corner`. */
function findOtherCorners(corner: Intersection): Intersection[] | null {
  if (!along(corner, corner.right)) return null;
  for (let low = down(corner, corner.below); low; low = down(corner, low.below)) {
    let right = along(corner, corner.right);
    let opposite = along(low, low.right);
    while (right && opposite) {
      if (right.x === opposite.x && down(right, opposite)) return [low, right, opposite];
      if (right.x <= opposite.x) right = along(corner, right.right);
      else opposite = along(low, opposite.right);
    }
  }
  return null;
}

function findRoot(start: Intersection): Intersection {
  let point = start;
  while (point.parent) {
    point.parent = point.parent.parent ?? point.parent;
    point = point.parent;
  }
  return point;
}

/** Also ties together the corners of each cell, for `groupCells`. */
export function findCells(points: readonly Intersection[]): LatticeCell[] {
  const cells: LatticeCell[] = [];
  for (const corner of points) {
    const others = findOtherCorners(corner);
    if (!others) continue;
    const root = findRoot(corner);
    for (const other of others) if (findRoot(other) !== root) findRoot(other).parent = root;
    cells.push({ x0: corner.x, top: corner.y, x1: others[2].x, bottom: others[2].y, corner });
  }
  return cells;
}

/** Cells that share corners are a table, if there are two or more. Tables come top to bottom. */
export function groupCells(cells: readonly LatticeCell[]): Box[][] {
  const tables = new Map<Intersection, Box[]>();
  for (const cell of cells) {
    const root = findRoot(cell.corner);
    const table = tables.get(root);
    if (table) table.push(cell);
    else tables.set(root, [cell]);
  }
  return [...tables.values()].filter((table) => table.length > 1);
}
