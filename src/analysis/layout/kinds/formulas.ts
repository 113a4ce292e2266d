// The blocks of recognized formulas, and a classification by text for the pages that have no mathematical font.

import { computeEnclosingBox, measureOverlapY, roundBox } from '../../../model/box.ts';
import type { Diagnostic } from '../../../model/diagnostic.ts';
import { copyRun } from '../../../model/page-copies.ts';
import type { Block } from '../../../model/result.ts';
import type { FormulaRegion } from '../../regions/formula-regions.ts';
import type { PageIndex } from '../../regions/page-index.ts';
import { toLine } from '../../text/lines.ts';
import type { TextFlow } from '../../text/reading-order/layout-nodes.ts';
import { getRows, type TextLayer, TextRange } from '../../text/text-layer.ts';
import {
  addLine,
  type BlockBuilder,
  createBlock,
  createFormulaFloat,
  type Float,
  keepLineBreaks,
  type LayoutNode,
} from '../block-builder.ts';
import { hasFewWords } from './formula-line.ts';

/** The `allowance` of `hasFewWords` for a part of a formula. */
const PART_WORDS = 0.7;
const MAX_PART_LENGTH = 60;
const TOUCHING_EM = 0.4;

/** A numerator, a limit or an equation's number: what is set around a formula on lines of its own. */
const isFormulaPart = (item: LayoutNode): item is BlockBuilder =>
  !item.isFloat &&
  (item.kind === 'formula' ||
    (item.kind === 'paragraph' &&
      item.lines.every(({ text }) => text.length < MAX_PART_LENGTH && hasFewWords(text, PART_WORDS))));

/**
 * Orders `ranges` with `findFlows`, and puts a float for each of the layer's formulas between the flows. A formula is
 * ordered as one wide phrase: unlike a figure, it has a position in drawing order, and does not make a column.
 */
export function orderWithFormulas(
  layer: TextLayer,
  ranges: readonly TextRange[],
  formulas: readonly FormulaRegion[],
  findFlows: (ranges: readonly TextRange[]) => TextFlow[],
): (TextFlow | Float)[] {
  if (formulas.length === 0 || formulas[0].layer !== layer) return findFlows(ranges);
  const floats = new Map<TextRange, Float>();
  for (const formula of formulas) {
    const { from, to, run } = formula.ranges.reduce((longest, range) =>
      range.length > longest.length ? range : longest,
    );
    const { x0, top, x1, bottom } = formula.box;
    const baseline = (top + bottom) / 2 + run.size / 4;
    floats.set(new TextRange(layer, from, to, x0, x1, copyRun(run, { baseline })), createFormulaFloat(formula));
  }
  const ordered: (TextFlow | Float)[] = [];
  for (const flow of findFlows([...ranges, ...floats.keys()].sort((a, b) => a.baseline - b.baseline))) {
    if (typeof flow === 'number') {
      ordered.push(flow);
      continue;
    }
    let rows: TextRange[][] = [];
    for (const row of flow) {
      const text = row.filter((range) => !floats.has(range));
      if (text.length > 0 && rows.push(text) === 1) ordered.push(rows);
      if (text.length === row.length) continue;
      ordered.push(...row.flatMap((range) => floats.get(range) ?? []));
      rows = [];
    }
  }
  return ordered;
}

export function createFormulaBlock({ formula, ranges, layer }: FormulaRegion): Block {
  // The inline formulas in it apply only where its text is read as a table or as prose.
  const lines = keepLineBreaks(getRows(ranges).map((row) => toLine(row, [], null)));
  const box = computeEnclosingBox([layer.frame.toPage(formula.box), ...lines]);
  const block = createBlock('formula', lines, box);
  block.latex = formula.latex;
  block.linearText = formula.linearText;
  return block;
}

export function findFormulaDiagnostics({ layers }: PageIndex): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  for (const { text } of layers) {
    const { formulas, frame } = text.layer;
    for (const box of formulas?.unreadable ?? []) {
      const message = 'the formula is given as text, since one of its glyphs has no known character';
      diagnostics.push({ code: 'FORMULA_UNREADABLE', message, box: roundBox(frame.toPage(box)) });
    }
  }
  return diagnostics;
}

/** Makes one builder of each formula and the parts that touch it. */
export function withWholeFormulas(items: LayoutNode[], em: number): LayoutNode[] {
  if (!items.some(({ kind }) => kind === 'formula')) return items;
  const joins = (formula: LayoutNode, part: LayoutNode | undefined): part is BlockBuilder =>
    part !== undefined && measureOverlapY(formula, part) > -TOUCHING_EM * em && isFormulaPart(part);
  const joined: LayoutNode[] = [];
  for (const item of items) {
    let current = item;
    for (let last = joined.at(-1); last && !last.isFloat && !current.isFloat; last = joined.at(-1)) {
      if (!(current.kind === 'formula' ? joins(current, last) : last.kind === 'formula' && joins(last, current))) break;
      for (const line of current.lines) addLine(last, line);
      last.kind = 'formula';
      current = last;
      joined.pop();
    }
    joined.push(current);
  }
  for (const item of joined)
    if (!item.isFloat && item.kind === 'formula') keepLineBreaks(item.lines.map(({ shown }) => shown));
  return joined;
}
