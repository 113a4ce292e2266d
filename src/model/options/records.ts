// The options of records, in the interfaces that pass options as text.
import { getErrorMessage, PdfError } from '../errors.ts';
import type { Template, TemplateName } from '../record.ts';
import type { OptionSpecs } from './spec.ts';

export const RECORD_OPTIONS = {
  template: {
    type: 'string',
    expected: 'invoice, statement or the JSON text of a template',
    isRequired: true,
    flag: '--template <template>',
    description: '`invoice`, `statement` or a template as JSON',
    details: 'The CLI also takes the path of a JSON file. See [records](records.md).',
  },
} satisfies OptionSpecs;

/** The result is not yet validated. `text` is never taken for a path, since a server's client may have sent it. */
export function parseTemplateText(text: string): TemplateName | Template {
  if (!text.trimStart().startsWith('{')) return text as TemplateName;
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new PdfError('BAD_OPTION', `template is not valid JSON: ${getErrorMessage(error)}`);
  }
}
