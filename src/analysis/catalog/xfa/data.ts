import type { Element } from '@xmldom/xmldom';
import { type DataNode, getChildren, getText, isElement, Namer } from './elements.ts';

/** Namespace declarations, and attributes that describe the XML rather than the data, such as `xsi:nil`. */
const RESERVED_NAMESPACE = /^http:\/\/(?:www\.w3\.org|www\.xfa\.org|ns\.adobe\.com\/data-description)\//;

const getDataAttributes = (node: DataNode | undefined): DataNode[] =>
  node && isElement(node)
    ? [...node.attributes].filter(({ namespaceURI }) => !RESERVED_NAMESPACE.test(namespaceURI ?? ''))
    : [];

/** Elements come first, so an attribute never takes the index of an element of the same name. */
const getDataChildren = (parent: DataNode | undefined, name?: string): DataNode[] => [
  ...getChildren(parent, name),
  ...getDataAttributes(parent).filter(({ localName }) => name === undefined || localName === name),
];

const isGroup = (node: Element): boolean =>
  node.getAttribute('xfa:dataNode') === 'dataGroup' || getChildren(node).some(({ localName }) => localName !== 'body');

/** The data of an XFA form, which the template's subforms and fields take in turn. */
export class XfaData {
  readonly #root: Element | undefined;
  readonly #taken = new Set<DataNode>();
  /** By parent and name, the children that are left, last first. */
  readonly #waiting = new Map<DataNode, Map<string | null, DataNode[]>>();
  #globals: Map<string | null, DataNode> | undefined;

  constructor(root: Element | undefined) {
    this.#root = root;
  }

  get record(): DataNode | undefined {
    return getChildren(this.#root)[0];
  }

  /** Up to `maxCount` children of `scope` with that name that nothing has taken yet. */
  take(scope: DataNode | undefined, name: string, maxCount: number): DataNode[] {
    if (!scope) return [];
    let byName = this.#waiting.get(scope);
    if (!byName) {
      byName = new Map();
      for (const child of getDataChildren(scope).reverse()) {
        const same = byName.get(child.localName) ?? [];
        byName.set(child.localName, same);
        same.push(child);
      }
      this.#waiting.set(scope, byName);
    }
    return byName.get(name)?.splice(-maxCount).reverse() ?? [];
  }

  /** The first value with that name, anywhere. */
  global(name: string): DataNode | undefined {
    if (!this.#globals) {
      const elements = Array.from(this.#root?.getElementsByTagName('*') ?? []);
      const nodes = [...elements, ...elements.flatMap(getDataAttributes)];
      this.#globals = new Map(nodes.reverse().map((node) => [node.localName, node]));
    }
    return this.#globals.get(name);
  }

  /** The nodes that a reference such as `$.rows.row[*]` or `$record.name` stands for. */
  resolve(scope: DataNode | undefined, reference: string): DataNode[] {
    const starts: Record<string, DataNode | undefined> = { $: scope, $record: this.record, $data: this.#root };
    const steps = reference.split('.');
    const start = steps[0].startsWith('$') ? starts[steps.shift() as string] : scope;
    let nodes = start ? [start] : [];
    for (const step of steps) {
      const [name, index = '0'] = step.split(/[[\]]/);
      nodes = nodes.flatMap((node) =>
        index === '*' ? getDataChildren(node, name) : (getDataChildren(node, name)[Number(index)] ?? []),
      );
    }
    return nodes;
  }

  markUsed(node: DataNode): void {
    this.#taken.add(node);
  }

  /** The values that no field of the template took, each named by its path. */
  *unused(
    depth: number,
    nodes: DataNode[] = getChildren(this.#root),
    names = new Namer(),
  ): Generator<{ name: string; value: string | null }> {
    for (const node of depth > 0 ? nodes : []) {
      const name = names.next(node.localName ?? '');
      const isTaken = this.#taken.has(node);
      const hasChildren = !isTaken && isElement(node) && isGroup(node);
      if (!isTaken && !hasChildren) yield { name, value: getText(node) };
      yield* this.unused(depth - 1, hasChildren ? getDataChildren(node) : getDataAttributes(node), new Namer(name));
    }
  }
}
