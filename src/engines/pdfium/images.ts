import type { Box } from '../../model/box.ts';
import type { ImagePlacement, Matrix, PageModel } from '../../model/page.ts';
import { multiply } from '../reader/syntax/geometry.ts';
import { OBJECT } from './fill.ts';
import { getObjectMatrix, transformBounds } from './matrix.ts';
import type { Session } from './session.ts';

/** What both engines see of an image. */
type Outline = Pick<ImagePlacement, keyof Box | 'pixelWidth' | 'pixelHeight'>;

const POSITION_TOLERANCE_PT = 0.5;
const COLOR_SPACES = [
  null,
  'DeviceGray',
  'DeviceRGB',
  'DeviceCMYK',
  'CalGray',
  'CalRGB',
  'Lab',
  'ICCBased',
  'Separation',
  'DeviceN',
  'Indexed',
];

const distance = (a: Box, b: Box): number =>
  Math.abs(a.x0 - b.x0) + Math.abs(a.top - b.top) + Math.abs(a.x1 - b.x1) + Math.abs(a.bottom - b.bottom);

const areOneSize = (a: Outline, b: Outline): boolean =>
  a.pixelWidth === b.pixelWidth && a.pixelHeight === b.pixelHeight;

const areTwins = (a: Outline, b: Outline): boolean => areOneSize(a, b) && distance(a, b) < POSITION_TOLERANCE_PT;

/** The images of a page, which stays loaded so that reading all of them parses it once. */
export class PageImages {
  readonly #session: Session;
  readonly number: number;
  readonly #page: number;
  readonly #annotations: number[] = [];
  readonly #images: (Outline & { object: number })[] = [];

  constructor(session: Session, { number, transform }: PageModel) {
    const { api } = session.wasm;
    this.#session = session;
    this.number = number;
    this.#page = session.loadPage(number);
    const count = api.FPDFPage_CountObjects(this.#page);
    for (let i = 0; i < count; i++) this.#collect(api.FPDFPage_GetObject(this.#page, i), transform);
    for (let i = 0; i < api.FPDFPage_GetAnnotCount(this.#page); i++) {
      const annotation = api.FPDFPage_GetAnnot(this.#page, i);
      this.#annotations.push(annotation);
      for (let j = 0; j < api.FPDFAnnot_GetObjectCount(annotation); j++)
        this.#collect(api.FPDFAnnot_GetObject(annotation, j), transform);
    }
  }

  /**
   * The object behind `model.images[index]`, or 0. It is found by its position, or in an annotation, whose objects PDFium
   * does not place, by its size. `byteLength` and then the order of drawing tell apart those that are alike.
   */
  find(model: PageModel, index: number, byteLength?: number): number {
    const { api } = this.#session.wasm;
    const expected = model.images[index];
    const twins = this.#images.filter((image) => areTwins(image, expected));
    const candidates = twins.length > 0 ? twins : this.#images.filter((image) => areOneSize(image, expected));
    const asLong = candidates.filter(({ object }) => api.FPDFImageObj_GetImageDataRaw(object, 0, 0) === byteLength);
    const isLike = twins.length > 0 ? areTwins : areOneSize;
    const earlier = model.images.slice(0, index).filter((image) => isLike(image, expected));
    return (asLong.length === 1 ? asLong[0] : candidates[earlier.length])?.object ?? 0;
  }

  describe(image: number) {
    const { wasm } = this.#session;
    const { api, out } = wasm;
    const filters = Array.from({ length: api.FPDFImageObj_GetImageFilterCount(image) }, (_, i) =>
      wasm.text((...buffer) => api.FPDFImageObj_GetImageFilter(image, i, ...buffer)),
    );
    const byteLength = api.FPDFImageObj_GetImageDataRaw(image, 0, 0);
    api.FPDFImageObj_GetImageMetadata(image, this.#page, out);
    const [bitsPerPixel, colorSpace] = wasm.u32.subarray((out >> 2) + 4, (out >> 2) + 6);
    return {
      colorSpace: COLOR_SPACES[colorSpace] ?? null,
      bitsPerComponent: Math.min(bitsPerPixel, 8) || null,
      filters,
      byteLength,
    };
  }

  bytes(image: number, state: 'raw' | 'decoded'): Uint8Array {
    const { wasm } = this.#session;
    const read = state === 'raw' ? wasm.api.FPDFImageObj_GetImageDataRaw : wasm.api.FPDFImageObj_GetImageDataDecoded;
    return wasm.bytes((...buffer) => read(image, ...buffer));
  }

  /** RGBA at the given size, with the image's masks applied; null when it cannot be decoded. */
  pixels(image: number, width: number, height: number): Uint8Array | null {
    const { wasm, document } = this.#session;
    const { api } = wasm;
    if (!image) return null;
    api.FPDFImageObj_SetMatrix(image, width, 0, 0, height, 0, 0);
    // The clip would be applied too, and no call removes it. Its handle is the address of the object's pointer to it.
    const clipAt = api.FPDFPageObj_GetClipPath(image) >> 2;
    const clip = wasm.u32[clipAt];
    wasm.u32[clipAt] = 0;
    const bitmap = api.FPDFImageObj_GetRenderedBitmap(document, this.#page, image);
    wasm.u32[clipAt] = clip;
    if (!bitmap) return null;
    const buffer = api.FPDFBitmap_GetBuffer(bitmap);
    const data = wasm.u8.slice(buffer, buffer + width * height * 4);
    api.FPDFBitmap_Destroy(bitmap);
    for (let i = 0; i < data.length; i += 4) {
      const blue = data[i];
      data[i] = data[i + 2];
      data[i + 2] = blue;
    }
    return data.some((value) => value !== 0) || this.#decodes(image) ? data : null;
  }

  /** An image that fails to decode is drawn as nothing, like one that is fully transparent. */
  #decodes(image: number): boolean {
    const { api } = this.#session.wasm;
    const bitmap = api.FPDFImageObj_GetBitmap(image);
    api.FPDFBitmap_Destroy(bitmap);
    return bitmap !== 0;
  }

  close(): void {
    const { ended, wasm } = this.#session;
    if (ended) return;
    for (const annotation of this.#annotations) wasm.api.FPDFPage_CloseAnnot(annotation);
    wasm.api.FPDF_ClosePage(this.#page);
  }

  #collect(object: number, toPage: Matrix): void {
    const { wasm } = this.#session;
    const { api, out } = wasm;
    const type = api.FPDFPageObj_GetType(object);
    if (type !== OBJECT.form && type !== OBJECT.image) return;
    const matrix = multiply(getObjectMatrix(wasm, object), toPage);
    const count = api.FPDFFormObj_CountObjects(object);
    for (let i = 0; i < count; i++) this.#collect(api.FPDFFormObj_GetObject(object, i), matrix);
    if (!api.FPDFImageObj_GetImagePixelSize(object, out, out + 4)) return;
    const [pixelWidth, pixelHeight] = wasm.u32.subarray(out >> 2, (out >> 2) + 2);
    this.#images.push({ ...transformBounds(matrix, 0, 0, 1, 1), pixelWidth, pixelHeight, object });
  }
}
