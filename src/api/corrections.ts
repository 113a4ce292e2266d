// The option `corrections`: its validation, and the second analysis of the pages that it changes. Loaded on demand.
import { type FoundTables, planEdits, type TableEdit } from '../analysis/corrections/plan.ts';
import { resolveDocument } from '../analysis/document/index.ts';
import type { TableCorrection } from '../model/correction.ts';
import { getErrorMessage, PdfError, type Warning } from '../model/errors.ts';
import { checkOptions, createOptionError } from '../model/option-checks.ts';
import { CORRECTION_KEYS, TABLE_CHANGE_KEYS } from '../model/options/corrections.ts';
import { pickOptions } from '../model/options/spec.ts';
import type { AnalysisOptions, AnalyzedPage } from './analyzed-page.ts';
import type { PageRun } from './page-run.ts';
import { includesPage, parseRanges } from './page-selection.ts';
import { pack, unpack } from './workers/packing.ts';

/** `input` is a list of corrections, or its JSON text. Throws BAD_OPTION with the path of the first mistake. */
export function parseCorrections(input: unknown): TableCorrection[] {
  let corrections: unknown;
  try {
    corrections = typeof input === 'string' ? JSON.parse(input) : input;
  } catch (error) {
    throw new PdfError('BAD_OPTION', `corrections is not valid JSON: ${getErrorMessage(error)}`);
  }
  if (!Array.isArray(corrections)) throw createOptionError('corrections', 'a list', corrections);
  for (const [index, correction] of (corrections as TableCorrection[]).entries()) {
    const path = `corrections[${index}]`;
    checkOptions(correction, CORRECTION_KEYS, path);
    if (correction.pages !== undefined) parseRanges(String(correction.pages), `${path}.pages`);
    if (Object.keys(pickOptions(correction, TABLE_CHANGE_KEYS)).length === 0) {
      throw createOptionError(path, `an object with one of ${Object.keys(TABLE_CHANGE_KEYS).join(', ')}`, correction);
    }
  }
  return corrections;
}

export const planCorrections = (corrections: readonly TableCorrection[], found: FoundTables) =>
  planEdits(corrections, found, includesPage);

/** Validates `options` at once, and returns the function that analyses the pages of a run with its corrections. */
export function createCorrectingAnalyzer(options: AnalysisOptions): (run: PageRun) => AsyncGenerator<AnalyzedPage> {
  const corrections = parseCorrections(options.corrections);
  const { tables = true } = options as { tables?: object | boolean };
  if (tables === false || Object.keys(tables).length > 0) {
    throw new PdfError('BAD_OPTION', 'corrections cannot be used with table options, or with tables turned off');
  }
  return async function* (run) {
    const analyzed = await Array.fromAsync(run.each('analysis', options, Infinity));
    // The document pass finishes its pages in place, so it gets copies.
    const pages = analyzed.map(({ scored }) => unpack(pack(scored)) as typeof scored);
    const edits = planCorrections(corrections, { pages, tables: resolveDocument(pages, []).tables });
    const numbers = pages
      .filter(({ number, blocks }) => edits.has(number) && blocks.length > 0)
      .map(({ number }) => number);
    const rerun = run.withOptions({ pages: numbers, onProgress: undefined });
    const corrected = new Map<number, AnalyzedPage>();
    for await (const page of rerun.each('analysis', { ...options, edits }, Infinity))
      corrected.set(page.page.number, page);
    const result = analyzed.map((page) => corrected.get(page.page.number) ?? page);
    result[0]?.warnings.unshift(...reportUnused(corrections, edits, pages, run.document.engines.pageCount));
    yield* result;
  };
}

/** A correction is not reported if it names only pages that the document has and that were not selected. */
function reportUnused(
  corrections: readonly TableCorrection[],
  edits: ReadonlyMap<number, TableEdit[]>,
  pages: FoundTables['pages'],
  pageCount: number,
): Warning[] {
  const used = new Set([...edits.values()].flat().flatMap(({ correctionIndexes }) => correctionIndexes));
  return corrections.flatMap((correction, index) => {
    const isSkipped = pages.length < pageCount && !pages.some(({ number }) => includesPage(correction, number));
    const message = `corrections[${index}] was not applied, since it selects no table in the pages that were read`;
    return used.has(index) || isSkipped ? [] : [{ code: 'CORRECTION_UNUSED', page: null, message }];
  });
}
