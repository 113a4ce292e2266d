// Columns and rows are found alike. Texts that all overlap along an axis form a band, and a model says which bands merge.
import { countBelow, createLists } from '../../../model/arrays.ts';
import { type Axis, type CellFragment, getExtent } from './fragment.ts';

/** A possible border. The lists are in the order of the fragments that were given. */
export interface BorderCandidate {
  /** The fragments that lie wholly in the band before it. Never empty. */
  before: CellFragment[];
  /** Those that start right after it, and those that start after the next candidate. */
  after: CellFragment[];
  next: CellFragment[];
  /** The index of the candidate; a fragment of `after` whose extent's `last` is greater also covers the next band. */
  index: number;
  crossingCount: number;
  /** The whitespace gap that it lies in. */
  start: number;
  end: number;
}

export interface Band {
  /** Where its own texts reach, and where most of them start and end. */
  start: number;
  end: number;
  coreStart: number;
  coreEnd: number;
  /** The number of texts that lie wholly in it. */
  count: number;
}

/** Sets `first` and `last` of each fragment's extent along `axis`, and returns the positions of the borders. */
export function assignBands(
  fragments: readonly CellFragment[],
  axis: Axis,
  isBorder: (candidate: BorderCandidate) => boolean,
): number[] {
  const starts = new Float64Array(fragments.length);
  const ends = new Float64Array(fragments.length);
  for (let i = 0; i < fragments.length; i++) {
    starts[i] = getExtent(fragments[i], axis).start;
    ends[i] = getExtent(fragments[i], axis).end;
  }
  starts.sort();
  ends.sort();
  const gapStarts: number[] = [];
  const gapEnds: number[] = [];
  const crossingCounts: number[] = [];
  for (let startedCount = 1, endedCount = 0; startedCount < starts.length; startedCount++) {
    if (!(ends[endedCount] < starts[startedCount])) continue;
    while (ends[endedCount] < starts[startedCount]) endedCount++;
    gapStarts.push(ends[endedCount - 1]);
    gapEnds.push(starts[startedCount]);
    crossingCounts.push(startedCount - endedCount);
  }
  const positions = new Float64Array(gapStarts.length);
  for (let i = 0; i < positions.length; i++) positions[i] = (gapStarts[i] + gapEnds[i]) / 2;
  const starting = createLists<CellFragment>(positions.length + 2);
  const ending = createLists<CellFragment>(positions.length + 1);
  for (let i = 0; i < fragments.length; i++) {
    const extent = getExtent(fragments[i], axis);
    extent.first = countBelow(positions, extent.start);
    extent.last = countBelow(positions, extent.end);
    starting[extent.first].push(fragments[i]);
    ending[extent.last].push(fragments[i]);
  }

  const borders: number[] = [];
  const bandIndexes = [0];
  let before: CellFragment[] = [];
  for (let index = 0, first = 0; index < positions.length; index++) {
    for (const fragment of ending[index]) if (getExtent(fragment, axis).first >= first) before.push(fragment);
    const after = starting[index + 1];
    const candidate = {
      before,
      after,
      next: starting[index + 2],
      index: index + 1,
      crossingCount: crossingCounts[index],
      start: gapStarts[index],
      end: gapEnds[index],
    };
    if (before.length > 0 && isBorder(candidate)) {
      borders.push(positions[index]);
      before = [];
      first = index + 1;
    }
    bandIndexes.push(borders.length);
  }
  for (let i = 0; i < fragments.length; i++) {
    const extent = getExtent(fragments[i], axis);
    extent.first = bandIndexes[extent.first];
    extent.last = bandIndexes[extent.last];
  }
  return borders;
}

/** `borders` has the outer ones too. A band with no text of its own reaches from border to border. */
export function measureBands(fragments: readonly CellFragment[], axis: Axis, borders: readonly number[]): Band[] {
  const bands: Band[] = [];
  for (let i = 1; i < borders.length; i++) {
    bands.push({ start: borders[i - 1], end: borders[i], coreStart: borders[i - 1], coreEnd: borders[i], count: 0 });
  }
  for (let i = 0; i < fragments.length; i++) {
    const { start, end, first, last } = getExtent(fragments[i], axis);
    if (first !== last) continue;
    const band = bands[first];
    band.count++;
    band.start = band.count === 1 ? start : Math.min(band.start, start);
    band.end = band.count === 1 ? end : Math.max(band.end, end);
    band.coreStart += (start - band.coreStart) / band.count;
    band.coreEnd += (end - band.coreEnd) / band.count;
  }
  return bands;
}
