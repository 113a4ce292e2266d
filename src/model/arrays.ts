/** The number of values in the ascending list `sorted` that are less than `limit`. */
export function countBelow(sorted: ArrayLike<number>, limit: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The number of `items` that satisfy `predicate`, by binary search. They must all precede those that do not. */
export function countLeading<T>(items: readonly T[], predicate: (item: T) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (predicate(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The value that `ratio` of `values` lie below, or `fallback` if there are none. */
export const computeQuantile = (values: readonly number[], ratio: number, fallback: number): number =>
  values.length === 0 ? fallback : new Float64Array(values).sort()[Math.floor(ratio * (values.length - 1))];

/** NaN if there are no `values`. */
export const computeLowerMedian = (values: readonly number[]): number => computeQuantile(values, 0.5, Number.NaN);

export function countWhere<T>(items: readonly T[], predicate: (item: T, index: number) => boolean): number {
  let count = 0;
  for (let i = 0; i < items.length; i++) if (predicate(items[i], i)) count++;
  return count;
}

/** `lists.flat()`, which is many times slower. */
export function flatten<T>(lists: readonly (readonly T[])[]): T[] {
  const items: T[] = [];
  for (let i = 0; i < lists.length; i++) for (let j = 0; j < lists[i].length; j++) items.push(lists[i][j]);
  return items;
}

export function createLists<T>(count: number): T[][] {
  const lists: T[][] = [];
  while (lists.length < count) lists.push([]);
  return lists;
}

/** Each value counts once, or as its weight says. */
export function findCommonest(values: readonly number[], weights?: readonly number[]): number | undefined {
  const totals = new Map<number, number>();
  let best: number | undefined;
  values.forEach((value, index) => {
    const total = (totals.get(value) ?? 0) + (weights?.[index] ?? 1);
    totals.set(value, total);
    if (best === undefined || total > (totals.get(best) ?? 0)) best = value;
  });
  return best;
}

// V8 treats the hidden class of holey arrays as stable until the first such array is frozen or given a property, and
// then discards all optimised code that reads arrays (`--trace-deopt`: "dependent prototype chain changed"). Causing
// that transition at load, before any code is optimised, avoids compiling that code twice.
Object.freeze(new Array<null>(1).fill(null));
