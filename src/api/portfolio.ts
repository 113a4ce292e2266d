// A portfolio is a PDF whose content is its embedded files. Its own pages come first, and then those of each member,
// numbered consecutively. Each member is analysed as a document of its own.
import { getErrorMessage, PdfError, type Warning } from '../model/errors.ts';
import type { Budget } from '../model/limits.ts';
import type { DocumentRecord } from '../model/record.ts';
import type { PageResult, PortfolioMember, Result } from '../model/result.ts';
import type { Table } from '../model/table.ts';
import { Document, type PageOptions } from './document.ts';
import type { Page } from './page.ts';
import { PageRun, type PageRunOptions } from './page-run.ts';
import { selectPages } from './page-selection.ts';
import type { Source } from './source.ts';

/** Levels of portfolios inside portfolios, the outermost included. */
const MAX_NESTING_DEPTH = 8;
/** In all levels together. */
const MAX_MEMBER_COUNT = 10_000;

/** These concern one member. Any other error stops the whole portfolio. */
const MEMBER_ERRORS = ['NOT_A_PDF', 'DAMAGED', 'PASSWORD_REQUIRED', 'PASSWORD_WRONG'];

/** One PDF of a portfolio. */
export interface Part {
  /** Empty for the portfolio itself. */
  path: string[];
  /** Null for the portfolio itself. */
  bytes: Uint8Array | null;
  /** How many pages come before its first. */
  pageOffset: number;
  pageCount: number;
}

class Portfolio {
  readonly parts: Part[] = [];
  /** For the members that cannot be read. */
  readonly warnings: Warning[] = [];
  pageCount = 0;
  readonly #root: PageRun;
  readonly #options: PageRunOptions;
  readonly #budget: Budget;
  #memberCount = 0;
  #byteCount = 0;

  private constructor(root: PageRun, options: PageRunOptions) {
    this.#root = root;
    this.#options = options;
    this.#budget = root.document.engines.budget;
  }

  /** Decodes every member and counts its pages. The caller closes `root`. */
  static async open(root: PageRun, options: PageRunOptions): Promise<Portfolio> {
    const portfolio = new Portfolio(root, options);
    await portfolio.#addPart(root, [], null);
    return portfolio;
  }

  /** Yields the values of `read` for each part that has selected pages, which it gets as a run over those pages. */
  async *read<Value>(
    read: (run: PageRun, pages: number[]) => AsyncIterable<Value>,
  ): AsyncGenerator<[Value, Part], void> {
    const selected = new Set(selectPages(this.#options.pages, this.pageCount));
    let doneCount = 0;
    const onProgress = (): void => this.#options.onProgress?.({ done: ++doneCount, total: selected.size });
    for (const part of this.parts) {
      const pages = selectPages(undefined, part.pageCount).filter((page) => selected.has(part.pageOffset + page));
      if (pages.length === 0) continue;
      const run = part.bytes ? await this.#openMember(part.bytes) : this.#root;
      try {
        for await (const value of read(run.withOptions({ pages, onProgress }), pages)) yield [value, part];
      } catch (error) {
        // With nothing else selected, there is no result for a warning to go with.
        if (pages.length === selected.size) throw error;
        this.#skipMember(part.path, error);
      } finally {
        if (part.bytes) await run.close();
      }
    }
  }

  async #addPart(run: PageRun, path: string[], bytes: Uint8Array | null): Promise<void> {
    const { engines, catalog } = run.document;
    this.parts.push({ path, bytes, pageOffset: this.pageCount, pageCount: engines.pageCount });
    this.pageCount += engines.pageCount;
    if (!catalog.isPortfolio) return;
    if (path.length >= MAX_NESTING_DEPTH) {
      throw new PdfError('LIMIT_EXCEEDED', `portfolios are nested more than ${MAX_NESTING_DEPTH} deep`);
    }
    for (const attachment of await catalog.attachments()) {
      if (attachment.page !== null) continue;
      const memberPath = [...path, attachment.name];
      await this.#addMember(memberPath, attachment.bytes).catch((error) => this.#skipMember(memberPath, error));
    }
  }

  async #addMember(path: string[], readBytes: () => Promise<Uint8Array>): Promise<void> {
    if (++this.#memberCount > MAX_MEMBER_COUNT) {
      throw new PdfError('LIMIT_EXCEEDED', `the portfolio has more than ${MAX_MEMBER_COUNT} members`);
    }
    const bytes = await readBytes();
    this.#byteCount += bytes.length;
    if (this.#byteCount > this.#budget.limits.inputBytes) {
      throw this.#budget.exceeded('inputBytes', "the total size of the portfolio's members");
    }
    const run = await this.#openMember(bytes);
    await this.#addPart(run, path, bytes).finally(() => run.close());
  }

