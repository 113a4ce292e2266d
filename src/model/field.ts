import type { Box } from './box.ts';

/** A static XFA form has ordinary pages and fields too. A dynamic one has only a placeholder page. */
export type FormType = 'none' | 'acroform' | 'xfa-static' | 'xfa-dynamic';

export type FieldType = 'text' | 'checkbox' | 'radio' | 'combo' | 'list' | 'button' | 'signature' | 'unknown';

export type FieldFlag =
  | 'readOnly'
  | 'required'
  | 'noExport'
  | 'multiline'
  | 'password'
  | 'fileSelect'
  | 'comb'
  | 'richText'
  | 'editable'
  | 'multiSelect';

/** True or false for a checkbox and a signature, an array for a multiple choice, otherwise a string or null. */
export type FieldValue = string | string[] | boolean | null;

export interface FieldOption {
  /** What the form stores. */
  value: string;
  /** What a reader sees. */
  label: string;
}

/** One position where a field shows. */
export interface Widget extends Box {
  page: number;
  /** The text printed beside it. */
  label: string | null;
  hidden: boolean;
  /** Null unless it is a checkbox or a radio button. */
  checked: boolean | null;
  exportValue: string | null;
}

export interface Field {
  /** In full: its ancestors' names and its own, joined by dots. */
  name: string;
  type: FieldType;
  /** A password is never given. */
  value: FieldValue;
  /** The text printed beside it, or else its tooltip. */
  label: string | null;
  tooltip: string | null;
  /** What a checkbox stores when it is checked. */
  exportValue: string | null;
  options: FieldOption[];
  flags: FieldFlag[];
  maxLength: number | null;
  /** Of its first widget. Null when it has none, as in a dynamic XFA form. */
  page: number | null;
  box: Box | null;
  widgets: Widget[];
  source: 'acroform' | 'xfa';
}
