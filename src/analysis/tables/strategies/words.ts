// Words as pdfplumber defines them: they end at a space character, or at a gap of a fixed number of points.
// They only place the edges of the `text` strategy; cells are filled with the page's own words.
import { type Box, extend } from '../../../model/box.ts';
import { SPACE } from '../../../model/characters.ts';
import type { Frame } from '../../../model/frame.ts';
import { EXCLUDED, type PageModel } from '../../../model/page.ts';
import { buildClusters } from './edges.ts';
import { computeTolerance, type Settings } from './options.ts';

/** In its frame. It is one em high, and stands on the font's descent. */
interface EmBox extends Box {
  blank: boolean;
}

/** Ranges of glyphs that were drawn one after another in one direction. */
function groupGlyphsByDirection({ runs, glyphs }: PageModel): { frame: Frame; boxes: EmBox[] }[] {
  const groups: { frame: Frame; boxes: EmBox[] }[] = [];
  for (const { first, end, frame, baseline, size, style } of runs) {
    if (style.annotation) continue;
    if (groups.at(-1)?.frame !== frame) groups.push({ frame, boxes: [] });
    const { boxes } = groups[groups.length - 1];
    const bottom = baseline + style.font.descent * size;
    for (let i = first; i < end; i++) {
      if (glyphs.flags[i] & EXCLUDED) continue;
      boxes.push({
        x0: glyphs.start[i],
        top: bottom - size,
        x1: glyphs.stop[i],
        bottom,
        blank: glyphs.code[i] === SPACE,
      });
    }
  }
  return groups;
}

/** On the page. */
export function computeWordBoxes(model: PageModel, settings: Settings): Box[] {
  const [xTolerance, yTolerance] = [computeTolerance(settings, 'text', 'X'), computeTolerance(settings, 'text', 'Y')];
  return groupGlyphsByDirection(model).flatMap(({ frame, boxes }) => {
    const words: Box[] = [];
    for (const line of buildClusters(boxes, (box) => box.top, yTolerance)) {
      let last: Box | undefined;
      for (const box of line.sort((a, b) => a.x0 - b.x0)) {
        const ends = box.blank && !settings.textKeepBlankChars;
        const joins = last && box.x0 <= last.x1 + xTolerance && Math.abs(box.top - last.top) <= yTolerance;
        if (!ends && joins) extend(words[words.length - 1], box);
        else if (!ends) words.push({ x0: box.x0, top: box.top, x1: box.x1, bottom: box.bottom });
        last = ends ? undefined : box;
      }
    }
    return words.map((word) => frame.toPage(word));
  });
}
