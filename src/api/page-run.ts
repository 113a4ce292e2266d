import { yieldAndCheck } from '../engines/reader/checkpoint.ts';
import type { ByteSource } from '../model/byte-source.ts';
import { PdfError, type Warning } from '../model/errors.ts';
import { Budget } from '../model/limits.ts';
import type { OpenOptions } from './document.ts';
import { OpenDocument } from './open-document.ts';
import { type PageSelection, selectPages } from './page-selection.ts';
import { PAGE_TASKS, type PageTasks } from './page-tasks.ts';
import { type Source, toByteSource } from './source.ts';
import { distributePages } from './workers/distribute.ts';

export interface PageRunOptions extends OpenOptions {
  pages?: PageSelection;
  /** The maximum number of threads, counting the caller's: 8 by default, and never more than one for each core. */
  threads?: number;
  /** Called after each page. */
  onProgress?: (progress: { done: number; total: number }) => void;
}

/** One pass over the selected pages of a document. */
export class PageRun {
  readonly document: OpenDocument;
  readonly #source: Source;
  readonly #bytes: ByteSource;
  readonly #options: PageRunOptions;
  readonly #workerWarnings: Warning[] = [];
  readonly #taken = new Set<string>();

  private constructor(document: OpenDocument, source: Source, bytes: ByteSource, options: PageRunOptions) {
    this.document = document;
    this.#source = source;
    this.#bytes = bytes;
    this.#options = options;
  }

  static async open(source: Source, options: PageRunOptions): Promise<PageRun> {
    const budget = new Budget(options.limits, options.signal);
    const bytes = await toByteSource(source, budget);
    return new PageRun(await OpenDocument.open(bytes, options, budget), source, bytes, options);
  }

  /** Another pass over the same open document. */
  withOptions(options: PageRunOptions): PageRun {
    return new PageRun(this.document, this.#source, this.#bytes, { ...this.#options, ...options });
  }

  /** The task's value for each page, in order. At most `ahead` of them wait. Fails at the end if no page was read. */
  async *each<Name extends keyof PageTasks>(
    task: Name,
    taskOptions: PageTasks[Name]['options'],
    ahead: number,
  ): AsyncGenerator<PageTasks[Name]['value'], void> {
    const merged: PageRunOptions & { recognize?: unknown } = { ...taskOptions, ...this.#options };
    const { pages, threads, onProgress, signal: _, recognize: __, ...plainOptions } = merged;
    const { budget, pageCount } = this.document.engines;
    const numbers = selectPages(pages, pageCount);
    const values = distributePages({
      task,
      options: plainOptions,
      numbers,
      threads,
      ahead,
      engines: this.document.engines,
      bytes: this.#bytes,
      path: this.#source instanceof URL || typeof this.#source === 'string' ? this.#source : null,
      run: (number) => PAGE_TASKS[task](this.document, number, taskOptions),
      onWarning: (warning) => this.#workerWarnings.push(warning),
    });
    let done = 0;
    let firstFailure: Warning | undefined;
    let anyRead = false;
    for await (const value of values) {
      const failure = value.warnings.find((warning) => warning.code === 'PAGE_FAILED');
      firstFailure ??= failure;
      anyRead ||= !failure;
      onProgress?.({ done: ++done, total: numbers.length });
      await yieldAndCheck(budget);
      yield value;
    }
    if (budget.signal?.aborted) budget.check();
    if (firstFailure && !anyRead) throw new PdfError('DAMAGED', firstFailure.message);
  }

  /** The warnings about the whole document that have come up, on any thread, since the last call. */
  takeWarnings(): Warning[] {
    return [...this.document.engines.warnings, ...this.#workerWarnings.splice(0)].filter(({ code, message }) => {
      const key = `${code} ${message}`;
      return !this.#taken.has(key) && this.#taken.add(key);
    });
  }

  close(): Promise<void> {
    return this.document.close();
  }
}
