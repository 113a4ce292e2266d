// Decides, from the text around them, which shapes and symbols are checkboxes.

import { type Box, containsCentre, getCentreX, getHeight, getWidth, growBox } from '../../model/box.ts';
import type { Widget } from '../../model/field.ts';
import type { Frame } from '../../model/frame.ts';
import type { PageModel, PaintedPath } from '../../model/page.ts';
import type { Catalog } from '../catalog/index.ts';
import { BoxIndex } from '../graphics/box-index.ts';
import { computeLooseBox } from '../text/chars.ts';
import type { PageContent } from '../text/page-content.ts';
import { NO_GLYPH, type TextRange } from '../text/text-layer.ts';
import { type DrawnBox, findDrawnBoxes } from './drawn-boxes.ts';
import { isQuestion } from './label-text.ts';
import {
  findLeftNeighbour,
  findNeighbourAbove,
  findNeighbourBelow,
  findRightNeighbour,
  groupInRows,
  groupItems,
} from './neighbours.ts';
import { findSymbolBoxes, findTextBoxes, isTick, type SymbolBox } from './symbol-boxes.ts';

export interface LocatedCheckbox extends Box {
  checked: boolean;
  source: 'field' | 'drawn' | 'symbol';
  /** Of a field. */
  name: string | null;
  widget: Widget | null;
  /** All that shows it and its tick. */
  glyphs: number[];
  paths: PaintedPath[];
}

export const MAX_LABEL_DISTANCE_SIDES = 3;
/** A hollow bullet is smaller than this beside its text. */
const MIN_BOX_EM = 0.58;
/** A label may stand this far above its box. */
const ALIGNMENT_TOLERANCE_SIDES = 1.5;
const MIN_IN_GRID = 4;
const MIN_IN_GRID_PT = 7;

/** Page coordinates, in no order. Boxes written as `[x]` need no glyph to show, so `includeTextBoxes` can leave them out. */
export function locateCheckboxes(content: PageContent, catalog: Catalog, includeTextBoxes = true): LocatedCheckbox[] {
  const symbols = findSymbolBoxes(content.model, content.resolvedGlyphs).concat(
    includeTextBoxes ? findTextBoxes(content) : [],
  );
  const drawn = findDrawnBoxes(content);
  // A checkbox field always draws a glyph, so a page without one is spared parsing its links.
  const hasAnnotationText = content.model.runs.some(({ style }) => style.annotation);
  const widgets = hasAnnotationText ? catalog.checkboxWidgets(content.model.number) : [];
  if (drawn.length === 0 && widgets.length === 0 && symbols.every(({ trust }) => trust === 'ambiguous')) return [];

  const fields = new BoxIndex(
    widgets
      .filter(({ widget }) => containsCentre(content.model.area, widget))
      .map(({ field, widget }) => ({ ...located(widget, widget.checked === true, 'field'), name: field.name, widget })),
  );
  const text = new TextAround(content, symbols, drawn);
  const fieldOver = (box: Box) =>
    fields.within(box).find((field) => containsCentre(growBox(field, 1), box) || containsCentre(box, field));
  for (const symbol of symbols) fieldOver(symbol)?.glyphs.push(...symbol.glyphs);
  for (const box of drawn) fieldOver(box)?.paths.push(...box.paths);
  const found = acceptSymbols(
    symbols.filter((symbol) => !fieldOver(symbol)),
    text,
  );
  const symbolIndex = new BoxIndex(found);
  const free = drawn.filter(
    (box) => !fieldOver(box) && !symbolIndex.within(box).some((symbol) => containsCentre(symbol, box)),
  );
  return [...fields.items, ...found, ...acceptDrawn(free, text, new BoxIndex([...fields.items, ...found]))];
}

function located({ x0, top, x1, bottom }: Box, checked: boolean, source: LocatedCheckbox['source']): LocatedCheckbox {
  return { x0, top, x1, bottom, checked, source, name: null, widget: null, glyphs: [], paths: [] };
}

