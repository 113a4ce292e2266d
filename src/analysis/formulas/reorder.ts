// Puts the symbols of word processors' equations in the order that TeX draws them. Equation Editor and MathType draw a
// formula font by font. Word draws limits after the operand, and an accent after the scripts of its base.
import { type Box, computeEnclosingBox, measureOverlapX, measureOverlapY } from '../../model/box.ts';
import { createGroup, type MathNode, SCRIPT_SIZE_RATIO } from './node.ts';
import { splitRows } from './rows.ts';

const MAX_CLUSTER_SYMBOLS = 300;
/** The rows of one formula are this close: a numerator and its denominator, or a sign and its operands. */
const MAX_ROW_GAP_EM = 0.9;
const MAX_SIDE_GAP_EM = 4;
/** From a fraction bar or an operator to the box of a part or a limit. */
const MAX_BAR_GAP_EM = 0.5;
const MIN_PROSE_WORDS = 3;
/** The rows of an array are further apart than this. */
const MIN_ROW_PITCH_EM = 0.8;
/** Word's limits start at most this far left of their operator, and lie within this of its axis. */
const MAX_LIMIT_DISTANCE_EM = 2.5;
const MAX_SCRIPT_COUNT = 8;

const isProse = (row: readonly MathNode[]): boolean =>
  row.filter(({ role, text }) => role === 'word' && text.length > 2).length >= MIN_PROSE_WORDS;

/** True if a symbol is drawn to the left of the one before it on the same axis, or between two earlier ones. */
function isScrambled(rows: readonly MathNode[][]): boolean {
  return rows.some((row, index) => {
    const [node] = row;
    const isLevel = (other: MathNode): boolean => Math.abs(other.axis - node.axis) < 0.15 * node.size;
    return rows.slice(0, index).some((earlier) => earlier.some((other) => isLevel(other) && other.x0 > node.x1));
  });
}

/** Left to right, with each superscript whole before the subscript under it. */
function sortRow(symbols: readonly MathNode[]): MathNode[] {
  const sorted = symbols.toSorted((a, b) => a.x0 - b.x0);
  const result: MathNode[] = [];
  for (let i = 0; i < sorted.length;) {
    const base = sorted[i++];
    const scripts: MathNode[] = [];
    while (i < sorted.length && sorted[i].size < SCRIPT_SIZE_RATIO * base.size) scripts.push(sorted[i++]);
    result.push(base, ...scripts.sort((a, b) => Number(a.axis > base.axis) - Number(b.axis > base.axis)));
  }
  return result;
}

/** `symbols` by row, from the top. A script goes with the nearest row. */
function groupByRow(symbols: readonly MathNode[]): MathNode[][] {
  const { size } = createGroup('symbol', '', symbols, 0);
  const axes: number[] = [];
  for (const { axis } of symbols.filter((node) => node.size > SCRIPT_SIZE_RATIO * size).sort((a, b) => a.axis - b.axis))
    if (axes.length === 0 || axis - axes[axes.length - 1] > MIN_ROW_PITCH_EM * size) axes.push(axis);
  const rows = axes.map((): MathNode[] => []);
  for (const node of symbols) {
    const distances = axes.map((axis) => Math.abs(axis - node.axis));
    rows[distances.indexOf(Math.min(...distances))]?.push(node);
  }
  return rows;
}

/** The first grown delimiter of `symbols` that none of `bars` spans, what it encloses, and its partner, if any. */
function findEnclosure(symbols: readonly MathNode[], bars: readonly Box[]): MathNode[][] | null {
  const delimiters = symbols.filter(({ isGrown }) => isGrown).sort((a, b) => a.x0 - b.x0);
  const open = delimiters.find((node) => node.role === 'open' && !bars.some((bar) => measureOverlapX(node, bar) > 0));
  if (!open) return null;
  const close = delimiters.find(
    ({ role, x0, top, size }) => role === 'close' && x0 > open.x0 && Math.abs(top - open.top) < 0.15 * size,
  );
  const content = symbols.filter(
    ({ centre, axis }) => centre > open.x1 && centre < (close?.x0 ?? Infinity) && axis > open.top && axis < open.bottom,
  );
  return content.length > 0 ? [[open], content, close ? [close] : []] : null;
}

