// The flags that say how a PDF is read.
import type { Command } from 'commander';
import type { ExtractOptions } from '../../api/extract.ts';
import { FLAT_OCR_OPTIONS, type FlatOcrOptions, toOcrSetting } from '../../model/options/flat-ocr.ts';
import {
  CORRECTION_OPTIONS,
  OPEN_OPTIONS,
  RECOGNITION_OPTIONS,
  RUN_OPTIONS,
  SELECTION_OPTIONS,
} from '../../model/options/reading.ts';
import { readCorrectionsFlag } from './corrections-flag.ts';
import { addFlags, readFlags } from './option-flags.ts';

export interface ReadFlags extends FlatOcrOptions {
  pages?: string;
  ocrData?: string;
  corrections?: string;
}

export const addReadFlags = (command: Command): Command => addFlags(command, { ...SELECTION_OPTIONS, ...OPEN_OPTIONS });

export const addOcrFlags = (command: Command): Command =>
  addFlags(command, { ...RECOGNITION_OPTIONS, ...FLAT_OCR_OPTIONS }, { forceOcr: ['ocr'] });

export const addExtractFlags = (command: Command): Command => addFlags(addOcrFlags(command), RUN_OPTIONS);

/** For the commands that analyse tables. */
export const addAnalysisFlags = (command: Command): Command => addExtractFlags(addFlags(command, CORRECTION_OPTIONS));

const READ_OPTIONS = { ...OPEN_OPTIONS, ...SELECTION_OPTIONS, ...RECOGNITION_OPTIONS, ...RUN_OPTIONS };

/** The options for `open`, `pdf.pages` and `extract`. A command without `addOcrFlags` runs no OCR. */
export const readOptions = (flags: ReadFlags): ExtractOptions => ({
  ...readFlags<ExtractOptions>(flags, READ_OPTIONS),
  ocr: flags.ocr === true && toOcrSetting(flags, flags.ocrData),
  corrections: readCorrectionsFlag(flags.corrections),
});
