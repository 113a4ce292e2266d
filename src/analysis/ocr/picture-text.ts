// Tells a picture of text from a photograph, a chart or a logo, in far less time than OCR takes.
import {
  type Box,
  computeEnclosingBox,
  getArea,
  getHeight,
  getWidth,
  growBox,
  intersectBoxes,
} from '../../model/box.ts';
import type { GreyImage } from '../../model/ocr.ts';
import { type Component, findComponents } from './components.ts';
import { groupBoxes } from './grouping.ts';
import { chainLetters, type LetterChain } from './letter-chains.ts';
import { cropImage, getBrightnessAt, getFullRectangle, hasPlainBackground, WHITE } from './pixels.ts';

export interface PictureText {
  /** `mixed` has text among other things, as a chart or a diagram has. */
  kind: 'text' | 'mixed' | 'none';
  /** Words and lines, in pixels. */
  lines: LetterChain[];
}

/** A logo with its slogan has fewer. */
const MIN_CHARACTER_COUNT = 40;
/** Levels of brightness. Tinted rows differ less from the paper. */
const MIN_INK_CONTRAST = 70;
const MAX_DARK_BACKGROUND = 110;
const MIN_LETTER_PIXELS = 4;
const MAX_LETTER_PIXELS = 60;
/** More are the grain of a photograph or a halftone. */
const MAX_COMPONENT_COUNT = 40_000;
// In letter heights.
const MIN_WORD_WIDTH = 1.8;
/** An underline joins the letters of a phrase into one component. */
const MIN_UNDERLINED_WIDTH = 5;
const CHARACTER_WIDTH = 0.85;
const MAX_LINE_HEIGHT = 2.2;
const MAX_BLOCK_GAP = 4;
const BLOCK_MARGIN = 1;
/** Strokes that a row through a word crosses, for each letter height of its width. Dashes and bars have fewer. */
const MIN_STROKE_DENSITY = 0.7;
/** Of all the horizontal runs of ink, those in words. */
const MIN_TEXT_RUN_RATIO = 0.65;
const MIN_MIXED_RUN_RATIO = 0.2;
/** Of the area of the words. A chart's bars and sectors are larger. */
const MAX_FILL_RATIO = 0.7;
/** A row with ink over this fraction of its width is a rule or a shaded header. */
const MIN_BAND_RATIO = 0.6;
const MAX_RULE_PIXELS = 4;
/** A thin run is part of a vertical rule if there is ink at once and twice this distance above or below it. */
const RULE_PROBE_PIXELS = 11;
/** Of the box around all the words. The labels of a plot cover less. */
const MIN_TEXT_DENSITY = 0.055;

const countCharacters = (lines: readonly LetterChain[]): number =>
  lines.reduce((sum, line) => sum + getWidth(line) / (CHARACTER_WIDTH * line.letterHeight), 0);

export const getBackgroundLevel = (image: GreyImage): number => getBrightnessAt(0.5, image, getFullRectangle(image));

export const isDarkBackground = (image: GreyImage): boolean => getBackgroundLevel(image) <= MAX_DARK_BACKGROUND;

/** For upright text in `image`. */
export function classifyPicture(image: GreyImage): PictureText {
  const background = getBackgroundLevel(image);
  if (!hasPlainBackground(image, background)) return { kind: 'none', lines: [] };
  const [minInk, maxInk] =
    background <= MAX_DARK_BACKGROUND ? [background + MIN_INK_CONTRAST, WHITE] : [0, background - MIN_INK_CONTRAST];
  const components = findComponents(image, minInk, maxInk);
  if (components.length > MAX_COMPONENT_COUNT) return { kind: 'none', lines: [] };
  const shapes = components.filter((one) => getHeight(one) >= MIN_LETTER_PIXELS && getHeight(one) <= MAX_LETTER_PIXELS);
  const lines = chainLetters(shapes).filter(isText);
  if (countCharacters(lines) < MIN_CHARACTER_COUNT) return { kind: 'none', lines: [] };

  const letters = new Set(lines.flatMap((line) => line.letters));
  const graphics = measureGraphics(
    components.filter((component) => !letters.has(component)),
    image,
    (level) => level >= minInk && level <= maxInk,
  );
  const textRunCount = countRuns([...letters]);
  const textRunRatio = textRunCount / (textRunCount + graphics.runCount);
  const textArea = lines.reduce((sum, line) => sum + getArea(line), 0);
  const isMostlyText =
    textRunRatio >= MIN_TEXT_RUN_RATIO &&
    graphics.fillArea <= MAX_FILL_RATIO * textArea &&
    textArea >= MIN_TEXT_DENSITY * getArea(computeEnclosingBox(lines));
  return { kind: isMostlyText ? 'text' : textRunRatio >= MIN_MIXED_RUN_RATIO ? 'mixed' : 'none', lines };
}

/** The horizontal runs of `components` and their area, without the rules and shaded rows that a table has. */
function measureGraphics(components: readonly Component[], image: GreyImage, isInk: (level: number) => boolean) {
  const { width, height, data } = image;
  const rowInk = new Int32Array(height);
  for (const { runs } of components)
    for (let i = 0; i < runs.length; i += 3) rowInk[runs[i]] += runs[i + 2] - runs[i + 1];
  let runCount = 0;
  let fillArea = 0;
  for (const { runs } of components) {
    for (let i = 0; i < runs.length; i += 3) {
      const length = runs[i + 2] - runs[i + 1];
      if (rowInk[runs[i]] >= MIN_BAND_RATIO * width) continue;
      const at = runs[i] * width + runs[i + 1];
      const continues = (step: number): boolean => isInk(data[at + step]) && isInk(data[at + 2 * step]);
      if (length > MAX_RULE_PIXELS) fillArea += length;
      else if (continues(RULE_PROBE_PIXELS * width) || continues(-RULE_PROBE_PIXELS * width)) continue;
      runCount++;
    }
  }
  return { runCount, fillArea };
}

/** The parts of `image` that are text alone, such as the address beside a logo. `lines` are those of the whole. */
export function findTextBlocks(image: GreyImage, lines: readonly LetterChain[]): Box[] {
  return groupBoxes(lines, (line) => growBox(line, MAX_BLOCK_GAP * line.letterHeight))
    .filter((group) => countCharacters(group) >= MIN_CHARACTER_COUNT)
    .map((group) => {
      const margin = Math.ceil(BLOCK_MARGIN * group[0].letterHeight);
      return intersectBoxes(growBox(computeEnclosingBox(group), margin), getFullRectangle(image));
    })
    .filter((box) => classifyPicture(cropImage(image, box)).kind === 'text');
}

const countRuns = (components: readonly Component[]): number =>
  components.reduce((sum, { runs }) => sum + runs.length / 3, 0);

function isText(chain: LetterChain<Component>): boolean {
  const { letters, letterHeight } = chain;
  const minWidth = letters.length === 1 ? MIN_UNDERLINED_WIDTH : MIN_WORD_WIDTH;
  if (getWidth(chain) < minWidth * letterHeight) return false;
  // A long line may slope.
  const maxHeight = MAX_LINE_HEIGHT * letterHeight + getWidth(chain) / 20;
  return getHeight(chain) <= maxHeight && countRuns(letters) >= MIN_STROKE_DENSITY * getWidth(chain);
}
