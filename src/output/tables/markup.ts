// A table as pipes or as HTML, for documents and for export alike.
import type { Cell, JoinedTable, Table } from '../../model/table.ts';
import type { Span } from '../../model/text.ts';
import { type Edit, sortEdits } from '../edits.ts';
import { addFormulaEdits, type FormulaRange, separateFormulas } from '../formulas.ts';
import { findHtmlEscapes } from '../html-escape.ts';
import { buildHtmlMarkup, writeHtmlFormula } from '../html-markup.ts';
import type { PlacedWord } from '../joined-text.ts';
import { escapes, type Setting } from '../markdown/escape.ts';
import { buildInlineEdits } from '../markdown/inline.ts';
import { getRowPage } from '../merged-blocks.ts';
import type { Output } from '../output.ts';
import { findLinks, getScriptMarks, type InlineMarks } from '../styles.ts';

export type TableStyle = 'auto' | 'pipe' | 'html';

const IN_CELL: Setting = { context: 'cell', lineBreak: ' ' };
/** Some renderers look for mathematics before they split a row into cells. */
const IN_CELL_AMONG_DOLLARS: Setting = { ...IN_CELL, sharesDollars: true };

/** The cells that start in each row. */
export function groupCellsByRow(table: Table): Cell[][] {
  const rows = table.rows.map((): Cell[] => []);
  for (const cell of table.cells) rows[cell.row].push(cell);
  return rows;
}

function getCellMarks(
  { inlineStyles, math }: Output,
  text: string,
  spans: Span[],
): [InlineMarks | undefined, readonly FormulaRange[]] {
  const spanned = { text, lines: [{ start: 0, end: text.length, page: 0, line: { spans } }] };
  const { formulas, prose } = separateFormulas(spanned, 0, math);
  if (!inlineStyles) return [undefined, formulas];
  const marks = getScriptMarks(prose, 0);
  return [inlineStyles === 'scripts' ? marks : { ...marks, links: findLinks(prose, 0), plainDigits: false }, formulas];
}

function buildHtmlEdits(out: Output, cell: Cell): Edit[] {
  const htmlEscapes = findHtmlEscapes(cell.text, 0, ' ');
  if (!cell.spans) return htmlEscapes;
  const [marks, formulas] = getCellMarks(out, cell.text, cell.spans);
  const edits = marks ? buildHtmlMarkup(cell.text, 0, marks).concat(htmlEscapes) : htmlEscapes;
  return addFormulaEdits(edits, formulas, writeHtmlFormula);
}

const buildPipeEdits = (out: Output, { text, spans }: Cell, setting: Setting): Edit[] =>
  spans ? buildInlineEdits(text, 0, setting, ...getCellMarks(out, text, spans)) : sortEdits(escapes(text, 0, setting));

function writeCell(out: Output, table: Table | JoinedTable, cell: Cell, edits: Edit[]): void {
  out.writeEdited(cell.text, edits, () => locateCellWords(cell, getRowPage(table, cell.row)), cell);
}

/** A table is its head, its rows in turn, and its foot. Chunks put a subset of the rows between the same head and foot. */
export interface TableSyntax {
  /** Writes the header rows too. */
  head(out: Output, table: Table, rows: Cell[][]): void;
  row(out: Output, table: Table, cells: Cell[]): void;
  foot: string;
}

export const PIPES: TableSyntax = {
  head(out, table, rows) {
    const width = table.rows[0]?.length ?? 0;
    // A pipe table has exactly one header row, so a table with none gets an empty one.
    out.write('|');
    writePipeCells(out, table, table.headerRows ? rows[0] : []);
    out.write(`\n|${' --- |'.repeat(width)}`);
    for (let row = 1; row < table.headerRows; row++) this.row(out, table, rows[row]);
  },
  row(out, table, cells) {
    out.write('\n|');
    writePipeCells(out, table, cells);
  },
  foot: '',
};

function writePipeCells(out: Output, table: Table, cells: Cell[]): void {
  const width = table.rows[0]?.length ?? 0;
  const setting =
    cells.filter(({ text, spans }) => text.includes('$') || spans?.some(({ latex }) => latex)).length > 1
      ? IN_CELL_AMONG_DOLLARS
      : IN_CELL;
  for (let col = 0, next = 0; col < width; col++) {
    const cell = cells[next]?.col === col ? cells[next++] : undefined;
    if (cell?.text) {
      out.write(' ');
      writeCell(out, table, cell, buildPipeEdits(out, cell, setting));
    }
    out.write(' |');
  }
}

export const HTML_TABLE: TableSyntax = {
  head(out, table, rows) {
    out.write('<table>');
    for (let row = 0; row < table.headerRows; row++) this.row(out, table, rows[row]);
  },
  row(out, table, cells) {
    out.write('\n<tr>');
    for (const cell of cells) {
      const tag = cell.row < table.headerRows ? 'th' : 'td';
      const rowSpan = cell.rowSpan > 1 ? ` rowspan="${cell.rowSpan}"` : '';
      const colSpan = cell.colSpan > 1 ? ` colspan="${cell.colSpan}"` : '';
      out.write(`\n<${tag}${rowSpan}${colSpan}>`);
      writeCell(out, table, cell, buildHtmlEdits(out, cell));
      out.write(`</${tag}>`);
    }
    out.write('\n</tr>');
  },
  foot: '\n</table>',
};

export function getSyntax(table: Table, style: TableStyle): TableSyntax {
  const html = style === 'auto' ? table.cells.some((cell) => cell.rowSpan > 1 || cell.colSpan > 1) : style === 'html';
  return html ? HTML_TABLE : PIPES;
}

export function writeTable(out: Output, table: Table, syntax: TableSyntax): void {
  const rows = groupCellsByRow(table);
  syntax.head(out, table, rows);
  for (let row = table.headerRows; row < rows.length; row++) syntax.row(out, table, rows[row]);
  out.write(syntax.foot);
}

/** A cell keeps no lines, and its text may lack the hyphen of a broken word, so each word is searched for. */
function locateCellWords({ text, words }: Cell, page: number): PlacedWord[] {
  let end = 0;
  return words.map((word) => {
    const start = Math.max(end, text.indexOf(word.text, end));
    end = Math.min(text.length, start + word.text.length);
    return { start, end, page, word };
  });
}
