// The ranges of a text that writers replace with a formula's LaTeX or linear text.
import type { Block } from '../model/result.ts';
import type { Span } from '../model/text.ts';
import { type Edit, sortEdits } from './edits.ts';
import { findFirstEndingAfter, type OffsetRange } from './joined-text.ts';
import type { SpannedText } from './styles.ts';

/** `latex` writes formulas as LaTeX, and `text` as Unicode on one line. */
export type MathFormat = 'latex' | 'text';

export interface FormulaRange extends OffsetRange {
  /** Empty for the rest of a formula that an earlier block has written whole. */
  source: string;
  syntax: 'inline' | 'display' | 'text';
}

export interface SeparatedText {
  formulas: readonly FormulaRange[];
  /** The text, with no emphasis or scripts in the spans of `formulas`. */
  prose: SpannedText;
}

const NO_FORMULAS: readonly FormulaRange[] = [];

function hasFormula(spans: readonly Span[]): boolean {
  for (let i = 0; i < spans.length; i++) if (spans[i].latex !== undefined) return true;
  return false;
}

/** No link or strikethrough starts inside a formula, so `span` takes those of the formula's first span. */
function removeStyles({ text, x0, top, x1, bottom, font, size, color }: Span, { link, strikethrough }: Span): Span {
  // biome-ignore format: one literal, since a spread of spans of several shapes is slow
  return { text, x0, top, x1, bottom, font, size, bold: false, italic: false, monospace: false, color, script: null, link, strikethrough };
}

/** Finds the formulas of `spanned` from offset `from` on. `block` is the block that it is the text of, if any. */
export function separateFormulas(spanned: SpannedText, from: number, format: MathFormat, block?: Block): SeparatedText {
  const { text } = spanned;
  if (block?.latex !== undefined) {
    const source = format === 'latex' ? block.latex : (block.linearText ?? text);
    const syntax = format === 'latex' ? 'display' : 'text';
    return { formulas: [{ start: from, end: text.length, source, syntax }], prose: { text, lines: [] } };
  }
  if (!spanned.lines.some(({ line }) => hasFormula(line.spans))) return { formulas: NO_FORMULAS, prose: spanned };
  const formulas: FormulaRange[] = [];
  let first: Span | null = null;
  const lines = spanned.lines.map((placed) => {
    let offset = placed.start;
    const spans = placed.line.spans.map((span) => {
      const start = Math.max(from, offset);
      const end = Math.min(text.length, offset + span.text.trimEnd().length);
      offset += span.text.length;
      const source = format === 'latex' ? span.latex : span.linearText;
      if (source === undefined || start >= end) {
        first = null;
        return span;
      }
      // Two formulas that touch are written as one, since `$a$$b$` would open a display.
      if (first !== null && (source === '' || formulas[formulas.length - 1].end === start)) {
        const last = formulas[formulas.length - 1];
        if (source !== '') last.source += format === 'latex' && last.source ? ` ${source}` : source;
        last.end = end;
      } else {
        first = span;
        formulas.push({ start, end, source, syntax: format === 'latex' ? 'inline' : 'text' });
      }
      return removeStyles(span, first);
    });
    return { start: placed.start, end: placed.end, page: placed.page, line: { spans, join: placed.line.join } };
  });
  return { formulas, prose: { text, lines } };
}

/** The one of `formulas` that has characters on both sides of `offset`. */
export function findFormulaAround(formulas: readonly FormulaRange[], offset: number): FormulaRange | undefined {
  const formula = formulas[findFirstEndingAfter(formulas, offset)];
  return formula?.start < offset ? formula : undefined;
}

/** `edits`, in order, with one for each formula in place of those inside it. */
export function addFormulaEdits(
  edits: Edit[],
  formulas: readonly FormulaRange[],
  writeFormula: (formula: FormulaRange) => string,
): Edit[] {
  if (formulas.length === 0) return sortEdits(edits);
  const outside = edits.filter(({ at, drop }) => !findFormulaAround(formulas, drop > 0 ? at + 0.5 : at));
  for (const formula of formulas) {
    const { start, end, source } = formula;
    outside.push({ at: start, drop: end - start, insert: source && writeFormula(formula) });
  }
  return sortEdits(outside);
}
