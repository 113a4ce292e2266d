import { type Block, isFurniture, type Result } from '../../model/result.ts';
import { checkResult } from '../../model/result-check.ts';
import type { JoinedTable } from '../../model/table.ts';
import type { PlacedText } from '../../model/text.ts';
import { joinLines } from '../layout/joins.ts';

/** A part of the document. Its blocks, words and table are those of the result, not copies. */
export interface Component {
  type: 'title' | 'text' | 'table';
  text: string;
  /** One for each column or page that it runs through. */
  parts: { page: number; block: Block; words: PlacedText[] }[];
  /** Of a title, from 1 to 6. */
  level?: number;
  table?: JoinedTable;
}

/** The document as titles, texts and tables in reading order, each whole across columns and pages. */
export function toComponents(result: Result): Component[] {
  checkResult(result);
  const { pages, tables } = result;
  const joined = new Map(tables.flatMap((table) => table.parts.map(({ page, index }) => [`${page} ${index}`, table])));
  const components: Component[] = [];
  const latest = new Map<Block['kind'] | JoinedTable, Component>();
  for (const { number: page, blocks } of pages) {
    for (const block of blocks) {
      if (isFurniture(block) || block.lines.length === 0) continue;
      const table = joined.get(`${page} ${block.table}`);
      let component = table || block.continues ? latest.get(table ?? block.kind) : undefined;
      if (!component) {
        component = createEmptyComponent(block, table);
        components.push(component);
        latest.set(table ?? block.kind, component);
      }
      component.parts.push({ page, block, words: block.lines.flatMap((line) => line.words) });
    }
  }
  for (const component of components) {
    const blocks = component.parts.map(({ block }) => block);
    const isTable = component.type === 'table';
    component.text = isTable
      ? blocks.map(({ text }) => text).join('\n')
      : joinLines(blocks.flatMap(({ lines }) => lines));
  }
  return components;
}

function createEmptyComponent({ kind, level = 1 }: Block, table: JoinedTable | undefined): Component {
  if (table) return { type: 'table', text: '', parts: [], table };
  if (kind === 'title' || kind === 'heading') return { type: 'title', text: '', parts: [], level };
  return { type: 'text', text: '', parts: [] };
}