/** Splits `symbols` at a pair of delimiters, the widest fraction bar or an operator with limits, and orders each part. */
function sortSymbols(symbols: readonly MathNode[], rules: readonly Box[]): MathNode[] {
  const sortAround = (x: number, ...middle: MathNode[][]): MathNode[] => {
    const taken = new Set(middle.flat());
    const rest = symbols.filter((node) => !taken.has(node));
    const parts = [rest.filter((node) => node.centre < x), ...middle, rest.filter((node) => node.centre >= x)];
    return parts.flatMap((part) => (part.length < 2 ? part : sortSymbols(part, rules)));
  };
  const findSpanned = (rule: Box, isAbove: boolean, nodes = symbols): MathNode[] =>
    nodes.filter(({ centre, axis }) => centre > rule.x0 && centre < rule.x1 && axis < rule.top === isAbove);
  const findBars = (nodes: readonly MathNode[]): Box[] =>
    rules.filter((rule) => findSpanned(rule, true, nodes).length > 0 && findSpanned(rule, false, nodes).length > 0);
  const bars = findBars(symbols);
  const enclosure = findEnclosure(symbols, bars);
  if (enclosure) {
    const [open, content, close] = enclosure;
    const isOneRow = findBars(content).length > 0 || content.some(({ role }) => role === 'large');
    return sortAround(open[0].centre, open, ...(isOneRow ? [content] : groupByRow(content)), close);
  }
  if (bars.length > 0) return sortAround(bars[0].x0, findSpanned(bars[0], true), findSpanned(bars[0], false));
  for (const operator of symbols.filter(({ role }) => role === 'large')) {
    const near = symbols.filter((node) => node !== operator && measureOverlapX(node, operator) > -0.6 * node.size);
    const above = near.filter(({ axis }) => axis < operator.top);
    const below = near.filter(({ axis }) => axis > operator.bottom);
    if (above.length + below.length > 0) return sortAround(operator.centre, above, [operator], below);
  }
  return sortRow(symbols);
}

/** True if neighbours in `sorted` are relations over each other, so that it has interleaved several lines. */
const hasCollision = (sorted: readonly MathNode[]): boolean =>
  sorted.some((node, index) => {
    const last = sorted[index - 1];
    if (!last || node.role !== 'relation' || last.role !== 'relation') return false;
    return measureOverlapX(node, last) > 0 && Math.abs(node.axis - last.axis) > node.size;
  });

/** Rows that are drawn one after the other, and lie close together. */
interface Cluster {
  rows: MathNode[][];
  bounds: MathNode;
  symbolCount: number;
  hasProse: boolean;
}

/** Prose joins only what is on its own line. */
function mayMerge(last: Cluster, { bounds, symbolCount, hasProse }: Cluster): boolean {
  const maxGap = last.hasProse && hasProse ? -0.3 : last.hasProse || hasProse ? 0 : MAX_ROW_GAP_EM;
  return (
    last.symbolCount + symbolCount <= MAX_CLUSTER_SYMBOLS &&
    measureOverlapY(last.bounds, bounds) > -maxGap * bounds.size &&
    measureOverlapX(last.bounds, bounds) > -(last.hasProse && hasProse ? 1 : MAX_SIDE_GAP_EM) * bounds.size
  );
}

function findClusters(symbols: readonly MathNode[]): Cluster[] {
  const clusters: Cluster[] = [];
  for (const row of splitRows(symbols)) {
    const bounds = createGroup('symbol', '', row, 0);
    let cluster: Cluster = { rows: [row], bounds, symbolCount: row.length, hasProse: isProse(row) };
    // A row may bridge the gap between two earlier clusters.
    for (let last = clusters.at(-1); last && mayMerge(last, cluster); last = clusters.at(-1)) {
      last.rows.push(...cluster.rows);
      last.bounds.include(cluster.bounds);
      last.symbolCount += cluster.symbolCount;
      last.hasProse ||= cluster.hasProse;
      cluster = last;
      clusters.pop();
    }
    clusters.push(cluster);
  }
  return clusters;
}

