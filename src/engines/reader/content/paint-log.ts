import type { ImagePlacement, PathStyle, TextStyle } from '../../../model/page.ts';

/**
 * An entry for each painting operator of a page, in order, with null for one in a layer that is off.
 * PDFium makes one object for each, and takes from the entry what its own API does not expose.
 */
export interface PaintLog {
  texts: TextStyle[];
  paths: (PathStyle | null)[];
  shadings: (PathStyle | null)[];
  images: (Pick<ImagePlacement, 'opaqueStream' | 'recolors' | 'mark'> | null)[];
}

export const createPaintLog = (): PaintLog => ({ texts: [], paths: [], shadings: [], images: [] });
