import { type Box, roundPoints } from '../../model/box.ts';
import type { PageModel } from '../../model/page.ts';
import type { Engines } from '../selection/index.ts';
import type { ImageData, ImageFile, ImagePixels } from './data.ts';
import { findSharedStream, getEncoding, type ImageEncoding } from './encoding.ts';

const POINTS_PER_INCH = 72;

/** An image where a page draws it. Its fields are plain JSON; only its methods read the image's data. */
export class PageImage implements Box, ImageEncoding {
  readonly page: number;
  /** Its index in `page.images()`. */
  readonly index: number;
  readonly x0: number;
  readonly top: number;
  readonly x1: number;
  readonly bottom: number;
  readonly pixelWidth: number;
  readonly pixelHeight: number;
  /** Pixels per inch on the page, along the image's own width and height. */
  readonly dpiX: number;
  readonly dpiY: number;
  declare readonly colorSpace: string | null;
  declare readonly bitsPerComponent: number | null;
  declare readonly filters: string[];
  declare readonly byteLength: number;
  readonly markedContentId: number | null;
  readonly #engines: Engines;
  readonly #model: PageModel;

  /** @internal */
  constructor(engines: Engines, model: PageModel, index: number) {
    const { x0, top, x1, bottom, pixelWidth, pixelHeight, matrix, mark } = model.images[index];
    const dpi = (pixels: number, points: number): number =>
      points > 0 ? roundPoints((pixels * POINTS_PER_INCH) / points) : 0;
    this.#engines = engines;
    this.#model = model;
    this.page = model.number;
    this.index = index;
    this.x0 = roundPoints(x0);
    this.top = roundPoints(top);
    this.x1 = roundPoints(x1);
    this.bottom = roundPoints(bottom);
    this.pixelWidth = pixelWidth;
    this.pixelHeight = pixelHeight;
    this.dpiX = dpi(pixelWidth, Math.hypot(matrix[0], matrix[1]));
    this.dpiY = dpi(pixelHeight, Math.hypot(matrix[2], matrix[3]));
    this.markedContentId = mark?.id ?? null;
    Object.assign(this, getEncoding(model, index));
  }

  /** The stream as stored. */
  async rawBytes(): Promise<Uint8Array> {
    return (await this.#data()).bytes('raw');
  }

  /** The stream after its filters, short of an image codec: samples, or a JPEG, JPEG 2000, JBIG2 or fax stream. */
  async decodedBytes(): Promise<Uint8Array> {
    return (await this.#data()).bytes('decoded');
  }

  /** Of the stream as stored, in hexadecimal. */
  async sha256(): Promise<string> {
    return (await this.#data()).sha256();
  }

  /** RGBA with its mask applied, at the image's own size or that of a finer mask. */
  async pixels(): Promise<ImagePixels> {
    return (await this.#data()).pixels();
  }

  /** A JPEG as it is stored, when that looks right by itself; otherwise a PNG. */
  async file(): Promise<ImageFile> {
    return (await this.#data()).file();
  }

  /** Equal for images of one document that certainly give the same file. */
  static getIdentity(image: PageImage): object {
    return findSharedStream(image.#model, image.index) ?? image;
  }

  async #data(): Promise<ImageData> {
    return new (await import('./data.ts')).ImageData(this.#engines, this.#model, this.index, this);
  }
}

/** One for each of `model.images`, in order. */
export const readImages = (engines: Engines, model: PageModel): PageImage[] =>
  model.images.map((_, index) => new PageImage(engines, model, index));
