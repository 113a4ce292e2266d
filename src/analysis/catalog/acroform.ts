import {
  findOnState,
  findOwner,
  getInheritedNumber,
  getLineage,
  getSelectedOptions,
  getType,
  getValues,
  hasFlag,
  isBox,
  isChecked,
  isOn,
  readOptions,
  readText,
} from '../../engines/reader/annotations/field-entries.ts';
import { isHidden } from '../../engines/reader/annotations/index.ts';
import type { PdfFile } from '../../engines/reader/syntax/file.ts';
import { PdfDict, type PdfValue } from '../../engines/reader/syntax/objects.ts';
import type { Field, FieldFlag, FieldType, FieldValue, Widget } from '../../model/field.ts';
import { getAnnotationDicts, getBox } from './annotations.ts';

export interface PlacedWidget {
  field: Field;
  widget: Widget;
}

const COMMON_FLAGS: FieldFlag[] = ['readOnly', 'required', 'noExport'];
/** The higher bits mean different things for different types. */
const FLAGS_BY_TYPE: Partial<Record<FieldType, FieldFlag[]>> = {
  text: ['multiline', 'password', 'fileSelect', 'comb', 'richText'],
  combo: ['editable'],
  list: ['multiSelect'],
};

/** The interactive fields of a document, without their printed labels. */
export class AcroForm {
  readonly fields: Field[];
  readonly #byPage = new Map<number, PlacedWidget[]>();

  constructor(file: PdfFile) {
    const members = new Map<string, { dict: PdfDict; name: string; widgets: Widget[] }>();
    const memberFor = (node: PdfDict) => {
      const dict = node.has('T') ? node : (node.dict('Parent') ?? node);
      const name = getLineage(dict)
        .flatMap((owner) => readText(owner.get('T')) ?? [])
        .reverse()
        .join('.');
      // Files joined together repeat names, with a value of their own each time.
      const isOwn = name === '' || getType(dict) === 'checkbox';
      const identity = isOwn ? dict.objectNumber : getType(dict) === 'radio' ? null : getValues(dict);
      const key = JSON.stringify([name, identity]);
      const member = members.get(key) ?? { dict, name, widgets: [] };
      members.set(key, member);
      return member;
    };
    for (const leaf of findLeaves(file)) memberFor(leaf);
    for (let page = 1; page <= file.pageCount; page++) {
      file.budget.check();
      for (const dict of new Set(getAnnotationDicts(file, page, 'Widget'))) {
        const member = memberFor(dict);
        member.widgets.push(readWidget(file, dict, page));
        // Some fillers put the value on the widget instead of on its field.
        if (dict.has('V') && getValues(member.dict).length === 0) member.dict = dict;
      }
    }
    this.fields = Array.from(members.values(), ({ dict, name, widgets }) => readField(dict, name, widgets));
    for (const field of this.fields) {
      for (const widget of field.widgets) {
        const placed = this.widgets(widget.page);
        placed.push({ field, widget });
        this.#byPage.set(widget.page, placed);
      }
    }
  }

  widgets(page: number): PlacedWidget[] {
    return this.#byPage.get(page) ?? [];
  }
}

/** The ends of the field tree, in order. */
function findLeaves(file: PdfFile): PdfDict[] {
  const leaves: PdfDict[] = [];
  const seen = new Set<PdfValue>();
  for (const stack = file.catalog.dict('AcroForm')?.list('Fields').reverse() ?? []; stack.length > 0;) {
    const node = stack.pop();
    if (!(node instanceof PdfDict) || seen.has(node)) continue;
    seen.add(node);
    const kids = node.list('Kids');
    if (kids.length === 0 && getType(node) !== 'unknown') leaves.push(node);
    for (const kid of kids.reverse()) stack.push(kid);
  }
  return leaves;
}

function readWidget(file: PdfFile, dict: PdfDict, page: number): Widget {
  const type = getType(dict);
  return {
    ...getBox(dict, file.geometry(page).transform),
    page,
    label: null,
    hidden: isHidden(file, dict),
    checked: isBox(type) ? isChecked(dict) : null,
    exportValue: isBox(type) ? getExportValue(dict, findOnState(dict) ?? [dict.name('AS')].find(isOn) ?? 'Yes') : null,
  };
}

/** With `Opt`, a state's name is an index into it. */
function getExportValue(dict: PdfDict, state: string): string {
  const options = findOwner(dict, 'Opt').get('Opt');
  return (
    (Array.isArray(options) && /^\d+$/.test(state) ? readText(dict.store.resolve(options[Number(state)])) : null) ??
    state
  );
}

function readField(dict: PdfDict, name: string, widgets: Widget[]): Field {
  const type = getType(dict);
  const flags = [...COMMON_FLAGS, ...(FLAGS_BY_TYPE[type] ?? [])].filter((flag) => hasFlag(dict, flag));
  const states = new Set(widgets.flatMap(({ exportValue }) => exportValue ?? []));
  const hasChoices = type === 'radio' || states.size > 1;
  const options =
    type === 'combo' || type === 'list'
      ? readOptions(dict)
      : hasChoices
        ? Array.from(states, (value) => ({ value, label: value }))
        : [];
  const [first] = widgets;
  const field: Field = {
    name,
    type,
    value: null,
    label: null,
    tooltip: findOwner(dict, 'TU').text('TU') || null,
    exportValue: type === 'checkbox' ? ((widgets.find(({ checked }) => checked) ?? first)?.exportValue ?? null) : null,
    options,
    flags,
    maxLength: type === 'text' ? getInheritedNumber(dict, 'MaxLen') : null,
    page: first?.page ?? null,
    box: first ? { x0: first.x0, top: first.top, x1: first.x1, bottom: first.bottom } : null,
    widgets,
    source: 'acroform',
  };
  return { ...field, value: getFieldValue(dict, field) };
}

function getFieldValue(dict: PdfDict, { type, widgets, options, flags }: Field): FieldValue {
  if (type === 'button') return null;
  if (type === 'signature') return findOwner(dict, 'V').dict('V') !== null;
  if (type === 'combo' || type === 'list') {
    const chosen = getSelectedOptions(dict, options);
    return flags.includes('multiSelect') || chosen.length > 1 ? chosen : (chosen[0] ?? null);
  }
  const stored = getValues(dict).join('\n');
  if (!isBox(type)) return stored || null;
  const storedOn = isOn(stored) ? getExportValue(dict, stored) : null;
  const shownOn = widgets.flatMap(({ checked, exportValue }) => (checked ? exportValue : []));
  const on = widgets.length === 0 || shownOn.includes(storedOn) ? storedOn : shownOn[0];
  return type === 'checkbox' ? Boolean(on) : (on ?? null);
}
