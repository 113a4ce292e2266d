// Displayed formulas as candidates, and the ones that selection gave their text to.
import type { Box } from '../../model/box.ts';
import type { DisplayedFormula } from '../../model/formula.ts';
import type { Phrase } from '../text/text-index.ts';
import type { TextLayer, TextRange } from '../text/text-layer.ts';
import type { PageIndex } from './page-index.ts';
import type { Candidate, Region } from './selection.ts';

export interface FormulaCandidate extends Candidate {
  readonly formula: DisplayedFormula;
}

export interface FormulaRegion {
  formula: DisplayedFormula;
  layer: TextLayer;
  /** In the layer's frame. */
  box: Box;
  ranges: TextRange[];
}

/** `phrasesByLayer` are the phrases that may be taken. */
export function findFormulaCandidates(
  { layers }: PageIndex,
  phrasesByLayer: readonly (readonly Phrase[])[],
): FormulaCandidate[] {
  const index = layers.findIndex(({ text }) => text.layer.formulas !== null);
  if (index < 0) return [];
  const layer = layers[index];
  const { formulas, model, glyphAt } = layer.text.layer;
  const displayed = formulas?.displayed ?? [];
  const indexByGlyph = new Int32Array(model.glyphs.count).fill(-1);
  for (const [i, { firstGlyph, endGlyph }] of displayed.entries()) indexByGlyph.fill(i, firstGlyph, endGlyph);
  const groups = Map.groupBy(phrasesByLayer[index], ({ firstGlyph }) => indexByGlyph[firstGlyph]);
  return displayed.flatMap((formula, i) => {
    const phrases = groups.get(i) ?? [];
    // The LaTeX replaces the text of the phrases, so they must hold nothing else.
    const isExact = phrases.every(({ range }) =>
      glyphAt.subarray(range.from, range.to).every((glyph) => glyph < 0 || indexByGlyph[glyph] === i),
    );
    const { box, score } = formula;
    // Other text in its box is a part of it that was drawn out of order.
    const isForeign = ({ firstGlyph, x0, x1, y }: Phrase): boolean =>
      y > box.top && y < box.bottom && x0 > box.x0 && x1 < box.x1 && indexByGlyph[firstGlyph] !== i;
    if (phrasesByLayer[index].some(isForeign)) return [];
    return phrases.length > 0 && isExact
      ? [{ kind: 'formula', layer, box, phrases, score, extentMargin: score, formula }]
      : [];
  });
}

/** Gives each candidate that lost no text to another region all of it in `owners`, and frees the text of the others. */
export function getFormulaRegions(
  candidates: readonly FormulaCandidate[],
  owners: Map<Phrase, Region>,
): FormulaRegion[] {
  const regions: FormulaRegion[] = [];
  for (const candidate of candidates) {
    const { formula, layer, box, phrases, score } = candidate;
    // A table that failed recognition has released its phrases.
    const isWhole = score > 0 && phrases.every((phrase) => (owners.get(phrase)?.kind ?? 'formula') === 'formula');
    for (const phrase of phrases) {
      if (isWhole) owners.set(phrase, candidate);
      else if (owners.get(phrase)?.kind === 'formula') owners.delete(phrase);
    }
    if (isWhole) regions.push({ formula, layer: layer.text.layer, box, ranges: phrases.map(({ range }) => range) });
  }
  return regions;
}
