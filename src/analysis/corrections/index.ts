// A page's regions with corrected tables. This directory is loaded on demand.
import { countBelow } from '../../model/arrays.ts';
import type { Box } from '../../model/box.ts';
import type { TableChanges } from '../../model/correction.ts';
import { findRegions, type PageRegions } from '../regions/index.ts';
import { indexPage, type LayerIndex, type PageIndex } from '../regions/page-index.ts';
import type { Candidate } from '../regions/selection.ts';
import { recognizeTableRegions } from '../regions/table-recognition.ts';
import { findAreaCandidates } from '../regions/table-regions.ts';
import { type FoundTable, writeTable } from '../tables/found-table.ts';
import type { PageContent } from '../text/page-content.ts';
import { findBorders } from './border-sources.ts';
import { findMostOverlapping, isReplacedBy, type TableEdit } from './plan.ts';
import { GridAxis, regrid } from './regrid.ts';

export function findCorrectedRegions(content: PageContent, edits: readonly TableEdit[]): PageRegions {
  const page = indexPage(content.withFormulas());
  const areaCandidates = new Map<TableEdit, Candidate>();
  const regions = findRegions(page, {}, (found) => {
    let candidates = found;
    const watermarks = new Set(found.flatMap(({ kind, phrases }) => (kind === 'watermark' ? phrases : [])));
    for (const edit of edits) {
      const { area } = edit.changes;
      const [whole] = area ? findAreaCandidates(page, area) : [];
      const phrases = whole?.phrases.filter((phrase) => !watermarks.has(phrase));
      if (!area || !phrases?.length) continue;
      const candidate = { ...whole, phrases };
      candidates = [...releasePhrases(candidates, candidate, area), candidate];
      areaCandidates.set(edit, candidate);
    }
    return candidates;
  });
  const boxes = regions.tables.map(({ table }) => table);
  for (const edit of edits) {
    const { area, columns } = edit.changes;
    const index = findMostOverlapping(boxes, edit.box);
    const candidate = areaCandidates.get(edit);
    if (index < 0 || (area && !candidate)) continue;
    let found = regions.tables[index];
    // Where no columns were found, rows were taken for wrapped lines, so they are recognised again.
    if (candidate && columns && found.grid.xs.length === 2) {
      found = recognizeTableRegions(page, [candidate], new Map(), columns)[0] ?? found;
    }
    regions.tables[index] = changeTable(page, found, edit.changes);
  }
  return regions;
}

/** `candidates` without the phrases of `owner`, and without those that its `area` replaces. */
function releasePhrases(candidates: readonly Candidate[], owner: Candidate, area: Box): Candidate[] {
  const taken = new Set(owner.phrases);
  return candidates.flatMap((candidate) => {
    const phrases = candidate.phrases.filter((phrase) => !taken.has(phrase));
    if (phrases.length === candidate.phrases.length) return [candidate];
    const isReplaced = isReplacedBy(candidate.layer.text.layer.frame.toPage(candidate.box), area);
    return candidate.kind !== 'table' || isReplaced || phrases.length === 0 ? [] : [{ ...candidate, phrases }];
  });
}

function changeTable(page: PageIndex, found: FoundTable, changes: TableChanges): FoundTable {
  const { columns, verticalStrategy, horizontalStrategy } = changes;
  const { layer, table } = found;
  const { graphics } = page.layers.find(({ text }) => text.layer === layer) as LayerIndex;
  let { grid } = found;
  let headerRowCount = table.headerRows;
  if (horizontalStrategy) {
    const axis = new GridAxis(grid, layer, 'rows');
    const inner = findBorders(axis, horizontalStrategy, changes, graphics);
    const centres = axis.listCentres();
    const lastHeaderCentre = centres[countBelow(centres, grid.ys[headerRowCount]) - 1];
    grid = regrid(axis, inner, 0);
    headerRowCount = lastHeaderCentre === undefined ? 0 : countBelow(grid.ys, lastHeaderCentre);
  }
  headerRowCount = Math.min(changes.headerRows ?? headerRowCount, grid.ys.length - 1);
  const axis = new GridAxis(grid, layer, 'columns');
  const inner =
    columns?.map((at) => axis.direction * layer.frame.along(at, at)) ??
    (verticalStrategy && findBorders(axis, verticalStrategy, changes, graphics));
  if (inner) grid = regrid(axis, inner, headerRowCount);
  return writeTable(layer, grid, headerRowCount, table.confidence, found.diagnostics, page.content.uriLinks);
}
