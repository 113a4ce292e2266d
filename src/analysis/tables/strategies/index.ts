// Tables by pdfplumber's method: edges, their intersections, the cells between those, and groups of cells.
import { type Box, computeEnclosingBox, type Point, roundBox, roundPoints } from '../../../model/box.ts';
import type { Edge } from '../../graphics/edges.ts';
import type { PageContent } from '../../text/page-content.ts';
import type { FoundTable } from '../found-table.ts';
import type { Edges } from './edges.ts';
import { fillTables } from './fill-tables.ts';
import { findCells, findIntersections, groupCells } from './lattice.ts';
import { computeTolerance, type Settings } from './options.ts';
import { findPageEdges } from './page-edges.ts';

export { type Strategy, type StrategyOptions, usesStrategies } from './options.ts';

/** The steps by which tables were found, on the page. */
export interface TableGeometry {
  edges: (Box & { orientation: 'horizontal' | 'vertical' })[];
  intersections: Point[];
  cells: Box[];
  tables: Box[];
}

interface Lattice {
  edges: Edges;
  intersections: Point[];
  cells: Box[];
  tables: Box[][];
}

function buildLattice(content: PageContent, settings: Settings): Lattice {
  const edges = findPageEdges(content.model, settings);
  const intersections = findIntersections(
    edges,
    computeTolerance(settings, 'intersection', 'X'),
    computeTolerance(settings, 'intersection', 'Y'),
  );
  const cells = findCells(intersections);
  const tables = groupCells(cells);
  if (tables.length > 0 || !settings.fallbackToText) return { edges, intersections, cells, tables };
  return buildLattice(content, {
    ...settings,
    verticalStrategy: 'text',
    horizontalStrategy: 'text',
    fallbackToText: false,
  });
}

export const findByStrategies = (content: PageContent, settings: Settings): FoundTable[] =>
  fillTables(content, buildLattice(content, settings).tables, settings);

export const toGeometryEdges = (horizontals: readonly Edge[], verticals: readonly Edge[]): TableGeometry['edges'] => [
  ...horizontals.map(({ at, from, to }) => ({
    ...roundBox({ x0: from, top: at, x1: to, bottom: at }),
    orientation: 'horizontal' as const,
  })),
  ...verticals.map(({ at, from, to }) => ({
    ...roundBox({ x0: at, top: from, x1: at, bottom: to }),
    orientation: 'vertical' as const,
  })),
];

export function computeStrategyGeometry(content: PageContent, settings: Settings): TableGeometry {
  const { edges, intersections, cells, tables } = buildLattice(content, settings);
  return {
    edges: toGeometryEdges(edges.horizontal, edges.vertical),
    intersections: intersections.map(({ x, y }) => ({ x: roundPoints(x), y: roundPoints(y) })),
    cells: cells.map(roundBox),
    tables: tables.map((table) => roundBox(computeEnclosingBox(table))),
  };
}
