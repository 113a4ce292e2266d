// Inserts the words of a region among the real text of its page, which keeps its styles, tags and drawing order.
import { type Box, containsCentre, getCentreY, getHeight, growBox, measureOverlapX } from '../../model/box.ts';
import type { Budget } from '../../model/limits.ts';
import type { Glyphs, PageModel, Run } from '../../model/page.ts';
import { copyGlyphs, copyPageModel, copyRun } from '../../model/page-copies.ts';
import { BoxIndex } from '../graphics/box-index.ts';
import { computeLooseBox } from '../text/chars.ts';
import { type Findings, Merger } from './merge.ts';
import { isInWords } from './outlines.ts';

/** In heights of a word. Its box comes from pixels, so an outline may stick out of it. */
const WORD_MARGIN = 0.2;

const getRunBox = (run: Run): Box => computeLooseBox(run, run.left, run.right);

/** A skewed picture keeps its straightened boxes, since the frames of the page are not skewed. */
export function insertFindings(model: PageModel, findings: Findings, budget: Budget): PageModel {
  const added = new Merger(model, { ...findings, skew: 0 }, budget).merge([]);
  const runIndex = findRunIndex(model.runs, findings.area);
  const glyphIndex = model.runs[runIndex]?.first ?? model.glyphs.count;
  const order = model.runs[runIndex - 1]?.order ?? 0;
  // Runs share a layer only if they have the same frame object.
  const frames = new Map(model.runs.map(({ frame }) => [frame.angle, frame]));
  const shiftRun = (run: Run, offset: number, changes: Partial<Run> = {}): Run =>
    copyRun(run, { first: run.first + offset, end: run.end + offset, ...changes });
  const runs = model.runs.slice(0, runIndex).concat(
    added.runs.map((run) => shiftRun(run, glyphIndex, { order, frame: frames.get(run.frame.angle) ?? run.frame })),
    model.runs.slice(runIndex).map((run) => shiftRun(run, added.glyphs.count)),
  );
  const glyphs = spliceGlyphs(model.glyphs, glyphIndex, added);
  for (const [index, { first, end }] of runs.entries()) glyphs.run.fill(index, first, end);

  // Outlines that became text would otherwise count as a figure, and their stems as rules.
  const words = new BoxIndex(added.runs.map(getRunBox).map((box) => growBox(box, WORD_MARGIN * getHeight(box))));
  const isInWord = (contour: Box): boolean =>
    words.within(contour).some((word) => containsCentre(word, contour) && getHeight(contour) < getHeight(word));
  const paths = added.paths.filter(
    (path) => !(containsCentre(findings.area, path) && isInWords(path, added, isInWord)),
  );
  const { verbs, points } = added;
  return copyPageModel(model, { hasOcrText: true, glyphs, runs, paths, verbs, points });
}

/** The index after the nearest run above `area`, which is where the text would have been drawn. */
function findRunIndex(runs: readonly Run[], area: Box): number {
  let index = 0;
  let lowest = -Infinity;
  for (let i = 0; i < runs.length; i++) {
    const box = getRunBox(runs[i]);
    if (measureOverlapX(box, area) <= 0 || getCentreY(box) > area.top || box.bottom < lowest) continue;
    lowest = getCentreY(box);
    index = i + 1;
  }
  return index;
}

function spliceGlyphs(glyphs: Glyphs, index: number, { glyphs: added, runs }: PageModel): Glyphs {
  const count = glyphs.count + added.count;
  const splice = <Values extends Int32Array | Float32Array | Uint8Array>(
    target: Values,
    outer: Values,
    inner: ArrayLike<number>,
    stride = 1,
  ): Values => {
    target.set(outer.subarray(0, stride * index));
    target.set(inner, stride * index);
    target.set(outer.subarray(stride * index, stride * glyphs.count), stride * (index + added.count));
    return target;
  };
  const getBounds = (glyph: number): number[] => {
    const { x0, top, x1, bottom } = computeLooseBox(runs[added.run[glyph]], added.start[glyph], added.stop[glyph]);
    return [x0, top, x1, bottom];
  };
  return copyGlyphs(glyphs, {
    count,
    code: splice(new Int32Array(count), glyphs.code, added.code),
    start: splice(new Float32Array(count), glyphs.start, added.start),
    stop: splice(new Float32Array(count), glyphs.stop, added.stop),
    run: new Int32Array(count),
    flags: splice(new Uint8Array(count), glyphs.flags, added.flags),
    tight:
      glyphs.tight &&
      splice(new Float32Array(4 * count), glyphs.tight, Array.from(added.run, (_, i) => getBounds(i)).flat(), 4),
  });
}
