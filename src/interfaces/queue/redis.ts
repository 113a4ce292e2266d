import type { Redis as Connection } from 'ioredis';
import { getErrorMessage, PdfError } from '../../model/errors.ts';
import { WORKER_OPTIONS } from '../../model/options/services.ts';
import type { Failure } from '../batch/failure.ts';
import type { FileJob, FileOutcome } from '../batch/runner.ts';

export interface QueueOptions {
  /** `redis://` or `rediss://`. */
  url: string;
  /** Batches and workers meet on the queue of this name; `pdfquarry` by default. */
  name?: string;
}

export interface JobData extends FileJob {
  formatVersion: number;
}

/** An error in the file is a result. A job fails only if a retry might succeed. */
export type JobResult = FileOutcome | { failure: Failure };

/**
 * Connects, and returns what `create` builds on the connection. Any failure closes the connection, which would keep
 * the process alive. After that, a lost connection is reopened, and commands wait for it.
 */
export async function openQueue<T>(
  { url, name = WORKER_OPTIONS.name.default }: QueueOptions,
  create: (bullmq: typeof import('bullmq'), name: string, connection: Connection) => Promise<T>,
): Promise<T> {
  // Messages omit the URL, which may hold a password.
  const { protocol = '', host, pathname = '' } = URL.parse(url) ?? {};
  if (!/^rediss?:$/.test(protocol) || !/^\/?\d*$/.test(pathname) || !url.includes('//')) {
    throw new PdfError(
      'BAD_OPTION',
      'the queue must be a URL of the form redis://HOST:PORT or redis://HOST:PORT/DATABASE_NUMBER',
    );
  }
  const [bullmq, { Redis }] = await Promise.all([import('bullmq'), import('ioredis')]).catch((cause) => {
    throw new PdfError('BAD_OPTION', 'a queue needs two more packages: npm install bullmq ioredis', { cause });
  });
  const connection = new Redis(url, { maxRetriesPerRequest: null, lazyConnect: true });
  let connectionError: unknown;
  connection.on('error', (error) => {
    connectionError = error;
  });
  try {
    await connection.connect();
  } catch (error) {
    connection.disconnect();
    throw new PdfError('IO_ERROR', `cannot reach Redis at ${host}: ${getErrorMessage(connectionError ?? error)}`);
  }
  try {
    // If its own SELECT fails, ioredis only emits an error, and continues in database 0.
    if (connection.options.db !== 0) await connection.select(connection.options.db ?? 0);
    return await create(bullmq, name, connection);
  } catch (cause) {
    connection.disconnect();
    const target = `database ${connection.options.db} of Redis at ${host}`;
    throw new PdfError('IO_ERROR', `cannot open the queue in ${target}: ${getErrorMessage(cause)}`, { cause });
  }
}

/** Waits until `client` is connected. On failure, closes the connections that it opened. */
export async function waitUntilReady(client: {
  waitUntilReady(): Promise<unknown>;
  close(): Promise<void>;
}): Promise<void> {
  try {
    await client.waitUntilReady();
  } catch (error) {
    await client.close().catch(() => {});
    throw error;
  }
}
