// Horizontal or vertical borders: how they are merged, and how they are searched.
import { countBelow } from '../../model/arrays.ts';

/** A horizontal edge is `at` a y and runs `from` one x `to` another; a vertical one is the other way round. */
export class Edge {
  declare readonly at: number;
  declare readonly from: number;
  declare to: number;
  /** False for the side of a filled rectangle. */
  declare readonly isRule: boolean;

  constructor(at: number, from: number, to: number, isRule: boolean) {
    this.at = at;
    this.from = from;
    this.to = to;
    this.isRule = isRule;
  }
}

/** Edges that come this close to each other meet. */
const TOUCH_TOLERANCE_PT = 2.5;

export const compareEdgePositions = (a: Edge, b: Edge): number => a.at - b.at;
const compareEdgeStarts = (a: Edge, b: Edge): number => a.from - b.from;

/**
 * Snaps edges within `snapTolerance` of each other to their mean position, and joins those that come within
 * `joinTolerance`. A snapped group is at most `maxSpread` wide. The result is sorted by position, then by start.
 */
export function mergeEdges(
  edges: readonly Edge[],
  snapTolerance: number,
  joinTolerance: number,
  maxSpread: number,
): Edge[] {
  const sorted = edges.toSorted(compareEdgePositions);
  const merged: Edge[] = [];
  for (let first = 0, end = 1; first < sorted.length; first = end++) {
    let sum = sorted[first].at;
    let isInOrder = true;
    for (; end < sorted.length; end++) {
      const { at, from } = sorted[end];
      if (at - sorted[end - 1].at > snapTolerance || at - sorted[first].at > maxSpread) break;
      sum += at;
      isInOrder &&= from >= sorted[end - 1].from;
    }
    const group = sorted.slice(first, end);
    if (!isInOrder) group.sort(compareEdgeStarts);
    for (let i = 0; i < group.length; i++) {
      const { from, to, isRule } = group[i];
      const open = i > 0 ? merged[merged.length - 1] : null;
      if (open !== null && from <= open.to + joinTolerance) open.to = Math.max(open.to, to);
      else merged.push(new Edge(sum / group.length, from, to, isRule));
    }
  }
  return merged;
}

/** Parallel edges, indexed for searching. */
export class EdgeIndex {
  /** By position, then by start. */
  readonly all: readonly Edge[];
  /** A track is a run of edges on one line. It has a position, and the index in `all` of its first edge. */
  private readonly trackPositions: Float64Array;
  private readonly trackStarts: number[] = [];

  /** `sorted` is in order of position. */
  constructor(sorted: readonly Edge[]) {
    const positions: number[] = [];
    for (let i = 0; i < sorted.length; i++) {
      if (i > 0 && sorted[i].at === sorted[i - 1].at && sorted[i].from >= sorted[i - 1].to) continue;
      positions.push(sorted[i].at);
      this.trackStarts.push(i);
    }
    this.trackStarts.push(sorted.length);
    this.trackPositions = new Float64Array(positions);
    this.all = sorted;
  }

  /** The edges whose position is from `low` to `high`, and which reach into the range `from` to `to`. */
  findAll(low: number, high: number, from: number, to: number): Edge[] {
    const { all, trackPositions, trackStarts } = this;
    const found: Edge[] = [];
    for (
      let track = countBelow(trackPositions, low);
      track < trackPositions.length && trackPositions[track] <= high;
      track++
    ) {
      for (let i = this.skipEndedBefore(track, from); i < trackStarts[track + 1] && all[i].from <= to; i++)
        found.push(all[i]);
    }
    return found;
  }

  /** The edges that meet `edge`, which runs the other way. */
  findCrossing({ at, from, to }: Edge): Edge[] {
    return this.findAll(
      from - TOUCH_TOLERANCE_PT,
      to + TOUCH_TOLERANCE_PT,
      at - TOUCH_TOLERANCE_PT,
      at + TOUCH_TOLERANCE_PT,
    );
  }

  /** The first edge met going from position `start` to `end`, in either direction, that covers the range `from` to `to`. */
  findFirst(start: number, end: number, from: number, to: number): Edge | null {
    const { all, trackPositions, trackStarts } = this;
    const step = end >= start ? 1 : -1;
    let track = countBelow(trackPositions, start) + (step < 0 ? -1 : 0);
    for (; track >= 0 && track < trackPositions.length && (end - trackPositions[track]) * step >= 0; track += step) {
      const i = this.skipEndedBefore(track, to);
      if (i < trackStarts[track + 1] && all[i].from <= from) return all[i];
    }
    return null;
  }

  /** The index of the first edge of `track` that ends at or after `limit`. */
  private skipEndedBefore(track: number, limit: number): number {
    let low = this.trackStarts[track];
    let high = this.trackStarts[track + 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.all[middle].to < limit) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** 0 for no edge, 1 for the side of a filled rectangle, and 2 for a rule. */
export const getEdgeStrength = (edge: Edge | null): number => (edge === null ? 0 : edge.isRule ? 2 : 1);

/** How far the ends of two parallel edges are from each other, in points; NaN if either is null. */
export const measureEndMismatch = (a: Edge | null, b: Edge | null): number =>
  a === null || b === null ? Number.NaN : Math.abs(a.from - b.from) + Math.abs(a.to - b.to);
