import type { Box } from './box.ts';
import type { Diagnostic } from './diagnostic.ts';

/** `page` is a whole page that could not be read. */
export type DoubtfulRegionKind = 'table' | 'formula' | 'picture' | 'text' | 'page';

/** A part of a page that may have been read wrongly, or was not read. It survives `structuredClone`. */
export interface DoubtfulRegion {
  kind: DoubtfulRegionKind;
  page: number;
  box: Box;
  /** What was read there, with tabs between the cells of a table. */
  text: string;
  diagnostics: Diagnostic[];
  /** The bytes of a PNG of `box`. */
  image: Uint8Array;
}

/** Resolves to the Markdown of `region`, or to null to keep what was read. */
export type Recognizer = (region: DoubtfulRegion) => Promise<string | null> | string | null;
