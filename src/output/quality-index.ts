import { measureOverlapX, measureOverlapY, roundBox } from '../model/box.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import type { Warning } from '../model/errors.ts';
import type { Result } from '../model/result.ts';
import type { PageBox } from './citations.ts';

export interface PageDiagnostic extends Diagnostic {
  page: number;
}

/** Why a part of a document may be incomplete or wrong. */
export interface QualityReport {
  /** Those of its pages, and the first of each code that concerns the whole document. */
  warnings: Warning[];
  /** Those whose box overlaps it. */
  diagnostics: PageDiagnostic[];
}

/** Finds the warnings and diagnostics that concern a part of a result. */
export class QualityIndex {
  readonly #warnings: Map<number | null, Warning[]>;
  readonly #documentWarnings: Warning[];
  readonly #diagnostics: Map<number, Diagnostic[] | undefined>;

  constructor({ pages, warnings }: Result) {
    this.#warnings = Map.groupBy(warnings, ({ page }) => page);
    const byCode = Map.groupBy(this.#warnings.get(null) ?? [], ({ code }) => code);
    this.#documentWarnings = Array.from(byCode.values(), ([first]) => first);
    this.#diagnostics = new Map(pages.map(({ number, diagnostics }) => [number, diagnostics]));
  }

  getReport(boxes: readonly PageBox[]): QualityReport {
    const report: QualityReport = { warnings: [...this.#documentWarnings], diagnostics: [] };
    for (const [page, pageBoxes] of Map.groupBy(boxes, (box) => box.page)) {
      for (const warning of this.#warnings.get(page) ?? []) report.warnings.push(warning);
      for (const diagnostic of this.#diagnostics.get(page) ?? []) {
        if (
          pageBoxes.some((box) => measureOverlapX(box, diagnostic.box) > 0 && measureOverlapY(box, diagnostic.box) > 0)
        ) {
          report.diagnostics.push({ ...diagnostic, page });
        }
      }
    }
    return report;
  }
}

/** A box for each block of `result`. */
export const getBlockBoxes = ({ pages }: Pick<Result, 'pages'>): PageBox[] =>
  pages.flatMap(({ number, blocks }) => blocks.map((block) => ({ page: number, ...roundBox(block) })));
