import type { Box } from './box.ts';

export type DiagnosticCode =
  | 'HEADING_UNCERTAIN'
  | 'HEADING_NUMBER_SKIPPED'
  | 'ORDER_UNCERTAIN'
  | 'TEXT_LAYER_POOR'
  | 'TEXT_IN_PICTURE'
  | 'OCR_UNCERTAIN'
  | 'TABLE_UNCERTAIN'
  | 'TABLE_AMBIGUOUS'
  | 'TABLE_NO_HEADER'
  | 'TABLE_ROW_MISFIT'
  | 'TABLE_TOTAL_MISMATCH'
  | 'FORMULA_UNREADABLE';

/** Says that what was read in `box` may be wrong. A warning says that something could not be read. */
export interface Diagnostic {
  code: DiagnosticCode;
  message: string;
  box: Box;
}
