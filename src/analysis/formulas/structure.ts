// The constructs that are drawn without a rule: accents, braces, limits and arrays.
import { attachLimits } from './limits.ts';
import { createGroup, type MathNode, SCRIPT_SIZE_RATIO } from './node.ts';
import { parseRow, splitRows } from './rows.ts';
import { ACCENTS } from './symbols.ts';

/** Array columns are usually 1 em apart. A word space is 0.33, and the space around a relation is 0.28. */
const MIN_COLUMN_GAP_EM = 0.38;
/** Bounds the nodes that one construct scans, which keeps the time linear. */
const MAX_SCANNED_NODES = 600;
const MAX_STACKED_ACCENTS = 4;
const WIDE_ACCENT_EM = 0.65;

function createAccent(accent: MathNode, base: MathNode[]): MathNode {
  const command = ACCENTS.get(accent.text) ?? '';
  const isWide = base.length > 1 || (accent.isMath && accent.x1 - accent.x0 > WIDE_ACCENT_EM * accent.size);
  const wide =
    command === 'bar' ? 'overline' : ['hat', 'tilde', 'check'].includes(command) ? `wide${command}` : command;
  const content = parseNodes(base);
  const group = createGroup('accent', isWide ? wide : command, content, content[0].axis);
  const { x0, x1 } = group;
  group.include(accent);
  group.x0 = x0;
  group.x1 = x1;
  group.parts = [content];
  group.isMath = accent.isMath || content.some((node) => node.isMath);
  if (!group.isMath && content[0].role === 'word') group.role = 'word';
  group.alphabet = content[0].alphabet;
  return group;
}

const getAccentDistance = (accent: MathNode, base: MathNode | undefined): number =>
  base && base.role !== 'accent' && base.axis - accent.axis > -0.6 * base.size && base.top - accent.axis < base.size
    ? Math.max(base.x0 - accent.centre, accent.centre - base.x1) / base.size
    : Infinity;

/** Adds the accent `nodes[index]` with its base to `reversed`. Returns the first index of `nodes` that it used. */
function addAccented(nodes: readonly MathNode[], index: number, reversed: MathNode[]): number {
  const accent = nodes[index];
  const next = reversed.at(-1);
  const isWide = accent.isMath && accent.x1 - accent.x0 > WIDE_ACCENT_EM * accent.size;
  const isCovered = (node: MathNode | undefined): boolean =>
    node !== undefined &&
    isWide &&
    node.centre > accent.x0 &&
    node.x1 < accent.x1 + 0.2 * accent.size &&
    Math.abs(node.axis - accent.axis) < 1.2 * accent.size;
  const before = index > 0 ? getAccentDistance(accent, nodes[index - 1]) : Infinity;
  const after = getAccentDistance(accent, next);
  const base: MathNode[] = [];
  let first = index;
  if (isCovered(next) || (after < 0.15 && after <= before)) {
    do base.push(reversed.pop() as MathNode);
    while (isCovered(reversed.at(-1)));
  } else if (before < 0.15) {
    do base.unshift(nodes[--first]);
    while (first > 0 && isCovered(nodes[first - 1]));
  }
  reversed.push(base.length > 0 ? createAccent(accent, base) : accent);
  return first;
}

/** Pushes `nodes[index]` and those before it on `reversed`, up to an accent. Returns that accent's index, or -1. */
function copyUntilAccent(nodes: readonly MathNode[], index: number, reversed: MathNode[]): number {
  let i = index;
  for (; i >= 0 && nodes[i].role !== 'accent'; i--) reversed.push(nodes[i]);
  return i;
}

/** TeX draws an accent before its base, and other producers after it. */
function attachAccents(nodes: readonly MathNode[]): MathNode[] {
  const reversed: MathNode[] = [];
  let stackedCount = 0;
  for (let i = nodes.length - 1; i >= 0; i--) {
    const index = copyUntilAccent(nodes, i, reversed);
    if (index < 0) break;
    stackedCount = index === i ? stackedCount + 1 : 1;
    i = index;
    if (stackedCount > MAX_STACKED_ACCENTS) reversed.push(nodes[i]);
    else i = addAccented(nodes, i, reversed);
  }
  return reversed.reverse();
}

