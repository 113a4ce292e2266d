// Finds the lines that are displayed formulas, and joins those that are rows of one.
import { measureOverlapX } from '../../model/box.ts';
import { isSign, MAX_INLINE_GAP_EM } from './inline.ts';
import { joinRows, writeLatex } from './latex.ts';
import { containsNode, createGroup, isOperand, type MathNode } from './node.ts';
import { TIGHT_GAP_EM } from './scanner.ts';

export interface TextLine {
  nodes: MathNode[];
  /** A node that covers the line. */
  bounds: MathNode;
  /** Its linked nodes. */
  runs: MathNode[][];
  hasFormula: boolean;
  /** The words outside its formulas. */
  wordCount: number;
}

export interface DisplayRow {
  line: TextLine;
  /** The line without its equation number. */
  nodes: MathNode[];
  bounds: MathNode;
  /** The equation number without its parentheses; empty if there is none. */
  tag: string;
}

const EQUATION_NUMBER = /^\(((?:[A-Z]+\.?)?\d+(?:[.-]\d+)*\.?[a-z]?|[ivx]+|[A-Z]{1,3}\d?|[∗*†⋆]+)\)$/;
const CAPITALISED_WORD = /^[A-Z](?:[a-z]|[A-Z]{2}|$)/;
const MIN_NUMBER_GAP_EM = 0.8;
const MAX_NUMBER_NODES = 9;
/** A paragraph's first line is indented by less than this. */
const MIN_INDENT_EM = 1.9;
/** The two margins of a centred line differ by less than this. */
const CENTRE_TOLERANCE_EM = 1;
/** The prose that gives a line its column is searched among this many lines before and after it. */
const MAX_CONTEXT_LINES = 14;
const MIN_PROSE_WORDS = 3;
const MAX_WORDS_WITHOUT_VARIABLE = 3;
/** An indented line that is not centred has at most this many words for each node of its formulas. */
const MAX_WORD_RATIO = 0.25;
const MIN_MARGIN_EM = 0.4;
/** The boxes of two lines of a paragraph are about 0.45 ems apart. */
const MIN_DISPLAY_GAP_EM = 0.65;
const LIST_MARKER = /^[•∙–]|^\(?(?:\d+|[a-z]|[ivx]+)[.)]/;
/** The rows of one display are closer than this, and separate displays are further apart. */
const MAX_ROW_GAP_EM = 0.9;
const MAX_CONTINUED_ROW_GAP_EM = 2.2;

const isProse = ({ wordCount }: TextLine): boolean => wordCount >= MIN_PROSE_WORDS;

function readTag(nodes: readonly MathNode[]): string {
  return nodes.length > MAX_NUMBER_NODES || !nodes[0]?.text.startsWith('(')
    ? ''
    : (EQUATION_NUMBER.exec(nodes.map(({ text }) => text).join(''))?.[1] ?? '');
}

function splitTag(line: TextLine): DisplayRow {
  let { nodes } = line;
  let tag = readTag(nodes);
  if (tag) return { line, nodes: [], bounds: line.bounds, tag };
  const isApart = (index: number): boolean =>
    index > 0 && index < nodes.length && nodes[index].x0 - nodes[index - 1].x1 > MIN_NUMBER_GAP_EM * nodes[index].size;
  const start = nodes.findLastIndex(({ text }) => text === '(');
  const end = nodes.findIndex(({ text }) => text === ')') + 1;
  // Word sets a formula's own brackets and signs in the math font, and its number in the text font.
  const isInOtherFont =
    start > 0 &&
    !nodes[start].isMath &&
    nodes[start].x0 - nodes[start - 1].x1 > TIGHT_GAP_EM * nodes[start].size &&
    nodes.some(({ text, isMath, alphabet }) => text === '=' && isMath && alphabet === 'roman');
  tag = isApart(start) || isInOtherFont ? readTag(nodes.slice(start)) : '';
  if (tag) nodes = nodes.slice(0, start);
  else if (isApart(end)) {
    tag = readTag(nodes.slice(0, end));
    if (tag) nodes = nodes.slice(end);
  }
  return { line, nodes, bounds: tag ? createGroup('symbol', '', nodes, line.bounds.axis) : line.bounds, tag };
}

/** The distances in ems from `row` to the two margins of the prose around it; null if there is no such prose. */
function measureMargins(row: DisplayRow, index: number, lines: readonly TextLine[]): number[] | null {
  const { bounds } = row;
  let [left, right] = [Infinity, -Infinity];
  for (const step of [-1, 1]) {
    let count = 0;
    for (let i = index + step; count < 3 && Math.abs(i - index) <= MAX_CONTEXT_LINES && lines[i]; i += step) {
      const other = lines[i].bounds;
      if (!isProse(lines[i]) || other.x0 > bounds.x1) continue;
      if ((other.axis - bounds.axis) * step < 0) break;
      if (measureOverlapX(other, bounds) > 0) count++;
      left = Math.min(left, other.x0);
      right = Math.max(right, other.x1);
    }
  }
  return left === Infinity ? null : [(bounds.x0 - left) / bounds.size, (right - bounds.x1) / bounds.size];
}

