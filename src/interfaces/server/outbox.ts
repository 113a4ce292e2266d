import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

/** The unit in which a client's progress is observed. */
const WRITE_BYTES = 256 * 1024;
const POLL_INTERVAL_MS = 20;

export interface OutboxOptions {
  /** Above this total of unsent output, producers wait. */
  maxBytes: number;
  /** While producers wait, a response that has made no progress for this long may be dropped. */
  stallTimeoutMs: number;
  /** True if more than one request is open. A single slow client delays nobody, and is never dropped. */
  isContended(): boolean;
}

interface Download {
  unsentBytes: number;
  progressTimeMs: number;
  response: ServerResponse;
}

/** Buffers output that clients have not read yet, so that a converter does not wait for a slow client. */
export class Outbox {
  readonly #options: OutboxOptions;
  readonly #downloads = new Set<Download>();
  #unsentBytes = 0;

  constructor(options: OutboxOptions) {
    this.#options = options;
  }

  /** Resolves when all of `chunks` is buffered or `closed` has aborted. `response` ends when it has been sent. */
  async send(
    chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
    response: ServerResponse,
    closed: AbortSignal,
  ): Promise<void> {
    const download = { unsentBytes: 0, progressTimeMs: 0, response };
    if (!closed.aborted) this.#downloads.add(download);
    closed.addEventListener('abort', () => this.#remove(download));
    let writing = Promise.resolve();
    for await (const chunk of chunks) {
      if (!this.#downloads.has(download)) return;
      if (download.unsentBytes === 0) download.progressTimeMs = performance.now();
      this.#addBytes(download, chunk.length);
      writing = writing.then(() => this.#write(chunk, download));
      while (download.unsentBytes > 0 && this.#isOverLimit()) {
        this.#dropStalledDownloads();
        await sleep(POLL_INTERVAL_MS);
      }
    }
    void writing.then(() => response.end());
  }

  async #write(chunk: Uint8Array, download: Download): Promise<void> {
    for (let offset = 0; offset < chunk.length && this.#downloads.has(download); offset += WRITE_BYTES) {
      await new Promise((resolve) => download.response.write(chunk.subarray(offset, offset + WRITE_BYTES), resolve));
      download.progressTimeMs = performance.now();
    }
    if (this.#downloads.has(download)) this.#addBytes(download, -chunk.length);
  }

  #dropStalledDownloads(): void {
    const { stallTimeoutMs, isContended } = this.#options;
    if (!isContended()) return;
    const cutoffMs = performance.now() - stallTimeoutMs;
    const stalled = [...this.#downloads].filter(
      ({ unsentBytes, progressTimeMs }) => unsentBytes > 0 && progressTimeMs < cutoffMs,
    );
    for (const download of stalled.sort((a, b) => b.unsentBytes - a.unsentBytes)) {
      if (!this.#isOverLimit()) return;
      this.#remove(download);
      download.response.req.socket.destroy();
    }
  }

  #isOverLimit(): boolean {
    return this.#unsentBytes > this.#options.maxBytes;
  }

  #addBytes(download: Download, byteCount: number): void {
    download.unsentBytes += byteCount;
    this.#unsentBytes += byteCount;
  }

  #remove(download: Download): void {
    this.#downloads.delete(download);
    this.#addBytes(download, -download.unsentBytes);
  }
}
