// Reads the pictured and outlined text of a page that also has real text.
import { OCR_REMEDY } from '#platform/tesseract';
import { sha256 } from '../../engines/images/data.ts';
import { needsOwnFont } from '../../engines/render/font-needs.ts';
import type { Engines } from '../../engines/selection/index.ts';
import type { Box } from '../../model/box.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { OcrEngine } from '../../model/ocr.ts';
import type { PageModel } from '../../model/page.ts';
import { copyPageModel } from '../../model/page-copies.ts';
import { loadBidi } from '../text/bidi.ts';
import { diagnoseUnexamined, diagnoseUnread, findCandidates } from './candidates.ts';
import { eraseKnownText, examineCandidate } from './examination.ts';
import { insertFindings } from './insertion.ts';
import { DEFAULT_LANGUAGES, type OcrOptions } from './options.ts';
import { isDarkBackground } from './picture-text.ts';
import { WHITE } from './pixels.ts';
import { diagnoseFindings, findEngine, type ImageReading, readImage } from './read-image.ts';
import { renderForOcr } from './resolution.ts';
import type { SetPhrase } from './typesetting.ts';

/** Below this, the text is in another language, or is handwriting or a formula. */
const MIN_REGION_CONFIDENCE = 0.7;
/** Of all the glyphs of a page. Greek letters in formulas are fewer. */
const MIN_OTHER_SCRIPT_RATIO = 0.25;
const MIN_OTHER_SCRIPT_COUNT = 10;
const MAX_LOGO_CHARACTER_COUNT = 90;
const MIN_LOGO_SIZE_RATIO = 1.25;
const MAX_CACHED_READING_COUNT = 32;

/** For each open document, by options and pixels, so that a letterhead is read once for all of its pages. */
const readingCaches = new WeakMap<Engines, Map<string, { engine: OcrEngine | undefined; reading: ImageReading }>>();

export async function readRegions(engines: Engines, model: PageModel, options: OcrOptions): Promise<PageModel> {
  const candidates = findCandidates(model);
  if (candidates.length === 0) return model;
  const engine = findEngine(options);
  if (!engine) return copyPageModel(model, diagnoseUnexamined(model, `OCR is not installed: ${OCR_REMEDY}`));
  if (!options.engine && String(options.languages ?? DEFAULT_LANGUAGES) === 'eng' && isInOtherScript(model)) {
    const reason = 'it was not read, since the page is not in Latin script: set the OCR language';
    return copyPageModel(model, { diagnostics: await diagnoseExamined(engines, model, reason) });
  }
  const diagnostics: Diagnostic[] = [];
  const done: Box[] = [];
  let page = model;
  for (const candidate of candidates) {
    const { textBoxes, isSideways, diagnostic } = await examineCandidate(engines, model, candidate, done);
    if (diagnostic) diagnostics.push(diagnostic);
    for (const box of textBoxes) {
      const { findings, confidence, wordCount } = await readRegion(
        engines,
        model,
        box,
        !isSideways,
        done,
        engine,
        options,
      );
      done.push(box);
      if (isLogo(findings.phrases)) continue;
      if (findings.phrases.length > 0 && confidence >= MIN_REGION_CONFIDENCE) {
        await loadBidi();
        page = insertFindings(page, { ...findings, area: box }, engines.budget);
        diagnostics.push(...diagnoseFindings({ ...findings, area: box }));
      } else if (wordCount > 0 || candidate.images.length === 0) {
        const languages = (options.languages ?? DEFAULT_LANGUAGES).join('+');
        diagnostics.push(diagnoseUnread({ ...candidate, box }, true, `OCR in ${languages} could not read it`));
      }
    }
  }
  return copyPageModel(page, { diagnostics });
}

/** The diagnostics for the regions of `model` whose pixels show text. */
export async function diagnoseExamined(engines: Engines, model: PageModel, reason: string): Promise<Diagnostic[]> {
  const diagnostics: Diagnostic[] = [];
  const done: Box[] = [];
  for (const candidate of findCandidates(model)) {
    const { textBoxes, diagnostic } = await examineCandidate(engines, model, candidate, done);
    if (diagnostic) diagnostics.push(diagnostic);
    for (const box of textBoxes) diagnostics.push(diagnoseUnread({ ...candidate, box }, true, reason));
    done.push(...textBoxes);
  }
  return diagnostics;
}

/** OCR in English would take seconds to return garbage for the pictures of such a page. */
function isInOtherScript({ glyphs: { code } }: PageModel): boolean {
  const otherCount = code.filter(needsOwnFont).length;
  return otherCount >= MIN_OTHER_SCRIPT_COUNT && otherCount >= MIN_OTHER_SCRIPT_RATIO * code.length;
}

/** A logo is a few words in several sizes. A letterhead has the digits of an address, and a sentence has one size. */
function isLogo(phrases: readonly SetPhrase[]): boolean {
  const text = phrases.flatMap(({ words }) => words.map((word) => word.text)).join('');
  if (text.length > MAX_LOGO_CHARACTER_COUNT || /\d\d/.test(text)) return false;
  const sizes = phrases.map(({ size }) => size);
  return Math.max(...sizes) >= MIN_LOGO_SIZE_RATIO * Math.min(...sizes);
}

async function readRegion(
  engines: Engines,
  model: PageModel,
  box: Box,
  isUpright: boolean,
  done: readonly Box[],
  engine: OcrEngine,
  options: OcrOptions,
): Promise<ImageReading> {
  const scaled = await renderForOcr(engines, model, box, options.dpi);
  const { image, scale } = scaled;
  eraseKnownText(image, scale, box, model, done);
  if (isDarkBackground(image)) for (let at = 0; at < image.data.length; at++) image.data[at] = WHITE - image.data[at];
  const cache = readingCaches.getOrInsert(engines, new Map());
  const key = JSON.stringify([options, scale, image.width, await sha256(image.data)]);
  const cached = cache.get(key);
  if (cached && cached.engine === options.engine) return cached.reading;
  engines.onOcrStart?.();
  const reading = await readImage(scaled, box, engine, options, engines.budget, isUpright);
  if (cache.size < MAX_CACHED_READING_COUNT) cache.set(key, { engine: options.engine, reading });
  return reading;
}
