export type { Diagnostic, DiagnosticCode } from '../../model/diagnostic.ts';
export type { BlockOptions } from '../layout/features.ts';
export { type Component, toComponents } from './components.ts';
