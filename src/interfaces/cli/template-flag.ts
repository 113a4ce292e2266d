import { readFile } from 'node:fs/promises';
import { getErrorMessage, PdfError } from '../../model/errors.ts';

/** The value of `--template` as the option takes it: a path is replaced by the text of its file. */
export async function readTemplateFlag(value: string): Promise<string> {
  if (value === 'invoice' || value === 'statement' || value.trimStart().startsWith('{')) return value;
  try {
    // The decoder drops a byte order mark.
    return new TextDecoder().decode(await readFile(value));
  } catch (error) {
    throw new PdfError('BAD_OPTION', `--template must be invoice, statement or a JSON file: ${getErrorMessage(error)}`);
  }
}
