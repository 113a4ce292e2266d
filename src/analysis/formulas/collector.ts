// Records recognized formulas by the glyphs that they were drawn with.

import { SPACE } from '../../model/characters.ts';
import {
  type DisplayedFormula,
  FORCED_SPACE,
  type Formula,
  JOINED,
  type PageFormulas,
  type SourcedFormula,
  UNDER_ACCENT,
} from '../../model/formula.ts';
import type { Frame } from '../../model/frame.ts';
import { isShown, type PageModel } from '../../model/page.ts';
import { retainShape } from '../../model/shapes.ts';
import { type DisplayRow, scoreDisplay, type TextLine, writeDisplay } from './display.ts';
import { MAX_INLINE_GAP_EM } from './inline.ts';
import { writeLatex } from './latex.ts';
import { writeLinearText } from './linear-text.ts';
import { containsNode, createGroup, type MathNode, TWO_DIMENSIONAL } from './node.ts';
import { ACCENTS } from './symbols.ts';

/** A formula joins the phrase before it across a gap of up to this. */
const MAX_JOINED_GAP_EM = 0.7;

const TRAILING_TAG = / \\tag\{([^}]*)\}$/;
/** The glyphs around an equation number: its parentheses, spaces and a punctuation mark. */
const MAX_TAG_PADDING = 5;

const isUnmapped = (node: MathNode): boolean => node.role === 'unmapped';
const hasPartsInFormula = (node: MathNode): boolean => node.isInFormula && node.constructs !== 0;

/** It is written when first read, since those in a displayed line are seldom needed. */
class InlineFormula implements Formula {
  readonly firstGlyph: number;
  readonly #nodes: readonly MathNode[];
  #latex = '';
  #linearText: string | null = null;

  constructor(nodes: readonly MathNode[], firstGlyph: number) {
    this.firstGlyph = firstGlyph;
    this.#nodes = nodes;
  }

  get latex(): string {
    this.#latex ||= writeLatex(this.#nodes);
    return this.#latex;
  }

  get linearText(): string {
    this.#linearText ??= this.#nodes.some(({ constructs }) => constructs & TWO_DIMENSIONAL)
      ? writeLinearText(this.#nodes)
      : '';
    return this.#linearText;
  }
}

retainShape(new InlineFormula([], 0));

export class FormulaCollector {
  readonly result: PageFormulas;
  readonly #model: PageModel;
  readonly #hasUnmapped: boolean;

  constructor(model: PageModel, frame: Frame, symbols: readonly MathNode[]) {
    this.#hasUnmapped = symbols.some(isUnmapped);
    const { count } = model.glyphs;
    this.#model = model;
    this.result = {
      frame,
      inline: [],
      inlineIndexes: new Int32Array(count).fill(-1),
      joins: new Uint8Array(count),
      displayed: [],
      unreadable: [],
    };
  }

  addInline(nodes: readonly MathNode[]): void {
    const { inline, inlineIndexes, unreadable } = this.result;
    const bounds = createGroup('symbol', '', nodes, 0);
    if (this.#hasUnmapped && containsNode(nodes, isUnmapped)) {
      unreadable.push(bounds);
      return;
    }
    const firstGlyph = this.#findLeadGlyph(bounds.firstGlyph, bounds.endGlyph);
    for (const node of nodes)
      for (let glyph = node.firstGlyph; glyph < node.endGlyph; glyph++) inlineIndexes[glyph] = inline.length;
    inline.push(new InlineFormula(nodes, firstGlyph));
  }

