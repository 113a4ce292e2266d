// Bullets that are drawn as shapes, as browsers and slide programs do.
import { type Box, getCentreY, getHeight, getWidth } from '../../model/box.ts';
import type { Frame } from '../../model/frame.ts';
import type { PageModel } from '../../model/page.ts';

const MIN_SIZE_EM = 0.15;
const MAX_SIZE_EM = 0.65;
const MIN_SIZE_PT = 1.5;
const MAX_SIZE_PT = 16;
/** Width and height differ by less than this. */
const SQUARE_RATIO = 0.2;
const MIN_RISE_EM = 0.1;
const MAX_RISE_EM = 0.6;
const MIN_GAP_EM = 0.1;
const MAX_DISTANCE_EM = 2.5;
/** More dots than this are a plot or a pattern. */
const MAX_DOTS = 200;

/** The small round or square shapes of a page, in `frame`. */
export function findDots({ paths }: PageModel, frame: Frame): Box[] {
  const dots = paths.filter((path) => {
    const width = getWidth(path);
    return width > MIN_SIZE_PT && width < MAX_SIZE_PT && Math.abs(width - getHeight(path)) < SQUARE_RATIO * width;
  });
  return dots.length > MAX_DOTS ? [] : dots.map((dot) => frame.fromPage(dot));
}

export function hasDrawnBullet(
  { x0, x1, baseline, size }: Box & { baseline: number; size: number },
  dots: readonly Box[],
  rightToLeft: boolean,
): boolean {
  for (let i = 0; i < dots.length; i++) {
    const dot = dots[i];
    const rise = (baseline - getCentreY(dot)) / size;
    if (rise <= MIN_RISE_EM || rise >= MAX_RISE_EM) continue;
    const gap = (rightToLeft ? dot.x0 - x1 : x0 - dot.x1) / size;
    const width = getWidth(dot) / size;
    if (gap > MIN_GAP_EM && gap < MAX_DISTANCE_EM && width > MIN_SIZE_EM && width < MAX_SIZE_EM) return true;
  }
  return false;
}
