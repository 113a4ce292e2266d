// Adobe's CJK character collections. Each is a module that loads when a page first needs it.
import type { CidEncoding } from '../cmap.ts';
import type { Collection } from './collection.ts';

const IMPORTS = {
  Japan1: () => import('./data/japan1.ts'),
  GB1: () => import('./data/gb1.ts'),
  CNS1: () => import('./data/cns1.ts'),
  Korea1: () => import('./data/korea1.ts'),
  KR: () => import('./data/kr.ts'),
};

type Ordering = keyof typeof IMPORTS;

const collections = new Map<Ordering, Collection>();

/** Interrupts the synchronous interpreter. The caller awaits `load`, and interprets the page again. */
export class CollectionNotLoaded extends Error {
  readonly #ordering: Ordering;

  constructor(ordering: Ordering) {
    super(`character collection Adobe-${ordering} is not loaded`);
    this.#ordering = ordering;
  }

  async load(): Promise<void> {
    const [{ Collection }, data] = await Promise.all([import('./collection.ts'), IMPORTS[this.#ordering]()]);
    if (!collections.has(this.#ordering)) collections.set(this.#ordering, new Collection(data.default));
  }
}

function getCollection(ordering: Ordering): Collection {
  const collection = collections.get(ordering);
  if (collection === undefined) throw new CollectionNotLoaded(ordering);
  return collection;
}

/** The collection for the Ordering of a CIDSystemInfo, or null if it is unknown. May throw CollectionNotLoaded. */
export function findCollection(ordering: string): Collection | null {
  const known = /^(?:Japan1|GB1|CNS1|Korea1|KR\b)/.exec(ordering);
  return known && getCollection(known[0] as Ordering);
}

/** The predefined CMap `name`, or null if it is unknown. May throw CollectionNotLoaded. */
export const findPredefinedCMap = (name: string): CidEncoding | null =>
  getCollection(inferOrdering(name)).findEncoding(name);

function inferOrdering(cmapName: string): Ordering {
  if (/^(?:Uni)?GB/.test(cmapName)) return 'GB1';
  if (/^(?:Uni)?(?:CNS|B5|ET|HK)/.test(cmapName)) return 'CNS1';
  if (/^(?:Uni)?KS/.test(cmapName)) return 'Korea1';
  return cmapName.startsWith('UniAKR') ? 'KR' : 'Japan1';
}
