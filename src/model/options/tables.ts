// The options of `page.tables`.
import type { OptionSpecs, ValueSpec } from './spec.ts';

export const STRATEGIES = ['lines', 'lines_strict', 'text', 'explicit'] as const;
export const DEFAULT_TOLERANCE_PT = 3;

const POSITION: ValueSpec = { type: 'number', isFinite: true };
const EXPLICIT_LINES: ValueSpec = {
  type: 'list',
  items: { ...POSITION, or: [{ type: 'box', mayBeEmpty: true }] },
  expected: 'a list of positions or boxes',
};

const declareLength = (defaultPt: number, description: string) => ({
  type: 'number' as const,
  minimum: 0,
  default: defaultPt,
  description,
});

const declareAxisTolerance = (name: string, axis: string) => ({
  type: 'number' as const,
  minimum: 0,
  description: `overrides \`${name}\` along ${axis}`,
});

/** The automatic finder takes these too. */
export const TABLE_REGION_OPTIONS = {
  area: {
    type: 'box',
    flag: '--area <x0,top,x1,bottom>',
    description: 'the box that holds the table, in points from the top left',
    details: 'All the text in it is read as one table, even if it does not look like one.',
  },
  columns: {
    type: 'list',
    items: POSITION,
    expected: 'a list of positions',
    flag: '--columns <x,x,...>',
    description: 'the x positions of the borders between columns (y positions for a sideways table)',
    details: 'Rows and headers are still inferred.',
  },
} satisfies OptionSpecs;

/** pdfplumber's table settings, in camel case. */
export const PDFPLUMBER_OPTIONS = {
  verticalStrategy: {
    choices: STRATEGIES,
    default: 'lines',
    flag: '--vertical-strategy <name>',
    description: 'the source of the borders between columns',
  },
  horizontalStrategy: {
    choices: STRATEGIES,
    default: 'lines',
    flag: '--horizontal-strategy <name>',
    description: 'the source of the borders between rows',
  },
  explicitVerticalLines: {
    ...EXPLICIT_LINES,
    flag: '--vertical-lines <x,x,...>',
    description: "x positions that are added to any strategy's edges",
    details: 'The library also takes boxes, whose sides count.',
  },
  explicitHorizontalLines: {
    ...EXPLICIT_LINES,
    flag: '--horizontal-lines <y,y,...>',
    description: "y positions that are added to any strategy's edges",
    details: 'The library also takes boxes, whose sides count.',
  },
  snapTolerance: declareLength(DEFAULT_TOLERANCE_PT, 'parallel edges this close move to their mean'),
  snapXTolerance: declareAxisTolerance('snapTolerance', 'x'),
  snapYTolerance: declareAxisTolerance('snapTolerance', 'y'),
  joinTolerance: declareLength(DEFAULT_TOLERANCE_PT, 'edges on one line are joined over a gap this long'),
  joinXTolerance: declareAxisTolerance('joinTolerance', 'x'),
  joinYTolerance: declareAxisTolerance('joinTolerance', 'y'),
  intersectionTolerance: declareLength(DEFAULT_TOLERANCE_PT, 'edges that miss by this much still meet'),
  intersectionXTolerance: declareAxisTolerance('intersectionTolerance', 'x'),
  intersectionYTolerance: declareAxisTolerance('intersectionTolerance', 'y'),
  textTolerance: declareLength(DEFAULT_TOLERANCE_PT, 'a wider gap ends a word, or a line'),
  textXTolerance: declareAxisTolerance('textTolerance', 'x'),
  textYTolerance: declareAxisTolerance('textTolerance', 'y'),
  edgeMinLengthPrefilter: declareLength(1, 'shorter edges are dropped before joining'),
  edgeMinLength: declareLength(3, 'shorter edges are dropped after joining'),
  minWordsVertical: {
    type: 'integer',
    minimum: 0,
    default: 3,
    description: 'the number of aligned words that make a vertical `text` edge',
  },
  minWordsHorizontal: {
    type: 'integer',
    minimum: 0,
    default: 1,
    description: 'the number of aligned words that make a horizontal `text` edge',
  },
  textKeepBlankChars: { type: 'boolean', default: false, description: 'continue a word over a space character' },
} satisfies OptionSpecs;

/** Settings of the strategies that pdfplumber does not have. */
export const STRATEGY_EXTENSION_OPTIONS = {
  cellPadding: declareLength(0, 'moves cells up and left when they are filled, to include text that overflows'),
  fallbackToText: { type: 'boolean', default: false, description: 'try `text` on both axes when no table is found' },
  keepBlankRows: {
    type: 'boolean',
    default: true,
    description: 'keep empty rows, such as those that `text` makes between lines',
  },
} satisfies OptionSpecs;

/** Any of these turns the automatic finder off. */
export const STRATEGY_OPTIONS = { ...PDFPLUMBER_OPTIONS, ...STRATEGY_EXTENSION_OPTIONS };

export const TABLE_OPTIONS = { ...TABLE_REGION_OPTIONS, ...STRATEGY_OPTIONS };
