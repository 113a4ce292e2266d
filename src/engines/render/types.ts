import type { Box } from '../../model/box.ts';
import type { Warning } from '../../model/errors.ts';
import type { FontSource } from './substitutes.ts';

export type RenderFormat = 'png' | 'jpeg' | 'rgba' | 'bgra' | 'grey';

export interface RenderOptions {
  /** Pixels per point; 2 by default. Give this or `dpi`. */
  scale?: number;
  dpi?: number;
  /** Degrees clockwise, on top of the page's own rotation. */
  rotate?: 0 | 90 | 180 | 270;
  /** The part of the page to draw; all that is in view by default. */
  region?: Box;
  /** `#rrggbb`, `#rrggbbaa` or `transparent`; white by default. */
  background?: string;
  /** Both are drawn by default. `forms` are the fields with their values. */
  annotations?: boolean;
  forms?: boolean;
  /** `png` by default. */
  format?: RenderFormat;
  /** Of a JPEG, from 1 to 100; 85 by default. */
  quality?: number;
  /** Where to look for fonts that the file does not embed, before the system's. */
  fonts?: readonly FontSource[];
  /** False makes the picture independent of the fonts on the machine. */
  systemFonts?: boolean;
}

export interface Rendering {
  /** In pixels. */
  width: number;
  height: number;
  /** Pixels per point. */
  scale: number;
  format: RenderFormat;
  /** A file's bytes, or raw pixels in rows without padding. */
  data: Uint8Array;
  warnings: Warning[];
}
