import type { Fonts } from '../fonts/index.ts';
import type { LoadedFont } from '../fonts/loaded-font.ts';
import { lazy } from '../lazy.ts';
import { type ObjectStore, PdfDict, type PdfValue } from '../syntax/objects.ts';
import { type ColorSpace, findDeviceSpace, readColorSpace } from './colors.ts';
import { hasColoredGlyphs } from './type3-colors.ts';

/** What the resources of all of a document's pages share. */
export interface SharedResources {
  store: ObjectStore;
  fonts: Fonts;
  colorSpaces: WeakMap<object, ColorSpace>;
  /** For each Type 3 font, whether its glyphs set their own colours. */
  type3Colors: WeakMap<LoadedFont, () => boolean>;
}

/** The named resources of a page or a form. A name that a form lacks is looked for in what draws it. */
export class Resources {
  private readonly dict: PdfDict | null;
  private readonly outer: Resources | null;
  private readonly shared: SharedResources;
  private fonts: Map<string, LoadedFont> | null = null;

  constructor(dict: PdfDict | null, outer: Resources | null, shared: SharedResources) {
    this.dict = dict;
    this.outer = outer;
    this.shared = shared;
  }

  /** The resources inside a form that has `dict` as its own. */
  within(dict: PdfDict | null): Resources {
    return dict === null || dict === this.dict ? this : new Resources(dict, this, this.shared);
  }

  find(kind: string, name: string): PdfValue {
    return this.dict?.dict(kind)?.get(name) ?? this.outer?.find(kind, name) ?? null;
  }

  findDict(kind: string, name: string): PdfDict | null {
    const value = this.find(kind, name);
    return value instanceof PdfDict ? value : null;
  }

  font(name: string): LoadedFont {
    this.fonts ??= new Map();
    let font = this.fonts.get(name);
    if (font === undefined) {
      font = this.loadFont(this.findDict('Font', name));
      this.fonts.set(name, font);
    }
    return font;
  }

  loadFont(dict: PdfDict | null): LoadedFont {
    const { fonts, type3Colors } = this.shared;
    const font = fonts.of(dict);
    if (dict?.has('CharProcs') && !type3Colors.has(font))
      type3Colors.set(
        font,
        lazy(() => hasColoredGlyphs(dict)),
      );
    return font;
  }

  colorSpace(name: string): ColorSpace {
    const { colorSpaces, store } = this.shared;
    const value = this.find('ColorSpace', name);
    if (!Array.isArray(value)) return findDeviceSpace(name) ?? readColorSpace(value, store);
    let space = colorSpaces.get(value);
    if (space === undefined) {
      space = readColorSpace(value, store);
      colorSpaces.set(value, space);
    }
    return space;
  }
}
