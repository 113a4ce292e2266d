// Splits nodes into rows, and attaches each row's scripts to their bases.
import { isCentredOnAxis, MathNode, SCRIPT_SIZE_RATIO } from './node.ts';

/** Nodes whose axes are closer than this stand in one row. A subscript's axis is 0.2 ems or more below its base's. */
const SAME_AXIS_EM = 0.125;
/** A script's axis is within this of the box of its base. */
const MAX_SCRIPT_DISTANCE_EM = 0.55;
const MAX_SCRIPT_GAP_EM = 0.5;
/** Scripts nested more deeply than this are read as one row. */
const MAX_SCRIPT_DEPTH = 8;

const isLarger = (node: MathNode, reference: MathNode): boolean =>
  node.size * SCRIPT_SIZE_RATIO > reference.size && !isCentredOnAxis(node);

const isOnAxis = (node: MathNode, reference: MathNode): boolean =>
  Math.abs(node.axis - reference.axis) < SAME_AXIS_EM * Math.max(reference.size, node.size * SCRIPT_SIZE_RATIO);

const measureAxisDistance = ({ axis }: MathNode, other: MathNode): number =>
  Math.max(other.top - axis, axis - other.bottom);

/** `nodes` are in drawing order. A row ends where the pen goes back or leaves its axis for more than a script. */
export function splitRows(nodes: readonly MathNode[]): MathNode[][] {
  const rows: MathNode[][] = [];
  let row: MathNode[] = [];
  let reference = nodes[0];
  let base = nodes[0];
  let right = 0;
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    const em = Math.max(reference.size, node.size);
    const isLevel = isOnAxis(node, reference);
    let continues = false;
    if (row.length > 0 && isLevel) continues = node.x0 > base.x0 - 0.5 * em;
    else if (row.length > 0) {
      const last = row[row.length - 1];
      const isSmaller = node.size < SCRIPT_SIZE_RATIO * em || isCentredOnAxis(node);
      const distance = Math.min(measureAxisDistance(node, base), measureAxisDistance(node, last));
      const isNear = distance < (isSmaller ? MAX_SCRIPT_DISTANCE_EM : 0.3) * em;
      continues = node.x0 > base.x0 + 0.05 * em && node.x0 < right + 1.5 * em && isNear;
      if (continues && !isSmaller && node.x0 < right - 0.4 * em && !isCentredOnAxis(base)) continues = false;
    }
    if (!continues) {
      row = [];
      rows.push(row);
      right = node.x1;
    }
    if (!continues || isLarger(node, reference)) reference = node;
    if (isLevel || reference === node) base = node;
    right = Math.max(right, node.x1);
    row.push(node);
  }
  return rows;
}

function findReference(nodes: readonly MathNode[]): MathNode {
  let reference = nodes[0];
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    const replacesOperator = isCentredOnAxis(reference) && !isCentredOnAxis(node) && isOnAxis(node, reference);
    // The size of a fraction is that of its parts, so its own scripts may be as large.
    if (isLarger(node, reference) || (replacesOperator && node.kind !== 'fraction')) reference = node;
  }
  return reference;
}

function createEmptyBase(script: MathNode, { axis, size }: MathNode): MathNode {
  return new MathNode('ordinary', '', script.x0, script.x0, axis, size, script.firstGlyph);
}

/** Attaches `scripts`, which follow `row` in drawing order, to its last node. */
function attachScripts(row: MathNode[], scripts: readonly MathNode[], reference: MathNode, depth: number): void {
  // Each group is one subscript or superscript, with its own scripts.
  const groups: MathNode[][] = [];
  let lead = scripts[0];
  for (const node of scripts) {
    const group = groups.at(-1);
    const isOtherSide = node.axis < reference.axis !== lead.axis < reference.axis;
    const goesBack = group !== undefined && node.x0 < lead.x0 + 0.1 * lead.size;
    const isNested = node.size < SCRIPT_SIZE_RATIO * lead.size && !goesBack;
    if (group && (!isOtherSide || isNested)) group.push(node);
    else groups.push([node]);
    if (groups.at(-1) !== group || (!isNested && isOnAxis(node, lead))) lead = node;
  }
  let previous: MathNode[] | null = null;
  for (const group of groups) {
    const [first] = group;
    const side = first.axis < reference.axis ? 'superscript' : 'subscript';
    let base = row.at(-1);
    const isStaggered = previous !== null && first.x0 > previous[previous.length - 1].x1 - 0.1 * first.size;
    const isDetached = base !== undefined && first.x0 - base.x1 > MAX_SCRIPT_GAP_EM * 0.55 * reference.size;
    const isPrescript = isDetached && previous === null && base?.role !== 'large' && base?.isGrown === false;
    const followsSign = base?.role === 'relation' || base?.role === 'operator' || base?.role === 'punctuation';
    const isSpacedFromSign = followsSign && previous === null && first.x0 - (base?.x1 ?? 0) > 0.14 * reference.size;
    if (
      !base ||
      base[side].length > 0 ||
      (isStaggered && side === 'subscript' && base.role !== 'large') ||
      isPrescript ||
      isSpacedFromSign
    ) {
      base = createEmptyBase(first, reference);
      row.push(base);
    }
    base[side] = parseRow(group, depth + 1);
    for (const node of base[side]) base.include(node);
    previous = base[side];
  }
}

/** True if all `nodes` have the same axis, as in a line of prose, so that none is a script. */
function isLevelRow(nodes: readonly MathNode[]): boolean {
  for (let i = 1; i < nodes.length; i++) if (nodes[i].axis !== nodes[0].axis) return false;
  return true;
}

/** The index of the first of `nodes` from `from` on that is a base, or that is a script if `findsBase` is false. */
function findBoundary(
  nodes: readonly MathNode[],
  from: number,
  reference: MathNode,
  depth: number,
  findsBase: boolean,
): number {
  for (let i = from; i < nodes.length; i++) {
    const node = nodes[i];
    // A script of a script may come back to the axis, and a symbol in the full size is no script.
    const isNested = findsBase && node.size < SCRIPT_SIZE_RATIO * nodes[from - 1].size && node.kind !== 'fraction';
    const isFullSize = depth === 0 && node.size > SCRIPT_SIZE_RATIO * reference.size && !isCentredOnAxis(node);
    const isBase = isOnAxis(node, reference)
      ? !isNested
      : isFullSize && reference.kind !== 'fraction' && Math.abs(node.axis - reference.axis) < 0.2 * node.size;
    if ((isBase || node === reference) === findsBase) return i;
  }
  return nodes.length;
}

/** The nodes of one row that stand on its axis, with the others attached to them as scripts. */
export function parseRow(nodes: MathNode[], depth = 0): MathNode[] {
  if (nodes.length < 2 || depth > MAX_SCRIPT_DEPTH || isLevelRow(nodes)) return nodes;
  const reference = findReference(nodes);
  let start = findBoundary(nodes, 0, reference, depth, false);
  const row = nodes.slice(0, start);
  while (start < nodes.length) {
    const end = findBoundary(nodes, start + 1, reference, depth, true);
    attachScripts(row, nodes.slice(start, end), reference, depth);
    start = findBoundary(nodes, end + 1, reference, depth, false);
    appendRange(row, nodes, end, start);
  }
  return row;
}

function appendRange(row: MathNode[], nodes: readonly MathNode[], start: number, end: number): void {
  for (let i = start; i < end; i++) row.push(nodes[i]);
}
