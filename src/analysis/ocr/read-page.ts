import { OCR_REMEDY } from '#platform/tesseract';
import type { Engines } from '../../engines/selection/index.ts';
import type { PageModel } from '../../model/page.ts';
import { loadBidi } from '../text/bidi.ts';
import { findGoodRuns, Merger } from './merge.ts';
import { DEFAULT_LANGUAGES, type OcrOptions } from './options.ts';
import { SURE } from './orientation.ts';
import { diagnoseFindings, findEngine, readImage } from './read-image.ts';
import { renderForOcr } from './resolution.ts';

/** Fewer unsure words than this are stray marks, not a failure to read. */
const MIN_WORDS_FOR_WARNING = 10;

export async function readPage(engines: Engines, model: PageModel, options: OcrOptions): Promise<PageModel> {
  const { languages = DEFAULT_LANGUAGES } = options;
  const engine = findEngine(options);
  if (!engine) return withWarning(model, `${getOcrNeed(model)}, and OCR is not installed; ${OCR_REMEDY}`);
  engines.onOcrStart?.();
  const { budget } = engines;
  const scaled = await renderForOcr(engines, model, model.area, options.dpi);
  const { findings, wordCount, confidence } = await readImage(scaled, model.area, engine, options, budget);
  const unsure = wordCount >= MIN_WORDS_FOR_WARNING && confidence < SURE;
  const warning = `OCR in ${languages.join('+')} is only ${Math.round(confidence * 100)}% sure of this page; it may be in another language, or too faint`;
  const kept = findGoodRuns(model, options.pages === 'all');
  if (findings.phrases.length === 0) {
    const unread = unsure || kept.length < model.runs.length;
    const cause = unsure ? warning : `${getOcrNeed(model)}, and OCR found no text in ${languages.join('+')}`;
    return withWarning(model, unread ? cause : null);
  }
  await loadBidi();
  const page = new Merger(model, findings, budget).merge(kept);
  page.diagnostics = diagnoseFindings(findings);
  const stillUnmapped = kept.length === model.runs.length;
  page.warnings = page.warnings.filter(({ code }) => code !== 'UNMAPPED_GLYPHS' || stillUnmapped);
  return withWarning(page, unsure ? warning : null);
}

const getOcrNeed = ({ warnings }: PageModel): string =>
  warnings.find(({ code }) => code === 'NEEDS_OCR')?.message ?? 'OCR was asked for';

/** The page with this as its only NEEDS_OCR warning, or with none. */
function withWarning(model: PageModel, message: string | null): PageModel {
  const warnings = model.warnings.filter(({ code }) => code !== 'NEEDS_OCR');
  if (message) warnings.push({ code: 'NEEDS_OCR', page: model.number, message });
  return { ...model, warnings };
}
