import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { type ErrorCode, PdfError } from '../../model/errors.ts';

type RequestErrorCode = 'UNAUTHORIZED' | 'FORBIDDEN' | 'NOT_FOUND' | 'TOO_LARGE' | 'BUSY' | 'INTERNAL';

/** A request that is rejected before its PDF is opened. */
export class RequestError extends Error {
  readonly code: RequestErrorCode;

  constructor(code: RequestErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** 422 means that the same file and options will fail again. */
export const STATUS: Record<ErrorCode | RequestErrorCode, ContentfulStatusCode> = {
  BAD_OPTION: 400,
  PAGE_OUT_OF_RANGE: 400,
  ABORTED: 400,
  UNAUTHORIZED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  TOO_LARGE: 413,
  NOT_A_PDF: 422,
  DAMAGED: 422,
  PASSWORD_REQUIRED: 422,
  PASSWORD_WRONG: 422,
  LIMIT_EXCEEDED: 422,
  TIMEOUT: 422,
  FILE_NOT_FOUND: 500,
  IO_ERROR: 500,
  INTERNAL: 500,
  BUSY: 503,
  CLOSED: 503,
};

/** The body of every response that is not 200, and the last line of a stream that fails. */
export function buildErrorBody(error: unknown): { error: { code: keyof typeof STATUS; message: string } } {
  const known = error instanceof PdfError || error instanceof RequestError;
  const { code, message } = known ? error : new RequestError('INTERNAL', 'the server failed');
  return { error: { code, message } };
}
