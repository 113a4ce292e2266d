import { PdfError } from './errors.ts';

export interface Limits {
  /** Bytes of a file that has to be held in memory: a stream, a Blob or a download. */
  inputBytes: number;
  /** Bytes of one decoded stream. */
  streamBytes: number;
  /** Content operators run for one page, counting a form XObject each time it is drawn. */
  operators: number;
  /** Glyphs on one page. */
  glyphs: number;
  /** Nesting of arrays, dictionaries, form XObjects and trees. */
  depth: number;
  /** Pixels of one render or decoded image. */
  pixels: number;
  /** Milliseconds for one document, from the moment it is opened. */
  timeMs: number;
}

export const DEFAULT_LIMITS: Readonly<Limits> = Object.freeze({
  inputBytes: 2 ** 31 - 1,
  streamBytes: 256 * 2 ** 20,
  operators: 20_000_000,
  glyphs: 2_000_000,
  depth: 100,
  pixels: 150_000_000,
  timeMs: Infinity,
});

/** A longer delay overflows `setTimeout`. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

/** What one document may cost. Long loops call `check` periodically, or `yieldAndCheck` if they can await. */
export class Budget {
  readonly limits: Limits;
  readonly signal: AbortSignal | undefined;
  /** When the work last yielded to the event loop. */
  lastYieldTime = Date.now();
  readonly #deadline: number;

  constructor(limits: Partial<Limits> = {}, signal?: AbortSignal) {
    this.limits = { ...DEFAULT_LIMITS };
    for (const [name, value] of Object.entries(limits)) {
      if (value !== undefined) this.limits[name as keyof Limits] = value;
    }
    this.signal = signal;
    this.#deadline = Date.now() + this.limits.timeMs;
  }

  get remainingMs(): number {
    return this.#deadline - Date.now();
  }

  /** Throws ABORTED or TIMEOUT when the work should stop. */
  check(): void {
    if (this.signal?.aborted) throw this.#aborted();
    if (this.remainingMs < 0) throw this.#timedOut();
  }

  /** Waits for `work`, but rejects as soon as it should stop. Stopping it is up to the caller. */
  race<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const { signal, remainingMs } = this;
      const abort = (): void => reject(this.#aborted());
      const timer = remainingMs < MAX_TIMER_MS ? setTimeout(() => reject(this.#timedOut()), remainingMs) : undefined;
      signal?.addEventListener('abort', abort);
      work.then(resolve, reject).finally(() => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', abort);
      });
      if (signal?.aborted) abort();
    });
  }

  /** The error for passing a limit. `what` reads like "a decoded stream". */
  exceeded(limit: keyof Limits, what: string): PdfError {
    return new PdfError('LIMIT_EXCEEDED', `${what} is over limits.${limit} (${this.limits[limit]})`);
  }

  #aborted(): PdfError {
    return new PdfError('ABORTED', 'the work was aborted', { cause: this.signal?.reason });
  }

  #timedOut(): PdfError {
    return new PdfError('TIMEOUT', `the document took longer than ${this.limits.timeMs} ms`);
  }
}
