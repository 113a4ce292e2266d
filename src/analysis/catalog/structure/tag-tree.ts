import type { PdfFile } from '../../../engines/reader/syntax/file.ts';
import { PdfDict, type PdfObject, PdfRef, PdfStream } from '../../../engines/reader/syntax/objects.ts';
import type { PlainValue } from '../../../model/annotation.ts';
import { getFormIdOffset, type PageModel } from '../../../model/page.ts';
import type { StructureElement } from '../../../model/structure.ts';
import { KeyTree } from '../key-tree.ts';
import { toPlainEntries } from '../plain-value.ts';

export interface Tag extends StructureElement {
  dict: PdfDict;
  children: Tag[];
  /** Its children and its marked-content ids, in order. */
  content: (Tag | number)[];
}

/** The elements that a page reaches, each with those of its kids that it reaches. */
interface PageSubtree {
  page: PdfDict;
  /** What the page model adds to the marked-content ids of each form XObject. */
  idOffsets: Map<unknown, number>;
  owners: Set<PdfDict>;
  kids: Map<PdfDict, Set<PdfDict>>;
  built: Set<PdfDict>;
}

/** A longer list of kids, such as a whole book's paragraphs, is indexed instead of read for every page. */
const MAX_KIDS_READ = 64;
const MAX_ROLE_STEPS = 8;

const isElement = (kid: unknown): kid is PdfDict => kid instanceof PdfDict && kid.has('S');

function getKids(dict: PdfDict): PdfObject[] {
  const kids = dict.get('K');
  return Array.isArray(kids) ? kids : [dict.raw('K')];
}

/** The structure tree, read from a page's content upwards so that a page costs only what is on it. */
export class TagTree {
  readonly #file: PdfFile;
  readonly #root: PdfDict;
  readonly #parentTree: KeyTree;
  readonly #positions = new Map<PdfDict, Map<unknown, number>>();
  /** Filled only for a file whose parent tree is missing or broken. */
  readonly #parents = new Map<PdfDict, PdfDict>();
  #ownersByPage: Map<PdfDict | null, PdfDict[]> | undefined;

  constructor(file: PdfFile, root: PdfDict) {
    this.#file = file;
    this.#root = root;
    this.#parentTree = new KeyTree(root.dict('ParentTree'), 'Nums', file.budget);
  }

