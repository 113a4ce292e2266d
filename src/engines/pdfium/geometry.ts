import type { Matrix, PageGeometry } from '../../model/page.ts';
import { getRectangle } from './matrix.ts';
import type { Wasm } from './wasm.ts';

/** PDFium does not apply UserUnit, and sees only the boxes that the page itself holds. */
export function readGeometry(wasm: Wasm, page: number): PageGeometry {
  const { api, out } = wasm;
  api.FPDF_GetPageBoundingBox(page, out);
  const [left, top, right, bottom] = wasm.f32.subarray(out >> 2, (out >> 2) + 4);
  const quarterTurns = api.FPDFPage_GetRotation(page);
  const transforms: Matrix[] = [
    [1, 0, 0, -1, -left, top],
    [0, 1, 1, 0, -bottom, -left],
    [-1, 0, 0, 1, right, -bottom],
    [0, -1, -1, 0, top, right],
  ];
  const transform = transforms[quarterTurns];
  const width = api.FPDF_GetPageWidthF(page);
  const height = api.FPDF_GetPageHeightF(page);
  const crop = { x0: 0, top: 0, x1: width, bottom: height };
  const box = (call: typeof api.FPDFPage_GetMediaBox) => getRectangle(wasm, call, page, transform) ?? crop;
  const boxes = {
    media: box(api.FPDFPage_GetMediaBox),
    crop,
    bleed: box(api.FPDFPage_GetBleedBox),
    trim: box(api.FPDFPage_GetTrimBox),
    art: box(api.FPDFPage_GetArtBox),
  };
  return { width, height, rotation: quarterTurns * 90, transform, boxes };
}
