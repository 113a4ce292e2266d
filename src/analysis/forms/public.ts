export type { Field, FieldFlag, FieldOption, FieldType, FieldValue, FormType, Widget } from '../../model/field.ts';
export type { Checkbox, Labels, Pair } from '../../model/form.ts';
export { type ColumnOptions, inferColumns } from './columns.ts';
export type { FontOptions, FontUse } from './fonts.ts';
export { type MatchOptions, matchLabels } from './label-matcher.ts';
export type { PairOptions } from './pairs.ts';
export { type MergeOptions, mergeWords } from './word-merger.ts';
