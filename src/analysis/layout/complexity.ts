import { getArea, roundPoints } from '../../model/box.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { PageModel } from '../../model/page.ts';
import type { Block } from '../../model/result.ts';
import type { FoundTable } from '../tables/found-table.ts';

/** How likely each hazard, at its worst, is to spoil a page. */
const WEIGHTS = {
  unreadable: 1,
  unmapped: 0.3,
  ocr: 0.5,
  figures: 0.8,
  formulas: 0.7,
  tables: 0.8,
  diagnosed: 0.6,
  scraps: 0.5,
};
const MAX_FIGURE_RATIO = 0.5;
const WORST_FORMULAS = 5;
const SCRAP_CHARACTERS = 12;
const WORST_SCRAPS = 30;

/** From 0 to 1: the chance that at least one hazard spoils the page, if they are independent. */
export function estimateComplexity(
  model: PageModel,
  blocks: readonly Block[],
  tables: readonly FoundTable[],
  layoutDiagnostics: readonly Diagnostic[],
): number {
  let figureArea = 0;
  let formulas = 0;
  let scraps = 0;
  for (const block of blocks) {
    if (block.kind === 'figure') figureArea += getArea(block);
    else if (block.kind === 'formula') formulas++;
    else if (block.kind === 'paragraph' && block.text.length < SCRAP_CHARACTERS) scraps++;
  }
  const warningCodes = model.warnings.map(({ code }) => code);
  const hazards: typeof WEIGHTS = {
    unreadable: Number(model.engine !== 'ocr' && warningCodes.includes('NEEDS_OCR')),
    unmapped: Number(warningCodes.includes('UNMAPPED_GLYPHS')),
    ocr: Number(model.engine === 'ocr'),
    figures: figureArea / (MAX_FIGURE_RATIO * getArea(model.area)) || 0,
    formulas: formulas / WORST_FORMULAS,
    tables: tables.reduce((worst, { table }) => Math.max(worst, 1 - table.confidence), 0),
    diagnosed: layoutDiagnostics.length,
    scraps: scraps / WORST_SCRAPS,
  };
  let sound = 1;
  for (const name of Object.keys(WEIGHTS) as (keyof typeof WEIGHTS)[])
    sound *= 1 - WEIGHTS[name] * Math.min(1, hazards[name]);
  return roundPoints(1 - sound);
}

/** `complexity` with the hazard of a diagnostic that the document pass added. */
export const addDiagnosedComplexity = (complexity: number): number =>
  roundPoints(1 - (1 - complexity) * (1 - WEIGHTS.diagnosed));
