import type { Box, Checkbox, Field, FieldOption, FieldValue, Pair } from '../../../index.ts';
import { createEmptyState, createGrid, createSection, html } from '../dom.ts';
import type { Links } from '../page/links.ts';
import type { Panel, PanelContext } from './panel.ts';

interface PageFields {
  fields: Field[];
  pairs: Pair[];
  checkboxes: Checkbox[];
}

/** A choice is shown by its label, as on the page, and not by the code that the form stores. */
function formatValue(value: FieldValue, options: readonly FieldOption[] = []): string {
  if (typeof value === 'boolean') return value ? '☒ yes' : '☐ no';
  const getLabel = (code: string): string => options.find((option) => option.value === code)?.label || code;
  return [value ?? []].flat().map(getLabel).join(', ');
}

function createFieldsView({ fields, pairs, checkboxes }: PageFields, page: number, links: Links): HTMLElement {
  const row = (texts: (string | null)[], boxes: Box[]) =>
    links.add(
      html(
        'tr',
        {},
        texts.map((text) => html('td', { dir: 'auto' }, text ?? '')),
      ),
      ...boxes,
    );
  const fieldRows = fields.map(({ label, value, name, type, options, widgets }) =>
    row(
      [label, formatValue(value, options), name, type],
      widgets.filter((widget) => widget.page === page),
    ),
  );
  const pairRows = pairs.map(({ label, value, labelBox, valueBox }) =>
    row([label, value], labelBox ? [labelBox, valueBox] : [valueBox]),
  );
  const checkboxRows = checkboxes.map((checkbox) => row([checkbox.label, formatValue(checkbox.checked)], [checkbox]));
  const sections = [
    ...createList('Form fields', 'page.fields()', ['Label', 'Value', 'Name', 'Type'], fieldRows),
    ...createList('Labels and values', 'page.pairs()', ['Label', 'Value'], pairRows),
    ...createList('Checkboxes', 'page.checkboxes()', ['Label', 'Checked'], checkboxRows),
  ];
  if (sections.length > 0) return html('div', { class: 'fields' }, sections);
  return createEmptyState('No fields on this page', 'Form fields, labelled values and checkboxes are listed here.');
}

function createList(title: string, call: string, headers: string[], rows: HTMLElement[]): HTMLElement[] {
  return rows.length > 0 ? [createSection(title, `${rows.length} from ${call}`, [], createGrid(headers, rows))] : [];
}

export const createFieldsPanel = ({ file, links }: PanelContext): Panel => ({
  async load({ number }) {
    const fields = await file.analysis.readFields(number);
    return { build: () => createFieldsView(fields, number, links), getText: () => JSON.stringify(fields, null, 2) };
  },
});
