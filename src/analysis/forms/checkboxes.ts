import { roundBox } from '../../model/box.ts';
import type { Checkbox } from '../../model/form.ts';
import type { Catalog } from '../catalog/index.ts';
import type { PageContent } from '../text/page-content.ts';
import { locateCheckboxes } from './checkbox-finder.ts';
import { groupInRows } from './neighbours.ts';
import { findPrintedLabels } from './printed-labels.ts';

/** The checkboxes and radio buttons of a page, from top to bottom. */
export function findCheckboxes(content: PageContent, catalog: Catalog): Checkbox[] {
  const frame = content.layers.at(0)?.frame;
  const framed = locateCheckboxes(content, catalog).map((box) => ({ ...(frame?.fromPage(box) ?? box), box }));
  const boxes = groupInRows(framed).flatMap((row) => row.map(({ box }) => box));
  if (boxes.length === 0) return [];
  const { options } = findPrintedLabels(content, getInputs(content, catalog), boxes);
  return boxes.map(({ checked, source, name, widget, ...box }, i) => ({
    ...options[i],
    checked,
    ...roundBox(box),
    source,
    name,
    exportValue: widget?.exportValue ?? null,
  }));
}

/** The page's widgets that are typed in or chosen from. */
export const getInputs = (content: PageContent, catalog: Catalog) =>
  catalog
    .widgets(content.model.number)
    .filter(({ field, widget }) => widget.checked === null && field.type !== 'button' && !widget.hidden)
    .map(({ widget }) => widget);
