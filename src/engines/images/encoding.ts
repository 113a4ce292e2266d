import type { ImagePlacement, PageModel } from '../../model/page.ts';
import type { PdfiumDocument } from '../pdfium/index.ts';
import { readFilters } from '../reader/syntax/filters.ts';
import { type PdfDict, PdfStream } from '../reader/syntax/objects.ts';

/** How an image is stored. */
export interface ImageEncoding {
  /** The family, such as DeviceRGB, ICCBased or Indexed. Null for a stencil, or when only the image's data says. */
  colorSpace: string | null;
  bitsPerComponent: number | null;
  filters: string[];
  /** Of the stream as stored. */
  byteLength: number;
}

const SHORT_NAMES = new Map([
  ['G', 'DeviceGray'],
  ['RGB', 'DeviceRGB'],
  ['CMYK', 'DeviceCMYK'],
  ['I', 'Indexed'],
]);
const PLAIN_COLOR_SPACES = ['DeviceGray', 'DeviceRGB', 'CalGray', 'CalRGB', 'ICCBased'];

/** An image's source is its stream when the reader read the page, and otherwise the document in PDFium. */
export function getEncoding(model: PageModel, index: number): ImageEncoding {
  const { source } = model.images[index];
  if (!(source instanceof PdfStream)) {
    return (source as PdfiumDocument).withImages(model, (images) => images.describe(images.find(model, index)));
  }
  const { dict, location } = source;
  const [family] = dict.list('ColorSpace');
  return {
    colorSpace: typeof family === 'string' ? (SHORT_NAMES.get(family) ?? family) : null,
    bitsPerComponent: dict.boolean('ImageMask') ? 1 : dict.number('BitsPerComponent'),
    filters: readFilters(dict),
    byteLength: typeof location === 'number' ? (dict.number('Length') ?? source.raw().length) : location.length,
  };
}

/** Whether the dictionary changes how the image's samples look. */
export const altersSamples = (dict: PdfDict): boolean =>
  dict.has('SMask') || dict.has('Mask') || (dict.numbers('Decode') ?? []).some((end, i) => end !== i % 2);

/** A mask may hold all the detail, as in a scan whose letters mask a few pixels of colour. */
export function hasFinerMask({ source, pixelWidth }: ImagePlacement): boolean {
  const mask = source instanceof PdfStream ? (source.dict.stream('SMask') ?? source.dict.stream('Mask')) : null;
  return (mask?.dict.number('Width') ?? 0) > pixelWidth;
}

/** Whether an image viewer shows this JPEG in the colours that the PDF means. */
export function isPlainJpeg({ colorSpace }: ImageEncoding, jpeg: Uint8Array): boolean {
  return PLAIN_COLOR_SPACES.includes(colorSpace ?? 'DeviceRGB') && [1, 3].includes(getComponents(jpeg));
}

/** Baseline, extended and progressive frames: those that every viewer reads. */
const FRAME_MARKERS = [0xc0, 0xc1, 0xc2];

function getComponents(jpeg: Uint8Array): number {
  for (let at = 2; jpeg[at] === 0xff; at += 2 + (jpeg[at + 2] << 8) + jpeg[at + 3]) {
    if (FRAME_MARKERS.includes(jpeg[at + 1])) return jpeg[at + 9];
  }
  return 0;
}

/** The stream of an image that looks the same wherever it is drawn. A stencil takes the colour of each placement. */
export function findSharedStream(model: PageModel, index: number): PdfStream | null {
  const { source } = model.images[index];
  return source instanceof PdfStream && !source.dict.boolean('ImageMask') ? source : null;
}
