import type { PageResult } from '../../model/result.ts';
import { replaceControlCharacters } from '../control-characters.ts';
import { type DocumentOptions, getAltText, resolveImageUrls } from '../document-options.ts';
import { applyEdits } from '../edits.ts';
import type { Footnotes } from '../footnotes.ts';
import { separateFormulas } from '../formulas.ts';
import { escapeHtml } from '../html-escape.ts';
import { getCodeEdits } from '../html-markup.ts';
import { buildJoinedText, getWords, type JoinedText, skipMarker } from '../joined-text.ts';
import { createNextItem, getMarker, type ListItem } from '../lists.ts';
import { getHeadingLevel, type MergedBlock } from '../merged-blocks.ts';
import type { Output } from '../output.ts';
import { findStrikes, getMarks, getScriptMarks, type InlineMarks } from '../styles.ts';
import { getSyntax, type TableStyle, writeTable } from '../tables/markup.ts';
import type { Setting } from './escape.ts';
import { buildInlineEdits, encodeDestination, measureMaxBacktickRun } from './inline.ts';

export interface MarkdownOptions extends DocumentOptions {
  /** `auto`, the default, writes pipes, or HTML for a table with spanning cells. */
  tableStyle?: TableStyle;
  /** An alias of `tableStyle`. */
  tables?: TableStyle;
  /** Starts each page with a comment such as `<!-- page: 3 -->`. Default false. */
  pageMarkers?: boolean;
}

const HARD_BREAK = '  \n';
const IN_PARAGRAPH: Setting = { context: 'block', lineBreak: HARD_BREAK };
const IN_HEADING: Setting = { context: 'heading', lineBreak: ' ' };
const IN_FOOTNOTE: Setting = { context: 'block', lineBreak: `${HARD_BREAK}    ` };
const IN_LABEL: Setting = { context: 'label', lineBreak: ' ' };

const createFence = (code: string): string => '`'.repeat(Math.max(3, measureMaxBacktickRun(code) + 1));

export class MarkdownWriter {
  readonly #out: Output;
  readonly #options: MarkdownOptions;
  readonly #footnotes: Footnotes | undefined;
  #started = false;
  /** The block before, when it is a list item. */
  #item: ListItem | undefined;

  constructor(out: Output, options: MarkdownOptions, footnotes?: Footnotes) {
    this.#out = out;
    this.#options = options;
    out.inlineStyles = options.inlineStyles ?? true;
    out.math = options.math ?? 'latex';
    this.#footnotes = footnotes;
  }

  write(mergedBlock: MergedBlock): void {
    const { table, block, memberName } = mergedBlock;
    if (memberName !== undefined) {
      this.#startBlock();
      this.#out.write(`<!-- member: ${escapeHtml(memberName)} -->`);
    }
    if (table) {
      this.#startBlock();
      writeTable(this.#out, table, getSyntax(table, this.#options.tableStyle ?? this.#options.tables ?? 'auto'));
      return;
    }
    if (block.kind === 'figure') this.#images(mergedBlock);
    this.writeText(mergedBlock, buildJoinedText(mergedBlock));
  }

  writePageMarker({ number, label }: PageResult): void {
    this.#startBlock();
    const suffix = label && label !== String(number) ? `, label: ${escapeHtml(label)}` : '';
    this.#out.write(`<!-- page: ${number}${suffix} -->`);
  }

  writeText(mergedBlock: MergedBlock, joinedText: JoinedText): void {
    const { block } = mergedBlock;
    if (!joinedText.text) return;
    if (block.kind === 'list-item') this.#listItem(mergedBlock, joinedText);
    else if (block.kind === 'code') this.#code(joinedText);
    else this.#prose(mergedBlock, joinedText);
  }

  /** A writer that goes on from here into `out`, and leaves this one as it is. */
  continueIn(out: Output): MarkdownWriter {
    const writer = new MarkdownWriter(out, this.#options, this.#footnotes);
    writer.#started = this.#started;
    writer.#item = this.#item;
    return writer;
  }

  /** Takes note of a block that was written by other means. */
  skipBlock(): void {
    this.#started = true;
    this.#item = undefined;
  }

  #startBlock(separator = '\n\n'): void {
    if (this.#started) this.#out.write(separator);
    this.skipBlock();
  }

  #images(mergedBlock: MergedBlock): void {
    const alt = replaceControlCharacters(getAltText(mergedBlock));
    for (const url of resolveImageUrls(mergedBlock, this.#options.images)) {
      this.#startBlock();
      this.#out.write(`![${applyEdits(alt, buildInlineEdits(alt, 0, IN_LABEL))}](${encodeDestination(url)})`);
    }
  }

  #code(joinedText: JoinedText): void {
    this.#startBlock();
    // A fenced block cannot hold markup.
    if (this.#options.inlineStyles !== false && findStrikes(joinedText).length > 0) {
      this.#out.write('<pre><code>');
      this.#out.writeEdited(joinedText.text, getCodeEdits(joinedText), () => getWords(joinedText));
      this.#out.write('</code></pre>');
      return;
    }
    const fence = createFence(joinedText.text);
    this.#out.write(`${fence}\n`);
    this.#out.writeEdited(joinedText.text, [], () => getWords(joinedText));
    this.#out.write(`\n${fence}`);
  }

  #prose(mergedBlock: MergedBlock, joinedText: JoinedText): void {
    this.#startBlock();
    const level = getHeadingLevel(mergedBlock);
    const label = this.#footnotes?.getLabel(mergedBlock);
    if (level) this.#inline(`${'#'.repeat(level)} `, mergedBlock, joinedText, 0, IN_HEADING);
    else if (!label) this.#inline('', mergedBlock, joinedText, 0, IN_PARAGRAPH);
    else
      this.#inline(
        `[^${label}]: `,
        mergedBlock,
        joinedText,
        skipMarker(joinedText.text, mergedBlock.block.marker),
        IN_FOOTNOTE,
      );
  }

  #listItem(mergedBlock: MergedBlock, joinedText: JoinedText): void {
    const item = createNextItem(this.#item, mergedBlock.block, joinedText.text);
    const { parent, number = 1, sign, siblingSign, follows } = item;
    const indent = ' '.repeat(item.indent);
    const marker = getMarker(item);
    // Only a bullet or a 1 may start a list right under a line of text.
    this.#startBlock(follows || (parent && !siblingSign && number === 1) ? '\n' : '\n\n');
    this.#item = item;
    // Renderers would number it on from the list before.
    if (!follows && siblingSign === sign) this.#out.write(`${indent}<!-- -->\n\n`);
    const lineBreak = HARD_BREAK + indent + ' '.repeat(marker.length);
    this.#out.write(indent);
    this.#inline(marker, mergedBlock, joinedText, item.from, { context: 'block', lineBreak });
  }

  /** `lead` takes the place of the text before `from`. */
  #inline(lead: string, mergedBlock: MergedBlock, joinedText: JoinedText, from: number, setting: Setting): void {
    const { inlineStyles = true } = this.#options;
    const { formulas, prose } = separateFormulas(joinedText, from, this.#out.math, mergedBlock.block);
    let marks: InlineMarks | undefined;
    if (inlineStyles === 'scripts') marks = getScriptMarks(prose, from);
    else if (inlineStyles) marks = getMarks(prose, from, mergedBlock.block.kind, this.#footnotes);
    const edits = buildInlineEdits(joinedText.text, from, setting, marks, formulas);
    if (lead) edits.unshift({ at: 0, drop: from, insert: lead });
    this.#out.writeEdited(joinedText.text, edits, () => getWords(joinedText, from));
  }
}