/** Replaces the four tips of each horizontal brace, and the nodes that it spans, with one node. */
function attachBraces(nodes: MathNode[]): MathNode[] {
  const result: MathNode[] = [];
  for (let i = 0; i < nodes.length; i++) {
    if (nodes[i].text !== '╰' && nodes[i].text !== '╭') {
      result.push(nodes[i]);
      continue;
    }
    const tips = nodes.slice(i, i + 4);
    const shape = tips.map(({ text }) => text).join('');
    const isUnder = shape === '╰╮╭╯';
    const spanned: MathNode[] = [];
    const isSpanned = (node: MathNode | undefined): boolean =>
      node !== undefined &&
      node.centre > tips[0].x0 &&
      node.centre < tips[3].x1 &&
      node.axis < tips[0].top === isUnder &&
      Math.abs(node.axis - tips[0].top) < 2.2 * tips[0].size;
    if (isUnder) while (isSpanned(result.at(-1))) spanned.unshift(result.pop() as MathNode);
    else if (shape === '╭╯╰╮')
      while (isSpanned(nodes[i + 4 + spanned.length])) spanned.push(nodes[i + 4 + spanned.length]);
    if (spanned.length === 0) {
      result.push(nodes[i]);
      continue;
    }
    i += 3 + (isUnder ? 0 : spanned.length);
    const content = parseNodes(spanned);
    const brace = createGroup('accent', isUnder ? 'underbrace' : 'overbrace', content, content[0].axis);
    for (const tip of tips) brace.include(tip);
    brace.parts = [content];
    result.push(brace);
  }
  return result;
}

function parseLimit(limit: MathNode[]): MathNode[] {
  const rows = splitRows(groupNodes(limit));
  return rows.length > 1 ? [createArray(rows, 'stack', limit[0].axis)] : parseRow(rows[0]);
}

/** `delimiters` are the characters on its two sides, with a period for none, or `stack` for the rows of a limit. */
function createArray(unparsedRows: MathNode[][], delimiters: string, axis: number): MathNode {
  const rows = unparsedRows.map((row) => parseRow(row));
  const array = createGroup('array', delimiters, rows.flat(), axis);
  const borders: number[] = [];
  let last: MathNode | null = null;
  for (const node of delimiters === 'stack' ? [] : rows.flat().sort((a, b) => a.x0 - b.x0)) {
    const isBesideSign = [node, last].some((own) => own?.role === 'relation' || own?.role === 'operator');
    if (last && node.x0 - last.x1 > (isBesideSign ? 2 : 1) * MIN_COLUMN_GAP_EM * node.size) borders.push(node.x0);
    if (!last || node.x1 > last.x1) last = node;
  }
  array.columnCount = borders.length + 1;
  array.parts = rows.flatMap((row) => {
    const cells = Array.from({ length: array.columnCount }, (): MathNode[] => []);
    for (const node of row) cells[borders.findLastIndex((border) => border <= node.x0) + 1].push(node);
    return cells;
  });
  return array;
}

/** Like `copyUntilAccent`, up to a grown delimiter that may open an array. */
function copyUntilDelimiter(nodes: readonly MathNode[], index: number, reversed: MathNode[]): number {
  let i = index;
  for (; i >= 0 && !(nodes[i].isGrown && nodes[i].role !== 'close'); i--) reversed.push(nodes[i]);
  return i;
}

/** Replaces each grown delimiter that has several rows beside it, and its closing delimiter, with an array. */
function attachArrays(nodes: MathNode[]): MathNode[] {
  const reversed: MathNode[] = [];
  let index = copyUntilDelimiter(nodes, nodes.length - 1, reversed);
  for (; index >= 0; index = copyUntilDelimiter(nodes, index - 1, reversed))
    reversed.push(takeArray(nodes[index], reversed) ?? nodes[index]);
  return reversed.reverse();
}

