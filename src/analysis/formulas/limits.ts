// Attaches the smaller nodes that are centred above and below an operator, a name, a relation or a brace.
import { containsNode, createGroup, isCentredOnAxis, type MathNode, SCRIPT_SIZE_RATIO } from './node.ts';
import { FUNCTION_NAMES } from './symbols.ts';

/** A limit is centred on its operator within this; an integral's slant moves it further. */
const LIMIT_CENTRE_EM = 0.2;
const INTEGRAL_CENTRE_EM = 0.5;
const MAX_LIMIT_GAP_EM = 0.6;
/** `lim sup` and `arg max` are drawn in several nodes. */
const MAX_OPERATOR_NODES = 7;
const MAX_NAME_LENGTH = 10;
const MAX_LIMIT_NODES = 100;
/** A limit's axis is further than this from its operator's. */
const MIN_LIMIT_OFFSET_EM = 0.3;

type LimitParser = (limit: MathNode[]) => MathNode[];

/** The nodes from `start` on, in the direction `step`, that are smaller than `base` and wholly on one side of it. */
function collectLimit(nodes: readonly MathNode[], start: number, step: number, base: MathNode): MathNode[] {
  const limit: MathNode[] = [];
  const first = nodes[start];
  if (first === undefined || Math.abs(first.axis - base.axis) < MIN_LIMIT_OFFSET_EM * base.size) return limit;
  const isAbove = first.axis < base.axis;
  const em = base.size;
  let extent = 0;
  for (let i = start; i >= 0 && i < nodes.length && limit.length < MAX_LIMIT_NODES; i += step) {
    const node = nodes[i];
    const distance = isAbove ? base.top - node.axis : node.axis - base.bottom;
    const isSmall = node.size < SCRIPT_SIZE_RATIO * em || (isCentredOnAxis(node) && limit.length > 0);
    const minDistance = base.role === 'relation' ? -0.2 : base.role === 'large' || limit.length > 0 ? -0.05 : 0.05;
    if (!isSmall || distance < minDistance * em || distance > extent + (MAX_LIMIT_GAP_EM + 0.45) * em) break;
    const last = limit.at(-1);
    if (
      last &&
      Math.max(node.x0 - last.x1, last.x0 - node.x1) > 0.45 * em &&
      Math.abs(node.axis - last.axis) < 0.4 * em
    )
      break;
    extent = Math.max(extent, distance);
    limit.push(node);
  }
  return step < 0 ? limit.reverse() : limit;
}

const measureCentre = (nodes: readonly MathNode[]): number => createGroup('symbol', '', nodes, 0).centre;

function isCentred(limit: readonly MathNode[], centre: number, base: MathNode): boolean {
  const tolerance = '∫∬∭∮'.includes(base.text || ' ') ? INTEGRAL_CENTRE_EM : LIMIT_CENTRE_EM;
  return Math.abs(measureCentre(limit) - centre) < tolerance * base.size;
}

function setLimit(base: MathNode, limit: MathNode[], parseLimit: LimitParser): void {
  const side = limit[0].axis < base.axis ? 'superscript' : 'subscript';
  base[side] = parseLimit(limit);
  base.hasLimits = true;
  for (const node of base[side]) base.include(node);
}

/** The operator name that ends with `word` and has `limit` under its centre, removed from `before`; null if none has. */
function takeName(word: MathNode, limit: readonly MathNode[], before: MathNode[]): MathNode | null {
  const name = [word];
  while (!isCentred(limit, (name[0].x0 + word.x1) / 2, word)) {
    const node = before.at(-name.length);
    if (node?.role !== 'word' || name.length > MAX_OPERATOR_NODES || Math.abs(node.axis - word.axis) > 0.1 * word.size)
      return null;
    name.unshift(node);
  }
  // An affiliation is also centred in small type under a name.
  const isShort = name.map(({ text }) => text).join('').length <= MAX_NAME_LENGTH;
  if (!FUNCTION_NAMES.has(word.text) && !(isShort && containsNode(limit, ({ isMath }) => isMath))) return null;
  if (name.length === 1) return word;
  before.length -= name.length - 1;
  const group = createGroup('accent', 'mathop', name, word.axis);
  group.parts = [name];
  return group;
}

/** Adds `nodes[index]` with its limits to `result`, which has the nodes before it. Returns the last index that it used. */
function addWithLimits(nodes: readonly MathNode[], index: number, result: MathNode[], parseLimit: LimitParser): number {
  const node = nodes[index];
  let limit = collectLimit(nodes, index + 1, 1, node);
  const base = node.role === 'word' ? limit.length > 0 && takeName(node, limit, result) : node;
  if (!base) {
    result.push(node);
    return index;
  }
  const { centre } = base;
  const bare = createGroup('symbol', '', [base], base.axis);
  bare.role = base.role;
  const upper = node.role === 'word' ? [] : collectLimit(result, result.length - 1, -1, base);
  // The upper limit may follow a superscript of the node before, or the limit of another operator.
  while (upper.length > 0 && !isCentred(upper, centre, base)) upper.shift();
  if (upper.length > 0 && upper[0].axis < base.axis && upper[0].x0 < centre) {
    result.length -= upper.length;
    setLimit(base, upper, parseLimit);
  }
  let last = index;
  for (; limit.length > 0; limit = collectLimit(nodes, last + 1, 1, bare)) {
    while (limit.length > 0 && !isCentred(limit, centre, base)) limit.pop();
    if (limit.length === 0 || (limit[0].axis < base.axis ? base.superscript : base.subscript).length > 0) break;
    last += limit.length;
    setLimit(base, limit, parseLimit);
  }
  result.push(base);
  return last;
}

const isOffAxis = (other: MathNode, node: MathNode): boolean =>
  Math.abs(other.axis - node.axis) > MIN_LIMIT_OFFSET_EM * node.size && other.size < SCRIPT_SIZE_RATIO * node.size;

/** Pushes `nodes[from]` and those after it on `result`, up to one that may have limits. Returns the index of that one. */
function copyUntilOperator(nodes: readonly MathNode[], from: number, result: MathNode[]): number {
  for (let i = from; i < nodes.length; i++) {
    const node = nodes[i];
    const { role } = node;
    const takesLimits =
      node.kind === 'accent' || role === 'word' || role === 'large' || role === 'relation' || role === 'operator';
    const previous = nodes[Math.max(i - 1, 0)];
    const next = nodes[Math.min(i + 1, nodes.length - 1)];
    if (takesLimits && (isOffAxis(previous, node) || isOffAxis(next, node))) return i;
    result.push(node);
  }
  return nodes.length;
}

export function attachLimits(nodes: readonly MathNode[], parseLimit: LimitParser): MathNode[] {
  const result: MathNode[] = [];
  let index = copyUntilOperator(nodes, 0, result);
  while (index < nodes.length)
    index = copyUntilOperator(nodes, addWithLimits(nodes, index, result, parseLimit) + 1, result);
  return result;
}
