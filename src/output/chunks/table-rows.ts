import { joinLines } from '../../analysis/layout/joins.ts';
import { type Box, computeEnclosingBox } from '../../model/box.ts';
import type { Block, BlockLine } from '../../model/result.ts';
import type { Cell, Table } from '../../model/table.ts';
import type { PageBox } from '../citations.ts';
import { getRowPage, type MergedBlock } from '../merged-blocks.ts';
import { Output } from '../output.ts';
import { groupCellsByRow, PIPES } from '../tables/markup.ts';
import { getParentPath } from '../tables/values.ts';

/** A table as Markdown fragments that chunks can take one row at a time. */
export class TableRows {
  readonly table: Table;
  readonly head: string;
  readonly #rows: Cell[][];
  readonly #blocks: Map<number, Block>;
  /** For each row, the cells that reach down into it from a body row. */
  readonly #reaching: Cell[][];
  /** How many body rows have each label. Empty if no row has a parent. */
  readonly #labelCounts = new Map<string | null, number>();

  constructor(mergedBlock: MergedBlock, table: Table) {
    this.table = table;
    this.#rows = groupCellsByRow(table);
    this.#blocks = new Map(mergedBlock.parts.map(({ page, block }) => [page, block]));
    this.#reaching = this.#rows.map(() => []);
    for (const cell of table.cells) {
      if (cell.row < table.headerRows) continue;
      for (let row = cell.row + 1; row < cell.row + cell.rowSpan; row++) this.#reaching[row].push(cell);
    }
    if (table.rowParents?.some((parent) => parent !== null)) {
      for (const [label] of table.rows.slice(table.headerRows))
        this.#labelCounts.set(label, (this.#labelCounts.get(label) ?? 0) + 1);
    }
    const out = new Output(undefined, 'scripts');
    PIPES.head(out, table, this.#rows);
    this.head = out.text;
  }

  /** The chunk's first row, `chunkStart`, repeats the cells that span down into it. */
  markdown(row: number, chunkStart: number): string {
    const out = new Output(undefined, 'scripts');
    const cells =
      row === chunkStart ? this.#reaching[row].concat(this.#rows[row]).sort((a, b) => a.col - b.col) : this.#rows[row];
    PIPES.row(out, this.table, this.#qualifyLabel(cells, row, chunkStart));
    return out.text;
  }

  /** Puts the row's parents before its label if another row has that label, or if its parent is in an earlier chunk. */
  #qualifyLabel(cells: Cell[], row: number, chunkStart: number): Cell[] {
    const [label] = cells;
    if (label?.col !== 0 || !label.text) return cells;
    const isAmbiguous = (this.#labelCounts.get(label.text) ?? 0) > 1;
    const path =
      isAmbiguous || (this.table.rowParents?.[row] ?? row) < chunkStart ? getParentPath(this.table, row) : '';
    if (path === '') return cells;
    const prefix = `${path} / `;
    const spans = label.spans && [
      { ...label.spans[0], text: prefix, script: null, strikethrough: false, latex: undefined, linearText: undefined },
      ...label.spans,
    ];
    return cells.with(0, { ...label, text: prefix + label.text, spans });
  }

  getBlock(row: number): Block {
    return this.#blocks.get(getRowPage(this.table, row)) as Block;
  }

  /** A box for each page that the rows lie on. */
  boxes(start: number, end: number): PageBox[] {
    const byPage = new Map<number, Box>();
    for (let row = start; row < end; row++) {
      const page = getRowPage(this.table, row);
      const above = byPage.get(page);
      if (this.#rows[row].length > 0)
        byPage.set(page, computeEnclosingBox(above ? [above, ...this.#rows[row]] : this.#rows[row]));
    }
    return Array.from(byPage, ([page, box]) => ({ page, ...box }));
  }

  /** For a row too large for any chunk: its cells as lines of text, which can be cut. */
  asText(row: number): MergedBlock {
    const lines = this.#rows[row]
      .filter((cell) => cell.text)
      .map(
        (cell): BlockLine => ({
          ...cell,
          spans: cell.spans?.some(({ latex }) => latex) ? cell.spans : [],
          join: 'break',
        }),
      );
    const part = { page: getRowPage(this.table, row), block: { ...this.getBlock(row), lines, text: joinLines(lines) } };
    return { ...part, parts: [part], table: undefined };
  }
}
