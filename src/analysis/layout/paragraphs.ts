// Groups the lines of each text flow into builders: paragraphs, list items, code and formulas.
import { countWhere } from '../../model/arrays.ts';
import { measureOverlapX } from '../../model/box.ts';
import {
  addLine,
  type BlockBuilder,
  type Column,
  createBuilder,
  getLastLine,
  type LayoutNode,
} from './block-builder.ts';
import type { BodyTextStyle } from './body-style.ts';
import { joinKoreanWords } from './korean-wraps.ts';
import { isCode, linkBetween } from './line-links.ts';
import { isSameSize, type StyledLine } from './styled-line.ts';

/** How many items back, and how far up, a paragraph may be that text beside a figure belongs to. */
const LOOKBACK_ITEMS = 4;
const LOOKBACK_EM = 2.9;
const FLUSH_PT = 0.5;
const MIN_FLUSH_LINE_COUNT = 3;

export function groupLines(flows: readonly (StyledLine[] | LayoutNode)[], body: BodyTextStyle): LayoutNode[] {
  const items: LayoutNode[] = [];
  for (const flow of flows) {
    if (!Array.isArray(flow)) {
      items.push(flow);
      continue;
    }
    const column = measureColumn(flow);
    let builder = findBuilderAbove(flow[0], items);
    for (let i = 0; i < flow.length; i++) {
      const line = flow[i];
      const link = builder ? linkBetween(builder, line, i + 1 < flow.length ? flow[i + 1] : undefined, body) : 'apart';
      if (builder && link !== 'apart') {
        if (link === 'break') getLastLine(builder).shown.join = 'break';
        if (link === 'wrap' && (builder.kind === 'code' || builder.kind === 'formula')) builder.kind = 'paragraph';
        addLine(builder, line);
      } else {
        builder = openBuilder(line, column, body);
        items.push(builder);
      }
    }
  }
  joinKoreanWords(items);
  return items;
}

function measureColumn(lines: readonly StyledLine[]): Column {
  let start = Infinity;
  let end = -Infinity;
  let secondEnd = -Infinity;
  for (const line of lines) {
    start = Math.min(start, line.start);
    secondEnd = Math.max(secondEnd, Math.min(end, line.end));
    end = Math.max(end, line.end);
  }
  // One overfull line does not move the margin of justified text.
  if (end - secondEnd > FLUSH_PT && countWhere(lines, (line) => line.end > secondEnd - FLUSH_PT) > MIN_FLUSH_LINE_COUNT)
    end = secondEnd;
  return { start, end };
}

/** A paragraph that flows around a figure is cut into several text flows. */
function findBuilderAbove(line: StyledLine, items: readonly LayoutNode[]): BlockBuilder | null {
  for (let i = items.length - 1; i >= Math.max(0, items.length - LOOKBACK_ITEMS); i--) {
    const item = items[i];
    if (item.isFloat ? item.kind === 'formula' : item.isPseudocode) break;
    if (item.isFloat) continue;
    const above = getLastLine(item);
    const pitch = line.baseline - above.baseline;
    if (pitch > 0 && pitch < LOOKBACK_EM * line.size && measureOverlapX(above, line) > 0 && isSameSize(above, line)) {
      return item;
    }
  }
  return null;
}

function openBuilder(line: StyledLine, column: Column, body: BodyTextStyle): BlockBuilder {
  if (isCode(line, body)) return createBuilder(line, column, 'code', null);
  return createBuilder(
    line,
    column,
    line.marker !== null ? 'list-item' : line.formula ? 'formula' : 'paragraph',
    line.marker,
  );
}
