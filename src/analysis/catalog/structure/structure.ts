import type { Box } from '../../../model/box.ts';
import type { StructureNode, StructureTable } from '../../../model/structure.ts';
import type { PageContent } from '../../text/page-content.ts';
import { type Drawn, findDrawnContent, findEnclosingBox } from '../marked-content.ts';
import { joinParts, type TextPart } from '../page-text.ts';
import type { Tag } from './tag-tree.ts';
import { buildTaggedTable } from './tagged-table.ts';

/** The part of a tagged PDF's structure tree that is on one page. As JSON, it is its `roots`. */
export class Structure {
  /** Empty when the page has no tags, as under a tree that is only a placeholder. */
  readonly roots: StructureNode[];
  readonly #drawn: Map<number, Drawn>;
  readonly #parents = new Map<StructureNode, StructureNode>();

  /** @internal */
  constructor(tags: readonly Tag[], content: PageContent, language: string | null) {
    this.#drawn = findDrawnContent(content, ({ id }) => (id === null ? [] : [id]));
    this.roots = tags.map((tag) => this.#build(tag, language).node);
  }

  /** Every element, each before its children. `under` limits it to one element and its descendants. */
  *walk(under?: StructureNode): Generator<StructureNode, void> {
    if (under) yield under;
    for (const child of under?.children ?? this.roots) yield* this.walk(child);
  }

  /** The elements of a type, before or after the role map, or those that pass a test. */
  find(wanted: string | ((node: StructureNode) => boolean)): StructureNode[] {
    return [...this.walk()].filter(
      typeof wanted === 'string' ? ({ type, rawType }) => type === wanted || rawType === wanted : wanted,
    );
  }

  parentOf(node: StructureNode): StructureNode | null {
    return this.#parents.get(node) ?? null;
  }

  /** The text that is drawn under a marked-content id. */
  textOf(markedContentId: number): string {
    return joinParts(this.#drawn.get(markedContentId)?.parts ?? []).text;
  }

  tables(): StructureTable[] {
    return this.find(({ type }) => type === 'Table').map(buildTaggedTable);
  }

  #build(
    { dict, type, content, markedContentIds, attributes, alt }: Tag,
    inherited: string | null,
  ): { node: StructureNode; part: TextPart } {
    const language = dict.text('Lang') || inherited;
    const children: StructureNode[] = [];
    const parts: TextPart[][] = [];
    const boxes: Box[][] = [];
    for (const item of content) {
      if (typeof item === 'number') {
        parts.push(this.#drawn.get(item)?.parts ?? []);
        boxes.push(this.#drawn.get(item)?.boxes ?? []);
        continue;
      }
      const { node, part } = this.#build(item, language);
      children.push(node);
      parts.push([part]);
      if (node.box) boxes.push([node.box]);
    }
    const actualText = dict.text('ActualText');
    const part = joinParts(parts.flat());
    part.text = actualText ?? part.text;
    const node: StructureNode = {
      type,
      rawType: dict.name('S') ?? type,
      text: part.text.trim(),
      box: findEnclosingBox(boxes.flat()),
      id: dict.text('ID'),
      title: dict.text('T'),
      alt,
      actualText,
      expansion: dict.text('E'),
      language,
      attributes,
      markedContentIds,
      children,
    };
    for (const child of children) this.#parents.set(child, node);
    return { node, part };
  }
}
