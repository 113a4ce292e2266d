/** At one bin per point, this covers A3 in landscape. Wider frames get wider bins. */
const MAX_BIN_COUNT = 1200;

/** A histogram along x: how many texts cover each position, and how many start, end or are centred there. */
export class Coverage {
  private readonly origin: number;
  private readonly scale: number;
  private readonly binCount: number;
  /** Four histograms, one after another. Each has an empty bin at both ends. */
  private readonly bins: Uint16Array;

  constructor(x0: number, x1: number) {
    this.origin = x0;
    this.scale = Math.min(1, MAX_BIN_COUNT / (x1 - x0));
    this.binCount = Math.ceil((x1 - x0) * this.scale) + 3;
    this.bins = new Uint16Array(4 * this.binCount);
  }

  private getBin(x: number): number {
    return Math.min(Math.max((x - this.origin) * this.scale + 1, 1), this.binCount - 2) | 0;
  }

  add(x0: number, x1: number): void {
    const { bins, binCount } = this;
    const first = this.getBin(x0);
    const last = this.getBin(x1);
    for (let bin = first; bin <= last; bin++) bins[bin]++;
    bins[binCount + first]++;
    bins[2 * binCount + last]++;
    bins[3 * binCount + ((first + last) >> 1)]++;
  }

  getMin(x0: number, x1: number): number {
    let min = 0xffff;
    for (let bin = this.getBin(x0), last = this.getBin(x1); bin <= last; bin++) min = Math.min(min, this.bins[bin]);
    return min;
  }

  getMax(x0: number, x1: number): number {
    let max = 0;
    for (let bin = this.getBin(x0), last = this.getBin(x1); bin <= last; bin++) max = Math.max(max, this.bins[bin]);
    return max;
  }

  /** The first position from `x0` to `x1` that nothing covers, or NaN. */
  findEmpty(x0: number, x1: number): number {
    for (let bin = this.getBin(x0), last = this.getBin(x1); bin <= last; bin++) {
      if (this.bins[bin] === 0) return this.origin + (bin - 0.5) / this.scale;
    }
    return Number.NaN;
  }

  /** The number of whitespace gaps from `x0` to `x1`: ranges covered at most `maxCount` times, with more on both sides. */
  countGaps(x0: number, x1: number, maxCount: number): number {
    let coveredRangeCount = 0;
    let wasCovered = false;
    for (let bin = this.getBin(x0), last = this.getBin(x1); bin <= last; bin++) {
      const isCovered = this.bins[bin] > maxCount;
      coveredRangeCount += isCovered && !wasCovered ? 1 : 0;
      wasCovered = isCovered;
    }
    return Math.max(0, coveredRangeCount - 1);
  }

  /** Within about a point of `x`. */
  countStarts(x: number): number {
    return this.sumAround(this.binCount + this.getBin(x));
  }

  countEnds(x: number): number {
    return this.sumAround(2 * this.binCount + this.getBin(x));
  }

  /** The number of texts that share a start, an end or a centre with the range `x0` to `x1`, whichever is commonest. */
  countAligned(x0: number, x1: number): number {
    return Math.max(
      this.countStarts(x0),
      this.countEnds(x1),
      this.sumAround(3 * this.binCount + this.getBin((x0 + x1) / 2)),
    );
  }

  private sumAround(index: number): number {
    return this.bins[index - 1] + this.bins[index] + this.bins[index + 1];
  }
}
