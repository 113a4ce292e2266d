// Draws shapes onto a copy of the PDF, with PDFium.

import { readGeometry } from '../../engines/pdfium/geometry.ts';
import { PdfiumDocument } from '../../engines/pdfium/index.ts';
import type { Session } from '../../engines/pdfium/session.ts';
import { createMemorySource } from '../../model/byte-source.ts';
import type { Budget } from '../../model/limits.ts';
import type { Matrix, PageGeometry } from '../../model/page.ts';
import { FILL_OPACITY, getLabelOrigin, LABEL_SIZE, LINE_WIDTH, POINT_SIZE } from './pen.ts';
import type { Shape } from './shapes.ts';

const FILL = { none: 0, winding: 2 };
const FPDF_ANNOT_STAMP = 13;
const PRINTED = 4;
const READ_ONLY = 64;
const OPAQUE = 255;

const getChannels = (color: string): number[] => [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));

function inverse([a, b, c, d, e, f]: Matrix): Matrix {
  const det = a * d - b * c;
  return [d / det, -b / det, -c / det, a / det, (c * f - d * e) / det, (b * e - a * f) / det];
}

function createPathObject({ wasm: { api } }: Session, { type, x0, top, x1, bottom, color }: Shape): number {
  const radius = type === 'point' ? POINT_SIZE / 2 : 0;
  const path =
    type === 'line'
      ? api.FPDFPageObj_CreateNewPath(x0, top)
      : api.FPDFPageObj_CreateNewRect(x0 - radius, top - radius, x1 - x0 + 2 * radius, bottom - top + 2 * radius);
  if (type === 'line') api.FPDFPath_LineTo(path, x1, bottom);
  api.FPDFPageObj_SetStrokeColor(path, ...getChannels(color), OPAQUE);
  api.FPDFPageObj_SetFillColor(
    path,
    ...getChannels(color),
    type === 'box' ? Math.round(OPAQUE * FILL_OPACITY) : OPAQUE,
  );
  api.FPDFPageObj_SetStrokeWidth(path, LINE_WIDTH);
  api.FPDFPath_SetDrawMode(path, type === 'line' ? FILL.none : FILL.winding, Number(type !== 'point'));
  return path;
}

function createLabelObject({ wasm }: Session, document: number, shape: Shape, label: string): number {
  const { api } = wasm;
  const font = wasm.store(new TextEncoder().encode('Helvetica'));
  const utf16 = wasm.store(new Uint8Array(Uint16Array.from(`${label}\0`, (char) => char.charCodeAt(0)).buffer));
  const text = api.FPDFPageObj_NewTextObj(document, font, LABEL_SIZE);
  api.FPDFText_SetText(text, utf16);
  api.free(font);
  api.free(utf16);
  api.FPDFPageObj_SetFillColor(text, ...getChannels(shape.color), OPAQUE);
  api.FPDFPageObj_Transform(text, 1, 0, 0, -1, ...getLabelOrigin(shape));
  return text;
}

/** A form object in `session`'s document that draws the shapes, in the coordinates of a page as displayed. */
function buildForm(session: Session, { width, height }: PageGeometry, shapes: readonly Shape[]): number {
  const { api } = session.wasm;
  const scratch = api.FPDF_CreateNewDocument();
  const page = api.FPDFPage_New(scratch, 0, width, height);
  for (const shape of shapes) {
    api.FPDFPage_InsertObject(page, createPathObject(session, shape));
    if (shape.label) api.FPDFPage_InsertObject(page, createLabelObject(session, scratch, shape, shape.label));
  }
  api.FPDFPage_GenerateContent(page);
  api.FPDF_ClosePage(page);
  const xObject = api.FPDF_NewXObjectFromPage(session.document, scratch, 0);
  const form = api.FPDF_NewFormObjectFromXObject(xObject);
  api.FPDF_CloseXObject(xObject);
  api.FPDF_CloseDocument(scratch);
  return form;
}

/** The shapes become a stamp annotation. Adding them to the page would have PDFium rewrite it, and lose colours. */
function stampPage(session: Session, number: number, shapes: readonly Shape[]): void {
  const { wasm } = session;
  const { api } = wasm;
  const page = session.loadPage(number);
  const geometry = readGeometry(wasm, page);
  const form = buildForm(session, geometry, shapes);
  api.FPDFPageObj_Transform(form, ...inverse(geometry.transform));
  const stamp = api.FPDFPage_CreateAnnot(page, FPDF_ANNOT_STAMP);
  api.FPDF_GetPageBoundingBox(page, wasm.out);
  api.FPDFAnnot_SetRect(stamp, wasm.out);
  api.FPDFAnnot_SetFlags(stamp, PRINTED | READ_ONLY);
  api.FPDFAnnot_AppendObject(stamp, form);
  api.FPDFPage_CloseAnnot(stamp);
  api.FPDF_ClosePage(page);
}

/** The whole file, with shapes drawn on some pages. It keeps its passwords and permissions. */
export async function createStampedCopy(
  bytes: Uint8Array,
  password: string | undefined,
  budget: Budget,
  shapesByPage: Map<number, Shape[]>,
): Promise<Uint8Array> {
  const document = await PdfiumDocument.open(createMemorySource(bytes), password, budget);
  try {
    return document.cleanCopy((session) => {
      for (const [number, shapes] of shapesByPage) if (shapes.length > 0) stampPage(session, number, shapes);
    }, true);
  } finally {
    document.close();
  }
}
