import type { Layer, Shape } from '../../../index.ts';
import { growBox, intersects } from '../../../model/box.ts';
import { svg } from '../dom.ts';

/** The page is fitted to its pane, so labels of this fraction of its width look the same on any page. */
const LABEL_SIZE_WIDTHS = 0.0105;
const BADGE_RADIUS_EM = 0.8;
/** So that a block's outline does not touch its letters. */
const BLOCK_MARGIN_PT = 1;

export function drawLayer(layer: Layer, shapes: Shape[], pageWidth: number): Element {
  const size = pageWidth * LABEL_SIZE_WIDTHS;
  const isBlocks = layer === 'blocks';
  const labels = layer === 'tables' ? [] : shapes.flatMap((shape, index) => getLabel(shape, shapes[index - 1], size));
  const badges = isBlocks ? shapes.flatMap((shape, index) => buildBadge(shape, index, size)) : [];
  return svg('g', { class: layer, 'font-size': size }, [
    ...outlines(shapes, isBlocks ? BLOCK_MARGIN_PT : 0),
    ...labels,
    ...badges,
  ]);
}

/** One path for each colour, since a page can have tens of thousands of chars. */
function outlines(shapes: Shape[], margin: number): Element[] {
  const paths = new Map<string, string>();
  for (const shape of shapes) {
    const { x0, top, x1, bottom } = growBox(shape, margin);
    const outline = shape.type === 'line' ? `M${x0} ${top}L${x1} ${bottom}` : `M${x0} ${top}H${x1}V${bottom}H${x0}Z`;
    paths.set(shape.color, (paths.get(shape.color) ?? '') + outline);
  }
  return Array.from(paths, ([color, d]) => svg('path', { d, stroke: color, fill: color }));
}

/** A label that would cover the shape before it, or only repeat that one's, is left out. */
function getLabel(shape: Shape, before: Shape | undefined, size: number): Element[] {
  const position = { ...shape, top: shape.top - size, bottom: shape.top };
  if (!shape.label || (before && (before.label === shape.label || intersects(before, position)))) return [];
  const [x, y] = [shape.x0, Math.max(size, shape.top - 2 * BLOCK_MARGIN_PT)];
  return [svg('text', { class: 'label', x, y, fill: shape.color }, [shape.label])];
}

/** A block's number in reading order, in the margin beside it. */
function buildBadge({ x0, top, color }: Shape, index: number, size: number): Element[] {
  const r = BADGE_RADIUS_EM * size;
  const [x, y] = [Math.max(r, x0 - r - 2 * BLOCK_MARGIN_PT), top + r];
  return [svg('circle', { cx: x, cy: y, r, fill: color }), svg('text', { class: 'number', x, y }, [String(index + 1)])];
}
