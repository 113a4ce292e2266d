// Lets cells cover the empty slots beside them. Every likely range is scored, and the best one wins.
import type { Edge } from '../../graphics/edges.ts';
import { addFeature, addFlag, TreeModel } from '../../scoring/tree-model.ts';
import columnWeights from '../../scoring/weights/column-span.ts';
import rowWeights from '../../scoring/weights/row-span.ts';
import { getClassAt } from '../../text/character-classes.ts';
import { STRONG_LOG_ODDS } from '../evidence.ts';
import {
  type Axis,
  type CellFragment,
  COLUMNS,
  type Extent,
  getCentre,
  getExtent,
  isNumber,
  ROWS,
} from './fragment.ts';
import type { SlotGrid } from './slots.ts';
import { decide, SPAN_DECISION, type TableContext } from './table-context.ts';

const MODELS = [new TreeModel('column-span', columnWeights), new TreeModel('row-span', rowWeights)];

/** The most bands that a cell is tried over on each side of its own. */
const MAX_ADDED_BAND_COUNT = 24;
/** A range is tried when the cell is this close to its centre, or when it ends at a limit of the free range. */
const MAX_CENTRE_OFFSET_EM = 1.5;
const MAX_PLAIN_CENTRE_OFFSET_EM = 0.4;
/** Ranges that add this few bands are always tried. */
const MAX_SMALL_ADDITION = 2;

/** The search for one cell's range along one axis. */
export class SpanSearch {
  private readonly table: TableContext;
  private readonly grid: SlotGrid;
  private readonly axis: Axis;
  private readonly headerRowCount: number;
  private readonly cell: CellFragment;
  private readonly extent: Extent;
  private readonly lanes: Extent;
  /** The free range: the bands that the cell could cover without meeting another, or an edge. */
  readonly low: number;
  readonly high: number;

  constructor(table: TableContext, grid: SlotGrid, axis: Axis, headerRowCount: number, cell: CellFragment) {
    this.table = table;
    this.grid = grid;
    this.axis = axis;
    this.headerRowCount = headerRowCount;
    this.cell = cell;
    this.extent = getExtent(cell, axis);
    this.lanes = getExtent(cell, axis === COLUMNS ? ROWS : COLUMNS);
    const { first, last } = this.extent;
    const min = Math.max(0, first - MAX_ADDED_BAND_COUNT);
    const max = Math.min(grid.bands[axis].length - 1, last + MAX_ADDED_BAND_COUNT);
    let low = first;
    let high = last;
    while (low > min && grid.isFree(axis, low - 1, this.lanes) && !this.findEdge(low)?.isRule) low--;
    while (high < max && grid.isFree(axis, high + 1, this.lanes) && !this.findEdge(high + 1)?.isRule) high++;
    this.low = low;
    this.high = high;
  }

  /** The edge beside the cell on the border before band `index`. */
  private findEdge(index: number, position = getCentre(this.lanes)): Edge | null {
    const { table, grid, axis } = this;
    const bands = grid.bands[axis];
    const border = grid.borders[axis][index];
    const from = index > 0 ? Math.min(bands[index - 1].coreEnd, border) : border;
    const to = index < bands.length ? Math.max(bands[index].coreStart, border) : border;
    return (axis === COLUMNS ? table.verticals : table.horizontals).findFirst(from - 1, to + 1, position, position);
  }

  expand(): void {
    const { extent, low, high, table, grid, axis } = this;
    const bands = grid.bands[axis];
    const { first, last } = extent;
    // A number that is in line with its band is seldom meant for more, unless it is centred or edges say so.
    const { coreStart, coreEnd } = bands[first];
    const isInLine =
      Math.min(
        Math.abs(extent.start - coreStart),
        Math.abs(extent.end - coreEnd),
        Math.abs(extent.start + extent.end - coreStart - coreEnd),
      ) < 1;
    const isPlain = isInLine && isNumber(this.cell) && this.cell.y.first >= this.headerRowCount;
    const maxOffset = (isPlain ? MAX_PLAIN_CENTRE_OFFSET_EM : MAX_CENTRE_OFFSET_EM) * table.em;
    let bestScore = Number.NaN;
    let secondScore = Number.NEGATIVE_INFINITY;
    let bestFirst = first;
    let bestLast = last;
    for (let from = first; from >= low; from--) {
      for (let to = from === first ? last + 1 : last; to <= high; to++) {
        const isLikely =
          Math.abs((bands[from].start + bands[to].end) / 2 - getCentre(extent)) < maxOffset ||
          (isPlain
            ? (from === low || from === first) && to === high && (axis === ROWS || this.findEdge(to + 1) !== null)
            : first - from + to - last <= MAX_SMALL_ADDITION ||
              ((from === low || from === first || from === 1) && (to === high || to === last)));
        if (!isLikely) continue;
        if (Number.isNaN(bestScore)) bestScore = this.scoreRange(first, last);
        const score = this.scoreRange(from, to);
        secondScore = Math.max(secondScore, Math.min(score, bestScore));
        if (score <= bestScore) continue;
        bestScore = score;
        bestFirst = from;
        bestLast = to;
      }
    }
    if (Number.isNaN(bestScore)) return;
    decide(table, SPAN_DECISION, bestScore - secondScore);
    extent.first = bestFirst;
    extent.last = bestLast;
    grid.claim(this.cell);
  }

