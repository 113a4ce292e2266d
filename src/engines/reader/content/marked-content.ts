import { getFormIdOffset, type Mark } from '../../../model/page.ts';
import type { PageBuilder } from '../../../model/page-builder.ts';
import type { Layers } from '../syntax/layers.ts';
import { type PdfDict, type PdfStream, PdfString } from '../syntax/objects.ts';

/** A shared property list is copied for every sequence that names it. */
const MAX_PROPERTIES = 32;

/** What the open marked-content sequences and optional-content groups say of the content inside them. */
export interface Marking {
  mark: Mark | null;
  layer: string | null;
  layerOff: boolean;
  /** The form XObject whose content gave `mark` its id, or null for the page's own content. */
  idOwner: PdfStream | null;
  outer: Marking | null;
}

export const UNMARKED: Marking = { mark: null, layer: null, layerOff: false, idOwner: null, outer: null };

/** The marking inside a sequence that begins in `form`, or in the page's own content if that is null. */
export function beginSequence(
  outer: Marking,
  tag: string,
  dict: PdfDict | null,
  form: PdfStream | null,
  builder: PageBuilder,
  layers: Layers,
): Marking {
  const parent = outer.mark;
  // A page that was imported as a form keeps stale ids. The sequence around the form is the one in the structure tree.
  const isStale = typeof parent?.id === 'number' && form !== outer.idOwner && !form?.dict.has('StructParents');
  const ownId = isStale ? null : (dict?.number('MCID') ?? null);
  const idOwner = ownId === null ? outer.idOwner : form;
  const mark: Mark = {
    tag,
    id: ownId ?? parent?.id ?? null,
    artifact: tag === 'Artifact' || (parent?.artifact ?? false),
    properties: readProperties(dict),
    parent,
  };
  builder.addMark(mark);
  const marking = { mark, layer: outer.layer, layerOff: outer.layerOff, idOwner, outer };
  return tag === 'OC' ? enterLayer(marking, dict, layers) : marking;
}

/** The same marking, under an optional-content entry. */
export function enterLayer(marking: Marking, entry: PdfDict | null, layers: Layers): Marking {
  if (entry === null) return marking;
  const { mark, layer, layerOff, idOwner, outer } = marking;
  return { mark, layer: entry.text('Name') ?? layer, layerOff: layerOff || layers.isOff(entry), idOwner, outer };
}

/** Separates the marked-content ids of each form XObject from the page's, once all of them are known. */
export class FormIds {
  private pageHasIds = false;
  private readonly marksByForm = new Map<PdfStream, Mark[]>();

  add({ mark, idOwner }: Marking): void {
    if (mark === null || mark.id === null) return;
    if (idOwner === null) this.pageHasIds = true;
    else if (this.marksByForm.has(idOwner)) this.marksByForm.get(idOwner)?.push(mark);
    else this.marksByForm.set(idOwner, [mark]);
  }

  /** `page` is null for the appearance of an annotation. */
  applyOffsets(builder: PageBuilder, page: PdfDict | null): void {
    for (const [form, marks] of this.marksByForm) {
      // Editors wrap a page's whole content in a form, and leave the structure tree pointing at the page.
      const key = form.dict.number('StructParents');
      if (page !== null && !this.pageHasIds && (key === null || key === page.number('StructParents'))) continue;
      const offset = getFormIdOffset(builder.addMarkedForm(form));
      for (const mark of marks) mark.id = (mark.id ?? 0) + offset;
    }
  }
}

function readProperties(dict: PdfDict | null): Mark['properties'] {
  const properties: Mark['properties'] = {};
  if (dict === null) return properties;
  for (const key of dict.keys(MAX_PROPERTIES)) {
    const value = dict.get(key);
    if (value instanceof PdfString) properties[key] = value.text;
    else if (typeof value !== 'object') properties[key] = value;
  }
  return properties;
}
