import type { Match } from '../../analysis/text/search.ts';
import { toRegExp } from '../../analysis/text/search.ts';
import { type Document, open } from '../../api/document.ts';
import { type ExtractOptions, extract, extractPages } from '../../api/extract.ts';
import { selectPages } from '../../api/page-selection.ts';
import { streamPageTexts } from '../../api/page-texts.ts';
import { readRecords } from '../../api/records.ts';
import type { Warning } from '../../model/errors.ts';
import type { Limits } from '../../model/limits.ts';
import { toOcrSetting } from '../../model/options/flat-ocr.ts';
import { CHUNK_OPTIONS, CSV_OPTIONS } from '../../model/options/output.ts';
import { TEXT_OPTIONS } from '../../model/options/page.ts';
import { EXTRACT_OPTIONS } from '../../model/options/reading.ts';
import { parseTemplateText } from '../../model/options/records.ts';
import { pickOptions } from '../../model/options/spec.ts';
import type { Result } from '../../model/result.ts';
import { exportTables, toChunks, toHtml, toMarkdown } from '../../output/public.ts';
import type { Operation } from './formats.ts';
import { type OperationOptions, pickMarkupOptions } from './options.ts';

/** Settings of the machine that converts, which no client of a server or a queue may choose. */
export interface HostSettings {
  limits?: Partial<Limits>;
  /** The directory of Tesseract's .traineddata files. */
  ocrData?: string;
}

export interface Task extends HostSettings {
  /** A path or the bytes. */
  source: string | Uint8Array;
  /** `result` streams what `extract` returns as JSON values: first without its pages, then each page. */
  operation: Operation | 'result';
  /** Already checked. */
  options: OperationOptions;
  /** For its pages. Undefined leaves the choice to `extract`. */
  threads: number | undefined;
  reportsProgress?: boolean;
}

export interface Summary {
  /** Of the whole document, whichever pages were read. Null for a stream of pages. */
  pageCount: number | null;
  warnings: Warning[];
}

export interface Progress {
  done: number;
  total: number;
}

type Output = string | Uint8Array | AsyncIterable<string>;

const writeJsonLine = (value: unknown): string => `${JSON.stringify(value)}\n`;

/** The one way from a PDF to an output, for batches, the queue, the server and MCP. */
export class Conversion {
  /** Complete once the output has been read. */
  readonly summary: Summary = { pageCount: null, warnings: [] };
  readonly #task: Task;
  readonly #reading: ExtractOptions;

  constructor(task: Task, onProgress: (progress: Progress) => void) {
    const { options, limits, threads, ocrData } = task;
    this.#task = task;
    this.#reading = {
      ...pickOptions(options, EXTRACT_OPTIONS),
      limits,
      threads,
      onProgress,
      ocr: toOcrSetting(options, ocrData),
    };
  }

  async output(): Promise<Output> {
    const { operation, options } = this.#task;
    switch (operation) {
      case 'markdown':
        return toMarkdown(await this.#extract(), pickMarkupOptions(options));
      case 'html':
        return toHtml(await this.#extract(), pickMarkupOptions(options));
      case 'json':
        return writeJsonLine(await this.#extract());
      case 'tables':
        return writeJsonLine((await this.#extract()).tables);
      case 'csv':
      case 'xlsx':
        return exportTables(await this.#extract(), operation, pickOptions(options, CSV_OPTIONS));
      case 'chunks':
        return writeJsonLine(toChunks(await this.#extract(), pickOptions(options, CHUNK_OPTIONS)));
      case 'result':
        return this.#resultParts();
      case 'ndjson':
        return this.#pageLines();
      case 'text':
        return this.#text();
      case 'fields':
        return this.#withDocument(async (pdf) => writeJsonLine(await pdf.fields()));
      case 'records':
        return this.#readRecords();
      case 'search':
        return this.#withDocument(async (pdf) => writeJsonLine(await this.#search(pdf)));
      case 'image':
        return this.#withDocument((pdf) => this.#image(pdf));
    }
  }

  #warn(warnings: readonly Warning[]): void {
    for (const warning of warnings) this.summary.warnings.push(warning);
  }

  async #extract(): Promise<Result> {
    const result = await extract(this.#task.source, this.#reading);
    this.summary.pageCount = result.pageCount;
    this.#warn(result.warnings);
    return result;
  }

  /** A long document's JSON is more than one string can hold. */
  async *#resultParts(): AsyncIterable<string> {
    const result = await this.#extract();
    yield writeJsonLine({ ...result, pages: [] });
    for (const page of result.pages) yield writeJsonLine(page);
  }

  async #readRecords(): Promise<string> {
    const template = parseTemplateText(this.#task.options.template ?? '');
    const { records, pageCount } = await readRecords(this.#task.source, template, this.#reading);
    this.summary.pageCount = pageCount;
    for (const { warnings } of records) this.#warn(warnings);
    return writeJsonLine(records);
  }

  async *#pageLines(): AsyncIterable<string> {
    for await (const page of extractPages(this.#task.source, this.#reading)) {
      this.#warn(page.warnings);
      yield writeJsonLine(page);
    }
  }

  async #withDocument(read: (pdf: Document) => Promise<Output>): Promise<Output> {
    const pdf = await open(this.#task.source, this.#reading);
    this.summary.pageCount = pdf.pageCount;
    return read(pdf).finally(() => {
      this.#warn(pdf.warnings);
      return pdf.close();
    });
  }

  async #text(): Promise<string> {
    const texts: string[] = [];
    for await (const page of streamPageTexts(this.#task.source, {
      ...this.#reading,
      ...pickOptions(this.#task.options, TEXT_OPTIONS),
    })) {
      this.summary.pageCount = page.pageCount;
      this.#warn(page.warnings);
      texts.push(`${page.text}\n`);
    }
    return texts.join('\f\n');
  }

  async #search(pdf: Document): Promise<Match[]> {
    const { query = '', regex, matchCase, wholeWord, maxResults = Infinity } = this.#task.options;
    const pattern = regex ? toRegExp(query, matchCase) : query;
    const matches: Match[] = [];
    const total = selectPages(this.#reading.pages, pdf.pageCount).length;
    let done = 0;
    for await (const page of pdf.pages(this.#reading)) {
      this.#reading.onProgress?.({ done: ++done, total });
      this.#warn(page.warnings);
      for (const match of page.search(pattern, { matchCase, wholeWord })) {
        if (matches.push(match) === maxResults) return matches;
      }
    }
    return matches;
  }

  async #image(pdf: Document): Promise<Uint8Array> {
    const { page = 1, dpi } = this.#task.options;
    const { data, warnings } = await (await pdf.page(page)).render({ dpi, format: 'png' });
    this.#warn(warnings);
    return data;
  }
}
