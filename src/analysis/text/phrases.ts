import { countLeading } from '../../model/arrays.ts';
import { isDigit } from '../../model/characters.ts';
import type { PageFormulas } from '../../model/formula.ts';
import type { Frame } from '../../model/frame.ts';
import type { Glyphs, PageModel, Run } from '../../model/page.ts';
import { copyGlyphs } from '../../model/page-copies.ts';
import { inlineInitials } from './initials.ts';
import { untangle } from './overlaps.ts';
import { PhraseScanner, type WordOptions } from './phrase-scanner.ts';
import { getRows, haveDisparateSizes, sortLeftToRight, TextLayer, type TextRange } from './text-layer.ts';

export type { WordOptions };

/** Fragments that overlap by less than this only touch. */
const TOUCH_EM = 0.1;

export interface PageText {
  /** The page's shown text, a layer for each direction, the fullest first. */
  layers: TextLayer[];
  /** The model's glyphs, with accents composed into `code` and overprints marked in `flags`. */
  resolvedGlyphs: Glyphs;
}

/** Does not modify `pageModel`. */
export function buildPageText(
  pageModel: PageModel,
  options: WordOptions = {},
  formulas: PageFormulas | null = null,
): PageText {
  const model = inlineInitials(pageModel);
  const code = model.glyphs.code.slice();
  const flags = model.glyphs.flags.slice();
  const glyphs = copyGlyphs(model.glyphs, { code, flags });
  const layers: TextLayer[] = [];
  for (const runs of groupRunsByFrame(model.runs)) {
    const layer = buildLayer(model, glyphs, runs, options, formulas);
    if (layer.phrases.length > 0) layers.push(layer);
  }
  if (layers.length > 1) layers.sort((a, b) => countCharacters(b) - countCharacters(a));
  return { layers, resolvedGlyphs: copyGlyphs(pageModel.glyphs, { code, flags }) };
}

const countCharacters = (layer: TextLayer): number => layer.phrases.reduce((sum, phrase) => sum + phrase.length, 0);

function groupRunsByFrame(runs: Run[]): Run[][] {
  if (runs.length === 0) return [];
  if (runs.every((run) => run.frame === runs[0].frame)) return [runs];
  const groups = new Map<Frame, Run[]>();
  for (const run of runs) {
    const group = groups.get(run.frame);
    if (group) group.push(run);
    else groups.set(run.frame, [run]);
  }
  return [...groups.values()];
}

/** Drawing order gives most phrases whole. Those drawn in fragments meet in a row, and are scanned again as one. */
function buildLayer(
  model: PageModel,
  glyphs: Glyphs,
  runs: readonly Run[],
  options: WordOptions,
  formulas: PageFormulas | null,
): TextLayer {
  const layer = new TextLayer(model, runs[0].frame);
  if (formulas?.frame === layer.frame) layer.formulas = formulas;
  const scanner = new PhraseScanner(layer, glyphs, options);
  for (const run of runs) scanner.add(run, run.first, run.end);
  const drawn = scanner.take();
  for (const fragments of getRows(drawn)) {
    const row = fragments.length === 1 ? fragments : joinFragments(scanner, fragments, drawn);
    if (row.length > 0) layer.rows.push(row);
    for (const phrase of row) layer.phrases.push(phrase);
  }
  scanner.finish();
  return layer;
}

const MIN_COLUMN_WIDTH_EM = 11;
const MIN_GUTTER_EM = 0.6;
/** A gap as narrow as a word space is a gutter only if a column starts after it. */
const MIN_NARROW_GUTTER_EM = 0.2;
const MAX_LINE_PITCH_EM = 2;
const FLUSH_PT = 0.3;
/** At least this many glyphs are drawn between two lines that are level in neighbouring columns. */
const MIN_COLUMN_GLYPH_COUNT = 200;
const MIN_ICON_SIZE_RATIO = 1.4;
const MIN_NOTE_LENGTH = 12;

const ICON_CODES = [0x21, 0x3f, 0x201c];