  /** The top elements with content on a page. */
  roots({ number, markedForms }: PageModel): Tag[] {
    const page = this.#file.page(number)?.dict;
    if (!page) return [];
    const idOffsets = new Map(markedForms.map((form, index) => [form, getFormIdOffset(index)]));
    const formOwners = markedForms.flatMap(
      (form) => (form instanceof PdfStream && this.#findListedOwners(form.dict)) || [],
    );
    const subtree: PageSubtree = {
      page,
      idOffsets,
      owners: new Set([...this.#ownersOn(page), ...formOwners]),
      kids: new Map(),
      built: new Set(),
    };
    for (const owner of subtree.owners) {
      for (let kid = owner; kid !== this.#root;) {
        const stated = this.#parents.get(kid) ?? kid.dict('P');
        const parent = isElement(stated) ? stated : this.#root;
        const siblings = subtree.kids.get(parent);
        if (siblings) {
          siblings.add(kid);
          break;
        }
        subtree.kids.set(parent, new Set([kid]));
        kid = parent;
      }
    }
    return this.#getContent(this.#root, '', subtree, 0).filter((item) => typeof item !== 'number');
  }

  /** The elements that the parent tree lists for a page or a form XObject. */
  #findListedOwners(container: PdfDict): PdfDict[] | null {
    const key = container.number('StructParents');
    const listed = key === null ? null : this.#parentTree.get(key);
    return Array.isArray(listed) ? listed.map((item) => this.#file.resolve(item)).filter(isElement) : null;
  }

  #ownersOn(page: PdfDict): PdfDict[] {
    if (page.number('StructParents') === null && this.#root.has('ParentTree')) return [];
    const listed = this.#findListedOwners(page);
    if (listed) return listed;
    this.#ownersByPage ??= this.#walkWholeTree();
    return this.#ownersByPage.get(page) ?? [];
  }

  #walkWholeTree(): Map<PdfDict | null, PdfDict[]> {
    const byPage = new Map<PdfDict | null, PdfDict[]>();
    const queue: [PdfDict, PdfDict | null][] = [[this.#root, null]];
    for (const [element, page] of queue) {
      this.#file.budget.check();
      for (const kid of element.list('K')) {
        const kidPage = (kid instanceof PdfDict && kid.dict('Pg')) || page;
        if (!isElement(kid)) {
          const owners = byPage.get(kidPage) ?? [];
          byPage.set(kidPage, owners);
          owners.push(element);
        } else if (!this.#parents.has(kid)) {
          this.#parents.set(kid, element);
          queue.push([kid, kidPage]);
        }
      }
    }
    return byPage;
  }

  #getContent(dict: PdfDict, type: string, subtree: PageSubtree, depth: number): (Tag | number)[] {
    const { budget } = this.#file;
    if (depth > budget.limits.depth) throw budget.exceeded('depth', 'the structure tree');
    const reached = subtree.kids.get(dict);
    const content: (Tag | number)[] = [];
    for (const item of this.#kidsInPlay(dict, subtree)) {
      const kid = this.#file.resolve(item);
      if (!isElement(kid)) {
        const id = subtree.owners.has(dict) ? findMarkedContentId(subtree, dict, kid) : null;
        if (id !== null) content.push(id);
      } else if ((reached?.has(kid) || type === 'TR') && !subtree.built.has(kid)) {
        // An empty cell has no content to be reached from, but keeps its position in the row.
        content.push(this.#tag(kid, subtree, depth + 1));
      }
    }
    for (const kid of reached ?? []) if (!subtree.built.has(kid)) content.push(this.#tag(kid, subtree, depth + 1));
    return content;
  }

  #kidsInPlay(dict: PdfDict, subtree: PageSubtree): PdfObject[] {
    const kids = getKids(dict);
    if (kids.length <= MAX_KIDS_READ || subtree.owners.has(dict)) return kids;
    const positions =
      this.#positions.get(dict) ?? new Map(kids.map((kid, i) => [kid instanceof PdfRef ? kid.objectNumber : kid, i]));
    this.#positions.set(dict, positions);
    const getPosition = (kid: PdfDict) => positions.get(kid.objectNumber || kid) ?? kids.length;
    return [...(subtree.kids.get(dict) ?? [])].sort((a, b) => getPosition(a) - getPosition(b));
  }

  #tag(dict: PdfDict, subtree: PageSubtree, depth: number): Tag {
    subtree.built.add(dict);
    const type = this.#getRole(dict);
    const content = this.#getContent(dict, type, subtree, depth);
    const children = content.filter((item) => typeof item !== 'number');
    const markedContentIds = content.filter((item) => typeof item === 'number');
    return {
      type,
      children,
      markedContentIds,
      attributes: this.#getAttributes(dict),
      alt: dict.text('Alt'),
      dict,
      content,
    };
  }

  #getRole(dict: PdfDict): string {
    let type = dict.name('S') ?? '';
    const inNamespace = dict.dict('NS')?.dict('RoleMapNS')?.list(type)[0];
    if (typeof inNamespace === 'string') return inNamespace;
    const roles = this.#root.dict('RoleMap');
    for (let steps = 0; roles?.has(type) && steps < MAX_ROLE_STEPS; steps++) type = roles.name(type) ?? type;
    return type;
  }

  /** Its own override those of its classes. */
  #getAttributes(dict: PdfDict): Record<string, PlainValue> {
    let attributes: Record<string, PlainValue> = {};
    if (!dict.has('A') && !dict.has('C')) return attributes;
    const classes = dict
      .list('C')
      .flatMap((name) => (typeof name === 'string' ? (this.#root.dict('ClassMap')?.list(name) ?? []) : []));
    for (const source of [...classes, ...dict.list('A')]) {
      if (!(source instanceof PdfDict)) continue;
      const { O: _owner, ...entries } = toPlainEntries(source);
      attributes = { ...attributes, ...entries };
    }
    return attributes;
  }
}

/** The marked-content id that a kid stands for, if it is in the page's content or in a form that the page draws. */
function findMarkedContentId({ page, idOffsets }: PageSubtree, element: PdfDict, kid: PdfObject): number | null {
  const reference = kid instanceof PdfDict ? kid : null;
  if ((reference?.dict('Pg') ?? element.dict('Pg') ?? page) !== page) return null;
  const offset = reference?.has('Stm') ? idOffsets.get(reference.get('Stm')) : 0;
  const id = typeof kid === 'number' ? kid : (reference?.number('MCID') ?? null);
  return id === null || offset === undefined ? null : id + offset;
}
