// Decides which phrases are the labels of a figure, and which of them are the lines of one label.
import {
  type Box,
  computeEnclosingBox,
  containsCentre,
  extend,
  getWidth,
  growBox,
  intersects,
  measureOverlapX,
} from '../../model/box.ts';
import { startsWithCaptionLabel } from '../text/labels.ts';
import type { TextRange } from '../text/text-layer.ts';

/** Its box is in the frame that it was looked for in. */
export interface Figure extends Box {
  images: number[];
  /** Curves, slanted lines and bars: what frames and rules are not made of. */
  shapes: number;
  labels: TextRange[];
}

const INSIDE_RATIO = 0.8;
/** Words beside a drawing are its labels only in type smaller than this. */
const OUTER_LABEL_EM = 0.93;
const MAX_LABEL_DISTANCE_EM = 1.6;
const MIN_LABEL_PITCH_EM = 0.8;
const MAX_LABEL_PITCH_EM = 1.5;
export const MAX_LABEL_EM = 1.2;
const LABEL_CHARACTERS = 24;
/** Ticks, then the axis's name, then the legend. */
const LABEL_ROUNDS = 3;
const QUANTITY = /^[-−+$€£]?[\d., ]*\d%?$/;

/** The text inside a figure, and the short labels of a drawing's axes and legend around it. */
export function takeLabels(figures: readonly Figure[], phrases: readonly TextRange[], em: number): void {
  const free = new Set(figures.length > 0 ? phrases : []);
  for (const figure of figures) {
    const drawnBox = growBox(figure, 0);
    for (let round = 0, count = -1; round < LABEL_ROUNDS && count < figure.labels.length; round++) {
      count = figure.labels.length;
      const inner = growBox(figure, 0);
      const searchBox = growBox(figure, MAX_LABEL_DISTANCE_EM * em);
      for (const phrase of free) {
        if (!intersects(searchBox, phrase) || phrase.size > MAX_LABEL_EM * em || startsWithCaptionLabel(phrase.text))
          continue;
        const isInside =
          containsCentre(inner, phrase) && measureOverlapX(inner, phrase) > INSIDE_RATIO * getWidth(phrase);
        if (!isInside && !isLabel(phrase, figure, em)) continue;
        free.delete(phrase);
        figure.labels.push(phrase);
        extend(figure, phrase);
      }
    }
    if (figure.labels.length === 0) continue;
    releaseProseLines(figure, phrases, free);
    Object.assign(figure, computeEnclosingBox([drawnBox, ...figure.labels]));
  }
}

/** Moves the labels that are lines of a paragraph outside `figure` back to `free`. */
function releaseProseLines(figure: Figure, phrases: readonly TextRange[], free: Set<TextRange>): void {
  const searchBox = growBox(figure, MAX_LABEL_PITCH_EM * figure.labels[0].size);
  const labels = new Set(figure.labels);
  const nearby = phrases.filter((phrase) => intersects(searchBox, phrase)).sort((a, b) => a.from - b.from);
  for (const lines of groupLabelLines(nearby)) {
    if (!lines.some((line) => free.has(line))) continue;
    for (const line of lines) if (labels.delete(line)) free.add(line);
  }
  figure.labels = [...labels];
}

/** Groups `phrases`, which are in drawing order, into the lines of each text. Numbers in a column stay apart. */
export function groupLabelLines(phrases: readonly TextRange[]): TextRange[][] {
  const groups: TextRange[][] = [];
  let lines: TextRange[] = [];
  for (const phrase of phrases) {
    if (lines.length > 0 && isNextLine(lines[lines.length - 1], phrase)) lines.push(phrase);
    else {
      lines = [phrase];
      groups.push(lines);
    }
  }
  return groups;
}

function isNextLine(above: TextRange, below: TextRange): boolean {
  const pitch = (below.baseline - above.baseline) / below.size;
  return (
    above.layer === below.layer &&
    above.font === below.font &&
    pitch > MIN_LABEL_PITCH_EM &&
    pitch < MAX_LABEL_PITCH_EM &&
    above.size === below.size &&
    measureOverlapX(above, below) > 0 &&
    !(QUANTITY.test(above.text) && QUANTITY.test(below.text))
  );
}

function isLabel({ length, size, text }: TextRange, { shapes }: Figure, em: number): boolean {
  if (length > LABEL_CHARACTERS) return false;
  return QUANTITY.test(text) || (shapes > 0 && size < OUTER_LABEL_EM * em && !/[.:]$/.test(text));
}
