import { checkSlotCount } from '../grid.ts';
import { type Band, measureBands } from './bands.ts';
import { type Axis, type CellFragment, COLUMNS, type Extent, ROWS } from './fragment.ts';

/** A table's cells on its grid. A slot is where a row meets a column; a lane is a row or column across an axis. */
export class SlotGrid {
  /** By axis. */
  readonly borders: readonly number[][];
  readonly bands: readonly Band[][];
  readonly columnCount: number;
  readonly rowCount: number;
  /** The cells that have slots. The others were merged into them. */
  readonly cells: CellFragment[] = [];
  private readonly slots: (CellFragment | null)[];

  constructor(cells: readonly CellFragment[], xs: number[], ys: number[]) {
    this.borders = [xs, ys];
    this.columnCount = xs.length - 1;
    this.rowCount = ys.length - 1;
    checkSlotCount(this.columnCount * this.rowCount);
    this.slots = new Array(this.columnCount * this.rowCount).fill(null);
    const isSpanning = ({ x, y }: CellFragment): boolean => x.last > x.first || y.last > y.first;
    for (let i = 0; i < cells.length; i++) if (!isSpanning(cells[i])) this.add(cells[i]);
    for (const cell of cells.filter(isSpanning)) this.add(cell);
    this.bands = [measureBands(this.cells, COLUMNS, xs), measureBands(this.cells, ROWS, ys)];
  }

  /** The cell at `index` along `axis`, in `lane`; null for an empty slot, or one outside the grid. */
  get(axis: Axis, index: number, lane: number): CellFragment | null {
    const column = axis === COLUMNS ? index : lane;
    const row = axis === COLUMNS ? lane : index;
    return column < 0 || row < 0 || column >= this.columnCount || row >= this.rowCount
      ? null
      : this.slots[row * this.columnCount + column];
  }

  /** True if the slots at `index` along `axis` are empty in all of `lanes`. */
  isFree(axis: Axis, index: number, lanes: Extent): boolean {
    for (let lane = lanes.first; lane <= lanes.last; lane++) if (this.get(axis, index, lane) !== null) return false;
    return true;
  }

  /** Gives `cell` the slots of its extents. */
  claim(cell: CellFragment): void {
    const { x, y } = cell;
    for (let row = y.first; row <= y.last; row++) {
      for (let column = x.first; column <= x.last; column++) this.slots[row * this.columnCount + column] = cell;
    }
  }

  /** A cell that meets another gives up rows or columns; if that fails, its text goes to the other. */
  private add(cell: CellFragment): void {
    const { x, y } = cell;
    const { first, last } = y;
    if (!this.shrinkToFree(ROWS, y, x)) {
      y.first = first;
      y.last = last;
      const column = x.first;
      if (!this.shrinkToFree(COLUMNS, x, y)) {
        let row = first;
        while (this.get(ROWS, row, column) === null) row++;
        let tail = this.slots[row * this.columnCount + column] as CellFragment;
        while (tail.next !== null) tail = tail.next;
        tail.next = cell;
        return;
      }
    }
    this.claim(cell);
    this.cells.push(cell);
  }

  /** Narrows `extent` to its first run of free bands. False if it has none. */
  private shrinkToFree(axis: Axis, extent: Extent, lanes: Extent): boolean {
    while (extent.first <= extent.last && !this.isFree(axis, extent.first, lanes)) extent.first++;
    if (extent.first > extent.last) return false;
    let last = extent.first;
    while (last < extent.last && this.isFree(axis, last + 1, lanes)) last++;
    extent.last = last;
    return true;
  }
}