/** True if `row` has a formula, or a sign or a subscript that a line by itself is enough to make one. */
function hasMathematics({ line, nodes }: DisplayRow, hasMathFont: boolean): boolean {
  if (nodes.length < 2 && nodes[0].kind === 'symbol' && !nodes[0].hasScripts) return false;
  if (!containsNode(nodes, isOperand)) return false;
  // Code takes its braces and backslashes from a math font.
  if (nodes.some(({ alphabet }) => alphabet === 'monospace') && !containsNode(nodes, ({ role }) => role === 'variable'))
    return false;
  if (line.hasFormula) return true;
  if (!hasMathFont || line.wordCount > MAX_WORDS_WITHOUT_VARIABLE) return false;
  const isSymbol = ({ isMath, text, subscript }: MathNode): boolean =>
    isMath || subscript.length > 0 || (line.wordCount === 0 && '=+,'.includes(text || ' '));
  return containsNode(nodes, isSymbol);
}

const startsWithListMarker = ({ nodes }: DisplayRow): boolean =>
  !nodes[0].isInFormula &&
  LIST_MARKER.test(
    nodes
      .slice(0, 3)
      .map(({ text }) => text)
      .join(''),
  );

/** The labels of a figure are letters with scripts, and nothing joins them. */
const hasStructure = ({ role, kind }: MathNode): boolean =>
  kind === 'fraction' || kind === 'array' || ['relation', 'operator', 'large', 'open'].includes(role);

/** A centred title that mentions a symbol starts with a capitalised word, and states no relation. */
const isTitle = ({ line, nodes, tag }: DisplayRow): boolean =>
  tag === '' &&
  line.wordCount > 0 &&
  (line.wordCount > 1 || !nodes.some(hasStructure)) &&
  nodes[0].role === 'word' &&
  !nodes[0].isInFormula &&
  CAPITALISED_WORD.test(nodes[0].text) &&
  !nodes.some(({ role, kind }) => role === 'relation' || role === 'large' || kind === 'fraction');

/** True if `row`, which is `lines[index]`, is set apart from the prose of its column. */
function isDisplayed(row: DisplayRow, index: number, lines: readonly TextLine[]): boolean {
  const { line, nodes, bounds, tag } = row;
  const { wordCount } = line;
  const mathCount = nodes.filter((node) => node.isInFormula).length;
  if (wordCount > mathCount && mathCount > 0 && !nodes.some(({ kind }) => kind === 'fraction')) return false;
  if (isTitle(row)) return false;
  const margins = measureMargins(row, index, lines);
  if (margins === null) return mathCount > 0 && wordCount <= (tag ? MAX_WORDS_WITHOUT_VARIABLE : 1);
  if (mathCount > 0 && tag && bounds.x0 === line.bounds.x0) return wordCount <= mathCount;
  if (startsWithListMarker(row)) return false;
  const [left, right] = margins;
  const above = lines[index - 1]?.bounds;
  const gapAbove = above && above.axis < bounds.axis ? (bounds.top - above.bottom) / bounds.size : Infinity;
  const isCentred = left > MIN_MARGIN_EM && Math.abs(left - right) < CENTRE_TOLERANCE_EM;
  if (isCentred && left > MIN_INDENT_EM && gapAbove > MIN_DISPLAY_GAP_EM) return true;
  if (mathCount === 0 || !nodes.some(hasStructure)) return tag !== '';
  if (wordCount === 0 && mathCount > 2 && gapAbove > MIN_DISPLAY_GAP_EM) {
    const next = lines[index + 1];
    const isContinued = next !== undefined && isSign(next.nodes[0]) && !isProse(next);
    if (left > MIN_MARGIN_EM || isContinued || (right < 0 && gapAbove > 2 * MIN_DISPLAY_GAP_EM)) return true;
  }
  const startsWithWord = nodes[0].role === 'word' && nodes[0].text.length > 1 && !nodes[0].isInFormula;
  if (left <= MIN_INDENT_EM || startsWithWord || wordCount > MAX_WORD_RATIO * mathCount) return false;
  // Otherwise it may be a wrapped line of a list item.
  return (
    gapAbove > MIN_DISPLAY_GAP_EM ||
    !isProse(lines[index - 1]) ||
    bounds.x0 - above.x0 > 2 * MIN_INDENT_EM * bounds.size
  );
}

