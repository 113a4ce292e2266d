import { statSync } from 'node:fs';
import { writeAtomically } from '#platform/output';
import type { Warning } from '../../model/errors.ts';
import type { Format } from './formats.ts';
import type { FormatOptions } from './options.ts';
import { ConverterPool, type PoolOptions } from './pool.ts';

/** One file of a batch. Paths are absolute. */
export interface FileJob {
  input: string;
  output: string;
  format: Format;
  options: FormatOptions;
  /** Differs whenever the input or the options do. */
  recipe: string;
}

export interface FileOutcome {
  bytes: number;
  warnings: Warning[];
}

/** Where the files of a batch are converted: on this machine, or through a queue. */
export interface Runner {
  /** How many jobs to have under way. */
  readonly width: number;
  /** Resolves once the output is in place. `fileCount` is the size of the batch. */
  run(job: FileJob, fileCount: number): Promise<FileOutcome>;
  /** Jobs that are under way reject. */
  close(): Promise<void>;
}

export class LocalRunner implements Runner {
  readonly width: number;
  readonly pool: ConverterPool;
  readonly #threads: number | undefined;

  constructor(options: PoolOptions) {
    this.#threads = options.threads;
    this.pool = new ConverterPool(options);
    // While one output is being written, its converter already has the next file.
    this.width = 2 * this.pool.size;
  }

  async run({ input, output, format, options }: FileJob, fileCount: number): Promise<FileOutcome> {
    // With fewer files than cores, the spare ones help with the pages.
    const threads = fileCount === 1 ? this.#threads : Math.max(1, Math.floor(this.pool.size / fileCount));
    const stop = new AbortController();
    const { body, summary } = await this.pool.run({ source: input, operation: format, options, threads }, stop.signal);
    await writeAtomically(output, body).catch((error) => {
      stop.abort();
      throw error;
    });
    return { bytes: statSync(output).size, warnings: summary.warnings };
  }

  close(): Promise<void> {
    return this.pool.close();
  }
}
