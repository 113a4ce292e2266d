/** Ranges seldom overlap, so one that holds a key starts among the few just before it. */
const MAX_OVERLAPS = 300;

export interface Range<Value> {
  first: number;
  last: number;
  value: Value;
}

/** Values for ranges of codes. Where two ranges overlap, the one that starts later wins. */
export class RangeMap<Value> {
  private readonly ranges: Range<Value>[] = [];
  private sorted = true;

  get isEmpty(): boolean {
    return this.ranges.length === 0;
  }

  add(first: number, last: number, value: Value): void {
    const { ranges } = this;
    if (ranges.length > 0 && first < ranges[ranges.length - 1].first) this.sorted = false;
    ranges.push({ first, last, value });
  }

  find(key: number): Range<Value> | null {
    const { ranges } = this;
    if (!this.sorted) ranges.sort((a, b) => a.first - b.first);
    this.sorted = true;
    let low = 0;
    for (let high = ranges.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (ranges[middle].first <= key) low = middle + 1;
      else high = middle;
    }
    for (let i = low - 1; i >= 0 && i >= low - MAX_OVERLAPS; i--) if (ranges[i].last >= key) return ranges[i];
    return null;
  }
}
