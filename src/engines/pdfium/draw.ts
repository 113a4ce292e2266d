import { waitForNextTurn } from '#platform/event-loop';
import { PdfError } from '../../model/errors.ts';
import { createMemoryError, type Session } from './session.ts';
import type { Substitute } from './substitution.ts';
import { MAX_HEAP_BYTES } from './wasm.ts';

export interface DrawRequest {
  /** The bitmap's size, and the rectangle that the whole page covers, in its pixels. */
  width: number;
  height: number;
  page: { x: number; y: number; width: number; height: number };
  /** Quarter turns clockwise. */
  turns: number;
  pixels: 'rgba' | 'bgra' | 'grey';
  background: readonly [red: number, green: number, blue: number, alpha: number];
  annotations: boolean;
  forms: boolean;
  substitute?: Substitute;
}

const BITMAP = { grey: 1, bgra: 4 };
const FPDF_ANNOT = 1;
const FPDF_REVERSE_BYTE_ORDER = 0x10;
const TO_BE_CONTINUED = 1;
const FAILED = 3;
/** Drawing pauses this often, so that timers run and an abort is seen. */
const SLICE_MS = 50;
/** A decoded image, its mask and its scaled copy. */
export const HEAP_PER_PIXEL = 10;

/** A page's pixels, in rows without padding; null when the session was lost during a pause. */
export async function drawPage(
  session: Session,
  number: number,
  request: DrawRequest,
  isLost: () => boolean,
): Promise<Uint8Array | null> {
  const { wasm, host, budget } = session;
  const { api } = wasm;
  const { width, height, pixels, turns: quarterTurns } = request;
  const step = <T>(work: () => T): T => {
    host.pauseAt = Date.now() + SLICE_MS;
    const extraBytes = budget.limits.pixels * HEAP_PER_PIXEL;
    return session.run(`page ${number}`, extraBytes, work);
  };
  const stride = pixels === 'grey' ? width : width * 4;
  if (stride * height > MAX_HEAP_BYTES) throw createMemoryError(`page ${number}`);
  const flags = (request.annotations ? FPDF_ANNOT : 0) | (pixels === 'rgba' ? FPDF_REVERSE_BYTE_ORDER : 0);
  const placement = [request.page.x, request.page.y, request.page.width, request.page.height, quarterTurns, flags];
  let [form, page, buffer, bitmap] = [0, 0, 0, 0];
  let status = step(() => {
    form = request.forms ? session.form : 0;
    page = session.loadPage(number);
    if (form) api.FORM_OnAfterLoadPage(page, form);
    buffer = api.malloc(stride * height);
    if (!buffer) throw createMemoryError(`page ${number}`);
    bitmap = api.FPDFBitmap_CreateEx(width, height, pixels === 'grey' ? BITMAP.grey : BITMAP.bgra, buffer, stride);
    api.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, fillColor(request));
    return api.FPDF_RenderPageBitmap_Start(bitmap, page, ...placement, host.pause);
  });
  while (status === TO_BE_CONTINUED) {
    session.paused = true;
    await waitForNextTurn();
    if (isLost()) return null;
    status = step(() => api.FPDF_RenderPage_Continue(page, host.pause));
  }
  return step(() => {
    if (status === FAILED) throw new PdfError('DAMAGED', `page ${number} cannot be drawn`);
    api.FPDF_RenderPage_Close(page);
    if (form) {
      api.FPDF_FFLDraw(form, bitmap, page, ...placement);
      api.FORM_OnBeforeClosePage(page, form);
    }
    api.FPDFBitmap_Destroy(bitmap);
    api.FPDF_ClosePage(page);
    const data = wasm.u8.slice(buffer, buffer + stride * height);
    api.free(buffer);
    session.paused = false;
    return data;
  });
}

/** FillRect knows nothing of the reversed byte order. */
function fillColor({ background: [red, green, blue, alpha], pixels }: DrawRequest): number {
  return (alpha << 24) | (green << 8) | (pixels === 'rgba' ? (blue << 16) | red : (red << 16) | blue);
}
