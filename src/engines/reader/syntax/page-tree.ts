import type { Budget } from '../../../model/limits.ts';
import { PdfDict, type PdfObject } from './objects.ts';

/** A page's dictionary, and the nodes from which it takes each inheritable attribute. */
export interface PdfPage {
  dict: PdfDict;
  /** The page's own or inherited resources. */
  resources: PdfDict | null;
  /** The page or its nearest ancestor that has the key. */
  findOwner(key: string): PdfDict;
}

interface Node {
  dict: PdfDict;
  parent: Node | null;
  kids: PdfObject[];
  next: number;
  depth: number;
}

/** A tree with no more pages than this is walked at once, without trusting its counts. */
const FEW_PAGES = 8;

/** The pages in order. The tree is walked only as far as the highest page asked for. */
export class PageTree {
  readonly count: number;
  /** Whether the tree names pages that are not in the file. */
  hasGaps = false;
  /** Null stands for a page whose object is lost, so that later pages keep their numbers. */
  private readonly pages: (PdfPage | null)[] = [];
  private readonly numbers = new Map<PdfDict, number>();
  private readonly visited = new Set<PdfObject[]>();
  private readonly budget: Budget;
  private node: Node | null;

  /** A declared count of up to `mostTrusted` pages is believed when the root's kids add up to it. */
  constructor(root: PdfDict, mostTrusted: number, budget: Budget) {
    this.budget = budget;
    this.node = { dict: new PdfDict(root.store), parent: null, kids: [root], next: 0, depth: 0 };
    const declared = root.number('Count') ?? 0;
    const trusted = declared > FEW_PAGES && declared <= mostTrusted && countsAddUp(root, declared);
    if (!trusted) {
      this.walkTo(Infinity);
      while (this.pages.at(-1) === null) this.pages.pop();
    }
    this.count = trusted ? declared : this.pages.length;
  }

  /** Null if the page is missing from the file. */
  page(number: number): PdfPage | null {
    this.walkTo(number);
    return this.pages[number - 1] ?? null;
  }

  getNumber(dict: PdfDict): number | null {
    if (!this.numbers.has(dict)) this.walkTo(this.count);
    return this.numbers.get(dict) ?? null;
  }

  private walkTo(count: number): void {
    while (this.node !== null && this.pages.length < count) {
      const { node } = this;
      if (node.next === node.kids.length) this.node = node.parent;
      else this.visit(node.dict.store.resolve(node.kids[node.next++]), node);
    }
  }

  private visit(dict: PdfObject, parent: Node): void {
    const kids = dict instanceof PdfDict && dict.raw('Type') !== 'Page' ? dict.get('Kids') : null;
    if (!(dict instanceof PdfDict)) {
      this.hasGaps = true;
      this.pages.push(null);
    } else if (Array.isArray(kids)) {
      if (this.visited.has(kids)) return;
      if (parent.depth > this.budget.limits.depth) throw this.budget.exceeded('depth', 'the page tree');
      this.visited.add(kids);
      this.node = { dict, parent, kids, next: 0, depth: parent.depth + 1 };
    } else if (dict.raw('Type') !== 'Pages' || dict.has('Contents')) {
      this.pages.push(new TreePage(dict, parent));
      if (!this.numbers.has(dict)) this.numbers.set(dict, this.pages.length);
    }
  }
}

function countsAddUp(root: PdfDict, declared: number): boolean {
  const kids = root.get('Kids');
  if (!Array.isArray(kids) || !Number.isInteger(declared)) return false;
  if (kids.length === declared) return true;
  let sum = 0;
  for (const kid of root.list('Kids'))
    sum += kid instanceof PdfDict && kid.has('Kids') ? (kid.number('Count') ?? 0) : 1;
  return sum === declared;
}

class TreePage implements PdfPage {
  readonly dict: PdfDict;
  private readonly parent: Node;

  constructor(dict: PdfDict, parent: Node) {
    this.dict = dict;
    this.parent = parent;
  }

  get resources(): PdfDict | null {
    return this.findOwner('Resources').dict('Resources');
  }

  findOwner(key: string): PdfDict {
    if (this.dict.has(key)) return this.dict;
    for (let node: Node | null = this.parent; node !== null; node = node.parent)
      if (node.dict.has(key)) return node.dict;
    // A page rescued from a broken tree may still know its parent.
    return this.dict.dict('Parent') ?? this.dict;
  }
}
