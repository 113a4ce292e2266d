// The options of `page.pairs` and of the functions that it is built from.
import { FONT_SELECTOR, LENGTH } from './page.ts';
import type { OptionSpecs } from './spec.ts';

export const MERGE_OPTIONS = {
  xGap: { ...LENGTH, default: 20, description: 'words further apart, in points, stay apart unless a label joins them' },
  yTolerance: { ...LENGTH, default: 3, description: 'points by which the centres of words on one row may differ' },
  by: { choices: ['proximity', 'label', 'unlabelled'], default: 'proximity', description: 'which words are merged' },
} satisfies OptionSpecs;

export const COLUMN_OPTIONS = {
  xTolerance: { ...LENGTH, default: 3, description: 'points by which left edges, right edges or centres may differ' },
  minSize: { type: 'number', minimum: 0, default: 3, description: 'the minimum number of values in a column' },
  maxVariation: {
    type: 'number',
    minimum: 0,
    default: 0.15,
    description: 'the maximum coefficient of variation of the steps between rows',
  },
  gapMultiplier: {
    type: 'number',
    minimum: 0,
    default: 3,
    description: 'this multiple of the median step ends a column',
  },
  maxGap: { ...LENGTH, default: 40, description: 'a longer step, in points, ends a column' },
} satisfies OptionSpecs;

export const LABEL_OPTIONS = {
  maxRowDistance: { ...LENGTH, default: 500, description: 'points to the left of a value to search for its row label' },
  maxColumnDistance: { ...LENGTH, default: 80, description: 'points above a value to search for its column label' },
  rowTolerance: { ...LENGTH, default: 1, description: 'points by which a row label may be misaligned with its value' },
  columnTolerance: { ...LENGTH, default: 10, description: 'points by which a column label may be beside its value' },
  lineGap: { ...LENGTH, description: 'points between the lines of one label' },
  ignore: { type: 'regexp', description: 'text that is never a label' },
  columns: {
    type: 'object',
    properties: COLUMN_OPTIONS,
    or: [{ choices: [false] }],
    description: 'how to find the columns that inherit a header',
  },
} satisfies OptionSpecs;

export const PAIR_VALUE_OPTIONS = {
  dataFont: {
    ...FONT_SELECTOR,
    flag: '--data-font <name>',
    description: 'the font of the values',
    details:
      'A whole name, a RegExp or an array of them. Every such value is returned, with `label: null` if it has none.',
  },
  templateFont: {
    ...FONT_SELECTOR,
    flag: '--template-font <name>',
    description: 'the font of the labels',
    details: 'On its own, it makes all other text values.',
  },
  valueFilter: {
    type: 'regexp',
    or: [{ type: 'function' }],
    description: 'a RegExp or a function that a value must pass',
  },
  xGap: { ...LENGTH, description: 'merges values further, as `mergeWords` does' },
  yTolerance: { ...MERGE_OPTIONS.yTolerance, details: 'It applies with `xGap`.' },
} satisfies OptionSpecs;

export const PAIR_OPTIONS = { ...PAIR_VALUE_OPTIONS, ...LABEL_OPTIONS };
