// The last step of filling a page model: it corrects text whose drawn direction or order is not that of its script.
import type { PageModel } from '../../../model/page.ts';
import { rotateHorizontalLines } from './horizontal-lines.ts';
import { reorderIndicClusters } from './indic-order.ts';
import { reflectLogicalText } from './logical-order.ts';
import { rotateStackedGlyphs } from './stacked-glyphs.ts';

const RIGHT_TO_LEFT = 1;
const INDIC = 2;
const IDEOGRAPHIC = 4;

/** `uprightWidths` is `PageBuilder.uprightWidths`. */
export function normalizeWriting(model: PageModel, uprightWidths: ReadonlyMap<number, number>): void {
  const scripts = detectScripts(model.glyphs.code);
  if (uprightWidths.size > 0) rotateHorizontalLines(model, uprightWidths);
  if (scripts & IDEOGRAPHIC) rotateStackedGlyphs(model);
  if (scripts & RIGHT_TO_LEFT) reflectLogicalText(model);
  if (scripts & INDIC) reorderIndicClusters(model);
}

function detectScripts(codes: Int32Array): number {
  let scripts = 0;
  for (let glyph = 0; glyph < codes.length; glyph++) {
    const code = codes[glyph];
    if (code < 0x590) continue;
    if (code < 0x900) scripts |= RIGHT_TO_LEFT;
    else if (code < 0x1800) scripts |= INDIC;
    else if (code >= 0x2e80) scripts |= IDEOGRAPHIC;
  }
  return scripts;
}
