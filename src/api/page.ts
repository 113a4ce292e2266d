import { resolveDocument } from '../analysis/document/index.ts';
import {
  type FontOptions,
  findCheckboxes,
  findFields,
  findPairs,
  getFonts,
  type PairOptions,
  withCheckboxGlyphs,
} from '../analysis/forms/index.ts';
import { buildPaths, type PathOptions } from '../analysis/graphics/paths.ts';
import { findRules, type RuleOptions } from '../analysis/graphics/rules.ts';
import { addFeatures, type BlockOptions } from '../analysis/layout/features.ts';
import { analyzeRegions, findPageRegions } from '../analysis/pipeline/index.ts';
import { getTableGeometry } from '../analysis/regions/table-geometry.ts';
import type { TableOptions } from '../analysis/tables/index.ts';
import { buildChars, type CharOptions } from '../analysis/text/chars.ts';
import { buildStyledWords, toLine } from '../analysis/text/lines.ts';
import { type CharFilter, cropPage, filterPage } from '../analysis/text/narrow.ts';
import type { PageContent } from '../analysis/text/page-content.ts';
import { getOrderedLines, getPageText, type LineOptions, type TextOptions } from '../analysis/text/page-text.ts';
import type { WordOptions } from '../analysis/text/phrases.ts';
import { type Match, type SearchOptions, searchPage } from '../analysis/text/search.ts';
import { readImages } from '../engines/images/index.ts';
import { type RenderOptions, renderPage } from '../engines/render/index.ts';
import { type Box, containsPoint, roundBox, roundPoints } from '../model/box.ts';
import type { Warning } from '../model/errors.ts';
import { checkOptions } from '../model/option-checks.ts';
import {
  CHAR_OPTIONS,
  FILTER_OPTIONS,
  FONT_OPTIONS,
  PAGE_SEARCH_OPTIONS,
  PATH_OPTIONS,
  RENDER_OPTIONS,
  RULE_OPTIONS,
  TEXT_OPTIONS,
  WORD_OPTIONS,
} from '../model/options/page.ts';
import { BLOCK_OPTIONS } from '../model/options/reading.ts';
import type { Engine, PageGeometry } from '../model/page.ts';
import type { Path } from '../model/path.ts';
import type { Block } from '../model/result.ts';
import type { Table } from '../model/table.ts';
import type { Char, Line, Span, Word } from '../model/text.ts';
import type { OpenDocument } from './open-document.ts';
import { checkTableOptions } from './options.ts';

/** A loaded page. Its analysis is synchronous, and nothing is worked out until it is asked for. */
export class Page {
  readonly number: number;
  readonly width: number;
  readonly height: number;
  /** Degrees clockwise. It is already applied to the size and to every box. */
  readonly rotation: number;
  readonly engine: Engine;
  readonly warnings: Warning[];
  readonly #document: OpenDocument;
  readonly #content: PageContent;

  /** @internal */
  constructor(document: OpenDocument, content: PageContent) {
    const { model } = content;
    this.#document = document;
    this.#content = content;
    this.number = model.number;
    this.width = roundPoints(model.width);
    this.height = roundPoints(model.height);
    this.rotation = model.rotation;
    this.engine = model.engine;
    this.warnings = model.warnings;
  }

