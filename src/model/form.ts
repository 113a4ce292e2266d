// What is read from a printed form.
import type { Box } from './box.ts';

export interface Labels {
  /** The one that names the value: beside it, over it or under it. It has no trailing colon. */
  label: string | null;
  labelBox: Box | null;
  rowLabel: string | null;
  columnLabel: string | null;
}

export interface Pair extends Labels {
  /** The lines of a value are joined by line feeds. */
  value: string;
  valueBox: Box;
}

export interface OptionLabel {
  label: string | null;
  /** The question that it answers. */
  group: string | null;
}

export interface Checkbox extends Box, OptionLabel {
  checked: boolean;
  /** An interactive field, a drawn shape, or a character such as ☒. */
  source: 'field' | 'drawn' | 'symbol';
  /** Of a field. */
  name: string | null;
  exportValue: string | null;
}
