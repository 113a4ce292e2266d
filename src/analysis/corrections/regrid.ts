// Gives a filled grid other borders along one axis. Cells between borders that stay are not touched.
import { countBelow } from '../../model/arrays.ts';
import { type Box, getCentreX, getCentreY } from '../../model/box.ts';
import { addFiller, buildGrid, type Grid, type GridCell } from '../tables/grid.ts';
import { getRows, type TextLayer, type TextRange } from '../text/text-layer.ts';

/** The columns or the rows of a grid. Positions along it ascend with the index, so a right-to-left x is negated. */
export class GridAxis {
  readonly grid: Grid;
  readonly layer: TextLayer;
  readonly isColumns: boolean;
  readonly direction: number;
  /** The outer ones included. */
  readonly borders: number[];
  readonly start: 'col' | 'row';
  readonly span: 'colSpan' | 'rowSpan';

  constructor(grid: Grid, layer: TextLayer, name: 'columns' | 'rows') {
    this.grid = grid;
    this.layer = layer;
    this.isColumns = name === 'columns';
    const positions = this.isColumns ? grid.xs : grid.ys;
    this.direction = positions[0] > positions[positions.length - 1] ? -1 : 1;
    this.borders = positions.map((position) => this.direction * position);
    this.start = this.isColumns ? 'col' : 'row';
    this.span = this.isColumns ? 'colSpan' : 'rowSpan';
  }

  /** Text that is rotated in its cell is not divided. */
  splitWords(range: TextRange): TextRange[] {
    return range.layer === this.layer ? range.words : [range];
  }

  listWords(cells: readonly GridCell[]): TextRange[] {
    return cells.flatMap(({ lines }) => lines.flat().flatMap((range) => this.splitWords(range)));
  }

  getBox(range: TextRange): Box {
    return range.layer === this.layer ? range : this.layer.frame.fromPage(range.layer.frame.toPage(range));
  }

  getCentre(range: TextRange): number {
    return this.direction * (this.isColumns ? getCentreX : getCentreY)(this.getBox(range));
  }

  /** The centres of the words in the cells that do not span, ascending. */
  listCentres(): number[] {
    const words = this.listWords(this.grid.cells.filter((cell) => cell[this.span] === 1));
    return words.map((word) => this.getCentre(word)).sort((a, b) => a - b);
  }
}

const findNearest = (positions: readonly number[], position: number): number => {
  const next = Math.min(countBelow(positions, position), positions.length - 1);
  return next > 0 && position - positions[next - 1] < positions[next] - position ? next - 1 : next;
};

/** For each border of `axis`, the index of the one in `borders` that separates the same words; -1 if none does. */
function matchBorders(axis: GridAxis, borders: readonly number[]): number[] {
  const centres = axis.listCentres();
  const [oldInner, newInner] = [axis.borders.slice(1, -1), borders.slice(1, -1)];
  const inner = oldInner.map((position, index) => {
    if (newInner.length === 0) return -1;
    const nearest = findNearest(newInner, position);
    const isMutual = findNearest(oldInner, newInner[nearest]) === index;
    return isMutual && countBelow(centres, position) === countBelow(centres, newInner[nearest]) ? nearest + 1 : -1;
  });
  return [0, ...inner, borders.length - 1];
}

/**
 * The grid of `axis` with the `inner` borders, which are positions along it. A word goes to the band that holds its
 * centre, but never across a border that stays. A cell that spans stays whole, and so does one in the first
 * `headerRowCount` rows if a new border runs through one of its words.
 */