  get #catalog() {
    this.#document.checkOpen();
    return this.#document.catalog;
  }

  get label(): string | null {
    return this.#catalog.pageLabel(this.number);
  }

  get boxes(): PageGeometry['boxes'] {
    return roundPageBoxes(this.#content.model);
  }

  get hasTransparency(): boolean {
    return this.#content.model.hasTransparency;
  }

  /** The visible text in reading order, a line for each line. */
  text(options: TextOptions = {}): string {
    checkOptions(options, TEXT_OPTIONS);
    return getPageText(this.#content, options);
  }

  /** Every character in drawing order, hidden ones too. */
  chars(options: CharOptions = {}): Char[] {
    checkOptions(options, CHAR_OPTIONS);
    return buildChars(this.#content, options);
  }

  words(options: WordOptions & LineOptions = {}): Word[] {
    checkOptions(options, WORD_OPTIONS);
    return getOrderedLines(this.#content.withTolerances(options), options).flatMap(buildStyledWords);
  }

  spans(options: WordOptions & LineOptions = {}): Span[] {
    return this.lines(options).flatMap((line) => line.spans);
  }

  lines(options: WordOptions & LineOptions = {}): Line[] {
    checkOptions(options, WORD_OPTIONS);
    return getOrderedLines(this.#content.withTolerances(options), options).map((line) => toLine(line));
  }

  search(query: string | RegExp, options: SearchOptions = {}): Match[] {
    checkOptions(options, PAGE_SEARCH_OPTIONS);
    const findCells = () => findPageRegions(this.#content, {}).tables.flatMap(({ grid }) => grid.cells);
    return searchPage(this.#content, query, options, findCells);
  }

  tables(options: TableOptions = {}): Table[] {
    checkTableOptions(options);
    const regions = findPageRegions(withCheckboxGlyphs(this.#content, this.#catalog), options);
    if (regions.tables.length === 0) return [];
    const scored = analyzeRegions(regions);
    resolveDocument([scored], this.#catalog.flatOutline());
    return scored.tables;
  }

  /** The edges, intersections and cells behind `tables`. */
  tableGeometry(options: TableOptions = {}) {
    checkTableOptions(options);
    return getTableGeometry(withCheckboxGlyphs(this.#content, this.#catalog), options);
  }

  /** In reading order. `extract` labels them better, since it sees the other pages. */
  blocks(options: BlockOptions = {}): Block[] {
    checkOptions(options, BLOCK_OPTIONS);
    const scored = analyzeRegions(findPageRegions(withCheckboxGlyphs(this.#content, this.#catalog), {}));
    const [blocks] = resolveDocument([scored], this.#catalog.flatOutline()).blocks;
    if (options.features) addFeatures(blocks, scored.bodySize, this.width);
    return blocks;
  }

  paths(options: PathOptions = {}): Path[] {
    checkOptions(options, PATH_OPTIONS);
    return buildPaths(this.#content.model, options);
  }

  /** The visible straight lines. */
  rules(options: RuleOptions = {}) {
    checkOptions(options, RULE_OPTIONS);
    return findRules(this.#content.model, options);
  }

  images() {
    return readImages(this.#document.engines, this.#content.model);
  }

  annotations() {
    return this.#catalog.annotations(this.#content);
  }

  links() {
    return this.#catalog.links(this.#content);
  }

  /** The topmost link at a point. */
  linkAt(x: number, y: number) {
    return this.links().findLast((link) => containsPoint(link, x, y)) ?? null;
  }

  /** Null when the document is untagged. */
  structure() {
    return this.#catalog.structure(this.#content);
  }

  markedContent() {
    return this.#catalog.markedContent(this.#content);
  }

  fonts(options: FontOptions = {}) {
    checkOptions(options, FONT_OPTIONS);
    return getFonts(this.#content, options);
  }

  fields() {
    return findFields(this.#content, this.#catalog);
  }

  /** Values printed on a form, each with its label. */
  pairs(options: PairOptions = {}) {
    return findPairs(this.#content, this.#catalog, options);
  }

  checkboxes() {
    return findCheckboxes(this.#content, this.#catalog);
  }

  /** The part of the page inside a box. Coordinates stay those of the whole page. */
  crop(box: Box): Page {
    return new Page(this.#document, this.#content.with(cropPage(this.#content.model, box)));
  }

  /** The page with only the chars that pass. */
  filter(filter: CharFilter | ((char: Char) => boolean)): Page {
    const tests = typeof filter === 'function' ? { where: filter } : filter;
    checkOptions(tests, FILTER_OPTIONS, 'filter');
    return new Page(this.#document, this.#content.with(filterPage(this.#content.model, tests)));
  }

  async render(options: RenderOptions = {}) {
    checkOptions(options, RENDER_OPTIONS);
    return this.#document.resolveUnlessAborted(renderPage(this.#document.engines, this.#content.model, options));
  }
}

export function roundPageBoxes({ boxes: { media, crop, bleed, trim, art } }: PageGeometry): PageGeometry['boxes'] {
  return {
    media: roundBox(media),
    crop: roundBox(crop),
    bleed: roundBox(bleed),
    trim: roundBox(trim),
    art: roundBox(art),
  };
}
