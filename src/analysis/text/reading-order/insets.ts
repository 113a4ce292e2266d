// An inset is a pull quote, or a picture and its caption, that lies across a gutter while both columns wrap around it.
import type { LayoutNode } from './layout-nodes.ts';

/** Shorter phrases beside a node are cells or labels. */
const MIN_WRAPPED_LENGTH = 12;
const MIN_WRAPPED_LINE_COUNT = 2;
const SIZE_TOLERANCE_PT = 0.5;
const MAX_WRAP_DISTANCE_EM = 4;
/** Neighbours are searched among this many nodes in each direction, which keeps the time linear. */
const MAX_SEARCHED_NODE_COUNT = 40;

/** The nodes that lie across the gutter at `x`, between lines of one style that is not their own. */
export function findInsets(nodes: readonly LayoutNode[], x: number): Set<LayoutNode> | null {
  const insets = new Set<LayoutNode>();
  let wrappedLineCount = 0;
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    if (node.x0 >= x || node.x1 <= x) continue;
    const left = findWrappedLine(nodes, i, true);
    const right = left && findWrappedLine(nodes, i, false);
    if (!left || !right || !hasSameStyle(left, right) || hasSameStyle(left, node)) continue;
    wrappedLineCount += node.phrase ? 1 : MIN_WRAPPED_LINE_COUNT;
    // The short lines of an inset need not reach the gutter.
    for (
      let j = Math.max(0, i - MAX_SEARCHED_NODE_COUNT);
      j < Math.min(nodes.length, i + MAX_SEARCHED_NODE_COUNT);
      j++
    ) {
      const other = nodes[j];
      const isNear = other.top < node.bottom + node.size && other.bottom > node.top - node.size;
      if (other === node || (isNear && other.x0 > left.x1 && other.x1 < right.x0 && hasSameStyle(other, node)))
        insets.add(other);
    }
  }
  return wrappedLineCount >= MIN_WRAPPED_LINE_COUNT ? insets : null;
}

const hasSameStyle = (a: LayoutNode, b: LayoutNode): boolean =>
  a.phrase?.font.name === b.phrase?.font.name && Math.abs(a.size - b.size) < SIZE_TOLERANCE_PT;

/** A line of text that ends just before `nodes[index]`, or starts just after it. */
function findWrappedLine(nodes: readonly LayoutNode[], index: number, isLeft: boolean): LayoutNode | null {
  const node = nodes[index];
  const end = Math.min(nodes.length, index + MAX_SEARCHED_NODE_COUNT);
  for (let i = Math.max(0, index - MAX_SEARCHED_NODE_COUNT); i < end; i++) {
    const other = nodes[i];
    if (!other.phrase || other.phrase.length < MIN_WRAPPED_LENGTH) continue;
    if (other.top > node.bottom + other.size / 2 || other.bottom < node.top - other.size / 2) continue;
    const distance = isLeft ? node.x0 - other.x1 : other.x0 - node.x1;
    if (distance > 0 && distance < MAX_WRAP_DISTANCE_EM * other.size) return other;
  }
  return null;
}
