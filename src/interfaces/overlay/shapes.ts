// What each layer draws, as plain data. The inspector draws these too, so nothing here renders.

import { toComponents } from '../../analysis/document/components.ts';
import type { TableOptions } from '../../analysis/tables/index.ts';
import type { Page } from '../../api/page.ts';
import { type Box, getCentreX, getCentreY, roundBox } from '../../model/box.ts';
import { checkValue } from '../../model/option-checks.ts';
import { type Block, type BlockKind, FORMAT_VERSION, type Result } from '../../model/result.ts';

/** A `line` runs from (x0, top) to (x1, bottom), in any direction. A `point` is at (x0, top). */
export interface Shape extends Box {
  type: 'box' | 'line' | 'point';
  /** `#rrggbb`. */
  color: string;
  /** A few ASCII characters to show at its top left. */
  label?: string;
  /** The PDF's text that it stands for. */
  text?: string;
}

export interface ShapeOptions {
  /** How the table layers find tables. */
  tables?: TableOptions;
  /** Gives blocks the kinds that `extract` found with all pages in view. Without `tables`, it gives the tables too. */
  result?: Result;
}

const RED = '#d62728';
const BLUE = '#1f5fd6';
const GREEN = '#14893c';
const ORANGE = '#d96b00';
const PURPLE = '#8a3ffc';
const TEAL = '#008b8b';
const GREY = '#6f6f6f';

const KIND_COLORS: Record<BlockKind | 'text', string> = {
  title: RED,
  heading: RED,
  paragraph: BLUE,
  text: BLUE,
  'list-item': TEAL,
  'key-value': TEAL,
  code: PURPLE,
  formula: PURPLE,
  table: GREEN,
  'table-note': GREEN,
  caption: ORANGE,
  figure: ORANGE,
  footnote: GREY,
  'page-header': GREY,
  'page-footer': GREY,
  'line-numbers': GREY,
  watermark: GREY,
};

function shape(type: Shape['type'], color: string, box: Box & { text?: string }, label?: string): Shape {
  const created: Shape = { type, ...roundBox(box), color };
  if (label) created.label = label;
  if (box.text) created.text = box.text;
  return created;
}

const getBlocks = (page: Page, { result }: ShapeOptions): Block[] =>
  result?.pages.find(({ number }) => number === page.number)?.blocks ?? page.blocks();

/** The boxes of the page's tables and of their cells. */
function getTableBoxes(page: Page, { tables, result }: ShapeOptions): { tables: Box[]; cells: Box[] } {
  const found = tables ? undefined : result?.pages.find(({ number }) => number === page.number)?.tables;
  return found
    ? { tables: found, cells: found.flatMap(({ cells }) => cells.map(roundBox)) }
    : page.tableGeometry(tables);
}

function components(page: Page, options: ShapeOptions): Shape[] {
  const pages = [{ number: page.number, blocks: getBlocks(page, options) }];
  const alone = { formatVersion: FORMAT_VERSION, pages, tables: [] } as unknown as Result;
  return toComponents(alone).flatMap(({ type, parts }, index) => {
    const kind = parts[0].block.kind === 'table' ? 'table' : type;
    return parts.map(({ block }) => shape('box', KIND_COLORS[kind], block, `${index + 1} ${kind}`));
  });
}

function order(page: Page, options: ShapeOptions): Shape[] {
  const centres = getBlocks(page, options).map((block) => [getCentreX(block), getCentreY(block)]);
  return centres.flatMap(([x0, top], index) => {
    const stop = shape('point', RED, { x0, top, x1: x0, bottom: top }, `${index + 1}`);
    const next = centres[index + 1];
    return next ? [shape('line', RED, { x0, top, x1: next[0], bottom: next[1] }), stop] : [stop];
  });
}

function hidden(page: Page): Shape[] {
  const chars = page.chars().filter((char) => char.hidden);
  return chars.map((char, i) =>
    shape('box', PURPLE, char, chars[i - 1]?.run === char.run ? undefined : `${char.hidden}`),
  );
}

const SHAPES = {
  chars: (page) =>
    page
      .chars()
      .filter((char) => !char.hidden && !char.generated)
      .map((char) => shape('box', ORANGE, char)),
  hidden,
  words: (page) => page.words().map((word) => shape('box', word.superscript ? PURPLE : BLUE, word)),
  lines: (page) => page.lines().map((line) => shape('box', TEAL, line)),
  blocks: (page, options) =>
    getBlocks(page, options).map((block) => shape('box', KIND_COLORS[block.kind], block, block.kind)),
  components,
  order,
  rules: (page) => page.rules().map((rule) => shape('line', ORANGE, rule)),
  tables: (page, options) =>
    getTableBoxes(page, options).tables.map((box, i) => shape('box', GREEN, box, `table ${i + 1}`)),
  cells: (page, options) => getTableBoxes(page, options).cells.map((cell) => shape('box', TEAL, cell)),
  edges: (page, { tables }) => page.tableGeometry(tables).edges.map((edge) => shape('line', RED, edge)),
  intersections: (page, { tables }) =>
    page
      .tableGeometry(tables)
      .intersections.map(({ x, y }) => shape('point', BLUE, { x0: x, top: y, x1: x, bottom: y })),
} satisfies Record<string, (page: Page, options: ShapeOptions) => Shape[]>;

export type Layer = keyof typeof SHAPES;
export const LAYERS = /* @__PURE__ */ Object.keys(SHAPES) as Layer[];

/** What a layer draws on a page. */
export function shapesOf(page: Page, layer: Layer, options: ShapeOptions = {}): Shape[] {
  checkValue('layer', layer, { choices: LAYERS });
  return SHAPES[layer](page, options);
}
