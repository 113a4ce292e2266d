import PQueue from 'p-queue';
import { getCoreCount } from '#platform/cores';
import { PdfError } from '../../model/errors.ts';
import { Budget, MAX_TIMER_MS } from '../../model/limits.ts';
import { checkOptions } from '../../model/option-checks.ts';
import { POOL_OPTIONS } from '../../model/options/services.ts';
import { applyDefaults, pickOptions } from '../../model/options/spec.ts';
import { checkLanguagePath } from '../../platform/node/tesseract.ts';
import { findWorkerFile } from '../../platform/node/worker-file.ts';
import type { HostSettings, Summary, Task } from './convert.ts';
import { Converter, type Message } from './converter.ts';
import { createAbortError, toError } from './failure.ts';

export interface PoolOptions extends HostSettings {
  /** How many files are converted at once. By default one for each core. */
  threads?: number;
  /** Milliseconds for one file; an hour by default. */
  timeoutMs?: number;
  /** Megabytes of resident memory for one file; 4096 by default. */
  memoryMb?: number;
}

export interface Converted {
  /** A stream holds its converter until it is read to the end, the time is up or the signal aborts. */
  body: Uint8Array | AsyncGenerator<Uint8Array, void>;
  /** Complete once the body has been read. */
  summary: Summary;
}

/** A converter while one task has it. */
interface Lease {
  converter: Converter;
  release(): void;
}

/** Runs conversions in order of arrival, each in a process that is killed when it passes a limit. */
export class ConverterPool {
  readonly size: number;
  readonly #file: string;
  readonly #host: HostSettings;
  readonly #timeoutMs: number;
  readonly #memoryMb: number;
  readonly #all = new Set<Converter>();
  readonly #idle: Converter[] = [];
  readonly #slots: PQueue;
  #closed: PdfError | null = null;

  constructor(options: PoolOptions) {
    checkOptions<PoolOptions>(pickOptions(options, POOL_OPTIONS), POOL_OPTIONS);
    const { threads, timeoutMs, memoryMb, limits, ocrData } = applyDefaults(options, POOL_OPTIONS);
    checkLanguagePath(ocrData);
    const file = findWorkerFile('quarry-convert');
    if (!file) throw new PdfError('IO_ERROR', "pdfquarry's converter is missing: keep the package out of your bundle");
    this.size = threads ?? getCoreCount();
    this.#slots = new PQueue({ concurrency: this.size });
    this.#file = file;
    this.#host = { limits: new Budget(limits).limits, ocrData };
    this.#timeoutMs = timeoutMs;
    this.#memoryMb = memoryMb;
  }

  /** Resolves when the output, or the first part of a stream, is there. */
  async run(task: Task, signal?: AbortSignal, onProgress?: Converter['onProgress']): Promise<Converted> {
    const freeSlot = await this.#acquireSlot(signal);
    const request = { ...task, ...this.#host, reportsProgress: onProgress !== undefined };
    const { converter, message, stopWatching } = await this.#start(request, signal, onProgress).catch((error) => {
      freeSlot();
      throw error;
    });
    const lease = this.#lease(converter, () => {
      stopWatching();
      freeSlot();
    });
    const summary: Summary = { pageCount: null, warnings: [] };
    if ('data' in message && !message.summary) return { body: stream(lease, message.data, summary), summary };
    lease.release();
    if ('failure' in message) throw toError(message.failure);
    return { body: message.data, summary: message.summary ?? summary };
  }

  /** Stops whatever is running. */
  async close(): Promise<void> {
    this.#closed ??= new PdfError('CLOSED', 'the converters were shut down');
    for (const converter of this.#all) converter.kill(this.#closed);
    await Promise.all([...this.#all].map((converter) => converter.exited));
  }

  async #start(
    task: Task,
    signal: AbortSignal | undefined,
    onProgress: Converter['onProgress'],
    isRetry = false,
  ): Promise<{ converter: Converter; message: Message; stopWatching: () => void }> {
    if (this.#closed) throw this.#closed;
    if (signal?.aborted) throw createAbortError(signal);
    const converter = (isRetry ? undefined : this.#idle.pop()) ?? this.#spawn();
    converter.onProgress = onProgress;
    const stopWatching = this.#watch(converter, signal);
    try {
      return { converter, message: await converter.sendRequest(task), stopWatching };
    } catch (error) {
      stopWatching();
      // Retried once in a new process: the memory may be left from earlier files, and a crash may have another cause.
      const code = converter.endReason?.code;
      if (isRetry || !(code === 'IO_ERROR' || (code === 'LIMIT_EXCEEDED' && converter.completedTaskCount > 0)))
        throw error;
      return this.#start(task, signal, onProgress, true);
    }
  }

  #spawn(): Converter {
    const converter = new Converter(this.#file, this.#memoryMb);
    this.#all.add(converter);
    void converter.exited.then(() => this.#all.delete(converter));
    return converter;
  }

  /** Kills the converter at the time limit or on abort, until the function that it returns is called. */
  #watch(converter: Converter, signal: AbortSignal | undefined): () => void {
    const abort = (): void => signal && converter.kill(createAbortError(signal));
    const timeOut = (): void =>
      converter.kill(new PdfError('TIMEOUT', `the file took longer than ${this.#timeoutMs} ms`));
    const timer = setTimeout(timeOut, Math.min(this.#timeoutMs, MAX_TIMER_MS));
    signal?.addEventListener('abort', abort);
    return () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
    };
  }

  #lease(converter: Converter, onRelease: () => void): Lease {
    const release = (): void => {
      if (!converter.onEnd) return;
      converter.onEnd = null;
      converter.completedTaskCount++;
      if (!converter.endReason) this.#idle.push(converter);
      onRelease();
    };
    converter.onEnd = release;
    if (converter.endReason) release();
    return { converter, release };
  }

  /** Resolves to the function that frees the slot. An abort frees it too, and the converter is then killed. */
  #acquireSlot(signal: AbortSignal | undefined): Promise<() => void> {
    return new Promise((resolve, reject) => {
      const holdSlot = (): Promise<void> => new Promise((freeSlot) => resolve(freeSlot));
      this.#slots.add(holdSlot, { signal }).catch((error) => reject(signal ? createAbortError(signal) : error));
    });
  }
}

async function* stream(
  { converter, release }: Lease,
  first: Uint8Array,
  summary: Summary,
): AsyncGenerator<Uint8Array, void> {
  let ended = false;
  try {
    for (let data = first; !ended;) {
      yield data;
      const message = await converter.sendRequest('more');
      ended = 'failure' in message || message.summary !== undefined;
      if ('failure' in message) throw toError(message.failure);
      Object.assign(summary, message.summary);
      data = message.data;
    }
  } finally {
    if (ended) release();
    else converter.kill(new PdfError('ABORTED', 'the output is no longer read'));
  }
}
