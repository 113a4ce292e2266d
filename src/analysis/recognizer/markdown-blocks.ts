// Parses a recognizer's Markdown into blocks and tables, so that writers escape it like any text of a PDF.
import type { Element, ElementContent, Root } from 'hast';
import { raw } from 'hast-util-raw';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { mathFromMarkdown } from 'mdast-util-math';
import { defaultHandlers, type Handlers, toHast } from 'mdast-util-to-hast';
import { gfm } from 'micromark-extension-gfm';
import { math } from 'micromark-extension-math';
import type { Block, BlockKind, BlockLine } from '../../model/result.ts';
import { createBlock } from '../layout/block-builder.ts';
import type { RegionContent } from './doubtful-regions.ts';
import { buildTable, findChildren } from './html-table.ts';
import {
  buildLines,
  checkLatex,
  createLine,
  createSpan,
  getPlainText,
  isMath,
  type Placement,
} from './inline-content.ts';

/** Models often put their whole answer in a fence. */
const FENCED_ANSWER = /^(`{3,})(?:markdown|md|html)\n([\s\S]*)\n\1$/;
const HEADING_TAG = /^h[1-6]$/;
const BLOCK_TAGS = new Set('p ul ol table pre hr div blockquote section article figure center details'.split(' '));

export function parseMarkdown(answer: string, page: number, placement: Placement): RegionContent {
  const source = FENCED_ANSWER.exec(answer.trim())?.[2] ?? answer;
  const markdown = fromMarkdown(source, {
    extensions: [gfm({ singleTilde: false }), math()],
    mdastExtensions: [gfmFromMarkdown(), mathFromMarkdown()],
  });
  const handlers: Handlers = {
    // Pandoc's rule tells amounts, as in "$5 and $10", from mathematics.
    inlineMath(_state, node, parent) {
      const [start, end] = [node.position.start.offset, node.position.end.offset];
      const text = source.slice(start, end);
      const isDisplay = text.startsWith('$$');
      if (!isDisplay && (/^\$\s|\s\$$/.test(text) || /\d/.test(source.charAt(end))))
        return { type: 'text', value: text };
      const className = ['language-math', ...(isDisplay && parent?.children.length === 1 ? ['math-display'] : [])];
      return {
        type: 'element',
        tagName: 'code',
        properties: { className },
        children: [{ type: 'text', value: node.value }],
      };
    },
    // A note may belong to a reference outside the region, and would be dropped for having none.
    footnoteReference: (_state, node) => createSuperscript(node.label),
    footnoteDefinition(state, node) {
      const children = state.all(node).flatMap((child) => (child.type === 'element' ? child.children : []));
      const mark = [createSuperscript(node.label), { type: 'text' as const, value: ' ' }];
      return { type: 'element', tagName: 'p', properties: {}, children: [...mark, ...children] };
    },
    listItem(state, node, parent) {
      const item = defaultHandlers.listItem(state, { ...node, checked: null }, parent);
      if (typeof node.checked === 'boolean') item.properties.dataMarker = node.checked ? '☒' : '☐';
      return item;
    },
  };
  const root = raw(toHast(markdown, { allowDangerousHtml: true, handlers })) as Root;
  const builder = new ContentBuilder(page, placement);
  builder.addNodes(root.children as ElementContent[]);
  return builder.content;
}

const createSuperscript = (value: string): Element => ({
  type: 'element',
  tagName: 'sup',
  properties: {},
  children: [{ type: 'text', value }],
});

const isBlockElement = ({ tagName, properties }: Element): boolean =>
  BLOCK_TAGS.has(tagName) || HEADING_TAG.test(tagName) || String(properties.className).includes('math-display');

class ContentBuilder {
  readonly content: RegionContent = { blocks: [], tables: [] };
  readonly #page: number;
  readonly #placement: Placement;

  constructor(page: number, placement: Placement) {
    this.#page = page;
    this.#placement = placement;
  }

  /** Each sequence of inline nodes is a paragraph. */
  addNodes(nodes: readonly ElementContent[]): void {
    let start = 0;
    for (const [index, node] of nodes.entries()) {
      if (node.type !== 'element' || !isBlockElement(node)) continue;
      this.#addText('paragraph', nodes.slice(start, index));
      this.#addElement(node);
      start = index + 1;
    }
    this.#addText('paragraph', nodes.slice(start));
  }

  #addElement(element: Element): void {
    const { tagName, children } = element;
    if (HEADING_TAG.test(tagName)) this.#addText('heading', children, { level: Number(tagName[1]) });
    else if (tagName === 'table') this.#addTable(element);
    else if (tagName === 'ul' || tagName === 'ol') this.#addList(element, 1);
    else if (isMath(element) || findChildren(element, 'code').some((code) => tagName === 'pre' && isMath(code)))
      this.#addFormula(getPlainText(element));
    else if (tagName === 'pre') this.#addCode(getPlainText(element));
    else this.addNodes(children);
  }

  #addBlock(kind: BlockKind, lines: BlockLine[], fields: Partial<Block> = {}): void {
    if (lines.length === 0) return;
    for (const line of lines.slice(0, -1)) line.join = 'break';
    this.content.blocks.push({ ...createBlock(kind, lines, this.#placement.box), ...fields, recognized: true });
  }

  #addText(kind: BlockKind, nodes: readonly ElementContent[], fields?: Partial<Block>): void {
    this.#addBlock(kind, buildLines(nodes, this.#placement), fields);
  }

  #addFormula(source: string): void {
    const latex = checkLatex(source);
    this.#addText('formula', [{ type: 'text', value: source }], latex === null ? {} : { latex });
  }

  #addCode(source: string): void {
    const placement = this.#placement;
    const lines = source
      .split('\n')
      .filter((line) => line.trim() !== '')
      .map((line) => ({
        ...createLine([createSpan(line.trim(), { monospace: true }, placement)], placement),
        indent: line.length - line.trimStart().length,
      }));
    this.#addBlock('code', lines);
  }

  #addList(list: Element, level: number): void {
    const start = Number(list.properties.start ?? 1) || 0;
    for (const [index, item] of findChildren(list, 'li').entries()) {
      const marker = String(item.properties.dataMarker ?? (list.tagName === 'ol' ? `${start + index}.` : '•'));
      const nestedLists = findChildren(item, 'ul', 'ol');
      const own = item.children.filter((child) => child.type !== 'element' || !nestedLists.includes(child));
      const text = own.flatMap((child) => (child.type === 'element' && child.tagName === 'p' ? child.children : child));
      this.#addText('list-item', [{ type: 'text', value: `${marker} ` }, ...text], { level, marker });
      for (const nested of nestedLists) this.#addList(nested, level + 1);
    }
  }

  #addTable(element: Element): void {
    for (const caption of findChildren(element, 'caption')) this.#addText('caption', caption.children);
    const built = buildTable(element, this.#page, this.#placement);
    if (!built || built.lines.length === 0) return;
    this.#addBlock('table', built.lines, { table: this.content.tables.push(built.table) - 1 });
  }
}
