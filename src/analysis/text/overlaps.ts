import { SPACE } from '../../model/characters.ts';
import { type Glyphs, getHiddenFlag, isShown, type Run } from '../../model/page.ts';
import { isAccentGlyph, isCombiningMark, isInTextRule } from './accents.ts';
import { LARGER_TYPE_RATIO } from './text-layer.ts';

/** Fake bold and drop shadows repeat a glyph no further away than this. */
const OVERPRINT_EM = 0.13;
/** Glyphs collide when they share more than this of the narrower one's width. */
const COLLISION_RATIO = 0.5;
/** Text drawn glyph by glyph has a tight kern now and then: it may collide once for this many fragments. */
const FRAGMENTS_PER_COLLISION = 4;
/** A stroke through a sign makes a new sign, as in ≠, so it counts for less than two letters on each other. */
const SIGN_COLLISION = 0.5;
const ALPHANUMERIC = /^[\p{L}\p{N}]+$/u;
/** Bounds the work on a pile of glyphs at one position. */
const MAX_NEIGHBOURS = 12;
const UNDERSCORE = 0x5f;

interface FragmentGlyph {
  glyph: number;
  fragment: number;
}

/**
 * Resolves fragments of a line that lie over each other, each given as its glyphs. Repeats are marked in
 * `glyphs.flags`. What is left becomes one sequence if the fragments fit into each other's gaps, and otherwise stays a
 * sequence for each fragment.
 */
export function untangle(glyphs: Glyphs, runs: readonly Run[], fragments: readonly number[][]): number[][] {
  const { code, start, flags } = glyphs;
  const sorted = fragments
    .flatMap((glyphs, fragment) => glyphs.map((glyph) => ({ glyph, fragment })))
    .sort((a, b) => start[a.glyph] - start[b.glyph] || a.glyph - b.glyph);
  const inked = sorted.filter(({ glyph }) => code[glyph] !== SPACE);
  const repeats = findRepeats(glyphs, runs, inked);
  const collisions = countCollisions(
    glyphs,
    inked.filter(({ glyph }) => !repeats.has(glyph)),
  );
  // Two different texts share a letter at the same position now and then.
  if (repeats.size >= collisions) for (const glyph of repeats) flags[glyph] |= getHiddenFlag('overprint');
  const clash = Math.floor(collisions) > Math.floor(fragments.length / FRAGMENTS_PER_COLLISION);
  const sequences = clash ? fragments : [sorted.map(({ glyph }) => glyph)];
  return sequences.map((glyphs) => glyphs.filter((glyph) => isShown(flags[glyph])));
}

/** Of two glyphs that are the same, the one drawn first lies underneath and is the repeat. */
function findRepeats(glyphs: Glyphs, runs: readonly Run[], inked: readonly FragmentGlyph[]): Set<number> {
  const { code, start } = glyphs;
  const repeats = new Set<number>();
  inked.forEach(({ glyph, fragment }, index) => {
    const run = runs[glyphs.run[glyph]];
    const maxDistance = OVERPRINT_EM * run.size;
    for (let i = index - 1, tried = 0; i >= 0 && start[glyph] - start[inked[i].glyph] <= maxDistance; i--) {
      const other = inked[i].glyph;
      if (++tried > MAX_NEIGHBOURS) break;
      if (code[other] !== code[glyph] || inked[i].fragment === fragment || repeats.has(other)) continue;
      const { baseline, size } = runs[glyphs.run[other]];
      if (Math.abs(baseline - run.baseline) > maxDistance) continue;
      if (Math.max(size, run.size) > LARGER_TYPE_RATIO * Math.min(size, run.size)) continue;
      repeats.add(Math.min(glyph, other));
      break;
    }
  });
  return repeats;
}

function countCollisions(glyphs: Glyphs, inked: readonly FragmentGlyph[]): number {
  const { code, start, stop } = glyphs;
  let collisions = 0;
  let last: FragmentGlyph | null = null;
  for (const next of inked) {
    const { glyph } = next;
    if (stop[glyph] <= start[glyph] || isCombiningMark(code[glyph]) || isAccentGlyph(glyphs, glyph)) continue;
    if (last !== null && last.fragment !== next.fragment) {
      const shared = Math.min(stop[last.glyph], stop[glyph]) - start[glyph];
      const narrower = Math.min(stop[glyph] - start[glyph], stop[last.glyph] - start[last.glyph]);
      if (shared > COLLISION_RATIO * narrower) collisions += getCollisionWeight(glyphs, last.glyph, glyph);
    }
    if (last === null || stop[glyph] > stop[last.glyph]) last = next;
  }
  return collisions;
}

function getCollisionWeight(glyphs: Glyphs, a: number, b: number): number {
  const isRule = (glyph: number): boolean => glyphs.code[glyph] === UNDERSCORE || isInTextRule(glyphs, glyph);
  return isRule(a) || isRule(b) || ALPHANUMERIC.test(String.fromCodePoint(glyphs.code[a], glyphs.code[b]))
    ? 1
    : SIGN_COLLISION;
}
