// The fields of an XFA form: its template merged with its data. Scripts are not run.
import { DOMParser, type Element } from '@xmldom/xmldom';
import { getErrorMessage, PdfError } from '../../../model/errors.ts';
import type { Field } from '../../../model/field.ts';
import type { Budget } from '../../../model/limits.ts';
import { XfaData } from './data.ts';
import { at, type DataNode, getChildren, Namer } from './elements.ts';
import { createBareField, readTemplateField } from './template-field.ts';

const CONTAINERS = ['subform', 'subformSet', 'area', 'pageSet', 'pageArea'];

export function readXfaFields(xml: string, budget: Budget): Field[] {
  const packets = parse(xml);
  const data = new XfaData(at(packets, 'datasets', 'data'));
  const fields: Field[] = [];

  function walk(parent: Element, scope: DataNode | undefined, names: Namer, depth: number): void {
    if (depth > budget.limits.depth) throw budget.exceeded('depth', 'the nesting of the XFA form');
    budget.check();
    for (const element of getChildren(parent)) {
      const name = element.getAttribute('name');
      if (element.localName === 'field' || element.localName === 'exclGroup') {
        for (const node of requireOne(bound(data, element, scope))) {
          if (node) data.markUsed(node);
          fields.push(readTemplateField(element, names.next(name ?? '#field'), node));
        }
      } else if (CONTAINERS.includes(element.localName ?? '')) {
        const isNamed = name && element.localName !== 'area' && element.localName !== 'pageSet';
        // The root subform takes the whole record, whatever the two are called.
        const nodes = depth === 0 ? [data.record] : element.localName === 'subform' ? bound(data, element, scope) : [];
        for (const node of requireOne(nodes))
          walk(element, node ?? scope, isNamed ? new Namer(names.next(name)) : names, depth + 1);
      }
    }
  }

  const template = at(packets, 'template');
  if (template) walk(template, undefined, new Namer(), 0);
  const names = new Set(fields.map(({ name }) => name));
  for (const { name, value } of data.unused(budget.limits.depth)) {
    if (value !== null || (!template && !names.has(name))) fields.push(createBareField(name, value));
  }
  return fields;
}

const requireOne = <T>(items: T[]): (T | undefined)[] => (items.length > 0 ? items : [undefined]);

/** The data nodes that an element of the template stands for: several if it repeats. */
function bound(data: XfaData, element: Element, scope: DataNode | undefined): DataNode[] {
  const bind = at(element, 'bind');
  const match = bind?.getAttribute('match');
  const name = element.getAttribute('name');
  if (match === 'dataRef') return data.resolve(scope, bind?.getAttribute('ref') ?? '');
  if (match === 'none' || !name) return [];
  if (match === 'global') return [data.global(name) ?? []].flat();
  const most = Number(at(element, 'occur')?.getAttribute('max') ?? 1);
  return data.take(scope, name, most >= 1 ? most : Infinity);
}

function parse(xml: string): Element | undefined {
  try {
    return (
      new DOMParser({ onError: () => {}, locator: false }).parseFromString(xml.trimStart(), 'text/xml')
        .documentElement ?? undefined
    );
  } catch (error) {
    throw new PdfError('DAMAGED', `the XFA form is not XML: ${getErrorMessage(error)}`, { cause: error });
  }
}