/** Splits `symbols` at each horizontal gap that no fraction bar or operator with limits bridges. */
function splitLines(symbols: readonly MathNode[], rules: readonly Box[]): MathNode[][] {
  const lines: MathNode[][] = [];
  const ranges = symbols.map((node) => {
    const distance = MAX_BAR_GAP_EM * node.size;
    const padding = node.role === 'large' ? distance : 0;
    const bars = rules.filter((rule) => measureOverlapX(rule, node) > 0 && measureOverlapY(rule, node) > -distance);
    const { top, bottom } = computeEnclosingBox([node, ...bars]);
    return { node, top: top - padding, bottom: bottom + padding };
  });
  let bottom = -Infinity;
  for (const range of ranges.sort((a, b) => a.top - b.top)) {
    if (range.top > bottom) lines.push([]);
    lines[lines.length - 1].push(range.node);
    bottom = Math.max(bottom, range.bottom);
  }
  return lines;
}

/** `symbols` with each cluster that is drawn out of order sorted. Their glyphs are set in `isReordered`. */
export function reorderSymbols(symbols: MathNode[], rules: readonly Box[], isReordered: Uint8Array): MathNode[] {
  return findClusters(symbols).flatMap(({ rows, bounds }) => {
    const members = rows.flat();
    if (!members.some(({ isMath }) => isMath) || !isScrambled(rows)) return members;
    for (const member of members) isReordered.fill(1, member.firstGlyph, member.endGlyph);
    const ownRules = rules.filter((rule) => measureOverlapX(rule, bounds) > 0 && measureOverlapY(rule, bounds) >= 0);
    const sorted = splitLines(members, ownRules).flatMap((line) => sortSymbols(line, ownRules));
    return hasCollision(sorted) ? members : sorted;
  });
}

/** Moves the limits of the operator `symbols[index]` from behind its operand to before it. */
function moveLimits(symbols: MathNode[], index: number): void {
  const { x0, x1, axis, size } = symbols[index];
  const operandX = symbols[index + 1].x0 + 0.1 * size;
  // In TeX's order a limit comes next, which is smaller and starts at the operator.
  if (operandX < x1 || (symbols[index + 1].size < SCRIPT_SIZE_RATIO * size && operandX < x1 + 0.25 * size)) return;
  const end = Math.min(symbols.length, index + MAX_CLUSTER_SYMBOLS);
  for (let from = index + 2, to = index + 1; from < end; from++) {
    const node = symbols[from];
    if (node.centre > operandX) continue;
    const distance = Math.max(x0 - node.x0, Math.abs(node.axis - axis));
    if (node.size > SCRIPT_SIZE_RATIO * size || distance > MAX_LIMIT_DISTANCE_EM * size) return;
    symbols.copyWithin(to + 1, to, from)[to++] = node;
  }
}

/** Moves the accent `symbols[index]` from behind the scripts of its base to before them. */
function moveAccent(symbols: MathNode[], index: number): void {
  const accent = symbols[index];
  let to = index;
  while (to > Math.max(1, index - MAX_SCRIPT_COUNT) && symbols[to - 1].size < SCRIPT_SIZE_RATIO * accent.size) to--;
  if (to < index && accent.centre < symbols[to].x0 && accent.centre > symbols[to - 1].x0)
    symbols.copyWithin(to + 1, to, index)[to] = accent;
}

/** Reorders the limits and accents of Word's equations in `symbols`. */
export function reorderWordSymbols(symbols: MathNode[]): void {
  for (let index = 0; index < symbols.length; index++) {
    const { role } = symbols[index];
    if (role === 'accent') moveAccent(symbols, index);
    else if (role === 'large' && index + 2 < symbols.length) moveLimits(symbols, index);
  }
}
