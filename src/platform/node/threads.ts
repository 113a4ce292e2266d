import { isDeepStrictEqual } from 'node:util';
import { parentPort, Worker } from 'node:worker_threads';
import { type ByteSource, createMemorySource } from '../../model/byte-source.ts';
import { PdfError } from '../../model/errors.ts';
import { getCoreCount } from './cores.ts';
import { openFile } from './files.ts';
import { findWorkerFile } from './worker-file.ts';

/** Whether another thread would get an equal copy. */
export function isPlainData(value: unknown): boolean {
  try {
    return isDeepStrictEqual(structuredClone(value), value);
  } catch {
    return false;
  }
}

/** The bytes in shared memory; or, for a file that is read by range, its path and how it ends. */
export type SharedFile = { bytes: Uint8Array } | { path: string; isUrl: boolean; length: number; tail: Uint8Array };

/** Enough to hold the trailer, which differs between any two files. */
const TAIL_BYTES = 1024;

const getTail = (source: ByteSource): Uint8Array => source.read(Math.max(0, source.length - TAIL_BYTES), TAIL_BYTES);

export function shareFile(source: ByteSource, path: string | URL | null): SharedFile {
  if (!source.bytes)
    return { path: String(path), isUrl: path instanceof URL, length: source.length, tail: getTail(source) };
  const bytes = new Uint8Array(new SharedArrayBuffer(source.length));
  bytes.set(source.bytes);
  return { bytes };
}

export function openShared(file: SharedFile): ByteSource {
  if ('bytes' in file) return createMemorySource(file.bytes);
  const source = openFile(file.isUrl ? new URL(file.path) : file.path);
  if ('read' in source && source.length === file.length && isDeepStrictEqual(getTail(source), file.tail)) return source;
  throw new PdfError('IO_ERROR', `${file.path} was replaced while it was being read`);
}

/** A thread is kept this long for the next document, since its code is warm. */
const IDLE_MS = 5000;

const idle = new Map<Thread, NodeJS.Timeout>();
let running = 0;

/** A worker thread. It does not keep the process alive unless it is told to. */
export class Thread {
  readonly #worker: Worker;
  #onReply: ((reply: never) => void) | null = null;
  #onLost: (() => void) | null = null;
  #stopped = false;

  constructor(file: string) {
    // The caller's flags, such as --input-type or a loader, are not meant for this file.
    this.#worker = new Worker(file, { execArgv: [], name: 'pdfquarry-pages' });
    running++;
    const lose = (): void => {
      this.#onLost?.();
      this.stop();
    };
    this.#worker.on('message', (reply) => this.#onReply?.(reply as never));
    this.#worker.on('error', lose).on('messageerror', lose).on('exit', lose).unref();
  }

  assign<Reply>(assignment: object, onReply: (reply: Reply) => void, onLost: () => void): void {
    this.#onReply = onReply;
    this.#onLost = onLost;
    this.#worker.postMessage(assignment);
  }

  keepAlive(keep: boolean): void {
    if (keep) this.#worker.ref();
    else this.#worker.unref();
  }

  /** Hands it back after its assignment. */
  release(): void {
    this.#onReply = this.#onLost = null;
    this.#worker.unref();
    idle.set(this, setTimeout(() => this.stop(), IDLE_MS).unref());
  }

  stop(): void {
    if (this.#stopped) return;
    this.#stopped = true;
    this.#onReply = this.#onLost = null;
    running--;
    clearTimeout(idle.get(this));
    idle.delete(this);
    void this.#worker.terminate();
  }
}

/** Up to `count` worker threads. Documents that are read at the same time share the cores, and so may get fewer. */
export function takeThreads(count: number): Thread[] {
  const threads = [...idle.keys()].slice(0, count);
  for (const thread of threads) {
    clearTimeout(idle.get(thread));
    idle.delete(thread);
  }
  const file = findWorkerFile('quarry-pages');
  try {
    while (file && threads.length < count && running < Math.max(count, getCoreCount() - 1))
      threads.push(new Thread(file));
  } catch {
    // Node's permission model, for one, forbids threads. The work is then done without them.
  }
  return threads;
}

/** In a worker thread: does the assignments one after another. */
export function onAssignment<Assignment, Reply>(
  work: (assignment: Assignment, reply: (reply: Reply, transfer: ArrayBuffer[]) => void) => Promise<void>,
): void {
  const send = (reply: Reply, transfer: ArrayBuffer[]): void => parentPort?.postMessage(reply, transfer);
  let last = Promise.resolve();
  parentPort?.on('message', (assignment) => {
    last = last.then(() => work(assignment, send)).catch(() => process.exit(1));
  });
}
