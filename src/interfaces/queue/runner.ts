import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Job, Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import { getErrorMessage, PdfError } from '../../model/errors.ts';
import { checkOptions } from '../../model/option-checks.ts';
import { QUEUE_RUNNER_OPTIONS } from '../../model/options/services.ts';
import { toError } from '../batch/failure.ts';
import { BATCH_FORMAT_VERSION } from '../batch/journal.ts';
import type { FileJob, FileOutcome, Runner } from '../batch/runner.ts';
import { type JobData, type JobResult, openQueue, type QueueOptions, waitUntilReady } from './redis.ts';

export interface QueueRunnerOptions extends QueueOptions {
  /** Further attempts after a worker could not read or write a file, or Redis replied with an error; 2 by default. */
  retries?: number;
}

/** Enough to feed a large fleet, while a million files never sit in Redis at once. */
const JOBS_IN_FLIGHT = 2000;

const FIRST_RETRY_MS = 1000;

/** Events can be missed while Redis is away, so each job is also looked up this often. */
const LOOKUP_INTERVAL_MS = 30_000;

/** A batch removes each job once it has the result. Those of a batch that was killed go after this long. */
const RETENTION = { age: 7 * 24 * 3600 };

/** For the `runner` option of `batch`: the files are converted by workers, which must see the same paths. */
export async function queueRunner(options: QueueRunnerOptions): Promise<Runner> {
  checkOptions(options, QUEUE_RUNNER_OPTIONS);
  const { retries = QUEUE_RUNNER_OPTIONS.retries.default } = options;
  return openQueue(options, async (bullmq, name, connection) => {
    const backoff = { type: 'exponential', delay: FIRST_RETRY_MS };
    const defaultJobOptions = { attempts: retries + 1, backoff, removeOnComplete: RETENTION, removeOnFail: RETENTION };
    // These errors are lost connections, which are reopened.
    const queue = new bullmq.Queue<JobData, JobResult>(name, { connection, defaultJobOptions }).on('error', () => {});
    await waitUntilReady(queue);
    const events = new bullmq.QueueEvents(name, { connection }).on('error', () => {});
    await waitUntilReady(events);
    return new QueueRunner(queue, events, connection, retries);
  });
}

class QueueRunner implements Runner {
  readonly width = JOBS_IN_FLIGHT;
  readonly #queue: Queue<JobData, JobResult>;
  readonly #events: QueueEvents;
  readonly #connection: Redis;
  readonly #retries: number;
  /** By job id: ends the wait for it, so that it is looked up. */
  readonly #wakers = new Map<string, () => void>();
  readonly #rejecters = new Set<(error: PdfError) => void>();
  #closing: Promise<void> | null = null;

  constructor(queue: Queue<JobData, JobResult>, events: QueueEvents, connection: Redis, retries: number) {
    this.#retries = retries;
    this.#queue = queue;
    this.#events = events;
    this.#connection = connection;
    const wake = ({ jobId }: { jobId: string }): void => this.#wakers.get(jobId)?.();
    events.on('completed', wake).on('failed', wake);
    // Redis may have lost its jobs while it was away.
    connection.on('ready', () => this.#wakeAll());
  }

  /** Rejects on closing even while Redis is away and its commands hang. */
  run(job: FileJob): Promise<FileOutcome> {
    return new Promise((resolve, reject) => {
      if (this.#closing) return reject(createClosedError());
      this.#rejecters.add(reject);
      this.#convert(job)
        .then(resolve, reject)
        .finally(() => this.#rejecters.delete(reject));
    });
  }

  close(): Promise<void> {
    for (const reject of this.#rejecters) reject(createClosedError());
    this.#closing ??= this.#events.close().finally(() => this.#connection.disconnect());
    this.#wakeAll();
    return this.#closing;
  }

  #wakeAll(): void {
    for (const wake of this.#wakers.values()) wake();
  }

  async #convert(job: FileJob): Promise<FileOutcome> {
    // One id for each output: an unfinished job of a killed batch is adopted, and two jobs never write one file at once.
    const id = createHash('sha256').update(job.output).digest('hex');
    for (;;) {
      const finished = await this.#waitForJob(id, { formatVersion: BATCH_FORMAT_VERSION, ...job });
      await this.#retryCommand(() => this.#queue.remove(id));
      if (finished?.data.recipe !== job.recipe || finished.data.input !== job.input) continue;
      const result = finished.returnvalue;
      if (!result) throw new PdfError('IO_ERROR', finished.failedReason);
      if ('failure' in result) throw toError(result.failure);
      return result;
    }
  }

  /**
   * Adds the job unless `id` exists, and returns the job with `id` once it has finished. Returns null if it had
   * finished before this call: since then, its output may have been deleted, or the cause of its failure removed.
   */
  async #waitForJob(id: string, data: JobData): Promise<Job<JobData, JobResult> | null> {
    for (let isFirstLookup = true; !this.#closing; isFirstLookup = false) {
      const { promise: woken, resolve: wake } = Promise.withResolvers<void>();
      using _timer = setTimeout(wake, LOOKUP_INTERVAL_MS).unref();
      this.#wakers.set(id, wake);
      try {
        const job = await this.#retryCommand(() => this.#queue.getJob(id));
        if (job?.finishedOn) return isFirstLookup ? null : job;
        if (!job) await this.#retryCommand(() => this.#queue.add('convert', data, { jobId: id }));
        await woken;
      } finally {
        this.#wakers.delete(id);
      }
    }
    throw createClosedError();
  }

  /** Error replies, such as OOM, READONLY and LOADING, are often temporary, and are never caused by the PDF. */
  async #retryCommand<T>(command: () => Promise<T>): Promise<T> {
    for (let attempt = 0; !this.#closing; attempt++) {
      try {
        return await command();
      } catch (cause) {
        if (attempt >= this.#retries)
          throw new PdfError('IO_ERROR', `Redis failed: ${getErrorMessage(cause)}`, { cause });
        await sleep(FIRST_RETRY_MS * 2 ** attempt, undefined, { ref: false });
      }
    }
    throw createClosedError();
  }
}

const createClosedError = (): PdfError => new PdfError('CLOSED', 'the queue was closed');