/** True if `sign`, which starts with `code`, is one large punctuation mark off the baseline of the long phrase `text`. */
export const isIconBeside = (sign: TextRange, code: number, text: TextRange): boolean =>
  sign.length === 1 &&
  ICON_CODES.includes(code) &&
  text.length >= MIN_NOTE_LENGTH &&
  sign.size > MIN_ICON_SIZE_RATIO * text.size &&
  Math.abs(sign.baseline - text.baseline) > TOUCH_EM * text.size;

/**
 * True if a narrow gutter lies between two fragments, or `left` is an icon, or `right` is a line number in a gutter.
 * `first` is the fragment that starts the phrase of `left`. `drawn` has all fragments, in drawing order.
 */
function isSetApart(
  scanner: PhraseScanner,
  first: TextRange,
  left: TextRange,
  right: TextRange,
  drawn: readonly TextRange[],
): boolean {
  const gap = right.x0 - left.x1;
  if (left.x1 - first.x0 > MIN_COLUMN_WIDTH_EM * left.size && gap > MIN_NARROW_GUTTER_EM * left.size) {
    const isDrawnApart = Math.abs(scanner.getGlyphs(right)[0] - scanner.getGlyphs(left)[0]) > MIN_COLUMN_GLYPH_COUNT;
    if (isDrawnApart && (gap > MIN_GUTTER_EM * left.size || isColumnLine(right, drawn))) return true;
  }
  if (left.size < MIN_ICON_SIZE_RATIO * right.size) return false;
  const { code } = scanner.glyphs;
  if (left.length === 1) return isIconBeside(left, code[scanner.getGlyphs(left)[0]], right);
  const isApart = left.length >= MIN_NOTE_LENGTH && 2 * gap > right.size;
  return isApart && right.length <= 2 && isDigit(code[scanner.getGlyphs(right)[0]]);
}

/** True if the fragment that was drawn before or after `fragment` is on the adjacent line, and starts at the same x. */
function isColumnLine(fragment: TextRange, drawn: readonly TextRange[]): boolean {
  const index = countLeading(drawn, ({ from }) => from < fragment.from);
  return [drawn[index - 1], drawn[index + 1]].some(
    (other) =>
      other !== undefined &&
      Math.abs(other.x0 - fragment.x0) < FLUSH_PT &&
      Math.abs(other.baseline - fragment.baseline) < MAX_LINE_PITCH_EM * fragment.size,
  );
}

function joinFragments(
  scanner: PhraseScanner,
  fragments: readonly TextRange[],
  drawn: readonly TextRange[],
): TextRange[] {
  const row: TextRange[] = [];
  for (let first = 0, end = 1; first < fragments.length; first = end++) {
    let rightmost = fragments[first];
    let overlapping = false;
    for (; end < fragments.length; end++) {
      const next = fragments[end];
      const em = Math.min(rightmost.size, next.size);
      const gap = next.x0 - rightmost.x1;
      if (gap > scanner.phraseGap(em) || haveDisparateSizes(rightmost.size, next.size)) break;
      if (!scanner.onOneLine(next.baseline - rightmost.baseline, rightmost.size, next.size)) break;
      if (isSetApart(scanner, fragments[first], rightmost, next, drawn)) break;
      if (gap < -TOUCH_EM * em) overlapping = true;
      if (next.x1 > rightmost.x1) rightmost = next;
    }
    if (end - first === 1) row.push(rightmost);
    else for (const phrase of rescan(scanner, fragments.slice(first, end), overlapping)) row.push(phrase);
  }
  return sortLeftToRight(row);
}

function rescan(scanner: PhraseScanner, fragments: readonly TextRange[], overlapping: boolean): TextRange[] {
  const { model } = fragments[0].layer;
  const glyphsByFragment = fragments.map((fragment) => scanner.getGlyphs(fragment));
  const sequences = overlapping ? untangle(scanner.glyphs, model.runs, glyphsByFragment) : [glyphsByFragment.flat()];
  return sequences.flatMap((sequence) => {
    for (const glyph of sequence) scanner.add(model.runs[model.glyphs.run[glyph]], glyph, glyph + 1);
    return scanner.take();
  });
}
