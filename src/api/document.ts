import { findAllFields } from '../analysis/forms/index.ts';
import type { OcrSetting } from '../analysis/ocr/index.ts';
import type { Match, SearchOptions } from '../analysis/text/search.ts';
import type { EngineOptions } from '../engines/selection/index.ts';
import type { Warning } from '../model/errors.ts';
import { Budget, type Limits } from '../model/limits.ts';
import { MATCH_OPTIONS } from '../model/options/page.ts';
import { OpenDocument } from './open-document.ts';
import { checkReadingOptions } from './options.ts';
import { Page } from './page.ts';
import { checkPageNumber, type PageSelection, selectPages } from './page-selection.ts';
import { type Source, toByteSource } from './source.ts';

export interface OpenOptions extends EngineOptions {
  signal?: AbortSignal;
  limits?: Partial<Limits>;
}

export interface PageOptions {
  /** Off by default here, and on in `extract`. */
  ocr?: OcrSetting;
}

export interface PagesOptions extends PageOptions {
  pages?: PageSelection;
}

/** Opens a PDF for reading page by page. Close it when done, or declare it with `await using`. */
export async function open(source: Source, options: OpenOptions = {}): Promise<Document> {
  checkReadingOptions(options);
  const budget = new Budget(options.limits, options.signal);
  return new Document(await OpenDocument.open(await toByteSource(source, budget), options, budget));
}

export class Document {
  readonly pageCount: number;
  /** Its content is its attachments, and its pages only a cover. `extract` reads the attachments too. */
  readonly isPortfolio: boolean;
  readonly #document: OpenDocument;
  readonly #warnings: Warning[];

  /** @internal */
  constructor(document: OpenDocument) {
    this.#document = document;
    this.pageCount = document.engines.pageCount;
    this.isPortfolio = document.catalog.isPortfolio;
    this.#warnings = document.engines.warnings;
  }

  get #catalog() {
    this.#document.checkOpen();
    return this.#document.catalog;
  }

  /** Warnings about the whole file. Each page has its own. */
  get warnings(): Warning[] {
    if (!this.isPortfolio) return [...this.#warnings];
    const message = 'only the cover of this portfolio is open; its members are its attachments';
    return [...this.#warnings, { code: 'MEMBER_NOT_READ', page: null, message }];
  }

  get metadata() {
    return this.#catalog.metadata;
  }

  get version() {
    return this.#catalog.version;
  }

  get permissions() {
    return this.#catalog.permissions;
  }

  get formType() {
    return this.#catalog.formType;
  }

  /** The number printed on a page, such as `iv`, when the file gives one. */
  pageLabel(number: number): string | null {
    checkPageNumber(number, this.pageCount);
    return this.#catalog.pageLabel(number);
  }

  /** Pages are not kept: each call reads the page again. */
  async page(number: number, options: PageOptions = {}): Promise<Page> {
    checkReadingOptions(options);
    return new Page(this.#document, await this.#document.content(number, options.ocr));
  }

  /** One page at a time. A page that cannot be read is empty and has the warning PAGE_FAILED. */
  async *pages(options: PagesOptions = {}): AsyncGenerator<Page, void> {
    checkReadingOptions(options);
    const { pages, ocr } = options;
    for (const number of selectPages(pages, this.pageCount)) {
      yield new Page(this.#document, await this.#document.contentOrBlank(number, ocr));
    }
  }

  async search(query: string | RegExp, options: Omit<SearchOptions, 'start'> & PagesOptions = {}): Promise<Match[]> {
    checkReadingOptions(options, MATCH_OPTIONS);
    const { matchCase, wholeWord, ...reading } = options;
    const matches: Match[][] = [];
    for await (const page of this.pages(reading)) matches.push(page.search(query, { matchCase, wholeWord }));
    return this.#document.resolveUnlessAborted(matches.flat());
  }

  /** The bookmarks as a tree. */
  async outline() {
    return this.#document.resolveUnlessAborted(this.#catalog.outline());
  }

  /** The bookmarks in order, each with its level. */
  async flatOutline() {
    return this.#document.resolveUnlessAborted(structuredClone(this.#catalog.flatOutline()));
  }

  async attachments() {
    return this.#document.resolveUnlessAborted(this.#catalog.attachments(() => this.#document.checkOpen()));
  }

  /** Every interactive field, and the data of an XFA form. */
  async fields() {
    const fields = findAllFields(this.#catalog, (number) => this.#document.contentOrBlank(number));
    return this.#document.resolveUnlessAborted(fields);
  }

  close(): Promise<void> {
    return this.#document.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}
