import { loadBidi } from '../../src/analysis/text/bidi.ts';
import { PageContent } from '../../src/analysis/text/page-content.ts';
import { normalizeWriting } from '../../src/engines/selection/writing/index.ts';
import { open } from '../../src/index.ts';
import { getGlyphCodes } from '../../src/model/characters.ts';
import { Budget } from '../../src/model/limits.ts';
import { PageBuilder } from '../../src/model/page-builder.ts';
import { onePage, type PageOptions, type TestPage, type TestPdf } from '../support/pdf.ts';

await loadBidi();

export const drawn = async (draw: (page: TestPage, pdf: TestPdf) => unknown, options?: PageOptions) =>
  (await open(onePage(draw, options))).page(1);

const PAGE_BOX = { x0: 0, top: 0, x1: 600, bottom: 800 };
const font = { name: 'Test', weight: 400, bold: false, italic: false, monospace: false, ascent: 0.8, descent: 0.2 };
const style = {
  font,
  color: 0,
  alpha: 1,
  renderMode: 0,
  mark: null,
  layerOff: false,
  annotation: false,
  confidence: null,
};

/** A page built without a PDF, for scripts that the standard fonts lack. Each glyph is drawn after the last. */
export function built(runs: { text: string; x: number; y: number; pitch?: number; width?: number; down?: boolean }[]) {
  const builder = new PageBuilder(new Budget());
  const boxes = { media: PAGE_BOX, crop: PAGE_BOX, bleed: PAGE_BOX, trim: PAGE_BOX, art: PAGE_BOX };
  builder.begin(1, 'reader', { width: 600, height: 800, rotation: 0, transform: [1, 0, 0, -1, 0, 800], boxes });
  for (const { text, x, y, width = 5, pitch = width, down } of runs) {
    builder.beginRun(x, y, down ? 0 : 1, down ? 1 : 0, 10, style, PAGE_BOX);
    for (const [i, glyph] of [...text].entries()) builder.addGlyphs(getGlyphCodes(glyph), i * pitch, i * pitch + width);
  }
  const model = builder.finish();
  normalizeWriting(model, builder.uprightWidths);
  return new PageContent(model);
}
