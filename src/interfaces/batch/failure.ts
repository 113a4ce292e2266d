import { type ErrorCode, getErrorMessage, PdfError } from '../../model/errors.ts';

/** A PdfError as plain data, which can cross to another process or machine. */
export interface Failure {
  code: ErrorCode;
  message: string;
}

export function toFailure(error: unknown): Failure {
  if (error instanceof PdfError) return { code: error.code, message: error.message };
  return { code: 'syscall' in Object(error) ? 'IO_ERROR' : 'DAMAGED', message: getErrorMessage(error) };
}

export const toError = ({ code, message }: Failure): PdfError => new PdfError(code, message);

export const createAbortError = (signal: AbortSignal): PdfError =>
  new PdfError('ABORTED', 'the work was aborted', { cause: signal.reason });
