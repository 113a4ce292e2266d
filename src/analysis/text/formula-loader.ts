// Loads formula recognition for the pages that need it. Analysis is synchronous, so this is awaited as a page loads.
import type { PageFormulas, TaggedFormula } from '../../model/formula.ts';
import type { PageModel } from '../../model/page.ts';

export interface FormulaRecognizer {
  alignHangingGlyphs(model: PageModel): PageModel;
  recognizeFormulas(model: PageModel): PageFormulas;
}

let formulaModule: typeof import('../formulas/index.ts') | undefined;

/** True for a letter, an operator, a relation or an arrow; false for bullets, footnote marks and punctuation. */
function isMathCharacter(code: number, isSymbolFont: boolean): boolean {
  if (code >= 0x2200 && code <= 0x22ff) return code !== 0x2217 && code !== 0x2219 && code !== 0x22c6;
  if (code >= 0x3c && code <= 0x3e) return true;
  if (isSymbolFont) return false;
  return (
    ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7b) ||
    (code >= 0x391 && code <= 0x3f5) ||
    (code >= 0x2100 && code <= 0x21ff) ||
    code >= 0x1d400
  );
}

/** True if the page shows a mathematical character in a mathematical font. */
export function hasMathematics({ runs, glyphs: { code } }: PageModel): boolean {
  for (let i = 0; i < runs.length; i++) {
    const { math } = runs[i].style.font;
    if (!math) continue;
    if (math === 'extension') return true;
    for (let glyph = runs[i].first; glyph < runs[i].end; glyph++)
      if (isMathCharacter(code[glyph], math === 'symbol')) return true;
  }
  return false;
}

/** A recognizer for one page, whose formulas with a source are `tagged`. */
export async function loadFormulaRecognizer(tagged: readonly TaggedFormula[]): Promise<FormulaRecognizer> {
  formulaModule ??= await import('../formulas/index.ts');
  const { alignHangingGlyphs, recognizeFormulas } = formulaModule;
  const sourced = tagged.length > 0 ? (await import('../formulas/tagged/index.ts')).readTaggedFormulas(tagged) : [];
  return { alignHangingGlyphs, recognizeFormulas: (model) => recognizeFormulas(model, sourced) };
}
