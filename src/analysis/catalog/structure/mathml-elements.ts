// Serialises MathML that is written as structure elements (ISO 32000-2, 14.8.6.3), so that it is read like a file.
import { PdfDict } from '../../../engines/reader/syntax/objects.ts';
import type { PageModel } from '../../../model/page.ts';
import type { Tag } from './tag-tree.ts';

const ELEMENT_NAME = /^[a-z][a-z-]*$/;
const TOKEN_NAME = /^m(?:[ino]|text)$/;
const ATTRIBUTE_NAMES = ['mathvariant', 'linethickness', 'intent'];
/** Unmapped and private-use characters, and the pieces of built-up delimiters. */
const UNREADABLE = /[\ufffd\ue000-\uf8ff\u239b-\u23b7]/;
const MAX_DEPTH = 64;

const escapeXml = (text: string): string => text.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** The characters that `page` draws under each marked-content id. */
export function readMarkedTexts({ runs, glyphs }: PageModel): Map<number, string> {
  const texts = new Map<number, string>();
  for (const { style, first, end } of runs) {
    const id = style.mark?.id ?? null;
    if (id === null) continue;
    const characters = Array.from(glyphs.code.subarray(first, end), (code) => String.fromCodePoint(code));
    texts.set(id, (texts.get(id) ?? '') + characters.join(''));
  }
  return texts;
}

/** The MathML document of the `math` element `root`; null if part of it is unreadable or on another page. */
export function serializeMathml(root: Tag, markedTexts: ReadonlyMap<number, string>): string | null {
  const visited = new Set<PdfDict>();
  // An element without content on the page has no `tag`, but keeps its position among the arguments of its parent.
  function serializeElement(dict: PdfDict, tag: Tag | undefined, depth: number): string | null {
    const name = dict.name('S') ?? '';
    if (!ELEMENT_NAME.test(name) || depth > MAX_DEPTH || visited.has(dict)) return null;
    visited.add(dict);
    const kids = dict.list('K').filter((kid) => kid !== null);
    const elements = kids.filter((kid): kid is PdfDict => kid instanceof PdfDict && kid.has('S'));
    const ids = tag?.markedContentIds ?? [];
    if (elements.length + ids.length < kids.length) return null;
    let content = '';
    if (TOKEN_NAME.test(name)) {
      const text = dict.text('ActualText') || ids.map((id) => markedTexts.get(id) ?? '').join('');
      if (elements.length > 0 || UNREADABLE.test(text) || (text === '' && ids.length > 0)) return null;
      content = escapeXml(text);
    }
    const tagsByDict = new Map(tag?.children.map((child) => [child.dict, child]));
    for (const element of elements) {
      const child = serializeElement(element, tagsByDict.get(element), depth + 1);
      if (child === null) return null;
      content += child;
    }
    const attributes = ATTRIBUTE_NAMES.map((key) => {
      const value = tag?.attributes[key];
      return typeof value === 'string' || typeof value === 'number' ? ` ${key}="${escapeXml(String(value))}"` : '';
    });
    return `<${name}${attributes.join('')}>${content}</${name}>`;
  }
  return serializeElement(root.dict, root, 0);
}
