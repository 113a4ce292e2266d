// A tagged formula may carry its TeX source or MathML. This is loaded only for a page that has one.
import type { SourcedFormula, TaggedFormula } from '../../../model/formula.ts';
import { readMathml } from './mathml.ts';
import { readTexSource } from './tex-source.ts';

const isMathml = (source: string): boolean => source.trimStart().startsWith('<');

/** The ones of `formulas` that have a usable source. TeX is preferred, since it is what the author wrote. */
export function readTaggedFormulas(formulas: readonly TaggedFormula[]): SourcedFormula[] {
  return formulas.flatMap(({ markedContentIds, sources }) => {
    for (const source of sources.toSorted((a, b) => Number(isMathml(a)) - Number(isMathml(b)))) {
      const latex = isMathml(source) ? readMathml(source) : readTexSource(source);
      if (latex) return [{ markedContentIds, latex }];
    }
    return [];
  });
}
