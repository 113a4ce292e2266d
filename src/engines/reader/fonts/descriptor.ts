import type { Budget } from '../../../model/limits.ts';
import type { Font } from '../../../model/page.ts';
import { lazy } from '../lazy.ts';
import { isDamage } from '../syntax/bytes.ts';
import type { PdfDict, PdfStream } from '../syntax/objects.ts';
import { CMap } from './cmap.ts';
import { describeFont } from './describe.ts';

/** Ghostscript does not measure the stems of a TrueType font: it writes this fraction of the font box's right edge. */
const GUESSED_STEM_RATIO = 0.15;
/** Digits are as wide as each other in most fonts, so it takes more glyphs than they to show a fixed pitch. */
const MIN_EVEN_GLYPHS = 14;
const MIN_EVEN_RATIO = 0.6;
/** Ideographs and pictures are all this wide, and are not monospace text. */
const SQUARE_WIDTH = 1000;

/** The model's description of a simple font or a CIDFont, given the widths that it lists above 0. */
export function buildFace(font: PdfDict, widths: number[]): Font {
  const evenWidths = hasEvenWidths(widths);
  const descriptor = font.dict('FontDescriptor');
  const name =
    font.name('BaseFont') ?? descriptor?.name('FontName') ?? font.text('BaseFont') ?? font.name('Name') ?? '';
  if (descriptor === null) return describeFont({ name, evenWidths });
  const stemV = descriptor.number('StemV') ?? 0;
  const guessedStem = (descriptor.numbers('FontBBox', 4)?.[2] ?? 0) * GUESSED_STEM_RATIO;
  return describeFont({
    name,
    evenWidths,
    flags: descriptor.number('Flags'),
    weight: descriptor.number('FontWeight'),
    italicAngle: descriptor.number('ItalicAngle'),
    stemV: Math.abs(stemV - guessedStem) <= 1 ? null : stemV,
    ascent: (descriptor.number('Ascent') ?? 0) / 1000,
    descent: (descriptor.number('Descent') ?? 0) / 1000,
  });
}

/** Null when the widths leave it open. A subset may give the glyphs that it lacks some other width. */
function hasEvenWidths(widths: number[]): boolean | null {
  const middle = widths[widths.length >> 1];
  let even = 0;
  for (const width of widths) if (Math.abs(width - middle) <= 1) even++;
  if (even < MIN_EVEN_RATIO * widths.length || middle >= SQUARE_WIDTH) return false;
  return even === widths.length && even >= MIN_EVEN_GLYPHS ? true : null;
}

export function getProgram(font: PdfDict): PdfStream | null {
  const descriptor = font.dict('FontDescriptor');
  return (
    descriptor && (descriptor.stream('FontFile') ?? descriptor.stream('FontFile2') ?? descriptor.stream('FontFile3'))
  );
}

/** What `read` makes of a stream's data, or null if the stream is missing or broken. */
export function tryReadStream<T>(stream: PdfStream | null, read: (data: Uint8Array, stream: PdfStream) => T): T | null {
  try {
    return stream && read(stream.decoded(), stream);
  } catch (error) {
    if (error instanceof RangeError || isDamage(error)) return null;
    throw error;
  }
}

export const createProgramReader = (font: PdfDict): (() => Uint8Array | null) =>
  lazy(() => tryReadStream(getProgram(font), (data) => data));

export const readCMap = (font: PdfDict, key: string, budget: Budget): CMap | null =>
  tryReadStream(font.stream(key), (data, stream) => new CMap(stream, data, budget));

const NO_MEANING = /^[^\P{Cc}\t\n\r]|^[\ufffd-\uffff]/u;

/** What a ToUnicode map says of a code, unless that is only a placeholder. */
export function getMappedText(toUnicode: CMap | null, code: number): string {
  const text = toUnicode?.getText(code) ?? '';
  const first = text.charCodeAt(0);
  return (first > 0x1f && first < 0x7f) || !NO_MEANING.test(text) ? text : '';
}
