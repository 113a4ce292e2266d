import { countBelow } from '../../../model/arrays.ts';
import { type Box, computeEnclosingBox, containsCentre, getCentreX, getCentreY, growBox } from '../../../model/box.ts';
import { Frame } from '../../../model/frame.ts';
import { BoxIndex } from '../../graphics/box-index.ts';
import { getLineText } from '../../text/lines.ts';
import type { PageContent } from '../../text/page-content.ts';
import { hasYear, isValue } from '../../text/predicates.ts';
import { getRows, TextLayer, type TextRange } from '../../text/text-layer.ts';
import { type FoundTable, writeTable } from '../found-table.ts';
import { buildGrid, buildGridFromBoxes, findCellAt, type Grid, type GridCell, getGridBox } from '../grid.ts';
import type { Settings } from './options.ts';

/** Each table is a list of cell boxes on the page. */
export function fillTables(content: PageContent, tables: readonly Box[][], settings: Settings): FoundTable[] {
  if (tables.length === 0) return [];
  const { model } = content;
  // Words in a cell are the page's own, unless a text tolerance is given.
  const {
    textTolerance,
    textXTolerance: xTolerance = textTolerance,
    textYTolerance: yTolerance = textTolerance,
  } = settings;
  const phrasesIn = createPhraseFinder(content.withTolerances({ xTolerance, yTolerance }));
  return tables.map((cells) => {
    const phrases = phrasesIn(growBox(computeEnclosingBox(cells), settings.cellPadding ?? 0));
    const layer = findMainLayer(phrases) ?? new TextLayer(model, new Frame(0, model.width, model.height));
    const grid = buildGridFromBoxes(widenToColumns(cells).map((cell) => layer.frame.fromPage(cell)));
    fillGrid(
      grid,
      phrases.filter((phrase) => phrase.layer === layer),
      settings.cellPadding,
    );
    fillRotated(grid, layer, phrases);
    const rows = settings.keepBlankRows === false ? withoutBlankRows(grid) : grid;
    return writeTable(layer, rows, countHeaderRows(rows), 1, [], content.uriLinks);
  });
}

/** Text at a slant, such as a watermark, is in no table. */
function createPhraseFinder({ layers }: PageContent): (area: Box) => TextRange[] {
  const phrases = layers.filter(({ frame }) => frame.angle % 90 === 0).flatMap((layer) => layer.phrases);
  const index = new BoxIndex(
    phrases.map((phrase, order) => {
      const { x0, top, x1, bottom } = phrase.layer.frame.toPage(phrase);
      return { x0, top, x1, bottom, order };
    }),
  );
  return (area) =>
    index
      .within(area)
      .sort((a, b) => a.order - b.order)
      .map(({ order }) => phrases[order]);
}

/** A sideways table is read the way that most of its text runs. */
function findMainLayer(phrases: readonly TextRange[]): TextLayer | undefined {
  const lengths = new Map<TextLayer, number>();
  for (const { layer, length } of phrases) lengths.set(layer, (lengths.get(layer) ?? 0) + length);
  return [...lengths].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** A column starts only where a cell does, so a cell that ends short of the next column is widened to it. */
function widenToColumns(cells: readonly Box[]): Box[] {
  const starts = [...cells.map((cell) => cell.x0), computeEnclosingBox(cells).x1].sort((a, b) => a - b);
  return cells.map(({ x0, top, x1, bottom }) => ({ x0, top, x1: starts[countBelow(starts, x1)], bottom }));
}

function fillRotated(grid: Grid, layer: TextLayer, phrases: readonly TextRange[]): void {
  const area = getGridBox(grid);
  for (const phrase of phrases) {
    if (phrase.layer === layer) continue;
    const box = layer.frame.fromPage(phrase.layer.frame.toPage(phrase));
    if (containsCentre(area, box)) findCellAt(grid, getCentreX(box), getCentreY(box)).lines.push([phrase]);
  }
}

/** The first row is a header when it names most columns, and is bolder than the rest or stands over numbers. */
function countHeaderRows({ cells, xs }: Grid): number {
  const filled = cells.filter((cell) => cell.lines.length > 0);
  const first = filled.filter((cell) => cell.row === 0);
  const body = filled.slice(first.length);
  const isBold = (cell: GridCell): boolean => cell.lines[0][0].font.bold;
  const isNumber = (cell: GridCell): boolean => {
    const text = getLineText(cell.lines[0]);
    return isValue(text) && !hasYear(text);
  };
  if (first.length < 2 || 2 * first.length < xs.length - 1 || first.some(isNumber)) return 0;
  return body.some(isNumber) || (first.every(isBold) && !body.every(isBold)) ? 1 : 0;
}

/** A row in which no text starts becomes part of the row above. */
function withoutBlankRows(grid: Grid): Grid {
  const kept = new Set(grid.cells.filter((cell) => cell.lines.length > 0).map((cell) => cell.row));
  if (kept.size === 0) return grid;
  let count = 0;
  const keptAbove = grid.ys.map((_, row) => (kept.has(row) ? count++ : count));
  const cells = grid.cells
    .filter(({ row }) => kept.has(row))
    .map((cell) => ({
      ...cell,
      row: keptAbove[cell.row],
      rowSpan: keptAbove[cell.row + cell.rowSpan] - keptAbove[cell.row],
    }));
  return buildGrid(
    grid.xs,
    grid.ys.filter((_, row) => kept.has(row) || row === grid.ys.length - 1),
    cells,
  );
}

/**
 * Puts each character of `ranges` into the cell that holds its centre, and ignores those outside the grid.
 * `padding` moves every cell up and to the left by that many points.
 */
function fillGrid(grid: Grid, ranges: readonly TextRange[], padding = 0): void {
  const area = getGridBox(grid);
  const held = new Map<GridCell, TextRange[]>();
  for (const range of ranges) {
    const y = getCentreY(range) + padding;
    if (y < area.top || y >= area.bottom) continue;
    let rest = range.x0 + padding < area.x0 ? range.splitAt(area.x0 - padding)[1] : range;
    let x = rest ? rest.x0 + padding : area.x1;
    while (rest && x < area.x1) {
      const cell = findCellAt(grid, x + 1e-6, y);
      x = grid.xs[cell.col + cell.colSpan];
      const [inside, after]: (TextRange | null)[] = rest.x1 + padding <= x ? [rest, null] : rest.splitAt(x - padding);
      if (inside) held.get(cell)?.push(inside) ?? held.set(cell, [inside]);
      rest = after;
    }
  }
  for (const [cell, inside] of held) cell.lines = getRows(inside);
}
