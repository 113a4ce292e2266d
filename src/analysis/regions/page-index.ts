import { Frame } from '../../model/frame.ts';
import { type GraphicsIndex, indexGraphics } from '../graphics/graphics-index.ts';
import { findTableCaptions } from '../tables/detection/captions.ts';
import type { PageContent } from '../text/page-content.ts';
import { indexText, type Phrase, type TextIndex } from '../text/text-index.ts';
import { TextLayer } from '../text/text-layer.ts';

/** The text that runs in one direction, and the page's graphics in the same frame. */
export class LayerIndex {
  readonly text: TextIndex;
  readonly #content: PageContent;
  #graphics: GraphicsIndex | null = null;
  #tableCaptions: Phrase[] | null = null;

  constructor(content: PageContent, layer: TextLayer) {
    this.#content = content;
    this.text = indexText(layer);
  }

  /** Indexed when first needed. */
  get graphics(): GraphicsIndex {
    this.#graphics ??= indexGraphics(this.#content.drawing, this.text.layer.frame);
    return this.#graphics;
  }

  get tableCaptions(): readonly Phrase[] {
    this.#tableCaptions ??= findTableCaptions(this.text);
    return this.#tableCaptions;
  }
}

export interface PageIndex {
  readonly content: PageContent;
  /** The fullest first. A page with no text has one, which is empty. */
  readonly layers: readonly LayerIndex[];
}

export function indexPage(content: PageContent): PageIndex {
  const { model } = content;
  const layers =
    content.layers.length > 0 ? content.layers : [new TextLayer(model, new Frame(0, model.width, model.height))];
  return { content, layers: layers.map((layer) => new LayerIndex(content, layer)) };
}
