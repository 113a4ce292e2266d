const { setFlagsFromString } = process.getBuiltinModule('node:v8');

// Each must be safe to change in a running process. `--no-regexp-tier-up` is not: V8 then calls the missing machine code
// of a regular expression that Node ran earlier, which crashed 2% of starts.
const V8_FLAGS = [
  // Turbofan's code repays its compile time only after seconds of work. The defaults are 3000 and 500.
  // `--no-turbofan` saves a little more on a short document, but costs 10 to 25% on a long one and on pixel loops.
  '--invocation-count-for-turbofan=100000',
  '--invocation-count-for-osr=15000',
  // Most functions that run at all run often, so their inline caches are used from the first call.
  '--no-lazy-feedback-allocation',
  // The code cache would lose the functions that only start-up runs.
  '--no-flush-bytecode',
];

/**
 * For our own processes only. Node's modules that load after this call, or with these flags on the command line, are
 * compiled from source, because V8 rejects a code cache that was written under other flags.
 */
export const setV8Flags = (): void => setFlagsFromString(V8_FLAGS.join(' '));

/** Stops V8 from growing its young generation. Dispose of the result before the code cache is written. */
export function fixYoungGenerationSize(): Disposable {
  setFlagsFromString('--semi-space-growth-factor=1');
  return { [Symbol.dispose]: () => setFlagsFromString('--semi-space-growth-factor=2') };
}
