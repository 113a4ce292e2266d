import { isPlainData, type SharedFile, shareFile, type Thread, takeThreads } from '#platform/threads';
import type { Engines } from '../../engines/selection/index.ts';
import type { ByteSource } from '../../model/byte-source.ts';
import type { Warning } from '../../model/errors.ts';
import { type Packed, unpack } from './packing.ts';
import { TaskCounter } from './task-counter.ts';

/** The same task on many pages of an open document. */
export interface PageWork<Value> {
  /** Does the task on the calling thread. */
  run(number: number): Promise<Value>;
  /** A worker thread opens the document again, and finds the task by its name. */
  task: string;
  options: object;
  bytes: ByteSource;
  path: string | URL | null;
  numbers: readonly number[];
  threads: number | undefined;
  /** How many values may be made before the first of them is taken. */
  ahead: number;
  engines: Pick<Engines, 'budget' | 'onOcrStart'>;
  /** Gets the warnings about the whole document that came up on another thread. */
  onWarning(warning: Warning): void;
}

export interface Assignment extends Pick<PageWork<unknown>, 'task' | 'options' | 'numbers'> {
  file: SharedFile;
  counterCells: Int32Array;
}

/** A worker thread sends one for each page that it did. */
export interface Reply {
  index: number;
  value: Packed;
  warnings: Warning[];
}

/** Worker threads and the calling thread, working through the pages of one document. */
export class WorkerPool<Value> {
  readonly #work: PageWork<Value>;
  readonly #taskCounter: TaskCounter;
  readonly #workers: Thread[];
  readonly #finished = new Map<number, Promise<Value>>();
  /** After a worker thread is lost, or a page has failed here, nothing more is started ahead. */
  #hasFailed = false;
  #isComplete = false;
  #wake = (): void => {};

  private constructor(work: PageWork<Value>, first: number, threads: Thread[]) {
    this.#work = work;
    this.#taskCounter = TaskCounter.startingAt(first);
    this.#workers = threads;
    this.#allowFrom(first);
    const { task, options, numbers, bytes, path } = work;
    const assignment: Assignment = {
      task,
      options,
      numbers,
      file: shareFile(bytes, path),
      counterCells: this.#taskCounter.cells,
    };
    for (const thread of threads) thread.assign<Reply>(assignment, (reply) => this.#receive(reply), this.#stopWorkers);
    work.engines.budget.signal?.addEventListener('abort', this.#stopWorkers);
  }

  /** Distributes the pages from index `first`. Undefined if no worker thread is available. */
  static start<Value>(work: PageWork<Value>, first: number, requested: number): WorkerPool<Value> | undefined {
    // A function among the options, such as the caller's own OCR engine, exists on this thread only.
    const threads = isPlainData(work.options) ? takeThreads(Math.min(requested, work.numbers.length - first)) : [];
    return threads.length > 0 ? new WorkerPool(work, first, threads) : undefined;
  }

  /** The value at an index. They must be taken in order. */
  async take(index: number): Promise<Value> {
    const { numbers, engines, run } = this.#work;
    this.#allowFrom(index);
    for (;;) {
      engines.budget.check();
      const value = this.#finished.get(index);
      if (this.#finished.delete(index) && value) {
        this.#isComplete = index === numbers.length - 1;
        return value;
      }
      // Doing the page here raises the very error that one thread would have met.
      if (this.#hasFailed) return run(numbers[index]);
      await this.#workOrWait();
    }
  }

  /** Worker threads that are still on a page are stopped there and then. */
  dismiss(): void {
    this.#work.engines.budget.signal?.removeEventListener('abort', this.#stopWorkers);
    if (this.#isComplete) for (const thread of this.#workers) thread.release();
    else this.#stopWorkers();
  }

  #allowFrom(index: number): void {
    this.#taskCounter.allow(Math.min(index + this.#work.ahead, this.#work.numbers.length));
  }

  async #workOrWait(): Promise<void> {
    const index = this.#taskCounter.claim();
    if (index === null) return this.#waitForReply();
    const value = this.#work.run(this.#work.numbers[index]);
    this.#finished.set(index, value);
    await value.catch(this.#stopWorkers);
  }

  async #waitForReply(): Promise<void> {
    // Only now may worker threads keep the process alive, so that a stream that is dropped halfway does not.
    for (const thread of this.#workers) thread.keepAlive(true);
    await this.#work.engines.budget.race(
      new Promise<void>((resolve) => {
        this.#wake = resolve;
      }),
    );
    for (const thread of this.#workers) thread.keepAlive(false);
  }

  #receive({ index, value, warnings }: Reply): void {
    for (const warning of warnings) this.#work.onWarning(warning);
    this.#finished.set(index, Promise.resolve(unpack(value) as Value));
    this.#wake();
  }

  readonly #stopWorkers = (): void => {
    this.#hasFailed = true;
    for (const thread of this.#workers.splice(0)) thread.stop();
    this.#wake();
  };
}
