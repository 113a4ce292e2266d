// What PDFium's own API says about a document, in the shapes that compare.mjs checks.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { init } from '@embedpdf/pdfium';

const api = await init({
  wasmBinary: readFileSync(createRequire(import.meta.url).resolve('@embedpdf/pdfium/pdfium.wasm')),
});
api.PDFiumExt_Init();
const { pdfium } = api;
const SCRATCH_BYTES = 32 * 2 ** 20;
const scratch = pdfium.wasmExports.malloc(SCRATCH_BYTES);

const SUBTYPES =
  `Unknown Text Link FreeText Line Square Circle Polygon PolyLine Highlight Underline Squiggly StrikeOut Stamp
Caret Ink Popup FileAttachment Sound Movie Widget Screen PrinterMark TrapNet Watermark 3D RichMedia XFAWidget Redact`.split(
    /\s/,
  );
const FIELD_TYPES = ['unknown', 'button', 'checkbox', 'radio', 'combo', 'list', 'text', 'signature'];
const WIDGET = SUBTYPES.indexOf('Widget');
const GO_TO_ACTION = 1;
const DISPLAY_SCALE = 100;

const times = (count, make) => Array.from({ length: Math.max(0, count) }, (_, i) => make(i));
const bytesAt = (length) => Buffer.from(pdfium.HEAPU8.buffer, scratch, Math.max(0, length));
const text = (name, ...args) => bytesAt(api[name](...args, scratch, SCRATCH_BYTES) - 2).toString('utf16le');

function resolveTarget(doc, destination, action) {
  const explicit =
    destination ||
    (action && api.FPDFAction_GetType(action) === GO_TO_ACTION ? api.FPDFAction_GetDest(doc, action) : 0);
  const isRemote = action && api.FPDFAction_GetType(action) !== GO_TO_ACTION;
  const page = explicit && !isRemote ? api.FPDFDest_GetDestPageIndex(doc, explicit) + 1 : 0;
  const uri = action ? bytesAt(api.FPDFAction_GetURIPath(doc, action, scratch, SCRATCH_BYTES) - 1).toString() : '';
  return { page: page || null, uri: uri.trim() || null };
}

function getOutline(doc, parent = 0, level = 1, seen = new Set()) {
  const entries = [];
  for (
    let item = api.FPDFBookmark_GetFirstChild(doc, parent);
    item && !seen.has(item);
    item = api.FPDFBookmark_GetNextSibling(doc, item)
  ) {
    seen.add(item);
    const target = resolveTarget(doc, api.FPDFBookmark_GetDest(doc, item), api.FPDFBookmark_GetAction(item));
    entries.push(
      { title: text('FPDFBookmark_GetTitle', item), level, ...target },
      ...getOutline(doc, item, level + 1, seen),
    );
  }
  return entries;
}

function readAttachment(attachment) {
  const name = text('FPDFAttachment_GetName', attachment);
  if (!api.FPDFAttachment_GetFile(attachment, 0, 0, scratch)) return [];
  const size = bytesAt(4).readUInt32LE();
  api.FPDFAttachment_GetFile(attachment, scratch, size, scratch + SCRATCH_BYTES - 4);
  return { name, data: bytesAt(size).toString('base64') };
}

function getBox(page, annotation) {
  api.FPDFAnnot_GetRect(annotation, scratch);
  const [left, top, right, bottom] = times(4, (i) => bytesAt(16).readFloatLE(4 * i));
  const size = [api.FPDF_GetPageWidthF(page), api.FPDF_GetPageHeightF(page)].map((side) =>
    Math.round(side * DISPLAY_SCALE),
  );
  const shown = (x, y) => {
    api.FPDF_PageToDevice(page, 0, 0, ...size, 0, x, y, scratch, scratch + 4);
    return times(2, (i) => bytesAt(8).readInt32LE(4 * i) / DISPLAY_SCALE);
  };
  const [a, b] = [shown(left, top), shown(right, bottom)];
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[0], b[0]), Math.max(a[1], b[1])];
}

