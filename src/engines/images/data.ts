import { PdfError } from '../../model/errors.ts';
import type { PageModel } from '../../model/page.ts';
import { PdfStream } from '../reader/syntax/objects.ts';
import { countUsedChannels, encodePng } from '../render/png.ts';
import type { Engines } from '../selection/index.ts';
import { altersSamples, type ImageEncoding, isPlainJpeg } from './encoding.ts';

export interface ImagePixels {
  width: number;
  height: number;
  /** RGBA, in rows without padding. */
  data: Uint8Array;
}

export interface ImageFile {
  data: Uint8Array;
  extension: 'jpg' | 'png';
  mimeType: 'image/jpeg' | 'image/png';
}

export async function sha256(bytes: Uint8Array): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes as BufferSource));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** Reads one image. PDFium is loaded only to decode pixels. */
export class ImageData {
  readonly #engines: Engines;
  readonly #model: PageModel;
  readonly #index: number;
  readonly #encoding: ImageEncoding;
  /** Null when PDFium read the page. */
  readonly #stream: PdfStream | null;

  /** @internal */
  constructor(engines: Engines, model: PageModel, index: number, encoding: ImageEncoding) {
    const { source } = model.images[index];
    this.#engines = engines;
    this.#model = model;
    this.#index = index;
    this.#encoding = encoding;
    this.#stream = source instanceof PdfStream ? source : null;
    engines.budget.check();
  }

  async bytes(state: 'raw' | 'decoded'): Promise<Uint8Array> {
    if (this.#stream) return new Uint8Array(this.#stream[state]());
    const pdfium = await this.#engines.pdfium();
    return pdfium.withImages(this.#model, (images) => images.bytes(images.find(this.#model, this.#index), state));
  }

  async sha256(): Promise<string> {
    return sha256(await this.bytes('raw'));
  }

  async pixels(): Promise<ImagePixels> {
    const model = this.#model;
    const { budget } = this.#engines;
    const [width, height] = this.#fullSize();
    if (width * height > budget.limits.pixels) throw budget.exceeded('pixels', `an image of ${width} by ${height}`);
    const data = (await this.#engines.pdfium()).withImages(model, (images) =>
      images.pixels(images.find(model, this.#index, this.#encoding.byteLength), width, height),
    );
    if (!data) throw new PdfError('DAMAGED', `image ${this.#index + 1} of page ${model.number} cannot be decoded`);
    return { width, height, data };
  }

  async file(): Promise<ImageFile> {
    const jpeg = await this.#plainJpeg();
    if (jpeg) return { data: jpeg, extension: 'jpg', mimeType: 'image/jpeg' };
    return {
      data: await encodePng({ ...(await this.pixels()), channels: 4 }),
      extension: 'png',
      mimeType: 'image/png',
    };
  }

  /** A mask may hold all the detail, as in a scan whose letters mask a few pixels of colour. */
  #fullSize(): [width: number, height: number] {
    const { pixelWidth, pixelHeight } = this.#model.images[this.#index];
    const mask = (this.#stream?.dict.stream('SMask') ?? this.#stream?.dict.stream('Mask'))?.dict;
    const [width, height] = [Math.floor(mask?.number('Width') ?? 0), Math.floor(mask?.number('Height') ?? 0)];
    const isFiner =
      width >= pixelWidth && height >= pixelHeight && width * height <= this.#engines.budget.limits.pixels;
    return isFiner ? [width, height] : [pixelWidth, pixelHeight];
  }

  async #plainJpeg(): Promise<Uint8Array | null> {
    if (this.#encoding.filters.at(-1) !== 'DCTDecode') return null;
    const stream = this.#stream;
    // PDFium shows a mask only in the pixels.
    const altered = stream
      ? altersSamples(stream.dict)
      : countUsedChannels({ ...(await this.pixels()), channels: 4 }) === 4;
    if (altered) return null;
    const jpeg = await this.bytes('decoded');
    return isPlainJpeg(this.#encoding, jpeg) ? jpeg : null;
  }
}
