// Each of Tesseract's ways to find lines loses some text, so what one misses or reads with low confidence is read again by another.
import { computeEnclosingBox, containsCentre, extend, growBox, intersectBoxes } from '../../model/box.ts';
import { computeMeanConfidence, type GreyImage, type OcrWord } from '../../model/ocr.ts';
import { type IsolatedLine, LineIsolation } from './line-isolation.ts';
import {
  computeInkThreshold,
  computePaperLevel,
  computeSolidInkLevel,
  fillBox,
  getFullRectangle,
  removeGrain,
} from './pixels.ts';

/** Page segmentation modes. Sparse text copes with columns, tables and forms, but passes over lone characters. */
const SPARSE_TEXT = '11';
const ONE_BLOCK = '6';
const MIN_ACCEPTED_CONFIDENCE = 0.7;
/** What is left on a page is mostly not text, so a new word needs to be sure. */
const MIN_NEW_CONFIDENCE = 0.7;
const MIN_NUMBER_CONFIDENCE = 0.5;
/** Below this the page is the wrong way up or in another language, and a second pass cannot help. */
const MIN_PAGE_CONFIDENCE = 0.5;
const BLUR_PIXELS = 2;
const LINES_PER_SHEET = 40;

type Read = (image: GreyImage, mode: string) => Promise<OcrWord[][]>;

/** Reads the lines of running text in isolation, and then what is left. */
export async function readInPasses(image: GreyImage, readRaw: Read): Promise<OcrWord[][]> {
  const threshold = computeInkThreshold(image);
  const read: Read = async (part, mode) => (await readRaw(part, mode)).map((line) => fitToInk(line, part, threshold));
  const isolation = LineIsolation.find(image, threshold);
  if (isolation === null) return readSparseText(image, read);
  const accepted = new Map<IsolatedLine, OcrWord[]>();
  for (let end = isolation.lines.length; end > 0; end -= LINES_PER_SHEET) {
    const lines = isolation.lines.slice(Math.max(0, end - LINES_PER_SHEET), end);
    const words = await isolation.readLines(lines, (sheet) => read(sheet, ONE_BLOCK));
    if (computeMeanConfidence(words.flat()) < MIN_PAGE_CONFIDENCE) break;
    for (const [i, line] of lines.entries())
      if (computeMeanConfidence(words[i]) >= MIN_PAGE_CONFIDENCE) accepted.set(line, words[i]);
  }
  if (accepted.size === 0) return readSparseText(image, read);
  const rest = await readSparseText(isolation.eraseLines([...accepted.keys()]), read);
  return [...accepted.values(), ...rest].filter((line) => line.length > 0).sort((a, b) => a[0].top - b[0].top);
}

/** Tesseract's box of a word may run over the next words, or be as high as the line. Ink is at most `threshold`. */
function fitToInk(line: OcrWord[], image: GreyImage, threshold: number): OcrWord[] {
  return line.map((word) => {
    const { x0, top, x1, bottom } = intersectBoxes(word, getFullRectangle(image));
    const end = line.reduce((min, other) => (other.x0 > x0 ? Math.min(min, other.x0) : min), x1);
    const ink = computeEnclosingBox([]);
    for (let y = top; y < bottom; y++) {
      for (let x = x0; x < end; x++)
        if (image.data[y * image.width + x] <= threshold) extend(ink, { x0: x, top: y, x1: x + 1, bottom: y + 1 });
    }
    return ink.x1 > ink.x0 ? { ...word, ...ink } : word;
  });
}

async function readSparseText(image: GreyImage, read: Read): Promise<OcrWord[][]> {
  const lines = await read(image, SPARSE_TEXT);
  const words = lines.flat();
  if (words.length > 0 && computeMeanConfidence(words) < MIN_PAGE_CONFIDENCE) return lines;
  const uncertain = words.filter((word) => word.confidence < MIN_ACCEPTED_CONFIDENCE);
  const paper = computePaperLevel(image);
  const rest = removeGrain(image, paper);
  for (const word of words)
    if (word.confidence >= MIN_ACCEPTED_CONFIDENCE) fillBox(rest, growBox(word, BLUR_PIXELS), paper);
  const solidInk = computeSolidInkLevel(paper);
  if (uncertain.length === 0 && !rest.data.some((level) => level < solidInk)) return lines;
  const again = await read(rest, ONE_BLOCK);
  const replacements = new Map<OcrWord, OcrWord[]>();
  const added: OcrWord[][] = [];
  for (const word of again.flat()) {
    const rivals = uncertain.filter((rival) => containsCentre(rival, word) || containsCentre(word, rival));
    const isIsolatedNumber = rivals.length === 0 && /^\d+$/.test(word.text);
    if (word.confidence < (isIsolatedNumber ? MIN_NUMBER_CONFIDENCE : MIN_NEW_CONFIDENCE)) continue;
    if (rivals.length === 0 && /[\p{L}\d]/u.test(word.text)) added.push([word]);
    for (const rival of rivals) replacements.getOrInsert(rival, []);
    replacements.get(rivals[0])?.push(word);
  }
  return [...lines.map((line) => line.flatMap((word) => replacements.get(word) ?? word)), ...added];
}
