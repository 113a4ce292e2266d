import type { Box } from '../../../model/box.ts';
import { Edge } from '../../graphics/edges.ts';

export interface Edges {
  horizontal: Edge[];
  vertical: Edge[];
}

export function addSides(edges: Edges, { x0, top, x1, bottom }: Box): void {
  edges.horizontal.push(new Edge(top, x0, x1, true), new Edge(bottom, x0, x1, true));
  edges.vertical.push(new Edge(x0, top, bottom, true), new Edge(x1, top, bottom, true));
}

/** Groups in which each item's position is within `tolerance` of the one before, in order of position. */
export function buildClusters<T>(items: readonly T[], getPosition: (item: T) => number, tolerance: number): T[][] {
  const groups: T[][] = [];
  let last = -Infinity;
  for (const item of items.toSorted((a, b) => getPosition(a) - getPosition(b))) {
    const position = getPosition(item);
    if (groups.length > 0 && position - last <= tolerance) groups[groups.length - 1].push(item);
    else groups.push([item]);
    last = position;
  }
  return groups;
}
