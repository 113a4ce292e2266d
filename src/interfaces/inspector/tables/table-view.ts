// The selected table as a grid: all of its rows, as its download has them.
import type { Table } from '../../../index.ts';
import type { PageTable } from '../analysis/page-tables.ts';
import { createButton, createSection, formatCount, html } from '../dom.ts';
import type { PanelContext } from '../panels/panel.ts';
import { formatPages } from '../warnings.ts';

/** A browser takes about a second to lay out this many. Of a larger table, only this page's rows are shown. */
const MAX_SHOWN_CELL_COUNT = 20_000;

function createGrid(
  table: Table & { rowPages?: number[] },
  page: number,
  { links, goToPage }: PanelContext,
): HTMLElement {
  const { rows, cells, headerRows, rowPages } = table;
  const getPage = (row: number): number => rowPages?.[row] ?? page;
  const lines = rows.map((_, row) => {
    if (getPage(row) === page || row < headerRows) return html('tr');
    const line = html('tr', { class: 'elsewhere', title: `Page ${getPage(row)}` });
    line.onclick = () => goToPage(getPage(row));
    return line;
  });
  lines.find((_, row) => row >= headerRows && getPage(row) === page)?.classList.add('anchor');
  for (const cell of cells) {
    const attributes = { rowspan: cell.rowSpan, colspan: cell.colSpan, dir: 'auto' };
    const element = html(cell.row < headerRows ? 'th' : 'td', attributes, cell.text);
    lines[cell.row].append(getPage(cell.row) === page ? links.add(element, cell) : element);
  }
  // A cell cannot span from the head of an HTML table into its body.
  const headCount = cells.some(({ row, rowSpan }) => row < headerRows && row + rowSpan > headerRows) ? 0 : headerRows;
  const groups = [html('thead', {}, lines.slice(0, headCount)), html('tbody', {}, lines.slice(headCount))];
  return html('div', { class: 'grid', tabindex: 0 }, [html('table', {}, groups)]);
}

export function createTableView(target: PageTable, part: Table, context: PanelContext): HTMLElement {
  const { joined, page, correctionIndexes } = target;
  const { file, work, saveFile } = context;
  const whole = joined?.table ?? part;
  const isTooLarge = whole.cells.length > MAX_SHOWN_CELL_COUNT && whole.rows.length > part.rows.length;
  const facts = [
    `${formatCount(whole.rows.length, 'row')} × ${formatCount(whole.rows[0].length, 'column')}`,
    joined ? formatPages([...new Set(joined.table.rowPages)]) : 'joining across pages…',
    correctionIndexes.length > 0 ? 'corrected' : `${Math.round(whole.confidence * 100)}% confidence`,
    ...(isTooLarge ? ['only this page is shown; a download has every row'] : []),
  ];
  const buttons = (['csv', 'xlsx'] as const).map((format) => {
    const button = createButton(`Download ${format.toUpperCase()}`, () => {
      if (joined)
        return saveFile(
          `-table-${joined.index + 1}.${format}`,
          file.analysis.exportTable(joined.index, format, work.edits.corrections),
        );
    });
    button.disabled = !joined;
    return button;
  });
  return createSection('', facts.join(' · '), buttons, createGrid(isTooLarge ? part : whole, page, context));
}
