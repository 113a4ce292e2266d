// Recognizes the formulas of a page from its glyphs and rules. `text/formula-loader.ts` loads this on demand.
import { isUnspaced } from '../../model/characters.ts';
import type { PageFormulas, SourcedFormula } from '../../model/formula.ts';
import type { Frame } from '../../model/frame.ts';
import type { PageModel, Run } from '../../model/page.ts';
import { FormulaCollector } from './collector.ts';
import { findDisplays, type TextLine } from './display.ts';
import { continuesAcrossLines, isFormula, type MathStyle, mayBeInFormula, splitRuns, trimRun } from './inline.ts';
import { createGroup, findMostFrequent, type MathNode } from './node.ts';
import { reorderSymbols, reorderWordSymbols } from './reorder.ts';
import { parseRow, splitRows } from './rows.ts';
import { attachRules, findRules } from './rules.ts';
import { scanSymbols } from './scanner.ts';
import { groupNodes } from './structure.ts';

export { alignHangingGlyphs } from './glyph-bounds.ts';

/** The frame that most of the page's glyphs are in. */
function findMainFrame({ runs }: PageModel): Frame {
  if (runs.every(({ frame }) => frame === runs[0].frame)) return runs[0].frame;
  const counts = new Map<Frame, number>();
  for (const { frame, first, end } of runs) counts.set(frame, (counts.get(frame) ?? 0) + end - first);
  return findMostFrequent(counts);
}

const isMathItalic = ({ role, alphabet, text }: MathNode): boolean =>
  role === 'variable' && alphabet === 'italic' && text >= 'A' && text <= 'z';

/** Sets `isInFormula` on the nodes of each run that is a formula, and returns whether there is one. */
function markFormulas(runs: readonly MathNode[][], style: MathStyle): boolean {
  let hasFormula = false;
  for (let i = 0; i < runs.length; i++) {
    const run = runs[i];
    if (!isFormula(trimRun(run), style)) continue;
    for (let j = 0; j < run.length; j++) run[j].isInFormula = true;
    hasFormula = true;
  }
  return hasFormula;
}

function countProseWords(nodes: readonly MathNode[]): number {
  let wordCount = 0;
  for (let i = 0; i < nodes.length; i++) {
    const { role, text, isInFormula } = nodes[i];
    if (role === 'word' && text.length > 1 && !isInFormula)
      wordCount += isUnspaced(text.charCodeAt(0)) ? text.length >> 1 : 1;
  }
  return wordCount;
}

function hasCandidate(nodes: readonly MathNode[], style: MathStyle): boolean {
  for (let i = 0; i < nodes.length; i++) if (mayBeInFormula(nodes[i], style)) return true;
  return false;
}

/** `previous` is the last node of the row before, after which a formula may go on. */
function createLine(row: MathNode[], previous: MathNode | undefined, style: MathStyle): TextLine {
  const nodes = parseRow(row);
  const isPlain = !(previous && mayBeInFormula(previous, style)) && !hasCandidate(nodes, style);
  const runs = isPlain ? [] : splitRuns(nodes, style);
  const hasFormula = markFormulas(runs, style);
  const bounds = createGroup('symbol', '', nodes, nodes[0].axis);
  return { nodes, bounds, runs, hasFormula, wordCount: countProseWords(nodes) };
}

/** True if `line` is the next line of the paragraph that `above` is in, or the first line of the next column. */
const wrapsFrom = ({ bounds: above }: TextLine, { bounds: line }: TextLine): boolean =>
  line.axis > above.axis
    ? line.top - above.bottom < 1.5 * line.size && line.x0 < above.x0 + 3 * line.size
    : line.x0 > above.x1;

const isInWordMathFont = ({ style: { font } }: Run): boolean =>
  font.math === 'unicode' && font.name.startsWith('Cambria');

/** A formula replaces a range of glyphs. False if one of `movedNodes`, which it lacks, was drawn in that of `nodes`. */
function ownsGlyphRange(nodes: readonly MathNode[], movedNodes: readonly MathNode[]): boolean {
  const { firstGlyph, endGlyph } = createGroup('symbol', '', nodes, 0);
  return movedNodes.every((node) => node.endGlyph <= firstGlyph || node.firstGlyph >= endGlyph || nodes.includes(node));
}

export function recognizeFormulas(model: PageModel, sourced: readonly SourcedFormula[]): PageFormulas {
  const frame = findMainFrame(model);
  const runs = model.runs.filter((run) => run.frame === frame);
  const hasSymbolFont = runs.some((run) => run.style.font.math === 'symbol');
  const symbols = scanSymbols(model, runs, hasSymbolFont);
  const style: MathStyle = {
    hasMathFont: model.runs.some(({ style: { font } }) => font.math && font.math !== 'symbol'),
    usesTextItalic: !symbols.some(isMathItalic),
  };
  if (runs.some(isInWordMathFont)) reorderWordSymbols(symbols);
  const rules = findRules(model, frame);
  const isReordered = new Uint8Array(model.glyphs.count);
  const ordered = hasSymbolFont ? reorderSymbols(symbols, rules, isReordered) : symbols;
  const rows = splitRows(groupNodes(attachRules(ordered, rules)));
  const lines = rows.map((row, index) => createLine(row, index > 0 ? rows[index - 1].at(-1) : undefined, style));
  const collector = new FormulaCollector(model, frame, symbols);
  const movedNodes = hasSymbolFont
    ? lines.flatMap(({ nodes }) => nodes.filter((node) => isReordered[node.firstGlyph]))
    : [];
  const displays = findDisplays(lines, style.hasMathFont).filter(
    (display) =>
      movedNodes.length === 0 ||
      ownsGlyphRange(
        display.flatMap(({ line }) => line.nodes),
        movedNodes,
      ),
  );
  const displayedLines = new Set(displays.flat().map(({ line }) => line));
  for (const display of displays) collector.addDisplay(display);
  // A displayed line is also read as inline formulas, which apply if a table takes its text.
  let carried: MathNode[] = [];
  lines.forEach((line, index) => {
    const next = lines[index + 1];
    if (line.hasFormula && !(hasSymbolFont && line.nodes.some(({ firstGlyph }) => isReordered[firstGlyph])))
      collector.joinGlyphs(line);
    line.runs.forEach((own, runIndex) => {
      const run = carried.length > 0 ? carried.concat(own) : own;
      const isOpen =
        runIndex === line.runs.length - 1 &&
        next?.runs.length > 0 &&
        !displayedLines.has(line) &&
        !displayedLines.has(next) &&
        wrapsFrom(line, next) &&
        continuesAcrossLines(run, next.runs[0], style);
      carried = isOpen ? run : [];
      if (isOpen || (run === own && !run[0].isInFormula)) return;
      const trimmed = trimRun(run);
      if (movedNodes.length > 0 && !ownsGlyphRange(run, movedNodes)) return;
      if (run === own || isFormula(trimmed, style)) collector.addInline(trimmed);
    });
  });
  if (sourced.length > 0) collector.addSourced(sourced);
  return collector.result;
}
