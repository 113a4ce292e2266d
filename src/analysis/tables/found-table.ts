import type { Link } from '../../model/annotation.ts';
import { type Box, roundPoints } from '../../model/box.ts';
import type { DiagnosticCode } from '../../model/diagnostic.ts';
import type { Table } from '../../model/table.ts';
import { getLinkIndex, NO_LINKS } from '../text/spans.ts';
import type { TextLayer, TextRange } from '../text/text-layer.ts';
import { writeCell } from './cell-text.ts';
import { type Grid, getCellBox, getGridBox } from './grid.ts';

/** A table, and the text that it takes off the page. Layout adds its caption and notes, the document pass the rest. */
export interface FoundTable {
  table: Table;
  layer: TextLayer;
  grid: Grid;
  /** The grid, in the layer's frame. */
  area: Box;
  /**
   * All the text in its cells, cell by cell, with the dot leaders that `table` leaves out. Ranges are whole phrases,
   * words or parts of words. Text that is rotated in its cell belongs to another layer.
   */
  body: TextRange[];
  diagnostics: { code: DiagnosticCode; message: string }[];
}

/** The table that a filled grid holds, with boxes on the page. */
export function writeTable(
  layer: TextLayer,
  grid: Grid,
  headerRows: number,
  confidence: number,
  diagnostics: FoundTable['diagnostics'],
  pageLinks: readonly Link[],
): FoundTable {
  const area = getGridBox(grid);
  const rows = grid.ys.slice(1).map(() => new Array<string | null>(grid.xs.length - 1).fill(null));
  const body: TextRange[] = [];
  const isRightToLeft = layer.hasRightToLeft && grid.xs[0] > grid.xs[grid.xs.length - 1];
  const linkIndex = pageLinks.length > 0 ? getLinkIndex(pageLinks) : null;
  const cells = grid.cells.map((cell) => {
    const box = layer.frame.toPage(getCellBox(grid, cell));
    const written = writeCell(cell, box, isRightToLeft, linkIndex?.within(box) ?? NO_LINKS);
    rows[cell.row][cell.col] = written.text;
    for (const line of cell.lines) for (let i = 0; i < line.length; i++) body.push(line[i]);
    if (cell.filler) for (const range of cell.filler) body.push(range);
    return written;
  });
  const { x0, top, x1, bottom } = layer.frame.toPage(area);
  const table: Table = {
    page: layer.model.number,
    x0: roundPoints(x0),
    top: roundPoints(top),
    x1: roundPoints(x1),
    bottom: roundPoints(bottom),
    rows,
    cells,
    headerRows,
    confidence: roundPoints(confidence),
    caption: null,
    notes: [],
    title: null,
    units: null,
    rowParents: [],
  };
  return { table, layer, grid, area, body, diagnostics };
}
