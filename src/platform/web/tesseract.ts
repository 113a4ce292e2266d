import type { TesseractEngine } from '../../model/ocr.ts';

export const OCR_REMEDY = 'pass an OCR engine as ocr.engine';

export const loadInstalledEngine = (_languages: readonly string[], _languagePath?: string): TesseractEngine | null =>
  null;
