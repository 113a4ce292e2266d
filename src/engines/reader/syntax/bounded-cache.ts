/**
 * Keeps the newest values whose sizes add up to no more than a capacity. That grows to twice the largest value,
 * so that a very large one is not made again whenever a small one has been used.
 */
export class BoundedCache<Key, Value extends { byteLength: number }> {
  private readonly values = new Map<Key, Value>();
  private capacityBytes: number;
  private usedBytes = 0;

  constructor(capacityBytes: number) {
    this.capacityBytes = capacityBytes;
  }

  get(key: Key): Value | undefined {
    return this.values.get(key);
  }

  add(key: Key, value: Value): Value {
    this.capacityBytes = Math.max(this.capacityBytes, 2 * value.byteLength);
    this.usedBytes += value.byteLength;
    if (this.usedBytes > this.capacityBytes) this.evict();
    this.values.set(key, value);
    return value;
  }

  private evict(): void {
    for (const [key, oldest] of this.values) {
      if (this.usedBytes <= this.capacityBytes) return;
      this.values.delete(key);
      this.usedBytes -= oldest.byteLength;
    }
  }
}
