import { PdfDict, type PdfValue } from './objects.ts';

/** Visibility expressions are tiny; this ends one that refers to itself. */
const MAX_TERMS = 1000;

/** Which optional-content groups the document's default configuration switches off. */
export class Layers {
  private readonly off = new Set<PdfValue>();
  private readonly groups: PdfValue[] = [];
  private termsLeft = 0;

  constructor(catalog: PdfDict) {
    const properties = catalog.dict('OCProperties');
    const config = properties?.dict('D');
    if (!properties || !config) return;
    const groups = properties.list('OCGs');
    this.groups = groups;
    if (config.name('BaseState') === 'OFF') for (const group of groups) this.off.add(group);
    for (const group of config.list('ON')) this.off.delete(group);
    for (const group of config.list('OFF')) this.off.add(group);
    for (const group of groups)
      if (group instanceof PdfDict && group.dict('Usage')?.dict('View')?.name('ViewState') === 'OFF')
        this.off.add(group);
  }

  /** The names that only groups that are off have. Names need not be unique. */
  get hiddenNames(): Set<string> {
    const getNames = (groups: Iterable<PdfValue>): Set<string> =>
      new Set([...groups].flatMap((group) => (group instanceof PdfDict ? (group.text('Name') ?? []) : [])));
    return getNames(this.off).difference(getNames(this.groups.filter((group) => !this.off.has(group))));
  }

  /** Whether content under an `OC` entry, which is a group or a membership dictionary, is hidden. */
  isOff(entry: PdfDict | null): boolean {
    if (entry === null) return false;
    if (entry.name('Type') !== 'OCMD') return this.off.has(entry);
    this.termsLeft = MAX_TERMS;
    if (entry.has('VE')) return !this.holds(entry.get('VE'), entry);
    const states = entry.list('OCGs').flatMap((group) => (group instanceof PdfDict ? !this.off.has(group) : []));
    if (states.length === 0) return false;
    const policy = entry.name('P') ?? 'AnyOn';
    const expected = policy.endsWith('On');
    return policy.startsWith('All') ? states.includes(!expected) : !states.includes(expected);
  }

  private holds(term: PdfValue, owner: PdfDict): boolean {
    if (!Array.isArray(term) || this.termsLeft-- <= 0) return !this.off.has(term);
    const operands = term.slice(1).map((operand) => this.holds(owner.store.resolve(operand), owner));
    if (term[0] === 'Not') return !operands[0];
    return term[0] === 'Or' ? operands.includes(true) : !operands.includes(false);
  }
}
