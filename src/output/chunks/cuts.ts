// Where text may be cut.

const SENTENCE_END = /[.!?…]["'”’)\]]*\s+(?!\p{Ll})|[。！？]|\n/gu;
const BLANKS = /\s+/g;
/** A cut at the end of a sentence may leave this fraction of the room unused. */
const SENTENCE_TOLERANCE = 0.5;
const FIRST_PROBE = 256;

/** The largest count up to `most` that fits, or 0. It tries nothing much larger than its answer. */
export function countFitting(most: number, fits: (count: number) => boolean): number {
  let low = 0;
  let high = Math.min(most, FIRST_PROBE);
  while (fits(high)) {
    if (high === most) return most;
    [low, high] = [high, Math.min(most, high * 2)];
  }
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}

const boundaries = (text: string, pattern: RegExp): number[] =>
  Array.from(text.matchAll(pattern), (match) => match.index + match[0].length);

const splitsPair = (text: string, at: number): boolean => (text.charCodeAt(at) & 0xfc00) === 0xdc00;

/** The best cut in `(start, limit]`: after a sentence or line, or else a word. `start` when there is none. */
export function cutBefore(text: string, start: number, limit: number): number {
  if (limit === text.length) return limit;
  const room = text.slice(start, limit + 1);
  const sentence = boundaries(room, SENTENCE_END).findLast((at) => at < room.length) ?? 0;
  if (sentence >= room.length * SENTENCE_TOLERANCE) return start + sentence;
  return start + (boundaries(room, BLANKS).at(-1) ?? 0);
}

/** A cut inside a word, which takes at least one whole character. */
export function findForcedCut(text: string, start: number, limit: number): number {
  const at = Math.max(start + 1, splitsPair(text, limit) ? limit - 1 : limit);
  return splitsPair(text, at) ? at + 1 : at;
}

/** The first start of a sentence, or else of a word, from `limit` on. `end` when there is none. */
export function cutAfter(text: string, limit: number, end: number): number {
  const from = Math.max(0, limit - 2);
  const room = text.slice(from, end);
  const first = (pattern: RegExp) => boundaries(room, pattern).find((at) => from + at >= limit && at < room.length);
  return from + (first(SENTENCE_END) ?? first(BLANKS) ?? room.length);
}
