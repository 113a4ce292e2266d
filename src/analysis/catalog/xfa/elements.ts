import type { Attr, Element, Node } from '@xmldom/xmldom';

const ELEMENT_NODE = 1;

/** XFA loads the attributes of its data as values too. */
export type DataNode = Element | Attr;

export const isElement = (node: Node): node is Element => node.nodeType === ELEMENT_NODE;

export function getChildren(parent: Node | undefined, name?: string): Element[] {
  const children: Element[] = [];
  for (let node = parent?.firstChild; node; node = node.nextSibling) {
    if (isElement(node) && (name === undefined || node.localName === name)) children.push(node);
  }
  return children;
}

/** The first element down a path of names. */
export const at = (parent: Element | undefined, ...path: string[]): Element | undefined =>
  path.reduce((element, name) => getChildren(element, name)[0], parent);

/** Null when it is blank. The paragraphs of rich text become lines. */
export function getText(element: DataNode | undefined): string | null {
  if (element && !isElement(element)) return element.value.trim() ? element.value : null;
  const paragraphs = element ? Array.from(element.getElementsByTagNameNS('*', 'p')) : [];
  const text = paragraphs.length > 0 ? paragraphs.map((p) => p.textContent).join('\n') : element?.textContent;
  return text?.trim() ? text.replace(/\r\n?/g, '\n') : null;
}

/** Gives the names within one parent: `row`, `row[1]`, `row[2]`. */
export class Namer {
  readonly #prefix: string;
  readonly #counts = new Map<string, number>();

  constructor(path?: string) {
    this.#prefix = path === undefined ? '' : `${path}.`;
  }

  next(name: string): string {
    const count = this.#counts.get(name) ?? 0;
    this.#counts.set(name, count + 1);
    return this.#prefix + (count === 0 ? name : `${name}[${count}]`);
  }
}
