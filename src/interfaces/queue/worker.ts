import { PdfError } from '../../model/errors.ts';
import { checkOptions } from '../../model/option-checks.ts';
import { WORKER_OPTIONS } from '../../model/options/services.ts';
import { toFailure } from '../batch/failure.ts';
import { FORMATS } from '../batch/formats.ts';
import { BATCH_FORMAT_VERSION } from '../batch/journal.ts';
import { parseOperationOptions } from '../batch/options.ts';
import type { PoolOptions } from '../batch/pool.ts';
import { LocalRunner } from '../batch/runner.ts';
import { type JobData, type JobResult, openQueue, type QueueOptions, waitUntilReady } from './redis.ts';

export interface WorkerOptions extends QueueOptions, PoolOptions {
  /** For encrypted files. It stays on this machine. */
  password?: string;
  /** The jobs of a worker that has been silent this long go to others; 30 seconds by default. */
  leaseMs?: number;
  /** Called on Redis errors. Lost connections are reopened. */
  onError?: (error: Error) => void;
}

export interface QueueWorker {
  /** Finishes the active jobs, and takes no more. */
  close(): Promise<void>;
}

/** Files are converted in other processes, so it is hardly ever a job's own fault that its worker died. */
const MAX_STALLED_COUNT = 5;

/** Takes files from a queue and converts them, until it is closed. */
export async function startWorker(options: WorkerOptions): Promise<QueueWorker> {
  checkOptions(options, WORKER_OPTIONS);
  const { password, leaseMs = WORKER_OPTIONS.leaseMs.default, onError = () => {} } = options;
  // Redis rejects an expiry that is not an integer.
  const lockDuration = Math.round(leaseMs);
  const runner = new LocalRunner(options);
  return openQueue(options, async (bullmq, name, connection) => {
    const worker = new bullmq.Worker<JobData, JobResult>(name, ({ data }) => runJob(data, runner, password), {
      connection,
      concurrency: runner.pool.size,
      lockDuration,
      stalledInterval: lockDuration,
      maxStalledCount: MAX_STALLED_COUNT,
    });
    worker.on('error', onError);
    await waitUntilReady(worker);
    return {
      async close() {
        await worker.close();
        await runner.close();
        connection.disconnect();
      },
    };
  });
}

async function runJob(job: JobData, runner: LocalRunner, password: string | undefined): Promise<JobResult> {
  if (job.formatVersion !== BATCH_FORMAT_VERSION) throw new Error('the job is from another release of pdfquarry');
  try {
    if (!Object.hasOwn(FORMATS, job.format) || !job.output.endsWith(FORMATS[job.format].extension)) {
      throw new PdfError('BAD_OPTION', `a worker does not write ${job.format} to ${job.output}`);
    }
    return await runner.run(
      { ...job, options: parseOperationOptions(job.format, { ...job.options, password }) },
      Infinity,
    );
  } catch (error) {
    const failure = toFailure(error);
    // Shared storage may be late, or missing on this machine only.
    if (failure.code === 'IO_ERROR' || failure.code === 'FILE_NOT_FOUND') throw error;
    return { failure };
  }
}
