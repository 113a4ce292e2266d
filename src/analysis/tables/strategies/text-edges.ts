// Edges that the alignment of words implies.

import { type Box, computeEnclosingBox, getCentreX } from '../../../model/box.ts';
import { BoxIndex } from '../../graphics/box-index.ts';
import { Edge } from '../../graphics/edges.ts';
import { buildClusters } from './edges.ts';

const ALIGNED_PT = 1;

/** The top and bottom of each row of at least `minWords` words, as wide as all such rows. */
export function findRowEdges(words: readonly Box[], minWords: number): Edge[] {
  const rows = buildClusters(words, (word) => word.top, ALIGNED_PT)
    .filter((row) => row.length >= minWords)
    .map(computeEnclosingBox);
  const { x0: from, x1: to } = computeEnclosingBox(rows);
  return rows.flatMap((row) => [row.top, row.bottom].map((at) => new Edge(at, from, to, true)));
}

/** The left of each stack of at least `minWords` aligned words, and the right of the last. Fuller stacks win. */
export function findColumnEdges(words: readonly Box[], minWords: number): Edge[] {
  const stacks = [(word: Box) => word.x0, (word: Box) => word.x1, getCentreX]
    .flatMap((getPosition) => buildClusters(words, getPosition, ALIGNED_PT))
    .filter((stack) => stack.length >= minWords)
    .sort((a, b) => b.length - a.length)
    .map(computeEnclosingBox);
  if (stacks.length === 0) return [];
  const columns = withoutOverlaps(stacks);
  const { top: from, bottom: to, x1 } = computeEnclosingBox(columns);
  return [...columns.map((column) => column.x0), x1].map((at) => new Edge(at, from, to, true));
}

/** Each box that touches no earlier box that was kept. */
function withoutOverlaps(boxes: readonly Box[]): Box[] {
  const index = new BoxIndex(boxes);
  const beaten = new Set<Box>();
  return boxes.filter((box) => {
    if (beaten.has(box)) return false;
    for (const other of index.within(box)) beaten.add(other);
    return true;
  });
}
