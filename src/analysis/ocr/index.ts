import type { Engines } from '../../engines/selection/index.ts';
import type { PageModel } from '../../model/page.ts';
import type { OcrOptions } from './options.ts';
import { mayHaveTextRegions } from './prefilter.ts';

export type { OcrOptions };

/** `true` reads the pages that carry the warning NEEDS_OCR, and the pictured text of other pages. */
export type OcrSetting = boolean | OcrOptions;

const needsOcr = ({ warnings }: PageModel): boolean => warnings.some(({ code }) => code === 'NEEDS_OCR');

/** The page as OCR reads it, or `model` itself when it needs none. */
export async function withOcr(engines: Engines, model: PageModel, setting: true | OcrOptions): Promise<PageModel> {
  const options = setting === true ? {} : setting;
  if (options.pages === 'all' || needsOcr(model))
    return (await import('./read-page.ts')).readPage(engines, model, options);
  if (options.regions === false || !mayHaveTextRegions(model)) return model;
  return (await import('./read-regions.ts')).readRegions(engines, model, options);
}

/**
 * Sets the diagnostics for the pictures and outlines of `model` that `setting` left unread. With `examinesPixels`,
 * they are rendered, which tells text from photographs.
 */
export async function diagnoseRegions(
  engines: Engines,
  model: PageModel,
  setting: OcrSetting,
  examinesPixels: boolean,
): Promise<void> {
  if (setting === true || (setting !== false && setting.regions !== false)) return;
  if (!mayHaveTextRegions(model) || model.hasOcrText || needsOcr(model)) return;
  const reason = 'it was not read, since OCR is off';
  if (examinesPixels)
    model.diagnostics = await (await import('./read-regions.ts')).diagnoseExamined(engines, model, reason);
  else Object.assign(model, (await import('./candidates.ts')).diagnoseUnexamined(model, reason));
}
