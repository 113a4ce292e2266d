// From the pixels of a page or a region to phrases and rules.
import { loadInstalledEngine } from '#platform/tesseract';
import { type Box, intersectBoxes, roundBox } from '../../model/box.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { getErrorMessage, PdfError } from '../../model/errors.ts';
import type { Budget } from '../../model/limits.ts';
import {
  computeMeanConfidence,
  type GreyImage,
  type OcrEngine,
  type OcrRequest,
  type OcrWord,
} from '../../model/ocr.ts';
import { equalizeLighting } from './lighting.ts';
import type { Findings } from './merge.ts';
import { DEFAULT_LANGUAGES, type OcrOptions } from './options.ts';
import { readAnyWayUp, SURE } from './orientation.ts';
import { computeInkLevel, computePaperLevel, computeSolidInkLevel, getFullRectangle, rotateImage } from './pixels.ts';
import { POINTS_PER_INCH, type ScaledImage } from './resolution.ts';
import { Ruling } from './ruling.ts';
import { withSeparators } from './separators.ts';
import { computeSkew } from './skew.ts';
import { readInPasses } from './tesseract-passes.ts';
import { typeset } from './typesetting.ts';

export interface ImageReading {
  findings: Findings;
  /** Illegible ones too. */
  wordCount: number;
  /** The mean over the characters of those words. */
  confidence: number;
}

/** Specks and photographs come back as lines below this. */
const MIN_LINE_CONFIDENCE = 0.3;
/** Hatching and dashed lines come back as words of one or two letters, so a line of only those must be surer. */
const SCRAP = /^\D{1,2}$/;
const MIN_SCRAP_CONFIDENCE = 0.7;
/** The grain of a photograph comes back as many unsure words, with a few sure ones by chance. */
const MIN_SURE_CHARACTER_RATIO = 0.3;
const MIN_SURE_CHARACTER_COUNT = 40;
const MIN_SURE_WORD_LENGTH = 3;
/** Clean print is read with a mean confidence of 0.9 or more. */
const MIN_CERTAIN_CONFIDENCE = 0.85;

/** The caller's engine, or else Tesseract; null if that is not installed. */
export function findEngine({ engine, languages = DEFAULT_LANGUAGES, languagePath }: OcrOptions): OcrEngine | null {
  if (engine) return engine;
  const tesseract = loadInstalledEngine(languages, languagePath);
  return tesseract && ((image, request) => readInPasses(image, (part, mode) => tesseract(part, request, mode)));
}

/** `image` shows `area` of the page, and is modified. With `isUpright`, no other orientation is tried. */
export async function readImage(
  { image, scale, printScale }: ScaledImage,
  area: Box,
  engine: OcrEngine,
  { languages = DEFAULT_LANGUAGES, languagePath }: OcrOptions,
  budget: Budget,
  isUpright = false,
): Promise<ImageReading> {
  equalizeLighting(image, printScale);
  const paper = computePaperLevel(image);
  const ink = computeInkLevel(paper);
  const skew = computeSkew(image, ink);
  const straightened = rotateImage(image, skew, paper);
  const rules = new Ruling(straightened, paper, ink, printScale).takeRules();
  const request = { dpi: printScale * POINTS_PER_INCH, languages, languagePath };
  const read = (part: GreyImage) => runEngine(engine, part, request, budget);
  const { angle, lines } = isUpright
    ? { angle: 0, lines: await read(straightened) }
    : await readAnyWayUp(straightened, paper, printScale, read);
  const upright = rotateImage(straightened, angle, paper);
  const words = lines.flat();
  const legible = (isNoise(words) ? [] : lines)
    .filter(isLegible)
    .map((line) => line.map((word) => withSeparators(word, upright, computeSolidInkLevel(paper))));
  const phrases = typeset(legible, upright, computeSolidInkLevel(paper));
  const canvas = { width: straightened.width, height: straightened.height };
  return {
    findings: { area, scale, skew, angle, canvas, rules, phrases },
    wordCount: words.length,
    confidence: computeMeanConfidence(words),
  };
}

/** OCR_UNCERTAIN, if the words of `findings` have a low mean confidence. */
export function diagnoseFindings({ phrases, area }: Findings): Diagnostic[] {
  const confidence = computeMeanConfidence(phrases.flatMap(({ words }) => words));
  if (confidence >= MIN_CERTAIN_CONFIDENCE) return [];
  const message = `OCR read this text with a mean confidence of ${Math.round(100 * confidence)}%`;
  return [{ code: 'OCR_UNCERTAIN', message, box: roundBox(area) }];
}

function isNoise(words: readonly OcrWord[]): boolean {
  const countCharacters = (some: readonly OcrWord[]): number => some.reduce((sum, { text }) => sum + text.length, 0);
  const sureCount = countCharacters(
    words.filter(({ text, confidence }) => confidence >= SURE && text.length >= MIN_SURE_WORD_LENGTH),
  );
  if (computeMeanConfidence(words) >= MIN_CERTAIN_CONFIDENCE) return false;
  return sureCount < Math.min(MIN_SURE_CHARACTER_COUNT, MIN_SURE_CHARACTER_RATIO * countCharacters(words));
}

function isLegible(line: OcrWord[]): boolean {
  // A low-confidence number has its confidence to show it, while a dropped one leaves a cell that looks empty.
  if (line.some(({ text }) => /\d.?\d/.test(text))) return true;
  const scraps = line.every(({ text }) => SCRAP.test(text));
  return computeMeanConfidence(line) >= (scraps ? MIN_SCRAP_CONFIDENCE : MIN_LINE_CONFIDENCE);
}

async function runEngine(
  engine: OcrEngine,
  image: GreyImage,
  request: Omit<OcrRequest, 'signal'>,
  budget: Budget,
): Promise<OcrWord[][]> {
  budget.check();
  const controller = new AbortController();
  try {
    const { width, height, data } = image;
    const lines = await budget.race(
      Promise.resolve(engine({ width, height, data }, { ...request, signal: controller.signal })),
    );
    return lines.map((line) => line.flatMap((word) => normalizeWord(word, image))).filter((line) => line.length > 0);
  } catch (cause) {
    controller.abort(cause);
    throw cause instanceof PdfError
      ? cause
      : new PdfError('IO_ERROR', `the OCR engine failed: ${getErrorMessage(cause)}`, { cause });
  }
}

/** The word in whole pixels within the picture, unless it is blank. */
function normalizeWord(word: OcrWord, image: GreyImage): OcrWord[] {
  const text = word.text.trim();
  const { x0, top, x1, bottom } = intersectBoxes(word, getFullRectangle(image));
  if (text === '' || !(x1 > x0 && bottom > top)) return [];
  const box = { x0: Math.floor(x0), top: Math.floor(top), x1: Math.ceil(x1), bottom: Math.ceil(bottom) };
  return [{ ...box, text, confidence: word.confidence }];
}