export function regrid(axis: GridAxis, inner: readonly number[], headerRowCount: number): Grid {
  const { grid, start, span } = axis;
  const [first, last] = [axis.borders[0], axis.borders[axis.borders.length - 1]];
  const borders = [first, ...[...new Set(inner)].filter((at) => at > first && at < last).sort((a, b) => a - b), last];
  const matches = matchBorders(axis, borders);
  const findBand = (position: number): number => countBelow(borders, position) - 1;

  const cellsBySlot = new Map<string, GridCell>();
  const addCell = (cell: GridCell, from: number, to: number, lines: TextRange[][]): void => {
    const moved = { ...cell, [start]: from, [span]: to - from + 1, lines, filler: null };
    const present = cellsBySlot.getOrInsert(`${moved.row} ${moved.col}`, moved);
    if (present !== moved) mergeCells(present, moved, axis.layer);
  };
  for (const cell of grid.cells) {
    const [before, after] = [cell[start], cell[start] + cell[span]];
    const minBand = matches.findLast((match, index) => index <= before && match >= 0) as number;
    const maxBand = (matches.find((match, index) => index >= after && match >= 0) as number) - 1;
    const clamp = (band: number): number => Math.min(maxBand, Math.max(minBand, band));
    const getBand = (word: TextRange): number => clamp(findBand(axis.getCentre(word)));
    const words = axis.listWords([cell]);
    const bands = [...new Set(words.map(getBand))].sort((a, b) => a - b);
    const isCut = ({ x0, x1 }: Box): boolean =>
      clamp(findBand(axis.direction * x0)) !== clamp(findBand(axis.direction * x1));
    if (cell[span] > 1) {
      const [from, to] = [before, after - 1].map((at) =>
        clamp(findBand((axis.borders[at] + axis.borders[at + 1]) / 2)),
      );
      const isStartKept = matches[before] >= 0;
      if (words.length > 0 || (isStartKept && matches[after] >= 0)) {
        addCell(cell, isStartKept ? minBand : from, matches[after] >= 0 ? maxBand : to, cell.lines);
      }
    } else if (words.length === 0) {
      if (minBand === maxBand && matches[before] >= 0 && matches[after] >= 0) addCell(cell, minBand, maxBand, []);
    } else if (bands.length === 1) addCell(cell, bands[0], bands[0], cell.lines);
    else if (axis.isColumns && cell.row < headerRowCount && words.some((word) => isCut(axis.getBox(word)))) {
      addCell(cell, bands[0], bands[bands.length - 1], cell.lines);
    } else {
      for (const band of bands)
        addCell(
          cell,
          band,
          band,
          selectWords(axis, cell, (word) => getBand(word) === band),
        );
    }
  }

  // Where cells overlap, the earlier one wins: a span must not take the slot of a cell with text.
  const getPriority = (cell: GridCell): number =>
    cell.lines.length === 0 ? 2 : cell.rowSpan * cell.colSpan > 1 ? 1 : 0;
  const cells = [...cellsBySlot.values()].sort((a, b) => getPriority(a) - getPriority(b));
  const positions = borders.map((at) => axis.direction * at);
  const result = axis.isColumns ? buildGrid(positions, grid.ys, cells) : buildGrid(grid.xs, positions, cells);
  addFiller(
    result,
    grid.cells.flatMap(({ filler }) => filler ?? []),
  );
  return result;
}

/** Adds the text and the span of `other` to `cell`. Text on one baseline becomes one line. */
function mergeCells(cell: GridCell, other: GridCell, layer: TextLayer): void {
  cell.rowSpan = Math.max(cell.rowSpan, other.rowSpan);
  cell.colSpan = Math.max(cell.colSpan, other.colSpan);
  const ranges = [...cell.lines, ...other.lines].flat();
  const rotated = ranges.filter((range) => range.layer !== layer).map((range) => [range]);
  cell.lines = [...getRows(ranges.filter((range) => range.layer === layer)), ...rotated];
}

/** The lines of `cell` with only the words that pass `isSelected`. */
function selectWords(axis: GridAxis, cell: GridCell, isSelected: (word: TextRange) => boolean): TextRange[][] {
  const selectInRange = (range: TextRange): TextRange[] => {
    const words = axis.splitWords(range).filter(isSelected);
    const last = words[words.length - 1];
    const isContiguous = words.length > 1 && words.every((word, i) => i === 0 || word.from === words[i - 1].to + 1);
    return isContiguous ? [range.layer.range(words[0].from, last.to)] : words;
  };
  return cell.lines.map((line) => line.flatMap(selectInRange)).filter((line) => line.length > 0);
}
