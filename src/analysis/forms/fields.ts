import { containsCentre } from '../../model/box.ts';
import type { Field, Widget } from '../../model/field.ts';
import type { OptionLabel } from '../../model/form.ts';
import type { Catalog } from '../catalog/index.ts';
import type { PageContent } from '../text/page-content.ts';
import { locateCheckboxes } from './checkbox-finder.ts';
import { getInputs } from './checkboxes.ts';
import { findPrintedLabels } from './printed-labels.ts';

type WidgetLabels = Map<Widget, OptionLabel>;

/** The fields that show on a page, with their printed labels. */
export function findFields(content: PageContent, catalog: Catalog): Field[] {
  const { number, area } = content.model;
  const shown = catalog.widgets(number).filter(({ widget }) => widget.hidden || containsCentre(area, widget));
  const labels: WidgetLabels = new Map();
  if (shown.length > 0) addLabels(labels, content, catalog);
  return Array.from(new Set(shown.map(({ field }) => field)), (field) => labelled(field, labels));
}

/** Every field of the document, XFA included. `getContent` supplies the text for printed labels. */
export async function findAllFields(
  catalog: Catalog,
  getContent: (page: number) => Promise<PageContent>,
): Promise<Field[]> {
  const fields = await catalog.fields();
  const labels: WidgetLabels = new Map();
  for (const page of new Set(fields.flatMap(({ widgets }) => widgets.map((widget) => widget.page)))) {
    addLabels(labels, await getContent(page), catalog);
  }
  return fields.map((field) => labelled(field, labels));
}

function addLabels(labels: WidgetLabels, content: PageContent, catalog: Catalog): void {
  const inputs = getInputs(content, catalog);
  const checkboxes = locateCheckboxes(content, catalog);
  const found = findPrintedLabels(content, inputs, checkboxes);
  for (const [i, widget] of inputs.entries()) labels.set(widget, { label: found.inputs[i], group: null });
  for (const [i, { widget }] of checkboxes.entries()) if (widget) labels.set(widget, found.options[i]);
}

function labelled(field: Field, labels: WidgetLabels): Field {
  const printed = field.widgets.flatMap((widget) => labels.get(widget) ?? []);
  const widgets = field.widgets.map((widget) => ({ ...widget, label: labels.get(widget)?.label ?? null }));
  const isChoice = field.options.length > 1 && widgets.some(({ checked }) => checked !== null);
  const label =
    (isChoice ? printed[0]?.group : printed.find((found) => found.label)?.label) ?? field.label ?? field.tooltip;
  const getLabel = new Map(widgets.map((widget) => [widget.exportValue, widget.label]));
  const options = field.options.map((option) => ({ ...option, label: getLabel.get(option.value) ?? option.label }));
  return { ...field, label, options, flags: [...field.flags], widgets };
}
