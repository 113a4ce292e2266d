// The labels of a generated document. docs/benchmarks.md describes the format.
import { toPlainText } from './content/markup.mjs';

const joinTexts = (texts) => toPlainText(texts.filter(Boolean).join(' '));

export const mergeBoxes = (boxes) =>
  [Math.min, Math.min, Math.max, Math.max].map((select, side) => select(...boxes.map((box) => box[side])));

/** The text of a drawing or formula element. */
export const getShapeText = ({ shapes }) => joinTexts(shapes.map(({ text }) => text));

export class Truth {
  tables = [];
  blocks = [];

  /** Adds `elements` in reading order. `boxes` maps an element or a cell to the extent of its text, where known. */
  addElements(page, elements, boxes = new Map()) {
    const getBox = (item) => boxes.get(item)?.map((value) => Math.round(value * 100) / 100);
    for (const element of elements) {
      const { type, kind, level, role, continues } = element;
      if (type === 'columns') this.addElements(page, element.children.flat(), boxes);
      else if (type === 'table') this.#addTable(page, element, getBox);
      else if (type !== 'rule') {
        const text = element.shapes
          ? getShapeText(element)
          : joinTexts(element.lines ?? [element.marker, element.text, element.tail]);
        if (text) this.blocks.push({ page, kind, level, role, continues, text, box: getBox(element) });
      }
    }
  }

  #addTable(page, { table, continues }, getBox) {
    const isTextRow = ({ role }) => role === 'caption' || role === 'table-note';
    const addTextRows = (kind) => {
      for (const { cells } of table.rows.filter(({ role }) => role === kind))
        this.blocks.push({ page, kind, text: toPlainText(cells[0].text), box: getBox(cells[0]) });
    };
    const rows = table.rows.filter((row) => !isTextRow(row) && row.cells.some(({ text }) => text));
    const usedColumns = [...new Set(rows.flatMap((row) => row.cells.filter(({ text }) => text).map(({ col }) => col)))];
    const countColumns = (from, to) => usedColumns.filter((col) => from <= col && col < to).length;
    const cells = rows.flatMap((row, index) =>
      row.cells
        .filter(({ text }) => text)
        .map((cell) => ({
          row: index,
          col: table.isRightToLeft ? countColumns(cell.col + cell.colSpan, Infinity) : countColumns(0, cell.col),
          rowSpan: table.rows
            .slice(table.rows.indexOf(row))
            .slice(0, cell.rowSpan)
            .filter((spanned) => rows.includes(spanned)).length,
          colSpan: countColumns(cell.col, cell.col + cell.colSpan),
          text: joinTexts([cell.prefix, cell.text]),
          box: getBox(cell),
        })),
    );
    const box = cells.every((cell) => cell.box) ? mergeBoxes(cells.map((cell) => cell.box)) : undefined;
    const headerRows = rows.filter(({ role }) => role === 'header').length;
    addTextRows('caption');
    this.blocks.push({
      page,
      kind: 'table',
      table: this.tables.length,
      continues,
      text: joinTexts(cells.map(({ text }) => text)),
      box,
    });
    this.tables.push({
      page,
      headerRows,
      genre: table.genre,
      ruling: table.ruling,
      source: table.source,
      continues,
      cells,
    });
    addTextRows('table-note');
  }
}
