import { type Box, extend } from '../../model/box.ts';
import type { GreyImage } from '../../model/ocr.ts';

/** Scanning breaks thin lines up. */
const MAX_BREAK_PIXELS = 1;

/** The picture's rows, or its columns. */
export interface Axis {
  lines: number;
  length: number;
  /** Steps in `data` along a line, and to the next line. */
  along: number;
  across: number;
}

/** Long runs of ink that touch. x is along the axis and y across it. */
export interface Stroke extends Box {
  runs: Box[];
}

/** Made of the runs that are at least `shortest` pixels long. */
export function findStrokes(image: GreyImage, axis: Axis, ink: number, shortest: number): Stroke[] {
  const findStroke = new Map<Box, Stroke>();
  const join = (a: Stroke | undefined, b: Stroke | undefined): void => {
    if (!a || !b || a === b) return;
    const [small, large] = a.runs.length <= b.runs.length ? [a, b] : [b, a];
    extend(large, small);
    for (const run of small.runs) {
      large.runs.push(run);
      findStroke.set(run, large);
    }
  };
  let above: Box[] = [];
  for (let line = 0; line < axis.lines; line++) {
    const runs = runsOn(line, image, axis, ink, shortest);
    for (const run of runs) {
      findStroke.set(run, { ...run, runs: [run] });
      for (const other of above)
        if (other.x0 <= run.x1 && other.x1 >= run.x0) join(findStroke.get(run), findStroke.get(other));
    }
    above = runs;
  }
  return [...new Set(findStroke.values())];
}

function runsOn(
  line: number,
  { data }: GreyImage,
  { length, along, across }: Axis,
  ink: number,
  shortest: number,
): Box[] {
  const runs: Box[] = [];
  let [start, end] = [0, 0];
  for (let x = 0, at = line * across; x < length; x++, at += along) {
    if (data[at] >= ink) continue;
    if (x - end > MAX_BREAK_PIXELS) {
      if (end - start >= shortest) runs.push({ x0: start, top: line, x1: end, bottom: line + 1 });
      start = x;
    }
    end = x + 1;
  }
  if (end - start >= shortest) runs.push({ x0: start, top: line, x1: end, bottom: line + 1 });
  return runs;
}
