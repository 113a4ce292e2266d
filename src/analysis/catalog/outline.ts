import type { PdfFile } from '../../engines/reader/syntax/file.ts';
import type { PdfDict } from '../../engines/reader/syntax/objects.ts';
import type { Budget } from '../../model/limits.ts';
import type { FlatOutlineEntry, OutlineEntry } from '../../model/outline.ts';
import type { Targets } from './targets.ts';

export function readFlatOutline({ catalog, budget }: PdfFile, targets: Targets): FlatOutlineEntry[] {
  const entries: FlatOutlineEntry[] = [];
  const root = catalog.dict('Outlines');
  const seen = new Set([root]);
  const stack: [PdfDict | null, number][] = [[root?.dict('First') ?? null, 1]];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [item, level] = next;
    if (!item || seen.has(item)) continue;
    seen.add(item);
    budget.check();
    const title = (item.text('Title') ?? '').replace(/[\s\p{Cc}]+/gu, ' ').trim();
    const { page, top, uri } = targets.of(item);
    entries.push({ title, level, page, top, uri });
    stack.push([item.dict('Next'), level], [item.dict('First'), level + 1]);
  }
  return entries;
}

export function nestOutline(entries: readonly FlatOutlineEntry[], budget: Budget): OutlineEntry[] {
  const siblingsAt: OutlineEntry[][] = [[]];
  for (const entry of entries) {
    if (entry.level > budget.limits.depth) throw budget.exceeded('depth', 'the nesting of the outline');
    siblingsAt[entry.level] = [];
    siblingsAt[entry.level - 1].push({ ...entry, children: siblingsAt[entry.level] });
  }
  return siblingsAt[0];
}