/** The words of the page's main direction, asked about with page boxes. */
class TextAround {
  readonly model: PageModel;
  readonly frame: Frame | undefined;
  readonly #words: BoxIndex<TextRange>;
  readonly #symbols: Set<number>;

  constructor({ model, layers: [layer] }: PageContent, symbols: readonly SymbolBox[], drawn: readonly Box[]) {
    this.model = model;
    this.frame = layer?.frame;
    this.#symbols = new Set(symbols.flatMap(({ glyphs }) => glyphs));
    // Most pages have a few ambiguous shapes and much text, of which only the lines aligned with them can matter.
    const levels = new BoxIndex(
      [...symbols, ...drawn].map((box) => ({
        ...growBox(this.inFrame(box), ALIGNMENT_TOLERANCE_SIDES * getHeight(box)),
        x0: 0,
        x1: 0,
      })),
    );
    const isAligned = ({ top, bottom }: Box) => levels.within({ x0: 0, top, x1: 0, bottom }).length > 0;
    this.#words = new BoxIndex(layer?.phrases.filter(isAligned).flatMap((phrase) => phrase.words) ?? []);
  }

  inFrame(box: Box): Box {
    return this.frame?.fromPage(box) ?? box;
  }

  word(side: typeof findRightNeighbour, box: Box, sides = MAX_LABEL_DISTANCE_SIDES): TextRange | null {
    return side(this.#words, this.inFrame(box), sides * getHeight(box));
  }

  isAsked(box: Box): boolean {
    return isQuestion(this.word(findLeftNeighbour, box, 2 * MAX_LABEL_DISTANCE_SIDES)?.text ?? '');
  }

  /** Whether a word starts right after the box, with or without a space. */
  hasWordAfter(box: Box): boolean {
    const framed = this.inFrame(box);
    const after = {
      ...growBox(framed, -getHeight(framed) / 3),
      x0: framed.x1 + 1,
      x1: framed.x1 + MAX_LABEL_DISTANCE_SIDES * getHeight(framed),
    };
    return this.#words.within(after).some(({ text }) => /[\p{L}\p{N}]/u.test(text));
  }

  /** The glyphs printed in the box, apart from box symbols. */
  glyphsIn(box: Box): number[] {
    const { runs, glyphs } = this.model;
    return this.#words
      .within(this.inFrame(box))
      .flatMap(({ layer, from, to }) => Array.from(layer.glyphAt.subarray(from, to)))
      .filter(
        (glyph) =>
          glyph !== NO_GLYPH &&
          containsCentre(box, computeLooseBox(runs[glyphs.run[glyph]], glyphs.start[glyph], glyphs.stop[glyph])),
      )
      .filter((glyph) => !this.#symbols.has(glyph) || isTick(this.model, glyph));
  }
}

function acceptSymbols(symbols: readonly SymbolBox[], text: TextAround): LocatedCheckbox[] {
  const boxes = symbols.map((symbol) => {
    const ticks = text.glyphsIn(symbol).filter((glyph) => !symbol.glyphs.includes(glyph) && isTick(text.model, glyph));
    const box = {
      ...located(symbol, symbol.checked || ticks.length > 0, 'symbol'),
      glyphs: [...symbol.glyphs, ...ticks],
    };
    return { ...text.inFrame(symbol), trust: symbol.trust, box };
  });
  const trusted = boxes.filter(({ trust }) => trust !== 'ambiguous');
  // Bullets are all alike, and each starts its line.
  let isForm = trusted.some(({ box }) => box.checked) && trusted.some(({ box }) => !box.checked);
  const answers = new Set<LocatedCheckbox>();
  for (const row of groupInRows(boxes)) {
    const options = row.filter(({ box }) => text.hasWordAfter(box));
    if (row.length < 2 || options.length < row.length - 1 || row.every(({ box }) => box.checked)) continue;
    const isAsked = text.isAsked(row[0].box);
    if (isAsked) for (const { box } of row) answers.add(box);
    const isInline =
      row.every(({ trust }) => trust !== 'ambiguous') && row[1].x0 - row[0].x1 < OPTION_WIDTH_SIDES * getHeight(row[0]);
    isForm ||= isAsked || isInline;
  }
  return boxes
    .filter(({ trust, box }) => trust === 'sure' || answers.has(box) || (isForm && trust === 'likely'))
    .map(({ box }) => box);
}

/** Two bullets on a row are a column apart. Two options are closer. */
const OPTION_WIDTH_SIDES = 7;

/** `others` are the page's fields and symbols. */
function acceptDrawn(drawn: readonly DrawnBox[], text: TextAround, others: BoxIndex<Box>): LocatedCheckbox[] {
  const boxes = drawn.flatMap((box) => {
    const glyphs = text.glyphsIn(box);
    if (glyphs.length > 1 || !glyphs.every((glyph) => isTick(text.model, glyph))) return [];
    return [{ ...box, checked: box.checked || glyphs.length > 0, glyphs }];
  });
  const alike = groupItems(boxes, (box) => `${box.round} ${Math.round(getWidth(box) / 3)}`).filter(
    (group) => group.every((box) => standsAmong(box, others)) || areOptions(group, text),
  );
  const hasSquares = alike.some(([box]) => !box.round);
  return alike
    .filter((group) => !group[0].round || (group.length > 1 && (hasSquares || group.some(({ checked }) => checked))))
    .flat()
    .map((box) => ({ ...located(box, box.checked, 'drawn'), glyphs: box.glyphs, paths: box.paths }));
}

const GRID_ROW_SIDES = 3;

/** It is in a grid with other checkboxes: one of about its size is over or under it, and another is on its row. */
function standsAmong(box: Box, others: BoxIndex<Box>): boolean {
  const side = getWidth(box);
  const inColumn = (other: Box | null) => other !== null && Math.abs(getWidth(other) - side) < side / 2;
  return (
    [findNeighbourAbove, findNeighbourBelow].some((way) => inColumn(way(others, box, GRID_ROW_SIDES * side))) &&
    [findLeftNeighbour, findRightNeighbour].some((way) => way(others, box, Infinity))
  );
}

/** Most of the boxes have a label of fitting size, or they stand in a grid beside labelled rows. */
function areOptions(boxes: readonly DrawnBox[], text: TextAround): boolean {
  // Black and white squares are a legend, unless they answer a question or stand among ticks.
  const isAnswer = (box: DrawnBox) => (box.checked && !box.blackened) || text.isAsked(box);
  if (boxes.some(({ blackened }) => blackened) && !boxes.some(isAnswer)) return false;
  const hasLabel = (box: DrawnBox): boolean => {
    const before = text.word(findLeftNeighbour, box);
    // A lone empty square after a sentence ends a proof.
    const mayEndLine = boxes.length > 1 || box.checked;
    const word =
      text.word(findRightNeighbour, box) ??
      (mayEndLine || text.isAsked(box) ? (before ?? text.word(findNeighbourAbove, box, 1)) : null);
    return (
      word !== null &&
      getWidth(box) >= MIN_BOX_EM * word.size &&
      !/^\p{L}{2,}\.$/u.test(word === before ? word.text : '')
    );
  };
  if (boxes.filter(hasLabel).length * 2 > boxes.length) return true;
  const inColumns = groupItems(boxes, (box) => Math.round(getCentreX(text.inFrame(box))))
    .filter((column) => column.length > 1)
    .flat();
  const isGrid = inColumns.length === boxes.length && getWidth(boxes[0]) >= MIN_IN_GRID_PT;
  return (
    isGrid &&
    (boxes.length >= MIN_IN_GRID || boxes.some(({ checked }) => checked)) &&
    boxes.every((box) => text.word(findLeftNeighbour, box, Infinity))
  );
}
