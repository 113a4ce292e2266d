import { replaceControlCharacters } from './control-characters.ts';
import { applyEdits, type Edit } from './edits.ts';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const SPECIAL = /[&<>"\r\n]/g;

/** The edits that keep `text` literal from `from` on. Quotes are left alone unless it goes in an attribute. */
export function findHtmlEscapes(text: string, from: number, lineBreak: string, attribute = false): Edit[] {
  const edits: Edit[] = [];
  SPECIAL.lastIndex = from;
  while (SPECIAL.test(text)) {
    const at = SPECIAL.lastIndex - 1;
    if (attribute || text[at] !== '"') edits.push({ at, drop: 1, insert: ENTITIES[text[at]] ?? lineBreak });
  }
  return edits;
}

export const escapeHtml = (text: string): string =>
  replaceControlCharacters(applyEdits(text, findHtmlEscapes(text, 0, ' ', true)));
