import type { TableEdit } from '../analysis/corrections/plan.ts';
import { type ResolvedDocument, resolveDocument } from '../analysis/document/index.ts';
import { findCheckboxes, findFields, findPairs, withCheckboxGlyphs } from '../analysis/forms/index.ts';
import { buildPaths } from '../analysis/graphics/paths.ts';
import { addFeatures, type BlockOptions } from '../analysis/layout/features.ts';
import type { ScoredPage } from '../analysis/layout/scored-page.ts';
import { diagnoseRegions, type OcrSetting } from '../analysis/ocr/index.ts';
import { analyzeRegions, findPageRegions } from '../analysis/pipeline/index.ts';
import { createPlainPage } from '../analysis/pipeline/plain-page.ts';
import type { TableOptions } from '../analysis/tables/index.ts';
import { buildChars } from '../analysis/text/chars.ts';
import type { PageContent } from '../analysis/text/page-content.ts';
import { yieldAndCheck } from '../engines/reader/checkpoint.ts';
import { roundPoints } from '../model/box.ts';
import type { TableCorrection } from '../model/correction.ts';
import { getErrorMessage, type Warning } from '../model/errors.ts';
import type { PageResult } from '../model/result.ts';
import { isFatal, type OpenDocument } from './open-document.ts';
import { roundPageBoxes } from './page.ts';

/** What `extract` does with each page. */
export interface AnalysisOptions extends BlockOptions {
  /** By default, scans and pages whose text cannot be decoded are read by OCR. */
  ocr?: OcrSetting;
  /** Settings for finding tables, or `false` to look for none. */
  tables?: TableOptions | false;
  /** Changes to the tables that are found, as a list or as its JSON text. */
  corrections?: readonly TableCorrection[] | string;
  /** Adds every char, hidden ones too, to each page. */
  chars?: boolean;
  /** Adds the paths to each page. */
  paths?: boolean;
  /** Each adds to every page what the page's method of that name gives. */
  pairs?: boolean;
  checkboxes?: boolean;
  fields?: boolean;
}

export interface PageAnalysisOptions extends AnalysisOptions {
  /** What `corrections` change, by page number. */
  edits?: ReadonlyMap<number, readonly TableEdit[]>;
  /** Stands for the option `recognize`, which cannot cross threads. */
  hasRecognizer?: boolean;
}

/** A page as it is before the other pages are seen. Plain data. */
export interface AnalyzedPage {
  scored: ScoredPage;
  /** Its result, without what the document pass gives. */
  page: PageResult;
  warnings: Warning[];
}

/** A page that cannot be read comes back empty, with the warning PAGE_FAILED. */
export async function readAndAnalyzePage(
  document: OpenDocument,
  number: number,
  options: PageAnalysisOptions,
): Promise<AnalyzedPage> {
  const drawn = await document.contentOrBlank(number, options.ocr ?? true);
  const { model } = drawn;
  await diagnoseRegions(document.engines, model, options.ocr ?? true, options.hasRecognizer === true);
  let content: PageContent = drawn;
  let scored: ScoredPage;
  try {
    content = withCheckboxGlyphs(drawn.withFormulas(), document.catalog);
    await yieldAndCheck(document.engines.budget);
    const edits = options.edits?.get(number);
    const regions = edits
      ? (await import('../analysis/corrections/index.ts')).findCorrectedRegions(content, edits)
      : findPageRegions(content, options.tables ?? {});
    await yieldAndCheck(document.engines.budget);
    scored = analyzeRegions(regions);
  } catch (error) {
    if (isFatal(error)) throw error;
    model.warnings.push({
      code: 'ANALYSIS_FAILED',
      page: number,
      message: `the page is given as plain lines, since its analysis failed: ${getErrorMessage(error)}`,
    });
    scored = createPlainPage(drawn);
  }
  const page: PageResult = {
    number,
    label: document.catalog.pageLabel(number),
    width: roundPoints(model.width),
    height: roundPoints(model.height),
    rotation: model.rotation,
    boxes: roundPageBoxes(model),
    engine: model.engine,
    blocks: [],
    tables: [],
    complexity: 0,
    diagnostics: [],
  };
  if (options.chars) page.chars = buildChars(content, {});
  if (options.pairs) page.pairs = findPairs(drawn, document.catalog);
  if (options.checkboxes) page.checkboxes = findCheckboxes(drawn, document.catalog);
  if (options.fields) page.fields = findFields(drawn, document.catalog);
  if (options.paths) page.paths = buildPaths(content.model, {});
  return { scored, page, warnings: model.warnings };
}

/** Runs the document pass over `analyzed`, and completes each one's `page`. */
export function resolvePages(
  { catalog }: OpenDocument,
  analyzed: readonly AnalyzedPage[],
  options: BlockOptions,
): ResolvedDocument {
  const resolved = resolveDocument(
    analyzed.map(({ scored }) => scored),
    catalog.flatOutline(),
  );
  analyzed.forEach(({ page, scored }, index) => {
    page.blocks = resolved.blocks[index];
    page.label ??= resolved.printedLabels[index];
    page.tables = scored.tables;
    page.complexity = scored.complexity;
    page.diagnostics = resolved.diagnostics[index];
    if (options.features) addFeatures(page.blocks, scored.bodySize, page.width);
  });
  return resolved;
}
