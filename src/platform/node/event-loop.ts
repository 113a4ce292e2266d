/** Resolves after timers and I/O have had a turn. */
export const waitForNextTurn = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));
