import type { IncomingMessage, ServerResponse } from 'node:http';
import { PdfError } from '../../model/errors.ts';
import { RequestError } from './errors.ts';

/** The memory for all uploads, as a multiple of the upload limit for each converter. */
const MAX_UPLOADS_PER_CONVERTER = 4;

/** An upload that delivers fewer than `MIN_PROGRESS_BYTES` in this time (about 1 KB/s) is dropped. */
const UPLOAD_TIMEOUT_MS = 30_000;
const MIN_PROGRESS_BYTES = 32 * 1024;

export interface Load {
  /** Requests that are converting or waiting for a converter. */
  requests: number;
  capacity: number;
  /** Requests that are uploading or downloading. */
  transfers: number;
}

/**
 * Bounds the conversion queue and the memory of uploads. A request takes a queue slot only from the end of its
 * upload to the end of its conversion, so a client's transfer rate never decides how long a slot is held.
 */
export class Intake {
  readonly #capacity: number;
  readonly #maxUploadBytes: number;
  #freeBytes: number;
  #openCount = 0;
  #queuedCount = 0;
  #onEmpty: (() => void) | null = null;

  constructor(converterCount: number, queueSize: number, maxUploadBytes: number) {
    this.#capacity = converterCount + queueSize;
    this.#maxUploadBytes = maxUploadBytes;
    this.#freeBytes = converterCount * MAX_UPLOADS_PER_CONVERTER * maxUploadBytes;
  }

  get load(): Load {
    return { requests: this.#queuedCount, capacity: this.#capacity, transfers: this.#openCount - this.#queuedCount };
  }

  get isFull(): boolean {
    return this.#queuedCount >= this.#capacity;
  }

  /** Reads the body, then runs `convert` in a queue slot. `closed` aborts when the response or its connection ends. */
  async admit(
    request: IncomingMessage,
    response: ServerResponse,
    convert: (upload: Buffer, closed: AbortSignal) => Promise<void>,
  ): Promise<void> {
    if (Number(request.headers['content-length']) > this.#maxUploadBytes) throw this.#createSizeError();
    if (this.#onEmpty || this.isFull) throw createBusyError();
    const closed = createCloseSignal(request, response);
    this.#openCount++;
    using cleanup = new DisposableStack();
    cleanup.defer(() => (closed.aborted ? this.#leave() : closed.addEventListener('abort', () => this.#leave())));
    let uploadBytes = 0;
    cleanup.defer(() => {
      this.#freeBytes += uploadBytes;
    });
    const upload = await readBody(request, closed, (byteCount) => {
      if (uploadBytes + byteCount > this.#maxUploadBytes) return this.#createSizeError();
      if (byteCount > this.#freeBytes) return createBusyError();
      uploadBytes += byteCount;
      this.#freeBytes -= byteCount;
      return null;
    });
    if (this.isFull) throw createBusyError();
    this.#queuedCount++;
    cleanup.defer(() => void this.#queuedCount--);
    await convert(upload, closed);
  }

  /** Admits no more requests, and resolves when the open ones have ended. */
  close(): Promise<void> {
    return new Promise((resolve) => {
      this.#onEmpty = resolve;
      if (this.#openCount === 0) resolve();
    });
  }

  #leave(): void {
    if (--this.#openCount === 0) this.#onEmpty?.();
  }

  #createSizeError(): RequestError {
    return new RequestError('TOO_LARGE', `the upload is over the limit of ${this.#maxUploadBytes} bytes`);
  }
}

const createBusyError = (): RequestError => new RequestError('BUSY', 'the server is full: try again shortly');

/** A pipelined response that has no socket yet emits no 'close' when the connection closes. */
function createCloseSignal({ socket }: IncomingMessage, response: ServerResponse): AbortSignal {
  const controller = new AbortController();
  const abort = (): void => {
    socket.off('close', abort);
    controller.abort('the request has ended');
  };
  socket.setMaxListeners(0).once('close', abort);
  response.once('close', abort);
  return controller.signal;
}

/** If `reserve` returns an error, the rest of the body is discarded, so that the client still gets the response. */
function readBody(
  request: IncomingMessage,
  closed: AbortSignal,
  reserve: (byteCount: number) => RequestError | null,
): Promise<Buffer> {
  const chunks: Buffer[] = [];
  const timer = setTimeout(() => request.destroy(), UPLOAD_TIMEOUT_MS);
  let progressBytes = 0;
  const { promise, resolve, reject } = Promise.withResolvers<Buffer>();
  const onData = (chunk: Buffer): void => {
    progressBytes += chunk.length;
    if (progressBytes >= MIN_PROGRESS_BYTES) {
      progressBytes = 0;
      timer.refresh();
    }
    const error = reserve(chunk.length);
    if (error) reject(error);
    else chunks.push(chunk);
  };
  const onEnd = (): void => resolve(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks));
  const onAbort = (): void => reject(new PdfError('ABORTED', 'the connection closed during the upload'));
  request.on('data', onData).once('end', onEnd);
  closed.addEventListener('abort', onAbort);
  // The listeners would keep the upload in memory for as long as the client downloads.
  return promise.finally(() => {
    clearTimeout(timer);
    request.off('data', onData).off('end', onEnd);
    closed.removeEventListener('abort', onAbort);
  });
}

/** Returns the body itself, or the one file of a multipart form. */
export async function readPdf(body: Buffer, contentType = ''): Promise<Uint8Array> {
  if (!/^multipart\/form-data/i.test(contentType)) return body;
  const form = new Response(body as Buffer<ArrayBuffer>, { headers: { 'content-type': contentType } }).formData();
  const [file, ...others] = [...(await form.catch(() => new FormData())).values()];
  if (typeof file === 'object' && others.length === 0) return file.bytes();
  throw new PdfError('BAD_OPTION', 'a form must hold one file and nothing else: options go in the query');
}
