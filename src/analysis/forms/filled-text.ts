import { type Box, growBox } from '../../model/box.ts';
import type { Run } from '../../model/page.ts';
import { BoxIndex } from '../graphics/box-index.ts';
import { computeLooseBox } from '../text/chars.ts';

/**
 * A test for text that was filled in. On a page with fields, that is the text in them. On a page without, it is any
 * that was typed on top, as annotations.
 */
export function createFilledPredicate(widgets: readonly Box[]): (run: Run) => boolean {
  const index = new BoxIndex(widgets);
  const isInField = (run: Run) =>
    index.within(growBox(computeLooseBox(run, run.origin, run.origin + run.size), -run.size / 3)).length > 0;
  return (run) => run.style.annotation && (widgets.length === 0 || isInField(run));
}
