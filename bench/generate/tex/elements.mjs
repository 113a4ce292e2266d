// Elements as vertical material for a \vbox that is `width` points wide.

import { BLACK } from '../content/colors.mjs';
import { computeChildWidths } from '../content/elements.mjs';
import { NBSP } from '../content/markup.mjs';
import { deriveFont, measureText } from '../fonts.mjs';
import { formatTable } from './table.mjs';
import { ALIGNMENTS, formatColor, formatLength, formatMath, formatText, selectFont } from './text.mjs';

function formatParagraph({ style }, element) {
  const { marker, tail, leader, align, color = BLACK } = element;
  const { size } = style.font;
  const font = deriveFont(style.font, element);
  const markerWidth = marker ? Math.max(element.markerWidth * size, measureText(marker, font).max + 0.4 * size) : 0;
  const settings = `${selectFont(font, element.leading ?? style.leading)}${tail ? '' : ALIGNMENTS[align]}\\advance\\leftskip ${formatLength(element.left * size + markerWidth)}`;
  const start = marker
    ? `\\llap{\\makebox[${formatLength(markerWidth)}][l]{${formatText(marker)}}}`
    : `\\hspace*{${formatLength(element.indent * size)}}`;
  const end = tail ? `\\nobreak\\ ${leader ? '\\dotfill' : '\\hfill'}\\nobreak\\mbox{ ${formatText(tail)}}` : '';
  return `${settings}\\noindent\\textcolor${formatColor(color)}{\\strut${start}${formatText(element.text)}${end}\\strut}\\par`;
}

function formatEquations({ style }, { equations }) {
  const formatTerm = (term) => {
    if (term.fraction) return `\\frac{${term.fraction.map(formatMath).join('}{')}}`;
    return term.matrix
      ? `\\begin{bmatrix}${term.matrix.map((row) => row.map(formatMath).join('&')).join('\\\\')}\\end{bmatrix}`
      : formatMath(term);
  };
  const lines = equations.map(
    ({ terms: [first, ...rest], number }) =>
      `${formatTerm(first)}&${rest.map(formatTerm).join(' ')}${number && `\\tag*{${number}}`}`,
  );
  return `${selectFont(style.font, 1.2)}\\abovedisplayskip=0pt\\belowdisplayskip=0pt\\begin{align*}${lines.join('\\\\')}\\end{align*}`;
}

function formatDrawing(context, element) {
  if (element.equations) return formatEquations(context, element);
  const formatPoint = (x, y) => `(${x.toFixed(2)},${(element.height - y).toFixed(2)})`;
  const commands = element.shapes.map(
    ({ text, x, y, size, align, angle, points, color = BLACK, box, fill, isStroked }) => {
      if (points)
        return `{\\color${formatColor(color)}\\polyline${points.map((point) => formatPoint(...point)).join('')}}`;
      if (box) {
        const corners = [
          [0, 1],
          [2, 1],
          [2, 3],
          [0, 3],
        ]
          .map(([i, j]) => formatPoint(box[i], box[j]))
          .join('');
        return (
          (fill ? `{\\color${formatColor(fill)}\\polygon*${corners}}` : '') + (isStroked ? `\\polygon${corners}` : '')
        );
      }
      const label = `\\makebox[0pt][${align[0]}]{${selectFont({ family: 'sans', size }, 1)}${formatText(text)}}`;
      return `\\put${formatPoint(x, y)}{${angle ? `\\rotatebox{${angle}}{${label}}` : label}}`;
    },
  );
  return `\\hbox to\\hsize{\\hss\\begin{picture}${formatPoint(element.width, 0)}${commands.join('%\n')}\\end{picture}\\hss}`;
}

function formatColumns(context, element, width) {
  const { size } = context.style.font;
  const boxes = computeChildWidths(element, width, size).map((childWidth, index) => {
    const box = `\\vtop{\\kern0pt\\hsize=${formatLength(childWidth)}\\hbox to\\hsize{}\\nointerlineskip ${formatElements(context, element.children[index], childWidth)}}`;
    if (element.fill) return `\\colorbox${formatColor(element.fill)}{${box}}`;
    return element.isFramed ? `\\fbox{${box}}` : box;
  });
  return `\\fboxsep=${formatLength(element.padding * size)}\\hbox to\\hsize{${boxes.join('\\hss')}${boxes.length === 1 ? '\\hss' : ''}}`;
}

function formatCode({ style }, { lines, scale }) {
  const font = deriveFont(style.font, { family: 'mono', scale });
  return (
    selectFont(font, 1.2) + lines.map((line) => `\\hbox{\\strut ${formatText(line.replaceAll(' ', NBSP))}}`).join('')
  );
}

const FORMATTERS = {
  text: formatParagraph,
  code: formatCode,
  drawing: formatDrawing,
  columns: formatColumns,
  table: formatTable,
  rule: (_context, { ratio }) => `\\hrule width ${ratio}\\hsize`,
};

export function formatElements(context, elements, width) {
  const formatKern = (em) => `\\kern${formatLength(em * context.style.font.size)}`;
  return elements
    .map(
      (element) =>
        `${formatKern(element.before)}\\vbox{\\linewidth=\\hsize ${FORMATTERS[element.type](context, element, width)}}\\nointerlineskip${formatKern(element.after)}`,
    )
    .join('\n');
}
