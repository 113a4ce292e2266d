import { waitForNextTurn } from '#platform/event-loop';
import type { Budget } from '../../model/limits.ts';

/** Work yields to the event loop this often, which is when an abort from a timer or a socket is seen. */
const YIELD_INTERVAL_MS = 20;

/** Like `budget.check()`, but first yields to the event loop if YIELD_INTERVAL_MS has passed since it last did. */
export async function yieldAndCheck(budget: Budget): Promise<void> {
  if (Date.now() - budget.lastYieldTime > YIELD_INTERVAL_MS) {
    await waitForNextTurn();
    // One turn can end before the timer phase, where `AbortSignal.timeout` fires.
    if (budget.signal) await waitForNextTurn();
    budget.lastYieldTime = Date.now();
  }
  budget.check();
}
