// From a page's indexes to its regions: segmentation, table candidates, one selection, recognition.
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { FoundTable } from '../tables/found-table.ts';
import type { TableOptions } from '../tables/index.ts';
import { findByStrategies, usesStrategies } from '../tables/strategies/index.ts';
import { subtractTables } from '../tables/strategies/subtract.ts';
import type { MarginRow } from '../text/margin-rows.ts';
import type { Phrase } from '../text/text-index.ts';
import { type FormulaRegion, findFormulaCandidates, getFormulaRegions } from './formula-regions.ts';
import { findLineNumberCandidates } from './line-numbers.ts';
import { findMarginRows } from './margins.ts';
import type { PageIndex } from './page-index.ts';
import { type Candidate, type Region, selectRegions } from './selection.ts';
import { recognizeTableRegions } from './table-recognition.ts';
import {
  diagnoseLoneCaptions,
  diagnoseLostCandidates,
  findAreaCandidates,
  findTableCandidates,
  sortTables,
} from './table-regions.ts';
import { findWatermarkCandidates } from './watermarks.ts';

export interface PageRegions {
  page: PageIndex;
  /** Top to bottom; those side by side, left to right. */
  tables: FoundTable[];
  /** The displayed formulas. */
  formulas: FormulaRegion[];
  /** Page headers, footers and watermarks, each one line, and columns of line numbers. */
  artifacts: Region[];
  /** The rows that may be page headers or footers, whether or not they are among `artifacts`. */
  marginRows: MarginRow[];
  /** For each layer, the phrases that no region owns. */
  freePhrases: (readonly Phrase[])[];
  /** About text that may be a table, and is in none. */
  diagnostics: Diagnostic[];
}

/** With `tableOptions` false, no tables are looked for. `correctCandidates` may replace candidates before selection. */
export function findRegions(
  page: PageIndex,
  tableOptions: TableOptions | false,
  correctCandidates?: (candidates: Candidate[]) => Candidate[],
): PageRegions {
  const options = tableOptions || {};
  const hasOptions = Object.keys(options).length > 0;
  const hasStrategies = hasOptions && usesStrategies(options);
  const tables = hasStrategies ? findByStrategies(page.content, options) : [];
  const phrases = page.layers.map(({ text }) => (hasStrategies ? subtractTables(text, tables) : text.phrases));

  let candidates = findWatermarkCandidates(page, phrases).concat(findLineNumberCandidates(page.layers[0]));
  const marginRows = findMarginRows(page, candidates);
  // What a strategy has put into a table is no artifact.
  if (hasStrategies) {
    const free = new Set(phrases.flat());
    candidates = candidates.filter((candidate) => candidate.phrases.every((phrase) => free.has(phrase)));
  }
  if (tableOptions && !hasStrategies) {
    candidates = candidates.concat(options.area ? findAreaCandidates(page, options.area) : findTableCandidates(page));
  }
  const searchesPage = tableOptions !== false && !hasOptions;
  const formulaCandidates = findFormulaCandidates(page, phrases);
  candidates = candidates.concat(formulaCandidates);
  if (correctCandidates) candidates = correctCandidates(candidates);
  const { regions, owners } = selectRegions(candidates);
  const tableRegions = regions.filter(({ kind }) => kind === 'table');
  if (tableRegions.length > 0) tables.push(...recognizeTableRegions(page, tableRegions, owners, options.columns));
  const formulas = formulaCandidates.length > 0 ? getFormulaRegions(formulaCandidates, owners) : [];
  return {
    page,
    tables: hasStrategies || tables.length < 2 ? tables : sortTables(tables),
    formulas,
    artifacts: regions.filter(({ kind }) => kind !== 'table' && kind !== 'formula'),
    marginRows,
    diagnostics: diagnoseLostCandidates(candidates, owners).concat(
      searchesPage ? diagnoseLoneCaptions(page, tables) : [],
    ),
    freePhrases: owners.size === 0 ? phrases : phrases.map((all) => all.filter((phrase) => !owners.has(phrase))),
  };
}
