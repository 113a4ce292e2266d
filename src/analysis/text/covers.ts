import { lazy } from '../../engines/reader/lazy.ts';
import { type Box, contains, intersects } from '../../model/box.ts';
import type { PageModel, Run } from '../../model/page.ts';
import { StackingIndex } from '../graphics/stacking-index.ts';
import { getInkBox, getRunInkBox, holdsAcrossInk } from './ink.ts';
import { getPatchOrder, MAX_STACK_DEPTH, type Patch, paintsPoint } from './patches.ts';

const COVER_TOLERANCE_PT = 0.3;
/** Room for the seam between abutting shapes, and for a rounded corner. */
const MAX_UNCOVERED_RATIO = 0.06;

/** Proves that opaque paint, of one shape or several, lies over a glyph. */
export class Covers {
  readonly #model: PageModel;
  readonly #maxOrder: number;
  readonly #getIndex: () => StackingIndex<Patch>;
  /** The rectangle that covered the previous glyph, which usually covers the next too. */
  #lastCover: Patch | null = null;

  constructor(model: PageModel, covers: readonly Patch[]) {
    this.#model = model;
    this.#maxOrder = covers.reduce((max, { order }) => Math.max(max, order), -1);
    this.#getIndex = lazy(() => new StackingIndex(covers));
  }

  /** The topmost patch painted after `run` whose box touches it. If there is none, no glyph of it is covered. */
  findTopmost(run: Run): Patch | null {
    const order = getPatchOrder(run);
    return order > this.#maxOrder ? null : this.#getIndex().findTopmost(getRunInkBox(run), order);
  }

  /** `ignored` is a patch that does not count as a cover. */
  coversGlyph(run: Run, glyph: number, ignored: Patch | null): boolean {
    const { start, stop } = this.#model.glyphs;
    const index = this.#getIndex();
    const minOrder = getPatchOrder(run);
    const ink = getInkBox(run, start[glyph], stop[glyph]);
    const coversAlone = (patch: Patch | null): boolean => {
      if (patch === null || patch === ignored || patch.createHitTest !== null || patch.order < minOrder) return false;
      if (!contains(patch, ink, COVER_TOLERANCE_PT)) return false;
      this.#lastCover = patch;
      return true;
    };
    if (coversAlone(this.#lastCover)) return true;
    const topmost = index.findTopmost(ink, minOrder);
    if (topmost === null) return false;
    if (coversAlone(topmost)) return true;
    let lastHit: Patch | null = null;
    let hasSingleCover = false;
    return holdsAcrossInk(run, start[glyph], stop[glyph], MAX_UNCOVERED_RATIO, (point: Box) => {
      if (hasSingleCover) return true;
      if (lastHit !== null && intersects(lastHit, point) && paintsPoint(lastHit, point)) return true;
      for (let depth = 0, endOrder = Infinity; depth < MAX_STACK_DEPTH; depth++) {
        const patch = index.findTopmost(point, minOrder, endOrder);
        if (patch === null) return false;
        endOrder = patch.order;
        if (patch === ignored || !paintsPoint(patch, point)) continue;
        lastHit = patch;
        hasSingleCover = coversAlone(patch);
        return true;
      }
      return false;
    });
  }
}
