import type { Budget } from '../../../model/limits.ts';
import { type ObjectStore, PdfDict } from '../syntax/objects.ts';
import { loadCompositeFont } from './composite-font.ts';
import { LoadedFont } from './loaded-font.ts';
import { loadSimpleFont } from './simple-font.ts';

/** A file merged from many can have new fonts on every page. */
const MAX_KEPT_FONTS = 512;

/** The fonts of one document, each loaded when it is first used. */
export class Fonts {
  private readonly loaded = new Map<PdfDict, LoadedFont>();
  private readonly helvetica: PdfDict;
  private readonly budget: Budget;

  constructor(store: ObjectStore, budget: Budget) {
    this.budget = budget;
    this.helvetica = new PdfDict(store, ['BaseFont', 'Helvetica', 'Encoding', 'WinAnsiEncoding']);
  }

  /** Viewers show text in Helvetica when its font is missing. */
  of(entry: PdfDict | null): LoadedFont {
    const dict = entry ?? this.helvetica;
    let font = this.loaded.get(dict);
    if (font === undefined) {
      this.budget.check();
      const load = dict.has('DescendantFonts') ? loadCompositeFont : loadSimpleFont;
      font = new LoadedFont(load(dict, this.budget));
      if (this.loaded.size === MAX_KEPT_FONTS) this.loaded.clear();
      this.loaded.set(dict, font);
    }
    return font;
  }
}
