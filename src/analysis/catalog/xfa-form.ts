// What an XFA form means for the rest of the document. Reading its XML is left to ./xfa, which loads on demand.

import { getType } from '../../engines/reader/annotations/field-entries.ts';
import { isDamage } from '../../engines/reader/syntax/bytes.ts';
import type { PdfFile } from '../../engines/reader/syntax/file.ts';
import { PdfStream } from '../../engines/reader/syntax/objects.ts';
import type { Field, FormType } from '../../model/field.ts';
import type { PageModel } from '../../model/page.ts';
import { getAnnotationDicts } from './annotations.ts';
import { decodeXml, detectXmlEncoding } from './xml-encoding.ts';

export function getFormType({ catalog }: PdfFile): FormType {
  const form = catalog.dict('AcroForm');
  if (form?.get('XFA')) return catalog.boolean('NeedsRendering') ? 'xfa-dynamic' : 'xfa-static';
  const fields = form?.get('Fields');
  return Array.isArray(fields) && fields.length > 0 ? 'acroform' : 'none';
}

/** The notice is a few paragraphs in any language, and names the viewer to get. */
const MAX_NOTICE_GLYPHS = 3000;
const NOTICE = /adobe\.com|AdobeReader|AcrobatReader/i;

export function isPlaceholder(file: PdfFile, formType: FormType, { number, glyphs }: PageModel): boolean {
  if (!formType.startsWith('xfa') || glyphs.count > MAX_NOTICE_GLYPHS) return false;
  if (getAnnotationDicts(file, number, 'Widget').some((widget) => getType(widget) !== 'signature')) return false;
  const text = String.fromCodePoint(...glyphs.code.subarray(0, glyphs.count)).replaceAll(' ', '');
  const signs = [formType === 'xfa-dynamic', file.pageCount === 1, NOTICE.test(text)];
  return signs.filter(Boolean).length >= 2;
}

export function createEmptyModel(model: PageModel): PageModel {
  const message = 'the page is only a notice that stands in for an XFA form; the form’s data is in its fields';
  return {
    ...model,
    glyphs: { ...model.glyphs, count: 0 },
    runs: [],
    paths: [],
    images: [],
    marks: [],
    warnings: [{ code: 'XFA_PLACEHOLDER', page: model.number, message }],
  };
}

/** A static form has each field twice. Its XFA side adds only the values and captions that the other lacks. */
export async function withXfaFields(file: PdfFile, formType: FormType, fields: readonly Field[]): Promise<Field[]> {
  const { readXfaFields } = await import('./xfa/index.ts');
  let found: Field[];
  try {
    found = readXfaFields(readPackets(file), file.budget);
  } catch (error) {
    if (formType === 'xfa-static' && fields.length > 0 && isDamage(error)) return [...fields];
    throw error;
  }
  const byName = new Map(found.map((field) => [field.name, field]));
  const twins = new Set<Field | undefined>();
  const merged = fields.map((field) => {
    const twin = byName.get(field.name.replace(/#\w+\[\d+\]\.|\[0\]|\\/g, ''));
    twins.add(twin);
    const takesValue =
      field.value === null &&
      typeof twin?.value === 'string' &&
      !field.flags.includes('password') &&
      field.type !== 'radio';
    return twin ? { ...field, value: takesValue ? twin.value : field.value, label: twin.label } : field;
  });
  const isWhole = formType === 'xfa-dynamic' || fields.length === 0;
  return [...merged, ...found.filter((field) => !twins.has(field) && (isWhole || field.value))];
}

/** A packet that does not state its encoding has that of the first, which holds the document's XML declaration. */
function readPackets(file: PdfFile): string {
  let documentEncoding: string | undefined;
  const streams = file.catalog.dict('AcroForm')?.list('XFA') ?? [];
  let xml = '';
  for (const stream of streams) {
    if (!(stream instanceof PdfStream)) continue;
    const bytes = stream.decoded();
    const encoding = detectXmlEncoding(bytes) ?? documentEncoding ?? 'utf-8';
    documentEncoding ??= encoding;
    xml += decodeXml(bytes, encoding).replace(/^\s*<\?xml\s[^>]*>/, '');
    if (xml.length > file.budget.limits.streamBytes) throw file.budget.exceeded('streamBytes', 'the XFA form');
  }
  return xml;
}
