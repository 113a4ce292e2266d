import { checkOptions } from '../model/option-checks.ts';
import { DOCUMENT_OPTIONS } from '../model/options/output.ts';
import type { BlockKind, Result } from '../model/result.ts';
import { type DocumentOptions, getAltText, resolveImageUrls } from './document-options.ts';
import { applyEdits, type Edit } from './edits.ts';
import { Footnotes } from './footnotes.ts';
import { addFormulaEdits, separateFormulas } from './formulas.ts';
import { escapeHtml, findHtmlEscapes } from './html-escape.ts';
import { buildHtmlMarkup, getCodeEdits, writeHtmlFormula } from './html-markup.ts';
import { buildJoinedText, type JoinedText } from './joined-text.ts';
import { createNextItem, type ListItem } from './lists.ts';
import { buildMergedBlocks, getHeadingLevel, type MergedBlock } from './merged-blocks.ts';
import { Output } from './output.ts';
import { getMarks, getScriptMarks, type SpannedText } from './styles.ts';
import { HTML_TABLE, writeTable } from './tables/markup.ts';

export interface HtmlOptions extends DocumentOptions {
  /** Only what goes inside `<body>`. Default false. */
  fragment?: boolean;
}

const getClassName = (kind: BlockKind): string =>
  kind === 'paragraph' || kind === 'heading' ? '' : ` class="${kind}"`;
const listTag = ({ number }: ListItem): string => (number === undefined ? 'ul' : 'ol');

class HtmlWriter {
  readonly #out = new Output();
  readonly #options: HtmlOptions;
  readonly #footnotes: Footnotes;
  #item: ListItem | undefined;
  readonly #openLists: string[] = [];

  constructor(options: HtmlOptions, footnotes: Footnotes) {
    this.#options = options;
    this.#out.inlineStyles = options.inlineStyles ?? true;
    this.#out.math = options.math ?? 'latex';
    this.#footnotes = footnotes;
  }

  write(mergedBlock: MergedBlock): void {
    const { table, block, page, memberName } = mergedBlock;
    if (memberName !== undefined) {
      this.#endList();
      this.#out.write(`<hr data-member="${escapeHtml(memberName)}">\n`);
    }
    if (block.kind === 'list-item') {
      this.#listItem(mergedBlock);
      return;
    }
    this.#endList();
    for (const url of resolveImageUrls(mergedBlock, this.#options.images)) {
      this.#out.write(
        `<img src="${escapeHtml(url)}" alt="${escapeHtml(getAltText(mergedBlock))}" data-page="${page}">\n`,
      );
    }
    if (table) {
      writeTable(this.#out, table, HTML_TABLE);
      this.#out.write('\n');
    } else {
      this.#textBlock(mergedBlock);
    }
  }

  finish(): string {
    this.#closeLists(0);
    return this.#out.text;
  }

  #textBlock(mergedBlock: MergedBlock): void {
    const { block, page } = mergedBlock;
    const joinedText = buildJoinedText(mergedBlock);
    if (!joinedText.text) return;
    if (block.kind === 'code') {
      const edits =
        this.#options.inlineStyles === false ? findHtmlEscapes(joinedText.text, 0, '\n') : getCodeEdits(joinedText);
      const code = applyEdits(joinedText.text, edits);
      this.#out.write(`<pre data-page="${page}"><code>${code}</code></pre>\n`);
      return;
    }
    const level = getHeadingLevel(mergedBlock);
    const tag = level ? `h${level}` : 'p';
    const label = this.#footnotes.getLabel(mergedBlock);
    const attributes = `${label ? ` id="note-${label}"` : ''}${getClassName(block.kind)} data-page="${page}" dir="auto"`;
    this.#out.write(`<${tag}${attributes}>${this.#inline(mergedBlock, joinedText, 0)}</${tag}>\n`);
  }

  #listItem(mergedBlock: MergedBlock): void {
    const joinedText = buildJoinedText(mergedBlock);
    const item = createNextItem(this.#item, mergedBlock.block, joinedText.text);
    this.#item = item;
    this.#closeLists(item.follows ? item.depth + 1 : item.depth);
    if (item.follows) {
      this.#out.write('</li>\n');
    } else {
      this.#out.write(`<${listTag(item)}${(item.number ?? 1) === 1 ? '' : ` start="${item.number}"`}>\n`);
      this.#openLists.push(listTag(item));
    }
    this.#out.write(
      `<li data-page="${mergedBlock.page}" dir="auto">${this.#inline(mergedBlock, joinedText, item.from)}`,
    );
  }

  #endList(): void {
    this.#item = undefined;
    this.#closeLists(0);
  }

  #closeLists(keep: number): void {
    while (this.#openLists.length > keep) this.#out.write(`</li>\n</${this.#openLists.pop()}>\n`);
  }

  #inline(mergedBlock: MergedBlock, joinedText: JoinedText, from: number): string {
    const { formulas, prose } = separateFormulas(joinedText, from, this.#out.math, mergedBlock.block);
    const markup = this.#options.inlineStyles === false ? [] : this.#markup(mergedBlock, prose, from);
    const edits = addFormulaEdits(
      markup.concat(findHtmlEscapes(joinedText.text, from, '<br>')),
      formulas,
      writeHtmlFormula,
    );
    return applyEdits(joinedText.text, edits).slice(from);
  }

  #markup(mergedBlock: MergedBlock, joinedText: SpannedText, from: number): Edit[] {
    const marks =
      this.#options.inlineStyles === 'scripts'
        ? getScriptMarks(joinedText, from)
        : getMarks(joinedText, from, mergedBlock.block.kind, this.#footnotes);
    return buildHtmlMarkup(joinedText.text, from, marks);
  }
}

/** The document as semantic HTML, with no scripts and no styles. */
export function toHtml(result: Result, options: HtmlOptions = {}): string {
  checkOptions(options, DOCUMENT_OPTIONS);
  const mergedBlocks = buildMergedBlocks(result, options.furniture ?? false);
  const writer = new HtmlWriter(options, new Footnotes(mergedBlocks));
  for (const mergedBlock of mergedBlocks) writer.write(mergedBlock);
  const body = writer.finish();
  if (options.fragment) return body;
  const title = result.metadata.title ?? mergedBlocks.find(getHeadingLevel)?.block.text ?? 'Document';
  const head = `<head>\n<meta charset="utf-8">\n<title>${escapeHtml(title)}</title>\n</head>`;
  return `<!doctype html>\n<html>\n${head}\n<body>\n${body}</body>\n</html>\n`;
}
