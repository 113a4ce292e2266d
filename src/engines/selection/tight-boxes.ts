import type { PageModel } from '../../model/page.ts';

/** PDFium measures only the page's own glyphs. Those of annotations, which come after, get their loose boxes. */
export function withAnnotationBoxes(measured: Float32Array, { glyphs, runs }: PageModel): Float32Array {
  if (measured.length >= 4 * glyphs.count) return measured;
  const boxes = new Float32Array(4 * glyphs.count);
  boxes.set(measured);
  for (let i = measured.length / 4; i < glyphs.count; i++) {
    const { frame, baseline, size, style } = runs[glyphs.run[i]];
    const { x0, top, x1, bottom } = frame.toPage({
      x0: glyphs.start[i],
      top: baseline - style.font.ascent * size,
      x1: glyphs.stop[i],
      bottom: baseline + style.font.descent * size,
    });
    boxes.set([x0, top, x1, bottom], 4 * i);
  }
  return boxes;
}
