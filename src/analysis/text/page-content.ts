import type { Link } from '../../model/annotation.ts';
import type { PageFormulas } from '../../model/formula.ts';
import type { Glyphs, PageModel } from '../../model/page.ts';
import type { StructureElement } from '../../model/structure.ts';
import { type Drawing, type Rule, traceDrawing } from '../graphics/rules.ts';
import type { FormulaRecognizer } from './formula-loader.ts';
import { buildPageText, type PageText, type WordOptions } from './phrases.ts';
import { TagIndex } from './tag-index.ts';
import type { TextLayer } from './text-layer.ts';

/** What the author said about a page, beyond drawing it. */
export interface AuthorEvidence {
  tags(page: PageModel): StructureElement[] | null;
  uriLinks(page: number): Link[];
}

/** A page model and what every analysis derives from it, each part made once, when first needed. */
export class PageContent {
  readonly model: PageModel;
  readonly tags: TagIndex;
  readonly #author: AuthorEvidence;
  readonly #formulaRecognizer: FormulaRecognizer | null;
  #formulas: PageFormulas | null = null;
  #text: PageText | undefined;
  #drawing: Drawing | undefined;
  #links: Link[] | undefined;

  /** `formulaRecognizer` is null for a page with no mathematics. */
  constructor(
    model: PageModel,
    author: AuthorEvidence = { tags: () => null, uriLinks: () => [] },
    formulaRecognizer: FormulaRecognizer | null = null,
  ) {
    this.#formulaRecognizer = formulaRecognizer;
    this.model = model;
    this.#author = author;
    this.tags = new TagIndex(() => author.tags(model));
  }

  /** A layer for each direction of text, the fullest first. A page with no text has none. */
  get layers(): TextLayer[] {
    return this.#getText().layers;
  }

  /** The model's glyphs, with accents composed and overprints marked. */
  get resolvedGlyphs(): Glyphs {
    return this.#getText().resolvedGlyphs;
  }

  #getText(): PageText {
    this.#text ??= this.#buildText({});
    return this.#text;
  }

  #buildText(options: WordOptions): PageText {
    return buildPageText(
      this.#formulaRecognizer?.alignHangingGlyphs(this.model) ?? this.model,
      options,
      this.#formulas,
    );
  }

  /** The same page with its formulas recognized, and each of them in one phrase. */
  withFormulas(): PageContent {
    if (this.#formulaRecognizer === null || this.#formulas !== null) return this;
    const content = this.with(this.model);
    content.#formulas = this.#formulaRecognizer.recognizeFormulas(this.model);
    content.#drawing = this.#drawing;
    return content;
  }

  get drawing(): Drawing {
    this.#drawing ??= traceDrawing(this.model);
    return this.#drawing;
  }

  get rules(): Rule[] {
    return this.drawing.rules;
  }

  get uriLinks(): Link[] {
    this.#links ??= this.#author.uriLinks(this.model.number);
    return this.#links;
  }

  /** The same page with its words cut by other tolerances. */
  withTolerances(options: WordOptions): PageContent {
    if (options.xTolerance === undefined && options.yTolerance === undefined) return this;
    const content = this.with(this.model);
    content.#text = this.#buildText(options);
    return content;
  }

  /** The same page with a changed model. */
  with(model: PageModel): PageContent {
    return new PageContent(model, this.#author, this.#formulaRecognizer);
  }
}
