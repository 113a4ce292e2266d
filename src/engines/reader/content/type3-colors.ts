import { tryReadStream } from '../fonts/descriptor.ts';
import type { PdfDict } from '../syntax/objects.ts';

/** A simple font has no more codes than this. */
const MAX_GLYPH_COUNT = 256;
/** A glyph that starts with `d1` is a stencil. One with `d0` may set colours, or paint images and shadings. */
const COLORED_GLYPH = /^[-+.\d\s]*d0\b.*?[\s\d](?:g|G|rg|RG|k|K|scn?|SCN?|sh|Do|BI)\b/s;

/** True if a glyph of the Type 3 `font` paints with a colour other than the text's. */
export function hasColoredGlyphs(font: PdfDict): boolean {
  const procedures = font.dict('CharProcs');
  if (procedures === null) return false;
  const decoder = new TextDecoder();
  return procedures
    .keys(MAX_GLYPH_COUNT)
    .some((name) => tryReadStream(procedures.stream(name), (data) => COLORED_GLYPH.test(decoder.decode(data))));
}
