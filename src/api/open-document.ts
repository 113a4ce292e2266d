import { Catalog } from '../analysis/catalog/index.ts';
import { hideSymbolsUnderFields } from '../analysis/forms/index.ts';
import { type OcrSetting, withOcr } from '../analysis/ocr/index.ts';
import { loadBidi, needsBidi } from '../analysis/text/bidi.ts';
import { diagnose } from '../analysis/text/diagnosis.ts';
import { hasMathematics, loadFormulaRecognizer } from '../analysis/text/formula-loader.ts';
import { PageContent } from '../analysis/text/page-content.ts';
import { markStrikethrough } from '../analysis/text/strikethrough.ts';
import { markHidden } from '../analysis/text/visibility.ts';
import { yieldAndCheck } from '../engines/reader/checkpoint.ts';
import { type EngineOptions, Engines } from '../engines/selection/index.ts';
import type { ByteSource } from '../model/byte-source.ts';
import { type ErrorCode, getErrorMessage, PdfError } from '../model/errors.ts';
import type { Budget } from '../model/limits.ts';
import type { PageModel } from '../model/page.ts';
import { checkPageNumber } from './page-selection.ts';
import { retainShapeSamples } from './shape-samples.ts';

/** These stop the whole document. Any other failure costs only its page. */
const FATAL: readonly ErrorCode[] = ['ABORTED', 'TIMEOUT', 'LIMIT_EXCEEDED', 'CLOSED', 'BAD_OPTION', 'IO_ERROR'];

export const isFatal = (error: unknown): boolean => error instanceof PdfError && FATAL.includes(error.code);

/** The parts of an open document, which Document, Page and `extract` share. */
export class OpenDocument {
  readonly catalog: Catalog;
  readonly #engines: Engines;
  #closed = false;

  private constructor(engines: Engines) {
    this.#engines = engines;
    this.catalog = new Catalog(engines);
  }

  /** Owns `source`, and closes it if it cannot be opened. */
  static async open(source: ByteSource, options: EngineOptions, budget: Budget): Promise<OpenDocument> {
    try {
      budget.check();
      retainShapeSamples();
      const engines = await Engines.open(source, options, budget);
      await yieldAndCheck(budget).catch(async (error) => {
        await engines.close();
        throw error;
      });
      return new OpenDocument(engines);
    } catch (error) {
      source.close();
      throw toTypedError(error);
    }
  }

  get engines(): Engines {
    this.checkOpen();
    return this.#engines;
  }

  checkOpen(): void {
    if (this.#closed) throw new PdfError('CLOSED', 'the document is closed');
  }

  /** Resolves to `result`, unless the document was aborted or timed out while it was computed. */
  async resolveUnlessAborted<T>(result: T | Promise<T>): Promise<T> {
    const value = await result;
    await yieldAndCheck(this.#engines.budget);
    return value;
  }

  async content(number: number, ocr: OcrSetting = false): Promise<PageContent> {
    checkPageNumber(number, this.engines.pageCount);
    await yieldAndCheck(this.engines.budget);
    const { engines } = this;
    try {
      const drawn = await examinePage(await engines.loadPage(number), engines);
      markStrikethrough(drawn, this.catalog.findStrikeOutAreas(drawn));
      const shown = this.catalog.withoutPlaceholder(drawn);
      const model = ocr && shown === drawn ? await withOcr(engines, shown, ocr) : shown;
      if (needsBidi()) await loadBidi();
      const formulaRecognizer = hasMathematics(model)
        ? await loadFormulaRecognizer(await this.catalog.findTaggedFormulas(model))
        : null;
      await yieldAndCheck(engines.budget);
      return new PageContent(model, this.catalog, formulaRecognizer);
    } catch (error) {
      throw toTypedError(error);
    }
  }

  /** A page that cannot be read comes back empty, with the warning PAGE_FAILED. */
  async contentOrBlank(number: number, ocr?: OcrSetting): Promise<PageContent> {
    try {
      return await this.content(number, ocr);
    } catch (error) {
      return this.blankContent(number, error);
    }
  }

  /** What stands in for a page after `error`. An error that concerns more than the page is thrown again. */
  blankContent(number: number, error: unknown): PageContent {
    if (isFatal(error)) throw error;
    const model = this.engines.blankPage(number);
    model.warnings.push({
      code: 'PAGE_FAILED',
      page: number,
      message: `cannot read the page: ${getErrorMessage(error)}`,
    });
    return new PageContent(model);
  }

  async close(): Promise<void> {
    if (this.#closed) return;
    this.#closed = true;
    await this.#engines.close();
  }
}

async function examinePage(model: PageModel, engines: Engines): Promise<PageModel> {
  await markHidden(model, engines);
  hideSymbolsUnderFields(model);
  for (const warning of diagnose(model)) model.warnings.push(warning);
  return model;
}

const toTypedError = (error: unknown): PdfError =>
  error instanceof PdfError
    ? error
    : new PdfError('DAMAGED', `the file is damaged: ${getErrorMessage(error)}`, { cause: error });
