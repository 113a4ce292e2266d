export { type PdfiumWasm, setPdfiumWasm } from '../pdfium/binary.ts';
export type { RenderFormat, Rendering, RenderOptions } from './index.ts';
export type { FontSource } from './substitutes.ts';
