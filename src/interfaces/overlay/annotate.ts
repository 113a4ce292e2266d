import type { TableOptions } from '../../analysis/tables/index.ts';
import { open } from '../../api/document.ts';
import { type ExtractOptions, extract } from '../../api/extract.ts';
import { checkReadingOptions } from '../../api/options.ts';
import type { Page } from '../../api/page.ts';
import { type Source, toByteSource } from '../../api/source.ts';
import { Budget } from '../../model/limits.ts';
import { RENDER_OPTIONS } from '../../model/options/page.ts';
import type { OptionSpecs } from '../../model/options/spec.ts';
import { LAYERS, type Layer, type Shape, shapesOf } from './shapes.ts';
import { toSvg } from './svg.ts';

export const ANNOTATE_FORMATS = ['pdf', 'png', 'svg'] as const;

export const ANNOTATE_OPTIONS = {
  layers: {
    type: 'list',
    items: { choices: LAYERS },
    expected: `a list of ${LAYERS.join(', ')}`,
    defaultText: "blocks, or the table's with a table flag",
    flag: '-l, --layers <names>',
    description: `any of ${LAYERS.join(', ')}`,
  },
  format: {
    choices: ANNOTATE_FORMATS,
    flag: '-f, --format <format>',
    description: "by default, what -o's name implies, or else pdf",
  },
  dpi: RENDER_OPTIONS.dpi,
} satisfies OptionSpecs;

export interface AnnotateOptions extends Omit<ExtractOptions, 'tables'> {
  /** What to draw, from the bottom up. Default `['blocks']`. */
  layers?: readonly Layer[];
  /** Default `pdf`. */
  format?: (typeof ANNOTATE_FORMATS)[number];
  /** How the table layers find tables. */
  tables?: TableOptions;
  /** Of a PNG, or of the picture inside an SVG. */
  dpi?: number;
}

/** A file's contents. `page` is null for a copy of the whole PDF. */
export interface Annotated {
  page: number | null;
  data: Uint8Array;
}

const BLOCK_LAYERS: readonly Layer[] = ['blocks', 'components', 'order'];

/** The file is read several times, and a stream can be read only once. */
async function getBytes(source: Source, budget: Budget): Promise<Uint8Array> {
  const file = await toByteSource(source, budget);
  try {
    return file.read(0, file.length);
  } finally {
    file.close();
  }
}

async function* streamLayeredPages(
  bytes: Uint8Array,
  options: AnnotateOptions,
): AsyncGenerator<[Page, Map<Layer, Shape[]>]> {
  const { layers = ['blocks'], tables, format, dpi, ...reading } = options;
  const result = layers.some((layer) => BLOCK_LAYERS.includes(layer)) ? await extract(bytes, reading) : undefined;
  const ocr = layers.every((layer) => BLOCK_LAYERS.includes(layer)) ? false : (reading.ocr ?? true);
  const pdf = await open(bytes, reading);
  try {
    for await (const page of pdf.pages({ pages: reading.pages, ocr })) {
      yield [page, new Map(layers.map((layer) => [layer, shapesOf(page, layer, { tables, result })]))];
    }
  } finally {
    await pdf.close();
  }
}

/** Draws what was found over the pages. It yields one copy of the PDF, or a PNG or SVG for each page. */
export async function* annotate(source: Source, options: AnnotateOptions = {}): AsyncGenerator<Annotated, void> {
  checkReadingOptions(options, ANNOTATE_OPTIONS);
  const { format = 'pdf', dpi, password, limits, signal } = options;
  const budget = new Budget(limits, signal);
  const bytes = await getBytes(source, budget);
  const shapesByPage = new Map<number, Shape[]>();
  for await (const [page, layers] of streamLayeredPages(bytes, options)) {
    if (format === 'svg') {
      const svg = toSvg(page, (await page.render({ dpi })).data, layers);
      yield { page: page.number, data: new TextEncoder().encode(svg) };
    } else {
      shapesByPage.set(page.number, [...layers.values()].flat());
    }
  }
  if (format === 'svg') return;
  const copy = await (await import('./stamp.ts')).createStampedCopy(bytes, password, budget, shapesByPage);
  if (format === 'pdf') yield { page: null, data: copy };
  else yield* rendered(copy, [...shapesByPage.keys()], options);
}

async function* rendered(
  copy: Uint8Array,
  pages: number[],
  { dpi, password, limits, signal }: AnnotateOptions,
): AsyncGenerator<Annotated> {
  const pdf = await open(copy, { password, limits, signal });
  try {
    for await (const page of pdf.pages({ pages })) yield { page: page.number, data: (await page.render({ dpi })).data };
  } finally {
    await pdf.close();
  }
}
