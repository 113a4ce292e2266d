// Converts a document once for all the calls that read it.
import { addAbortListener } from 'node:events';
import { stat } from 'node:fs/promises';
import { pickOptions } from '../../model/options/spec.ts';
import type { Result } from '../../model/result.ts';
import type { Progress, Summary, Task } from '../batch/convert.ts';
import { createAbortError } from '../batch/failure.ts';
import { OPTIONS, type OperationOptions } from '../batch/options.ts';
import type { Converted, ConverterPool } from '../batch/pool.ts';

export interface Caller {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

const MAX_CACHED_BYTES = 128 * 2 ** 20;
const MAX_CACHED_CONVERSIONS = 64;
const MAX_DERIVED_VALUES = 8;

/** The output of one conversion, and the latest values that were computed from it. */
export class CachedOutput<Value> {
  readonly value: Value;
  readonly summary: Summary;
  readonly #derived = new Map<string, unknown>();

  constructor(value: Value, summary: Summary) {
    this.value = value;
    this.summary = summary;
  }

  derive<Derived>(key: string, compute: (value: Value) => Derived): Derived {
    const derived = this.#derived.has(key) ? (this.#derived.get(key) as Derived) : compute(this.value);
    this.#derived.delete(key);
    this.#derived.set(key, derived);
    if (this.#derived.size > MAX_DERIVED_VALUES) this.#derived.delete(this.#derived.keys().next().value ?? '');
    return derived;
  }
}

interface Entry {
  output: Promise<CachedOutput<Result | string>>;
  /** Null while the conversion runs. */
  byteCount: number | null;
  callers: Set<Caller>;
  controller: AbortController;
}

/** The least recently used outputs are evicted first. The latest stays, whatever its size. */
export class ConversionCache {
  readonly #pool: Pick<ConverterPool, 'run'>;
  readonly #maxBytes: number;
  readonly #entries = new Map<string, Entry>();

  constructor(pool: Pick<ConverterPool, 'run'>, maxBytes = MAX_CACHED_BYTES) {
    this.#pool = pool;
    this.#maxBytes = maxBytes;
  }

  /** What `extract` returns. Options that only affect an output format are ignored. */
  getResult(source: string, options: OperationOptions, caller: Caller): Promise<CachedOutput<Result>> {
    const specs = OPTIONS.json;
    const given = Object.entries(pickOptions(options, specs)).filter(([name, value]) => value !== specs[name].default);
    return this.#get(source, 'result', Object.fromEntries(given), caller) as Promise<CachedOutput<Result>>;
  }

  getText(
    source: string,
    operation: 'text' | 'search' | 'fields' | 'records',
    options: OperationOptions,
    caller: Caller,
  ): Promise<CachedOutput<string>> {
    return this.#get(source, operation, options, caller) as Promise<CachedOutput<string>>;
  }

  async #get(source: string, operation: Task['operation'], options: OperationOptions, caller: Caller) {
    const { ino, size, mtimeMs, ctimeMs } = await stat(source);
    const { signal } = caller;
    if (signal.aborted) throw createAbortError(signal);
    // The password is one of `options`, so a call without it never gets the decrypted text.
    const key = JSON.stringify([source, ino, size, mtimeMs, ctimeMs, operation, options]);
    const entry = this.#entries.get(key) ?? this.#start(key, { source, operation, options, threads: 1 });
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    const cancelled = Promise.withResolvers<never>();
    using _ = addAbortListener(signal, () => cancelled.reject(createAbortError(signal)));
    entry.callers.add(caller);
    try {
      return await Promise.race([entry.output, cancelled.promise]);
    } finally {
      entry.callers.delete(caller);
      // The conversion failed, or its last caller cancelled.
      if (entry.byteCount === null && entry.callers.size === 0) {
        this.#entries.delete(key);
        entry.controller.abort();
      }
    }
  }

  #start(key: string, task: Task): Entry {
    const callers = new Set<Caller>();
    const controller = new AbortController();
    const convert = async (): Promise<CachedOutput<Result | string>> => {
      const { body, summary } = await this.#pool.run(task, controller.signal, (progress) => {
        for (const caller of callers) caller.onProgress(progress);
      });
      const { value, byteCount } = await readBody(body);
      entry.byteCount = byteCount;
      this.#evict(key);
      return new CachedOutput(value, summary);
    };
    const entry: Entry = { output: convert(), byteCount: null, callers, controller };
    return entry;
  }

  #evict(keptKey: string): void {
    let totalBytes = this.#entries.values().reduce((sum, { byteCount }) => sum + (byteCount ?? 0), 0);
    for (const [key, { byteCount }] of this.#entries) {
      if (totalBytes <= this.#maxBytes && this.#entries.size <= MAX_CACHED_CONVERSIONS) return;
      if (key === keptKey || byteCount === null) continue;
      this.#entries.delete(key);
      totalBytes -= byteCount;
    }
  }
}

/** Only the operation `result` is streamed. */
async function readBody(body: Converted['body']): Promise<{ value: Result | string; byteCount: number }> {
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  if (body instanceof Uint8Array) return { value: decoder.decode(body), byteCount: body.length };
  let byteCount = 0;
  const [result, ...pages] = await Array.fromAsync(body, (part) => {
    byteCount += part.length;
    return JSON.parse(decoder.decode(part));
  });
  return { value: { ...result, pages }, byteCount };
}
