// The options of the methods of `Page`.
import type { OptionSpecs, ValueSpec } from './spec.ts';

export const LENGTH = { type: 'number', minimum: 0 } satisfies ValueSpec;

const LINE_OPTIONS = {
  order: {
    choices: ['reading', 'content'],
    default: 'reading',
    flag: '--order <order>',
    description: '`content` is the order in which the file draws its text',
  },
} satisfies OptionSpecs;

export const TEXT_OPTIONS = {
  layout: {
    type: 'boolean',
    default: false,
    flag: '--layout',
    description: 'pad the text with spaces so that it is positioned as on the page',
  },
  ...LINE_OPTIONS,
  joinHyphens: {
    type: 'boolean',
    default: true,
    flag: '--no-join-hyphens',
    description: 'join words that are hyphenated at the end of a line',
  },
} satisfies OptionSpecs;

export const CHAR_OPTIONS = {
  generated: { type: 'boolean', default: true, description: 'include the spaces that represent gaps' },
} satisfies OptionSpecs;

export const WORD_OPTIONS = {
  ...LINE_OPTIONS,
  xTolerance: { ...LENGTH, description: 'a wider gap, in points, ends a word' },
  yTolerance: { ...LENGTH, description: 'baselines further apart, in points, are different lines' },
} satisfies OptionSpecs;

export const MATCH_OPTIONS = {
  matchCase: {
    type: 'boolean',
    default: false,
    flag: '--match-case',
    description: 'distinguish upper from lower case',
  },
  wholeWord: { type: 'boolean', default: false, flag: '--whole-word', description: 'match whole words only' },
} satisfies OptionSpecs;

export const PAGE_SEARCH_OPTIONS = {
  ...MATCH_OPTIONS,
  start: { type: 'integer', minimum: 0, default: 0, description: 'matches before this `index` are skipped' },
} satisfies OptionSpecs;

export const PATH_OPTIONS = {
  backgrounds: { type: 'boolean', default: false, description: 'keep fills that cover nearly the whole page' },
} satisfies OptionSpecs;

export const RULE_OPTIONS = {
  orientation: {
    choices: ['horizontal', 'vertical', 'slanted', 'any'],
    defaultText: 'horizontal and vertical',
    description: 'one orientation, or `any`',
  },
  tolerance: {
    ...LENGTH,
    default: 0.5,
    description: 'points by which the ends of a horizontal or vertical rule may be misaligned',
  },
  dashed: { type: 'boolean', default: true, description: 'include dashed rules' },
  shades: { type: 'boolean', default: false, description: 'add the sides of filled rectangles' },
} satisfies OptionSpecs;

export const FONT_OPTIONS = {
  heightTolerance: { ...LENGTH, default: 0.5, description: 'points by which the heights in one group may differ' },
} satisfies OptionSpecs;

export const FONT_SELECTOR = {
  type: 'string',
  or: [{ type: 'regexp' }, { type: 'list', items: { type: 'string', or: [{ type: 'regexp' }] } }],
  expected: 'a whole font name, a RegExp or a list of them',
} satisfies ValueSpec;

const MEASURE: ValueSpec = {
  type: 'number',
  or: [{ type: 'list', items: { type: 'number' }, minItems: 2 }],
  expected: 'a number or [minimum, maximum]',
};

export const FILTER_OPTIONS = {
  font: { ...FONT_SELECTOR, description: 'the font of the chars to keep' },
  size: { ...MEASURE, description: 'their font size' },
  height: { ...MEASURE, description: 'the height of their loose box' },
  weight: { ...MEASURE, description: 'their font weight' },
  box: { type: 'box', description: 'a box that contains their centre' },
  where: { type: 'function', description: 'a predicate that they pass' },
} satisfies OptionSpecs;

const RESOLUTION = { type: 'number', exclusiveMinimum: 0, isFinite: true } satisfies ValueSpec;

export const RENDER_OPTIONS = {
  format: {
    choices: ['png', 'jpeg', 'rgba', 'bgra', 'grey'],
    default: 'png',
    description: '`png`, `jpeg`, or raw `rgba`, `bgra` or `grey` in rows without padding',
  },
  dpi: { ...RESOLUTION, default: 144, flag: '--dpi <number>', description: 'pixels per inch' },
  scale: { ...RESOLUTION, flag: '--scale <number>', description: 'pixels per point, instead of `dpi`' },
  rotate: {
    type: 'integer',
    choices: [0, 90, 180, 270],
    default: 0,
    flag: '--rotate <degrees>',
    description: '90, 180 or 270 degrees clockwise',
  },
  region: {
    type: 'box',
    defaultText: 'the page',
    flag: '--region <x0,top,x1,bottom>',
    description: 'the box to draw, such as a table or a search hit, in points',
  },
  background: {
    type: 'string',
    pattern: '^(#([\\da-fA-F]{2}){3,4}|transparent)$',
    expected: '#rrggbb, #rrggbbaa or transparent',
    default: '#ffffff',
    flag: '--background <colour>',
    description: '`#rrggbb`, `#rrggbbaa` or `transparent`',
  },
  quality: {
    type: 'number',
    minimum: 1,
    maximum: 100,
    default: 85,
    flag: '--quality <number>',
    description: 'the quality of a JPEG, from 1 to 100',
  },
  annotations: {
    type: 'boolean',
    default: true,
    flag: '--no-annotations',
    description: 'draw highlights, notes and stamps',
  },
  forms: { type: 'boolean', default: true, flag: '--no-forms', description: 'draw form fields with their values' },
  fonts: {
    type: 'list',
    expected: 'a list of paths or bytes',
    flag: '--fonts <path>',
    isRepeatable: true,
    description: 'directories or files with the fonts that are not embedded',
    details: 'The library also takes font bytes.',
  },
  systemFonts: {
    type: 'boolean',
    default: true,
    flag: '--no-system-fonts',
    isHostSetting: true,
    description: 'use the fonts of the machine',
  },
} satisfies OptionSpecs;
