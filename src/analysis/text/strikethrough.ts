// Finds the glyphs under a drawn line or a StrikeOut annotation, and moves them into runs with `style.strikethrough`.

import { countLeading } from '../../model/arrays.ts';
import { type Box, contains } from '../../model/box.ts';
import { isDigit, isUnspaced } from '../../model/characters.ts';
import type { Frame } from '../../model/frame.ts';
import {
  getBaselineAt,
  isShown,
  type PageModel,
  type PaintedPath,
  type Run,
  type TextStyle,
} from '../../model/page.ts';
import { copyRun, copyStyle } from '../../model/page-copies.ts';
import { BoxIndex } from '../graphics/box-index.ts';
import { findStrikeLines, type StrikeLine } from './strike-lines.ts';
import type { TextRange } from './text-layer.ts';

/** Heights above the baseline. Fonts put a strike near 0.25 em; an underline is below 0, and an overline above 0.5. */
const MIN_HEIGHT_EM = 0.15;
const MIDDLE_HEIGHT_EM = 0.3;
const MAX_HEIGHT_EM = 0.45;
const MAX_THICKNESS_EM = 0.16;
/** A strike starts and ends with its text, give or take a space. A table rule or a grid line runs on. */
const MAX_OVERHANG_EM = 0.7;
/** A strike ends at the edge of a glyph. A line of a diagram ends anywhere. */
const MAX_INSET_EM = 0.15;
/** Of a line's length. The rest is spaces, tabs, or the gaps between the cells of a struck row. */
const MIN_TEXT_RATIO = 0.3;
const WHITE = 0xffffff;

const isAlphanumeric = (code: number): boolean => /[\p{L}\p{N}]/u.test(String.fromCodePoint(code));

/** `annotationAreas` are the page boxes of the quadrilaterals of StrikeOut annotations. */
export function markStrikethrough(model: PageModel, annotationAreas: readonly Box[]): void {
  if (model.paths.length + annotationAreas.length === 0) return;
  const struck = new Set<number>();
  const crossings = findCrossings(model);
  if (crossings.size > 0) addDrawnStrikes(struck, model, crossings);
  if (annotationAreas.length > 0) addAnnotatedStrikes(struck, model, annotationAreas);
  if (struck.size > 0) splitRuns(model, struck);
}

export const hasStrikethrough = (range: TextRange): boolean =>
  range.share((run) => run.style.strikethrough === true) > 0;

/**
 * Whether two touching glyphs, of which one is struck, are in different words: a redline prints the replacement right
 * after the deleted word. A single struck letter is a correction inside its word.
 */
export function isStrikeBoundary(before: Run, after: Run, codeBefore: number, codeAfter: number): boolean {
  const { first, end } = before.style.strikethrough ? before : after;
  if (end - first === 1) return isDigit(codeBefore) && isDigit(codeAfter);
  const pair = String.fromCodePoint(codeBefore, codeAfter);
  return !isUnspaced(codeAfter) && /^[\p{L}\p{N}\p{Sc}%][\p{L}\p{N}\p{Sc}]$/u.test(pair);
}

/** The glyphs whose middle each line passes through. */
function findCrossings(model: PageModel): Map<StrikeLine, number[]> {
  const { start, stop, flags } = model.glyphs;
  const crossings = new Map<StrikeLine, number[]>();
  const linesByFrame = new Map<Frame, StrikeLine[]>();
  for (const run of model.runs) {
    const { frame, baseline, size } = run;
    if (frame.angle % 90 !== 0) continue;
    let lines = linesByFrame.get(frame);
    if (lines === undefined) {
      lines = findStrikeLines(model, frame);
      linesByFrame.set(frame, lines);
    }
    const maxY = baseline - MIN_HEIGHT_EM * size;
    const minY = baseline - MAX_HEIGHT_EM * size;
    for (let i = countLeading(lines, ({ y }) => y < minY); i < lines.length && lines[i].y <= maxY; i++) {
      const line = lines[i];
      if (line.x1 <= run.left || line.x0 >= run.right || line.thickness > MAX_THICKNESS_EM * size) continue;
      const glyphs = crossings.get(line) ?? [];
      for (let glyph = run.first; glyph < run.end; glyph++) {
        const middle = (start[glyph] + stop[glyph]) / 2;
        if (middle >= line.x0 && middle <= line.x1 && isShown(flags[glyph])) glyphs.push(glyph);
      }
      if (glyphs.length > 0) crossings.set(line, glyphs);
    }
  }
  return crossings;
}

