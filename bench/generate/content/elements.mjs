// Elements are the input of every producer. Lengths are in em of the body font; `before` and `after` are margins.
//   text      kind, text, level?, marker?, markerWidth?, tail? (set flush right), leader?, align, left, indent, leading,
//             scale, family, isBold, isItalic, color, canSplit
//   columns   children: element[][], ratios, gap, padding, isFramed, fill
//   code      lines, scale
//   drawing   width, height (points), shapes
//   rule      ratio (of the column's width)
//   table     table
// `role` names the construct that a block belongs to, for error analysis.
export const createText = (kind, text, properties) => ({
  type: 'text',
  kind,
  text,
  align: 'left',
  left: 0,
  indent: 0,
  before: 0,
  after: 0,
  ...properties,
});

export const createColumns = (children, properties) => ({
  type: 'columns',
  children,
  ratios: children.map(() => 1 / children.length),
  gap: 1.5,
  padding: 0,
  before: 0.6,
  after: 0.6,
  ...properties,
});

export const createRule = (properties) => ({ type: 'rule', ratio: 1, before: 0.25, after: 0.25, ...properties });

/** The content width of each child of `element`, which is `width` points wide, at a body font of `size`. */
export const computeChildWidths = ({ ratios, gap, padding }, width, size) =>
  ratios.map((ratio) => ratio * (width - gap * size * (ratios.length - 1)) - 2 * padding * size);
