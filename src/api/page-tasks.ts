import { withCheckboxGlyphs } from '../analysis/forms/index.ts';
import type { OcrSetting } from '../analysis/ocr/index.ts';
import type { PageLines } from '../analysis/records/page-lines.ts';
import { getPageText, type TextOptions } from '../analysis/text/page-text.ts';
import { type Rendering, type RenderOptions, renderPage } from '../engines/render/index.ts';
import type { Warning } from '../model/errors.ts';
import { type AnalyzedPage, type PageAnalysisOptions, readAndAnalyzePage } from './analyzed-page.ts';
import type { OpenDocument } from './open-document.ts';

export interface RenderedPage {
  number: number;
  image: Rendering;
  warnings: Warning[];
}

export interface PageTextOptions extends TextOptions {
  ocr?: OcrSetting;
}

export interface PageText {
  text: string;
  warnings: Warning[];
}

export interface PageTasks {
  text: { options: PageTextOptions; value: PageText };
  analysis: { options: PageAnalysisOptions; value: AnalyzedPage };
  lines: { options: { ocr?: OcrSetting }; value: PageLines };
  render: { options: RenderOptions; value: RenderedPage };
}

type PageTask<Name extends keyof PageTasks> = (
  document: OpenDocument,
  number: number,
  options: PageTasks[Name]['options'],
) => Promise<PageTasks[Name]['value']>;

/** The work on one page that any thread can do. */
export const PAGE_TASKS: { [Name in keyof PageTasks]: PageTask<Name> } = {
  analysis: readAndAnalyzePage,
  async text(document, number, options) {
    const content = await document.contentOrBlank(number, options.ocr);
    return { text: getPageText(content, options), warnings: content.model.warnings };
  },
  async lines(document, number, options) {
    const { buildPageLines } = await import('../analysis/records/page-lines.ts');
    const content = await document.contentOrBlank(number, options.ocr ?? true);
    return buildPageLines(withCheckboxGlyphs(content, document.catalog));
  },
  async render(document, number, options) {
    const { model } = await document.content(number);
    return { number, image: await renderPage(document.engines, model, options), warnings: model.warnings };
  },
};
