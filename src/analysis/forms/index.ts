export { withCheckboxGlyphs } from './checkbox-glyphs.ts';
export { findCheckboxes } from './checkboxes.ts';
export { hideSymbolsUnderFields } from './covered-symbols.ts';
export { findAllFields, findFields } from './fields.ts';
export { type FontOptions, type FontUse, getFonts } from './fonts.ts';
export { findPairs, type PairOptions } from './pairs.ts';
