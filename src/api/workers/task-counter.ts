const NEXT = 0;
const END_OF_ALLOWED = 1;

/** Hands each index to exactly one thread, through memory that they share. */
export class TaskCounter {
  readonly cells: Int32Array;

  constructor(cells: Int32Array) {
    this.cells = cells;
  }

  static startingAt(first: number): TaskCounter {
    const cells = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));
    return new TaskCounter(cells.fill(first));
  }

  /** Lets the indexes below `end` be claimed. */
  allow(end: number): void {
    if (Atomics.exchange(this.cells, END_OF_ALLOWED, end) !== end) Atomics.notify(this.cells, END_OF_ALLOWED);
  }

  /** The next free index, or null when none is allowed. */
  claim(): number | null {
    for (;;) {
      const index = Atomics.load(this.cells, NEXT);
      if (index >= Atomics.load(this.cells, END_OF_ALLOWED)) return null;
      if (Atomics.compareExchange(this.cells, NEXT, index, index + 1) === index) return index;
    }
  }

  /** Blocks the thread until it has an index. Null once all `count` are claimed. */
  waitAndClaim(count: number): number | null {
    for (;;) {
      const allowed = Atomics.load(this.cells, END_OF_ALLOWED);
      const index = this.claim();
      if (index !== null || allowed >= count) return index;
      Atomics.wait(this.cells, END_OF_ALLOWED, allowed);
    }
  }
}
