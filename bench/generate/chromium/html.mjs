// Elements as HTML. `context.register(item)` returns the attribute by which the page reports the box of `item`.
import { computeColumnWidths, sum } from '../column-widths.mjs';
import { BLACK } from '../content/colors.mjs';
import { computeChildWidths } from '../content/elements.mjs';
import { parseSpans } from '../content/markup.mjs';
import { completeGrid } from '../content/table-style.mjs';
import { deriveFont, measureText } from '../fonts.mjs';

const TAGS = { bold: 'b', italic: 'i', superscript: 'sup', subscript: 'sub' };
const ALIGNMENTS = { left: 'start', right: 'end', center: 'center', justify: 'justify' };

const escapeHtml = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
export const formatLength = (points) => `${points.toFixed(2)}pt`;
export const formatColor = (color) => `rgb(${color.map((part) => Math.round(part * 255))})`;
const formatFont = ({ family, size, isBold, isItalic }, leading) =>
  `font:${isItalic ? 'italic ' : ''}${isBold ? 'bold ' : ''}${formatLength(size)}/${leading.toFixed(2)} var(--${family})`;
const formatLeader = (leader) => `<span class="leader" data-leader="${leader}"></span>`;

const formatText = (text) =>
  parseSpans(text)
    .map(({ style, text }) => (TAGS[style] ? `<${TAGS[style]}>${escapeHtml(text)}</${TAGS[style]}>` : escapeHtml(text)))
    .join('')
    .replaceAll('\n', '<br>');

function formatParagraph({ style, register }, element) {
  const { kind, level, marker, tail, color = BLACK } = element;
  const { size } = style.font;
  const tag = kind === 'title' || kind === 'heading' ? `h${level}` : 'p';
  const css = `${formatFont(deriveFont(style.font, element), element.leading ?? style.leading)};color:${formatColor(color)};text-align:${ALIGNMENTS[element.align]};padding-inline-start:${formatLength(element.left * size)}`;
  const attributes = `${register(element)} ${kind === 'list-item' ? 'role="listitem"' : ''}`;
  if (!marker && !tail)
    return `<${tag} ${attributes} style="${css};text-indent:${formatLength(element.indent * size)}">${formatText(element.text)}</${tag}>`;
  const start = marker
    ? `<span class="marker" style="min-width:${formatLength(element.markerWidth * size)}">${formatText(marker)}</span>`
    : '';
  const end = tail ? `${formatLeader(element.leader)}<span class="tail">${formatText(tail)}</span>` : '';
  return `<${tag} ${attributes} style="${css};display:flex">${start}<span>${formatText(element.text)}</span>${end}</${tag}>`;
}

function formatCellContent(cell, font) {
  let content = formatText(cell.text);
  if (cell.angle)
    return `<span style="display:inline-block;writing-mode:sideways-lr;white-space:nowrap">${content}</span>`;
  if (cell.anchor) {
    const formatPart = (side) => {
      const width = measureText(cell.anchor.longestParts[side], deriveFont(font, cell)).max;
      return `<span style="display:inline-block;min-width:${formatLength(width)};text-align:${side ? 'left' : 'right'}">${formatText(cell.anchor.parts[side])}</span>`;
    };
    content = `<span dir="ltr" style="white-space:nowrap">${formatPart(0)}${formatPart(1)}</span>`;
  }
  if (cell.prefix)
    return `<div dir="ltr" style="display:flex;justify-content:space-between;gap:0.25em"><span>${cell.prefix}</span><span>${content}</span></div>`;
  return cell.hasLeader ? `<div style="display:flex"><span>${content}</span>${formatLeader('.')}</div>` : content;
}

