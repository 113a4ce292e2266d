// A styled table as a tabular. Every cell is a \multicolumn, so that each has its own alignment.
import { computeColumnWidths, sum } from '../column-widths.mjs';
import { completeGrid } from '../content/table-style.mjs';
import { deriveFont, measureText } from '../fonts.mjs';
import { ALIGNMENTS, formatColor, formatEmphasis, formatLength, formatText, selectFont } from './text.mjs';

function formatRules(rules, columnCount, isBooktabs) {
  const commands = rules.map(({ from, to, width, isDouble, isTrimmed }) => {
    if (to - from === columnCount && !isTrimmed)
      return (isBooktabs ? `\\midrule[${formatLength(width)}]` : '\\hline').repeat(isDouble ? 2 : 1);
    return isBooktabs || isTrimmed
      ? `\\cmidrule${isTrimmed ? '(lr)' : ''}{${from + 1}-${to}}`
      : `\\cline{${from + 1}-${to}}`;
  });
  return commands.join('');
}

/** Returns the column type and the content of `cell`, whose text may be `width` points wide. */
function formatCell(cell, font, width) {
  const letter = { center: 'c', right: 'r' }[cell.align] ?? 'l';
  const naturalWidth = measureText(cell.text, deriveFont(font, cell)).max;
  const isWrapped = !cell.angle && !cell.anchor && naturalWidth + cell.indent * font.size > width + 0.1;
  const lineCount = cell.text.split('\n').length + (isWrapped ? Math.ceil(naturalWidth / width) - 1 : 0);
  const position = { top: 't', middle: 'c', bottom: 'b' }[cell.verticalAlign];
  let content = formatText(cell.text);
  if (cell.anchor) {
    const [left, right, longestLeft, longestRight] = [...cell.anchor.parts, ...cell.anchor.longestParts].map(
      formatText,
    );
    content = `\\hphantom{${longestLeft}}\\llap{${left}}\\rlap{${right}}\\hphantom{${longestRight}}`;
  }
  if (cell.prefix) content = `${formatText(cell.prefix)}\\ \\hfill ${content}`;
  if (isWrapped) {
    const indents = `\\leftskip=${cell.indent}em plus ${letter === 'l' ? 0 : 1}fil\\hangindent=${cell.hangingIndent ?? 0}em`;
    content = `\\parbox[${position}]{${formatLength(width)}}{${ALIGNMENTS[cell.align]}${indents}\\strut\\hspace{0pt}${content}\\strut}`;
  } else {
    if (lineCount > 1) content = `\\makecell[${position}${letter}]{${content}}`;
    if (cell.indent) content = `\\hspace*{${cell.indent.toFixed(2)}em}${content}`;
    if (cell.hasLeader) content += '\\dotfill';
  }
  content = formatEmphasis(cell) + (cell.color ? `\\textcolor${formatColor(cell.color)}{${content}}` : content);
  if (cell.angle)
    content =
      cell.angle === 90
        ? `\\rotatebox${cell.verticalAlign === 'middle' ? '[origin=c]' : ''}{90}{${content}}`
        : `\\makebox[1em][l]{\\rotatebox{${cell.angle}}{${content}}}`;
  return { letter, content, lineCount };
}

export function formatTable({ random, style }, { table }, maxWidth) {
  // Most authors scale a wide table down instead of wrapping its cells.
  const unwrapped =
    table.genre === 'data' &&
    random.chance(0.7) &&
    computeColumnWidths(
      { ...table, headerWrapEm: 16, labelWrapEm: 60, sizing: 'natural' },
      style.font,
      maxWidth * 1.35,
    );
  const { font, padding, widths, preferredWidths } = unwrapped || computeColumnWidths(table, style.font, maxWidth);
  const grid = completeGrid(table);
  // Filled cells are rarer in TeX than in other producers.
  if (random.chance(0.6)) for (const cell of grid.flat()) Object.assign(cell, { fill: undefined, color: undefined });
  const hasVerticalRules = table.verticalRules.some(Boolean);
  const isBooktabs = !(hasVerticalRules && table.isRuledByRow) && random.chance(hasVerticalRules ? 0.45 : 0.7);
  const contentWidths = widths.map((width, col) => Math.min(width, preferredWidths[col]));
  const formatPosition = (cell, index) => {
    const offset = index - grid.findIndex((line) => line[cell.col] === cell);
    const width = sum(contentWidths.slice(cell.col, cell.col + cell.colSpan)) - 2 * padding;
    const { letter, content, lineCount } = formatCell(cell, font, width);
    const isMultirow = cell.rowSpan > 1 && cell.verticalAlign === 'middle' && lineCount <= cell.rowSpan;
    // A fill covers the text of earlier rows, so a filled \multirow is set from its last row.
    const isInLastRow = isMultirow ? Boolean(cell.fill) : cell.verticalAlign === 'bottom';
    const text =
      offset !== (isInLastRow ? cell.rowSpan - 1 : 0)
        ? ''
        : isMultirow
          ? `\\multirow{${isInLastRow ? '-' : ''}${cell.rowSpan}}{*}{${content}}`
          : content;
    const [left, right] = [cell.col === 0 && table.verticalRules[0], table.verticalRules[cell.col + cell.colSpan]].map(
      (rule) => (rule ? '|' : ''),
    );
    return `\\multicolumn{${cell.colSpan}}{${left}${letter}${right}}{${cell.fill ? `\\cellcolor${formatColor(cell.fill)}` : ''}${text}}`;
  };
  const rows = table.rows.map((row, index) => {
    const space = row.spaceBefore ? `\\noalign{\\vskip ${row.spaceBefore.toFixed(2)}em}` : '';
    return `${formatRules(row.rules, widths.length, isBooktabs)}${space} ${[...new Set(grid[index])].map((cell) => formatPosition(cell, index)).join(' & ')} \\\\`;
  });
  const isResized = sum(contentWidths) > maxWidth * 0.72 && random.chance(0.35);
  const surplus =
    isResized || random.chance(0.5)
      ? 0
      : Math.min(2.5 * font.size, (sum(widths) - sum(contentWidths)) / widths.length / 2);
  const settings = `${selectFont(font, 1.2)}\\tabcolsep=${formatLength(padding + surplus)}\\def\\arraystretch{${(1 + table.paddingY * 0.8).toFixed(2)}}`;
  const tabular = `\\begin{tabular}{${'l'.repeat(widths.length)}}\n${rows.join('\n')}\n${formatRules(table.bottomRules, widths.length, isBooktabs)}\\end{tabular}`;
  return `\\hbox to\\hsize{${table.position === 'center' ? '\\hss' : ''}${isResized ? '\\resizebox{\\hsize}{!}' : '\\ShrinkToFit'}{${settings}${tabular}}\\hss}`;
}