  addDisplay(rows: readonly DisplayRow[]): void {
    if (this.#hasUnmapped && rows.some(({ nodes }) => containsNode(nodes, isUnmapped))) return;
    const { x0, top, x1, bottom, firstGlyph, endGlyph } = createGroup(
      'symbol',
      '',
      rows.map(({ line }) => line.bounds),
      0,
    );
    const box = { x0, top, x1, bottom };
    const linearText = rows.map(({ line }) => writeLinearText(line.nodes)).join(' ');
    const formula: DisplayedFormula = {
      latex: writeDisplay(rows),
      linearText,
      firstGlyph,
      endGlyph,
      box,
      score: scoreDisplay(rows),
    };
    this.result.displayed.push(formula);
  }

  /** Replaces what was recognized in the marked content of `formulas` with their own LaTeX. */
  addSourced(formulas: readonly SourcedFormula[]): void {
    const { inline, inlineIndexes, displayed, frame } = this.result;
    const runsById = Map.groupBy(this.#model.runs, (run) => (run.frame === frame ? run.style.mark?.id : null));
    for (const { markedContentIds, latex } of formulas) {
      const runs = markedContentIds.flatMap((id) => runsById.get(id) ?? []).sort((a, b) => a.first - b.first);
      if (runs.length === 0) continue;
      const endGlyph = runs[runs.length - 1].end;
      const firstGlyph = this.#findLeadGlyph(runs[0].first, endGlyph);
      const linearText = inline[inlineIndexes[firstGlyph]]?.linearText ?? '';
      // A recognized formula that has glyphs outside the element would lose them.
      const crosses = (glyph: number): boolean =>
        inlineIndexes[glyph] >= 0 && inlineIndexes[glyph] === inlineIndexes[glyph - 1];
      if (crosses(runs[0].first) || crosses(endGlyph)) continue;
      for (const { first, end } of runs) inlineIndexes.fill(inline.length, first, end);
      inline.push({ latex, linearText, firstGlyph });
      const display = displayed.find((own) => own.firstGlyph >= runs[0].first && own.firstGlyph <= firstGlyph);
      if (!display || display.endGlyph < this.#trimEnd(endGlyph)) continue;
      const tag = TRAILING_TAG.exec(display.latex);
      const restCount = display.endGlyph - endGlyph;
      if (restCount <= (tag ? tag[1].length + MAX_TAG_PADDING : 1)) display.latex = latex + (tag?.[0] ?? '');
    }
  }

  /** The first glyph from `first` on that the text layer keeps. It merges an accent into its letter. */
  #findLeadGlyph(first: number, end: number): number {
    const { code, flags } = this.#model.glyphs;
    const isDropped = (glyph: number): boolean =>
      code[glyph] === SPACE || !isShown(flags[glyph]) || ACCENTS.has(String.fromCodePoint(code[glyph]));
    let glyph = first;
    while (glyph + 1 < end && isDropped(glyph)) glyph++;
    return glyph;
  }

  /** `end`, moved back over spaces. */
  #trimEnd(end: number): number {
    return this.#model.glyphs.code.subarray(0, end).findLastIndex((code) => code !== SPACE) + 1;
  }

  /** Keeps the glyphs of each formula in one phrase, with the words beside it. */
  joinGlyphs({ nodes }: TextLine): void {
    markJoins(nodes, this.result.joins);
    if (nodes.some(hasPartsInFormula)) separateParts(nodes, this.result.joins);
  }
}

function markJoins(nodes: readonly MathNode[], joins: Uint8Array): void {
  for (let index = 0; index < nodes.length; index++) {
    const { isInFormula, firstGlyph, endGlyph, x0, size } = nodes[index];
    if (isInFormula) for (let glyph = firstGlyph + 1; glyph < endGlyph; glyph++) joins[glyph] = JOINED;
    if (index === 0) continue;
    const previous = nodes[index - 1];
    const maxGap = isInFormula && previous.isInFormula ? MAX_INLINE_GAP_EM * 0.8 : MAX_JOINED_GAP_EM;
    if ((isInFormula || previous.isInFormula) && x0 - previous.x1 < maxGap * size) joins[firstGlyph] = JOINED;
  }
}

/** Without a space, the fraction 1/2 would read as 12. An accent is drawn before its base and read after it. */
function separateParts(nodes: readonly MathNode[], joins: Uint8Array): void {
  containsNode(nodes.filter(hasPartsInFormula), ({ kind, parts, firstGlyph }) => {
    if (kind === 'accent' && parts[0][0].firstGlyph === firstGlyph + 1) joins[firstGlyph + 1] = UNDER_ACCENT;
    if (kind === 'fraction' || kind === 'array')
      for (const part of parts.slice(1)) if (part.length > 0) joins[part[0].firstGlyph] = FORCED_SPACE;
    return false;
  });
}
