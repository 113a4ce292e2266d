// One record: its values with their checks in the panel, and their marks on the page.
import type { RecordValue, ValueSource } from '../../../index.ts';
import { contains, growBox } from '../../../model/box.ts';
import type { CheckedRecord, CheckOutcome } from '../analysis/records.ts';
import { createGrid, createRect, createSection, formatCount, html, svg } from '../dom.ts';
import type { PanelContext } from '../panels/panel.ts';

const SIGNS: Record<CheckOutcome['status'], string> = { holds: '✓', fails: '✗', skipped: '–' };
const OUTCOMES: Record<CheckOutcome['status'], string> = { holds: 'holds', fails: 'fails', skipped: 'not run' };
const MARK_MARGIN_PT = 1;
/** The page is fitted to its pane, so names of this ratio of its width look the same on any page. */
const NAME_SIZE_WIDTHS = 0.012;

const isDoubtful = ({ diagnostics }: CheckedRecord, name: string): boolean =>
  diagnostics.some(({ fields }) => fields.includes(name));

/** An amount keeps the zeros that are printed after its decimal mark. */
function formatValue(value: RecordValue, source: ValueSource | undefined): string {
  const hasCents = typeof value === 'number' && /[.,]\d\d\D*$/.test(source?.text ?? '');
  return hasCents ? value.toFixed(2) : String(value ?? '');
}

/** The diagnostics that name the field, or else the checks that confirm it. */
function createNotes(record: CheckedRecord, name: string): HTMLElement[] {
  const diagnostics = record.diagnostics.filter(({ fields }) => fields.includes(name));
  if (diagnostics.length > 0)
    return diagnostics.map(({ code, message }) => html('div', { class: 'fails', title: message }, `✗ ${code}`));
  return record.checks
    .filter(
      ({ status, fields }) =>
        status === 'holds' && fields.includes(name) && (name === 'rows' || record.fields[name] !== null),
    )
    .map(({ formula }) => html('div', { class: 'holds' }, `✓ ${formula}`));
}

export function createRecordView(
  record: CheckedRecord,
  page: number,
  buttons: Node[],
  context: PanelContext,
): HTMLElement[] {
  const { fields, rows, sources, checks, diagnostics } = record;
  const createCell = (value: RecordValue, source: ValueSource | undefined): HTMLElement => {
    const cell = html('td', { dir: 'auto' }, formatValue(value, source));
    if (!source) return cell;
    cell.title = 'page' in source ? `“${source.text}” on page ${source.page}` : `From ${source.attachment}`;
    if (!('page' in source)) cell.append(html('small', {}, source.attachment));
    else if (source.page === page) context.links.add(cell, source.box);
    else {
      cell.classList.add('elsewhere');
      cell.onclick = () => context.goToPage(source.page);
    }
    return cell;
  };
  const fieldRows = Object.entries(fields).map(([name, value]) =>
    html('tr', {}, [
      html('td', { class: 'name' }, name),
      value === null ? html('td', { class: 'missing' }, 'not found') : createCell(value, sources.fields[name]),
      html('td', {}, createNotes(record, name)),
    ]),
  );
  const tableRows = rows.map((row, index) =>
    html(
      'tr',
      {},
      Object.entries(row).map(([name, value]) => createCell(value, sources.rows[index][name])),
    ),
  );
  const checkItems = [
    ...checks.map(({ formula, status }) =>
      html('li', { class: status }, [`${SIGNS[status]} ${formula}`, html('i', {}, OUTCOMES[status])]),
    ),
    ...diagnostics.map(({ code, message }) => html('li', { class: 'diagnostic' }, [html('b', {}, code), message])),
  ];
  const status = diagnostics.length + record.warnings.length > 0 ? 'Needs a look' : 'No diagnostics';
  return [
    createSection(
      'Fields',
      status,
      buttons,
      fieldRows.length > 0 ? createGrid(['Field', 'Value', 'Check'], fieldRows) : html('div'),
    ),
    ...(checkItems.length > 0 ? [createSection('Checks', '', [], html('ul', { class: 'checks' }, checkItems))] : []),
    ...(rows.length > 0
      ? [createSection('Rows', formatCount(rows.length, 'row'), [], createGrid(Object.keys(rows[0]), tableRows))]
      : []),
  ];
}

/** A box around each value of `records` that is on `page`, with the name of each field and the sign of its check. */
export function createRecordMarks(records: readonly CheckedRecord[], page: number, pageWidth: number): Element[] {
  const size = pageWidth * NAME_SIZE_WIDTHS;
  return records.flatMap((record) => {
    const named = Object.entries(record.sources.fields);
    const inRows = record.sources.rows.flatMap((row) => Object.values(row).map((source) => ['rows', source] as const));
    return [...inRows, ...named].flatMap(([name, source]) => {
      if (!('page' in source) || source.page !== page) return [];
      const box = growBox(source.box, MARK_MARGIN_PT);
      const status = isDoubtful(record, name) ? 'fails' : createNotes(record, name).length > 0 ? 'holds' : '';
      // A currency is usually part of an amount, whose name would be in the same position.
      const isInside = named.some(
        ([other, it]) =>
          other !== name &&
          'box' in it &&
          it.page === page &&
          it.text !== source.text &&
          contains(it.box, source.box, 1),
      );
      const text = `${name} ${status && SIGNS[status]}`;
      const fitsRight = box.x1 + (text.length * size) / 2 + size < pageWidth;
      const position = fitsRight
        ? { x: box.x1 + size / 3, y: box.bottom - size / 2, 'text-anchor': 'start' }
        : { x: box.x1, y: box.top - 1, 'text-anchor': 'end' };
      const label = name === 'rows' || isInside ? [] : [svg('text', { ...position, 'font-size': size }, [text])];
      return svg('g', { class: status, 'data-name': name }, [createRect(box), ...label]);
    });
  });
}
