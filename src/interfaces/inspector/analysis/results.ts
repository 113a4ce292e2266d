// The results of one PDF, with and without corrections. They come from `extract`, so they are those of the CLI.
import { planCorrections } from '../../../api/corrections.ts';
import { type ExtractOptions, extract, PdfError, type Result, type TableCorrection } from '../../../index.ts';

export type Corrections = readonly TableCorrection[];

interface Reading {
  /** The corrections as JSON. */
  key: string;
  promise: Promise<Result>;
  result?: Result;
  controller: AbortController;
}

export class Results {
  onProgress: (pagesRead: number) => void = () => {};
  readonly bytes: Uint8Array;
  /** A browser has no OCR. */
  readonly options: ExtractOptions;
  #uncorrected: Reading | undefined;
  #corrected: Reading | undefined;
  #preview: { key: string; promise: Promise<Result> } | undefined;

  constructor(bytes: Uint8Array, password: string | undefined) {
    this.bytes = bytes;
    this.options = { password, ocr: false };
  }

  /** A call with other corrections stops this reading, which then resolves to the result of that call. */
  async readDocument(corrections: Corrections): Promise<Result> {
    if (corrections.length === 0) {
      this.#uncorrected ??= this.#startReading([], { onProgress: ({ done }) => this.onProgress(done) });
      return this.#uncorrected.promise;
    }
    if (this.#corrected?.key !== JSON.stringify(corrections)) {
      this.#corrected?.controller.abort();
      this.#corrected = this.#startReading(corrections, { corrections });
    }
    for (;;) {
      try {
        return await this.#corrected.promise;
      } catch (error) {
        if (!(error instanceof PdfError && error.code === 'ABORTED')) throw error;
      }
    }
  }

  /** Undefined until `readDocument` has finished with these corrections. */
  findDocument(corrections: Corrections): Result | undefined {
    const key = JSON.stringify(corrections);
    return [this.#uncorrected, this.#corrected].find((reading) => reading?.key === key)?.result;
  }

  /** A result with one page. Until the whole document is read, it rests on the evidence of that page. */
  async readPage(number: number, corrections: Corrections): Promise<Result> {
    const whole = this.findDocument(corrections);
    if (whole) return { ...whole, pages: [whole.pages[number - 1]], tables: [] };
    const edits = corrections.length > 0 ? planCorrections(corrections, await this.readDocument([])).get(number) : [];
    const own = edits?.map(({ changes, tableIndexes }) =>
      changes.area ? changes : { ...changes, table: tableIndexes[0] + 1 },
    );
    const key = JSON.stringify([number, own]);
    if (this.#preview?.key !== key) {
      const options = { ...this.options, pages: number, corrections: own?.length ? own : undefined };
      this.#preview = { key, promise: extract(this.bytes, options) };
    }
    return this.#preview.promise;
  }

  #startReading(corrections: Corrections, options: ExtractOptions): Reading {
    const controller = new AbortController();
    const promise = extract(this.bytes, { ...this.options, ...options, signal: controller.signal }).then((result) => {
      reading.result = result;
      return result;
    });
    const reading: Reading = { key: JSON.stringify(corrections), promise, controller };
    return reading;
  }
}
