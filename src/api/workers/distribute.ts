import { getCoreCount } from '#platform/cores';
import type { PageWork, WorkerPool } from './worker-pool.ts';

/** Beyond this the calling thread, which unpacks every page, cannot keep up. */
const DEFAULT_MAX_THREAD_COUNT = 8;

/** A worker thread compiles its own copy of the code, so it saves time only if enough work remains. */
interface Threshold {
  /** The time per page is measured over consecutive windows of this length. The first, the warm-up, is ignored. */
  windowMs: number;
  minRemainingMs: number;
  /** This many pages need no measurement. */
  minPageCount: number;
}

const THRESHOLD: Threshold = { windowMs: 250, minRemainingMs: 1500, minPageCount: 600 };
const NEVER: Threshold = { windowMs: Infinity, minRemainingMs: Infinity, minPageCount: Infinity };

/** V8's compiler occupies a second core for seconds while JavaScript warms up, but not for PDFium's WebAssembly. */
const TWO_CORE_ANALYSIS_THRESHOLD: Threshold = { windowMs: 1000, minRemainingMs: 6000, minPageCount: Infinity };

function getThreshold(task: string, availableCoreCount: number): Threshold {
  if (task === 'text') return NEVER;
  return task === 'render' || availableCoreCount > 2 ? THRESHOLD : TWO_CORE_ANALYSIS_THRESHOLD;
}

/** Decides from the pages that are done whether the remaining ones justify worker threads. */
class WorkEstimator {
  readonly #threshold: Threshold;
  #isWarm = false;
  #windowMs = 0;
  #windowPageCount = 0;

  constructor(threshold: Threshold) {
    this.#threshold = threshold;
  }

  /** True if the `remainingCount` pages after this one are estimated to take `minRemainingMs` or more. */
  addPage(elapsedMs: number, remainingCount: number): boolean {
    this.#windowMs += elapsedMs;
    this.#windowPageCount++;
    if (this.#windowMs < this.#threshold.windowMs) return false;
    const remainingMs = this.#isWarm ? (remainingCount * this.#windowMs) / this.#windowPageCount : 0;
    this.#isWarm = true;
    this.#windowMs = this.#windowPageCount = 0;
    return remainingMs >= this.#threshold.minRemainingMs;
  }
}

/**
 * Yields the value of each page in order. The calling thread does the pages one by one. Worker threads join it when a
 * page goes to OCR or the remaining work is long, and each thread then takes the next unclaimed page.
 */
export async function* distributePages<Value>(work: PageWork<Value>): AsyncGenerator<Value, void> {
  const { numbers } = work;
  const availableCoreCount = numbers.length === 1 || work.threads === 1 ? 1 : getCoreCount();
  const threadCount = Math.min(work.threads ?? DEFAULT_MAX_THREAD_COUNT, availableCoreCount);
  const threshold = getThreshold(work.task, availableCoreCount);
  const estimator = new WorkEstimator(threshold);
  let pool: WorkerPool<Value> | undefined;
  let canStartWorkers = threadCount > 1;
  let index = 0;
  const startWorkers = async (firstIndex: number): Promise<void> => {
    if (!canStartWorkers || firstIndex === numbers.length) return;
    canStartWorkers = false;
    pool = (await import('./worker-pool.ts')).WorkerPool.start(work, firstIndex, threadCount - 1);
  };
  try {
    if (numbers.length >= threshold.minPageCount) await startWorkers(0);
    for (; index < numbers.length && !pool; index++) {
      const startTime = Date.now();
      const value = work.run(numbers[index]);
      // Under OCR a page takes seconds, so the workers start without waiting for it.
      const needsWorkers =
        (await startsOcr(work, value)) || estimator.addPage(Date.now() - startTime, numbers.length - index - 1);
      if (needsWorkers) await startWorkers(index + 1);
      yield value;
    }
    for (; pool && index < numbers.length; index++) yield pool.take(index);
  } finally {
    pool?.dismiss();
  }
}

/** Resolves to true when OCR starts, or to false when `value` settles first. */
function startsOcr({ engines }: PageWork<unknown>, value: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    engines.onOcrStart = () => resolve(true);
    const settle = (): void => resolve(false);
    value.then(settle, settle);
  });
}