function formatTable({ style, register, isCollapsed }, { table }, maxWidth) {
  const { font, padding, widths } = computeColumnWidths(table, style.font, maxWidth);
  const grid = completeGrid(table);
  const color = formatColor(table.ruleColor);
  const formatBorder = ({ width, isDouble }) => (isDouble ? `2.25pt double ${color}` : `${width}pt solid ${color}`);
  const findRule = (index, { col }) =>
    (table.rows[index]?.rules ?? table.bottomRules).find(({ from, to }) => from <= col && col < to);
  const formatCell = (cell, index) => {
    const row = table.rows[index];
    const end = index + cell.rowSpan;
    const rules = { top: findRule(index, cell), bottom: end === grid.length ? findRule(end, cell) : undefined };
    const hanging = cell.hasLeader ? 0 : (cell.hangingIndent ?? 0) * font.size;
    const css = [
      formatFont(deriveFont(font, cell), table.leading),
      `text-align:${cell.align === 'right' ? 'right' : ALIGNMENTS[cell.align]};vertical-align:${cell.verticalAlign};text-indent:${formatLength(-hanging)}`,
      `padding-block:${formatLength((table.paddingY + row.spaceBefore) * font.size + (rules.top?.isTrimmed ? 1.5 : 0))} ${formatLength(table.paddingY * font.size + (rules.bottom?.isTrimmed ? 2 : 0))}`,
      `padding-inline:${formatLength(padding + hanging + cell.indent * font.size)} ${formatLength(padding)}`,
      cell.fill && `background:${formatColor(cell.fill)}`,
      cell.color && `color:${formatColor(cell.color)}`,
      !/[ \p{L}]/u.test(cell.text) && 'white-space:nowrap',
      table.verticalRules[cell.col] && `border-inline-start:${formatBorder({ width: table.verticalRules[cell.col] })}`,
      cell.col + cell.colSpan === widths.length &&
        table.verticalRules.at(-1) &&
        `border-inline-end:${formatBorder({ width: table.verticalRules.at(-1) })}`,
    ];
    let trimmedRules = '';
    for (const [side, rule] of Object.entries(rules)) {
      if (!rule?.isTrimmed) css.push(rule && `border-${side}:${formatBorder(rule)}`);
      else {
        const insets = [rule.from === cell.col, rule.to <= cell.col + cell.colSpan].map((isEnd) =>
          formatLength(isEnd ? padding * 0.7 : 0),
        );
        trimmedRules += `<div style="position:absolute;${side}:0;inset-inline:${insets.join(' ')};border-top:${formatBorder(rule)}"></div>`;
      }
    }
    const tag = row.role === 'header' ? 'th' : 'td';
    return `<${tag} ${register(cell)} colspan="${cell.colSpan}" rowspan="${cell.rowSpan}" style="${css.filter(Boolean).join(';')}${trimmedRules && ';position:relative'}">${formatCellContent(cell, font)}${trimmedRules}</${tag}>`;
  };
  const rows = table.rows.map((row, index) => `<tr>${row.cells.map((cell) => formatCell(cell, index)).join('')}</tr>`);
  const css = `width:${formatLength(sum(widths))};border-spacing:0;border-collapse:${isCollapsed ? 'collapse' : 'separate'};margin-inline:${table.position === 'center' ? 'auto' : 0}`;
  return `<table style="${css}">${widths.map((width) => `<col style="width:${formatLength(width)}">`).join('')}${rows.join('')}</table>`;
}

function formatDrawing({ style, register }, element) {
  const shapes = element.shapes.map(
    ({
      text,
      x,
      y,
      size,
      align,
      angle = 0,
      family = style.tableFamily,
      points,
      color = BLACK,
      box,
      fill,
      isStroked,
    }) => {
      if (points) return `<polyline points="${points.join(' ')}" fill="none" stroke="${formatColor(color)}"/>`;
      if (box)
        return `<path d="M${box[0]} ${box[1]}H${box[2]}V${box[3]}H${box[0]}z" fill="${fill ? formatColor(fill) : 'none'}" stroke="${isStroked ? 'black' : 'none'}"/>`;
      const spans = parseSpans(text).map((span) => `<tspan class="${span.style}">${escapeHtml(span.text)}</tspan>`);
      const anchor = { left: 'start', center: 'middle', right: 'end' }[align];
      return `<text transform="translate(${x} ${y}) rotate(${-angle})" text-anchor="${anchor}" style="font:${size}px var(--${family})">${spans.join('')}</text>`;
    },
  );
  const { width, height } = element;
  return `<svg ${register(element)} width="${formatLength(width)}" height="${formatLength(height)}" viewBox="0 0 ${width} ${height}">${shapes.join('')}</svg>`;
}

function formatColumns(context, element, width) {
  const { size } = context.style.font;
  const frame = `padding:${formatLength(element.padding * size)};${element.fill ? `background:${formatColor(element.fill)};` : ''}${element.isFramed ? 'outline:0.5pt solid' : ''}`;
  const children = computeChildWidths(element, width, size).map(
    (childWidth, index) =>
      `<div class="bounded" style="width:${formatLength(childWidth)};${frame}">${formatElements(context, element.children[index], childWidth)}</div>`,
  );
  return `<div style="display:flex;justify-content:space-between">${children.join('')}</div>`;
}

const FORMATTERS = {
  text: formatParagraph,
  table: formatTable,
  drawing: formatDrawing,
  columns: formatColumns,
  code: ({ style, register }, element) =>
    `<pre ${register(element)} dir="ltr" style="${formatFont(deriveFont(style.font, { family: 'mono', scale: element.scale }), 1.2)}">${escapeHtml(element.lines.join('\n'))}</pre>`,
  rule: (_context, { ratio }) => `<div style="width:${ratio * 100}%;border-top:0.5pt solid"></div>`,
};

export function formatElements(context, elements, width) {
  const formatMargins = ({ before, after }) =>
    [before, after].map((em) => formatLength(em * context.style.font.size)).join(' ');
  return elements
    .map(
      (element) =>
        `<div style="padding-block:${formatMargins(element)}">${FORMATTERS[element.type](context, element, width)}</div>`,
    )
    .join('');
}
