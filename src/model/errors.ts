export type ErrorCode =
  | 'FILE_NOT_FOUND'
  | 'NOT_A_PDF'
  | 'DAMAGED'
  | 'PASSWORD_REQUIRED'
  | 'PASSWORD_WRONG'
  | 'PAGE_OUT_OF_RANGE'
  | 'BAD_OPTION'
  | 'LIMIT_EXCEEDED'
  | 'TIMEOUT'
  | 'ABORTED'
  | 'CLOSED'
  | 'IO_ERROR';

/** Every failure that the library reports. `code` is stable; `message` is for people. */
export class PdfError extends Error {
  override readonly name = 'PdfError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export const getErrorMessage = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export type WarningCode =
  | 'NEEDS_OCR'
  | 'UNMAPPED_GLYPHS'
  | 'REPAIRED'
  | 'PAGE_FAILED'
  | 'ANALYSIS_FAILED'
  | 'XFA_PLACEHOLDER'
  | 'FONT_MISSING'
  | 'MEMBER_NOT_READ'
  | 'CORRECTION_UNUSED';

/** Says that something could not be read. `page` is null when it concerns the whole document. */
export interface Warning {
  code: WarningCode;
  page: number | null;
  message: string;
}