function continuesDisplay(rows: readonly DisplayRow[], row: DisplayRow): boolean {
  const above = rows.findLast(({ nodes }) => nodes.length > 0) ?? rows[0];
  const { size, top, axis } = row.bounds;
  const gap = (top - above.bounds.bottom) / size;
  if (axis < above.bounds.top - 4 * size) return false;
  if (row.nodes.length === 0 || above.nodes.length === 0) return gap < 0.4;
  if (isSign(row.nodes[0]) || isSign(above.nodes[above.nodes.length - 1])) return gap < MAX_CONTINUED_ROW_GAP_EM;
  const isAligned = (a: MathNode, b: MathNode): boolean => Math.abs(a.x0 - b.x0) < 0.05 * size;
  const findRelations = ({ nodes }: DisplayRow): MathNode[] =>
    nodes.filter(({ role }) => role === 'relation').slice(0, 3);
  const sharesColumn =
    isAligned(row.bounds, above.bounds) ||
    findRelations(row).some((own) => findRelations(above).some((other) => isAligned(own, other)));
  return gap < (sharesColumn ? MAX_CONTINUED_ROW_GAP_EM : MAX_ROW_GAP_EM);
}

/** A prefilter: true if `lines[index]` has several words, and has no formula or is flush with a line of prose. */
function startsAsProse(lines: readonly TextLine[], index: number): boolean {
  const { wordCount, hasFormula, bounds } = lines[index];
  if (wordCount <= MAX_WORDS_WITHOUT_VARIABLE) return false;
  const above = index > 0 ? lines[index - 1] : null;
  return !hasFormula || (above !== null && isProse(above) && Math.abs(above.bounds.x0 - bounds.x0) < 0.1 * bounds.size);
}

/** The displayed formulas among `lines`, each as its rows. A row may hold only an equation number. */
export function findDisplays(lines: readonly TextLine[], hasMathFont: boolean): DisplayRow[][] {
  const displays: DisplayRow[][] = [];
  let open: DisplayRow[] | null = null;
  for (let index = 0; index < lines.length; index++) {
    if (startsAsProse(lines, index)) {
      open = null;
      continue;
    }
    const row = splitTag(lines[index]);
    const continues: boolean = open !== null && continuesDisplay(open, row);
    const isMathOnly = row.line.hasFormula && row.line.wordCount === 0;
    if (
      row.nodes.length > 0 &&
      !(continues && isMathOnly && open?.[0].nodes.length) &&
      !(hasMathematics(row, hasMathFont) && isDisplayed(row, index, lines))
    )
      open = null;
    else if (open && continues) open.push(row);
    else {
      open = [row];
      displays.push(open);
    }
  }
  return displays.filter((rows) => rows.some(({ nodes }) => nodes.length > 0));
}

/** The log-odds that `rows` are a formula, as opposed to the rows of a table or the labels of a figure. */
export function scoreDisplay(rows: readonly DisplayRow[]): number {
  const cells = rows.flatMap(({ nodes }) => {
    const starts = nodes.flatMap((node, i) =>
      i === 0 || node.x0 - nodes[i - 1].x1 > MAX_INLINE_GAP_EM * node.size ? [i] : [],
    );
    return starts.map((start, i) => nodes.slice(start, starts[i + 1]));
  });
  const equationCount = cells.filter((cell) => cell.some(({ role }) => role === 'relation')).length;
  const isNumbered = rows.some(({ tag, nodes }) => tag !== '' && nodes.length > 0);
  if (isNumbered && equationCount > 0) return 6;
  if (cells.length > 3 * Math.max(equationCount, rows.length / 2) + 1) return -1;
  return equationCount > 0 || cells.length === 1 ? 2 : 1;
}

const writeTag = (tag: string): string => (tag ? ` \\tag{${tag.replace(/[∗⋆]/g, '*')}}` : '');

export function writeDisplay(allRows: readonly DisplayRow[]): string {
  const rows = allRows.filter(({ nodes }) => nodes.length > 0);
  const tags = rows.map(({ tag }) => tag);
  for (const { nodes, tag, bounds } of allRows) {
    if (nodes.length > 0) continue;
    const distances = rows.map((row, i) => (tags[i] ? Infinity : Math.abs(row.bounds.axis - bounds.axis)));
    const nearest = distances.indexOf(Math.min(...distances));
    tags[nearest] = tags[nearest] ? `${tags[nearest]}, ${tag}` : tag;
  }
  if (rows.length === 1) return writeLatex(rows[0].nodes) + writeTag(tags[0]);
  const written = rows.map(({ nodes }) => {
    const relation = nodes.findIndex(({ role, isGrown }) => role === 'relation' || isGrown);
    const split = nodes[relation]?.role === 'relation' && nodes[0].role !== 'operator' ? relation : 0;
    return `${writeLatex(nodes.slice(0, split))} & ${writeLatex(nodes.slice(split))}`.trimStart();
  });
  const ownTags = tags.filter(Boolean);
  if (ownTags.length > 1)
    return `\\begin{align*} ${joinRows(written.map((row, i) => row + writeTag(tags[i])))} \\end{align*}`;
  return `\\begin{aligned} ${joinRows(written)} \\end{aligned}${writeTag(ownTags[0] ?? '')}`;
}
