import { readFileSync } from 'node:fs';
import { getErrorMessage, PdfError } from '../../model/errors.ts';

/** The start of a JSON list of objects, which a file name such as `[2025] fixes.json` is not. */
const JSON_LIST = /^\s*\[\s*[{\]]/;

/** The value of `--corrections` as the option takes it: a path is replaced by the text of its file. */
export function readCorrectionsFlag(value: string | undefined): string | undefined {
  if (value === undefined || JSON_LIST.test(value)) return value;
  try {
    // The decoder drops a byte order mark.
    return new TextDecoder().decode(readFileSync(value));
  } catch (error) {
    throw new PdfError('BAD_OPTION', `--corrections must be a JSON list or its file: ${getErrorMessage(error)}`);
  }
}
