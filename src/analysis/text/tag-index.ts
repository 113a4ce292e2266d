// What the structure tree of a tagged PDF says about each marked-content id.
import type { StructureElement } from '../../model/structure.ts';
import type { TextRange } from './text-layer.ts';

export interface TagContext {
  /** From 1 to 6 inside a heading, otherwise 0. */
  headingLevel: number;
  /** The alternative text of the figure that it is in. */
  alt: string;
  /** The innermost elements of each type that it is in. */
  table: StructureElement | null;
  cell: StructureElement | null;
}

/** A table with one of these in a cell only lays out the page. */
const LAYOUT_CONTENT = new Set(['Table', 'H', 'H1', 'H2', 'H3']);
const HEADING = /^H[1-6]$/;
const UNTAGGED: TagContext = { headingLevel: 0, alt: '', table: null, cell: null };

/** The tree is costly to read, so it is read at the first question about marked content. */
export class TagIndex {
  readonly #readRoots: () => StructureElement[] | null;
  #contexts: Map<number, TagContext> | undefined;
  readonly #layoutTables = new Set<StructureElement | null>();

  constructor(readRoots: () => StructureElement[] | null) {
    this.#readRoots = readRoots;
  }

  getContext(markId: number | null): TagContext {
    if (markId === null) return UNTAGGED;
    this.#contexts ??= this.#indexContexts();
    return this.#contexts.get(markId) ?? UNTAGGED;
  }

  /** 1 if `a` and `b` are in one tagged table or cell, -1 if they are in two, and 0 if either is in none. */
  compare(a: TextRange, b: TextRange, level: 'table' | 'cell'): number {
    const first = this.getContext(a.run.style.mark?.id ?? null);
    const second = this.getContext(b.run.style.mark?.id ?? null);
    if (first[level] === null || second[level] === null) return 0;
    if (this.#layoutTables.has(first.table) || this.#layoutTables.has(second.table)) return 0;
    return first[level] === second[level] ? 1 : -1;
  }

  #indexContexts(): Map<number, TagContext> {
    const contexts = new Map<number, TagContext>();
    const pending = (this.#readRoots() ?? []).map((element) => ({ element, outer: UNTAGGED }));
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { element, outer } = next;
      const { type } = element;
      let context = outer;
      if (outer.table !== null && LAYOUT_CONTENT.has(type)) this.#layoutTables.add(outer.table);
      if (type === 'Table') context = { ...outer, table: element };
      else if (type === 'TD' || type === 'TH') context = { ...outer, cell: element };
      else if (type === 'Figure' && element.alt) context = { ...outer, alt: element.alt };
      else if (outer.table === null && HEADING.test(type)) context = { ...outer, headingLevel: Number(type[1]) };
      if (context !== UNTAGGED) for (const id of element.markedContentIds) contexts.set(id, context);
      for (const child of element.children) pending.push({ element: child, outer: context });
    }
    return contexts;
  }
}
