import { createSyntheticStyle, getBoxGlyph, MIDDLE_EM } from '../../engines/reader/annotations/box-glyph.ts';
import { type Box, getCentreY, getHeight, growBox } from '../../model/box.ts';
import { EXCLUDED, type Glyphs, type PageModel, type Run } from '../../model/page.ts';
import { copyPageModel } from '../../model/page-copies.ts';
import type { Catalog } from '../catalog/index.ts';
import { BoxIndex } from '../graphics/box-index.ts';
import type { PageContent } from '../text/page-content.ts';
import type { TextLayer, TextRange } from '../text/text-layer.ts';
import { type LocatedCheckbox, locateCheckboxes, MAX_LABEL_DISTANCE_SIDES } from './checkbox-finder.ts';
import { findDrawnMarks } from './drawn-marks.ts';
import { findLeftNeighbour, findRightNeighbour } from './neighbours.ts';

/** Keeps the glyph a word of its own when its label is set close. */
const GLYPH_INSET_SIDES = 0.15;

const CHECK_MARK = 0x2713;
const BALLOT_X = 0x2717;

/** The page with ☐ or ☒ for each checkbox and ✓ or ✗ for each drawn mark, so that blocks and tables show them; or the page itself. */
export function withCheckboxGlyphs(content: PageContent, catalog: Catalog): PageContent {
  const checkboxes = locateCheckboxes(content, catalog, false);
  const marks = findDrawnMarks(content, checkboxes);
  const boxes = [...checkboxes, ...marks];
  const [layer] = boxes.length > 0 ? content.layers : [];
  if (!layer) return content;
  const { model } = content;
  const glyphs = withRoom(model.glyphs, boxes.length);
  const replaced = new Set(checkboxes.flatMap((box) => box.glyphs));
  for (const glyph of replaced) glyphs.flags[glyph] |= EXCLUDED;
  const isText = (word: TextRange) => !replaced.has(layer.glyphAt[word.to - 1]);
  const words = new BoxIndex(layer.phrases.flatMap((phrase) => phrase.words).filter(isText));
  const runs = [...model.runs];
  boxes.forEach((box, i) => {
    const glyph = model.glyphs.count + i;
    const framed = layer.frame.fromPage(box);
    const inset = growBox(framed, -GLYPH_INSET_SIDES * getHeight(framed));
    glyphs.code[glyph] = i < checkboxes.length ? getBoxGlyph(box.checked) : box.checked ? CHECK_MARK : BALLOT_X;
    glyphs.start[glyph] = framed.x0;
    glyphs.stop[glyph] = inset.x1;
    glyphs.run[glyph] = runs.push(createGlyphRun(glyph, framed, words, layer)) - 1;
    glyphs.tight?.set([box.x0, box.top, box.x1, box.bottom], 4 * glyph);
  });
  return content.with(copyPageModel(model, { glyphs, runs, paths: removePaths(model, boxes) }));
}

/** The glyph takes the line and the size of its label. */
function createGlyphRun(glyph: number, box: Box, words: BoxIndex<TextRange>, { frame, model }: TextLayer): Run {
  const maxDistance = MAX_LABEL_DISTANCE_SIDES * getHeight(box);
  const label = findRightNeighbour(words, box, maxDistance) ?? findLeftNeighbour(words, box, Infinity);
  const size = label?.size ?? getHeight(box);
  const baseline = label?.baseline ?? getCentreY(box) + MIDDLE_EM * size;
  const style = createSyntheticStyle(label?.run.style.mark ?? null);
  return {
    first: glyph,
    end: glyph + 1,
    frame,
    origin: box.x0,
    baseline,
    left: box.x0,
    right: box.x1,
    slope: 0,
    size,
    style,
    clip: model.area,
    order: label?.run.order ?? 0,
  };
}

function removePaths({ paths }: PageModel, boxes: readonly Pick<LocatedCheckbox, 'paths'>[]): PageModel['paths'] {
  const gone = new Set(boxes.flatMap((box) => box.paths));
  return paths.filter((path) => !gone.has(path));
}

function withRoom(glyphs: Glyphs, extra: number): Glyphs {
  const count = glyphs.count + extra;
  const copied = <T extends Int32Array | Float32Array | Uint8Array>(larger: T, from: T): T => {
    larger.set(from);
    return larger;
  };
  return {
    count,
    code: copied<Int32Array>(new Int32Array(count), glyphs.code),
    start: copied<Float32Array>(new Float32Array(count), glyphs.start),
    stop: copied<Float32Array>(new Float32Array(count), glyphs.stop),
    run: copied<Int32Array>(new Int32Array(count), glyphs.run),
    flags: copied<Uint8Array>(new Uint8Array(count), glyphs.flags),
    tight: glyphs.tight && copied<Float32Array>(new Float32Array(4 * count), glyphs.tight),
  };
}
