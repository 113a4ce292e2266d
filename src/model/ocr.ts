import type { Box } from './box.ts';

/** One byte a pixel, from black to white, in rows without padding. */
export interface GreyImage {
  width: number;
  height: number;
  data: Uint8Array;
}

/** The box is that of the word's ink, in pixels. */
export interface OcrWord extends Box {
  /** In logical order. */
  text: string;
  /** From 0 to 1. */
  confidence: number;
}

export interface OcrRequest {
  dpi: number;
  languages: readonly string[];
  languagePath: string | undefined;
  /** Fires on an abort or a timeout. The result is no longer awaited then. */
  signal: AbortSignal;
}

/** Reads the upright text of a picture, as lines of words. */
export type OcrEngine = (image: GreyImage, request: OcrRequest) => Promise<OcrWord[][]>;

/** One pass of Tesseract, in the page segmentation mode `mode`. */
export type TesseractEngine = (image: GreyImage, request: OcrRequest, mode: string) => Promise<OcrWord[][]>;

/** Over the characters, from 0 to 1. */
export function computeMeanConfidence(words: readonly OcrWord[]): number {
  const length = words.reduce((sum, word) => sum + word.text.length, 0);
  return words.reduce((sum, word) => sum + word.confidence * word.text.length, 0) / (length || 1);
}
