import { PdfError } from '../../model/errors.ts';
import { toJsonSchema } from '../../model/options/json-schema.ts';
import type { Operation } from '../batch/formats.ts';
import { OPTIONS, type OperationOptions, parseOperationOptions } from '../batch/options.ts';

/** URLs are logged, so the password is sent in a header, percent-encoded. */
export const PASSWORD_HEADER = 'Pdfquarry-Password';
export const PAGE_COUNT_HEADER = 'Pdfquarry-Page-Count';
export const WARNINGS_HEADER = 'Pdfquarry-Warnings';

export const getQueryParameters = (operation: Operation) =>
  Object.entries(OPTIONS[operation])
    .filter(([, spec]) => !spec.isSecret)
    .map(([name, spec]) => ({ name, required: spec.isRequired === true, schema: toJsonSchema(spec) }));

/** Returns a function that converts a request's query and password header to checked options. */
export function createOptionsParser(
  operation: Operation,
): (query: URLSearchParams, password?: string) => OperationOptions {
  const types = new Map(getQueryParameters(operation).map(({ name, schema }) => [name, schema.type]));
  return (query, password) => {
    if (query.has('password')) throw new PdfError('BAD_OPTION', `send the password in the ${PASSWORD_HEADER} header`);
    const values = new Map<string, unknown>();
    for (const [name, text] of query) {
      if (values.has(name)) {
        throw new PdfError('BAD_OPTION', `${name} is given more than once: give a list as one value, as in pages=1,3`);
      }
      // Query decoding turns the + of eng+deu into a space.
      values.set(name, name === 'ocrLanguage' ? text.replaceAll(' ', '+') : parseValue(text, types.get(name)));
    }
    return parseOperationOptions(operation, {
      ...Object.fromEntries(values),
      password: password && decodePassword(password),
    });
  };
}

/** Text that does not match `type` is left for `parseOperationOptions` to reject. */
function parseValue(text: string, type = 'string'): unknown {
  if (type === 'boolean') return /^(true|false)$/i.test(text) ? text.toLowerCase() === 'true' : text;
  return type === 'string' || text.trim() === '' ? text : Number(text);
}

function decodePassword(password: string): string {
  try {
    return decodeURIComponent(password);
  } catch {
    throw new PdfError('BAD_OPTION', `${PASSWORD_HEADER} must be percent-encoded`);
  }
}
