import { type ErrorCode, getErrorMessage, PdfError } from '../../model/errors.ts';
import { find } from './dom.ts';

const TITLES: Partial<Record<ErrorCode, string>> = {
  NOT_A_PDF: 'This file is not a PDF',
  DAMAGED: 'This PDF is damaged',
  FILE_NOT_FOUND: 'The file is gone',
  LIMIT_EXCEEDED: 'This PDF is too large to read',
};

const banner = find(document, '#failure');

export function showFailure(error: unknown): void {
  const code = error instanceof PdfError ? error.code : undefined;
  find(banner, '#failure-title').textContent = (code && TITLES[code]) ?? 'That did not work';
  find(banner, '#failure-detail').textContent = code ? `${code}: ${getErrorMessage(error)}` : getErrorMessage(error);
  banner.hidden = false;
}

export function hideFailure(): void {
  banner.hidden = true;
}
