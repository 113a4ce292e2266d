import type { Box } from '../../model/box.ts';

export interface Stacked extends Box {
  /** Position in drawing order: a unique non-negative integer. */
  order: number;
}

/** Numbers per node: a box, then the minimum and maximum `order` below it. */
const STRIDE = 6;
/** Up to this many items are not worth sorting. */
const MAX_UNSORTED_COUNT = 32;
const CELL_PT = 4;
const CELL_BITS = 12;
/** A sort key is a Morton code times this, plus the item's index. */
const INDEX_RANGE = 2 ** 28;

/**
 * Finds the topmost item at a position in about logarithmic time, however many are stacked there.
 * It is a binary tree over the items, sorted by a grid cell of their own size and then by drawing order.
 */
export class StackingIndex<T extends Stacked> {
  readonly #items: readonly T[];
  readonly #nodes: Float64Array;
  readonly #firstLeaf: number;
  readonly #stack = new Int32Array(64);

  /** `items` should be roughly in drawing order. */
  constructor(items: readonly T[]) {
    this.#items = items.length > MAX_UNSORTED_COUNT ? sortByCell(items) : items;
    const firstLeaf = 2 ** Math.ceil(Math.log2(Math.max(1, items.length)));
    // An unused leaf is NaN, which fails every comparison.
    const nodes = new Float64Array(2 * firstLeaf * STRIDE).fill(Number.NaN);
    for (let i = 0, at = firstLeaf * STRIDE; i < items.length; i++) {
      const { x0, top, x1, bottom, order } = this.#items[i];
      nodes[at++] = x0;
      nodes[at++] = x1;
      nodes[at++] = top;
      nodes[at++] = bottom;
      nodes[at++] = order;
      nodes[at++] = order;
    }
    for (let node = firstLeaf - 1; node > 0; node--) {
      for (let field = 0; field < STRIDE; field++) {
        const left = nodes[2 * node * STRIDE + field];
        const right = nodes[(2 * node + 1) * STRIDE + field];
        nodes[node * STRIDE + field] = (field % 2 === 0 ? right < left : right > left) ? right : left;
      }
    }
    this.#nodes = nodes;
    this.#firstLeaf = firstLeaf;
  }

  /** The last item drawn that intersects `area`, among those with `minOrder <= order < endOrder`. */
  findTopmost({ x0, top, x1, bottom }: Box, minOrder = 0, endOrder = Infinity): T | null {
    const nodes = this.#nodes;
    const stack = this.#stack;
    let best = -1;
    let bound = minOrder;
    stack[0] = 1;
    for (let size = 1; size > 0;) {
      const node = stack[--size];
      const at = node * STRIDE;
      if (!(nodes[at + 5] >= bound && nodes[at + 4] < endOrder)) continue;
      if (nodes[at] > x1 || nodes[at + 1] < x0 || nodes[at + 2] > bottom || nodes[at + 3] < top) continue;
      if (node >= this.#firstLeaf) {
        best = node - this.#firstLeaf;
        bound = nodes[at + 5] + 1;
      } else {
        const later = nodes[(2 * node + 1) * STRIDE + 5] > nodes[2 * node * STRIDE + 5] ? 2 * node + 1 : 2 * node;
        stack[size++] = later ^ 1;
        stack[size++] = later;
      }
    }
    return best < 0 ? null : this.#items[best];
  }
}

function sortByCell<T extends Box>(items: readonly T[]): T[] {
  const keys = new Float64Array(items.length);
  for (let i = 0; i < items.length; i++) {
    const { x0, top, x1, bottom } = items[i];
    keys[i] = (interleaveZeros(getCell(x0, x1)) | (interleaveZeros(getCell(top, bottom)) << 1)) * INDEX_RANGE + i;
  }
  return Array.from(keys.sort(), (key) => items[key % INDEX_RANGE]);
}

/** The centre of the range, snapped to the centre of a cell whose size is the next power of two above its length. */
function getCell(from: number, to: number): number {
  const level = Math.min(CELL_BITS - 1, 32 - Math.clz32((to - from) / CELL_PT));
  const centre = Math.max(0, Math.min(2 ** CELL_BITS - 1, (from + to) / 2 / CELL_PT));
  return ((centre >> level) << level) | ((1 << level) >> 1);
}

function interleaveZeros(value: number): number {
  let bits = (value | (value << 8)) & 0x00ff00ff;
  bits = (bits | (bits << 4)) & 0x0f0f0f0f;
  bits = (bits | (bits << 2)) & 0x33333333;
  return (bits | (bits << 1)) & 0x55555555;
}