function readWidget(form, annotation) {
  const type = FIELD_TYPES[api.FPDFAnnot_GetFormFieldType(form, annotation)] ?? 'unknown';
  const isBox = type === 'checkbox' || type === 'radio';
  const isChoice = type === 'combo' || type === 'list';
  const flags = api.FPDFAnnot_GetFormFieldFlags(form, annotation);
  return {
    name: text('FPDFAnnot_GetFormFieldName', form, annotation),
    type,
    value: isBox
      ? api.FPDFAnnot_IsChecked(form, annotation)
      : isChoice || type === 'text'
        ? text('FPDFAnnot_GetFormFieldValue', form, annotation)
        : '',
    exportValue: isBox ? text('FPDFAnnot_GetFormFieldExportValue', form, annotation) : null,
    options: isChoice
      ? times(api.FPDFAnnot_GetOptionCount(form, annotation), (i) =>
          text('FPDFAnnot_GetOptionLabel', form, annotation, i),
        )
      : [],
    readOnly: (flags & 1) !== 0,
    required: (flags & 2) !== 0,
  };
}

/** The elements that have marked content on the page, and their ancestors, each before its children. */
function elementsUnder(element, depth) {
  if (!element) return [];
  const count = api.FPDF_StructElement_CountChildren(element);
  const below = times(count, (i) =>
    elementsUnder(api.FPDF_StructElement_GetChildAtIndex(element, i), depth + 1),
  ).flat();
  const ids = times(count, (i) => api.FPDF_StructElement_GetChildMarkedContentID(element, i)).filter((id) => id >= 0);
  const own = {
    type: text('FPDF_StructElement_GetType', element),
    depth,
    ids,
    alt: text('FPDF_StructElement_GetAltText', element),
  };
  return ids.length > 0 || below.length > 0 ? [own, ...below] : [];
}

function addPage(facts, doc, form, number) {
  const page = api.FPDF_LoadPage(doc, number - 1);
  if (!page) return;
  api.FORM_OnAfterLoadPage(page, form);
  for (let i = 0; i < api.FPDFPage_GetAnnotCount(page); i++) {
    const annotation = api.FPDFPage_GetAnnot(page, i);
    if (!annotation) continue;
    const code = api.FPDFAnnot_GetSubtype(annotation);
    const subtype = SUBTYPES[code];
    const contents = text('FPDFAnnot_GetStringValue', annotation, 'Contents');
    facts.annotations.push({ on: number, subtype, contents, box: getBox(page, annotation) });
    if (code === WIDGET) facts.fields.push({ on: number, ...readWidget(form, annotation) });
    if (subtype === 'FileAttachment')
      facts.attachments.push(...[readAttachment(api.FPDFAnnot_GetFileAttachment(annotation))].flat());
    if (subtype === 'Link') {
      const link = api.FPDFAnnot_GetLink(annotation);
      facts.links.push({
        on: number,
        ...resolveTarget(doc, api.FPDFLink_GetDest(doc, link), api.FPDFLink_GetAction(link)),
      });
    }
    api.FPDFPage_CloseAnnot(annotation);
  }
  const tree = api.FPDF_StructTree_GetForPage(page);
  const roots = tree
    ? times(api.FPDF_StructTree_CountChildren(tree), (i) => api.FPDF_StructTree_GetChildAtIndex(tree, i))
    : [];
  for (const element of roots.flatMap((root) => elementsUnder(root, 0)))
    facts.structure.push({ on: number, ...element });
  if (tree) api.FPDF_StructTree_Close(tree);
  facts.labels.push(text('FPDF_GetPageLabel', doc, number - 1));
  api.FORM_OnBeforeClosePage(page, form);
  api.FPDF_ClosePage(page);
}

/** Null if PDFium cannot open the file. */
export function pdfiumFacts(bytes, password = '') {
  const memory = pdfium.wasmExports.malloc(bytes.length);
  pdfium.HEAPU8.set(bytes, memory);
  const doc = api.FPDF_LoadMemDocument(memory, bytes.length, password);
  let facts = null;
  if (doc) {
    const info = api.PDFiumExt_OpenFormFillInfo();
    const form = api.PDFiumExt_InitFormFillEnvironment(doc, info);
    facts = {
      metadata: ['Title', 'Author', 'Producer'].map((key) => text('FPDF_GetMetaText', doc, key)),
      labels: [],
      outline: getOutline(doc),
      attachments: times(api.FPDFDoc_GetAttachmentCount(doc), (i) =>
        readAttachment(api.FPDFDoc_GetAttachment(doc, i)),
      ).flat(),
      annotations: [],
      links: [],
      fields: [],
      structure: [],
    };
    for (let number = 1; number <= api.FPDF_GetPageCount(doc); number++) addPage(facts, doc, form, number);
    api.PDFiumExt_ExitFormFillEnvironment(form);
    api.PDFiumExt_CloseFormFillInfo(info);
    api.FPDF_CloseDocument(doc);
  }
  pdfium.wasmExports.free(memory);
  return facts;
}
