// The page model holds right-to-left text in visual order. The text layer of a scan is often in logical order instead:
// Tesseract draws it with a mirrored matrix, and other producers draw each word or line from left to right.
import { isRightToLeft, SPACE } from '../../../model/characters.ts';
import type { Frame } from '../../../model/frame.ts';
import type { Glyphs, PageModel, Run } from '../../../model/page.ts';
import { indexFrames } from './frames.ts';

const INVISIBLE = 3;
/** Glyphs further apart than this were positioned separately. */
const MAX_JOIN_GAP_EM = 0.1;
/** Painted text is nearly always in visual order, so it needs this many words in logical order, and this ratio. */
const MIN_PAINTED_EVIDENCE = 4;
/** Hebrew's final letters, teh marbuta and alef maksura end a word, and the Arabic article starts one. */
const LOGICAL_WORD = /^ال..|.[ךםןףץةى]$/;
const VISUAL_WORD = /..لا$|^[ךםןףץةى]./;
const RIGHT_TO_LEFT_WORD = /[א-תء-ي]+/g;
/** Numbers and Latin text, which run left to right in either order. */
const LEFT_TO_RIGHT_SPAN = /[A-Za-zÀ-ԯ](?:[^\u0590-\u08ff]*[A-Za-zÀ-ԯ\d])?|\p{Nd}(?:[.,:/-]?\p{Nd})*/gu;

/** Glyph indexes, `end` excluded. */
type Segment = [first: number, end: number];

/** Puts right-to-left text that was drawn in logical order into visual order. */
export function reflectLogicalText(model: PageModel): void {
  const { glyphs } = model;
  const getFrame = indexFrames(model);
  const groups = Map.groupBy(model.runs, ({ frame, style }) => `${frame.angle} ${style.renderMode === INVISIBLE}`);
  for (const runs of groups.values()) {
    const segments = runs.flatMap((run) => findSegments(glyphs, run));
    if (!isLogicalOrder(glyphs, segments, runs[0])) continue;
    if (isMirrored(runs)) for (const run of runs) unmirrorRun(glyphs, run, getFrame(run.frame.angle + 180));
    else for (const segment of segments) toVisualOrder(glyphs, segment);
  }
}

/** One UTF-16 unit for each glyph. */
export const getSegmentText = ({ code }: Glyphs, [first, end]: Segment): string =>
  Array.from(code.subarray(first, end), (codePoint) => String.fromCharCode(Math.min(codePoint, 0xffff))).join('');

/** The sequences of abutting glyphs in `run` that have right-to-left text, without trailing spaces. */
function findSegments({ code, start, stop }: Glyphs, run: Run): Segment[] {
  const segments: Segment[] = [];
  for (let first = run.first, end = first + 1; first < run.end; first = end++) {
    while (end < run.end && Math.abs(start[end] - stop[end - 1]) <= MAX_JOIN_GAP_EM * run.size) end++;
    const codes = code.subarray(first, end);
    if (codes.some(isRightToLeft)) segments.push([first, first + codes.findLastIndex((each) => each !== SPACE) + 1]);
  }
  return segments;
}

function isLogicalOrder(glyphs: Glyphs, segments: readonly Segment[], { style }: Run): boolean {
  const words = segments.flatMap((segment) => getSegmentText(glyphs, segment).match(RIGHT_TO_LEFT_WORD) ?? []);
  const logicalCount = words.filter((word) => LOGICAL_WORD.test(word)).length;
  const visualCount = words.filter((word) => VISUAL_WORD.test(word)).length;
  if (style.renderMode !== INVISIBLE) return logicalCount >= MIN_PAINTED_EVIDENCE * Math.max(1, visualCount);
  if (logicalCount !== visualCount) return logicalCount > visualCount;
  return words.length > 0 && style.font.name === 'GlyphLessFont';
}

/** Mirrored text is in the frame opposite to its own, where its lines follow each other upwards. */
function isMirrored(runs: readonly Run[]): boolean {
  let descent = 0;
  for (let i = 1; i < runs.length; i++) {
    const step = runs[i].baseline - runs[i - 1].baseline;
    if (Math.abs(step) > runs[i].size / 2) descent += Math.sign(step);
  }
  return descent === 0 ? runs[0].frame.angle === 180 : descent < 0;
}

function unmirrorRun(glyphs: Glyphs, run: Run, frame: Frame): void {
  reflectGlyphs(glyphs, [run.first, run.end], frame.width);
  restoreLeftToRight(glyphs, [run.first, run.end]);
  [run.left, run.right] = [frame.width - run.right, frame.width - run.left];
  run.origin = frame.width - run.origin;
  run.baseline = frame.height - run.baseline;
  run.frame = frame;
}

function toVisualOrder(glyphs: Glyphs, segment: Segment): void {
  reflectGlyphs(glyphs, segment);
  restoreLeftToRight(glyphs, segment);
}

function restoreLeftToRight(glyphs: Glyphs, [first, end]: Segment): void {
  const logical = [...getSegmentText(glyphs, [first, end])].reverse().join('');
  for (const { index, 0: span } of logical.matchAll(LEFT_TO_RIGHT_SPAN))
    reflectGlyphs(glyphs, [end - index - span.length, end - index]);
}

/** Reverses a segment's glyphs, and maps each x to `sum - x`. By default the segment keeps its extent. */
function reflectGlyphs(glyphs: Glyphs, [first, end]: Segment, sum = glyphs.start[first] + glyphs.stop[end - 1]): void {
  const { code, flags, start, stop, tight } = glyphs;
  for (const values of [code, flags, start, stop]) values.subarray(first, end).reverse();
  for (let glyph = first; glyph < end; glyph++) [start[glyph], stop[glyph]] = [sum - stop[glyph], sum - start[glyph]];
  const boxes = tight?.slice(4 * first, 4 * end);
  for (let i = 0; boxes && i < end - first; i++) tight?.set(boxes.subarray(4 * i, 4 * i + 4), 4 * (end - 1 - i));
}
