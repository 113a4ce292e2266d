import { roundBox, roundPoints } from '../../model/box.ts';
import { Frame } from '../../model/frame.ts';
import { indexGraphics } from '../graphics/graphics-index.ts';
import type { TableOptions } from '../tables/index.ts';
import {
  computeStrategyGeometry,
  type TableGeometry,
  toGeometryEdges,
  usesStrategies,
} from '../tables/strategies/index.ts';
import type { PageContent } from '../text/page-content.ts';
import { findRegions } from './index.ts';
import { indexPage } from './page-index.ts';

/** Edges, intersections and cells, for seeing why a table came out as it did. */
export function getTableGeometry(content: PageContent, options: TableOptions): TableGeometry {
  if (usesStrategies(options)) return computeStrategyGeometry(content, options);
  const { horizontals, verticals } = indexGraphics(
    content.drawing,
    new Frame(0, content.model.width, content.model.height),
  );
  const tables = findRegions(indexPage(content), options).tables.map((found) => found.table);
  return {
    edges: toGeometryEdges(horizontals.all, verticals.all),
    intersections: horizontals.all.flatMap((edge) =>
      verticals.findCrossing(edge).map(({ at }) => ({ x: roundPoints(at), y: roundPoints(edge.at) })),
    ),
    cells: tables.flatMap((table) => table.cells.map(roundBox)),
    tables: tables.map(roundBox),
  };
}
