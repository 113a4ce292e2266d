// What a field's dictionary, or one of its widgets, says about the field.
import type { FieldOption, FieldType } from '../../../model/field.ts';
import { isDamage } from '../syntax/bytes.ts';
import { PdfDict, PdfStream, PdfString, type PdfValue } from '../syntax/objects.ts';
import { decodeTextString, latin1 } from '../syntax/strings.ts';

/** Bits of `Ff`. */
const FIELD_FLAGS = {
  readOnly: 1 << 0,
  required: 1 << 1,
  noExport: 1 << 2,
  multiline: 1 << 12,
  password: 1 << 13,
  radio: 1 << 15,
  pushButton: 1 << 16,
  combo: 1 << 17,
  editable: 1 << 18,
  fileSelect: 1 << 20,
  multiSelect: 1 << 21,
  comb: 1 << 24,
  richText: 1 << 25,
};
/** Ends a cycle of parents. */
const MAX_ANCESTORS = 64;

/** The dictionary and its ancestors, nearest first. */
export function getLineage(dict: PdfDict): PdfDict[] {
  const lineage: PdfDict[] = [];
  for (
    let next: PdfDict | null = dict;
    next && !lineage.includes(next) && lineage.length < MAX_ANCESTORS;
    next = next.dict('Parent')
  ) {
    lineage.push(next);
  }
  return lineage;
}

/** The nearest dictionary that has an inheritable key. */
export const findOwner = (dict: PdfDict, key: string): PdfDict =>
  dict.has(key) ? dict : (getLineage(dict).find((owner) => owner.has(key)) ?? dict);

export const getInheritedNumber = (dict: PdfDict, key: string): number | null => findOwner(dict, key).number(key);

export const hasFlag = (dict: PdfDict, flag: keyof typeof FIELD_FLAGS): boolean =>
  ((getInheritedNumber(dict, 'Ff') ?? 0) & FIELD_FLAGS[flag]) !== 0;

export function getType(dict: PdfDict): FieldType {
  switch (findOwner(dict, 'FT').name('FT')) {
    case 'Tx':
      return 'text';
    case 'Btn':
      return hasFlag(dict, 'radio') ? 'radio' : hasFlag(dict, 'pushButton') ? 'button' : 'checkbox';
    case 'Ch':
      return hasFlag(dict, 'combo') ? 'combo' : 'list';
    case 'Sig':
      return 'signature';
    default:
      return 'unknown';
  }
}

export const isBox = (type: FieldType): boolean => type === 'checkbox' || type === 'radio';

/** A string, name, number or text stream as text. */
export function readText(value: PdfValue): string | null {
  if (value instanceof PdfString) return value.text;
  if (typeof value === 'string' || typeof value === 'number') return String(value);
  try {
    return value instanceof PdfStream ? decodeTextString(latin1(value.decoded())) : null;
  } catch (error) {
    if (isDamage(error)) return null;
    throw error;
  }
}

/** What `V` holds: several values for a multiple choice. Never a password. */
export function getValues(dict: PdfDict): string[] {
  if (getType(dict) === 'text' && hasFlag(dict, 'password')) return [];
  return findOwner(dict, 'V')
    .list('V')
    .flatMap((value) => readText(value)?.replace(/\r\n?/g, '\n') ?? []);
}

export function readOptions(dict: PdfDict): FieldOption[] {
  return findOwner(dict, 'Opt')
    .list('Opt')
    .map((option) => {
      const [value, label] = [option].flat().map((part) => readText(dict.store.resolve(part)));
      return { value: value ?? '', label: label ?? value ?? '' };
    });
}

/** The values that a choice stores, from its selected indexes if it has no `V`. */
export function getSelectedOptions(dict: PdfDict, options: readonly FieldOption[]): string[] {
  const values = getValues(dict).filter((value) => value !== '');
  return findOwner(dict, 'V').has('V')
    ? values
    : (findOwner(dict, 'I').numbers('I') ?? []).flatMap((index) => options[index]?.value ?? []);
}

/** The name of the state in which a checkbox or radio button is checked. */
export function findOnState(widget: PdfDict): string | null {
  const appearances = widget.dict('AP');
  const states = [appearances?.dict('N'), appearances?.dict('D')].flatMap((dict) => dict?.keys() ?? []);
  return states.find(isOn) ?? null;
}

export const isOn = (state: string | null | undefined): state is string =>
  Boolean(state) && state?.toLowerCase() !== 'off';

/** Viewers show the widget's state, but some fillers set only the field's value. */
export function isChecked(widget: PdfDict): boolean {
  const onState = findOnState(widget);
  const state = readText(widget.get('AS'));
  if (onState !== null && state === onState) return true;
  const [value] = getValues(widget);
  const kids = widget.has('T') ? null : widget.dict('Parent')?.get('Kids');
  if (!Array.isArray(kids) || kids.length < 2)
    return onState === null ? isOn(state ?? value) : value === onState || (isOn(state) && state === value);
  const showsValue = (kid: PdfValue) => kid instanceof PdfDict && kid.name('AS') === value;
  return onState === null
    ? isOn(state)
    : value === onState && !kids.some((kid) => showsValue(widget.store.resolve(kid)));
}
