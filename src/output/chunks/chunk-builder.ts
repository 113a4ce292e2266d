import { computeEnclosingBox } from '../../model/box.ts';
import type { Block } from '../../model/result.ts';
import type { PageBox } from '../citations.ts';
import { findFirstEndingAfter, type JoinedText, type OffsetRange } from '../joined-text.ts';
import { MarkdownWriter } from '../markdown/writer.ts';
import type { MergedBlock } from '../merged-blocks.ts';
import { Output } from '../output.ts';

export type Measure = (text: string) => number;

/** Some or all of a merged block's text. */
export interface Excerpt extends OffsetRange {
  mergedBlock: MergedBlock;
  joinedText: JoinedText;
}

const PLAIN = { inlineStyles: 'scripts', images: false } as const;

/** A chunk that is being filled. Its size is the sum of its excerpts' sizes, so no text is measured again and again. */
export class ChunkBuilder {
  text = '';
  used = 0;
  /** How many characters at the start repeat the chunk before. */
  overlap = 0;
  /** It holds more than headings and overlap. */
  hasBody = false;
  lastExcerpt: Excerpt | undefined;
  readonly boxes: PageBox[] = [];
  readonly blocks = new Set<Block>();
  readonly #measure: Measure;
  #writer = new MarkdownWriter(new Output(), PLAIN);

  constructor(measure: Measure) {
    this.#measure = measure;
  }

  /** What the excerpt would add. */
  measureSize(excerpt: Excerpt): number {
    return this.#measure(this.#written(excerpt).markdown);
  }

  addExcerpt(excerpt: Excerpt): void {
    const { markdown, writer } = this.#written(excerpt);
    this.#writer = writer;
    this.#append(markdown);
    this.lastExcerpt = excerpt;
    const { lines } = excerpt.joinedText;
    let first = findFirstEndingAfter(lines, excerpt.start);
    for (let next = first + 1; first < lines.length && lines[first].start < excerpt.end; next++) {
      const { page, block } = lines[first];
      if (lines[next]?.block === block && lines[next].start < excerpt.end) continue;
      this.boxes.push({ page, ...computeEnclosingBox(lines.slice(first, next).map(({ line }) => line)) });
      this.blocks.add(block);
      first = next;
    }
  }

  /** Adds rows of a table, already written. */
  addRows(markdown: string): void {
    this.#writer.skipBlock();
    this.#append(markdown);
    this.lastExcerpt = undefined;
  }

  #append(markdown: string): void {
    this.text += markdown;
    this.used += this.#measure(markdown);
  }

  #written({ mergedBlock, joinedText, start, end }: Excerpt): {
    markdown: string;
    writer: MarkdownWriter;
  } {
    const out = new Output();
    const writer = this.#writer.continueIn(out);
    const code = mergedBlock.block.kind === 'code';
    // The rest of a list item or heading is not another one.
    const rest =
      start > 0 && !code
        ? { ...mergedBlock, block: { ...mergedBlock.block, kind: 'paragraph' as const } }
        : mergedBlock;
    writer.writeText(rest, trimPart(joinedText, start, end, code));
    return { markdown: out.text, writer };
  }
}

/** The text from `start` to `end` without the blanks at its ends, and the lines that it touches. */
function trimPart({ text, lines }: JoinedText, start: number, end: number, keepIndent: boolean): JoinedText {
  const whole = text.slice(start, end).trimEnd();
  const part = keepIndent ? whole : whole.trimStart();
  const offset = start + whole.length - part.length;
  const touched = lines.slice(findFirstEndingAfter(lines, offset), findFirstEndingAfter(lines, end) + 1);
  const moved = touched.map((line) => ({
    ...line,
    start: line.start - offset,
    end: Math.min(part.length, line.end - offset),
  }));
  return { text: part, lines: moved };
}