  private scoreRange(from: number, to: number): number {
    const { extent, lanes, cell, low, high, grid, axis, headerRowCount } = this;
    const { em } = this.table;
    const bands = grid.bands[axis];
    const borders = grid.borders[axis];
    const centre = getCentre(extent);
    const own = bands[extent.first];
    addFeature('addedBefore', extent.first - from);
    addFeature('addedAfter', to - extent.last);
    addFeature('addedCount', extent.first - from + to - extent.last);
    addFeature('ownCount', extent.last - extent.first + 1);
    addFeature('freeBefore', from - low);
    addFeature('freeAfter', high - to);
    addFeature('from', from);
    addFeature('bandsAfter', bands.length - 1 - to);
    addFeature('lane', lanes.first);
    addFeature('rowsPastHeader', cell.y.first - headerRowCount);
    addFeature('lastRowPastHeader', (axis === ROWS ? to : cell.y.last) - headerRowCount);
    addFeature('headerRowCount', headerRowCount);
    addFeature('centreOffsetEm', Math.abs((bands[from].start + bands[to].end) / 2 - centre) / em);
    addFeature('coreCentreOffsetEm', Math.abs((bands[from].coreStart + bands[to].coreEnd) / 2 - centre) / em);
    addFeature('borderCentreOffsetEm', Math.abs((borders[from] + borders[to + 1]) / 2 - centre) / em);
    addFeature('ownCentreOffsetEm', Math.abs((own.coreStart + bands[extent.last].coreEnd) / 2 - centre) / em);
    addFeature(
      'ownAlignmentEm',
      Math.min(Math.abs(extent.start - own.coreStart), Math.abs(extent.end - bands[extent.last].coreEnd)) / em,
    );
    addFeature('startOffsetEm', (extent.start - bands[from].start) / em);
    addFeature('endOffsetEm', (bands[to].end - extent.end) / em);
    addFeature('sizeRatio', (extent.end - extent.start) / (borders[to + 1] - borders[from]));
    addFeature('letterRatio', cell.letterCount / cell.length);
    addFeature('length', cell.length);
    addFeature('firstClass', getClassAt(cell.text, 0));
    const isRuledCell = this.addEdgeFeatures(from, to);
    this.addNeighbourFeatures(from, to);
    return MODELS[axis].score(cell, [grid, from, to]) + (isRuledCell ? 3 * STRONG_LOG_ODDS : 0);
  }

