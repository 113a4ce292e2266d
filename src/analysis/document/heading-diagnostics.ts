// Reports the headings that may be wrong, since a wrong one mislabels all of the text under it.
import { roundBox } from '../../model/box.ts';
import type { DiagnosticCode } from '../../model/diagnostic.ts';
import { getOrdinal, NO_RANK, type Numbering } from '../layout/numbering.ts';
import type { HeadingCandidate } from './heading-candidates.ts';

/** In cross-validation, 63% of the headings under this score are wrong, and 37% of those from it to 1. */
const MIN_CONFIDENT_LOG_ODDS = 0.5;

/** Adds the diagnostics to the pages of `headings`. `hasAllPages` is false if pages between them were not read. */
export function diagnoseHeadings(headings: readonly HeadingCandidate[], hasAllPages: boolean): void {
  const lastByScheme = new Map<string, HeadingCandidate>();
  for (const heading of headings) {
    const { numbering, score, statedLevel } = heading;
    if (score < MIN_CONFIDENT_LOG_ODDS)
      addDiagnostic(heading, 'HEADING_UNCERTAIN', 'this heading may be a label, a name or emphasised text');
    if (!hasAllPages || numbering === null || numbering.rank === NO_RANK) continue;
    const previous = lastByScheme.get(numbering.scheme);
    lastByScheme.set(numbering.scheme, heading);
    if (statedLevel > 0 || !previous?.numbering || !skipsNumber(previous.numbering, numbering)) continue;
    const message = `the numbering skips from ${getOrdinal(previous.numbering)} to ${getOrdinal(numbering)} at this heading, so one before it may be missing`;
    addDiagnostic(heading, 'HEADING_NUMBER_SKIPPED', message);
  }
}

const skipsNumber = (previous: Numbering, next: Numbering): boolean =>
  previous.path.at(-2) === next.path.at(-2) && next.path.at(-1) === (previous.path.at(-1) as number) + 2;

function addDiagnostic({ page, block }: HeadingCandidate, code: DiagnosticCode, message: string): void {
  page.diagnostics.push({ code, message, box: roundBox(block) });
}
