import { type ChildProcess, fork } from 'node:child_process';
import { PdfError } from '../../model/errors.ts';
import type { Progress, Summary, Task } from './convert.ts';
import type { Failure } from './failure.ts';

/** The last message of a task has a summary or a failure. After any other, the process waits for 'more'. */
export type Message = { data: Uint8Array; summary?: Summary } | { failure: Failure };

/** The rest is for buffers, code and PDFium. It makes V8 collect garbage before the watchdog would step in. */
const HEAP_RATIO = 0.75;

/** Most of a document's objects then die before they are first copied. */
const SEMI_SPACE_FLAG = '--min-semi-space-size=16';

const MAX_STDERR_LENGTH = 4096;

/** A process that converts one file at a time. Unlike a thread, it can crash or be killed without affecting its parent. */
export class Converter {
  /** Why it is no longer running. */
  endReason: PdfError | null = null;
  onEnd: (() => void) | null = null;
  onProgress: ((progress: Progress) => void) | undefined;
  completedTaskCount = 0;
  readonly exited: Promise<void>;
  readonly #child: ChildProcess;
  #pendingRequest: { resolve(message: Message): void; reject(error: PdfError): void } | null = null;

  constructor(file: string, memoryMb: number) {
    const heapLimit = `--max-old-space-size=${Math.ceil(memoryMb * HEAP_RATIO)}`;
    this.#child = fork(file, [String(memoryMb * 2 ** 20)], {
      execArgv: [heapLimit, SEMI_SPACE_FLAG],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    let stderr = '';
    this.#child.stderr?.on('data', (chunk) => {
      if (stderr.length < MAX_STDERR_LENGTH) stderr += chunk;
    });
    this.#child.on('message', (message: Message | Progress) => {
      if ('done' in message) this.onProgress?.(message);
      else this.#pendingRequest?.resolve(message);
    });
    this.exited = new Promise((resolve) => {
      const onExit = (cause: unknown): void => {
        this.kill(
          /out of memory/i.test(stderr)
            ? new PdfError('LIMIT_EXCEEDED', `the file needs more than the memory limit (${memoryMb} MB)`)
            : new PdfError('IO_ERROR', `the converter process ended (${cause})`, { cause: stderr }),
        );
        resolve();
      };
      this.#child.on('error', onExit).on('close', (code, signal) => onExit(signal ?? `exit code ${code}`));
    });
  }

  sendRequest(request: Task | 'more'): Promise<Message> {
    return new Promise((resolve, reject) => {
      if (this.endReason) return reject(this.endReason);
      this.#pendingRequest = { resolve, reject };
      // When sending fails the process has ended, and 'close' tells why.
      this.#child.send(request, () => {});
    });
  }

  kill(reason: PdfError): void {
    this.endReason ??= reason;
    this.#child.kill('SIGKILL');
    this.#pendingRequest?.reject(this.endReason);
    this.onEnd?.();
  }
}