  /** Returns true if the range is one cell of a ruled grid: edges enclose it, and its inner borders are ruled elsewhere. */
  private addEdgeFeatures(from: number, to: number): boolean {
    const { table, grid, axis, lanes, extent } = this;
    const bands = grid.bands[axis];
    const laneBands = grid.bands[axis === COLUMNS ? ROWS : COLUMNS];
    const otherLane = laneBands[lanes.last + 1 < laneBands.length ? laneBands.length - 1 : 0];
    const position = (otherLane.coreStart + otherLane.coreEnd) / 2;
    let innerCount = 0;
    let elsewhereCount = 0;
    for (let index = from + 1; index <= to; index++) {
      innerCount += this.findEdge(index) === null ? 0 : 1;
      elsewhereCount += this.findEdge(index, position) === null ? 0 : 1;
    }
    addFeature('innerEdgeCount', innerCount);
    addFeature('innerEdgeElsewhereRatio', elsewhereCount / (to - from));
    const edgeBefore = this.findEdge(from);
    const edgeAfter = this.findEdge(to + 1);
    addFlag('hasEdgeBefore', edgeBefore !== null);
    addFlag('hasEdgeAfter', edgeAfter !== null);
    addFlag('hasEdgeElsewhereBefore', this.findEdge(from, position) !== null);
    addFlag('hasEdgeElsewhereAfter', this.findEdge(to + 1, position) !== null);
    // A short rule under a header shows the columns that it covers.
    const centre = getCentre(extent);
    const limit = lanes.last + 1 < laneBands.length ? laneBands[lanes.last + 1].coreEnd : lanes.end + table.em;
    const underline = (axis === COLUMNS ? table.horizontals : table.verticals).findFirst(
      lanes.end - table.em / 4,
      limit,
      centre,
      centre,
    );
    let missedCount = 0;
    let excessCount = 0;
    for (
      let index = Math.max(0, this.low - 1);
      underline !== null && index <= this.high + 1 && index < bands.length;
      index++
    ) {
      const bandCentre = (bands[index].coreStart + bands[index].coreEnd) / 2;
      const isUnderlined = bandCentre > underline.from && bandCentre < underline.to;
      if (index >= from && index <= to) missedCount += isUnderlined ? 0 : 1;
      else excessCount += isUnderlined ? 1 : 0;
    }
    addFeature('bandsNotUnderlined', underline === null ? Number.NaN : missedCount);
    addFeature('otherBandsUnderlined', underline === null ? Number.NaN : excessCount);
    return (
      to > from &&
      innerCount === 0 &&
      elsewhereCount === to - from &&
      edgeBefore?.isRule === true &&
      edgeAfter?.isRule === true &&
      underline !== null
    );
  }

  private addNeighbourFeatures(from: number, to: number): void {
    const { grid, axis, lanes, extent, low, high } = this;
    const bands = grid.bands[axis];
    const laneBands = grid.bands[axis === COLUMNS ? ROWS : COLUMNS];
    const nextLane = lanes.last + 1;
    let filledCount = 0;
    let minBandCount = laneBands.length;
    for (let index = from; index <= to; index++) {
      filledCount += grid.get(axis, index, nextLane) === null ? 0 : 1;
      if (index < extent.first || index > extent.last) minBandCount = Math.min(minBandCount, bands[index].count);
    }
    const firstText = grid.get(axis, from, nextLane)?.text;
    const count = to - from + 1;
    const repeats =
      firstText !== undefined &&
      (firstText === grid.get(axis, to + 1, nextLane)?.text ||
        firstText === grid.get(axis, from - count, nextLane)?.text);
    const previous = grid.get(axis, low - 1, lanes.first);
    const following = grid.get(axis, high + 1, lanes.first);
    const parent = grid.get(axis, extent.first, lanes.first - 1);
    addFeature('nextLaneFillRatio', filledCount / count);
    addFeature('minAddedBandFillRatio', minBandCount / laneBands.length);
    addFeature('ownBandFillRatio', bands[extent.first].count / laneBands.length);
    addFeature('laneFillRatio', laneBands[lanes.first].count / bands.length);
    addFeature('laneCellCount', laneBands[lanes.first].count);
    addFlag('nextLaneRepeats', repeats);
    addFeature(
      'previousCountDifference',
      previous === null ? Number.NaN : getExtent(previous, axis).last - getExtent(previous, axis).first + 1 - count,
    );
    // If this range is right and the next one is as long, the next cell is one range further on.
    const step = grid.borders[axis][to + 1] - grid.borders[axis][from];
    addFeature(
      'followingDistanceRatio',
      following === null ? Number.NaN : (getCentre(getExtent(following, axis)) - getCentre(extent)) / step,
    );
    addFeature('parentStartDifference', parent === null ? Number.NaN : from - getExtent(parent, axis).first);
    addFeature('parentEndDifference', parent === null ? Number.NaN : getExtent(parent, axis).last - to);
  }
}

export function expandSpans(table: TableContext, grid: SlotGrid, axis: Axis, headerRowCount: number): void {
  for (let lane = 0; lane < (axis === COLUMNS ? grid.rowCount : grid.columnCount); lane++) {
    const { length } = grid.bands[axis];
    for (let index = 0; index < length; index++) {
      const cell = grid.get(axis, index, lane);
      if (cell === null) continue;
      const { first, last } = getExtent(cell, axis);
      const hasEmptyNeighbour =
        (first > 0 && grid.get(axis, first - 1, lane) === null) ||
        (last + 1 < length && grid.get(axis, last + 1, lane) === null);
      if (hasEmptyNeighbour && (axis === COLUMNS ? cell.y : cell.x).first === lane) {
        const search = new SpanSearch(table, grid, axis, headerRowCount, cell);
        if (search.low < first || search.high > last) search.expand();
      }
      index = getExtent(cell, axis).last;
    }
  }
}
