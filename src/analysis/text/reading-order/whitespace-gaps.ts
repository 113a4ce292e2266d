// Finds the empty vertical strips of a region. Whether one separates two columns is decided in gutters.ts.
import { compareLeftEdges, sortBy } from '../text-layer.ts';
import type { LayoutNode } from './layout-nodes.ts';

/** Nodes that no horizontal cut can separate: one row, or several that are out of step. */
export interface Band {
  /** Indexes of its nodes, `to` excluded. */
  from: number;
  to: number;
  top: number;
  bottom: number;
  /** The lowest and highest drawing rank of its phrases. */
  firstRank: number;
  lastRank: number;
}

/** A strip that is empty from band `first` to band `last`. */
export interface WhitespaceGap {
  x0: number;
  x1: number;
  first: number;
  last: number;
}

/** Above every rank, and still a small integer. */
const NO_RANK = 2 ** 29;
const OPENING_EM = 0.25;
/** An overfull line may narrow a whitespace gap this far without closing it. */
const MIN_WIDTH_EM = 0.2;

export function findBands(nodes: readonly LayoutNode[]): Band[] {
  const bands: Band[] = [];
  for (let i = 0; i < nodes.length; i++) {
    const { top, bottom, rank, phrase } = nodes[i];
    const firstRank = phrase ? rank : NO_RANK;
    const lastRank = phrase ? rank : -1;
    if (bands.length === 0 || bands[bands.length - 1].bottom <= top) {
      bands.push({ from: i, to: i + 1, top, bottom, firstRank, lastRank });
      continue;
    }
    let band = absorb(bands.pop() as Band, i + 1, nodes[i], firstRank, lastRank);
    while (bands.length > 0 && bands[bands.length - 1].bottom > band.top)
      band = absorb(bands.pop() as Band, band.to, band, band.firstRank, band.lastRank);
    bands.push(band);
  }
  return bands;
}

function absorb(upper: Band, to: number, lower: Band | LayoutNode, firstRank: number, lastRank: number): Band {
  upper.to = to;
  upper.top = Math.min(upper.top, lower.top);
  upper.bottom = Math.max(upper.bottom, lower.bottom);
  upper.firstRank = Math.min(upper.firstRank, firstRank);
  upper.lastRank = Math.max(upper.lastRank, lastRank);
  return upper;
}

/** Every whitespace gap that has nodes on both sides in some band, as tall as it can be. */
export function findWhitespaceGaps(nodes: readonly LayoutNode[], bands: readonly Band[], em: number): WhitespaceGap[] {
  const covers = bands.map((band) => computeCover(nodes, band, OPENING_EM * em));
  const narrowest = MIN_WIDTH_EM * em;
  const whitespaceGaps: WhitespaceGap[] = [];
  // Two buffers take turns, with counts, because a new or emptied array would allocate for each band.
  let open: WhitespaceGap[] = [];
  let openCount = 0;
  let passing: WhitespaceGap[] = [];
  for (let index = 0; index < covers.length; index++) {
    const cover = covers[index];
    if (openCount === 0 && cover.length === 2) continue;
    let next = 0;
    let passingCount = 0;
    // Gap `gap` lies between cover[gap - 1] and cover[gap]; the first and last are the margins.
    for (let gap = 0; gap <= cover.length; gap += 2) {
      const before = passingCount;
      for (; next < openCount; next++) {
        const taken = narrow(open[next], cover, narrowest);
        if (taken > gap) break;
        if (taken < 0) continue;
        open[next].last = index;
        passing[passingCount++] = open[next];
      }
      if (passingCount > before || gap === 0 || gap === cover.length) continue;
      const whitespaceGap = { x0: cover[gap - 1], x1: cover[gap], first: index, last: index };
      passing[passingCount++] = whitespaceGap;
      whitespaceGaps.push(whitespaceGap);
    }
    const spare = open;
    open = passing;
    passing = spare;
    openCount = passingCount;
  }
  for (const whitespaceGap of whitespaceGaps) {
    while (whitespaceGap.first > 0 && narrow(whitespaceGap, covers[whitespaceGap.first - 1], narrowest) >= 0)
      whitespaceGap.first--;
  }
  return whitespaceGaps;
}

/** The ranges of x that a band fills, as start and end in turn. */
function computeCover(nodes: readonly LayoutNode[], { from, to }: Band, opening: number): number[] {
  if (to - from === 1) return [nodes[from].x0, nodes[from].x1];
  const cover: number[] = [];
  for (const { x0, x1 } of sortBy(nodes.slice(from, to), compareLeftEdges)) {
    const last = cover.length - 1;
    if (last < 0 || x0 - cover[last] >= opening) cover.push(x0, x1);
    else if (x1 > cover[last]) cover[last] = x1;
  }
  return cover;
}

/** Narrows a whitespace gap to its widest part that `cover` leaves free. Returns that gap, or -1 when it is blocked. */
function narrow(whitespaceGap: WhitespaceGap, cover: readonly number[], narrowest: number): number {
  let best = -1;
  let widest = narrowest;
  let start = 0;
  for (let gap = findFirstGapAfter(cover, whitespaceGap.x0); gap <= cover.length; gap += 2) {
    const x0 = gap === 0 ? whitespaceGap.x0 : Math.max(whitespaceGap.x0, cover[gap - 1]);
    if (x0 >= whitespaceGap.x1) break;
    const width = (gap === cover.length ? whitespaceGap.x1 : Math.min(whitespaceGap.x1, cover[gap])) - x0;
    if (width < widest) continue;
    best = gap;
    widest = width;
    start = x0;
  }
  if (best >= 0) {
    whitespaceGap.x0 = start;
    whitespaceGap.x1 = start + widest;
  }
  return best;
}

function findFirstGapAfter(cover: readonly number[], x: number): number {
  let low = 0;
  let high = cover.length >> 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (cover[2 * middle] > x) high = middle;
    else low = middle + 1;
  }
  return 2 * low;
}