function addDrawnStrikes(struck: Set<number>, model: PageModel, crossings: Map<StrikeLine, number[]>): void {
  let fills: BoxIndex<PaintedPath> | undefined;
  for (const [line, glyphs] of crossings) {
    const run = model.runs[model.glyphs.run[glyphs[0]]];
    if (!fitsText(line, glyphs, model, run.size) || (line.color === WHITE && run.style.color !== WHITE)) continue;
    // A diagram hides a line under the background of its label.
    const point = getMiddlePoint(model, glyphs[0], run);
    fills ??= new BoxIndex(
      model.paths.filter(({ style }) => style.fill !== null && style.fillAlpha === 1 && !style.blended),
    );
    const isCovered = fills.within(point).some(({ order }) => order > line.path.order && order < run.order);
    if (!isCovered && contains(line.path.clip, point)) for (const glyph of glyphs) struck.add(glyph);
  }
}

function fitsText({ x0, x1 }: StrikeLine, glyphs: number[], model: PageModel, size: number): boolean {
  const { start, stop, code } = model.glyphs;
  let [left, right, textWidth] = [Infinity, -Infinity, 0];
  for (const glyph of glyphs) {
    left = Math.min(left, start[glyph]);
    right = Math.max(right, stop[glyph]);
    textWidth += stop[glyph] - start[glyph];
  }
  // The line through a marker in a chart's legend is longer on each side than the marker is wide.
  const maxOverhang = Math.min(MAX_OVERHANG_EM * size, (right - left) / 2);
  return (
    [left - x0, x1 - right].every((overhang) => overhang >= -MAX_INSET_EM * size && overhang <= maxOverhang) &&
    textWidth >= MIN_TEXT_RATIO * (x1 - x0) &&
    glyphs.some((glyph) => isAlphanumeric(code[glyph]))
  );
}

/** The middle of a glyph on the page, as an empty box. */
function getMiddlePoint({ glyphs }: PageModel, glyph: number, run: Run): Box {
  const along = (glyphs.start[glyph] + glyphs.stop[glyph]) / 2;
  const { x, y } = run.frame.pointOnPage(along, getBaselineAt(run, along) - MIDDLE_HEIGHT_EM * run.size);
  return { x0: x, top: y, x1: x, bottom: y };
}

function addAnnotatedStrikes(struck: Set<number>, model: PageModel, areas: readonly Box[]): void {
  const index = new BoxIndex(areas);
  for (const run of model.runs) {
    // Text markup refers to the page's content, not to another annotation that lies over it.
    if (run.style.annotation) continue;
    for (let glyph = run.first; glyph < run.end; glyph++) {
      if (index.within(getMiddlePoint(model, glyph, run)).length > 0) struck.add(glyph);
    }
  }
}

function splitRuns(model: PageModel, struck: Set<number>): void {
  const struckStyles = new Map<TextStyle, TextStyle>();
  const runs: Run[] = [];
  for (const run of model.runs) {
    for (let first = run.first, end = first + 1; first < run.end; first = end++) {
      while (end < run.end && struck.has(end) === struck.has(first)) end++;
      let { style } = run;
      if (struck.has(first)) {
        style = struckStyles.get(style) ?? copyStyle(style, { strikethrough: true });
        struckStyles.set(run.style, style);
      }
      model.glyphs.run.fill(runs.length, first, end);
      runs.push(style === run.style && end - first === run.end - run.first ? run : copyRun(run, { first, end, style }));
    }
  }
  model.runs = runs;
}
