/** Resolves after timers, messages and painting have had a turn. */
export const waitForNextTurn = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));
