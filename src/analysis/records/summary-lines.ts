import type { CompiledTemplate } from './compiled-template.ts';
import { countWords, getTextWithoutDates } from './label-context.ts';
import type { Line } from './line.ts';

/** `exact` if a cell of `line` is a summary label and no more, `prefix` if other words follow the label. */
export function classifySummary(line: Line, template: CompiledTemplate): 'exact' | 'prefix' | null {
  for (const label of line.labels) {
    if (!template.summaryLabels.has(label.key)) continue;
    const cell = line.getCell(label);
    if (countWords(getTextWithoutDates(line, 0, label.from)) > 0) {
      // A block of totals may have a note to its left.
      const isLast = line.cells.at(-2) === cell && label.from === cell.from && label.to >= cell.to - 1;
      if (isLast && !template.dateColumn) return 'prefix';
      continue;
    }
    const wordCount = countWords(
      getTextWithoutDates(line, label.to, line.text.length).replace(/\b[CD]R\b|\b[SH]$/g, ''),
    );
    return wordCount === 0 ? 'exact' : 'prefix';
  }
  return null;
}
