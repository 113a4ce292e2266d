import type { OcrEngine } from '../../model/ocr.ts';

export const DEFAULT_LANGUAGES = ['eng'];

export interface OcrOptions {
  /** `needed`, the default, reads the pages that carry the warning NEEDS_OCR. `all` replaces every page's text. */
  pages?: 'needed' | 'all';
  /** Also reads text in pictures and text drawn as outlines, on pages that have other text. Default true. */
  regions?: boolean;
  /** Tesseract's codes; `['eng']` by default. */
  languages?: readonly string[];
  /** A directory of `CODE.traineddata` files, searched before the installed `@tesseract.js-data/CODE` packages. */
  languagePath?: string;
  /** The resolution at which pages are read. */
  dpi?: number;
  /** Replaces Tesseract. */
  engine?: OcrEngine;
}
