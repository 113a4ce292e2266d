import type { ByteSource } from '../../model/byte-source.ts';
import { PdfError, type Warning } from '../../model/errors.ts';
import type { Budget } from '../../model/limits.ts';
import type { Engine, PageGeometry, PageModel } from '../../model/page.ts';
import { PageBuilder } from '../../model/page-builder.ts';
import type { PdfiumDocument } from '../pdfium/index.ts';
import { drawAnnotations } from '../reader/annotations/index.ts';
import { Interpreter } from '../reader/content/interpreter.ts';
import { createPaintLog } from '../reader/content/paint-log.ts';
import { CollectionNotLoaded } from '../reader/fonts/cjk/index.ts';
import { createDamageError, isDamage } from '../reader/syntax/bytes.ts';
import { fromHeader, type PdfFile } from '../reader/syntax/file.ts';
import { readGeometry } from '../reader/syntax/geometry.ts';
import type { PdfDict } from '../reader/syntax/objects.ts';
import type { PdfPage } from '../reader/syntax/page-tree.ts';
import type { LazyPdfium } from './lazy-pdfium.ts';
import { type OpenedFile, openFile } from './open-file.ts';
import { withAnnotationBoxes } from './tight-boxes.ts';
import { normalizeWriting } from './writing/index.ts';

export interface EngineOptions {
  password?: string;
  /** `pdfium` reads every page with PDFium. By default it reads only those that the reader declines. */
  engine?: 'auto' | 'pdfium';
  /** `tight` gives each char the bounds of its outline, through PDFium. */
  boxes?: 'loose' | 'tight';
}

/** One open file, and the choice of engine for each of its pages. */
export class Engines {
  /** The file's objects, decrypted. */
  readonly file: PdfFile;
  /** The encryption dictionary of the file as it was given. */
  readonly encryption: PdfDict | null;
  readonly pageCount: number;
  readonly budget: Budget;
  /** Warnings about the whole document. Damage may be detected as pages are read. */
  readonly warnings: Warning[] = [];
  /** Called when OCR starts on a page. */
  onOcrStart: (() => void) | null = null;
  readonly #source: ByteSource;
  readonly #options: EngineOptions;
  readonly #pdfium: LazyPdfium;
  readonly #builder: PageBuilder;
  readonly #interpreter: Interpreter;
  /** Pages share the builder and a slow one yields, so each waits for the one before. */
  #lastLoad: Promise<unknown> = Promise.resolve();

  /** Owns `source` once it has opened. */
  static async open(given: ByteSource, options: EngineOptions, budget: Budget): Promise<Engines> {
    const source = fromHeader(given);
    return new Engines(source, await openFile(source, options.password, budget), options);
  }

  private constructor(source: ByteSource, opened: OpenedFile, options: EngineOptions) {
    const { file, pdfium } = opened;
    this.file = file;
    this.encryption = opened.encryption;
    this.pageCount = file.pageCount;
    this.budget = file.budget;
    this.#source = source;
    this.#options = options;
    this.#pdfium = pdfium;
    this.#builder = new PageBuilder(file.budget);
    this.#interpreter = new Interpreter(file, this.#builder);
    this.#noteRepair(opened.repair ?? file.objects.repair);
  }

  /** The file as it was given, in PDFium, which the first call loads. */
  pdfium(): Promise<PdfiumDocument> {
    return this.#pdfium.get();
  }

  loadPage(number: number): Promise<PageModel> {
    const load = this.#lastLoad.then(() => this.#readPage(number));
    this.#lastLoad = load.then(
      () => {},
      () => {},
    );
    return load;
  }

  async #readPage(number: number): Promise<PageModel> {
    try {
      const page = this.file.page(number);
      if (page === null) throw createDamageError(`page ${number} is missing from the file`);
      if (this.#options.engine === 'pdfium' || this.#options.boxes === 'tight')
        return await this.#readWithPdfium(await this.pdfium(), number, page);
      const geometry = this.#begin(number, 'reader', page);
      const outcome = await this.#interpreter.drawPage(page, geometry.transform);
      const model = this.#finish(page, geometry);
      return outcome.needsPdfium || outcome.damaged
        ? await this.#readWithFallback(model, page, outcome.damaged)
        : model;
    } catch (error) {
      if (!(error instanceof CollectionNotLoaded)) throw error;
      await error.load();
      return await this.#readPage(number);
    } finally {
      this.#noteRepair(this.file.objects.repair);
    }
  }

  /** The page with nothing on it, to stand in for one that failed. Never throws. */
  blankPage(number: number): PageModel {
    const builder = new PageBuilder(this.budget);
    try {
      builder.begin(number, 'reader', readGeometry(this.file.page(number)));
    } catch {
      builder.begin(number, 'reader', readGeometry(null));
    }
    return builder.finish();
  }

  async close(): Promise<void> {
    await this.#lastLoad;
    await this.#pdfium.close();
    this.#source.close();
  }

  /** PDFium's reading of a page that the reader declines, unless PDFium finds even less in a damaged one. */
  async #readWithFallback(first: PageModel, page: PdfPage, isDamaged: boolean): Promise<PageModel> {
    const { number } = first;
    let model = first;
    try {
      const pdfium = await this.pdfium();
      // The two engines may have rescued different pages from a broken file.
      const second = pdfium.pageCount === this.pageCount ? await this.#readWithPdfium(pdfium, number, page) : first;
      if (second.glyphs.count >= (isDamaged ? first.glyphs.count : 1)) model = second;
    } catch (error) {
      if (!isDamage(error)) throw error;
    }
    if (!isDamaged) return model;
    if (model.glyphs.count + model.paths.length + model.images.length === 0)
      throw new PdfError('DAMAGED', `the content of page ${number} is missing or corrupt`);
    model.warnings.push({ code: 'REPAIRED', page: number, message: 'part of the page is missing or corrupt' });
    return model;
  }

  async #readWithPdfium(pdfium: PdfiumDocument, number: number, page: PdfPage): Promise<PageModel> {
    const log = createPaintLog();
    await this.#interpreter.drawPage(page, this.#begin(number, 'reader', page).transform, log);
    const { markedForms } = this.#builder.finish();
    const geometry = this.#begin(number, 'pdfium', page);
    for (const form of markedForms) this.#builder.addMarkedForm(form);
    const options = { tight: this.#options.boxes === 'tight', hiddenLayers: this.file.layers.hiddenNames, log };
    const tight = pdfium.fillPage(number, this.#builder, geometry, options);
    return this.#finish(page, geometry, tight);
  }

  #begin(number: number, engine: Engine, page: PdfPage): PageGeometry {
    const geometry = readGeometry(page);
    this.#builder.begin(number, engine, geometry);
    this.#interpreter.beginPage(geometry);
    return geometry;
  }

  #finish(page: PdfPage, geometry: PageGeometry, tight: Float32Array | null = null): PageModel {
    drawAnnotations(this.file, page.dict, geometry, this.#builder, (form, matrix, resources) =>
      this.#interpreter.drawAppearance(form, matrix, resources),
    );
    for (const key of ['Contents', 'Resources']) this.file.objects.evict(page.dict.raw(key));
    const model = this.#builder.finish();
    model.glyphs.tight = tight && withAnnotationBoxes(tight, model);
    normalizeWriting(model, this.#builder.uprightWidths);
    return model;
  }

  #noteRepair(reason: string | null): void {
    if (reason === null || this.warnings.some(({ code }) => code === 'REPAIRED')) return;
    this.warnings.push({
      code: 'REPAIRED',
      page: null,
      message: `the file is damaged (${reason}), so parts may be missing`,
    });
  }
}
