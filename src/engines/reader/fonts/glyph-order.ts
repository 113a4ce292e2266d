// A subset often keeps the glyph numbers of its font, and many fonts number their glyphs in a well-known order.
import { macRomanEncoding } from './encodings.ts';
import { findStandardFont, getStandardWidth, type StandardFont } from './standard.ts';

type WidthLookup = (glyph: number) => number | null;

const SPACE = 0x20;
const TILDE = 0x7e;
/** In the standard TrueType order. */
const SPACE_GLYPH = 3;
const LAST_ASCII_GLYPH = 97;
const LAST_MAC_ROMAN_GLYPH = 225;
/** Microsoft's fonts leave out the no-break space, so the order is only sure before it. */
const LAST_SURE_GLYPH = 171;

const MIN_SAMPLE_COUNT = 5;
const MIN_CORRELATION = 0.8;
/** Student's t of the correlation. Widths in a chance order seldom reach it. */
const MIN_SIGNIFICANCE = 6;
const MIN_SPACE_EM = 0.2;
const MAX_SPACE_EM = 0.36;

/** The standard order follows Mac OS Roman, from the space on. */
export function getStandardGlyphText(glyph: number): string {
  if (glyph < SPACE_GLYPH || glyph > LAST_MAC_ROMAN_GLYPH) return '';
  return macRomanEncoding(glyph + (glyph <= LAST_ASCII_GLYPH ? 29 : 30));
}

/** What glyph numbers mean, as far as the glyphs' widths bear an order out. */
export function inferGlyphOrder(fontName: string, getWidth: WidthLookup): (glyph: number) => string {
  const standard = findStandardFont(fontName);
  const models: StandardFont[] = standard ? [standard] : ['Helvetica', 'Times-Roman'];
  const hasSpaceAt = (glyph: number): boolean =>
    (getWidth(glyph) ?? 0) >= MIN_SPACE_EM && (getWidth(glyph) ?? 0) <= MAX_SPACE_EM;
  const followsAscii = (space: number): boolean => models.some((model) => correlates(getWidth, space, model));
  if (followsAscii(SPACE_GLYPH)) {
    const last = standard ? LAST_SURE_GLYPH : LAST_ASCII_GLYPH;
    return (glyph) => (glyph <= last ? getStandardGlyphText(glyph) : '');
  }
  const startsAtSpace =
    hasSpaceAt(SPACE) && !Array.from({ length: SPACE - 1 }, (_, i) => getWidth(i + 1)).some(Boolean);
  if (startsAtSpace || followsAscii(SPACE)) return (glyph) => (glyph >= SPACE ? String.fromCharCode(glyph) : '');
  // Even fonts with an order of their own keep the space here. A subset that renumbers has used 1 and 2 as well.
  const hasSpace = hasSpaceAt(SPACE_GLYPH) && !(getWidth(1) && getWidth(2));
  return (glyph) => (hasSpace && glyph === SPACE_GLYPH ? ' ' : '');
}

/** Whether the widths from the glyph `space` on rise and fall as those of ASCII do in a model font. */
function correlates(getWidth: WidthLookup, space: number, model: StandardFont): boolean {
  let [n, sumX, sumY, sumXX, sumYY, sumXY] = [0, 0, 0, 0, 0, 0];
  for (let code = SPACE; code <= TILDE; code++) {
    const x = getWidth(space + code - SPACE);
    if (!x) continue;
    const y = getStandardWidth(model, code);
    n++;
    sumX += x;
    sumY += y;
    sumXX += x * x;
    sumYY += y * y;
    sumXY += x * y;
  }
  const spread = Math.sqrt((n * sumXX - sumX ** 2) * (n * sumYY - sumY ** 2));
  // Even widths agree with any order.
  if (n < MIN_SAMPLE_COUNT || !(spread > 1e-4)) return false;
  const r = (n * sumXY - sumX * sumY) / spread;
  return r >= MIN_CORRELATION && r * r * (n - 2) >= MIN_SIGNIFICANCE ** 2 * (1 - r * r);
}
