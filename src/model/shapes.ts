// V8 discards optimised code when the hidden class of an object that it reads changes or is garbage-collected, and
// compiling again is a large part of a cold run. Unless it belongs to an object literal, a hidden class is collected
// with its last instance, which for a short-lived class is at nearly every full collection. `--trace-deopt` reports
// that as "embedded weak objects cleared". One sample of each hot type prevents it.

/** For each field of a sample that may hold fractions: the first fraction in an integer field changes the class. */
export const FRACTION = 0.3;

const samples: object[] = [];

/**
 * Keeps the hidden class of `sample` alive. It also overwrites every field, since V8 assumes that a field is constant
 * until then and discards the code that relied on it. So `sample` must have no other use.
 */
export function retainShape(sample: object): void {
  for (const [key, value] of Object.entries(sample))
    Reflect.set(sample, key, typeof value === 'number' ? value + 1 : value === null ? undefined : null);
  samples.push(sample);
}
