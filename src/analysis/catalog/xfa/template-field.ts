import type { Element } from '@xmldom/xmldom';
import type { Field, FieldFlag, FieldOption, FieldType, FieldValue } from '../../../model/field.ts';
import { at, type DataNode, getChildren, getText } from './elements.ts';

const TYPES = new Map<string | null, FieldType>([
  ['checkButton', 'checkbox'],
  ['choiceList', 'combo'],
  ['button', 'button'],
  ['signature', 'signature'],
  ['imageEdit', 'unknown'],
]);

export const createBareField = (name: string, value: FieldValue): Field => ({
  name,
  type: 'text',
  value,
  label: null,
  tooltip: null,
  exportValue: null,
  options: [],
  flags: [],
  maxLength: null,
  page: null,
  box: null,
  widgets: [],
  source: 'xfa',
});

const toOneLine = (element: Element | undefined): string | null =>
  getText(element)
    ?.replace(/\s+/g, ' ')
    .replace(/^[ *]+|[ :]+$/g, '') ?? null;
const readCaption = (field: Element): string | null => toOneLine(at(field, 'caption', 'value'));
const findOnValue = (field: Element): string => getText(getChildren(at(field, 'items'))[0]) ?? '1';

/** A `field` or an `exclGroup` of the template, with the data that it is bound to. */
export function readTemplateField(element: Element, name: string, data: DataNode | undefined): Field {
  const control = getChildren(at(element, 'ui')).find(
    ({ localName }) => localName !== 'picture' && localName !== 'extras',
  );
  const flags = readFlags(element, control);
  const isList = ['always', 'multiSelect'].includes(control?.getAttribute('open') ?? '');
  const type =
    element.localName === 'exclGroup' ? 'radio' : isList ? 'list' : (TYPES.get(control?.localName ?? null) ?? 'text');
  const tooltip = toOneLine(at(element, 'assist', 'toolTip')) ?? toOneLine(at(element, 'assist', 'speak'));
  const exportValue = type === 'checkbox' ? findOnValue(element) : null;
  const text = getText(data ?? at(element, 'value'));
  let value: FieldValue = text;
  if (type === 'checkbox') value = text === exportValue;
  else if (type === 'signature') value = text !== null;
  else if (type === 'unknown' || flags.includes('password')) value = null;
  else if (flags.includes('multiSelect'))
    value =
      getChildren(data).length > 0
        ? getChildren(data).flatMap((item) => getText(item) ?? [])
        : (text?.split('\n') ?? []);
  const maxLength = Number(at(element, 'value', 'text')?.getAttribute('maxChars')) || null;
  return {
    ...createBareField(name, value),
    type,
    label: readCaption(element) ?? tooltip,
    tooltip,
    exportValue,
    options: readOptions(element, type),
    flags,
    maxLength,
  };
}

function readFlags(element: Element, control: Element | undefined): FieldFlag[] {
  const flags: [FieldFlag, boolean][] = [
    ['readOnly', (element.getAttribute('access') ?? 'open') !== 'open'],
    ['required', at(element, 'validate')?.getAttribute('nullTest') === 'error'],
    ['multiline', control?.getAttribute('multiLine') === '1'],
    ['password', control?.localName === 'passwordEdit'],
    ['comb', at(control, 'comb') !== undefined],
    ['editable', control?.getAttribute('textEntry') === '1'],
    ['multiSelect', control?.getAttribute('open') === 'multiSelect'],
  ];
  return flags.filter(([, isSet]) => isSet).map(([flag]) => flag);
}

function readOptions(element: Element, type: FieldType): FieldOption[] {
  if (type === 'radio') {
    return getChildren(element, 'field').map((button) => ({
      value: findOnValue(button),
      label: readCaption(button) ?? findOnValue(button),
    }));
  }
  if (type !== 'combo' && type !== 'list') return [];
  const lists = getChildren(element, 'items');
  const saved = lists.find((list) => list.getAttribute('save') === '1') ?? lists[0];
  const labels = getChildren(lists.find((list) => list !== saved) ?? saved);
  return getChildren(saved).map((item, i) => ({ value: getText(item) ?? '', label: getText(labels[i]) ?? '' }));
}
