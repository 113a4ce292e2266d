import type { AnalysisWorker } from './analysis/client.ts';

export interface OpenFile extends AnalysisWorker {
  name: string;
  /** As it was given to `pdfquarry inspect`. A browser gives only the name of a chosen file. */
  path: string;
  byteCount: number;
  pageCount: number;
  needsPassword: boolean;
}

/** The start of the name of each download. */
export const getStem = ({ name }: OpenFile): string => name.replace(/\.pdf$/i, '');
