// TeX and Chromium get more groups than a column holds, and report those that fitted. Nothing continues across columns.
import { computeColumnWidths, sum } from './column-widths.mjs';
import { computeChildWidths } from './content/elements.mjs';
import { deriveFont, measureText } from './fonts.mjs';

const MAX_REJECTION_COUNT = 6;
const FILLER_COUNT = 3;

function estimateHeight(elements, style, width) {
  const { size } = style.font;
  const estimators = {
    text: (element) =>
      Math.ceil(measureText(element.text.replaceAll('\n', ' '), deriveFont(style.font, element)).max / width) *
      size *
      (element.leading ?? style.leading),
    table: ({ table }) => {
      const { font, widths } = computeColumnWidths(table, style.font, width);
      const countLines = ({ text, col, colSpan }) =>
        sum(
          text
            .split('\n')
            .map((line) => Math.ceil((line.length * font.size * 0.5) / sum(widths.slice(col, col + colSpan)))),
        );
      return (
        sum(table.rows.map(({ cells }) => Math.max(...cells.map(countLines)) * table.leading + 2 * table.paddingY)) *
        font.size
      );
    },
    columns: (element) =>
      Math.max(
        ...computeChildWidths(element, width, size).map((childWidth, index) =>
          estimateHeight(element.children[index], style, childWidth),
        ),
      ),
    code: ({ lines }) => lines.length * size,
    drawing: ({ height }) => height,
    rule: () => 0,
  };
  return sum(elements.map((element) => estimators[element.type](element) + (element.before + element.after) * size));
}

/** The plan of a page, with the candidate groups of each of its `columns`. */
export function planCandidates({ style, planPage }, pageIndex) {
  const plan = planPage(pageIndex);
  const textHeight = style.page.bottom - style.page.top;
  const spanningHeight = estimateHeight([...plan.top, ...plan.bottom], style, style.page.textWidth);
  // A spanning group this tall may be rejected, which leaves the whole page to the columns.
  const height = spanningHeight > textHeight * 0.6 ? textHeight : textHeight - spanningHeight;
  const columns = Array.from({ length: style.columns.count }, () => {
    const groups = [];
    for (
      let remaining = height * plan.fillRatio, rejectionCount = 0;
      remaining > 4 * style.font.size && rejectionCount < MAX_REJECTION_COUNT;
    ) {
      const group = plan.createGroup();
      const groupHeight = estimateHeight(group, style, style.columns.width);
      if (groupHeight > remaining) rejectionCount++;
      else {
        groups.push(group);
        remaining -= groupHeight;
      }
    }
    return [...groups, ...Array.from({ length: FILLER_COUNT }, plan.createFiller)];
  });
  return { ...plan, columns };
}

/** The groups of `plan` in reading order. */
export const listGroups = ({ header, top, columns, bottom, footer }) => [
  header,
  top,
  ...columns.flat(),
  bottom,
  footer,
];
