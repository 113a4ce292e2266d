// All that the inspector asks of one PDF. It runs in the worker, and answers in plain data.
import { transfer } from 'comlink';
import { parseCorrections } from '../../../api/corrections.ts';
import {
  type Box,
  type Diagnostic,
  type Document,
  exportTables,
  type Layer,
  type Match,
  open,
  type Page,
  type PlacedText,
  shapesOf,
  type TableFormat,
  type Template,
  type TemplateName,
  toMappedMarkdown,
  toMarkdown,
  toXlsx,
  type Warning,
} from '../../../index.ts';
import { roundBox } from '../../../model/box.ts';
import { parseTemplateText } from '../../../model/options/records.ts';
import { listHiddenText } from './hidden-text.ts';
import { readPageTables } from './page-tables.ts';
import { type Corrections, Results } from './results.ts';

export type DocumentFormat = 'md' | 'json' | 'xlsx';

export type Hit = Pick<Match, 'page' | 'boxes'>;

export interface Found {
  matches: Hit[];
  /** The page to go on from, or null at the end. */
  next: number | null;
}

/** What the lists of the whole document show. */
export interface DocumentSummary {
  /** `page` and `box` are those of each table's first part. */
  tables: { page: number; lastPage: number; box: Box; title: string; rowCount: number; columnCount: number }[];
  diagnostics: (Diagnostic & { page: number })[];
  warnings: Warning[];
}

/** A search answers this often, so that matches show early and the next keystroke does not wait. */
const SEARCH_SLICE_MS = 60;

const toBlob = (content: string | Uint8Array): Blob => new Blob([content as BlobPart]);
const loadRecords = () => import('./records.ts');

export class Analysis {
  #results!: Results;
  #pdf!: Document;
  #lastPage: Page | undefined;

  /** Resolves to the number of pages. */
  async open(file: Blob, password: string | undefined): Promise<number> {
    const bytes = new Uint8Array(await file.arrayBuffer());
    this.#pdf = await open(bytes, { password });
    this.#results = new Results(bytes, password);
    return this.#pdf.pageCount;
  }

  setProgressListener(onProgress: (pagesRead: number) => void): void {
    this.#results.onProgress = onProgress;
  }

  /** Reads the whole document. Other calls are answered between its pages. */
  async readSummary(corrections: Corrections): Promise<DocumentSummary> {
    await this.#results.readDocument([]);
    const { tables, pages, warnings } = await this.#results.readDocument(corrections);
    return {
      tables: tables.map((table) => ({
        page: table.page,
        lastPage: table.parts[table.parts.length - 1].page,
        box: roundBox(table),
        title: table.title ?? table.rows[0].filter(Boolean).join(', '),
        rowCount: table.rows.length,
        columnCount: table.rows[0].length,
      })),
      diagnostics: pages.flatMap(({ number, diagnostics = [] }) => diagnostics.map((it) => ({ ...it, page: number }))),
      warnings,
    };
  }

  /** The page's size, warnings and hidden text, and the words that the pointer can be over. */
  async readSheet(number: number) {
    const page = await this.#loadPage(number);
    const { width, height } = page;
    const warnings = [...this.#pdf.warnings, ...page.warnings];
    return { number, width, height, warnings, words: page.words(), hidden: listHiddenText(page.chars()) };
  }

  async readPage(number: number, corrections: Corrections) {
    const slice = await this.#results.readPage(number, corrections);
    return { result: slice.pages[0], markdown: toMappedMarkdown(slice) };
  }

  async renderPage(number: number, scale: number) {
    const { data, width, height, warnings } = await (await this.#loadPage(number)).render({ scale, format: 'rgba' });
    const pixels = new Uint8ClampedArray(data.buffer as ArrayBuffer, data.byteOffset, data.length);
    const bitmap = await createImageBitmap(new ImageData(pixels, width, height));
    return transfer({ bitmap, warnings }, [bitmap]);
  }

  /** The blocks, cells and tables are those of the result, so they follow `corrections`. */
  async findShapes(number: number, layers: Layer[], corrections: Corrections) {
    const page = await this.#loadPage(number);
    if (page.warnings.some(({ code }) => code === 'PAGE_FAILED')) return layers.map(() => []);
    const result = await this.#results.readPage(number, corrections);
    return layers.map((layer) => shapesOf(page, layer, { result }));
  }

  readPageTables(number: number, corrections: Corrections) {
    return readPageTables(this.#results, number, corrections);
  }

  parseCorrections(input: unknown) {
    return parseCorrections(input);
  }

  async readFields(number: number) {
    const page = await this.#loadPage(number);
    // The data of a dynamic XFA form lies on no page, so it is shown with the first.
    const unplaced = number === 1 && this.#pdf.formType === 'xfa-dynamic' ? await this.#pdf.fields() : [];
    return {
      fields: [...page.fields(), ...unplaced.filter((field) => field.page === null)],
      pairs: page.pairs(),
      checkboxes: page.checkboxes(),
    };
  }

  async readRecords(template: TemplateName | Template) {
    return (await loadRecords()).readCheckedRecords(this.#results, template);
  }

  /** Throws BAD_OPTION unless `json` is the text of a valid template. */
  async parseTemplate(json: string): Promise<Template> {
    return (await import('../../../analysis/records/template-schema.ts')).parseTemplate(parseTemplateText(json));
  }

  async inferField(page: number, label: string | null, value: PlacedText) {
    return (await loadRecords()).inferField(this.#results, page, label, value);
  }

  /** Searches from a page for a short while. */
  async searchPages(query: string, from: number): Promise<Found> {
    const deadline = performance.now() + SEARCH_SLICE_MS;
    const found: Hit[][] = [];
    for await (const page of this.#pdf.pages({ pages: `${from}-` })) {
      found.push(page.search(query).map(({ boxes }) => ({ page: page.number, boxes })));
      if (performance.now() > deadline) break;
    }
    const next = from + found.length;
    return { matches: found.flat(), next: next > this.#pdf.pageCount ? null : next };
  }

  /** `index` is in the document's joined tables. A workbook has typed numbers, which it shows as they are printed. */
  async exportTable(index: number, format: TableFormat, corrections: Corrections): Promise<Blob> {
    return toBlob(
      await exportTables((await this.#results.readDocument(corrections)).tables[index], format, {
        numbers: format === 'xlsx',
      }),
    );
  }

  async exportDocument(format: DocumentFormat, corrections: Corrections): Promise<Blob> {
    const result = await this.#results.readDocument(corrections);
    if (format === 'md') return toBlob(toMarkdown(result));
    if (format === 'json') return toBlob(JSON.stringify(result));
    if (result.tables.length === 0) throw new Error('No table was found in this document.');
    return toBlob(await toXlsx(result.tables, { numbers: true }));
  }

  async exportLedger(fileName: string, template: TemplateName | Template, format: 'csv' | 'xlsx'): Promise<Blob> {
    return toBlob(await (await loadRecords()).exportLedger(this.#results, fileName, template, format));
  }

  /** `pages` gives a blank page, with a warning, for one that cannot be read. */
  async #loadPage(number: number): Promise<Page> {
    if (this.#lastPage?.number === number) return this.#lastPage;
    const page = (await this.#pdf.pages({ pages: number }).next()).value as Page;
    this.#lastPage = page;
    return page;
  }
}

export type Sheet = Awaited<ReturnType<Analysis['readSheet']>>;
