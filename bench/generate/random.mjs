import { hash } from 'node:crypto';

/** A mulberry32 generator. Equal `seed` strings give equal sequences. Ranges include both ends. */
export function createRandom(seed) {
  let state = hash('sha256', seed, 'buffer').readInt32BE(0);
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), 1 | state);
    bits = (bits + Math.imul(bits ^ (bits >>> 7), 61 | bits)) ^ bits;
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
  const float = (min, max) => min + next() * (max - min);
  const integer = (min, max) => Math.floor(float(min, max + 1));
  return {
    float,
    integer,
    /** Like `float`, with values near `min` more frequent. */
    skewedFloat: (min, max) => min + next() ** 2 * (max - min),
    skewedInteger: (min, max) => Math.floor(min + next() ** 2 * (max + 1 - min)),
    chance: (probability) => next() < probability,
    pick: (items) => items[integer(0, items.length - 1)],
    /** A key of `weights`, with a probability proportional to its value. */
    pickKey(weights) {
      let remainder = next() * Object.values(weights).reduce((total, weight) => total + weight);
      return Object.keys(weights).find((key) => {
        remainder -= weights[key];
        return remainder < 0;
      });
    },
    repeat: (min, max, create) => Array.from({ length: integer(min, max) }, (_, index) => create(index)),
    shuffle: (items) =>
      items
        .map((item) => [next(), item])
        .sort((a, b) => a[0] - b[0])
        .map(([, item]) => item),
  };
}
