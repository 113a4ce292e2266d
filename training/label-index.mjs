// Answers, for the subjects of each table model, what the labels of one page say. See labels/README.md for their format.
import { getExtent } from '../src/analysis/tables/recognition/fragment.ts';

/** Labels give the extents of text to one decimal. */
const TOLERANCE_PT = 0.3;
const OUTSIDE = -1;
const IGNORED = -2;
/** A region is a table when at least the first ratio of its phrases are in one, and is none when the second are outside. */
const MIN_TABLE_RATIO = 0.8;
const MIN_OUTSIDE_RATIO = 0.4;

const containsPoint = ([x0, top, x1, bottom], { x, y }) =>
  x >= x0 - TOLERANCE_PT && x <= x1 + TOLERANCE_PT && y >= top - TOLERANCE_PT && y <= bottom + TOLERANCE_PT;

/** The centre, on the page, of the character at `offset` in the phrase's layer. */
function getCharacterCentre({ range: { layer }, y }, offset) {
  const { start, stop } = layer.model.glyphs;
  const glyph = layer.glyphAt[offset];
  return layer.frame.pointOnPage((start[glyph] + stop[glyph]) / 2, y);
}

const getRange = ([row, col, rowSpan, colSpan], axis) =>
  axis === 0 ? [col, col + colSpan - 1] : [row, row + rowSpan - 1];

export class LabelIndex {
  #page;
  #cells;

  constructor(page) {
    this.#page = page;
    this.#cells = page.tables.flatMap((table) =>
      table.structure ? table.cells.map((cell) => ({ cell, table, box: cell.slice(4) })) : [],
    );
    this.cache = new Map();
  }

  #findTable(phrase) {
    const point = phrase.range.layer.frame.pointOnPage((phrase.x0 + phrase.x1) / 2, phrase.y);
    if (this.#page.ignore?.some((box) => containsPoint(box, point))) return IGNORED;
    return this.#page.tables.findIndex(({ box }) => containsPoint(box, point));
  }

  /** The labelled cell of a fragment's first character, or with `isLast` of its last. */
  #findCell(fragment, isLast = false) {
    const phrase = fragment.phrases[isLast ? fragment.phrases.length - 1 : 0];
    const lookUp = () => {
      const point = getCharacterCentre(phrase, isLast ? phrase.range.to - 1 : phrase.range.from);
      return this.#cells.find(({ box }) => containsPoint(box, point)) ?? null;
    };
    return isLast ? lookUp() : this.cache.getOrInsertComputed(phrase, lookUp);
  }

  /** The commonest of the shortest labelled ranges of `fragments` along `axis`, or null. */
  #findTypicalRange(fragments, axis) {
    const ranges = fragments
      .flatMap((fragment) => this.#findCell(fragment) ?? [])
      .map(({ cell }) => getRange(cell, axis));
    const groups = [...Map.groupBy(ranges, String).values()];
    return groups.sort((a, b) => a[0][1] - a[0][0] - (b[0][1] - b[0][0]) || b.length - a.length)[0]?.[0] ?? null;
  }

  #isBorder(before, after, axis) {
    const [first, second] = [before, after].map((fragments) => this.#findTypicalRange(fragments, axis));
    return first && second && (first[1] < second[0] || second[1] < first[0]);
  }

  #findBandRange(grid, axis, index) {
    return this.cache.getOrInsert(grid, [new Map(), new Map()])[axis].getOrInsertComputed(index, () => {
      const laneCount = axis === 0 ? grid.rowCount : grid.columnCount;
      const cells = Array.from({ length: laneCount }, (_, lane) => grid.get(axis, index, lane));
      const isInOneBand = (cell) => cell && getExtent(cell, axis).first === getExtent(cell, axis).last;
      return this.#findTypicalRange(cells.filter(isInOneBand), axis);
    });
  }

  #isSpan(cell, [grid, from, to], axis) {
    const labelled = this.#findCell(cell);
    if (!labelled) return null;
    const [first, last] = getRange(labelled.cell, axis);
    const isCovered = (index) => {
      if (index < 0 || index >= grid.bands[axis].length) return false;
      const range = this.#findBandRange(grid, axis, index);
      return range && range[0] >= first && range[1] <= last;
    };
    const own = getExtent(cell, axis);
    const lanes = getExtent(cell, 1 - axis);
    let [low, high] = [own.first, own.last];
    while (grid.isFree(axis, low - 1, lanes) && isCovered(low - 1)) low--;
    while (grid.isFree(axis, high + 1, lanes) && isCovered(high + 1)) high++;
    return low === from && high === to;
  }

  /** True or false, or null if the labels do not say. */
  getLabel(modelName, subject, other) {
    switch (modelName) {
      case 'row-link': {
        const [left, right] = [this.#findTable(subject), this.#findTable(other)];
        return left === IGNORED || right === IGNORED ? null : left >= 0 && left === right;
      }
      case 'table-growth': {
        const table = this.#findTable(subject.longest);
        if (table === OUTSIDE && this.#findTable(other.longest) >= 0) return false;
        if (table < 0 || subject.phrases.some((phrase) => this.#findTable(phrase) !== table)) return null;
        return other.phrases.some((phrase) => this.#findTable(phrase) === table);
      }
      case 'table-side': {
        const [left, right] = [subject, other].map(
          (phrases) => phrases.map((phrase) => this.#findTable(phrase)).sort()[phrases.length >> 1],
        );
        return left === IGNORED || right === IGNORED || Math.max(left, right) < 0 ? null : left === right;
      }
      case 'table-region': {
        const tables = subject.lines.flatMap((line) => line.phrases).map((phrase) => this.#findTable(phrase));
        const getRatio = (predicate) => tables.filter(predicate).length / tables.length;
        if (getRatio((table) => table >= 0) >= MIN_TABLE_RATIO) return true;
        return getRatio((table) => table === OUTSIDE) >= MIN_OUTSIDE_RATIO ? false : null;
      }
      case 'cell-gap':
      case 'cell-wrap': {
        const isMirrored = subject.x.start < 0 && modelName === 'cell-gap';
        const [first, second] = [
          this.#findCell(subject, modelName === 'cell-gap' && !isMirrored),
          this.#findCell(other, isMirrored),
        ];
        return first && second && first === second;
      }
      case 'column-border':
        return this.#isBorder(subject, other, 0);
      case 'row-border':
        return this.#isBorder(subject, other, 1);
      case 'header-row': {
        const headerRows = this.#findCell(subject.cells[0])?.table.headerRows ?? null;
        const range = this.#findBandRange(subject, 1, other);
        return headerRows === null ? null : range && range[0] < headerRows;
      }
      case 'column-span':
        return this.#isSpan(subject, other, 0);
      case 'row-span':
        return this.#isSpan(subject, other, 1);
      default:
        return null;
    }
  }
}
