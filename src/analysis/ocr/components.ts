// Connected components of ink.
import { type Box, extend, getHeight } from '../../model/box.ts';
import type { GreyImage } from '../../model/ocr.ts';

export interface Component extends Box {
  /** Three numbers for each horizontal run of its ink: y, x0 and x1. */
  runs: number[];
}

/** Of the heights of components, this quantile is that of an ascender or a capital. */
const ASCENDER_QUANTILE = 0.8;
const MIN_LETTER_PIXELS = 4;

/** The height in pixels of the tall letters of the commonest type, or 0 if there is no ink. */
export function measureAscender(components: readonly Box[]): number {
  const heights = Int32Array.from(components, getHeight).filter((height) => height >= MIN_LETTER_PIXELS);
  return heights.sort()[Math.floor(ASCENDER_QUANTILE * heights.length)] ?? 0;
}

/** Of the pixels whose brightness is from `minLevel` to `maxLevel`. Pixels that touch at a corner are connected. */
export function findComponents({ width, height, data }: GreyImage, minLevel: number, maxLevel: number): Component[] {
  const runs: number[] = [];
  const isInk = new Uint8Array(256).fill(1, Math.max(0, minLevel), Math.max(0, maxLevel + 1));
  const parents: number[] = [];
  const findRoot = (run: number): number => {
    let root = run;
    while (parents[root] !== root) root = parents[root] = parents[parents[root]];
    return root;
  };
  for (let y = 0, above = 0; y < height; y++) {
    const first = parents.length;
    addRuns(runs, data.subarray(y * width, (y + 1) * width), y, isInk);
    for (let run = first; 3 * run < runs.length; run++) {
      parents.push(run);
      while (above < first && runs[3 * above + 2] < runs[3 * run + 1]) above++;
      for (let other = above; other < first && runs[3 * other + 1] <= runs[3 * run + 2]; other++)
        parents[findRoot(run)] = findRoot(other);
    }
    above = first;
  }
  const components = new Map<number, Component>();
  for (let run = 0; run < parents.length; run++) {
    const box = { x0: runs[3 * run + 1], top: runs[3 * run], x1: runs[3 * run + 2], bottom: runs[3 * run] + 1 };
    const component = components.get(findRoot(run));
    if (component) {
      extend(component, box);
      component.runs.push(box.top, box.x0, box.x1);
    } else {
      const { x0, top, x1, bottom } = box;
      components.set(findRoot(run), { x0, top, x1, bottom, runs: [top, x0, x1] });
    }
  }
  return [...components.values()];
}

/** A function of its own, so that V8 optimises the loop over pixels early. `isInk` is 0 or 1 for each brightness. */
function addRuns(runs: number[], row: Uint8Array, y: number, isInk: Uint8Array): void {
  for (let x = 0; x < row.length; x++) {
    if (isInk[row[x]] === 0) continue;
    const x0 = x;
    while (x < row.length && isInk[row[x]] === 1) x++;
    runs.push(y, x0, x);
  }
}
