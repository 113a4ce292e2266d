// A result as the units that ranked search returns: blocks and table rows.
import { computeEnclosingBox, roundBox } from '../../model/box.ts';
import type { Result } from '../../model/result.ts';
import type { Table } from '../../model/table.ts';
import { HeadingPath } from '../heading-path.ts';
import { buildJoinedText } from '../joined-text.ts';
import { buildMergedBlocks, getHeadingLevel, getRowPage, splitByMember } from '../merged-blocks.ts';
import { groupCellsByRow } from '../tables/markup.ts';
import { getHeaderLevels, getParentLabels } from '../tables/values.ts';
import type { SearchHit } from './types.ts';

export type SearchEntry = Pick<SearchHit, 'kind' | 'text' | 'page' | 'headings' | 'boxes' | 'table'>;

function* getRowEntries(table: Table, headings: string[]): Generator<SearchEntry> {
  const headers = getHeaderLevels(table).map((levels) => levels.join(' / '));
  // A table that is only a header would otherwise have no entry.
  const hasBody = table.headerRows < table.rows.length;
  const columnHeaders = hasBody ? headers : headers.map(() => '');
  const [title, units] = [table.title ?? table.caption, table.units ?? null];
  // The header of the first column often states the units, which do not describe the row labels.
  const prefixes = columnHeaders.map((header, col) =>
    !header || (col === 0 && units && header.includes(units)) ? '' : `${header}: `,
  );
  const rows = groupCellsByRow(table);
  const texts = table.rows.map((row) => row.map(() => ''));
  for (const { row, col, rowSpan, text } of table.cells) {
    for (let covered = row; covered < row + rowSpan; covered++) texts[covered][col] = text.replaceAll('\n', ' ');
  }
  for (let row = hasBody ? table.headerRows : 0; row < rows.length; row++) {
    if (!rows[row].some(({ text }) => text)) continue;
    const cells = texts[row];
    const page = getRowPage(table, row);
    const labelled = cells.map((text, col) => (text && prefixes[col]) + text);
    yield {
      kind: 'table',
      text: labelled.filter(Boolean).join('; '),
      page,
      headings,
      boxes: [{ page, ...roundBox(computeEnclosingBox(rows[row])) }],
      table: { title, units, columnHeaders, rowLabel: cells[0], parentLabels: getParentLabels(table, row), cells },
    };
  }
}

/** In reading order, without page artifacts. */
export function* getSearchEntries(result: Result): Generator<SearchEntry> {
  for (const member of splitByMember(result)) {
    const path = new HeadingPath();
    for (const mergedBlock of buildMergedBlocks(member, false)) {
      const { table, page, block, parts } = mergedBlock;
      if (table) {
        yield* getRowEntries(table, path.texts);
        continue;
      }
      const text = buildJoinedText(mergedBlock).text || block.alt;
      if (!text) continue;
      const level = getHeadingLevel(mergedBlock);
      if (level) path.enter(level, text);
      const boxes = parts.map((part) => ({ page: part.page, ...roundBox(part.block) }));
      yield { kind: block.kind, text, page, headings: level ? path.texts.slice(0, -1) : path.texts, boxes };
    }
  }
}
