import { containsCentre } from '../../model/box.ts';
import { getHiddenFlag, type PageModel } from '../../model/page.ts';
import { BoxIndex } from '../graphics/box-index.ts';
import { findSymbolBoxes } from './symbol-boxes.ts';

/** Hides each printed ☐ that a checkbox field lies over, so that the text has one box, in the field's state. */
export function hideSymbolsUnderFields(model: PageModel): void {
  const { runs, glyphs } = model;
  // Annotations are drawn last.
  if (!runs.at(-1)?.style.annotation) return;
  const symbols = findSymbolBoxes(model);
  const fields = new Set(symbols.filter(({ glyphs: [glyph] }) => runs[glyphs.run[glyph]].style.annotation));
  const index = new BoxIndex([...fields]);
  for (const symbol of symbols) {
    const isCovered = !fields.has(symbol) && index.within(symbol).some((field) => containsCentre(symbol, field));
    if (isCovered) glyphs.flags[symbol.glyphs[0]] |= getHiddenFlag('covered');
  }
}