/** Some producers draw an array by columns, which gives several `rows` on one axis. */
function mergeLevelRows(rows: readonly MathNode[][]): MathNode[][] {
  const merged: MathNode[][] = [];
  for (const row of rows) {
    const level = merged.find(([first]) => Math.abs(first.axis - row[0].axis) < 0.3 * first.size);
    if (level) level.push(...row);
    else merged.push(row);
  }
  return merged.sort((a, b) => a[0].axis - b[0].axis);
}

/** The index of the first of `content` that returns from a lower row to the axis of `open`, right of all before it. */
function findCasesEnd(content: readonly MathNode[], open: MathNode): number {
  let right = content[0].x1;
  for (let i = 1; i < content.length; i++) {
    const { x0, x1, axis, size } = content[i];
    const isOnAxis = Math.abs(axis - open.axis) < 0.3 * size && size > SCRIPT_SIZE_RATIO * content[0].size;
    if (isOnAxis && x0 >= right && content[i - 1].axis > axis + 0.3 * size) return i;
    right = Math.max(right, x1);
  }
  return content.length;
}

/** Removes the content of the array that `open` starts from the end of `reversed`. Null if it starts none. */
function takeArray(open: MathNode, reversed: MathNode[]): MathNode | null {
  const tolerance = 0.15 * open.size;
  const content: MathNode[] = [];
  let close: MathNode | null = null;
  for (let i = reversed.length - 1; i >= 0 && content.length < MAX_SCANNED_NODES && !close; i--) {
    const node = reversed[i];
    if (node.x0 < open.x1 - 2 * tolerance || node.axis < open.top - tolerance || node.axis > open.bottom + tolerance)
      break;
    if (node.isGrown && Math.abs(node.top - open.top) + Math.abs(node.bottom - open.bottom) < tolerance) close = node;
    else content.push(node);
  }
  if (content.length < 2) return null;
  if (close?.role === 'open') close = null;
  let rows = splitRows(close ? content : content.slice(0, findCasesEnd(content, open)));
  if (!close) {
    // What follows on the delimiter's axis, to the right of every row, is outside the array.
    const end = rows.findIndex((row, index) => index > 0 && row[0].axis < rows[index - 1][0].axis - tolerance);
    if (end > 0) rows.length = end;
    if (open.text !== '{') return null;
  }
  rows = mergeLevelRows(rows);
  if (rows.length < 2) return null;
  reversed.length -= rows.flat().length + (close ? 1 : 0);
  const array = createArray(rows, open.text + (close?.text ?? '.'), open.axis);
  array.include(open);
  if (close) array.include(close);
  const isBinomial = array.text === '()' && rows.length === 2 && array.columnCount === 1;
  const pitch = (rows[1][0].axis - rows[0][0].axis) / array.size;
  if (isBinomial && (array.size < SCRIPT_SIZE_RATIO * open.size || Math.abs(pitch - 1.38) < 0.1)) array.text = 'binom';
  array.size = Math.max(array.size, open.size);
  return array;
}

const [HAS_ACCENT, HAS_BRACE, HAS_GROWN] = [1, 2, 4];

function findConstructs(nodes: readonly MathNode[]): number {
  let flags = 0;
  for (let i = 0; i < nodes.length; i++) {
    const { role, text, isGrown } = nodes[i];
    flags |= role === 'accent' ? HAS_ACCENT : role !== 'word' && text === '╰' ? HAS_BRACE : 0;
    flags |= isGrown ? HAS_GROWN : 0;
  }
  return flags;
}

/** `nodes`, in drawing order, with each construct as one node. */
export function groupNodes(nodes: MathNode[]): MathNode[] {
  if (nodes.length < 2) return nodes;
  const flags = findConstructs(nodes);
  const accented = flags & HAS_ACCENT ? attachAccents(nodes) : nodes;
  const grouped = attachLimits(flags & HAS_BRACE ? attachBraces(accented) : accented, parseLimit);
  return flags & HAS_GROWN ? attachArrays(grouped) : grouped;
}

/** Parses `nodes`, in drawing order, as one row. */
export const parseNodes = (nodes: MathNode[]): MathNode[] => parseRow(groupNodes(nodes));
