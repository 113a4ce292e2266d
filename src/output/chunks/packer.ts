import type { Table } from '../../model/table.ts';
import { type FormulaRange, findFormulaAround, separateFormulas } from '../formulas.ts';
import { HeadingPath } from '../heading-path.ts';
import { buildJoinedText } from '../joined-text.ts';
import { getHeadingLevel, type MergedBlock } from '../merged-blocks.ts';
import { ChunkBuilder, type Excerpt, type Measure } from './chunk-builder.ts';
import { countFitting, cutAfter, cutBefore, findForcedCut } from './cuts.ts';
import { TableRows } from './table-rows.ts';

export interface Sizes {
  size: number;
  overlap: number;
  measure: Measure;
}

/** A long block is cut many times, and is searched once. */
const formulasByText = new WeakMap<Excerpt['joinedText'], readonly FormulaRange[]>();

const findFormulas = ({ joinedText, mergedBlock }: Excerpt): readonly FormulaRange[] =>
  formulasByText.getOrInsertComputed(
    joinedText,
    () => separateFormulas(joinedText, 0, 'latex', mergedBlock.block).formulas,
  );

/** Fills chunks in reading order. A merged block is cut only when it cannot fit whole, and a heading starts a chunk. */
export class Packer {
  readonly #sizes: Sizes;
  readonly #emit: (builder: ChunkBuilder, headings: string[]) => void;
  readonly #headings = new HeadingPath();
  #builder: ChunkBuilder;

  constructor(sizes: Sizes, emit: (builder: ChunkBuilder, headings: string[]) => void) {
    this.#sizes = sizes;
    this.#emit = emit;
    this.#builder = new ChunkBuilder(sizes.measure);
  }

  add(mergedBlock: MergedBlock): void {
    if (mergedBlock.table) {
      this.#addTable(mergedBlock, mergedBlock.table);
      return;
    }
    const joinedText = buildJoinedText(mergedBlock);
    if (!joinedText.text) return;
    const level = getHeadingLevel(mergedBlock);
    if (level) {
      if (this.#builder.hasBody) this.flush();
      this.#headings.enter(level, joinedText.text);
    }
    this.#addText({ mergedBlock, joinedText, start: 0, end: joinedText.text.length });
  }

  flush(): void {
    const builder = this.#builder;
    if (builder.text.length > builder.overlap) this.#emit(builder, this.#headings.texts);
    this.#builder = new ChunkBuilder(this.#sizes.measure);
  }

  #fits(size: number): boolean {
    return this.#builder.used + size <= this.#sizes.size;
  }

  #addText(whole: Excerpt): void {
    const { text } = whole.joinedText;
    const formulas = findFormulas(whole);
    for (let start = 0; start < text.length;) {
      const upTo = (end: number): Excerpt => ({ ...whole, start, end });
      const limit =
        start +
        countFitting(text.length - start, (length) => this.#fits(this.#builder.measureSize(upTo(start + length))));
      const cut = cutBefore(text, start, limit);
      let end = findFormulaAround(formulas, cut)?.start ?? cut;
      if (end < text.length && this.#builder.hasBody) {
        this.#flushWithOverlap();
      } else if (end === start && this.#builder.text && limit - start < this.#sizes.size / 4) {
        this.flush();
      } else {
        if (end === start) end = findForcedCut(text, start, limit);
        // A formula that is larger than a chunk stays whole.
        end = findFormulaAround(formulas, end)?.end ?? end;
        this.#builder.addExcerpt(upTo(end));
        this.#builder.hasBody ||= !getHeadingLevel(whole.mergedBlock);
        start = end;
        if (end < text.length) this.#flushWithOverlap();
      }
    }
  }

  /** Only prose is repeated. */
  #flushWithOverlap(): void {
    const last = this.#builder.lastExcerpt;
    this.flush();
    if (!last || last.mergedBlock.block.kind === 'code' || getHeadingLevel(last.mergedBlock)) return;
    const from = (start: number): Excerpt => ({ ...last, start });
    const length = countFitting(
      last.end - last.start,
      (count) => this.#builder.measureSize(from(last.end - count)) <= this.#sizes.overlap,
    );
    const cut =
      length === last.end - last.start ? last.start : cutAfter(last.joinedText.text, last.end - length, last.end);
    const start = findFormulaAround(findFormulas(last), cut)?.end ?? cut;
    if (start === last.end) return;
    this.#builder.addExcerpt(from(start));
    this.#builder.overlap = this.#builder.text.length;
  }

  #addTable(mergedBlock: MergedBlock, table: Table): void {
    const rows = new TableRows(mergedBlock, table);
    const { measure, size } = this.#sizes;
    const count = table.rows.length;
    const opening = (row: number): string =>
      (this.#builder.text ? '\n\n' : '') + rows.head + (row < count ? rows.markdown(row, row) : '');
    let row = table.headerRows;
    let headerWritten = false;
    do {
      let markdown = opening(row);
      let used = measure(markdown);
      let end = Math.min(row + 1, count);
      for (; end < count; end++) {
        const next = rows.markdown(end, row);
        const added = measure(next);
        if (!this.#fits(used + added)) break;
        markdown += next;
        used += added;
      }
      const fits = this.#fits(used);
      // A table that does not fit here starts afresh, unless that would leave its heading or caption behind.
      const introduced = !this.#builder.hasBody || this.#builder.lastExcerpt?.mergedBlock.block.kind === 'caption';
      if (this.#builder.text && (fits ? end < count && !introduced : used <= size + measure('\n\n'))) {
        this.flush();
        continue;
      }
      if (fits) this.#addRows(rows, markdown, row, end);
      else for (let r = headerWritten ? row : 0; r < end; r++) this.add(rows.asText(r));
      headerWritten = true;
      row = end;
    } while (row < count || !headerWritten);
  }

  #addRows(rows: TableRows, markdown: string, start: number, end: number): void {
    const builder = this.#builder;
    builder.addRows(markdown);
    builder.hasBody = true;
    for (const box of rows.boxes(0, rows.table.headerRows).concat(rows.boxes(start, end))) builder.boxes.push(box);
    for (let row = Math.min(start, end - 1); row < end; row++) builder.blocks.add(rows.getBlock(row));
    if (end < rows.table.rows.length) this.flush();
  }
}
