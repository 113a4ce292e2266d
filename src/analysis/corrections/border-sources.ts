// The borders that a correction's strategy gives along one axis of a table.
import { countBelow } from '../../model/arrays.ts';
import { getCentreY } from '../../model/box.ts';
import type { BorderSource, TableChanges } from '../../model/correction.ts';
import { BORDER_TOLERANCE_KEYS } from '../../model/options/corrections.ts';
import { applyDefaults } from '../../model/options/spec.ts';
import { Edge, mergeEdges } from '../graphics/edges.ts';
import type { GraphicsIndex } from '../graphics/graphics-index.ts';
import { getGridBox } from '../tables/grid.ts';
import { findColumnEdges } from '../tables/strategies/text-edges.ts';
import { getRows } from '../text/text-layer.ts';
import type { GridAxis } from './regrid.ts';

/** Positions along `axis`, ascending. Every band between them has a word, so there is no blank row or column. */
export function findBorders(
  axis: GridAxis,
  source: BorderSource,
  changes: TableChanges,
  graphics: GraphicsIndex,
): number[] {
  const settings = applyDefaults(changes, BORDER_TOLERANCE_KEYS);
  const allWords = axis.listWords(axis.grid.cells);
  const words = allWords.filter(({ layer }) => layer === axis.layer);
  let positions: number[];
  if (source !== 'text') {
    const { x0, top, x1, bottom } = getGridBox(axis.grid);
    const [index, from, to] = axis.isColumns ? [graphics.verticals, top, bottom] : [graphics.horizontals, x0, x1];
    const edges = index.all
      .filter((edge) => edge.to > from && edge.from < to && (edge.isRule || source === 'lines'))
      .map((edge) => new Edge(edge.at, Math.max(from, edge.from), Math.min(to, edge.to), true));
    positions = mergeEdges(edges, settings.snapTolerance, settings.joinTolerance, Infinity)
      .filter((edge) => edge.to - edge.from >= settings.edgeMinLength)
      .map(({ at }) => at);
  } else if (axis.isColumns) {
    positions = findColumnEdges(words, settings.minWordsVertical).map(({ at }) => at);
  } else {
    positions = getRows(words).flatMap((line, index, lines) =>
      index > 0 && line.length >= settings.minWordsHorizontal
        ? (getCentreY(lines[index - 1][0]) + getCentreY(line[0])) / 2
        : [],
    );
  }
  const centres = allWords.map((word) => axis.getCentre(word)).sort((a, b) => a - b);
  const bordersByWordCount = new Map<number, number>();
  for (const position of positions.map((at) => axis.direction * at).sort((a, b) => a - b)) {
    const count = countBelow(centres, position);
    if (count > 0 && count < centres.length) bordersByWordCount.getOrInsert(count, position);
  }
  return [...bordersByWordCount.values()];
}
