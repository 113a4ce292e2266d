export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The mean of the `values` that are not null, or null if there are none. */
export function computeMean(values) {
  const present = values.filter((value) => value !== null);
  return present.length > 0 ? sum(present) / present.length : null;
}

export const computeHarmonicMean = (a, b) => (a + b > 0 ? (2 * a * b) / (a + b) : 0);

/** The size of the intersection of two multisets of strings. */
export function countCommonItems(expected, actual) {
  const counts = new Map();
  for (const item of expected) counts.set(item, (counts.get(item) ?? 0) + 1);
  return actual.filter((item) => counts.get(item) > 0 && counts.set(item, counts.get(item) - 1)).length;
}

export const computeF1 = (expected, actual) =>
  (2 * countCommonItems(expected, actual)) / (expected.length + actual.length);
