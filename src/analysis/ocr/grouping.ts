import type { Box } from '../../model/box.ts';
import { BoxIndex } from '../graphics/box-index.ts';

/** The connected groups of `boxes`. A box is linked to those that meet its search area and satisfy `areLinked`. */
export function groupBoxes<T extends Box>(
  boxes: readonly T[],
  getSearchArea: (box: T) => Box,
  areLinked: (a: T, b: T) => boolean = () => true,
): T[][] {
  const index = new BoxIndex(boxes);
  const free = new Set(boxes);
  const groups: T[][] = [];
  for (const first of free) {
    free.delete(first);
    const group = [first];
    for (const box of group) {
      for (const other of index.within(getSearchArea(box)))
        if (free.has(other) && areLinked(box, other) && free.delete(other)) group.push(other);
    }
    groups.push(group);
  }
  return groups;
}
