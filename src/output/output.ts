import { type Box, computeEnclosingBox, roundBox } from '../model/box.ts';
import type { Cell } from '../model/table.ts';
import { applyEdits, type Edit, moveThroughEdits } from './edits.ts';
import type { MathFormat } from './formulas.ts';
import type { PlacedWord } from './joined-text.ts';

/** One word: `markdown.slice(start, end)` is in this box on this page. */
export interface SourceEntry extends Box {
  start: number;
  end: number;
  page: number;
  /** Of a word in a table. */
  cell?: Box & { row: number; col: number };
}

/** Makes one word of those that one of `edits` replaces together, as it does the words of a formula. */
function mergeReplacedWords(words: readonly PlacedWord[], edits: readonly Edit[]): PlacedWord[] {
  const merged: PlacedWord[] = [];
  let index = 0;
  for (const placed of words) {
    while (index < edits.length && edits[index].at + edits[index].drop <= placed.start) index++;
    const last = merged.at(-1);
    if (!last || index === edits.length || edits[index].at >= last.end) merged.push(placed);
    else {
      last.end = placed.end;
      if (last.page === placed.page) last.word = { text: '', ...computeEnclosingBox([last.word, placed.word]) };
    }
  }
  return merged;
}

/** Text being written, and on request where each of its words came from. */
export class Output {
  text = '';
  readonly sources: SourceEntry[] | undefined;
  /** The document's option of that name, for the cells of its tables. */
  inlineStyles: boolean | 'scripts';
  math: MathFormat = 'latex';

  constructor(sources?: SourceEntry[], inlineStyles: boolean | 'scripts' = true) {
    this.inlineStyles = inlineStyles;
    this.sources = sources;
  }

  write(markup: string): void {
    this.text += markup;
  }

  /** `words` is called only for a source map. */
  writeEdited(text: string, edits: readonly Edit[], words: () => PlacedWord[], cell?: Cell): void {
    if (this.sources) {
      const placed = mergeReplacedWords(words(), edits);
      moveThroughEdits(placed, edits, this.text.length);
      const position = cell && { row: cell.row, col: cell.col, ...roundBox(cell) };
      for (const { start, end, page, word } of placed) {
        const entry: SourceEntry = { start, end, page, x0: word.x0, top: word.top, x1: word.x1, bottom: word.bottom };
        if (position) entry.cell = position;
        this.sources.push(entry);
      }
    }
    this.text += edits.length ? applyEdits(text, edits) : text;
  }
}