  /** The members share the portfolio's time limit. */
  #openMember(bytes: Uint8Array): Promise<PageRun> {
    this.#budget.check();
    const limits = { ...this.#budget.limits, timeMs: Math.max(1, this.#budget.remainingMs) };
    return PageRun.open(bytes, { ...this.#options, limits });
  }

  #skipMember(path: string[], error: unknown): void {
    if (!(error instanceof PdfError && MEMBER_ERRORS.includes(error.code))) throw error;
    const message = `${path.join('/') || 'the cover'} in the portfolio was not read: ${getErrorMessage(error)}`;
    this.warnings.push({ code: 'MEMBER_NOT_READ', page: null, message });
  }
}

function renumberWarnings(warnings: Warning[], { path, pageOffset }: Part): Warning[] {
  const prefix = path.length > 0 ? `${path.join('/')}: ` : '';
  return warnings.map(({ code, page, message }) => ({
    code,
    page: page && page + pageOffset,
    message: prefix + message,
  }));
}

const renumberTable = <T extends Table>(table: T, { pageOffset }: Part): T => ({
  ...table,
  page: table.page + pageOffset,
});

export function renumberPage<T extends PageResult>(page: T, part: Part): T {
  if (part.path.length === 0) return page;
  const member: PortfolioMember = { path: part.path, page: page.number };
  const tables = page.tables.map((table) => renumberTable(table, part));
  const renumbered = { ...page, number: page.number + part.pageOffset, tables, member };
  renumbered.fields &&= renumbered.fields.map((field) => ({
    ...field,
    page: field.page && field.page + part.pageOffset,
    widgets: field.widgets.map((widget) => ({ ...widget, page: widget.page && widget.page + part.pageOffset })),
  }));
  return renumbered;
}

/** Merges the results of `extractRun` for the parts. */
export async function extractPortfolio(
  root: PageRun,
  options: PageRunOptions,
  extractRun: (run: PageRun) => Promise<Result>,
): Promise<Result> {
  const portfolio = await Portfolio.open(root, options);
  const results = await Array.fromAsync(
    portfolio.read(async function* (run) {
      yield await extractRun(run);
    }),
  );
  if (results.length === 0)
    throw new PdfError('DAMAGED', portfolio.warnings.at(-1)?.message ?? 'no page could be read');
  return {
    formatVersion: results[0][0].formatVersion,
    pageCount: portfolio.pageCount,
    metadata: root.document.catalog.metadata,
    pages: results.flatMap(([{ pages }, part]) => pages.map((page) => renumberPage(page, part))),
    tables: results.flatMap(([{ tables }, part]) =>
      tables.map((table) => ({
        ...renumberTable(table, part),
        rowPages: table.rowPages.map((page) => page + part.pageOffset),
        parts: table.parts.map(({ page, index }) => ({ page: page + part.pageOffset, index })),
      })),
    ),
    warnings: [...portfolio.warnings, ...results.flatMap(([{ warnings }, part]) => renumberWarnings(warnings, part))],
  };
}

/** The records of each member. The cover has one only if it matches the template, or no member can be read. */
export async function extractPortfolioRecords(
  root: PageRun,
  options: PageRunOptions,
  readRecords: (run: PageRun) => Promise<DocumentRecord[]>,
): Promise<DocumentRecord[]> {
  const portfolio = await Portfolio.open(root, options);
  const found = await Array.fromAsync(
    portfolio.read(async function* (run) {
      yield* await readRecords(run);
    }),
  );
  if (found.length === 0) throw new PdfError('DAMAGED', portfolio.warnings.at(-1)?.message ?? 'no page could be read');
  const kept = found.filter(([{ diagnostics }, { bytes }]) => bytes || diagnostics[0]?.code !== 'TEMPLATE_MISMATCH');
  const records = (kept.length > 0 ? kept : found).map(([record, part]) => {
    const sources = new Set([record.sources.fields, ...record.sources.rows].flatMap((named) => Object.values(named)));
    for (const source of sources) if ('page' in source) source.page += part.pageOffset;
    const pages = record.pages.map((page) => page + part.pageOffset);
    return { ...record, pages, warnings: renumberWarnings(record.warnings, part) };
  });
  records[0].warnings.unshift(...portfolio.warnings);
  return records;
}

/** Chains the values of `streamRun` for the parts, one for each page, each as `renumber` returns it. */
export async function* streamPortfolio<Value extends { warnings: Warning[] }>(
  root: PageRun,
  options: PageRunOptions,
  streamRun: (run: PageRun) => AsyncIterable<Value>,
  renumber: (value: Value, part: Part, pageCount: number) => Value,
): AsyncGenerator<Value, void> {
  const portfolio = await Portfolio.open(root, options);
  // Each value is held back until the next, so that the last can carry the warning of a member that fails after it.
  let previous: Value | undefined;
  for await (const [value, part] of portfolio.read(streamRun)) {
    if (previous) yield previous;
    const warnings = [...portfolio.warnings.splice(0), ...renumberWarnings(value.warnings, part)];
    previous = { ...renumber(value, part, portfolio.pageCount), warnings };
  }
  if (previous) yield { ...previous, warnings: [...previous.warnings, ...portfolio.warnings] };
}

/** The selected pages, each with its number in the portfolio. A page is valid until the next one is requested. */
export async function* loadPortfolioPages(
  source: Source,
  options: PageRunOptions & PageOptions,
  onWarnings: (warnings: Warning[]) => void,
): AsyncGenerator<[page: Page, number: number], void> {
  const root = await PageRun.open(source, options);
  try {
    const portfolio = await Portfolio.open(root, options);
    const loadPages = (run: PageRun, pages: number[]) => new Document(run.document).pages({ pages, ocr: options.ocr });
    for await (const [page, part] of portfolio.read(loadPages)) {
      onWarnings(renumberWarnings(page.warnings, part));
      yield [page, page.number + part.pageOffset];
    }
    onWarnings(portfolio.warnings);
  } finally {
    await root.close();
  }
}
