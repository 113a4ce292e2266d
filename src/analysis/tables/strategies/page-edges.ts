import {
  type Box,
  computeEnclosingBox,
  contains,
  containsCentre,
  growBox,
  intersectBoxes,
} from '../../../model/box.ts';
import { STRATEGY_OPTIONS } from '../../../model/options/tables.ts';
import type { PageModel } from '../../../model/page.ts';
import { Edge, mergeEdges } from '../../graphics/edges.ts';
import { findDrawnEdges } from './drawn-edges.ts';
import { addSides, type Edges } from './edges.ts';
import { computeTolerance, type ExplicitLine, type Settings, type Strategy } from './options.ts';
import { findColumnEdges, findRowEdges } from './text-edges.ts';
import { computeWordBoxes } from './words.ts';

type Direction = keyof Edges;

/** The edges that the strategies and the explicit lines give, merged. */
export function findPageEdges(model: PageModel, settings: Settings): Edges {
  const {
    columns,
    edgeMinLength = STRATEGY_OPTIONS.edgeMinLength.default,
    edgeMinLengthPrefilter = STRATEGY_OPTIONS.edgeMinLengthPrefilter.default,
    minWordsVertical = STRATEGY_OPTIONS.minWordsVertical.default,
    minWordsHorizontal = STRATEGY_OPTIONS.minWordsHorizontal.default,
  } = settings;
  const { verticalStrategy = columns ? 'explicit' : 'lines', horizontalStrategy = 'lines' } = settings;
  const area = computeLimits(model, settings.area);
  const needsWords = columns || verticalStrategy === 'text' || horizontalStrategy === 'text';
  const words = needsWords ? computeWordBoxes(model, settings).filter((word) => containsCentre(area, word)) : [];
  const drawn: Partial<Record<Strategy, Edges>> = {};

  const found = (direction: Direction, strategy: Strategy): Edge[] => {
    if (strategy === 'explicit') return [];
    if (strategy === 'text') {
      return direction === 'vertical'
        ? findColumnEdges(words, minWordsVertical)
        : findRowEdges(words, minWordsHorizontal);
    }
    drawn[strategy] ??= findDrawnEdges(model, area, strategy === 'lines_strict');
    return atLeast(drawn[strategy][direction], edgeMinLengthPrefilter);
  };
  const merged = (direction: Direction, strategy: Strategy, lines: ExplicitLine[]): Edge[] => {
    const [across, along] = direction === 'vertical' ? (['X', 'Y'] as const) : (['Y', 'X'] as const);
    const edges = found(direction, strategy).concat(
      buildExplicitEdges(direction, lines, intersectBoxes(area, model.area)),
    );
    const joined = mergeEdges(
      edges,
      computeTolerance(settings, 'snap', across),
      computeTolerance(settings, 'join', along),
      Infinity,
    );
    return atLeast(joined, edgeMinLength);
  };

  // `columns` are the borders between columns, so the text's own sides close the first and the last.
  const text = computeEnclosingBox(words);
  const borders = columns && words.length > 0 ? [text.x0, ...columns, text.x1] : [];
  return {
    vertical: merged('vertical', verticalStrategy, [...(settings.explicitVerticalLines ?? []), ...borders]),
    horizontal: merged('horizontal', horizontalStrategy, settings.explicitHorizontalLines ?? []),
  };
}

const atLeast = (edges: Edge[], length: number): Edge[] => edges.filter(({ from, to }) => to - from >= length);

/** A page that is not cropped keeps what is drawn beyond its sides. */
function computeLimits({ area, width, height }: PageModel, given: Box | undefined): Box {
  if (given) return intersectBoxes(given, area);
  return contains(area, { x0: 0, top: 0, x1: width, bottom: height }) ? growBox(area, Infinity) : area;
}

function buildExplicitEdges(direction: Direction, lines: readonly ExplicitLine[], area: Box): Edge[] {
  const edges: Edges = { horizontal: [], vertical: [] };
  const [from, to] = direction === 'vertical' ? [area.top, area.bottom] : [area.x0, area.x1];
  for (const line of lines) {
    if (typeof line === 'number') edges[direction].push(new Edge(line, from, to, true));
    else addSides(edges, line);
  }
  return edges[direction].filter((edge) => edge.to > edge.from);
}
