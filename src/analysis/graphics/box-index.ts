import Flatbush from 'flatbush';
import type { Box } from '../../model/box.ts';

/** So few are quicker to look through than to index. */
const MAX_UNINDEXED = 24;

/** Finds boxes by position. */
export class BoxIndex<T extends Box> {
  readonly items: readonly T[];
  readonly #tree: Flatbush | null = null;
  /** Without a tree, four numbers an item in Box order. Items have many shapes, so reading their fields is slow. */
  readonly #bounds: number[] = [];

  constructor(items: readonly T[]) {
    this.items = items;
    if (items.length > MAX_UNINDEXED) this.#tree = new Flatbush(items.length);
    for (const { x0, top, x1, bottom } of items) {
      if (this.#tree === null) this.#bounds.push(x0, top, x1, bottom);
      else this.#tree.add(x0, top, x1, bottom);
    }
    this.#tree?.finish();
  }

  /** Those that meet `area`, in no order. */
  within({ x0, top, x1, bottom }: Box): T[] {
    const found: T[] = [];
    if (this.#tree !== null) {
      for (const index of this.#tree.search(x0, top, x1, bottom)) found.push(this.items[index]);
      return found;
    }
    const bounds = this.#bounds;
    for (let at = 0; at < bounds.length; at += 4) {
      const overlapsY = Math.max(bounds[at + 1], top) <= Math.min(bounds[at + 3], bottom);
      if (overlapsY && Math.max(bounds[at], x0) <= Math.min(bounds[at + 2], x1)) found.push(this.items[at >> 2]);
    }
    return found;
  }

  /** The one that meets `area` at the least distance. A distance of Infinity rules an item out. */
  nearest(area: Box, distance: (item: T) => number): T | null {
    let best: T | null = null;
    let least = Infinity;
    for (const item of this.within(area)) {
      const measured = distance(item);
      if (measured >= least) continue;
      least = measured;
      best = item;
    }
    return best;
  }
}
