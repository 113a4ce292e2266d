import { PdfDict, type PdfObject, PdfString, type PdfValue } from '../../engines/reader/syntax/objects.ts';
import type { Budget } from '../../model/limits.ts';

type Key = string | number;

/** A name tree or a number tree. A look-up reads only the nodes on its way, unless their limits are wrong. */
export class KeyTree {
  readonly #root: PdfDict | null;
  readonly #pairsKey: 'Names' | 'Nums';
  readonly #budget: Budget;
  readonly #leaves = new Map<PdfDict, Map<Key | null, PdfObject>>();
  readonly #lowestKeys = new Map<PdfDict, Key | null>();
  #all: Map<Key | null, PdfObject> | undefined;

  constructor(root: PdfDict | null | undefined, pairsKey: 'Names' | 'Nums', budget: Budget) {
    this.#root = root ?? null;
    this.#pairsKey = pairsKey;
    this.#budget = budget;
  }

  /** A string key has one character a byte. */
  get(key: Key): PdfValue {
    const root = this.#root;
    if (!root) return null;
    const found = this.#all ? undefined : this.#search(root, key);
    if (found !== undefined) return root.store.resolve(found);
    this.#all ??= buildIndex(this.entries());
    return root.store.resolve(this.#all.get(key));
  }

  /** In the tree's order, with the values not yet resolved. */
  entries(): [PdfValue, PdfObject][] {
    const entries: [PdfValue, PdfObject][] = [];
    const seen = new Set<PdfDict>();
    for (const stack: PdfValue[] = [this.#root]; stack.length > 0;) {
      const node = stack.pop();
      if (!(node instanceof PdfDict) || seen.has(node)) continue;
      seen.add(node);
      this.#budget.check();
      for (const entry of this.#pairsIn(node)) entries.push(entry);
      for (const kid of node.list('Kids').reverse()) stack.push(kid);
    }
    return entries;
  }

  #search(root: PdfDict, key: Key): PdfObject | undefined {
    let node: PdfDict | null = root;
    for (let depth = 0; node?.has('Kids') && depth < this.#budget.limits.depth; depth++) node = this.#kidFor(node, key);
    if (!node) return undefined;
    const leaf = this.#leaves.get(node) ?? buildIndex(this.#pairsIn(node));
    this.#leaves.set(node, leaf);
    return leaf.get(key);
  }

  /** The last kid that starts at or before the key. */
  #kidFor(node: PdfDict, key: Key): PdfDict | null {
    const kids = node.get('Kids');
    let found: PdfDict | null = null;
    if (!Array.isArray(kids)) return null;
    for (let low = 0, high = kids.length; low < high;) {
      const middle = (low + high) >> 1;
      const kid = node.store.resolve(kids[middle]);
      if (!(kid instanceof PdfDict)) return null;
      if (!this.#lowestKeys.has(kid)) this.#lowestKeys.set(kid, getKey(kid.list('Limits')[0]));
      if ((this.#lowestKeys.get(kid) ?? key) > key) high = middle;
      else {
        low = middle + 1;
        found = kid;
      }
    }
    return found;
  }

  #pairsIn(node: PdfDict): [PdfValue, PdfObject][] {
    const items = node.get(this.#pairsKey);
    const pairs: [PdfValue, PdfObject][] = [];
    if (Array.isArray(items))
      for (let i = 1; i < items.length; i += 2) pairs.push([node.store.resolve(items[i - 1]), items[i]]);
    return pairs;
  }
}

const getKey = (value: PdfValue): Key | null =>
  value instanceof PdfString ? value.binary : typeof value === 'number' || typeof value === 'string' ? value : null;

function buildIndex(pairs: readonly [PdfValue, PdfObject][]): Map<Key | null, PdfObject> {
  const index = new Map<Key | null, PdfObject>();
  for (const [key, value] of pairs) index.set(getKey(key), value);
  return index;
}
