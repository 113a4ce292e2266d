import { lazy } from '../../engines/reader/lazy.ts';
import { type Box, contains } from '../../model/box.ts';
import { SPACE } from '../../model/characters.ts';
import { type Color, isShown, type PageModel, type Run, UNKNOWN_COLOR } from '../../model/page.ts';
import { type Stacked, StackingIndex } from '../graphics/stacking-index.ts';
import { computeLooseBox } from './chars.ts';
import { getInkBox, getRunInkBox, holdsAcrossInk } from './ink.ts';
import { findPatches, getPatchOrder, MAX_STACK_DEPTH, PAPER, type Patch, paintsPoint } from './patches.ts';

/** Of 255, in each channel. Closer colours look the same. */
const SAME_COLOR_STEP = 8;
/** A glyph is legible when more than this of its ink box lies on another colour. A rule through it gives less. */
const MAX_CONTRAST_RATIO = 0.3;
/** With more opaque colours than this on a page, searching them costs more than testing the run. */
const MAX_LISTED_COLORS = 64;
/** A letter of this size has strokes wide enough to write on, whatever its font calls it. */
const MIN_BACKDROP_LETTER_PT = 48;
/** The text must also be this many times smaller, or it is a copy of the letter for a shadow or an outline. */
const MIN_BACKDROP_SIZE_RATIO = 1.5;

/** Bullets, geometric shapes, dingbats, private-use and unmapped glyphs may be solid discs and boxes. */
const mayBeSolidSymbol = (code: number): boolean =>
  code === 0x2022 ||
  (code >= 0x2580 && code <= 0x2bff) ||
  (code >= 0xe000 && code <= 0xf8ff) ||
  code === 0xfffd ||
  (code >= 0x1f300 && code <= 0x1faff);

export function isSameColor(a: Color, b: Color): boolean {
  if (a === UNKNOWN_COLOR || b === UNKNOWN_COLOR) return false;
  for (let shift = 0; shift <= 16; shift += 8) {
    if (Math.abs(((a >> shift) & 0xff) - ((b >> shift) & 0xff)) > SAME_COLOR_STEP) return false;
  }
  return true;
}

/** Proves that a glyph has the colour of what lies behind it. Each index is built when first needed. */
export class Backdrop {
  readonly #model: PageModel;
  readonly #colors: Color[];
  readonly #getPatches: () => StackingIndex<Patch>;
  readonly #getPatchesWithRules: () => StackingIndex<Patch>;
  /** What gives no proof about text under it: a blend mode, or the scan that the text transcribes. */
  readonly #getOverlays: () => StackingIndex<Patch>;
  readonly #getGlyphs = lazy(() => new StackingIndex(this.#findBackdropGlyphs()));

  constructor(model: PageModel, patches: readonly Patch[], isScan: boolean) {
    const colors = new Set([PAPER]);
    for (const { opaque, color } of patches) if (opaque) colors.add(color);
    this.#model = model;
    this.#colors = [...colors];
    this.#getPatches = lazy(() => new StackingIndex(patches));
    this.#getPatchesWithRules = lazy(() => new StackingIndex(findPatches(model, true)));
    this.#getOverlays = lazy(
      () => new StackingIndex(patches.filter((patch) => patch.recolors || (isScan && patch.image))),
    );
  }

  /** A prefilter: false if no glyph of `run` can match its backdrop. */
  mayMatchRun(run: Run): boolean {
    const { color, hasOtherColor } = run.style;
    const colors = this.#colors;
    if (colors.length <= MAX_LISTED_COLORS && !colors.some((other) => isSameColor(color, other))) return false;
    return this.#matchUniformBackdrop(this.#getPatches(), run, getRunInkBox(run)) !== false && !hasOtherColor?.();
  }

  matchesGlyph(run: Run, glyph: number): boolean {
    const { start, stop } = this.#model.glyphs;
    const { x0, top, x1, bottom } = getInkBox(run, start[glyph], stop[glyph]);
    const ink = { x0, top, x1, bottom };
    const matchesIn = (patches: StackingIndex<Patch>): boolean =>
      this.#matchUniformBackdrop(patches, run, ink) ??
      holdsAcrossInk(run, start[glyph], stop[glyph], MAX_CONTRAST_RATIO, (point) =>
        matchesAtPoint(patches, run, point),
      );
    return (
      matchesIn(this.#getPatches()) &&
      matchesIn(this.#getPatchesWithRules()) &&
      this.#getOverlays().findTopmost(ink, getPatchOrder(run)) === null &&
      !this.#liesOnGlyph(run, ink)
    );
  }

  /** Whether `run` has the colour of the one rectangle, or the bare paper, behind `ink`. Null if there is more. */
  #matchUniformBackdrop(patches: StackingIndex<Patch>, run: Run, ink: Box): boolean | null {
    const patch = patches.findTopmost(ink, 0, getPatchOrder(run));
    if (patch === null) return isSameColor(run.style.color, PAPER);
    const isUniform = patch.opaque && (patch.createHitTest === null || patch.image !== null) && contains(patch, ink);
    return isUniform ? isSameColor(run.style.color, patch.color) : null;
  }

  /** True if the glyph is written on an earlier one of another colour, like a white digit on a black disc. */
  #liesOnGlyph(run: Run, ink: Box): boolean {
    const { runs, glyphs } = this.#model;
    const x = (ink.x0 + ink.x1) / 2;
    const y = (ink.top + ink.bottom) / 2;
    const centre = { x0: x, top: y, x1: x, bottom: y };
    let end = run.first;
    for (let depth = 0; depth < MAX_STACK_DEPTH; depth++) {
      const below = this.#getGlyphs().findTopmost(centre, 0, end);
      if (below === null) return false;
      end = below.order;
      const { style, size } = runs[glyphs.run[end]];
      if (!isShown(glyphs.flags[end]) || isSameColor(style.color, run.style.color)) continue;
      if (mayBeSolidSymbol(glyphs.code[end]) || size >= MIN_BACKDROP_SIZE_RATIO * run.size) return true;
    }
    return false;
  }

  /** Each `order` is a glyph index. */
  #findBackdropGlyphs(): Stacked[] {
    const { runs, glyphs } = this.#model;
    const boxes: Stacked[] = [];
    for (const run of runs) {
      const isLarge = run.size >= MIN_BACKDROP_LETTER_PT;
      for (let order = run.first; order < run.end; order++) {
        if (!(isLarge ? glyphs.code[order] !== SPACE : mayBeSolidSymbol(glyphs.code[order]))) continue;
        const { x0, top, x1, bottom } = computeLooseBox(run, glyphs.start[order], glyphs.stop[order]);
        boxes.push({ x0, top, x1, bottom, order });
      }
    }
    return boxes;
  }
}

function matchesAtPoint(patches: StackingIndex<Patch>, run: Run, point: Box): boolean {
  const { color } = run.style;
  let endOrder = getPatchOrder(run);
  for (let depth = 0; depth < MAX_STACK_DEPTH; depth++) {
    const patch = patches.findTopmost(point, 0, endOrder);
    if (patch === null) return isSameColor(color, PAPER);
    endOrder = patch.order;
    if (patch.image === null && !paintsPoint(patch, point)) continue;
    if (!isSameColor(color, patch.color)) return false;
    if (patch.opaque) return true;
  }
  return false;
}
